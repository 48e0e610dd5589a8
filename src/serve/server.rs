//! A listener on the loopback address, with a task for each connection and a thread for each query.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::sync::Semaphore;

use crate::{Deadline, Options};

pub const LARGEST_BODY: usize = 1 << 20;
const MOST_CONNECTIONS: usize = 128;
/// How long a client may take over a request's headers, and again over its body.
pub const SLOWEST_CLIENT: Duration = Duration::from_secs(15);
/// As much as a main thread has.
const STACK: usize = 8 << 20;

pub struct Settings {
    pub options: Options,
    pub ignores_unknown: bool,
    /// For each query.
    pub timeout: Option<Duration>,
    pub most_queries: usize,
}

pub struct Server {
    listener: TcpListener,
    pub port: u16,
    pub settings: Settings,
    pub slots: Arc<Semaphore>,
}

impl Server {
    pub fn listen(port: u16, settings: Settings) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let slots = Arc::new(Semaphore::new(settings.most_queries));
        Ok(Self { port: listener.local_addr()?.port(), listener, settings, slots })
    }

    /// Hands each connection to `converse`, until the process ends.
    pub fn run<F: Future<Output = ()> + Send + 'static>(
        self,
        converse: fn(Arc<Self>, TcpStream) -> F,
    ) -> io::Result<Infallible> {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().max_blocking_threads(self.settings.most_queries).thread_stack_size(STACK);
        let server = Arc::new(self);
        runtime.build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(server.listener.try_clone()?)?;
            let connections = Arc::new(Semaphore::new(MOST_CONNECTIONS));
            loop {
                let permit = Arc::clone(&connections).acquire_owned().await.map_err(io::Error::other)?;
                let Ok((stream, _)) = listener.accept().await else {
                    // The client gave up, or descriptors have run out for now.
                    tokio::time::sleep(Duration::from_millis(20)).await;
                    continue;
                };
                _ = stream.set_nodelay(true);
                let conversation = converse(Arc::clone(&server), stream);
                tokio::spawn(async move {
                    conversation.await;
                    drop(permit);
                });
            }
        })
    }
}

/// A handler is dropped when its client goes away, and this with it.
pub struct CancelOnDrop(pub Deadline);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        let Self(deadline) = self;
        deadline.cancel();
    }
}
