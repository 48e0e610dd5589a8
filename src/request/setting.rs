//! The queries that help to set a puzzle.

use clausoku_language::puzzle::Format;

use super::findings::{CandidateLists, Findings};
use super::handler::{Done, Handler};
use crate::render::Showing;
use crate::setting::{Fillings, Symmetry, clashing_rest, fill_blanks};
use crate::verdicts::Verdict;

impl Handler<'_> {
    pub fn blanks(&mut self) -> Done {
        let blanks = match clashing_rest(self.puzzle, self.options, self.deadline)? {
            Some(rest) => {
                self.conclude(Verdict::None);
                self.response.notes.push("The other clues clash, whatever stands for a `?`.".into());
                Fillings::none(self.puzzle, &rest)
            }
            None => fill_blanks(self.puzzle, self.options, self.deadline)?,
        };
        self.response.warnings.extend(blanks.iter().take(1).flat_map(|first| first.warnings.clone()));
        if blanks.len() > 1 && self.response.verdict.is_none() {
            self.response.notes.push("Each of these clues was judged without the others.".into());
        }
        self.finish(Findings::Blanks { blanks })
    }

    pub fn candidates(&mut self, cap: u64) -> Done {
        let candidates = self.compile()?.candidates(cap, self.deadline)?;
        match candidates.is_solvable() {
            true => self.draw(Showing::Candidates(&candidates))?,
            false => self.conclude(Verdict::None),
        }
        self.finish(Findings::Candidates(CandidateLists::new(candidates, self.puzzle.board()).into()))
    }

    pub fn conflict(&mut self) -> Done {
        let rest = self.puzzle.has_blanks().then(|| clashing_rest(self.puzzle, self.options, self.deadline));
        let conflict = match rest.transpose()?.flatten() {
            Some(rest) => rest.conflict(self.deadline)?,
            None => self.compile()?.conflict(self.deadline)?,
        };
        let (solvable, conflict) = (conflict.is_none(), conflict.unwrap_or_default());
        self.draw(Showing::Marked(&conflict))?;
        self.finish(Findings::Conflict { solvable, conflict })
    }

    pub fn minimise(&mut self, write: bool) -> Done {
        let compiled = self.compile()?;
        let Some(found) = compiled.minimise(self.deadline)? else {
            return self.conclude_not_unique(&compiled, "Only a unique puzzle can be minimised.");
        };
        self.draw(Showing::Marked(&found.redundant))?;
        self.response.text = write.then(|| found.minimal.write(Format::Rules)).transpose()?;
        self.response.verdict = Some(Verdict::Unique);
        self.finish(Findings::Redundant { redundant: found.redundant, dropped: found.dropped })
    }

    pub fn generate(&mut self, symmetry: Symmetry) -> Done {
        let Some(puzzle) = self.compile()?.generate(symmetry, self.deadline)? else {
            return self.show_any(None);
        };
        self.response.text = Some(puzzle.write(Format::Rules)?);
        self.finish(Findings::Generated { givens: puzzle.givens().count() })
    }
}
