//! What the server sends, and the headers that go with all of it.

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{self, HeaderValue};
use hyper::{Response, StatusCode};
use serde::Serialize;

use crate::{Diagnostic, Error};

/// The page runs its own files alone, reaches nothing else, and cannot be framed. Its editor writes styles.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub type Reply = Response<Full<Bytes>>;

/// A status, and the `error` and `warnings` as the command line's JSON has them.
#[derive(Serialize)]
pub struct Refusal {
    #[serde(skip)]
    pub status: StatusCode,
    pub error: Error,
    pub warnings: Vec<Diagnostic>,
}

pub fn ok(media_type: &'static str, body: impl Into<Bytes>) -> Reply {
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    let mut reply = Response::new(Full::new(body.into()));
    reply.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    reply
}

pub fn json(body: &impl Serialize) -> Reply {
    ok("application/json", serde_json::to_vec(body).expect("memory can be written"))
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, error: Diagnostic::new(message).into(), warnings: vec![] }
    }

    pub fn bad_request(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn no_route() -> Self {
        Self::new(StatusCode::NOT_FOUND, "there is no such route")
    }
}

impl From<Refusal> for Reply {
    fn from(refusal: Refusal) -> Self {
        let mut reply = json(&refusal);
        *reply.status_mut() = refusal.status;
        reply
    }
}
