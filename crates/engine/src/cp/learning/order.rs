//! Chooses the next decision of a search that learns: the word that was most involved in recent conflicts,
//! for each value that it has left. A flag takes the value that it had last (Pipatsrisawat and Darwiche, "A
//! Lightweight Component Caching Scheme for Satisfiability Solvers", SAT 2007), and any other word its most involved.

use super::history::History;
use crate::cp::network::Network;
use crate::cp::store::{Atom, Change, Mask, Slot, Store, bits, is_single};

/// How much more each conflict counts than the one before.
const RECENCY: f32 = 1.05;

/// Activities are scaled down when a conflict would add more than this, but not so far as to be slow to compute with.
const LARGEST_BUMP: f32 = 1e20;
const LEAST_ACTIVITY: f32 = 1e-30;

pub(super) struct Order {
    activities: Vec<f32>,
    /// By the number of each value in the history.
    of_values: Vec<f32>,
    bump: f32,
    /// The value that each word had last.
    saved: Vec<Mask>,
    /// The first `open` of them are those that may not be fixed.
    slots: Vec<Slot>,
    pub open: usize,
}

impl Order {
    pub fn new(network: &Network, leading: &[Slot], history: &History) -> Self {
        let words = network.start.as_ref().map_or(0, |(masks, _)| masks.len());
        let mut activities = vec![0.0; words];
        for &slot in leading.iter().filter(|_| words > 0) {
            activities[slot as usize] = 0.01 * (0.01 + network.tightness[slot as usize]);
        }
        let (of_values, slots) = (vec![0.0; history.values()], (0..words as Slot).collect());
        Self { activities, of_values, bump: 1.0, saved: vec![0; words], slots, open: words }
    }

    /// Notes changes that are about to be undone.
    pub fn save(&mut self, changes: &[Change]) {
        for change in changes.iter().filter(|change| is_single(change.after)) {
            self.saved[change.slot as usize] = change.after;
        }
    }

    /// Notes the values whose absence a conflict rested on. Where that is all but one, it is that one that counts.
    pub fn bump(&mut self, involved: impl Iterator<Item = Atom>, root: &[Mask], history: &History) {
        for Atom { slot, mask } in involved {
            self.activities[slot as usize] += self.bump;
            let rest = root[slot as usize] & !mask;
            let mask = if rest != 0 && is_single(rest) { rest } else { mask };
            let share = self.bump / mask.count_ones() as f32;
            bits(mask).for_each(|place| self.of_values[history.number(slot, place)] += share);
        }
        self.bump *= RECENCY;
        if self.bump > LARGEST_BUMP {
            let all = self.activities.iter_mut().chain(&mut self.of_values).chain([&mut self.bump]);
            all.for_each(|activity| *activity = (*activity / LARGEST_BUMP).max(LEAST_ACTIVITY));
        }
    }

    /// `None` if every word is fixed.
    pub fn choose(&mut self, store: &mut Store, history: &History) -> Option<Atom> {
        let (mut open, mut best) = (0, 0);
        store.work += self.open as u64;
        for place in 0..self.open {
            let slot = self.slots[place];
            self.slots.swap(open, place);
            open += usize::from(!is_single(store.mask(slot)));
        }
        self.open = open;
        for &slot in &self.slots[..open] {
            let score = self.activities[slot as usize] / store.mask(slot).count_ones() as f32;
            // The bits of floats that are not negative order as the floats do.
            best = best.max(u64::from(score.to_bits()) << Slot::BITS | u64::from(!slot));
        }
        let slot = (open > 0).then_some(!(best as Slot))?;
        let (mask, saved) = (store.mask(slot), self.saved[slot as usize]);
        let place = bits(mask).min_by_key(|&place| !self.of_values[history.number(slot, place)].to_bits())?;
        Some(Atom { slot, mask: if mask == 0b11 && saved & mask != 0 { saved } else { 1 << place } })
    }
}
