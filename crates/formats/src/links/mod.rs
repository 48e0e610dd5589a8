//! What the readers of f-puzzles and SudokuMaker share. Both tools keep a puzzle as JSON, and put it
//! in a link by LZ-string compression or DEFLATE.
//!
//! The JSON itself says which tool wrote it, so one file may mix the links of both. The JSON in a
//! link becomes a source of its own, which diagnostics point into.

mod deflate;
mod draft;
pub(super) mod geometry;
mod json;
pub(super) mod link;
mod lz;
mod marks;
mod notes;

use std::iter::{from_fn, once};

use clausoku_language::puzzle::Puzzle;
use clausoku_language::source::{Diagnostic, Span};

pub(super) use self::draft::{Draft, record};
pub(super) use self::json::Json;
pub(super) use self::marks::{Ban, Edge, Relation};
use crate::decode::limit_document;
use crate::scanner::Scanner;
use crate::{Format, Puzzles, fpuzzles, sudokumaker};

pub(super) type Read<T> = Result<T, Diagnostic>;

/// The JSON objects that `input` is made of, without comments above them or a Markdown fence around them.
pub(super) fn json_text(input: &Span) -> Option<Span> {
    let is_remark = |line: &str| matches!(line, "" | "```" | "```json") || line.starts_with(['#', '/']);
    let first = input.lines().find(|line| !is_remark(line.text().trim()))?;
    let text = first.through(input).trimmed();
    text.text().starts_with('{').then(|| text.around(text.text().trim_end_matches("```")))
}

/// The puzzles of JSON objects that follow one another, or of a list of links.
pub(super) fn read(input: &Span) -> Puzzles {
    let Some(input) = &json_text(input) else {
        return Box::new(link::all(input).map(|link| {
            let (json, warning) = link.open()?;
            let mut puzzle = puzzle(&Json::parse(&mut Scanner::new(json))?)?;
            puzzle.warnings.extend(warning);
            Ok(Puzzle { span: link.span, ..puzzle })
        }));
    };
    if let Err(fault) = limit_document(input, "a file of JSON") {
        return Box::new(once(Err(fault)));
    }
    let mut remaining = Some(Scanner::new(input.clone()));
    Box::new(from_fn(move || {
        let mut scanner = remaining.take().filter(|scanner| !scanner.rest().trim_start().is_empty())?;
        let json = Json::parse(&mut scanner);
        remaining = json.is_ok().then_some(scanner);
        Some(json.and_then(|json| puzzle(&json)))
    }))
}

fn puzzle(json: &Json) -> Read<Puzzle> {
    if json.get("grid").is_some() {
        Ok(Puzzle { format: Some(Format::Fpuzzles), ..fpuzzles::puzzle(json)? })
    } else if ["puzzle", "sudoku", "constraints"].iter().any(|key| json.get(key).is_some()) {
        Ok(Puzzle { format: Some(Format::Sudokumaker), ..sudokumaker::puzzle(json)? })
    } else {
        Err(json
            .span
            .diagnostic("this JSON has neither the `grid` of f-puzzles nor the `puzzle` of SudokuMaker"))
    }
}
