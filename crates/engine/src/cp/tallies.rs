//! Houses, and how many homes each of their values has left.
//!
//! A tally has four bits for each of sixteen places, which hold one less than that number. So one
//! subtraction takes in a change, and a lane of zeros is a hidden single. Its word is then fixed, so no lane
//! ever borrows. The lane of a value that is placed, or that the house lacks, is filled with ones.

use super::store::{Mask, Slot, Store, bits, is_single};

pub(super) type Tally = u64;

pub(super) const LANES: usize = 16;
const LOW_BITS: Tally = 0x1111_1111_1111_1111;
const HIGH_BITS: Tally = LOW_BITS << 3;

/// Words with the same values, which hold each of them once.
pub(super) struct House {
    pub slots: Vec<Slot>,
}

/// A value of a house.
#[derive(Clone, Copy)]
pub(super) struct Lane(pub u32);

impl Lane {
    #[inline]
    pub fn new(house: usize, place: usize) -> Self {
        Self((house * LANES + place) as u32)
    }

    pub fn house(self) -> usize {
        self.0 as usize / LANES
    }

    pub fn value(self) -> Mask {
        1 << (self.0 as usize % LANES)
    }
}

impl House {
    pub fn tally(&self, masks: &[Mask]) -> Tally {
        let (mut total, mut values, mut placed) = (0, 0, 0);
        for &slot in &self.slots {
            let mask = masks[slot as usize];
            total += spread(mask & values);
            values |= mask;
            placed |= if is_single(mask) { mask } else { 0 };
        }
        total | filled(spread(placed | !values))
    }

    /// A bit for each word that may take `value`.
    #[inline]
    pub fn homes(&self, store: &Store, value: Mask) -> Mask {
        self.slots.iter().rev().fold(0, |homes, &slot| homes << 1 | Mask::from(store.mask(slot) & value != 0))
    }

    /// Puts `value` in its home if it has just one. It fails on the first word if there is none.
    #[inline]
    pub fn place(&self, store: &mut Store, value: Mask) -> bool {
        let homes = self.homes(store, value);
        !is_single(homes) || store.keep(self.slots[homes.trailing_zeros() as usize % 64], value)
    }
}

/// The lowest bit of the lane of each place.
#[inline]
pub(super) fn spread(mask: Mask) -> Tally {
    const OF_BYTE: [u32; 256] = {
        let (mut table, mut byte) = ([0; 256], 1);
        while byte < 256 {
            table[byte] = table[byte >> 1] << 4 | (byte & 1) as u32;
            byte += 1;
        }
        table
    };
    Tally::from(OF_BYTE[mask as u8 as usize]) | Tally::from(OF_BYTE[(mask >> 8) as u8 as usize]) << 32
}

#[inline]
pub(super) fn filled(lanes: Tally) -> Tally {
    lanes * 15
}

/// The lanes of the values with at most so many homes, which is from one to eight.
#[inline]
pub(super) fn with_at_most(tally: Tally, homes: u32) -> Tally {
    (!(((tally & !HIGH_BITS) + Tally::from(8 - homes) * LOW_BITS) | tally) & HIGH_BITS) >> 3
}

pub(super) fn places(lanes: Tally) -> impl Iterator<Item = usize> {
    bits(lanes).map(|bit| bit / 4)
}
