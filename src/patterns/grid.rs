//! A full grid, and the patterns that it has.

use std::sync::Arc;

use clausoku_base::Deadline;
use clausoku_judge::Judge;
use clausoku_language::puzzle::{Answer, Puzzle as Data, Use};
use clausoku_language::rules::{Catalogue, Theory};

use crate::compile::{Error, Options};
use crate::puzzle::Puzzle;
use crate::verdicts::check;

/// The kinds by which grids are classified.
pub const PATTERNS: [&str; 6] = ["ibpu", "ibpa", "tdc", "br", "dac-wrap", "dac-flat"];

/// A full, valid grid whose regions are rectangles of one shape.
#[derive(Clone, Debug)]
pub struct Grid {
    /// Its clues are the patterns.
    pub(super) theory: Arc<Theory>,
    judge: Arc<Judge>,
    pub(super) answer: Answer,
}

impl Grid {
    /// The givens of `puzzle`.
    ///
    /// # Errors
    ///
    /// Unless they fill the board and obey its clues, and the board has such regions.
    pub fn of(puzzle: &Puzzle, options: &Options, deadline: &Deadline) -> Result<Self, Error> {
        let answer = Answer { digits: puzzle.givens().collect(), ..Answer::default() };
        let span = puzzle.span.first_line();
        if let Some(cell) = puzzle.board.cells().find(|cell| !answer.digits.contains_key(cell)) {
            return Err(span.diagnostic(format!("a full grid is needed, and {cell} is empty")).into());
        }
        if let Some(broken) = check(puzzle, &answer, options, deadline)?.broken.first() {
            let fault = format!("this grid is not valid: {}", broken.diagnostic.message());
            return Err(span.diagnostic(fault).into());
        }
        let mut patterned = Data::blank(puzzle.board.clone(), span.clone());
        PATTERNS.iter().for_each(|kind| patterned.assert(Use::new(kind, &span)));
        let theory = Theory::bind(&patterned, &Catalogue::default(), None)?;
        for need in &theory.needs {
            if options.judge.hear(&theory, &answer, deadline).is_met(need)? != Some(true) {
                return Err(need.otherwise().into());
            }
        }
        Ok(Self { theory: theory.into(), judge: options.judge.clone(), answer })
    }

    /// Row by row.
    pub fn digits(&self) -> impl Iterator<Item = i64> {
        self.answer.digits.values().copied()
    }

    /// Those of the [`PATTERNS`] that it has.
    pub fn patterns(&self, deadline: &Deadline) -> Result<Vec<&'static str>, Error> {
        let mut found = Vec::new();
        for (name, rule) in PATTERNS.into_iter().zip(&self.theory.rules) {
            let holds = self.judge.holds(&self.theory, rule, &self.answer, deadline)?;
            found.extend((holds == Some(true)).then_some(name));
        }
        Ok(found)
    }
}
