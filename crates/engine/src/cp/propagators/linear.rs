//! Any linear constraint, by the bounds of its terms.

use clausoku_encodings::model::{Domain, Model, Relation, Term};
use itertools::Itertools;

use crate::cp::propagator::{Propagator, fails, widen_by_trial};
use crate::cp::store::{Atom, Mask, Slot, Store, View, atom, bits, mask_of};

pub(in crate::cp) struct Linear {
    /// What each atom adds where it holds, which is positive. The heaviest come first.
    flags: Vec<(Atom, i128)>,
    multiples: Vec<Multiple>,
    relation: Relation,
    bound: i128,
    /// Whether each term has a word to itself.
    is_plain: bool,
}

struct Multiple {
    view: View,
    values: Domain,
    coefficient: i64,
}

impl Multiple {
    fn at(&self, place: usize) -> i128 {
        i128::from(self.coefficient) * i128::from(self.values[place])
    }

    fn bounds(&self, store: &Store) -> Option<(i128, i128)> {
        let (low, high) = self.view.ends(&store.masks)?;
        Some(if self.coefficient > 0 { (self.at(low), self.at(high)) } else { (self.at(high), self.at(low)) })
    }
}

impl Linear {
    pub fn new(model: &Model, views: &[View], terms: &[Term], relation: Relation, bound: i64) -> Self {
        let mut this =
            Self { flags: vec![], multiples: vec![], relation, bound: bound.into(), is_plain: true };
        for &term in terms {
            match term {
                Term::Scaled(0, _) | Term::Indicator(0, _) => {}
                Term::Indicator(weight @ 1.., literal) => {
                    this.flags.push((atom(views, literal), weight.into()))
                }
                Term::Indicator(weight, literal) => {
                    this.flags.push((!atom(views, literal), -i128::from(weight)));
                    this.bound -= i128::from(weight);
                }
                Term::Scaled(coefficient, var) => {
                    let (view, values) = (views[var.index()], model.domain(var).clone());
                    this.multiples.push(Multiple { view, values, coefficient });
                }
            }
        }
        this.flags.sort_by_key(|(_, weight)| -*weight);
        let scope = this.scope();
        this.is_plain = scope.len() == this.flags.len() + this.multiples.len() && scope.iter().all_unique();
        this
    }

    fn range(&self, store: &Store) -> Option<(i128, i128)> {
        let (mut least, mut most) = (0, 0);
        for &(atom, weight) in &self.flags {
            let mask = store.mask(atom.slot);
            least += if mask & !atom.mask == 0 { weight } else { 0 };
            most += if mask & atom.mask != 0 { weight } else { 0 };
        }
        for term in &self.multiples {
            let (low, high) = term.bounds(store)?;
            (least, most) = (least + low, most + high);
        }
        Some((least, most))
    }

    /// The sum times `sign` is too large, with `slack` to spare. Restores what that pays for.
    fn spend(&self, store: &mut Store, root: &[Mask], sign: i128, mut slack: i128) {
        for &(atom, weight) in self.flags.iter().rev() {
            let (raising, slot) = (if sign > 0 { atom } else { !atom }, atom.slot as usize);
            let cost = if store.entails(raising) && root[slot] & !raising.mask != 0 { weight } else { 0 };
            store.masks[slot] = root[slot] & if cost <= slack { !0 } else { raising.mask };
            slack -= if cost <= slack { cost } else { 0 };
        }
        for is_last_pass in [false, true] {
            for term in &self.multiples {
                let slot = term.view.first as usize;
                let least = |mask: Mask| bits(mask).map(|place| sign * term.at(place)).min().unwrap_or(0);
                let now = least(store.masks[slot]);
                let spent = if is_last_pass || now - least(root[slot]) <= slack { slack } else { 0 };
                store.masks[slot] =
                    mask_of(bits(root[slot]).filter(|&place| sign * term.at(place) >= now - spent));
                slack -= now - least(store.masks[slot]);
            }
        }
    }

    /// Where just one term can still vary, it must not make up the `missing` amount above the least sum.
    fn avoid(&self, store: &mut Store, missing: i128, width: i128) -> bool {
        let is_open = |atom: Atom| store.allows(atom) && store.allows(!atom);
        if let Some(&(atom, weight)) = self.flags.iter().find(|(atom, _)| is_open(*atom)) {
            return weight != width
                || (missing != 0 && missing != weight)
                || store.require(if missing == 0 { atom } else { !atom });
        }
        width > 0
            && self.multiples.iter().all(|term| match term.bounds(store) {
                Some((low, high)) if high - low == width => {
                    store.retain(term.view, |place| term.at(place) != low + missing)
                }
                _ => true,
            })
    }
}

impl Propagator for Linear {
    fn widen(&self, store: &mut Store, root: &[Mask], open: &[Slot]) -> bool {
        match self.range(store).filter(|_| self.is_plain && self.relation != Relation::NotEqual) {
            Some((least, _)) if least > self.bound => self.spend(store, root, 1, least - self.bound - 1),
            Some((_, most)) if most < self.bound && self.relation == Relation::Equal => {
                self.spend(store, root, -1, self.bound - most - 1)
            }
            _ => return widen_by_trial(|store| fails(self, store), store, root, open),
        }
        true
    }

    fn run(&self, store: &mut Store) -> bool {
        let Some((least, most)) = self.range(store) else { return false };
        // How far the sum may rise from its least, and fall from its greatest.
        let (rise, fall) = (self.bound - least, most - self.bound);
        let fall = match self.relation {
            Relation::NotEqual => return rise < 0 || fall < 0 || self.avoid(store, rise, most - least),
            Relation::AtMost => most - least,
            Relation::Equal => fall,
        };
        if rise < 0 || fall < 0 {
            return false;
        }
        for &(atom, weight) in self.flags.iter().take_while(|(_, weight)| *weight > rise.min(fall)) {
            if store.allows(atom)
                && store.allows(!atom)
                && !store.require(if weight > rise { !atom } else { atom })
            {
                return false;
            }
        }
        self.multiples.iter().all(|term| {
            term.bounds(store).is_some_and(|(low, high)| {
                high - low <= rise.min(fall)
                    || store.retain(term.view, |place| (high - fall..=low + rise).contains(&term.at(place)))
            })
        })
    }

    fn scope(&self) -> Vec<Slot> {
        let multiples = self.multiples.iter().flat_map(|term| term.view.slots());
        self.flags.iter().map(|(atom, _)| atom.slot).chain(multiples).collect()
    }
}
