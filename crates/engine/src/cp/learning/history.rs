//! When each value was removed, as a place on the trail.

use std::ops::Range;

use crate::cp::store::{Atom, Mask, Slot, Store, bits};

pub(super) struct History {
    /// The number of the lowest place of each word, and then how many values there are.
    firsts: Vec<u32>,
    /// It is out of date for a value that is still there.
    times: Vec<u32>,
    /// How much of the trail has been recorded.
    recorded: usize,
}

impl History {
    pub fn new(root: &[Mask]) -> Self {
        let mut firsts = vec![0];
        root.iter().for_each(|mask| firsts.push(firsts[firsts.len() - 1] + mask.ilog2() + 1));
        Self { times: vec![0; firsts[root.len()] as usize], firsts, recorded: 0 }
    }

    pub fn values(&self) -> usize {
        self.times.len()
    }

    #[inline]
    pub fn number(&self, slot: Slot, place: usize) -> usize {
        self.firsts[slot as usize] as usize + place
    }

    /// Gives the places of the changes that were new to it.
    #[inline]
    pub fn record(&mut self, store: &Store) -> Range<usize> {
        let new = std::mem::replace(&mut self.recorded, store.trail.len())..store.trail.len();
        for (time, change) in new.clone().zip(&store.trail[new.clone()]) {
            let first = self.number(change.slot, 0);
            bits(change.before & !change.after).for_each(|place| self.times[first + place] = time as u32);
        }
        new
    }

    /// After the trail has been cut back to this length.
    pub fn forget(&mut self, length: usize) {
        self.recorded = self.recorded.min(length);
    }

    #[inline]
    pub fn time(&self, slot: Slot, place: usize) -> usize {
        self.times[self.number(slot, place)] as usize
    }

    /// The place that went last, and when. All of them must be gone, and none since before the first change.
    #[inline]
    pub fn last_removed(&self, Atom { slot, mask }: Atom) -> (usize, usize) {
        let latest = bits(mask).fold(0, |latest, place| latest.max(self.time(slot, place) << 6 | place));
        (latest % 64, latest >> 6)
    }
}
