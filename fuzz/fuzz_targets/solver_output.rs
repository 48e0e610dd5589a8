#![no_main]

use clausoku::{Compiled, Deadline, Options, Puzzle};
use clausoku_fuzz::{accept, deadline};

thread_local! {
    static COMPILED: Compiled = {
        let puzzle = Puzzle::parse("puzzle", "sudoku 2x2").unwrap();
        Compiled::new(&puzzle, &Options::default(), &Deadline::never()).unwrap()
    };
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    COMPILED.with(|compiled| accept(compiled.decode("fuzz", &String::from_utf8_lossy(bytes), &deadline())));
});
