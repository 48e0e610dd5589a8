//! The ways to the engine. Each says which clue is to blame if the clauses are too many.

use std::cmp::Reverse;

use clausoku_base::Deadline;
use clausoku_encodings::cnf::{EncodeError, Encoding};
use clausoku_encodings::model::{Model, Var};
use clausoku_engine::{Oracle, Sat};
use clausoku_language::rules::{Role, Rule};
use itertools::Itertools;

use super::compiled::{BLOCKING, Compiled, GIVENS};
use super::error::Error;

impl Compiled {
    pub(crate) fn oracle<'a>(&'a self, deadline: &'a Deadline) -> Result<Oracle<'a>, Error> {
        Oracle::start(&self.problem, &self.compared, deadline).map_err(|fault| self.located(fault))
    }

    /// `model` has the variables of this puzzle.
    pub(crate) fn sat(&self, model: &Model, deadline: &Deadline) -> Result<Sat, Error> {
        Sat::start(&self.problem, model, deadline).map_err(|fault| self.located(fault))
    }

    /// The model with the givens, and the variables that are compared: all that a verdict or a count depends on.
    pub fn model(&self) -> (Model, Vec<Var>) {
        (self.problem.whole_model(&[]), self.compared.to_vec())
    }

    /// The whole puzzle as clauses that stand alone.
    pub(crate) fn encode(&self, deadline: &Deadline) -> Result<Encoding, Error> {
        self.encode_model(&self.problem.whole_model(&[]), deadline)
    }

    /// The same for another `model` that has the puzzle's variables.
    pub(crate) fn encode_model(&self, model: &Model, deadline: &Deadline) -> Result<Encoding, Error> {
        self.options.encodings.encode(model, &self.shown(), deadline).map_err(|fault| self.located(fault))
    }

    /// The variables of the answer, whatever is compared, so that their numbers never depend on that.
    pub(crate) fn shown(&self) -> Vec<Var> {
        let mut vars = self.grounding.cell_vars().map(|(_, var)| var).collect_vec();
        self.unknowns(|role| role != Role::Hidden).for_each(|(_, readout)| readout.gather_vars(&mut vars));
        vars.into_iter().unique().collect()
    }

    /// The kind of rule that a constraint came from, or in brackets what else it did.
    pub(crate) fn kind_of(&self, origin: usize) -> &str {
        match origin.checked_sub(self.problem.derived) {
            None => &self.theory.rules[origin].kind,
            Some(0) => "(implied)",
            Some(GIVENS) => "(givens)",
            Some(BLOCKING) => "(blocking)",
            Some(_) => "(symmetry)",
        }
    }

    /// Names the lines with the largest shares of the model, if the setter has rules of their own. A constraint
    /// counts as much as its variables have values.
    pub(crate) fn costliest(&self) -> Option<String> {
        self.theory.rules.iter().any(|rule| rule.kind == "rule").then_some(())?;
        let model = &self.grounding.model;
        let lines = self.theory.rules.iter().map(Rule::line).collect_vec();
        let sizes = model.constraints().iter().filter_map(|posted| {
            Some((
                *lines.get(posted.origin)?,
                posted.vars().map(|var| model.domain(var).len()).sum::<usize>(),
            ))
        });
        let sizes = sizes.into_grouping_map().sum();
        let total = sizes.values().sum::<usize>().max(1);
        let largest = sizes.into_iter().sorted_by_key(|&(line, size)| (Reverse(size), line)).take(3);
        let shares = largest.enumerate().filter(|(rank, (_, size))| *rank == 0 || 10 * size >= total);
        let shares =
            shares.map(|(_, (line, size))| format!("line {line} ({}%)", 100 * size / total)).join(", ");
        (!shares.is_empty()).then(|| format!("most of the constraints come from {shares}"))
    }

    pub(crate) fn located(&self, fault: impl Into<clausoku_engine::Error>) -> Error {
        let fault = fault.into();
        let blamed = match fault {
            clausoku_engine::Error::Encode(EncodeError::TooLarge { origin }) => self.theory.rules.get(origin),
            _ => None,
        };
        match (fault.into(), blamed) {
            (Error::Input(fault), Some(rule)) => match self.costliest() {
                Some(costliest) => fault.at(&rule.span).with_hint(costliest).into(),
                None => fault.at(&rule.span).into(),
            },
            (fault, _) => fault,
        }
    }
}
