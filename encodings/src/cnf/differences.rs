//! Which variables are known to differ, which sums and later all-different constraints rely on.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::builder::Bit;
use super::task::Task;
use crate::model::{Constraint, Literal, Model, Var};

/// Which variables the all-different constraints of a model keep apart.
///
/// A `premise` is a guard taken to be true: constraints count if they have that guard or none.
pub(super) struct Differences<'a> {
    groups: Vec<(&'a [Var], Option<Literal>)>,
    /// The groups of each variable, ascending.
    memberships: Vec<Vec<usize>>,
    /// The pairs whose clauses have been written, with their guards.
    separated: FxHashSet<(Var, Var, Bit)>,
}

impl<'a> Differences<'a> {
    pub fn new(model: &Model, tasks: &[Task<'a>]) -> Self {
        let mut groups = Vec::new();
        let mut memberships = vec![Vec::new(); model.vars().len()];
        for task in tasks {
            if let Constraint::AllDifferent(vars) = task.constraint {
                for var in vars {
                    if memberships[var.index()].last() != Some(&groups.len()) {
                        memberships[var.index()].push(groups.len());
                    }
                }
                groups.push((&vars[..], task.guard));
            }
        }
        Self { groups, memberships, separated: FxHashSet::default() }
    }

    pub fn members(&self, group: usize) -> &'a [Var] {
        self.groups[group].0
    }

    pub fn is_guarded(&self, group: usize) -> bool {
        self.groups[group].1.is_some()
    }

    pub fn contains(&self, group: usize, var: Var) -> bool {
        self.memberships[var.index()].binary_search(&group).is_ok()
    }

    pub fn groups_of(&self, var: Var, premise: Option<Literal>) -> impl Iterator<Item = usize> {
        let groups = self.memberships[var.index()].iter().copied();
        groups.filter(move |&group| !self.is_guarded(group) || self.groups[group].1 == premise)
    }

    pub fn differ(&self, a: Var, b: Var, premise: Option<Literal>) -> bool {
        a != b && self.groups_of(a, premise).any(|group| self.contains(group, b))
    }

    /// Notes that clauses keep `a` and `b` apart under `guard`, and says whether they have yet to be written.
    pub fn separate(&mut self, a: Var, b: Var, guard: Bit) -> bool {
        let implied = guard != Bit::TRUE && self.separated.contains(&(a, b, Bit::TRUE));
        !implied && self.separated.insert((a, b, guard))
    }

    /// The variables that differ from every one of `vars`, of which there must be some.
    pub fn rivals(&self, vars: &[Var], premise: Option<Literal>) -> Vec<Var> {
        let near = self.groups_of(vars[0], premise).flat_map(|group| self.members(group)).copied();
        let differs = |&other: &Var| vars.iter().all(|&var| self.differ(var, other, premise));
        near.sorted_unstable().dedup().filter(differs).collect()
    }
}
