//! Steps that no pattern names: a minimal set of clues and houses that excludes a candidate.
//!
//! One solver is kept throughout, and what becomes known is added to it for good. Cheap refutations
//! are sought first, under a limit on conflicts, since they tend to need few clues.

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

/// The conflicts that the first sweep allows for each candidate, and by how much each later one multiplies that.
const FIRST_EFFORT: u64 = 4;
const EFFORT_GROWTH: u64 = 8;

/// The conflicts that may go into a further elimination by the same reasons.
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

    /// Those of the `targets` that the `switches` are soon seen to rule out.
    fn excluded(&mut self, switches: &[usize], targets: &[Literal]) -> Result<Vec<Literal>, Error> {
        let is_near = |target: &&Literal| {
            let mut scopes = switches.iter().map(|&switch| &self.scopes[switch]);
            switches.is_empty() || scopes.any(|scope| scope.is_empty() || scope.contains(&target.var))
        };
        let mut open = targets.iter().rev().filter(is_near).copied().collect_vec();
        let mut excluded = Vec::new();
        while let Some(target) = open.pop() {
            match self.against(target).attempt(switches, EFFORT_FOR_MORE)? {
                Tried::Solution(places) => open.retain(|&other| !other.holds(&places)),
                Tried::Refuted => excluded.push(target),
                Tried::GaveUp => {}
            }
        }
        Ok(excluded)
    }

    /// What the first of the `usable` clues that rules out some of the `targets` by itself does.
    pub fn by_one_clue(&mut self, usable: &[usize], targets: &[Literal]) -> Result<Option<Exclusion>, Error> {
        let is_live =
            |&switch: &usize| self.switches.reasons[switch].clue.is_some() && !self.is_spent[switch];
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

    /// A minimal set of `usable` switches that rules out one of the `targets`. If it `must_be_small`,
    /// it is also quickly found.
    pub fn by_core(
        &mut self,
        usable: &[usize],
        targets: &[Literal],
        must_be_small: bool,
    ) -> Result<Option<Exclusion>, Error> {
        self.pending.retain(|(target, _)| targets.contains(target));
        let (mut effort, mut open) = (FIRST_EFFORT, targets.to_vec());
        if self.pending.iter().all(|(_, core)| core.len() > SMALL) {
            self.sweep(usable, &mut open, effort)?;
        }
        while self.pending.is_empty() && !open.is_empty() && !must_be_small {
            effort = effort.saturating_mul(EFFORT_GROWTH);
            self.sweep(usable, &mut open, effort)?;
        }
        let best = self.pending.iter().min_by_key(|(_, core)| core.len());
        let best = best.filter(|(_, core)| !must_be_small || core.len() <= SMALL);
        best.cloned().map(|(target, core)| self.exclusion(target, core, targets)).transpose()
    }

    /// Tries the `open` targets, drops those that cannot be refuted, and keeps the best cores.
    fn sweep(&mut self, usable: &[usize], open: &mut Vec<Literal>, effort: u64) -> Result<(), Error> {
        let (mut found, mut possible) = (Vec::new(), FxHashSet::<Literal>::default());
        for &target in open.iter() {
            if possible.contains(&target) || (effort > FIRST_EFFORT && found.len() >= REFINED / 2) {
                continue;
            }
            match self.against(target).attempt(usable, effort)? {
                Tried::Solution(places) => {
                    possible.extend(open.iter().filter(|&&other| other.holds(&places)))
                }
                Tried::GaveUp => {}
                Tried::Refuted => found.push((target, self.against(target).needed(usable))),
            }
        }
        open.retain(|other| !possible.contains(other));
        found.sort_by_key(|(_, core)| core.len());
        for (rank, (target, core)) in found.into_iter().enumerate() {
            if rank < REFINED || core.len() <= SMALL {
                let core = self.against(target).shrunk(core, effort.saturating_mul(EFFORT_GROWTH))?;
                self.pending.push((target, core));
            }
        }
        Ok(())
    }

    /// Makes the core minimal for `target`, and adds the other targets that need just the same.
    fn exclusion(
        &mut self,
        target: Literal,
        core: Vec<usize>,
        targets: &[Literal],
    ) -> Result<Exclusion, Error> {
        let core = self.against(target).minimal(core.clone(), core)?;
        let is_wide = core.len() > SMALL;
        let near = targets.iter().copied().filter(|other| !is_wide || other.var == target.var).collect_vec();
        let excluded = self.excluded(&core, &near)?.into_iter().chain([target]).sorted().dedup().collect();
        Ok((core.into_iter().sorted().collect(), excluded))
    }
}
