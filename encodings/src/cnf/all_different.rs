//! All-different: each value at most once, and at least once where there are none to spare.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::domains::{bit_of, values_of};
use super::{Bit, Encoder, Result, Task};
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

    /// The variables that differ from every one of `vars`, of which there must be some.
    pub fn rivals(&self, vars: &[Var], premise: Option<Literal>) -> Vec<Var> {
        let near = self.groups_of(vars[0], premise).flat_map(|group| self.members(group)).copied();
        let differs = |&other: &Var| vars.iter().all(|&var| self.differ(var, other, premise));
        near.sorted_unstable().dedup().filter(differs).collect()
    }
}

impl Encoder<'_> {
    pub(super) fn all_different(&mut self, vars: &[Var], guard: Bit) -> Result {
        let vars = vars.iter().copied().sorted_unstable().collect_vec();
        let columns = self.columns(&vars)?;
        let choices = columns.iter().flat_map(|column| column.iter());
        let values = values_of(&columns).len();
        if values < vars.len() || vars.windows(2).any(|pair| pair[0] == pair[1]) {
            return self.out.require(guard, []);
        }
        let pairwise = vars.len() <= self.config.pairwise;
        if pairwise {
            for ((&a, left), (&b, right)) in vars.iter().zip(&columns).tuple_combinations() {
                let separated = &mut self.differences.separated;
                let implied = guard != Bit::TRUE && separated.contains(&(a, b, Bit::TRUE));
                if !implied && separated.insert((a, b, guard)) {
                    for choice in left.iter() {
                        self.out.require(guard, [!choice.bit, !bit_of(right, choice.value)])?;
                    }
                }
            }
        }
        // For two variables over two values, the clauses above already say that both are taken.
        let permutation = values == vars.len() && values > 2;
        if permutation || !pairwise {
            let choices = choices.sorted_by_key(|choice| choice.value).collect_vec();
            for takers in choices.chunk_by(|a, b| a.value == b.value) {
                let bits = takers.iter().map(|choice| choice.bit).collect_vec();
                if !pairwise {
                    self.out.at_most_one(guard, &bits)?;
                }
                if permutation {
                    self.out.require(guard, bits)?;
                }
            }
        }
        Ok(())
    }
}
