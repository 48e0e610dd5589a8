//! A SAT solver, loaded with a model and spoken to in the model's own terms.

use std::rc::Rc;

use clausoku_base::Deadline;
use clausoku_encodings::cnf::Encoding;
use clausoku_encodings::model::{Literal, Model, Var};
use itertools::Itertools;

use crate::backend;
use crate::backend::{Lit, Outcome, Setup, Solver};
use crate::enumeration::{Enumeration, Incremental, Tried};
use crate::problem::{Error, Places, Problem, Settings};

pub struct Sat {
    encoding: Rc<Encoding>,
    solver: Box<dyn Solver>,
    settings: Settings,
}

impl Sat {
    /// `model` has the variables of the problem.
    pub fn start(problem: &Problem, model: &Model, deadline: &Deadline) -> Result<Self, Error> {
        let encoding = problem.settings.encodings.encode_for_search(model, &problem.decisions, deadline)?;
        Self::load(&problem.settings, encoding.into(), [], deadline)
    }

    /// For a small model that is no problem's own, whatever solver the user has chosen for those.
    pub fn has_solution(model: &Model, deadline: &Deadline) -> Result<bool, Error> {
        let settings = Settings::default();
        let encoding = settings.encodings.encode_for_search(model, &[], deadline)?;
        Ok(Self::load(&settings, encoding.into(), [], deadline)?.find(&[], deadline)?.is_some())
    }

    /// The `extra` clauses go in first, so that those of one literal simplify the rest.
    fn load(
        settings: &Settings,
        encoding: Rc<Encoding>,
        extra: impl IntoIterator<Item = Vec<Literal>>,
        deadline: &Deadline,
    ) -> Result<Self, Error> {
        let setup = Setup::new(encoding.cnf().variables())
            .with_decisions(encoding.decisions())
            .with_seed(settings.seed);
        let solver = settings.strategy.solver().start_before(&setup, deadline)?.ok_or(Error::Expired)?;
        let mut sat = Self { encoding, solver, settings: settings.clone() };
        extra.into_iter().for_each(|clause| sat.require(&clause));
        backend::load(&mut *sat.solver, sat.encoding.cnf().clauses(), deadline)?;
        Ok(sat)
    }

    /// How many clauses it was loaded with.
    pub fn clauses(&self) -> usize {
        self.encoding.cnf().clauses().len()
    }

    /// A solution in which the assumptions hold, if there is one.
    pub fn find(&mut self, assumptions: &[Literal], deadline: &Deadline) -> Result<Option<Places>, Error> {
        self.attempt(assumptions, u64::MAX, deadline)?.finished()
    }

    /// The same, but a solver that can count them gives up after so many `conflicts`.
    pub fn attempt(
        &mut self,
        assumptions: &[Literal],
        conflicts: u64,
        deadline: &Deadline,
    ) -> Result<Tried, Error> {
        let assumptions = assumptions.iter().map(|&literal| self.encoding.literal(literal)).collect_vec();
        loop {
            deadline.check()?;
            self.solver.limit_conflicts(conflicts);
            let assignment = match self.solver.solve(&assumptions, deadline)? {
                Outcome::Satisfiable(assignment) => assignment,
                Outcome::Unsatisfiable => return Ok(Tried::Refuted),
                Outcome::Interrupted => return Ok(deadline.check().map(|()| Tried::GaveUp)?),
            };
            let cuts = self.encoding.cuts(|literal| assignment.value(literal));
            if cuts.is_empty() {
                return Ok(Tried::Solution(self.encoding.decode(|literal| assignment.value(literal))));
            }
            cuts.iter().for_each(|cut| self.solver.add_clause(cut));
        }
    }

    /// Just after [`find`](Self::find) found nothing: whether that may have rested on this assumption.
    pub fn needed(&mut self, assumption: Literal) -> bool {
        self.solver.needed(self.encoding.literal(assumption))
    }

    pub fn require(&mut self, clause: &[Literal]) {
        self.solver.add_clause(&self.translate(clause));
    }

    fn translate(&self, literals: &[Literal]) -> Vec<Lit> {
        literals.iter().map(|&literal| self.encoding.literal(literal)).sorted_unstable().dedup().collect()
    }
}

impl Incremental for Sat {
    fn require(&mut self, clause: &[Literal]) {
        Sat::require(self, clause);
    }

    fn attempt(&mut self, conflicts: u64, deadline: &Deadline) -> Result<Tried, Error> {
        Sat::attempt(self, &[], conflicts, deadline)
    }

    fn start_over(&mut self, clauses: Vec<Vec<Literal>>, deadline: &Deadline) -> Result<(), Error> {
        *self = Self::load(&self.settings, Rc::clone(&self.encoding), clauses, deadline)?;
        Ok(())
    }
}

pub type SatSolutions = Enumeration<Sat>;

impl SatSolutions {
    /// From clauses made elsewhere.
    pub fn of_encoding(
        problem: &Problem,
        encoding: Encoding,
        compared: &[Var],
        deadline: &Deadline,
    ) -> Result<Self, Error> {
        Ok(Self::new(Sat::load(&problem.settings, encoding.into(), [], deadline)?, problem, compared))
    }
}
