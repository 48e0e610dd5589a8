//! Kinds that compare a cell with those around it.

use itertools::Itertools;

use crate::harness::{Numbers, differ, grid, pick, row};

type Move = fn(usize, usize) -> bool;

const ORTHOGONAL: Move = |down, across| down + across == 1;
const KING: Move = |down, across| down.max(across) == 1;
const KNIGHT: Move = |down, across| down * across == 2;

/// The places that are one move apart in a grid three columns wide, both ways round.
fn pairs(size: usize, step: Move) -> impl Iterator<Item = (usize, usize)> {
    (0..size)
        .cartesian_product(0..size)
        .filter(move |&(a, b)| a != b && step((a / 3).abs_diff(b / 3), (a % 3).abs_diff(b % 3)))
}

#[test]
fn chess_moves() {
    let apart = |d: Numbers, step| pairs(d.len(), step).all(|(a, b)| d[a] != d[b]);
    grid(3, 3, &[1, 2]).check("anti-knight", |d, _| apart(d, KNIGHT));
    grid(2, 3, &[1, 2, 3, 4]).holding(&[0, 5]).check_constant("anti-knight", false);
    grid(2, 3, &[1, 2, 3, 4]).holding(&[0, 2]).check("anti-king", |d, _| apart(d, KING));
    row(3, &[1, 2]).check("anti-king", |d, _| apart(d, KING));
}

#[test]
fn diagonal() {
    grid(2, 3, &[1, 2]).check("diagonal direction \"anti\"", |d, _| d[2] != d[4]);
    let board = grid(3, 3, &[1, 2, 4]).holding(&[1, 3, 5, 7]);
    board.check("diagonal direction \"main\"", |d, _| differ(&pick(d, &[0, 4, 8])));
    board.check("diagonal anti", |d, _| differ(&pick(d, &[2, 4, 6])));
}

#[test]
fn scoped_move() {
    let moves: [(&str, Move); 5] = [
        ("orthogonal", ORTHOGONAL),
        ("king", KING),
        ("knight", KNIGHT),
        ("diagonal", |down, across| down * across == 1),
        ("bishop", |down, across| down == across),
    ];
    for (name, step) in moves {
        let rule = format!("scoped-move move {name:?} relation \"same\" digits [2]");
        grid(3, 3, &[1, 2])
            .holding(&[3, 7])
            .check(&rule, |d, _| !pairs(9, step).any(|(a, b)| d[a] == 2. && d[b] == 2.));
    }
    let board = row(3, &[1, 2, 3, 4, 5]);
    let rule = "scoped-move move \"king\" relation \"consecutive\" digits [1, 4]";
    let clear = |d: Numbers, n: Numbers| {
        !pairs(d.len(), KING).any(|(a, b)| (d[a] == 1. || d[a] == 4.) && (n[a] - n[b]).abs() == 1.)
    };
    board.check(rule, |d, _| clear(d, d));
    board.check(&format!("{rule} scope @0-@1 channel \"V\""), |d, v| clear(&d[..2], v));
}

#[test]
fn extremum() {
    let board = grid(2, 2, &[1, 2, 3, 4]);
    board.check("extremum @0-@1 type \"max\" exhaustive false", |d, _| d[0] > d[2] && d[1] > d[3]);
    board.check("extremum @0 min exhaustive true", |d, _| d[0] < d[1].min(d[2]) && d[3] > d[1].min(d[2]));
    board.check("extremum @1 max neighbourhood \"king\" channel \"V\"", |_, v| {
        v[1] > v[0].max(v[2]).max(v[3])
    });
    board.check("extremum @0-@1 min neighbours [@3]", |d, _| d[0].max(d[1]) < d[3]);
    board.check_constant("extremum @0-@1 min boundary false", false);
    row(4, &[1, 2, 3, 4])
        .check("extremum @0 max exhaustive true", |d, _| d[0] > d[1] && d[1].max(d[3]) > d[2] && d[2] > d[3]);
}

#[test]
fn flat_mates() {
    grid(3, 2, &[1, 2, 3]).holding(&[1]).check("flat-mates digit 2 above 1 below 3", |d, _| {
        (0..6).all(|at| d[at] != 2. || (at >= 2 && d[at - 2] == 1.) || d.get(at + 2) == Some(&3.))
    });
    grid(2, 1, &[1, 2]).check("flat-mates digit 2 above 2 below 2", |d, _| d[0] == d[1]);
}

#[test]
fn tardis_and_pressure_gauge() {
    let board = row(4, &[0, 1, 2, 3]);
    board.check("tardis cell @1 neighbours [@0, @3]", |d, _| d[1] > d[0].max(d[3]));
    board.check_constant("tardis cell @1 neighbours [@1]", false);
    let count = |d: Numbers, test: fn(&f64, &f64) -> bool| d[1..].iter().filter(|n| test(n, &d[0])).count();
    let rule = |side: &str| format!("pressure-gauge type {side:?} cell @0 neighbours [@1, @2, @3, @1]");
    board.check(&rule("low"), |d, _| d[0] as usize == count(d, f64::gt));
    board.check(&rule("high"), |d, _| d[0] as usize == count(d, f64::lt));
}
