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
        Self { terms: SmallVec::from_buf_and_len([(quantity, Number::ONE); 2], 1), constant: Number::ZERO }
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
            sum.add(factor, form)?;
        }
        sum.in_order()
    }

    /// Adds a multiple of `other`, and leaves the terms to be put [in order](Self::in_order).
    #[inline]
    pub fn add(&mut self, factor: Number, other: &Self) -> Built<()> {
        self.constant =
            exact(other.constant.checked_mul(factor).and_then(|addend| self.constant.checked_add(addend)))?;
        for &(quantity, coefficient) in &other.terms {
            self.terms.push((quantity, exact(coefficient.checked_mul(factor))?));
        }
        Ok(())
    }

    pub fn in_order(mut self) -> Built<Self> {
        let terms = &mut self.terms[..];
        if terms.is_sorted_by(|a, b| a.0 < b.0)
            && terms.iter().all(|(_, coefficient)| *coefficient != Number::ZERO)
        {
            return Ok(self);
        }
        terms.sort_unstable_by_key(|(quantity, _)| *quantity);
        for place in 1..terms.len() {
            if terms[place - 1].0 == terms[place].0 {
                let earlier = std::mem::replace(&mut terms[place - 1].1, Number::ZERO);
                terms[place].1 = exact(terms[place].1.checked_add(earlier))?;
            }
        }
        self.terms.retain(|(_, coefficient)| *coefficient != Number::ZERO);
        Ok(self)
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

    pub fn coefficient(&self, quantity: Quantity) -> Option<Number> {
        let place = self.terms.binary_search_by_key(&quantity, |(quantity, _)| *quantity).ok()?;
        Some(self.terms[place].1)
    }

    /// The same with `new` for `old`, if it holds a multiple of all the terms of that.
    pub fn replacing(&self, old: &Self, new: &Self) -> Option<Self> {
        let ratio = |&(quantity, coefficient): &(Quantity, Number)| {
            self.coefficient(quantity)?.checked_div(coefficient)
        };
        let factor = ratio(old.terms.first()?)
            .filter(|&factor| old.terms.iter().all(|term| ratio(term) == Some(factor)))?;
        Self::combination([(Number::ONE, self), (factor.negated(), old), (factor, new)]).ok()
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
