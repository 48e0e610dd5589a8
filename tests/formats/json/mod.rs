//! Tests of this program's own JSON, and the way from a puzzle through a format to its solutions.

mod random;
mod reading;
mod writing;

use clausoku::{Answer, Compiled, Deadline, Format, Options, Puzzle};

use crate::links::parse;

const WRITTEN: [Format; 2] = [Format::Rules, Format::Json];

#[track_caller]
fn compile(puzzle: &Puzzle) -> Compiled {
    Compiled::new(puzzle, &Options::default(), &Deadline::never())
        .unwrap_or_else(|fault| panic!("{fault}\n{}", puzzle.span.text()))
}

/// The puzzle written and read back, which must then be written just the same.
#[track_caller]
fn converted(puzzle: &Puzzle, format: Format) -> Puzzle {
    let text = puzzle.write(format).unwrap_or_else(|fault| panic!("{fault}\n{}", puzzle.span.text()));
    let copy = parse(&text);
    assert_eq!((copy.format(), copy.write(format).unwrap()), (Some(format), text));
    copy
}

/// Every solution without its witnesses, in a fixed order.
fn solutions(puzzle: &Puzzle) -> Vec<String> {
    let compared = |Answer { digits, values, shading, unknowns, .. }| {
        format!("{:?}", (digits, values, shading, unknowns))
    };
    let (compiled, deadline) = (compile(puzzle), Deadline::never());
    let mut all =
        Vec::from_iter(compiled.solutions(&deadline).unwrap().map(|answer| compared(answer.unwrap())));
    all.sort();
    all
}
