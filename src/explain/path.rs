//! A path from the givens to the solution, simplest step first.
//!
//! The solution is found first, but only to spare the search the candidates that cannot go. Every
//! step is proved from its own reasons before it is given.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use clausoku_base::Deadline;
use clausoku_encodings::model::Literal;
use clausoku_language::puzzle::{Cell, Fact, Facts, Fog, Format, Hint, Reason, Step};
use clausoku_logic::Position;
use itertools::Itertools;

use super::finder::{Finder, plain_step};
use super::known::{self, Standing, standing};
use super::layout::{self, CellDigit};
use super::method::{Method, Methods};
use super::progress::Progress;
use super::scene::Scene;
use super::vocabulary::Mask;
use crate::compile::{Compiled, Error};

/// Where an explanation stops.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Every digit is known.
    Solved,
    /// The methods find nothing more.
    Stalled {
        /// The cells with no digit yet.
        open: Vec<Cell>,
        /// The cells that are still under fog.
        unlit: Vec<Cell>,
    },
    /// The caller wanted no more steps.
    Stopped,
    /// The puzzle has no solution, so anything would follow.
    Unsolvable,
    /// No solution has these of the statements that were said to be known.
    Mistaken(Vec<String>),
}

/// How to explain. Start from the default, and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Explainer {
    /// What may be used.
    pub methods: Methods,
    /// The most sets in a chain, a whip or a braid. Without it, each family has a limit that keeps it quick.
    pub longest: Option<usize>,
    /// Whether to list every step of the named patterns in the first position, in place of a path.
    pub lists_all: bool,
    /// Whether to use only the givens and clues that the puzzle's fog leaves lit.
    pub heeds_fog: bool,
    /// What a solver has found so far, as steps state it: `r1c1=5`, `r1c2<>3`. The path starts from there.
    pub known: Vec<String>,
}

impl Explainer {
    /// Hands each step to `visit` in turn. The first is `start`, which places the givens and what is known.
    ///
    /// # Errors
    ///
    /// If the puzzle cannot be compiled, has no fog to heed or is too large, or the deadline passes.
    pub fn explain(
        &self,
        compiled: &Compiled,
        deadline: &Deadline,
        visit: &mut Visitor,
    ) -> Result<Ending, Error> {
        self.set_out(compiled, deadline, |path| {
            match standing(compiled, path.scene.vocabulary, &path.stated, deadline)? {
                Standing::Right(solution) => path.follow(&solution, visit),
                Standing::Wrong(mistakes) => Ok(Ending::Mistaken(
                    mistakes.into_iter().map(|place| self.known[place].clone()).collect(),
                )),
                Standing::Unsolvable => Ok(Ending::Unsolvable),
            }
        })
    }

    /// `start` alone, whether or not what is known is right.
    pub(crate) fn start(&self, compiled: &Compiled, deadline: &Deadline) -> Result<Step, Error> {
        let mut start = None;
        let mut keep = |step| {
            start = Some(step);
            ControlFlow::Break(())
        };
        self.set_out(compiled, deadline, |path| path.follow(&[], &mut keep))?;
        Ok(start.expect("every path has one"))
    }

    fn set_out(
        &self,
        compiled: &Compiled,
        deadline: &Deadline,
        go: impl FnOnce(&mut Path) -> Result<Ending, Error>,
    ) -> Result<Ending, Error> {
        let puzzle = &compiled.puzzle;
        let no_fog = || puzzle.span.first_line().diagnostic("this puzzle has no fog that can be read");
        let fog = self.heeds_fog.then(|| puzzle.fog.clone().unwrap_or_else(|| Err(no_fog()))).transpose()?;
        Scene::set(compiled, fog.is_some(), deadline, |scene| {
            let stated = known::read(scene.compiled, scene.vocabulary, &self.known)?;
            let has_shaded = stated.iter().any(|literal| scene.compiled.is_shade(literal.var));
            go(&mut Path {
                explainer: self,
                scene,
                fog,
                has_only_marks: puzzle.format.is_some_and(Format::is_classic),
                unshaded: compiled.merged_shade().map(|(cell, _)| cell).filter(|_| !has_shaded),
                stated,
                progress: Progress::new(scene),
                usable: vec![],
            })
        })
    }

    /// `start` and up to `count` steps after it. The ending is [`Ending::Stopped`] if there are that many.
    ///
    /// # Errors
    ///
    /// As [`explain`](Self::explain).
    pub fn first_steps(
        &self,
        compiled: &Compiled,
        count: usize,
        deadline: &Deadline,
    ) -> Result<(Vec<Step>, Ending), Error> {
        let mut steps = Vec::new();
        let ending = self.explain(compiled, deadline, &mut |step| {
            steps.push(step);
            if steps.len() > count { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok((steps, ending))
    }
}

type Visitor<'a> = dyn FnMut(Step) -> ControlFlow<()> + 'a;

struct Path<'a> {
    explainer: &'a Explainer,
    scene: &'a Scene<'a>,
    fog: Option<Fog>,
    /// Whether every clue beside the houses is a pencil mark.
    has_only_marks: bool,
    /// The cell that tells the two shades apart, where they are alike.
    unshaded: Option<Cell>,
    /// What was known before the start.
    stated: Vec<Literal>,
    progress: Progress<'a>,
    /// The switches that are not under fog.
    usable: Vec<usize>,
}

impl Path<'_> {
    fn follow(&mut self, solution: &[Mask], visit: &mut Visitor) -> Result<Ending, Error> {
        let (Scene { compiled, switches, .. }, mut is_start) = (self.scene, true);
        self.progress.filled.extend(
            self.progress.stated(self.stated.clone()).placements.into_iter().filter_map(|fact| match fact {
                Fact::Digit(cell, digit) => Some((cell, digit)),
                _ => None,
            }),
        );
        loop {
            // Links depend on the clues that are lit, so they are read again when more are.
            self.usable = self.lit_switches(&self.lit());
            let constraints = switches.constraints().filter(|(_, switch)| self.usable.contains(switch));
            let links = layout::read(&compiled.puzzle.board, &compiled.grounding, constraints)?;
            let mut position = Position::new(&links.structure);
            self.progress.restore(&mut position);
            let opening = match std::mem::take(&mut is_start) {
                true => self.start(&mut position, &links.excluded),
                false => Vec::from_iter(self.newly_lit(&mut position)),
            };
            if opening.into_iter().try_for_each(&mut *visit).is_break() {
                return Ok(Ending::Stopped);
            }
            let Explainer { methods: Methods(methods), longest, lists_all: wants_all, .. } = self.explainer;
            let has_clues = !self.has_only_marks
                && (switches.reasons.iter().any(|reason| reason.clue.is_some())
                    || !compiled.puzzle.unknowns.is_empty());
            let limits = clausoku_logic::Limits { wants_all: *wants_all, longest: *longest };
            let finder = Finder::new(self.scene, methods, limits, self.usable.clone(), solution, has_clues);
            if let Some(ending) = self.walk(finder, &mut position, visit)? {
                return Ok(ending);
            }
        }
    }

    /// The steps that come before any deduction. `excluded` has the digits that single cells refuse.
    fn start(&mut self, position: &mut Position, excluded: &[CellDigit]) -> Vec<Step> {
        let marks = excluded.iter().filter(|_| self.starts_from_marks());
        let marks = marks.map(|&(cell, digit)| position.structure().candidate(cell, digit));
        let mut facts = self.progress.stated(self.stated.clone());
        facts.eliminations.extend(self.progress.facts(position, &marks.collect_vec()));
        let mut steps = vec![plain_step("start", "givens", self.place_digits(position, facts))];
        if let Some(cell) = self.unshaded {
            let mut facts = Facts { placements: vec![Fact::Shade(cell, false)], ..Facts::default() };
            self.progress.apply(position, &mut facts);
            let mut step = plain_step("naming", "the two shades are alike, so call this one unshaded", facts);
            step.hint = Hint::new(
                &cell.to_string(),
                vec![cell],
                "the two shades are alike",
                &format!("call {cell} unshaded"),
            );
            steps.push(step);
        }
        steps
    }

    /// What follows at once when the fog gives way, if anything does.
    fn newly_lit(&mut self, position: &mut Position) -> Option<Step> {
        let placed_before = self.progress.filled.len();
        let mut facts = self.place_digits(position, Facts::default());
        facts.placements.drain(..placed_before);
        let hint =
            Hint::new("what is newly lit", vec![], "more is lit", "its givens and clues count from now on");
        (facts != Facts::default()).then(|| Step { hint, ..plain_step("fog", "newly lit", facts) })
    }

    /// Applies `facts` to a new position, with the digits so far and then the other givens that are lit.
    fn place_digits(&mut self, position: &mut Position, mut facts: Facts) -> Facts {
        let lit = self.lit();
        let givens = self.scene.compiled.puzzle.givens().filter(|(cell, _)| lit.contains(cell));
        let digits = self.progress.filled.iter().copied().chain(givens).unique();
        facts.placements.retain(|fact| !matches!(fact, Fact::Digit(..)));
        facts.placements.splice(..0, digits.map(|(cell, digit)| Fact::Digit(cell, digit)));
        self.progress.apply(position, &mut facts);
        facts
    }

    /// Takes steps until there are no more, or until the fog gives up another clue or given.
    fn walk(
        &mut self,
        mut finder: Finder,
        position: &mut Position,
        visit: &mut Visitor,
    ) -> Result<Option<Ending>, Error> {
        while !self.is_more_lit() {
            if position.is_solved() && !self.explainer.lists_all && !finder.has_cell_targets(&self.progress) {
                return Ok(Some(Ending::Solved));
            }
            let steps = finder.next(position, &self.progress)?;
            let is_stuck = steps.is_empty();
            for mut step in steps {
                if !self.explainer.lists_all {
                    self.progress.apply(position, &mut step.facts);
                }
                if visit(step).is_break() {
                    return Ok(Some(Ending::Stopped));
                }
            }
            match (self.explainer.lists_all, is_stuck) {
                (true, _) => return Ok(Some(Ending::Stopped)),
                (_, true) if position.is_solved() => return Ok(Some(Ending::Solved)),
                (_, true) => return Ok(Some(self.stalled(position))),
                _ => {}
            }
        }
        Ok(None)
    }

    fn stalled(&self, position: &Position) -> Ending {
        let (cells, lit) = (self.scene.compiled.puzzle.board.cells(), self.lit());
        let open =
            cells.clone().enumerate().filter(|&(index, _)| !position.is_filled(index)).map(|(_, cell)| cell);
        Ending::Stalled { open: open.collect(), unlit: cells.filter(|cell| !lit.contains(cell)).collect() }
    }

    fn is_more_lit(&self) -> bool {
        self.fog.is_some() && {
            let (lit, mut givens) = (self.lit(), self.scene.compiled.puzzle.givens());
            self.lit_switches(&lit) != self.usable
                || givens.any(|(cell, digit)| {
                    lit.contains(&cell) && !self.progress.filled.contains(&(cell, digit))
                })
        }
    }

    /// Whether the digits that a clue on one cell refuses are gone from the start, and not steps.
    fn starts_from_marks(&self) -> bool {
        let Explainer { methods: Methods(methods), lists_all, .. } = self.explainer;
        *lists_all || !methods.contains(&Method::Clue) || self.has_only_marks
    }

    fn lit(&self) -> BTreeSet<Cell> {
        let puzzle = &self.scene.compiled.puzzle;
        let Some(fog) = &self.fog else { return puzzle.board.cells().collect() };
        let filled = self.progress.filled.iter().map(|&(cell, _)| cell).collect();
        fog.lit(&puzzle.board, &filled, |cell| puzzle.givens().any(|(given, _)| given == cell))
    }

    /// Houses and clues that name no cells are always known. Any other clue must be lit whole.
    fn lit_switches(&self, lit: &BTreeSet<Cell>) -> Vec<usize> {
        let board = &self.scene.compiled.puzzle.board;
        let is_lit = |cell: &Cell| lit.contains(cell) || !board.contains(*cell);
        let is_usable = |reason: &Reason| reason.clue.is_none() || reason.cells.iter().all(is_lit);
        self.scene.switches.reasons.iter().positions(is_usable).collect()
    }
}
