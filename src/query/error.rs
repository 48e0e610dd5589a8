//! The ways in which a query fails.

use std::fmt;

use clausoku_encodings::Expired;

use crate::backend::BackendError;
use crate::source::{Diagnostic, Failure};

/// Why a question went unanswered.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed, or past a limit.
    Input(Diagnostic),
    /// The deadline passed, or was cancelled.
    Expired,
    /// The solver failed.
    Backend(BackendError),
    /// The compiler and the evaluator disagree. This is a bug, and no verdict is given.
    Internal(Diagnostic),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(fault) | Self::Internal(fault) => fault.fmt(f),
            Self::Expired => f.write_str("out of time"),
            Self::Backend(fault) => fault.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl From<Diagnostic> for Error {
    fn from(fault: Diagnostic) -> Self {
        Self::Input(fault)
    }
}

impl From<BackendError> for Error {
    fn from(fault: BackendError) -> Self {
        Self::Backend(fault)
    }
}

impl From<Expired> for Error {
    fn from(_: Expired) -> Self {
        Self::Expired
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Input(fault) => Self::Input(fault),
            Failure::Expired => Self::Expired,
        }
    }
}

impl Error {
    /// `what` is a fault of the product, and not of the puzzle.
    pub(crate) fn internal(what: impl fmt::Display) -> Self {
        Self::Internal(Diagnostic::internal(what))
    }
}
