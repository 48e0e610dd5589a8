//! The loop that draws the consequences of changes to a store, until there are no more or one fails.

use clausoku_base::{Deadline, Expired};

use super::agenda::Agenda;
use super::cause::{Cause, Rule};
use super::network::{Network, Start, Watchers};
use super::propagators::propagate_clause;
use super::singles;
use super::store::{Atom, Change, Mask, Slot, Store, is_single};
use super::tallies::{Lane, Lanes, Tally, filled, places, spread, with_at_most};

/// The work between two looks at the clock.
pub(super) const WORK_BETWEEN_CHECKS: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Stable,
    /// The store says what failed.
    Conflict,
    /// The work limit came first. Running again carries on.
    Paused,
}

/// A stable moment to come back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub trail: usize,
    saved: usize,
}

/// A store, and the consequences of its changes that are still to be drawn.
pub(super) struct Propagation {
    pub store: Store,
    /// How much of the trail has had its reactions.
    reacted: usize,
    agenda: Agenda,
    pub tallies: Vec<Tally>,
    /// The tallies when pointing last looked at them. It is empty until pointing is asked for.
    pointed: Vec<Lanes>,
    /// The tallies at each mark.
    saved: Vec<Tally>,
}

impl Propagation {
    /// At the start of the network, or with no words if it has none.
    pub fn new(network: &Network) -> Self {
        let (masks, tallies) = network.start.clone().unwrap_or_default();
        Self::with(network, masks, tallies)
    }

    /// At the start of the network where `facts` hold, with the singles that follow. `None` if that fails.
    pub fn assuming(network: &Network, facts: impl ExactSizeIterator<Item = Atom>) -> Option<Self> {
        let (start, _) = network.start.as_ref()?;
        if facts.len() == 0 {
            return Some(Self::new(network));
        }
        let mut masks = start.clone();
        facts.for_each(|fact| masks[fact.slot as usize] &= fact.mask);
        (singles::exhaust(network, &mut masks) && !masks.contains(&0)).then_some(())?;
        let tallies = network.houses.iter().map(|house| house.tally(&masks)).collect();
        let mut this = Self::with(network, masks.clone(), tallies);
        let mut words = (0..).zip(&network.watchers).zip(start.iter().zip(masks));
        let holds = words.all(|((slot, watchers), (&before, after))| {
            let change = Change { slot, cause: Cause::DECISION, before, after };
            before == after || follow::<false>(network, watchers, change, &mut this.store, &mut this.agenda)
        });
        holds.then_some(this)
    }

    fn with(network: &Network, masks: Vec<Mask>, tallies: Vec<Tally>) -> Self {
        let (store, agenda) = (Store::new(masks), Agenda::new(network.propagators.len()));
        Self { store, reacted: 0, agenda, tallies, pointed: vec![], saved: vec![] }
    }

    /// What is left of `masks` once everything has been looked at.
    pub fn start(network: &Network, masks: Vec<Mask>, deadline: &Deadline) -> Result<Option<Start>, Expired> {
        let tallies = network.houses.iter().map(|house| house.tally(&masks)).collect();
        let mut this = Self::with(network, masks, tallies);
        (0..network.propagators.len()).for_each(|propagator| this.agenda.add(propagator));
        let mut singles = network.houses.iter().zip(&this.tallies).flat_map(|(house, &tally)| {
            let single = move |place| Atom { slot: house.slots[tally.home(place)], mask: 1 << place };
            places(with_at_most(tally.homes, 1)).map(single)
        });
        let holds = singles.all(|single| this.store.require(single))
            && (0..).zip(&network.watchers).all(|(slot, watchers)| {
                let change =
                    Change { slot, cause: Cause::DECISION, before: !0, after: this.store.mask(slot) };
                follow::<true>(network, watchers, change, &mut this.store, &mut this.agenda)
            })
            && this.settle(network, deadline)?;
        Ok(holds.then_some((this.store.masks, this.tallies)))
    }

    /// Takes up masks from which the network infers nothing more.
    pub fn jump(&mut self, network: &Network, masks: &[Mask]) {
        self.store.trail.clear();
        self.store.masks.copy_from_slice(masks);
        self.saved.clear();
        self.saved.extend(network.houses.iter().map(|house| house.tally(masks)));
        self.undo(Mark { trail: 0, saved: 0 });
    }

    /// From now on, also bars a value from whatever differs from all its homes in a house. It must be at the root.
    pub fn start_pointing(&mut self) {
        self.pointed.resize(self.tallies.len(), Lanes::MAX);
    }

    pub fn mark(&mut self) -> Mark {
        self.saved.extend_from_slice(&self.tallies);
        Mark { trail: self.store.trail.len(), saved: self.saved.len() - self.tallies.len() }
    }

    /// Goes back to a mark, which uses up that one and all since.
    pub fn undo(&mut self, Mark { trail, saved }: Mark) {
        self.store.undo(trail);
        self.reacted = trail;
        self.agenda.clear();
        let tallies = &self.saved[saved..][..self.tallies.len()];
        self.tallies.copy_from_slice(tallies);
        self.pointed.iter_mut().zip(tallies).for_each(|(pointed, tally)| *pointed = tally.homes);
        self.saved.truncate(saved);
    }

    /// Runs to the end, and says whether that is without a conflict.
    pub fn settle(&mut self, network: &Network, deadline: &Deadline) -> Result<bool, Expired> {
        loop {
            match self.run(network, self.store.work + WORK_BETWEEN_CHECKS, |_| true) {
                Status::Paused => deadline.check()?,
                status => return Ok(status == Status::Stable),
            }
        }
    }

    /// `nogoods` propagates what a search has learned, which comes before any propagator.
    pub fn run(
        &mut self,
        network: &Network,
        work_limit: u64,
        mut nogoods: impl FnMut(&mut Store) -> bool,
    ) -> Status {
        loop {
            if !(self.react(network, usize::MAX) && nogoods(&mut self.store)) {
                return Status::Conflict;
            }
            if self.reacted < self.store.trail.len() {
                continue;
            }
            if self.store.work > work_limit {
                return Status::Paused;
            }
            while self.reacted == self.store.trail.len() {
                let Some(propagator) = self.agenda.pop() else {
                    if !self.point(network) {
                        return Status::Conflict;
                    }
                    if self.reacted == self.store.trail.len() {
                        return Status::Stable;
                    }
                    break;
                };
                let scheduled = &network.propagators[propagator];
                self.store.work += scheduled.scope.len() as u64;
                self.store.cause = Cause::new(Rule::Propagator, propagator as u32);
                self.store.emptied = scheduled.scope.first().copied().unwrap_or(0);
                if !scheduled.propagator.run(&mut self.store) {
                    return Status::Conflict;
                }
                if scheduled.is_idempotent && self.reacted < self.store.trail.len() {
                    if !self.react(network, self.store.trail.len()) {
                        return Status::Conflict;
                    }
                    self.agenda.remove(propagator);
                    break;
                }
                if self.store.work > work_limit {
                    break;
                }
            }
        }
    }

    /// Reacts to the changes on the trail, up to the place `end`.
    fn react(&mut self, network: &Network, end: usize) -> bool {
        let (store, tallies) = (&mut self.store, &mut self.tallies[..]);
        while self.reacted < end.min(store.trail.len()) {
            let change @ Change { slot, before, after, .. } = store.trail[self.reacted];
            self.reacted += 1;
            let watchers = &network.watchers[slot as usize];
            let removed = spread(before & !after);
            let placed = filled(spread(after)) * Lanes::from(is_single(after));
            for seat in &watchers.houses {
                let tally = &mut tallies[seat.house()];
                let singles = tally.take(seat.position(), removed, placed);
                if singles != 0 && !place_singles(network, seat.house(), *tally, singles, store) {
                    return false;
                }
            }
            if !follow::<true>(network, watchers, change, store, &mut self.agenda) {
                return false;
            }
        }
        true
    }

    /// Looks at each value of a house that has lost a home and has few left.
    fn point(&mut self, network: &Network) -> bool {
        if self.pointed.is_empty() {
            return true;
        }
        let houses = network.pointing().iter().zip(&self.tallies).zip(&mut self.pointed);
        for (number, ((pointing, &Tally { homes: tally, .. }), pointed)) in houses.enumerate() {
            let changed = !with_at_most(tally ^ std::mem::replace(pointed, tally), 1);
            for place in places(changed & with_at_most(tally, pointing.reach())) {
                self.store.work += 8;
                self.store.cause = Cause::new(Rule::Pointing, Lane::new(number, place).0);
                if !pointing.bar(&mut self.store, 1 << place) {
                    return false;
                }
            }
        }
        true
    }
}

#[inline(never)]
fn place_singles(network: &Network, house: usize, tally: Tally, singles: Lanes, store: &mut Store) -> bool {
    places(singles).all(|place| {
        store.cause = Cause::new(Rule::HiddenSingle, Lane::new(house, place).0);
        store.keep(network.houses[house].slots[tally.home(place)], 1 << place)
    })
}

/// All that follows at once from a change, but for the tallies.
#[inline(always)]
fn follow<const BARS_PEERS: bool>(
    network: &Network,
    watchers: &Watchers,
    change: Change,
    store: &mut Store,
    agenda: &mut Agenda,
) -> bool {
    let Change { slot, before, after, .. } = change;
    store.work += 6;
    agenda.first |= watchers.first_wakes;
    if watchers.has_wakes {
        network.wakes[slot as usize].iter().for_each(|&wake| agenda.wake(wake));
    }
    if watchers.has_watches && !follow_clauses(network, slot, before, after, store) {
        return false;
    }
    if BARS_PEERS && is_single(after) {
        store.cause = Cause::new(Rule::Peer, slot);
        if !store.remove_from(network.differences.of(slot), after) {
            return false;
        }
    }
    // A later change to the word does the rest.
    !watchers.has_arcs || store.mask(slot) != after || follow_arcs(network, slot, after, store)
}

fn follow_clauses(network: &Network, slot: Slot, before: Mask, after: Mask, store: &mut Store) -> bool {
    let watches = &network.watches[slot as usize];
    store.work += watches.len() as u64;
    watches.iter().filter(|watch| (watch.mask & after == 0) & (watch.mask & before != 0)).all(|watch| {
        store.cause = watch.cause;
        match watch.is_binary {
            true => store.require(watch.other),
            false => {
                store.entails(watch.other) || propagate_clause(&network.clauses[watch.cause.number()], store)
            }
        }
    })
}

#[inline]
fn follow_arcs(network: &Network, slot: Slot, mask: Mask, store: &mut Store) -> bool {
    let (arcs, mut supports, mut allowed) = (&network.arcs[slot as usize], u32::MAX, 0);
    store.work += arcs.len() as u64;
    arcs.iter().all(|arc| {
        if arc.supports != supports {
            (supports, allowed) = (arc.supports, network.supports[arc.supports as usize].of(mask));
        }
        store.cause = arc.cause;
        store.keep(arc.to, allowed)
    })
}
