//! What the network asks of a propagator.

use super::store::{Slot, Store};

/// A propagator waits until no cheaper one has anything to do.
#[derive(Clone, Copy)]
pub(super) enum Cost {
    Low,
    Medium,
    High,
}

pub(super) trait Propagator: Send + Sync {
    /// Removes what it can. False if the constraint cannot hold, which it must notice once all its
    /// words are fixed.
    #[must_use]
    fn run(&self, store: &mut Store) -> bool;

    /// The words whose changes may let it remove more.
    fn scope(&self) -> Vec<Slot>;

    fn cost(&self) -> Cost {
        Cost::Medium
    }

    /// Whether it need not run again for its own changes.
    fn is_idempotent(&self) -> bool {
        false
    }
}
