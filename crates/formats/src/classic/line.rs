//! What one line of a classic file is: cells, prose, a header or nothing.

use std::collections::VecDeque;

use clausoku_language::source::{Diagnostic, Span};
use percent_encoding::percent_decode_str;

use super::arrays::{Arrays, Piece};
use super::characters::{DELIMITERS, is_mostly_cells, is_separator, is_usual_blank, words};
use super::embedded::{self, Columns, SOLUTION_COLUMNS};
use super::labels;
use super::prose::Remark;
use super::row::Row;
use super::sizes::{LARGEST_SIDE, LONGEST_LINE, SMALLEST_SIDE};
use crate::decode::LineEvent;
use crate::scanner::range_in;

/// The sections of a saved game, other than `[Puzzle]`.
const OTHER_SECTIONS: [&str; 7] =
    ["[state]", "[pencilmarks]", "[colours]", "[colors]", "[properties]", "[solution]", "[moves]"];

pub(super) enum Line {
    Blank,
    /// The next line has not arrived yet.
    Pending,
    Prose(Span),
    Setter(Span),
    /// On a comment or on code, which does not end a grid.
    Remark(Remark),
    /// A row, a frame or a whole grid.
    Row(Row),
    Error(Diagnostic),
}

/// The lines that mean something, and what earlier ones say about later ones.
pub(super) struct Lines<I> {
    input: I,
    ready: VecDeque<Line>,
    columns: Option<Columns>,
    in_other_section: bool,
    arrays: Arrays,
    /// Whether an array has ended, and no blank line has been put after it.
    needs_blank: bool,
}

impl<I: Iterator<Item = LineEvent>> Iterator for Lines<I> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        while self.ready.is_empty() {
            match self.input.next() {
                Some(LineEvent::Line(line)) => self.classify(&line),
                Some(LineEvent::Pending) => return Some(Line::Pending),
                Some(LineEvent::Error(error)) => return Some(Line::Error(error)),
                None => {
                    self.end_array();
                    break;
                }
            }
        }
        self.ready.pop_front()
    }
}

impl<I> Lines<I> {
    pub fn new(input: I) -> Self {
        let (ready, arrays) = Default::default();
        Self { input, ready, columns: None, in_other_section: false, arrays, needs_blank: false }
    }

    pub fn has_header(&self) -> bool {
        self.columns.is_some()
    }

    fn classify(&mut self, line: &Span) {
        let text = line.text().trim();
        if text.len() > LONGEST_LINE {
            let message = format!("a line of a classic file may hold at most {} KiB", LONGEST_LINE >> 10);
            return self.ready.push_back(Line::Error(line.part(0..0).diagnostic(message)));
        }
        if text.starts_with('[') && text.ends_with(']') {
            self.in_other_section = OTHER_SECTIONS.contains(&&*text.to_lowercase());
            if self.in_other_section || text.eq_ignore_ascii_case("[puzzle]") {
                return self.ready.push_back(Line::Blank);
            }
        }
        if self.in_other_section {
            return self
                .ready
                .extend(text.strip_prefix("Author=").map(|name| Line::Setter(line.around(name))));
        }
        let is_plain_cell = |byte: u8| matches!(byte, b'0'..=b'9' | b'.' | b'_');
        if self.columns.is_none() && text.len() > LARGEST_SIDE && text.bytes().all(is_plain_cell) {
            return self.ready.push_back(Line::Row(Row::of_characters(line.around(text))));
        }
        let is_empty = text.is_empty() && line.text().matches('\t').count() < SMALLEST_SIDE - 1;
        if is_empty || text.starts_with("```") || text.starts_with("~~~") && text.len() < 9 {
            self.end_array();
            return self.ready.push_back(Line::Blank);
        }
        let by = text.strip_prefix("by ").or_else(|| text.strip_prefix("By "));
        if let Some(name) =
            by.or(text.strip_prefix("#A").filter(|name| !name.starts_with(char::is_lowercase)))
        {
            return self.ready.push_back(Line::Setter(line.around(name.trim())));
        }
        let line = &match embedded::link(text).filter(|link| link.contains('%')) {
            Some(_) => line.rewritten(percent_decode_str(line.text()).decode_utf8_lossy().replace('\n', " ")),
            None => line.clone(),
        };
        let text = line.text().trim();
        let (content, comment) = line.text().split_at(comment_start(line.text()));
        let (content, comment) = (line.around(content), Remark::in_comment(&line.around(comment)));
        if text.starts_with("sep=") || (content.text().trim().is_empty() && !text.is_empty()) {
            self.ready.extend(comment.map(Line::Remark));
        } else if self.columns.is_none() && self.arrays.owns(content.text()) {
            self.ready.extend(comment.map(Line::Remark));
            self.arrays.cut(&content).into_iter().for_each(|piece| self.add(piece));
        } else if let Some(columns) =
            Columns::from_header(line.text()).filter(|_| !labels::head_columns(text))
        {
            self.columns = Some(columns);
            self.ready.push_back(Line::Blank);
        } else if let Some(columns) = &self.columns {
            let record = || match columns.is_empty(line) {
                true => Line::Blank,
                false => columns.record(line).map_or_else(Line::Error, Line::Row),
            };
            self.ready.extend((!is_separator(text) || text.contains(DELIMITERS)).then(record));
        } else {
            let is_padding = |next: char| next.is_whitespace() || DELIMITERS.contains(&next);
            let prose = || Line::Prose(line.around(text.trim_end_matches(is_padding)));
            let mut line = cells(&content).unwrap_or_else(prose);
            if let Line::Row(row) = &mut line {
                row.remarks.extend(comment);
            }
            self.ready.push_back(line);
        }
    }

    fn end_array(&mut self) {
        self.arrays.finish().into_iter().for_each(|piece| self.add(piece));
    }

    /// What is said after an array, as in `{"grid": [[…]], "diagonal": true}`, comes before the blank line that ends it.
    fn add(&mut self, piece: Piece) {
        let lines = match piece {
            Piece::End { is_final } => {
                self.needs_blank = !is_final;
                vec![is_final.then_some(Line::Blank)]
            }
            Piece::List(list) => vec![cells(&list).or_else(|| {
                let is_data = words(list.text()).nth(1).is_some();
                Remark::beside(&list).or(is_data.then(|| Remark::unread(&list))).map(Line::Remark)
            })],
            Piece::Code(code) => {
                let is_cells = !code.text().contains(char::is_alphabetic) && !is_separator(code.text());
                let found = if is_cells { cells(&code) } else { embedded_grid(&code) };
                let name =
                    code.text().split(|next: char| !next.is_alphabetic()).rfind(|word| !word.is_empty());
                let title = name.filter(|name| SOLUTION_COLUMNS.contains(name));
                vec![
                    found.or_else(|| Remark::beside(&code).map(Line::Remark)),
                    title.map(|title| Line::Prose(code.around(title))),
                ]
            }
        };
        for line in lines.into_iter().flatten() {
            if !matches!(line, Line::Remark(_)) && std::mem::take(&mut self.needs_blank) {
                self.ready.push_back(Line::Blank);
            }
            self.ready.push_back(line);
        }
    }
}

/// A `#` starts a comment, except in a link, as a mark in a row of candidates, or in a spreadsheet's `#N/A`.
fn comment_start(text: &str) -> usize {
    if !text.contains(['#', '/']) {
        return text.len();
    }
    let digits = |word: &str| word.matches(|next| matches!(next, '1'..='9')).count();
    let is_candidates = |word: &str| {
        let is_marked = word.contains('#');
        digits(word) > usize::from(is_marked)
            && word.len() < 14
            && !word.contains(is_usual_blank)
            && !word.contains('0')
    };
    if words(text).count() >= SMALLEST_SIDE && words(text).all(is_candidates) {
        return text.len();
    }
    let link = embedded::link(text).map_or(0..0, |link| range_in(text, link));
    let marks = text.match_indices('#').chain(text.match_indices("//"));
    let is_spreadsheet_error = |at: usize| {
        let word = text[at + 1..].trim_end();
        text[..at].ends_with(DELIMITERS)
            && word.contains(['/', '!', '?'])
            && word.chars().all(|next| matches!(next, 'A'..='Z' | '0' | '/' | '!' | '?'))
    };
    marks
        .map(|(at, _)| at)
        .filter(|at| !link.contains(at) && !is_spreadsheet_error(*at))
        .min()
        .unwrap_or(text.len())
}

fn embedded_grid(text: &Span) -> Option<Line> {
    Some(embedded::grid(text)?.map_or_else(Line::Error, Line::Row))
}

/// The line as a whole grid, a row or a frame, unless it is prose.
fn cells(line: &Span) -> Option<Line> {
    let text = line.text();
    embedded_grid(line).or_else(|| {
        // `Row 1: 5 3 .` has a word in it.
        let is_labelled = || {
            labels::split(text).is_some_and(|(label, rest)| {
                label.len() < 7 && label.starts_with(['R', 'r']) && is_mostly_cells(rest)
            })
        };
        let is_row = !text.is_empty()
            && (is_separator(text) || is_mostly_cells(text) || is_labelled() || labels::head_columns(text));
        is_row.then(|| Line::Row(Row::of_text(line.clone())))
    })
}
