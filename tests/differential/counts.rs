//! Counts under each way of comparing solutions.

use clausoku::{Compare, Compiled, Count, Deadline};
use itertools::Itertools;

use super::judge::{Case, options, swapped};

fn assert_counts(board: &str, rules: &str, shades_alike: bool) {
    for modifier in [None, Some(("0.5", "0"))] {
        let case = Case { board: board.into(), rules: rules.into(), modifier, ..Case::default() };
        let solutions = case.agreement().solutions;
        assert!(solutions.len() > 1, "{case}");
        let merged =
            solutions.iter().map(|solution| swapped(solution).min(solution.clone())).unique().count();
        for (compare, expected) in [
            (Compare::Exact, solutions.len()),
            (Compare::Answer, if shades_alike { merged } else { solutions.len() }),
            (Compare::Digits, solutions.iter().unique_by(|(digits, ..)| digits).count()),
        ] {
            let (options, deadline) = (options(compare), Deadline::never());
            let compiled = Compiled::new(&case.puzzle().unwrap(), &options, &deadline).unwrap();
            let count = compiled.count(None, &deadline).unwrap();
            assert_eq!(count, Count::Exact(expected as u64), "{:?}\n{case}", options.compare);
        }
    }
}

const SQUARE: &str = "{rows: 2, cols: 2, symbols: [0, 2]}";

#[test]
fn a_shading_and_its_complement_are_one_answer_where_the_clues_treat_them_alike() {
    assert_counts(SQUARE, "yin-yang\ncage r1c1-r1c2 total 2", true);
    assert_counts(SQUARE, "thermo r1c1-r1c2 if uniform", true);
    assert_counts(SQUARE, "yin-yang\nunique r1c1-r2c2 unless uniform", true);
    assert_counts("{rows: 3, cols: 3, symbols: [0]}", "yin-yang", true);
}

#[test]
fn they_are_two_where_a_clue_tells_the_shades_apart() {
    assert_counts(SQUARE, "minesweeper r1c1", false);
    assert_counts(SQUARE, "yin-yang\nminesweeper r1c1", false);
}

#[test]
fn values_tell_answers_apart_but_digits_alone_do_not() {
    assert_counts("{rows: 1, cols: 3, symbols: [0, -2, 1]}", "thermo r1c1-r1c2", false);
}
