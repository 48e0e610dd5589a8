//! The choices that a query takes.

use clausoku_encodings::cnf::Encodings;

use super::{Compare, Strategy};
use crate::puzzle::Puzzle;
use crate::rules::{Catalogue, Theory};
use crate::source::Diagnostic;

/// How a puzzle is compiled and solved. Start from the default, and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What makes two solutions different.
    pub compare: Compare,
    /// What looks for solutions.
    pub backend: Strategy,
    /// Whether [`Strategy::Sat`] narrows the puzzle by propagation before it is encoded.
    pub presolve: bool,
    /// How constraints become clauses, wherever they do. It changes no verdict and no count.
    pub encodings: Encodings,
    /// How many threads one puzzle may use. With two or more, [`Strategy::Auto`] runs both engines at once.
    pub jobs: usize,
    /// The kinds that clues may name.
    pub catalogue: Catalogue,
    /// How far from zero to search an integer that its formula does not bound. Without it, letters
    /// in expressions lie within ±200, and any other such integer is refused.
    pub integer_bound: Option<u32>,
    /// Varies the solver's choices. It changes no verdict and no count.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        let (compare, backend, encodings, catalogue) = Default::default();
        Self { compare, backend, presolve: true, encodings, jobs: 1, catalogue, integer_bound: None, seed: 0 }
    }
}

impl Options {
    pub(super) fn bind(&self, puzzle: &Puzzle) -> Result<Theory, Diagnostic> {
        puzzle.check_whole()?;
        Theory::bind(puzzle, &self.catalogue, self.integer_bound.map(i64::from)).map_err(|fault| {
            let Some(blank) = puzzle.clues.iter().flat_map(|clue| clue.blanks()).next() else { return fault };
            let hint = "write a number here; `unique` lists those that leave a solution";
            blank.diagnostic("this number has yet to be chosen").with_hint(hint)
        })
    }
}
