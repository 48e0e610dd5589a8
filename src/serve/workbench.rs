//! The workbench: one page, and the JSON routes behind it.
//!
//! A request carries a puzzle's text and a query, and never names a file or a program. Each
//! query holds a slot until its thread is done, and is cancelled when its client goes away.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde::de::DeserializeOwned;
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::reply::{self, Refusal, Reply};
use super::routes::{self, Fields};
use super::server::{CancelOnDrop, LARGEST_BODY, SLOWEST_CLIENT, Server};
use super::{assets, guard};
use crate::Deadline;
use crate::request::{self, Listing, Response, Session};

pub const PORT: u16 = 8981;
/// The route that takes a whole request, and gives its response whatever that says.
const ANY_REQUEST: &str = "request";
/// How long a query waits for a slot.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
const USUAL_TIMEOUT: Duration = Duration::from_secs(60);

/// Serves until the process ends.
pub fn run(server: Server) -> io::Result<Infallible> {
    server.run(converse)
}

async fn converse(server: Arc<Server>, stream: TcpStream) {
    let service = service_fn(|request| async {
        Ok::<_, Infallible>(server.answer(request).await.unwrap_or_else(Reply::from))
    });
    let mut protocol = http1::Builder::new();
    protocol.timer(TokioTimer::new()).header_read_timeout(SLOWEST_CLIENT);
    _ = protocol.serve_connection(TokioIo::new(stream), service).await;
}

impl Server {
    async fn answer(self: &Arc<Self>, request: Request<Incoming>) -> Result<Reply, Refusal> {
        guard::admit(request.method(), request.headers(), self.port)?;
        let path = &*request.uri().path().to_owned();
        match (
            request.method(),
            path.strip_prefix("/api/").filter(|&name| name == ANY_REQUEST || routes::is_route(name)),
        ) {
            (&Method::POST, Some(_)) if request.uri().query().is_some() => {
                Err(Refusal::bad_request("fields belong in the body, and not in the address"))
            }
            (&Method::POST, Some(ANY_REQUEST)) => {
                self.ask(read(request.into_body()).await?, |_, response| Ok(reply::json(&response))).await
            }
            (&Method::POST, Some(route)) => {
                let mut fields: Fields = read(request.into_body()).await?;
                let request = fields.take_request(route)?;
                self.ask(request, move |query, response| routes::reply(query, &fields.text, response)).await
            }
            (_, Some(_)) => Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "this route takes a POST")),
            (&Method::GET, _) if path == "/api/catalogue" => {
                Ok(reply::json(&Listing::of(&self.settings.options.catalogue)))
            }
            (&Method::GET | &Method::HEAD, _) => assets::file(path).ok_or_else(Refusal::no_route),
            _ => Err(Refusal::no_route()),
        }
    }

    async fn ask(
        self: &Arc<Self>,
        mut request: request::Request,
        reply: impl FnOnce(&request::Query, Response) -> Result<Reply, Refusal> + Send + 'static,
    ) -> Result<Reply, Refusal> {
        request.ignore_unknown |= self.settings.ignores_unknown;
        request.timeout = Some(
            request.timeout.unwrap_or(Duration::MAX).min(self.settings.timeout.unwrap_or(USUAL_TIMEOUT)),
        );
        let slot = timeout(LONGEST_WAIT, Arc::clone(&self.slots).acquire_owned()).await;
        let busy =
            |_| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "too many queries are running: try again");
        let (slot, server) = (slot.map_err(busy)?, Arc::clone(self));
        let deadline = Deadline::never();
        let _cancel = CancelOnDrop(deadline.clone());
        let query = tokio::task::spawn_blocking(move || {
            let _slot = slot;
            let response = Session::new(server.settings.options.clone()).respond(&request, &deadline);
            reply(&request.query, response)
        });
        query.await.map_err(|_| {
            Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "internal error: please report this puzzle")
        })?
    }
}

async fn read<T: DeserializeOwned>(body: Incoming) -> Result<T, Refusal> {
    let too_large = || {
        let fault = format!("a request may be at most {} MiB", LARGEST_BODY >> 20);
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, fault)
    };
    if body.size_hint().lower() > LARGEST_BODY as u64 {
        return Err(too_large());
    }
    let malformed =
        |fault: &dyn std::fmt::Display| Refusal::bad_request(format!("cannot read the request: {fault}"));
    match timeout(SLOWEST_CLIENT, Limited::new(body, LARGEST_BODY).collect()).await {
        Ok(Ok(bytes)) => serde_json::from_slice(&bytes.to_bytes()).map_err(|fault| malformed(&fault)),
        Ok(Err(fault)) if fault.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(fault)) => Err(malformed(&fault)),
        Err(_) => Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request came too slowly")),
    }
}
