//! The result for one puzzle, ready to print: a line of JSON, or words and the messages beside them.

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;
use serde_with::skip_serializing_none;

use super::destination::Written;
use super::status::Status;
use crate::Diagnostic;
use crate::request::{Findings, Ratings, Response};

/// A response, with what only the command knows.
#[skip_serializing_none]
#[derive(Default, Serialize)]
pub struct Line {
    pub source: String,
    pub number: Option<usize>,
    #[serde(flatten)]
    pub response: Response,
    #[serde(flatten)]
    pub written: Option<Written>,
    pub interrupted: Option<bool>,
}

pub struct Report {
    pub status: Status,
    pub ratings: Option<Ratings>,
    result: Vec<u8>,
    /// For standard error.
    messages: Vec<String>,
}

impl Report {
    /// The time is asked for last, so that it covers writing the rest.
    pub fn json(line: Line, status: Status, elapsed: impl FnOnce() -> Duration) -> Self {
        let mut result = Vec::with_capacity(512);
        serde_json::to_writer(&mut result, &line).expect("memory can be written");
        result.pop();
        _ = writeln!(result, r#","ms":{:?}}}"#, elapsed().as_micros() as f64 / 1e3);
        Self { status, ratings: ratings(line.response), result, messages: vec![] }
    }

    pub fn text(words: String, response: Response, status: Status) -> Self {
        let error = response.error.as_ref().map(|error| error.diagnostic().render_error());
        let messages = response.warnings.iter().map(Diagnostic::render_warning).chain(error).collect();
        Self { status, ratings: ratings(response), result: words.into(), messages }
    }

    pub fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.result)?;
        if !self.messages.is_empty() {
            out.flush()?;
        }
        // A closed standard error must not lose the results or change the status.
        _ = self.messages.iter().try_for_each(|message| writeln!(anstream::stderr(), "{message}"));
        Ok(())
    }
}

fn ratings(response: Response) -> Option<Ratings> {
    if let Some(Findings::Rated(ratings)) = response.findings { Some(ratings) } else { None }
}
