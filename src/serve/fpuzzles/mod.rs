//! The local solver that the f-puzzles userscript of David Clamage talks to, over a websocket.
//!
//! A connection has one command running at most: each message cancels the last, as does a client that goes away.

mod board;
mod commands;
mod protocol;

use std::convert::Infallible;
use std::io;
use std::sync::Arc;

use futures_util::{SinkExt, StreamExt};
use hyper::StatusCode;
use hyper::header::ORIGIN;
use itertools::Itertools;
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message as Frame;
use tokio_tungstenite::tungstenite::handshake::server::{ErrorResponse, Request};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use self::protocol::{Message, Reply};
use super::guard;
use super::server::{CancelOnDrop, LARGEST_BODY, SLOWEST_CLIENT, Server};
use crate::Deadline;

/// The port that the userscript has built in.
pub const PORT: u16 = 4545;
const SITE: &str = "f-puzzles.com";

/// Serves until the process ends.
pub fn run(server: Server) -> io::Result<Infallible> {
    server.run(converse)
}

/// Any page may open a websocket to any host, so the origin is all that tells the site from another.
fn is_admitted(request: &Request, port: u16) -> bool {
    let origin = request.headers().get_all(ORIGIN).iter().exactly_one().ok();
    let subdomain =
        origin.and_then(|origin| origin.to_str().ok()?.strip_prefix("https://")?.strip_suffix(SITE));
    let is_name = |name: &str| name.chars().all(|next| next.is_ascii_alphanumeric() || "-.".contains(next));
    guard::own_host(request.headers(), port).is_some()
        && subdomain.is_some_and(|name| name.is_empty() || (name.ends_with('.') && is_name(name)))
}

async fn converse(server: Arc<Server>, stream: TcpStream) {
    let admit = |request: &Request, response| {
        let mut refusal = ErrorResponse::new(Some(format!("only the pages of {SITE} may connect")));
        *refusal.status_mut() = StatusCode::FORBIDDEN;
        if is_admitted(request, server.port) { Ok(response) } else { Err(refusal) }
    };
    let limits =
        WebSocketConfig::default().max_message_size(Some(LARGEST_BODY)).max_frame_size(Some(LARGEST_BODY));
    let opening = tokio_tungstenite::accept_hdr_async_with_config(stream, admit, Some(limits));
    let Ok(Ok(mut socket)) = timeout(SLOWEST_CLIENT, opening).await else { return };
    let (sender, mut replies) = mpsc::channel::<(i64, Reply)>(4);
    let mut _running = None;
    loop {
        let (nonce, reply) = tokio::select! {
            Some(reply) = replies.recv() => reply,
            frame = socket.next() => {
                let Some(Ok(frame)) = frame else { return };
                let (Frame::Text(_) | Frame::Binary(_)) = frame else { continue };
                _running = None;
                match serde_json::from_slice::<Message>(&frame.into_data()) {
                    Ok(message) if message.command == "cancel" => (message.nonce, Reply::Canceled),
                    Ok(message) => {
                        _running = Some(start(&server, message, sender.clone()));
                        continue;
                    }
                    Err(fault) => (0, Reply::invalid(format!("cannot read the message: {fault}"))),
                }
            }
        };
        if socket.send(Frame::text(reply.to_json(nonce))).await.is_err() {
            return;
        }
    }
}

fn start(server: &Arc<Server>, message: Message, replies: mpsc::Sender<(i64, Reply)>) -> CancelOnDrop {
    let (server, cancellation, nonce) = (Arc::clone(server), Deadline::never(), message.nonce);
    let (running, last_resort) = (CancelOnDrop(cancellation.clone()), replies.clone());
    let work = tokio::task::spawn_blocking(move || {
        let deadline = cancellation.part(server.settings.timeout);
        let send = move |reply| _ = cancellation.expired() || replies.blocking_send((nonce, reply)).is_ok();
        send(commands::answer(&message, &server.settings.options, &deadline, send.clone()));
    });
    tokio::spawn(async move {
        if work.await.is_err() {
            _ = last_resort.send((nonce, Reply::invalid("internal error: please report this puzzle"))).await;
        }
    });
    running
}
