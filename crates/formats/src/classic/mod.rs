//! Plain Sudoku from 4x4 to 25x25: one a line, in rows, in frames, in arrays, as candidates or in CSV.
//!
//! `line` says what each line is, this module gathers rows into grids, `square` finds their cells,
//! and `grid` makes each a puzzle. Grids are cut apart by the shape of their lines alone, so an error
//! spoils only its own grid. No more than one grid is held at a time.

mod arrays;
mod borders;
mod characters;
mod embedded;
mod grid;
mod labels;
mod line;
mod pencil_marks;
mod prose;
mod row;
mod sizes;
mod square;
mod symbols;

use std::collections::VecDeque;

use clausoku_language::puzzle::{Format, Puzzle};
use clausoku_language::source::Span;
use itertools::Itertools;

use self::line::{Line, Lines};
use self::prose::{Remark, Surroundings};
use self::row::Row;
use self::sizes::{LARGEST_SIDE, SMALLEST_SIDE};
use self::symbols::FirstSymbol;
use crate::decode::LineEvent;
use crate::results::Result;

/// More lines than a grid takes, with its frames and the text around it.
const MOST_LINES: usize = 8 * LARGEST_SIDE;

/// Whether one of the first lines is a grid, a row of one or the header of a table of them.
pub(super) fn recognises(input: &Span) -> bool {
    const LINES_TRIED: usize = 20;
    let mut lines = Lines::new(input.lines().map(LineEvent::Line));
    let is_significant = |line: &Line| {
        !matches!(line, Line::Blank | Line::Remark(_) | Line::Row(Row { is_separator: true, .. }))
    };
    let has_cells = lines.by_ref().filter(is_significant).take(LINES_TRIED).any(|line| match line {
        Line::Row(_) => true,
        // Only a line of cells has a second grid on it.
        Line::Error(error) => error.message() == embedded::SECOND_GRID,
        _ => false,
    });
    has_cells || lines.has_header()
}

pub(super) fn read(input: &Span) -> impl Iterator<Item = Result<Puzzle>> + use<> {
    read_lines(input.lines().map(LineEvent::Line), Format::Classic)
}

pub(super) fn read_lines(
    lines: impl Iterator<Item = LineEvent>,
    format: Format,
) -> impl Iterator<Item = Result<Puzzle>> {
    let reader = grid::Reader::new(match format {
        Format::ClassicFromZero => Some(FirstSymbol::Zero),
        Format::ClassicFromOne => Some(FirstSymbol::One),
        Format::ClassicFromA => Some(FirstSymbol::A),
        _ => None,
    });
    Grids { lines: Lines::new(lines.fuse()), ahead: VecDeque::new(), reader, standing_rule: None }
}

struct Grids<L> {
    lines: L,
    ahead: VecDeque<Line>,
    reader: grid::Reader,
    /// A rule in a title holds for the grids below it, up to the next title.
    standing_rule: Option<Remark>,
}

impl<L: Iterator<Item = Line>> Iterator for Grids<L> {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Result<Puzzle>> {
        let (mut around, mut rows) = (Surroundings::default(), vec![]);
        let first = loop {
            match self.ahead.pop_front().or_else(|| self.lines.next()) {
                None => return around.stray().map(Err),
                Some(Line::Error(error)) => return Some(Err(error)),
                Some(Line::Row(row)) if !row.is_separator => break row,
                Some(Line::Row(frame)) if rows.len() < MOST_LINES => rows.push(frame),
                Some(line) => {
                    if !matches!(line, Line::Pending | Line::Blank | Line::Remark(_)) {
                        rows.clear();
                    }
                    note(line, &mut around, true);
                }
            }
        };
        match around.title {
            Some(_) => self.standing_rule = around.rule().cloned(),
            None => around.add_remarks(self.standing_rule.clone()),
        }
        let puzzle = self.grid(rows, first, &mut around);
        for _ in 0..self.footer_length() {
            self.ahead.pop_front().into_iter().for_each(|line| note(line, &mut around, false));
        }
        Some(puzzle.map(|puzzle| around.around(puzzle)))
    }
}

fn note(line: Line, around: &mut Surroundings, is_above: bool) {
    match line {
        Line::Prose(text) => around.add_prose(text, is_above),
        Line::Setter(name) => around.setter = Some(name),
        Line::Remark(remark) => around.add_remarks([remark]),
        _ => {}
    }
}

impl<L: Iterator<Item = Line>> Grids<L> {
    /// Reads one more line ahead. Of several blank lines together, one is kept. False if that would mean waiting.
    fn look_further(&mut self) -> Option<bool> {
        match (self.lines.next()?, self.ahead.back()) {
            (Line::Pending, _) => return Some(false),
            (Line::Blank, Some(Line::Blank)) => {}
            (line, _) => self.ahead.push_back(line),
        }
        Some(true)
    }

    fn peek(&mut self, distance: usize) -> Option<&Line> {
        while self.ahead.len() <= distance {
            self.look_further()?;
        }
        self.ahead.get(distance)
    }

    /// How many of the next rows pass `test`, up to `most`. Frames do not count, and blank lines may end them.
    fn count_ahead(&mut self, most: usize, ends_at_blank: bool, mut test: impl FnMut(&Row) -> bool) -> usize {
        let mut count = 0;
        for distance in 0..MOST_LINES {
            match if count < most { self.peek(distance) } else { None } {
                Some(Line::Row(Row { is_separator: true, .. }) | Line::Remark(_)) => {}
                Some(Line::Row(row)) if test(row) => count += 1,
                Some(Line::Blank) if count == 0 || !ends_at_blank => {}
                _ => break,
            }
        }
        count
    }

    /// The grid that starts with `first`, or with some of the separators above it.
    fn grid(&mut self, mut rows: Vec<Row>, mut first: Row, around: &mut Surroundings) -> Result<Puzzle> {
        around.add_remarks(std::mem::take(&mut first.remarks));
        let (width, side) = (first.width, first.width.isqrt());
        if pencil_marks::is_row(&first) {
            let is_alike = |row: &Row| row.width == width && pencil_marks::is_row(row);
            if self.count_ahead(side - 1, false, is_alike) == side - 1 {
                let lines = std::iter::from_fn(|| self.ahead.pop_front());
                let rest = lines.filter_map(|line| if let Line::Row(row) = line { Some(row) } else { None });
                let rest = rest.filter(|row| !row.is_separator).take(side - 1).collect_vec();
                return self.reader.whole_lines(&[&first].into_iter().chain(&rest).collect_vec());
            }
        }
        if self.is_whole_grid(&first) {
            return self.reader.whole_lines(&[&first]);
        }
        rows.push(first);
        self.gather(&mut rows, around);
        self.reader.rows(&rows)
    }

    /// A line of 16 cells is a 4x4 grid or a row of a 16x16 one, and likewise for 25. The symbols in
    /// it and in the lines after it tell which.
    fn is_whole_grid(&mut self, first: &Row) -> bool {
        let width = first.width;
        if width != 16 && width != 25 {
            // A record may have an empty field after its last cell.
            return width > LARGEST_SIDE + 1 && (width > 64 || !labels::head_columns(first.span.text()));
        }
        let is_large = |row: &Row| usize::from(row.exceeds(width.isqrt()));
        let mut large = is_large(first);
        if large > 0 && labels::head_columns(first.span.text()) {
            return false;
        }
        let rows = 1 + self.count_ahead(width, false, |row| {
            large += if row.width == width { is_large(row) } else { 0 };
            row.width == width && large < 2
        });
        large == 0 || (large == 1 && rows != width)
    }

    /// Adds the rows up to a blank line, and beyond one while what follows it still fits in the grid.
    fn gather(&mut self, rows: &mut Vec<Row>, around: &mut Surroundings) {
        let start = rows.len() - 1;
        let headings = usize::from(labels::head_columns(rows[start].span.text()));
        let (mut widths, mut is_below_gap) = (vec![rows[start].reach()], false);
        while rows.len() < 100 * LARGEST_SIDE {
            let side = widths[0].max(widths[widths.len() / 2]);
            let is_complete =
                side >= SMALLEST_SIDE && widths.len() == side + headings && widths.iter().all_equal();
            let goes_on = match self.peek(0) {
                Some(Line::Row(Row { is_separator: true, .. }) | Line::Remark(_)) => !is_complete,
                Some(Line::Row(row)) => row.width <= 2 * side.max(8),
                Some(Line::Blank) => self.goes_past_blank(&rows[start..], side),
                _ => false,
            };
            match goes_on.then(|| self.ahead.pop_front()).flatten() {
                Some(Line::Row(mut row)) => {
                    around.add_remarks(std::mem::take(&mut row.remarks));
                    widths.extend((!row.is_separator).then(|| row.reach()));
                    row.is_below_gap = std::mem::take(&mut is_below_gap);
                    rows.push(row);
                }
                Some(Line::Blank) => is_below_gap = true,
                Some(line) => note(line, around, false),
                None => return,
            }
        }
    }

    fn goes_past_blank(&mut self, rows: &[Row], side: usize) -> bool {
        let is_used =
            |mark: &str| rows.iter().any(|row| !row.is_separator && row.entries().any(|entry| entry == mark));
        let is_row = |row: &Row| {
            !row.is_separator
                || (row.reach() == side && row.entries().all(|mark| mark.is_empty() || is_used(mark)))
        };
        let room = side.saturating_sub(rows.iter().filter(|row| is_row(row)).count());
        room > 0
            && match self.count_ahead(room + 1, true, |row| row.reach().abs_diff(side) <= 1) {
                0 => matches!(self.peek(1), Some(Line::Row(row)) if row.is_separator && is_row(row)),
                count => count <= room,
            }
    }

    /// How many lines belong to the grid above them: all up to the end of the input, or those that touch
    /// it and have a blank line after them. A grid is not held up for lines that have yet to arrive.
    fn footer_length(&mut self) -> usize {
        let (mut has_text, mut touching) = (false, None);
        for distance in 0..MOST_LINES {
            while self.ahead.len() <= distance {
                match self.look_further() {
                    None => return distance,
                    Some(false) if !has_text => return 0,
                    Some(_) => {}
                }
            }
            match &self.ahead[distance] {
                Line::Row(Row { is_separator: false, .. }) | Line::Error(_) => break,
                Line::Row(_) => {}
                Line::Blank => _ = touching.get_or_insert(distance),
                _ => has_text = true,
            }
        }
        touching.unwrap_or(0)
    }
}
