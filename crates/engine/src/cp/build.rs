//! Wires the propagators of a model into a network.

use clausoku_base::{Deadline, Expired};
use clausoku_encodings::model::{Constraint, Model, Posted};
use itertools::Itertools;

use super::agenda::{Agenda, Wake};
use super::cardinalities::Cardinalities;
use super::cause::{Cause, Rule};
use super::diagram::Diagram;
use super::differences::Differences;
use super::guards::{self, Guarded, Guards};
use super::implied::Implied;
use super::lists::Lists;
use super::lower::{Lowered, Lowering, merged};
use super::network::{Arc, Network, Scheduled, Watch, Watchers};
use super::propagation::Propagation;
use super::propagator::{Cost, Propagator};
use super::propagators::{Cage, Conditional, House, OnePart, Pair, Regular, SameValues, Transition};
use super::store::{Atom, Mask, Slot, View, atom, is_single};
use super::tallies::{self, LANES, Seat};

/// What each word of a clause or a pair adds to its tightness, and what the words of a propagator share.
const CLAUSE_TIGHTNESS: f32 = 0.05;
const PAIR_TIGHTNESS: f32 = 0.5;
const HOUSE_TIGHTNESS: f32 = 1.0;
const PROPAGATOR_TIGHTNESS: f32 = 3.0;

/// A diagram with fewer edges is quicker to go through whole than layer by layer.
const LEAST_CHAINED: usize = 300;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Purpose {
    #[default]
    Search,
    /// Each guarded constraint stands alone, so that its reasons are short.
    Learning,
}

impl Network {
    /// Makes the propagators of `model`, and runs them until they remove nothing more.
    pub fn new(model: &Model, deadline: &Deadline) -> Result<Self, Expired> {
        let (views, mut builder) = (View::all(model), Builder { is_first: true, ..Builder::default() });
        builder.masks.reserve(2 * views.len());
        builder.masks.extend(views.iter().flat_map(|view| view.slots().map(|slot| view.full(slot))));
        builder.build(model, views, &Implied::default(), deadline)
    }

    /// The same, where only `masks` are left and with some consequences of the model added.
    pub(super) fn within(
        &self,
        model: &Model,
        masks: &[Mask],
        implied: &Implied,
        purpose: Purpose,
        deadline: &Deadline,
    ) -> Result<Self, Expired> {
        let mut builder = Builder { purpose, masks: masks[..self.words].to_vec(), ..Builder::default() };
        builder.network.cages = self.cages.clone();
        builder.build(model, self.views.clone(), implied, deadline)
    }
}

#[derive(Default)]
struct Builder {
    purpose: Purpose,
    /// Whether no other network has given cages their words.
    is_first: bool,
    network: Network,
    masks: Vec<Mask>,
    is_impossible: bool,
    arcs: Vec<(Slot, Arc)>,
    watches: Vec<(Slot, Watch)>,
    guards: Guards,
    /// The numbers of the clauses that may be choices between guards.
    choices: Vec<usize>,
    /// Words that differ and are no house, and the words of each cage. All ascend.
    groups: Vec<Vec<Slot>>,
    caged: Lists<Slot>,
    /// These are wired last, because they add words.
    diagrams: Vec<(std::sync::Arc<Diagram>, Vec<View>)>,
}

impl Builder {
    fn build(
        mut self,
        model: &Model,
        views: Vec<View>,
        implied: &Implied,
        deadline: &Deadline,
    ) -> Result<Network, Expired> {
        self.make_room();
        let mut lowering = Lowering::new(model, &views, self.masks.clone());
        self.network.differences = self.add_all(&mut lowering, implied, deadline)?;
        self.network.supports = lowering.supports;
        self.network.words = self.masks.len();
        for (diagram, letters) in std::mem::take(&mut self.diagrams) {
            self.add_diagram(diagram, letters);
        }
        for slots in std::mem::take(&mut self.groups) {
            if !(0..self.caged.len()).any(|cage| self.caged[cage] == slots[..]) {
                self.wire(Box::new(House { slots }), HOUSE_TIGHTNESS);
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
        let choices = self.choices.iter().map(|&clause| &self.network.clauses[clause]);
        for disjunction in guards::disjunctions(std::mem::take(&mut self.guards), &self.masks, choices) {
            let tightness = if disjunction.is_exhaustive { PROPAGATOR_TIGHTNESS } else { 0.0 };
            self.network.has_trials = true;
            self.wire(Box::new(disjunction), tightness);
        }
        self.schedule();
        let Self { mut network, masks, is_impossible, arcs, watches, .. } = self;
        (network.views, network.arcs, network.watches) =
            (views, Lists::grouped(masks.len(), &arcs), Lists::grouped(masks.len(), &watches));
        if !is_impossible {
            network.start = Propagation::start(&network, masks, deadline)?;
        }
        Ok(network)
    }

    /// For the words that have been added to the masks.
    fn make_room(&mut self) {
        self.network.watchers.resize(self.masks.len(), Watchers::default());
        self.network.tightness.resize(self.masks.len(), 0.0);
    }

    fn add_all(
        &mut self,
        lowering: &mut Lowering,
        implied: &Implied,
        deadline: &Deadline,
    ) -> Result<Differences, Expired> {
        let (views, posted) = (lowering.views, lowering.model.constraints());
        let (mut groups, mut cardinalities) = (Lists::with_capacity(64, 512), Cardinalities::default());
        let mut waiting = Vec::with_capacity(posted.len() + implied.sums.len());
        for (number, Posted { constraint, guard, .. }) in posted.iter().enumerate() {
            if number % 256 == 255 {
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
                (Some(Lowered::Clause(atoms)), None) if atoms.len() == 1 => self.add_clause(&atoms, false),
                (lowered, _) => {
                    match (&lowered, guard) {
                        (Some(Lowered::Different(slots)), None) => groups.push(slots.iter().copied()),
                        (Some(Lowered::Pair(ends, true)), None) => groups.push(ends.map(|(slot, _)| slot)),
                        _ => {}
                    }
                    waiting.push((Some(number), constraint, lowered, guard));
                }
            }
        }
        let differences = Differences::new(self.masks.len(), (0..groups.len()).map(|group| &groups[group]));
        waiting.extend(implied.sums.iter().map(|sum| (None, sum, None, None)));
        for (done, (number, constraint, lowered, guard)) in waiting.into_iter().enumerate() {
            if done % 256 == 255 {
                deadline.check()?;
            }
            let lowered = lowered.or_else(|| lowering.linear(constraint, &self.masks, &differences));
            let lowered = lowered.expect("a constraint waits for differences or it does not");
            if let (Lowered::Different(_), Some(guard), Constraint::AllDifferent(vars)) =
                (&lowered, guard, constraint)
            {
                self.add_under(Box::new(lowering.distinct(vars)), Some(guard));
            }
            match guard {
                Some(guard) => self.add_guarded(lowered, guard, lowering),
                None => self.add(lowered, number),
            }
        }
        for (cardinality, guard) in cardinalities.into_propagators(&differences) {
            self.add_under(Box::new(cardinality), guard);
        }
        Ok(differences)
    }

    fn left(&self, atom: Atom) -> Atom {
        Atom { mask: atom.mask & self.masks[atom.slot as usize], ..atom }
    }

    /// `number` is that of the constraint, if the model states it.
    fn add(&mut self, lowered: Lowered, number: Option<usize>) {
        match lowered {
            Lowered::Clause(atoms) => self.add_clause(&atoms, true),
            Lowered::Pair([a, b], _) => {
                for ((from, supports), (to, back)) in [(a, b), (b, a)] {
                    let cause = Cause::new(Rule::Arc, self.arcs.len() as u32);
                    self.arcs.push((from, Arc { to, cause, supports }));
                    self.network.reverse_arcs.push(Arc { to: from, cause, supports: back });
                    self.network.watchers[from as usize].has_arcs = true;
                    self.network.tightness[from as usize] += PAIR_TIGHTNESS;
                }
            }
            Lowered::Different(slots) => self.add_different(slots),
            Lowered::Cage(cage) => self.add_cage(cage, number),
            Lowered::Word(diagram, letters) => self.diagrams.push((diagram, letters)),
            Lowered::Propagator(propagator) => self.add_under(propagator, None),
        }
    }

    /// What the peers of its words do not see to already.
    fn add_different(&mut self, mut slots: Vec<Slot>) {
        let Network { watchers, houses, tightness, .. } = &mut self.network;
        let values = slots.iter().fold(0, |union, &slot| union | self.masks[slot as usize]);
        let has_room = |&slot: &Slot| {
            let houses = &watchers[slot as usize].houses;
            houses.len() < houses.capacity()
        };
        let is_house = slots.len() == values.count_ones() as usize && values >> LANES == 0;
        match Seat::new(houses.len(), 0) {
            _ if slots.len() <= 2 || 2 * slots.len() <= values.count_ones() as usize => {}
            Some(_) if is_house && slots.iter().all(has_room) => {
                for (position, &slot) in slots.iter().enumerate() {
                    watchers[slot as usize].houses.extend(Seat::new(houses.len(), position));
                    tightness[slot as usize] += HOUSE_TIGHTNESS / slots.len() as f32;
                }
                houses.push(tallies::House { slots, values });
            }
            _ => {
                slots.sort_unstable();
                self.groups.push(slots);
            }
        }
    }

    fn add_cage(&mut self, mut cage: Cage, number: Option<usize>) {
        self.caged.push(cage.slots.iter().copied());
        if let Some(number) = number.filter(|_| self.is_first && cage.count > 1) {
            self.network.cages.push((number, self.masks.len() as Slot));
            self.masks.push((1 << cage.count) - 1);
            self.make_room();
        }
        let cages = &self.network.cages;
        let place = number.and_then(|number| cages.binary_search_by_key(&number, |(number, _)| *number).ok());
        cage.word = place.map(|place| cages[place].1);
        self.wire(Box::new(cage), PROPAGATOR_TIGHTNESS);
    }

    fn add_diagram(&mut self, diagram: std::sync::Arc<Diagram>, letters: Vec<View>) {
        if diagram.edges() < LEAST_CHAINED || !letters.iter().all(|view| view.is_narrow()) {
            return self.wire(Box::new(Regular::new(diagram, letters)), PROPAGATOR_TIGHTNESS);
        }
        let letters = letters.iter().map(|view| view.first).collect_vec();
        let chain = Transition::chain(&diagram, &letters, &mut self.masks);
        self.make_room();
        chain.into_iter().for_each(|link| self.wire(Box::new(link), 0.0));
        letters.iter().for_each(|&slot| {
            self.network.tightness[slot as usize] += PROPAGATOR_TIGHTNESS / letters.len() as f32
        });
    }

    fn add_guarded(&mut self, lowered: Lowered, guard: Atom, lowering: &Lowering) {
        let propagator: Box<dyn Propagator> = match lowered {
            Lowered::Clause(atoms) => {
                self.add_clause(&merged([&atoms[..], &[!guard]].concat()), atoms.len() > 1);
                match atoms[..] {
                    _ if self.purpose == Purpose::Learning => {}
                    [only] => self.guarded(guard).atoms.push(only),
                    _ => self.guarded(guard).clauses.push(atoms),
                }
                return;
            }
            Lowered::Pair(ends, _) => Box::new(Pair(
                ends.map(|(slot, supports)| (slot, lowering.supports[supports as usize].clone())),
            )),
            Lowered::Different(slots) => Box::new(House { slots }),
            Lowered::Cage(cage) => Box::new(cage),
            Lowered::Word(diagram, letters) => Box::new(Regular::new(diagram, letters)),
            Lowered::Propagator(propagator) => propagator,
        };
        self.add_under(propagator, Some(guard));
    }

    fn add_under(&mut self, propagator: Box<dyn Propagator>, guard: Option<Atom>) {
        match (guard, self.purpose) {
            (None, _) => self.wire(propagator, PROPAGATOR_TIGHTNESS),
            (Some(guard), Purpose::Search) => self.guarded(guard).propagators.push(propagator),
            (Some(guard), Purpose::Learning) => self.wire(Box::new(Conditional { guard, propagator }), 0.0),
        }
    }

    fn guarded(&mut self, guard: Atom) -> &mut Guarded {
        self.guards.entry(self.left(guard)).or_default()
    }

    fn add_clause(&mut self, atoms: &[Atom], may_be_choice: bool) {
        if atoms.iter().any(|&atom| self.left(!atom).mask == 0) {
            return;
        }
        let atoms: smallvec::SmallVec<[Atom; 8]> =
            atoms.iter().copied().filter(|&atom| self.left(atom).mask != 0).collect();
        match atoms[..] {
            [] => self.is_impossible = true,
            [only] => self.masks[only.slot as usize] &= only.mask,
            _ => {
                let (number, is_binary) = (self.network.clauses.len(), atoms.len() == 2);
                let cause = Cause::new(Rule::Clause, number as u32);
                for (&Atom { slot, mask }, &other) in atoms.iter().zip(atoms[1..].iter().chain(&atoms[..1])) {
                    self.watches.push((slot, Watch { mask, other, cause, is_binary }));
                    self.network.watchers[slot as usize].has_watches = true;
                    self.network.tightness[slot as usize] += CLAUSE_TIGHTNESS;
                }
                self.choices.extend(may_be_choice.then_some(number));
                self.network.clauses.push(atoms.iter().copied());
            }
        }
    }

    /// `tightness` is shared among the propagator's words.
    fn wire(&mut self, propagator: Box<dyn Propagator>, tightness: f32) {
        let mut scope = propagator.scope();
        scope.sort_unstable();
        scope.dedup();
        scope.retain(|&slot: &Slot| !is_single(self.masks[slot as usize]));
        scope
            .iter()
            .for_each(|&slot| self.network.tightness[slot as usize] += tightness / scope.len() as f32);
        let is_idempotent = propagator.is_idempotent();
        self.network.propagators.push(Scheduled { propagator, scope, is_idempotent });
    }

    /// Numbers the propagators, and notes which of them each word wakes. The layers of a diagram stay in order.
    fn schedule(&mut self) {
        let Network { propagators, watchers, .. } = &mut self.network;
        propagators.sort_by_cached_key(|Scheduled { propagator, scope, .. }| match propagator.cost() {
            Cost::Layer => (Cost::Layer, 0),
            cost => (cost, scope.len()),
        });
        let mut wakes: Vec<(Slot, Wake)> = Vec::new();
        let mut last_wakes = vec![0; if propagators.len() > Agenda::FIRST { watchers.len() } else { 0 }];
        for (number, scheduled) in propagators.iter().enumerate() {
            for slot in scheduled.scope.iter().map(|&slot| slot as usize) {
                let wake = Wake::of(number);
                if number < Agenda::FIRST {
                    watchers[slot].first_wakes |= 1 << number;
                } else if watchers[slot].has_wakes && wakes[last_wakes[slot]].1.block == wake.block {
                    wakes[last_wakes[slot]].1.members |= wake.members;
                } else {
                    (watchers[slot].has_wakes, last_wakes[slot]) = (true, wakes.len());
                    wakes.push((slot as Slot, wake));
                }
            }
        }
        self.network.wakes = Lists::grouped(last_wakes.len(), &wakes);
    }
}
