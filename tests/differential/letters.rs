//! Formulas that become a constraint on a list of letters: each must do so, and mean what the judge says.

use clausoku::{Compare, Compiled, Deadline};
use clausoku_encodings::model::{Constraint, Posted};

use super::judge::{Case, options};

/// Each reads the list `L`, and comes with the constraint that it should reach.
const FORMULAS: [(&str, &str); 16] = [
    ("Element", "L[D(r1c1) − 1] = D(r2c2)"),
    ("Element", "L[D(r2c1)] < 3"),
    ("Extreme", "greatest(L) − least(L) = 2"),
    ("Counts", "tally(L)[0] < tally(L)[2]"),
    ("Counts", "areAnagrams(⟨⟨L[0], L[1]⟩, ⟨L[2], L[3]⟩⟩)"),
    ("Sets", "allDifferent(⟨L[0], L[1], L[2]⟩) ∧ ¬someAddUpTo({L[0], L[1], L[2]}, 6)"),
    ("Sets", "let seen = setOf(L); |seen| = 2 ∧ (1 ∈ seen → 2 ∈ seen)"),
    ("Sets", "let seen = setOf(L); 3 ∉ seen ∧ (sum x∈seen: x) ≤ 3 ∧ L[0] < L[1]"),
    ("Covers", "showsEach(L, ⟨{1, 3}, {2}⟩)"),
    ("Records", "visibleCount(L, none) = 2"),
    ("Records", "visibleCount(L, 1) < L[3]"),
    ("Drop", "firstDropsTo(L, 1)"),
    ("Drop", "firstDropsTo(L, L[3])"),
    ("Filling", "isSandwich(L, 2)"),
    ("Rank", "let counts = standing(⟨r1c1, r1c2⟩, Readings); counts[0] = 1 ∧ counts[1] < 2"),
    ("DifferentWords", "allDifferentLists(⟨⟨L[0], L[1]⟩, ⟨L[1], L[0]⟩, ⟨L[2], L[3]⟩, ⟨L[2]⟩⟩)"),
];

fn case(symbols: &str, others: &str, formula: &str) -> Case {
    Case {
        board: format!("{{rows: 2, cols: 2, symbols: {symbols}}}"),
        rules: format!("{others}\nrule let L = ⟨D(c) : c∈C⟩; {formula}"),
        ..Case::default()
    }
}

#[test]
fn each_formula_reaches_its_constraint() {
    for (name, formula) in FORMULAS {
        let puzzle = case("[1, 2, 3, 4]", "", formula).puzzle().unwrap();
        let (model, _) =
            Compiled::new(&puzzle, &options(Compare::Exact), &Deadline::never()).unwrap().model();
        let is_named = |constraint: &Constraint| matches!(constraint, Constraint::Global(global) if format!("{global:?}").starts_with(name));
        assert!(model.constraints().iter().any(|posted| is_named(&posted.constraint)), "{formula}");
    }
}

#[test]
fn each_formula_is_right_plain_negated_and_as_a_choice() {
    for (_, formula) in FORMULAS {
        assert!(case("[1, 2, 3, 4]", "", formula).agreement().varies, "{formula}");
        case("[1, 2, 3, 4]", "", &format!("¬({formula})")).agreement();
        case("[3, -1, 2, 1]", "", &format!("D(r2c2) = 1 ∨ ({formula})")).agreement();
        case("[0, 1, 2, 3, 4]", "unique r1c1-r1c2-r2c1-r2c2", formula).agreement();
    }
}

#[test]
fn a_long_sum_loses_the_houses_that_it_covers() {
    let count = |rule: &str| {
        let text =
            format!("sudoku 6x6\ngivens r1c1=1 r1c2=2 r1c3=3 r2c1=4 r2c2=5 r3c1=2 r3c4=1\nrule {rule}");
        let puzzle = clausoku::Puzzle::parse("long.rules", &text).unwrap();
        let compiled = Compiled::new(&puzzle, &options(Compare::Exact), &Deadline::never()).unwrap();
        let length = |posted: &Posted| match &posted.constraint {
            Constraint::Linear { terms, .. } => terms.len(),
            _ => 0,
        };
        (
            compiled.model().0.constraints().iter().map(length).max(),
            compiled.count(None, &Deadline::never()).unwrap(),
        )
    };
    for (long, short) in [("= 2 × 115", "= 11"), ("≠ 2 × 115", "≠ 11"), ("< 2 × 115", "> 11")] {
        let expected = count(&format!("D(r4c2) + D(r5c5) + D(r6c3) {short}"));
        assert_eq!(count(&format!("(sum c∈C − {{r4c2, r5c5, r6c3}}: 2 × D(c)) {long}")), expected);
        assert_ne!(expected.1, clausoku::Count::Exact(0));
    }
}
