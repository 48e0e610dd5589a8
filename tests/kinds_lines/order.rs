//! Lines on which numbers rise, keep apart, match or point at each other.

use crate::harness::{Numbers, each_step, grid, pick, row};

const FORK: &str = "edges [@1-@0, @1-@2, @3-@1]";

fn rises(line: Numbers) -> bool {
    each_step(line, |a, b| a < b)
}

fn apart(line: Numbers, gap: f64) -> bool {
    each_step(line, |a, b| (a - b).abs() >= gap)
}

#[test]
fn thermometers() {
    let board = row(3, &[-1, 0, 2, 3, 5]);
    board.check("thermo @0-@1-@2", |_, v| rises(v));
    board.check("thermo @0-@1-@2 orientation \"reverse\"", |_, v| v[0] > v[1] && v[1] > v[2]);
    board.check("thermo @0-@1-@2 orientation \"either\" channel \"D\"", |d, _| {
        rises(d) || rises(&pick(d, &[2, 1, 0]))
    });
    board.check_constant("thermo @1", true);
    board.check_constant("thermo @0-@1-@0", false);
    board.check("slow-thermo @0-@1-@2", |d, _| d.is_sorted());
    board.check("slow-thermo @0-@1-@0", |d, _| d[0] == d[1]);
}

#[test]
fn branched_thermo() {
    let board = grid(2, 2, &[1, 2, 3, 4]);
    board.check("branched-thermo edges [@0-@1, @0-@2, @1-@3, @2-@3]", |_, v| {
        v[0] < v[1].min(v[2]) && v[1].max(v[2]) < v[3]
    });
    board.check("branched-thermo edges [@1-@0, @2-@0, @1-@0] strict false channel \"D\"", |d, _| {
        d[1].max(d[2]) <= d[0]
    });
}

#[test]
fn pointing_thermo() {
    let points = |bulb: f64, tip: f64, ray: Numbers| tip >= 1. && ray.get(tip as usize - 1) == Some(&bulb);
    let board = row(4, &[0, 1, 2, 3]);
    board.check("pointing-thermo @0-@1 ray @2-@3", |d, _| d[0] < d[1] && points(d[0], d[1], &d[2..]));
    board.check("pointing-thermo @0 ray @1-@2-@3", |d, _| points(d[0], d[0], &d[1..]));
    board.check_constant("pointing-thermo @0-@1 ray []", false);
}

#[test]
fn whispers() {
    let board = row(3, &[0, 1, 4, 5, 9]);
    board.check("whispers @0-@1-@2 gap 1.5", |_, v| apart(v, 1.5));
    board.check("whispers @0-@1-@2 gap 3 loop true", |_, v| apart(&pick(v, &[0, 1, 2, 0]), 3.));
    board.check_constant("whispers @0 gap 3 loop true", true);
    board.check("whispers-5 @0-@1-@2", |_, v| apart(v, 5.));
    board.check("german-whispers @2-@1 loop true", |_, v| apart(&v[1..], 5.));
    board.check("whispers-4 @0-@1-@2 loop true", |_, v| apart(&pick(v, &[0, 1, 2, 0]), 4.));
    board.check("close-whispers @0-@1-@2 gap 1", |d, _| each_step(d, |a, b| (a - b).abs() <= 1.));
}

#[test]
fn whispers_that_branch() {
    let board = row(4, &[1, 5, 6]);
    let gaps = |n: Numbers| [0, 2, 3].map(|arm| (n[arm] - n[1]).abs()).into_iter();
    board.check(&format!("whispers line [] gap 2 {FORK}"), |_, v| gaps(v).all(|gap| gap >= 2.));
    board.check(&format!("whispers-5 {FORK}"), |_, v| gaps(v).all(|gap| gap >= 5.));
    board.check(&format!("dutch-whispers @0-@2 {FORK}"), |_, v| gaps(v).all(|gap| gap >= 4.));
    board.check(&format!("close-whispers gap 1 channel \"V\" {FORK}"), |_, v| gaps(v).all(|gap| gap <= 1.));
}

#[test]
fn summit() {
    let is_summit = |line: Numbers| {
        each_step(line, |a, b| a != b)
            && line.windows(3).all(|w| ((w[1] - w[0]) * (w[2] - w[1]) < 0.) == (w[1] == 1. || w[1] == 9.))
    };
    let board = row(4, &[1, 4, 9, 10]);
    board.check("summit @0-@1-@2-@3", |d, _| is_summit(d));
    board.check("summit @0-@1-@2 loop true", |d, _| is_summit(&pick(d, &[0, 1, 2, 0, 1])));
    board.check("summit @0-@1 loop true", |d, _| d[0] != d[1]);
    board.check(&format!("summit {FORK}"), |d, _| {
        [[0, 1, 2], [0, 1, 3], [2, 1, 3]].iter().all(|walk| is_summit(&pick(d, walk)))
    });
}

#[test]
fn between_and_lockout() {
    let board = row(4, &[-2, 0, 1, 3]);
    let range = |d: Numbers| (d[0].min(d[3]), d[0].max(d[3]));
    board.check("between @1-@2 ends [@0, @3]", |d, _| {
        let (low, high) = range(d);
        d[1..3].iter().all(|&digit| low < digit && digit < high)
    });
    board.check_constant("between line [] ends [@0, @3]", true);
    for gap in [0., 2.] {
        board.check(&format!("lockout @1-@2 ends [@0, @3] gap {gap}"), |d, _| {
            let (low, high) = range(d);
            high - low >= gap && !d[1..3].iter().any(|digit| (low..=high).contains(digit))
        });
    }
}

#[test]
fn matching_lines() {
    let board = row(5, &[2, 3, 4]);
    board.check("palindrome @0-@1-@2-@3", |_, v| v[0] == v[3] && v[1] == v[2]);
    board.check("palindrome @1-@0-@4-@3-@2", |_, v| v[1] == v[2] && v[0] == v[3]);
    board.check("greek-carpet @0-@1 unrolled @3-@4", |d, _| d[..2] == d[3..]);
    board.check("greek-carpet @0-@1 unrolled @1-@2", |d, _| d[..2] == d[1..3]);
}

#[test]
fn index_line() {
    let is_involution = |line: Numbers| {
        let points_back = |(at, to): (i32, &f64)| *to >= 1. && line.get(*to as usize - 1) == Some(&at.into());
        (1..).zip(line).all(points_back)
    };
    row(4, &[1, 2, 3, 4]).check("index-line @0-@1-@2-@3", |d, _| is_involution(d));
    let board = row(3, &[0, 1, 2, 3, 4]);
    board.check("index-line @2-@0-@1", |d, _| is_involution(&pick(d, &[2, 0, 1])));
    board.check("index-line @1", |d, _| d[1] == 1.);
    board.check_constant("index-line @0-@1-@0", false);
}
