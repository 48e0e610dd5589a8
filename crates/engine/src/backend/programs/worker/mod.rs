//! Solvers that cannot be interrupted, run in a child process that can be killed.
//!
//! The parent keeps every clause, so it can check each model and bring a new child up to date after
//! killing one. The child ends when its standard input closes, and so never outlives its parent.

mod child;
mod parent;
mod protocol;

pub use child::serve_worker;
pub use parent::set_worker_program;

use super::splr::SPLR;
use super::varisat::VARISAT;
use crate::backend::solver::{Assignment, Lit};

/// The first argument of a worker process. The second is for [`serve_worker`].
pub const WORKER_SUBCOMMAND: &str = "__worker";

/// A solver library that runs in a worker.
#[derive(Clone, Copy, Debug)]
pub(super) struct Engine {
    pub name: &'static str,
    pub search: fn() -> Box<dyn Search>,
}

impl Engine {
    pub fn named(name: &str) -> Option<Self> {
        [VARISAT, SPLR].into_iter().find(|engine| engine.name == name)
    }
}

/// A solver that knows no deadline.
pub(super) trait Search {
    fn add_clause(&mut self, clause: &[Lit]);

    /// A model, or `None` if there is none.
    fn find_model(&mut self, assumptions: &[Lit]) -> Reply;
}

type Reply = Result<Option<Assignment>, String>;
