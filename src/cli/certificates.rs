//! Writing and verifying certificates.

use std::path::Path;

use clausoku::files::Overwrite;
use clausoku::{Certificate, Claim, Compiled, Deadline, Error, Finding, Strategy, Trust, Verdict, printable};

use super::commands::{Done, Job};
use super::destination::overwrite;
use super::report::{Fault, Status};

/// What `--proof` asks for.
pub struct Proof<'a> {
    folder: &'a Path,
    trust: Trust,
    overwrite: Overwrite,
}

impl<'a> Proof<'a> {
    pub fn new(folder: &'a Path, trusts_presolve: bool, force: bool) -> Self {
        let trust = if trusts_presolve { Trust::Presolve } else { Trust::Rules };
        Self { folder, trust, overwrite: overwrite(force) }
    }
}

impl Job<'_> {
    /// Says so if the proof will not be by the backend that was chosen, and fails if there can be none.
    pub fn check_prover(&mut self) -> Done {
        let (backend, prover) = (&self.options.backend, self.options.backend.prover());
        if !prover.capabilities().proofs {
            return Err(Fault::Other("--proof needs a build with the `cadical` feature".into()));
        }
        let solver = backend.solver();
        let chosen = if let Strategy::Native = backend { "cp" } else { solver.name() };
        if chosen != prover.name() {
            self.report.caution(format!(
                "--backend `{chosen}` writes no proofs: it finds the verdict, and the built-in `{}` proves it",
                prover.name()
            ));
        }
        Ok(())
    }

    /// Writes the certificate for a verdict that has one, and gives the note on it.
    pub fn certify(&mut self, compiled: &Compiled, verdict: Verdict, proof: &Proof) -> Result<String, Fault> {
        let Proof { folder, trust, overwrite } = *proof;
        if !matches!(verdict, Verdict::Unique | Verdict::None) {
            return Ok("No certificate is written.".into());
        }
        let certificate = match compiled.certify(trust, self.deadline) {
            Err(Error::Expired) => {
                self.report.status = Status::OutOfTime;
                return Ok("The proof ran out of time, so no certificate is written.".into());
            }
            certificate => certificate?,
        };
        let Some(certificate) = certificate else {
            self.report.withdraw("verdict");
            return Err(Fault::Other(
                "internal error: the proof found another solution; please report this puzzle".into(),
            ));
        };
        // A finished proof is not thrown away for want of time to write it.
        certificate.write(folder, overwrite, &Deadline::never())?;
        self.report.field("prover", self.options.backend.prover().name());
        self.report.field("proof", folder.display().to_string());
        Ok(format!("The certificate is in {}.", folder.display()))
    }

    pub fn verify(&mut self, folder: &Path) -> Done {
        self.introduce();
        let found = Certificate::read(folder)?.verify(self.puzzle, &self.options.catalogue, self.deadline)?;
        self.report.warn(&found.warnings);
        let (claim, words) = match found.claim {
            Claim::Unique => ("unique", "there is exactly one solution"),
            _ => ("none", "there is no solution"),
        };
        self.report.field("claim", claim);
        self.report.field("compare", found.compare.to_string());
        self.report.field("presolve", found.trust == Trust::Presolve);
        self.report.field("verified", found.finding == Finding::Verified);
        let mut notes = Vec::new();
        match found.finding {
            Finding::Verified => self.report.headline(Status::Done, &format!("verified: {words}")),
            Finding::Rejected(why) => {
                self.report.headline(Status::No, &format!("rejected: {}", printable(&why)));
                self.report.field("rejected", why);
                return Ok(());
            }
            other => {
                self.report.headline(Status::NotDerived, "partly verified: this version gives other clauses");
                if let Finding::NotDerived(encoder) = other {
                    self.report.field("encoder", encoder);
                    notes.push(format!(
                        "The certificate is from encoder version {encoder}, which is not this release's."
                    ));
                }
                notes.push(format!("Every other check passed: if its formula is this puzzle's, {words}."));
            }
        }
        self.report.solutions(self.puzzle, found.solution.as_slice());
        notes.extend(
            (found.claim == Claim::Unique).then(|| format!("Solutions are compared on `{}`.", found.compare)),
        );
        notes.extend(
            (found.trust == Trust::Presolve)
                .then(|| "The formula rests on presolve and implied constraints.".into()),
        );
        self.notes(notes);
        Ok(())
    }
}
