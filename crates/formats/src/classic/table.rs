//! A table that has a header, and a puzzle in each record.

use clausoku_language::source::Span;
use itertools::Itertools;

use super::characters::{DELIMITERS, fields, is_mostly_cells};
use super::prose::Remark;
use super::row::Row;
use super::sizes::is_grid_length;
use crate::results::Result;

const PUZZLE_COLUMNS: [&str; 9] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "grid", "board", "givens"];
pub(super) const SOLUTION_COLUMNS: [&str; 5] = ["solution", "solutions", "answer", "answers", "solved"];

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
        if !is_grid_length(row.width()) {
            return Err(row.wrong_length());
        }
        let others =
            (0..record.len()).filter(|&column| column != self.puzzle && Some(column) != self.solution);
        row.remarks.extend(others.filter_map(|column| Remark::beside(&field(column)?)));
        Ok(row.with_solution(self.solution.and_then(field)))
    }
}
