//! Any linear constraint, by the bounds of its terms.

use clausoku_encodings::model::{Domain, Model, Relation, Term};

use crate::cp::propagator::Propagator;
use crate::cp::store::{Atom, Slot, Store, View, atom};

pub(in crate::cp) struct Linear {
    /// What each atom adds where it holds, which is positive. The heaviest come first.
    flags: Vec<(Atom, i128)>,
    multiples: Vec<Multiple>,
    relation: Relation,
    bound: i128,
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
        let mut this = Self { flags: vec![], multiples: vec![], relation, bound: bound.into() };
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
        this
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
    fn run(&self, store: &mut Store) -> bool {
        let (mut least, mut most) = (0, 0);
        for &(atom, weight) in &self.flags {
            let mask = store.mask(atom.slot);
            least += if mask & !atom.mask == 0 { weight } else { 0 };
            most += if mask & atom.mask != 0 { weight } else { 0 };
        }
        for term in &self.multiples {
            let Some((low, high)) = term.bounds(store) else { return false };
            (least, most) = (least + low, most + high);
        }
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
