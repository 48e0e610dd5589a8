//! Edits through the parser, the sketches of the kinds, and links to the workbench.

use clausoku::request::Session;
use clausoku::{Catalogue, Deadline, Options, Puzzle};
use itertools::Itertools;
use serde_json::{Value, json};

fn ask(text: &str, query: Value) -> Value {
    let request = serde_json::from_value(json!({ "puzzle": { "text": text }, "query": query })).unwrap();
    serde_json::to_value(Session::new(Options::default()).respond(&request, &Deadline::never())).unwrap()
}

/// The new text, or the message of the refusal.
fn try_edit(text: &str, edit: Value) -> Result<String, String> {
    let response = ask(text, json!({ "type": "edit", "edit": edit }));
    response["text"].as_str().map(String::from).ok_or_else(|| response["error"]["message"].to_string())
}

fn edit(text: &str, edit: Value) -> String {
    try_edit(text, edit.clone()).unwrap_or_else(|fault| panic!("{edit} on {text:?}: {fault}"))
}

fn give(text: &str, cell: &str, digit: Option<i64>) -> String {
    edit(text, json!({ "type": "givens", "cells": [cell], "digit": digit }))
}

/// Groups are parted by spaces, and their cells by `-`.
fn adding(sketch: &str, groups: &str) -> Value {
    let groups = groups.split_whitespace().map(|group| group.split('-').collect_vec()).collect_vec();
    json!({ "type": "add", "sketch": sketch, "groups": groups })
}

#[test]
fn a_given_is_changed_where_it_stands() {
    let cases = [
        ("", "r1c1", Some(1), "givens r1c1=1\n"),
        ("givens r1c1=1, r1c2=2 # two\n", "r2c1", Some(3), "givens r1c1=1, r1c2=2, r2c1=3 # two\n"),
        ("givens r1c1=1, r1c2=2 # two\n", "r1c1", None, "givens r1c2=2 # two\n"),
        ("givens r1c1=1, r1c2=2 # two\n", "r1c2", None, "givens r1c1=1 # two\n"),
        ("givens r1c1=1,r1c2=2\n", "r1c2", Some(4), "givens r1c1=1,r1c2=4\n"),
        ("givens r1c1=1 # one\n", "r1c1", None, "# one\n"),
        ("givens r1c1=1\n  r1c2=2\n", "r1c1", None, "givens\n  r1c2=2\n"),
        ("givens r1c1=1\n  r1c2=2\n", "r1c2", None, "givens r1c1=1\n"),
        ("givens\n  r1c1=1\nanti-king\n", "r1c1", None, "anti-king\n"),
        (
            "givens\n  1... # top\n  .... .... ....\n",
            "r2c2",
            Some(3),
            "givens\n  1... # top\n  .3.. .... ....\n",
        ),
        ("givens 12.. .... .... ....\n", "r1c2", None, "givens 1... .... .... ....\n"),
        (
            "rule D(r4c4) > 1\n  and D(r4c3) > 1\n# End.\n",
            "r1c1",
            Some(2),
            "rule D(r4c4) > 1\n  and D(r4c3) > 1\ngivens r1c1=2\n# End.\n",
        ),
        ("# It’s “mine” …\ngivens r1c1=1\n", "r1c1", Some(2), "# It’s “mine” …\ngivens r1c1=2\n"),
    ];
    for (before, cell, digit, after) in cases {
        assert_eq!(give(&format!("sudoku 4x4\n{before}"), cell, digit), format!("sudoku 4x4\n{after}"));
    }
    let wide = format!("sudoku 10x10\ngivens 1{}\n", ".".repeat(99));
    assert!(give(&wide, "r1c1", Some(10)).ends_with("...\ngivens r1c1=10\n"));
}

/// Files that say the same but for their givens, each of which is r1c1=1 and r1c2=2 at first.
const WAYS_TO_WRITE: [&str; 14] = [
    "sudoku 4x4\ngivens r1c1=1 r1c2=2",
    "sudoku 4x4\r\ngivens r1c1=1,r1c2=2, # note\r\n",
    "  sudoku 4x4\n  givens r1c1=1 # a\n    # b\n    r1c2=2\n",
    "givens r1c1=1\ngivens r1c2=2\nsudoku 4x4\nrule D(r1c1) > 0 # so\n  or true\n  draw circle r1c1\n",
    "sudoku 4x4\ngivens \"r1c1=1, r1c2=2\"\n",
    "sudoku 4x4\ngivens [{cell: r1c1, digit: 1}, {cell: r1c2, digit: 2}]\n",
    "sudoku 4x4\ngivens 1200 0000 0000 0000\n",
    "---\ngivens: r1c1=1 r1c2=2\n---\nsudoku 4x4\n",
    "---\ngivens: '12.. .... .... ....'\n---\nProse.\n\n```rules\nsudoku 4x4\n```\nMore.\n",
    "---\ngivens: >\n  r1c1=1\n  r1c2=2\ntitle: “It’s”\n---\nsudoku 4x4\n",
    "---\ngivens:\n  - cell: r1c1\n    digit: 1\n  - {digit: \"2\", cell: r1c2}\ntitle: x\n---\nsudoku 4x4\n",
    "---\nboard: {rows: 4, cols: 4, symbols: [1, 2, 3, 4], givens: \"r1c1=1 r1c2=2\"}\n---\nOnly prose.\n",
    "---\nboard: {rows: 4, cols: 4, symbols: [1, 2, 3, 4]}\ngivens: r1c1=1 r1c2=2\n---\n```rules\n```\n",
    "```text\ngivens r4c4=4\n```\n ```rules\n sudoku 4x4\n givens r1c1=1 r1c2=2\n ```\n<!--\n```rules\n```\n-->\n",
];

#[test]
fn any_run_of_edits_leaves_just_the_givens_and_the_clues_that_it_asked_for() {
    let mut random = fastrand::Rng::with_seed(1);
    for start in WAYS_TO_WRITE.into_iter().cycle().take(6 * WAYS_TO_WRITE.len()) {
        let state = |text: &str| {
            let puzzle = Puzzle::parse("test", text).unwrap();
            let givens =
                puzzle.givens().map(|(cell, digit)| (cell.to_string(), digit)).sorted().collect_vec();
            (givens, puzzle.clues.iter().map(|clue| clue.span.text().to_owned()).collect_vec())
        };
        let (mut text, (mut givens, mut clues)) = (start.to_owned(), state(start));
        let own = clues.len();
        for _ in 0..12 {
            let cell = format!("r1c{}", random.u8(1..=3));
            match random.u8(..6) {
                0 => {
                    text = edit(&text, adding("renban {cells}", &format!("{cell}-r2c2")));
                    clues.push(format!("renban {cell}-r2c2"));
                }
                1 if clues.len() > own => {
                    let place = random.usize(own..clues.len());
                    text = edit(&text, json!({ "type": "remove", "clue": place }));
                    clues.remove(place);
                }
                _ => {
                    let digit = random.bool().then(|| random.i64(1..=4));
                    text = give(&text, &cell, digit);
                    givens.retain(|(other, _)| *other != cell);
                    givens.extend(digit.map(|digit| (cell, digit)));
                    givens.sort();
                }
            }
            assert_eq!(state(&text), (givens.clone(), clues.clone()), "{start:?} became {text:?}");
        }
    }
}

#[test]
fn a_clue_goes_with_its_drawings_and_its_numbers_can_be_changed() {
    let text = "sudoku 4x4\n# Mine.\nrule D(r1c1) > 1 # why\n  or true\n  draw circle r1c1\nquadruple r1c1,r1c2 digits [1,\n  2] # dot\n";
    let number = |value| json!({ "type": "number", "clue": 2, "field": 0, "value": value });
    let removed = edit(text, json!({ "type": "remove", "clue": 1 }));
    assert_eq!(removed, "sudoku 4x4\n# Mine.\nquadruple r1c1,r1c2 digits [1,\n  2] # dot\n");
    assert!(edit(text, number("3, 4")).ends_with("digits [3, 4] # dot\n"));
    assert!(edit(text, number("")).ends_with("digits [?] # dot\n"));
    assert!(try_edit(text, number("3]\nanti-king")).unwrap_err().contains("exact number"));
    let clues = &ask(text, json!({ "type": "describe" }))["clues"];
    assert_eq!(
        (&clues[1]["last_line"], &clues[2]["numbers"]),
        (&json!(5), &json!([{ "name": "digits", "value": "1 2" }]))
    );
}

#[test]
fn an_edit_that_would_leave_a_fault_is_refused() {
    let named = "sudoku 4x4\nmaybe a: thermo r1c1-r1c2\nrule holds(a)\n";
    let refusals = [
        (named, json!({ "type": "remove", "clue": 1 }), "would leave a fault"),
        (named, json!({ "type": "remove", "clue": 9 }), "no such clue"),
        (named, json!({ "type": "givens", "cells": ["r5c1"], "digit": 1 }), "not on the board"),
        (named, json!({ "type": "givens", "cells": ["r1c1"], "digit": 5 }), "not a symbol"),
        (named, adding("kropki {step} white", "r1c1"), "at least two cells"),
        (named, adding("magic-square places {sorted}", "r1c1-r1c2"), "nine cells"),
        (named, adding("cage-pair cages {groups} difference ?", "r1c1-r1c2"), "two cages"),
        ("---\nregions: [[r1c1, r2c3]]\n---\nsudoku 4x4\n", json!({ "type": "remove", "clue": 0 }), "header"),
    ];
    for (text, edit, reason) in refusals {
        let outcome = try_edit(text, edit);
        assert!(outcome.as_ref().is_err_and(|message| message.contains(reason)), "{reason}: {outcome:?}");
    }
}

#[test]
fn each_stroke_of_a_line_is_a_clue_and_one_that_returns_is_a_loop() {
    let added =
        |sketch, groups| try_edit("sudoku 4x4\n", adding(sketch, groups)).map(|text| text[11..].to_owned());
    let (fork, ring) = ("r1c1-r1c2 r1c1-r2c1 r3c1", "r1c1-r1c2-r2c2-r1c1");
    assert_eq!(
        added("arrow {rest} bulb {first}", fork).unwrap(),
        "arrow r1c2 bulb r1c1\narrow r2c1-r3c1 bulb r1c1\n"
    );
    assert_eq!(added("cage {cells}", fork).unwrap(), "cage r1c1-r1c2-r2c1-r3c1\n");
    assert_eq!(added("parity {cells}", ring).unwrap(), "parity r1c1-r1c2-r2c2 loop true\n");
    assert_eq!(added("cage {cells}", ring).unwrap(), "cage r1c1-r1c2-r2c2\n");
    assert!(added("thermo {cells}", ring).unwrap_err().contains("cannot be a loop"));
    assert!(added("thermo {cells}", "r1c1").unwrap_err().contains("two cells"));
}

#[test]
fn figures_are_told_apart_only_in_a_list_of_digits() {
    let typed = |text| edit(text, json!({ "type": "number", "clue": 1, "field": 0, "value": "12" }));
    assert!(typed("sudoku 9x9\nquadruple r1c1-r1c2 digits [?]").ends_with("[1, 2]"));
    assert!(typed("sudoku 16x16\nquadruple r1c1-r1c2 digits [?]").ends_with("[12]"));
    assert!(typed("sudoku 9x9\ndoll-sum r1c1..r1c9 sums [?]").ends_with("[12]"));
}

#[test]
fn a_title_is_written_and_rewritten_in_any_file() {
    for text in WAYS_TO_WRITE {
        ["It's: \"1\" # 2", "Plain"].into_iter().fold(text.to_owned(), |text, title| {
            let text = edit(&text, json!({ "type": "title", "title": title }));
            assert_eq!(Puzzle::parse("test", &text).unwrap().title(), Some(title));
            text
        });
    }
}

#[test]
fn another_format_is_converted_by_its_first_edit() {
    assert!(give("1...............", "r4c4", Some(2)).ends_with("\nsudoku 4x4\ngivens r1c1=1 r4c4=2\n"));
}

/// A finished grid makes each `?` quick to try.
#[test]
fn every_sketch_gives_a_line_with_no_fault_and_no_warning_on_some_usual_selection() {
    let digits = (0..81).map(|place| (place / 9 * 3 + place / 27 + place) % 9 + 1).join("");
    let block = |side: usize| {
        (0..side * side).map(|place| format!("r{}c{}", place / side + 1, place % side + 1)).join("-")
    };
    let selections = [
        "r1c1-r1c2-r1c3-r1c4".into(),
        (1..=9).map(|column| format!("r1c{column}")).join("-"),
        block(2),
        "r1c1-r1c2 r3c1-r3c2".into(),
        "r1c1 r1c2-r1c3 r3c1-r3c2".into(),
        "r1c1-r1c2".into(),
        "r2c2".into(),
        block(3),
        block(9),
    ];
    let catalogue = Catalogue::default();
    let sketches =
        catalogue.names().into_iter().flat_map(|name| catalogue.describe(name).unwrap().sketches());
    let faults = sketches.filter_map(|sketch| {
        let attempt = |groups: &String| {
            let text = try_edit(&format!("sudoku 9x9\ngivens {digits}\n"), adding(&sketch, groups))?;
            let response = ask(&text, json!({ "type": "unique" }));
            match (response.get("error"), response["warnings"].get(0)) {
                (None, None) => Ok(()),
                (error, warning) => Err(error.or(warning).unwrap()["message"].to_string()),
            }
        };
        let mut reasons = Vec::new();
        let fits =
            selections.iter().any(|groups| attempt(groups).map_err(|reason| reasons.push(reason)).is_ok());
        (!fits).then(|| format!("{sketch}: {}", reasons.iter().unique().format("; ")))
    });
    let faults = faults.collect_vec();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_clash_is_found_under_a_question_mark() {
    let text = "sudoku 4x4\ngivens r1c1=4\ncage r3c1-r3c2 total ?\nthermo r1c1-r1c2\n";
    let found = ask(text, json!({ "type": "unique" }));
    assert_eq!((&found["verdict"], &found["blanks"][0]["possible"]), (&json!("none"), &json!([])));
    let conflict = ask(text, json!({ "type": "conflict" }));
    let labels = conflict["conflict"].as_array().unwrap().iter().map(|mention| &mention["label"]);
    assert_eq!(labels.collect_vec(), ["thermo", "given r1c1"]);

    // The cage needs a doubler, so the rest has no solution only while the open clue is left out.
    let doubled = "sudoku 4x4\ncage r1c1 total 8\nvalue-modifier factor 2 exactly [r1c1-r1c2] count ?\n";
    assert_eq!(ask(doubled, json!({ "type": "unique" })).get("verdict"), None);
}

#[test]
fn a_shared_link_holds_the_text_as_it_was_typed() {
    let text = "# “Café” 🧩\nsudoku 4x4\ntermo r1c1-r1c2\n";
    let link = |text| {
        format!(
            "https://example.org/page/{}",
            ask(text, json!({ "type": "share" }))["text"].as_str().unwrap()
        )
    };
    assert_eq!(ask(&link(text), json!({ "type": "open" }))["text"], text);

    let whole = link("sudoku 4x4\ngivens 1234 3412 2143 ....\n");
    let wrapped = format!("{}\n{}\n", &whole[..50], &whole[50..]);
    for input in [&whole, &wrapped] {
        assert_eq!(ask(input, json!({ "type": "unique" }))["verdict"], "unique");
    }
    let faults = [
        (whole[..whole.len() - 6].to_owned(), "cut short"),
        (whole.replace("clausoku1", "clausoku2"), "later release"),
        (format!("{whole}\nanti-king"), "was not read"),
    ];
    for (input, reason) in faults {
        let response = ask(&input, json!({ "type": "open" }));
        assert!(
            response.get("text").is_none() && response["error"].to_string().contains(reason),
            "{response}"
        );
    }
}

#[test]
fn only_what_is_meant_as_a_case_file_opens_with_faults() {
    let opens = |text| ask(text, json!({ "type": "open" })).get("text").is_some();
    assert!(opens("sudoku 9x9\nthermo r1c1-") && opens("---\nboard: [\n---\n"));
    assert!(!opens("# Notes\n```sh\nmake rules\n```\n") && !opens("---\ntitle: A post\n---\nHello.\n"));
}
