//! The choices that a query takes.

use std::sync::Arc;

use clausoku_compiler::Compiler;
use clausoku_encodings::cnf::Encodings;
use clausoku_engine::{Settings, Strategy, Thresholds};
use clausoku_judge::Judge;
use clausoku_language::puzzle::{Puzzle, UNCHOSEN};
use clausoku_language::rules::{Catalogue, Theory};
use clausoku_language::source::Diagnostic;

use super::compare::Compare;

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
    #[doc(hidden)]
    pub thresholds: Thresholds,
    /// These two remember the last board, and clones of the options share them.
    pub(crate) compiler: Arc<Compiler>,
    pub(crate) judge: Arc<Judge>,
}

impl Default for Options {
    fn default() -> Self {
        let (compare, backend, encodings, catalogue, thresholds, compiler, judge) = Default::default();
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
            compiler,
            judge,
        }
    }
}

impl Options {
    pub(super) fn settings(&self) -> Settings {
        let Self { presolve, encodings, seed, thresholds, .. } = *self;
        Settings {
            strategy: self.backend.clone(),
            presolve,
            encodings,
            is_parallel: self.jobs > 1,
            seed,
            thresholds,
        }
    }

    /// Binds the puzzle, even if it has a `?` or a rule that was not read.
    pub(crate) fn bind_draft(&self, puzzle: &Puzzle) -> Result<Theory, Diagnostic> {
        let mut filled = puzzle.clone();
        filled.ignore_unknown();
        filled.clues.iter_mut().for_each(|clue| clue.statement.fill(UNCHOSEN.into()));
        self.bind(&filled)
    }

    pub(crate) fn bind(&self, puzzle: &Puzzle) -> Result<Theory, Diagnostic> {
        if let Some(blank) = puzzle.clues.iter().flat_map(|clue| clue.blanks()).next() {
            let hint = "write a number here; `unique` lists those that leave a solution";
            return Err(blank.diagnostic("this number has yet to be chosen").with_hint(hint));
        }
        self.bind_with_blanks(puzzle)
    }

    pub(crate) fn bind_with_blanks(&self, puzzle: &Puzzle) -> Result<Theory, Diagnostic> {
        puzzle.check_whole()?;
        Theory::bind(puzzle, &self.catalogue, self.integer_bound.map(i64::from))
    }
}
