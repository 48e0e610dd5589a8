//! Variables that differ, beyond what the peers of a fixed word already give.

use clausoku_encodings::model::Domain;

use crate::cp::propagator::{Cost, Propagator};
use crate::cp::store::{ELSEWHERE, Mask, Slot, Store, View, is_single};

/// Words with the same values that all differ. If none is to spare, a value with one home goes there.
pub(in crate::cp) struct House {
    pub slots: Vec<Slot>,
}

impl Propagator for House {
    fn run(&self, store: &mut Store) -> bool {
        let (mut once, mut twice, mut fixed) = (0, 0, 0);
        for &slot in &self.slots {
            let mask = store.mask(slot);
            twice |= once & mask;
            once |= mask;
            fixed |= if is_single(mask) { mask } else { 0 };
        }
        let (values, hidden) = (once.count_ones() as usize, once & !twice & !fixed);
        if values != self.slots.len() || hidden == 0 {
            return values >= self.slots.len();
        }
        self.slots.iter().all(|&slot| match store.mask(slot) & hidden {
            0 => true,
            values => is_single(values) && store.keep(slot, values),
        })
    }

    fn scope(&self) -> Vec<Slot> {
        self.slots.clone()
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }
}

/// Any variables that all differ: a value that one takes is removed from the others.
pub(in crate::cp) struct Distinct {
    pub vars: Vec<(View, Domain)>,
}

impl Propagator for Distinct {
    fn run(&self, store: &mut Store) -> bool {
        self.vars.iter().enumerate().all(|(fixed, (view, domain))| {
            let Some((place, _)) = view.ends(&store.masks).filter(|(low, high)| *low == *high) else {
                return true;
            };
            store.work += 2 * self.vars.len() as u64;
            self.vars.iter().enumerate().filter(|(index, _)| *index != fixed).all(|(_, (other, values))| {
                values.binary_search(&domain[place]).map_or(true, |place| store.require(!other.takes(place)))
            })
        })
    }

    fn scope(&self) -> Vec<Slot> {
        self.vars.iter().flat_map(|(view, _)| view.slots()).collect()
    }
}

/// Two lists of words that hold the same values between them.
pub(in crate::cp) struct SameValues {
    pub sides: [Vec<Slot>; 2],
}

impl Propagator for SameValues {
    fn run(&self, store: &mut Store) -> bool {
        let union = |slots: &[Slot]| slots.iter().fold(0, |union: Mask, &slot| union | store.mask(slot));
        let (left, right) = (union(&self.sides[0]), union(&self.sides[1]));
        left == right || self.sides.iter().flatten().all(|&slot| store.keep(slot, left & right))
    }

    fn scope(&self) -> Vec<Slot> {
        self.sides.concat()
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}

/// A variable that is spread over several words has its value in just one.
pub(in crate::cp) struct OnePart {
    pub view: View,
}

impl Propagator for OnePart {
    fn run(&self, store: &mut Store) -> bool {
        if let Some(home) = self.view.slots().find(|&slot| store.mask(slot) & ELSEWHERE == 0) {
            return self.view.slots().all(|slot| slot == home || store.keep(slot, ELSEWHERE));
        }
        let mut homes = self.view.slots().filter(|&slot| store.mask(slot) != ELSEWHERE);
        match (homes.next(), homes.next()) {
            (Some(only), None) => store.keep(only, !ELSEWHERE),
            (first, _) => first.is_some(),
        }
    }

    fn scope(&self) -> Vec<Slot> {
        self.view.slots().collect()
    }
}
