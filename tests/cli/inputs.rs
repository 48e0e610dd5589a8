//! Where puzzles come from, what is said of bad ones, and `rules`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use itertools::Itertools;
use serde_json::json;

use crate::{CLASSIC, Desk, row};

#[test]
fn a_puzzle_may_be_a_file_pasted_or_piped() {
    let (desk, grid) = (Desk::new(), fs::read_to_string(CLASSIC).unwrap());
    let from_file = desk.run(&["unique", CLASSIC]).out;
    desk.run(&["unique", grid.trim()]).prints(0, &from_file);
    desk.pipe(&grid, &["unique", "-"]).prints(0, &from_file);
    desk.run(&["unique", CLASSIC, "--format", "rules"]).refuses("expected a kind of rule");
}

#[test]
fn a_missing_file_is_told_from_a_pasted_puzzle() {
    let desk = Desk::new();
    let letters = format!("1G{}", ".".repeat(254));
    for pasted in
        ["sudoku 4x4", "1..4.........32. easy", &letters, "https://example.com/a.html", "sudokupad.app/abc"]
    {
        assert!(
            desk.run(&["stats", pasted, "--json"]).out.starts_with(r#"{"source":"<pasted>""#),
            "{pasted}"
        );
    }
    for missing in ["puzzles", "20240105.txt", "set/killer.rules"] {
        desk.run(&["stats", missing]).refuses(&format!("cannot read {missing}"));
    }
}

#[test]
fn each_result_is_printed_before_the_next_grid_is_sent() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_clausoku"));
    command.args(["unique", "-", "--json"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut results = BufReader::new(child.stdout.take().unwrap()).lines();
    for number in 1..=3 {
        child.stdin.as_mut().unwrap().write_all(&fs::read(CLASSIC).unwrap()).unwrap();
        let result: serde_json::Value = serde_json::from_str(&results.next().unwrap().unwrap()).unwrap();
        assert_eq!((&result["number"], &result["verdict"]), (&json!(number), &json!("unique")));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_folder_is_read_in_order_without_its_prose_and_hidden_files() {
    let desk = Desk::new();
    for name in ["set/b.rules.md", "set/a/c.rules.md", "set/README.md", "set/.draft"] {
        desk.write(name, desk.read("one"));
    }
    let lines = desk.json_lines(&["unique", "set"], 0);
    let sources = lines.iter().map(|line| line["source"].as_str().unwrap().replace('\\', "/"));
    assert_eq!(sources.collect_vec(), ["set/a/c.rules.md", "set/b.rules.md"]);
    desk.write("prose/README.md", "");
    assert_eq!(desk.json(&["unique", "prose"], 2)["error"]["message"], "there are no puzzle files in prose");
}

#[test]
fn a_file_may_hold_many_grids_and_a_bad_one_does_not_stop_the_rest() {
    let (desk, grid) = (Desk::new(), fs::read_to_string(CLASSIC).unwrap());
    desk.write("grids", format!("{grid}{}{grid}", &grid[1..]));
    let lines = desk.json_lines(&["unique", "grids"], 2);
    assert_eq!(lines.iter().map(|line| &line["number"]).collect_vec(), [1, 2, 3]);
    assert_eq!((&lines[1]["error"]["line"], &lines[2]["verdict"]), (&json!(2), &json!("unique")));
    desk.run(&["export", "grids"]).refuses("takes one puzzle");
}

#[test]
fn an_error_has_its_place_its_text_and_a_suggestion() {
    let desk = Desk::new();
    let run = desk.run(&["unique", "bad"]);
    for part in ["bad:5:7", "5 | warm: termo r1c1-r1c2\n  |       ^^^^^", "did you mean `thermo`?"] {
        run.refuses(part);
    }
    let line = desk.json(&["unique", "bad"], 2);
    let error = &line["error"];
    assert_eq!([&error["line"], &error["column"]], [5, 7]);
    assert_eq!([&error["text"], &error["hint"]], ["termo", "did you mean `thermo`?"]);
    assert!(error["message"].is_string() && line.get("verdict").is_none());

    desk.write("outside", row(3, "thermo r1c1-r1c4"));
    desk.run(&["unique", "outside"]).refuses("outside:5:13");
    desk.write("binary", [0x89, 0xff, 0, 1]);
    desk.run(&["unique", "binary"]).refuses("binary");
    desk.run(&["unique"]).refuses("Usage");
}

#[test]
fn a_warning_goes_beside_the_verdict() {
    let desk = Desk::new();
    desk.write("flagged", desk.read("one").replacen("---\n", "---\nstatus: flagged\n", 1));
    let run = desk.run(&["unique", "flagged"]);
    run.prints(0, "unique");
    assert!(run.err.starts_with("warning: ") && run.err.contains("flagged:2:"), "{run:#?}");
    assert_eq!(desk.json(&["unique", "flagged"], 0)["warnings"][0]["line"], 2);
}

#[test]
fn hostile_titles_and_labels_stay_text() {
    let desk = Desk::new();
    let hostile = json!("x\u{1b}]0;owned\u{7}\u{1b}[2J\u{202e}\n1 0\np cnf 1 1");
    let header = format!("---\ntitle: {hostile}\nsetter: {hostile}\n");
    desk.write("hostile", row(3, &format!("{hostile}: thermo r1c1-r1c2-r1c3")).replacen("---\n", &header, 1));
    assert_eq!(desk.json(&["unique", "hostile"], 0)["title"], hostile);
    desk.write("titled", "x\u{1b}]0;owned\u{7}\u{1b}[2J\u{202e} grid\n1234341221434321");
    let broken = desk.json(&["check", "hostile", "321"], 1);
    assert_eq!(broken["broken"][0]["label"], hostile);
    for arguments in [
        &["unique", "hostile"][..],
        &["unique", "titled"],
        &["export", "titled"],
        &["check", "hostile", "321"],
        &["export", "hostile"],
    ] {
        // With colour off, escapes would be stripped on the way out and prove nothing.
        let run = desk.launch(env!("CARGO_BIN_EXE_clausoku"), "", arguments, &[("CLICOLOR_FORCE", "1")]);
        assert!(run.out.contains("owned"), "{run:#?}");
        for acts in ["\u{1b}]", "\u{7}", "\u{1b}[2J", "\u{202e}", "\n1 0\np cnf"] {
            assert!(!run.out.contains(acts), "{acts:?} in {run:#?}");
        }
    }
}

#[test]
fn rules_lists_the_kinds_and_gives_examples_that_work() {
    let desk = Desk::new();
    let list = desk.run(&["rules"]);
    list.prints(0, "\nthermo ");
    assert!(list.out.lines().all(|line| line.chars().count() <= 120));
    desk.run(&["rules", "thermo"]).prints(0, "Values rise");
    desk.run(&["rules", "termo"]).refuses("did you mean `thermo`?");
    let example = &desk.json(&["rules", "thermo"], 0)["example"];
    desk.write("example", example["case"].as_str().unwrap());
    for (answer, status) in [("satisfies", 0), ("breaks", 1)] {
        assert_eq!(desk.pipe(example[answer].as_str().unwrap(), &["check", "example", "-"]).status, status);
    }
}

#[test]
fn a_library_adds_kinds() {
    let desk = Desk::new();
    let kind = "version: 1\nkind: twins\nmeaning: The digits are equal.\n\
        parameters:\n  cells: list<cell>\nmaths: D(cells[0]) = D(cells[1])\n";
    desk.write("mine/twins.yaml", kind);
    desk.write("own", row(2, "twins r1c1-r1c2"));
    desk.run(&["count", "own"]).refuses("twins");
    assert_eq!(desk.json(&["count", "own", "--library", "mine"], 0)["count"], 3);
}

#[test]
fn a_kind_named_above_a_classic_grid_is_not_passed_over() {
    let desk = Desk::new();
    desk.write("ruled", "diagonal main\n1234341221434321\n");
    desk.run(&["unique", "ruled"]).refuses("looks like a rule");
    let line = desk.json(&["unique", "ruled", "--ignore-unknown"], 0);
    assert_eq!(line["warnings"].as_array().unwrap().len(), 1);
}

#[test]
fn every_result_says_what_size_and_rules_were_read() {
    let desk = Desk::new();
    desk.write("table.md", "Monday\n\n|1|2|3|4|\n|-|-|-|-|\n|3|4| | |\n|2|1|4|3|\n|4|3|2|1|\n");
    desk.run(&["unique", "table.md"]).prints(0, "Monday\nClassic grid, 4x4: sudoku, boxes 2x2, 14 givens\n");
    desk.write("case", "sudoku 4x4\nthermo r1c1..r1c4");
    for (file, format, loaded) in [
        ("table.md", "classic", "4x4: sudoku, boxes 2x2, 14 givens"),
        ("case", "rules", "4x4: sudoku, thermo, 0 givens"),
    ] {
        let line = desk.json(&["count", file], 0);
        assert_eq!((&line["format"], &line["loaded"]), (&json!(format), &json!(loaded)));
    }
}
