//! The choices that a query takes, and the binding of a puzzle under them.

use std::sync::Arc;

use clausoku_base::Deadline;
use clausoku_compiler::{Compiler, Rewrites, Subject};
use clausoku_encodings::cnf::Encodings;
use clausoku_engine::{Sat, Settings, Strategy, Thresholds};
use clausoku_judge::Judge;
use clausoku_language::puzzle::{Number, Puzzle, UNCHOSEN};
use clausoku_language::rules::{Catalogue, Rule, Theory};
use clausoku_language::source::Diagnostic;

use super::compare::Compare;
use super::error::Error;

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
    /// How the compiler may restate formulas. It changes no verdict and no count.
    pub rewrites: Rewrites,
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
            rewrites: Rewrites::default(),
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
        let (strategy, is_parallel) = (self.backend.clone(), self.jobs > 1);
        Settings { strategy, presolve, encodings, is_parallel, seed, thresholds }
    }

    /// Binds the puzzle, even if it has a `?` or a rule that was not read.
    pub(crate) fn bind_draft(&self, puzzle: &Puzzle) -> Result<Theory, Diagnostic> {
        self.bind_filled(puzzle, UNCHOSEN.into())
    }

    /// The same, with `number` for each `?`.
    pub(crate) fn bind_filled(&self, puzzle: &Puzzle, number: Number) -> Result<Theory, Diagnostic> {
        let mut filled = puzzle.clone();
        filled.ignore_unknown();
        filled.clues.iter_mut().for_each(|clue| clue.statement.fill(number));
        self.bind(&filled)
    }

    pub(crate) fn bind(&self, puzzle: &Puzzle) -> Result<Theory, Diagnostic> {
        if let Some(blank) = puzzle.clues.iter().find_map(|clue| clue.blanks().next()) {
            let hint = "write a number here; `unique` lists those that leave a solution";
            return Err(blank.diagnostic("this number has yet to be chosen").with_hint(hint));
        }
        self.bind_with_blanks(puzzle)
    }

    pub(crate) fn bind_with_blanks(&self, puzzle: &Puzzle) -> Result<Theory, Diagnostic> {
        puzzle.check_whole()?;
        Theory::bind(puzzle, &self.catalogue, self.integer_bound.map(i64::from))
    }

    /// Adds what an answer ranges over, beyond what binding knows: the cells that have a shade, and the
    /// values that a user's kind can give a cell.
    pub(crate) fn work_out_extent(&self, theory: &mut Theory, deadline: &Deadline) -> Result<(), Error> {
        theory.shaded = self.judge.shaded_cells(theory, deadline)?;
        let Some(claimed) = theory.values.as_ref().filter(|values| values.is_claimed) else { return Ok(()) };
        let probed = clausoku_compiler::probe(theory, Subject::Values(claimed.definer), deadline)?;
        if Sat::has_solution(&probed.model, deadline)? {
            let Rule { kind, span, .. } = &theory.rules[claimed.definer];
            let fault =
                format!("the formula of `{kind}` is not seen to keep each cell's value within its `values`");
            let hint = "if only those values are meant, say so in its `maths` too, as in `(forall c in C: V(c) in {1, 2}) and …`";
            return Err(span.diagnostic(fault).with_hint(hint).into());
        }
        theory
            .values
            .iter_mut()
            .for_each(|values| values.unclaimed = probed.critical.iter().copied().collect());
        Ok(())
    }
}
