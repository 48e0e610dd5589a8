//! A weight for each value of a word. Places that are sixteen apart share one, which costs only guidance.

use wide::f32x4;

use crate::cp::store::{Mask, bits};

const LANES: usize = 4;

/// For each set of four places, a one for each member.
const MEMBERS: [[f32; LANES]; 1 << LANES] = {
    let (mut members, mut entry) = ([[0.0; LANES]; 1 << LANES], 0);
    while entry < LANES << LANES {
        members[entry / LANES][entry % LANES] = ((entry / LANES) >> (entry % LANES) & 1) as f32;
        entry += 1;
    }
    members
};

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct ValueWeights([f32; LANES * LANES]);

impl ValueWeights {
    /// The weight of the lowest place of `value`.
    pub fn of(&self, value: Mask) -> f32 {
        self.0[value.trailing_zeros() as usize % self.0.len()]
    }

    pub fn add(&mut self, value: Mask, weight: f32) {
        self.0[value.trailing_zeros() as usize % self.0.len()] += weight;
    }

    pub fn divide(&mut self, divisor: f32) {
        self.0.iter_mut().for_each(|weight| *weight /= divisor);
    }

    /// Added up four at a time, since a loop over the places that are left could not be predicted.
    #[inline(always)]
    pub fn total(&self, mask: Mask) -> f32 {
        let places = if mask >> 16 == 0 { mask } else { mask | mask >> 16 | mask >> 32 | mask >> 48 };
        let chunk = |chunk: usize| {
            f32x4::new(MEMBERS[(places as usize >> (chunk * LANES)) % MEMBERS.len()])
                * f32x4::new(self.0.as_chunks().0[chunk])
        };
        (chunk(0) + chunk(1) + (chunk(2) + chunk(3))).reduce_add()
    }

    /// The heaviest place of `mask`, and the lowest of equals.
    pub fn heaviest(&self, mask: Mask) -> Mask {
        bits(mask).map(|place| 1 << place).min_by_key(|&value| !self.of(value).to_bits()).unwrap_or(mask)
    }
}
