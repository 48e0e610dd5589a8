//! Writing and verifying certificates.

use std::path::Path;

use clausoku::{Certificate, Claim, Compiled, Error, Finding, Trust, Verdict, printable};

use super::commands::{Done, Job};
use super::files;
use super::report::{Fault, Status};

impl Job<'_> {
    /// Writes the certificate for a verdict that has one, and gives the note on it.
    pub fn certify(
        &mut self,
        compiled: &Compiled,
        verdict: Verdict,
        folder: &Path,
        trust: Trust,
    ) -> Result<String, Fault> {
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
        files::write_together(folder, &certificate.files())
            .map_err(|error| Fault::Other(format!("cannot write to {}: {error}", folder.display())))?;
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
                self.report
                    .headline(Status::NotDerived, "partly verified: the formula was not derived again");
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
