//! What values a linear form can take.

use clausoku_language::puzzle::Number;
use itertools::Itertools;

use super::form::{Built, Form, common_denominator, exact};
use super::nodes::{Definition, NARROW, Quantity, Truth};
use super::store::Circuit;

impl Circuit {
    /// The least and greatest values, as if the quantities were independent.
    pub fn bounds(&self, form: &Form) -> Built<(Number, Number)> {
        form.terms.iter().try_fold(
            (form.constant, form.constant),
            |(least, most), &(quantity, coefficient)| {
                let values = self.values(quantity);
                let (a, b) = (
                    exact(values[0].checked_mul(coefficient))?,
                    exact(values[values.len() - 1].checked_mul(coefficient))?,
                );
                Ok((exact(least.checked_add(a.min(b)))?, exact(most.checked_add(a.max(b)))?))
            },
        )
    }

    /// Ascending values among which the form's must be, unless there are more than `limit`.
    pub fn range(&mut self, form: &Form, limit: usize) -> Built<Option<Vec<Number>>> {
        if let Some(quantity) = form.as_quantity() {
            self.work += self.values(quantity).len() as u64;
            return Ok(Some(self.values(quantity))
                .filter(|values| values.len() <= limit)
                .map(|values| values.to_vec()));
        }
        let mut sums = vec![form.constant];
        for &(quantity, coefficient) in &form.terms {
            let values = self.values(quantity);
            let pairs = sums.len() * values.len();
            if pairs > 256 * limit {
                return Ok(None);
            }
            let add = |(sum, value): (&Number, &Number)| {
                exact(value.checked_mul(coefficient).and_then(|addend| sum.checked_add(addend)))
            };
            sums = sums.iter().cartesian_product(values.iter()).map(add).try_collect()?;
            sums.sort();
            sums.dedup();
            self.work += pairs as u64;
            if sums.len() > limit {
                return Ok(None);
            }
        }
        Ok(Some(sums))
    }

    /// The same number with at most one term, unless it has too many values.
    pub fn narrowed(&mut self, form: &Form) -> Built<Option<Form>> {
        if form.terms.len() <= 1 {
            return Ok(Some(form.clone()));
        }
        let varying = Form { constant: Number::ZERO, ..form.clone() };
        if !self.sums.contains_key(&varying) {
            let Some(values) = self.range(&varying, NARROW)? else { return Ok(None) };
            let sum = self.free(&values);
            let tie = self.equal(&varying, &sum.into())?;
            self.tie(sum, tie);
            self.sums.insert(varying.clone(), sum);
        }
        Ok(Some(Form { constant: form.constant, ..self.sums[&varying].into() }))
    }

    pub(super) fn tie(&mut self, quantity: Quantity, requirement: Truth) {
        self.quantities[quantity.index()].definition = Definition::Implicit(requirement);
    }

    /// The coefficient of each quantity once that is scaled to integers.
    pub(super) fn scaled_coefficients(&self, form: &Form) -> Built<Vec<Number>> {
        let scaled = |&(quantity, coefficient): &(Quantity, Number)| {
            exact(self.scale(quantity).and_then(|scale| coefficient.checked_div(scale.into())))
        };
        let mut coefficients = Vec::with_capacity(form.terms.len());
        for term in &form.terms {
            coefficients.push(scaled(term)?);
        }
        Ok(coefficients)
    }

    /// A positive factor that makes the form an integer on every answer.
    pub(super) fn denominator(&self, form: &Form) -> Built<Number> {
        common_denominator(self.scaled_coefficients(form)?.into_iter().chain([form.constant]))
    }
}
