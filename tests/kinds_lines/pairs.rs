//! Relations between two cells, marked and unmarked.

use crate::harness::{Numbers, grid, row};

type Relation = fn(f64, f64) -> bool;

/// The sides in a 2x2 grid.
const SIDES: [(usize, usize); 4] = [(0, 1), (0, 2), (1, 3), (2, 3)];

const RELATIONS: [(&str, Option<f64>, Relation); 9] = [
    ("difference", Some(2.), |a, b| (a - b).abs() == 2.),
    ("difference", Some(0.5), |a, b| (a - b).abs() == 0.5),
    ("at-least", Some(3.), |a, b| (a - b).abs() >= 3.),
    ("ratio", Some(2.), is_double),
    ("ratio", Some(-3.), |a, b| a == -3. * b || b == -3. * a),
    ("sum", Some(5.), |a, b| a + b == 5.),
    ("less", None, |a, b| a < b),
    ("multiple", None, |a, b| (-20..=20).any(|times| a.max(b) == f64::from(times) * a.min(b))),
    ("shift", None, |a, b| {
        let changes = [(a - b) % 2. != 0., (a < 5.) != (b < 5.)];
        [a, b].iter().all(|&n| n.fract() == 0. && n != 5.) && changes[0] != changes[1]
    }),
];

fn is_double(a: f64, b: f64) -> bool {
    a == b + b || b == a + a
}

fn nowhere(d: Numbers, sides: &[(usize, usize)], related: Relation) -> bool {
    sides.iter().all(|&(a, b)| !related(d[a], d[b]))
}

#[test]
fn pair() {
    let board = row(2, &[-4, -2, -1, 0, 1, 2, 3, 5, 6, 8, 9]);
    for (name, value, related) in RELATIONS {
        let relation = value.map_or(name.into(), |value| format!("{name} {value}"));
        board.check(&format!("pair @0-@1 {relation}"), |_, v| related(v[0], v[1]));
        if value != Some(0.5) {
            board.check(&format!("pair @1-@0 {relation} channel \"D\""), |d, _| related(d[1], d[0]));
        }
    }
    board.check("pair @1-@1 sum 5", |_, v| v[1] == 2.5);
    board.check(r#"pair @0-@1 relation {"op":"sum","value":-1}"#, |_, v| v[0] + v[1] == -1.);
}

#[test]
fn single_marks() {
    let board = row(2, &[-2, -1, 0, 1, 2, 3, 4, 6, 8]);
    board.check("kropki @0-@1 white", |_, v| (v[0] - v[1]).abs() == 1.);
    board.check("kropki @0-@1 colour \"black\"", |_, v| is_double(v[0], v[1]));
    board.check("xv @0-@1 x", |_, v| v[0] + v[1] == 10.);
    board.check("xv @0-@1 mark \"v\"", |_, v| v[0] + v[1] == 5.);
}

#[test]
fn lists_of_marks() {
    let white: Relation = |a, b| (a - b).abs() == 1.;
    let families: [([&str; 3], [Relation; 2]); 2] = [
        (["kropki", "white", "black"], [white, is_double]),
        (["xv", "v", "x"], [|a, b| a + b == 5., |a, b| a + b == 10.]),
    ];
    let board = grid(2, 2, &[2, 3, 6, 7]);
    for ([kind, one, other], [first, second]) in families {
        board.check(&format!("{kind} {one} [@1-@0, @0-@2] allGiven [{other:?}]"), |d, v| {
            first(v[0], v[1]) && first(v[0], v[2]) && nowhere(d, &SIDES, second)
        });
        board.check(
            &format!("{kind} {one} [@1-@0] {other} [@2-@3] allGiven [{one:?}, {other:?}]"),
            |d, v| {
                (first(v[0], v[1]) && nowhere(d, &SIDES[1..], first))
                    && (second(v[2], v[3]) && nowhere(d, &SIDES[..3], second))
            },
        );
        board.check(&format!("{kind} @0-@1 {one} allGiven [{one:?}]"), |d, v| {
            first(v[0], v[1]) && nowhere(d, &SIDES[1..], first)
        });
        board.check(&format!("{kind} allGiven [{other:?}]"), |d, _| nowhere(d, &SIDES, second));
    }
}

#[test]
fn negative() {
    let board = grid(2, 2, &[-1, 1, 3, 6]);
    let rule = |scope: &str| format!(r#"negative relations [{{"op":"less"}}] {scope}"#);
    let less: Relation = |a, b| a < b;
    board.check(&rule(""), |d, _| nowhere(d, &SIDES, less));
    board.check(&rule("except [@1-@0, @0-@3]"), |d, _| nowhere(d, &SIDES[1..], less));
    board.check(&rule("direction \"horizontal\""), |d, _| nowhere(d, &[(0, 1), (2, 3)], less));
    board.check(&rule("direction \"vertical\" within [@0-@1-@2, [@3]]"), |d, _| d[0] >= d[2]);
    board.check_constant(&rule("within []"), true);
    board.check(r#"negative relations [{"op":"difference","value":2}, {"op":"ratio","value":2}]"#, |d, _| {
        nowhere(d, &SIDES, |a, b| (a - b).abs() == 2. || is_double(a, b))
    });
}
