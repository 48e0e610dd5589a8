//! What the server sends, and the headers that go with all of it.

use clausoku::Error;
use clausoku::render::diagnostic_to_json;
use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{self, HeaderValue};
use hyper::{Response, StatusCode};
use serde_json::{Value, json};

/// The page runs its own files alone, reaches nothing else, and cannot be framed.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub struct Reply {
    status: StatusCode,
    media_type: &'static str,
    body: Bytes,
}

/// A status, and the `error` and `warnings` as the command line's JSON has them.
pub struct Refusal(StatusCode, Box<Value>);

impl Reply {
    pub fn new(media_type: &'static str, body: impl Into<Bytes>) -> Self {
        Self { status: StatusCode::OK, media_type, body: body.into() }
    }

    pub fn json(value: &Value) -> Self {
        Self::new("application/json", value.to_string())
    }

    pub fn into_response(self) -> Response<Full<Bytes>> {
        let headers = [
            (header::CONTENT_TYPE, self.media_type),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CACHE_CONTROL, "no-store"),
        ];
        let mut response = Response::new(Full::new(self.body));
        *response.status_mut() = self.status;
        response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self::of(status, json!({ "message": message.into() }))
    }

    fn of(status: StatusCode, error: Value) -> Self {
        Self(status, json!({ "error": error, "warnings": [] }).into())
    }

    pub fn with_warnings(mut self, mut warnings: Vec<Value>) -> Self {
        let error = &self.1["error"];
        warnings.retain(|own| ["message", "line", "column"].iter().any(|field| own[field] != error[field]));
        self.1["warnings"] = warnings.into();
        self
    }
}

impl<E: Into<Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        match error.into() {
            Error::Input(fault) => Self::of(StatusCode::UNPROCESSABLE_ENTITY, diagnostic_to_json(&fault)),
            Error::Expired => {
                Self::new(StatusCode::GATEWAY_TIMEOUT, "out of time: `serve --timeout` allows more")
            }
            other => Self::new(StatusCode::INTERNAL_SERVER_ERROR, other.to_string()),
        }
    }
}

impl From<Refusal> for Reply {
    fn from(Refusal(status, fields): Refusal) -> Self {
        Self { status, ..Self::json(&fields) }
    }
}
