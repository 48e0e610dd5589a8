//! The givens of a case file, in any of their three notations.

use std::ops::Range;

use clausoku_language::puzzle::{Board, Given};
use clausoku_language::source::yaml::{Content, Node};
use clausoku_language::source::{Excerpt, Span};
use rustc_hash::FxHashSet;

use crate::digits::{Assignment, off_board, parse_assignments, parse_cell_on, parse_symbol};
use crate::results::{Result, ensure};
use crate::scanner::{range_in, without_comments};

/// The givens of the header, then those of each `givens` line.
pub(super) fn read(header: &Node, lines: &[Span], board: &Board) -> Result<Vec<Given>> {
    let mut givens = from_header(header, board)?;
    let mut seen: FxHashSet<_> = givens.iter().map(|given| given.cell).collect();
    for line in lines {
        for given in from_line(line, board)? {
            ensure!(seen.insert(given.cell), given.span, "{} is given twice", given.cell);
            givens.push(given);
        }
    }
    Ok(givens)
}

fn from_line(line: &Span, board: &Board) -> Result<Vec<Given>> {
    if line.text().starts_with(['[', '"', '\'']) {
        return from_node(&Node::parse(line)?, board);
    }
    // Comments become spaces, so that each offset stays what it was.
    let mut text = String::new();
    for (start, piece) in without_comments(line.text()) {
        text.extend(std::iter::repeat_n(' ', start - text.len()));
        text.push_str(piece);
    }
    from_text(&Excerpt { text, span: line.clone() }, board, |range| line.part(range))
}

fn from_header(header: &Node, board: &Board) -> Result<Vec<Given>> {
    match (header.get("givens"), header.get("board").and_then(|board| board.get("givens"))) {
        (Some(top), Some(_)) => {
            let error = top.span.diagnostic("there are `givens` both here and under `board`");
            Err(error.with_hint("keep them in one place"))
        }
        (top, inner) => top.or(inner).map_or(Ok(vec![]), |node| from_node(node, board)),
    }
}

fn from_node(node: &Node, board: &Board) -> Result<Vec<Given>> {
    match &node.content {
        Content::Scalar(written) if written.text.trim().is_empty() => Ok(vec![]),
        Content::Scalar(written) => {
            let offsets = written.written_offsets();
            from_text(written, board, |range| written.span.part(offsets[range.start]..offsets[range.end]))
        }
        Content::List(items) => from_mappings(items, board),
        _ => Err(node.span.diagnostic("`givens` must be a string or a list").with_hint(NOTATIONS)),
    }
}

const NOTATIONS: &str = "write items such as `r2c5=7`, or one character for each cell with `.` for a blank";

/// `source` finds where a range of the text was written.
fn from_text(written: &Excerpt, board: &Board, source: impl Fn(Range<usize>) -> Span) -> Result<Vec<Given>> {
    let locate = |piece: &str| source(range_in(&written.text, piece));
    if !written.text.contains('=') {
        return from_grid(written, board, locate);
    }
    let given = |Assignment { cell, value, span }| {
        Ok(Given { cell, digit: parse_symbol(board, &span, value)?, span })
    };
    parse_assignments(board, &written.text, locate)?.into_iter().map(given).collect()
}

fn from_grid(written: &Excerpt, board: &Board, locate: impl Fn(&str) -> Span) -> Result<Vec<Given>> {
    let entries = written.text.matches(|character: char| !character.is_whitespace());
    let (found, places) = (entries.clone().count(), board.rows() * board.columns());
    if found != places {
        let message = format!("a grid of givens for this board needs {places} characters, not {found}");
        return Err(written.diagnostic(message).with_hint(NOTATIONS));
    }
    let given = |(entry, cell)| {
        let span = locate(entry);
        ensure!(board.contains(cell), off_board(&span, cell).with_hint("write `.` there"));
        Ok(Given { cell, digit: parse_symbol(board, &span, entry)?, span })
    };
    let is_blank = |entry: &str| matches!(entry, "." | "_") || (entry == "0" && !board.symbols.contains(&0));
    entries.zip(board.places()).filter(|&(entry, _)| !is_blank(entry)).map(given).collect()
}

fn from_mappings(items: &[Node], board: &Board) -> Result<Vec<Given>> {
    let mut seen = FxHashSet::default();
    let given = |item: &Node| {
        item.map("a given").map_err(|error| error.with_hint("write it as in `{cell: r2c5, digit: 7}`"))?;
        item.only_keys("a given", &["cell", "digit"])?;
        let name = item.require("a given", "cell")?.scalar("`cell`")?;
        let digit = item.require("a given", "digit")?.scalar("`digit`")?;
        let cell = parse_cell_on(board, &name.span, &name.text)?;
        ensure!(seen.insert(cell), name, "{cell} is given twice");
        Ok(Given { cell, digit: parse_symbol(board, &digit.span, &digit.text)?, span: item.span.clone() })
    };
    items.iter().map(given).collect()
}
