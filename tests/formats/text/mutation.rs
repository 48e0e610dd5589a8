//! Damaged inputs must give a printable error, or a result that keeps the invariants of its type.

use clausoku::{Diagnostic, Format, Puzzle, read_answer, read_puzzles};
use fastrand::Rng;
use itertools::Itertools;

use super::answers::notched;

const CASES: usize = 4000;

const CASE_FILE: &str = r#"---
format: open-rules
title: "Caf\u00e9 é"
flags: [a]
board:
  rows: 2
  cols: 3
  symbols: [0, 1, -2]
  activeCells: [r1c1, r1c2, r2c1, r2c2]
  regions:
    - - r1c1
      - r2c1
  houses: [[r1c1, r2c2]]
givens: >
  r1c1=0
  r2c2=-2
---
> *Prose* with `code` and [a link](x).

```rules
"a b": not cage r1c1-r1c2 total 1.5 of [{"k": [r1c1-r2c1, null]}] unless uniform # note
b: #own white element "e"
```
"#;

const SHORT_FILE: &str = r#"sudoku 4x4 boxes 2x2
sudoku 4x4 at r3c3
givens r1c1=1 # é
  r2c2=2
unknown P: path from r1c1 walls [r1c1..r1c3]
value c = D(c)
maybe a: k n (f("(", [0,1))) on V
rule holds(a)
  or x
"#;

const PIECES: &[&str] = &[
    "\n",
    "\r",
    " ",
    "\t",
    "-",
    "---\n",
    "```",
    "~~~",
    "```rules\n",
    "[",
    "]",
    "{",
    "(",
    ")",
    "..",
    "}",
    "\"",
    "'",
    "\\",
    ":",
    "#",
    "=",
    ",",
    ".",
    "|",
    "> ",
    "&a ",
    "*a",
    "é",
    "😀",
    "\u{2003}",
    "\u{feff}",
    "\x1b",
    "r1c1",
    "r65536c1",
    "0",
    "99999999999999999999",
    "not ",
    "sudoku 9x9\n",
    "\nvalues\n",
    "null",
];

fn mutated(original: &str, random: &mut Rng) -> Vec<u8> {
    let mut bytes = original.as_bytes().to_vec();
    for _ in 0..random.usize(1..4) {
        let start = random.usize(..=bytes.len());
        let end = bytes.len().min(start + random.usize(..6));
        let replacement = match random.u8(..10) {
            0 => vec![random.u8(..)],
            1 => bytes[random.usize(..=start)..start].to_vec(),
            2 | 3 => vec![],
            _ => random.choice(PIECES).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(start..end, replacement);
    }
    if random.u8(..10) == 0 {
        bytes.truncate(random.usize(..=bytes.len()));
    }
    bytes
}

fn check_diagnostic(diagnostic: &Diagnostic) {
    assert!(diagnostic.location().is_some(), "{diagnostic}");
    assert!(!diagnostic.to_string().contains(char::is_control));
    assert!(diagnostic.render_error().contains("-->"));
}

fn check_puzzle(puzzle: &Puzzle) {
    let clausoku_language::puzzle::Puzzle { board, givens, clues, warnings, .. } = &**puzzle;
    assert!(board.symbols.iter().all_unique() && board.cells().next().is_some());
    assert!(board.regions.iter().flatten().all_unique());
    assert!(board.regions.iter().flatten().all(|&cell| board.contains(cell)));
    assert!(givens.iter().map(|given| given.cell).all_unique());
    assert!(givens.iter().all(|given| board.contains(given.cell) && board.symbols.contains(&given.digit)));
    assert!(clues.iter().all(|clue| !clue.span.text().is_empty()));
    warnings.iter().for_each(check_diagnostic);
}

#[test]
fn damaged_puzzles_never_panic() {
    let mut random = Rng::with_seed(3);
    let grid = "---\ngivens: \"1\\x2e\n  .2\"\nboard: {rows: 2, cols: 2, symbols: [1, 2]}\n---\n~~~rules\nk";
    let classics = format!("{}\n\n{}", "1........".repeat(9), "..2...0..\n".repeat(9));
    let arrays = "g = [[1, 0, 0, 4], # é\n[0,0,\n0,0], [0,0,0,0], [0,3,2,0]]\n\nhttp://a.b/?c=1+2.4%2E........32.:321\nEnd";
    let tables = "    1 2   3 4\nA | 1   │   4 |\nB |     │ 1   |\n--+--\nC |     │     |\nD | 4 3 │ 2   |\n\n1 2 *34 #34\n34 34 2 1\n23 1 3-4 24\n24 4 1 3";
    for original in [CASE_FILE, SHORT_FILE, grid, &classics, arrays, tables] {
        assert!(read_puzzles("t", original.as_bytes(), None).all(|puzzle| puzzle.is_ok()));
        for _ in 0..CASES {
            let format =
                random.choice([None, None, None, Some(Format::Rules), Some(Format::Classic)]).unwrap();
            let read = read_puzzles("t", &mutated(original, &mut random), format).collect_vec();
            assert!(!read.is_empty());
            for outcome in read {
                outcome.as_ref().map_or_else(check_diagnostic, check_puzzle);
            }
        }
    }
}

#[test]
fn damaged_answers_never_panic() {
    let mut random = Rng::with_seed(4);
    let board = notched(&[1, 2]);
    let json = r#"{"solutions":[{"digits":[1,2,null,2,1,2],"values":["1/2",2,null,2,1,2]}]}"#;
    for original in ["|12.|\n|212|\nshading\n#.\n..#\nvalues r1c1=3/2", json] {
        assert!(read_answer("a", original.as_bytes(), &board).is_ok());
        for _ in 0..CASES {
            match read_answer("a", &mutated(original, &mut random), &board) {
                Ok(answer) => assert!(answer.digits.into_keys().all(|cell| board.contains(cell))),
                Err(error) => check_diagnostic(&error),
            }
        }
    }
}
