//! The propagators that wait to be run, as bits, so that a change wakes many in one step.
//!
//! Propagators are numbered from the cheapest, and the lowest number goes first (Schulte and Stuckey,
//! "Efficient Constraint Propagation Engines", TOPLAS 2008).

use super::store::bits;

/// Some of the 64 propagators of one block.
#[derive(Clone, Copy)]
pub(super) struct Wake {
    pub block: u32,
    pub members: u64,
}

impl Wake {
    pub fn of(propagator: usize) -> Self {
        Self { block: (propagator / 64) as u32, members: 1 << (propagator % 64) }
    }
}

pub(super) struct Agenda {
    /// Few networks have more propagators than this has bits.
    pub first: u128,
    blocks: Vec<u64>,
    /// A bit for each block that is not empty.
    occupied: Vec<u64>,
}

impl Agenda {
    pub const FIRST: usize = u128::BITS as usize;

    pub fn new(propagators: usize) -> Self {
        let blocks = if propagators > Self::FIRST { propagators.div_ceil(64) } else { 0 };
        Self { first: 0, blocks: vec![0; blocks], occupied: vec![0; blocks.div_ceil(64)] }
    }

    pub fn add(&mut self, propagator: usize) {
        if propagator < Self::FIRST { self.first |= 1 << propagator } else { self.wake(Wake::of(propagator)) }
    }

    /// For propagators past the first.
    #[inline]
    pub fn wake(&mut self, Wake { block, members }: Wake) {
        self.blocks[block as usize] |= members;
        self.occupied[block as usize / 64] |= 1 << (block % 64);
    }

    #[inline]
    pub fn remove(&mut self, propagator: usize) {
        if propagator < Self::FIRST {
            self.first &= !(1 << propagator);
            return;
        }
        let Wake { block, members } = Wake::of(propagator);
        let waiting = &mut self.blocks[block as usize];
        *waiting &= !members;
        self.occupied[block as usize / 64] &= !(u64::from(*waiting == 0) << (block % 64));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        if self.first != 0 {
            let propagator = self.first.trailing_zeros() as usize;
            self.first &= self.first - 1;
            return Some(propagator);
        }
        let group = self.occupied.iter().position(|&blocks| blocks != 0)?;
        let block = 64 * group + self.occupied[group].trailing_zeros() as usize;
        let propagator = 64 * block + self.blocks[block].trailing_zeros() as usize;
        self.remove(propagator);
        Some(propagator)
    }

    pub fn clear(&mut self) {
        self.first = 0;
        for (group, blocks) in self.occupied.iter_mut().enumerate() {
            bits(std::mem::take(blocks)).for_each(|block| self.blocks[64 * group + block] = 0);
        }
    }
}
