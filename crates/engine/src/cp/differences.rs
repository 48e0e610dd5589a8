//! Which words are known to differ, and the groups that all do.

use super::lists::Lists;
use super::store::{Slot, bits};

/// Differences between later words are not looked up, which bounds the matrix and loses only inference.
const MOST_WORDS: usize = 4096;

/// For each word, the others with the same values that never take the same one.
#[derive(Default)]
pub(super) struct Differences {
    peers: Lists<Slot>,
    /// A row of `width` blocks of bits for each word.
    matrix: Vec<u64>,
    width: usize,
}

impl Differences {
    pub fn new<'a>(slots: usize, groups: impl Iterator<Item = &'a [Slot]> + Clone) -> Self {
        let is_near = |slot: &&Slot| (**slot as usize) < MOST_WORDS;
        let rows = groups.clone().flatten().filter(is_near).max().map_or(0, |&last| last as usize + 1);
        let width = rows.div_ceil(64).max(1);
        let (mut matrix, mut members) = (vec![0; rows * width], vec![0; width]);
        let mut far = Vec::new();
        for group in groups {
            if !group.iter().all(|slot| is_near(&slot)) {
                for &slot in group {
                    far.extend(group.iter().filter(|&&other| other != slot).map(|&other| (slot, other)));
                }
                continue;
            }
            members.fill(0);
            group.iter().for_each(|&slot| members[slot as usize / 64] |= 1 << (slot % 64));
            for &slot in group {
                let row = &mut matrix[slot as usize * width..][..width];
                row.iter_mut().zip(&members).for_each(|(block, members)| *block |= members);
                row[slot as usize / 64] &= !(1 << (slot % 64));
            }
        }
        let mut peers = Lists::with_capacity(slots, 24 * rows);
        let far = (!far.is_empty()).then(|| Lists::grouped(slots, &far));
        for slot in 0..if far.is_some() { slots } else { rows } {
            peers.push_with(|row| {
                list(matrix.get(slot * width..(slot + 1) * width).unwrap_or_default(), row);
                far.iter().for_each(|far| row.extend(&far[slot]));
            });
        }
        Self { peers, matrix, width }
    }

    /// The words from here on have no peers.
    pub fn words(&self) -> Slot {
        self.peers.len() as Slot
    }

    #[inline]
    pub fn of(&self, slot: Slot) -> &[Slot] {
        if (slot as usize) < self.peers.len() { &self.peers[slot as usize] } else { &[] }
    }

    pub fn differ(&self, a: Slot, b: Slot) -> bool {
        self.differing(a, &[b]) != 0
    }

    fn row(&self, slot: Slot) -> &[u64] {
        self.matrix.get(slot as usize * self.width..(slot as usize + 1) * self.width).unwrap_or_default()
    }

    /// The other words that differ from two or more of `members`.
    pub fn shared_peers(&self, members: &[Slot]) -> Vec<Slot> {
        let shared = |block: usize| {
            let (mut once, mut twice, mut inside) = (0, 0, 0);
            for &member in members {
                let peers = self.row(member).get(block).unwrap_or(&0);
                (once, twice) = (once | peers, twice | once & peers);
                inside |= u64::from(member as usize / 64 == block) << (member % 64);
            }
            twice & !inside
        };
        let mut peers = Vec::with_capacity(32);
        list(&(0..self.width).map(shared).collect::<smallvec::SmallVec<[u64; 8]>>(), &mut peers);
        peers
    }

    /// A bit for each of at most 64 `others` that `slot` differs from.
    pub fn differing(&self, slot: Slot, others: &[Slot]) -> u64 {
        let row = self.row(slot);
        let differs = |other: Slot| row.get(other as usize / 64).map_or(0, |block| block >> (other % 64) & 1);
        others.iter().rev().fold(0, |found, &other| found << 1 | differs(other))
    }

    /// For each of at most 64 words, a bit for each of the others that it differs from.
    pub fn among(&self, slots: &[Slot]) -> Vec<u64> {
        slots.iter().map(|&slot| self.differing(slot, slots)).collect()
    }
}

/// Adds the words whose bits are set.
fn list(blocks: &[u64], slots: &mut Vec<Slot>) {
    for (first, mut block) in (0..).step_by(64).zip(blocks.iter().copied()) {
        while block != 0 {
            slots.push(first + block.trailing_zeros());
            block &= block - 1;
        }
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
