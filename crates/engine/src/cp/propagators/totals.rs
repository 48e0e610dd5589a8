//! A sum with a fixed total, of terms whose values have gaps, which bounds would see little of.
//!
//! The totals that the first terms can reach are a word of bits. One pass forward and one back leave just the
//! places that lie on a way to the total (Trick, "A Dynamic Programming Approach for Consistency and
//! Propagation for Knapsack Constraints", 2003).

use clausoku_encodings::model::{Model, Term};
use itertools::Itertools;

use crate::cp::propagator::Propagator;
use crate::cp::store::{Slot, Store, View, bits};

const MOST_TERMS: usize = 12;

pub(in crate::cp) struct Totals {
    /// Each word, with what each of its places adds beyond the least.
    terms: Vec<(Slot, Vec<u8>)>,
    total: u8,
}

impl Totals {
    /// `None` unless the terms are a few multiples of different words, some with gaps, and the total is in reach of a word.
    pub fn new(model: &Model, views: &[View], terms: &[Term], bound: i64) -> Option<Self> {
        let scaled =
            |term: &Term| if let Term::Scaled(weight, var) = *term { Some((weight, var)) } else { None };
        let terms: Vec<_> =
            (terms.len() <= MOST_TERMS).then(|| terms.iter().map(scaled).collect::<Option<_>>())??;
        let has_gaps = |values: &[i64]| values.windows(2).any(|pair| pair[0] + 1 < pair[1]);
        let suit = terms.iter().any(|&(_, var)| has_gaps(model.domain(var)))
            && terms.iter().all(|(_, var)| views[var.index()].is_narrow())
            && terms.iter().map(|(_, var)| var).all_unique();
        let (mut total, mut words) = (suit.then_some(i128::from(bound))?, Vec::new());
        for (weight, var) in terms {
            let addends = model.domain(var).iter().map(|&value| i128::from(weight) * i128::from(value));
            let least = addends.clone().min()?;
            total -= least;
            words.push((
                views[var.index()].first,
                addends.map(|addend| (addend - least).min(127) as u8).collect(),
            ));
        }
        (0..127).contains(&total).then_some(Self { terms: words, total: total as u8 })
    }
}

impl Propagator for Totals {
    fn run(&self, store: &mut Store) -> bool {
        let (mut before, mut reached) = ([0; MOST_TERMS], 1u128);
        for ((slot, addends), before) in self.terms.iter().zip(&mut before) {
            *before = reached;
            reached = bits(store.mask(*slot)).fold(0, |all, place| all | reached << addends[place]);
        }
        store.work += 8 * self.terms.len() as u64;
        let mut wanted = 1u128 << self.total;
        self.terms.iter().zip(before).rev().all(|((slot, addends), before)| {
            let (mut kept, after) = (0, std::mem::take(&mut wanted));
            for place in bits(store.mask(*slot)) {
                let starts = after >> addends[place] & before;
                (wanted, kept) = (wanted | starts, kept | u64::from(starts != 0) << place);
            }
            store.keep(*slot, kept)
        })
    }

    fn scope(&self) -> Vec<Slot> {
        self.terms.iter().map(|(slot, _)| *slot).collect()
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
