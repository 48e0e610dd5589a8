//! What can be asked of the judge.

use std::sync::Arc;

use clausoku_base::Deadline;
use clausoku_language::formula::{Function, Term};
use clausoku_language::puzzle::{Answer, Value};
use clausoku_language::rules::{Need, Rule, Theory};
use clausoku_language::source::Failure;

use crate::cache::Cache;
use crate::evaluator::Evaluator;
use crate::outcome::{Evaluated, Stop};
use crate::primitives::Context;

/// One that is kept is quicker on a board that it has seen, and gives the same results.
#[derive(Debug, Default)]
pub struct Judge {
    cache: Cache,
}

/// One answer before the judge, who may be asked about many rules.
pub struct Hearing<'a> {
    evaluator: Evaluator<'a>,
}

impl Judge {
    pub fn hear<'a>(&'a self, theory: &'a Theory, answer: &'a Answer, deadline: &'a Deadline) -> Hearing<'a> {
        Hearing { evaluator: Evaluator::new(&self.cache, Context::new(theory, answer), deadline) }
    }

    /// [`Hearing::holds`], for one rule.
    pub fn holds(
        &self,
        theory: &Theory,
        rule: &Rule,
        answer: &Answer,
        deadline: &Deadline,
    ) -> Result<Option<bool>, Failure> {
        self.hear(theory, answer, deadline).holds(rule)
    }

    /// What a function gives before anything is solved: `None` if that is undefined or rests on the answer.
    pub fn fixed_value(
        &self,
        theory: &Theory,
        function: &Arc<Function>,
        arguments: &[Term],
        deadline: &Deadline,
    ) -> Result<Option<Value>, Failure> {
        decided(self.hear(theory, &Answer::default(), deadline).evaluator.result("", function, arguments))
    }
}

impl<'a> Hearing<'a> {
    /// Whether a rule holds: `None` where that rests on a witness that the answer does not give.
    pub fn holds(&mut self, rule: &'a Rule) -> Result<Option<bool>, Failure> {
        truth(self.evaluator.result(&rule.label, &rule.formula, &[]))
    }

    /// From now on it ends as at its deadline, soon after it has taken so many steps in all.
    pub fn limit_steps(&mut self, most: u64) {
        self.evaluator.most_steps = most;
    }

    pub fn steps(&self) -> u64 {
        self.evaluator.steps
    }

    /// As [`holds`](Self::holds), for what a kind needs of a clue.
    pub fn is_met(&mut self, need: &'a Need) -> Result<Option<bool>, Failure> {
        truth(self.evaluator.result("", need.test(), &need.arguments))
            .map_err(|fault| fault.or_at(&need.span))
    }
}

fn truth(outcome: Evaluated) -> Result<Option<bool>, Failure> {
    match outcome {
        Err(Stop::Undefined) => Ok(Some(false)),
        outcome => decided(outcome.map(|value| matches!(value, Value::Bool(true)))),
    }
}

fn decided<T>(outcome: Evaluated<T>) -> Result<Option<T>, Failure> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(Stop::Undefined | Stop::Undecided) => Ok(None),
        Err(Stop::Error(error)) => Err(Failure::Input(error)),
        Err(Stop::Expired) => Err(Failure::Expired),
    }
}
