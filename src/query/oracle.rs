//! Asks one puzzle, again and again, whether it has a solution under some assumptions.
//!
//! The native search tries each question afresh. A SAT solver is started when that first stalls, or
//! at once if it is the backend, and is kept, so that what it learns serves every later question.

use std::time::Instant;

use clausoku_encodings::Deadline;
use clausoku_encodings::model::Literal;
use clausoku_encodings::propagate::Step;

use super::sat::Sat;
use super::search::Places;
use super::{Compiled, Error, Strategy};

pub(super) struct Oracle<'a> {
    compiled: &'a Compiled,
    deadline: &'a Deadline,
    /// What holds in every solution that is still of interest.
    facts: Vec<Literal>,
    sat: Option<Sat>,
    may_use_sat: bool,
}

impl<'a> Oracle<'a> {
    pub fn new(compiled: &'a Compiled, deadline: &'a Deadline) -> Self {
        let may_use_sat = !matches!(compiled.options.backend, Strategy::Native);
        Self { compiled, deadline, facts: vec![], sat: None, may_use_sat }
    }

    /// Holds `fact` true from now on.
    pub fn settle(&mut self, fact: Literal) {
        self.facts.push(fact);
        self.sat.iter_mut().for_each(|sat| sat.require(&[fact]));
    }

    pub fn find(&mut self, assumptions: &[Literal]) -> Result<Option<Places>, Error> {
        let (compiled, deadline) = (self.compiled, self.deadline);
        deadline.check()?;
        if let Strategy::Sat(_) = compiled.options.backend {
            return self.sat()?.find(assumptions, deadline);
        }
        let mut native =
            compiled.search(&[&self.facts, assumptions].concat(), &compiled.compared, deadline)?;
        loop {
            let started = Instant::now();
            match native.advance(compiled.options.thresholds.head_start / 10, deadline)? {
                Step::Solution => return Ok(Some(native.places())),
                Step::Exhausted => return Ok(None),
                Step::Paused if !self.may_use_sat => continue,
                Step::Paused => {}
            }
            let turn = started.elapsed();
            match self.sat().and_then(|sat| sat.find(assumptions, &deadline.part(Some(turn)))) {
                Err(Error::Expired) if !deadline.expired() => {}
                // The clauses are past their limit, which the native search does not need.
                Err(Error::Input(_)) => self.may_use_sat = false,
                found => return found,
            }
        }
    }

    fn sat(&mut self) -> Result<&mut Sat, Error> {
        let Self { compiled, deadline, facts, sat, .. } = self;
        match sat {
            Some(sat) => Ok(sat),
            none => {
                let model = compiled.model_for_sat(facts, &compiled.compared, deadline)?;
                Ok(none.insert(Sat::start(compiled, &model, deadline)?))
            }
        }
    }
}
