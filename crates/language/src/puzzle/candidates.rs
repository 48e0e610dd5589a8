//! What each cell takes in some solution.

use std::collections::BTreeMap;

use super::board::Cell;
use super::number::Number;

/// For each cell, what it takes in some solution, ascending, with the number of those solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates {
    /// A number that reaches this stands for so many or more.
    pub cap: u64,
    /// Every list is empty if the puzzle has no solution.
    pub digits: BTreeMap<Cell, Vec<(i64, u64)>>,
    /// Empty unless a clue defines values.
    pub values: BTreeMap<Cell, Vec<(Number, u64)>>,
    /// For the cells whose shade some clue reads: true is shaded. Where a shading and its
    /// complement are one solution, the first of these cells is taken to be unshaded.
    pub shading: BTreeMap<Cell, Vec<(bool, u64)>>,
}

impl Candidates {
    /// Whether the puzzle has a solution.
    pub fn is_solvable(&self) -> bool {
        self.digits.values().all(|digits| !digits.is_empty())
    }

    /// The digits that are in just one solution, while their cells have others. With a cap of 1, none is known.
    pub fn deciding(&self) -> impl Iterator<Item = (Cell, i64)> {
        let open = self.digits.iter().filter(|(_, digits)| digits.len() > 1 && self.cap > 1);
        let each = open.flat_map(|(&cell, digits)| digits.iter().map(move |&counted| (cell, counted)));
        each.filter_map(|(cell, (digit, solutions))| (solutions == 1).then_some((cell, digit)))
    }
}
