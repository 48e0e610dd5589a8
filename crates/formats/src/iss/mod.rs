//! Constraint strings and links of Interactive Sudoku Solver (ISS).
//!
//! `list` tells the puzzles apart, `text` undoes links and line wrapping, `tree` parses the
//! constraints, `layout` finds the board and the extra cells, and `walk` turns each constraint into clues.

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

use std::iter::once;

use clausoku_language::puzzle::Puzzle;
use clausoku_language::source::Span;
use itertools::Itertools;

use self::list::Entry;
use self::text::{Text, content_lines};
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
    Box::new(list::entries(&body).flat_map(move |entry| -> Puzzles {
        let Entry { span, warning } = match entry {
            Ok(entry) => entry,
            Err(error) => return Box::new(once(Err(error))),
        };
        let puzzles: Puzzles = if text::opens_link(span.text()) {
            read_link(&span, title.clone())
        } else {
            Box::new(once(puzzle(&Text::of(&span), title.clone())))
        };
        Box::new(puzzles.map_ok(move |mut puzzle| {
            puzzle.warnings.extend(warning.clone());
            puzzle
        }))
    }))
}

fn read_link(link: &Span, title: Option<String>) -> Puzzles {
    let query = Text::of(link).query().ok_or_else(|| {
        let error = link.first_line().diagnostic("this link holds no puzzle");
        error.with_hint("a link to Interactive Sudoku Solver has its constraints after `?q=`")
    });
    if let Ok(query) = &query {
        let grid = Span::of_input(&link.source().name, query.as_str().trim_start_matches('='));
        if !recognises(&grid) && classic::recognises(&grid) {
            return Box::new(classic::read(&grid));
        }
    }
    Box::new(once(query.and_then(|query| puzzle(&query, title))))
}

fn puzzle(text: &Text, title: Option<String>) -> Result<Puzzle> {
    let string = plain::as_constraints(text)?;
    let (nodes, warnings) = tree::parse(&string)?;
    let mut puzzle = walk::read(&nodes, text.whole())?;
    puzzle.warnings.extend(warnings);
    Ok(Puzzle { title, ..puzzle })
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
