//! One request while it is being answered, and what the answers to all queries share.

use std::sync::Arc;

use clausoku_base::Deadline;
use clausoku_compiler::Rules;
use clausoku_formats::Solution;
use clausoku_language::puzzle::Answer;

use super::findings::Findings;
use super::query::Request;
use super::response::Response;
use crate::compile::{Compiled, Error, Options};
use crate::explain::Study;
use crate::puzzle::Puzzle;
use crate::render::{Picture, Showing};
use crate::verdicts::Verdict;

pub(super) type Done = Result<(), Error>;

/// The work on the last puzzle, which the next may share.
#[derive(Default)]
pub(super) struct Cache {
    compiled: Option<Arc<Compiled>>,
    study: Option<Arc<Study>>,
}

pub(super) struct Handler<'a> {
    pub request: &'a Request,
    pub puzzle: &'a Puzzle,
    pub options: &'a Options,
    pub deadline: &'a Deadline,
    pub cache: &'a mut Cache,
    pub progress: &'a mut dyn FnMut(u64),
    pub response: Response,
    /// Whether the response has the compiler's warnings.
    pub has_compiled: bool,
}

impl Handler<'_> {
    pub fn compile(&mut self) -> Result<Arc<Compiled>, Error> {
        self.compile_as(Rules::Fixed)
    }

    /// The model may lack a rule, which only [`Compiled::search`] makes up for.
    pub fn compile_for_search(&mut self) -> Result<Arc<Compiled>, Error> {
        self.compile_as(Rules::Fitting)
    }

    fn compile_as(&mut self, rules: Rules) -> Result<Arc<Compiled>, Error> {
        let Self { puzzle, options, deadline, .. } = *self;
        let reused = self.cache.compiled.take().and_then(|last| last.with_givens_of(self.puzzle));
        let compiled = match reused {
            Some(reused) => reused,
            None => Compiled::of_theory(puzzle, options.bind(puzzle)?, options, rules, deadline)?,
        };
        self.response.warnings.extend_from_slice(compiled.warnings());
        self.has_compiled = true;
        Ok(Arc::clone(self.cache.compiled.insert(compiled.into())))
    }

    pub fn study(&mut self) -> Result<Arc<Study>, Error> {
        let study = Study::new(self.compile()?, self.cache.study.as_deref())?;
        Ok(Arc::clone(self.cache.study.insert(study.into())))
    }

    /// If time has run out, says which lines are the likely cause.
    pub fn note_costs(&mut self) {
        let is_late = self.response.verdict == Some(Verdict::Unknown)
            || matches!(self.response.error, Some(Error::Expired));
        let compiled = self.cache.compiled.as_ref().filter(|_| is_late && self.has_compiled);
        let costliest = compiled.and_then(|compiled| compiled.costliest());
        self.response.notes.extend(costliest.map(|costliest| format!("Time ran out; {costliest}.")));
    }

    /// Ends a query with these findings.
    pub fn finish(&mut self, findings: Findings) -> Done {
        self.response.findings = Some(findings);
        Ok(())
    }

    pub fn conclude(&mut self, verdict: Verdict) {
        self.response.verdict = Some(verdict);
        self.response.solutions.get_or_insert_default();
    }

    /// For a puzzle that is known not to be unique.
    pub fn conclude_not_unique(&mut self, compiled: &Compiled, consequence: &str) -> Done {
        let solution = compiled.solve(self.deadline)?;
        self.conclude(if solution.is_some() { Verdict::Multiple } else { Verdict::None });
        self.response.notes.push(consequence.into());
        Ok(())
    }

    /// The solutions, and their picture if there are any.
    pub fn show(&mut self, answers: Vec<Answer>) -> Done {
        let drawn = if answers.is_empty() { Ok(()) } else { self.draw(Showing::Solutions(&answers)) };
        self.response.solutions =
            Some(answers.into_iter().map(|answer| Solution::new(answer, self.puzzle.board())).collect());
        drawn
    }

    pub fn draw(&mut self, showing: Showing) -> Done {
        if self.request.picture {
            self.response.svg = Some(Picture::new(self.puzzle, self.options, self.deadline)?.to_svg(showing));
        }
        Ok(())
    }
}
