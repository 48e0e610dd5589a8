//! A link on which people can play a puzzle.

use std::time::Duration;

use clausoku_base::Deadline;
use clausoku_compiler::Rules;
use clausoku_formats::write_playable;
use clausoku_language::source::Diagnostic;
use clausoku_picture::{Solved, playable};

use crate::compile::{Compiled, Error, Options, check_needs};
use crate::puzzle::Puzzle;

/// A link that SudokuPad opens, and from which the puzzle is read back whole.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayableLink {
    /// It ends with a line feed.
    pub link: String,
    /// What a player would miss, such as the solution.
    pub warnings: Vec<Diagnostic>,
}

/// Draws the puzzle, and adds its solution if within `patience` its digits prove to be unique.
///
/// # Errors
///
/// If a clue is malformed or was not read, or the deadline passes.
pub fn playable_link(
    puzzle: &Puzzle,
    options: &Options,
    patience: Duration,
    deadline: &Deadline,
) -> Result<PlayableLink, Error> {
    let theory = options.bind(puzzle)?;
    check_needs(&theory, options, deadline)?;
    let mut solved = Solved::default();
    let why_not = match solve(puzzle, options, &mut solved, &deadline.part(Some(patience))) {
        Ok(()) => solved.digits.is_none().then(|| "the puzzle is not unique".into()),
        Err(Error::Expired) => Some("the time to prove it unique ran out".into()),
        Err(Error::Input(limit)) => Some(limit.message().to_owned()),
        Err(fault) => return Err(fault),
    };
    deadline.check()?;
    let drawn = playable(puzzle, &theory, &solved, deadline)?;
    let why_not = why_not.map(|why| format!("the link has no solution in it, as {why}"));
    let warnings =
        why_not.into_iter().chain(drawn.warnings.into_iter().map(String::from)).map(Diagnostic::new);
    Ok(PlayableLink { link: write_playable(puzzle, drawn.json)?, warnings: warnings.collect() })
}

fn solve(puzzle: &Puzzle, options: &Options, solved: &mut Solved, deadline: &Deadline) -> Result<(), Error> {
    let compiled = Compiled::of_theory(puzzle, options.bind(puzzle)?, options, Rules::Fitting, deadline)?;
    let outright = compiled.grounding.model.constraints().iter().filter(|posted| posted.guard.is_none());
    solved.houses = outright.filter_map(|posted| compiled.cells_kept_different(&posted.constraint)).collect();
    solved.digits = compiled.only_digits(deadline)?.map(|answer| answer.digits);
    Ok(())
}
