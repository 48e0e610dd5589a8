//! Gathers what each guard requires, and the guards into choices of which one must hold.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::propagator::Propagator;
use super::propagators::{Branch, Clause, Disjunction};
use super::store::{Atom, Mask, bits, is_single};

/// What one guard requires. The clauses are also posted by themselves, with the guard's negation.
#[derive(Default)]
pub(super) struct Guarded {
    pub atoms: Vec<Atom>,
    pub clauses: Vec<Vec<Atom>>,
    pub propagators: Vec<Box<dyn Propagator>>,
}

impl Guarded {
    fn under(self, guard: Atom) -> Branch {
        let clauses = self.clauses.into_iter().map(|atoms| Box::new(Clause { atoms }) as Box<dyn Propagator>);
        Branch {
            guard,
            atoms: self.atoms,
            propagators: self.propagators.into_iter().chain(clauses).collect(),
        }
    }
}

/// No guard has bits that are already ruled out.
pub(super) type Guards = BTreeMap<Atom, Guarded>;

/// The values of a word make a choice, and so do the atoms of a clause, if nearly all of them are guards.
pub(super) fn disjunctions<'a>(
    mut guards: Guards,
    masks: &[Mask],
    clauses: impl Iterator<Item = &'a [Atom]>,
) -> Vec<Disjunction> {
    let by_word = guards.keys().filter(|guard| is_single(guard.mask)).chunk_by(|guard| guard.slot);
    let values = by_word.into_iter().filter_map(|(slot, guards)| {
        let mask = masks[slot as usize];
        (mask.count_ones() > 2 && 2 * guards.count() > mask.count_ones() as usize)
            .then(|| bits(mask).map(|place| Atom { slot, mask: 1 << place }).collect_vec())
    });
    let (values, mut found) = (values.collect_vec(), Vec::new());
    let mut consider = |choice: &[Atom]| {
        let left = |&atom: &Atom| {
            Some(Atom { mask: atom.mask & masks[atom.slot as usize], ..atom }).filter(|atom| atom.mask != 0)
        };
        let cases = choice.iter().filter_map(left);
        let guarding = cases.clone().filter(|guard| guards.contains_key(guard)).count();
        if guarding > 1 && guarding + 1 >= cases.clone().count() {
            let branches =
                cases.map(|guard| guards.remove(&guard).unwrap_or_default().under(guard)).collect();
            found.push(Disjunction { branches, is_exhaustive: true });
        }
    };
    values.iter().for_each(|choice| consider(choice));
    clauses.for_each(consider);
    let alone = guards.into_iter().filter(|(_, guarded)| !guarded.propagators.is_empty());
    found.extend(alone.map(|(guard, Guarded { propagators, .. })| Disjunction {
        branches: vec![Branch { guard, atoms: vec![], propagators }],
        is_exhaustive: false,
    }));
    found
}
