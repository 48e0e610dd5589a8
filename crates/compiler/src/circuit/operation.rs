//! The operations on numbers, as they act on constants.

use std::ops::RangeInclusive;

use clausoku_language::formula::Arithmetic;
use clausoku_language::puzzle::Number;
use num_integer::Integer;

use super::form::{Built, exact};

/// A partial function of one or two numbers. A test is one that is defined just where it is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    IsZero,
    IsAtMostZero,
    IsNegative,
    Arithmetic(Arithmetic),
    /// Division in an expression tree, which must leave no remainder.
    WholeQuotient,
    /// A power in an expression tree: the exponent is not negative. It may have a size past which the
    /// result is known to solve nothing, and is left undefined so that it cannot overflow.
    WholePower(Option<i64>),
}

impl Operation {
    /// For a comparison with zero, the signs of the numbers that pass it.
    pub fn signs(self) -> Option<RangeInclusive<i64>> {
        match self {
            Self::IsZero => Some(0..=0),
            Self::IsAtMostZero => Some(-1..=0),
            Self::IsNegative => Some(-1..=-1),
            _ => None,
        }
    }

    #[inline]
    pub fn on(self, a: Number, b: Number) -> Built<Option<Number>> {
        let test = |holds: bool| holds.then_some(Number::ZERO);
        let wholes = a.whole().zip(b.whole());
        Ok(match self {
            Self::IsZero => test(a == Number::ZERO),
            Self::IsAtMostZero => test(a.numerator() <= 0),
            Self::IsNegative => test(a.numerator() < 0),
            Self::WholeQuotient => {
                wholes.filter(|(a, b)| *b != 0 && a.is_multiple_of(b)).map(|(a, b)| (a / b).into())
            }
            Self::WholePower(largest) => match (wholes.filter(|(_, b)| *b >= 0), largest) {
                (None, _) => None,
                (Some((_, b)), None) => Some(exact(a.checked_pow(b))?),
                (Some((_, b)), Some(largest)) => {
                    a.checked_pow(b).filter(|power| power.abs() <= largest.into())
                }
            },
            Self::Arithmetic(operation) => match operation {
                Arithmetic::Add => Some(exact(a.checked_add(b))?),
                Arithmetic::Subtract => Some(exact(a.checked_sub(b))?),
                Arithmetic::Multiply => Some(exact(a.checked_mul(b))?),
                Arithmetic::Divide => (b != Number::ZERO).then(|| exact(a.checked_div(b))).transpose()?,
                Arithmetic::Modulo => wholes.filter(|(_, b)| *b > 0).map(|(a, b)| a.rem_euclid(b).into()),
                Arithmetic::Power => {
                    let exponent = b.whole().filter(|&b| b >= 0 || a != Number::ZERO);
                    exponent.map(|b| exact(a.checked_pow(b))).transpose()?
                }
                Arithmetic::Absolute => Some(a.abs()),
                Arithmetic::Floor => Some(a.floor().into()),
                Arithmetic::Prime => {
                    test(a.whole().and_then(|a| a.try_into().ok()).is_some_and(primal_check::miller_rabin))
                }
            },
        })
    }
}
