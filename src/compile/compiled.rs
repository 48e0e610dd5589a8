//! A puzzle with its theory, its model and the problem that the engine gets.

use std::sync::Arc;

use clausoku_base::Deadline;
use clausoku_compiler::{Grounding, Rules};
use clausoku_encodings::model::{Constraint, Literal, Model, Posted, Var};
use clausoku_engine::{Fact, Problem};
use clausoku_language::puzzle::{Answer, Cell};
use clausoku_language::rules::{Asserted, Need, Theory};
use clausoku_language::source::Diagnostic;

use super::compare::Compare;
use super::error::Error;
use super::options::Options;
use crate::puzzle::Puzzle;

/// How far past the last rule are the origins of the givens, of the shade that is fixed, and of a solution that is
/// forbidden.
pub(super) const GIVENS: usize = 1;
const SYMMETRY: usize = 2;
pub(crate) const BLOCKING: usize = 3;

/// A puzzle that has been checked and turned into constraints, ready for questions.
#[derive(Clone, Debug)]
pub struct Compiled {
    pub(crate) puzzle: Puzzle,
    pub(crate) options: Arc<Options>,
    pub(crate) theory: Arc<Theory>,
    pub(crate) grounding: Arc<Grounding>,
    /// Its facts are the givens and, where the two shades are merged, one cell's shade.
    pub(crate) problem: Problem,
    pub(crate) compared: Arc<[Var]>,
    pub(crate) warnings: Vec<Diagnostic>,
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

    /// `puzzle` compiled with the same options, if it is seen to differ from this one only in its
    /// givens. That is far quicker than [`new`](Self::new), since the two share their constraints.
    pub fn with_givens_of(&self, puzzle: &Puzzle) -> Option<Self> {
        let is_shared = self.warnings.is_empty()
            && self.grounding.withheld.rules.is_empty()
            && puzzle.has_rules_of(&self.puzzle)
            && self.theory.values.is_none()
            && !self.theory.reads_givens();
        is_shared.then(|| Self {
            puzzle: puzzle.clone(),
            options: self.options.clone(),
            theory: self.theory.clone(),
            grounding: self.grounding.clone(),
            problem: self.problem.with_facts(self.facts_of(puzzle)),
            compared: self.compared.clone(),
            warnings: puzzle.warnings.clone(),
        })
    }

    /// Takes from `options` how to search: the backend, presolve, the encodings, the jobs and the seed.
    pub fn set_search(&mut self, options: &Options) {
        let Options { compare, catalogue, integer_bound, rewrites, .. } = Options::clone(&self.options);
        self.options = Options { compare, catalogue, integer_bound, rewrites, ..options.clone() }.into();
        self.problem.settings = options.settings();
    }

    /// Another puzzle compiled with the same options, and with the same constraints where it can be.
    pub(crate) fn alike(&self, puzzle: &Puzzle, deadline: &Deadline) -> Result<Self, Error> {
        self.with_givens_of(puzzle).map_or_else(|| Self::new(puzzle, &self.options, deadline), Ok)
    }

    fn facts_of(&self, puzzle: &Puzzle) -> Vec<Fact> {
        let fact = |offset| move |literal| Fact { literal, origin: self.problem.derived + offset };
        let unshaded = self.merged_shade().map(|(_, shade)| shade.takes(0)).map(fact(SYMMETRY));
        self.literals_of_givens(puzzle).into_iter().map(fact(GIVENS)).chain(unshaded).collect()
    }

    pub(crate) fn literals_of_givens(&self, puzzle: &Puzzle) -> Vec<Literal> {
        let literal =
            |(cell, digit)| self.grounding.digit_literal(cell, digit).expect("a given is a symbol in a cell");
        puzzle.givens().map(literal).collect()
    }

    /// With switchable `rules`, the givens are left out.
    pub(crate) fn of_theory(
        puzzle: &Puzzle,
        mut theory: Theory,
        options: &Options,
        rules: Rules,
        deadline: &Deadline,
    ) -> Result<Self, Error> {
        let mut warnings = [&puzzle.warnings[..], &theory.warnings].concat();
        warnings.extend(check_needs(&theory, options, deadline)?);
        options.work_out_extent(&mut theory, deadline)?;
        let grounding = options.compiler.ground(&theory, rules, options.rewrites, deadline)?;
        warnings.extend(grounding.warnings.iter().cloned());
        warnings.extend(lacks_houses(puzzle, &grounding));
        warnings.extend(grounding.withheld.rules.iter().map(|(rule, _)| {
            let warning =
                "this is too large to compile, so each solution of the other rules is tried against it";
            let hint = "`solve`, `unique` and `count` can do that, if the other rules leave few solutions";
            theory.rules[*rule].span.diagnostic(warning).with_hint(hint)
        }));
        let (leading, digits) = (grounding.leading_vars(), grounding.digit_vars());
        let mut compiled = Self {
            warnings,
            problem: Problem::new(
                grounding.model.clone(),
                theory.rules.len(),
                leading,
                digits,
                options.settings(),
            ),
            compared: options.compare.vars(&theory, &grounding)?.into(),
            puzzle: puzzle.clone(),
            options: options.clone().into(),
            theory: theory.into(),
            grounding: grounding.into(),
        };
        if !matches!(rules, Rules::Switchable) {
            compiled.problem.facts = compiled.facts_of(puzzle);
        }
        Ok(compiled)
    }

    /// What belongs beside any verdict: what was not read, what was assumed, and likely slips.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The same clues, each behind a selector, and without the givens.
    pub(crate) fn switchable(&self, deadline: &Deadline) -> Result<Self, Error> {
        let Self { puzzle, options, .. } = self;
        Self::of_theory(puzzle, options.bind(puzzle)?, options, Rules::Switchable, deadline)
    }

    /// For a [switchable](Self::switchable) puzzle: each clue that can be switched off, with the selectors of its rules.
    pub(crate) fn switches(&self) -> impl Iterator<Item = (&Asserted, &[Literal])> {
        let clues = self.theory.clues.iter().filter(|clue| !clue.narrows);
        clues.map(|clue| (clue, &self.grounding.selectors[clue.rules.clone()]))
    }

    /// Its model, in which every other rule holds outright.
    pub(crate) fn model_with_switches(&self) -> Model {
        let mut model = Model::clone(&self.grounding.model);
        for (rule, &selector) in self.grounding.selectors.iter().enumerate() {
            if !self.switches().any(|(clue, _)| clue.rules.contains(&rule)) {
                model.post(Constraint::Clause(vec![selector]), None, rule);
            }
        }
        model
    }

    /// Where a shading and its complement are one answer: the cell that is taken to be unshaded, and its shade.
    pub(crate) fn merged_shade(&self) -> Option<(Cell, Var)> {
        let is_merged = self.grounding.shades_alike && self.options.compare != Compare::Exact;
        self.grounding.shades.first().copied().filter(|_| is_merged)
    }
}

/// Fails on a clue that lacks what its kind needs, and gives a warning for each that lacks what it expects.
pub(crate) fn check_needs(
    theory: &Theory,
    options: &Options,
    deadline: &Deadline,
) -> Result<Vec<Diagnostic>, Error> {
    let (blank, mut warnings) = (Answer::default(), Vec::new());
    let mut hearing = options.judge.hear(theory, &blank, deadline);
    for need in &theory.needs {
        match hearing.is_met(need)? {
            Some(false) if need.is_advice() => warnings.push(need.otherwise()),
            Some(false) => return Err(need.otherwise().into()),
            _ => {}
        }
    }
    Ok(warnings)
}

/// A board asserts nothing by itself, which is easy to forget.
fn lacks_houses(puzzle: &Puzzle, grounding: &Grounding) -> Option<Diagnostic> {
    let board = &puzzle.board;
    let house = board.symbols().len().min(board.rows()).min(board.columns());
    let is_house =
        |posted: &Posted| matches!(&posted.constraint, Constraint::AllDifferent(vars) if vars.len() >= house);
    let has_none =
        house > 2 && board.houses.is_empty() && !grounding.model.constraints().iter().any(is_house);
    let warning = "this board has no houses: digits may repeat in its rows, columns and regions";
    let hint = "a `sudoku` line gives the usual ones, and `unique` lines any others";
    has_none.then(|| puzzle.span.first_line().diagnostic(warning).with_hint(hint))
}

/// What belongs beside any result about `puzzle`, for where there is no [`Compiled`] to ask: what
/// was not read, likely slips, and arguments that their kinds refuse. It gives what it can of a faulty
/// puzzle, and after the deadline.
pub fn warnings(puzzle: &Puzzle, options: &Options, deadline: &Deadline) -> Vec<Diagnostic> {
    let mut all = Vec::from_iter(puzzle.omissions().cloned());
    if let Ok(theory) = options.bind_draft(puzzle) {
        let (blank, has_blanks) = (Answer::default(), puzzle.has_blanks());
        let mut hearing = options.judge.hear(&theory, &blank, deadline);
        let asked = theory.needs.iter().filter(|need| need.is_advice() || !has_blanks);
        let unmet = asked.filter(|need| matches!(hearing.is_met(need), Ok(Some(false))));
        all.extend(theory.warnings.iter().cloned().chain(unmet.map(Need::otherwise)));
    }
    all
}
