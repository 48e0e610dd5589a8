//! What can be asked of the evaluator.

use std::sync::Arc;

use clausoku_base::Deadline;
use clausoku_language::formula::{Function, Primitive, Term};
use clausoku_language::puzzle::{Answer, Value};
use clausoku_language::rules::{Rule, Theory};
use clausoku_language::source::Failure;

use crate::board_terms::Memory;
use crate::evaluator::{Evaluator, Stop};

/// One that is kept is quicker on a board that it has seen, and gives the same results.
#[derive(Debug, Default)]
pub struct Judge {
    memory: Memory,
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
        match Evaluator::new(&self.memory, theory, answer, &rule.label, deadline).call(&rule.formula, &[]) {
            Ok(value) => Ok(Some(value == Value::Bool(true))),
            Err(Stop::Undefined) => Ok(Some(false)),
            Err(Stop::Undecided) => Ok(None),
            Err(Stop::Fault(fault)) => Err(Failure::Input(fault)),
            Err(Stop::Expired) => Err(Failure::Expired),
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
        match Evaluator::new(&self.memory, theory, &Answer::default(), "", deadline).call(function, arguments)
        {
            Ok(value) => Ok(Some(value)),
            Err(Stop::Undefined | Stop::Undecided) => Ok(None),
            Err(Stop::Fault(fault)) => Err(Failure::Input(fault)),
            Err(Stop::Expired) => Err(Failure::Expired),
        }
    }

    /// What a primitive that reads nothing of the answer gives, unless it is undefined or a fault.
    pub(crate) fn fixed_result(
        &self,
        theory: &Theory,
        primitive: Primitive,
        operands: &[Value],
    ) -> Option<Value> {
        Evaluator::new(&self.memory, theory, &Answer::default(), "", &Deadline::never())
            .primitive(primitive, operands)
            .ok()
    }
}
