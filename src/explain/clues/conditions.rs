//! The conditions of a puzzle, sorted by their use.

use std::rc::Rc;
use std::sync::Arc;

use clausoku_base::Timed;
use clausoku_encodings::model::{Constraint, Posted};
use itertools::Itertools;

use super::condition::{Condition, MOST_CELLS, Rigour};
use super::conjuncts::conjuncts;
use crate::explain::scene::Scene;
use crate::explain::vocabulary::Vocabulary;

#[derive(Default)]
pub struct Conditions {
    /// Cells whose digits differ, ascending, each with the switch that says so.
    pub groups: Vec<(Vec<usize>, usize)>,
    /// The other conjuncts on one or two digits.
    pub pairs: Vec<Rc<Condition>>,
    /// Those that need just one clue, smallest first.
    pub alone: Vec<Rc<Condition>>,
    /// The strongest for each clue or conjunct, with the groups among its cells, and whether it says more than links do.
    pub strongest: Vec<(Rc<Condition>, bool)>,
}

impl Condition {
    /// Whether it only says that some digits differ.
    fn is_group(&self, vocabulary: &Vocabulary) -> bool {
        let [Posted { constraint: Constraint::AllDifferent(vars), guard: None, .. }] = &self.constraints[..]
        else {
            return false;
        };
        self.switch.is_some() && vars.len() == self.scope.len() && self.is_on_digits(vocabulary)
    }

    pub fn is_on_digits(&self, vocabulary: &Vocabulary) -> bool {
        self.scope.last().is_some_and(|&last| last < vocabulary.cells)
    }
}

impl Conditions {
    /// Those of the declarations, and of the `usable` switches.
    pub fn new(scene: &Scene, usable: &[usize], rigour: Rigour) -> Timed<Self> {
        let Scene { compiled, switches, vocabulary, effort, .. } = *scene;
        let deadline = effort.deadline;
        let (model, mut this, mut rules) =
            (Arc::new(switches.model.unconstrained()), Self::default(), Vec::new());
        let condition = |constraints, switch| Condition::new(&model, vocabulary, constraints, switch, rigour);
        for (owner, all) in conjuncts(compiled, switches, vocabulary, deadline)? {
            if owner.is_err() || owner.is_ok_and(|switch| usable.contains(&switch)) {
                let all = all
                    .into_iter()
                    .map(|constraints| condition(constraints, owner.ok()))
                    .filter(|part| !part.scope.is_empty());
                let (groups, others): (Vec<_>, Vec<_>) = all.partition(|part| part.is_group(vocabulary));
                this.groups
                    .extend(groups.iter().filter_map(|group| Some((group.scope.clone(), group.switch?))));
                rules.push((owner.ok(), groups, others.into_iter().map(Rc::new).collect_vec()));
            }
        }
        let is_pair = |part: &Condition| part.scope.len() <= 2 && part.is_on_digits(vocabulary);
        for (switch, groups, parts) in rules.into_iter().filter(|(.., parts)| !parts.is_empty()) {
            deadline.check()?;
            this.pairs.extend(parts.iter().filter(|part| is_pair(part)).cloned());
            let all = || parts.iter().map(Rc::as_ref).chain(&groups);
            let is_small =
                vocabulary.cells_of(&all().flat_map(|part| part.scope.clone()).collect_vec()).len()
                    <= MOST_CELLS;
            let whole = is_small.then(|| {
                condition(all().flat_map(|part| part.constraints.clone()).unique().collect(), switch)
            });
            let whole = whole.filter(|whole| whole.is_small).map(|mut whole| {
                whole.is_whole = true;
                Rc::new(whole)
            });
            if whole.is_none() || parts.len() > 1 {
                let own = |part| this.joined(part, vocabulary, |other| Some(other) == switch);
                this.alone.extend(parts.iter().map(own).collect_vec());
            }
            this.alone.extend(whole.clone());
            let strongest = match whole {
                Some(whole) => vec![(
                    this.joined(&whole, vocabulary, |other| Some(other) != switch),
                    !parts.iter().all(|part| is_pair(part)),
                )],
                None => parts
                    .iter()
                    .map(|part| (this.joined(part, vocabulary, |_| !is_pair(part)), !is_pair(part)))
                    .collect(),
            };
            this.strongest.extend(strongest);
        }
        this.alone.sort_by_key(|condition| condition.scope.len());
        this.strongest.sort_by_key(|(condition, _)| (condition.is_heavy(), condition.scope.len()));
        Ok(this)
    }

    /// A small condition with what the `wanted` switches keep different among its digits. Any other is as it was.
    pub fn joined(
        &self,
        condition: &Rc<Condition>,
        vocabulary: &Vocabulary,
        wanted: impl Fn(usize) -> bool,
    ) -> Rc<Condition> {
        if !condition.is_small {
            return condition.clone();
        }
        let among = |(cells, switch): &(Vec<usize>, usize)| {
            (
                condition
                    .scope
                    .iter()
                    .copied()
                    .filter(|cell| cells.binary_search(cell).is_ok())
                    .collect_vec(),
                *switch,
            )
        };
        let shared = self
            .groups
            .iter()
            .filter(|(_, switch)| wanted(*switch))
            .map(among)
            .filter(|(cells, _)| cells.len() > 1);
        let mut kept = Vec::<(Vec<usize>, usize)>::new();
        for (cells, switch) in shared.sorted_by_key(|(cells, _)| std::cmp::Reverse(cells.len())) {
            if !kept.iter().any(|(larger, _)| cells.iter().all(|cell| larger.contains(cell))) {
                kept.push((cells, switch));
            }
        }
        let differ = |(cells, switch): (Vec<usize>, usize)| {
            let constraint =
                Constraint::AllDifferent(cells.iter().map(|&cell| vocabulary.variables[cell].var).collect());
            (Posted { constraint, guard: None, origin: condition.origin }, switch)
        };
        if kept.is_empty() {
            condition.clone()
        } else {
            condition.with(vocabulary, kept.into_iter().map(differ)).into()
        }
    }
}
