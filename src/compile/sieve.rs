//! The solutions of a puzzle whose model may leave out rules that were too large to ground.
//!
//! One search lists the ways to set what those rules read, and the judge tries each. A second lists the solutions
//! that go with a way that passes. So the rules hold of all that is given, and nothing is lost but on the judge's word.

use std::collections::HashSet;

use clausoku_base::Deadline;
use clausoku_encodings::model::{Literal, Var};
use clausoku_engine::{Places, Solutions, agreeing};
use clausoku_language::source::Failure;

use super::compiled::Compiled;
use super::error::Error;

/// Past either of these the puzzle is refused after all. Trials and solutions count alike.
const MOST_TRIALS: usize = 10_000;
const MOST_JUDGED_STEPS: u64 = 50_000_000;

pub(crate) struct Search<'a> {
    /// Absent between two ways that pass the sieve.
    solutions: Option<Solutions<'a>>,
    sieve: Option<Box<Sieve<'a>>>,
}

struct Sieve<'a> {
    compiled: &'a Compiled,
    facts: Vec<Literal>,
    compared: &'a [Var],
    deadline: &'a Deadline,
    ways: Solutions<'a>,
    /// Two ways may lead to solutions that are alike on what is compared.
    given: HashSet<Vec<Literal>>,
    trials: usize,
    judged_steps: u64,
}

impl Compiled {
    /// The solutions in which `facts` hold, each different from the others on `compared`.
    pub(crate) fn search<'a>(
        &'a self,
        facts: &[Literal],
        compared: &'a [Var],
        deadline: &'a Deadline,
    ) -> Result<Search<'a>, Error> {
        let withheld = &self.grounding.withheld;
        if withheld.rules.is_empty() {
            return Ok(Search { solutions: Some(self.start(facts, compared, deadline)?), sieve: None });
        }
        let sieve = Sieve {
            compiled: self,
            facts: facts.to_vec(),
            compared,
            deadline,
            ways: self.start(facts, &withheld.vars, deadline)?,
            given: HashSet::new(),
            trials: 0,
            judged_steps: 0,
        };
        Ok(Search { solutions: None, sieve: Some(sieve.into()) })
    }

    fn start<'a>(
        &'a self,
        facts: &[Literal],
        compared: &'a [Var],
        deadline: &'a Deadline,
    ) -> Result<Solutions<'a>, Error> {
        Solutions::start(&self.problem, facts, compared, deadline).map_err(|fault| self.located(fault))
    }
}

impl Search<'_> {
    pub fn next_solution(&mut self) -> Result<Option<Places>, Error> {
        Ok(self.advance()?.then(|| self.places()))
    }

    /// The solution that [`advance`](Self::advance) came to.
    pub fn places(&self) -> Places {
        self.solutions.as_ref().map(Solutions::places).unwrap_or_default()
    }

    /// Moves to the next solution, if there is one.
    pub fn advance(&mut self) -> Result<bool, Error> {
        loop {
            let has_moved = self.solutions.as_mut().map_or(Ok(false), Solutions::advance)?;
            let Some(sieve) = &mut self.sieve else { return Ok(has_moved) };
            match self.solutions.as_ref().filter(|_| has_moved) {
                Some(solutions) if sieve.is_new(&solutions.places())? => return Ok(true),
                Some(_) => {}
                None => {
                    self.solutions = sieve.next_way()?;
                    if self.solutions.is_none() {
                        return Ok(false);
                    }
                }
            }
        }
    }
}

impl<'a> Sieve<'a> {
    /// The solutions that go with the next way that passes.
    fn next_way(&mut self) -> Result<Option<Solutions<'a>>, Error> {
        while let Some(places) = self.ways.next_solution()? {
            if self.passes(&places)? {
                let way = agreeing(&self.compiled.grounding.withheld.vars, &places);
                let facts = Vec::from_iter(self.facts.iter().copied().chain(way));
                return self.compiled.start(&facts, self.compared, self.deadline).map(Some);
            }
        }
        Ok(None)
    }

    fn passes(&mut self, places: &Places) -> Result<bool, Error> {
        self.count_trial()?;
        let Compiled { theory, options, grounding, .. } = self.compiled;
        let answer = self.compiled.read_answer(places);
        let mut hearing = options.judge.hear(theory, &answer, self.deadline);
        hearing.limit_steps(MOST_JUDGED_STEPS.saturating_sub(self.judged_steps));
        let mut passes = true;
        for (rule, refusal) in &grounding.withheld.rules {
            passes = passes
                && match hearing.holds(&theory.rules[*rule]) {
                    Ok(Some(holds)) => holds,
                    Err(Failure::Input(fault)) => return Err(fault.into()),
                    Ok(None) | Err(Failure::Expired) => {
                        self.deadline.check()?;
                        return Err(refusal.clone().into());
                    }
                };
        }
        self.judged_steps += hearing.steps();
        Ok(passes)
    }

    fn is_new(&mut self, places: &Places) -> Result<bool, Error> {
        self.count_trial()?;
        Ok(self.given.insert(agreeing(self.compared, places).collect()))
    }

    fn count_trial(&mut self) -> Result<(), Error> {
        self.trials += 1;
        if self.trials > MOST_TRIALS || self.judged_steps > MOST_JUDGED_STEPS {
            let (_, refusal) = &self.compiled.grounding.withheld.rules[0];
            return Err(refusal.clone().into());
        }
        Ok(())
    }
}
