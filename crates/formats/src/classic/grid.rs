//! From the entries of one grid to a puzzle.

use std::borrow::Cow;
use std::collections::BTreeMap;

use clausoku_language::puzzle::{Board, Cell, Given, Puzzle, Use};
use clausoku_language::source::Span;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::row::Row;
use super::sizes::is_grid_length;
use super::symbols::{self, FirstSymbol, Symbols, no_digit};
use super::{pencil_marks, square};
use crate::clues::allowed_digits;
use crate::houses::{SUDOKU, tiles, usual_board};
use crate::results::{Result, ensure};

pub(super) struct Reader {
    /// Where it is not given, each grid must show it.
    first_symbol: Option<FirstSymbol>,
    /// The usual board of each side met so far.
    boards: FxHashMap<usize, Board>,
}

/// The entries of a grid, which are shared equally among its lines.
struct Grid<'a> {
    lines: &'a [&'a Row],
    entries: Vec<&'a str>,
}

impl Reader {
    pub fn new(first_symbol: Option<FirstSymbol>) -> Self {
        Self { first_symbol, boards: FxHashMap::default() }
    }

    /// A whole grid on a line, or the rows of its pencil marks.
    pub fn whole_lines(&mut self, lines: &[&Row]) -> Result<Puzzle> {
        let mut entries = Vec::with_capacity(lines[0].width);
        lines.iter().for_each(|line| line.entries().for_each(|entry| entries.push(entry)));
        // A record may end with a delimiter.
        entries.pop_if(|last| last.is_empty() && !is_grid_length(lines[0].width));
        ensure!(is_grid_length(entries.len()), lines[0].wrong_length());
        self.read(Grid { lines, entries })
    }

    pub fn rows(&mut self, lines: &[Row]) -> Result<Puzzle> {
        let rows = square::arrange(lines)?;
        let lines = &rows.iter().map(|row| row.line).collect_vec();
        let mut puzzle =
            self.read(Grid { lines, entries: rows.iter().flat_map(|row| row.entries.clone()).collect() })?;
        if let Some((height, width)) =
            square::drawn_boxes(&rows)?.filter(|_| rows.len() == puzzle.board.rows())
        {
            let side = rows.len() as u16;
            puzzle.board.regions = tiles((side, side), (height as u16, width as u16));
        }
        Ok(puzzle)
    }

    fn read(&mut self, grid: Grid) -> Result<Puzzle> {
        let marked_side = pencil_marks::side(&grid.entries);
        let side = marked_side.unwrap_or(grid.entries.len().isqrt());
        let span = grid.lines[0].span.through(&grid.lines[grid.lines.len() - 1].span);
        let board = self.boards.entry(side).or_insert_with(|| usual_board(side as u16));
        let mut puzzle = Puzzle::blank(board.clone(), span.clone());
        puzzle.assert(Use::new(SUDOKU, &span));
        if board.regions.is_empty() {
            let message = "grid has no boxes, so only its rows and columns hold different digits";
            puzzle.warnings.push(span.diagnostic(format!("a {side}x{side} {message}")));
        }
        if marked_side.is_some() {
            grid.read_pencil_marks(&mut puzzle)?;
        } else if grid.entries.iter().all(|entry| matches!(entry.as_bytes(), [] | [b'.' | b'0'..=b'9'])) {
            grid.read_symbols(&grid.entries, self.first_symbol, &mut puzzle)?;
        } else {
            let entries = grid.unmarked(&mut puzzle)?;
            let entries = entries.iter().map(Cow::as_ref).collect_vec();
            grid.read_symbols(&entries, self.first_symbol, &mut puzzle)?;
        }
        Ok(puzzle)
    }
}

impl Grid<'_> {
    fn locate(&self, place: usize) -> Span {
        self.lines[place * self.lines.len() / self.entries.len()].span.around(self.entries[place])
    }

    /// The entries as symbols and usual blanks alone. What that leaves out becomes a warning.
    fn unmarked(&self, puzzle: &mut Puzzle) -> Result<Vec<Cow<'_, str>>> {
        let (side, remark) = (puzzle.board.rows(), |(place, message)| self.locate(place).diagnostic(message));
        let mut entries = self.entries.iter().copied().map(Cow::from).collect_vec();
        let progress =
            symbols::forget_progress(&mut entries, side, puzzle.span.source().name.ends_with(".sdx"));
        symbols::clear_blanks(&mut entries, side);
        let hint = "write a given with no mark, and a digit that is not one as `+5` or as a blank";
        let stripped = symbols::strip(&mut entries, side).map_err(|(place, message)| {
            let is_phrase =
                self.entries[place].contains(' ') && self.entries[place].contains(char::is_alphabetic);
            if is_phrase {
                no_digit(&self.locate(place), side)
            } else {
                remark((place, message)).with_hint(hint)
            }
        })?;
        puzzle.warnings.extend(progress.into_iter().chain(stripped).map(remark));
        Ok(entries)
    }

    fn read_symbols(&self, entries: &[&str], first: Option<FirstSymbol>, puzzle: &mut Puzzle) -> Result<()> {
        let side = puzzle.board.rows();
        let symbols = Symbols::infer(entries, side, first, &puzzle.span)?;
        if symbols.first == FirstSymbol::Zero {
            puzzle.board.symbols = symbols.all().collect();
        }
        puzzle.givens.reserve(entries.len() / 2);
        for (place, entry) in entries.iter().enumerate().filter(|(_, entry)| !matches!(**entry, "." | "")) {
            match symbols.digits(entry) {
                Some(0) => {}
                Some(digits) => restrict(puzzle, cell_at(place, side), digits, self.locate(place)),
                None => return Err(symbols.refuse(&self.locate(place))),
            }
        }
        if let Some(written) = &self.lines[0].solution {
            puzzle.stored_solution = solution(written, side, symbols);
            if puzzle.stored_solution.is_none() {
                let message = "this stored solution is not a full grid, and was not read";
                puzzle.warnings.push(written.diagnostic(message));
            }
        }
        Ok(())
    }

    fn read_pencil_marks(&self, puzzle: &mut Puzzle) -> Result<()> {
        let (side, length) = (puzzle.board.rows(), self.entries.len());
        let hint = format!("if this is {side} puzzles, put each on a line of its own");
        let refuse = |span: Span, message: String| Err(span.diagnostic(message).with_hint(&hint));
        if let Some(place) = pencil_marks::misplaced(self.entries.iter().copied(), side) {
            let entry = self.entries[place];
            let message = format!(
                "{length} characters are read as pencil marks, {side} for each cell, and `{entry}` is out of place"
            );
            return refuse(self.locate(place), message);
        }
        for (place, marks) in self.entries.chunks(side).enumerate() {
            let span = self.locate(place * side).through(&self.locate(place * side + side - 1));
            match (cell_at(place, side), pencil_marks::digits(marks)) {
                (cell, 0) => return refuse(span, format!("these pencil marks leave no digit for {cell}")),
                (cell, digits) => restrict(puzzle, cell, digits, span),
            }
        }
        Ok(())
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
        puzzle.assert(allowed_digits(&[cell], digits, &span));
    }
}

fn solution(written: &Span, side: usize, symbols: Symbols) -> Option<BTreeMap<Cell, i64>> {
    let row = Row::of_text(written.clone());
    let digit = |(place, entry)| {
        let digits = symbols.digits(entry).filter(|digits| digits.is_power_of_two())?;
        Some((cell_at(place, side), digits.trailing_zeros().into()))
    };
    (row.width == side * side).then(|| row.entries().enumerate().map(digit).collect())?
}
