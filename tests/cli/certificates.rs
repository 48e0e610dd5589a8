//! Certificates: what `verify` accepts, and each way in which it rejects one.

use std::fs;

use serde_json::{Value, json};

use super::{Desk, KILLER, Run};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored");
const SMALL: &str =
    "sudoku 4x4\ncage r1c1-r1c2 total 3\nthermo r1c1-r1c2\ngivens r1c3=3 r2c1=3 r3c1=2 r4c4=1\n";

/// A desk with the puzzle `small` and its certificate in `proof`.
fn proved() -> Desk {
    let desk = Desk::new();
    desk.write("small", SMALL);
    desk.run(&["unique", "small", "--proof", "proof"]).prints(0, "The certificate is in proof.");
    desk
}

impl Desk {
    /// What `verify` says while one file is changed.
    fn verify_with(&self, file: &str, change: impl FnOnce(&str) -> String) -> Run {
        let (path, text) = (format!("proof/{file}"), self.read(&format!("proof/{file}")));
        self.write(&path, change(&text));
        let run = self.run(&["verify", "small", "proof"]);
        self.write(&path, text);
        run
    }

    fn edit_manifest(&self, field: &str, value: Value) {
        let mut manifest: Value = serde_json::from_str(&self.read("proof/manifest.json")).unwrap();
        manifest[field] = value;
        self.write("proof/manifest.json", manifest.to_string());
    }
}

fn without_line(text: &str, line: usize) -> String {
    text.lines().enumerate().filter(|&(index, _)| index != line).flat_map(|(_, kept)| [kept, "\n"]).collect()
}

#[test]
fn verify_takes_its_options_from_the_certificate() {
    let desk = Desk::new();
    let flags = ["--compare", "digits", "--encoding", "sums=tree", "--trust-presolve"];
    desk.json(&[&["unique", KILLER, "--proof", "a/b"], &flags[..]].concat(), 0);
    let found = desk.json(&["verify", KILLER, "a/b"], 0);
    assert_eq!(
        [&found["verified"], &found["claim"], &found["compare"], &found["presolve"]],
        [&json!(true), &json!("unique"), &json!("digits"), &json!(true)]
    );
}

#[test]
fn a_puzzle_with_no_solution_has_a_certificate_and_one_with_several_has_none() {
    let desk = proved();
    desk.run(&["unique", "none", "--proof", "proof"]).prints(1, "The certificate is in proof.");
    desk.run(&["verify", "none", "proof"]).prints(0, "verified: there is no solution");
    assert_eq!(fs::read_dir(desk.0.path().join("proof")).unwrap().count(), 3);
    desk.run(&["unique", "six", "--proof", "other"]).prints(1, "No certificate is written.");
    assert!(!desk.0.path().join("other").exists());
    desk.run(&["unique", "one", "--proof", "six"]).refuses("cannot write to six");
    desk.run(&["unique", "one", "none", "--proof", "other"]).refuses("takes one puzzle");
    desk.run(&["verify", "one", "other"]).refuses("cannot read other/manifest.json");
}

#[test]
fn a_proof_needs_every_one_of_its_steps() {
    let desk = proved();
    let steps = desk.read("proof/proof.lrat").lines().count();
    assert!(steps > 10);
    for step in [0, steps / 3, steps / 2, steps - 2] {
        desk.verify_with("proof.lrat", |text| without_line(text, step)).prints(1, "and there is none");
    }
    desk.verify_with("proof.lrat", |text| without_line(text, steps - 1))
        .prints(1, "never reaches the empty clause");
    desk.verify_with("proof.lrat", |_| String::new()).prints(1, "never reaches the empty clause");
    desk.verify_with("proof.lrat", str::to_owned).prints(0, "verified: there is exactly one solution");
}

#[test]
fn a_changed_clause_is_rejected() {
    let desk = proved();
    // The model has r1c1=1, so it satisfies both forms of the first clause.
    desk.verify_with("formula.cnf", |text| text.replacen("\n1 2 3 4 0\n", "\n1 0\n", 1))
        .prints(1, "is not the one that the puzzle gives");
    desk.verify_with("formula.cnf", |text| text.replacen("\n1 2 3 4 0\n", "\n2 0\n", 1))
        .prints(1, "the model breaks clause");
    let narrower_block = |text: &str| without_line(text, text.lines().count() - 1) + "-1 0\n";
    desk.verify_with("formula.cnf", narrower_block).prints(1, "is not the one that the puzzle gives");
    desk.verify_with("formula.cnf", |text| format!("{text}1 0\n")).prints(1, "number of clauses");
}

#[test]
fn the_certificate_of_another_puzzle_is_rejected_even_if_it_names_this_one() {
    let desk = proved();
    desk.write("looser", desk.read("small").replace(" r4c4=1", ""));
    desk.run(&["verify", "looser", "proof"]).prints(1, "another puzzle");
    desk.edit_manifest("puzzle", desk.read("looser").into());
    desk.run(&["verify", "looser", "proof"]).prints(1, "is not the one that the puzzle gives");
}

#[test]
fn a_wrong_solution_or_claim_is_rejected() {
    let desk = proved();
    desk.verify_with("solution.json", |text| text.replacen("[1,2,", "[2,1,", 1))
        .prints(1, "does not obey `sudoku`");
    desk.verify_with("solution.json", |text| text.replacen("[1,2,3", "[1,2,4", 1))
        .prints(1, "r1c3 is given as 3");
    desk.verify_with("solution.json", |text| text.replacen("[1,", "[null,", 1))
        .prints(1, "leaves a cell empty");
    desk.verify_with("manifest.json", |text| text.replacen("[1,-2,", "[1,", 1)).prints(1, "each variable");
    desk.edit_manifest("claim", "none".into());
    fs::remove_file(desk.0.path().join("proof/solution.json")).unwrap();
    desk.run(&["verify", "small", "proof"]).prints(1, "is not the one that the puzzle gives");
}

#[test]
fn a_certificate_of_another_encoder_has_all_the_rest_checked() {
    let desk = proved();
    desk.edit_manifest("encoder", 0.into());
    desk.run(&["verify", "small", "proof"]).prints(0, "verified: there is exactly one solution");
    desk.verify_with("formula.cnf", |text| text.replacen("\n1 2 3 4 0\n", "\n1 2 4 3 0\n", 1))
        .prints(4, "this version gives other clauses");
    desk.run(&["verify", "one", "proof"]).prints(1, "another puzzle");
    desk.verify_with("proof.lrat", |text| without_line(text, 0)).prints(1, "rejected");
    desk.verify_with("solution.json", |text| text.replacen("[1,2,", "[2,1,", 1)).prints(1, "rejected");
    desk.edit_manifest("version", 2.into());
    desk.run(&["verify", "small", "proof"]).refuses("format version 2");
}

#[test]
fn a_certificate_of_the_first_format_still_opens() {
    let run = Desk::new().run(&[
        "verify",
        &format!("{STORED}/certified.rules"),
        &format!("{STORED}/certificate-1"),
    ]);
    assert!(matches!(run.status, 0 | 4) && run.out.contains("verified"), "{run:?}");
}

#[test]
fn a_certificate_is_about_the_channel_that_a_clue_of_clues_reads() {
    let desk = Desk::new();
    let rules = r#"value c = 2 * D(c)
any-of clues [{"rule":"cage","args":{"cells":["r1c1"],"total":2}}]"#;
    desk.write("values", super::row(1, rules));
    desk.write("digits", super::row(1, &format!("{rules} on D")));
    assert_eq!(desk.json(&["unique", "digits", "--proof", "proof"], 0)["solutions"][0]["digits"], json!([2]));
    desk.run(&["verify", "digits", "proof"]).prints(0, "verified");
    desk.run(&["verify", "values", "proof"]).prints(1, "another puzzle");
}
