//! SAT solvers behind one interface.
//!
//! A [`Backend`] is a kind of solver, and starts a [`Solver`] for each formula. All of them take
//! clauses between solves, take assumptions and stop at a deadline; [`Capabilities`] tells only
//! which of these come cheaply. Once a solve has returned, nothing goes on computing.
//!
//! ```
//! use clausoku::Deadline;
//! use clausoku::backend::{self, Lit, Outcome, Setup};
//!
//! let (a, b) = (Lit::positive(0), Lit::positive(1));
//! let mut solver = backend::by_name("batsat")?.start(&Setup::new(2))?;
//! solver.add_clause(&[a, b]);
//! let outcome = solver.solve(&[!a], &Deadline::never())?;
//! assert!(matches!(outcome, Outcome::Satisfiable(model) if model.value(b)));
//! # Ok::<(), backend::BackendError>(())
//! ```

mod batsat;
#[cfg(feature = "cadical")]
mod cadical;
mod external;
mod formula;
mod loading;
mod output;
mod process;
mod splr;
mod varisat;
mod worker;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use clausoku_encodings::Deadline;
pub use rustsat::types::Lit;

use crate::source::{printable, suggestion};
use external::External;
pub(crate) use loading::{Timed, load};
pub(crate) use output::read_solver_output;
use worker::Engine;
pub use worker::{WORKER_SUBCOMMAND, serve_worker, set_worker_program};

/// A kind of SAT solver.
pub trait Backend: Send + Sync + fmt::Debug {
    /// What users call it.
    fn name(&self) -> &str;

    /// What it does natively.
    fn capabilities(&self) -> Capabilities;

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

    /// Solves the DIMACS file `formula`. If that is unsatisfiable, it writes a proof in the text form
    /// of LRAT to the file `proof`. A backend without [`Capabilities::proofs`] refuses.
    fn prove(
        &self,
        formula: &Path,
        proof: &Path,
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
    /// Without [`Capabilities::cores`], every one may.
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

/// What a backend does natively. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capabilities {
    /// What one solve learns serves the next. Otherwise each solve is a fresh run.
    pub incremental: bool,
    /// Assumptions are native. Otherwise they are unit clauses in a fresh run.
    pub assumptions: bool,
    /// The search stops by itself at the deadline. Otherwise its process is killed.
    pub interruption: bool,
    /// It can tell which assumptions a refutation needed.
    pub cores: bool,
    /// It can [prove](Backend::prove) a refutation.
    pub proofs: bool,
}

impl Capabilities {
    const NONE: Self =
        Self { incremental: false, assumptions: false, interruption: false, cores: false, proofs: false };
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
    values: Vec<bool>,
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
    fn of_solver(name: &str, fault: impl fmt::Display) -> Self {
        Self::new(format!("the solver `{name}` {fault}"))
    }
}

impl fmt::Display for BackendError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for BackendError {}

const NAMES: [&str; 4] = ["cadical", "batsat", "varisat", "splr"];

/// The backend called `cadical`, `batsat`, `varisat` or `splr`, or else the external DIMACS solver
/// with this command line. The prefix `external:` forces the second reading.
///
/// Any program may be named, so `name` must not come from an untrusted source.
pub fn by_name(name: &str) -> Result<Arc<dyn Backend>, BackendError> {
    if let Some(engine) = Engine::named(name) {
        return Ok(Arc::new(engine));
    }
    match name {
        #[cfg(feature = "cadical")]
        "cadical" => Ok(Arc::new(cadical::Cadical)),
        #[cfg(not(feature = "cadical"))]
        "cadical" => Err(BackendError::new(
            "this build has no CaDiCaL: rebuild with the `cadical` feature, \
             or run an installed one as `external:cadical`",
        )),
        "batsat" => Ok(Arc::new(batsat::Batsat)),
        _ => external_by_command(name),
    }
}

/// CaDiCaL if it is built in, and otherwise batsat.
pub fn default_backend() -> Arc<dyn Backend> {
    #[cfg(feature = "cadical")]
    return Arc::new(cadical::Cadical);
    #[cfg(not(feature = "cadical"))]
    return Arc::new(batsat::Batsat);
}

fn external_by_command(name: &str) -> Result<Arc<dyn Backend>, BackendError> {
    let forced = name.strip_prefix("external:");
    let fault = match External::new(name, forced.unwrap_or(name)) {
        Ok(external) => return Ok(Arc::new(external)),
        Err(fault) => fault,
    };
    if forced.is_some() {
        return Err(BackendError::new(format!("cannot use the backend `{name}`: {fault}")));
    }
    let hint = suggestion(name, NAMES).map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
    Err(BackendError::new(format!(
        "unknown backend `{name}` ({fault}): choose auto, cp, {} or the command of a DIMACS solver{hint}",
        NAMES.join(", ")
    )))
}
