//! Which engine looks for solutions.

use std::sync::Arc;

use crate::backend;
use crate::backend::{Backend, BackendError};

/// How solutions are found. It changes no verdict and no count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Strategy {
    /// The native searches, joined by this SAT solver if the puzzle proves hard.
    Auto(Arc<dyn Backend>),
    /// The native searches alone: plain search, joined by one that learns.
    Native,
    /// This SAT solver, on what presolve leaves.
    Sat(Arc<dyn Backend>),
}

impl Default for Strategy {
    fn default() -> Self {
        Self::Auto(backend::default_backend())
    }
}

impl Strategy {
    /// `auto`, `cp` for the native search, or a SAT solver as [`backend::by_name`] reads it.
    ///
    /// Any program may be named, so `name` must not come from an untrusted source.
    pub fn by_name(name: &str) -> Result<Self, BackendError> {
        match name {
            "auto" => Ok(Self::default()),
            "cp" => Ok(Self::Native),
            _ => backend::by_name(name).map(Self::Sat),
        }
    }

    /// The solver for what only SAT can do.
    pub fn solver(&self) -> Arc<dyn Backend> {
        match self {
            Self::Auto(solver) | Self::Sat(solver) => Arc::clone(solver),
            Self::Native => backend::default_backend(),
        }
    }

    /// The solver for a certificate: this one's if it writes proofs, and otherwise the default.
    pub fn prover(&self) -> Arc<dyn Backend> {
        Some(self.solver()).filter(|solver| solver.writes_proofs()).unwrap_or_else(backend::default_backend)
    }
}
