//! Links to play in SudokuPad.

use std::fs;

use itertools::Itertools;
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use crate::{Desk, KILLER, row};

const START: &str = "https://sudokupad.app/scl";

fn unpacked(link: &str) -> Value {
    let data = percent_decode_str(link.trim().strip_prefix(START).unwrap()).decode_utf8().unwrap();
    serde_json::from_str(&String::from_utf16(&lz_str::decompress_from_base64(&data).unwrap()).unwrap())
        .unwrap()
}

fn packed(drawing: &Value) -> String {
    format!("{START}{}", lz_str::compress_to_base64(&drawing.to_string()))
}

/// The drawing, and the warnings.
fn drawn(text: &str) -> (Value, String) {
    let run = Desk::new().pipe(text, &["convert", "-", "--to", "sudokupad"]);
    run.prints(0, START);
    (unpacked(&run.out), run.err)
}

#[test]
fn each_fixture_reads_back_whole_and_has_its_solution() {
    let desk = Desk::new();
    let fixtures = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for path in fixtures.filter(|path| path.is_file() && !path.ends_with("chains.txt")) {
        let path = path.to_str().unwrap();
        let link = desk.run(&["convert", path, "--to", "sudokupad"]).out;
        let rules = |input| desk.run(&["convert", input, "--to", "rules"]).out;
        assert_eq!(rules(link.trim()), rules(path));
        let digits = desk.json(&["solve", path], 0)["solutions"][0]["digits"].take();
        let digits = digits.as_array().unwrap().iter().filter(|digit| !digit.is_null()).join("");
        assert_eq!(
            unpacked(&link)["metadata"]["solution"].as_str().unwrap().replace('?', ""),
            digits,
            "{path}"
        );
    }
}

#[test]
fn a_link_of_version_1_opens() {
    let link = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/playable-1.txt");
    let desk = Desk::new();
    assert_eq!(desk.json(&["unique", link], 0)["solutions"], desk.json(&["unique", KILLER], 0)["solutions"]);
}

#[test]
fn it_has_the_clues_the_title_and_the_setters_words() {
    let (drawing, warnings) = drawn(&fs::read_to_string(KILLER).unwrap());
    assert_eq!((&drawing["metadata"]["title"], &*warnings), (&json!("Warm Cages"), ""));
    assert!(
        drawing["metadata"]["rules"]
            .as_str()
            .unwrap()
            .ends_with("rise along a thermometer from its bulb, which is the first cell.")
    );
    assert_eq!(drawing["cells"][0][2], json!({"value": 7}));
    assert_eq!(drawing["cages"][1], json!({"cells": [[0, 3], [1, 3]], "value": "10", "unique": true}));
    assert_eq!(drawing["lines"][0]["wayPoints"], json!([[2.5, 2.5], [2.5, 3.5], [2.5, 4.5], [1.5, 4.5]]));
    assert_eq!(drawing["regions"].as_array().unwrap().len(), 9);
}

#[test]
fn without_prose_each_rule_has_a_sentence_and_other_comments_stay_private() {
    let text = "# Secret\nsudoku 4x4\nwhispers r1c1-r1c2 gap 2\n# The corners match.\nrule D(r1c1) = D(r4c4)\nrule D(r2c2) > 1";
    let (drawing, warnings) = drawn(text);
    let rules = drawing["metadata"]["rules"].as_str().unwrap();
    for words in ["from 1 to 4", "No digit repeats", "line (whispers", "The corners match.", "D(r2c2) > 1"] {
        assert!(rules.contains(words), "{words}: {rules}");
    }
    assert!(!drawing.to_string().contains("Secret") && drawing["metadata"]["solution"].is_null());
    assert!(warnings.contains("not unique") && warnings.contains("formulas"), "{warnings}");
}

#[test]
fn only_digits_that_must_differ_are_marked_as_repeats() {
    let (drawing, _) = drawn(&row(4, "cage r1c1-r1c2 total 4 repeats true\nunique r1c2-r1c3-r1c4"));
    let cages = drawing["cages"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cage| (cage["cells"].as_array().unwrap().len(), cage["unique"] == true));
    assert_eq!(
        (cages.collect_vec(), &drawing["metadata"]["norowcol"]),
        (vec![(2, false), (3, true)], &json!(true))
    );
}

#[test]
fn a_label_is_no_order_to_sudokupad() {
    let (drawing, _) = drawn("sudoku 4x4\nrule D(r1c1) > 1\ndraw cage r1c1-r1c2 text \"solution: 1234\"");
    assert!(drawing["overlays"].to_string().contains("solution: 1234") && drawing["cages"] == json!([]));
}

#[test]
fn fog_and_letters_are_carried() {
    let header = "---\nboard: {rows: 1, cols: 2, symbols: [9, 10]}\nfog: {initiallyLit: [r1c2]}\n---\n";
    let (drawing, _) = drawn(&format!("{header}unique r1c1-r1c2\ngivens r1c2=10"));
    assert_eq!((&drawing["foglight"], &drawing["metadata"]["solution"]), (&json!([[0, 1]]), &json!("9A")));
    let (drawing, warnings) = drawn(&format!("{header}unique r1c1-r1c2"));
    assert!(drawing["foglight"].is_null() && warnings.contains("fog"));
}

#[test]
fn a_changed_drawing_is_refused_and_changed_words_are_a_warning() {
    let (desk, (drawing, _)) = (Desk::new(), drawn(&fs::read_to_string(KILLER).unwrap()));
    let with = |pointer, value: Value| {
        let mut changed = drawing.clone();
        *changed.pointer_mut(pointer).unwrap() = value;
        desk.run(&["unique", &packed(&changed)])
    };
    with("/cages/0/value", json!("16")).refuses("the drawing in this link was changed");
    with("/cells/0/2", json!({})).refuses("the drawing in this link was changed");
    with("/metadata/clausoku/version", json!(2)).refuses("later release");
    with("/metadata/title", json!("Renamed")).prints(0, "Renamed");
    with("/cellSize", json!(64.0)).prints(0, "unique");
    assert!(with("/metadata/rules", json!("Anti-knight too.")).err.contains("rules in words were changed"));
    let link = packed(&drawing);
    desk.run(&["unique", &link[..link.len() / 2]]).refuses("cut short");
}
