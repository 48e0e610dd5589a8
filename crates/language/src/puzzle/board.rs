//! Cells, and the board that holds them.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use derive_more::{Debug, Display};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A place on a board. Cells are ordered as they are read, and print as `r1c1`.
#[derive(Clone, Copy, Debug, Display, Eq, Deserialize, Serialize, JsonSchema)]
#[debug("{self}")]
#[display("r{}c{}", self.row() + 1, self.column() + 1)]
#[serde(into = "String", try_from = "String")]
#[schemars(with = "String")]
// Aligned as one number, it is copied and compared as one.
#[repr(align(4))]
pub struct Cell {
    row: u16,
    column: u16,
}

impl TryFrom<String> for Cell {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::parse(&name).ok_or_else(|| format!("`{name}` is not a cell"))
    }
}

impl PartialEq for Cell {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.to_bits() == other.to_bits()
    }
}

impl Hash for Cell {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.to_bits() as u32);
    }
}

/// Reading order. It is one comparison, since answers look cells up all the time.
impl Ord for Cell {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |cell: &Self| u32::from(cell.row) << u16::BITS | u32::from(cell.column);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Cell {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Cell {
    /// The cell at a row and a column, both counted from zero.
    #[inline]
    pub fn new(row: u16, column: u16) -> Self {
        Self { row, column }
    }

    /// The cell as one word.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.column) << u16::BITS | u64::from(self.row)
    }

    /// Undoes [`to_bits`](Self::to_bits).
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self::new(bits as u16, (bits >> u16::BITS) as u16)
    }

    /// Reads a name such as `r1c1` or `R10C12`, which counts from one.
    pub fn parse(name: &str) -> Option<Self> {
        let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let is_numeral = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let index = |text: &str| text.parse::<u16>().ok().filter(|_| is_numeral(text))?.checked_sub(1);
        Some(Self::new(index(row)?, index(column)?))
    }

    /// Counted from zero.
    #[inline]
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// Counted from zero.
    #[inline]
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// How many steps along rows and columns lead to `other`.
    pub fn orthogonal_distance(self, other: Self) -> usize {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column())
    }

    /// How many moves a king needs to reach `other`.
    pub fn king_distance(self, other: Self) -> usize {
        self.row().abs_diff(other.row()).max(self.column().abs_diff(other.column()))
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> Self {
        cell.to_string()
    }
}

/// A rectangle of cells, perhaps with some left out, and the symbols that go in them.
///
/// A board asserts nothing: rows, columns and regions hold different digits only if a clue says so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub rows: u16,
    pub columns: u16,
    /// At least one, all different, in the setter's order.
    pub symbols: Vec<i64>,
    /// Whether each place of the rectangle, row by row, is a cell.
    pub active: Vec<bool>,
    /// Disjoint, non-empty groups of cells, each in reading order.
    pub regions: Vec<Vec<Cell>>,
    /// The rows, columns and boxes of each `sudoku` grid on the board, as geometry. Without any,
    /// formulas take the board's own rows, columns and regions for `Houses`.
    pub houses: Vec<Vec<Cell>>,
    /// Empty in a puzzle: binding adds a block for each unknown that is made of cells.
    pub spare: Vec<Block>,
}

/// A rectangle of spare cells. They are cells like any other, but no part of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub corner: Cell,
    pub rows: u16,
    pub columns: u16,
}

impl Block {
    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let Self { corner, rows, columns } = self;
        let mut next = corner;
        (0..u32::from(rows) * u32::from(columns)).map(move |_| {
            let cell = next;
            next = match cell.column + 1 == corner.column + columns {
                true => Cell::new(cell.row + 1, corner.column),
                false => Cell::new(cell.row, cell.column + 1),
            };
            cell
        })
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let row = cell.row.checked_sub(self.corner.row).filter(|&row| row < self.rows)?;
        let column = cell.column.checked_sub(self.corner.column).filter(|&column| column < self.columns)?;
        Some(usize::from(row) * usize::from(self.columns) + usize::from(column))
    }
}

impl Board {
    pub const LONGEST_SIDE: u16 = 100;
    pub const MOST_SYMBOLS: usize = 256;
    pub const LARGEST_SYMBOL: i64 = 1_000_000;

    /// A full rectangle with no regions.
    pub fn rectangle(rows: u16, columns: u16, symbols: Vec<i64>) -> Self {
        let active = vec![true; usize::from(rows) * usize::from(columns)];
        Self { rows, columns, symbols, active, regions: vec![], houses: vec![], spare: vec![] }
    }

    /// The height of the rectangle.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows.into()
    }

    /// The width of the rectangle.
    #[inline]
    pub fn columns(&self) -> usize {
        self.columns.into()
    }

    /// The digits that a cell may hold, in the setter's order.
    pub fn symbols(&self) -> &[i64] {
        &self.symbols
    }

    /// Whether each symbol is one figure, so that they can be written without gaps.
    pub fn has_narrow_symbols(&self) -> bool {
        self.symbols.iter().all(|symbol| (0..=9).contains(symbol))
    }

    /// The boxes or jigsaw pieces, as geometry.
    pub fn regions(&self) -> &[Vec<Cell>] {
        &self.regions
    }

    /// Whether `cell` lies in the rectangle and is not left out.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.encloses(cell) && self.active[self.index(cell)]
    }

    /// Whether it is one square grid with no cell left out.
    pub fn is_full_square(&self) -> bool {
        self.rows == self.columns && !self.active.contains(&false) && self.houses.is_empty()
    }

    /// The cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.places().zip(&self.active).filter_map(|(cell, &is_active)| is_active.then_some(cell))
    }

    /// What `write` makes of each entry, row by row over every place. `None` if there are no entries.
    pub fn by_place<T, U>(
        &self,
        entries: &BTreeMap<Cell, T>,
        write: impl Fn(&T) -> U,
    ) -> Option<Vec<Option<U>>> {
        if entries.is_empty() {
            return None;
        }
        let mut places = Vec::from_iter((0..self.active.len()).map(|_| None));
        for (&cell, entry) in entries {
            if self.encloses(cell) {
                places[self.index(cell)] = Some(write(entry));
            }
        }
        Some(places)
    }

    /// The cells of the board and then the spare ones, each in reading order.
    pub fn every_cell(&self) -> impl Iterator<Item = Cell> {
        self.cells().chain(self.spare.iter().flat_map(|block| block.cells()).sorted())
    }

    /// Every place of the rectangle in reading order, whether it is a cell or left out.
    pub fn places(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        Block { corner: Cell::new(0, 0), rows: self.rows, columns: self.columns }.cells()
    }

    /// The position of `cell` among the places of the rectangle. Spare cells come after them all.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        match self.encloses(cell) {
            true => cell.row() * self.columns() + cell.column(),
            false => self.active.len() + cell.row() * usize::from(Self::LONGEST_SIDE) + cell.column(),
        }
    }

    /// Whether `cell` lies in the rectangle.
    #[inline]
    pub fn encloses(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    /// For a spare cell, the index of its block and its own index in that.
    pub fn spare_place(&self, cell: Cell) -> Option<(usize, usize)> {
        let blocks = if self.encloses(cell) { &[] } else { &self.spare[..] };
        blocks.iter().enumerate().find_map(|(index, block)| Some((index, block.index(cell)?)))
    }

    /// Whether a clue may name `cell`.
    #[inline]
    pub fn has_digit(&self, cell: Cell) -> bool {
        self.contains(cell) || self.spare_place(cell).is_some()
    }

    /// The cells from one to another along a row, a column or a diagonal, if they all exist.
    pub fn run(&self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        let (row, column) = (i64::from(from.row), i64::from(from.column));
        let (down, right) = (i64::from(to.row) - row, i64::from(to.column) - column);
        let cells = (0..=down.abs().max(right.abs()))
            .map(|step| self.any_cell_at(row + step * down.signum(), column + step * right.signum()));
        cells.collect::<Option<Vec<_>>>().filter(|cells| cells.last() == Some(&to))
    }

    /// The cell of the board at a zero-based row and column, if there is one.
    #[inline]
    pub fn cell_at(&self, row: i64, column: i64) -> Option<Cell> {
        self.any_cell_at(row, column).filter(|&cell| self.encloses(cell))
    }

    /// The same, or the spare cell there.
    #[inline]
    pub fn any_cell_at(&self, row: i64, column: i64) -> Option<Cell> {
        Some(Cell::new(row.try_into().ok()?, column.try_into().ok()?)).filter(|&cell| self.has_digit(cell))
    }
}
