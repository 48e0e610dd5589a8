//! The checker against brute force: whatever it accepts has no solution.

use clausoku_base::Deadline;
use clausoku_encodings::proof::{Flaw, Formula, Proof};
use fastrand::Rng;
use itertools::Itertools;

const FORMULA: &str = "p cnf 3 5\nc all four\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n3 1 0\n";

fn check(formula: &str, proof: &str) -> Result<(), Flaw> {
    let never = Deadline::never();
    Proof::read(proof.as_bytes(), &never)?.refutes(&Formula::read(formula.as_bytes())?, &never)
}

#[test]
fn a_proof_is_cut_down_to_the_steps_that_it_needs() {
    let text = "6 1 0 1 2 0\n6 d 1 2 0\n7 2 0 6 3 0\n8 1 3 0 5 0\n9 0 6 7 4 0\n";
    assert_eq!(check(FORMULA, text), Ok(()));
    let trimmed = Proof::read(text.as_bytes(), &Deadline::never()).unwrap().trimmed();
    assert_eq!(trimmed, b"6 1 0 1 2 0\n7 2 0 6 3 0\n9 0 6 7 4 0\n");
}

#[test]
fn each_flaw_is_found_on_its_line() {
    let proofs = [
        ("6 1 0 1 2 0\n7 0 8 0", 2, "there is none"),
        ("6 0 1 0", 1, "forces nothing"),
        ("6 1 0 1 0", 1, "without a conflict"),
        ("5 1 0 1 2 0", 1, "earlier clause"),
        ("6 4 1 0 1 2 0", 1, "the formula lacks"),
        ("6 1 0 -1 2 0", 1, "there is none"),
        ("6 1 0 1 2", 1, "its hints and 0"),
        ("\n6 x 0 0", 2, "no number"),
    ];
    let formulas = [
        ("1 0", 1, "header"),
        ("p cnf 1 2\n1 0", 1, "number of clauses"),
        ("p cnf 1 1\n1 0 1", 1, "number of clauses"),
        ("p cnf 1 1\n2 0", 2, "beyond"),
        ("p cnf 2000000000 0", 1, "impossible"),
    ];
    let flaws = proofs.map(|(proof, line, words)| (check(FORMULA, proof), line, words)).into_iter();
    for (flaw, line, words) in flaws.chain(formulas.map(|(text, line, words)| (check(text, ""), line, words)))
    {
        assert!(
            matches!(&flaw, Err(Flaw::Line(at, what)) if *at == line && what.contains(words)),
            "{flaw:?}"
        );
    }
    assert_eq!(check(FORMULA, "6 1 0 1 2 0"), Err(Flaw::Unfinished));
}

#[test]
fn no_satisfiable_formula_is_refuted() {
    let (mut rng, mut accepted) = (Rng::with_seed(1), 0);
    for _ in 0..50_000 {
        let mut clause =
            |least| (0..rng.usize(least..3)).map(|_| rng.i32(1..=2) * [1, -1][rng.usize(..2)]).collect_vec();
        let (clauses, steps) = ([(); 4].map(|()| clause(1)), [clause(0), clause(0), vec![]]);
        let formula =
            format!("p cnf 2 4\n{} 0", clauses.iter().map(|clause| clause.iter().join(" ")).join(" 0\n"));
        let step = |(id, clause): (i32, &Vec<i32>)| {
            format!("{id} {} 0 {} 0", clause.iter().join(" "), (0..3).map(|_| rng.i32(1..id)).join(" "))
        };
        if check(&formula, &(5..).zip(&steps).map(step).join("\n")).is_ok() {
            let holds = |bits: i32, literal: i32| (bits & literal.abs() != 0) == (literal > 0);
            let satisfies =
                |bits| clauses.iter().all(|clause| clause.iter().any(|&literal| holds(bits, literal)));
            assert!(!(0..4).any(satisfies), "{formula}");
            accepted += 1;
        }
    }
    assert!(accepted > 500, "{accepted}");
}
