//! How the engines share the time, from the shape of the model and the progress of each.
//!
//! Plain search is quickest on digits and sums. Learning wins by far where rules take helper variables, paths,
//! regions or machines. SAT is slowest to start, so it comes last. It is the best on a model that is mostly
//! gates or wide numbers, as a setter's own formulas give, and elsewhere it is insurance.

use std::time::Duration;

use clausoku_encodings::model::Constraint;

use crate::cp::{Learner, Search};
use crate::problem::{Problem, Thresholds};

/// What a unit of work takes, for weighing it against the time of a SAT solver.
const NANOSECONDS_OF_WORK: u64 = 4;

/// Past their head start, the native searches have this many times the share of SAT, or it of theirs.
const LEAD: u64 = 8;

/// A model with fewer gates is quick for any engine, or hard for some other reason.
const MANY_GATES: usize = 350;

/// Where the model favours an engine, it starts this many times sooner.
const FAVOUR: u64 = 16;

/// Forecasts of what plain search has left, as multiples of all the work so far.
const NEARLY_DONE: f64 = 3.0;
const HOPELESS: f64 = 1000.0;

/// Learning tends to pay where its clauses do without more than this share of the decisions.
const GOOD_SAVING: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Plain,
    Learning,
    Sat,
}

pub struct Schedule {
    thresholds: Thresholds,
    favours_learning: bool,
    pub favours_sat: bool,
    /// The work that plain search has earned by finding solutions, and that is not held against it.
    pub credit: u64,
    pub sat_time: Duration,
    /// For each native search, its work divided by its share at the time, and its work when that was last added to.
    charged: [f64; 2],
    seen: [u64; 2],
}

impl Schedule {
    pub fn new(Problem { model, decisions, settings, .. }: &Problem) -> Self {
        let is_global = |constraint: &Constraint| {
            matches!(
                constraint,
                Constraint::Partition(_) | Constraint::Connected { .. } | Constraint::Automaton { .. }
            )
        };
        let favours_learning = model.vars().len() > 2 * decisions.len()
            || model.constraints().iter().any(|posted| is_global(&posted.constraint));
        let gates = model.constraints().iter().filter(|posted| posted.guard.is_some()).count();
        let wide = || model.vars().filter(|&var| model.domain(var).len() > u64::BITS as usize).count();
        let favours_sat = gates >= MANY_GATES
            && (5 * gates >= 4 * model.constraints().len() || 2 * wide() >= model.vars().len());
        Self {
            thresholds: settings.thresholds,
            favours_learning,
            favours_sat,
            credit: 0,
            sat_time: Duration::ZERO,
            charged: [0.0; 2],
            seen: [0; 2],
        }
    }

    /// The work of plain search at which the learner joins it.
    pub fn learning_start(&self) -> u64 {
        self.credit
            + if self.favours_learning {
                self.thresholds.learning_start / FAVOUR
            } else {
                self.thresholds.learning_start
            }
    }

    /// Whose turn it is, and for how much work. SAT gets turns only if it `may_use_sat`.
    pub fn next(&mut self, plain: &Search, learner: Option<&Learner>, may_use_sat: bool) -> (Engine, u64) {
        let done = plain.work().saturating_sub(self.credit) + learner.map_or(0, Learner::work);
        let turn = (done / 16).max(self.thresholds.learning_start / 16).max(1);
        let Some(learner) = learner else {
            return match self.learning_start().saturating_sub(plain.work()) {
                0 => (Engine::Learning, turn),
                left => (Engine::Plain, left),
            };
        };
        let sat_work = self.sat_time.as_nanos() as u64 / NANOSECONDS_OF_WORK;
        let (head_start, owed) = match self.favours_sat {
            true => (self.thresholds.head_start / FAVOUR, sat_work / LEAD),
            false => (self.thresholds.head_start, sat_work * LEAD),
        };
        if may_use_sat && done.saturating_sub(head_start) > owed {
            return (Engine::Sat, turn);
        }
        let share = self.share_of_learning(plain, learner);
        for (engine, (work, share)) in
            [(plain.work(), 1.0 - share), (learner.work(), share)].into_iter().enumerate()
        {
            let before = std::mem::replace(&mut self.seen[engine], work);
            self.charged[engine] +=
                if before == 0 { 0.0 } else { work.saturating_sub(before) as f64 / share };
        }
        match self.charged[0] < self.charged[1] {
            true => (Engine::Plain, (turn as f64 * (1.0 - share)) as u64 + 1),
            false => (Engine::Learning, (turn as f64 * share) as u64 + 1),
        }
    }

    /// Whether the native searches have had their chance on a model that favours SAT, and are not worth threads.
    pub fn leaves_it_to_sat(&self, learner: Option<&Learner>) -> bool {
        self.favours_sat && learner.is_some_and(|learner| 2 * learner.work() > self.thresholds.head_start)
    }

    pub fn sat_turn(&self) -> Duration {
        self.sat_time / 8 + Duration::from_millis(15)
    }

    fn share_of_learning(&self, plain: &Search, learner: &Learner) -> f64 {
        match plain.work_left() / (plain.work() + learner.work()) as f64 {
            _ if self.favours_learning => 0.9,
            ..NEARLY_DONE => 0.05,
            HOPELESS.. => 0.5,
            _ if learner.saving() > GOOD_SAVING => 0.4,
            _ => 0.05,
        }
    }
}
