//! How a list of words climbs: how many exceed all before them, and which is the first to drop.
//!
//! Each is the pass forward and back of an automaton whose state has the highest place so far. The states
//! that differ only in that are a word of bits, so a step takes a few operations.

use super::order::{above_lowest, below_highest, from_lowest, up_to_highest};
use crate::cp::propagator::Propagator;
use crate::cp::store::{Mask, Slot, Store, is_single};

pub(in crate::cp) struct Records {
    pub letters: Vec<Slot>,
    /// The places that are never records.
    pub ignored: Mask,
    pub count: Slot,
    /// Whether the letters are known to differ.
    pub differ: bool,
    pub has_repeats: bool,
}

impl Records {
    /// The letters up to the last that may be a record, and the places that the highest of them may take.
    fn telling(&self, store: &Store, union: Mask) -> (&[Slot], Mask) {
        let (top, mut masks) = (1 << union.ilog2(), self.letters.iter().map(|&letter| store.mask(letter)));
        let last = match self.differ && union.count_ones() as usize == self.letters.len() {
            true => masks.rposition(|mask| mask & top != 0),
            false => masks.position(|mask| mask == top),
        };
        last.map_or((&self.letters, !0), |last| (&self.letters[..=last], top))
    }

    /// `layers` has `width` counts before each letter and after the last. That of no records is one or zero.
    fn prune(&self, store: &mut Store, layers: &mut [Mask], width: usize) -> bool {
        let strictness = u32::from(self.differ);
        // Of k letters that differ, the highest is not among the k - 1 lowest places.
        let mut high_enough = self.letters.iter().fold(0, |union, &letter| union | store.mask(letter));
        let (letters, summit) = self.telling(store, high_enough);
        layers[0] = 1;
        for (position, &letter) in letters.iter().enumerate() {
            let (here, next) = layers[position * width..].split_at_mut(width);
            let (mask, counts) = (store.mask(letter), 1..width.min(position + 2));
            let (hiding, mut rising) = (from_lowest(mask) << strictness, here[0] * !self.ignored);
            next[0] = here[0] & Mask::from(mask & self.ignored != 0);
            for (&peaks, reached) in here[counts.clone()].iter().zip(&mut next[counts]) {
                *reached = (peaks & hiding | mask & rising) & high_enough;
                rising = above_lowest(peaks);
            }
            high_enough &= high_enough.wrapping_sub(strictness.into());
        }
        let (counts, mut reached) = (store.mask(self.count), 0);
        for (count, peaks) in layers[letters.len() * width..][..width].iter_mut().enumerate() {
            let allowed = if count == 0 { Mask::from(summit & self.ignored != 0) } else { summit };
            *peaks &= allowed * (counts >> count & 1);
            reached |= Mask::from(*peaks != 0) << count;
        }
        store.keep(self.count, reached)
            && letters.iter().enumerate().rev().all(|(position, &letter)| {
                let (here, next) = layers[position * width..].split_at_mut(width);
                let (mask, counts) = (store.mask(letter), 1..width.min(position + 2));
                let (hiding, mut hidden, mut records, mut risen) = (from_lowest(mask) << strictness, 0, 0, 0);
                for (peaks, &later) in here[counts.clone()].iter_mut().zip(&next[counts]).rev() {
                    records |= risen & above_lowest(*peaks);
                    hidden |= *peaks & later & hiding;
                    *peaks &= later & hiding | below_highest(risen);
                    risen = later & mask;
                }
                let (first, stays) = (here[0] * risen, here[0] & next[0]);
                here[0] = stays | Mask::from(first != 0);
                store.keep(
                    letter,
                    up_to_highest(hidden) >> strictness | records | first | (stays * self.ignored),
                )
            })
    }
}

impl Propagator for Records {
    fn run(&self, store: &mut Store) -> bool {
        let width = store.mask(self.count).ilog2() as usize + 1;
        let words = width * (self.letters.len() + 1);
        store.work += words as u64;
        store.with_scratch(words, |store, layers| self.prune(store, layers, width))
    }

    fn scope(&self) -> Vec<Slot> {
        [&self.letters[..], &[self.count]].concat()
    }

    fn is_idempotent(&self) -> bool {
        !self.has_repeats
    }
}

/// The first word that is lower than the one before it.
pub(in crate::cp) struct Descent {
    pub letters: Vec<Slot>,
    pub result: Slot,
    /// The highest place, which the result takes if there is no such word.
    pub none: Mask,
    pub differ: bool,
}

impl Descent {
    /// For each letter, `rising` gets its places before any drop, and `drops` those at the first.
    fn prune(&self, store: &mut Store, rising: &mut [Mask], drops: &mut [Mask]) -> bool {
        let (wanted, strictness) = (store.mask(self.result), u32::from(self.differ));
        let reserved = if self.differ && is_single(wanted) { wanted & !self.none } else { 0 };
        let (mut above, mut below, mut results) = (!0, 0, 0);
        for (position, &letter) in self.letters.iter().enumerate() {
            let mask = store.mask(letter);
            (rising[position], drops[position]) = (mask & above & !reserved, mask & below & wanted);
            (above, below) = (from_lowest(rising[position]) << strictness, below_highest(rising[position]));
            results |= drops[position];
        }
        let may_end = wanted & self.none != 0 && rising[rising.len() - 1] != 0;
        let first_drop = drops.iter().position(|&places| places != 0).unwrap_or(drops.len());
        let mut leading_on = if may_end { !0 } else { 0 };
        store.keep(self.result, results | leading_on & self.none)
            && self.letters.iter().enumerate().rev().all(|(position, &letter)| {
                let alive = rising[position] & leading_on;
                leading_on = up_to_highest(alive) >> strictness | above_lowest(drops[position]);
                store
                    .keep(letter, alive | drops[position] | if position > first_drop { !reserved } else { 0 })
            })
    }
}

impl Propagator for Descent {
    fn run(&self, store: &mut Store) -> bool {
        store.with_scratch(2 * self.letters.len(), |store, scratch| {
            let (rising, drops) = scratch.split_at_mut(self.letters.len());
            self.prune(store, rising, drops)
        })
    }

    fn scope(&self) -> Vec<Slot> {
        [&self.letters[..], &[self.result]].concat()
    }
}
