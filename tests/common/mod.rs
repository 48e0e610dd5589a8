//! What the integration tests share: small case files, and their whole solution sets.

#![allow(dead_code, reason = "each test binary uses its own part")]

use clausoku::{Answer, Compare, Compiled, Deadline, Error, Options, Puzzle};

/// A case file for an explicit board, on which nothing holds but `rules`.
pub fn case(rows: usize, cols: usize, symbols: &[i64], rules: &str) -> String {
    format!("---\nboard: {{rows: {rows}, cols: {cols}, symbols: {symbols:?}}}\n---\n```rules\n{rules}\n```\n")
}

pub fn options(compare: Compare) -> Options {
    let mut options = Options::default();
    options.compare = compare;
    options
}

pub fn compile(text: &str, compare: Compare) -> Result<Compiled, Error> {
    compile_with(text, &options(compare))
}

pub fn compile_with(text: &str, options: &Options) -> Result<Compiled, Error> {
    Compiled::new(&Puzzle::parse("case", text)?, options, &Deadline::never())
}

#[track_caller]
pub fn count(text: &str) -> u64 {
    count_with(text, &Options::default())
}

#[track_caller]
pub fn count_with(text: &str, options: &Options) -> u64 {
    match compile_with(text, options).and_then(|compiled| compiled.count(None, &Deadline::never())) {
        Ok(count) => count.found(),
        Err(error) => panic!("{error}\n{text}"),
    }
}

/// Every solution of a case file.
pub fn solutions(text: &str, compare: Compare) -> Vec<Answer> {
    let all = compile(text, compare).and_then(|compiled| compiled.solutions(&Deadline::never())?.collect());
    all.unwrap_or_else(|error| panic!("{error}\n{text}"))
}
