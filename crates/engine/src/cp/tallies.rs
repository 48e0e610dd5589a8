//! Houses, and how many homes each of their values has left.
//!
//! A tally has a lane of four bits for each of sixteen places, which holds one less than that number. So one
//! subtraction takes in a change, and a lane of zeros is a hidden single. Its word is then fixed, so no lane
//! ever borrows. The lane of a value that is placed, or that the house lacks, is filled with ones.

use super::store::{Mask, Slot, Store, bits, is_single};

pub(super) type Lanes = u64;

pub(super) const LANES: usize = 16;
const LOW_BITS: Lanes = 0x1111_1111_1111_1111;
const HIGH_BITS: Lanes = LOW_BITS << 3;

#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub homes: Lanes,
    /// The exclusive or of the positions of each value's homes, which is that of the last.
    positions: Lanes,
}

impl Tally {
    /// Takes in a change to the word at `position`. Gives the lanes that it leaves with one home.
    #[inline(always)]
    pub fn take(&mut self, position: usize, removed: Lanes, placed: Lanes) -> Lanes {
        self.homes = (self.homes - removed) | placed;
        self.positions ^= removed * position as Lanes;
        !(((self.homes | HIGH_BITS) - removed) | self.homes) & HIGH_BITS
    }

    /// The position of the only home of the value at `place`.
    pub fn home(self, place: usize) -> usize {
        (self.positions >> (4 * place)) as usize % LANES
    }
}

/// Words with the same values, which hold each of them once.
pub(super) struct House {
    pub slots: Vec<Slot>,
    pub values: Mask,
}

/// A house, and the position in it of some word.
#[derive(Clone, Copy, Default)]
pub(super) struct Seat(u16);

impl Seat {
    /// `None` if there are too many houses.
    pub fn new(house: usize, position: usize) -> Option<Self> {
        (house * LANES + position).try_into().ok().map(Self)
    }

    pub fn house(self) -> usize {
        usize::from(self.0) / LANES
    }

    pub fn position(self) -> usize {
        usize::from(self.0) % LANES
    }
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
        let (mut total, mut positions, mut placed) = (0, 0, 0);
        let mut values: Lanes = 0;
        for (position, &slot) in (0..).zip(&self.slots) {
            let (mask, lanes) = (masks[slot as usize], spread(masks[slot as usize]));
            total += lanes & values;
            positions ^= lanes * position;
            values |= lanes;
            placed |= if is_single(mask) { lanes } else { 0 };
        }
        Tally { homes: total | filled(placed | (values ^ LOW_BITS)), positions }
    }

    /// A bit for each word that may take `value`.
    #[inline]
    pub fn homes(&self, store: &Store, value: Mask) -> Mask {
        self.slots.iter().rev().fold(0, |homes, &slot| homes << 1 | Mask::from(store.mask(slot) & value != 0))
    }
}

/// The lowest bit of the lane of each place.
#[inline]
pub(super) fn spread(mask: Mask) -> Lanes {
    const OF_BYTE: [u32; 256] = {
        let (mut table, mut byte) = ([0; 256], 1);
        while byte < 256 {
            table[byte] = table[byte >> 1] << 4 | (byte & 1) as u32;
            byte += 1;
        }
        table
    };
    Lanes::from(OF_BYTE[mask as u8 as usize]) | Lanes::from(OF_BYTE[(mask >> 8) as u8 as usize]) << 32
}

#[inline]
pub(super) fn filled(lanes: Lanes) -> Lanes {
    lanes * 15
}

/// The lanes of the values with at most so many homes, which is from one to eight.
#[inline]
pub(super) fn with_at_most(tally: Lanes, homes: u32) -> Lanes {
    (!(((tally & !HIGH_BITS) + Lanes::from(8 - homes) * LOW_BITS) | tally) & HIGH_BITS) >> 3
}

pub(super) fn places(lanes: Lanes) -> impl Iterator<Item = usize> {
    bits(lanes).map(|bit| bit / 4)
}
