//! A filled board: digits, and whatever else the puzzle leaves unknown. Candidates sum up all of them.

use std::collections::{BTreeMap, BTreeSet};

use super::board::Cell;
use super::number::Number;
use super::value::Value;

/// What a solver found, or what a person claims. Each part covers only the cells that have one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    /// The other unknowns, which the judge needs and nobody compares.
    pub hidden: BTreeMap<String, Value>,
}

impl Answer {
    /// The cells in which two answers to one puzzle differ. For an unknown, those are the cells that
    /// it maps differently, or those of each member, step or part that only one answer has.
    pub fn differences(&self, other: &Self) -> BTreeSet<Cell> {
        let differs = |cell: &&Cell| {
            self.digits.get(cell) != other.digits.get(cell)
                || self.values.get(cell) != other.values.get(cell)
                || self.shading.get(cell) != other.shading.get(cell)
        };
        let mut cells: BTreeSet<Cell> = self.digits.keys().filter(differs).copied().collect();
        for (name, ours) in &self.unknowns {
            match (ours, other.unknowns.get(name)) {
                (Value::List(ours), Some(Value::List(theirs))) if ours.len() == self.digits.len() => {
                    let results = self.digits.keys().zip(ours.iter().zip(theirs.iter()));
                    cells.extend(results.filter(|(_, (ours, theirs))| ours != theirs).map(|(&cell, _)| cell));
                }
                (_, Some(theirs)) => {
                    let (ours, theirs) = (members(ours), members(theirs));
                    ours.symmetric_difference(&theirs).for_each(|member| gather_cells(member, &mut cells));
                }
                (_, None) => {}
            }
        }
        cells
    }
}

/// What a set holds. Anything else stands for itself.
fn members(value: &Value) -> BTreeSet<&Value> {
    match value {
        Value::Set(items) => items.iter().collect(),
        _ => BTreeSet::from([value]),
    }
}

fn gather_cells(value: &Value, cells: &mut BTreeSet<Cell>) {
    match value {
        Value::Cell(cell) => _ = cells.insert(*cell),
        _ => value.items().into_iter().flatten().for_each(|item| gather_cells(item, cells)),
    }
}

/// A value that makes an `∃` in a clue's formula true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    /// The label of the clue, or its kind where it has none.
    pub clue: String,
    /// The name that the formula binds.
    pub name: String,
    /// What was chosen.
    pub value: Value,
}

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
    /// For each unknown that is compared, by its name. A list or a map has one for each of its items.
    pub unknowns: BTreeMap<String, Vec<Settled>>,
}

/// What the solutions agree on in one unknown: the members of a set, the steps of a route, the pairs of
/// neighbours that a partition parts, or else its value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settled {
    /// Those that every solution has.
    pub surely: Vec<Value>,
    /// Those that some solutions have, and some lack.
    pub perhaps: Vec<Value>,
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
