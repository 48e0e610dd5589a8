//! A filled board: digits, and whatever else the puzzle leaves unknown.

use std::collections::{BTreeMap, BTreeSet};

use super::{Cell, Number, Value};

/// What a solver found, or what a person claims. Each part covers only the cells that have one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The digit in each cell.
    pub digits: BTreeMap<Cell, i64>,
    /// What each cell counts as. Empty unless a clue defines values.
    pub values: BTreeMap<Cell, Number>,
    /// Whether each cell is shaded, for the cells whose shade some clue reads.
    pub shading: BTreeMap<Cell, bool>,
    /// The unknowns that the setter declared, by name. A map from cells is the list of its results
    /// in reading order, and a path or a loop is the set of its steps.
    pub unknowns: BTreeMap<String, Value>,
    /// What formulas chose for themselves. Shown, but never counted.
    pub witnesses: Vec<Witness>,
    /// The other unknowns, which the evaluator needs and nobody compares.
    pub(crate) hidden: BTreeMap<String, Value>,
}

impl Answer {
    /// The cells in which two answers to one puzzle differ.
    pub fn differences(&self, other: &Self) -> BTreeSet<Cell> {
        let at = |answer: &Self, cell| {
            (
                answer.digits.get(cell).copied(),
                answer.values.get(cell).copied(),
                answer.shading.get(cell).copied(),
            )
        };
        self.digits.keys().filter(|cell| at(self, cell) != at(other, cell)).copied().collect()
    }
}

/// A value that makes an `∃` in a clue's formula true.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Witness {
    /// The label of the clue, or its kind where it has none.
    pub clue: String,
    /// The name that the formula binds.
    pub name: String,
    /// What was chosen.
    pub value: Value,
}
