//! One solver, loaded with a compiled puzzle and spoken to in the model's own terms.

use clausoku_encodings::Deadline;
use clausoku_encodings::cnf::Encoding;
use clausoku_encodings::model::{Literal, Var};
use itertools::Itertools;

use super::{Compiled, Error};
use crate::backend::{Outcome, Setup, Solver};

/// The place that each variable of the model takes in its domain.
pub(super) type Places = Vec<usize>;

pub(super) struct Search {
    encoding: Encoding,
    solver: Box<dyn Solver>,
    deadline: Deadline,
}

impl Search {
    pub fn start(compiled: &Compiled, deadline: &Deadline) -> Result<Self, Error> {
        let encoding = compiled.encode(deadline)?;
        let grounding = &compiled.grounding;
        let one_hot = grounding
            .digits
            .iter()
            .map(|&(_, var)| grounding.model.domain(var).len())
            .filter(|&values| values > 2);
        let setup = Setup::new(encoding.cnf().variables())
            .with_decisions(one_hot.sum())
            .with_seed(compiled.options.seed);
        let mut solver = compiled.options.backend.start(&setup)?;
        for (loaded, clause) in encoding.cnf().clauses().enumerate() {
            if loaded.is_multiple_of(1 << 14) && deadline.expired() {
                return Err(Error::Expired);
            }
            solver.add_clause(clause);
        }
        Ok(Self { encoding, solver, deadline: deadline.clone() })
    }

    /// A solution in which the assumptions hold and which has not been blocked, if there is one.
    pub fn find(&mut self, assumptions: &[Literal]) -> Result<Option<Places>, Error> {
        self.deadline.check().map_err(|_| Error::Expired)?;
        let assumptions =
            assumptions.iter().map(|&literal| self.encoding.literal(literal)).unique().collect_vec();
        match self.solver.solve(&assumptions, &self.deadline)? {
            Outcome::Satisfiable(assignment) => {
                Ok(Some(self.encoding.decode(|literal| assignment.value(literal))))
            }
            Outcome::Unsatisfiable => Ok(None),
            Outcome::Interrupted => Err(Error::Expired),
        }
    }

    /// From now on, some variable among `vars` must differ from what it is in `places`.
    pub fn block(&mut self, vars: &[Var], places: &[usize]) {
        let differs = agreeing(vars, places).map(|literal| !self.encoding.literal(literal));
        self.solver.add_clause(&differs.sorted().dedup().collect_vec());
    }
}

/// The literals that say that `vars` are as in `places`.
pub(super) fn agreeing(vars: &[Var], places: &[usize]) -> impl Iterator<Item = Literal> {
    vars.iter().map(|var| var.takes(places[var.index()]))
}
