//! The sets of different places that have a given size and sum.

use std::sync::OnceLock;

use crate::cp::store::bits;

pub(super) const MOST_PLACES: u32 = 16;

/// All the subsets of some places, in order of size and then of sum.
pub(super) struct Subsets {
    sets: Vec<u16>,
    /// Where each size and sum starts.
    starts: Vec<u32>,
    sums: usize,
}

impl Subsets {
    pub fn of(places: u32) -> &'static Self {
        static ALL: [OnceLock<Subsets>; MOST_PLACES as usize + 1] =
            [const { OnceLock::new() }; MOST_PLACES as usize + 1];
        ALL[places as usize].get_or_init(|| Self::new(places as usize))
    }

    fn new(places: usize) -> Self {
        let sums = (0..places).sum::<usize>() + 1;
        let mut keys = vec![0];
        for place in 0..places {
            keys.extend_from_within(..);
            keys[1 << place..].iter_mut().for_each(|key| *key += sums + place);
        }
        let mut starts = vec![0; (places + 1) * sums + 1];
        keys.iter().for_each(|&key| starts[key] += 1);
        (1..starts.len()).for_each(|key| starts[key] += starts[key - 1]);
        let mut sets = vec![0; keys.len()];
        for (set, &key) in keys.iter().enumerate() {
            debug_assert_eq!(key % sums, bits(set as u64).sum());
            starts[key] -= 1;
            sets[starts[key] as usize] = set as u16;
        }
        Self { sets, starts, sums }
    }

    /// The size and the sums must be possible.
    pub fn with(&self, size: usize, least: i32, most: i32) -> &[u16] {
        let start = |sum: i32| self.starts[size * self.sums + sum as usize] as usize;
        &self.sets[start(least)..start(most + 1)]
    }
}
