//! Places by their order. Each function takes a mask that may be empty, and then gives an empty one.

use crate::cp::store::Mask;

/// The places from the lowest of `mask` upwards.
#[inline]
pub(super) fn from_lowest(mask: Mask) -> Mask {
    mask | mask.wrapping_neg()
}

#[inline]
pub(super) fn above_lowest(mask: Mask) -> Mask {
    mask ^ mask.wrapping_neg()
}

#[inline]
pub(super) fn up_to_highest(mask: Mask) -> Mask {
    Mask::MAX.unbounded_shr(mask.leading_zeros())
}

#[inline]
pub(super) fn below_highest(mask: Mask) -> Mask {
    up_to_highest(mask) >> 1
}

/// The places from `least` to `most`, both included and under 64.
#[inline]
pub(super) fn between(least: usize, most: usize) -> Mask {
    Mask::MAX << least & Mask::MAX >> (63 - most)
}
