//! The moment at which work must stop, shared by every stage of a query.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A time limit that can also be cancelled. Clones share the cancellation.
#[derive(Clone, Debug, Default)]
pub struct Deadline {
    until: Option<Instant>,
    cancelled: Arc<AtomicBool>,
    /// The deadline that this one is a part of.
    outer: Option<Arc<Self>>,
}

/// The deadline passed, or the work was cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("out of time")]
pub struct Expired;

impl Deadline {
    /// No time limit: only [`cancel`](Self::cancel) stops the work.
    pub fn never() -> Self {
        Self::default()
    }

    /// Expires once `limit` has passed, counted from now.
    pub fn after(limit: Duration) -> Self {
        Self { until: Instant::now().checked_add(limit), ..Self::default() }
    }

    /// Expires with this one, and also after `limit`, if given. Cancelling it leaves this one alone.
    pub fn part(&self, limit: Option<Duration>) -> Self {
        Self { outer: Some(Arc::new(self.clone())), ..limit.map_or_else(Self::never, Self::after) }
    }

    /// Expires this deadline and all its clones now. May be called from any thread.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether work must stop.
    pub fn expired(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
            || self.until.is_some_and(|until| Instant::now() >= until)
            || self.outer.as_deref().is_some_and(Self::expired)
    }

    /// [`expired`](Self::expired) as a result, for use with `?`.
    pub fn check(&self) -> Result<(), Expired> {
        if self.expired() { Err(Expired) } else { Ok(()) }
    }
}
