//! A SAT solver, loaded with a model and spoken to in the model's own terms.

use clausoku_encodings::Deadline;
use clausoku_encodings::cnf::Encoding;
use clausoku_encodings::model::{Literal, Model, Var};
use itertools::Itertools;

use super::search::{Places, agreeing};
use super::{Compiled, Error};
use crate::backend::{Outcome, Setup, Solver};

pub(super) struct Sat {
    encoding: Encoding,
    solver: Box<dyn Solver>,
}

impl Sat {
    /// `model` has the variables of the compiled puzzle.
    pub fn start(compiled: &Compiled, model: &Model, deadline: &Deadline) -> Result<Self, Error> {
        let encoding = compiled.encode_model(model, deadline)?;
        let digits = compiled.grounding.digits.iter();
        let one_hot = digits.map(|&(_, var)| model.domain(var).len()).filter(|&values| values > 2);
        let setup = Setup::new(encoding.cnf().variables())
            .with_decisions(one_hot.sum())
            .with_seed(compiled.options.seed);
        let mut solver = compiled.options.backend.solver().start(&setup)?;
        for (loaded, clause) in encoding.cnf().clauses().enumerate() {
            if loaded.is_multiple_of(1 << 14) && deadline.expired() {
                return Err(Error::Expired);
            }
            solver.add_clause(clause);
        }
        Ok(Self { encoding, solver })
    }

    /// A solution in which the assumptions hold and which has not been blocked, if there is one.
    pub fn find(&mut self, assumptions: &[Literal], deadline: &Deadline) -> Result<Option<Places>, Error> {
        deadline.check().map_err(|_| Error::Expired)?;
        let assumptions =
            assumptions.iter().map(|&literal| self.encoding.literal(literal)).unique().collect_vec();
        match self.solver.solve(&assumptions, deadline)? {
            Outcome::Satisfiable(assignment) => {
                Ok(Some(self.encoding.decode(|literal| assignment.value(literal))))
            }
            Outcome::Unsatisfiable => Ok(None),
            Outcome::Interrupted => Err(Error::Expired),
        }
    }

    /// From now on, some variable among `vars` must differ from what it is in `places`.
    fn block(&mut self, vars: &[Var], places: &[usize]) {
        let differs = agreeing(vars, places).map(|literal| !self.encoding.literal(literal));
        self.solver.add_clause(&differs.sorted().dedup().collect_vec());
    }
}

/// The solutions of a model, each different from the others on the compared variables.
pub(super) struct SatSolutions<'a> {
    sat: Sat,
    compared: &'a [Var],
}

impl<'a> SatSolutions<'a> {
    pub fn start(
        compiled: &Compiled,
        model: &Model,
        compared: &'a [Var],
        deadline: &Deadline,
    ) -> Result<Self, Error> {
        Ok(Self { sat: Sat::start(compiled, model, deadline)?, compared })
    }

    /// After [`Error::Expired`] it can be asked again, and carries on.
    pub fn next(&mut self, deadline: &Deadline) -> Result<Option<Places>, Error> {
        Ok(self.sat.find(&[], deadline)?.inspect(|places| self.exclude(places)))
    }

    /// Passes over a solution that was found elsewhere. There are at most a thousand or so of those.
    pub fn exclude(&mut self, places: &[usize]) {
        self.sat.block(self.compared, places);
    }
}
