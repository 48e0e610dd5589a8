//! The constraints of a model, wired to the words whose changes they follow.
//!
//! Differences, houses, pair tables and clauses react to a change at once. Propagators wait their turn.

use std::fmt;
use std::sync::OnceLock;

use tinyvec::ArrayVec;

use super::agenda::Wake;
use super::cause::{Cause, Rule};
use super::differences::Differences;
use super::lists::Lists;
use super::propagator::Propagator;
use super::propagators::{Pointing, Supports};
use super::store::{Atom, Mask, Slot, View};
use super::tallies::{House, Lane, Seat, Tally};

/// The words of a store, and the tally of each house.
pub(super) type Start = (Vec<Mask>, Vec<Tally>);

/// A model made ready for propagation. It never changes, so any number of searches may share it.
#[derive(Default)]
pub struct Network {
    pub(super) views: Vec<View>,
    /// After their words come some that say which set a cage holds, here with the number of its constraint.
    pub(super) cages: Vec<(usize, Slot)>,
    /// How many words those make. Any others hold the nodes of a diagram, and mean nothing to another network.
    pub(super) words: usize,
    /// What propagation leaves before any decision, or `None` if it fails.
    pub(super) start: Option<Start>,
    /// How tightly each word is constrained, which orders a search until it has met conflicts.
    pub(super) tightness: Vec<f32>,
    pub(super) differences: Differences,
    pub(super) houses: Vec<House>,
    pub(super) pointing: OnceLock<Vec<Pointing>>,
    pub(super) clauses: Lists<Atom>,
    /// The two directions of each pair table.
    pub(super) supports: Vec<Supports>,
    /// By the number of its cause, the arc that leads back.
    pub(super) reverse_arcs: Vec<Arc>,
    /// The cheapest come first.
    pub(super) propagators: Vec<Scheduled>,
    /// Whether some of them try out guards, which gives no short reasons.
    pub(super) has_trials: bool,
    /// These four have an entry for each word.
    pub(super) watchers: Vec<Watchers>,
    pub(super) arcs: Lists<Arc>,
    pub(super) watches: Lists<Watch>,
    pub(super) wakes: Lists<Wake>,
}

impl Network {
    /// The words of the house or the propagator that is the cause.
    pub(super) fn scope(&self, cause: Cause) -> &[Slot] {
        match cause.rule() {
            Rule::HiddenSingle | Rule::Pointing => &self.houses[Lane(cause.number() as u32).house()].slots,
            Rule::Propagator => &self.propagators[cause.number()].scope,
            _ => &[],
        }
    }

    /// One for each house, made on first use.
    pub(super) fn pointing(&self) -> &[Pointing] {
        self.pointing.get_or_init(|| {
            self.houses.iter().map(|house| Pointing::new(&house.slots, &self.differences)).collect()
        })
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("propagators", &self.propagators.len()).finish_non_exhaustive()
    }
}

pub(super) struct Scheduled {
    pub propagator: Box<dyn Propagator>,
    pub scope: Vec<Slot>,
    pub is_idempotent: bool,
}

/// What most changes to a word need, side by side.
#[derive(Clone, Copy, Default)]
pub(super) struct Watchers {
    pub houses: ArrayVec<[Seat; 6]>,
    pub has_arcs: bool,
    pub has_watches: bool,
    /// Whether it wakes propagators besides the first 128.
    pub has_wakes: bool,
    pub first_wakes: u128,
}

/// One direction of a pair table.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub to: Slot,
    pub cause: Cause,
    pub supports: u32,
}

/// An atom of a clause.
#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub mask: Mask,
    /// Another of its atoms.
    pub other: Atom,
    pub cause: Cause,
    pub is_binary: bool,
}
