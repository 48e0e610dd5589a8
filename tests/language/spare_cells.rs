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
