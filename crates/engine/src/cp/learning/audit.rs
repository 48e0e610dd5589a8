//! Checks reasons by the plainest means, since one that claims too much would lose solutions.
//!
//! All that a reason names must be gone before its change. And with only that gone, and the word held to what
//! the reason rules out, every way of fixing the words must be rejected by the propagator alone.

use super::clauses::Clauses;
use super::reasons::{Sandbox, plain_reason};
use crate::cp::cause::Rule;
use crate::cp::network::{Network, Scheduled};
use crate::cp::store::{Atom, Mask, Slot, Store, bits, is_single};

/// The check of one reason is cut short after so many nodes.
const MOST_NODES: u32 = 500;

/// Panics unless each change from the place `start` on has a true reason, or none.
pub(super) fn check(network: &Network, clauses: &Clauses, root: &[Mask], store: &Store, start: usize) {
    let (mut store, mut sandbox) = (store.clone(), Sandbox::new(root));
    for time in (start..store.trail.len()).rev() {
        let change = store.trail[time];
        store.undo(time);
        let (target, mut reason) =
            (Atom { slot: change.slot, mask: change.before & !change.after }, Vec::new());
        let covered = match change.cause.rule() {
            Rule::Propagator => {
                let scheduled = &network.propagators[change.cause.number()];
                sandbox.reason(scheduled, &mut store, target, |slot| slot, &mut reason).inspect(|&mask| {
                    let mut rest = Store::new(root.to_vec());
                    let is_possible =
                        rest.keep(target.slot, mask) && reason.iter().all(|&atom| rest.require(!atom));
                    let is_false = is_possible
                        && has_solution(network, scheduled, target.slot, &mut rest, &mut { MOST_NODES });
                    assert!(!is_false, "{reason:?} does not rule out {mask:b} of word {}", target.slot);
                })
            }
            _ => plain_reason(network, clauses, change.cause, target, |atom| reason.push(atom)),
        };
        assert!(
            covered.is_none_or(|covered| target.mask & !covered == 0),
            "the reason of {change:?} is for other values"
        );
        assert!(reason.iter().all(|&atom| !store.allows(atom)), "{reason:?} does not hold before {change:?}");
    }
}

/// Words that are known to differ do so here too, as propagators count on that.
fn has_solution(
    network: &Network,
    scheduled: &Scheduled,
    target: Slot,
    store: &mut Store,
    nodes: &mut u32,
) -> bool {
    let words = || scheduled.scope.iter().copied().chain([target]);
    let mut known = usize::MAX;
    while std::mem::replace(&mut known, store.trail.len()) != known {
        let differs = |slot: Slot| {
            !is_single(store.mask(slot)) || store.remove_from(network.differences.of(slot), store.mask(slot))
        };
        if !(words().all(differs) && scheduled.propagator.run(store)) {
            return false;
        }
    }
    let Some(slot) = words().find(|&slot| !is_single(store.mask(slot))) else { return true };
    bits(store.mask(slot)).any(|place| {
        *nodes = nodes.saturating_sub(1);
        let is_solved = *nodes > 0
            && store.keep(slot, 1 << place)
            && has_solution(network, scheduled, target, store, nodes);
        store.undo(known);
        is_solved
    })
}
