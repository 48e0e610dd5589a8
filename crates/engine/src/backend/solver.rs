//! What a SAT solver must do to be a backend.

use std::fmt;

use clausoku_base::{Deadline, printable};
pub use rustsat::types::Lit;

/// A kind of SAT solver.
pub trait Backend: Send + Sync + fmt::Debug {
    /// What users call it.
    fn name(&self) -> &str;

    /// A solver with no clauses yet, for use in the calling thread.
    fn start(&self, setup: &Setup) -> Result<Box<dyn Solver>, BackendError>;

    /// The same, or `None` if the deadline passes first. It is for a backend that is slow to make room for many variables.
    fn start_before(
        &self,
        setup: &Setup,
        deadline: &Deadline,
    ) -> Result<Option<Box<dyn Solver>>, BackendError> {
        _ = deadline;
        self.start(setup).map(Some)
    }

    /// Whether it can [`prove`](Self::prove).
    fn writes_proofs(&self) -> bool {
        false
    }

    /// Solves the DIMACS text `formula`. If that is unsatisfiable, it puts a proof in `proof`, in the text form of LRAT.
    fn prove(
        &self,
        formula: &[u8],
        proof: &mut Vec<u8>,
        setup: &Setup,
        deadline: &Deadline,
    ) -> Result<Outcome, BackendError> {
        _ = (formula, proof, setup, deadline);
        Err(BackendError::of_solver(
            self.name(),
            "writes no proofs: they need a build with the `cadical` feature",
        ))
    }
}

/// A growing formula that can be solved any number of times.
///
/// Clauses and assumptions may repeat a literal, hold both signs of a variable, and use variables
/// beyond those of the [`Setup`].
pub trait Solver {
    /// Adds a clause for good. The empty clause makes the formula unsatisfiable.
    fn add_clause(&mut self, clause: &[Lit]);

    /// Solves with `assumptions` held true for this call alone.
    ///
    /// The solver can be used again after any [`Outcome`].
    fn solve(&mut self, assumptions: &[Lit], deadline: &Deadline) -> Result<Outcome, BackendError>;

    /// Lets the next solve end as [`Outcome::Interrupted`] after so many conflicts. A solver may ignore this.
    fn limit_conflicts(&mut self, conflicts: u64) {
        _ = conflicts;
    }

    /// Just after [`Outcome::Unsatisfiable`]: whether the refutation may have needed this assumption.
    /// For a solver that gives no cores, every one may.
    fn needed(&mut self, assumption: Lit) -> bool {
        _ = assumption;
        true
    }
}

/// What is known of a formula before its clauses. These are hints: none changes a verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// How many variables the formula starts with.
    pub variables: usize,
    /// How many of the lowest variables are one-hot choices, such as a cell's digit. They are best
    /// decided first, and later clauses will mention them.
    pub decisions: usize,
    /// Varies the search: a solver's random choices, or else the order in which it gets the clauses.
    pub seed: u64,
}

impl Setup {
    /// A formula over so many variables, with no decisions and seed 0.
    pub fn new(variables: usize) -> Self {
        Self { variables, decisions: 0, seed: 0 }
    }

    /// Sets [`decisions`](Self::decisions).
    #[must_use]
    pub fn with_decisions(self, decisions: usize) -> Self {
        Self { decisions, ..self }
    }

    /// Sets [`seed`](Self::seed).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// How a solve ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// This assignment satisfies the clauses and the assumptions.
    Satisfiable(Assignment),
    /// No assignment does.
    Unsatisfiable,
    /// The deadline, or a limit on conflicts, came first.
    Interrupted,
}

/// A value for every variable. It is collected from the values of variables 0, 1, 2 and so on;
/// all further variables are false.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assignment {
    /// Never ends in `false`, so that equal assignments compare equal.
    pub(super) values: Vec<bool>,
}

impl Assignment {
    /// Whether the literal is true.
    pub fn value(&self, literal: Lit) -> bool {
        self.values.get(literal.vidx()).is_some_and(|&value| value) == literal.is_pos()
    }
}

impl FromIterator<bool> for Assignment {
    fn from_iter<I: IntoIterator<Item = bool>>(values: I) -> Self {
        let mut values = Vec::from_iter(values);
        values.truncate(values.iter().rposition(|&value| value).map_or(0, |last| last + 1));
        Self { values }
    }
}

/// A solver could not be found or run, or its answer cannot be believed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BackendError {
    message: String,
}

impl BackendError {
    /// An error with this message, put on one line and made safe for a terminal.
    pub fn new(message: impl AsRef<str>) -> Self {
        Self { message: printable(message.as_ref()) }
    }

    /// `fault` continues a sentence whose subject is the solver.
    pub(crate) fn of_solver(name: &str, fault: impl fmt::Display) -> Self {
        Self::new(format!("the solver `{name}` {fault}"))
    }
}

impl fmt::Display for BackendError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for BackendError {}
