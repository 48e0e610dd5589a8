//! Formulas against plain predicates. The evaluator and the compiler share the checked tree, so only
//! these can show a fault in how names are bound or how a space is inferred.

use clausoku::{Compiled, Deadline, Options};
use itertools::Itertools;

use super::judge::Case;

const SYMBOLS: [i64; 4] = [-2, 0, 1, 6];

/// `formula` reads the digits of a board of three cells as `p`, `q` and `r`.
#[track_caller]
fn assert_means(formula: &str, predicate: impl Fn(i64, i64, i64) -> bool) {
    for (rules, holds) in [("#own", true), ("not #own", false)] {
        let case = Case {
            board: format!("{{rows: 1, cols: 3, symbols: {SYMBOLS:?}}}"),
            rules: rules.into(),
            custom_rule: Some((
                String::new(),
                format!("({formula}) where p = D(r1c1), q = D(r1c2), r = D(r1c3)"),
            )),
            ..Case::default()
        };
        let unaided = Compiled::new(&case.puzzle().unwrap(), &Options::default(), &Deadline::never());
        assert!(unaided.is_ok(), "no bound may have to be assumed: {case}");
        let solutions = case.agreement().solutions;
        let digits = solutions.into_iter().filter_map(|(digits, ..)| digits.into_values().collect_tuple());
        let found: Vec<(i64, i64, i64)> = digits.collect();
        let all = itertools::iproduct!(SYMBOLS, SYMBOLS, SYMBOLS);
        assert_eq!(found, all.filter(|&(p, q, r)| predicate(p, q, r) == holds).collect_vec(), "{case}");
    }
}

fn some(test: impl Fn(i64) -> bool) -> bool {
    (-100..=100).any(test)
}

#[test]
fn limits_on_an_integer_lose_no_value() {
    assert_means("∃k:position: p < k < q ∧ k mod 5 = 0", |p, q, _| {
        some(|k| p < k && k < q && k % 5 == 0)
    });
    assert_means("∃k∈ℤ: |k| ≤ p ∧ k + q = r", |p, q, r| (r - q).abs() <= p);
    assert_means("∃k∈ℤ: (k = p ∨ k = q + 9) ∧ k > 2×r", |p, q, r| p.max(q + 9) > 2 * r);
    assert_means("∀k∈ℤ: k < p ∨ k > q ∨ k ≠ r", |p, q, r| r < p || r > q);
    assert_means("∃k∈ℤ: k ∈ {p, 3×q} ∧ k > r", |p, q, r| p.max(3 * q) > r);
    assert_means("∃k∈ℤ: 0 ≤ k ∧ ∃n∈[0,p]: k < n ∧ k = q + 4", |p, q, _| q + 4 < p);
    assert_means("∃k∈ℤ: pos(⟨c : c∈C, D(c) ≥ 0⟩, k) ∧ k = 2", |p, q, r| p.min(q).min(r) >= 0);
    assert_means("∀k∈ℤ: 0 ≤ k ≤ 6/p → k ≠ q", |p, q, _| p <= 0 || q < 0 || q * p > 6);
    assert_means("∃k∈ℤ: p/4 < k ≤ q/4", |p, q, _| some(|k| p < 4 * k && 4 * k <= q));
}

#[test]
fn an_equation_bounds_its_roots() {
    assert_means("∃k∈ℤ: k×k = p + q + 3×r", |p, q, r| some(|k| k * k == p + q + 3 * r));
    assert_means("∃k∈ℤ: k×p = q + r", |p, q, r| some(|k| k * p == q + r));
    assert_means("∃k∈ℤ: k^2 + p×k = q", |p, q, _| some(|k| k * k + p * k == q));
    assert_means("∀k∈ℤ: ¬(k×p = q)", |p, q, _| !some(|k| k * p == q));
    assert_means("∀k∈ℤ: k×p ≠ q", |p, q, _| !some(|k| k * p == q));
    assert_means("∀k∈ℤ: k×k ≠ p + q ∨ k < r", |p, q, r| !some(|k| k * k == p + q && k >= r));
}

#[test]
fn spaces_of_other_types_lose_no_value() {
    assert_means("∃x:number: x = p/4 ∧ x > q", |p, q, _| p > 4 * q);
    assert_means("∃S:set<cell>: |S| = 2 ∧ sum_D(S) = 1", |p, q, r| [p + q, p + r, q + r].contains(&1));
    assert_means("∃o:optional<digit>: o ∉ {p, q, r} ∧ orElse(o, 0) > 0", |p, q, r| {
        [1, 6].iter().any(|digit| ![p, q, r].contains(digit))
    });
    assert_means(
        "∃L:list<position>: |L| ≤ 2 ∧ (∀n∈L: 2 ≤ n ≤ 3) ∧ (sum n∈L: n) = p + q",
        |p, q, _| [0, 2, 3, 4, 5, 6].contains(&(p + q)),
    );
    assert_means(
        "∃P:set<set<cell>>: partition(P, C) ∧ |P| ≤ 2 ∧ ∀S∈P: distinct_D(S)",
        |p, q, r| p != q || q != r,
    );
    assert_means("∃P:set<set<cell>>: partition(P, {c∈C: D(c) > 0}) ∧ ∀S∈P: |S| = 2", |p, q, r| {
        [p, q, r].iter().filter(|&&digit| digit > 0).count() % 2 == 0
    });
}

#[test]
fn a_collection_that_binds_names_leaves_the_names_drawn_from_it_alone() {
    let positives_differ = |p, q, r| [p, q, r].iter().filter(|&&digit| digit > 0).all_unique();
    assert_means("∀a, b∈{c∈C: D(c) > 0}: a = b ∨ D(a) ≠ D(b)", positives_differ);
    assert_means("∀a, b∈{c∈C: D(c) > 0}: a = b", |p, q, r| {
        [p, q, r].iter().filter(|&&digit| digit > 0).count() < 2
    });
    assert_means("(count a, b∈{c∈C: D(c) > 0}: a ≠ b ∧ D(a) = D(b)) = 0", positives_differ);
    assert_means("∀A, B⊆{c∈C: D(c) > 0}: |A| = 1 ∧ |B| = 1 ∧ A ≠ B → sum_D(A) ≠ sum_D(B)", positives_differ);
}

#[test]
fn numbers_with_too_many_values_for_one_variable_are_exact() {
    let wide = |p: i64, q: i64, r: i64| p + 9 * q + 80 * r + 301 * p * q - 1013 * q * r + 2003 * p * r;
    let assert_wide = |formula: &str, predicate: &dyn Fn(i64, i64) -> bool| {
        let formula = format!("let w = p + 9×q + 80×r + 301×p×q − 1013×q×r + 2003×p×r; {formula}");
        assert_means(&formula, |p, q, r| predicate(wide(p, q, r), p));
    };
    assert_wide("w × p > 2000", &|w, p| w * p > 2000);
    assert_wide("|w| < 1500", &|w, _| w.abs() < 1500);
    assert_wide("w mod 5003 < 2500", &|w, _| w.rem_euclid(5003) < 2500);
    assert_wide("⌊w / 1000⌋ = p", &|w, p| w.div_euclid(1000) == p);
    assert_wide("w / p ≥ 500", &|w, p| p != 0 && w * p.signum() >= 500 * p.abs());
}
