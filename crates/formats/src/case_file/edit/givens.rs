//! Placing and removing givens, in whichever notation the file has them.

use std::ops::Range;

use clausoku_language::puzzle::Cell;
use clausoku_language::source::Span;
use clausoku_language::source::yaml::{Content, Node};

use super::{CaseFile, Line, Splice};
use crate::digits::{check_on, parse_symbol};
use crate::results::Result;
use crate::scanner::without_comments;

impl CaseFile {
    /// With `digit` given in `cell`, or with no given there.
    pub fn with_given(self, cell: Cell, digit: Option<i64>) -> Result<Self> {
        let (board, start) = (&self.puzzle.board, self.parsed.input.part(0..0));
        let checked = check_on(board, &start, cell)
            .and_then(|_| digit.map(|digit| parse_symbol(board, &start, &digit.to_string())).transpose());
        checked.map_err(|fault| fault.without_place())?;
        let mut wanted = self.contents();
        let old = match digit {
            Some(digit) => wanted.givens.insert(cell, digit),
            None => wanted.givens.remove(&cell),
        };
        let written = self.puzzle.givens.iter().find(|given| given.cell == cell).map(|given| &given.span);
        let splices = match (written, digit) {
            _ if old == digit => return Ok(self),
            (Some(written), None) => self.removals(written),
            (Some(written), Some(digit)) => match replacement(written, digit) {
                Some(splice) => vec![splice],
                None => return self.with_given(cell, None)?.with_given(cell, Some(digit)),
            },
            (None, Some(digit)) => self.additions(cell, digit),
            (None, None) => vec![],
        };
        self.first_that_says(splices, &wanted)
    }

    /// The blank of a grid, the end of a list, and failing those a line of its own.
    fn additions(&self, cell: Cell, digit: i64) -> Vec<Splice> {
        let (board, item) = (&self.puzzle.board, format!("{cell}={digit}"));
        let header = &self.parsed.header.node;
        let in_header = header.get("givens").or_else(|| header.get("board")?.get("givens"));
        let blanks = in_header.map(characters_of_scalar).into_iter().chain(self.lists().map(characters));
        let blanks = blanks.filter(|grid| grid.len() == board.rows() * board.columns());
        let blanks = blanks.map(|grid| (grid[board.index(cell)].clone(), digit.to_string()));

        let last = self.lists().last().filter(|list| list.text().contains('=')).map(|list| {
            let separator = if list.text().contains(", ") { ", " } else { " " };
            (list.range().end..list.range().end, format!("{separator}{item}"))
        });
        blanks.chain(last).chain(self.insertions(None, &[format!("givens {item}")])).collect()
    }

    /// What follows the word on each `givens` line.
    fn lists(&self) -> impl Iterator<Item = &Span> {
        let lines = self.parsed.lines.iter();
        lines.filter_map(|(_, line)| if let Line::Givens(list) = line { Some(list) } else { None })
    }

    fn removals(&self, written: &Span) -> Vec<Splice> {
        let Range { start, end } = written.range();
        if is_in_grid(written) {
            return vec![(start..end, ".".into())];
        }
        let end = start + written.text().trim_end().len();
        let (line_start, line_end) = (self.line_start(start), self.line_end(end));
        let (before, after) = (&self.text()[line_start..start], &self.text()[end..line_end]);
        let [kept_before, kept_after] =
            [before.trim_end_matches([' ', '\t', ',']), after.trim_start_matches([' ', '\t', ','])];
        let is_last = kept_after.is_empty() || kept_after.starts_with(['\n', '#', ']', '"', '\'']);
        let is_alone = matches!(kept_before.trim(), "" | "-" | "givens");
        let with_separator = match is_last {
            true => line_start + kept_before.len()..end,
            false => start..line_end - kept_after.len(),
        };
        // The whole line goes if nothing else is on it, and the word `givens` if it would have no digits.
        let line = (is_alone && kept_after.trim().is_empty()).then_some(line_start..line_end);
        let statement = self.parsed.lines.iter().find_map(|(whole, line)| match line {
            Line::Givens(list) if list.text().trim_end_matches(',') == written.text() => {
                let (start, end) = (whole.range().start, list.range().end);
                Some(match kept_after.trim().is_empty() {
                    true => self.line_start(start)..line_end,
                    false => start..line_end - self.text()[end..line_end].trim_start().len(),
                })
            }
            _ => None,
        });
        let ranges = [line, statement, Some(with_separator), Some(start..line_end - kept_after.len())];
        ranges.into_iter().flatten().map(|range| (range, String::new())).collect()
    }
}

fn is_in_grid(written: &Span) -> bool {
    written.text().len() == 1
}

/// `None` if a place of a grid is too narrow for the digit.
fn replacement(written: &Span, digit: i64) -> Option<Splice> {
    let figures = digit.to_string();
    if is_in_grid(written) {
        return (figures.len() == 1).then(|| (written.range(), figures));
    }
    let text = written.text();
    let rest = text.split_once('=').or_else(|| text.split_once("digit")).map(|(_, rest)| rest)?;
    let is_figure = |next: char| next.is_ascii_digit() || matches!(next, '-' | '+');
    let old = rest.split(|next| !is_figure(next)).find(|piece| !piece.is_empty())?;
    Some((written.around(old).range(), figures))
}

/// Where each character of a `givens` line is, apart from spaces and comments.
fn characters(list: &Span) -> Vec<Range<usize>> {
    let pieces = without_comments(list.text()).filter(|(_, piece)| !piece.trim().is_empty());
    pieces.map(|(_, piece)| list.around(piece).range()).collect()
}

fn characters_of_scalar(node: &Node) -> Vec<Range<usize>> {
    let Content::Scalar(written) = &node.content else { return vec![] };
    let offsets = written.written_offsets();
    let entries = written.text.match_indices(|next: char| !next.is_whitespace());
    entries.map(|(at, entry)| written.span.part(offsets[at]..offsets[at + entry.len()]).range()).collect()
}
