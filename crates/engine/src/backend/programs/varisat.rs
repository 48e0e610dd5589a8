//! varisat, as a worker process runs it: one solver that keeps what it learns.

use itertools::Itertools;
use varisat::ExtendFormula;

use super::worker::{Engine, Search};
use crate::backend::solver::{Assignment, Lit};

pub(super) const VARISAT: Engine =
    Engine { name: "varisat", search: || Box::new(Varisat(varisat::Solver::new())) };

struct Varisat(varisat::Solver<'static>);

impl Search for Varisat {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.0.add_clause(&clause.iter().map(translate).collect_vec());
    }

    fn find_model(&mut self, assumptions: &[Lit]) -> Result<Option<Assignment>, String> {
        self.0.assume(&assumptions.iter().unique().map(translate).collect_vec());
        if !self.0.solve().map_err(|error| error.to_string())? {
            return Ok(None);
        }
        let model = self.0.model().ok_or("it kept no model")?;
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
