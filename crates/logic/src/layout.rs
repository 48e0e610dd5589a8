//! The input: cells, digits, houses and pairs.

use itertools::{Itertools, iproduct};

/// What a house is called, with its number from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HouseKind {
    /// It is as long as there are digits, and lies in this row.
    Row(usize),
    /// The same for a column.
    Column(usize),
    /// A box or a jigsaw piece.
    Region(usize),
    /// Any other.
    Extra(usize),
}

/// Cells whose digits differ. With as many cells as digits, it has each digit exactly once.
#[derive(Clone, Debug)]
pub struct House {
    /// Indices into the layout's cells, ascending.
    pub cells: Vec<usize>,
    /// What it is called.
    pub kind: HouseKind,
    /// The caller's number for the rule that says so.
    pub source: usize,
}

/// The rules of a puzzle, as far as links can tell them.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The row and the column of each cell, from zero, in reading order.
    pub cells: Vec<(usize, usize)>,
    /// The digits, ascending.
    pub symbols: Vec<i64>,
    /// The groups of different digits.
    pub houses: Vec<House>,
    /// Two cells, each with a digit by its index, that cannot both hold; and the source that says so.
    pub pairs: Vec<([(usize, usize); 2], usize)>,
}

impl Layout {
    /// A classic grid with boxes of this height and width. Each house is a separate source.
    pub fn sudoku(height: usize, width: usize) -> Self {
        let side = height * width;
        let cells = iproduct!(0..side, 0..side).collect_vec();
        let kinds = |(row, column): (usize, usize)| {
            let region = row / height * height + column / width;
            [HouseKind::Row(row), HouseKind::Column(column), HouseKind::Region(region)]
        };
        let house = |(source, kind)| House {
            cells: cells.iter().positions(|&cell| kinds(cell).contains(&kind)).collect(),
            kind,
            source,
        };
        let houses = cells.iter().copied().flat_map(kinds).sorted().dedup().enumerate().map(house).collect();
        Self { cells, symbols: (1..=side as i64).collect(), houses, pairs: vec![] }
    }
}
