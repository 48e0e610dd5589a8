//! JSON as a person writes it.

use clausoku::{Format, Puzzle, read_puzzles};
use itertools::Itertools;

use super::parse;

const GRID: &str = r#"{"kind": "sudoku", "args": {"size": 4}}"#;

#[test]
fn each_key_says_what_its_line_would() {
    let json = r#"{"$schema": "x", "clausoku": 1, "givens": "r1c1=1", "value": {"cell": "c", "formula": "2 * D(c)"},
      "unknowns": [{"name": "L", "kind": "loop", "args": {"walls": ["r1c1-r1c2"]}}, {"name": "K", "witness": true, "type": "digit"}],
      "clues": [
        {"kind": "sudoku", "args": {"size": 4, "boxes": null}},
        {"label": "a", "maybe": true, "not": true, "kind": "cage", "cells": ["r1c1..r1c3", "R2C3"], "args": {"total": "7/2"}, "on": "V", "unless": "distinct"},
        {"kind": "kropki", "cells": "r1c1-r1c2", "keywords": ["white"]},
        {"kind": "own", "args": {"a": {"$formula": "K + 1"}, "b": {"$text": "1/2"}, "c": {"d": [0.5, null]}}},
        {"rule": "holds(a) # why\n or K = 1"}]}"#;
    let lines = r#"sudoku 4x4 boxes none
unknown L: loop walls [r1c1-r1c2]
witness K: digit
value c = 2 * D(c)
maybe a: not cage r1c1..r1c3-r2c3 total 7/2 on V unless distinct
kropki r1c1-r1c2 white
own a (K + 1) b "1/2" c {"d": [1/2, null]}
rule holds(a) or K = 1
givens r1c1=1
"#;
    assert_eq!(
        parse(json).write(Format::Rules).unwrap(),
        format!("---\nformat: open-rules\nversion: 1\n---\n{lines}")
    );
}

#[test]
fn a_fault_is_named_where_it_is() {
    let whole = [
        (r#"{"clausoku": «2», "new": 1}"#, "version 2"),
        (r#"{"clausoku": «"1"»}"#, "must be the number 1"),
        (r#"«{»"clausoku": 1}"#, "declares no board"),
        (r#"«[»{"clausoku": 1}]"#, "one on each line"),
        (r#"{"clausoku": 1} «x»"#, "the end of the puzzle"),
        (r#"{"clausoku": 1, «"clausoku"»: 1}"#, "given twice"),
        (r#"{"clausoku": 1, "clues": [1«,»]}"#, "trailing commas"),
        (r#"{"clausoku": 1, "title": «é»}"#, "not valid JSON"),
        ("{\"clausoku\": 1, \"title\": \"a«\t»b\"}", "control character"),
        (r#"{"clausoku": «1.0000000000000000000001»}"#, "exact number"),
        (r#"{"clausoku": 1, «"clue"»: []}"#, "did you mean `clues`"),
        (r#"{"clausoku": 1, "board": {«"col"»: 1}}"#, "did you mean `cols`"),
    ];
    let beside_a_grid = [
        (r#""givens": {"r1c1": «5»}"#, "not a symbol"),
        (r#""givens": {"r1c1": 1, «"R1C1"»: 1}"#, "given twice"),
        (r#""solution": «[1, 2]»"#, "needs 16 entries"),
        (r#""unknowns": [«{"name": "A"}»]"#, "needs `type` or `kind`"),
        (r#""unknowns": [{"name": "A", "kind": «"lop"»}]"#, "did you mean `loop`"),
    ];
    let clues = [
        (r#"{"kind": "cage", «"cell"»: "r1c1"}"#, "did you mean `cells`"),
        (r#"{"kind": "cage", "cells": "r1c1-«r0c1»"}"#, "not a cell"),
        (r#"{"kind": "cage", "cells": «[]»}"#, "is empty"),
        (r#"{"kind": "cage", "not": «1»}"#, "true or false"),
        (r#"{"kind": "cage", "args": {"total": «"1/0"»}}"#, "exact number"),
        (r#"{"kind": "cage", "if": "uniform", "unless": «"uniform"»}"#, "not both"),
        (r#"{"rule": "true", «"kind"»: "cage"}"#, "has no key `kind`"),
        (r#"«{"rule": "true", "maybe": true}»"#, "needs a `label`"),
        (r#"{"kind": "sudoku", "args": {"size": 6, "boxes": «[2, 2]»}}"#, "a box of 6 cells"),
        (r#"«"cage r1c1"»"#, "must be an object"),
    ];
    let cases = (whole.map(|(text, words)| (text.to_owned(), words)).into_iter())
        .chain(
            beside_a_grid
                .map(|(key, words)| (format!(r#"{{"clausoku": 1, "clues": [{GRID}], {key}}}"#), words)),
        )
        .chain(
            clues.map(|(clue, words)| (format!(r#"{{"clausoku": 1, "clues": [{GRID}, {clue}]}}"#), words)),
        );
    for (marked, words) in cases {
        let (before, offending, _) = marked.split(['«', '»']).collect_tuple().unwrap();
        let fault = Puzzle::parse("test", &marked.replace(['«', '»'], "")).expect_err(&marked);
        let place = fault.location().unwrap();
        assert_eq!((place.column, place.text), (before.len() + 1, offending), "{marked}\n{fault}");
        assert!(fault.to_string().contains(words), "{marked}\n{fault}");
    }
}

#[test]
fn a_bad_line_does_not_stop_the_others() {
    let good = format!(r#"{{"clausoku": 1, "clues": [{GRID}]}}"#);
    let text = format!("{{\"clausoku\": 1\n{good}\n\nnonsense\n{good}\n");
    let lines =
        read_puzzles("test", text.as_bytes(), None).map(|puzzle| Some(puzzle.err()?.location()?.line));
    assert_eq!(lines.collect_vec(), [Some(1), None, Some(4), None]);
    assert_eq!(parse(&good.replace(": [", ": [\n")).clues.len(), 1);
}

#[test]
fn only_the_marker_as_a_key_claims_a_document() {
    let claims = |text| clausoku::detect_format(text) == Some(Format::Json);
    assert!(claims(r#"{"title": "x", "clausoku" : 1}"#));
    assert!(!claims(r#"{"size": 9, "title": "clausoku", "ruleset": "\"clausoku\": 1"}"#));
}

#[test]
fn comments_above_and_a_fence_around_are_passed_over() {
    let plain = format!(r#"{{"clausoku": 1, "clues": [{GRID}]}}"#);
    for text in [format!("// saved today\n{plain}"), format!("# Mine\n\n```json\n{plain}\n```\n")] {
        assert_eq!(parse(&text).summary(), "4x4: sudoku, 0 givens");
    }
}
