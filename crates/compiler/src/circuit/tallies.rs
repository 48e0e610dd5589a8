//! Counts and sums that get a quantity of their own, and those that are lifted from cells to their digits.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use clausoku_language::puzzle::Number;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::form::{Built, Form};
use super::nodes::{Gate, Quantity, Truth};
use super::store::Circuit;
use crate::rewrites::Rewrite;

/// The most values of a sum that is shared, so that it fits a word of the search and a table with another.
const MOST_SHARED: usize = 64;

/// The terms of a sum, and the comparisons of it, from which sharing saves more than it hides.
const LONG_SUM: usize = 6;
const OFTEN: usize = 3;

/// A solver soon counts fewer by itself, and gains little where more holes than this are spare.
const MANY_PIGEONS: usize = 8;
const MOST_SPARE_HOLES: usize = 2;

impl Circuit {
    /// The same number as one term, if it has few values.
    pub fn shared(&mut self, form: &Form) -> Built<Form> {
        let is_few = form.terms.len() > 1
            && self.rewrites.has(Rewrite::Share)
            && (self.sums.contains_key(&Form { constant: Number::ZERO, ..form.clone() })
                || self.range(form, MOST_SHARED).is_ok_and(|range| range.is_some()));
        let narrowed = if is_few { self.narrowed(form).ok().flatten() } else { None };
        Ok(narrowed.unwrap_or_else(|| form.clone()))
    }

    /// One term for a long sum that depends on choices, once it has often been compared with `other` unknowns.
    pub(super) fn shared_if_common<'f>(&mut self, sum: &'f Form, other: &Form) -> Built<Cow<'f, Form>> {
        let is_chosen =
            |&(quantity, _): &(Quantity, _)| self.is_flag(quantity) || self.info(quantity).view.is_some();
        let is_long =
            sum.terms.len() >= LONG_SUM && !other.terms.is_empty() && sum.terms.iter().all(is_chosen);
        if !is_long || !self.rewrites.has(Rewrite::Share) {
            return Ok(Cow::Borrowed(sum));
        }
        let times = *self.compared.entry(sum.clone()).and_modify(|times| *times += 1).or_insert(1);
        let is_named = self.sums.contains_key(&Form { constant: Number::ZERO, ..sum.clone() });
        let is_common =
            times >= OFTEN && (is_named || (times == OFTEN && self.range(sum, 2 * MOST_SHARED)?.is_some()));
        Ok(if is_common { self.narrowed(sum)? } else { None }.map_or(Cow::Borrowed(sum), Cow::Owned))
    }

    /// What follows by counting if the quantities differ, where those with the lowest or the highest values nearly
    /// use them up (Hall's theorem). Which values each such group takes is then a question of its own.
    pub fn pigeonholes(&mut self, quantities: &[Quantity]) -> Built<Truth> {
        let is_mixed = !quantities.iter().map(|&quantity| self.info(quantity).domain).all_equal();
        if !is_mixed || !self.rewrites.pays(Rewrite::Lift, quantities.len() >= MANY_PIGEONS) {
            return Ok(Truth::TRUE);
        }
        let mut lemmas = Vec::new();
        for from_top in [false, true] {
            let far_end = |&quantity: &Quantity| match (from_top, &self.values(quantity)[..]) {
                (true, values) => values[0].negated(),
                (false, values) => values[values.len() - 1],
            };
            let sorted =
                quantities.iter().map(|quantity| (far_end(quantity), *quantity)).sorted().collect_vec();
            let (mut holes, mut pigeons) = (BTreeSet::new(), 0);
            for alike in sorted.chunk_by(|a, b| a.0 == b.0) {
                holes.extend(alike.iter().flat_map(|&(_, quantity)| self.values(quantity).iter().copied()));
                pigeons += alike.len();
                if pigeons < 2 || holes.len() > pigeons + MOST_SPARE_HOLES {
                    continue;
                }
                let mut taken = Vec::new();
                for &value in &holes {
                    let takes = |&(_, quantity): &(_, Quantity)| self.equal(&quantity.into(), &value.into());
                    let takers: Vec<Truth> = sorted.iter().map(takes).try_collect()?;
                    let is_taken = self.any(takers[..pigeons].iter().copied());
                    lemmas.extend(takers[pigeons..].iter().map(|&other| self.or(!is_taken, !other)));
                    taken.push(is_taken);
                }
                let count = self.count(taken)?;
                lemmas.push(self.at_most(&(pigeons as i64).into(), &count)?);
            }
        }
        Ok(self.all(lemmas))
    }

    /// A quantity and a place, if `truth` is a conjunction that says, among other things, that it takes that place.
    fn takings(&self, truth: Truth) -> Vec<(Quantity, usize)> {
        let taking = |part: Truth| {
            let Gate::Table(support, table) = self.gate_of(part) else { return None };
            let [quantity] = support[..].try_into().ok().filter(|&[only]: &[_; 1]| !self.is_flag(only))?;
            let places = self.table(*table).iter().positions(|&entry| entry != part.is_negated());
            Some((quantity, places.exactly_one().ok()?))
        };
        self.conjuncts(truth).filter(|&part| part != truth).filter_map(taking).collect()
    }

    /// How many of `truths` hold, if each says that its own quantity takes one and the same value. That is how many
    /// of the `houses` have one that holds, so long as they keep their quantities different.
    pub fn count_by_houses(
        &mut self,
        truths: &[Truth],
        mut houses: Vec<Arc<[Quantity]>>,
    ) -> Built<Option<Form>> {
        let value = |&(quantity, place): &(Quantity, usize)| self.values(quantity)[place];
        let Some(wanted) = truths.first().and_then(|&first| self.takings(first).first().map(value)) else {
            return Ok(None);
        };
        let own = |&truth: &Truth| {
            Some((self.takings(truth).into_iter().find(|taking| value(taking) == wanted)?.0, truth))
        };
        let owners: Option<FxHashMap<Quantity, Truth>> = truths.iter().map(own).collect();
        let Some(owners) = owners.filter(|owners| owners.len() == truths.len()) else { return Ok(None) };
        let mut coverings = Vec::new();
        while !houses.is_empty() {
            let (mut left, mut groups) = (owners.clone(), Vec::new());
            houses.retain(|house| {
                let is_taken = |member| owners.contains_key(member) && !left.contains_key(member);
                house.iter().any(is_taken) || {
                    groups.push(house.iter().filter_map(|member| left.remove(member)).collect_vec());
                    false
                }
            });
            groups.retain(|group| !group.is_empty());
            groups.extend(left.into_values().sorted().map(|truth| vec![truth]));
            coverings.extend((groups.len() < truths.len()).then_some(groups));
        }
        let mut counts = Vec::new();
        for groups in coverings.into_iter().min_set_by_key(Vec::len) {
            let each = groups.into_iter().map(|group| self.any(group)).collect_vec();
            counts.push((each.len(), self.count(each)?));
        }
        let Some((most, first)) = counts.first().cloned() else { return Ok(None) };
        if counts.len() == 1 {
            return Ok(Some(first));
        }
        let key = counts.iter().map(|(_, count)| (Truth::TRUE, count.clone())).collect_vec();
        if !self.choices.contains_key(&key) {
            let count = self.free(&(0..=most as i64).map(Number::from).collect_vec());
            let ties: Vec<Truth> =
                counts.iter().map(|(_, each)| self.equal(each, &count.into())).try_collect()?;
            let tie = self.all(ties);
            self.tie(count, tie);
            self.choices.insert(key.clone(), count);
        }
        Ok(Some(self.choices[&key].into()))
    }
}
