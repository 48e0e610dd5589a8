//! What an answer ranges over follows from the text: the cells with a shade, the values and the letters.

use std::fs;

use clausoku::{Compare, Options};
use itertools::Itertools;
use tempfile::TempDir;

use super::common::{options, solutions};
use super::{STRIP, assert_says, case, compile_with, count, count_with, refusal_with};

fn strip(rules: &str) -> String {
    case(STRIP, rules, "")
}

#[test]
fn the_shading_covers_what_a_rule_may_ask_for_in_any_order_of_lines() {
    for (lines, covered) in [
        (&["rule D(r1c1) = 1", "rule D(r1c1) = 1 or shaded(r1c2)"][..], "r1c2"),
        (&["unique r1c1-r1c2", "rule noRepeats(list(r1c1, r1c2)) or shaded(r1c3)"], "r1c3"),
        (&["rule shaded(r1c1) or not shaded(r1c1)"], "r1c1"),
        (&["rule cols = 3 or shaded(r1c1)", "rule shaded(r1c2)"], "r1c2"),
        (&["rule |{r1c1, r1c3} intersect H| < 3"], "r1c1 r1c3"),
        (&["rule shaded(if D(r1c1) = 1 then r1c2 else r1c3)"], "r1c2 r1c3"),
        (&["rule |H| >= 0"], "r1c1 r1c2 r1c3"),
    ] {
        let text = |lines: Vec<_>| strip(&lines.iter().join("\n"));
        let found =
            lines.iter().permutations(lines.len()).map(|lines| solutions(&text(lines), Compare::Exact));
        let found = found.collect_vec();
        assert!(found.iter().map(Vec::len).all_equal(), "{lines:?}");
        assert!(found.iter().all(|all| all[0].shading.keys().join(" ") == covered), "{lines:?}");
    }
}

#[test]
fn a_value_may_have_thousands_of_possibilities() {
    assert_eq!(count(&strip("givens 111\nunknown K: [1,513]\nvalue c = K")), 513);
}

#[test]
fn on_reaches_the_clues_inside_a_clue() {
    let cage = r#"{"rule":"cage","args":{"cells":["r1c1","r1c2"],"total":3}}"#;
    let doubled = |rules: &str| strip(&format!("value c = 2 * D(c)\n{rules}"));
    for (kind, rest) in [("any-of", ""), ("all-of", ""), ("clue-count", " comparison exactly count 0")] {
        let line = format!("{kind} clues [{cage}]{rest}");
        assert_eq!([count(&doubled(&format!("{line} on D"))), count(&doubled(&line))], [6, 0], "{kind}");
    }
    let named = doubled("maybe a: cage r1c1-r1c2 total 3\nany-of clues [(a)] on D");
    assert_says(&refusal_with(&named, &Options::default()), "on D", "move this to its `maybe` line");
}

fn with_kind(values: &str, maths: &str) -> Options {
    let (folder, mut options) = (TempDir::new().unwrap(), options(Compare::Answer));
    let kind = format!("version: 1\nkind: mine\nmeaning: Mine.\nvalues: '{values}'\nmaths: '{maths}'\n");
    fs::write(folder.path().join("mine.yaml"), kind).unwrap();
    options.catalogue.add_library(folder.path()).unwrap();
    options
}

#[test]
fn the_values_of_a_library_kind_are_not_taken_on_trust() {
    let text = strip("mine");
    for (values, maths, solutions) in [
        ("{2, 4, 6}", "forall c in C: V(c) = 2 * D(c)", 27),
        ("{2, 4}", "forall c in C: V(c) = 2 * D(c)", 27),
        ("{1}", "exists S subset C: forall c in C: V(c) = (if c in S then D(c) / 2 else D(c))", 27 * 8),
        ("{1}", "forall c in C: V(c) in {0, 7}", 27 * 8),
    ] {
        assert_eq!(count_with(&text, &with_kind(values, maths)), solutions, "{values}, {maths}");
    }
    for maths in ["forall c in C: V(c) > D(c)", "V(r1c1) = 1", "forall c in C: V(c) * V(c) = 4"] {
        assert_says(&refusal_with(&text, &with_kind("{1, 2}", maths)), "mine", "within its `values`");
    }
}

/// A cage on each cell in turn, whose expressions are written in postfix, such as `A 2 *`.
fn lettered(expressions: &[&str]) -> String {
    let tree = |postfix: &str| {
        let mut stack = Vec::new();
        for word in postfix.split(' ') {
            let node = if word.parse::<i64>().is_ok() {
                format!(r#"{{"op":"number","value":{word}}}"#)
            } else if word.chars().all(char::is_alphabetic) {
                format!(r#"{{"op":"letter","name":"{word}"}}"#)
            } else {
                let sides = stack.split_off(stack.len() - 2);
                format!(r#"{{"op":"{word}","left":{},"right":{}}}"#, sides[0], sides[1])
            };
            stack.push(node);
        }
        stack.concat()
    };
    let cages = expressions
        .iter()
        .zip(1..)
        .map(|(postfix, column)| format!(r#"{{"cells":["r1c{column}"],"expression":{}}}"#, tree(postfix)));
    strip(&format!("cage-expressions cages [{}]", cages.format(",")))
}

#[test]
fn letters_are_searched_as_far_as_their_totals_allow() {
    for (expressions, solutions) in [
        (&["A 200 -"][..], 27),
        (&["A 1000000 +"], 27),
        (&["2 A ^ 4294967295 -"], 9),
        (&["A B + 1000 -", "A B -"], 15),
        (&["A A * 89999 -"], 9),
    ] {
        let text = lettered(expressions);
        assert_eq!(count(&text), solutions, "{expressions:?}");
        assert!(
            compile_with(&text, &Options::default())
                .unwrap()
                .warnings()
                .iter()
                .all(|warning| !warning.message().contains("assumed"))
        );
    }
}

#[test]
fn a_letter_that_nothing_bounds_needs_a_stated_bound() {
    let (text, mut options) = (lettered(&["A B -"]), Options::default());
    let fault = refusal_with(&text, &options);
    assert!(fault.message().contains("the letter `A`") && fault.hint().unwrap().contains("--integer-bound"));
    options.integer_bound = Some(1);
    assert_eq!(count_with(&text, &options), 18);
}
