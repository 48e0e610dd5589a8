//! Exact rational numbers. Every operation that could overflow says so instead of wrapping.

use std::cmp::Ordering;

use derive_more::{Debug, Display};
use num_integer::Integer;
use num_rational::Rational64;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul};
use schemars::JsonSchema;
use serde::Serialize;

/// An exact fraction in lowest terms. It prints as `3` or `3/2`.
#[derive(Clone, Copy, Debug, Display, Eq, Serialize, JsonSchema)]
#[debug("{ratio}")]
#[serde(into = "WholeOrFraction")]
#[schemars(with = "WholeOrFraction")]
pub struct Number {
    ratio: Rational64,
}

/// JSON has no fractions, so one is a string such as `3/2`.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum WholeOrFraction {
    Whole(i64),
    Fraction(String),
}

impl From<Number> for WholeOrFraction {
    #[inline]
    fn from(number: Number) -> Self {
        number.whole().map_or_else(|| Self::Fraction(number.to_string()), Self::Whole)
    }
}

type Operation = fn(&Rational64, &Rational64) -> Option<Rational64>;

impl Number {
    pub const ZERO: Self = Self { ratio: Rational64::new_raw(0, 1) };
    pub const ONE: Self = Self { ratio: Rational64::new_raw(1, 1) };

    /// The fraction, unless the denominator is zero or a part is `i64::MIN`.
    pub fn new(numerator: i64, denominator: i64) -> Option<Self> {
        match (numerator, denominator) {
            (_, 0 | i64::MIN) | (i64::MIN, _) => None,
            (_, 1) => Some(numerator.into()),
            _ => Some(Self { ratio: Rational64::new(numerator, denominator) }),
        }
    }

    /// Reads `-3`, `0.1`, `2.5e-1` or `3/2` exactly.
    pub fn parse(text: &str) -> Option<Self> {
        match text.split_once('/') {
            Some((above, below)) => Self::parse_decimal(above)?.checked_div(Self::parse_decimal(below)?),
            None => Self::parse_decimal(text),
        }
    }

    fn parse_decimal(text: &str) -> Option<Self> {
        if let Ok(integer) = text.parse() {
            return Self::new(integer, 1);
        }
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        if !is_digits(whole.strip_prefix(['-', '+']).unwrap_or(whole)) || !is_digits(fraction) {
            return None;
        }
        let fraction = fraction.trim_end_matches('0');
        let digits = Self::new(format!("{whole}{fraction}").parse().ok()?, 1)?;
        let shift = exponent.parse::<i64>().ok()?.checked_sub(fraction.len() as i64)?;
        digits.checked_mul(Self::from(10).checked_pow(shift)?)
    }

    /// Carries the sign.
    #[inline]
    pub fn numerator(self) -> i64 {
        *self.ratio.numer()
    }

    /// Always positive.
    #[inline]
    pub fn denominator(self) -> i64 {
        *self.ratio.denom()
    }

    /// The number as an integer, if it is whole.
    #[inline]
    pub fn whole(self) -> Option<i64> {
        (self.denominator() == 1).then(|| self.numerator())
    }

    /// `i64::MIN` counts as overflow, so that negating is always safe.
    #[inline]
    fn negatable(integer: Option<i64>) -> Option<Self> {
        integer.filter(|&integer| integer != i64::MIN).map(Self::from)
    }

    /// Kept out of line, so that the arithmetic of whole numbers is short enough to be inlined.
    #[inline(never)]
    fn by_ratios(self, other: Self, operation: Operation) -> Option<Self> {
        let ratio = operation(&self.ratio, &other.ratio)?;
        (*ratio.numer() != i64::MIN).then_some(Self { ratio })
    }

    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        match (self.whole(), other.whole()) {
            (Some(a), Some(b)) => Self::negatable(a.checked_add(b)),
            _ => self.by_ratios(other, CheckedAdd::checked_add),
        }
    }

    #[inline]
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.checked_add(other.negated())
    }

    #[inline]
    pub fn checked_mul(self, other: Self) -> Option<Self> {
        match (self.whole(), other.whole()) {
            (Some(a), Some(b)) => Self::negatable(a.checked_mul(b)),
            _ => self.by_ratios(other, CheckedMul::checked_mul),
        }
    }

    /// Also `None` for a divisor of zero.
    #[inline]
    pub fn checked_div(self, other: Self) -> Option<Self> {
        if other == Self::ONE { Some(self) } else { self.by_ratios(other, CheckedDiv::checked_div) }
    }

    /// Also `None` for zero to a negative power. Zero to the power zero is one.
    pub fn checked_pow(self, exponent: i64) -> Option<Self> {
        let raise = |base: i64| match base {
            0 | 1 if exponent != 0 => Some(base),
            -1 => Some(if exponent.is_even() { 1 } else { -1 }),
            _ => base.checked_pow(exponent.unsigned_abs().try_into().ok()?),
        };
        let (above, below) = (raise(self.numerator())?, raise(self.denominator())?);
        if exponent < 0 { Self::new(below, above) } else { Self::new(above, below) }
    }

    /// The product with a multiple of its denominator, which must not overflow.
    #[inline]
    pub fn times_whole(self, multiple: i64) -> i64 {
        self.numerator() * if self.denominator() == 1 { multiple } else { multiple / self.denominator() }
    }

    #[inline]
    pub fn negated(self) -> Self {
        Self { ratio: -self.ratio }
    }

    #[inline]
    pub fn abs(self) -> Self {
        if self.numerator() < 0 { self.negated() } else { self }
    }

    #[inline]
    pub fn floor(self) -> i64 {
        self.whole().unwrap_or_else(|| self.numerator().div_euclid(self.denominator()))
    }

    #[inline]
    pub fn ceiling(self) -> i64 {
        -self.negated().floor()
    }
}

impl From<i64> for Number {
    #[inline]
    fn from(integer: i64) -> Self {
        Self { ratio: Rational64::new_raw(integer, 1) }
    }
}

// Fractions are kept in lowest terms, so these need none of the division that `Ratio`'s own do.
impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.ratio.into_raw() == other.ratio.into_raw()
    }
}

impl std::hash::Hash for Number {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.ratio.into_raw().hash(state);
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.denominator() == other.denominator() {
            return self.numerator().cmp(&other.numerator());
        }
        let cross = |a: &Self, b: &Self| i128::from(a.numerator()) * i128::from(b.denominator());
        cross(self, other).cmp(&cross(other, self))
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::Number;

    #[test]
    fn decimals_and_fractions_are_read_exactly() {
        for (text, above, below) in
            [("0.1", 1, 10), ("-2.50", -5, 2), ("25e-2", 1, 4), ("1/3", 1, 3), ("+7", 7, 1)]
        {
            assert_eq!(Number::parse(text), Number::new(above, below), "{text}");
        }
        for text in ["", "-", "1.", ".5", "1/0", "1e99", "9223372036854775808", "1e", "0x1", "1/2/3"] {
            assert_eq!(Number::parse(text), None, "{text}");
        }
    }

    #[test]
    fn overflow_never_wraps() {
        let largest = Number::from(i64::MAX);
        assert_eq!(largest.checked_add(Number::ONE), None);
        assert_eq!(largest.negated().checked_sub(Number::ONE), None);
        assert_eq!(largest.checked_mul(Number::from(2)), None);
        assert_eq!(Number::from(2).checked_pow(63), None);
        assert_eq!(Number::from(-1).checked_pow(i64::MAX), Some(Number::from(-1)));
        assert_eq!(Number::from(2).checked_pow(-2), Number::new(1, 4));
    }
}
