//! Puzzles and findings for people to look at: as SVG, as text for a terminal, and for SudokuPad.
//!
//! Nothing here solves, and no code knows a kind by name: a kind's own file says how it is drawn.

mod drawing;
mod sudokupad;
mod svg;
mod terminal;
mod unknowns;

pub use self::drawing::depiction::{Depiction, depict};
pub use self::drawing::figures::{Figure, PALETTE};
pub use self::sudokupad::{Playable, Solved, playable};
pub use self::svg::{Picture, Showing};
pub use self::terminal::{grid, hidden_parts, legend, pencil_marks, side_by_side};
