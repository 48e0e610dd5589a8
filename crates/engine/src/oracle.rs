//! Asks one problem, again and again, whether it has a solution under some assumptions.
//!
//! The native search tries each question afresh. A SAT solver is started when that first stalls, or
//! at once if it is the backend, and is kept, so that what it learns serves every later question.

use clausoku_base::Deadline;
use clausoku_encodings::model::{Literal, Var};

use crate::cp::Step;
use crate::problem::{Error, Places, Problem};
use crate::sat::Sat;
use crate::strategy::Strategy;

pub struct Oracle<'a> {
    problem: &'a Problem,
    compared: &'a [Var],
    deadline: &'a Deadline,
    /// What holds in every solution that is still of interest.
    facts: Vec<Literal>,
    sat: Option<Sat>,
    may_use_sat: bool,
}

impl<'a> Oracle<'a> {
    /// Only this can fail with [`Error::Encode`].
    pub fn start(problem: &'a Problem, compared: &'a [Var], deadline: &'a Deadline) -> Result<Self, Error> {
        let may_use_sat = !matches!(problem.settings.strategy, Strategy::Native);
        let mut oracle = Self { problem, compared, deadline, facts: vec![], sat: None, may_use_sat };
        if let Strategy::Sat(_) = problem.settings.strategy {
            oracle.sat()?;
        }
        Ok(oracle)
    }

    /// Holds `fact` true from now on.
    pub fn settle(&mut self, fact: Literal) {
        self.facts.push(fact);
        self.sat.iter_mut().for_each(|sat| sat.require(&[fact]));
    }

    pub fn find(&mut self, assumptions: &[Literal]) -> Result<Option<Places>, Error> {
        let (problem, deadline) = (self.problem, self.deadline);
        deadline.check()?;
        if let Strategy::Sat(_) = problem.settings.strategy {
            return self.sat()?.find(assumptions, deadline);
        }
        let mut native = problem.search(&[&self.facts, assumptions].concat(), self.compared, deadline)?;
        loop {
            let (step, turn) =
                deadline.time(|| native.advance(problem.settings.thresholds.head_start / 10, deadline));
            match step? {
                Step::Solution => return Ok(Some(native.places())),
                Step::Exhausted => return Ok(None),
                Step::Paused if !self.may_use_sat => continue,
                Step::Paused => {}
            }
            match self.sat().and_then(|sat| sat.find(assumptions, &deadline.part(Some(turn)))) {
                Err(Error::Expired) if !deadline.expired() => {}
                // The clauses are past their limit, which the native search does not need.
                Err(Error::Encode(_)) => self.may_use_sat = false,
                found => return found,
            }
        }
    }

    fn sat(&mut self) -> Result<&mut Sat, Error> {
        let Self { problem, compared, deadline, facts, sat, .. } = self;
        match sat {
            Some(sat) => Ok(sat),
            none => {
                let model = problem.model_for_sat(facts, compared, deadline)?;
                Ok(none.insert(Sat::start(problem, &model, deadline)?))
            }
        }
    }
}
