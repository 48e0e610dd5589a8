//! Wires the propagators of a model into a network.

use std::collections::BTreeMap;

use clausoku_base::{Deadline, Expired};
use clausoku_encodings::model::{Constraint, Model, Posted};
use itertools::Itertools;

use super::cardinalities::Cardinalities;
use super::differences::Differences;
use super::implied::Implied;
use super::lower::{Lowered, Lowering, merged};
use super::network::{Network, Propagation, Scheduled, Watch, Watchers};
use super::propagator::Propagator;
use super::propagators::{Branch, Clause, Disjunction, House, OnePart, Pair, SameValues};
use super::store::{Atom, Mask, Slot, View, atom, bits, is_single};

/// What each word of a clause or a pair adds to its tightness, and what the words of a propagator share.
const CLAUSE_TIGHTNESS: f32 = 0.05;
const PAIR_TIGHTNESS: f32 = 0.5;
const HOUSE_TIGHTNESS: f32 = 1.0;
const PROPAGATOR_TIGHTNESS: f32 = 3.0;

impl Network {
    /// Makes the propagators of `model`, and runs them until they remove nothing more.
    pub fn new(model: &Model, deadline: &Deadline) -> Result<Self, Expired> {
        let views = View::all(model);
        let masks = views.iter().flat_map(|view| view.slots().map(|slot| view.full(slot))).collect();
        Self::within(model, views, masks, &Implied::default(), deadline)
    }

    /// The same, where only `masks` are left and with some consequences of the model added.
    pub(super) fn within(
        model: &Model,
        views: Vec<View>,
        masks: Vec<Mask>,
        implied: &Implied,
        deadline: &Deadline,
    ) -> Result<Self, Expired> {
        let network = Self {
            watchers: vec![Watchers::default(); masks.len()],
            tightness: vec![0.0; masks.len()],
            ..Self::default()
        };
        let mut builder =
            Builder { network, masks, is_possible: true, branches: BTreeMap::new(), choices: vec![] };
        builder.add_all(&mut Lowering::new(model, &views), implied, deadline)?;
        let Builder { mut network, masks, is_possible, .. } = builder;
        network.views = views;
        if is_possible {
            let mut propagation = Propagation::afresh(&network, masks);
            network.start = propagation.settle(&network, deadline)?.then_some(propagation.store.masks);
        }
        Ok(network)
    }
}

struct Builder {
    network: Network,
    masks: Vec<Mask>,
    is_possible: bool,
    /// What each guard requires. The key has no bits that are already ruled out.
    branches: BTreeMap<Atom, Guarded>,
    /// The clauses, of which some may be choices between guards.
    choices: Vec<Vec<Atom>>,
}

impl Builder {
    fn add_all(
        &mut self,
        lowering: &mut Lowering,
        implied: &Implied,
        deadline: &Deadline,
    ) -> Result<(), Expired> {
        let (views, posted) = (lowering.views, lowering.model.constraints());
        let (mut groups, mut waiting, mut cardinalities) = (Vec::new(), Vec::new(), Cardinalities::default());
        for (number, Posted { constraint, guard, .. }) in posted.iter().enumerate() {
            if number % 1024 == 1023 {
                deadline.check()?;
            }
            let guard = guard.map(|guard| atom(views, guard));
            if guard.is_some_and(|guard| self.left(guard).mask == 0) {
                continue;
            }
            let guard = guard.filter(|&guard| self.left(!guard).mask != 0);
            if cardinalities.take(lowering, constraint, guard) {
                continue;
            }
            match (lowering.plain(constraint), guard) {
                (Some(Lowered::Clause(atoms)), None) if atoms.len() == 1 => self.add_clause(atoms),
                (lowered, _) => {
                    match (&lowered, guard) {
                        (Some(Lowered::Different(slots)), None) => groups.push(slots.clone()),
                        (Some(Lowered::Pair(pair, true)), None) => groups.push(pair.scope()),
                        _ => {}
                    }
                    waiting.push((constraint, lowered, guard));
                }
            }
        }
        let differences = Differences::new(self.masks.len(), groups.iter().map(|group| &group[..]));
        waiting.extend(implied.sums.iter().map(|sum| (sum, None, None)));
        for (number, (constraint, lowered, guard)) in waiting.into_iter().enumerate() {
            if number % 256 == 255 {
                deadline.check()?;
            }
            match (
                lowered.or_else(|| lowering.linear(constraint, &self.masks, &differences)),
                guard,
                constraint,
            ) {
                (Some(Lowered::Different(slots)), Some(guard), Constraint::AllDifferent(vars)) => {
                    self.add_guarded(Lowered::Propagator(Box::new(lowering.distinct(vars))), guard);
                    self.add_guarded(Lowered::Different(slots), guard);
                }
                (Some(lowered), Some(guard), _) => self.add_guarded(lowered, guard),
                (Some(lowered), None, _) => self.add(lowered),
                (None, ..) => unreachable!("a constraint is linear or it is not"),
            }
        }
        for (cardinality, guard) in cardinalities.into_propagators(&differences) {
            match guard {
                Some(guard) => self.add_guarded(Lowered::Propagator(Box::new(cardinality)), guard),
                None => self.add(Lowered::Propagator(Box::new(cardinality))),
            }
        }
        views
            .iter()
            .filter(|view| !view.is_narrow())
            .for_each(|&view| self.wire(Box::new(OnePart { view }), 0.0));
        implied
            .same_values
            .iter()
            .for_each(|sides| self.wire(Box::new(SameValues { sides: sides.clone() }), 0.0));
        self.add_branches();
        for (watchers, peers) in self.network.watchers.iter_mut().zip(differences.peers) {
            watchers.peers = peers;
        }
        Ok(())
    }

    fn left(&self, atom: Atom) -> Atom {
        Atom { mask: atom.mask & self.masks[atom.slot as usize], ..atom }
    }

    fn add(&mut self, lowered: Lowered) {
        match lowered {
            Lowered::Clause(atoms) => {
                self.choices.extend((atoms.len() > 1).then(|| atoms.clone()));
                self.add_clause(atoms);
            }
            Lowered::Pair(Pair([(a, from_a), (b, from_b)]), _) => {
                for (from, to, supports) in [(a, b, from_a), (b, a, from_b)] {
                    self.network.watchers[from as usize].pairs.push((to, supports));
                    self.network.tightness[from as usize] += PAIR_TIGHTNESS;
                }
            }
            Lowered::Different(slots) => {
                let values = slots.iter().fold(0, |union, &slot| union | self.masks[slot as usize]);
                if slots.len() > 2 && 2 * slots.len() > values.count_ones() as usize {
                    self.network
                        .houses
                        .extend((slots.len() == values.count_ones() as usize).then(|| slots.clone()));
                    self.wire(Box::new(House { slots }), HOUSE_TIGHTNESS);
                }
            }
            Lowered::Propagator(propagator) => self.wire(propagator, PROPAGATOR_TIGHTNESS),
        }
    }

    fn add_guarded(&mut self, lowered: Lowered, guard: Atom) {
        let propagator: Box<dyn Propagator> = match lowered {
            Lowered::Clause(atoms) => {
                let whole = merged(atoms.iter().copied().chain([!guard]).collect());
                self.choices.extend((atoms.len() > 1).then(|| whole.clone()));
                self.add_clause(whole);
                return self.branch(guard).clauses.push(atoms);
            }
            Lowered::Pair(pair, _) => Box::new(pair),
            Lowered::Different(slots) => Box::new(House { slots }),
            Lowered::Propagator(propagator) => propagator,
        };
        self.branch(guard).propagators.push(propagator);
    }

    fn branch(&mut self, guard: Atom) -> &mut Guarded {
        self.branches.entry(self.left(guard)).or_default()
    }

    /// Gathers the guards into choices that are exhaustive, as far as it can.
    fn add_branches(&mut self) {
        let mut choices = std::mem::take(&mut self.choices);
        let by_word = self.branches.keys().filter(|guard| is_single(guard.mask)).chunk_by(|guard| guard.slot);
        let values = by_word.into_iter().filter_map(|(slot, guards)| {
            let mask = self.masks[slot as usize];
            (mask.count_ones() > 2 && 2 * guards.count() > mask.count_ones() as usize)
                .then(|| bits(mask).map(|place| Atom { slot, mask: 1 << place }).collect_vec())
        });
        choices.splice(0..0, values.collect_vec());
        for choice in choices {
            let guards =
                choice.into_iter().map(|atom| self.left(atom)).filter(|atom| atom.mask != 0).collect_vec();
            let guarding = guards.iter().filter(|guard| self.branches.contains_key(guard)).count();
            if guarding > 1 && guarding + 1 >= guards.len() {
                let branch = |guard| self.branches.remove(&guard).unwrap_or_default().under(guard);
                let branches = guards.into_iter().map(branch).collect();
                self.wire(Box::new(Disjunction { branches, is_exhaustive: true }), PROPAGATOR_TIGHTNESS);
            }
        }
        for (guard, Guarded { propagators, .. }) in std::mem::take(&mut self.branches) {
            if !propagators.is_empty() {
                let branches = vec![Branch { guard, atoms: vec![], propagators }];
                self.wire(Box::new(Disjunction { branches, is_exhaustive: false }), 0.0);
            }
        }
    }

    fn add_clause(&mut self, mut atoms: Vec<Atom>) {
        if atoms.iter().any(|&atom| self.left(!atom).mask == 0) {
            return;
        }
        atoms.retain(|&atom| self.left(atom).mask != 0);
        match atoms[..] {
            [] => self.is_possible = false,
            [only] => self.masks[only.slot as usize] &= only.mask,
            _ => {
                let clause = (atoms.len() > 2).then_some(self.network.clauses.len() as u32);
                for (&Atom { slot, mask }, &other) in atoms.iter().circular_tuple_windows() {
                    self.network.watchers[slot as usize].watches.push(Watch { mask, other, clause });
                    self.network.tightness[slot as usize] += CLAUSE_TIGHTNESS;
                }
                self.network.clauses.extend(clause.map(|_| atoms.into()));
            }
        }
    }

    /// `tightness` is shared among the propagator's words.
    fn wire(&mut self, propagator: Box<dyn Propagator>, tightness: f32) {
        let mut scope = propagator.scope();
        scope.sort_unstable();
        scope.dedup();
        scope.retain(|&slot: &Slot| !is_single(self.masks[slot as usize]));
        let (queue, is_idempotent) = (propagator.cost() as usize, propagator.is_idempotent());
        for &slot in &scope {
            let propagators = &mut self.network.watchers[slot as usize].propagators[queue];
            propagators.push(self.network.propagators.len() as u32);
            self.network.tightness[slot as usize] += tightness / scope.len() as f32;
        }
        self.network.propagators.push(Scheduled { propagator, scope: scope.into(), queue, is_idempotent });
    }
}

/// What one guard requires. The clauses are also posted by themselves, with the guard's negation.
#[derive(Default)]
struct Guarded {
    clauses: Vec<Vec<Atom>>,
    propagators: Vec<Box<dyn Propagator>>,
}

impl Guarded {
    fn under(self, guard: Atom) -> Branch {
        let (units, longer): (Vec<_>, Vec<_>) = self.clauses.into_iter().partition(|atoms| atoms.len() == 1);
        let clauses = longer.into_iter().map(|atoms| Box::new(Clause { atoms }) as Box<dyn Propagator>);
        Branch {
            guard,
            atoms: units.concat(),
            propagators: self.propagators.into_iter().chain(clauses).collect(),
        }
    }
}
