//! Which words are known to differ, and the groups that all do.

use super::store::{Slot, bits};

/// For each word, the others with the same values that never take the same one.
pub(super) struct Differences {
    pub peers: Vec<Vec<Slot>>,
}

impl Differences {
    pub fn new<'a>(slots: usize, groups: impl Iterator<Item = &'a [Slot]>) -> Self {
        let mut peers = vec![Vec::new(); slots];
        for group in groups {
            for &slot in group {
                let listed: &mut Vec<Slot> = &mut peers[slot as usize];
                listed.reserve(if listed.is_empty() { 3 * group.len() } else { 0 });
                listed.extend_from_slice(group);
            }
        }
        let mut last_listed_by = vec![Slot::MAX; slots];
        for (slot, listed) in (0..).zip(&mut peers) {
            last_listed_by[slot as usize] = slot;
            listed.retain(|&peer| std::mem::replace(&mut last_listed_by[peer as usize], slot) != slot);
        }
        Self { peers }
    }

    pub fn of(&self, slot: Slot) -> &[Slot] {
        &self.peers[slot as usize]
    }

    pub fn differ(&self, a: Slot, b: Slot) -> bool {
        self.of(a).contains(&b)
    }

    /// For each of at most 64 words, a bit for each of the others that it differs from.
    pub fn among(&self, slots: &[Slot]) -> Vec<u64> {
        let row = |&a: &Slot| slots.iter().rev().fold(0, |row, &b| row << 1 | u64::from(self.differ(a, b)));
        slots.iter().map(row).collect()
    }
}

/// Cuts the set `left` into groups that all differ, taking the largest that it finds each time.
pub(super) fn cliques(differ: &[u64], mut left: u64) -> Vec<u64> {
    let grown = |first: usize, left: u64| {
        let (mut clique, mut fitting) = (1 << first, differ[first] & left);
        let keeps = |fitting: u64| move |&next: &usize| (differ[next] & fitting).count_ones();
        while let Some(next) = bits(fitting).max_by_key(keeps(fitting)) {
            (clique, fitting) = (clique | 1 << next, fitting & differ[next]);
        }
        clique
    };
    let mut cliques = Vec::new();
    while left != 0 {
        let is_whole = bits(left).all(|member| left & !differ[member] == 1 << member);
        let largest =
            || bits(left).map(|first| grown(first, left)).max_by_key(|clique: &u64| clique.count_ones());
        let clique = if is_whole { left } else { largest().unwrap_or(left) };
        cliques.push(clique);
        left &= !clique;
    }
    cliques
}
