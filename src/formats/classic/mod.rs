//! Plain Sudoku from 4x4 to 25x25: one a line, in rows, in frames, as candidates or in CSV.
//!
//! `line` says what each line is, `row` cuts one into entries, this module gathers rows into grids,
//! and `grid` makes each a puzzle. Grids are cut apart by the shape of their lines alone, so a fault
//! spoils only its own grid. No more than one grid is held at a time.

mod grid;
mod line;
mod row;
mod symbols;

use std::collections::VecDeque;

use self::grid::Boards;
use self::line::{Classifier, Line};
use self::row::Row;
pub(super) use self::symbols::FirstSymbol;
use super::houses::SUDOKU;
use crate::puzzle::Puzzle;
use crate::rules::Catalogue;
use crate::source::{Diagnostic, Span};

const SMALLEST_SIDE: usize = 4;
const LARGEST_SIDE: usize = 25;

type Read = Result<Puzzle, Diagnostic>;

/// Whether one of the first lines is a grid, a row of one or the header of a table of them.
pub(super) fn recognises(input: &Span) -> bool {
    const LINES_TRIED: usize = 20;
    let mut classifier = Classifier::default();
    let lines = input.lines().map(|line| classifier.classify(&line));
    let mut lines = lines.filter(|line| !matches!(line, Line::Blank | Line::Skipped)).take(LINES_TRIED);
    lines.any(|line| match line {
        Line::Row(row) => !row.is_empty(),
        // Only a line of cells has a second grid on it.
        Line::Fault(fault) => fault.message() == line::SECOND_GRID,
        _ => false,
    }) || classifier.has_header()
}

pub(super) fn read(input: &Span) -> impl Iterator<Item = Read> + use<> {
    read_lines(input.lines().map(Ok), None)
}

/// Where `first_symbol` is not given, each grid must settle it.
pub(super) fn read_lines(
    lines: impl Iterator<Item = Result<Span, Diagnostic>>,
    first_symbol: Option<FirstSymbol>,
) -> impl Iterator<Item = Read> {
    let mut classifier = Classifier::default();
    let lines = lines.map(move |line| line.map_or_else(Line::Fault, |line| classifier.classify(&line)));
    Grids { lines: lines.fuse(), ahead: VecDeque::new(), boards: Boards::default(), first_symbol }
}

struct Grids<L> {
    lines: L,
    ahead: VecDeque<Line>,
    boards: Boards,
    first_symbol: Option<FirstSymbol>,
}

/// What stands above a grid.
#[derive(Default)]
struct Heading {
    title: Option<Span>,
    setter: Option<Span>,
    /// The first line of any other prose.
    unread: Option<Span>,
}

impl<L: Iterator<Item = Line>> Iterator for Grids<L> {
    type Item = Read;

    fn next(&mut self) -> Option<Read> {
        let mut heading = Heading::default();
        loop {
            let Some(line) = self.take() else {
                let error = heading.title?.diagnostic("this is not a grid, and none follows it");
                return Some(Err(error.with_hint("start a comment with `#`")));
            };
            match line {
                Line::Blank | Line::Skipped => {}
                Line::Fault(fault) => return Some(Err(fault)),
                Line::Setter(name) => heading.setter = Some(name),
                Line::Prose(text) if heading.title.is_none() => heading.title = Some(text),
                Line::Prose(text) => _ = heading.unread.get_or_insert(text),
                Line::Row(row) => {
                    let puzzle = if self.is_whole_grid(&row) {
                        grid::from_line(&row, self.first_symbol, &mut self.boards)
                    } else {
                        let rows = self.gather(row);
                        if rows.iter().all(Row::is_empty) {
                            continue;
                        }
                        grid::from_rows(rows, self.first_symbol, &mut self.boards)
                    };
                    return Some(puzzle.map(|puzzle| heading.over(puzzle)));
                }
            }
        }
    }
}

impl<L: Iterator<Item = Line>> Grids<L> {
    fn take(&mut self) -> Option<Line> {
        self.ahead.pop_front().or_else(|| self.lines.next())
    }

    /// A line yet to be taken. Of several blank or skipped lines together, one is kept.
    fn peek(&mut self, distance: usize) -> Option<&Line> {
        while self.ahead.len() <= distance {
            match (self.lines.next()?, self.ahead.back()) {
                (Line::Skipped, _) | (Line::Blank, Some(Line::Blank)) => {}
                (line, _) => self.ahead.push_back(line),
            }
        }
        self.ahead.get(distance)
    }

    /// A line of 16 cells is a 4x4 grid or a row of a 16x16 one, and likewise for 25. The symbols in
    /// it and in the lines after it tell which.
    fn is_whole_grid(&mut self, first: &Row) -> bool {
        let width = first.width();
        if width != 16 && width != 25 {
            // A record may have an empty field after its last cell.
            return width > LARGEST_SIDE + 1 && !first.is_empty();
        }
        let is_large = |row: &Row| usize::from(row.exceeds(width.isqrt()));
        let (mut rows, mut large, mut distance) = (1, is_large(first), 0);
        while rows <= width && large < 2 {
            match self.peek(distance) {
                Some(Line::Row(row)) if row.width() == width => {
                    (rows, large) = (rows + 1, large + is_large(row))
                }
                Some(Line::Blank) => {}
                _ => break,
            }
            distance += 1;
        }
        !first.is_empty() && (large == 0 || (large == 1 && rows != width))
    }

    /// The rows up to a blank line, and beyond one while what follows it still fits in the grid.
    fn gather(&mut self, first: Row) -> Vec<Row> {
        const MOST_ROWS: usize = 100 * LARGEST_SIDE;
        let mut rows = vec![first];
        loop {
            let side = rows[0].width().max(rows[rows.len() / 2].width());
            let is_complete = rows.len() >= side && !rows.iter().any(Row::is_empty);
            let goes_on = match self.peek(0) {
                Some(Line::Row(row)) => row.width() <= 2 * side.max(8) && !(is_complete && row.is_empty()),
                Some(Line::Blank) => {
                    let room = side.saturating_sub(rows.len());
                    let mut is_row = |distance| matches!(self.peek(distance), Some(Line::Row(row)) if row.width().abs_diff(side) <= 1);
                    room > 0 && is_row(1) && !(2..=room + 1).all(is_row)
                }
                _ => false,
            };
            if !goes_on || rows.len() == MOST_ROWS {
                return rows;
            }
            if let Some(Line::Row(row)) = self.take() {
                rows.push(row);
            }
        }
    }
}

impl Heading {
    fn over(self, mut puzzle: Puzzle) -> Puzzle {
        puzzle.title = self.title.as_ref().map(|title| title.text().into());
        puzzle.warnings.extend(self.title.filter(|title| names_a_variant(title.text())).map(|title| {
            title
                .diagnostic("this was read as a title, not as a rule: the grid is taken for a plain Sudoku")
                .with_hint("for other rules, write a case file, with `sudoku 9x9` and `givens` lines")
        }));
        puzzle.setter = self.setter.map(|setter| setter.text().into());
        puzzle.warnings.extend(self.unread.map(|text| {
            text.diagnostic("this text was not read: the grid is taken for a plain Sudoku")
                .with_hint("start a comment with `#`")
        }));
        puzzle
    }
}

/// Whether a title is just the name of a kind that a classic grid lacks.
fn names_a_variant(title: &str) -> bool {
    let is_title = |name: &&str| *name != SUDOKU && name.eq_ignore_ascii_case(title);
    !title.contains(' ') && Catalogue::default().names().iter().any(is_title)
}
