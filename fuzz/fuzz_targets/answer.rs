#![no_main]

use clausoku::{Options, Puzzle, check, read_answer};
use clausoku_fuzz::{accept, deadline};

const PUZZLE: &str = "sudoku 4x4\nunknown Hot: set<cell>\nvalue c = D(c) + (if c in Hot then 1 else 0)\n\
    cage r1c1-r1c2 total 4";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let puzzle = Puzzle::parse("puzzle", PUZZLE).unwrap();
    let answer = read_answer("fuzz", bytes, puzzle.board()).map_err(Into::into);
    accept(answer.and_then(|answer| check(&puzzle, &answer, &Options::default(), &deadline())));
});
