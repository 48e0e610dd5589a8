//! Chooses the next decision: the word with the most conflicts for each value that it has left
//! (Boussemart, Hemery, Lecoutre and Saïs, "Boosting Systematic Search by Weighting Constraints",
//! ECAI 2004). A value also has a weight of its own, from the conflicts that followed taking it. That
//! counts only while the value is left, and the heaviest is tried first.

use std::hash::BuildHasher;

use clausoku_encodings::model::Var;
use rustc_hash::FxBuildHasher;

use super::goal::Goal;
use super::values::ValueWeights;
use crate::cp::network::Network;
use crate::cp::propagation::Propagation;
use crate::cp::store::{Atom, Change, Mask, Slot, Store, is_single, lowest};
use crate::cp::tallies::{House, Tally, places, with_at_most};

/// The weight of a word before any conflict, for each unit of its tightness.
const FIRST_WEIGHT: f32 = 4.0;

/// What a conflict adds to the word that was decided, and what each group of suspects shares.
const DECISION_BLAME: f32 = 0.3;
const SHARED_BLAME: f32 = 1.5;

/// What a conflict adds to the value that was decided, and what the values that followed from it share.
const VALUE_BLAME: f32 = 1.0;
const SHARED_VALUE_BLAME: f32 = 12.0;

/// How much a value with two homes gains from its own weights.
const BILOCAL_FAVOUR: f32 = 2.5;

/// How much more it is worth to decide which set a cage holds than to decide one of its words.
const SET_FAVOUR: f32 = 2.0;

/// The failure of a propagator over more words than this says nothing about any one of them.
const WIDEST_BLAMED: usize = 40;

/// How much more each conflict counts than the one before.
const RECENCY: f32 = 1.001;

/// Weights are scaled down when a conflict would add more than this.
const LARGEST_BUMP: f32 = 1e20;

/// The part of a word's weight that goes to each of its values, with a little more where they are few.
const fn share(mask: Mask) -> f32 {
    1.0 / (mask.count_ones() as f32 - 0.5)
}

/// The same for the words of most puzzles.
static SHARES: [f32; 1 << 9] = {
    let (mut shares, mut mask) = ([0.0; 1 << 9], 0);
    while mask < shares.len() {
        shares[mask] = share(mask as Mask);
        mask += 1;
    }
    shares
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Compared,
    Leading,
    /// Decided last, in an order that changes only at a restart, and lowest value first, which leaves a guard false.
    Helper,
}

/// A tier, and how many of the words at its start may still be open.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    tier: usize,
    open: usize,
}

pub(super) struct Branching {
    roles: Vec<Role>,
    pub compared: Vec<Slot>,
    /// Each is used up before the next. The last holds the helpers.
    tiers: [Vec<Slot>; 3],
    weights: Vec<f32>,
    /// Empty until the first conflict.
    values: Vec<ValueWeights>,
    bump: f32,
    /// The words from here on are those of cages.
    first_set: usize,
    pub cursor: Cursor,
    /// Whether the compared words have a tier of their own.
    pub is_strict: bool,
    /// Whether the compared words were all fixed at the last choice.
    pub is_settled: bool,
}

impl Branching {
    pub fn new(network: &Network, goal: &Goal) -> Self {
        let slots = |var: &Var| network.views[var.index()].slots();
        let mut roles = vec![Role::Helper; network.words];
        goal.leading.iter().flat_map(slots).for_each(|slot| roles[slot as usize] = Role::Leading);
        roles[network.words - network.cages.len()..].fill(Role::Leading);
        let is_new =
            |&slot: &Slot| std::mem::replace(&mut roles[slot as usize], Role::Compared) != Role::Compared;
        let mut compared = Vec::with_capacity(goal.compared.len());
        goal.compared.iter().flat_map(slots).filter(is_new).for_each(|slot| compared.push(slot));
        let noise = |slot: usize| (FxBuildHasher.hash_one((goal.seed, slot)) % 1024) as f32 / 1024.0;
        let weight = |(slot, tightness): (usize, &f32)| {
            FIRST_WEIGHT * (0.01 + tightness + if goal.seed == 0 { 0.0 } else { noise(slot) })
        };
        let mut this = Self {
            weights: network.tightness[..network.words].iter().enumerate().map(weight).collect(),
            values: vec![],
            first_set: network.words - network.cages.len(),
            roles,
            compared,
            tiers: [Vec::with_capacity(network.words), vec![], vec![]],
            bump: 1.0,
            cursor: Cursor::default(),
            is_strict: false,
            is_settled: false,
        };
        this.reset(false);
        this
    }

    /// Adds the tightness of a stronger network.
    pub fn adopt(&mut self, network: &Network) {
        self.weights.iter_mut().zip(&network.tightness).for_each(|(weight, tightness)| *weight += tightness);
    }

    /// Starts again at the root.
    pub fn reset(&mut self, becomes_strict: bool) {
        self.is_strict |= becomes_strict;
        self.tiers.iter_mut().for_each(Vec::clear);
        for (slot, &role) in self.roles.iter().enumerate().rev() {
            let tier = if role == Role::Leading && !self.is_strict { Role::Compared } else { role };
            self.tiers[tier as usize].push(slot as Slot);
        }
        if !self.values.is_empty() {
            let weight = |&slot: &Slot| self.weights[slot as usize].to_bits();
            self.tiers[Role::Helper as usize].sort_by_key(weight);
        }
        self.cursor = Cursor { tier: 0, open: self.tiers[0].len() };
    }

    pub fn is_compared(&self, slot: Slot) -> bool {
        self.roles[slot as usize] == Role::Compared
    }

    /// Whether another word may be decided before a compared one.
    pub fn may_stray(&self) -> bool {
        !self.is_strict && self.tiers[0].len() > self.compared.len()
    }

    pub fn compared_part(&self, masks: &[Mask]) -> Box<[Mask]> {
        self.compared.iter().map(|&slot| masks[slot as usize]).collect()
    }

    /// The reverse of that, with every other word empty.
    pub fn with_compared_part(&self, part: &[Mask]) -> Vec<Mask> {
        let mut masks = vec![0; self.roles.len()];
        self.compared.iter().zip(part).for_each(|(&slot, &mask)| masks[slot as usize] = mask);
        masks
    }

    pub fn leading(&self) -> impl Iterator<Item = Slot> {
        (0..).zip(&self.roles).filter(|(_, role)| **role != Role::Helper).map(|(slot, _)| slot)
    }

    /// Notes a conflict: the last decision, the changes since, and the scope of the
    /// propagator that failed. A helper whose decision fails will lead after the next restart.
    pub fn blame(&mut self, decided: Option<Atom>, changes: &[Change], scope: &[Slot]) {
        let words = self.roles.len() as Slot;
        let count = changes.iter().map(|change| usize::from(change.slot < words)).sum::<usize>();
        self.values.resize(self.roles.len(), ValueWeights::default());
        if let Some(Atom { slot, mask }) = decided {
            self.values[slot as usize].add(mask, self.bump * VALUE_BLAME);
            self.weights[slot as usize] += self.bump * DECISION_BLAME;
            self.roles[slot as usize] = self.roles[slot as usize].min(Role::Leading);
        }
        let each = |words: usize| self.bump * SHARED_BLAME / words as f32;
        let (for_change, for_scope) = (each(count), each(scope.len()));
        let for_value = [0.0, self.bump * SHARED_VALUE_BLAME / count as f32];
        let values = &mut self.values[..self.weights.len()];
        for change in changes {
            if let Some(weight) = self.weights.get_mut(change.slot as usize) {
                *weight += for_change;
                values[change.slot as usize]
                    .add(change.after, for_value[usize::from(is_single(change.after))]);
            }
        }
        if scope.len() <= WIDEST_BLAMED {
            scope
                .iter()
                .filter(|&&slot| slot < words)
                .for_each(|&slot| self.weights[slot as usize] += for_scope);
        }
        self.bump *= RECENCY;
        if self.bump > LARGEST_BUMP {
            self.weights.iter_mut().for_each(|weight| *weight /= LARGEST_BUMP);
            self.values.iter_mut().for_each(|weights| weights.divide(LARGEST_BUMP));
            self.bump /= LARGEST_BUMP;
        }
    }

    /// `None` if every word is fixed.
    pub fn choose(&mut self, state: &mut Propagation, houses: &[House]) -> Option<Atom> {
        let (store, tallies) = (&mut state.store, &state.tallies);
        self.is_settled = true;
        let slot = loop {
            let Cursor { tier, open } = self.cursor;
            if tier == Role::Helper as usize {
                self.cursor.open =
                    self.tiers[tier][..open].iter().rposition(|&slot| !is_single(store.mask(slot)))? + 1;
                break self.tiers[tier][self.cursor.open - 1];
            }
            store.work += open as u64;
            match self.heaviest(store) {
                Some(slot) => break slot,
                None => self.cursor = Cursor { tier: tier + 1, open: self.tiers[tier + 1].len() },
            }
        };
        let mask = store.mask(slot);
        let Some(values) = self.values.get(slot as usize).filter(|_| self.cursor.tier == 0) else {
            return Some(Atom { slot, mask: lowest(mask) });
        };
        let better = (mask.count_ones() > 2)
            .then(|| self.bilocal(store, houses, tallies, 2.0 * self.score(slot, store)));
        Some(better.flatten().unwrap_or(Atom { slot, mask: values.heaviest(mask) }))
    }

    #[inline(always)]
    fn score(&self, slot: Slot, store: &Store) -> f32 {
        let mask = store.mask(slot);
        let of_values = self.values.get(slot as usize).map_or(0.0, |values| values.total(mask));
        let share = SHARES.get(mask as usize).copied().unwrap_or_else(|| share(mask));
        (self.weights[slot as usize] + of_values)
            * if slot as usize >= self.first_set { SET_FAVOUR * share } else { share }
    }

    /// A value with just two homes in a house, if they weigh more than `least`.
    fn bilocal(
        &self,
        store: &mut Store,
        houses: &[House],
        tallies: &[Tally],
        mut least: f32,
    ) -> Option<Atom> {
        let mut best = None;
        for (house, &tally) in houses.iter().zip(tallies) {
            for value in places(with_at_most(tally.homes, 2)).map(|place| 1 << place) {
                store.work += 4;
                let homes = house.homes(store, value);
                let [a, b] = [homes.trailing_zeros(), homes.ilog2()].map(|home| house.slots[home as usize]);
                if a == b {
                    continue;
                }
                let weights = [a, b].map(|slot| self.weights[slot as usize]);
                let slot = if weights[0] >= weights[1] { a } else { b };
                let of_value = self.values[a as usize].of(value) + self.values[b as usize].of(value);
                let weight = (weights[0] + weights[1]) / 2.0 + BILOCAL_FAVOUR * of_value;
                if weight > least && self.roles[slot as usize] == Role::Compared {
                    (least, best) = (weight, Some(Atom { slot, mask: value }));
                }
            }
        }
        best
    }

    /// The best word of the current tier. Those that are fixed move past the cursor on the way.
    fn heaviest(&mut self, store: &Store) -> Option<Slot> {
        let tier = &mut self.tiers[self.cursor.tier][..self.cursor.open];
        let mut open = 0;
        for place in 0..tier.len() {
            let slot = tier[place];
            tier.swap(open, place);
            open += usize::from(!is_single(store.mask(slot)));
        }
        self.cursor.open = open;
        let (tier, mut best) = (&self.tiers[self.cursor.tier], 0);
        for &slot in &tier[..open] {
            let score = self.score(slot, store);
            // The bits of floats that are not negative order as the floats do.
            best = best.max(u64::from(score.to_bits()) << Slot::BITS | u64::from(!slot));
        }
        self.is_settled &= tier[..open].iter().all(|&slot| self.roles[slot as usize] != Role::Compared);
        (open > 0).then_some(!(best as Slot))
    }
}
