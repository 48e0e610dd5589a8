//! Prose, stored solutions and fog: where a link may keep them, and that a written link keeps them too.

use clausoku::Puzzle;
use itertools::Itertools;
use serde_json::{Value, json};

use super::document;
use super::writing::json_of;
use crate::links::{fog_in_words, messages, parse, write};

fn read(rest: Value) -> Puzzle {
    parse(&document(4, rest).to_string())
}

fn rewritten(puzzle: &Puzzle) -> Puzzle {
    parse(&write(puzzle).unwrap())
}

/// The note in each place where it may stand.
fn places(key: &str, text: &str) -> [Value; 4] {
    let cage = json!([{"cells": ["R1C1"], "value": format!("{key}: {text}")}]);
    [json!({key: text}), json!({"metadata": {key: text}}), json!({"cage": cage}), json!({"killercage": cage})]
}

#[test]
fn rules_in_words_are_quoted_in_a_warning() {
    let prose = "Normal sudoku rules apply.\nThe corners are odd.";
    for rest in [places("rules", prose), places("ruleset", prose)].concat() {
        let puzzle = read(rest);
        let expected = ["the rules in words are not read: Normal sudoku rules apply. The corners are odd."];
        assert_eq!(messages(&puzzle.warnings), expected);
        assert_eq!(messages(&rewritten(&rewritten(&puzzle)).warnings), expected);
    }
}

#[test]
fn prose_that_asks_only_for_a_sudoku_is_no_warning_on_one() {
    let plain = json!({"ruleset": "- Standard Sudoku rules apply!"});
    assert!(read(plain.clone()).warnings.is_empty());
    let mut boxless = document(4, plain);
    boxless["grid"] = json!(vec![vec![json!({"region": null}); 4]; 4]);
    assert_eq!(parse(&boxless.to_string()).warnings.len(), 1);
    assert_eq!(read(json!({"ruleset": "Normal sudoku rules do not apply."})).warnings.len(), 1);
}

#[test]
fn the_prose_of_a_written_link_is_trusted_only_until_the_link_is_edited() {
    let json = json_of("sudoku 4x4\nthermo r1c1..r1c3");
    assert!(parse(&json.to_string()).warnings.is_empty());
    for (key, value) in [("thermometer", json!([])), ("ruleset", json!("The corners are odd."))] {
        let mut edited = json.clone();
        edited[key] = value;
        assert!(parse(&edited.to_string()).warnings[0].message().contains("rules in words"));
    }
}

#[test]
fn a_rule_that_was_left_out_is_still_a_warning_in_a_written_link() {
    let mut puzzle = read(json!({"sumdot": [{}]}));
    assert!(write(&puzzle).is_err());
    puzzle.ignore_unknown();
    assert_eq!(messages(&rewritten(&puzzle).warnings), ["`sumdot` is not a known constraint of f-puzzles"]);
}

#[test]
fn a_solution_is_found_wherever_it_is_kept() {
    let shown = |puzzle: &Puzzle| {
        let digits = puzzle.stored_solution().unwrap().digits;
        puzzle.board.places().map(|cell| digits.get(&cell).map_or(".".into(), i64::to_string)).join("")
    };
    for digits in ["1234341221434321", "12.43412214343.1"] {
        let rows = digits.chars().collect_vec().chunks(4).map(<[char]>::to_vec).collect_vec();
        let spelt = [digits.into(), digits.chars().join(","), digits.replace('.', "?")];
        for rest in spelt.iter().flat_map(|text| places("solution", text)).chain([json!({"solution": rows})])
        {
            let puzzle = read(rest);
            assert_eq!((shown(&puzzle), shown(&rewritten(&puzzle))), (digits.into(), digits.into()));
            assert_eq!((puzzle.clues.len(), puzzle.omissions().count()), (1, 0));
        }
    }
    let short = read(json!({"metadata": {"solution": "1234"}}));
    assert!(short.stored_solution().is_none() && short.warnings[0].message().contains("stored solution"));
}

#[test]
fn fog_is_read_in_each_form_and_written_back() {
    let trigger = json!({"type": "cellvalue", "cell": "r1c2r2c2"});
    let link = json!([{"trigger": trigger, "effect": {"type": "foglight", "cells": "R3C1R4C4"}}]);
    for (rest, expected) in [
        (json!({"fogofwar": ["R1C1"]}), "r1c1 r1c2 r2c1 r2c2"),
        (json!({"cage": [{"cells": ["R1C1"], "value": "FOW"}]}), "r1c1 r1c2 r2c1 r2c2"),
        (json!({"cage": [{"cells": ["R1C1", "R4C2"], "value": "FOGLIGHT"}]}), "r1c1 r4c2"),
        (json!({"negative": ["foglight"]}), ""),
        (json!({"foglight": ["R1C2"], "triggereffect": link}), "r1c2; r1c2 r2c2 -> r3c1 r4c4"),
    ] {
        let puzzle = read(rest);
        assert_eq!(
            (fog_in_words(&puzzle), fog_in_words(&rewritten(&puzzle))),
            (expected.into(), expected.into())
        );
        assert_eq!(rewritten(&puzzle).omissions().count(), 0);
    }
    let still = parse("---\nfog: {initiallyLit: [r2c2], links: []}\n---\nsudoku 4x4");
    assert_eq!(fog_in_words(&rewritten(&still)), "r2c2; r1c1 -> ");
    let broken = rewritten(&read(json!({"foglight": ["R9C9"]})));
    assert_eq!(messages(&broken.warnings), ["the fog was left out: R9C9 is not on the board"]);
}
