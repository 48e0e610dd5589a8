//! The routes that take a puzzle. Each is named after a command, and stands for one request.

use std::io::{Cursor, Write};
use std::num::{NonZeroU64, NonZeroUsize};

use hyper::StatusCode;
use serde::Deserialize;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::reply::{self, Refusal, Reply};
use crate::request::{Query, Request, Response, Text};
use crate::{Certificate, Diagnostic, Error, Trust, Verdict};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fields {
    pub text: String,
    /// Where a count stops.
    limit: Option<NonZeroU64>,
    /// Which step to explain.
    step: Option<NonZeroUsize>,
}

pub fn is_route(name: &str) -> bool {
    Fields::default().take_query(name).is_some()
}

impl Fields {
    /// It takes the fields that the route has a use for.
    fn take_query(&mut self, route: &str) -> Option<Query> {
        Some(match route {
            "convert" => Query::Open {},
            "render" => Query::Describe {},
            "unique" => Query::Unique { cube: None },
            "candidates" => Query::Candidates { cap: None },
            "count" => Query::Count { limit: self.limit.take(), cube: None },
            "conflict" => Query::Conflict {},
            "minimise" => Query::Minimise { write: false },
            "explain" => Query::Step { number: self.step.take().unwrap_or(NonZeroUsize::MIN) },
            "export" => Query::Export(Default::default()),
            "certificate" => Query::Certify { trust: Trust::Rules },
            _ => return None,
        })
    }

    pub fn take_request(&mut self, route: &str) -> Result<Request, Refusal> {
        let query = self.take_query(route).ok_or_else(Refusal::no_route)?;
        let Self { text, limit, step } = self;
        if let Some(field) = limit.map(|_| "limit").or(step.map(|_| "step")) {
            return Err(Refusal::bad_request(format!("`{route}` takes no `{field}`")));
        }
        let mut request =
            Request::new(Text { name: "puzzle".into(), text: text.clone().into() }.into(), query);
        request.picture = !matches!(request.query, Query::Certify { .. });
        Ok(request)
    }
}

/// A file holds the warnings itself, as comments of its DIMACS.
pub fn reply(query: &Query, text: &str, mut response: Response) -> Result<Reply, Refusal> {
    let conflict = |words| (StatusCode::CONFLICT, Diagnostic::new(words).into());
    let out_of_time = || {
        (StatusCode::GATEWAY_TIMEOUT, Diagnostic::new("out of time: `serve --timeout` allows more").into())
    };
    let (status, error) = match (query, response.verdict, response.error.take()) {
        // The verdict stands even if its picture runs out of time, or a kind's drawing has a fault.
        (Query::Unique { .. }, Some(_), _) => return Ok(reply::json(&response)),
        (_, _, Some(Error::Expired)) | (_, Some(Verdict::Unknown), _) => out_of_time(),
        (_, _, Some(error @ Error::Input(_))) => (StatusCode::UNPROCESSABLE_ENTITY, error),
        (_, _, Some(error)) => (StatusCode::INTERNAL_SERVER_ERROR, error),
        (Query::Minimise { .. }, Some(Verdict::Multiple | Verdict::None), _) => {
            conflict("only a unique puzzle has redundant clues")
        }
        (Query::Step { .. }, Some(Verdict::None), _) => conflict("a puzzle with no solution has no hints"),
        (Query::Certify { .. }, Some(Verdict::Multiple), _) => {
            conflict("a puzzle with several solutions has no certificate")
        }
        _ => {
            return match (response.dimacs.take(), &response.certificate) {
                (Some(dimacs), _) => Ok(reply::ok("text/plain; charset=utf-8", dimacs)),
                (_, Some(certificate)) => match zipped(certificate, text) {
                    Ok(archive) => Ok(reply::ok("application/zip", archive)),
                    Err(fault) => Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, fault.to_string())),
                },
                _ => Ok(reply::json(&response)),
            };
        }
    };
    Err(Refusal { status, error, warnings: response.warnings })
}

/// The puzzle beside a folder `certificate`, which are the two things that `verify` takes.
fn zipped(certificate: &Certificate, text: &str) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let files = certificate.files().into_iter();
    let files = files.filter_map(|(name, bytes)| Some((format!("certificate/{name}"), bytes?)));
    for (name, bytes) in files.chain([("puzzle.rules".into(), text.as_bytes())]) {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
