//! Makes a certificate, and verifies it before it is given out.

use clausoku_base::Deadline;
use clausoku_engine::backend::{Assignment, Lit};

use super::derived::Derivation;
use super::manifest::Manifest;
use super::parts::{Certificate, Trust};
use super::verify::Finding;
use crate::compile::{Compiled, Error};
use crate::puzzle::answer_to_json;

impl Compiled {
    /// A certificate that the puzzle is unique, or that it has no solution. `None` if it has several.
    /// It has been verified. Its proof is by the backend's [prover](crate::Strategy::prover).
    ///
    /// # Errors
    ///
    /// If no backend in this build writes proofs, the clauses are too many or the deadline passes.
    pub fn certify(&self, trust: Trust, deadline: &Deadline) -> Result<Option<Certificate>, Error> {
        let derived = Derivation::new(&self.puzzle, &self.options, trust, deadline)?;
        let Derivation { compiled, encoding } = &derived;
        let first = compiled.search(&[], &compiled.compared, deadline)?.next_solution()?;
        let model = first.map(|places| derived.model(&places, deadline)).transpose()?;
        let places = model.as_ref().map(|model| encoding.decode(|literal| model.value(literal)));
        let answer = places.map(|places| compiled.solution(&places, deadline)).transpose()?;
        let formula = compiled.dimacs(encoding, &derived.formula(model.as_ref()), deadline)?;
        let Some(proof) = derived.refutation(&formula, deadline)? else { return Ok(None) };
        let signed = |model: Assignment| {
            let variables = (0..encoding.cnf().variables() as u32).map(Lit::positive);
            variables.map(|lit| if model.value(lit) { lit } else { !lit }.to_ipasir()).collect()
        };
        let model = model.map(signed);
        let mut manifest = Manifest::new(&self.puzzle, &self.options, trust, model, answer.as_ref())?;
        let solution =
            answer.map(|answer| format!("{}\n", answer_to_json(&answer, &self.puzzle.board)).into());
        let mut certificate = Certificate { manifest: vec![], solution, formula, proof };
        manifest.checksums = certificate.checksums();
        certificate.manifest = manifest.write();
        match certificate.verify(&self.puzzle, &self.options.catalogue, deadline)?.finding {
            Finding::Rejected(why) => Err(Error::internal(format_args!("the certificate is bad: {why}"))),
            _ => Ok(Some(certificate)),
        }
    }
}
