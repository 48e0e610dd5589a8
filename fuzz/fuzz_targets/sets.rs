//! A line each for the names of base sets, the names of link sets, and a statement to prove.

#![no_main]

use clausoku::logic::Study;
use clausoku::{Compiled, Deadline, Options, Puzzle};
use clausoku_fuzz::{accept, deadline};

/// Names are spelt in another way once some number has two figures.
const PUZZLES: [&str; 2] = ["sudoku 4x4\nthermo r1c1-r1c2", "sudoku 12x12"];

thread_local! {
    static STUDIES: [Study; 2] = PUZZLES.map(|text| {
        let puzzle = Puzzle::parse("puzzle", text).unwrap();
        let compiled = Compiled::new(&puzzle, &Options::default(), &Deadline::never()).unwrap();
        Study::new(compiled.into(), None).unwrap()
    });
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [base, links, statement] = [0, 1, 2].map(|line| text.lines().nth(line).unwrap_or_default());
    STUDIES.with(|studies| {
        for study in studies {
            accept(study.sets(base, links, &deadline()));
            accept(study.prove(statement, &deadline()));
        }
    });
});
