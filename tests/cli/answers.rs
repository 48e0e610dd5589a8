//! `check`.

use serde_json::json;

use crate::{Desk, KILLER, row};

/// The labels of the clues that `answer` breaks.
#[track_caller]
fn broken(desk: &Desk, puzzle: &str, answer: &str) -> Vec<String> {
    let run = desk.pipe(answer, &["check", puzzle, "-", "--json"]);
    let line: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    let breaches = line["broken"].as_array().unwrap_or_else(|| panic!("{line}"));
    assert_eq!((run.status, &line["valid"]), (i32::from(!breaches.is_empty()), &json!(breaches.is_empty())));
    breaches.iter().map(|breach| breach["label"].as_str().unwrap().into()).collect()
}

#[test]
fn what_solve_prints_as_json_is_a_valid_answer() {
    let desk = Desk::new();
    desk.write("answer.json", desk.run(&["solve", KILLER, "--json"]).out);
    desk.run(&["check", KILLER, "answer.json"]).prints(0, "valid: the answer obeys every clue");
}

#[test]
fn each_broken_clue_is_named_and_quoted() {
    let desk = Desk::new();
    let rules = "warm: thermo r1c1-r1c2\ncage r1c2-r1c3 total 5\nnot kropki r1c1-r1c3 white";
    desk.write("clues", row(3, rules).replace("---\n```", "givens: r1c1=1\n---\n```"));
    assert!(broken(&desk, "clues", "123").is_empty());
    assert_eq!(broken(&desk, "clues", "121"), ["cage"]);
    assert_eq!(broken(&desk, "clues", "112"), ["warm", "cage", "kropki"]);
    assert_eq!(broken(&desk, "clues", "232"), ["given r1c1"]);
    let report = "invalid: the answer breaks 2 clues\n\
        clues:3:9: r1c1 is given as 1, but the answer has 3\n\
        clues:6:1: `warm` is broken\n    warm: thermo r1c1-r1c2\n";
    desk.run(&["check", "clues", "323"]).prints(1, report);
}

#[test]
fn values_that_are_left_out_are_found() {
    let desk = Desk::new();
    let rules = "half: value-modifier factor 0.5 exactly [r1c1-r1c2]\nlow: cage r1c1-r1c2 total 2.5";
    desk.write("halved", row(2, rules));
    assert_eq!(desk.json(&["check", "halved", "12"], 0)["solutions"][0]["values"], json!(["1/2", "2"]));
    assert_eq!(broken(&desk, "halved", "23"), ["low"]);
    assert_eq!(broken(&desk, "halved", "12\nvalues r1c2=1"), ["low"]);
    assert_eq!(broken(&desk, "halved", "12\nvalues r1c1=1/2 r1c2=1"), ["half", "low"]);
    assert_eq!(broken(&desk, "halved", "12\nvalues r1c1=1/4 r1c2=9/4"), ["half"]);
    assert_eq!(broken(&desk, "six", "123\nvalues r1c1=7"), ["value r1c1"]);
}

#[test]
fn shading_that_is_left_out_must_suit_all_the_clues_at_once() {
    let desk = Desk::new();
    let rules = "yin-yang\nleft: kropki r1c1-r1c2 white unless uniform\n\
        right: kropki r1c2-r1c3 white unless uniform";
    desk.write("shaded", row(3, rules));
    let shading = &desk.json(&["check", "shaded", "112"], 0)["solutions"][0]["shading"];
    assert!(shading[0] == shading[1] && shading[1] != shading[2], "{shading}");
    assert!(broken(&desk, "shaded", "112\nshading\n##.").is_empty());
    assert!(broken(&desk, "shaded", "112\nshading\n..#").is_empty());
    assert_eq!(broken(&desk, "shaded", "112\nshading\n#.#"), ["yin-yang", "left"]);
    assert_eq!(broken(&desk, "shaded", "111"), ["right"]);
    desk.run(&["check", "shaded", "111"]).prints(1, "`right` cannot hold together with the earlier clues");
}

#[test]
fn an_answer_that_cannot_be_read_is_bad_input() {
    let desk = Desk::new();
    desk.run(&["check", "one", "12"]).refuses("should have 3 entries");
    desk.run(&["check", "one", "129"]).refuses("<pasted>:1:3");
    desk.run(&["check", "one", "missing"]).refuses("cannot read missing");
    desk.pipe(&desk.read("one"), &["check", "-", "-"]).refuses("only one of the two inputs");
}
