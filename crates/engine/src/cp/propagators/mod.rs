//! The propagators: each removes values that its constraint rules out. They keep no state.

mod automaton;
mod cases;
mod connected;
mod different;
mod linear;
mod partition;
mod pointing;
mod subsets;
mod sum;
mod table;
mod tally;

pub(super) use self::automaton::{Moves, Word};
pub(super) use self::cases::{Branch, Cases, Clause, propagate_clause};
pub(super) use self::connected::Connected;
pub(super) use self::different::{Distinct, House, OnePart, SameValues};
pub(super) use self::linear::Linear;
pub(super) use self::partition::Parts;
pub(super) use self::sum::Sum;
pub(super) use self::table::{Pair, Supports, Triple, Tuples};
pub(super) use self::tally::{Counted, Quota, Tally};
use super::store::{Slot, Store};

/// A propagator waits until no cheaper one has anything to do.
#[derive(Clone, Copy)]
pub(super) enum Cost {
    Low,
    Middling,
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
        Cost::Middling
    }

    /// Whether it need not run again for its own changes.
    fn is_idempotent(&self) -> bool {
        false
    }
}
