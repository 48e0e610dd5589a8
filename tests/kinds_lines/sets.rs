//! Kinds about which numbers occur in a group, whatever their order.

use itertools::Itertools;

use crate::harness::{Numbers, differ, each_pair, each_step, is_odd, pick, row};

fn sorted(line: Numbers) -> Vec<f64> {
    line.iter().copied().sorted_by(f64::total_cmp).collect()
}

fn is_run(line: Numbers) -> bool {
    !line.is_empty() && each_step(&sorted(line), |a, b| b == a + 1.)
}

fn is_gapless(line: Numbers) -> bool {
    !line.is_empty() && each_step(&sorted(line), |a, b| b == a || b == a + 1.)
}

fn is_nabner(line: Numbers) -> bool {
    each_pair(line, |a, b| (a - b).abs() != 1.)
}

#[test]
fn unique() {
    let board = row(3, &[-1, 0, 2, 4]);
    board.check("unique @0-@1-@2", |d, _| differ(d));
    board.check("unique @0-@1-@0", |d, _| d[0] != d[1]);
    board.check_constant("unique @1", true);
}

#[test]
fn renban() {
    let board = row(4, &[-1, 0, 1, 2]);
    board.check("renban @0-@1-@2-@3", |_, v| is_run(v));
    board.check("renban @1-@3", |_, v| (v[1] - v[3]).abs() == 1.);
    let board = row(3, &[1, 2, 3, 5, 6]);
    board.check("renban @0-@1-@2", |_, v| is_run(v));
    board.check("renban @0-@1-@2 repeats true", |_, v| is_gapless(v));
    board.check("renban edges [@0-@1, @2-@1] channel \"D\"", |d, _| is_run(d));
    board.check_constant("renban @1", true);
    board.check_constant("renban @0-@1-@0", false);
}

#[test]
fn bremban() {
    row(4, &[-1, 0, 1, 3]).check("bremban @0-@1-@2-@3", |d, _| is_gapless(d));
    let board = row(3, &[1, 2, 3, 4]);
    board.check("bremban @0-@1-@0", |d, _| is_gapless(&d[..2]));
    board.check("bremban edges [@0-@1, @2-@1]", |d, _| is_gapless(d));
}

#[test]
fn nabner() {
    let board = row(3, &[0, 1, 2, 3, 5]);
    board.check("nabner @0-@1-@2", |d, _| is_nabner(d));
    board.check("nabner @0-@1-@2 distinct true", |d, _| is_nabner(d) && differ(d));
    board.check("nabner @0-@1-@2 distinct true channel \"V\"", |_, v| is_nabner(v) && differ(v));
    board.check("nabner edges [@0-@1, @1-@2] separated true channel \"V\"", |_, v| {
        each_pair(v, |a, b| (a - b).abs() > 1.)
    });
    board.check_constant("nabner @0-@1-@0 distinct true", false);
}

#[test]
fn selected_prefixes() {
    let board = row(4, &[1, 2, 3, 4]);
    let rule = |kind: &str, selection: &str| format!("{kind} @0-@1-@2-@3 selection {{{selection}}}");
    board.check(&rule("bremban", r#""stop":"target","target":4,"include":false"#), |d, _| {
        d.iter().position(|&digit| digit == 4.).is_some_and(|stop| is_gapless(&d[..stop]))
    });
    board.check(&rule("renban", r#""stop":"target","target":3,"crusts":[],"include":true"#), |_, v| {
        v.iter().position(|&value| value == 3.).is_some_and(|stop| is_run(&v[..=stop]))
    });
    board.check(&rule("nabner", r#""stop":"crust","crusts":[1,4],"include":true"#), |d, _| {
        d.iter().position(|&digit| digit == 1. || digit == 4.).is_some_and(|stop| is_nabner(&d[..=stop]))
    });
}

#[test]
fn allowed_and_limited_digits() {
    let board = row(4, &[0, 1, 4]);
    board.check("allowed-digits @0-@1 digits [0, 4, 7]", |d, _| d[0] != 1. && d[1] != 1.);
    board.check_constant("allowed-digits @0 digits []", false);
    for most in [1, 2] {
        board.check(&format!("limited-digits @0-@1-@2-@3-@0 max {most}"), |d, _| {
            sorted(d).iter().dedup().count() <= most
        });
    }
}

#[test]
fn line_choice() {
    let cycles = |line: Numbers, class: fn(f64) -> f64| {
        line.windows(3).all(|three| differ(&three.iter().copied().map(class).collect_vec()))
    };
    let obeys = |kind: &str, line: Numbers, walk: Numbers| match kind {
        "renban" => is_run(line),
        "nabner" => is_nabner(line),
        "modular" => cycles(walk, |digit| digit % 3.),
        "entropic" => cycles(walk, |digit| (digit / 2.).ceil()),
        _ => each_step(walk, |a, b| is_odd(a) != is_odd(b)),
    };
    let board = row(3, &[1, 2, 3, 4, 5, 6]);
    let all = ["renban", "nabner", "modular", "entropic", "parity"];
    let twice = ["parity", "entropic", "parity"];
    for (kinds, min, max, is_loop) in
        [(&all[..], 2, 2, false), (&all, 0, 1, true), (&all[..2], 1, 1, false), (&twice, 2, 2, false)]
    {
        let rule = format!("line-choice @0-@1-@2 kinds {kinds:?} min {min} max {max} loop {is_loop}");
        board.check(&rule, |d, _| {
            let walk = if is_loop { pick(d, &[0, 1, 2, 0, 1]) } else { d.to_vec() };
            (min..=max).contains(&kinds.iter().filter(|kind| obeys(kind, d, &walk)).count())
        });
    }
    row(2, &[1, 2, 3]).check_constant(r#"line-choice @0-@1 kinds ["modular","entropic"] min 2 max 2"#, true);
    row(2, &[1, 2]).check_constant(r#"line-choice @0-@1 kinds ["entropic"] min 1 max 1"#, false);
}
