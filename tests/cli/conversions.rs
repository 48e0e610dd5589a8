//! `convert`, and stored solutions.

use crate::{Desk, KILLER, row};

#[test]
fn a_converted_file_has_the_same_solution() {
    let desk = Desk::new();
    let expected = desk.json(&["unique", KILLER], 0);
    for format in ["rules", "json"] {
        assert_eq!(
            desk.json(&["convert", KILLER, "--to", format, "-o", "copy", "--force"], 0)["output"],
            "copy"
        );
        assert_eq!(desk.json(&["unique", "copy"], 0)["solutions"], expected["solutions"]);
        assert_eq!(desk.run(&["convert", KILLER, "--to", format]).out, desk.read("copy"));
        assert_eq!(desk.json(&["convert", KILLER, "--to", format], 0)["text"], desk.read("copy"));
    }
}

#[test]
fn a_refused_conversion_leaves_the_file_as_it_was() {
    let desk = Desk::new();
    desk.write("kept", "as it was");
    desk.write(
        "odd",
        r#"{"clausoku": 1, "board": {"rows": 1, "cols": 1, "symbols": [1]}, "clues": [{"kind": "a b"}]}"#,
    );
    desk.run(&["convert", "odd", "--to", "rules", "-o", "kept"]).refuses("`a b` cannot be a name");
    desk.run(&["convert", "one", "--to", "classic", "-o", "kept"]).refuses("rules, json, sudokupad");
    assert_eq!(desk.read("kept"), "as it was");
}

#[test]
fn a_rule_that_was_not_read_is_reported_and_carried() {
    let desk = Desk::new();
    desk.write("partial", "---\nunread: [a script]\n---\nsudoku 1x1");
    assert!(
        desk.run(&["convert", "partial", "--to", "json", "-o", "copy"]).err.contains("warning: a script")
    );
    desk.run(&["unique", "copy"]).refuses("a script");
    assert_eq!(desk.json(&["unique", "copy", "--ignore-unknown"], 0)["warnings"][0]["message"], "a script");
}

#[test]
fn a_stored_solution_is_compared_with_ours() {
    let desk = Desk::new();
    let store = |digits: &str, rules| {
        desk.write("stored", row(3, rules).replacen("---\n", &format!("---\nsolution: '{digits}'\n"), 1));
    };
    for (digits, word) in [("123", "found"), ("321", "invalid"), ("129", "invalid"), ("12.", "incomplete")] {
        store(digits, "thermo r1c1..r1c3");
        for command in ["solve", "unique"] {
            assert_eq!(desk.json(&[command, "stored"], 0)["stored"], word, "{command} {digits}");
        }
    }
    let words = ["123", "132", "213", "231", "312", "321"].map(|digits| {
        store(digits, "cage r1c1..r1c3");
        desk.json(&["unique", "stored"], 1)["stored"].clone()
    });
    assert_eq!(["found", "another"].map(|word| words.iter().filter(|other| *other == word).count()), [2, 4]);
    assert!(desk.json(&["unique", "one"], 0).get("stored").is_none());

    desk.run(&["check", "stored"]).prints(0, "valid");
    store("321", "warm: thermo r1c1..r1c3");
    desk.run(&["solve", "stored"]).prints(0, "The stored solution is no solution");
    desk.run(&["check", "stored"]).prints(1, "`warm` is broken");
    desk.run(&["check", "one"]).refuses("stores no solution");
}

#[test]
fn a_link_says_what_was_loaded_from_it() {
    let desk = Desk::new();
    desk.write(
        "plain",
        "sudoku 4x4\nthermo r1c1..r1c4\ncage r2c1-r3c1 total 5\ncage r4c2-r4c3 total 5\ngivens r4c4=1",
    );
    desk.run(&["convert", "plain", "--to", "fpuzzles", "-o", "link"]).prints(0, "");
    let line = desk.json(&["count", "link"], 0);
    assert_eq!(
        (&line["format"], &line["count"]),
        (&"fpuzzles".into(), &desk.json(&["count", "plain"], 0)["count"])
    );
    let run = desk.run(&["solve", "link"]);
    for words in ["f-puzzles, 4x4: sudoku, ", "2 cage, ", "thermo, ", "1 given\n"] {
        run.prints(0, words);
    }
    desk.run(&["convert", "one", "--to", "fpuzzles"]).refuses("f-puzzles cannot express");
}
