//! The catalogue against worked examples: its own, and those of the Open Rules pages.

use clausoku::{Catalogue, Cell, Compiled, Deadline, Error, Options, Puzzle, check, read_answer};
use itertools::Itertools;
use serde_json::{Map, Value, json};

#[test]
fn each_kind_accepts_and_rejects_its_own_example() {
    let catalogue = Catalogue::default();
    for name in catalogue.names() {
        let kind = catalogue.describe(name).unwrap();
        let (case, satisfies, breaks) = kind.example().unwrap();
        let puzzle = Puzzle::parse(name, &case).unwrap();
        let is_valid = |answer: &str| {
            let answer = read_answer(name, answer.as_bytes(), puzzle.board()).unwrap();
            check(&puzzle, &answer, &Options::default(), &Deadline::never()).unwrap().broken.is_empty()
        };
        assert_eq!((is_valid(satisfies), is_valid(breaks)), (true, false), "{name}");
    }
}

fn assert_refused_by_name(kind: &str) {
    let case = format!("---\nformat: open-rules\n---\n```rules\nsudoku 9x9\n{kind} r1c1-r1c2\n```\n");
    let fault =
        Compiled::new(&Puzzle::parse("case", &case).unwrap(), &Options::default(), &Deadline::never());
    let Err(Error::Input(fault)) = fault else { panic!("`{kind}` is not refused") };
    assert_eq!(fault.message(), format!("the kind `{kind}` is not supported"));
    assert_eq!(fault.location().map(|at| (at.line, at.text)), Some((6, kind)));
}

#[test]
fn each_unsupported_kind_is_refused_by_name() {
    let kinds =
        include_str!("../../crates/language/src/rules/unsupported.txt").split_whitespace().collect_vec();
    assert!(!kinds.is_empty());
    kinds.into_iter().for_each(assert_refused_by_name);
}

#[test]
fn the_first_two_tiers_are_in_the_catalogue_and_the_third_is_refused() {
    let Some(table) = super::shared("notes/open-rules-kinds.tsv") else { return };
    let mut supported = 0;
    for row in table.lines().skip(1).map(|row| row.split('\t').collect_vec()) {
        // A remark may follow an alias.
        let aliases =
            row[1].split(',').filter_map(|alias| alias.split(' ').next()).filter(|&alias| alias != "-");
        let names = std::iter::once(row[0]).chain(aliases);
        if row[6] == "3" {
            names.for_each(assert_refused_by_name);
        } else {
            supported += 1;
            names.for_each(|name| _ = Catalogue::default().describe(name).unwrap());
        }
    }
    assert_eq!(supported, 96);
}

#[test]
fn the_published_examples_are_accepted_and_rejected_as_stated() {
    let Some(lines) = super::shared("corpus/rule-examples.jsonl") else { return };
    let (mut tried, mut faults) = (0, Vec::new());
    for (number, line) in (1..).zip(lines.lines()) {
        let example: Value = serde_json::from_str(line).unwrap();
        if Catalogue::default().describe(example["kind"].as_str().unwrap()).is_err() {
            continue;
        }
        tried += 1;
        for (side, expected) in [("satisfies", true), ("breaks", false)] {
            let Some(grid) = example[side].as_object() else { continue };
            match has_completion(&case_file(&example, grid)) {
                Ok(found) if found == expected => {}
                outcome => faults.push(format!("line {number}, {}, {side}: {outcome:?}", example["source"])),
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(tried >= 100, "only {tried} examples were tried");
}

fn has_completion(case: &str) -> Result<bool, String> {
    let solve = || {
        Compiled::new(&Puzzle::parse("example", case)?, &Options::default(), &Deadline::never())?
            .solve(&Deadline::never())
    };
    solve().map(|solution| solution.is_some()).map_err(|fault: Error| fault.to_string())
}

/// The example's rules with a partial grid as givens. Unless the example is about the `sudoku` line,
/// only that line's boxes are kept, so that no clash in a house can hide a faulty rule.
fn case_file(example: &Value, grid: &Map<String, Value>) -> String {
    let (mut board, mut rules) = (example["board"].clone(), example["rules"].as_str().unwrap().to_owned());
    if example["kind"] != "sudoku" && rules.contains("sudoku 9x9") {
        rules = rules.replace("sudoku 9x9", "");
        let cell =
            |region: u16, place: u16| Cell::new(region / 3 * 3 + place / 3, region % 3 * 3 + place % 3);
        board["regions"] = (0..9)
            .map(|region| json!((0..9).map(|place| cell(region, place).to_string()).collect_vec()))
            .collect();
    }
    let digits = grid.iter().filter(|(key, _)| Cell::parse(key).is_some());
    board["givens"] = digits.map(|(cell, digit)| json!({ "cell": cell, "digit": digit })).collect();

    let mut stated = vec!["true".to_owned()];
    if let Some(shaded) = grid.get("shaded").and_then(Value::as_array) {
        stated.push(format!("H = {{{}}}", shaded.iter().filter_map(Value::as_str).join(", ")));
    }
    if let Some(values) = grid.get("values").and_then(Value::as_object) {
        stated.extend(values.iter().map(|(cell, value)| format!("V({cell}) = {value}")));
        stated.push(format!("∀c∈C − {{{}}}: V(c) = D(c)", values.keys().join(", ")));
    }
    let custom = json!([{ "id": "stated", "maths": stated.join(" ∧ ") }]);
    format!("---\nboard: {board}\n---\n```rules\n{rules}\n#stated\n```\n```custom-rules\n{custom}\n```\n")
}
