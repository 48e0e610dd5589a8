//! Words that differ, and whose places make up one of a few sets.
//!
//! Within each set it looks for naked and hidden singles, as in a small house. Eight sets go side by side
//! in one vector, so there is no branch to predict.

use clausoku_encodings::model::{Model, Term};
use wide::{CmpEq, i16x8};

use super::pointing::Pointing;
use super::subsets::{MOST_PLACES, Subsets};
use crate::cp::differences::Differences;
use crate::cp::propagator::{Cost, Propagator};
use crate::cp::store::{Mask, Slot, Store, View, is_single};

const MOST_SETS: usize = 48;
const MOST_WORDS: usize = MOST_PLACES as usize;

pub(in crate::cp) struct Cage {
    pub slots: Vec<Slot>,
    /// The last vector is filled up with empty sets.
    sets: Vec<i16x8>,
    pub count: usize,
    pointing: Pointing,
    /// A word with a place for each set, on which a search can branch.
    pub word: Option<Slot>,
}

impl Cage {
    /// `None` unless the terms are alike, differ, and have a short run of values.
    pub fn of_sum(
        model: &Model,
        views: &[View],
        differences: &Differences,
        terms: &[Term],
        bound: i64,
    ) -> Option<Self> {
        let &Term::Scaled(weight @ (1 | -1), first) = terms.first()? else { return None };
        let slot = |term: &Term| match *term {
            Term::Scaled(factor, var) if factor == weight && views[var.index()].is_narrow() => {
                Some(views[var.index()].first)
            }
            _ => None,
        };
        let mut slots: Vec<Slot> = terms
            .iter()
            .map(slot)
            .collect::<Option<_>>()
            .filter(|_| (2..=MOST_WORDS).contains(&terms.len()))?;
        slots.sort_unstable();
        let differs =
            |&slot: &Slot| differences.differing(slot, &slots).count_ones() as usize == slots.len() - 1;
        let values = model.domain(first);
        let high = values.len() as u32 - 1;
        (slots.iter().all(differs)
            && high < MOST_PLACES
            && values[0].checked_add(high.into()) == Some(values[high as usize]))
        .then_some(())?;
        let total = i128::from(weight * bound) - slots.len() as i128 * i128::from(values[0]);
        let total =
            i32::try_from(total).ok().filter(|total| (0..=(high * (high + 1) / 2) as i32).contains(total))?;
        let sets = Subsets::of(high + 1).with(
            Some(slots.len()).filter(|&size| size <= high as usize + 1)?,
            total,
            total,
        );
        (sets.len() <= MOST_SETS).then(|| Self::new(slots, sets, differences))
    }

    fn new(slots: Vec<Slot>, sets: &[u16], differences: &Differences) -> Self {
        let vector = |sets: &[u16]| {
            i16x8::new(std::array::from_fn(|lane| sets.get(lane).map_or(0, |&set| set as i16)))
        };
        Self {
            pointing: Pointing::new(&slots, differences),
            sets: sets.chunks(8).map(vector).collect(),
            count: sets.len(),
            slots,
            word: None,
        }
    }

    #[inline(always)]
    fn prune<const WORDS: usize>(&self, store: &mut Store) -> bool {
        let (zero, one, count) = (
            i16x8::ZERO,
            i16x8::splat(1),
            if WORDS < MOST_WORDS { WORDS } else { self.slots.len().min(WORDS) },
        );
        let are_single = |places: i16x8| (places & (places - one)).cmp_eq(zero);
        let (slots, mut masks, mut kept, mut placed) =
            (&self.slots[..count], [zero; WORDS], [zero; WORDS], 0);
        for (vector, &slot) in masks.iter_mut().zip(slots) {
            let mask = store.mask(slot);
            *vector = i16x8::splat(mask as i16);
            placed |= if is_single(mask) { mask } else { 0 };
        }
        let (mut optional, mut live) = (zero, 0);
        let allowed = self.word.map_or(!0, |word| store.mask(word));
        for (block, &sets) in self.sets.iter().enumerate() {
            let (mut once, mut twice, mut fixed) = (zero, zero, zero);
            let mut dead = (i16x8::splat((allowed >> (8 * block)) as i16)
                & i16x8::new([1, 2, 4, 8, 16, 32, 64, 128]))
            .cmp_eq(zero);
            for &mask in &masks[..count] {
                let single = mask & sets & are_single(mask & sets);
                dead |= fixed & single;
                fixed |= single;
            }
            let mut left = [zero; WORDS];
            for (left, &mask) in left.iter_mut().zip(&masks[..count]) {
                *left = mask & sets & (are_single(mask & sets) | !fixed);
                (once, twice) = (once | *left, twice | once & *left);
            }
            dead |= once ^ sets;
            for left in &mut left[..count] {
                let hidden = *left & !twice;
                *left &= hidden | hidden.cmp_eq(zero);
                dead |= left.cmp_eq(zero) | hidden & (hidden - one);
            }
            let alive = dead.cmp_eq(zero);
            kept.iter_mut().zip(&left[..count]).for_each(|(kept, &left)| *kept |= left & alive);
            optional |= !sets & alive;
            live |= (alive.move_mask() as Mask) << (8 * block);
        }
        store.work += (count * self.sets.len()) as u64;
        let required = Mask::from(!union(optional));
        slots.iter().zip(kept).all(|(&slot, kept)| store.keep(slot, union(kept).into()))
            && self.word.is_none_or(|word| store.keep(word, live))
            && self.pointing.run(store, required & !placed)
    }
}

#[inline(always)]
fn union(lanes: i16x8) -> u16 {
    lanes.to_array().iter().fold(0, |union, &lane| union | lane as u16)
}

impl Propagator for Cage {
    fn run(&self, store: &mut Store) -> bool {
        match self.slots.len() {
            3 => self.prune::<3>(store),
            4 => self.prune::<4>(store),
            5 => self.prune::<5>(store),
            6 => self.prune::<6>(store),
            _ => self.prune::<MOST_WORDS>(store),
        }
    }

    fn scope(&self) -> Vec<Slot> {
        self.slots.iter().copied().chain(self.word).collect()
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }
}
