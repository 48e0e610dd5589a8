//! A whole grid among other things on its line: one word beside an identifier, a rating, its solution or
//! the rest of a link, or one field of a table that has a header.

use clausoku_language::source::Span;
use itertools::Itertools;

use super::characters::{DELIMITERS, fields, is_bar, is_mostly_cells, is_separator, may_be_blank};
use super::prose::Remark;
use super::row::Row;
use super::sizes::is_grid_length;
use crate::results::{Result, ensure};

pub(super) const SECOND_GRID: &str = "a second grid starts here";

/// The first link in `text`, without its scheme.
pub(super) fn link(text: &str) -> Option<&str> {
    let start = text.find("://").or_else(|| text.find("www.")).or_else(|| text.find(".com/"))?;
    text[start..].split(|next: char| next.is_whitespace() || "\"<>)".contains(next)).next()
}

fn separates(character: char) -> bool {
    character.is_whitespace() || DELIMITERS.contains(&character) || "\"'`“”‘’:=&/[]{}()<>".contains(character)
}

/// The words of `text` that may be grids, or lines of cells with a slip in them.
fn long_words(text: &Span) -> Vec<Row> {
    let is_long = |word: &&str| {
        word.len() >= 16 && !word.contains(is_bar) && !is_separator(word) && is_mostly_cells(word)
    };
    let in_words =
        |part| str::split(part, separates).filter(is_long).map(|word| Row::of_characters(text.around(word)));
    let Some(link) = link(text.text()) else { return in_words(text.text()).collect() };
    // A link has many numbers and codes, so a part of one must be a grid beyond doubt.
    let in_link = |part: &str| {
        let row = Row::of_text(text.around(Some(part).filter(is_long)?));
        let side = row.width.isqrt();
        let is_long_number =
            part.len() > 64 && part.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        (is_long_number || (is_grid_length(row.width) && (side > 9 || !row.exceeds(side)))).then_some(row)
    };
    let parts = link.split(['/', '?', '&', '=', '#', ':']).flat_map(|part| match in_link(part) {
        Some(row) => vec![row],
        None => part.split(DELIMITERS).filter_map(in_link).collect(),
    });
    let (before, after) = outside(text, &text.around(link), &text.around(link));
    in_words(before).chain(parts).chain(in_words(after)).collect()
}

/// The text before `first` and after `last`.
fn outside<'a>(text: &'a Span, first: &Span, last: &Span) -> (&'a str, &'a str) {
    let start = text.range().start;
    (&text.text()[..first.range().start - start], &text.text()[last.range().end - start..])
}

pub(super) fn grid(text: &Span) -> Option<Result<Row>> {
    let mut grids = long_words(text);
    let length =
        grids.iter().map(|grid| grid.width).max_by_key(|&length| (is_grid_length(length), length))?;
    grids.retain(|grid| grid.width == length);
    let are_rows = grids.len() == length || (!is_grid_length(length) && length < 30);
    // `5.000000000000000000e+00` is one cell.
    if are_rows || (grids.len() > 2 && grids[0].span.text().contains("e+")) {
        return None;
    }
    let (before, after) = outside(text, &grids[0].span, &grids[grids.len() - 1].span);
    let is_full =
        |grid: &Row| !grid.span.text().contains(|next| may_be_blank(next) || matches!(next, '0' | '+'));
    let solution = match &grids[..] {
        [_] => None,
        [first, second] if is_full(first) || is_full(second) => {
            Some(grids.remove(usize::from(is_full(second))).span)
        }
        _ => {
            let hint = "put each on a line of its own, or name the columns `puzzle` and `solution`";
            return Some(Err(grids[1].span.diagnostic(SECOND_GRID).with_hint(hint)));
        }
    };
    let mut row = Row { solution, ..grids.pop()? };
    row.remarks.extend([before, after].into_iter().filter_map(|part| Remark::beside(&text.around(part))));
    let warning = |part: &str, message| Remark::Warning(text.around(part).diagnostic(message));
    row.remarks.extend(deleted_candidates(after).map(|deleted| {
        warning(deleted, "the candidates that a player deleted were not read: they may be wrong")
    }));
    row.remarks.extend(link(before).filter(|_| before.contains('&') || after.starts_with('&')).map(|link| {
        warning(link, "only the grid in this link was read, and it is taken for a plain Sudoku")
    }));
    Some(Ok(row))
}

/// The digit, row and column of each, as in `:512 734` straight after a saved game.
fn deleted_candidates(after: &str) -> Option<&str> {
    let list = after.strip_prefix(':')?.split(':').next()?.trim();
    let is_candidate = |word: &str| word.len() == 3 && word.bytes().all(|byte| matches!(byte, b'1'..=b'9'));
    list.split_whitespace().next().is_some_and(is_candidate).then_some(list)
}

const PUZZLE_COLUMNS: [&str; 9] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "grid", "board", "givens"];
pub(super) const SOLUTION_COLUMNS: [&str; 5] = ["solution", "solutions", "answer", "answers", "solved"];

/// What the header of a table says of its records.
pub(super) struct Columns {
    delimiter: char,
    puzzle: usize,
    solution: Option<usize>,
}

impl Columns {
    pub fn from_header(text: &str) -> Option<Self> {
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

    pub fn is_empty(&self, line: &Span) -> bool {
        fields(line.text(), self.delimiter).all(str::is_empty)
    }

    pub fn record(&self, line: &Span) -> Result<Row> {
        let record = fields(line.text(), self.delimiter).collect_vec();
        let field = |column: usize| {
            let field = record.get(column).filter(|field| !field.is_empty())?;
            Some(line.around(field.trim_matches(['[', ']'])))
        };
        let Some(puzzle) = field(self.puzzle) else {
            return Err(line.diagnostic(format!("this record has no puzzle in column {}", self.puzzle + 1)));
        };
        let mut row = Row::of_text(puzzle);
        ensure!(is_grid_length(row.width), row.wrong_length());
        let others =
            (0..record.len()).filter(|&column| column != self.puzzle && Some(column) != self.solution);
        row.remarks.extend(others.filter_map(|column| Remark::beside(&field(column)?)));
        Ok(Row { solution: self.solution.and_then(field), ..row })
    }
}
