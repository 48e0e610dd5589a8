//! Full grids for their own sake: the patterns that they have, the moves between them, and samples
//! of their minimal puzzles.
//!
//! A pattern is a kind of the catalogue, so a grid is classified by the formula that a puzzle would use.

mod grid;
mod moves;
mod sampling;

pub use grid::{Grid, PATTERNS};
pub use moves::Move;
pub use sampling::{Generator, Sample, Sampler, unbiasing_weight};
