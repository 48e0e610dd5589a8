//! What the readers of the two puzzle editors, f-puzzles and SudokuMaker, share.

mod draft;
pub(crate) mod geometry;
mod marks;

pub(crate) use self::draft::Draft;
pub(crate) use self::geometry::Edge;
pub(crate) use self::marks::{Ban, Relation};
