//! The solution that a file stores. It may be wrong, so only its shape is checked.

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Board, Cell};
use clausoku_language::source::yaml::{Content, Node};
use itertools::Itertools;

use crate::digits::check_on;
use crate::results::Result;

const BLANK: &str = ".";

/// An entry for each place, row by row: a list, words, or characters.
pub(super) fn read(node: &Node, board: &Board) -> Result<BTreeMap<Cell, i64>> {
    let places = board.rows() * board.columns();
    let entries: Vec<&str> = match &node.content {
        Content::Scalar(text) if text.text.split_whitespace().count() == places => {
            text.text.split_whitespace().collect()
        }
        Content::Scalar(text) => text.text.matches(|next: char| !next.is_whitespace()).collect(),
        _ => node.list("`solution`")?.iter().map(entry).try_collect()?,
    };
    let written = node.span.first_line();
    if entries.len() != places {
        let error = written.diagnostic(format!("`solution` needs {places} entries, not {}", entries.len()));
        return Err(
            error.with_hint("write them row by row, with spaces between if any has several characters")
        );
    }
    let digit = |(place, entry): (Cell, &str)| {
        let error =
            |_| written.diagnostic(format!("`solution` has `{entry}` at {place}, which is no whole number"));
        Ok((check_on(board, &written, place)?, entry.parse().map_err(error)?))
    };
    board.places().zip(entries).filter(|&(_, entry)| entry != BLANK).map(digit).collect()
}

fn entry(item: &Node) -> Result<&str> {
    match item.content {
        Content::Null => Ok(BLANK),
        _ => Ok(&item.scalar("a digit")?.text),
    }
}
