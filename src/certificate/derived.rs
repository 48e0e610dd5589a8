//! The formula of a certificate, as the puzzle and the options give it.

use clausoku_base::Deadline;
use clausoku_compiler::Rules;
use clausoku_encodings::cnf::{Cnf, Encoding, Lit};
use clausoku_encodings::proof::{Flaw, Proof};
use clausoku_engine::agreeing;
use clausoku_engine::backend::{self, Assignment, BackendError, Outcome, Setup};
use itertools::Itertools;

use super::parts::Trust;
use crate::compile::{Compiled, Error, Options};
use crate::puzzle::Puzzle;

/// A puzzle and its clauses, as a certificate has them.
pub(super) struct Derivation {
    pub compiled: Compiled,
    pub encoding: Encoding,
}

impl Derivation {
    pub fn new(puzzle: &Puzzle, options: &Options, trust: Trust, deadline: &Deadline) -> Result<Self, Error> {
        let presolve = trust == Trust::Presolve;
        let rules = if presolve { Rules::Fixed } else { Rules::Bare };
        let encodings = if presolve { options.encodings } else { options.encodings.bare() };
        let options = Options { presolve, seed: 0, rewrites: Default::default(), ..options.clone() };
        let compiled = Compiled::of_theory(puzzle, options.bind(puzzle)?, &options, rules, deadline)?;
        let model = compiled.problem.model_for_sat(&[], &compiled.compared, deadline)?;
        let encoding =
            encodings.encode(&model, &compiled.shown(), deadline).map_err(|fault| compiled.located(fault))?;
        Ok(Self { compiled, encoding })
    }

    /// The literals that say that the compared variables are as in `places`.
    fn agreeing(&self, places: &[usize]) -> Vec<Lit> {
        let literals = agreeing(&self.compiled.compared, places);
        literals.map(|literal| self.encoding.literal(literal)).sorted().dedup().collect()
    }

    /// The clauses, and last the one that blocks `model`.
    pub fn formula(&self, model: Option<&Assignment>) -> Cnf {
        let mut cnf = self.encoding.cnf().clone();
        if let Some(model) = model {
            let places = self.encoding.decode(|literal| model.value(literal));
            cnf.push(&self.agreeing(&places).into_iter().map(|literal| !literal).collect_vec());
        }
        cnf
    }

    fn setup(&self) -> Setup {
        let digits = &self.compiled.grounding.digits;
        let decisions = digits.len() * self.compiled.puzzle.board.symbols().len();
        Setup::new(self.encoding.cnf().variables()).with_decisions(decisions)
    }

    /// An assignment of the clauses that agrees with a solution.
    pub fn model(&self, places: &[usize], deadline: &Deadline) -> Result<Assignment, Error> {
        let prover = self.compiled.options.backend.prover();
        let mut solver = prover.start_before(&self.setup(), deadline)?.ok_or(Error::Expired)?;
        self.agreeing(places).into_iter().for_each(|literal| solver.add_clause(&[literal]));
        backend::load(&mut *solver, self.encoding.cnf().clauses(), deadline)?;
        match solver.solve(&[], deadline)? {
            Outcome::Satisfiable(model) => Ok(model),
            Outcome::Unsatisfiable => Err(Error::internal("the formula rejects a solution")),
            _ => Err(Error::Expired),
        }
    }

    /// A proof with no step to spare, or `None` if the DIMACS text `formula` has a solution.
    pub fn refutation(&self, formula: &[u8], deadline: &Deadline) -> Result<Option<Vec<u8>>, Error> {
        let mut proof = Vec::new();
        match self.compiled.options.backend.prover().prove(formula, &mut proof, &self.setup(), deadline)? {
            Outcome::Satisfiable(_) => return Ok(None),
            Outcome::Unsatisfiable => {}
            _ => return Err(Error::Expired),
        }
        match Proof::read(&proof, deadline) {
            Ok(proof) => Ok(Some(proof.trimmed())),
            Err(Flaw::Expired) => Err(Error::Expired),
            Err(flaw) => Err(BackendError::new(format!("the solver's proof cannot be read: {flaw}")).into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use clausoku_base::Deadline;
    use itertools::Itertools;

    use super::{Derivation, Trust};
    use crate::certificate::parts::ENCODER;
    use crate::{Catalogue, Options, Puzzle};

    #[test]
    fn the_encoder_version_changes_with_the_clauses() {
        let catalogue = Catalogue::default();
        let examples = catalogue
            .names()
            .into_iter()
            .filter_map(|kind| Some(catalogue.describe(kind).unwrap().example()?.0.to_owned()));
        let fixtures = ["killer.rules.md", "loop.rules", "modifiers.rules.md", "shading.rules.md"];
        let read = |file: &str| fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap();
        let fixtures = fixtures.map(|name| read(&format!("fixtures/{name}")));
        let mut fingerprint = 0u64;
        for (text, trust) in examples.chain(fixtures).cartesian_product([Trust::Rules, Trust::Presolve]) {
            let derived = Derivation::new(
                &Puzzle::parse("", &text).unwrap(),
                &Options::default(),
                trust,
                &Deadline::never(),
            );
            for clause in derived.unwrap().encoding.cnf().clauses() {
                for number in clause.iter().map(|literal| literal.to_ipasir()).chain([0]) {
                    fingerprint = (fingerprint ^ number as u64).wrapping_mul(0x100_0000_01b3).rotate_left(5);
                }
            }
        }
        assert_eq!(
            format!("{ENCODER} {fingerprint:016x}"),
            read("tests/stored/encoder-fingerprint").trim(),
            "if only a kind was added, record the fingerprint; otherwise raise ENCODER too"
        );
    }
}
