//! What the writers of other tools' formats share.

use clausoku_base::Deadline;
use clausoku_judge::Judge;
use clausoku_language::puzzle::{Answer, Puzzle};
use clausoku_language::rules::{Catalogue, Theory};

use crate::results::Result;

/// The puzzle's theory, unless it has a clue that a query would find malformed. A writer may then rely on each
/// kind's needs.
pub(crate) fn check_arguments(puzzle: &Puzzle) -> Result<Theory> {
    let theory = Theory::bind(puzzle, &Catalogue::default(), None)?;
    let (judge, blank, deadline) = (Judge::default(), Answer::default(), Deadline::never());
    let mut hearing = judge.hear(&theory, &blank, &deadline);
    let mut needs = theory.needs.iter().filter(|need| !need.is_advice());
    let unmet = needs.find(|need| !matches!(hearing.is_met(need), Ok(Some(true) | None)));
    let fault = unmet.map(|need| need.otherwise());
    drop(hearing);
    fault.map_or(Ok(theory), Err)
}
