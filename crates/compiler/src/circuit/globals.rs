//! Gates for the constraints on lists of letters, and the quantities that they define.
//!
//! Letters are quantities with one domain that are no tables over others. Each method takes from one to
//! [`MOST_PLACES`] of them, with no more values than that.

use std::sync::Arc;

use clausoku_encodings::global::{Global, MOST_PLACES};
use clausoku_language::puzzle::Number;
use clausoku_language::source::Diagnostic;
use itertools::Itertools;

use super::form::{Built, Form, exact};
use super::nodes::{Definition, Gate, Quantity, Truth};
use super::store::Circuit;

/// Stands for the quantities that a constraint defines, until they are made.
const RESULT: Quantity = Quantity::FIRST;

impl Circuit {
    /// Whether there are some quantities, and they can be letters together. Two values are better left to clauses.
    pub fn are_letters(&self, quantities: &[Quantity]) -> bool {
        let Some(&first) = quantities.first() else { return false };
        let is_alike = |&other: &Quantity| {
            self.info(other).domain == self.info(first).domain && self.info(other).view.is_none()
        };
        (3..=MOST_PLACES).contains(&self.values(first).len())
            && self.scale(first).is_some()
            && quantities.iter().all(is_alike)
    }

    pub fn global(&mut self, global: Global<Quantity>) -> Truth {
        self.work += global.parts()[0].len() as u64;
        self.gate(Gate::Global(Arc::new(global)), None)
    }

    /// New quantities over `domains` for the last variables of `pattern`, unless it has been seen before.
    fn define(&mut self, pattern: Global<Quantity>, domains: &[usize]) -> Vec<Quantity> {
        if let Some(known) = self.defined.get(&pattern) {
            return known.clone();
        }
        let results =
            domains.iter().map(|&domain| self.quantity(domain, Definition::Free, None)).collect_vec();
        let mut all = pattern.parts().concat();
        all.splice(all.len() - results.len().., results.iter().copied());
        let mut all = all.into_iter();
        let tie = self.global(pattern.map(|quantity| all.next().unwrap_or(quantity)));
        results.iter().for_each(|&result| self.tie(result, tie));
        self.defined.insert(pattern, results.clone());
        results
    }

    fn counts_to(&mut self, most: usize) -> usize {
        self.domain(&(0..=most as i64).map(Number::from).collect_vec())
    }

    /// The letter at `position`, if that is a quantity over successive integers plus an integer. Where it
    /// lies outside the list, the result is any value.
    pub fn element(&mut self, letters: &[Quantity], position: &Form) -> Option<Quantity> {
        let index = Form { constant: Number::ZERO, ..position.clone() }.as_quantity()?;
        let values = self.values(index);
        let least =
            values[0].checked_add(position.constant)?.whole().filter(|least| least.unsigned_abs() < 64)?;
        let is_run = values.windows(2).all(|pair| pair[0].checked_add(Number::ONE) == Some(pair[1]));
        let (skipped, first) = (least.max(0) as usize, (-least).max(0) as usize);
        let room = values.len().checked_sub(first).filter(|_| is_run && values.len() <= MOST_PLACES)?;
        let letters = letters.iter().copied().skip(skipped).take(room).collect_vec();
        let domain = self.info(*letters.get(2)?).domain;
        Some(self.define(Global::Element { letters, index, first, result: RESULT }, &[domain])[0])
    }

    pub fn extreme(&mut self, mut letters: Vec<Quantity>, greatest: bool) -> Quantity {
        letters.sort_unstable();
        letters.dedup();
        let domain = self.info(letters[0]).domain;
        self.define(Global::Extreme { letters, result: RESULT, greatest }, &[domain])[0]
    }

    /// For each of their values, how many of the letters take it.
    pub fn counts(&mut self, mut letters: Vec<Quantity>) -> Vec<Quantity> {
        letters.sort_unstable();
        let domains = vec![self.counts_to(letters.len()); self.values(letters[0]).len()];
        self.define(Global::Counts { letters, counts: vec![RESULT; domains.len()] }, &domains)
    }

    /// How many of the letters exceed all before them, and `ground`.
    pub fn records(&mut self, letters: Vec<Quantity>, ground: Option<Number>) -> Quantity {
        let floor = self.values(letters[0]).partition_point(|&value| Some(value) <= ground);
        let domain = self.counts_to(letters.len());
        self.define(Global::Records { letters, floor, count: RESULT }, &[domain])[0]
    }

    /// The first letter that is less than the one before it, and whether there is one.
    pub fn first_drop(&mut self, letters: Vec<Quantity>) -> Built<(Quantity, Truth)> {
        // The greatest value is less than none, so it can stand for there being no such letter.
        let (domain, values) = (self.info(letters[0]).domain, self.values(letters[0]));
        let greatest = values[values.len() - 1];
        let drop = self.define(Global::Drop { letters, result: RESULT }, &[domain])[0];
        Ok((drop, !self.equal(&drop.into(), &greatest.into())?))
    }

    /// Of the other words that start as the word `own` does, how many are lower and how many are equal.
    pub fn rank(&mut self, letters: Vec<Quantity>, length: usize, own: usize) -> [Quantity; 2] {
        let domain = self.counts_to(letters.len() / length - 1);
        let counts =
            self.define(Global::Rank { letters, length, own, lower: RESULT, equal: RESULT }, &[domain; 2]);
        [counts[0], counts[1]]
    }

    /// For each of their values, whether one of the letters takes it. These may be any number.
    pub fn shown(&mut self, mut letters: Vec<Quantity>) -> Vec<Truth> {
        letters.sort_unstable();
        letters.dedup();
        let (places, group) = (self.values(letters[0]).len(), Arc::<[Quantity]>::from(letters));
        self.work += group.len() as u64;
        (0..places).map(|place| self.gate(Gate::Shows(Arc::clone(&group), place), None)).collect()
    }

    /// A constraint that defines nothing in simpler gates, so that it can be denied.
    pub fn spell_global(&mut self, global: &Global<Quantity>) -> Built<Truth> {
        let letters = global.parts()[0].iter().map(|&letter| Form::from(letter)).collect_vec();
        let mut each = Vec::new();
        match *global {
            Global::Counts { ref letters, ref counts } => {
                for (own, &count) in self.counts(letters.clone()).into_iter().zip(counts) {
                    each.push(self.equal(&own.into(), &count.into())?);
                }
            }
            Global::Covers { ref letters, ref classes } => {
                for class in classes {
                    let places = (0..self.values(letters[0]).len()).filter(|place| class >> place & 1 == 1);
                    let shown: Vec<Truth> =
                        places.map(|place| self.spell_shows(letters, place)).try_collect()?;
                    each.push(self.any(shown));
                }
            }
            Global::DifferentWords { length, .. } => {
                for (one, other) in letters.chunks(length).tuple_combinations() {
                    let same: Vec<Truth> =
                        one.iter().zip(other).map(|(a, b)| self.equal(a, b)).try_collect()?;
                    each.push(!self.all(same));
                }
            }
            Global::Filling { letters: ref quantities, total } => {
                let total =
                    exact(Number::from(total).checked_div(self.scale(quantities[0]).unwrap_or(1).into()))?;
                let ends =
                    [false, true].map(|greatest| Form::from(self.extreme(quantities.clone(), greatest)));
                let mut are_ends = Vec::new();
                for letter in &letters {
                    let either = [self.equal(letter, &ends[0])?, self.equal(letter, &ends[1])?];
                    are_ends.push(self.any(either));
                }
                each.push(self.all_different(&letters.iter().collect_vec())?);
                for (i, j) in (0..letters.len()).tuple_combinations() {
                    let is_filled = self.equal(&Form::sum(&letters[i + 1..j])?, &total.into())?;
                    each.push(self.any([!are_ends[i], !are_ends[j], is_filled]));
                }
            }
            _ => return Err(Diagnostic::ill_typed()),
        }
        Ok(self.all(each))
    }

    /// That one of a group takes the value at `place`, in simpler gates.
    pub fn spell_shows(&mut self, group: &[Quantity], place: usize) -> Built<Truth> {
        let value = self.values(group[0])[place].into();
        let takers: Vec<Truth> =
            group.iter().map(|&letter| self.equal(&letter.into(), &value)).try_collect()?;
        Ok(self.any(takers))
    }
}
