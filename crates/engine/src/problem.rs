//! A model with some facts, as each engine takes it: a native search, or a model for SAT.

use std::sync::{Arc, OnceLock};

use clausoku_base::{Deadline, Expired};
use clausoku_encodings::cnf::{EncodeError, Encodings};
use clausoku_encodings::model::{Constraint, Literal, Model, Var};

use crate::backend::BackendError;
use crate::cp::{Goal, Network, Probe, Search};
use crate::strategy::Strategy;

/// The place that each variable of the model takes in its domain.
pub type Places = Vec<usize>;

/// Clones share the model and its propagators, so problems that differ only in their facts cost little.
#[derive(Clone, Debug)]
pub struct Problem {
    pub model: Arc<Model>,
    pub facts: Vec<Fact>,
    /// The origin of what is assumed or derived, which comes from no one constraint.
    pub derived: usize,
    /// The variables that the native search branches on first.
    pub leading: Arc<[Var]>,
    /// The variables that a SAT solver decides first.
    pub decisions: Arc<[Var]>,
    pub settings: Settings,
    /// Made on first use.
    network: Arc<OnceLock<Arc<Network>>>,
}

/// A literal that holds in every solution.
#[derive(Clone, Copy, Debug)]
pub struct Fact {
    pub literal: Literal,
    pub origin: usize,
}

/// How to search. None of this changes which solutions there are.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub strategy: Strategy,
    /// Whether [`Strategy::Sat`] narrows the model by propagation before it is encoded.
    pub presolve: bool,
    pub encodings: Encodings,
    /// Whether [`Strategy::Auto`] runs its engines at once, and not in turns.
    pub is_parallel: bool,
    pub seed: u64,
    pub thresholds: Thresholds,
}

/// Where searches change their ways. These change no result, so tests draw small ones as well.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// The work that plain search does before the learner joins it, on a model that does not favour learning.
    pub learning_start: u64,
    /// The work that the native searches do before SAT joins them.
    pub head_start: u64,
    /// The most solutions that the engines tell each other of. The one that found more then goes on
    /// alone, though the others are called in afresh if plain search stalls again.
    pub most_shared: usize,
    /// Fewer would start too many solvers, and more would slow each of them.
    pub solutions_in_a_cube: usize,
    /// The most solutions that are listed before candidates are assumed one by one.
    pub most_listed: u64,
    /// Whether the learner verifies each reason by exhaustive search, and panics at a false one. It is very slow.
    pub checks_reasons: bool,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self {
            learning_start: 1_500_000,
            head_start: 400_000_000,
            most_shared: 500,
            solutions_in_a_cube: 400,
            most_listed: 400,
            checks_reasons: false,
        }
    }
}

/// Why a search ended without an answer.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("out of time")]
    Expired,
    #[error(transparent)]
    Backend(#[from] BackendError),
    /// The model cannot be written as clauses.
    #[error(transparent)]
    Encode(EncodeError),
}

impl From<Expired> for Error {
    fn from(_: Expired) -> Self {
        Self::Expired
    }
}

impl From<EncodeError> for Error {
    fn from(fault: EncodeError) -> Self {
        match fault {
            EncodeError::TooLarge { .. } | EncodeError::Incomplete => Self::Encode(fault),
            _ => Self::Expired,
        }
    }
}

impl Problem {
    /// With no facts yet.
    pub fn new(
        model: Arc<Model>,
        derived: usize,
        leading: Vec<Var>,
        decisions: Vec<Var>,
        settings: Settings,
    ) -> Self {
        Self {
            model,
            facts: vec![],
            derived,
            leading: leading.into(),
            decisions: decisions.into(),
            settings,
            network: Arc::default(),
        }
    }

    /// With these in place of its own.
    pub fn with_facts(&self, facts: Vec<Fact>) -> Self {
        Self { facts, ..self.clone() }
    }

    /// The native search for the solutions in which the `assumed` literals hold.
    pub fn search(
        &self,
        assumed: &[Literal],
        compared: &[Var],
        deadline: &Deadline,
    ) -> Result<Search<'_>, Expired> {
        let facts = Vec::from_iter(self.facts.iter().map(|fact| fact.literal).chain(assumed.iter().copied()));
        let goal = Goal { facts: &facts, compared, leading: &self.leading, seed: self.settings.seed };
        Ok(Search::new(&self.model, self.network(deadline)?, &goal))
    }

    /// Propagation within `base`, without the facts.
    pub fn probe(&self, base: &[u64], deadline: &Deadline) -> Result<Probe, Expired> {
        Probe::new(self.network(deadline)?, base, deadline)
    }

    fn network(&self, deadline: &Deadline) -> Result<Arc<Network>, Expired> {
        if let Some(network) = self.network.get() {
            return Ok(Arc::clone(network));
        }
        let network = Network::new(&self.model, deadline)?;
        Ok(Arc::clone(self.network.get_or_init(|| network.into())))
    }

    /// What a SAT backend is given: the whole model, or what presolve leaves of it.
    pub fn model_for_sat(
        &self,
        assumed: &[Literal],
        compared: &[Var],
        deadline: &Deadline,
    ) -> Result<Model, Expired> {
        match self.settings.presolve {
            true => self.search(assumed, compared, deadline)?.presolve(self.derived, deadline),
            false => Ok(self.whole_model(assumed)),
        }
    }

    /// The model with the `assumed` literals and the facts.
    pub fn whole_model(&self, assumed: &[Literal]) -> Model {
        let mut model = Model::clone(&self.model);
        let assumed = assumed.iter().map(|&literal| Fact { literal, origin: self.derived });
        for Fact { literal, origin } in assumed.chain(self.facts.iter().copied()) {
            model.post(Constraint::Clause(vec![literal]), None, origin);
        }
        model
    }
}
