//! Each rewrite alone: it must change how its formulas compile, and none of their solutions.

use clausoku::{Compare, Compiled, Deadline, Error, Options, Puzzle, Rewrite, Rewrites};
use itertools::Itertools;

use super::judge::{Case, filling, options};

const LATIN: &str = "unique r1c1..r1c3\nunique r2c1..r2c3";
const RANK: &str = "let words = ⟨⟨c, k⟩ : c∈C, k∈C, col(k) = col(c) ∧ k ≠ c⟩;";

/// Each with what comes before its `rule` line, on two rows of three.
const FORMULAS: [(Rewrite, &str, &str); 21] = [
    (Rewrite::Split, "", "∀a∈r1c1..r1c3: D(a) = count c∈C: D(c) = D(a)"),
    (Rewrite::Split, "", "(sum c∈C: |D(c) − D(r1c1)|) = 4"),
    (Rewrite::Split, "", "⟨D(c) + D(r1c1) : c∈C⟩[D(r2c2) + D(r2c3) − 1] = 4"),
    (Rewrite::Share, "", "allDifferent(⟨sum_D(S) : S∈Columns⟩)"),
    (Rewrite::Lift, "", "let S = {c∈C: D(c) > D(turn(c))}; noRepeats(S) ∧ sum_D(S) = 5"),
    (Rewrite::Lift, "", "allDifferent(⟨D(r1c1), D(r1c2), D(r2c1) × D(r2c2), D(r2c3) × D(r1c3)⟩)"),
    (Rewrite::Lift, LATIN, "(count c∈C: D(c) = 2 ∧ D(turn(c)) = 1) = 1"),
    (Rewrite::Share, "", "let n = count c∈C: D(c) = D(turn(c)) ∨ D(c) = 1 + row(c) + col(c); ∀c∈C: D(c) ≤ n"),
    (
        Rewrite::Split,
        "",
        "D(r1c1) = (if D(r1c2) = 1 then D(r2c1) + D(r2c2) − 1 else if D(r1c2) = 2 then D(r1c3) + D(r2c3) else 3)",
    ),
    (Rewrite::Order, "", "decimal(r1c1..r1c3) ≤ decimal(r2c1..r2c3)"),
    (Rewrite::Order, LATIN, "@ (count L∈words: decimal(L) < decimal(words[0])) = D(r2c3)"),
    (Rewrite::Order, LATIN, "@ (count L∈words: decimal(L) > decimal(words[1])) = D(r2c3)"),
    (Rewrite::Order, LATIN, "@ (count L∈words, L ≠ words[2]: decimal(L) ≤ decimal(words[2])) = D(r2c3)"),
    (Rewrite::Parts, "unknown R: partition connected true", "{r1c1, r1c2} ∈ R ∧ (∀S∈R: ∀c∈S: D(c) = |S|)"),
    (
        Rewrite::Parts,
        "unknown R: partition size 2 connected true",
        "∀S∈R: sameShape(S, {r1c1, r2c1}, \"moving\") ↔ sum_D(S) = 2",
    ),
    (Rewrite::Parts, "unknown R: partition connected true", "∀c∈C: D(c) = count S∈R: ∃a∈S: col(a) = col(c)"),
    (Rewrite::Steps, "unknown P: path from r1c1", "∀c∈P.cells: D(c) = place(P, c) mod 3 + 1"),
    (Rewrite::Steps, "unknown P: path", "∀a, b∈P.cells: 1 ≤ place(P, b) − place(P, a) ≤ 2 → D(a) < D(b)"),
    (
        Rewrite::Steps,
        "unknown P: loop",
        "before(P, r1c2, r2c2) ∧ D(r1c2) = |P.cells| − place(P, r1c2) ∧ sum_D(C) = 8",
    ),
    (
        Rewrite::Steps,
        "unknown P: loop from r1c2",
        "(sum c∈P.cells: D(c) × (place(P, c) − place(P, r2c2))) = 3",
    ),
    (
        Rewrite::Steps,
        "unknown P: path to r2c3",
        "|place(P, r1c2) − place(P, r2c1)| = D(r1c1) + 1 ∧ sum_D(C) = 8",
    ),
];

fn only(rewrite: Rewrite) -> Options {
    let mut options = options(Compare::Exact);
    options.rewrites = Rewrites::default().only(rewrite);
    options.rewrites.is_eager = true;
    options
}

fn none() -> Options {
    let mut options = options(Compare::Exact);
    options.rewrites = Rewrite::ALL.into_iter().fold(options.rewrites, Rewrites::without);
    options
}

#[test]
fn each_rewrite_alone_changes_the_model_and_no_solution() {
    let deadline = Deadline::never();
    for (rewrite, before, formula) in FORMULAS {
        let formula = formula.replace('@', RANK);
        let denied = format!("¬({formula}) ∧ sum_D(C) ∈ {{8, 12}} ∧ D(r1c3) = 2");
        for (formula, is_denied) in [(formula, false), (denied, true)] {
            let rules = format!("{before}\nrule {formula}");
            let case =
                Case { board: "{rows: 2, cols: 3, symbols: [1, 2, 3]}".into(), rules, ..Case::default() };
            let [plain, rewritten] = [none(), only(rewrite)]
                .map(|options| Compiled::new(&case.puzzle().unwrap(), &options, &deadline).unwrap());
            assert!(
                is_denied || format!("{:?}", plain.model()) != format!("{:?}", rewritten.model()),
                "{formula}"
            );
            let [plain, rewritten] = [plain, rewritten].map(|compiled| {
                compiled
                    .solutions(&deadline)
                    .unwrap()
                    .map(|answer| filling(answer.unwrap()))
                    .sorted()
                    .collect_vec()
            });
            assert!(plain == rewritten, "{formula}");
            assert!(is_denied || !plain.is_empty(), "nothing obeys {formula}");
            if !before.starts_with("unknown") {
                assert!(case.agreement().solutions.iter().eq(&rewritten), "{formula}");
            }
        }
    }
}

#[test]
fn a_guard_is_tested_before_the_loop_that_it_does_not_depend_on() {
    let text = "sudoku 9x9\nrule forall a, b, c, e in C: orth(a, b) and orth(b, c) and orth(c, e) and a != c implies D(a) + D(e) != 18";
    let compile =
        |options| Compiled::new(&Puzzle::parse("guards.rules", text).unwrap(), &options, &Deadline::never());
    assert!(matches!(compile(none()), Err(Error::Input(fault)) if fault.message().contains("steps")));
    assert!(compile(only(Rewrite::Guards)).is_ok());
}

#[test]
fn a_split_that_passes_the_limit_of_steps_is_given_up() {
    let text = "sudoku 9x9\nrule (count c in C: D(c) + |[row(c),40000]| - 40000 > D(r1c1)) > 0";
    let puzzle = Puzzle::parse("split.rules", text).unwrap();
    assert!(Compiled::new(&puzzle, &Options::default(), &Deadline::never()).is_ok());
}

#[test]
fn far_places_are_told_apart_by_numbers() {
    let count = |options: Options| {
        let text = "---\nboard: {rows: 2, cols: 12, symbols: [1]}\n---\nunknown P: path from r1c1 to r2c12\n\
                    rule place(P, r2c12) - place(P, r2c1) = 21 or place(P, r2c12) = 22 or place(P, r1c12) = 23";
        let compiled =
            Compiled::new(&Puzzle::parse("far.rules", text).unwrap(), &options, &Deadline::never()).unwrap();
        compiled.solutions(&Deadline::never()).unwrap().map(Result::unwrap).count()
    };
    // Each such path crosses between the rows in eleven of the twelve columns.
    assert_eq!([count(none()), count(only(Rewrite::Steps))], [12, 12]);
}
