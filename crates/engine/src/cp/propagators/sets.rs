//! What places some words take between them: just one of some sets, or a member of each of some classes.

use clausoku_encodings::global::{MOST_CLASSES, MOST_PLACES};

use super::pointing::Pointing;
use crate::cp::differences::Differences;
use crate::cp::propagator::Propagator;
use crate::cp::store::{Mask, Slot, Store, bits, is_single};

pub(in crate::cp) struct Sets {
    letters: Vec<Slot>,
    sets: Vec<Mask>,
    pointing: Pointing,
}

impl Sets {
    pub fn new(letters: Vec<Slot>, sets: &[Mask], differ: bool, differences: &Differences) -> Self {
        let sizes = if differ { letters.len() } else { 1 }..=letters.len();
        let sets = sets.iter().copied().filter(|set| sizes.contains(&(set.count_ones() as usize))).collect();
        Self { pointing: Pointing::new(&letters, differences), letters, sets }
    }
}

impl Propagator for Sets {
    fn run(&self, store: &mut Store) -> bool {
        let (mut open, mut count, mut union, mut taken) = ([0; MOST_PLACES + 1], 0, 0, 0);
        for &letter in &self.letters {
            let mask = store.mask(letter);
            open[count] = mask;
            count += usize::from(!is_single(mask));
            (union, taken) = (union | mask, taken | if is_single(mask) { mask } else { 0 });
        }
        store.work += self.sets.len() as u64;
        let (mut allowed, mut required) = (0, !0);
        for &set in self.sets.iter().filter(|&&set| set & !union == 0 && taken & !set == 0) {
            if set & !allowed == 0 && required & !set == 0 {
                continue;
            }
            // A word with one place in the set takes it, and the others must make up the rest.
            let (mut fits, mut forced, mut free) = (true, taken, 0);
            for mask in open[..count].iter().map(|mask| mask & set) {
                fits &= mask != 0;
                forced |= if is_single(mask) { mask } else { 0 };
                free += u32::from(!is_single(mask));
            }
            if fits && (set & !forced).count_ones() <= free {
                (allowed, required) = (allowed | set, required & set);
            }
        }
        self.letters.iter().all(|&letter| store.keep(letter, allowed))
            && self.pointing.run(store, required & !taken)
    }

    fn scope(&self) -> Vec<Slot> {
        self.letters.clone()
    }
}

/// Some classes need as many words as they are, and leave those to no other if there are no more
/// (Hall, "On Representatives of Subsets", 1935).
pub(in crate::cp) struct Covers {
    letters: Vec<Slot>,
    classes: Vec<Mask>,
    pointing: Pointing,
}

impl Covers {
    pub fn new(letters: Vec<Slot>, classes: &[Mask], differences: &Differences) -> Self {
        Self { pointing: Pointing::new(&letters, differences), letters, classes: classes.to_vec() }
    }
}

impl Propagator for Covers {
    fn run(&self, store: &mut Store) -> bool {
        // For each subset of the classes that no word has settled: its homes, and its places.
        let (mut subsets, mut count, mut required) = ([(0, 0); 1 << MOST_CLASSES], 1, 0);
        for &class in &self.classes {
            let (mut homes, mut places, mut is_settled) = (0, 0, false);
            for &letter in &self.letters {
                let mask = store.mask(letter);
                (homes, places) = (homes << 1 | u64::from(mask & class != 0), places | mask & class);
                is_settled |= mask & !class == 0;
            }
            required |= if is_single(places) { places } else { 0 };
            if !is_settled {
                for subset in 0..count {
                    subsets[count + subset] = (subsets[subset].0 | homes, subsets[subset].1 | class);
                }
                count *= 2;
            }
        }
        store.work += (count + self.classes.len() * self.letters.len()) as u64;
        let last = self.letters.len() - 1;
        (1..count).all(|subset| {
            let ((homes, places), needed) = (subsets[subset], subset.count_ones());
            homes.count_ones() > needed
                || homes.count_ones() == needed
                    && bits(homes).all(|home| store.keep(self.letters[last - home], places))
        }) && self.pointing.run(store, required)
    }

    fn scope(&self) -> Vec<Slot> {
        self.letters.clone()
    }
}
