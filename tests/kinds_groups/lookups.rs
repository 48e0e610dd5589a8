//! Kinds in which a digit points at a cell.

use crate::grids::{Grid, board, differ, nth};

#[test]
fn numbered_room() {
    let row = board(1, 3, -1..=4);
    for digit in [0, 1, 3] {
        row.check(&format!("numbered-room ALL digit {digit}"), |g| {
            nth(&g.digits, g.digits[0]) == Some(digit)
        });
    }
}

#[test]
fn index() {
    let indexes = |house: &[i64], place: i64| nth(house, place).and_then(|to| nth(house, to)) == Some(place);
    let wide = board(2, 3, 0..=4).given("... 2.1");
    wide.check(r#"index r1c1-r1c3-r2c2 axis "column""#, |g| {
        indexes(&g.digits[..3], 1) && indexes(&g.digits[..3], 3) && indexes(&g.digits[3..], 2)
    });
    let tall = board(3, 2, 0..=4).given("1. .. 2.");
    tall.check(r#"index r2c1-r3c2 axis "row" strips []"#, |g| {
        indexes(&g.at(&[0, 2, 4]), 2) && indexes(&g.at(&[1, 3, 5]), 3)
    });
}

#[test]
fn pointing_arrow() {
    let row = board(1, 4, [0, 1, 2, 5]);
    let check = |target: &str, holds: fn(&Grid, i64, i64) -> bool| {
        row.check(&format!("pointing-arrow cell r1c1 ray r1c2-r1c3 target {target}"), |g| {
            nth(&g.digits[1..3], g.digits[0]).is_some_and(|found| holds(g, g.digits[0], found))
        });
    };
    check(r#""greater""#, |_, pointer, found| found > pointer);
    check(r#""less""#, |_, pointer, found| found < pointer);
    check(r#""source" source r1c4"#, |g, _, found| found == g.digits[3]);
    check(r#""first-five""#, |g, pointer, found| found == 5 && (pointer == 1 || g.digits[1] != 5));
    row.refuses(r#"pointing-arrow cell r1c1 ray r1c2-r1c3 target "source""#, "a `source` cell");
}

#[test]
fn n_mate() {
    board(1, 5, 0..=3).check("n-mate cell r1c1 ray r1c2-r1c3 cage r1c3-r1c4-r1c5", |g| {
        let mate = nth(&g.digits[1..3], g.digits[0]);
        differ(&g.digits[2..]) && mate.is_some_and(|mate| g.digits[0] + mate == g.sum(&[2, 3, 4]))
    });
}

#[test]
fn coordinate_arrows() {
    let points = |g: &Grid, columns: usize, arrow: &[usize]| {
        let (row, column) = (g.digits[arrow[0]], g.digits[arrow[1]]);
        let mut rows = (1..).zip(g.digits.chunks(columns));
        rows.any(|(number, digits)| number == row && nth(digits, column) == Some(row + column))
    };
    board(2, 2, 0..=4).check("coordinate-arrows arrows [r2c2-r1c1]", |g| points(g, 2, &[3, 0]));
    let wide = board(2, 3, 1..=4).given("... .4.");
    wide.check("coordinate-arrows arrows [r1c1-r1c2,r2c3-r1c3]", |g| {
        points(g, 3, &[0, 1]) && points(g, 3, &[5, 2]) && g.at(&[0, 1]) != g.at(&[5, 2])
    });
    wide.refuses("coordinate-arrows arrows [ALL]", "two cells");
}
