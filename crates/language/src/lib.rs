//! Puzzles as plain data, and the typed formulas that say what their clues mean.
//!
//! [`rules::Theory::bind`] takes a [`puzzle::Puzzle`] to one closed, type-checked formula for each clue.
//! That tree is all that the compiler and the judge share. No code here knows a kind by name: each is a
//! file in `kinds/`.

pub mod formula;
pub mod puzzle;
pub mod rules;
pub mod source;
