//! The sizes that a classic grid may have.

pub(super) const SMALLEST_SIDE: usize = 4;
pub(super) const LARGEST_SIDE: usize = 25;
/// No line of a grid comes near this, and a longer one is not worth cutting up.
pub(super) const LONGEST_LINE: usize = 64 << 10;

/// Whether a whole grid may have this many entries.
pub(super) fn is_grid_length(length: usize) -> bool {
    let side = length.isqrt();
    (side * side == length && (SMALLEST_SIDE..=LARGEST_SIDE).contains(&side))
        || pencil_marks_side(length).is_some()
}

/// The side of the grid whose pencil marks are this many characters.
pub(super) fn pencil_marks_side(length: usize) -> Option<usize> {
    (SMALLEST_SIDE..=LARGEST_SIDE).find(|side| side.pow(3) == length)
}
