//! Every puzzle in `fixtures/` has one solution, which `check` accepts.

use std::fs;
use std::path::Path;

use clausoku::{Compiled, Deadline, Options, Puzzle, Verdict, check};

#[test]
fn every_fixture_is_unique_and_check_accepts_only_its_solution() {
    let (options, never) = (Options::default(), Deadline::never());
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let paths: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
        .collect();
    assert!(!paths.is_empty());
    for path in paths {
        let name = path.display().to_string();
        let puzzle = Puzzle::parse(&name, &fs::read_to_string(&path).unwrap()).unwrap();
        let compiled = Compiled::new(&puzzle, &options, &never).unwrap();
        assert!(compiled.warnings().is_empty(), "{name}: {}", compiled.warnings()[0]);
        let outcome = compiled.unique(&never).unwrap();
        assert_eq!(outcome.verdict, Verdict::Unique, "{name}");

        let is_valid = |answer: &_| check(&puzzle, answer, &options, &never).unwrap().broken.is_empty();
        let mut answer = outcome.solutions[0].clone();
        assert!(is_valid(&answer), "{name}");

        answer.values.clear();
        answer.shading.clear();
        answer.unknowns.clear();
        answer.witnesses.clear();
        assert!(is_valid(&answer), "{name}, from its digits alone");

        // Every house still holds each digit once, so only the clues and givens can object.
        for digit in answer.digits.values_mut().filter(|digit| **digit <= 2) {
            *digit = 3 - *digit;
        }
        assert!(!is_valid(&answer), "{name}, with 1 and 2 swapped");
    }
}
