//! The queries about solutions: to find, count, check and certify them.

use clausoku_formats::read_answer;
use clausoku_language::puzzle::Answer;

use super::findings::{Findings, Verified};
use super::handler::{Done, Handler};
use super::query::{CubeChoice, Text};
use crate::certificate::{Certificate, Claim, Finding, Trust};
use crate::cnf::Cube;
use crate::compile::Error;
use crate::verdicts::{Stored, Uniqueness, Verdict, check};

impl Handler<'_> {
    pub fn solve(&mut self) -> Done {
        let compiled = self.compile_for_search()?;
        let solution = compiled.solve(self.deadline)?;
        self.note_stored(compiled.judge_stored(solution.as_slice(), self.deadline)?);
        self.show_any(solution)
    }

    pub fn show_any(&mut self, solution: Option<Answer>) -> Done {
        self.response.verdict = solution.is_none().then_some(Verdict::None);
        self.show(Vec::from_iter(solution))
    }

    fn note_stored(&mut self, stored: Option<Stored>) {
        self.response.stored = stored;
        self.response.notes.extend(stored.map(Stored::note));
    }

    fn within(&mut self, cube: CubeChoice) -> Result<Cube, Error> {
        let compiled = self.compile()?;
        self.response.cube = Some(cube.to_string());
        compiled.within_cube(cube.number, cube.count, self.deadline)
    }

    pub fn unique(&mut self, cube: Option<CubeChoice>) -> Done {
        let Some(cube) = cube else {
            let outcome = self.compile_for_search()?.unique(self.deadline)?;
            return self.report(outcome);
        };
        let mut outcome = self.within(cube)?.unique(self.deadline)?;
        outcome.notes.push("The other cubes may have solutions too.".into());
        self.report(outcome)
    }

    fn report(&mut self, Uniqueness { verdict, solutions, notes, stored }: Uniqueness) -> Done {
        (self.response.verdict, self.response.notes) = (Some(verdict), notes);
        if verdict == Verdict::Unknown && !solutions.is_empty() {
            self.response.notes.push("This is a solution, and there may be others.".into());
        }
        self.note_stored(stored);
        self.show(solutions)
    }

    pub fn certify(&mut self, trust: Trust) -> Done {
        let prover = self.options.backend.prover();
        if !prover.writes_proofs() {
            return Err(Error::input("a certificate needs a native build with the `cadical` feature"));
        }
        let compiled = self.compile()?;
        self.report(compiled.unique(self.deadline)?)?;
        if let Some(Verdict::Unique | Verdict::None) = self.response.verdict {
            let certificate = compiled.certify(trust, self.deadline)?;
            self.response.certificate =
                Some(certificate.ok_or_else(|| Error::internal("the proof found another solution"))?);
            self.response.prover = Some(prover.name().into());
        }
        Ok(())
    }

    pub fn verify(&mut self, certificate: &Certificate) -> Done {
        let found = certificate.verify(self.puzzle, &self.options.catalogue, self.deadline)?;
        self.response.warnings = found.warnings;
        let (rejected, encoder) = match found.finding {
            Finding::Verified => (None, None),
            Finding::Rejected(why) => (Some(why), None),
            Finding::NotDerived(encoder) => (None, Some(encoder)),
        };
        let (claim, compare) = (found.claim, found.compare.to_string());
        let presolve = found.trust == Trust::Presolve;
        if rejected.is_none() {
            let notes = &mut self.response.notes;
            if let Some(version) = encoder {
                notes.push(format!(
                    "The certificate is from encoder version {version}, which is not this release's."
                ));
                notes.push(format!("Every other check passed: if its formula is this puzzle's, {claim}."));
            }
            notes.extend((claim == Claim::Unique).then(|| format!("Solutions are compared on `{compare}`.")));
            notes.extend(presolve.then(|| "The formula rests on presolve and implied constraints.".into()));
            self.show(Vec::from_iter(found.solution))?;
        }
        let verified = rejected.is_none() && encoder.is_none();
        self.finish(Findings::Verified(Verified { claim, compare, presolve, verified, rejected, encoder }))
    }

    pub fn count(&mut self, limit: Option<u64>, cube: Option<CubeChoice>) -> Done {
        let count = match cube {
            Some(cube) => self.within(cube)?.count(limit, self.deadline, self.progress)?,
            None => self.compile_for_search()?.count_reporting(limit, self.deadline, self.progress)?,
        };
        self.finish(count.into())
    }

    pub fn check(&mut self, answer: Option<&Text>) -> Done {
        let no_answer = || Error::input("this puzzle stores no solution, so give an ANSWER to check");
        let answer = match answer {
            Some(Text { name, text }) => read_answer(name, text, self.puzzle.board())?,
            None => self.puzzle.stored_solution().ok_or_else(no_answer)?,
        };
        let checked = check(self.puzzle, &answer, self.options, self.deadline)?;
        self.response.warnings = checked.warnings;
        let (holds, broken) = (checked.broken.is_empty(), checked.broken);
        if !checked.is_finished {
            return self.finish(Findings::Unfinished { completable: holds, broken });
        }
        if holds {
            self.show(vec![checked.answer])?;
        }
        self.finish(Findings::Finished { valid: holds, broken })
    }
}
