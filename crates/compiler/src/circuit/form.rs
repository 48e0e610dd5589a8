//! Numbers that depend on the answer, as linear forms over quantities.

use clausoku_language::puzzle::Number;
use clausoku_language::source::Diagnostic;
use num_integer::Integer;
use smallvec::SmallVec;

use super::nodes::Quantity;

pub(crate) type Built<T> = Result<T, Diagnostic>;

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
        if sum.terms.is_sorted_by(|a, b| a.0 < b.0)
            && sum.terms.iter().all(|(_, coefficient)| *coefficient != Number::ZERO)
        {
            return Ok(sum);
        }
        sum.terms.sort_unstable_by_key(|(quantity, _)| *quantity);
        for place in 1..sum.terms.len() {
            if sum.terms[place - 1].0 == sum.terms[place].0 {
                let earlier = std::mem::replace(&mut sum.terms[place - 1].1, Number::ZERO);
                sum.terms[place].1 = exact(sum.terms[place].1.checked_add(earlier))?;
            }
        }
        sum.terms.retain(|(_, coefficient)| *coefficient != Number::ZERO);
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

pub(super) fn common_denominator(numbers: impl IntoIterator<Item = Number>) -> Built<Number> {
    let widen = |common: i64, number: Number| match number.denominator() {
        1 => Some(common),
        denominator => common.checked_mul(denominator / common.gcd(&denominator)),
    };
    exact(numbers.into_iter().try_fold(1, widen).map(Number::from))
}
