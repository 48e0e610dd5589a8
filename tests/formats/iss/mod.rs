//! Tests of the reader for Interactive Sudoku Solver, and the way from a text to its solutions.

mod inputs;
mod lists;
mod random;
mod writing;

use clausoku::{Compiled, Deadline, Options};
use itertools::Itertools;

use crate::links::parse;

fn compile(text: &str) -> Compiled {
    Compiled::new(&parse(text), &Options::default(), &Deadline::never())
        .unwrap_or_else(|fault| panic!("{text}\n{fault}"))
}

/// The digits of every solution, in order. A grid recurs for each way to fill what else is unknown.
fn grids(text: &str) -> Vec<Vec<i64>> {
    let (compiled, deadline) = (compile(text), Deadline::never());
    let solutions = compiled.solutions(&deadline).unwrap();
    solutions.map(|answer| answer.unwrap().digits.into_values().collect()).sorted().collect()
}
