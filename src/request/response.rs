//! What a front end is told.

use clausoku_formats::Solution;
use clausoku_language::puzzle::Format;
use clausoku_language::source::Diagnostic;
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;

use super::findings::Findings;
use crate::certificate::Certificate;
use crate::compile::Error;
use crate::verdicts::{Stored, Verdict};

/// All that came of a request. A field that has nothing to say is left out of its JSON.
#[skip_serializing_none]
#[derive(Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Response {
    /// The puzzle's title.
    pub title: Option<String>,
    /// The format that the puzzle was read as.
    pub format: Option<Format>,
    /// Its size and its clues, in words.
    pub loaded: Option<String>,
    /// The cube that the result is about, as in `3/64`.
    pub cube: Option<String>,
    /// How many solutions there are, where the query asks that or has no result because of it.
    pub verdict: Option<Verdict>,
    /// What is particular to the query.
    #[serde(flatten)]
    pub findings: Option<Findings>,
    /// Solutions that the judge has accepted.
    pub solutions: Option<Vec<Solution>>,
    /// What the puzzle's stored solution is.
    pub stored: Option<Stored>,
    /// Sentences that qualify the result.
    pub notes: Vec<String>,
    /// A puzzle that was written.
    pub text: Option<String>,
    /// An export.
    pub dimacs: Option<String>,
    /// The picture of the result.
    pub svg: Option<String>,
    /// A certificate that has been verified.
    pub certificate: Option<Certificate>,
    /// The solver that made its proof.
    pub prover: Option<String>,
    /// Why the work stopped short. A verdict that was reached before that still stands.
    #[schemars(with = "Option<Diagnostic>")]
    pub error: Option<Error>,
    /// What was not read, what was assumed, and likely slips. They belong beside any result.
    pub warnings: Vec<Diagnostic>,
}

impl<E: Into<Error>> From<E> for Response {
    fn from(error: E) -> Self {
        Self { error: Some(error.into()), ..Self::default() }
    }
}
