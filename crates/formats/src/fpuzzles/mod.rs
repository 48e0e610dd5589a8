//! The JSON of f-puzzles, with the constraints that its common user scripts add.

mod cells;
mod constraints;
mod conventions;
mod fog;
mod notes;
mod reader;
mod writer;

pub(super) use self::reader::puzzle;
pub(super) use self::writer::write;
