//! All-different: each value at most once, and at least once where there are none to spare.

use itertools::Itertools;
use rustc_hash::FxHashSet;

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

    /// Notes that clauses keep `a` and `b` apart under `guard`, and says whether they have yet to be written.
    fn separate(&mut self, a: Var, b: Var, guard: Bit) -> bool {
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

impl Encoder<'_> {
    pub(super) fn all_different(&mut self, vars: &[Var], guard: Bit) -> Result {
        let vars = vars.iter().copied().sorted_unstable().collect_vec();
        let columns = self.columns(&vars)?;
        let choices = columns.iter().enumerate().flat_map(|(column, choices)| {
            choices.iter().map(move |choice| (choice.value, column, choice.bit))
        });
        let choices = choices.sorted_unstable_by_key(|&(value, column, _)| (value, column)).collect_vec();
        let by_value = || choices.chunk_by(|a, b| a.0 == b.0);
        let values = by_value().count();
        if values < vars.len() || vars.windows(2).any(|pair| pair[0] == pair[1]) {
            return self.out.require(guard, []);
        }
        let pairwise = vars.len() <= self.config.pairwise;
        // Whether this group is the first to separate each pair, once they are seen to share a value.
        let mut is_first = vec![None; if pairwise { vars.len().pow(2) } else { 0 }];
        for takers in by_value() {
            let bits = takers.iter().map(|&(_, _, bit)| bit);
            if pairwise {
                for (index, &(_, left, a)) in takers.iter().enumerate() {
                    for &(_, right, b) in &takers[index + 1..] {
                        let separate = || self.differences.separate(vars[left], vars[right], guard);
                        if *is_first[left * vars.len() + right].get_or_insert_with(separate) {
                            self.out.exclude(guard, a, b)?;
                        }
                    }
                }
            } else {
                self.out.at_most_one(guard, &bits.clone().collect_vec())?;
            }
            // For two variables over two values, the clauses above already say that both are taken.
            if values == vars.len() && values > 2 {
                self.out.require(guard, bits)?;
            }
        }
        Ok(())
    }
}
