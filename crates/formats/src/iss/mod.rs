//! Constraint strings and links of Interactive Sudoku Solver (ISS).
//!
//! `list` tells the puzzles apart, `text` undoes links and line wrapping, `tree` parses the
//! constraints, `layout` finds the board and the extra cells, and `walk` turns each constraint into clues.
//! `writer` goes the other way.

mod arguments;
mod automaton;
mod chaos;
mod clues;
mod layout;
mod list;
mod machines;
mod outside;
mod pieces;
mod plain;
mod reader;
mod text;
mod tree;
mod walk;
mod whole_grid;
mod writer;

use std::iter::once;

use clausoku_language::puzzle::Puzzle;
use clausoku_language::source::Span;
use itertools::Itertools;

use self::text::{Text, content_lines};
pub(super) use self::writer::write;
use crate::classic;
use crate::results::{Puzzles, Result};

pub(super) fn recognises(input: &Span) -> bool {
    const LINES_TRIED: usize = 40;
    let first_lines = || content_lines(input).take(LINES_TRIED);
    let is_plain = || {
        let (_, body) = untitled(input);
        let texts = [content_lines(&body).next(), Some(body)].into_iter().flatten();
        texts.filter(|text| text.text().len() < plain::LONGEST).any(|text| plain::is_iss(&Text::of(&text)))
    };
    let is_iss =
        first_lines().take(2).any(|line| text::opens_link(line.text()) && text::is_iss_link(line.text()))
            || first_lines().any(|line| tree::has_constraint(line.text()))
            || is_plain();
    is_iss && !input.text().contains("```") && !input.text().trim_start().starts_with("---")
}

pub(super) fn read(input: &Span) -> Puzzles {
    let (title, body) = untitled(input);
    Box::new(list::entries(&body).flat_map(move |entry| {
        let warning = entry.as_ref().ok().and_then(|entry| entry.warning.clone());
        let puzzles = entry.and_then(|entry| read_entry(&entry.span, title.clone()));
        puzzles.unwrap_or_else(|error| Box::new(once(Err(error)))).map_ok(move |mut puzzle| {
            puzzle.warnings.extend(warning.clone());
            puzzle
        })
    }))
}

fn read_entry(span: &Span, title: Option<String>) -> Result<Puzzles> {
    let mut text = Text::of(span);
    if text::opens_link(span.text()) {
        text = text.query().ok_or_else(|| {
            let error = span.first_line().diagnostic("this link holds no puzzle");
            error.with_hint("a link to Interactive Sudoku Solver has its constraints after `?q=`")
        })?;
        let grid = Span::of_input(&span.source().name, text.as_str().trim_start_matches('='));
        if !recognises(&grid) && classic::recognises(&grid) {
            return Ok(Box::new(classic::read(&grid)));
        }
    }
    let string = plain::as_constraints(&text)?;
    let (nodes, warnings) = tree::parse(&string)?;
    let mut puzzle = walk::read(&nodes, span.trimmed())?;
    puzzle.warnings.extend(warnings);
    Ok(Box::new(once(Ok(Puzzle { title, ..puzzle }))))
}

/// The first line, if it is prose, and the rest.
fn untitled(input: &Span) -> (Option<String>, Span) {
    let mut lines = content_lines(input);
    let is_prose = |line: &str| {
        line.starts_with(char::is_alphabetic)
            && !line.contains(['~', '<', '^'])
            && !line.split('.').any(tree::is_type)
            && !text::opens_link(line)
            && (line.contains(char::is_lowercase) && line.len() < 36 || line.contains(' '))
    };
    match (lines.next(), lines.next()) {
        (Some(first), Some(second)) if is_prose(first.text()) => {
            (Some(first.text().into()), second.through(input))
        }
        _ => (None, input.clone()),
    }
}
