//! One of some words, picked by an index or by its size.

use super::order::{from_lowest, up_to_highest};
use crate::cp::propagator::{Cost, Propagator};
use crate::cp::store::{Mask, Slot, Store, bits, is_single};

pub(in crate::cp) struct Element {
    pub letters: Vec<Slot>,
    pub index: Slot,
    /// The place of the index that picks the first letter.
    pub first: usize,
    pub result: Slot,
    /// Whether the letters are known to differ, so that only the one that is picked can be the result.
    pub differ: bool,
}

impl Propagator for Element {
    fn run(&self, store: &mut Store) -> bool {
        let (indices, wanted) = (store.mask(self.index), store.mask(self.result));
        let (mut holders, mut results, mut inside) = (0, 0, 0);
        for (&letter, place) in self.letters.iter().zip(self.first..Mask::BITS as usize) {
            let mask = store.mask(letter) & wanted;
            holders |= Mask::from(mask != 0 && (letter != self.index || mask >> place & 1 == 1)) << place;
            results |= mask * (indices >> place & 1);
            inside |= 1 << place;
        }
        if !store.keep(self.index, holders | !inside) {
            return false;
        }
        let letter = |place: usize| self.letters[place - self.first];
        let picked = indices & holders;
        indices & !inside != 0
            || store.keep(self.result, results)
                && (!is_single(picked) || bits(picked).all(|place| store.keep(letter(place), results)))
                && (!(self.differ && is_single(results))
                    || bits(inside & !picked).all(|place| store.keep(letter(place), !results)))
    }

    fn scope(&self) -> Vec<Slot> {
        [&self.letters[..], &[self.index, self.result]].concat()
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }
}

pub(in crate::cp) struct Extreme {
    pub letters: Vec<Slot>,
    pub result: Slot,
    pub greatest: bool,
}

impl Propagator for Extreme {
    fn run(&self, store: &mut Store) -> bool {
        let [beyond, within]: [fn(Mask) -> Mask; 2] =
            if self.greatest { [from_lowest, up_to_highest] } else { [up_to_highest, from_lowest] };
        let masks = self.letters.iter().map(|&letter| store.mask(letter));
        let (union, reached) =
            masks.fold((0, !0), |(union, reached), mask| (union | mask, reached & beyond(mask)));
        if !store.keep(self.result, union & reached) {
            return false;
        }
        let results = store.mask(self.result);
        let mut holders = self.letters.iter().filter(|&&letter| store.mask(letter) & results != 0);
        if let (Some(&only), None) = (holders.next(), holders.next())
            && !store.keep(only, results)
        {
            return false;
        }
        self.letters.iter().all(|&letter| store.keep(letter, within(results)))
    }

    fn scope(&self) -> Vec<Slot> {
        [&self.letters[..], &[self.result]].concat()
    }
}
