//! Asks one problem, again and again, whether it has a solution under some assumptions.
//!
//! Plain search tries each question afresh. The learner is started when that first stalls, and later a SAT
//! solver. Both are kept, so that what they learn serves every later question.

use clausoku_base::Deadline;
use clausoku_encodings::model::{Literal, Var};

use crate::cp::Learner;
use crate::enumeration::{Incremental, Tried};
use crate::problem::{Error, Places, Problem};
use crate::sat::Sat;
use crate::schedule::{Engine, Schedule};
use crate::solutions::attempt;
use crate::strategy::Strategy;

pub struct Oracle<'a> {
    problem: &'a Problem,
    compared: &'a [Var],
    deadline: &'a Deadline,
    /// What holds in every solution that is still of interest.
    facts: Vec<Literal>,
    learner: Option<Learner>,
    sat: Option<Sat>,
    may_use_sat: bool,
}

impl<'a> Oracle<'a> {
    /// Only this can fail with [`Error::Encode`].
    pub fn start(problem: &'a Problem, compared: &'a [Var], deadline: &'a Deadline) -> Result<Self, Error> {
        let may_use_sat = !matches!(problem.settings.strategy, Strategy::Native);
        let mut oracle =
            Self { problem, compared, deadline, facts: vec![], learner: None, sat: None, may_use_sat };
        if let Strategy::Sat(_) = problem.settings.strategy {
            oracle.sat()?;
        }
        Ok(oracle)
    }

    /// Holds `fact` true from now on.
    pub fn settle(&mut self, fact: Literal) {
        self.facts.push(fact);
        self.learner.iter_mut().for_each(|learner| learner.require(&[fact]));
        self.sat.iter_mut().for_each(|sat| sat.require(&[fact]));
    }

    pub fn find(&mut self, assumptions: &[Literal]) -> Result<Option<Places>, Error> {
        let (problem, deadline) = (self.problem, self.deadline);
        deadline.check()?;
        if let Strategy::Sat(_) = problem.settings.strategy {
            return self.sat()?.find(assumptions, deadline);
        }
        let mut plain = problem.search(&[&self.facts, assumptions].concat(), self.compared, deadline)?;
        let (mut schedule, mut has_joined) = (Schedule::new(problem), false);
        loop {
            let learner = self.learner.as_ref().filter(|_| has_joined);
            let tried = match schedule.next(&plain, learner, self.may_use_sat) {
                (Engine::Plain, work) => attempt(&mut plain, work, deadline),
                (Engine::Learning, work) => {
                    let learner = self.learner()?;
                    if !std::mem::replace(&mut has_joined, true) {
                        learner.assume(assumptions);
                    }
                    learner.attempt(work, deadline)
                }
                (Engine::Sat, _) => {
                    let turn = Some(schedule.sat_turn());
                    let (tried, time) =
                        deadline.time(|| self.sat()?.attempt(assumptions, u64::MAX, &deadline.part(turn)));
                    schedule.sat_time += time;
                    tried
                }
            };
            match tried {
                Ok(Tried::GaveUp) | Err(Error::Expired) => deadline.check()?,
                // The clauses are past their limit, which the native searches do not need.
                Err(Error::Encode(_)) => self.may_use_sat = false,
                tried => return tried?.finished(),
            }
        }
    }

    fn learner(&mut self) -> Result<&mut Learner, Error> {
        let Self { problem, compared, deadline, facts, learner, .. } = self;
        match learner {
            Some(learner) => Ok(learner),
            none => {
                let search = &mut problem.search(facts, compared, deadline)?;
                Ok(none.insert(Learner::new(search, problem.settings.thresholds.checks_reasons, deadline)?))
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
