//! The ways in which a query fails.

use std::borrow::Cow;
use std::fmt;

use clausoku_base::Expired;
use clausoku_encodings::cnf::{CLAUSE_LIMIT, EncodeError};
use clausoku_engine::backend::BackendError;
use clausoku_language::source::{Diagnostic, Failure};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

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
    /// The compiler and the judge disagree. This is a bug, and no verdict is given.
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

impl From<clausoku_engine::Error> for Error {
    fn from(fault: clausoku_engine::Error) -> Self {
        match fault {
            clausoku_engine::Error::Expired => Self::Expired,
            clausoku_engine::Error::Backend(fault) => Self::Backend(fault),
            clausoku_engine::Error::Encode(EncodeError::TooLarge { .. }) => {
                Diagnostic::new(format!("this takes the puzzle past the limit of {CLAUSE_LIMIT} clauses"))
                    .into()
            }
            clausoku_engine::Error::Encode(fault) => Diagnostic::new(fault.to_string())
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

impl JsonSchema for Error {
    fn schema_name() -> Cow<'static, str> {
        Diagnostic::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Diagnostic::json_schema(generator)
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

    /// `what` is a fault of the product, and not of the puzzle.
    pub(crate) fn internal(what: impl fmt::Display) -> Self {
        Self::Internal(Diagnostic::internal(what))
    }
}
