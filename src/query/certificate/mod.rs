//! Certificates: a solution, and a proof that the puzzle's formula has no other.
//!
//! The formula is a function of the puzzle, the options in the manifest and [`ENCODER`]. So whoever
//! verifies derives it again, and trusts the compiler but no solver.

mod evidence;
mod folder;
mod manifest;
#[cfg(test)]
mod tests;
mod verify;

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::Path;

use clausoku_encodings::Deadline;
use clausoku_encodings::cnf::{Cnf, Encoding, Lit};
use clausoku_encodings::proof::{Flaw, Proof};
use itertools::Itertools;

use self::manifest::Manifest;
pub use self::verify::{Finding, Verification};
use super::search::{Solutions, agreeing};
use super::{Compiled, Error, Options};
use crate::backend::{self, Assignment, BackendError, Outcome, Setup};
use crate::files::checksum;
use crate::formats::answer_to_json;
use crate::ground::Rules;
use crate::puzzle::Puzzle;
use crate::source::Diagnostic;

/// Goes up with any change to the clauses of any puzzle: in a kind, in grounding, presolve or an encoding.
const ENCODER: u64 = 2;

const MANIFEST: &str = "manifest.json";
const SOLUTION: &str = "solution.json";
const FORMULA: &str = "formula.cnf";
const PROOF: &str = "proof.lrat";

/// How much reasoning goes into the formula, and so is trusted rather than proved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trust {
    /// The rules as they are stated.
    #[default]
    Rules,
    /// Presolve and implied constraints too, which can make the proof far shorter.
    Presolve,
}

/// What a certificate says of its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// It has exactly one solution.
    Unique,
    /// It has none.
    Unsolvable,
}

/// The files of a certificate. Nothing is known of them until they are [verified](Self::verify).
#[derive(Clone, Debug)]
pub struct Certificate {
    manifest: Vec<u8>,
    solution: Option<Vec<u8>>,
    formula: Vec<u8>,
    proof: Vec<u8>,
}

impl Certificate {
    /// Reads the files in `folder`.
    ///
    /// # Errors
    ///
    /// If one cannot be read. Only the solution may be missing.
    pub fn read(folder: &Path) -> Result<Self, Diagnostic> {
        let read = |name: &str| {
            let path = folder.join(name);
            let bytes = fs::metadata(&path).and_then(|own| match own.is_file() {
                true => fs::read(&path),
                false => Err(io::Error::other("it is not a plain file")),
            });
            bytes.map_err(|error| Diagnostic::new(format!("cannot read {}: {error}", path.display())))
        };
        Ok(Self {
            manifest: read(MANIFEST)?,
            solution: folder.join(SOLUTION).exists().then(|| read(SOLUTION)).transpose()?,
            formula: read(FORMULA)?,
            proof: read(PROOF)?,
        })
    }

    /// The name of each file that a certificate may have, and its bytes if this one has it. The manifest is last.
    pub fn files(&self) -> [(&'static str, Option<&[u8]>); 4] {
        [
            (FORMULA, Some(&self.formula)),
            (PROOF, Some(&self.proof)),
            (SOLUTION, self.solution.as_deref()),
            (MANIFEST, Some(&self.manifest)),
        ]
    }

    /// Of each file but the manifest.
    fn checksums(&self) -> BTreeMap<String, String> {
        let others = self.files().into_iter().filter(|own| own.0 != MANIFEST);
        others.filter_map(|(name, bytes)| Some((name.into(), checksum(bytes?)))).collect()
    }
}

/// A puzzle and its clauses, as a certificate has them.
struct Derived {
    compiled: Compiled,
    encoding: Encoding,
}

impl Derived {
    fn new(puzzle: &Puzzle, options: &Options, trust: Trust, deadline: &Deadline) -> Result<Self, Error> {
        let presolve = trust == Trust::Presolve;
        let (rules, encodings) = if presolve {
            (Rules::Fixed, options.encodings)
        } else {
            (Rules::Bare, options.encodings.bare())
        };
        let options = Options { presolve, seed: 0, ..options.clone() };
        let compiled = Compiled::of_theory(puzzle, options.bind(puzzle)?, &options, rules, deadline)?;
        let model = compiled.model_for_sat(&[], &compiled.compared, deadline)?;
        let encoding =
            encodings.encode(&model, &compiled.shown(), deadline).map_err(|fault| compiled.refusal(fault))?;
        Ok(Self { compiled, encoding })
    }

    /// The literals that say that the compared variables are as in `places`.
    fn agreeing(&self, places: &[usize]) -> Vec<Lit> {
        agreeing(&self.compiled.compared, places)
            .map(|own| self.encoding.literal(own))
            .sorted()
            .dedup()
            .collect()
    }

    /// The clauses, and last the one that blocks `model`.
    fn formula(&self, model: Option<&Assignment>) -> Cnf {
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
    fn model(&self, places: &[usize], deadline: &Deadline) -> Result<Assignment, Error> {
        let prover = self.compiled.options.backend.prover();
        let mut solver = prover.start_before(&self.setup(), deadline)?.ok_or(Error::Expired)?;
        self.agreeing(places).into_iter().for_each(|literal| solver.add_clause(&[literal]));
        backend::load(&mut *solver, self.encoding.cnf().clauses(), deadline)?;
        match solver.solve(&[], deadline)? {
            Outcome::Satisfiable(model) => Ok(model),
            Outcome::Unsatisfiable => Err(Error::internal("the formula rejects a solution")),
            Outcome::Interrupted => Err(Error::Expired),
        }
    }

    /// A proof with no step to spare, or `None` if the DIMACS text `formula` has a solution.
    fn refutation(&self, formula: &[u8], deadline: &Deadline) -> Result<Option<Vec<u8>>, Error> {
        let failed = |error: io::Error| BackendError::new(format!("cannot use a temporary file: {error}"));
        let folder = tempfile::tempdir().map_err(failed)?;
        let (input, output) = (folder.path().join(FORMULA), folder.path().join(PROOF));
        fs::write(&input, formula).map_err(failed)?;
        match self.compiled.options.backend.prover().prove(&input, &output, &self.setup(), deadline)? {
            Outcome::Satisfiable(_) => return Ok(None),
            Outcome::Interrupted => return Err(Error::Expired),
            Outcome::Unsatisfiable => {}
        }
        match Proof::read(&fs::read(&output).map_err(failed)?, deadline) {
            Ok(proof) => Ok(Some(proof.trimmed())),
            Err(Flaw::Expired) => Err(Error::Expired),
            Err(flaw) => Err(BackendError::new(format!("the solver's proof cannot be read: {flaw}")).into()),
        }
    }
}

impl Compiled {
    /// A certificate that the puzzle is unique, or that it has no solution. `None` if it has several.
    /// It has been verified. Its proof is by the backend's [prover](super::Strategy::prover).
    ///
    /// # Errors
    ///
    /// If no backend in this build writes proofs, the clauses are too many or the deadline passes.
    pub fn certify(&self, trust: Trust, deadline: &Deadline) -> Result<Option<Certificate>, Error> {
        let derived = Derived::new(&self.puzzle, &self.options, trust, deadline)?;
        let Derived { compiled, encoding } = &derived;
        let first = Solutions::start(compiled, &[], &compiled.compared, deadline)?.next()?;
        let model = first.map(|places| derived.model(&places, deadline)).transpose()?;
        let places = model.as_ref().map(|model| encoding.decode(|literal| model.value(literal)));
        let answer = places.map(|places| compiled.solution(&places, deadline)).transpose()?;
        let formula = compiled.dimacs(encoding, &derived.formula(model.as_ref()), None, deadline)?;
        let Some(proof) = derived.refutation(&formula, deadline)? else { return Ok(None) };
        let literal = |model: &Assignment, variable| {
            let positive = Lit::positive(variable as u32);
            if model.value(positive) { positive } else { !positive }.to_ipasir()
        };
        let model =
            model.map(|model| (0..encoding.cnf().variables()).map(|own| literal(&model, own)).collect());
        let mut manifest = Manifest::new(&self.puzzle, &self.options, trust, model, answer.as_ref())?;
        let mut certificate = Certificate {
            manifest: vec![],
            solution: answer
                .map(|answer| format!("{}\n", answer_to_json(&answer, &self.puzzle.board)).into()),
            formula,
            proof,
        };
        manifest.checksums = certificate.checksums();
        certificate.manifest = manifest.write();
        match certificate.verify(&self.puzzle, &self.options.catalogue, deadline)?.finding {
            Finding::Rejected(why) => Err(Error::internal(format_args!("the certificate is bad: {why}"))),
            _ => Ok(Some(certificate)),
        }
    }
}
