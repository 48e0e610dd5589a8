//! The ways in which a query fails.

use std::fmt;

use clausoku_base::Expired;
use clausoku_encodings::cnf::{CLAUSE_LIMIT, EncodeError};
use clausoku_engine::Error as EngineError;
use clausoku_engine::backend::BackendError;
use clausoku_language::source::{Diagnostic, Failure};
use derive_more::{Display, From};
use serde::{Serialize, Serializer};

/// Why a question went unanswered.
#[derive(Debug, Display, From)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed, or past a limit.
    #[from]
    Input(Diagnostic),
    /// The deadline passed, or was cancelled.
    #[display("out of time")]
    Expired,
    /// The solver failed.
    #[from]
    Backend(BackendError),
    /// The compiler and the judge disagree. This is a bug, and no verdict is given.
    Internal(Diagnostic),
}

impl std::error::Error for Error {}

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

impl From<EngineError> for Error {
    fn from(fault: EngineError) -> Self {
        match fault {
            EngineError::Expired => Self::Expired,
            EngineError::Backend(fault) => Self::Backend(fault),
            EngineError::Encode(EncodeError::TooLarge { .. }) => {
                Self::input(format!("this takes the puzzle past the limit of {CLAUSE_LIMIT} clauses"))
            }
            EngineError::Encode(fault) => Diagnostic::new(fault.to_string())
                .with_hint("choose `connectivity=elimination` or `connectivity=ranks`")
                .into(),
        }
    }
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.diagnostic().serialize(serializer)
    }
}

impl Error {
    /// The message, with its place and its hint where it has them.
    pub fn diagnostic(&self) -> Diagnostic {
        match self {
            Self::Input(fault) | Self::Internal(fault) => fault.clone(),
            other => Diagnostic::new(other.to_string()),
        }
    }

    /// A fault of the input that has no place in it.
    pub(crate) fn input(message: impl fmt::Display) -> Self {
        Self::Input(Diagnostic::new(message.to_string()))
    }

    /// `what` is a fault of the product, and not of the puzzle.
    pub(crate) fn internal(what: impl fmt::Display) -> Self {
        Self::Internal(Diagnostic::internal(what))
    }
}
