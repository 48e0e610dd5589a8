//! Kinds that sort digits into classes: parities, remainders, thirds and primes.

use itertools::Itertools;

use crate::harness::{Numbers, differ, each_pair, each_step, grid, is_odd, pick, row};

type Class = fn(f64) -> f64;

/// Out of order, because thirds follow the order of the symbols and not their size.
const SYMBOLS: [i64; 6] = [4, -1, 0, 7, 2, 3];
const PARITY: Class = |digit| digit.rem_euclid(2.);
const MOD3: Class = |digit| digit.rem_euclid(3.);
const THIRD: Class = |digit| match digit as i64 {
    4 | -1 => 0.,
    0 | 7 => 1.,
    _ => 2.,
};
/// Each system with the number of its classes, and few symbols that reach them all.
const SYSTEMS: [(&str, Class, usize, &[i64]); 3] =
    [("parity", PARITY, 2, &[-1, 2]), ("mod3", MOD3, 3, &[-1, 0, 4]), ("entropy", THIRD, 3, &[4, 7, 3])];

fn classes(line: Numbers, class: Class) -> Vec<f64> {
    line.iter().copied().map(class).collect()
}

fn cycles(line: Numbers, class: Class, length: usize) -> bool {
    classes(line, class).windows(length).all(differ)
}

#[test]
fn parity_lines_and_cells() {
    let board = row(4, &[-1, 0, 2]);
    board.check("parity @0-@1-@2", |d, _| cycles(&d[..3], PARITY, 2));
    board.check("parity @0-@1-@2-@3 loop true", |d, _| cycles(d, PARITY, 2));
    board.check("parity-line edges [@0-@1, @0-@2, @3-@0]", |d, _| {
        d[1..].iter().all(|&arm| is_odd(arm) != is_odd(d[0]))
    });
    board.check_constant("parity @0-@1-@2 loop true", false);
    let board = row(2, &[-4, -3, 0, 1, 2, 3, 4]);
    board.check("parity-cells @0-@1 parity \"odd\"", |_, v| v.iter().all(|&value| is_odd(value)));
    board.check("odd-even-cells @0-@1 even", |_, v| v.iter().all(|value| value % 2. == 0.));
}

#[test]
fn modular_and_entropic() {
    for (kind, class, symbols) in [("modular", MOD3, [-1, 0, 4]), ("entropic", THIRD, [4, 7, 3])] {
        let board = row(3, &SYMBOLS);
        board.check(&format!("{kind} @0-@1-@2"), |d, _| cycles(d, class, 3));
        let board = row(2, &SYMBOLS);
        board.check(&format!("{kind} @0-@1"), |d, _| cycles(d, class, 2));
        board.check(&format!("{kind} edges [@0-@1]"), |d, _| cycles(d, class, 2));
        board.check_constant(&format!("{kind} @0-@1 loop true"), true);
        board.check_constant(&format!("{kind} @0-@1-@0"), false);
        let board = row(4, &symbols);
        board.check(&format!("{kind} @0-@1-@2-@3"), |d, _| cycles(d, class, 3));
        board.check(&format!("{kind} edges [@0-@1, @2-@1, @2-@3, @1-@0]"), |d, _| cycles(d, class, 3));
        board.check_constant(&format!("{kind} @0-@1-@2-@3 loop true"), false);
        board.check_constant(&format!("{kind} edges [@0-@1, @0-@2, @0-@3]"), false);
    }
    let board = row(4, &[-1, 0, 1, 6]);
    board.check("modular @0-@1-@2-@3 modulus 4 loop true", |d, _| {
        differ(&classes(d, |digit| digit.rem_euclid(4.)))
    });
    board.check_constant("modular @0-@1-@2 modulus 2", false);
    board.check_constant("entropic @0", false);
}

#[test]
fn same_class_and_window_classes() {
    for (name, class, count, few) in SYSTEMS {
        row(3, &SYMBOLS).check(&format!("same-class @0-@1-@2 classes {name:?}"), |d, _| {
            classes(d, class).iter().all_equal()
        });
        grid(2, 3, few).check(&format!("window-classes classes {name:?}"), |d, _| {
            let seen = |square| classes(&pick(d, square), class).iter().map(|&id| id as i64).unique().count();
            seen(&[0, 1, 3, 4]) == count && seen(&[1, 2, 4, 5]) == count
        });
    }
    row(2, &[1, 2]).check_constant("same-class @0-@1 classes \"entropy\"", false);
    row(2, &[1, 2]).check_constant("window-classes classes \"entropy\"", false);
    row(2, &[1, 2]).check_constant("window-classes classes \"parity\"", true);
}

#[test]
fn diagonal_lines() {
    let fits = |line: Numbers, class: Class, count: usize| {
        each_pair(line, |a, b| class(a) == class(b)) || cycles(line, class, count)
    };
    let rule = |name: &str, least: usize| format!("diagonal-lines classes {name:?} minLength {least}");
    for (name, class, count, few) in SYSTEMS {
        grid(3, 3, few).holding(&[1, 3, 5, 7]).check(&rule(name, 2), |d, _| {
            [[0, 4, 8], [2, 4, 6]].iter().all(|line| fits(&pick(d, line), class, count))
        });
    }
    let board = grid(4, 4, &[1, 2]).holding(&[2, 3, 4, 7, 8, 9, 12, 13, 14]);
    let all_fit = |d: Numbers, lines: &[&[usize]]| lines.iter().all(|line| fits(&pick(d, line), PARITY, 2));
    let lines: [&[usize]; 6] =
        [&[0, 5, 10, 15], &[3, 6, 9, 12], &[1, 6, 11], &[4, 9, 14], &[2, 5, 8], &[7, 10, 13]];
    board.check(&rule("parity", 3), |d, _| all_fit(d, &lines));
    board.check(&rule("parity", 4), |d, _| all_fit(d, &lines[..2]));
    row(2, &[1, 2]).check_constant(&rule("entropy", 3), false);
}

#[test]
fn primality() {
    let alternates = |line: Numbers| {
        let is_prime = |digit: f64| [2., 7.].contains(&digit);
        line.iter().all(|&digit| digit > 1.) && each_step(line, |a, b| is_prime(a) != is_prime(b))
    };
    let board = row(3, &[-3, 1, 2, 4, 7, 9]);
    board.check("primality @0-@1-@2", |d, _| alternates(d));
    board.check("primality edges [@0-@1, @0-@2]", |d, _| alternates(&pick(d, &[1, 0, 2])));
    board.check("primality @1 loop true", |d, _| d[1] > 1.);
    board.check_constant("primality @0-@1-@2 loop true", false);
}

#[test]
fn shifter_line() {
    let holds = |d: Numbers| {
        let kept = |a: f64, b: f64| [is_odd(a) == is_odd(b), (a > 5.) == (b > 5.)];
        let across = kept(d[1], d[2]);
        !d.contains(&5.) && kept(d[0], d[1]) == [true, true] && across[0] != across[1]
    };
    let board = row(3, &[1, 3, 4, 5, 6, 7]).with("regions: [[@0, @1], [@2]]");
    board.check("shifter-line @0-@1-@2", |d, _| holds(d));
    board.check("shifter-line edges [@2-@1, @0-@1]", |d, _| holds(d));
    board.check("shifter-line @1", |d, _| d[1] != 5.);
}

#[test]
fn parity_bridge() {
    let bridges = |ends: [f64; 2], inner: Numbers| {
        let like = |end: f64| inner.iter().filter(|&&digit| is_odd(digit) == is_odd(end)).count() as f64;
        is_odd(ends[0]) != is_odd(ends[1]) && ends.iter().all(|&end| end == like(end))
    };
    let board = row(4, &[0, 1, 2, 3]);
    board.check("parity-bridge @1-@2-@1 ends [@0, @3]", |d, _| bridges([d[0], d[3]], &pick(d, &[1, 2, 1])));
    board.check("parity-bridge @1 ends [@0, @3]", |d, _| bridges([d[0], d[3]], &d[1..2]));
}
