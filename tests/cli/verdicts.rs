//! `solve`, `unique` and `count`, with their flags and exit statuses.

use itertools::Itertools;
use serde_json::json;

use crate::{CLASSIC, Desk, KILLER, row};

#[test]
fn solve_shows_a_solution_or_says_that_there_is_none() {
    let desk = Desk::new();
    desk.run(&["solve", "one"]).prints(0, "solved\n┌─────────┐\n│ 1  2  3 │\n└─────────┘\n");
    desk.run(&["solve", "none"]).prints(1, "none: there is no solution");
    assert_eq!(desk.json(&["solve", "one"], 0)["solutions"], json!([{"digits": [1, 2, 3]}]));
    assert_eq!(desk.json(&["solve", "six"], 0)["solutions"].as_array().unwrap().len(), 1);
    assert_eq!(desk.json(&["solve", "none"], 1)["solutions"], json!([]));
}

#[test]
fn each_verdict_has_its_status_and_its_solutions() {
    let desk = Desk::new();
    for (name, verdict, status, shown) in
        [("one", "unique", 0, 1), ("six", "multiple", 1, 2), ("none", "none", 1, 0)]
    {
        desk.run(&["unique", name]).prints(status, &format!("{verdict}: there "));
        let line = desk.json(&["unique", name], status);
        assert_eq!((&line["source"], &line["verdict"]), (&json!(name), &json!(verdict)));
        assert_eq!(line["solutions"].as_array().unwrap().iter().unique().count(), shown);
        assert_eq!(line["warnings"], json!([]));
        assert!(line["ms"].is_f64());
    }
}

#[test]
fn two_solutions_are_marked_just_where_they_differ() {
    let desk = Desk::new();
    desk.write("two", row(3, "cage r1c1-r1c2 total 3\ncage r1c3 total 3"));
    let run = desk.run(&["unique", "two"]);
    for part in ["│[1][2] 3 │", "│[2][1] 3 │", "] differs"] {
        run.prints(1, part);
    }
}

#[test]
fn givens_and_boxes_are_drawn() {
    let givens = std::fs::read_to_string(CLASSIC).unwrap().matches(char::is_numeric).count();
    let run = Desk::new().run(&["unique", CLASSIC]);
    run.prints(0, "├─────────┼─────────┼─────────┤");
    let rows = run.out.lines().filter(|line| line.starts_with('│'));
    assert_eq!(rows.map(|line| line.matches('\'').count()).sum::<usize>(), givens);
}

#[test]
fn solutions_with_the_same_digits_say_what_differs() {
    let desk = Desk::new();
    desk.write("halved", row(3, "thermo r1c1-r1c2-r1c3\nvalue-modifier factor 0.5 exactly [r1c1]"));
    desk.write("fixed", desk.read("halved").replace("---\n```", "givens: '123'\n---\n```"));
    let note = "The digits are unique, but these two solutions differ in values.";
    let run = desk.run(&["unique", "fixed"]);
    run.prints(1, note);
    run.prints(1, "1'→1/2");
    let line = desk.json(&["unique", "fixed"], 1);
    assert_eq!((&line["notes"], &line["solutions"][0]["values"][0]), (&json!([note]), &json!("1/2")));
    assert_eq!(desk.json(&["unique", "fixed", "--compare", "digits"], 0)["verdict"], "unique");

    let line = desk.json(&["unique", "halved"], 1);
    assert_ne!(line["solutions"][0]["digits"], line["solutions"][1]["digits"]);
    assert_eq!(line["notes"], json!([]));
}

#[test]
fn compare_chooses_what_is_counted() {
    let desk = Desk::new();
    // Six orders of the digits, and four ways to cut the row into two shades.
    desk.write("shaded", row(3, "cage r1c1-r1c2-r1c3\nyin-yang"));
    for (compare, count) in [("answer", 12), ("digits", 6), ("exact", 24), ("H", 2), ("D,H", 12)] {
        assert_eq!(desk.json(&["count", "shaded", "--compare", compare], 0)["count"], count, "{compare}");
    }
    assert!(desk.json(&["solve", "shaded"], 0)["solutions"][0]["shading"][0].is_boolean());
    desk.run(&["solve", "shaded"]).prints(0, "░");
    desk.run(&["count", "shaded", "--compare", "digit"]).refuses("did you mean `digits`?");
}

#[test]
fn a_count_is_exact_unless_it_stops_at_the_limit() {
    let desk = Desk::new();
    for (arguments, count, exact, words) in [
        (&["count", "six"][..], 6, true, "exactly 6 solutions\n"),
        (&["count", "one"], 1, true, "exactly 1 solution\n"),
        (&["count", "none"], 0, true, "exactly 0 solutions\n"),
        (&["count", "six", "--limit", "7"], 6, true, "exactly 6 solutions\n"),
        (&["count", "six", "--limit", "4"], 4, false, "at least 4 solutions: stopped at the limit\n"),
    ] {
        desk.run(arguments).prints(0, words);
        let line = desk.json(arguments, 0);
        assert_eq!((&line["count"], &line["exact"]), (&json!(count), &json!(exact)));
    }
    desk.run(&["count", "six", "--limit", "0"]).refuses("--limit");
}

#[test]
fn a_timeout_ends_a_search_that_would_never_end() {
    let line = Desk::new().json(&["count", &".".repeat(81), "--timeout", "0.3"], 3);
    assert_eq!(line["exact"], false);
    assert!(line["count"].is_u64());
}

#[test]
fn a_timeout_ends_compiling() {
    let desk = Desk::new();
    // `stats` runs no solver, and this would pass a limit, with status 2, if it were left to run.
    let board = format!("board: {{rows: 100, cols: 100, symbols: {:?}}}", (1..=256).collect_vec());
    desk.write("huge", format!("---\n{board}\n---\n```rules\nanti-knight\nanti-king\n```\n"));
    assert_eq!(desk.json(&["stats", "huge", "--timeout", "0.05"], 3)["error"]["message"], "out of time");
    assert_eq!(desk.json(&["unique", "huge", "--timeout", "0.05"], 3)["verdict"], "unknown");
    desk.run(&["solve", KILLER, "--timeout", "0"]).prints(3, "unknown: out of time");
    desk.run(&["solve", KILLER, "--timeout", "soon"]).refuses("expected seconds");
}

#[test]
fn the_highest_status_wins_and_a_bad_puzzle_does_not_stop_the_rest() {
    let desk = Desk::new();
    let lines = desk.json_lines(&["unique", "six", "bad", "missing", "one"], 2);
    assert_eq!(lines.iter().map(|line| &line["source"]).collect_vec(), ["six", "bad", "missing", "one"]);
    assert!(lines[1]["error"].is_object() && lines[2]["error"].is_object());
    assert_eq!(lines[3]["verdict"], "unique");
    assert_eq!(desk.json_lines(&["unique", "six", "one"], 1).len(), 2);
    assert_eq!(desk.json_lines(&["unique", KILLER, "missing", "--timeout", "0"], 3).len(), 2);
    desk.run(&["count", "six", "one"]).prints(0, "== six\nexactly 6 solutions\n\n== one\nexactly 1");
}

#[test]
fn every_built_in_backend_agrees() {
    let desk = Desk::new();
    let expected = desk.json(&["unique", CLASSIC], 0);
    let cadical = cfg!(feature = "cadical").then_some("cadical");
    for backend in ["batsat", "varisat", "splr"].into_iter().chain(cadical) {
        let line = desk.json(&["unique", CLASSIC, "--backend", backend, "--seed", "7"], 0);
        assert_eq!(line["solutions"], expected["solutions"], "{backend}");
        let counts = desk.json_lines(&["count", "six", "none", "--backend", backend], 0);
        assert_eq!(counts.iter().map(|line| &line["count"]).collect_vec(), [6, 0], "{backend}");
    }
    desk.run(&["unique", "one", "--backend", "batsatt"]).refuses("did you mean `batsat`?");
}

#[test]
fn an_estimate_is_exact_where_it_can_be_and_otherwise_has_an_interval() {
    let desk = Desk::new();
    desk.write("small", "sudoku 4x4");
    desk.line("count small --estimate").prints(0, "exactly 288 solutions");
    desk.line("count none --estimate").prints(0, "exactly 0 solutions");
    desk.line("count small --estimate --limit 5").refuses("cannot be used with");
    desk.write("large", "sudoku 6x6");
    desk.line("count large --estimate").prints(0, "e7 solutions: from 2.");
    let line = desk.json(&["count", "large", "--estimate"], 0);
    let [low, estimate, high] = ["low", "estimate", "high"].map(|field| line[field].as_f64().unwrap());
    assert!(line["exact"] == false && low < estimate && estimate < high && high < 1.1 * low, "{line}");
    assert!((estimate / 28_200_960.0 - 1.0).abs() < 0.1, "{line}");
}
