//! Kinds that say which digits a group holds.

use itertools::Itertools;

use crate::grids::{board, differ, times, total};

/// Whether each wanted digit can be struck off a different one of those held.
fn supplies(mut held: Vec<i64>, wanted: &[i64]) -> bool {
    wanted
        .iter()
        .all(|digit| held.iter().position(|other| other == digit).map(|at| held.remove(at)).is_some())
}

#[test]
fn quadruple_and_outside() {
    let square = board(2, 2, [-1, 0, 2]);
    for wanted in [&[0][..], &[2, -1], &[2, 0, 2], &[0, 0, -1, -1]] {
        square.check(&format!("quadruple ALL digits {wanted:?}"), |g| supplies(g.digits.clone(), wanted));
        square.check(&format!("outside ALL digits {wanted:?}"), |g| supplies(g.digits.clone(), wanted));
    }
    square.check("quadruple r1c1-r1c2-r1c1 digits [2,2]", |g| g.at(&[0, 1]) == [2, 2]);
    square.check("outside r1c1-r1c2-r1c1 digits [2,2]", |g| g.digits[0] == 2);
}

#[test]
fn absent_digits() {
    board(1, 3, 0..=3)
        .check("absent-digits r1c1-r1c3 digits [0,2,7]", |g| g.at(&[0, 2]).iter().all(|d| d % 2 == 1));
}

#[test]
fn look_and_say() {
    let rule = r#"look-and-say ALL counts [{"digit":0,"count":2},{"digit":3,"count":0}]"#;
    board(2, 2, 0..=3).check(rule, |g| times(&g.digits, 0) == 2 && !g.digits.contains(&3));
}

#[test]
fn counting_circles() {
    for circles in [board(1, 4, 1..=4), board(1, 3, [-1, 0, 1, 2, 3]), board(1, 5, [2, 3, 5])] {
        circles.check("counting-circles ALL", |g| g.digits.iter().all(|&d| times(&g.digits, d) == d));
    }
}

#[test]
fn clone() {
    board(2, 2, 0..=2).check("clone r1c1-r2c1-r2c2-r1c1", |g| g.at(&[0, 2, 3]).iter().all_equal());
}

#[test]
fn vault() {
    let row = board(1, 4, 0..=3);
    let sealed = |digits: &[i64]| digits[1..3].iter().all(|&d| d != digits[0] && d != digits[3]);
    row.check("vault r1c2-r1c3 neighbours [r1c1,r1c4]", |g| sealed(&g.digits));
    row.check("vault r1c2-r1c3 neighbours [r1c1,r1c4] sum 2", |g| sealed(&g.digits) && g.sum(&[1, 2]) == 2);
    row.refuses("vault r1c2-r1c3 neighbours [r1c3]", "outside the vault");
}

#[test]
fn layered_cage() {
    board(3, 2, 1..=3).check("layered-cage r1c1-r2c1-r2c2-r3c2 upper [1,3]", |g| {
        let (upper, lower): (Vec<usize>, Vec<usize>) =
            [0, 2, 3, 5].into_iter().partition(|&cell| g.digits[cell] != 2);
        upper.iter().all(|a| lower.iter().all(|b| a / 2 < b / 2))
    });
}

#[test]
fn equality_cage() {
    for cage in [board(1, 2, 1..=9), board(2, 2, 1..=5), board(1, 2, 1..=6), board(1, 2, -1..=4)] {
        let twice_middle = cage.symbols().len() as i64 + 1;
        cage.check("equality-cage ALL", |g| {
            let sorts = g.digits.iter().map(|d| ((2 * d - twice_middle).signum(), d % 2 != 0)).counts();
            let count = |side, odd| sorts.get(&(side, odd));
            differ(&g.digits)
                && sorts.keys().all(|&(side, _)| side != 0)
                && count(-1, true) == count(1, false)
                && count(-1, false) == count(1, true)
        });
    }
    assert!(board(1, 3, 1..=6).solutions("equality-cage ALL").is_empty());
}

#[test]
fn sum_free_cage() {
    for (cage, modulus) in [(board(1, 3, 1..=7), 8), (board(1, 2, -3..=6), 5), (board(1, 1, 0..=2), 1)] {
        cage.check(&format!("sum-free-cage ALL modulus {modulus}"), |g| {
            let mut pairs = g.digits.iter().cartesian_product(&g.digits);
            differ(&g.digits) && pairs.all(|(a, b)| !g.digits.contains(&(a + b).rem_euclid(modulus)))
        });
    }
    board(1, 2, 1..=2).refuses("sum-free-cage ALL modulus 0", "at least 1");
}

fn is_magic(square: &[i64]) -> bool {
    let lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    lines.iter().all(|line| total(&line.map(|cell| square[cell])) == 15)
        && (1..=9).all(|digit| square.contains(&digit))
}

#[test]
fn magic_square() {
    let found = board(3, 3, 0..=10).solutions("magic-square places [ALL]");
    let expected = (1..=9).permutations(9).filter(|square| is_magic(square));
    assert_eq!(found.into_iter().map(|g| g.digits).collect_vec(), expected.collect_vec());

    let places = "r1c1-r1c2-r1c3-r2c1-r2c2-r2c3-r3c1-r3c2-r3c3,r1c4-r1c5-r1c6-r2c4-r2c5-r2c6-r3c4-r3c5-r3c6";
    board(3, 6, 1..=9).given("2.6834 9511.9 438672").check(&format!("magic-square places [{places}]"), |g| {
        [0, 3].iter().any(|left| is_magic(&g.at(&[0, 1, 2, 6, 7, 8, 12, 13, 14].map(|cell| cell + left))))
    });
    board(2, 2, 1..=9).refuses("magic-square places [ALL]", "nine cells");
}
