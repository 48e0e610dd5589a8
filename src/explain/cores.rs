//! Steps that nothing shorter explains: some clues and houses that exclude a candidate, by search.
//!
//! One solver is kept throughout, and what becomes known is added to it for good. Cheap refutations are sought
//! first, since they tend to need few clues. Where there is none, a whole cell is settled in one step.

use std::cmp::Reverse;

use clausoku_base::Deadline;
use clausoku_encodings::model::{Literal, Var};
use clausoku_engine::{Cores, Sat, Tried};
use clausoku_language::puzzle::Reason;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::switches::Switches;
use crate::compile::{Compiled, Error};

/// How many of the smallest cores of a sweep are made minimal.
const REFINED: usize = 8;

/// The most clues and houses of a step that counts as small.
const SMALL: usize = 4;

/// The conflicts that a sweep allows for each candidate.
const CHEAP: u64 = 4;

/// For so many clauses: the candidates of a sweep, and the conflicts for a whole cell, for showing that a reason is
/// spare, and for a further elimination by the same reasons. With more clauses, each is less in proportion.
const USUAL_CLAUSES: u64 = 25_000;
const SWEEP: u64 = 600;
const EFFORT_FOR_CELL: u64 = 5000;
const EFFORT_TO_SPARE: u64 = 300;
const EFFORT_FOR_MORE: u64 = 200;

/// Switches by their indices, and the literals that they rule out.
pub(super) type Exclusion = (Vec<usize>, Vec<Literal>);

pub(super) struct Refuter<'a> {
    sat: Sat,
    switches: &'a Switches,
    deadline: &'a Deadline,
    /// For each switch, the variables that a change to may let it exclude more. Empty stands for all.
    scopes: Vec<Vec<Var>>,
    /// Whether each switch is known to exclude nothing alone.
    is_spent: Vec<bool>,
    /// Literals that were refuted and are not yet used, each with its core.
    pending: Vec<(Literal, Vec<usize>)>,
    /// Literals that some solution has.
    possible: FxHashSet<Literal>,
    /// How many candidates the sweeps have tried.
    swept: usize,
}

impl<'a> Refuter<'a> {
    pub fn new(compiled: &Compiled, switches: &'a Switches, deadline: &'a Deadline) -> Result<Self, Error> {
        let scope = |reason: &Reason| {
            let vars = compiled.grounding.cell_vars();
            vars.filter_map(|(cell, var)| reason.cells.contains(&cell).then_some(var)).collect()
        };
        Ok(Self {
            sat: compiled.sat(&switches.model, deadline)?,
            scopes: switches.reasons.iter().map(scope).collect(),
            is_spent: vec![false; switches.reasons.len()],
            pending: vec![],
            possible: FxHashSet::default(),
            swept: 0,
            switches,
            deadline,
        })
    }

    pub fn learn(&mut self, fact: Literal) {
        self.sat.require(&[fact]);
        for (scope, is_spent) in self.scopes.iter().zip(&mut self.is_spent) {
            *is_spent &= !scope.is_empty() && !scope.contains(&fact.var);
        }
    }

    /// The switches, with `target` assumed.
    fn against(&mut self, target: Literal) -> Cores<'_> {
        let (groups, deadline) = (&self.switches.selectors, self.deadline);
        Cores { sat: &mut self.sat, always: Some(target), groups, deadline }
    }

    fn scaled(&self, effort: u64) -> u64 {
        (effort * USUAL_CLAUSES).div_ceil(USUAL_CLAUSES.max(self.sat.clauses() as u64))
    }

    fn trimmed(&mut self, target: Literal, core: Vec<usize>) -> Result<Vec<usize>, Error> {
        let conflicts = self.scaled(EFFORT_TO_SPARE);
        Ok(self.against(target).shrunk(core, conflicts)?)
    }

    /// Those of the `targets` that the `switches` are soon seen to rule out.
    fn excluded(&mut self, switches: &[usize], targets: &[Literal]) -> Result<Vec<Literal>, Error> {
        let is_near = |target: &&Literal| {
            let mut scopes = switches.iter().map(|&switch| &self.scopes[switch]);
            switches.is_empty() || scopes.any(|scope| scope.is_empty() || scope.contains(&target.var))
        };
        let mut open = targets.iter().rev().filter(is_near).copied().collect_vec();
        let (mut excluded, conflicts) = (Vec::new(), self.scaled(EFFORT_FOR_MORE));
        while let Some(target) = open.pop() {
            match self.against(target).attempt(switches, conflicts)? {
                Tried::Solution(places) => open.retain(|&other| !other.holds(&places)),
                Tried::Refuted => excluded.push(target),
                Tried::GaveUp => {}
            }
        }
        Ok(excluded)
    }

    /// What the first of the `usable` clues that rules out some of the `targets` by itself does.
    pub fn by_one_clue(&mut self, usable: &[usize], targets: &[Literal]) -> Result<Option<Exclusion>, Error> {
        let is_live = |&switch: &usize| self.switches.is_clue(switch) && !self.is_spent[switch];
        let clues = usable.iter().copied().filter(is_live);
        for clue in clues.sorted_by_key(|&clue| self.scopes[clue].len().wrapping_sub(1)) {
            let excluded = self.excluded(&[clue], targets)?;
            self.is_spent[clue] = excluded.is_empty();
            if let Some(&first) = excluded.first() {
                return self.exclusion(first, vec![clue], targets).map(Some);
            }
        }
        Ok(None)
    }

    /// A few `usable` switches that are soon seen to rule out one of the `targets`.
    pub fn by_small_core(
        &mut self,
        usable: &[usize],
        targets: &[Literal],
    ) -> Result<Option<Exclusion>, Error> {
        self.pending.retain(|(target, _)| targets.contains(target));
        if self.pending.iter().all(|(_, core)| core.len() > SMALL) {
            self.sweep(usable, targets)?;
        }
        let best =
            self.pending.iter().min_by_key(|(_, core)| core.len()).filter(|(_, core)| core.len() <= SMALL);
        best.cloned().map(|(target, core)| self.exclusion(target, core, targets)).transpose()
    }

    /// The same, or else any number that rule out the targets of one variable. `truth` gives what then holds of it.
    /// Where that is hard, `is_forced` is asked whether the puzzle is known to allow nothing else.
    pub fn by_core(
        &mut self,
        usable: &[usize],
        targets: &[Literal],
        truth: impl Fn(Var) -> Option<Literal>,
        mut is_forced: impl FnMut(Var) -> Result<bool, Error>,
    ) -> Result<Option<Exclusion>, Error> {
        if let Some(small) = self.by_small_core(usable, targets)? {
            return Ok(Some(small));
        }
        let core_of = |var| {
            self.pending.iter().filter(|(target, _)| target.var == var).map(|(_, core)| core.len()).min()
        };
        let clues_on = |var| self.scopes.iter().filter(|scope| scope.contains(&var)).count();
        let by_variable = targets.chunk_by(|a, b| a.var == b.var);
        let promise = |own: &&[Literal]| {
            (core_of(own[0].var).unwrap_or(usize::MAX), Reverse(own.len() * clues_on(own[0].var)))
        };
        for own in by_variable.sorted_by_cached_key(promise) {
            let together = truth(own[0].var).map(|truth| (!truth, own));
            for (assumed, excluded) in together.into_iter().chain(own.iter().copied().zip(own.chunks(1))) {
                for conflicts in [self.scaled(EFFORT_FOR_CELL), u64::MAX] {
                    if excluded.iter().any(|target| self.possible.contains(target)) {
                        break;
                    } else if conflicts == u64::MAX && is_forced(assumed.var)? {
                        return Ok(Some((usable.to_vec(), own.to_vec())));
                    } else if let Some(core) = self.refuted(assumed, usable, targets, conflicts)? {
                        return Ok(Some((self.trimmed(assumed, core)?, excluded.to_vec())));
                    }
                }
            }
        }
        Ok(None)
    }

    /// A core, if so many `conflicts` refute the `assumed` literal.
    fn refuted(
        &mut self,
        assumed: Literal,
        usable: &[usize],
        targets: &[Literal],
        conflicts: u64,
    ) -> Result<Option<Vec<usize>>, Error> {
        let tried = self.against(assumed).attempt(usable, conflicts)?;
        if let Tried::Solution(places) = &tried {
            self.possible.extend(targets.iter().filter(|target| target.holds(places)));
        }
        Ok(matches!(tried, Tried::Refuted).then(|| self.against(assumed).needed(usable)))
    }

    /// Tries the `targets` from where the last sweep ended, and keeps the best cores.
    fn sweep(&mut self, usable: &[usize], targets: &[Literal]) -> Result<(), Error> {
        let (mut found, most) = (Vec::new(), (self.scaled(SWEEP) as usize).min(targets.len()));
        for &target in targets.iter().cycle().skip(self.swept % targets.len().max(1)).take(most) {
            if !self.possible.contains(&target) {
                found.extend(self.refuted(target, usable, targets, CHEAP)?.map(|core| (target, core)));
            }
        }
        self.swept += most;
        found.sort_by_key(|(_, core)| core.len());
        for (rank, (target, core)) in found.into_iter().enumerate() {
            if core.len() <= SMALL || (rank < REFINED && core.len() <= 3 * SMALL) {
                let core = self.against(target).shrunk(core, 8 * CHEAP)?;
                self.pending.push((target, core));
            } else if rank == 0 {
                self.pending.push((target, core));
            }
        }
        Ok(())
    }

    /// Takes what is spare from the core of `target`, and adds the other targets that need just the same.
    fn exclusion(
        &mut self,
        target: Literal,
        core: Vec<usize>,
        targets: &[Literal],
    ) -> Result<Exclusion, Error> {
        let core = self.trimmed(target, core)?;
        let excluded = self.excluded(&core, targets)?.into_iter().chain([target]).sorted().dedup().collect();
        Ok((core, excluded))
    }
}
