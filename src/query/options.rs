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
    /// How far from zero to search the letters of expressions, a `?`, and any integer that its formula
    /// does not bound. Without it, each is refused unless a bound follows from the formula.
    pub integer_bound: Option<u32>,
    /// Varies the solver's choices. It changes no verdict and no count.
    pub seed: u64,
    pub(crate) thresholds: Thresholds,
}

/// Where searches change their ways. These change no result, so tests draw small ones as well.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thresholds {
    /// The work that the native search does before SAT joins it.
    pub head_start: u64,
    /// The most solutions that the engines tell each other of. The one that found more then goes on
    /// alone, though SAT is called in afresh if the native search stalls again.
    pub most_shared: usize,
    /// Fewer would start too many solvers, and more would slow each of them.
    pub solutions_in_a_cube: usize,
    /// The most solutions that are listed before candidates are assumed one by one.
    pub most_listed: u64,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self { head_start: 40_000_000, most_shared: 500, solutions_in_a_cube: 400, most_listed: 400 }
    }
}

impl Default for Options {
    fn default() -> Self {
        let (compare, backend, encodings, catalogue, thresholds) = Default::default();
        Self {
            compare,
            backend,
            presolve: true,
            encodings,
            jobs: 1,
            catalogue,
            integer_bound: None,
            seed: 0,
            thresholds,
        }
    }
}

impl Options {
    pub(super) fn bind(&self, puzzle: &Puzzle) -> Result<Theory, Diagnostic> {
        if let Some(blank) = puzzle.clues.iter().flat_map(|clue| clue.blanks()).next() {
            let hint = "write a number here; `unique` lists those that leave a solution";
            return Err(blank.diagnostic("this number has yet to be chosen").with_hint(hint));
        }
        self.bind_with_blanks(puzzle)
    }

    pub(super) fn bind_with_blanks(&self, puzzle: &Puzzle) -> Result<Theory, Diagnostic> {
        puzzle.check_whole()?;
        Theory::bind(puzzle, &self.catalogue, self.integer_bound.map(i64::from))
    }
}
