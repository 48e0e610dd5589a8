//! Hands what a search has left to another solver, as a model.

use clausoku_base::{Deadline, Expired};
use clausoku_encodings::model::{Constraint, Literal, Model, Var};

use super::propagation::Status;
use super::search::Search;
use super::store::{Atom, ELSEWHERE, bits, is_single};

/// The work that trials may take, besides a share of the work so far. Each that succeeds earns a little more.
const PROBING: u64 = 60_000;

impl Search<'_> {
    /// A model over the same variables, for the part of the search that is not yet explored. Of the
    /// solutions that were found or excluded, it has none but the [`remembered`](Self::remembered).
    ///
    /// Values that propagation or a single trial rules out are denied by unit clauses, implied sums
    /// are added, and settled constraints are dropped. What is new has the origin `origin`.
    pub fn presolve(&mut self, origin: usize, deadline: &Deadline) -> Result<Model, Expired> {
        self.retreat(deadline)?;
        if self.leading().iter().any(|&slot| !self.is_exhausted() && !is_single(self.state.store.mask(slot)))
        {
            self.strengthen(false, deadline)?;
            self.probe(deadline)?;
        }
        let mut rest = self.model.unconstrained();
        if self.is_exhausted() {
            rest.post(Constraint::Clause(vec![]), None, origin);
            return Ok(rest);
        }
        let (views, masks) = (&self.network.views, &self.state.store.masks);
        let is_fixed = |var: Var| views[var.index()].slots().all(|slot| is_single(masks[slot as usize]));
        let mut require = |literals| rest.post(Constraint::Clause(literals), None, origin);
        for (var, view) in self.model.vars().zip(views) {
            match is_fixed(var) {
                true => view.places(masks).for_each(|place| require(vec![var.takes(place)])),
                false => (0..view.size as usize)
                    .filter(|&place| !self.state.store.allows(view.takes(place)))
                    .for_each(|place| require(vec![!var.takes(place)])),
            }
        }
        // A solution is remembered if the way to it went through a word that is no variable's.
        let words = views.last().map_or(0, |view| view.slots().end);
        for denials in self.explored().filter(|denials| denials.iter().all(|atom| atom.slot < words)) {
            require(denials.into_iter().flat_map(|denial| self.denying(!denial)).collect());
        }
        for posted in self.model.constraints().iter().filter(|posted| !posted.vars().all(is_fixed)) {
            rest.post(posted.constraint.clone(), posted.guard, posted.origin);
        }
        let sums = self.implied.iter().flat_map(|implied| &implied.sums[..implied.encodable]);
        sums.for_each(|sum| rest.post(sum.clone(), None, origin));
        Ok(rest)
    }

    /// The literals of which one holds where a decision does not.
    fn denying(&self, Atom { slot, mask }: Atom) -> Vec<Literal> {
        let views = &self.network.views;
        let index = views.partition_point(|view| view.first <= slot) - 1;
        let takes = |bit: usize| Var::at(index).takes(views[index].start_of(slot) + bit);
        match mask == views[index].spare() {
            true => bits(views[index].full(slot) & !mask).map(takes).collect(),
            false => vec![!takes(mask.trailing_zeros() as usize)],
        }
    }

    /// Tries each value of each leading word alone, and rules out those that fail, while that pays.
    fn probe(&mut self, deadline: &Deadline) -> Result<(), Expired> {
        let (slots, mut end) = (self.leading(), self.work() + self.work() / 16 + PROBING);
        let mut quiet = 0;
        for &slot in slots.iter().cycle() {
            if self.is_exhausted() || quiet == slots.len() || self.work() > end {
                break;
            }
            deadline.check()?;
            quiet += 1;
            for place in bits(self.state.store.mask(slot) & !ELSEWHERE) {
                let trial = Atom { slot, mask: 1 << place };
                if self.is_exhausted() || self.state.store.entails(trial) || !self.state.store.allows(trial) {
                    continue;
                }
                let mark = self.state.mark();
                let status =
                    if self.state.store.decide(trial) { self.propagate(end) } else { Status::Conflict };
                self.state.undo(mark);
                if status == Status::Conflict {
                    self.refute(trial, deadline)?;
                    (quiet, end) = (0, end + PROBING / 8);
                }
            }
        }
        Ok(())
    }
}
