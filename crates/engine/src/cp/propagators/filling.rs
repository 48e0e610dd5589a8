//! The sum between the least and the greatest of some words that differ.
//!
//! Each two positions are tried as those two, with each set of places that makes the sum. A place stays
//! if some such case has room for it.

use clausoku_encodings::global::{MOST_ADDED, sets_adding_to};

use super::order::{above_lowest, below_highest, from_lowest, up_to_highest};
use crate::cp::propagator::{Cost, Propagator};
use crate::cp::store::{Mask, Slot, Store, bits, is_single, mask_of};

pub(in crate::cp) struct Filling {
    letters: Vec<Slot>,
    /// By their size, the sets of places that make the sum.
    sets: Vec<Vec<Mask>>,
}

/// The places that some words may take, and those that they have taken.
#[derive(Clone, Copy, Default)]
struct Held {
    possible: Mask,
    taken: Mask,
}

impl Held {
    fn with(self, mask: Mask) -> Self {
        Self { possible: self.possible | mask, taken: self.taken | if is_single(mask) { mask } else { 0 } }
    }
}

impl Filling {
    pub fn new(letters: Vec<Slot>, values: &[i64], total: i64) -> Self {
        let mut sets = vec![Vec::new(); letters.len() - 1];
        if let [_, inner @ .., _] = values {
            for set in sets_adding_to(inner, total) {
                sets.get_mut(set.count_ones() as usize).into_iter().for_each(|sets| sets.push(set << 1));
            }
        } else if total == 0 {
            sets[0].push(0);
        }
        Self { letters, sets }
    }
}

impl Propagator for Filling {
    fn run(&self, store: &mut Store) -> bool {
        let count = self.letters.len();
        if count > MOST_ADDED {
            return false;
        }
        let (mut masks, mut after) = ([0; MOST_ADDED], [Held::default(); MOST_ADDED + 1]);
        let (mut lows, mut highs) = (!0, !0);
        for (position, &letter) in self.letters.iter().enumerate().rev() {
            let mask = store.mask(letter);
            if is_single(mask) && after[position + 1].taken & mask != 0 {
                return false;
            }
            (masks[position], after[position]) = (mask, after[position + 1].with(mask));
            (lows, highs) = (lows & up_to_highest(mask), highs & from_lowest(mask));
        }
        let (masks, union) = (&masks[..count], after[0].possible);
        let Some(spare) = (union.count_ones() as usize).checked_sub(count) else { return false };
        lows &= mask_of(bits(union).take(spare + 1));
        highs &= mask_of(bits(union).skip(count - 1));
        let ends =
            masks.iter().rev().fold(0, |ends, mask| ends << 1 | Mask::from(mask & (lows | highs) != 0));
        let (mut kept, mut before) = ([0; MOST_ADDED], Held::default());
        for i in 0..count - 1 {
            let mut inside = Held::default();
            for j in (i + 1..count).take_while(|_| ends >> i & 1 == 1) {
                let sets = &self.sets[j - i - 1];
                let taken_outside = before.taken | after[j + 1].taken;
                let outside = before.possible | after[j + 1].possible;
                let (mut inner, mut outer) = (0, 0);
                for (low, high) in [(i, j), (j, i)] {
                    let (least, greatest) = (masks[low] & lows, masks[high] & highs);
                    let range = above_lowest(least) & below_highest(greatest);
                    if least == 0 || greatest == 0 || taken_outside & !range != 0 {
                        continue;
                    }
                    let barred = !(inside.possible & range) | taken_outside;
                    store.work += sets.len() as u64;
                    for &set in sets.iter().filter(|&&set| set & barred == 0 && inside.taken & !set == 0) {
                        let rest = outside & range & !set;
                        if rest.count_ones() as usize + j - i + 1 >= count
                            && masks[i + 1..j].iter().all(|mask| mask & set != 0)
                            && masks[..i].iter().chain(&masks[j + 1..]).all(|mask| mask & rest != 0)
                        {
                            (inner, outer) = (inner | set, outer | rest);
                            kept[low] |= least & !from_lowest(set) & below_highest(greatest);
                            kept[high] |= greatest & !up_to_highest(set) & above_lowest(least);
                        }
                    }
                }
                if inner | outer != 0 {
                    kept[..i].iter_mut().for_each(|kept| *kept |= outer);
                    kept[i + 1..j].iter_mut().for_each(|kept| *kept |= inner);
                    kept[j + 1..count].iter_mut().for_each(|kept| *kept |= outer);
                }
                inside = inside.with(masks[j]);
            }
            before = before.with(masks[i]);
        }
        store.work += 4 * count as u64;
        self.letters.iter().zip(kept).all(|(&letter, kept)| store.keep(letter, kept))
    }

    fn scope(&self) -> Vec<Slot> {
        self.letters.clone()
    }

    fn cost(&self) -> Cost {
        Cost::High
    }
}
