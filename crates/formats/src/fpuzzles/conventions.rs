//! What f-puzzles leaves unsaid, which the reader and the writer must take in the same way.

use std::collections::BTreeSet;

use clausoku_language::puzzle::{Board, Cell};
use clausoku_language::source::Span;

use crate::editors::geometry::Place;
use crate::editors::{Ban, Edge, Relation};
use crate::houses::usual_boxes;
use crate::json_tree::Json;
use crate::results::Result;

/// The ways in which a little killer can point.
pub(super) const DIRECTIONS: [(&str, Place); 4] =
    [("DR", (1, 1)), ("DL", (1, -1)), ("UR", (-1, 1)), ("UL", (-1, -1))];

/// The region of a cell that names none. Where the size is prime, it is the cell's row.
pub(super) fn usual_region(size: u16, cell: Cell) -> i64 {
    let (height, width) = usual_boxes(size).unwrap_or((1, size));
    let (height, width) = (usize::from(height), usize::from(width));
    (cell.row() / height * height + cell.column() / width) as i64
}

/// The low, middle and high digits. The middle ones are more or fewer if three does not divide the size.
pub(super) fn thirds(size: i64) -> Vec<Vec<i64>> {
    let outer = (size + 1) / 3;
    [1..=outer, outer + 1..=size - outer, size - outer + 1..=size].map(Vec::from_iter).into()
}

/// The gap of a German whisper.
pub(super) fn usual_gap(size: i64) -> i64 {
    (size + 1) / 2
}

/// The three negative rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Negative {
    Consecutive,
    Ratio,
    Xv,
}

impl Negative {
    pub fn about(relation: Relation) -> Self {
        match relation {
            Relation::Difference(_) => Self::Consecutive,
            Relation::Ratio(_) => Self::Ratio,
            Relation::Sum(_) => Self::Xv,
        }
    }

    /// A dot of either colour exempts its edge from both rules about dots. The rule about ratios
    /// forbids each ratio that some dot shows.
    pub fn ban(self, marks: &BTreeSet<(Edge, Relation)>) -> Ban {
        let shown = marks.iter().map(|&(_, relation)| relation).filter(|&mark| Self::about(mark) == self);
        let relations = match self {
            Self::Consecutive => [Relation::Difference(1)].into(),
            Self::Ratio if shown.clone().next().is_some() => shown.collect(),
            Self::Ratio => [Relation::Ratio(2)].into(),
            Self::Xv => [Relation::Sum(5), Relation::Sum(10)].into(),
        };
        let exempt = marks.iter().filter(|&&(_, mark)| (Self::about(mark) == Self::Xv) == (self == Self::Xv));
        Ban { relations, exempt: exempt.map(|&(edge, _)| edge).collect() }
    }
}

pub(super) fn cells(board: &Board, names: &Json) -> Result<Vec<Cell>> {
    names.each(|name| cell(board, name.text(), &name.span))
}

/// A list of names, or a string of them as SudokuPad has it, such as `r1c1r1c2`.
pub(super) fn run_together(board: &Board, names: &Json) -> Result<Vec<Cell>> {
    if names.items().is_ok() {
        return cells(board, names);
    }
    let tails = names.text().split(['r', 'R', ',', ' ']).filter(|tail| !tail.is_empty());
    tails.map(|tail| cell(board, &format!("R{tail}"), &names.span)).collect()
}

/// Where a name such as `R2C5` points. That of an outside clue has row or column 0, or one past the size.
pub(super) fn place(name: &str, span: &Span) -> Result<Place> {
    let index = |digits: &str| digits.parse::<i16>().ok().map(|number| i64::from(number) - 1);
    let parts = name.trim().strip_prefix(['R', 'r']).and_then(|rest| rest.split_once(['C', 'c']));
    parts
        .and_then(|(row, column)| index(row).zip(index(column)))
        .ok_or_else(|| span.diagnostic("expected a cell such as `R1C1` here"))
}

pub(super) fn cell(board: &Board, name: &str, span: &Span) -> Result<Cell> {
    let (row, column) = place(name, span)?;
    board.cell_at(row, column).ok_or_else(|| span.diagnostic(format!("{name} is not on the board")))
}
