//! splr, as a worker process runs it: a fresh solver for each solve, because its incremental
//! interface panics on sound input.

use indexmap::IndexSet;
use itertools::Itertools;
use splr::{Certificate, Config, SolveIF, SolverError};

use super::protocol::{Reply, Uninterruptible};
use crate::backend::programs::formula::Formula;
use crate::backend::solver::Lit;

#[derive(Default)]
pub(super) struct Splr {
    formula: Formula,
}

impl Uninterruptible for Splr {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.formula.add_clause(clause);
    }

    fn find_model(&mut self, assumptions: &[Lit]) -> Reply {
        // splr sees only the variables that occur, numbered without gaps.
        let mut occurring = IndexSet::new();
        let mut renumber = |literal: &Lit| {
            let number = occurring.insert_full(literal.vidx()).0 as i32 + 1;
            if literal.is_pos() { number } else { -number }
        };
        let clauses = self.formula.clauses_under(assumptions);
        let clauses = clauses.map(|clause| clause.iter().map(&mut renumber).collect_vec()).collect_vec();
        let Certificate::SAT(model) = solve(&clauses).map_err(|error| error.to_string())? else {
            return Ok(None);
        };
        let mut values = vec![false; self.formula.variables_under(assumptions)];
        for number in model {
            values[occurring[number.unsigned_abs() as usize - 1]] = number > 0;
        }
        Ok(Some(values.into_iter().collect()))
    }
}

fn solve(clauses: &[Vec<i32>]) -> Result<Certificate, SolverError> {
    if clauses.is_empty() {
        return Ok(Certificate::SAT(Vec::new()));
    }
    // Left alone, splr gives up after 5,000 seconds.
    let config = Config { c_timeout: f64::from(u32::MAX), ..Config::default() };
    match splr::Solver::try_from((config, clauses)) {
        Ok(mut solver) => solver.solve(),
        // This is how it reports a clause that is empty, or that earlier units have emptied.
        Err(Err(SolverError::EmptyClause)) => Ok(Certificate::UNSAT),
        Err(result) => result,
    }
}
