//! A path from the givens to the solution, simplest step first.
//!
//! The solution is found first, but only to spare the search the candidates that cannot go. Every
//! step is proved from its literal reasons before it is given.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use clausoku_base::Deadline;
use clausoku_encodings::model::Literal;
use clausoku_language::puzzle::{Answer, Cell, Fact, Facts, Fog, Format, Reason, Step};
use clausoku_logic::{Candidate, Limits, Position};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::cores::{Exclusion, Refuter};
use super::layout::{self, CellDigit};
use super::method::{Method, Methods};
use super::switches::Switches;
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
    /// Hands each step to `visit` in turn. The first is `start`, which places the givens.
    ///
    /// # Errors
    ///
    /// If the puzzle cannot be compiled, has no fog to heed or is too large, or the deadline passes.
    pub fn explain(
        &self,
        compiled: &Compiled,
        deadline: &Deadline,
        visit: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<Ending, Error> {
        let puzzle = &compiled.puzzle;
        let no_fog = || puzzle.span.first_line().diagnostic("this puzzle has no fog that can be read");
        let fog = self.heeds_fog.then(|| puzzle.fog.clone().unwrap_or_else(|| Err(no_fog()))).transpose()?;
        let stated: Vec<_> = self.known.iter().map(|text| compiled.read_statement(text)).try_collect()?;
        let solution = match compiled.solution_with(&stated, deadline)? {
            Ok(solution) => solution,
            Err(mistakes) if mistakes.is_empty() => return Ok(Ending::Unsolvable),
            Err(mistakes) => {
                return Ok(Ending::Mistaken(
                    mistakes.into_iter().map(|place| self.known[place].clone()).collect(),
                ));
            }
        };
        let stated = stated.into_iter().map(|literal| (compiled.fact(literal), literal.positive)).collect();
        let switchable = compiled.switchable(deadline)?;
        let switches = Switches::new(&switchable);
        let (known, usable, filled, refuter) = Default::default();
        let mut path = Path {
            explainer: self,
            compiled: &switchable,
            switches: &switches,
            deadline,
            fog,
            has_only_marks: puzzle.format.is_some_and(Format::is_classic),
            unshaded: compiled.merged_shade().map(|(cell, _)| cell),
            solution,
            stated,
            known,
            usable,
            filled,
            refuter,
        };
        path.follow(visit)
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

/// A step with no notation, reasons or links.
fn plain_step(method: &'static str, name: &str, facts: Facts) -> Step {
    let (notation, reasons, strong, weak) = Default::default();
    Step { method, name: name.into(), notation, reasons, strong, weak, facts }
}

type Visitor<'a> = dyn FnMut(Step) -> ControlFlow<()> + 'a;

struct Path<'a> {
    explainer: &'a Explainer,
    compiled: &'a Compiled,
    switches: &'a Switches,
    deadline: &'a Deadline,
    fog: Option<Fog>,
    /// Whether every clue beside the houses is a pencil mark.
    has_only_marks: bool,
    /// The cell that tells the two shades apart, where they are alike.
    unshaded: Option<Cell>,
    solution: Answer,
    /// What was known before the start, and whether each holds.
    stated: Vec<(Fact, bool)>,
    known: FxHashSet<Literal>,
    /// The switches that are not under fog.
    usable: Vec<usize>,
    /// The cells in which a digit is placed, in order.
    filled: Vec<(Cell, i64)>,
    refuter: Option<Refuter<'a>>,
}

impl Path<'_> {
    fn follow(&mut self, visit: &mut Visitor) -> Result<Ending, Error> {
        let (puzzle, grounding) = (&self.compiled.puzzle, &self.compiled.grounding);
        let mut is_start = true;
        loop {
            // Links depend on the clues that are lit, so they are read again when more are.
            self.usable = self.lit_switches(&self.lit());
            let constraints = self.switches.constraints().filter(|(_, switch)| self.usable.contains(switch));
            let links = layout::read(&puzzle.board, grounding, constraints)?;
            let mut position = Position::new(&links.structure);
            self.eliminate(&mut position, self.known.iter().filter(|literal| !literal.positive));
            let opening = match std::mem::take(&mut is_start) {
                true => self.start(&mut position, &links.excluded),
                false => Vec::from_iter(self.newly_lit(&mut position)),
            };
            if opening.into_iter().try_for_each(&mut *visit).is_break() {
                return Ok(Ending::Stopped);
            }
            if let Some(ending) = self.walk(&mut position, visit)? {
                return Ok(ending);
            }
        }
    }

    /// The steps that come before any deduction. `excluded` has the digits that single cells refuse.
    fn start(&mut self, position: &mut Position, excluded: &[CellDigit]) -> Vec<Step> {
        let marks = excluded.iter().filter(|_| self.starts_from_marks());
        let marks = marks.map(|&(cell, digit)| position.structure().candidate(cell, digit));
        let mut marks = self.facts(position, &marks.collect_vec());
        for &(fact, holds) in &self.stated {
            match (fact, holds) {
                (Fact::Digit(cell, digit), true) => self.filled.push((cell, digit)),
                _ => marks.extend((!holds).then_some(fact)),
            }
        }
        let mut steps = vec![plain_step("start", "givens", self.place_digits(position, marks))];
        if let Some(cell) = self.unshaded {
            let mut facts = Facts { placements: vec![Fact::Shade(cell, false)], ..Facts::default() };
            self.apply(position, &mut facts);
            steps.push(plain_step("naming", "the two shades are alike, so call this one unshaded", facts));
        }
        steps
    }

    /// What follows at once when the fog gives way, if anything does.
    fn newly_lit(&mut self, position: &mut Position) -> Option<Step> {
        let placed_before = self.filled.len();
        let mut facts = self.place_digits(position, vec![]);
        facts.placements.drain(..placed_before);
        (facts != Facts::default()).then(|| plain_step("fog", "newly lit", facts))
    }

    /// Applies `eliminations` to a new position, and places the digits so far and then the other givens that are lit.
    fn place_digits(&mut self, position: &mut Position, eliminations: Vec<Fact>) -> Facts {
        let lit = self.lit();
        let givens = self.compiled.puzzle.givens().filter(|(cell, _)| lit.contains(cell));
        let digits = self.filled.iter().copied().chain(givens).unique();
        let placements = digits.map(|(cell, digit)| Fact::Digit(cell, digit)).collect();
        let mut facts = Facts { placements, eliminations, cleared: vec![] };
        self.apply(position, &mut facts);
        facts
    }

    /// Takes steps until there are no more, or until the fog gives up another clue or given.
    fn walk(&mut self, position: &mut Position, visit: &mut Visitor) -> Result<Option<Ending>, Error> {
        while !self.is_more_lit() {
            let steps = self.next(position)?;
            let is_stuck = steps.is_empty();
            for mut step in steps {
                if !self.explainer.lists_all {
                    self.apply(position, &mut step.facts);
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
        let (cells, lit) = (self.compiled.puzzle.board.cells(), self.lit());
        let open =
            cells.clone().enumerate().filter(|&(index, _)| !position.is_filled(index)).map(|(_, cell)| cell);
        Ending::Stalled { open: open.collect(), unlit: cells.filter(|cell| !lit.contains(cell)).collect() }
    }

    fn is_more_lit(&self) -> bool {
        self.fog.is_some() && {
            let (lit, mut givens) = (self.lit(), self.compiled.puzzle.givens());
            self.lit_switches(&lit) != self.usable
                || givens.any(|(cell, digit)| lit.contains(&cell) && !self.filled.contains(&(cell, digit)))
        }
    }

    /// Whether the digits that a clue on one cell refuses are gone from the start, and not steps.
    fn starts_from_marks(&self) -> bool {
        let Explainer { methods: Methods(methods), lists_all, .. } = self.explainer;
        *lists_all || !methods.contains(&Method::Clue) || self.has_only_marks
    }

    fn lit(&self) -> BTreeSet<Cell> {
        let puzzle = &self.compiled.puzzle;
        let Some(fog) = &self.fog else { return puzzle.board.cells().collect() };
        let filled = self.filled.iter().map(|&(cell, _)| cell).collect();
        fog.lit(&puzzle.board, &filled, |cell| puzzle.givens().any(|(given, _)| given == cell))
    }

    /// Houses and clues that name no cells are always known. Any other clue must be lit whole.
    fn lit_switches(&self, lit: &BTreeSet<Cell>) -> Vec<usize> {
        let board = &self.compiled.puzzle.board;
        let is_lit = |cell: &Cell| lit.contains(cell) || !board.contains(*cell);
        let is_usable = |reason: &Reason| reason.clue.is_none() || reason.cells.iter().all(is_lit);
        self.switches.reasons.iter().positions(is_usable).collect()
    }

    fn next(&mut self, position: &Position) -> Result<Vec<Step>, Error> {
        let Explainer { methods: Methods(methods), longest, lists_all, .. } = self.explainer;
        let has_clues =
            !self.has_only_marks && self.switches.reasons.iter().any(|reason| reason.clue.is_some());
        let limits = Limits { wants_all: *lists_all, longest: *longest };
        let mut all = Vec::new();
        for run in methods.chunk_by(|a, b| a.family().is_some() && b.family().is_some()) {
            match run[0] {
                Method::Pattern(_) => {
                    let families = run.iter().filter_map(Method::family).collect_vec();
                    for step in position.steps(&families, limits, self.deadline)? {
                        all.push(self.named(position, step)?);
                    }
                }
                method if *lists_all || (method != Method::Core && !has_clues) => {}
                method => all.extend(self.unnamed(method)?),
            }
            if !all.is_empty() && !lists_all {
                break;
            }
        }
        Ok(all)
    }

    fn facts(&self, position: &Position, candidates: &[Candidate]) -> Vec<Fact> {
        let fact = |&candidate| self.compiled.fact(self.compiled.literal_of(position, candidate));
        candidates.iter().map(fact).collect()
    }

    fn named(&self, position: &Position, step: clausoku_logic::Step) -> Result<Step, Error> {
        let group = position.reasons(&step, self.deadline)?;
        let group = group
            .ok_or_else(|| Error::internal(format_args!("{} does not follow from its sets", step.name)))?;
        let sources =
            group.base.iter().chain(&group.links).filter_map(|&set| position.structure().source(set));
        let facts = |candidates: &[Candidate]| self.facts(position, candidates);
        let strong = group.base.iter().map(|&set| position.members(set).collect_vec()).collect_vec();
        let is_involved =
            |member: &Candidate| strong.iter().flatten().chain(&step.eliminations).contains(member);
        let weak = group.links.iter().map(|&set| position.members(set).filter(is_involved).collect_vec());
        let (placements, eliminations) = (facts(&step.placements), facts(&step.eliminations));
        Ok(Step {
            method: step.family.name(),
            strong: strong.iter().map(|members| facts(members)).collect(),
            weak: weak.map(|members| facts(&members)).collect(),
            reasons: self.switches.reasons_of(sources.sorted().dedup()),
            facts: Facts { placements, eliminations, cleared: vec![] },
            name: step.name,
            notation: step.notation,
        })
    }

    fn unnamed(&mut self, method: Method) -> Result<Option<Step>, Error> {
        let targets = self.targets();
        if targets.is_empty() {
            return Ok(None);
        }
        let refuter = match &mut self.refuter {
            Some(refuter) => refuter,
            none => {
                let refuter = none.insert(Refuter::new(self.compiled, self.switches, self.deadline)?);
                self.known.iter().sorted().for_each(|&fact| refuter.learn(fact));
                refuter
            }
        };
        let found = match method {
            Method::Clue => refuter.by_one_clue(&self.usable, &targets)?,
            _ => refuter.by_core(&self.usable, &targets, method == Method::Clues)?,
        };
        Ok(found.map(|(switches, excluded): Exclusion| {
            let name = Method::named().find(|&(_, named)| named == method).map_or("", |(name, _)| name);
            let mut facts = Facts::default();
            for literal in excluded {
                match self.compiled.fact(literal) {
                    Fact::Shade(cell, is_shaded) => facts.placements.push(Fact::Shade(cell, !is_shaded)),
                    fact => facts.eliminations.push(fact),
                }
            }
            Step { reasons: self.switches.reasons_of(switches), ..plain_step(name, name, facts) }
        }))
    }

    /// What is not in the solution, and not yet known to be false. Values come after the digits and shades.
    fn targets(&self) -> Vec<Literal> {
        let is_false = |fact| match fact {
            Fact::Digit(cell, digit) => self.solution.digits.get(&cell) != Some(&digit),
            Fact::Value(cell, value) => self.solution.values.get(&cell) != Some(&value),
            Fact::Shade(cell, is_shaded) => self.solution.shading.get(&cell) == Some(&!is_shaded),
        };
        let facts = self.compiled.cell_facts();
        let open = facts.filter(|&(fact, literal)| !self.known.contains(&!literal) && is_false(fact));
        open.sorted_by_key(|(fact, _)| matches!(fact, Fact::Value(..))).map(|(_, literal)| literal).collect()
    }

    /// Removes the candidate that each of the `literals` speaks of, if it is about a digit.
    fn eliminate<'l>(&self, position: &mut Position, literals: impl IntoIterator<Item = &'l Literal>) {
        for &literal in literals {
            if let Some(candidate) = self.compiled.candidate(position, literal) {
                position.eliminate(candidate);
            }
        }
    }

    /// Makes the `facts` known, and adds to them what the digits placed clear.
    fn apply(&mut self, position: &mut Position, facts: &mut Facts) {
        let mut denied = facts.eliminations.iter().map(|&fact| self.compiled.literal(fact)).collect_vec();
        self.eliminate(position, &denied);
        for &fact in &facts.placements {
            match (fact, self.compiled.candidate(position, self.compiled.literal(fact))) {
                (Fact::Digit(cell, digit), Some(candidate)) => {
                    let cleared = position.place(candidate);
                    facts.cleared.extend(self.facts(position, &cleared));
                    denied.extend(cleared.iter().map(|&other| self.compiled.literal_of(position, other)));
                    self.filled.extend((!self.filled.contains(&(cell, digit))).then_some((cell, digit)));
                }
                (Fact::Shade(cell, is_shaded), _) => {
                    denied.push(self.compiled.literal(Fact::Shade(cell, !is_shaded)))
                }
                _ => {}
            }
        }
        for literal in denied.into_iter().filter(|&literal| self.known.insert(!literal)) {
            self.refuter.iter_mut().for_each(|refuter| refuter.learn(!literal));
        }
    }
}
