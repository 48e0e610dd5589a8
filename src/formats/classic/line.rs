//! What one line of a classic file is: cells, prose, a header, a frame or nothing.

use itertools::Itertools;

use super::row::{Row, fields, is_bar, is_blank, is_cell, is_grid_length};
use super::{LARGEST_SIDE, SMALLEST_SIDE};
use crate::formats::typography::is_dash;
use crate::puzzle::Cell;
use crate::source::{Diagnostic, Span};

pub(super) const SECOND_GRID: &str = "a second grid starts here";
const DELIMITERS: [char; 3] = ['\t', ';', ','];
const PUZZLE_COLUMNS: [&str; 9] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "grid", "board", "givens"];
const SOLUTION_COLUMNS: [&str; 5] = ["solution", "solutions", "answer", "answers", "solved"];
/// The sections of a saved game, other than `[Puzzle]`.
const OTHER_SECTIONS: [&str; 7] =
    ["[state]", "[pencilmarks]", "[colours]", "[colors]", "[properties]", "[solution]", "[moves]"];
/// No line of a grid comes near this, and a longer one is not worth cutting up.
const LONGEST_LINE: usize = 64 << 10;

pub(super) enum Line {
    Blank,
    /// A comment, a frame or the like, which does not end a grid.
    Skipped,
    Prose(Span),
    Setter(Span),
    /// A row, or a whole grid.
    Row(Row),
    Fault(Diagnostic),
}

/// What earlier lines say about later ones.
#[derive(Default)]
pub(super) struct Classifier {
    columns: Option<Columns>,
    in_other_section: bool,
}

/// The header of a table that has a puzzle in each record.
struct Columns {
    delimiter: char,
    puzzle: usize,
    solution: Option<usize>,
}

impl Classifier {
    pub fn has_header(&self) -> bool {
        self.columns.is_some()
    }

    pub fn classify(&mut self, line: &Span) -> Line {
        let text = line.text().trim();
        if text.len() > LONGEST_LINE {
            let message = format!("a line of a classic file may hold at most {} KiB", LONGEST_LINE >> 10);
            return Line::Fault(line.part(0..0).diagnostic(message));
        }
        if text.starts_with("```") {
            return Line::Blank;
        }
        if text.starts_with('[') && text.ends_with(']') {
            self.in_other_section = OTHER_SECTIONS.contains(&&*text.to_lowercase());
            if self.in_other_section || text.eq_ignore_ascii_case("[puzzle]") {
                return Line::Blank;
            }
        }
        if self.in_other_section {
            return match text.split_once('=') {
                Some(("Author", name)) => Line::Setter(line.around(name)),
                _ => Line::Skipped,
            };
        }
        if self.columns.is_none() && text.len() > LARGEST_SIDE && text.bytes().all(is_plain_cell) {
            return Line::Row(Row::of_characters(line.around(text)));
        }
        match text
            .strip_prefix("#A")
            .or_else(|| text.strip_prefix("by "))
            .or_else(|| text.strip_prefix("By "))
        {
            Some(name) if !name.starts_with(char::is_lowercase) || !text.starts_with('#') => {
                return Line::Setter(line.around(name.trim()));
            }
            _ if text.starts_with('#') || text.starts_with("//") || text.starts_with("sep=") => {
                return Line::Skipped;
            }
            _ if is_frame(text) => return Line::Skipped,
            _ => {}
        }
        if let Some(columns) = Columns::from_header(line.text()) {
            self.columns = Some(columns);
            return Line::Blank;
        }
        match &self.columns {
            Some(columns) => columns.record(line),
            None => without_header(line),
        }
    }
}

fn is_plain_cell(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'.' | b'_')
}

impl Columns {
    fn from_header(text: &str) -> Option<Self> {
        if text.split(DELIMITERS).any(|field| field.len() >= 16 && is_mostly_cells(field)) {
            return None;
        }
        DELIMITERS.into_iter().filter(|&delimiter| text.trim().contains(delimiter)).find_map(|delimiter| {
            let column = |names: &[&str]| {
                let named =
                    |name: &&str| fields(text, delimiter).position(|field| field.eq_ignore_ascii_case(name));
                names.iter().find_map(named)
            };
            // A title such as `Sudoku, hard` has a space after its comma, and names no solution.
            let (puzzle, solution) = (column(&PUZZLE_COLUMNS)?, column(&SOLUTION_COLUMNS));
            let is_title = solution.is_none()
                && (text.contains(", ")
                    || fields(text, delimiter).filter(|field| !field.is_empty()).count() == 1);
            (!is_title).then_some(Self { delimiter, puzzle, solution })
        })
    }

    fn record(&self, line: &Span) -> Line {
        let record = fields(line.text(), self.delimiter).collect_vec();
        if record.iter().all(|field| field.is_empty()) {
            return Line::Blank;
        }
        let field = |column: usize| {
            record.get(column).filter(|field| !field.is_empty()).map(|field| line.around(field))
        };
        let Some(puzzle) = field(self.puzzle) else {
            return Line::Fault(
                line.diagnostic(format!("this record has no puzzle in column {}", self.puzzle + 1)),
            );
        };
        let row = Row::of_text(puzzle);
        if !is_grid_length(row.width()) {
            return Line::Fault(row.wrong_length());
        }
        Line::Row(row.with_solution(self.solution.and_then(field)))
    }
}

fn without_header(line: &Span) -> Line {
    let content = line.text().split('#').next().unwrap_or_default();
    let is_gap = |next: char| next.is_whitespace() || DELIMITERS.contains(&next) || next == '"';
    let words = content.split(is_gap).filter(|word| !word.is_empty()).collect_vec();
    if let Some(line) = grid_among(line, &words) {
        return line;
    }
    let prose = line.around(line.text().trim_end_matches(|next| is_gap(next) && next != '"').trim());
    if !words.is_empty() && !is_mostly_cells(content) {
        let parts = content.split(|next: char| !next.is_alphanumeric());
        if parts.filter_map(Cell::parse).next().is_some() {
            let error = prose.diagnostic("this looks like a rule, and a classic grid has none");
            return Line::Fault(error.with_hint("write a case file, with `sudoku 9x9` and `givens` lines"));
        }
        return Line::Prose(prose);
    }
    match Row::of_fields(line.around(content), &DELIMITERS) {
        Some(row) => Line::Row(row),
        None if words.is_empty() => Line::Blank,
        None => Line::Row(Row::of_text(line.around(content.trim()))),
    }
}

/// The grid that is one word of a line, among an identifier, a rating, a comment or its solution.
fn grid_among(line: &Span, words: &[&str]) -> Option<Line> {
    let length = |word: &str| word.chars().count();
    let long = words
        .iter()
        .copied()
        .filter(|word| word.len() >= 16 && !word.contains(is_bar) && is_mostly_cells(word));
    let longest = long.clone().max_by_key(|word| (is_grid_length(length(word)), length(word)))?;
    let grids = long.filter(|word| length(word) == length(longest)).collect_vec();
    let are_rows =
        grids.len() == length(longest) || (!is_grid_length(length(longest)) && length(longest) < 30);
    let row = |word| Row::of_characters(line.around(word));
    let is_full = |word: &str| !word.contains(|next| is_blank(next) || next == '0');
    Some(match grids[..] {
        _ if are_rows => return None,
        [puzzle] => Line::Row(row(puzzle)),
        [puzzle, solution] | [solution, puzzle] if is_full(solution) => {
            Line::Row(row(puzzle).with_solution(Some(line.around(solution))))
        }
        _ => Line::Fault(
            line.around(grids[1])
                .diagnostic(SECOND_GRID)
                .with_hint("put each on a line of its own, or name the columns `puzzle` and `solution`"),
        ),
    })
}

/// A horizontal line, with whatever its corners and crossings are drawn in.
fn is_frame(text: &str) -> bool {
    let is_level = |next: char| is_dash(next) || matches!(next, '=' | '─' | '━' | '═');
    text.contains(is_level)
        && text
            .chars()
            .all(|next| is_level(next) || is_bar(next) || next.is_whitespace() || "+*.',;’".contains(next))
}

/// Whether text is cells, perhaps with a slip in them, rather than prose.
fn is_mostly_cells(text: &str) -> bool {
    let marks = text.chars().filter(|&next| !(next.is_whitespace() || is_bar(next) || ",;\"".contains(next)));
    let (count, letters) = (marks.clone().count(), marks.clone().filter(char::is_ascii_alphabetic));
    let plain = marks.clone().filter(|&next| next.is_ascii_digit() || is_blank(next)).count();
    let has_word = text.chars().tuple_windows().any(|(first, second, third): (char, char, char)| {
        first.is_uppercase() && second.is_lowercase() && third.is_lowercase()
    });
    // The letters of a row differ, and a row of n cells has no more than n to choose from.
    let could_be_symbols = || {
        let are_within =
            |side| letters.clone().all(|letter| usize::from(letter.to_ascii_lowercase() as u8 - b'a') < side);
        let is_row = count <= LARGEST_SIDE && are_within(count) && letters.clone().all_unique();
        marks.clone().all(is_cell) && (is_row || (count >= 16 && are_within(count.isqrt())))
    };
    let is_saved_game =
        || text.split_whitespace().all(|word| word.trim_start_matches('u').parse::<u32>().is_ok());
    let is_sparse_record = plain == count && text.matches(DELIMITERS).count() >= SMALLEST_SIDE - 1;
    is_sparse_record
        || (count >= SMALLEST_SIDE - 1
            && !has_word
            && (plain * 2 > count || could_be_symbols() || is_saved_game()))
}
