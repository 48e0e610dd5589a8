//! The host as a WebAssembly sandbox: its own clock stands still, and there is one thread with one stack.

use std::time::Duration;

pub(crate) fn clock() -> Duration {
    Duration::ZERO
}

/// Runs one step of a recursion.
pub fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    step()
}

/// Runs `here`, and then `beside`.
pub fn join<A, B: Send>(here: impl FnOnce() -> A, beside: impl FnOnce() -> B + Send) -> (A, B) {
    (here(), beside())
}
