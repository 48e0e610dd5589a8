//! Propagation alone, asked many times about domains that lie within one base.

use std::sync::Arc;

use clausoku_base::{Deadline, Timed};

use super::network::Network;
use super::propagation::Propagation;
use super::store::{Mask, Slot};

/// Domains are a mask of places for each of the model's first variables, none of which has over 64.
pub struct Probe {
    network: Arc<Network>,
    /// At the base, unless propagation fails there.
    state: Option<Propagation>,
}

impl Probe {
    pub fn new(network: Arc<Network>, base: &[Mask], deadline: &Deadline) -> Timed<Self> {
        let mut state = Propagation::new(&network);
        let holds = network.start.is_some() && keep(&mut state, base) && state.settle(&network, deadline)?;
        Ok(Self { network, state: holds.then_some(state) })
    }

    /// Narrows `domains` to what is left of them and of the base. False if that is nothing.
    pub fn narrow(&mut self, domains: &mut [Mask], deadline: &Deadline) -> Timed<bool> {
        let Some(state) = &mut self.state else { return Ok(false) };
        let mark = state.mark();
        let holds = if keep(state, domains) { state.settle(&self.network, deadline) } else { Ok(false) };
        domains.copy_from_slice(&state.store.masks[..domains.len()]);
        state.undo(mark);
        holds
    }

    /// As [`Search::work`](super::Search::work).
    pub fn work(&self) -> u64 {
        self.state.as_ref().map_or(0, |state| state.store.work)
    }
}

fn keep(state: &mut Propagation, domains: &[Mask]) -> bool {
    domains.iter().enumerate().all(|(slot, &mask)| state.store.keep(slot as Slot, mask))
}
