//! The workbench: one page, and the JSON routes behind it. Like the command line, it is a thin front
//! end over the library's requests.
//!
//! A request carries a puzzle's text and a query, and never names a file or a program. Each
//! query holds a slot until its thread is done, and is cancelled when its client goes away.

mod assets;
mod guard;
mod reply;
mod routes;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use clausoku::request::{self, Listing, Response, Session};
use clausoku::{Deadline, Options};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;
use tokio::time::timeout;

pub use self::assets::why_no_page;
use self::reply::{Refusal, Reply};
use self::routes::Fields;

/// The route that takes a whole request, and gives its response whatever that says.
const ANY_REQUEST: &str = "request";
const LARGEST_BODY: usize = 1 << 20;
const MOST_CONNECTIONS: usize = 128;
/// How long a client may take over a request's headers, and again over its body.
const SLOWEST_CLIENT: Duration = Duration::from_secs(15);
/// How long a query waits for a slot.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// As much as a main thread has.
const STACK: usize = 8 << 20;

pub struct Settings {
    pub options: Options,
    pub ignores_unknown: bool,
    /// For each query.
    pub timeout: Duration,
    pub most_queries: usize,
}

pub struct Workbench {
    listener: TcpListener,
    port: u16,
    settings: Settings,
    slots: Arc<Semaphore>,
}

impl Workbench {
    pub fn listen(port: u16, settings: Settings) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let slots = Arc::new(Semaphore::new(settings.most_queries));
        Ok(Self { port: listener.local_addr()?.port(), listener, settings, slots })
    }

    pub fn address(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<Infallible> {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().max_blocking_threads(self.settings.most_queries).thread_stack_size(STACK);
        runtime.build()?.block_on(Arc::new(self).accept())
    }

    async fn accept(self: Arc<Self>) -> io::Result<Infallible> {
        let listener = tokio::net::TcpListener::from_std(self.listener.try_clone()?)?;
        let connections = Arc::new(Semaphore::new(MOST_CONNECTIONS));
        loop {
            let permit = Arc::clone(&connections).acquire_owned().await.map_err(io::Error::other)?;
            let Ok((stream, _)) = listener.accept().await else {
                // The client gave up, or descriptors have run out for now.
                tokio::time::sleep(Duration::from_millis(20)).await;
                continue;
            };
            _ = stream.set_nodelay(true);
            let server = Arc::clone(&self);
            tokio::spawn(async move {
                let service = service_fn(|request| async {
                    Ok::<_, Infallible>(server.answer(request).await.unwrap_or_else(Reply::from))
                });
                let mut protocol = http1::Builder::new();
                protocol.timer(TokioTimer::new()).header_read_timeout(SLOWEST_CLIENT);
                _ = protocol.serve_connection(TokioIo::new(stream), service).await;
                drop(permit);
            });
        }
    }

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
        request.timeout = Some(request.timeout.unwrap_or(Duration::MAX).min(self.settings.timeout));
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

/// A handler is dropped when its client goes away, and this with it.
struct CancelOnDrop(Deadline);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        let Self(deadline) = self;
        deadline.cancel();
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
