//! Works on the items of a stream in several threads, and gives the results in the stream's order.

use std::num::NonZeroUsize;
use std::sync::mpsc;
use std::thread;

use rayon::ThreadPool;
use rayon::iter::{ParallelBridge, ParallelIterator};

/// How many items may be taken ahead of the result that is due, for each thread.
const LEAD: usize = 256;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Each thread makes a worker of its own. Threads are not waited for, since one may be blocked on its input.
pub fn map_in_order<T: Send + 'static, W: 'static, R: Send + 'static>(
    pool: &ThreadPool,
    items: impl Iterator<Item = T> + Send + 'static,
    new_worker: impl Fn() -> W + Send + Sync + 'static,
    work: fn(&mut W, T) -> R,
) -> impl Iterator<Item = R> {
    let (queue, due) = mpsc::sync_channel(LEAD * pool.current_num_threads());
    let tasks = items.map_while(move |item| {
        let (reply, result) = mpsc::sync_channel(1);
        queue.send(result).ok().map(|()| (item, reply))
    });
    pool.spawn(move || {
        tasks
            .par_bridge()
            .for_each_init(new_worker, |worker, (item, reply)| _ = reply.send(work(worker, item)))
    });
    due.into_iter().map(|result| result.recv().expect("a worker has failed"))
}
