//! Which words are known to differ, and the groups that all do.

use std::cell::Cell;

use smallvec::SmallVec;

use super::store::{Slot, bits, is_single};

/// For each word, the others with the same values that never take the same one.
pub(super) struct Differences {
    pub peers: Vec<Vec<Slot>>,
    /// Room to work in, which is all zero between calls.
    seen_by: Vec<Cell<u64>>,
}

impl Differences {
    pub fn new<'a>(slots: usize, groups: impl Iterator<Item = &'a [Slot]>) -> Self {
        let mut memberships = vec![SmallVec::<[&[Slot]; 4]>::new(); slots];
        for group in groups {
            group.iter().for_each(|&slot| memberships[slot as usize].push(group));
        }
        let mut last_listed_by = vec![Slot::MAX; slots];
        let peers_of = |(slot, groups): (Slot, &SmallVec<[&[Slot]; 4]>)| {
            last_listed_by[slot as usize] = slot;
            let mut peers = Vec::with_capacity(groups.iter().map(|group| group.len()).sum());
            for &group in groups {
                let is_new =
                    |&peer: &Slot| std::mem::replace(&mut last_listed_by[peer as usize], slot) != slot;
                peers.extend(group.iter().copied().filter(is_new));
            }
            peers
        };
        Self { peers: (0..).zip(&memberships).map(peers_of).collect(), seen_by: vec![Cell::new(0); slots] }
    }

    /// Visits each other word that differs from two or more of at most 64 `members`, with a bit for each of those.
    pub fn for_shared_peers(&self, members: &[Slot], mut visit: impl FnMut(Slot, u64)) {
        for (bit, &member) in members.iter().enumerate() {
            self.of(member)
                .iter()
                .for_each(|&peer| self.seen_by[peer as usize].update(|seen| seen | 1 << bit));
        }
        members.iter().for_each(|&member| self.seen_by[member as usize].set(0));
        for &peer in members.iter().flat_map(|&member| self.of(member)) {
            let seen_by = self.seen_by[peer as usize].take();
            if !is_single(seen_by) {
                visit(peer, seen_by);
            }
        }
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
