//! Explanations and ratings of a compiled puzzle.
//!
//! Named patterns work on the houses and the pairs that its model is seen to have. `clues` finds what one clue
//! gives, and `trials` what a few give together. Any other step is some clues and houses, from an
//! unsatisfiable core.

mod clues;
mod cores;
mod effort;
mod finder;
mod known;
mod layout;
mod method;
mod path;
mod progress;
mod rating;
mod scene;
mod study;
mod switches;
mod terms;
mod title;
mod trials;
mod vocabulary;

pub use method::{Method, Methods};
pub use path::{Ending, Explainer};
pub use rating::{Hardest, Rated};
pub use study::{Links, SetReport, StrongLink, Study, Triplets};
