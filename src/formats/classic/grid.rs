//! From the entries of one grid to a puzzle.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::row::{PENCIL_MARKS, Row, is_grid_length};
use super::symbols::{FirstSymbol, Symbols};
use super::{LARGEST_SIDE, Read, SMALLEST_SIDE};
use crate::formats::houses::{SUDOKU, tiles, usual_board};
use crate::puzzle::{Board, Cell, Given, Puzzle, Use};
use crate::source::{Diagnostic, Span};

/// The usual board of each side met so far.
#[derive(Default)]
pub(super) struct Boards(FxHashMap<usize, Board>);

struct Grid<'a> {
    /// One for a grid on a line, and otherwise one for each row.
    lines: &'a [Row],
    side: usize,
    entries: Vec<&'a str>,
}

pub(super) fn from_line(line: &Row, first: Option<FirstSymbol>, boards: &mut Boards) -> Read {
    if !is_grid_length(line.width()) {
        return Err(line.wrong_length());
    }
    let mut entries = Vec::with_capacity(line.width());
    line.entries().for_each(|entry| entries.push(entry));
    let lines = std::slice::from_ref(line);
    if line.width() == PENCIL_MARKS {
        return from_pencil_marks(line, &entries, boards);
    }
    let seems_marks = entries.len() == 81
        && misplaced_mark(&entries).is_none()
        && entries.chunks(9).all(|cell| cell.iter().any(|mark| is_mark(mark)));
    let mut puzzle = Grid { lines, side: line.width().isqrt(), entries }.read(first, boards)?;
    if seems_marks && puzzle.givens.len() > 9 {
        let warning = line.span.diagnostic("this was read as a puzzle, but may be one row of pencil marks");
        puzzle.warnings.push(warning.with_hint("write the 729 characters of pencil marks on one line"));
    }
    Ok(puzzle)
}

pub(super) fn from_rows(mut rows: Vec<Row>, first: Option<FirstSymbol>, boards: &mut Boards) -> Read {
    let counts = rows.iter().filter(|row| !row.is_empty()).map(Row::width).counts();
    let mut side = counts
        .into_iter()
        .max_by_key(|&(width, count)| (count, width == rows.len(), width))
        .map_or(0, |(width, _)| width);
    // Each record may end with a delimiter.
    if rows.len() + 1 == side && rows.iter().all(|row| row.entries().last() == Some("")) {
        side -= 1;
    }
    let has_empty = rows.iter().any(Row::is_empty);
    let written = rows.len();
    if written != side {
        rows.retain(|row| !row.is_empty());
    }
    let fits = |row: &Row| row.width() >= side && row.entries().skip(side).all(str::is_empty);
    if let Some(row) = rows.iter().find(|row| !fits(row)) {
        return Err(row
            .span
            .diagnostic(format!("this line should have {side} cells, but has {}", row.width())));
    }
    if !(SMALLEST_SIDE..=LARGEST_SIDE).contains(&side) {
        let message =
            format!("a classic grid has {SMALLEST_SIDE} to {LARGEST_SIDE} cells in a row, not {side}");
        return Err(rows[0].span.diagnostic(message));
    }
    if rows.len() != side {
        let rows_written = if written == 1 { "1 row".into() } else { format!("{written} rows") };
        let error =
            rows[0].span.diagnostic(format!("the grid that starts here has {rows_written}, not {side}"));
        return Err(error.with_hint(match has_empty {
            true => "an empty record may be a row of blanks or a gap: write `.` in each cell of such a row",
            false => "leave a blank line between two grids",
        }));
    }
    let entries = rows.iter().flat_map(|row| row.entries().take(side)).collect();
    Grid { lines: &rows, side, entries }.read(first, boards)
}

impl Boards {
    fn plain_puzzle(&mut self, side: usize, span: &Span) -> Puzzle {
        let board = self.0.entry(side).or_insert_with(|| usual_board(side as u16));
        let mut puzzle = Puzzle::blank(board.clone(), span.clone());
        puzzle.assert(Use::new(SUDOKU, span));
        if board.regions.is_empty() {
            let message = format!(
                "a {side}x{side} grid has no boxes, so only its rows and columns hold different digits"
            );
            puzzle.warnings.push(span.diagnostic(message));
        }
        puzzle
    }
}

impl Grid<'_> {
    fn read(mut self, first: Option<FirstSymbol>, boards: &mut Boards) -> Read {
        let span = self.lines[0].span.through(&self.lines[self.lines.len() - 1].span);
        let mut puzzle = boards.plain_puzzle(self.side, &span);
        puzzle.warnings.extend(self.forget_progress(&span));
        let symbols = Symbols::settle(&self.entries, self.side, first, &span)?;
        if symbols.first == FirstSymbol::Zero {
            puzzle.board.symbols = symbols.all().collect();
        }
        if let Some(regions) = self.drawn_boxes()? {
            puzzle.board.regions = regions;
        }
        puzzle.givens.reserve(self.entries.len() / 2);
        for (place, entry) in
            self.entries.iter().enumerate().filter(|(_, entry)| !matches!(**entry, "." | ""))
        {
            match symbols.digits(entry) {
                Some(0) => {}
                Some(digits) => restrict(&mut puzzle, cell_at(place, self.side), digits, self.locate(place)),
                None => return Err(symbols.refuse(&self.locate(place))),
            }
        }
        if let Some(written) = &self.lines[0].solution {
            puzzle.stored_solution = solution(written, self.side, symbols);
            if puzzle.stored_solution.is_none() {
                puzzle
                    .warnings
                    .push(written.diagnostic("this stored solution is not a full grid, and was not read"));
            }
        }
        Ok(puzzle)
    }

    fn locate(&self, place: usize) -> Span {
        self.lines[place / self.side % self.lines.len()].span.around(self.entries[place])
    }

    /// In a saved game, `u5` is a digit that the player entered, and candidates are the player's notes.
    fn forget_progress(&mut self, span: &Span) -> Option<Diagnostic> {
        let is_entered = |entry: &&str| entry.len() > 1 && entry.starts_with('u');
        let is_saved_game =
            self.side <= 9 && (span.source().name.ends_with(".sdx") || self.entries.iter().any(is_entered));
        let place = self.entries.iter().position(|entry| is_saved_game && entry.len() > 1)?;
        let warning =
            self.locate(place).diagnostic("the player's digits and notes in this saved game were not read");
        self.entries.iter_mut().filter(|entry| entry.len() > 1).for_each(|entry| *entry = "");
        Some(warning)
    }

    /// The boxes that the rows are divided into, if they are.
    fn drawn_boxes(&self) -> Result<Option<Vec<Vec<Cell>>>, Diagnostic> {
        if self.lines.len() == 1 {
            return Ok(None);
        }
        let side = self.side;
        let groups = self.lines.iter().map(Row::groups).collect_vec();
        let is_barred = |row: &Row| row.span.text().trim_matches(['|', ' ']).contains('|');
        match groups.iter().flatten().all_equal_value() {
            Ok(&width) if 1 < width && width < side => {
                Ok(Some(tiles((side as u16, side as u16), ((side / width) as u16, width as u16))))
            }
            Ok(_) => Ok(None),
            Err(_) => match self
                .lines
                .iter()
                .zip(&groups)
                .find(|(row, sizes)| is_barred(row) && !sizes.iter().all_equal())
            {
                Some((row, _)) => Err(row
                    .span
                    .diagnostic("the bars in this row do not divide it into equal boxes")
                    .with_hint("for regions of other shapes, write a case file")),
                None => Ok(None),
            },
        }
    }
}

fn cell_at(place: usize, side: usize) -> Cell {
    Cell::new((place / side) as u16, (place % side) as u16)
}

/// Says that `cell` holds one of the digits whose bits are set.
fn restrict(puzzle: &mut Puzzle, cell: Cell, digits: u32, span: Span) {
    if digits.is_power_of_two() {
        puzzle.givens.push(Given { cell, digit: digits.trailing_zeros().into(), span });
    } else if (digits.count_ones() as usize) < puzzle.board.symbols.len() {
        let allowed = (0..32_i64).filter(|digit| digits >> digit & 1 == 1).collect_vec();
        puzzle.assert(Use::new("allowed-digits", &span).on(&[cell]).with("digits", allowed));
    }
}

fn solution(written: &Span, side: usize, symbols: Symbols) -> Option<BTreeMap<Cell, i64>> {
    let row = Row::of_text(written.clone());
    let digit = |(place, entry)| {
        let digits = symbols.digits(entry).filter(|digits| digits.is_power_of_two())?;
        Some((cell_at(place, side), digits.trailing_zeros().into()))
    };
    (row.width() == side * side).then(|| row.entries().enumerate().map(digit).collect())?
}

fn is_mark(entry: &str) -> bool {
    !matches!(entry, "." | "0" | "_" | "…")
}

/// The first entry that is neither a blank nor the digit that its place stands for.
fn misplaced_mark<'a>(entries: &[&'a str]) -> Option<&'a str> {
    let mut marks = entries.iter().zip((b'1'..=b'9').cycle());
    marks.find(|(entry, digit)| is_mark(entry) && entry.as_bytes() != [*digit]).map(|(entry, _)| *entry)
}

fn from_pencil_marks(line: &Row, entries: &[&str], boards: &mut Boards) -> Read {
    if let Some(misplaced) = misplaced_mark(entries) {
        let error = line.span.around(misplaced).diagnostic(format!(
            "a line of 729 characters is read as pencil marks, nine for each cell, and `{misplaced}` is out of place"
        ));
        return Err(
            error.with_hint("if it is nine puzzles, put each on a line of its own; 27x27 grids are not read")
        );
    }
    let mut puzzle = boards.plain_puzzle(9, &line.span);
    for (place, marks) in entries.chunks(9).enumerate() {
        let (cell, span) =
            (cell_at(place, 9), line.span.around(marks[0]).through(&line.span.around(marks[8])));
        match marks.iter().positions(|mark| is_mark(mark)).fold(0, |digits, digit| digits | 2 << digit) {
            0 => {
                let error = span.diagnostic(format!("these pencil marks leave no digit for {cell}"));
                return Err(error.with_hint("if the line is nine puzzles, put each on a line of its own"));
            }
            digits => restrict(&mut puzzle, cell, digits, span),
        }
    }
    Ok(puzzle)
}
