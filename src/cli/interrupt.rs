//! Lets Ctrl-C stop a count without losing it.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

use super::status::Status;
use crate::Deadline;

struct Watch {
    has_happened: bool,
    /// The counts under way, each with its thread.
    running: Vec<(thread::ThreadId, Deadline)>,
}

static WATCH: Mutex<Watch> = Mutex::new(Watch { has_happened: false, running: Vec::new() });

fn watch() -> MutexGuard<'static, Watch> {
    WATCH.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on Ctrl-C cancels counts. A second one ends the process, as does one that finds it waiting for input.
pub fn listen() {
    const TIME_TO_REPORT: Duration = Duration::from_secs(1);
    // This fails where Ctrl-C is ignored, as it is in a background job, and so it stays.
    _ = ctrlc::try_set_handler(|| {
        let is_second = std::mem::replace(&mut watch().has_happened, true);
        if !is_second {
            watch().running.iter().for_each(|(_, deadline)| deadline.cancel());
            thread::sleep(TIME_TO_REPORT);
        }
        if is_second || watch().running.is_empty() {
            process::exit(Status::Interrupted as i32);
        }
    });
}

pub fn has_happened() -> bool {
    watch().has_happened
}

/// Runs `count`, and cancels its deadline at Ctrl-C.
pub fn cancelling<T>(deadline: &Deadline, count: impl FnOnce() -> T) -> T {
    let thread = thread::current().id();
    watch().running.push((thread, deadline.clone()));
    if has_happened() {
        deadline.cancel();
    }
    let outcome = count();
    watch().running.retain(|&(other, _)| other != thread);
    outcome
}
