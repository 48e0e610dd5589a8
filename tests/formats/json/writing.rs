//! What both writers keep, and what they refuse.

use std::fs;

use clausoku::{Compiled, Deadline, Format, Options, Puzzle};
use itertools::Itertools;

use super::{WRITTEN, compile, converted, parse};

fn assert_same_model(puzzle: Puzzle) {
    let mut puzzle = puzzle.into_data();
    puzzle.givens.sort_by_key(|given| given.cell);
    let puzzle = Puzzle::from(puzzle);
    let original = compile(&puzzle).model();
    for format in WRITTEN {
        let copy = converted(&puzzle, format);
        assert!(compile(&copy).model() == original, "{}", copy.span.text());
    }
}

#[test]
fn every_fixture_compiles_to_the_same_model() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures")).unwrap() {
        let path = entry.unwrap().path();
        if path.is_file() {
            let bytes = fs::read(&path).unwrap();
            clausoku::read_puzzles("fixture", &bytes, None)
                .take(3)
                .for_each(|puzzle| assert_same_model(puzzle.unwrap()));
        }
    }
}

#[test]
fn custom_kinds_and_embedded_clues_are_kept() {
    assert_same_model(parse(
        r##"```rules
sudoku 4x4
#gap r1c1-r1c2 wide
https://example.org/gap.md r2c1-r2c2 least 2
#either clues [{"rule": "#gap", "args": {"cells": ["r3c1", "r3c2"]}}, {"rule": "thermo", "args": {"line": r4c1..r4c3}}]
```
```custom-rules
- id: gap
  url: https://example.org/gap.md
  definition: "A gap: `wide` or not."
  parameters:
    cells: list<cell>
    least: {type: digit, default: 1, description: The least gap.}
    mode: {type: "enum{wide, narrow}", keyword: true, default: narrow}
    skip: {type: list<cell>, default: []}
  needs: [{test: "|cells| = 2", asks: two cells}]
  maths: |
    # The comment stays.
    |D(cells[0]) - D(cells[1])| >= least + |skip|

      + (if mode = "wide" then 1 else 0)
- id: either
  parameters: {clues: list<clause>}
  maths: "exists one in clues: holds(one)"
```"##,
    ));
}

#[test]
fn long_values_are_wrapped_and_many_givens_form_a_grid() {
    let (walls, sum) = (["r1c1-r1c2"; 30].join(", "), ["D(r1c1)"; 30].join(" + "));
    let puzzle = parse(&format!(
        "sudoku 4x4\nunknown L: loop walls [{walls}]\nrule {sum} > 0\ngivens 12343412214....."
    ));
    let text = puzzle.write(Format::Rules).unwrap();
    assert!(text.lines().all(|line| line.len() <= 100), "{text}");
    assert!(text.ends_with("givens\n  12 34\n  34 12\n  21 4.\n  .. ..\n"), "{text}");
    assert_same_model(puzzle);
}

#[test]
fn what_was_not_read_is_still_refused_or_warned_of() {
    let mut puzzle = parse("---\nstatus: flagged\n---\nsudoku 4x4").into_data();
    puzzle.unread.push(puzzle.span.diagnostic("the script `x` is not run"));
    let puzzle = Puzzle::from(puzzle);
    for format in WRITTEN {
        let mut copy = converted(&puzzle, format);
        let refusal = Compiled::new(&copy, &Options::default(), &Deadline::never()).unwrap_err();
        assert!(refusal.to_string().contains("the script `x` is not run"), "{refusal}");
        copy.ignore_unknown();
        let warnings = compile(&copy).warnings().iter().join("\n");
        assert!(warnings.contains("is flagged") && warnings.contains("the script `x`"), "{warnings}");
    }
}

#[test]
fn a_stored_solution_is_kept_and_gives_nothing_away() {
    for (symbols, solution, digits) in [("1, 2", "12 2.", [1, 2, 2]), ("10, -1", "10 -1 . 10", [10, -1, 10])]
    {
        let puzzle =
            parse(&format!("---\nboard: {{symbols: [{symbols}]}}\nsolution: {solution}\n---\nsudoku 2x2"));
        for copy in WRITTEN.map(|format| converted(&puzzle, format)) {
            assert_eq!(copy.stored_solution, puzzle.stored_solution);
            assert_eq!(copy.stored_solution().unwrap().digits.into_values().collect_vec(), digits);
            assert_eq!(super::solutions(&copy).len(), 2);
        }
    }
}

#[test]
fn a_name_or_a_formula_cannot_become_another_rule() {
    for clue in [
        r#"{"kind": "cage r1c1\nrule false"}"#,
        r#"{"kind": "rule", "keywords": ["false"]}"#,
        r#"{"kind": "cage", "keywords": ["total", "9"]}"#,
        r#"{"kind": "cage", "keywords": ["if", "distinct"]}"#,
        r#"{"kind": "cage", "args": {"total": {"$formula": "1) other (2"}}}"#,
    ] {
        let board = r#"{"rows": 1, "cols": 1, "symbols": [1]}"#;
        let puzzle = parse(&format!(r#"{{"clausoku": 1, "board": {board}, "clues": [{clue}]}}"#));
        assert!(puzzle.write(Format::Rules).expect_err(clue).location().is_some());
    }
}
