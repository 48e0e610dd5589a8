//! Constraint strings and links of Interactive Sudoku Solver (ISS).
//!
//! `text` undoes links and line wrapping, `tokens` makes a tree of constraints, `layout` finds the
//! board and the extra cells, and `reader` turns each constraint into clues of the catalogue.

mod arguments;
mod automaton;
mod chaos;
mod clues;
mod layout;
mod machines;
mod outside;
mod plain;
mod reader;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod whole_grid;

use std::iter::once;

use super::decode::limit_document;
use super::{Puzzles, classic};
use crate::puzzle::Puzzle;
use crate::source::{Diagnostic, Span};
use text::Text;

type Read<T> = Result<T, Diagnostic>;

pub(super) fn recognises(input: &Span) -> bool {
    const LINES_TRIED: usize = 40;
    let first_lines = || content_lines(input).take(LINES_TRIED);
    let is_plain = || input.text().len() < plain::LONGEST && plain::is_own(&Text::of(&untitled(input).1));
    let is_own =
        first_lines().take(2).any(|line| text::opens_link(line.text()) && text::is_own_link(line.text()))
            || first_lines().any(|line| tokens::has_constraint(line.text()))
            || is_plain();
    is_own && !input.text().contains("```") && !input.text().trim_start().starts_with("---")
}

pub(super) fn read(input: &Span) -> Puzzles {
    let (title, body) = untitled(input);
    if !content_lines(&body).next().is_some_and(|line| text::opens_link(line.text())) {
        let text = limit_document(&body, "a constraint string").map(|()| Text::of(&body));
        return Box::new(once(text.and_then(|text| puzzle(&text, title))));
    }
    let mut lines = content_lines(&body).peekable();
    let links = std::iter::from_fn(move || {
        let mut link = lines.next()?;
        while let Some(rest) = lines.next_if(|line| !text::opens_link(line.text())) {
            link = link.through(&rest);
        }
        Some(link)
    });
    Box::new(links.flat_map(move |link| read_link(&link, title.clone())))
}

fn read_link(link: &Span, title: Option<String>) -> Puzzles {
    let query = limit_document(link, "a link").and_then(|()| {
        Text::of(link).query().ok_or_else(|| {
            let fault = link.first_line().diagnostic("this link holds no puzzle");
            fault.with_hint("a link to Interactive Sudoku Solver has its constraints after `?q=`")
        })
    });
    if let Ok(query) = &query {
        let grid = Span::of_input(&link.source().name, query.as_str().trim_start_matches('='));
        if !recognises(&grid) && classic::recognises(&grid) {
            return Box::new(classic::read(&grid));
        }
    }
    Box::new(once(query.and_then(|query| puzzle(&query, title))))
}

fn puzzle(text: &Text, title: Option<String>) -> Read<Puzzle> {
    let string = plain::as_constraints(text)?;
    let (tree, warnings) = tokens::parse(&string)?;
    let mut puzzle = reader::read(&tree, text.whole())?;
    puzzle.warnings.extend(warnings);
    Ok(Puzzle { title, ..puzzle })
}

fn content_lines(input: &Span) -> impl Iterator<Item = Span> + use<> {
    input.lines().map(|line| line.trimmed()).filter(|line| !text::is_blank_or_comment(line.text()))
}

/// The first line, if it is prose, and the rest.
fn untitled(input: &Span) -> (Option<String>, Span) {
    let mut lines = content_lines(input);
    let is_prose = |line: &str| {
        line.starts_with(char::is_alphabetic)
            && !line.contains(['~', '<', '^'])
            && !line.split('.').any(tokens::is_type)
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
