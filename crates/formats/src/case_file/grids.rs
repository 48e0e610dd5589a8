//! The grids that `sudoku` lines declare, and the board that they make together.

use std::fmt;

use clausoku_language::puzzle::{Argument, Block, Board, Cell, Datum, DatumValue, ToDatum, Use};
use clausoku_language::source::{Excerpt, Span};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::words::{arguments_with, separated};
use crate::digits::parse_cell;
use crate::houses::{tiles_of, usual_boxes};
use crate::results::{Result, ensure};
use crate::scanner::Scanner;

/// The parameter of the kind `sudoku` that narrows it to one grid.
const HOUSES: &str = "houses";

#[derive(Clone)]
pub(crate) struct Grid {
    pub side: u16,
    /// The height and the width of a box, whose product is the side.
    pub boxes: Option<(u16, u16)>,
    /// The first cell.
    corner: Cell,
    span: Span,
}

impl Grid {
    /// Reads what follows `sudoku`, which belongs to the board and not to the clue.
    pub(super) fn parse(scanner: &mut Scanner, reference: Excerpt) -> Result<(Self, Use)> {
        let side = match size(scanner.peek_word()) {
            Some((rows, columns)) if rows == columns => rows,
            _ => {
                let error = scanner.expected("the size of a square, such as `9x9`");
                return Err(error.with_hint("for any other shape, describe `board` in the header"));
            }
        };
        let span = reference.span.through(&scanner.take_word());
        let mut grid = Self::placed(side, Cell::new(0, 0), &span)?;
        let rule = arguments_with(scanner, reference, |name, scanner| {
            match name {
                "boxes" => grid.read_boxes(scanner)?,
                "at" => grid.read_corner(scanner)?,
                _ => return Ok(false),
            }
            Ok(true)
        })?;
        match rule.arguments.first() {
            Some(Argument { word, .. }) => Err(word
                .diagnostic(format!("`sudoku` takes no `{}`", word.text))
                .with_hint("it takes `boxes` and `at`, as in `sudoku 6x6 boxes 3x2 at r4c4`")),
            None => Ok((grid, rule)),
        }
    }

    /// A grid with the usual boxes.
    pub fn placed(side: u16, corner: Cell, span: &Span) -> Result<Self> {
        let longest = Board::LONGEST_SIDE;
        let reach = corner.row().max(corner.column()) + usize::from(side);
        ensure!(reach <= longest.into(), span, "a board has at most {longest} rows and columns");
        Ok(Self { side, boxes: usual_boxes(side), corner, span: span.clone() })
    }

    /// The grid whose houses a `sudoku` clue lists. One that lists none is the whole of `board`,
    /// and only [`board`] can confirm that.
    pub(super) fn asserted_by(rule: &Use, board: &Board) -> Option<Self> {
        let spanning = |first: Cell, side: usize, first_box: Option<&Vec<Cell>>| {
            let grid = Self::placed(side.try_into().ok()?, first, &rule.reference.span).ok()?;
            let Some(&last) = first_box.and_then(|cells| cells.last()) else {
                return Some(Self { boxes: None, ..grid });
            };
            let length = |axis: fn(Cell) -> usize| (axis(last) + 1).checked_sub(axis(first));
            let (height, width) = (length(Cell::row)?, length(Cell::column)?);
            (height * width == side).then_some(Self { boxes: Some((height as u16, width as u16)), ..grid })
        };
        match (&rule.cells, &rule.arguments[..]) {
            (None, []) if board.houses.is_empty() => {
                let first = board.cells().next()?;
                spanning(first, board.rows() - first.row(), board.regions.first())
            }
            (None, [Argument { word, value: Some(Datum { value: DatumValue::List(houses), .. }) }])
                if word.text == HOUSES =>
            {
                let houses: Vec<Vec<Cell>> = houses.iter().map(Datum::cells).collect::<Option<_>>()?;
                let row = houses.first()?;
                spanning(row[0], row.len(), houses.get(2 * row.len()))
                    .filter(|grid| grid.houses().eq(houses.iter().cloned()))
            }
            _ => None,
        }
    }

    /// Its boxes or their absence, unless its size implies that.
    pub fn unusual_boxes(&self) -> Option<Option<(u16, u16)>> {
        (self.boxes != usual_boxes(self.side)).then_some(self.boxes)
    }

    /// Its first cell, unless that is the board's.
    pub fn offset(&self) -> Option<Cell> {
        Some(self.corner).filter(|&corner| corner != Cell::new(0, 0))
    }

    fn read_boxes(&mut self, scanner: &mut Scanner) -> Result<()> {
        self.boxes = size(scanner.peek_word());
        let fits = |(height, width): (u16, u16)| height.checked_mul(width) == Some(self.side);
        if !self.boxes.is_some_and(fits) && scanner.peek_word() != "none" {
            let error = scanner.expected(&format!("`none` or the size of a box of {} cells", self.side));
            return Err(error.with_hint("the height comes first, as in `sudoku 6x6 boxes 3x2`"));
        }
        scanner.take_word();
        Ok(())
    }

    fn read_corner(&mut self, scanner: &mut Scanner) -> Result<()> {
        let written = scanner.take_while(char::is_alphanumeric);
        ensure!(!written.text().is_empty(), scanner.expected("the first cell of the grid"));
        let written = separated(written, scanner)?;
        self.corner = Self::placed(self.side, parse_cell(&written, written.text())?, &written)?.corner;
        Ok(())
    }

    /// The grid cut into rectangles, all in reading order.
    fn tiles(&self, shape: (u16, u16)) -> impl Iterator<Item = Vec<Cell>> {
        tiles_of(Block { corner: self.corner, rows: self.side, columns: self.side }, shape).into_iter()
    }

    fn houses(&self) -> impl Iterator<Item = Vec<Cell>> {
        [(1, self.side), (self.side, 1)].into_iter().chain(self.boxes).flat_map(|shape| self.tiles(shape))
    }

    /// The argument that makes a `sudoku` clue assert this grid alone.
    pub fn as_argument(&self) -> Argument {
        let word = Excerpt { text: HOUSES.into(), span: self.span.clone() };
        Argument { word, value: Some(self.houses().collect_vec().to_datum(&self.span)) }
    }
}

/// What follows `sudoku` on its line.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.side)?;
        match self.unusual_boxes() {
            Some(Some((height, width))) => write!(f, " boxes {height}x{width}")?,
            Some(None) => write!(f, " boxes none")?,
            None => {}
        }
        self.offset().map_or(Ok(()), |corner| write!(f, " at {corner}"))
    }
}

/// The union of at least one grid. Its symbols count from 1 unless they are given.
///
/// A lone grid lists no `houses`: they are the board's own rows, columns and regions.
pub(super) fn board(grids: &[Grid], symbols: Option<Vec<i64>>) -> Result<Board> {
    const MOST_GRIDS: usize = 200;
    if let Some(extra) = grids.get(MOST_GRIDS) {
        return Err(extra.span.diagnostic(format!("a board has at most {MOST_GRIDS} `sudoku` grids")));
    }
    let mut seen = FxHashSet::default();
    if let Some(again) = grids.iter().find(|grid| !seen.insert((grid.side, grid.boxes, grid.corner))) {
        let error = again.span.diagnostic("this grid is declared twice");
        return Err(error.with_hint("place another grid with `at`, as in `sudoku 9x9 at r7c7`"));
    }
    let side = grids[0].side;
    if let Some(other) = grids.iter().find(|grid| grid.side != side && symbols.is_none()) {
        let error = other.span.diagnostic("grids of different sizes do not say which symbols the board has");
        return Err(error.with_hint("list them in the header, as `symbols` under `board`"));
    }
    let reach = |axis: fn(Cell) -> usize| {
        grids.iter().map(|grid| axis(grid.corner) as u16 + grid.side).fold(0, u16::max)
    };
    let (rows, columns) = (reach(Cell::row), reach(Cell::column));
    let mut board = Board::rectangle(rows, columns, symbols.unwrap_or_else(|| (1..=side.into()).collect()));
    board.active.fill(false);
    for cell in grids.iter().flat_map(|grid| grid.tiles((grid.side, grid.side))).flatten() {
        let index = board.index(cell);
        board.active[index] = true;
    }
    let boxes =
        grids.iter().filter_map(|grid| Some(grid.tiles(grid.boxes?))).flatten().unique().collect_vec();
    let claims = boxes.iter().flatten().copied().counts();
    board.regions = boxes.into_iter().filter(|cells| cells.iter().all(|cell| claims[cell] == 1)).collect();
    board.regions.sort_unstable();
    if grids.len() > 1 {
        board.houses = grids.iter().flat_map(Grid::houses).unique().collect();
    }
    Ok(board)
}

/// The two numbers of `2x3`.
pub(super) fn size(text: &str) -> Option<(u16, u16)> {
    let (rows, columns) = text.split_once(['x', '×'])?;
    let length = |text: &str| text.parse().ok().filter(|&length| length > 0);
    length(rows).zip(length(columns))
}
