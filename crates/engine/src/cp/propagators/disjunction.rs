//! Clauses, and constraints under guards.
//!
//! A guard that is still open is tried out, and ruled out if its constraints fail. Where one of
//! several guards must hold, a value that each of them removes is removed (Würtz and Müller,
//! "Constructive Disjunction Revisited", KI 1996).

use crate::cp::propagator::{Cost, Propagator};
use crate::cp::store::{Atom, Mask, Slot, Store};

/// Requires the last atom that can still hold. No two atoms may share a word.
#[inline]
pub(in crate::cp) fn propagate_clause(atoms: &[Atom], store: &mut Store) -> bool {
    let mut possible = None;
    for &atom in atoms {
        store.work += 1;
        if store.allows(atom) && (possible.replace(atom).is_some() || store.entails(atom)) {
            return true;
        }
    }
    possible.or(atoms.first().copied()).is_some_and(|only| store.require(only))
}

pub(in crate::cp) struct Clause {
    pub atoms: Vec<Atom>,
}

impl Propagator for Clause {
    fn run(&self, store: &mut Store) -> bool {
        propagate_clause(&self.atoms, store)
    }

    fn scope(&self) -> Vec<Slot> {
        self.atoms.iter().map(|atom| atom.slot).collect()
    }
}

/// One constraint under a guard.
pub(in crate::cp) struct Conditional {
    pub guard: Atom,
    pub propagator: Box<dyn Propagator>,
}

impl Propagator for Conditional {
    fn run(&self, store: &mut Store) -> bool {
        if !store.allows(self.guard) {
            return true;
        }
        if store.entails(self.guard) {
            return self.propagator.run(store);
        }
        let mark = store.trail.len();
        let holds = store.require(self.guard) && self.propagator.run(store);
        store.undo(mark);
        holds || store.require(!self.guard)
    }

    fn widen(&self, store: &mut Store, root: &[Mask], open: &[Slot]) -> bool {
        let is_explained = store.entails(self.guard) && self.propagator.widen(store, root, open);
        if is_explained {
            store.masks[self.guard.slot as usize] &= self.guard.mask;
        }
        is_explained
    }

    fn scope(&self) -> Vec<Slot> {
        [self.propagator.scope(), vec![self.guard.slot]].concat()
    }

    fn cost(&self) -> Cost {
        self.propagator.cost()
    }
}

/// All that one guard requires.
pub(in crate::cp) struct Branch {
    pub guard: Atom,
    pub atoms: Vec<Atom>,
    pub propagators: Vec<Box<dyn Propagator>>,
}

impl Branch {
    fn enforce(&self, store: &mut Store) -> bool {
        store.work += (2 + self.atoms.len() + 4 * self.propagators.len()) as u64;
        store.require(self.guard)
            && self.atoms.iter().all(|&atom| store.require(atom))
            && self.propagators.iter().all(|propagator| propagator.run(store))
    }
}

pub(in crate::cp) struct Disjunction {
    pub branches: Vec<Branch>,
    /// Whether one of the guards must hold.
    pub is_exhaustive: bool,
}

impl Disjunction {
    /// `unions` gets each word that every branch so far has narrowed, and then all that they left it.
    fn try_each(&self, store: &mut Store, unions: &mut Vec<u64>) -> bool {
        let (mut is_decided, mut is_first) = (!self.is_exhaustive, true);
        for branch in &self.branches {
            if !store.allows(branch.guard) {
                continue;
            }
            if store.entails(branch.guard) {
                is_decided = true;
                if !branch.enforce(store) {
                    return false;
                }
                continue;
            }
            let mark = store.trail.len();
            let holds = branch.enforce(store);
            if holds && !is_decided {
                if std::mem::take(&mut is_first) {
                    unions.extend(store.trail[mark..].iter().flat_map(|change| [change.slot.into(), 0]));
                }
                unions.chunks_exact_mut(2).for_each(|union| union[1] |= store.mask(union[0] as Slot));
            }
            store.undo(mark);
            if !holds && !store.require(!branch.guard) {
                return false;
            }
        }
        is_decided
            || (!is_first && unions.chunks_exact(2).all(|union| store.keep(union[0] as Slot, union[1])))
    }
}

impl Propagator for Disjunction {
    fn run(&self, store: &mut Store) -> bool {
        store.with_scratch(0, |store, unions| self.try_each(store, unions))
    }

    fn scope(&self) -> Vec<Slot> {
        let mut scope = Vec::new();
        for branch in &self.branches {
            scope.extend(branch.atoms.iter().chain([&branch.guard]).map(|atom| atom.slot));
            scope.extend(branch.propagators.iter().flat_map(|propagator| propagator.scope()));
        }
        scope
    }

    fn cost(&self) -> Cost {
        Cost::High
    }
}
