//! What each cell may hold, and the givens that would leave one solution.

use std::collections::BTreeMap;

use clausoku::{Answer, Cell, Compare, Deadline, Options};
use itertools::Itertools;

use super::{common, compile, samples};

/// For each cell, how many of the solutions have each entry.
fn tally<T: Ord + Copy>(
    solutions: &[Answer],
    part: fn(&Answer) -> &BTreeMap<Cell, T>,
    cap: u64,
) -> BTreeMap<Cell, Vec<(T, u64)>> {
    let entries = solutions.iter().flat_map(part).sorted().dedup_with_count();
    entries
        .map(|(count, (&cell, &entry))| (cell, (entry, cap.min(count as u64))))
        .into_group_map()
        .into_iter()
        .collect()
}

#[test]
fn candidates_are_the_union_of_all_solutions() {
    let (mut loose, mut tight) = (0, 0);
    for (sample, options) in samples(150, 1..6) {
        let (solutions, compiled) = (sample.solutions(), compile(&sample.text(), &options));
        for cap in [1, 2, 40] {
            let found = compiled.candidates(cap, &Deadline::never()).unwrap();
            assert_eq!(found.is_solvable(), !solutions.is_empty());
            if found.is_solvable() {
                assert_eq!(found.digits, tally(&solutions, |answer| &answer.digits, cap), "{sample:?}");
                assert_eq!(found.values, tally(&solutions, |answer| &answer.values, cap), "{sample:?}");
                assert_eq!(found.shading, tally(&solutions, |answer| &answer.shading, cap), "{sample:?}");
            }
        }
        (loose, tight) = (
            loose + usize::from(solutions.len() > 400),
            tight + usize::from((1..400).contains(&solutions.len())),
        );
    }
    assert!(loose > 5 && tight > 50, "{loose} {tight}");
}

#[test]
fn shades_are_found_where_only_digits_are_compared() {
    let text =
        common::case(1, 2, &[1, 2], "thermo r1c1-r1c2\nrule shaded(r1c1) and (shaded(r1c2) or D(r1c1) = 1)");
    let found = compile(&text, &common::options(Compare::Digits)).candidates(5, &Deadline::never()).unwrap();
    assert_eq!(found.shading.into_values().collect_vec(), [vec![(true, 1)], vec![(false, 1), (true, 1)]]);
}

#[test]
fn each_deciding_given_leaves_one_solution() {
    let text = "sudoku 4x4\ngivens r1c1=1 r1c2=2 r1c3=3 r2c1=3 r3c1=2\n";
    let found = compile(text, &Options::default()).candidates(2, &Deadline::never()).unwrap();
    let deciding = found.deciding().collect_vec();
    for (cell, digit) in found
        .digits
        .iter()
        .filter(|(_, digits)| digits.len() > 1)
        .map(|(&cell, _)| cell)
        .cartesian_product(1..=4)
    {
        let count = common::solutions(&format!("{text}givens {cell}={digit}\n"), Compare::Answer).len();
        assert_eq!(count == 1, deciding.contains(&(cell, digit)));
    }
    assert!(!deciding.is_empty());
}
