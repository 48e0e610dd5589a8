//! Kinds with listed classes of digits, and sequences and box indexers.

use itertools::Itertools;

use crate::harness::{grid, pick, row};

#[test]
fn sequence() {
    let board = row(4, &[-1, 0, 1, 2, 4]);
    board.check("sequence @0-@1-@2-@3", |digits, _| {
        digits.windows(2).map(|step| step[1] - step[0]).all_equal()
    });
    board.check_constant("sequence @0-@1", true);
}

#[test]
fn class_line() {
    let board = row(4, &[0, 1, 2, 3, 4]);
    let classes: [&[f64]; 3] = [&[0., 3.], &[1.], &[4.]];
    let shown = |digits: &[f64]| {
        classes.iter().filter(|class| class.iter().any(|digit| digits.contains(digit))).count()
    };
    board.check("class-line @0-@1-@2-@3 classes [[0, 3], [1], [4]]", |digits, _| {
        digits.windows(3).all(|three| shown(three) == 3)
    });
    board.check("class-line @0-@1 classes [[0, 3], [1], [4]]", |digits, _| shown(&digits[..2]) == 2);
}

#[test]
fn class_squares() {
    grid(2, 3, &[0, 1, 2]).check("class-squares classes [[0], [2]]", |digits, _| {
        [[0, 1, 3, 4], [1, 2, 4, 5]]
            .iter()
            .all(|square| [0., 2.].iter().all(|digit| pick(digits, square).contains(digit)))
    });
    grid(2, 2, &[0, 1, 2, 3, 4]).check("class-squares classes [[0], [1], [2], [3], [4]]", |digits, _| {
        digits.iter().tuple_combinations().all(|(a, b)| a != b)
    });
}

#[test]
fn box_index() {
    let board = grid(2, 2, &[0, 1, 2, 3, 4]).with("regions: [[@1, @2, @3]]");
    board.check("box-index @2-@3", |digits, _| {
        [2, 3].iter().all(|&place| {
            (1. ..=3.).contains(&digits[place]) && digits[digits[place] as usize] == place as f64
        })
    });
}
