//! Comparisons of forms, each as the simplest gate that says it: a constant, a table, a clause or
//! a linear constraint.

use clausoku_language::puzzle::Number;
use clausoku_language::source::Diagnostic;
use itertools::Itertools;
use num_integer::Integer;
use smallvec::SmallVec;

use super::form::{Built, Form, common_denominator, exact};
use super::nodes::{Gate, Quantity, Support, Truth};
use super::operation::Operation;
use super::shapes::Side;
use super::store::Circuit;
use crate::rewrites::Rewrite;

/// The most tuples in a table over three quantities.
pub(super) const SMALL_TRIPLE: usize = 1024;

const LARGEST_SUM: i128 = 1 << 62;

impl Circuit {
    pub fn equal(&mut self, a: &Form, b: &Form) -> Built<Truth> {
        self.compare(Operation::IsZero, a, b)
    }

    pub fn at_most(&mut self, a: &Form, b: &Form) -> Built<Truth> {
        self.compare(Operation::IsAtMostZero, a, b)
    }

    pub fn less(&mut self, a: &Form, b: &Form) -> Built<Truth> {
        self.compare(Operation::IsNegative, a, b)
    }

    fn compare(&mut self, test: Operation, a: &Form, b: &Form) -> Built<Truth> {
        let Some((sides, support)) = self.plain_sides(a, b) else {
            if let Some(truth) = self.in_dictionary_order(test, a, b)? {
                return Ok(truth);
            }
            let (a, b) = (self.shared_if_common(a, b)?, self.shared_if_common(b, a)?);
            return self.test(test, &a.minus(&b)?);
        };
        let key = (test, sides);
        let shape = match self.comparisons.get(&key) {
            Some(&shape) => shape,
            None => {
                let shape = self.shape(test, &[&a.minus(b)?], &support)?.defined;
                *self.comparisons.entry(key).or_insert(shape)
            }
        };
        self.work += 4;
        Ok(self.truth_of(&shape, &support))
    }

    /// For the commonest comparisons, which are of a quantity with an integer or with another.
    fn plain_sides(&self, a: &Form, b: &Form) -> Option<([Side; 2], Support)> {
        let is_plain = |quantity: &Quantity| {
            self.info(*quantity).view.is_none()
                && (self.selections.is_empty() || !self.selections.contains_key(quantity))
        };
        let plain = |form: &Form| form.as_quantity().filter(is_plain);
        let whole = |form: &Form| Some(Side::Whole(form.as_constant()?.whole()?));
        let side = |quantity: Quantity, is_first| Side::Quantity(self.info(quantity).domain, is_first);
        let alone = |quantity| tinyvec::array_vec!([Quantity; 3] => quantity);
        match (plain(a), plain(b)) {
            (Some(a), None) => Some(([side(a, true), whole(b)?], alone(a))),
            (None, Some(b)) => Some(([whole(a)?, side(b, true)], alone(b))),
            (Some(a), Some(b)) if a != b => {
                let support = tinyvec::array_vec!([Quantity; 3] => a.min(b), a.max(b));
                self.is_small_pair(&support).then(|| ([side(a, a < b), side(b, b < a)], support))
            }
            _ => None,
        }
    }

    /// Whether `form` passes a test that takes `cost` steps, if it is one plain quantity and that is cheap.
    pub fn satisfies(&mut self, form: &Form, cost: usize, test: impl Fn(Number) -> bool) -> Option<Truth> {
        let quantity = form.as_quantity().filter(|&quantity| self.info(quantity).view.is_none())?;
        let values = Some(self.values(quantity)).filter(|values| values.len() * cost <= SMALL_TRIPLE)?;
        let support = tinyvec::array_vec!([Quantity; 3] => quantity);
        let shape = self.truth_shape(values.iter().copied().map(test).collect(), &support);
        Some(self.truth_of(&shape, &support))
    }

    pub(super) fn test(&mut self, test: Operation, form: &Form) -> Built<Truth> {
        if let Some(constant) = form.as_constant() {
            return Ok(test.on(constant, constant)?.is_some().into());
        }
        if !self.selections.is_empty()
            && let Some(truth) = self.by_selection(test, form)?
        {
            return Ok(truth);
        }
        match self.support_for_test(form) {
            Some(support) => {
                let shape = self.shape(test, &[form], &support)?.defined;
                Ok(self.truth_of(&shape, &support))
            }
            None => self.by_pivot(test, form)?.map_or_else(|| self.linear(test, form), Ok),
        }
    }

    /// A plain sum of three stays linear, but a triple that is tangled already becomes a table.
    fn support_for_test(&self, form: &Form) -> Option<Support> {
        let is_tangled = || {
            form.terms.iter().any(|(quantity, _)| {
                self.info(*quantity).view.as_ref().is_some_and(|view| view.inputs.len() > 1)
            })
        };
        let suits =
            |base: &Support| self.is_small_pair(base) || (self.tuples(base) <= SMALL_TRIPLE && is_tangled());
        self.base_support(&[form])
            .filter(suits)
            .or_else(|| self.direct_support(&[form]).filter(|direct| self.is_small_pair(direct)))
    }

    fn linear(&mut self, test: Operation, form: &Form) -> Built<Truth> {
        let coefficients = self.scaled_coefficients(form)?;
        let multiple = common_denominator(coefficients.iter().copied())?;
        let wholes: Vec<i64> = coefficients
            .iter()
            .map(|coefficient| exact(coefficient.checked_mul(multiple)).map(Number::numerator))
            .try_collect()?;
        let divisor =
            wholes.iter().fold(0, |divisor, whole| if divisor == 1 { 1 } else { whole.gcd(&divisor) });
        let target = exact(
            form.constant
                .negated()
                .checked_mul(multiple)
                .and_then(|target| target.checked_div(divisor.into())),
        )?;
        let terms =
            form.terms.iter().zip(wholes).map(|(term, whole)| (term.0, whole / divisor)).collect_vec();
        match (test, target.whole()) {
            (Operation::IsZero, None) => Ok(Truth::FALSE),
            (Operation::IsZero, Some(target)) => self.integer_linear(terms, true, target),
            (Operation::IsAtMostZero, _) => self.integer_linear(terms, false, target.floor()),
            _ => self.integer_linear(terms, false, target.ceiling() - 1),
        }
    }

    fn integer_linear(&mut self, mut terms: Vec<(Quantity, i64)>, equal: bool, bound: i64) -> Built<Truth> {
        let (mut least, mut most, mut reach) = (0, 0, i128::from(bound).abs());
        for &(quantity, coefficient) in &terms {
            let (values, scale) = (self.values(quantity), self.scale(quantity).unwrap_or(1));
            let addend = |value: Number| i128::from(value.times_whole(scale)) * i128::from(coefficient);
            let (a, b) = (addend(values[0]), addend(values[values.len() - 1]));
            (least, most, reach) = (least + a.min(b), most + a.max(b), reach + a.abs().max(b.abs()));
            if reach > LARGEST_SUM {
                return Err(Diagnostic::overflow());
            }
        }
        let (slack, shortfall) = (i128::from(bound) - least, most - i128::from(bound));
        if slack < 0 || (equal && shortfall < 0) || (!equal && shortfall <= 0) {
            return Ok((slack >= 0 && !equal).into());
        }
        if terms.iter().all(|(quantity, _)| self.is_flag(*quantity)) {
            let smallest =
                terms.iter().map(|(_, coefficient)| i128::from(*coefficient).abs()).min().unwrap_or(1);
            let mut each = |raises: bool| {
                let flags = terms
                    .iter()
                    .map(|&(flag, weight)| self.is_set(flag).negated_if((weight > 0) != raises))
                    .collect_vec();
                self.all(flags)
            };
            match equal {
                true if slack == 0 || shortfall == 0 => return Ok(each(shortfall == 0)),
                false if slack < smallest => return Ok(each(false)),
                false if shortfall <= smallest => return Ok(!each(true)),
                _ => {}
            }
        }
        let flip = terms[0].1 < 0;
        terms.iter_mut().filter(|_| flip).for_each(|(_, coefficient)| *coefficient = -*coefficient);
        let bound = if flip { -bound - i64::from(!equal) } else { bound };
        Ok(self.gate(Gate::Linear { terms: terms.into(), equal, bound }, None).negated_if(flip && !equal))
    }

    pub fn all_different(&mut self, forms: &[&Form]) -> Built<Truth> {
        if self.rewrites.pays(Rewrite::Share, forms.len() > 3)
            && forms.iter().any(|form| form.terms.len() > 1)
        {
            let shared: Vec<Form> = forms.iter().map(|form| self.shared(form)).try_collect()?;
            return self.all_differ(&shared.iter().collect_vec());
        }
        self.all_differ(forms)
    }

    fn all_differ(&mut self, forms: &[&Form]) -> Built<Truth> {
        let pattern = |form: &&Form| match form.terms[..] {
            [(quantity, coefficient)] => Some((coefficient, form.constant, self.scale(quantity)?)),
            _ => None,
        };
        if forms.len() > 2 && forms.iter().map(pattern).all_equal_value().is_ok_and(|shared| shared.is_some())
        {
            let mut quantities: SmallVec<[_; 16]> = forms.iter().map(|form| form.terms[0].0).collect();
            return Ok(self.distinct(&mut quantities));
        }
        let clashes: Vec<Truth> =
            forms.iter().tuple_combinations().map(|(a, b)| self.equal(a, b)).try_collect()?;
        Ok(!self.any(clashes))
    }

    /// How many of some truths hold.
    pub fn count(&mut self, truths: impl IntoIterator<Item = Truth>) -> Built<Form> {
        Form::sum(&truths.into_iter().map(|truth| self.indicator(truth)).collect_vec())
    }
}
