//! A few constraints that belong together, and the values that they still allow.
//!
//! Solutions are kept as they are found. The native search is asked only about a value that none of them supports,
//! and lists them all once that has become dear.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use clausoku_base::Timed;
use clausoku_encodings::model::{Literal, Model, Posted, Var};
use clausoku_engine::cp::{Probe, Search, Step};
use clausoku_engine::{Problem, Settings};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::solutions::{Domains, Solutions, is_within};
use crate::explain::effort::Effort;
use crate::explain::scene::Scene;
use crate::explain::title::quoted;
use crate::explain::vocabulary::{Mask, Removal, Subject, Vocabulary, places};

/// A condition is small with at most so many cells and variables, and large with more variables.
pub const MOST_CELLS: usize = 12;
const MOST_VARIABLES: usize = 26;
/// An explanation only propagates one that is not small, or has more constraints than this.
const MOST_CONSTRAINTS: usize = 400;
const MOST_KEPT: usize = 8192;
/// With so few assignments, each is tried.
const FEW_ASSIGNMENTS: usize = 1024;
/// The masks that one condition remembers its answers in.
const MOST_REMEMBERED: usize = 50_000;
/// The work that an explanation spends on one question. After that it waits for so many times fewer assignments.
const BUDGET: u64 = 400_000;
const EASIER: f64 = 30.0;
/// The work on single values after which all the solutions are listed.
const WORTH_LISTING: u64 = 100_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rigour {
    /// A condition loses just the values that no solution has. A large one loses none, but fails if it has no solution.
    Exact,
    /// It may stay if that is hard to show.
    Quick,
}

pub struct Condition {
    /// Its variables in the vocabulary, ascending.
    pub scope: Vec<usize>,
    /// The rule that it is of.
    pub origin: usize,
    /// Its clue's switch. A declaration has none.
    pub switch: Option<usize>,
    /// The other switches that it rests on.
    pub others: Vec<usize>,
    /// Whether it is all that its clue says.
    pub is_whole: bool,
    pub is_small: bool,
    /// On the variables of the whole model.
    pub constraints: Vec<Posted>,
    /// How many of those are not further ones.
    own: usize,
    vars: Vec<Var>,
    whole: Arc<Model>,
    rigour: Rigour,
    problem: OnceCell<Problem>,
    memory: RefCell<Memory>,
}

#[derive(Default)]
struct Memory {
    solutions: Solutions,
    /// The domains within which many questions are expected, and propagation there.
    base: Option<Domains>,
    probe: Option<Probe>,
    /// The work since solutions were last listed, and the number of assignments if there were too many.
    spent: u64,
    too_many: Option<f64>,
    /// The number of assignments among which a search last passed its budget.
    too_hard: Option<f64>,
    /// The last solution of a large condition.
    last: Domains,
    results: FxHashMap<Domains, Option<Domains>>,
}

fn assignments(domains: &[Mask]) -> f64 {
    domains.iter().map(|mask| f64::from(mask.count_ones())).product()
}

impl Condition {
    pub fn new(
        model: &Arc<Model>,
        vocabulary: &Vocabulary,
        constraints: Vec<Posted>,
        switch: Option<usize>,
        rigour: Rigour,
    ) -> Self {
        let scope = constraints
            .iter()
            .flat_map(Posted::vars)
            .filter_map(|var| vocabulary.index(var))
            .sorted_unstable()
            .dedup()
            .collect_vec();
        Self {
            vars: scope.iter().map(|&index| vocabulary.variables[index].var).collect(),
            origin: constraints.first().map_or(0, |posted| posted.origin),
            own: constraints.len(),
            whole: model.clone(),
            others: vec![],
            is_whole: false,
            is_small: scope.len() <= MOST_VARIABLES && vocabulary.cells_of(&scope).len() <= MOST_CELLS,
            problem: OnceCell::new(),
            memory: RefCell::default(),
            scope,
            switch,
            constraints,
            rigour,
        }
    }

    /// With further constraints on its variables, each from a switch.
    pub fn with(&self, vocabulary: &Vocabulary, further: impl IntoIterator<Item = (Posted, usize)>) -> Self {
        let (constraints, switches): (Vec<_>, Vec<_>) = further.into_iter().unzip();
        let others = self
            .others
            .iter()
            .copied()
            .chain(switches)
            .filter(|&other| Some(other) != self.switch)
            .sorted()
            .dedup()
            .collect();
        let constraints = [self.constraints.clone(), constraints].concat();
        Self {
            others,
            own: self.own,
            is_whole: self.is_whole,
            ..Self::new(&self.whole, vocabulary, constraints, self.switch, self.rigour)
        }
    }

    /// As it was before any further constraints.
    pub fn bare(&self, vocabulary: &Vocabulary) -> Self {
        let own = self.constraints[..self.own].to_vec();
        Self { is_whole: self.is_whole, ..Self::new(&self.whole, vocabulary, own, self.switch, self.rigour) }
    }

    pub fn switches(&self) -> impl Iterator<Item = usize> {
        self.switch.into_iter().chain(self.others.iter().copied())
    }

    pub fn model(&self) -> &Arc<Model> {
        &self.whole
    }

    pub fn is_large(&self) -> bool {
        self.scope.len() > MOST_VARIABLES
    }

    pub fn is_heavy(&self) -> bool {
        !self.is_small || self.constraints.len() > MOST_CONSTRAINTS
    }

    /// Its own of all the `masks`.
    pub fn domains(&self, masks: &[Mask]) -> Domains {
        self.scope.iter().map(|&index| masks[index] & (Mask::MAX >> 1)).collect()
    }

    /// What its variables lose between two of its domains.
    pub fn removals(&self, before: &[Mask], after: &[Mask]) -> Vec<Removal> {
        let gone = before.iter().zip(after).map(|(before, after)| before & !after);
        self.scope.iter().copied().zip(gone).filter(|(_, gone)| *gone != 0).collect()
    }

    /// Its variables are those of the scope, and then helpers.
    fn problem(&self) -> &Problem {
        self.problem.get_or_init(|| {
            let model = self.whole.part(&self.vars, &self.constraints);
            let (leading, count) = (model.vars().take(self.vars.len()).collect_vec(), self.vars.len());
            let sizes = model.vars().map(|var| model.domain(var).len());
            let solutions = &mut self.memory.borrow_mut().solutions;
            *solutions = Solutions::new(sizes.clone().take(count));
            if sizes.clone().try_fold(1, usize::checked_mul).is_some_and(|count| count <= FEW_ASSIGNMENTS) {
                let all = sizes.clone().map(|size| 0..size).multi_cartesian_product();
                let all =
                    all.filter(|places| model.satisfied_by(places)).dedup_by(|a, b| a[..count] == b[..count]);
                solutions.replace(all, sizes.take(count).map(|size| (1 << size) - 1).collect());
            }
            Problem::new(model.into(), 0, leading, vec![], Settings::default())
        })
    }

    fn search(&self, domains: &[Mask], effort: &Effort) -> Timed<Search<'_>> {
        let problem = self.problem();
        let denied = |(var, &mask): (Var, &Mask)| {
            places(!mask & ((1 << problem.model.domain(var).len()) - 1)).map(move |place| !var.takes(place))
        };
        let denials: Vec<Literal> = problem.model.vars().zip(domains).flat_map(denied).collect();
        effort.spend(200 + 20 * (denials.len() + self.constraints.len()) as u64);
        effort.check()?;
        problem.search(&denials, &problem.leading, effort.deadline)
    }

    /// All its solutions within `domains`, unless they are more than `most` or hard to list.
    pub fn solutions(
        &self,
        domains: &[Mask],
        most: usize,
        effort: &Effort,
    ) -> Timed<Option<Vec<Vec<usize>>>> {
        self.problem();
        self.listed(&mut self.memory.borrow_mut().solutions, domains, most, effort)
    }

    fn listed(
        &self,
        kept: &mut Solutions,
        domains: &[Mask],
        most: usize,
        effort: &Effort,
    ) -> Timed<Option<Vec<Vec<usize>>>> {
        if kept.covers(domains) {
            return Ok(
                Some(kept.within(domains).take(most + 1).collect_vec()).filter(|all| all.len() <= most)
            );
        }
        let (mut search, mut all, mut step) = (self.search(domains, effort)?, Vec::new(), Step::Solution);
        while step == Step::Solution && all.len() <= most && search.work() < 10 * BUDGET {
            step = search.advance(BUDGET, effort.deadline)?;
            all.extend((step == Step::Solution).then(|| search.places()[..domains.len()].to_vec()));
        }
        effort.spend(search.work() + 50 * all.len() as u64);
        Ok((step == Step::Exhausted).then_some(all))
    }

    /// Many questions within `domains` are to come.
    pub fn prepare(&self, domains: Domains) {
        let memory = &mut *self.memory.borrow_mut();
        if memory.base.as_ref() != Some(&domains) {
            (memory.base, memory.probe) = (Some(domains), None);
        }
    }

    /// Keeps the solutions within the base, if they are few enough, and fewer than are kept.
    fn list(&self, memory: &mut Memory, effort: &Effort) -> Timed<()> {
        memory.spent = 0;
        let Some(base) = memory.base.clone().filter(|_| !self.is_large()) else { return Ok(()) };
        let earlier = memory.solutions.complete.as_ref().filter(|complete| is_within(&base, complete));
        let earlier = earlier.map(|complete| assignments(complete)).or(memory.too_many);
        if earlier.is_none_or(|earlier| 4.0 * assignments(&base) < earlier) {
            let all = self.listed(&mut memory.solutions, &base, MOST_KEPT, effort)?;
            memory.too_many = all.is_none().then(|| assignments(&base));
            all.into_iter().for_each(|all| memory.solutions.replace(all, base.clone()));
        }
        Ok(())
    }

    /// What it leaves of `domains`, or `None` if it cannot hold there.
    pub fn narrow(&self, domains: &Domains, effort: &Effort) -> Timed<Option<Domains>> {
        self.problem();
        let (memory, before) = (&mut *self.memory.borrow_mut(), effort.spent());
        effort.spend(10 + 4 * domains.len() as u64);
        let is_listed = !self.is_large() && memory.solutions.covers(domains);
        if is_listed && memory.solutions.count <= 256 {
            return Ok(Some(memory.solutions.supported(domains)).filter(|left| !left.contains(&0)));
        }
        if self.rigour == Rigour::Exact && self.is_large() {
            return Ok(self.is_possible(memory, domains, effort)?.then(|| domains.clone()));
        }
        let is_hard =
            !is_listed && memory.too_hard.is_some_and(|earlier| EASIER * assignments(domains) > earlier);
        if self.rigour == Rigour::Quick && (self.is_heavy() || is_hard) {
            return self.propagated(memory, domains, effort);
        }
        if let Some(result) = memory.results.get(domains) {
            return Ok(result.clone());
        }
        effort.spend((memory.solutions.count * domains.len() / 64) as u64);
        let result = match memory.solutions.supported(domains) {
            left if is_listed || left == *domains => Some(left).filter(|left| !left.contains(&0)),
            supported => self.searched(memory, domains, supported, effort)?,
        };
        if memory.results.len() * domains.len() > MOST_REMEMBERED {
            memory.results.clear();
        }
        memory.results.insert(domains.clone(), result.clone());
        memory.spent += effort.spent() - before;
        if memory.spent > WORTH_LISTING {
            self.list(memory, effort)?;
        }
        Ok(result)
    }

    fn propagated(&self, memory: &mut Memory, domains: &Domains, effort: &Effort) -> Timed<Option<Domains>> {
        if !memory.base.as_ref().is_some_and(|base| is_within(domains, base)) {
            let everything = |&var| (1 << self.whole.domain(var).len()) - 1;
            (memory.base, memory.probe) = (Some(self.vars.iter().map(everything).collect()), None);
        }
        let before = memory.probe.as_ref().map_or(0, Probe::work);
        let probe = match (&mut memory.probe, &memory.base) {
            (Some(probe), _) => probe,
            (none, base) => {
                none.insert(self.problem().probe(base.as_deref().unwrap_or_default(), effort.deadline)?)
            }
        };
        let mut left = domains.clone();
        let holds = !left.contains(&0) && probe.narrow(&mut left, effort.deadline)?;
        effort.spend(probe.work() - before);
        Ok(holds.then_some(left))
    }

    /// Most of the last solution usually still fits, which leaves little to search.
    fn is_possible(&self, memory: &mut Memory, domains: &Domains, effort: &Effort) -> Timed<bool> {
        if !memory.last.is_empty() && is_within(&memory.last, domains) {
            return Ok(true);
        }
        let Some(left) = self.propagated(memory, domains, effort)? else { return Ok(false) };
        if effort.is_hasty.get() {
            return Ok(true);
        }
        let near =
            left.iter().zip(&memory.last).map(|(&mask, last)| if mask & last == 0 { mask } else { *last });
        for assumed in [near.collect(), left].into_iter().filter(|assumed| !assumed.is_empty()) {
            let mut search = self.search(&assumed, effort)?;
            if search.advance(u64::MAX, effort.deadline)? == Step::Solution {
                memory.last = search.places()[..domains.len()].iter().map(|place| 1 << place).collect();
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Looks for a solution with each value that is not yet `supported`.
    fn searched(
        &self,
        memory: &mut Memory,
        domains: &Domains,
        mut supported: Domains,
        effort: &Effort,
    ) -> Timed<Option<Domains>> {
        let Some(mut left) = self.propagated(memory, domains, effort)? else { return Ok(None) };
        let end = if self.rigour == Rigour::Quick { effort.spent() + BUDGET } else { u64::MAX };
        for index in 0..left.len() {
            while let Some(place) = places(left[index] & !supported[index]).next() {
                let mut assumed = left.clone();
                assumed[index] = 1 << place;
                let mut search = self.search(&assumed, effort)?;
                let step = search.advance(end.saturating_sub(effort.spent()), effort.deadline)?;
                effort.spend(search.work());
                match step {
                    Step::Exhausted => left[index] &= !(1 << place),
                    Step::Paused => {
                        memory.too_hard = Some(assignments(domains));
                        return Ok(Some(left));
                    }
                    Step::Solution => {
                        let solution = search.places();
                        supported.iter_mut().zip(&solution).for_each(|(mask, place)| *mask |= 1 << place);
                        if memory.solutions.count < MOST_KEPT && memory.solutions.complete.is_none() {
                            memory.solutions.keep(&solution);
                        }
                    }
                }
            }
            if left[index] == 0 {
                return Ok(None);
            }
        }
        Ok(Some(left))
    }
}

impl Scene<'_> {
    fn title_of_declaration(&self, condition: &Condition) -> String {
        let unknown = |&index: &usize| match &self.vocabulary.variables[index].subject {
            Subject::Part(name, _) => self
                .compiled
                .puzzle
                .unknowns
                .iter()
                .find(|unknown| name.split('.').next() == Some(&unknown.name.text)),
            _ => None,
        };
        let declared = || condition.scope.iter().find_map(unknown).map(|unknown| quoted(&unknown.span));
        self.title_of_rule(condition.origin)
            .or_else(declared)
            .unwrap_or_else(|| "the definition of values".into())
    }

    /// A part of a clue is told from the others by its cells.
    pub fn title_of(&self, condition: &Condition) -> String {
        let title = condition
            .switch
            .map_or_else(|| self.title_of_declaration(condition), |switch| self.title(switch));
        match &self.vocabulary.cells_of(&condition.scope)[..] {
            all if condition
                .switch
                .is_some_and(|switch| self.switches.reasons[switch].cells.iter().sorted().eq(all)) =>
            {
                title
            }
            few @ [_, _, _, ..] if few.len() <= 4 && !condition.is_whole => {
                format!("{title} at {}", few.iter().format("-"))
            }
            [first, _, _, _, .., last] if !condition.is_whole && !condition.is_heavy() => {
                format!("{title} over {first} to {last}")
            }
            _ => title,
        }
    }
}
