//! Comparisons of forms, each as the simplest gate that says it: a constant, a table, a clause or
//! a linear constraint.

use itertools::Itertools;
use num_integer::Integer;

use super::form::{common_denominator, exact};
use super::{Built, Circuit, Form, Gate, Operation, Quantity, Support, Truth};
use crate::puzzle::Number;
use crate::source::Diagnostic;

/// The most tuples in a table over three quantities.
pub(super) const SMALL_TRIPLE: usize = 1024;

const LARGEST_SUM: i128 = 1 << 62;

impl Circuit {
    pub fn equal(&mut self, a: &Form, b: &Form) -> Built<Truth> {
        self.test(Operation::IsZero, &a.minus(b)?)
    }

    pub fn at_most(&mut self, a: &Form, b: &Form) -> Built<Truth> {
        self.test(Operation::IsAtMostZero, &a.minus(b)?)
    }

    pub fn less(&mut self, a: &Form, b: &Form) -> Built<Truth> {
        self.test(Operation::IsNegative, &a.minus(b)?)
    }

    fn test(&mut self, test: Operation, form: &Form) -> Built<Truth> {
        if let Some(constant) = form.as_constant() {
            return Ok(test.on(constant, constant)?.is_some().into());
        }
        match self.support_for_test(form) {
            Some(support) => Ok(self.tabulate(test, &[form], &support)?.1),
            None => self.linear(test, form),
        }
    }

    /// A plain sum of three stays linear, but a triple that is tangled already becomes a table.
    fn support_for_test(&self, form: &Form) -> Option<Support> {
        let is_tangled = || {
            form.terms
                .iter()
                .any(|term| self.info(term.0).view.as_ref().is_some_and(|view| view.inputs.len() > 1))
        };
        let suits =
            |base: &Support| self.is_small_pair(base) || (self.tuples(base) <= SMALL_TRIPLE && is_tangled());
        self.base_support(&[form])
            .filter(suits)
            .or_else(|| self.own_support(&[form]).filter(|own| self.is_small_pair(own)))
    }

    fn linear(&mut self, test: Operation, form: &Form) -> Built<Truth> {
        let coefficients = self.scaled_coefficients(form)?;
        let multiple = common_denominator(coefficients.iter().copied())?;
        let wholes: Vec<i64> = coefficients
            .iter()
            .map(|own| exact(own.checked_mul(multiple)).map(Number::numerator))
            .try_collect()?;
        let divisor = wholes.iter().fold(0, |divisor, whole| whole.gcd(&divisor));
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
            let (values, scale) = (self.values(quantity), i128::from(self.scale(quantity).unwrap_or(1)));
            let addend = |value: Number| {
                i128::from(value.numerator())
                    * (scale / i128::from(value.denominator()))
                    * i128::from(coefficient)
            };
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
        if terms.iter().all(|term| self.is_flag(term.0)) {
            let smallest = terms.iter().map(|term| i128::from(term.1).abs()).min().unwrap_or(1);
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
        terms.iter_mut().filter(|_| flip).for_each(|term| term.1 = -term.1);
        let bound = if flip { -bound - i64::from(!equal) } else { bound };
        Ok(self.gate(Gate::Linear { terms: terms.into(), equal, bound }, None).negated_if(flip && !equal))
    }

    pub fn all_different(&mut self, forms: &[Form]) -> Built<Truth> {
        let pattern = |form: &Form| match form.terms[..] {
            [(quantity, coefficient)] => Some((coefficient, form.constant, self.scale(quantity)?)),
            _ => None,
        };
        if forms.len() > 2 && forms.iter().map(pattern).all_equal_value().is_ok_and(|shared| shared.is_some())
        {
            let quantities: std::rc::Rc<[_]> =
                forms.iter().map(|form| form.terms[0].0).sorted_unstable().dedup().collect();
            return Ok(if quantities.len() < forms.len() {
                Truth::FALSE
            } else {
                self.gate(Gate::AllDifferent(quantities), None)
            });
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
