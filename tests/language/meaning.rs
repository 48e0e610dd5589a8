//! Undefined terms, witnesses and bounds, and the header keys that change what the rules mean.

use clausoku::Options;

use super::{STRIP, assert_refused, assert_says, case, compile_with, count, count_with, stating};

fn warnings(text: &str, options: &Options) -> Vec<clausoku::Diagnostic> {
    compile_with(text, options).unwrap().warnings().to_vec()
}

#[test]
fn a_term_that_may_be_undefined_makes_its_comparison_false_with_a_warning() {
    for (maths, solutions, culprit) in [
        ("𝔄[D(r1c1)] = 2", 9, "𝔄[D(r1c1)] = 2"),
        ("𝔄[D(r1c1)] ≠ 2", 9, "𝔄[D(r1c1)] ≠ 2"),
        ("¬𝔄[D(r1c1)] = 2", 18, "𝔄[D(r1c1)] = 2"),
        ("6 / (D(r1c1) − 1) > 0", 18, "6 / (D(r1c1) − 1) > 0"),
    ] {
        assert_eq!(count(&stating(maths)), solutions, "{maths}");
        let [warning] = &warnings(&stating(maths), &Options::default())[..] else { panic!("{maths}") };
        assert_says(warning, culprit, "may be undefined for some answers");
    }
}

#[test]
fn a_guard_to_the_left_removes_the_warning() {
    for (maths, solutions) in [
        ("D(r1c1) < 3 ∧ 𝔄[D(r1c1)] = 2", 9),
        ("D(r1c1) = 3 ∨ 𝔄[D(r1c1)] = 2", 18),
        ("D(r1c1) < 3 → 𝔄[D(r1c1)] = 2", 18),
        ("(if D(r1c1) < 3 then 𝔄[D(r1c1)] else 2) = 2", 18),
        ("∀i∈[0,9): i < 3 → 𝔄[i] > 0", 27),
    ] {
        assert_eq!(count(&stating(maths)), solutions, "{maths}");
        assert!(warnings(&stating(maths), &Options::default()).is_empty(), "{maths}");
    }
}

#[test]
fn a_term_that_is_always_undefined_is_an_error() {
    for (maths, culprit, words) in [
        ("𝔄[3] = 1", "𝔄[3]", "list"),
        ("𝔄[D(r1c1) + 5] = 1", "𝔄[D(r1c1) + 5]", "list"),
        ("D(r1c1) / 0 = 1", "D(r1c1) / 0", "zero"),
        ("D(boardCell(1, 0)) = 1", "boardCell(1, 0)", "board"),
        ("min_D(∅) = 1", "min_D(∅)", "empty"),
        ("|first(⟨r1c1⟩, 2)| = 2", "first(⟨r1c1⟩, 2)", "first"),
    ] {
        assert_refused(&stating(maths), culprit, words);
    }
}

#[test]
fn bounds_follow_from_the_formula() {
    for (maths, solutions) in [
        ("∃k∈ℤ: 0 ≤ k ∧ k ≤ 1 ∧ D(r1c1) = 2^k", 18),
        ("∃k∈ℤ: |k| < 3 ∧ D(r1c1) = k", 18),
        ("∃k∈ℤ: sum_D(C) = k × k", 4),
        ("∃k∈ℤ: sum_D(C) = k × (k + 1) / 2", 8),
        ("∃k∈ℤ: D(r1c1) = k / 50", 27),
        ("∃k∈ℤ: D(r1c1) = k × D(r1c2)", 15),
        ("∀k∈ℤ: 1 ≤ k ≤ 2 → D(r1c1) ≠ k", 9),
        ("∃x:number: x = D(r1c1) / 2 ∧ x < 1", 9),
        ("∃S ⊆ C: sum_D(S) = 8", 3),
        ("∃L:list<cell>: |L| = 2 ∧ D(L[0]) + 2 = D(L[1])", 12),
        ("∃P:set<set<cell>>: partition(P, C) ∧ |P| = 2 ∧ ∀part∈P: sum_D(part) = 3", 6),
    ] {
        assert_eq!(count(&stating(maths)), solutions, "{maths}");
        assert!(warnings(&stating(maths), &Options::default()).is_empty(), "{maths}");
    }
}

#[test]
fn an_unbounded_integer_is_refused_unless_a_bound_is_assumed() {
    let text = stating("∃k∈ℤ: k > 3 × D(r1c1)");
    assert_refused(&text, "∃k∈ℤ: k > 3 × D(r1c1)", "nothing in the formula bounds the integer `k`");
    for (bound, solutions) in [(3, 0), (7, 18), (1000, 27)] {
        let mut options = Options::default();
        options.integer_bound = Some(bound);
        assert_eq!(count_with(&text, &options), solutions);
        assert_eq!(warnings(&text, &options)[0].message(), format!("`k` is assumed to lie within ±{bound}"));
    }
    assert_refused(&stating("∃x:number: x > D(r1c1)"), "x", "it may be any fraction");
    assert_refused(&stating("∃L:list<cell>: L[0] = r1c1"), "L", "nothing limits its length");
}

#[test]
fn a_large_witness_must_be_positive() {
    let (header, maths) = ("board: {rows: 5, cols: 5, symbols: [1]}", "∃S ⊆ C: sum_D(S) = 7");
    let custom = format!("- id: seven\n  maths: '{maths}'");
    assert_eq!(count(&case(header, "#seven", &custom)), 1);
    assert_refused(&case(header, "not #seven", &custom), maths, "`S` has too many values");
    assert_eq!(count(&stating("¬∃S ⊆ C: sum_D(S) = 8")), 24);
}

#[test]
fn negate_all_flips_each_line_but_no_house_and_no_given() {
    let rules = "pair r1c1-r1c2 less\nnot pair r1c2-r1c3 less";
    let board = "board: {rows: 1, cols: 3, symbols: [1, 2, 3], houses: [[r1c1, r1c2]]}";
    assert_eq!(count(&case(&format!("{STRIP}\nnegate: all"), rules, "")), 3 * 2 + 2);
    assert_eq!(count(&case(&format!("{board}\nnegate: all"), rules, "")), 2 * 2 + 1);
    assert_eq!(count(&case(&format!("{board}\nnegate: all\ngivens: r1c1=3"), rules, "")), 2 + 1);
    let conditional = "cage r1c1-r1c2 total 3 if distinct";
    assert_eq!(count(&case(&format!("{STRIP}\nnegate: all"), conditional, "")), (9 - 2) * 3);
}

#[test]
fn formulas_see_only_the_active_cells() {
    let header = "board: {rows: 2, cols: 2, symbols: [1, 2], activeCells: [r1c1, r1c2, r2c1]}";
    let stating = |maths| case(header, "#rule", &format!("- id: rule\n  maths: '{maths}'"));
    assert_eq!(count(&stating("|C| = 3 ∧ rows = 2 ∧ ¬onBoard(1, 1)")), 8);
    assert_eq!(count(&stating("∀house∈Houses: distinct_D(house)")), 2);
    assert_eq!(count(&stating("∀p∈movePairs(\"diagonal\"): D(p[0]) < D(p[1])")), 2);
    assert_refused(&stating("D(r2c2) = 1"), "r2c2", "not on the board");
    assert_refused(&case(header, "cage r2c1-r2c2", ""), "r2c2", "not on the board");
}

#[test]
fn a_run_of_cells_may_be_passed_as_a_set() {
    assert_eq!(count(&stating("distinct_D(r1c1..r1c3)")), 6);
}

#[test]
fn a_line_that_names_its_corner_twice_gets_a_warning() {
    let said = |rules| -> Vec<String> {
        let header = "board: {rows: 1, cols: 3, symbols: [1, 2, 3], houses: [[r1c1, r1c2, r1c3]]}";
        warnings(&case(header, rules, ""), &Options::default())
            .iter()
            .map(|warning| warning.message().into())
            .collect()
    };
    assert_eq!(said("thermo r1c1..r1c2-r1c2..r1c3"), ["this line has r1c2 twice running"]);
    assert!(said("thermo r1c1..r1c2..r1c3").is_empty());
}

#[test]
fn a_bare_path_is_one_group_where_a_list_of_groups_is_wanted() {
    let count_of = |rules| count(&case(STRIP, rules, ""));
    assert_eq!(count_of("equal-sums groups r1c1..r1c3"), 27);
    assert_eq!(count_of("equal-sums groups [r1c1, r1c2, r1c3]"), 3);
    assert_eq!(count_of("kropki white r1c1-r1c2"), 12);
}
