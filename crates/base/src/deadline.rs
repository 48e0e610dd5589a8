//! The moment at which work must stop, shared by every stage of a query.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::system;

/// Gives the time since any fixed moment.
pub type Clock = fn() -> Duration;

/// A time limit that can also be cancelled. Clones share the cancellation.
#[derive(Clone, Debug)]
pub struct Deadline {
    clock: Clock,
    until: Option<Duration>,
    cancelled: Arc<AtomicBool>,
    /// The deadline that this one is a part of.
    outer: Option<Arc<Self>>,
}

/// The deadline passed, or the work was cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("out of time")]
pub struct Expired;

/// The result of work that fails only by running out of time.
pub type Timed<T> = Result<T, Expired>;

impl Default for Deadline {
    fn default() -> Self {
        Self::never()
    }
}

impl Deadline {
    /// No time limit: only [`cancel`](Self::cancel) stops the work.
    pub fn never() -> Self {
        Self::on(system::clock, None)
    }

    /// Expires once `limit` has passed, counted from now.
    pub fn after(limit: Duration) -> Self {
        Self::on(system::clock, Some(limit))
    }

    /// Either of those by the caller's `clock`, which then times all the work that is done under it.
    pub fn on(clock: Clock, limit: Option<Duration>) -> Self {
        let until = limit.and_then(|limit| clock().checked_add(limit));
        Self { clock, until, cancelled: Arc::default(), outer: None }
    }

    /// Expires with this one, and also after `limit`, if given. Cancelling it leaves this one alone.
    pub fn part(&self, limit: Option<Duration>) -> Self {
        Self { outer: Some(Arc::new(self.clone())), ..Self::on(self.clock, limit) }
    }

    /// What `work` gives, and how long it took.
    pub fn time<T>(&self, work: impl FnOnce() -> T) -> (T, Duration) {
        let started = (self.clock)();
        (work(), (self.clock)().saturating_sub(started))
    }

    /// Expires this deadline and all its clones now. May be called from any thread.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether work must stop.
    pub fn expired(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
            || self.until.is_some_and(|until| (self.clock)() >= until)
            || self.outer.as_deref().is_some_and(Self::expired)
    }

    /// [`expired`](Self::expired) as a result, for use with `?`.
    pub fn check(&self) -> Timed<()> {
        if self.expired() { Err(Expired) } else { Ok(()) }
    }
}
