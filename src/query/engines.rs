//! A compiled puzzle as each engine takes it: a native search, or a model and its clauses.
//!
//! The grounding is shared among puzzles, so the givens and the choice of a shade join it only here.

use std::sync::Arc;

use clausoku_encodings::cnf::{self, EncodeError, Encoding, Encodings};
use clausoku_encodings::model::{Constraint, Literal, Model, Var};
use clausoku_encodings::propagate::{Goal, Network, Search};
use clausoku_encodings::{Deadline, Expired};
use itertools::Itertools;

use super::{Compiled, Error};
use crate::ground::Grounding;
use crate::rules::{Role, Rule};
use crate::source::Diagnostic;

/// What a constraint came from.
pub(super) enum Origin<'a> {
    Rule(&'a Rule),
    Implied,
    Givens,
    Symmetry,
}

impl Compiled {
    fn network(&self, deadline: &Deadline) -> Result<&(Arc<Network>, Vec<Var>), Expired> {
        if let Some(made) = self.network.get() {
            return Ok(made);
        }
        let network = Network::new(&self.grounding.model, deadline)?;
        let Grounding { unknowns, witnesses, .. } = &*self.grounding;
        let mut leading = self.grounding.cell_vars().map(|own| own.1).collect_vec();
        unknowns
            .iter()
            .chain(witnesses.iter().map(|own| &own.2))
            .for_each(|own| own.gather_vars(&mut leading));
        Ok(self.network.get_or_init(|| (network.into(), leading)))
    }

    /// The native search for the solutions in which `facts` hold.
    pub(crate) fn search(
        &self,
        facts: &[Literal],
        compared: &[Var],
        deadline: &Deadline,
    ) -> Result<Search<'_>, Expired> {
        let (network, leading) = self.network(deadline)?;
        let facts = [&self.givens[..], &self.symmetry, facts].concat();
        let goal = Goal { facts: &facts, compared, leading, seed: self.options.seed };
        Ok(Search::new(&self.grounding.model, network.clone(), &goal))
    }

    /// What a SAT backend is given: the whole model, or what presolve leaves of it.
    pub(super) fn model_for_sat(
        &self,
        facts: &[Literal],
        compared: &[Var],
        deadline: &Deadline,
    ) -> Result<Model, Expired> {
        match self.options.presolve {
            true => self.search(facts, compared, deadline)?.presolve(self.theory.rules.len(), deadline),
            false => Ok(self.whole_model(facts)),
        }
    }

    /// The model with the givens, and with `facts`.
    pub(super) fn whole_model(&self, facts: &[Literal]) -> Model {
        let mut model = self.grounding.model.clone();
        for (origin, literals) in (self.theory.rules.len()..).zip([facts, &self.givens, &self.symmetry]) {
            literals.iter().for_each(|&literal| model.post(Constraint::Clause(vec![literal]), None, origin));
        }
        model
    }

    pub(super) fn origin(&self, origin: usize) -> Origin<'_> {
        match origin.checked_sub(self.theory.rules.len()) {
            None => Origin::Rule(&self.theory.rules[origin]),
            Some(0) => Origin::Implied,
            Some(1) => Origin::Givens,
            Some(_) => Origin::Symmetry,
        }
    }

    /// The variables of the answer, whatever is compared, so that their numbers never depend on that.
    pub(super) fn shown(&self) -> Vec<Var> {
        let mut vars = self.grounding.cell_vars().map(|own| own.1).collect_vec();
        self.unknowns(|role| role != Role::Hidden).for_each(|(_, readout)| readout.gather_vars(&mut vars));
        vars.into_iter().unique().collect()
    }

    /// The whole puzzle as clauses that stand alone.
    pub(super) fn encode(&self, deadline: &Deadline) -> Result<Encoding, Error> {
        let encoding = self.options.encodings.encode(&self.whole_model(&[]), &self.shown(), deadline);
        encoding.map_err(|fault| self.refusal(fault))
    }

    /// `model` has the variables of this puzzle.
    pub(super) fn encode_for_search(
        &self,
        model: &Model,
        encodings: Encodings,
        deadline: &Deadline,
    ) -> Result<Encoding, EncodeError> {
        encodings.encode_for_search(model, &self.grounding.digit_vars(), deadline)
    }

    pub(super) fn refusal(&self, fault: EncodeError) -> Error {
        match fault {
            EncodeError::TooLarge { origin } => {
                let fault = Diagnostic::new(format!(
                    "this takes the puzzle past the limit of {} clauses",
                    cnf::CLAUSE_LIMIT
                ));
                Error::Input(if let Origin::Rule(rule) = self.origin(origin) {
                    fault.at(&rule.span)
                } else {
                    fault
                })
            }
            EncodeError::Incomplete => Error::Input(
                Diagnostic::new(fault.to_string())
                    .with_hint("choose `connectivity=elimination` or `connectivity=ranks`"),
            ),
            _ => Error::Expired,
        }
    }
}
