//! Cells that lie outside the board.

use clausoku::{Compare, Deadline, Options, Puzzle, read_answer};

use super::{STRIP, assert_refused, case, count, count_with};

fn strip(rules: &str) -> String {
    case(STRIP, rules, "")
}

#[test]
fn they_are_compared_unless_they_are_witnesses_or_only_digits_are() {
    let rules = "X: cells 1x2 at r3c1\nthermo r1c1..r1c3\nunique r3c1-r3c2";
    assert_eq!(count(&strip(&format!("unknown {rules}"))), 6);
    assert_eq!(count(&strip(&format!("witness {rules}"))), 1);
    let mut options = Options::default();
    options.compare = Compare::Digits;
    assert_eq!(count_with(&strip(&format!("unknown {rules}")), &options), 1);
}

#[test]
fn formulas_see_their_digits_and_their_neighbours() {
    let start = "unknown X: cells 2x2 at r3c1\ngivens 111\nrule |C| = 3 and";
    assert_eq!(count(&strip(&format!("{start} (sum c in X: V(c)) = 5"))), 4);
    // 13 of the 15 groups of a square are connected, and each other cell has two digits to choose from.
    assert_eq!(count(&strip(&format!("{start} connected({{c in X: D(c) = 1}})"))), 4 * 8 + 4 * 4 + 4 * 2 + 1);
}

#[test]
fn check_finds_digits_for_them() {
    let puzzle =
        Puzzle::parse("case", &strip("unknown X: cells 1x1 at r2c1\narrow r1c1-r1c2 bulb r2c1")).unwrap();
    for (digits, broken) in [("123", 0), ("223", 1)] {
        let answer = read_answer("answer", digits.as_bytes(), puzzle.board()).unwrap();
        let check = clausoku::check(&puzzle, &answer, &Options::default(), &Deadline::never()).unwrap();
        assert_eq!(check.broken.len(), broken, "{digits}");
    }
}

#[test]
fn they_keep_clear_of_the_board_and_of_each_other() {
    let line = "unknown Y: cells 2x2 at r1c3";
    assert_refused(&strip(line), line, "r1c3 is taken");
    let line = "unknown Y: cells 2x2 at r3c2";
    assert_refused(&strip(&format!("unknown X: cells 2x2 at r2c1\n{line}")), line, "r3c2 is taken");
    assert_refused(&strip("unknown X: cells 1x1 at r2c1\nunique r2c1-r2c2"), "r2c2", "not on the board");
}

/// Below the strip lies a row of three spare cells, which all hold 1.
fn below(rules: &str) -> String {
    strip(&format!("givens 111\nunknown X: cells 1x3 at r2c1\nrule forall c in X: D(c) = 1\n{rules}"))
}

#[test]
fn the_type_cell_has_them_and_the_board_does_not() {
    for (rules, solutions) in [
        ("unknown Q: cell", 6),
        ("unknown S: set<cell>", 64),
        ("unknown M: cell -> boolean", 64),
        ("unknown S: set<cell>\nrule S subset C", 8),
        ("rule forall c:cell: c in C", 0),
        ("rule forall a:cell, b:cell: king(a, b) iff moveRelation(\"king\", a, b)", 1),
        ("unknown R: partition", 5),
        ("unknown P: path from r1c1 to r1c3", 1),
        ("unknown P: path from r1c1 to r1c3 within (C union X)", 4),
    ] {
        assert_eq!(count(&below(rules)), solutions, "{rules}");
    }
}

#[test]
fn no_implied_constraint_forgets_them() {
    let around = "sudoku 4x4\ngivens 1234341221434321\nwitness T: cells 1x3 at r5c1\nunknown S: set<cell>\n\
        rule connected(S union T) and connected(C - S)\nrule S = {r4c1, r4c3}";
    assert_eq!(count(around), 1);
    let pairs = "rule exists P:set<set<cell>>: partition(P, C union {r2c1, r2c2}) and forall c in C: |part(P, c)| = 3";
    assert_eq!(count(&below(pairs)), 1);
}

#[test]
fn what_has_no_meaning_for_them_is_refused() {
    let line = "unknown P: path from r1c1 to r2c3";
    assert_refused(&below(line), "path", "a `within` that holds each spare cell");
    assert_refused(&below("index r2c1 axis row"), "index r2c1 axis row", "not spare ones");
}
