//! Conflicts among clues, and among the entries of an unfinished answer.

use clausoku::{Answer, Cell, Deadline, Options, Puzzle, check};
use fastrand::Rng;
use itertools::Itertools;

use super::{common, compile, is_among, samples};

fn conflict(text: &str) -> Vec<String> {
    let conflict = compile(text, &Options::default()).conflict(&Deadline::never()).unwrap().unwrap();
    conflict.into_iter().map(|mention| mention.label).collect()
}

#[test]
fn a_conflict_has_no_solution_until_any_member_is_dropped() {
    let mut conflicts = 0;
    for (sample, options) in samples(200, 6..14) {
        let conflict = compile(&sample.text(), &options).conflict(&Deadline::never()).unwrap();
        assert_eq!(conflict.is_some(), sample.solutions().is_empty());
        let Some(conflict) = conflict else { continue };
        let clash = sample.keeping(|line| is_among(line, &conflict));
        assert_eq!((clash.members.len(), clash.solutions().len()), (conflict.len(), 0), "{sample:?}");
        for dropped in &clash.members {
            let rest = compile(&clash.keeping(|line| line != dropped).text(), &options);
            assert!(rest.solve(&Deadline::never()).unwrap().is_some(), "{dropped} in {sample:?}");
        }
        conflicts += 1;
    }
    assert!(conflicts > 60, "{conflicts}");
}

#[test]
fn of_two_conflicts_the_one_with_the_smaller_clue_is_named() {
    let long = "long: palindrome r1c1-r1c2-r2c3-r3c3-r3c2-r2c2";
    for clues in
        [format!("{long}\nshort: palindrome r1c1-r2c2"), format!("short: palindrome r1c1-r2c2\n{long}")]
    {
        assert_eq!(conflict(&format!("sudoku 4x4\n{clues}\n")), ["sudoku", "short"]);
    }
    let without_houses = "cage r1c1-r1c4 total 3\ncage r4c1-r4c4 total 7\npalindrome r1c1-r1c4-r4c4-r4c1";
    assert_eq!(
        conflict(&format!("sudoku 4x4\n{without_houses}\nshort: palindrome r2c1-r2c2\n")),
        ["sudoku", "short"]
    );
}

#[test]
fn a_clue_that_shapes_a_partition_is_named_just_where_it_matters() {
    let text = |rest: &str| {
        common::case(
            1,
            4,
            &[1, 2],
            &format!("unknown P: partition\npairs: rule forall p in P: |p| = 2\n{rest}"),
        )
    };
    assert_eq!(conflict(&text("three: rule |part(P, r1c1)| = 3")), ["pairs", "three"]);
    assert_eq!(conflict(&text("low: rule D(r1c1) = 1\ngivens r1c1=2")), ["low", "given r1c1"]);
}

#[test]
fn the_entries_to_blame_are_just_enough_to_take_back() {
    let (mut rng, mut blamed) = (Rng::with_seed(1), 0);
    for (sample, options) in samples(150, 3..7) {
        let (solutions, mut answer) = (sample.solutions(), Answer::default());
        for _ in 0..4 {
            answer.digits.insert(Cell::new(rng.u16(..2), rng.u16(..3)), rng.i64(1..=3));
        }
        let puzzle = Puzzle::parse("test", &sample.text()).unwrap();
        let check = check(&puzzle, &answer, &options, &Deadline::never()).unwrap();
        let wrong = check.broken.iter().flat_map(|mention| &mention.cells).collect_vec();
        let completes_without = |dropped: &[&Cell]| {
            let kept = || answer.digits.iter().filter(|(cell, _)| !dropped.contains(cell));
            solutions.iter().any(|solution| kept().all(|(cell, digit)| solution.digits[cell] == *digit))
        };
        assert_eq!((check.is_finished, check.broken.is_empty()), (false, completes_without(&[])));
        assert_eq!(completes_without(&wrong), !solutions.is_empty());
        assert!(
            wrong
                .iter()
                .copied()
                .combinations(wrong.len().max(1) - 1)
                .all(|fewer| wrong.is_empty() || !completes_without(&fewer))
        );
        blamed += usize::from(!wrong.is_empty());
    }
    assert!(blamed > 40, "{blamed}");
}
