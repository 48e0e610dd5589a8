//! What the network asks of a propagator.

use super::store::{Atom, Mask, Slot, Store};

/// A propagator waits until no cheaper one has anything to do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cost {
    Low,
    Medium,
    High,
    /// One layer of a diagram, which sets off others.
    Layer,
}

pub(super) trait Propagator: Send + Sync {
    /// Removes what it can. False if the constraint cannot hold, which it must notice once all its
    /// words are fixed.
    #[must_use]
    fn run(&self, store: &mut Store) -> bool;

    /// The words whose changes may let it remove more.
    fn scope(&self) -> Vec<Slot>;

    /// Given a store in which the constraint cannot hold, puts values of `root` back as long as that
    /// stays so. False if it does not see why it cannot hold, and has changed nothing.
    ///
    /// `open` has the words of its scope that lack values, those that are best restored first. Last comes the
    /// word whose values are being explained. No other word may be changed.
    #[must_use]
    fn widen(&self, store: &mut Store, root: &[Mask], open: &[Slot]) -> bool {
        widen_by_trial(|store| fails(self, store), store, root, open)
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }

    /// Whether it need not run again for its own changes.
    fn is_idempotent(&self) -> bool {
        false
    }
}

/// Whether a few runs show that the constraint cannot hold. The store is left as it was.
pub(super) fn fails(propagator: &(impl Propagator + ?Sized), store: &mut Store) -> bool {
    refutes(propagator, store, Atom { slot: 0, mask: !0 })
}

/// The same, or that `atom` cannot.
pub(super) fn refutes(propagator: &(impl Propagator + ?Sized), store: &mut Store, atom: Atom) -> bool {
    let (mark, mut known) = (store.trail.len(), store.trail.len());
    let refutes = loop {
        if !(propagator.run(store) && store.allows(atom)) {
            break true;
        }
        if std::mem::replace(&mut known, store.trail.len()) == known || known > mark + 64 {
            break false;
        }
    };
    store.undo(mark);
    refutes
}

/// Restores each word in turn, and takes that back unless the failure remains.
pub(super) fn widen_by_trial(
    fails: impl Fn(&mut Store) -> bool,
    store: &mut Store,
    root: &[Mask],
    open: &[Slot],
) -> bool {
    if !fails(store) {
        return false;
    }
    for &slot in open {
        let narrow = std::mem::replace(&mut store.masks[slot as usize], root[slot as usize]);
        if !fails(store) {
            store.masks[slot as usize] = narrow;
        }
    }
    true
}
