//! `--encoding` and `stats --compare-encodings`.

use itertools::Itertools;
use serde_json::Value;

use super::{CLASSIC, Desk, KILLER};

const SHADING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/shading.rules.md");

fn rows(desk: &Desk, arguments: &[&str]) -> Vec<Value> {
    let report =
        desk.json(&[&["stats", "--compare-encodings", "--backend", "batsat"], arguments].concat(), 0);
    report["encodings"].as_array().unwrap().clone()
}

fn setting(row: &Value) -> String {
    format!("{}={}", row["family"].as_str().unwrap(), row["name"].as_str().unwrap())
}

#[test]
fn the_comparison_covers_the_families_that_a_puzzle_uses() {
    let desk = Desk::new();
    let classic = rows(&desk, &[CLASSIC]);
    let names = ["pairwise", "ladder", "commander", "bimander"];
    assert_eq!(classic.iter().map(setting).collect_vec(), names.map(|name| format!("at-most-one={name}")));
    assert!(classic.iter().map(|row| row["clauses"].as_u64().unwrap()).all_unique());

    let shading = rows(&desk, &[SHADING, "--encoding", "connectivity=lazy"]);
    assert!(shading.iter().all(|row| row["verdict"] == "unique" && row["solve_ms"].is_number()));
    let chosen = shading.iter().filter(|row| row["chosen"] == true).collect_vec();
    assert!(chosen.iter().map(|row| &row["clauses"]).all_equal());
    assert!(chosen.iter().any(|row| setting(row) == "connectivity=lazy"));

    desk.run(&["stats", "--compare-encodings", CLASSIC]).prints(0, "pairwise *");
    desk.run(&["stats", "--compare-encodings", "six"]).prints(0, "the same clauses");
}

#[test]
fn the_choice_reaches_the_export_and_the_last_one_wins() {
    let desk = Desk::new();
    let export = |flags: &[&str]| desk.run(&[&["export", KILLER], flags].concat()).out;
    assert_ne!(export(&[]), export(&["--encoding", "sums=totalizer"]));
    assert_eq!(export(&["--encoding", "sums=totalizer"]), export(&["--encoding", "sums=totalizer"]));
    assert_eq!(export(&[]), export(&["--encoding", "sums=binary", "--encoding", "sums=sets"]));
}

#[test]
fn lazy_cuts_solve_but_do_not_export() {
    let desk = Desk::new();
    let lazily = |command| desk.run(&[command, SHADING, "--encoding", "connectivity=lazy"]);
    desk.run(&["unique", SHADING, "--backend", "batsat", "--encoding", "connectivity=lazy"])
        .prints(0, "unique");
    lazily("export").refuses("stands alone");
    lazily("stats").refuses("stands alone");
}

#[test]
fn a_bad_choice_is_told_the_good_ones() {
    let desk = Desk::new();
    desk.run(&["solve", "one", "--encoding", "sums=ladder"]).refuses("sets, tree, totalizer, binary");
    desk.run(&["solve", "one", "--encoding", "ladder"]).refuses("at-most-one, sums, tables, connectivity");
}

#[test]
fn a_count_that_takes_many_cubes_is_exact() {
    let desk = Desk::new();
    desk.write("free", super::row(8, "cage r1c1-r1c2"));
    for backend in ["batsat", "varisat"] {
        assert_eq!(desk.json(&["count", "free", "--backend", backend], 0)["count"], 6 * 3u32.pow(6));
    }
}
