//! Numbers that depend on the answer, as linear forms over quantities.

use clausoku_language::puzzle::Number;
use clausoku_language::source::Diagnostic;
use itertools::Itertools;
use num_integer::Integer;
use smallvec::SmallVec;

use super::{Built, Circuit, Definition, NARROW, Quantity, Truth};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Form {
    /// In ascending order of quantities, each once, with no coefficient zero.
    pub terms: SmallVec<[(Quantity, Number); 2]>,
    pub constant: Number,
}

pub(super) fn exact(number: Option<Number>) -> Built<Number> {
    number.ok_or_else(Diagnostic::overflow)
}

impl From<Number> for Form {
    fn from(constant: Number) -> Self {
        Self { terms: SmallVec::new(), constant }
    }
}

impl From<i64> for Form {
    fn from(constant: i64) -> Self {
        Number::from(constant).into()
    }
}

impl From<Quantity> for Form {
    fn from(quantity: Quantity) -> Self {
        Self { terms: smallvec::smallvec![(quantity, Number::ONE)], constant: Number::ZERO }
    }
}

impl Form {
    pub fn as_constant(&self) -> Option<Number> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn as_quantity(&self) -> Option<Quantity> {
        match self.terms[..] {
            [(quantity, coefficient)] if coefficient == Number::ONE && self.constant == Number::ZERO => {
                Some(quantity)
            }
            _ => None,
        }
    }

    /// The sum of some forms, each times a factor.
    pub fn combination<'a>(parts: impl IntoIterator<Item = (Number, &'a Self)>) -> Built<Self> {
        let (mut sum, parts) = (Self::from(0), parts.into_iter());
        sum.terms.reserve_exact(parts.size_hint().0);
        for (factor, form) in parts {
            sum.constant =
                exact(form.constant.checked_mul(factor).and_then(|addend| sum.constant.checked_add(addend)))?;
            for &(quantity, coefficient) in &form.terms {
                sum.terms.push((quantity, exact(coefficient.checked_mul(factor))?));
            }
        }
        if sum.terms.is_sorted_by(|a, b| a.0 < b.0) && sum.terms.iter().all(|term| term.1 != Number::ZERO) {
            return Ok(sum);
        }
        sum.terms.sort_unstable_by_key(|term| term.0);
        for place in 1..sum.terms.len() {
            if sum.terms[place - 1].0 == sum.terms[place].0 {
                let earlier = std::mem::replace(&mut sum.terms[place - 1].1, Number::ZERO);
                sum.terms[place].1 = exact(sum.terms[place].1.checked_add(earlier))?;
            }
        }
        sum.terms.retain(|term| term.1 != Number::ZERO);
        Ok(sum)
    }

    pub fn sum<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Built<Self> {
        Self::combination(parts.into_iter().map(|part| (Number::ONE, part)))
    }

    pub fn plus(&self, other: &Self) -> Built<Self> {
        Self::sum([self, other])
    }

    pub fn minus(&self, other: &Self) -> Built<Self> {
        Self::combination([(Number::ONE, self), (Number::ONE.negated(), other)])
    }

    pub fn times(&self, factor: Number) -> Built<Self> {
        Self::combination([(factor, self)])
    }
}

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
        self.quantities[quantity.0 as usize].definition = Definition::Implicit(requirement);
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

pub(super) fn common_denominator(numbers: impl IntoIterator<Item = Number>) -> Built<Number> {
    let widen = |common: i64, number: Number| match number.denominator() {
        1 => Some(common),
        denominator => common.checked_mul(denominator / common.gcd(&denominator)),
    };
    exact(numbers.into_iter().try_fold(1, widen).map(Number::from))
}
