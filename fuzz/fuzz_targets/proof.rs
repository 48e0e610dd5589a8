//! A DIMACS formula, a form feed and an LRAT proof. A small formula that is refuted must have no solution.

#![no_main]

use clausoku_encodings::proof::{Formula, Proof};
use clausoku_fuzz::{deadline, files};

const MOST_VARIABLES_TRIED: usize = 12;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut files, deadline) = (files(bytes), deadline());
    let formula = Formula::read(files.next().unwrap_or_default());
    let proof = Proof::read(files.next().unwrap_or_default(), &deadline);
    let (Ok(formula), Ok(proof)) = (formula, proof) else { return };
    if proof.refutes(&formula, &deadline).is_ok() && formula.variables() <= MOST_VARIABLES_TRIED {
        let holds = |bits: u32, literal: i32| (bits >> (literal.abs() - 1) & 1 == 1) == (literal > 0);
        let solves = |bits| formula.clauses().all(|clause| clause.iter().any(|&lit| holds(bits, lit)));
        assert!(!(0..1 << formula.variables()).any(solves));
    }
});
