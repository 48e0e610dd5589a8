//! The JSON of f-puzzles, SudokuMaker and SudokuPad, bare or packed in links by LZ-string or DEFLATE.
//!
//! The JSON itself says which editor wrote it, so one file may mix the links of all. The JSON in a
//! link becomes a source of its own, which diagnostics point into.

mod link;

use std::iter::{from_fn, once};

use clausoku_language::puzzle::{Format, Puzzle};
use clausoku_language::source::Span;

use self::link::Site;
use crate::decode::limit_document;
use crate::json_tree::{Json, objects};
use crate::results::{Puzzles, Result};
use crate::{fpuzzles, sudokumaker, sudokupad};

pub(super) fn recognises_fpuzzles(input: &Span) -> bool {
    (objects(input).is_some() && input.text().contains("\"grid\"")) || link::first_site(input).is_some()
}

pub(super) fn recognises_sudokumaker(input: &Span) -> bool {
    let has = |key| input.text().contains(key);
    (objects(input).is_some() && has("\"constraints\"") && has("\"cells\""))
        || link::first_site(input) == Some(Site::SudokuMaker)
}

/// The puzzles of JSON objects that follow one another, or of a list of links.
pub(super) fn read(input: &Span) -> Puzzles {
    let Some(input) = objects(input) else {
        return Box::new(link::all(input).map(|link| {
            let (json, warning) = link.open()?;
            let (json, _) = Json::parse_first(&json)?;
            let mut puzzle = puzzle(&json)?;
            puzzle.warnings.extend(warning);
            Ok(Puzzle { span: link.span, ..puzzle })
        }));
    };
    if let Err(error) = limit_document(&input, "a file of JSON") {
        return Box::new(once(Err(error)));
    }
    let mut remaining = Some(input);
    Box::new(from_fn(move || {
        Some(Json::parse_first(&remaining.take()?).and_then(|(json, rest)| {
            remaining = rest;
            puzzle(&json)
        }))
    }))
}

/// The JSON that a link holds, or its data alone.
pub fn json_in_link(link: &str) -> Result<String> {
    let input = Span::of_input("link", link);
    let first =
        link::all(&input).next().ok_or_else(|| input.first_line().diagnostic("this is not a link"))?;
    Ok(first.open()?.0.text().into())
}

fn puzzle(json: &Json) -> Result<Puzzle> {
    if sudokupad::recognises(&json.span) {
        Ok(Puzzle { format: Some(Format::Sudokupad), ..sudokupad::puzzle(json)? })
    } else if json.get("grid").is_some() {
        Ok(Puzzle { format: Some(Format::Fpuzzles), ..fpuzzles::puzzle(json)? })
    } else if ["puzzle", "sudoku", "constraints"].iter().any(|key| json.get(key).is_some()) {
        Ok(Puzzle { format: Some(Format::Sudokumaker), ..sudokumaker::puzzle(json)? })
    } else {
        let message = "this JSON has neither the `grid` of f-puzzles nor the `puzzle` of SudokuMaker";
        Err(json.span.diagnostic(message))
    }
}
