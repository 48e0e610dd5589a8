//! Every corpus puzzle, written as a case file and as JSON and read back, must compile to the very
//! same model. So it has the same solutions, and none needs to be found.

use clausoku::{Compiled, Deadline, Format, Options, Puzzle};
use serde_json::Value as Json;

use super::shared;

/// `readable` is the least share of the suite, in percent, that must be read and compiled.
fn assert_suite_converts(suite: &str, readable: usize) {
    let Some(rows) = shared(&format!("corpus/{suite}.jsonl")) else { return };
    let options = Options::default();
    let problem = |mut puzzle: Puzzle| {
        puzzle.ignore_unknown();
        // Givens are written in reading order.
        let mut puzzle = puzzle.into_data();
        puzzle.givens.sort_by_key(|given| given.cell);
        let puzzle = Puzzle::from(puzzle);
        Compiled::new(&puzzle, &options, &Deadline::never()).map(|compiled| compiled.model())
    };
    let (mut compared, mut faults) = (0, Vec::new());
    for row in rows.lines() {
        let row: Json = serde_json::from_str(row).unwrap();
        let name = row["name"].as_str().unwrap();
        let text = match row["file"].as_str() {
            Some(file) => shared(&format!("corpus/{file}")).unwrap(),
            None => row["text"].as_str().unwrap().into(),
        };
        let Ok(puzzle) = Puzzle::parse(name, &text) else { continue };
        let Ok(original) = problem(puzzle.clone()) else { continue };
        compared += 1;
        for format in [Format::Rules, Format::Json] {
            let copy = puzzle.write(format).and_then(|text| Puzzle::parse("copy", &text));
            match copy.map_err(Into::into).and_then(problem) {
                Ok(converted) if converted == original => {}
                Ok(_) => faults.push(format!("{name}, as {format}: another model")),
                Err(fault) => faults.push(format!("{name}, as {format}: {fault}")),
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let total = rows.lines().count();
    assert!(compared * 100 >= total * readable, "only {compared} of {total} were compared");
}

#[test]
fn case_files_convert() {
    ["cases", "counted", "made"].into_iter().for_each(|suite| assert_suite_converts(suite, 100));
}

#[test]
fn f_puzzles_links_convert() {
    assert_suite_converts("fpuzzles", 100);
}

#[test]
fn iss_strings_convert() {
    assert_suite_converts("iss", 90);
}
