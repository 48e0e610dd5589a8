//! This program's own JSON: a case file as data, with one puzzle in a file or one on each line.
//!
//! What a case file has in its header is read by the same code. `schema/puzzle.schema.json`
//! describes the same keys, and must change with them.

pub(crate) mod clues;
pub(crate) mod object;
mod values;
mod write;

use std::iter::once;

use clausoku_language::puzzle::{Datum, DatumValue, Puzzle};
use clausoku_language::rules;
use clausoku_language::source::yaml::{Content, Node};
use clausoku_language::source::{Excerpt, Span};
use itertools::Itertools;

use self::object::{Object, list, to_node, whole};
pub(super) use self::write::write;
use self::write::{MARKER, VERSION};
use crate::case_file;
use crate::decode::limit_document;
use crate::json_tree::{only_object, unwrapped};
use crate::results::{Puzzles, Result};

const KEYS: [&str; 15] = [
    "$schema", MARKER, "title", "setter", "reads", "board", "givens", "let", "unknowns", "value", "clues",
    "kinds", "solution", "unread", "warnings",
];

pub(super) fn recognises(input: &Span) -> bool {
    let input = unwrapped(input);
    let text = input.text();
    text.starts_with(['{', '['])
        && text.split(&format!("\"{MARKER}\"")).skip(1).any(|rest| rest.trim_start().starts_with(':'))
}

pub(super) fn read(input: &Span) -> Puzzles {
    let input = unwrapped(input);
    let lines = || input.lines().map(|line| line.trimmed()).filter(|line| !line.text().is_empty());
    let is_one_a_line = lines().next_tuple().is_some_and(|(first, second)| {
        [&first, &second].iter().all(|line| line.text().starts_with('{'))
            && !first.text().ends_with(['[', ',', ':'])
    });
    if is_one_a_line { Box::new(lines().map(|line| puzzle(&line))) } else { Box::new(once(puzzle(&input))) }
}

fn puzzle(text: &Span) -> Result<Puzzle> {
    limit_document(text, "a puzzle in JSON")?;
    let document = only_object(text, "puzzle", "write one object in a file, or one on each line")?;
    let root = Object::any(&document, "a puzzle")?;
    check_version(root.require(MARKER)?)?;
    let root = root.only(&KEYS)?;

    let (clues, grids) = clues::clues(root.list("clues")?)?;
    if grids.is_empty() && root.get("board").is_none() {
        let error = text.part(0..1).diagnostic("this puzzle declares no board");
        return Err(error.with_hint(r#"add the clue {"kind": "sudoku", "args": {"size": 9}}, or `board`"#));
    }
    let mut puzzle = case_file::from_data(text, header(&root, text), &grids, clues)?;
    puzzle.definitions = root.list("let")?.iter().map(|line| object::text(line, "let")).try_collect()?;
    puzzle.unknowns = root.list("unknowns")?.iter().map(clues::unknown).try_collect()?;
    puzzle.value_line = root.get("value").map(clues::value_line).transpose()?;
    if let Some(kinds) = root.get("kinds") {
        list(kinds, "kinds")?;
        puzzle.custom_kinds = rules::custom_kinds(&to_node(kinds))?;
    }
    Ok(puzzle)
}

/// The puzzle's keys as the header of a case file would have them.
fn header(root: &Object, text: &Span) -> Node {
    let mut entries = Vec::new();
    for (key, value) in root.fields {
        let node = match (key.text.as_str(), &value.value) {
            ("givens", DatumValue::Record(digits)) => {
                Node { content: Content::List(digits.iter().map(given).collect()), span: value.span.clone() }
            }
            ("let" | "unknowns" | "value" | "clues" | "kinds", _) => continue,
            _ => to_node(value),
        };
        entries.push((key.clone(), node));
    }
    Node { content: Content::Map(entries), span: text.clone() }
}

fn given((cell, digit): &(Excerpt, Datum)) -> Node {
    let key = |text: &str| Excerpt { text: text.into(), span: cell.span.clone() };
    let name = Node { content: Content::Scalar(cell.clone()), span: cell.span.clone() };
    let entries = vec![(key("cell"), name), (key("digit"), to_node(digit))];
    Node { content: Content::Map(entries), span: cell.span.through(&digit.span) }
}

fn check_version(version: &Datum) -> Result<()> {
    match whole(version) {
        Some(VERSION) => Ok(()),
        Some(later) if later > VERSION => Err(version
            .span
            .diagnostic(format!("this puzzle is of version {later}, and only version {VERSION} can be read"))
            .with_hint("it needs a later release of clausoku")),
        _ => Err(version.span.diagnostic(format!("`{MARKER}` must be the number {VERSION}"))),
    }
}
