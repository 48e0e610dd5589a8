//! Kinds that ask which region a cell lies in.

use itertools::Itertools;

use crate::grids::{board, differ};

/// Cuts the board by its digits, so that the regions vary from grid to grid.
const BY_DIGIT: &str = "regions ({{c in C: D(c) = d} : d in Digits})";

#[test]
fn unique_regions() {
    board(1, 4, 0..=2).check("unique-regions regions [r1c1-r1c3, r1c2-r1c4]", |g| {
        differ(&g.at(&[0, 2])) && differ(&g.at(&[1, 3]))
    });
}

#[test]
fn same_and_different_regions() {
    let row = board(1, 4, 0..=2);
    row.check(&format!("same-region r1c1-r1c2-r1c4 {BY_DIGIT}"), |g| g.at(&[0, 1, 3]).iter().all_equal());
    row.check(&format!("different-regions r1c1-r1c2-r1c4 {BY_DIGIT}"), |g| differ(&g.at(&[0, 1, 3])));
}

#[test]
fn region_count() {
    board(1, 4, 0..=3).check(&format!("region-count r1c2..r1c4 cell r1c1 offset 1 {BY_DIGIT}"), |g| {
        g.digits[0] + 1 == g.digits[1..].iter().filter(|&&digit| digit == g.digits[1]).count() as i64
    });
}

#[test]
fn region_run() {
    board(1, 5, 1..=3).check(&format!("region-run cell r1c1 arms [r1c3-r1c2, r1c3..r1c5] {BY_DIGIT}"), |g| {
        let seen = |arm: &[usize]| g.at(arm).iter().take_while(|&&digit| digit == g.digits[2]).count() as i64;
        g.digits[0] == 1 + seen(&[1]) + seen(&[3, 4])
    });
}

#[test]
fn regions_visited() {
    board(1, 4, 0..=3).check(&format!("regions-visited r1c2..r1c4 cell r1c1 {BY_DIGIT}"), |g| {
        g.digits[0] == g.digits[1..].iter().unique().count() as i64
    });
}

#[test]
fn region_numbers() {
    let row = board(1, 4, 1..=3);
    row.check("region-numbers ALL regions [[r1c4], [r1c2], r1c1-r1c3]", |g| g.digits == [1, 2, 1, 3]);
    row.check(&format!("region-numbers ALL {BY_DIGIT}"), |g| {
        g.digits.iter().unique().zip(1..).all(|(&digit, number)| digit == number)
    });
}
