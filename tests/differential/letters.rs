//! Formulas that become a constraint on a list of letters: each must do so, and mean what the judge says.

use clausoku::{Compare, Compiled, Deadline};
use clausoku_encodings::model::Constraint;

use super::judge::{Case, options};

/// Each reads the list `L`, and comes with the constraint that it should reach.
const FORMULAS: [(&str, &str); 16] = [
    ("Element", "L[D(r1c1) − 1] = D(r2c2)"),
    ("Element", "L[D(r2c1) + 1] < 3"),
    ("Extreme", "greatest(L) − least(L) = 2"),
    ("Counts", "tally(L)[0] < tally(L)[2]"),
    ("Counts", "areAnagrams(⟨⟨L[0], L[1]⟩, ⟨L[2], L[3]⟩⟩)"),
    ("Sets", "allDifferent(⟨L[0], L[1], L[2]⟩) ∧ ¬someAddUpTo({L[0], L[1], L[2]}, 4)"),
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
