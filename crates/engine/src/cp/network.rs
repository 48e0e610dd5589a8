//! The propagators of a model, scheduled to the words that wake them, and the loop that runs them.
//!
//! Differences, pair tables and clauses react to a change at once. Other propagators wait in
//! queues, and one runs only when no cheaper one is waiting (Schulte and Stuckey,
//! "Efficient Constraint Propagation Engines", TOPLAS 2008).

use std::fmt;

use clausoku_base::{Deadline, Expired};

use super::propagator::{Cost, Propagator};
use super::propagators::{Supports, propagate_clause};
use super::store::{Atom, Change, Mask, Slot, Store, View, is_single};

/// The work between two looks at the clock.
pub(super) const WORK_BETWEEN_CHECKS: u64 = 100_000;

const QUEUES: usize = Cost::High as usize + 1;

/// A model made ready for propagation. It never changes, so any number of searches may share it.
#[derive(Default)]
pub struct Network {
    pub(super) views: Vec<View>,
    /// What propagation leaves before any decision. `None` if it fails.
    pub(super) start: Option<Vec<Mask>>,
    pub(super) watchers: Vec<Watchers>,
    pub(super) propagators: Vec<Scheduled>,
    pub(super) clauses: Vec<Box<[Atom]>>,
    /// Groups of words that hold each of their values once.
    pub(super) houses: Vec<Vec<Slot>>,
    /// How tightly each word is constrained, which orders a search until it has met conflicts.
    pub(super) tightness: Vec<f32>,
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("propagators", &self.propagators.len()).finish_non_exhaustive()
    }
}

pub(super) struct Scheduled {
    pub propagator: Box<dyn Propagator>,
    pub scope: Box<[Slot]>,
    pub queue: usize,
    pub is_idempotent: bool,
}

/// What follows from a change to one word.
#[derive(Clone, Default)]
pub(super) struct Watchers {
    /// The words that cannot have the same place.
    pub peers: Vec<Slot>,
    pub pairs: Vec<(Slot, Supports)>,
    pub watches: Vec<Watch>,
    /// The propagators of each cost.
    pub propagators: [Vec<u32>; QUEUES],
}

/// An atom of a clause.
#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub mask: Mask,
    /// Another of its atoms.
    pub other: Atom,
    /// `None` if it has just those two.
    pub clause: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Stable,
    /// With the propagator that failed, unless a direct reaction did.
    Conflict(Option<u32>),
    /// The work limit came first. Running again carries on.
    Paused,
}

/// A ring with room for every propagator, each at most once.
struct Queue {
    ring: Vec<u32>,
    head: usize,
    tail: usize,
}

impl Queue {
    fn new(propagators: usize) -> Self {
        Self { ring: vec![0; (propagators + 1).next_power_of_two()], head: 0, tail: 0 }
    }

    #[inline]
    fn extend(&mut self, propagators: &[u32], is_waiting: &mut [bool]) {
        let wrap = self.ring.len() - 1;
        for &propagator in propagators {
            // Written without a branch, which could not be predicted.
            self.ring[self.tail & wrap] = propagator;
            self.tail += usize::from(!std::mem::replace(&mut is_waiting[propagator as usize], true));
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        (self.head < self.tail).then(|| {
            self.head += 1;
            self.ring[(self.head - 1) & (self.ring.len() - 1)]
        })
    }
}

/// A store, and the consequences of its changes that are still to be drawn.
pub(super) struct Propagation {
    pub store: Store,
    /// How much of the trail has had its reactions.
    reacted: usize,
    queues: [Queue; QUEUES],
    is_waiting: Vec<bool>,
}

impl Propagation {
    /// For masks from which the network infers nothing more.
    pub fn at_rest(network: &Network, masks: Vec<Mask>) -> Self {
        let propagators = network.propagators.len();
        let queues = [(); QUEUES].map(|()| Queue::new(propagators));
        Self { store: Store::new(masks), reacted: 0, queues, is_waiting: vec![false; propagators] }
    }

    /// With everything yet to be looked at.
    pub fn afresh(network: &Network, masks: Vec<Mask>) -> Self {
        let mut this = Self::at_rest(network, masks);
        let changes = (0..).zip(&this.store.masks).map(|(slot, &after)| Change { slot, before: !0, after });
        this.store.trail.extend(changes);
        for (propagator, scheduled) in (0..).zip(&network.propagators) {
            this.queues[scheduled.queue].extend(&[propagator], &mut this.is_waiting);
        }
        this
    }

    /// Goes back to a stable moment, when the trail had this length.
    pub fn undo(&mut self, length: usize) {
        self.store.undo(length);
        self.reacted = length;
        for queue in &mut self.queues {
            while let Some(propagator) = queue.pop() {
                self.is_waiting[propagator as usize] = false;
            }
        }
    }

    /// Runs to the end, and says whether that is without a conflict.
    pub fn settle(&mut self, network: &Network, deadline: &Deadline) -> Result<bool, Expired> {
        loop {
            match self.run(network, self.store.work + WORK_BETWEEN_CHECKS) {
                Status::Paused => deadline.check()?,
                status => return Ok(status == Status::Stable),
            }
        }
    }

    pub fn run(&mut self, network: &Network, work_limit: u64) -> Status {
        loop {
            if !self.react(network, usize::MAX) {
                return Status::Conflict(None);
            }
            if self.store.work > work_limit {
                return Status::Paused;
            }
            let Some(propagator) = self.queues.iter_mut().find_map(Queue::pop) else {
                return Status::Stable;
            };
            let scheduled = &network.propagators[propagator as usize];
            self.store.work += scheduled.scope.len() as u64;
            let holds = scheduled.propagator.run(&mut self.store);
            // While it counts as waiting, its own changes do not wake it.
            let reacted = !holds || !scheduled.is_idempotent || self.react(network, self.store.trail.len());
            self.is_waiting[propagator as usize] = false;
            if !(holds && reacted) {
                return Status::Conflict(Some(propagator));
            }
        }
    }

    /// Reacts to the changes on the trail, up to the place `end`.
    #[inline]
    fn react(&mut self, network: &Network, end: usize) -> bool {
        let store = &mut self.store;
        while self.reacted < end.min(store.trail.len()) {
            let Change { slot, before, after } = store.trail[self.reacted];
            self.reacted += 1;
            let Watchers { peers, pairs, watches, propagators } = &network.watchers[slot as usize];
            store.work += (4 + pairs.len() + watches.len()) as u64;
            for watch in watches {
                if watch.mask & after == 0 && watch.mask & before != 0 {
                    let holds = match watch.clause {
                        None => store.require(watch.other),
                        Some(_) if store.entails(watch.other) => true,
                        Some(clause) => propagate_clause(&network.clauses[clause as usize], store),
                    };
                    if !holds {
                        return false;
                    }
                }
            }
            // A later change to the word does all the rest.
            if store.mask(slot) != after {
                continue;
            }
            if is_single(after) && !store.remove_from(peers, after) {
                return false;
            }
            if !pairs.iter().all(|(other, supports)| store.keep(*other, supports.of(after))) {
                return false;
            }
            for (queue, propagators) in self.queues.iter_mut().zip(propagators) {
                queue.extend(propagators, &mut self.is_waiting);
            }
        }
        true
    }
}
