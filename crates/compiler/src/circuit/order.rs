//! Compares two numbers that are written in digits as a dictionary would, so that no sum is as wide as they are.

use std::cmp::Reverse;
use std::ops::Not;
use std::sync::Arc;

use clausoku_encodings::global::MOST_WORDS;
use clausoku_language::puzzle::Number;
use itertools::Itertools;

use super::form::{Built, Form};
use super::nodes::{Quantity, Truth};
use super::operation::Operation;
use super::store::Circuit;
use crate::rewrites::Rewrite;

/// The sum of a shorter number is small.
const FEWEST_DIGITS: usize = 3;

impl Circuit {
    /// The test of `a − b`, if both have the same weights and each weight exceeds all that the lighter can make up.
    pub(super) fn in_dictionary_order(
        &mut self,
        test: Operation,
        a: &Form,
        b: &Form,
    ) -> Built<Option<Truth>> {
        let Some(pairs) = self.digit_pairs(a, b) else { return Ok(None) };
        if test == Operation::IsAtMostZero {
            return Ok(self.in_dictionary_order(Operation::IsNegative, b, a)?.map(Not::not));
        }
        let mut rest = Truth::from(test == Operation::IsZero);
        for [a, b] in pairs.iter().rev().map(|pair| pair.map(Form::from)) {
            rest = if test == Operation::IsZero {
                let agree = self.equal(&a, &b)?;
                self.and(agree, rest)
            } else {
                let (is_less, is_greater) = (self.less(&a, &b)?, self.less(&b, &a)?);
                let carries_on = self.or(is_less, rest);
                self.and(!is_greater, carries_on)
            };
        }
        if test == Operation::IsNegative {
            self.precedences.insert(rest, [0, 1].map(|side| pairs.iter().map(|pair| pair[side]).collect()));
        }
        Ok(Some(rest))
    }

    /// How many of `truths` hold, if they compare one word with others whose first letters fill whole `houses`.
    /// Then its own first letter settles all but a few of them.
    pub fn count_by_rank(&mut self, truths: &[Truth], houses: &[Arc<[Quantity]>]) -> Built<Option<Form>> {
        let Some((is_negated, side, words, own)) = self.rivalry(truths) else { return Ok(None) };
        let (lead, length) = (words[own][0], words[own].len());
        let (values, mut leads, mut ties) =
            (Arc::clone(self.values(lead)), words.iter().map(|word| word[0]).counts(), 0);
        for house in houses.iter().filter(|house| house.len() == values.len()) {
            while house.iter().all(|member| leads.get(member).is_some_and(|&times| times > 0)) {
                house.iter().for_each(|member| _ = leads.entry(*member).and_modify(|times| *times -= 1));
                ties += 1;
            }
        }
        if ties * values.len() != words.len()
            || words.len() > MOST_WORDS
            || !self.are_letters(&words.concat())
        {
            return Ok(None);
        }
        let [lower, equal] = self.rank(words.concat(), length, own).map(|count| self.bounded(count, ties));
        let earlier = (0..values.len()).map(|place| Number::from((place * ties) as i64)).collect();
        let lower = self.form_of_column(earlier, &[lead].into_iter().collect())?.plus(&lower?)?;
        let others = Form::from(truths.len() as i64);
        let count = if side == 1 { lower } else { others.minus(&lower)?.minus(&equal?)? };
        Ok(Some(if is_negated { others.minus(&count)? } else { count }))
    }

    /// If all compare one word with others in one way: whether they are negated, that word's side, all the words
    /// in a standard order, and its place among them.
    fn rivalry(&self, truths: &[Truth]) -> Option<(bool, usize, Vec<Vec<Quantity>>, usize)> {
        let is_negated = !self.precedences.contains_key(truths.first()?);
        let pair = |truth: &Truth| self.precedences.get(&truth.negated_if(is_negated));
        let pairs: Vec<_> = truths.iter().map(pair).collect::<Option<_>>()?;
        let side = (0..2).find(|&side| pairs.iter().map(|pair| &pair[side]).all_equal())?;
        let words =
            pairs.iter().map(|pair| &pair[1 - side]).chain([&pairs[0][side]]).sorted().cloned().collect_vec();
        let own = words.iter().position(|word| *word == pairs[0][side])?;
        Some((is_negated, side, words, own))
    }

    /// The same count, which is known to be less than `limit`.
    fn bounded(&mut self, count: Quantity, limit: usize) -> Built<Form> {
        let capped = (0..self.values(count).len()).map(|times| Number::from(times.min(limit - 1) as i64));
        let (capped, is_within) = (capped.collect(), self.less(&count.into(), &(limit as i64).into())?);
        self.lemmas.push(is_within);
        self.form_of_column(capped, &[count].into_iter().collect())
    }

    /// The heaviest come first.
    fn digit_pairs(&self, a: &Form, b: &Form) -> Option<Vec<[Quantity; 2]>> {
        let length = a.terms.len();
        (length > 1 && length == b.terms.len() && a.constant == b.constant && a.terms[0].1 != a.terms[1].1)
            .then_some(())?;
        self.rewrites.pays(Rewrite::Order, length >= FEWEST_DIGITS).then_some(())?;
        let [a, b] = [a, b].map(|form| form.terms.iter().sorted_by_key(|(_, weight)| Reverse(*weight)));
        let (mut pairs, mut lighter) = (Vec::new(), Number::ZERO);
        for (&(a, weight), &(b, other)) in a.zip(b).rev() {
            (weight == other && weight > lighter && [a, b].iter().all(|&digit| self.scale(digit) == Some(1)))
                .then_some(())?;
            let (low, high) = self.values(a).iter().chain(self.values(b).iter()).minmax().into_option()?;
            lighter = lighter.checked_add(weight.checked_mul(high.checked_sub(*low)?)?)?;
            pairs.insert(0, [a, b]);
        }
        Some(pairs)
    }
}
