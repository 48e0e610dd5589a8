//! The questions that can be asked of a puzzle.
//!
//! No solution leaves this module before the evaluator has agreed that it obeys every clue.

mod alternatives;
mod answers;
mod blanks;
mod candidates;
mod certificate;
mod check;
mod compare;
mod conflict;
mod cores;
mod cubes;
mod dimacs;
mod engines;
mod error;
mod extent;
mod generate;
mod minimise;
mod options;
mod oracle;
mod progress;
mod sat;
mod search;
mod split;
mod stats;
mod stored;
mod strategy;
mod verdicts;
mod warnings;

use std::sync::{Arc, OnceLock};

use clausoku_encodings::Deadline;
use clausoku_encodings::model::{Constraint, Literal, Posted, Var};
use clausoku_encodings::propagate::Network;

pub use self::alternatives::EncodingCost;
pub use self::blanks::{Fillings, fill_blanks};
pub use self::candidates::Candidates;
pub use self::certificate::{Certificate, Claim, Finding, Trust, Verification};
pub use self::check::{Check, check};
pub use self::compare::Compare;
pub(crate) use self::cores::Cores;
pub use self::error::Error;
pub use self::generate::Symmetry;
pub use self::minimise::Redundancy;
pub use self::options::Options;
pub(crate) use self::sat::{Sat, Tried};
pub use self::split::Cube;
pub use self::stats::KindSize;
pub use self::stored::Stored;
pub use self::strategy::Strategy;
pub use self::verdicts::{Count, Uniqueness, Verdict};
pub(crate) use self::warnings::UNCHOSEN;
pub use self::warnings::warnings;
use crate::eval;
use crate::ground::{self, Grounding, Rules};
use crate::puzzle::{Answer, Puzzle};
use crate::rules::Theory;
use crate::source::Diagnostic;

/// A puzzle that has been checked and turned into constraints, ready for questions.
#[derive(Clone, Debug)]
pub struct Compiled {
    puzzle: Puzzle,
    options: Arc<Options>,
    theory: Arc<Theory>,
    grounding: Arc<Grounding>,
    /// The grounding's filters, and the variables to branch on. They are made on first use.
    network: Arc<OnceLock<(Arc<Network>, Vec<Var>)>>,
    compared: Arc<[Var]>,
    givens: Vec<Literal>,
    /// Where the two shades are merged, this fixes one cell's.
    symmetry: Vec<Literal>,
    warnings: Vec<Diagnostic>,
}

impl Compiled {
    /// Binds the clues to their kinds and grounds them.
    ///
    /// # Errors
    ///
    /// If a clue is malformed or cannot be compiled, or the deadline passes.
    pub fn new(puzzle: &Puzzle, options: &Options, deadline: &Deadline) -> Result<Self, Error> {
        Self::of_theory(puzzle, options.bind(puzzle)?, options, Rules::Fixed, deadline)
    }

    fn of_theory(
        puzzle: &Puzzle,
        theory: Theory,
        options: &Options,
        rules: Rules,
        deadline: &Deadline,
    ) -> Result<Self, Error> {
        let mut compiled = Self::without_givens(puzzle, theory, options, rules, deadline)?;
        compiled.givens = compiled.literals_of_givens(puzzle);
        let first_shade = compiled.grounding.shades.first().filter(|_| compiled.merges_shades());
        compiled.symmetry = Vec::from_iter(first_shade.map(|&(_, shade)| shade.takes(0)));
        Ok(compiled)
    }

    /// `puzzle` compiled with the same options, if it is seen to differ from this one only in its
    /// givens. That is far quicker than [`new`](Self::new), since the two share their constraints.
    pub fn with_givens_of(&self, puzzle: &Puzzle) -> Option<Self> {
        let is_shared = self.warnings.is_empty()
            && puzzle.has_rules_of(&self.puzzle)
            && self.theory.values.is_none()
            && !self.theory.reads_givens();
        is_shared.then(|| Self {
            puzzle: puzzle.clone(),
            options: self.options.clone(),
            theory: self.theory.clone(),
            grounding: self.grounding.clone(),
            network: self.network.clone(),
            compared: self.compared.clone(),
            givens: self.literals_of_givens(puzzle),
            symmetry: self.symmetry.clone(),
            warnings: puzzle.warnings.clone(),
        })
    }

    /// Another puzzle compiled with the same options, and with the same constraints where it can be.
    pub(crate) fn alike(&self, puzzle: &Puzzle, deadline: &Deadline) -> Result<Self, Error> {
        self.with_givens_of(puzzle).map_or_else(|| Self::new(puzzle, &self.options, deadline), Ok)
    }

    fn literals_of_givens(&self, puzzle: &Puzzle) -> Vec<Literal> {
        let literal =
            |(cell, digit)| self.grounding.digit_literal(cell, digit).expect("a given is a symbol in a cell");
        puzzle.givens().map(literal).collect()
    }

    fn without_givens(
        puzzle: &Puzzle,
        mut theory: Theory,
        options: &Options,
        rules: Rules,
        deadline: &Deadline,
    ) -> Result<Self, Error> {
        let mut warnings = [&puzzle.warnings[..], &theory.warnings].concat();
        for need in &theory.needs {
            match eval::holds(&theory, &need.test, &Answer::default(), deadline)? {
                Some(false) if need.is_advice => warnings.push(need.otherwise.clone()),
                Some(false) => return Err(need.otherwise.clone().into()),
                _ => {}
            }
        }
        extent::work_out(&mut theory, deadline)?;
        let grounding = ground::ground(&theory, rules, deadline)?;
        warnings.extend(grounding.warnings.iter().cloned());
        warnings.extend(lacks_houses(puzzle, &grounding));
        Ok(Self {
            warnings,
            compared: options.compare.vars(&theory, &grounding)?.into(),
            puzzle: puzzle.clone(),
            options: options.clone().into(),
            theory: theory.into(),
            grounding: grounding.into(),
            network: Arc::default(),
            givens: vec![],
            symmetry: vec![],
        })
    }

    /// What belongs beside any verdict: what was not read, what was assumed, and likely slips.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(crate) fn compared(&self) -> &[Var] {
        &self.compared
    }

    pub(crate) fn theory(&self) -> &Theory {
        &self.theory
    }

    pub(crate) fn grounding(&self) -> &Grounding {
        &self.grounding
    }

    /// The same clues, each behind a selector, and without the givens.
    pub(crate) fn switchable(&self, deadline: &Deadline) -> Result<Self, Error> {
        Self::without_givens(
            &self.puzzle,
            self.options.bind(&self.puzzle)?,
            &self.options,
            Rules::Switchable,
            deadline,
        )
    }

    pub(crate) fn merges_shades(&self) -> bool {
        self.grounding.shades_alike
            && !self.grounding.shades.is_empty()
            && self.options.compare != Compare::Exact
    }
}

/// A board asserts nothing by itself, which is easy to forget.
fn lacks_houses(puzzle: &Puzzle, grounding: &Grounding) -> Option<Diagnostic> {
    let board = &puzzle.board;
    let house = board.symbols().len().min(board.rows()).min(board.columns());
    let is_house =
        |posted: &Posted| matches!(&posted.constraint, Constraint::AllDifferent(vars) if vars.len() >= house);
    (house > 2 && board.houses.is_empty() && !grounding.model.constraints().iter().any(is_house)).then(|| {
        let warning = puzzle
            .span
            .first_line()
            .diagnostic("this board has no houses: digits may repeat in its rows, columns and regions");
        warning.with_hint("a `sudoku` line gives the usual ones, and `unique` lines any others")
    })
}
