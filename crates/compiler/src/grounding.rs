//! What grounding gives: a model, and the way between its variables and the cells.

use std::sync::Arc;

use clausoku_encodings::model::{Literal, Model, Var};
use clausoku_language::puzzle::{Cell, Number};
use clausoku_language::source::Diagnostic;

use crate::readout::Readout;
use crate::withheld::Withheld;

/// A model, and what its variables mean. Each list of cells is in reading order.
#[derive(Clone, Debug)]
pub struct Grounding {
    pub model: Arc<Model>,
    /// The variable of each cell ranges over the symbols.
    pub digits: Vec<(Cell, Var)>,
    /// The variable of each cell, and the value at each of its places. Empty where values are digits.
    pub values: Vec<(Cell, Var, Vec<Number>)>,
    /// For each cell that the shading covers, a variable that is 1 where it is shaded.
    pub shades: Vec<(Cell, Var)>,
    /// Whether swapping the two shades is shown to leave the rules as they are.
    pub shades_alike: bool,
    /// The setter's own unknowns, in the order of the theory's.
    pub unknowns: Vec<Readout>,
    /// The place of the rule, the name that it binds, and the value.
    pub witnesses: Vec<(usize, String, Readout)>,
    /// For each rule, the literal that switches it on. Empty where rules are fixed.
    pub selectors: Vec<Literal>,
    /// Empty unless the rules were grounded as [`Rules::Fitting`](crate::Rules::Fitting).
    pub withheld: Withheld,
    pub warnings: Vec<Diagnostic>,
}

impl Grounding {
    pub fn digit_vars(&self) -> Vec<Var> {
        self.digits.iter().map(|(_, var)| *var).collect()
    }

    /// The variables of the digits, then of the values and then of the shades, each with its cell.
    pub fn cell_vars(&self) -> impl Iterator<Item = (Cell, Var)> {
        let values = self.values.iter().map(|&(cell, var, _)| (cell, var));
        self.digits.iter().copied().chain(values).chain(self.shades.iter().copied())
    }

    /// Those of the cells, and then of all that a setter has named.
    pub fn leading_vars(&self) -> Vec<Var> {
        let mut vars = self.cell_vars().map(|(_, var)| var).collect();
        let witnesses = self.witnesses.iter().map(|(_, _, readout)| readout);
        self.unknowns.iter().chain(witnesses).for_each(|readout| readout.gather_vars(&mut vars));
        vars
    }

    /// `None` if the cell can never have it. So too for values and shades.
    pub fn digit_literal(&self, cell: Cell, digit: i64) -> Option<Literal> {
        let var = var_of(&self.digits, cell)?;
        Some(var.takes(self.model.domain(var).binary_search(&digit).ok()?))
    }

    pub fn value_literal(&self, cell: Cell, value: Number) -> Option<Literal> {
        let (_, var, values) =
            &self.values[self.values.binary_search_by_key(&cell, |(cell, ..)| *cell).ok()?];
        Some(var.takes(values.binary_search(&value).ok()?))
    }

    pub fn shade_literal(&self, cell: Cell, is_shaded: bool) -> Option<Literal> {
        Some(var_of(&self.shades, cell)?.takes(is_shaded.into()))
    }
}

fn var_of(vars: &[(Cell, Var)], cell: Cell) -> Option<Var> {
    Some(vars[vars.binary_search_by_key(&cell, |(cell, _)| *cell).ok()?].1)
}
