//! Variables that differ, beyond what the peers of a fixed word already give.

use clausoku_encodings::model::Domain;

use super::{Cost, Propagator};
use crate::cp::store::{ELSEWHERE, Mask, Slot, Store, View, is_single};

/// Words with the same values that all differ. If none is to spare, a value with one home goes there.
pub(in crate::cp) struct House(pub Vec<Slot>);

impl Propagator for House {
    fn run(&self, store: &mut Store) -> bool {
        let (mut once, mut twice, mut fixed) = (0, 0, 0);
        for &slot in &self.0 {
            let mask = store.mask(slot);
            twice |= once & mask;
            once |= mask;
            fixed |= if is_single(mask) { mask } else { 0 };
        }
        let (values, hidden) = (once.count_ones() as usize, once & !twice & !fixed);
        if values != self.0.len() || hidden == 0 {
            return values >= self.0.len();
        }
        self.0.iter().all(|&slot| match store.mask(slot) & hidden {
            0 => true,
            own => is_single(own) && store.keep(slot, own),
        })
    }

    fn scope(&self) -> Vec<Slot> {
        self.0.clone()
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }
}

/// Any variables that all differ: a value that one takes is removed from the others.
pub(in crate::cp) struct Distinct(pub Vec<(View, Domain)>);

impl Propagator for Distinct {
    fn run(&self, store: &mut Store) -> bool {
        self.0.iter().enumerate().all(|(own, (view, domain))| {
            let Some((place, _)) = view.ends(&store.masks).filter(|ends| ends.0 == ends.1) else {
                return true;
            };
            store.work += 2 * self.0.len() as u64;
            self.0.iter().enumerate().filter(|other| other.0 != own).all(|(_, (other, values))| {
                values.binary_search(&domain[place]).map_or(true, |place| store.require(!other.takes(place)))
            })
        })
    }

    fn scope(&self) -> Vec<Slot> {
        self.0.iter().flat_map(|own| own.0.slots()).collect()
    }
}

/// Two lists of words that hold the same values between them.
pub(in crate::cp) struct SameValues(pub [Vec<Slot>; 2]);

impl Propagator for SameValues {
    fn run(&self, store: &mut Store) -> bool {
        let union = |slots: &[Slot]| slots.iter().fold(0, |union: Mask, &slot| union | store.mask(slot));
        let (left, right) = (union(&self.0[0]), union(&self.0[1]));
        left == right || self.0.iter().flatten().all(|&slot| store.keep(slot, left & right))
    }

    fn scope(&self) -> Vec<Slot> {
        self.0.concat()
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}

/// A variable that is spread over several words has its value in just one.
pub(in crate::cp) struct OnePart(pub View);

impl Propagator for OnePart {
    fn run(&self, store: &mut Store) -> bool {
        if let Some(home) = self.0.slots().find(|&slot| store.mask(slot) & ELSEWHERE == 0) {
            return self.0.slots().all(|slot| slot == home || store.keep(slot, ELSEWHERE));
        }
        let mut homes = self.0.slots().filter(|&slot| store.mask(slot) != ELSEWHERE);
        match (homes.next(), homes.next()) {
            (Some(only), None) => store.keep(only, !ELSEWHERE),
            (first, _) => first.is_some(),
        }
    }

    fn scope(&self) -> Vec<Slot> {
        self.0.slots().collect()
    }
}
