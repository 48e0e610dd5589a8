//! Works on the items of a stream in several threads, and gives the results in the stream's order.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

/// How many items may be taken ahead of the result that is due, for each thread.
const LEAD: usize = 256;

/// Each thread calls a worker of its own. Threads are not waited for, since one may be blocked on its input.
pub fn map_in_order<T, R: Send + 'static, W: FnMut(T) -> R + Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    threads: usize,
    mut new_worker: impl FnMut() -> W,
) -> impl Iterator<Item = R> {
    let items = Arc::new(Mutex::new(items.fuse().enumerate()));
    // A ticket is sent before each item is taken, and is received when a result is given.
    let (ticket_sender, tickets) = mpsc::sync_channel(LEAD * threads);
    let (result_sender, results) = mpsc::channel();
    for _ in 0..threads {
        let (items, mut worker) = (Arc::clone(&items), new_worker());
        let (ticket_sender, result_sender) = (ticket_sender.clone(), result_sender.clone());
        thread::spawn(move || {
            let mut step = || {
                ticket_sender.send(()).ok()?;
                let (place, item) = items.lock().ok()?.next()?;
                result_sender.send(Ok((place, worker(item)))).ok()
            };
            if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(|| while step().is_some() {})) {
                _ = result_sender.send(Err(panic));
            }
        });
    }
    let mut early = BTreeMap::new();
    (0..).map_while(move |due| {
        loop {
            if let Some(result) = early.remove(&due) {
                _ = tickets.try_recv();
                return Some(result);
            }
            let (place, result) = results.recv().ok()?.unwrap_or_else(|panic| panic::resume_unwind(panic));
            early.insert(place, result);
        }
    })
}
