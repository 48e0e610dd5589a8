//! Lines whose numbers are added up.

use crate::harness::{Numbers, differ, grid, row};

fn sum(line: Numbers) -> f64 {
    line.iter().sum()
}

#[test]
fn arrow() {
    let board = row(3, &[-1, 0, 1, 2, 3]);
    board.check("arrow @1-@2 bulb @0", |_, v| v[1] + v[2] == v[0]);
    board.check("arrow @1-@2-@1 bulb @0", |_, v| 2. * v[1] + v[2] == v[0]);
    board.check("arrow @1-@2 bulb @0 partial true", |d, _| d[1] + d[2] <= d[0]);
    let board = row(4, &[0, 1, 4, 7]);
    board.check("pill-arrow @2-@3 bulb @1-@0", |d, _| d[2] + d[3] == 10. * d[1] + d[0]);
    board.check("arrow @2-@3 bulb @0-@1 partial true", |d, _| d[2] + d[3] <= 10. * d[0] + d[1]);
}

#[test]
fn double_arrow() {
    let board = row(4, &[1, 2, 3, 4]);
    let rule = "double-arrow @1-@2 ends [@0, @3]";
    let balances = |n: Numbers| n[1] + n[2] == n[0] + n[3];
    board.check(rule, |d, _| balances(d));
    board.check(&format!("{rule} repeats false"), |d, _| balances(d) && differ(d));
    board.check(&format!("{rule} repeats false channel \"V\""), |_, v| balances(v) && differ(v));
}

#[test]
fn zipper() {
    let board = row(5, &[0, 1, 2]);
    board.check("zipper @0-@1-@2-@3-@4", |d, _| d[0] + d[4] == d[2] && d[1] + d[3] == d[2]);
    board.check("zipper @0-@1-@2-@3", |d, _| d[0] + d[3] == d[1] + d[2]);
    board.check("zipper @0-@1-@2-@3-@4-@0", |d, _| 2. * d[0] == d[1] + d[4] && 2. * d[0] == d[2] + d[3]);
    row(2, &[1, 2]).check_constant("zipper @0-@1", true);
    row(2, &[1, 2]).check_constant("zipper @0", true);
}

#[test]
fn region_sum() {
    let board = row(5, &[1, 2, 4]).with("regions: [[@0, @1, @2], [@3], [@4]]");
    board.check("region-sum @0-@1-@3-@4", |_, v| v[0] + v[1] == v[3] && v[3] == v[4]);
    board.check("region-sum @0-@1-@2 segments [@0-@1, [@2]] channel \"D\"", |d, _| d[0] + d[1] == d[2]);
    let returning = "region-sum @0-@3-@1-@2";
    board.check(returning, |_, v| v[0] == v[3] && v[3] == v[1] + v[2]);
    board.check(&format!("{returning} loop true"), |_, v| sum(&v[..3]) == v[3]);
    board.check(&format!("{returning} combine true"), |_, v| sum(&v[..3]) == v[3]);
    board.check(&format!("{returning} segments [[@0], [@3], @1-@2] combine true"), |_, v| {
        sum(&v[..3]) == v[3]
    });
    board.check("region-sum @3-@0-@1 loop true", |_, v| v[0] + v[1] == v[3]);
    board.check("region-sum @0-@1-@0-@3", |_, v| 2. * v[0] + v[1] == v[3]);
    board.check_constant("region-sum @0-@1-@2 loop true", true);
}

#[test]
fn mean_lines() {
    let board = row(4, &[-1, 1, 2, 3]);
    board.check("mean-lines lines [[@0], @1-@2-@3]", |d, _| d[0] == sum(&d[1..]) / 3.);
    board.check("mean-lines lines [@0-@1, @1-@2-@3-@3, @2-@3]", |d, _| {
        let mean = (d[0] + d[1]) / 2.;
        mean == (sum(&d[1..]) + d[3]) / 4. && mean == (d[2] + d[3]) / 2.
    });
}

#[test]
fn split_pea() {
    let spells = |a: f64, b: f64, total: f64| {
        [a, b].iter().all(|end| (0.0..=9.).contains(end)) && [10. * a + b, 10. * b + a].contains(&total)
    };
    row(4, &[0, 1, 6, 10]).check("split-pea @0-@1-@2-@3", |d, _| spells(d[0], d[3], d[1] + d[2]));
    row(3, &[-1, 0, 1, 9]).check("split-pea @0-@1-@2", |d, _| spells(d[0], d[2], d[1]));
    row(2, &[0, 1]).check("split-pea @0-@1", |d, _| d == [0., 0.]);
}

#[test]
fn rotational_sums() {
    row(3, &[0, 1, 2, 3])
        .check("rotational-sums sums [2, 3]", |d, _| d[1] == 1. && (2.0..=3.).contains(&(d[0] + d[2])));
    grid(2, 2, &[1, 2, 3]).check("rotational-sums sums [4]", |d, _| d[0] + d[3] == 4. && d[1] + d[2] == 4.);
}
