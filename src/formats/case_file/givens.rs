//! The givens of a case file, in any of their three notations.

use rustc_hash::FxHashSet;

use crate::formats::digits::{Assignment, parse_assignments, parse_cell_on, parse_symbol};
use crate::puzzle::{Board, Given};
use crate::source::yaml::{Content, Node};
use crate::source::{Diagnostic, Excerpt, Span};

pub(super) fn read(header: &Node, board: &Board) -> Result<Vec<Given>, Diagnostic> {
    let node = match (header.get("givens"), header.get("board").and_then(|board| board.get("givens"))) {
        (Some(top), Some(_)) => {
            let error = top.span.diagnostic("there are `givens` both here and under `board`");
            return Err(error.with_hint("keep them in one place"));
        }
        (Some(node), None) | (None, Some(node)) => node,
        (None, None) => return Ok(vec![]),
    };
    match &node.content {
        Content::Scalar(written) if written.text.trim().is_empty() => Ok(vec![]),
        Content::Scalar(written) if written.text.contains('=') => from_assignments(written, board),
        Content::Scalar(written) => from_grid(written, board),
        Content::List(items) => from_mappings(items, board),
        _ => Err(node.span.diagnostic("`givens` must be a string or a list").with_hint(NOTATIONS)),
    }
}

const NOTATIONS: &str = "write items such as `r2c5=7`, or one character for each cell with `.` for a blank";

/// Finds where a slice of the excerpt's text was written.
fn locator(excerpt: &Excerpt) -> impl Fn(&str) -> Span {
    let offsets = excerpt.written_offsets();
    move |piece| {
        let start = piece.as_ptr().addr() - excerpt.text.as_ptr().addr();
        excerpt.span.part(offsets[start]..offsets[start + piece.len()])
    }
}

fn from_assignments(written: &Excerpt, board: &Board) -> Result<Vec<Given>, Diagnostic> {
    let given = |Assignment { cell, value, span }| {
        Ok(Given { cell, digit: parse_symbol(board, &span, value)?, span })
    };
    parse_assignments(board, &written.text, locator(written))?.into_iter().map(given).collect()
}

fn from_grid(written: &Excerpt, board: &Board) -> Result<Vec<Given>, Diagnostic> {
    let entries = written.text.matches(|character: char| !character.is_whitespace());
    let (found, places) = (entries.clone().count(), board.rows() * board.columns());
    if found != places {
        let message = format!("a grid of givens for this board needs {places} characters, not {found}");
        return Err(written.diagnostic(message).with_hint(NOTATIONS));
    }
    let locate = locator(written);
    let given = |(entry, cell)| {
        let span = locate(entry);
        if !board.contains(cell) {
            return Err(span.diagnostic(format!("{cell} is not on the board")).with_hint("write `.` there"));
        }
        let digit = parse_symbol(board, &span, entry).map_err(|error| match entry {
            "0" | "_" => error.with_hint("only `.` is a blank here"),
            _ => error,
        })?;
        Ok(Given { cell, digit, span })
    };
    entries.zip(board.places()).filter(|&(entry, _)| entry != ".").map(given).collect()
}

fn from_mappings(items: &[Node], board: &Board) -> Result<Vec<Given>, Diagnostic> {
    let mut seen = FxHashSet::default();
    let given = |item: &Node| {
        item.map("a given").map_err(|error| error.with_hint("write it as in `{cell: r2c5, digit: 7}`"))?;
        item.only_keys("a given", &["cell", "digit"])?;
        let name = item.require("a given", "cell")?.scalar("`cell`")?;
        let digit = item.require("a given", "digit")?.scalar("`digit`")?;
        let cell = parse_cell_on(board, &name.span, &name.text)?;
        if !seen.insert(cell) {
            return Err(name.diagnostic(format!("{cell} is given twice")));
        }
        Ok(Given { cell, digit: parse_symbol(board, &digit.span, &digit.text)?, span: item.span.clone() })
    };
    items.iter().map(given).collect()
}
