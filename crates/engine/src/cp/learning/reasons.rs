//! Why values were removed: which other values had to be gone first.
//!
//! A reason is worked out only when a conflict needs it (Gent, Miguel and Moore, "Lazy Explanations for
//! Constraint Propagators", PADL 2010). A propagator gives one by widening a store in which it fails. That store
//! starts as the root, so no reason can lean on anything that it does not name.

use super::clauses::Clauses;
use crate::cp::cause::{Cause, Rule};
use crate::cp::network::{Network, Scheduled};
use crate::cp::propagator::{refutes, widen_by_trial};
use crate::cp::store::{Atom, Mask, Slot, Store, is_single};
use crate::cp::tallies::Lane;

/// The order in which more words than this are restored is not worth finding.
const MOST_SORTED: usize = 40;

/// Visits the values whose absence lets `cause` rule out those of `target`. Gives all that it then rules out
/// of that word, or `None` for a decision or a propagator.
#[inline]
pub(super) fn plain_reason(
    network: &Network,
    clauses: &Clauses,
    cause: Cause,
    target: Atom,
    mut visit: impl FnMut(Atom),
) -> Option<Mask> {
    let (number, lane) = (cause.number(), Lane(cause.number() as u32));
    let atoms = match cause.rule() {
        Rule::Decision | Rule::Propagator => return None,
        Rule::Peer => {
            visit(Atom { slot: number as Slot, mask: !target.mask });
            return Some(target.mask);
        }
        Rule::HiddenSingle => {
            let others = network.houses[lane.house()].slots.iter().filter(|&&slot| slot != target.slot);
            others.for_each(|&slot| visit(Atom { slot, mask: lane.value() }));
            return Some(!lane.value());
        }
        Rule::Pointing => {
            let others = network.pointing()[lane.house()].beyond(target.slot);
            others.for_each(|slot| visit(Atom { slot, mask: lane.value() }));
            return Some(lane.value());
        }
        Rule::Arc => {
            let back = network.reverse_arcs[number];
            visit(Atom { slot: back.to, mask: network.supports[back.supports as usize].of(target.mask) });
            return Some(target.mask);
        }
        Rule::Clause => &network.clauses[number],
        Rule::Learned => clauses.atoms(number),
    };
    let mut covered = 0;
    atoms.iter().for_each(|&atom| if atom.slot == target.slot { covered = !atom.mask } else { visit(atom) });
    Some(covered)
}

/// A store that is at the root between uses.
pub(super) struct Sandbox {
    pub root: Vec<Mask>,
    store: Store,
    open: Vec<Slot>,
}

impl Sandbox {
    pub fn new(root: &[Mask]) -> Self {
        Self { root: root.to_vec(), store: Store::new(root.to_vec()), open: vec![] }
    }

    pub fn narrow_root(&mut self, slot: Slot, mask: Mask) {
        (self.root[slot as usize], self.store.masks[slot as usize]) = (mask, mask);
    }

    /// As [`plain_reason`], for a propagator in the state `at`. Words are restored in the order of their `price`.
    /// It gives `None` if the propagator does not fail on the target.
    pub fn reason(
        &mut self,
        Scheduled { propagator, scope, .. }: &Scheduled,
        at: &mut Store,
        target: Atom,
        price: impl Fn(Slot) -> u32,
        reason: &mut Vec<Atom>,
    ) -> Option<Mask> {
        let Self { root, store, open } = self;
        open.clear();
        open.extend(
            scope.iter().filter(|&&slot| at.mask(slot) != root[slot as usize] && slot != target.slot),
        );
        if open.len() <= MOST_SORTED {
            open.sort_unstable_by_key(|&slot| price(slot));
        }
        open.iter().for_each(|&slot| store.masks[slot as usize] = at.mask(slot));
        store.masks[target.slot as usize] = target.mask;
        open.push(target.slot);
        let mut is_explained = propagator.widen(store, root, open);
        let mut covered = store.mask(target.slot);
        if !is_explained && is_single(target.mask) {
            // It may remove a value that it would not reject.
            store.masks[target.slot as usize] = at.mask(target.slot);
            is_explained = widen_by_trial(|store| refutes(&**propagator, store, target), store, root, open);
            let mask = root[target.slot as usize] & !store.mask(target.slot);
            reason.extend(is_explained.then_some(Atom { mask, ..target }));
            covered = target.mask;
        }
        for &slot in &*open {
            let whole = root[slot as usize];
            let mask = whole & !std::mem::replace(&mut store.masks[slot as usize], whole);
            reason.extend((is_explained && mask != 0 && slot != target.slot).then_some(Atom { slot, mask }));
        }
        at.work += std::mem::take(&mut store.work) + (scope.len() + 4 * open.len()) as u64;
        is_explained.then_some(covered)
    }
}
