//! Compares the solution that came with a puzzle with those that were found.

use clausoku_base::Deadline;
use clausoku_language::puzzle::Answer;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::check::check;
use crate::compile::{Compiled, Error};

/// What the digits that a puzzle stores as its solution turn out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stored {
    /// Those of a solution that was found.
    Found,
    /// Those of another solution.
    Another,
    /// Those of no solution.
    Invalid,
    /// Too few to fill the board.
    Incomplete,
    /// The deadline passed before they were judged.
    Unknown,
}

impl Stored {
    /// In lower case, as JSON has it.
    pub fn name(self) -> &'static str {
        let (name, _) = self.words();
        name
    }

    /// The sentence that belongs beside a verdict.
    pub fn note(self) -> String {
        let (_, predicate) = self.words();
        format!("The stored solution {predicate}.")
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Found => ("found", "matches the grid found"),
            Self::Another => ("another", "is valid too, but is not a grid shown here"),
            Self::Invalid => ("invalid", "is no solution of these rules; `check` with no answer says why"),
            Self::Incomplete => ("incomplete", "does not fill the board, and was not judged"),
            Self::Unknown => ("unknown", "was not judged in time"),
        }
    }
}

impl Compiled {
    /// Judges the puzzle's stored solution, if it has one, against the solutions `found`.
    ///
    /// # Errors
    ///
    /// If the solver fails while it looks for the values or the shading that the digits need.
    pub fn judge_stored(&self, found: &[Answer], deadline: &Deadline) -> Result<Option<Stored>, Error> {
        let Some(stored) = self.puzzle.stored_solution() else { return Ok(None) };
        let board = &self.puzzle.board;
        let is_stored =
            |answer: &Answer| board.cells().all(|cell| answer.digits.get(&cell) == stored.digits.get(&cell));
        Ok(Some(if board.cells().any(|cell| !stored.digits.contains_key(&cell)) {
            Stored::Incomplete
        } else if stored.digits.values().any(|digit| !board.symbols.contains(digit)) {
            Stored::Invalid
        } else if found.iter().any(is_stored) {
            Stored::Found
        } else {
            match check(&self.puzzle, &stored, &self.options, deadline) {
                Ok(check) if check.broken.is_empty() => Stored::Another,
                Ok(_) => Stored::Invalid,
                Err(Error::Expired) => Stored::Unknown,
                Err(fault) => return Err(fault),
            }
        }))
    }
}
