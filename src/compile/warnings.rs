//! What there is to warn of in a puzzle that is not compiled, or cannot be.

use clausoku_base::Deadline;
use clausoku_language::puzzle::Answer;
use clausoku_language::source::Diagnostic;

use super::options::Options;
use crate::puzzle::Puzzle;

/// What belongs beside any result about `puzzle`, for where there is no [`Compiled`](super::Compiled) to ask: what
/// was not read, likely slips, and arguments that their kinds refuse. It gives what it can of a faulty
/// puzzle, and after the deadline.
pub fn warnings(puzzle: &Puzzle, options: &Options, deadline: &Deadline) -> Vec<Diagnostic> {
    let mut all = Vec::from_iter(puzzle.omissions().cloned());
    if let Ok(theory) = options.bind_draft(puzzle) {
        let fails = |test| {
            matches!(options.judge.holds(&theory, test, &Answer::default(), deadline), Ok(Some(false)))
        };
        let has_blanks = puzzle.has_blanks();
        let unmet = theory.needs.iter().filter(|need| (need.is_advice || !has_blanks) && fails(&need.test));
        all.extend(theory.warnings.iter().chain(unmet.map(|need| &need.otherwise)).cloned());
    }
    all
}
