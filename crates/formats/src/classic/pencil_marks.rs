//! Grids that have a character for each digit of each cell: the digit in its own place, or a blank.

use itertools::Itertools;

use super::characters::may_be_blank;
use super::row::Row;
use super::sizes::{SMALLEST_SIDE, pencil_marks_side};

fn is_mark(entry: &str) -> bool {
    !entry.chars().all(|next| next == '0' || may_be_blank(next))
}

/// The place of the first entry that is neither a blank nor the digit that its place stands for.
pub(super) fn misplaced<'a>(entries: impl Iterator<Item = &'a str>, side: usize) -> Option<usize> {
    let is_digit = |entry: &str, digit| entry.len() == 1 && usize::from_str_radix(entry, 36) == Ok(digit);
    entries.zip((1..=side).cycle()).position(|(entry, digit)| is_mark(entry) && !is_digit(entry, digit))
}

/// Whether a line that is as long as a whole grid could be one row of pencil marks.
pub(super) fn is_row(line: &Row) -> bool {
    let side = line.width.isqrt();
    side * side == line.width
        && side >= SMALLEST_SIDE
        && misplaced(line.entries(), side).is_none()
        && line.entries().chunks(side).into_iter().all(|mut cell| cell.any(is_mark))
}

/// The side of the grid, if these entries are its pencil marks.
pub(super) fn side(entries: &[&str]) -> Option<usize> {
    const ALSO_A_GRID: usize = 64;
    // An 8x8 whose digits all stand where pencil marks would can hold no more than eight of them.
    let is_grid = || {
        misplaced(entries.iter().copied(), 4).is_some()
            || entries.iter().filter(|entry| is_mark(entry)).count() <= 8
    };
    pencil_marks_side(entries.len()).filter(|_| entries.len() != ALSO_A_GRID || !is_grid())
}

/// A bit for each digit that the marks of one cell leave.
pub(super) fn digits(marks: &[&str]) -> u32 {
    marks.iter().positions(|mark| is_mark(mark)).fold(0, |digits, digit| digits | 2 << digit)
}
