//! varisat, as a worker process runs it: one solver that keeps what it learns.

use itertools::Itertools;
use varisat::ExtendFormula;

use super::protocol::{Reply, Uninterruptible};
use crate::backend::solver::Lit;

#[derive(Default)]
pub(super) struct Varisat {
    solver: varisat::Solver<'static>,
}

impl Uninterruptible for Varisat {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.solver.add_clause(&clause.iter().map(translate).collect_vec());
    }

    fn find_model(&mut self, assumptions: &[Lit]) -> Reply {
        self.solver.assume(&assumptions.iter().unique().map(translate).collect_vec());
        if !self.solver.solve().map_err(|error| error.to_string())? {
            return Ok(None);
        }
        let model = self.solver.model().ok_or("it kept no model")?;
        let mut values = vec![false; model.iter().map(|literal| literal.index() + 1).max().unwrap_or(0)];
        for literal in model {
            values[literal.index()] = literal.is_positive();
        }
        Ok(Some(values.into_iter().collect()))
    }
}

fn translate(literal: &Lit) -> varisat::Lit {
    varisat::Lit::from_index(literal.vidx(), literal.is_pos())
}
