//! The JSON of f-puzzles, with the constraints that its common user scripts add, and the links to
//! f-puzzles and SudokuPad that hold it.

mod cells;
mod constraints;
mod conventions;
mod fog;
mod notes;
mod reader;
mod writer;

use clausoku_language::source::Span;

pub(super) use self::reader::puzzle;
pub(super) use self::writer::write;
pub(super) use super::links::read;
use super::links::{json_text, link};

pub(super) fn recognises(input: &Span) -> bool {
    (json_text(input).is_some() && input.text().contains("\"grid\"")) || link::first_site(input).is_some()
}
