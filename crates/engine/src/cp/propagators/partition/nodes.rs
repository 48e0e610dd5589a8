//! Sets of the nodes of a small graph.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use crate::cp::store::bits;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Nodes<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Nodes<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    pub fn of(node: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == node / 64) << (node % 64)))
    }

    pub fn has(self, node: usize) -> bool {
        self.0[node / 64 % WORDS] >> (node % 64) & 1 == 1
    }

    pub fn within(self, other: Self) -> bool {
        self & !other == Self::NONE
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        let lowest =
            |later: usize, &word: &u64| if word == 0 { 64 + later } else { word.trailing_zeros() as usize };
        Some(self.0.iter().rev().fold(0, lowest)).filter(|&node| node < 64 * WORDS)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| bits(self.0[word]).map(move |bit| 64 * word + bit))
    }
}

impl<const WORDS: usize> BitOrAssign for Nodes<WORDS> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> BitOr for Nodes<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> BitAnd for Nodes<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> Not for Nodes<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
