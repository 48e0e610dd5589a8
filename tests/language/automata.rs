//! Regular expressions and automata, against a matcher that backtracks.

use fastrand::Rng;
use itertools::Itertools;

use super::{assert_refused, case, count, stating};

/// A pattern, and the places at which a match of it can end if it starts at a given one.
type Pattern = (String, Box<dyn Fn(&[i64], usize) -> Vec<usize>>);

fn pattern(rng: &mut Rng, depth: u32) -> Pattern {
    if depth == 0 {
        let classes: [(&str, &[i64]); 6] = [
            ("1", &[1]),
            ("2", &[2]),
            ("a", &[10]),
            (".", &[1, 2, 10]),
            ("[^2]", &[1, 10]),
            ("[2-A]", &[2, 10]),
        ];
        let (text, symbols) = classes[rng.usize(..classes.len())];
        let ends = |word: &[i64], at: usize| {
            Vec::from_iter(word.get(at).filter(|symbol| symbols.contains(symbol)).map(|_| at + 1))
        };
        return (text.into(), Box::new(ends));
    }
    let ((a, first), (b, second)) = (pattern(rng, depth - 1), pattern(rng, depth / 2));
    let repeats = [("*", 0, 9), ("+", 1, 9), ("?", 0, 1), ("{2}", 2, 2), ("{1,3}", 1, 3), ("{2,}", 2, 9)];
    match rng.usize(..4) {
        0 => (format!("({a}|{b})"), Box::new(move |word, at| [first(word, at), second(word, at)].concat())),
        1 => (
            a + &b,
            Box::new(move |word, at| first(word, at).into_iter().flat_map(|at| second(word, at)).collect()),
        ),
        _ => {
            let (sign, fewest, most) = repeats[rng.usize(..repeats.len())];
            let ends = move |word: &[i64], at| {
                let again =
                    |ends: &Vec<usize>| Some(ends.iter().flat_map(|&at| first(word, at)).unique().collect());
                std::iter::successors(Some(vec![at]), again)
                    .take(most + 1)
                    .skip(fewest)
                    .flatten()
                    .unique()
                    .collect()
            };
            (format!("({a}){sign}"), Box::new(ends))
        }
    }
}

#[test]
fn random_patterns_match_what_backtracking_matches() {
    let mut telling = 0;
    for seed in 0..150 {
        let (text, ends) = pattern(&mut Rng::with_seed(seed), 3);
        let words = (0..4).map(|_| [1, 2, 10]).multi_cartesian_product();
        let expected = words.filter(|word| ends(word, 0).contains(&4)).count() as u64;
        let board = "board: {rows: 1, cols: 4, symbols: [1, 2, 10]}";
        let line = format!("regex lines [r1c1..r1c4] pattern \"{text}\"");
        assert_eq!(count(&case(board, &line, "")), expected, "{text}");
        assert_eq!(count(&case(board, &format!("not {line}"), "")), 81 - expected, "not {text}");
        telling += u32::from(!expected.is_multiple_of(81));
    }
    assert!(telling > 60, "only {telling} patterns told words apart");
}

#[test]
fn a_machine_reads_sums_fractions_and_lists_that_vary() {
    assert_eq!(count(&stating("accepts(regex(\"3.\"), ⟨D(r1c1) + D(r1c2), D(r1c3)⟩)")), 6);
    assert_eq!(count(&stating("accepts(regex(\"1+\"), ⟨D(c) / 2 : c∈C⟩)")), 1);
    assert_eq!(count(&stating("accepts(regex(\"13\"), ⟨D(c) : c∈C, odd(D(c))⟩)")), 3);
}

#[test]
fn a_gap_is_read_between_lines() {
    let machine = r#"{"starts":[0],"accepting":[1],"moves":[{"from":0,"on":[1,2],"to":0},{"from":0,"on":[7],"to":1},{"from":1,"on":[3],"to":1}]}"#;
    let line = format!("automaton lines [r1c1-r1c2, [r1c3]] machine {machine} gap 7");
    assert_eq!(count(&case(super::STRIP, &line, "")), 4);
    let grouped = |rest| format!("automaton lines [[r1c1], [r1c3], [r1c2], [r1c3]] machine {machine} {rest}");
    assert_eq!(count(&case(super::STRIP, &grouped("gap 7 segments 2"), "")), 4);
    assert_eq!(count(&case(super::STRIP, &grouped("gap 7 segments 4"), "")), 0);
    for line in ["segments 2", "gap 7 segments 3", "gap 7 segments 0"].map(grouped) {
        assert_refused(&case(super::STRIP, &line, ""), &line, "groups of so many");
    }
}

#[test]
fn bad_patterns_are_refused_at_their_clue() {
    for (pattern, words) in
        [("(1", "unclosed"), ("1$", "no meaning"), ("^1", "whole line"), ("(.{999}){999}", "limit")]
    {
        let line = format!("regex lines [r1c1..r1c3] pattern \"{pattern}\"");
        assert_refused(&case(super::STRIP, &line, ""), &line, words);
    }
}

#[test]
fn a_machine_is_built_from_listed_moves() {
    // Words over 1 to 3 with an even number of 1s; the move that is too short is none.
    let parity = "machine(⟨0⟩, ⟨⟨0, 1, 1⟩, ⟨1, 0, 1⟩, ⟨0⟩⟩ + ⟨⟨s, s, 2, 3⟩ : s∈[0,1]⟩)";
    let accepted = format!("accepts({parity}, ⟨D(c) : c∈C⟩)");
    assert_eq!(count(&stating(&accepted)), 14);
    assert_eq!(count(&stating(&format!("¬{accepted}"))), 13);
    let open = "machine(⟨D(r1c1)⟩, ⟨⟨0, 0, 1⟩⟩)";
    assert_refused(&stating(&format!("accepts({open}, ⟨1⟩)")), open, "cannot depend on the answer");
}
