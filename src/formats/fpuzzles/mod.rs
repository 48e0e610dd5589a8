//! The JSON of f-puzzles, with the constraints that its common user scripts add, and the links to
//! f-puzzles and SudokuPad that hold it.

mod constraints;
mod conventions;
mod reader;
pub(super) mod shared;
#[cfg(test)]
mod tests;
mod writer;

pub(super) use self::shared::read;
use self::shared::{json_text, link};
#[allow(unused_imports)]
pub(crate) use self::writer::write;
use crate::source::Span;

pub(super) fn recognises(input: &Span) -> bool {
    (json_text(input).is_some() && input.text().contains("\"grid\"")) || link::first_site(input).is_some()
}
