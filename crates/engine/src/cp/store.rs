//! What each variable may still take, as words of bits, and the trail that undoes changes.
//!
//! No word is ever empty: a change that would empty one fails instead.

use std::ops::{Not, Range};

pub(super) use clausoku_base::bits;
use clausoku_encodings::model::{Literal, Model};

use super::cause::Cause;

/// A bit for each place that is still possible.
pub(super) type Mask = u64;

/// The number of a word in the store.
pub(super) type Slot = u32;

/// A variable with more values than a word has bits is spread over several. In each, this bit
/// says that the value may lie in another, so that every word is a variable in its own right.
pub(super) const ELSEWHERE: Mask = 1 << PLACES_IN_PART;
const PLACES_IN_PART: u32 = Mask::BITS - 1;

pub(super) fn is_single(mask: Mask) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

pub(super) fn lowest(mask: Mask) -> Mask {
    mask & mask.wrapping_neg()
}

pub(super) fn mask_of(places: impl IntoIterator<Item = usize>) -> Mask {
    places.into_iter().fold(0, |mask, place| mask | 1 << place)
}

/// The statement that a word's value is among some.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Atom {
    pub slot: Slot,
    pub mask: Mask,
}

impl Not for Atom {
    type Output = Self;

    fn not(self) -> Self {
        Self { mask: !self.mask, ..self }
    }
}

/// Where a variable lies in the store.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub first: Slot,
    pub size: u32,
}

impl View {
    /// The view of each variable, one after another.
    pub fn all(model: &Model) -> Vec<Self> {
        let mut next = 0;
        let view = |var| {
            let view = Self { first: next, size: model.domain(var).len() as u32 };
            next = view.slots().end;
            view
        };
        model.vars().map(view).collect()
    }

    pub fn is_narrow(self) -> bool {
        self.size <= Mask::BITS
    }

    pub fn slots(self) -> Range<Slot> {
        self.first..self.first + if self.is_narrow() { 1 } else { self.size.div_ceil(PLACES_IN_PART) }
    }

    pub fn takes(self, place: usize) -> Atom {
        let place = place as u32;
        match self.is_narrow() {
            true => Atom { slot: self.first, mask: 1 << place },
            false => Atom { slot: self.first + place / PLACES_IN_PART, mask: 1 << (place % PLACES_IN_PART) },
        }
    }

    /// The place that the lowest bit of one of its words stands for.
    pub fn start_of(self, slot: Slot) -> usize {
        ((slot - self.first) * PLACES_IN_PART) as usize
    }

    /// The bit of each of its words that is no value of its own, if there is one.
    pub fn spare(self) -> Mask {
        if self.is_narrow() { 0 } else { ELSEWHERE }
    }

    /// One of its words when nothing is ruled out.
    pub fn full(self, slot: Slot) -> Mask {
        let places = (self.size - self.start_of(slot) as u32).min(Mask::BITS);
        Mask::MAX >> (Mask::BITS - places) | self.spare()
    }

    /// The places that it may still take, ascending.
    pub fn places(self, masks: &[Mask]) -> impl Iterator<Item = usize> {
        self.slots().flat_map(move |slot| {
            bits(masks[slot as usize] & !self.spare()).map(move |bit| self.start_of(slot) + bit)
        })
    }

    /// The lowest and the highest of those places.
    pub fn ends(self, masks: &[Mask]) -> Option<(usize, usize)> {
        let open =
            |slot: Slot| Some((slot, masks[slot as usize] & !self.spare())).filter(|(_, mask)| *mask != 0);
        let ((first, low), (last, high)) = (self.slots().find_map(open)?, self.slots().rev().find_map(open)?);
        Some((
            self.start_of(first) + low.trailing_zeros() as usize,
            self.start_of(last) + high.ilog2() as usize,
        ))
    }
}

pub(super) fn atom(views: &[View], literal: Literal) -> Atom {
    let takes = views[literal.var.index()].takes(literal.place as usize);
    if literal.positive { takes } else { !takes }
}

/// The words of a store in which each variable has its place.
pub(super) fn masks_of(views: &[View], places: &[usize]) -> Vec<Mask> {
    let words = |(view, &place): (&View, &usize)| {
        let (taken, spare) = (view.takes(place), view.spare());
        view.slots().map(move |slot| if slot == taken.slot { taken.mask } else { spare })
    };
    views.iter().zip(places).flat_map(words).collect()
}

/// The lowest place that each variable has left.
pub(super) fn places_of(views: &[View], masks: &[Mask]) -> Vec<usize> {
    let lowest = |view: &View| match view.is_narrow() {
        true => masks[view.first as usize].trailing_zeros() as usize % Mask::BITS as usize,
        false => view.places(masks).next().unwrap_or(0),
    };
    views.iter().map(lowest).collect()
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub slot: Slot,
    pub cause: Cause,
    pub before: Mask,
    pub after: Mask,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    pub masks: Vec<Mask>,
    pub trail: Vec<Change>,
    /// What is making the changes at present.
    pub cause: Cause,
    /// After a failure, the word that would have been emptied, or else one of the constraint that failed.
    pub emptied: Slot,
    /// The effort so far, in steps of a few nanoseconds. Budgets count it, so runs are repeatable.
    pub work: u64,
    scratch: Vec<Vec<u64>>,
}

impl Store {
    pub fn new(masks: Vec<Mask>) -> Self {
        Self { trail: Vec::with_capacity((8 * masks.len()).min(1 << 12)), masks, ..Self::default() }
    }

    #[inline]
    pub fn mask(&self, slot: Slot) -> Mask {
        self.masks[slot as usize]
    }

    #[inline]
    pub fn allows(&self, atom: Atom) -> bool {
        self.mask(atom.slot) & atom.mask != 0
    }

    #[inline]
    pub fn entails(&self, atom: Atom) -> bool {
        !self.allows(!atom)
    }

    /// Rules out all but `allowed`. False if that leaves nothing.
    #[inline]
    #[must_use]
    pub fn keep(&mut self, slot: Slot, allowed: Mask) -> bool {
        let word = &mut self.masks[slot as usize];
        let (before, after) = (*word, *word & allowed);
        if after != before {
            if after == 0 {
                self.emptied = slot;
                return false;
            }
            *word = after;
            self.trail.push(Change { slot, cause: self.cause, before, after });
        }
        true
    }

    #[inline]
    #[must_use]
    pub fn require(&mut self, atom: Atom) -> bool {
        self.keep(atom.slot, atom.mask)
    }

    /// Requires what nothing implies.
    #[must_use]
    pub fn decide(&mut self, atom: Atom) -> bool {
        self.cause = Cause::DECISION;
        self.require(atom)
    }

    /// Rules out one value in each of some words.
    #[inline]
    #[must_use]
    pub fn remove_from(&mut self, slots: &[Slot], value: Mask) -> bool {
        // Finding the holders first saves a branch for each word, which could not be predicted.
        for slots in slots.chunks(Mask::BITS as usize) {
            let (masks, mut holders) = (&mut self.masks[..], 0);
            for &slot in slots.iter().rev() {
                holders = holders << 1 | Mask::from(masks[slot as usize] & value != 0);
            }
            for slot in bits(holders).map(|holder| slots[holder]) {
                let (before, after) = (masks[slot as usize], masks[slot as usize] & !value);
                if after == 0 {
                    self.emptied = slot;
                    return false;
                }
                masks[slot as usize] = after;
                self.trail.push(Change { slot, cause: self.cause, before, after });
            }
        }
        true
    }

    /// Rules out the places of a variable that fail `test`.
    #[must_use]
    pub fn retain(&mut self, view: View, test: impl Fn(usize) -> bool) -> bool {
        view.slots().all(|slot| {
            let failing =
                bits(self.mask(slot) & !view.spare()).filter(|bit| !test(view.start_of(slot) + bit));
            self.keep(slot, !mask_of(failing))
        })
    }

    /// Gives the words `open` all the values of `root` with which `atoms` still hold.
    pub fn widen_to(&mut self, root: &[Mask], open: &[Slot], atoms: impl IntoIterator<Item = Atom>) {
        open.iter().for_each(|&slot| self.masks[slot as usize] = root[slot as usize]);
        atoms.into_iter().for_each(|atom| self.masks[atom.slot as usize] &= atom.mask);
    }

    /// Goes back to when the trail had this length.
    pub fn undo(&mut self, length: usize) {
        for change in self.trail[length..].iter().rev() {
            self.masks[change.slot as usize] = change.before;
        }
        self.trail.truncate(length);
    }

    /// Lends `step` so many zeroed words, from a pool, so that propagators need not allocate.
    pub fn with_scratch<T>(&mut self, words: usize, step: impl FnOnce(&mut Self, &mut Vec<u64>) -> T) -> T {
        let mut scratch = self.scratch.pop().unwrap_or_default();
        scratch.clear();
        scratch.resize(words, 0);
        let outcome = step(self, &mut scratch);
        self.scratch.push(scratch);
        outcome
    }
}
