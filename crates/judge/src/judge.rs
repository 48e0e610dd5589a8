//! What can be asked of the judge.

use std::sync::Arc;

use clausoku_base::Deadline;
use clausoku_language::formula::{Function, Term};
use clausoku_language::puzzle::{Answer, Value};
use clausoku_language::rules::{Rule, Theory};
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

impl Judge {
    /// Whether a rule holds: `None` where that rests on a witness that the answer does not give.
    pub fn holds(
        &self,
        theory: &Theory,
        rule: &Rule,
        answer: &Answer,
        deadline: &Deadline,
    ) -> Result<Option<bool>, Failure> {
        let mut evaluator = Evaluator::new(&self.cache, Context::new(theory, answer), &rule.label, deadline);
        match evaluator.call(&rule.formula, &[]) {
            Err(Stop::Undefined) => Ok(Some(false)),
            outcome => decided(outcome.map(|value| value == Value::Bool(true))),
        }
    }

    /// What a function gives before anything is solved: `None` if that is undefined or rests on the answer.
    pub fn fixed_value(
        &self,
        theory: &Theory,
        function: &Arc<Function>,
        arguments: &[Term],
        deadline: &Deadline,
    ) -> Result<Option<Value>, Failure> {
        let blank = Answer::default();
        let mut evaluator = Evaluator::new(&self.cache, Context::new(theory, &blank), "", deadline);
        decided(evaluator.call(function, arguments))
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
