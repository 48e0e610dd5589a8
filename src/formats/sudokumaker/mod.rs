//! A format that is not read yet.

use super::Puzzles;
use crate::source::Span;

pub(super) fn recognises(_: &Span) -> bool {
    false
}

pub(super) fn read(input: &Span) -> Puzzles {
    Box::new(std::iter::once(Err(input.first_line().diagnostic("this format is not read yet"))))
}
