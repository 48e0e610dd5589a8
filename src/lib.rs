//! A compiler from variant-Sudoku rules to CNF.

mod puzzle;
mod source;

pub use clausoku_encodings::Deadline;
pub use puzzle::{Answer, Board, Cell, Number, Puzzle, Value, Witness};
pub use source::{Diagnostic, Location};
