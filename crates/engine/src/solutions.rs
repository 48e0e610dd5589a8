//! Finds the solutions of a problem one at a time: by plain search, by learning, by SAT, or by all of them.
//!
//! The engines fail on different puzzles. So the others join a plain search that has stalled, and they take
//! turns, or run side by side if they may. Each is told what the others find, so no solution comes twice, and
//! any can prove that there are no more.

use clausoku_base::Deadline;
use clausoku_encodings::model::{Literal, Var};

use crate::cp::{Learner, Search, Step};
use crate::enumeration::{Enumeration, Tried};
use crate::problem::{Error, Places, Problem};
use crate::sat::{Sat, SatSolutions};
use crate::schedule::{Engine, Schedule};
use crate::strategy::Strategy;

/// So many solutions earn plain search the work that it has before the learner joins.
const SOLUTIONS_A_START: u64 = 20;

/// The same work times this is done before threads are worth starting.
const STARTS_BEFORE_RACING: u64 = 4;

pub struct Solutions<'a> {
    problem: &'a Problem,
    compared: &'a [Var],
    deadline: &'a Deadline,
    plain: Option<Search<'a>>,
    learner: Option<Enumeration<Learner>>,
    sat: Option<SatSolutions>,
    may_use_sat: bool,
    schedule: Schedule,
    /// How many solutions each engine has found while there were several.
    found: [usize; 3],
    /// What was found side by side and is yet to be given.
    waiting: Vec<(Engine, Places)>,
    /// The latest solution, unless it is the one at which plain search stands.
    latest: Option<Places>,
}

impl<'a> Solutions<'a> {
    /// The solutions in which `facts` hold, each different from the others on `compared`.
    pub fn start(
        problem: &'a Problem,
        facts: &[Literal],
        compared: &'a [Var],
        deadline: &'a Deadline,
    ) -> Result<Self, Error> {
        deadline.check()?;
        let (plain, sat) = match problem.settings.strategy {
            Strategy::Auto(_) | Strategy::Native => (Some(problem.search(facts, compared, deadline)?), None),
            Strategy::Sat(_) => {
                let sat = Sat::start(problem, &problem.model_for_sat(facts, compared, deadline)?, deadline)?;
                (None, Some(Enumeration::new(sat, problem, compared)))
            }
        };
        Ok(Self {
            problem,
            compared,
            deadline,
            plain,
            learner: None,
            sat,
            may_use_sat: !matches!(problem.settings.strategy, Strategy::Native),
            schedule: Schedule::new(problem),
            found: [0; 3],
            waiting: vec![],
            latest: None,
        })
    }

    pub fn next_solution(&mut self) -> Result<Option<Places>, Error> {
        Ok(self.advance()?.then(|| self.places()))
    }

    /// The solution that [`advance`](Self::advance) came to.
    pub fn places(&self) -> Places {
        self.latest.clone().or_else(|| self.plain.as_ref().map(Search::places)).unwrap_or_default()
    }

    /// Moves to the next solution, if there is one.
    pub fn advance(&mut self) -> Result<bool, Error> {
        self.latest = None;
        self.settle_on_one();
        loop {
            if let Some((finder, places)) = self.waiting.pop() {
                self.share(finder, &places);
                self.latest = Some(places);
                return Ok(true);
            }
            match self.turn()? {
                Step::Paused => {}
                step => return Ok(step == Step::Solution),
            }
        }
    }

    fn share(&mut self, finder: Engine, places: &Places) {
        self.found[finder as usize] += 1;
        self.plain.iter_mut().for_each(|plain| plain.exclude(places));
        self.learner
            .iter_mut()
            .filter(|_| finder != Engine::Learning)
            .for_each(|learner| learner.exclude(places));
        self.sat.iter_mut().filter(|_| finder != Engine::Sat).for_each(|sat| sat.exclude(places));
        let differs =
            |other: &Places| self.compared.iter().any(|var| other[var.index()] != places[var.index()]);
        self.waiting.retain(|(_, other)| differs(other));
    }

    /// The engine that found most goes on alone. If that is plain search, others may join it afresh.
    fn settle_on_one(&mut self) {
        let is_full = self.found.iter().sum::<usize>() >= self.problem.settings.thresholds.most_shared;
        let Some(plain) = self.plain.as_ref().filter(|_| is_full && self.waiting.is_empty()) else { return };
        match std::mem::take(&mut self.found) {
            [by_plain, learned, by_sat] if by_plain >= learned.max(by_sat) => {
                self.schedule = Schedule::new(self.problem);
                (self.learner, self.sat, self.schedule.credit) = (None, None, plain.work());
            }
            [_, learned, by_sat] if learned >= by_sat => (self.plain, self.sat) = (None, None),
            _ => (self.plain, self.learner) = (None, None),
        }
    }

    /// It is at a solution only where plain search is alone. Others are left waiting.
    fn turn(&mut self) -> Result<Step, Error> {
        let (deadline, settings) = (self.deadline, &self.problem.settings);
        let learner = self.learner.as_ref().map(|learner| &learner.solver);
        let (engine, work) = match &self.plain {
            Some(plain) => self.schedule.next(plain, learner, self.may_use_sat),
            None => (if learner.is_some() { Engine::Learning } else { Engine::Sat }, u64::MAX),
        };
        let is_long = learner.is_some_and(|learner| {
            learner.work() > STARTS_BEFORE_RACING * settings.thresholds.learning_start
        });
        if settings.is_parallel
            && is_long
            && self.plain.is_some()
            && (engine != Engine::Sat || (self.sat.is_some() && !self.schedule.leaves_it_to_sat(learner)))
        {
            return self.race(work);
        }
        let tried = match (engine, &mut self.plain, &mut self.learner, &mut self.sat) {
            (Engine::Plain, Some(plain), None, _) => {
                let step = plain.advance(work, deadline)?;
                let earned = u64::from(step == Step::Solution) * settings.thresholds.learning_start
                    / SOLUTIONS_A_START;
                self.schedule.credit = (self.schedule.credit + earned).min(2 * plain.work());
                return Ok(step);
            }
            (Engine::Plain, Some(plain), ..) => attempt(plain, work, deadline),
            (Engine::Learning, _, Some(learner), _) => learner.attempt(work, deadline),
            (Engine::Sat, plain, _, Some(sat)) => {
                let turn = deadline.part(plain.is_some().then(|| self.schedule.sat_turn()));
                let (tried, time) = deadline.time(|| sat.attempt(u64::MAX, &turn));
                self.schedule.sat_time += time;
                tried
            }
            _ => self.join(engine).map(|()| Tried::GaveUp),
        };
        self.note(engine, tried)
    }

    fn note(&mut self, engine: Engine, tried: Result<Tried, Error>) -> Result<Step, Error> {
        match tried {
            Ok(Tried::Solution(places)) => self.waiting.push((engine, places)),
            Ok(Tried::Refuted) => return Ok(Step::Exhausted),
            Ok(Tried::GaveUp) | Err(Error::Expired) => self.deadline.check()?,
            Err(fault) => return Err(fault),
        }
        Ok(Step::Paused)
    }

    /// Starts an engine on what plain search has left.
    fn join(&mut self, engine: Engine) -> Result<(), Error> {
        let (problem, deadline, Some(plain)) = (self.problem, self.deadline, &mut self.plain) else {
            return Ok(());
        };
        if engine == Engine::Learning {
            let learner = Learner::new(plain, problem.settings.thresholds.checks_reasons, deadline)?;
            let learner = self.learner.insert(Enumeration::new(learner, problem, self.compared));
            plain.remembered().for_each(|places| learner.exclude(&places));
            return Ok(());
        }
        let (sat, time) =
            deadline.time(|| Sat::start(problem, &plain.presolve(problem.derived, deadline)?, deadline));
        self.schedule.sat_time += time / 2;
        match sat {
            Ok(sat) => {
                let sat = self.sat.insert(Enumeration::new(sat, problem, self.compared));
                plain.remembered().for_each(|places| sat.exclude(&places));
            }
            // The clauses are past their limit, which the native searches do not need.
            Err(Error::Encode(_)) => self.may_use_sat = false,
            Err(fault) => return Err(fault),
        }
        Ok(())
    }

    /// Runs the engines side by side, until one has something to say or has done so much work.
    fn race(&mut self, work: u64) -> Result<Step, Error> {
        let (Some(plain), Some(learner)) = (&mut self.plain, &mut self.learner) else {
            return Ok(Step::Paused);
        };
        let undecided = self.deadline.part(None);
        let ending = |tried| {
            undecided.cancel();
            tried
        };
        let is_to_the_end = self.sat.is_some() && !self.schedule.favours_sat;
        let work = if is_to_the_end { u64::MAX } else { work.saturating_mul(8) };
        let (by_sat, (by_plain, learned)) = clausoku_base::join(
            || self.sat.as_mut().map_or(Ok(Tried::GaveUp), |sat| ending(sat.attempt(u64::MAX, &undecided))),
            || {
                clausoku_base::join(
                    || ending(attempt(plain, work, &undecided)),
                    || ending(learner.attempt(work, &undecided)),
                )
            },
        );
        let steps = [
            self.note(Engine::Plain, by_plain)?,
            self.note(Engine::Learning, learned)?,
            self.note(Engine::Sat, by_sat)?,
        ];
        Ok(if self.waiting.is_empty() && steps.contains(&Step::Exhausted) {
            Step::Exhausted
        } else {
            Step::Paused
        })
    }
}

pub(crate) fn attempt(plain: &mut Search, work: u64, deadline: &Deadline) -> Result<Tried, Error> {
    Ok(match plain.advance(work, deadline)? {
        Step::Solution => Tried::Solution(plain.places()),
        Step::Exhausted => Tried::Refuted,
        Step::Paused => Tried::GaveUp,
    })
}

/// The literals that say that `vars` are as in `places`.
pub fn agreeing(vars: &[Var], places: &[usize]) -> impl Iterator<Item = Literal> {
    vars.iter().map(|var| var.takes(places[var.index()]))
}
