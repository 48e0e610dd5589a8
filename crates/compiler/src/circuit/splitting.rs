//! Splits a test on one small number, the pivot, on which its terms depend. Each case is then simpler, and
//! is often the same as a case of another test.

use std::collections::BTreeMap;
use std::sync::Arc;

use clausoku_language::puzzle::Number;
use itertools::Itertools;

use super::form::{Built, Form};
use super::nodes::{Definition, Quantity, Support, Truth};
use super::operation::Operation;
use super::records::{Case, Selection};
use super::store::Circuit;
use crate::rewrites::Rewrite;

/// A sum is split if so many of its terms are tables over the pivot and one other quantity.
const FEWEST_TANGLED: usize = 4;
const MOST_CASES: usize = 16;

/// A choice among more values than a word of the search holds is compared case by case, to this depth of choices.
const WIDE: usize = 64;
const DEEPEST: usize = 3;

impl Circuit {
    /// The form of the case that holds. A comparison with it will be made case by case.
    pub fn selection(&mut self, pivot: Form, mut cases: Vec<Case>) -> Built<Form> {
        let total = Form::sum(cases.iter().map(|(.., form)| form))?;
        for (.., form) in &mut cases {
            *form = self.shared(form)?;
        }
        if let Some(total) = self.merged(&total, None)?.as_constant() {
            let adds_up = self.equal(&Form::sum(cases.iter().map(|(.., form)| form))?, &total.into())?;
            self.lemmas.push(adds_up);
        }
        let first_new = self.quantities.len();
        let chosen = self.choice(cases.iter().map(|(_, holds, form)| (*holds, form.clone())).collect())?;
        if let Some(quantity) = chosen.as_quantity().filter(|quantity| quantity.index() >= first_new)
            && let Definition::Implicit(_) = self.info(quantity).definition
        {
            self.selections.insert(quantity, Arc::new(Selection { pivot: Some(pivot), depth: 1, cases }));
        }
        Ok(chosen)
    }

    /// Notes the cases of a new choice, so that an equation with a wide one needs no variable for it.
    pub(super) fn note_choice(&mut self, chosen: Quantity, cases: &[(Truth, Form)]) {
        if self.rewrites.pays(Rewrite::Split, self.values(chosen).len() > WIDE) {
            let inner = cases
                .iter()
                .flat_map(|(_, form)| &form.terms)
                .filter_map(|(quantity, _)| self.selections.get(quantity));
            let depth = 1 + inner.map(|inner| inner.depth).max().unwrap_or(0);
            let cases = cases.iter().map(|(holds, form)| (Number::ZERO, *holds, form.clone())).collect();
            self.selections.insert(chosen, Arc::new(Selection { pivot: None, depth, cases }));
        }
    }

    /// The test of a form in which just one term is a selection.
    pub(super) fn by_selection(&mut self, test: Operation, form: &Form) -> Built<Option<Truth>> {
        let selected = form.terms.iter().filter_map(|(quantity, _)| self.selections.get_key_value(quantity));
        let Ok((&quantity, selection)) = selected.exactly_one() else { return Ok(None) };
        if selection.pivot.is_none() && (test != Operation::IsZero || selection.depth > DEEPEST) {
            return Ok(None);
        }
        let (selection, mut each) = (Arc::clone(selection), Vec::new());
        // The last case also stands in where none holds, so that the selection is always one number.
        let (last, others) = (selection.cases.len() - 1, selection.cases.iter().rev().skip(1));
        let otherwise = self.all(others.map(|&(_, holds, _)| !holds));
        for (place, (value, holds, case)) in selection.cases.iter().enumerate() {
            let settled = selection.pivot.as_ref().and_then(|pivot| form.replacing(pivot, &(*value).into()));
            let Some(settled) = settled.as_ref().unwrap_or(form).replacing(&quantity.into(), case) else {
                return Ok(None);
            };
            let passes = self.test(test, &settled)?;
            each.push(self.implies(if place == last { otherwise } else { *holds }, passes));
        }
        Ok(Some(self.all(each)))
    }

    fn inputs(&self, quantity: Quantity) -> Support {
        self.info(quantity).view.as_ref().map_or_else(|| [quantity].into_iter().collect(), |view| view.inputs)
    }

    /// The test of a sum of tables, each over one pivot and one other quantity at most.
    pub(super) fn by_pivot(&mut self, test: Operation, form: &Form) -> Built<Option<Truth>> {
        let quantities = || form.terms.iter().map(|(quantity, _)| *quantity);
        let tangled = || quantities().filter(|&quantity| self.inputs(quantity).len() > 1);
        let weighty = tangled().filter(|&quantity| !self.is_flag(quantity)).count();
        let is_pivot = |pivot: &Quantity| {
            self.values(*pivot).len() <= MOST_CASES
                && self.info(*pivot).view.is_none()
                && tangled().map(|quantity| self.inputs(quantity)).all(|inputs| {
                    inputs.len() == 2
                        && inputs.contains(pivot)
                        && inputs.iter().all(|&input| self.info(input).view.is_none())
                })
        };
        let first =
            tangled().next().filter(|_| self.rewrites.pays(Rewrite::Split, weighty >= FEWEST_TANGLED));
        let Some(pivot) = first.and_then(|first| self.inputs(first).into_iter().find(is_pivot)) else {
            return Ok(None);
        };
        let mut each = Vec::new();
        for (place, &value) in Arc::clone(self.values(pivot)).iter().enumerate() {
            let (holds, case) =
                (self.equal(&pivot.into(), &value.into())?, self.merged(form, Some((pivot, place)))?);
            let passes = self.test(test, &case)?;
            each.push(self.implies(holds, passes));
        }
        Ok(Some(self.all(each)))
    }

    /// The same sum with one term for all the tables over one quantity, where a pivot may be `fixed` at a place.
    fn merged(&mut self, form: &Form, fixed: Option<(Quantity, usize)>) -> Built<Form> {
        let (mut groups, mut parts) = (BTreeMap::<Support, Form>::new(), vec![Form::from(form.constant)]);
        let pivot = fixed.map(|(pivot, _)| pivot);
        for &(quantity, coefficient) in &form.terms {
            let others: Support =
                self.inputs(quantity).into_iter().filter(|&input| Some(input) != pivot).collect();
            match others.len() {
                ..2 => groups.entry(others).or_insert_with(|| 0.into()).terms.push((quantity, coefficient)),
                _ => parts.push(Form::from(quantity).times(coefficient)?),
            }
        }
        for (others, group) in groups {
            let column = self.number_column(&group, &pivot.into_iter().chain(others).collect_vec())?;
            let rows = column.chunks(self.tuples(&others)).nth(fixed.map_or(0, |(_, place)| place));
            parts.push(self.form_of_column(rows.unwrap_or_default().to_vec(), &others)?);
        }
        Form::sum(&parts)
    }
}
