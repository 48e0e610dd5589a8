//! What there is to warn of in a puzzle that is not compiled, or cannot be.

use clausoku_encodings::Deadline;

use super::Options;
use crate::eval;
use crate::puzzle::{Answer, Puzzle};
use crate::rules::Theory;
use crate::source::Diagnostic;

/// Is written for each `?`, so that the clue can be bound. No setter would choose it.
pub(crate) const UNCHOSEN: i64 = -987_654_321;

/// What belongs beside any result about `puzzle`, for where there is no [`Compiled`](super::Compiled) to ask: what
/// was not read, likely slips, and arguments that their kinds refuse. It gives what it can of a faulty
/// puzzle, and after the deadline.
pub fn warnings(puzzle: &Puzzle, options: &Options, deadline: &Deadline) -> Vec<Diagnostic> {
    let mut all = Vec::from_iter(puzzle.omissions().cloned());
    if let Ok(theory) = options.bind_draft(puzzle) {
        let fails =
            |test| matches!(eval::holds(&theory, test, &Answer::default(), deadline), Ok(Some(false)));
        let has_blanks = puzzle.has_blanks();
        let unmet = theory.needs.iter().filter(|need| (need.is_advice || !has_blanks) && fails(&need.test));
        all.extend(theory.warnings.iter().chain(unmet.map(|need| &need.otherwise)).cloned());
    }
    all
}

impl Options {
    /// Binds the puzzle, even if it has a `?` or a rule that was not read.
    pub(crate) fn bind_draft(&self, puzzle: &Puzzle) -> Result<Theory, Diagnostic> {
        let mut filled = puzzle.clone();
        filled.ignore_unknown();
        filled.clues.iter_mut().for_each(|clue| clue.statement.fill(UNCHOSEN.into()));
        self.bind(&filled)
    }
}
