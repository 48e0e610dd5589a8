//! Bounds on the letters of expression trees, from the totals that the trees must reach.
//!
//! Intervals are narrowed through each tree (Benhamou and others, "Revising Hull and Box
//! Consistency"). Where that leaves a letter unbounded, the equations are multiplied out, other
//! letters are eliminated, and the roots of what is left are bounded. No solution lies outside the result.

use std::collections::BTreeMap;
use std::ops::{Add, Mul, Neg, Sub};

use itertools::{Itertools, iproduct};
use num_integer::Integer;

use crate::puzzle::Expression;

/// Narrowing may creep on for long, so it stops this many rounds after it last bounded a letter.
const IDLE_ROUNDS: usize = 8;

/// Past these, equations are not multiplied out.
const MOST_MONOMIALS: usize = 64;
const HIGHEST_EXPONENT: i128 = 8;

/// A tree whose value lies between two integers, both included.
pub struct Equation<'a> {
    pub tree: &'a Expression,
    pub totals: (i64, i64),
}

pub struct LetterBounds {
    /// The least and the greatest value of each letter, if both follow. A range may be empty.
    pub letters: Vec<Option<(i64, i64)>>,
    /// For each equation, a size that no power in it passes in a solution, if one follows.
    pub powers: Vec<Option<i64>>,
}

impl LetterBounds {
    /// `stated` is how far from zero the user says that letters lie.
    pub fn new(count: usize, equations: &[Equation], stated: Option<i64>) -> Self {
        let start = stated.map_or(Interval::ALL, |bound| Interval::within(bound.into()));
        let mut narrowing = Narrowing { letters: vec![start; count], rows: vec![], largest_power: 0 };
        match narrowing.run(equations) {
            Some(powers) => {
                Self { letters: narrowing.letters.into_iter().map(Interval::ends).collect(), powers }
            }
            None => Self { letters: vec![Some((0, -1)); count], powers: vec![Some(0); equations.len()] },
        }
    }
}

/// The integers from `least` to `most`. An end of size [`INFINITY`] is no end.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Interval {
    least: i128,
    most: i128,
}

const INFINITY: i128 = 1 << 63;

impl Interval {
    const ALL: Self = Self { least: -INFINITY, most: INFINITY };

    /// Ends that are too large are rounded outwards.
    fn new(least: i128, most: i128) -> Self {
        Self { least: least.clamp(-INFINITY, INFINITY - 1), most: most.clamp(1 - INFINITY, INFINITY) }
    }

    fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    fn within(size: i128) -> Self {
        Self::new(-size, size)
    }

    fn ends(self) -> Option<(i64, i64)> {
        (self.size() < INFINITY).then_some((self.least as i64, self.most as i64))
    }

    fn single(self) -> Option<i128> {
        (self.least == self.most).then_some(self.least)
    }

    fn contains(self, value: i128) -> bool {
        (self.least..=self.most).contains(&value)
    }

    fn size(self) -> i128 {
        self.least.abs().max(self.most.abs())
    }

    fn least_size(self) -> i128 {
        self.least.max(-self.most).max(0)
    }

    fn intersect(self, other: Self) -> Option<Self> {
        Some(Self::new(self.least.max(other.least), self.most.min(other.most)))
            .filter(|both| both.least <= both.most)
    }

    /// Holds every integer that gives one of these when multiplied by a `factor` other than zero.
    fn divide(self, factor: Self) -> Self {
        let most = |product: Self| match product.most {
            INFINITY => INFINITY,
            most => Integer::div_floor(&most, if most >= 0 { &factor.least } else { &factor.most }),
        };
        match factor {
            Self { least, most } if least > most => factor,
            Self { least: 1.., .. } => Self::new(-most(-self), most(self)),
            Self { most: ..0, .. } => (-self).divide(-factor),
            _ => Self::within(self.size()),
        }
    }

    fn pow(self, exponent: Self) -> Self {
        let most = power(self.size().max(1), exponent.most);
        match exponent.single() {
            _ if self.least > 0 => Self::new(power(self.least, exponent.least), most),
            Some(even) if even % 2 == 0 => Self::new(0, most),
            _ => Self::new(if self.least == 0 { 0 } else { -most }, most),
        }
    }
}

/// For a positive base. It is [`INFINITY`] or more where it is too large.
fn power(base: i128, exponent: i128) -> i128 {
    base.saturating_pow(exponent.clamp(0, 64) as u32)
}

impl Neg for Interval {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.most, -self.least)
    }
}

impl Add for Interval {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let most = |a: Self, b: Self| if a.most.max(b.most) == INFINITY { INFINITY } else { a.most + b.most };
        Self::new(-most(-self, -other), most(self, other))
    }
}

impl Sub for Interval {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Interval {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let corners = iproduct!([self.least, self.most], [other.least, other.most]).map(|(a, b)| a * b);
        let (least, most) = corners.minmax().into_option().expect("there are four corners");
        Self::new(least, most)
    }
}

/// For each product of letters, which ascend, a coefficient that may be other than zero.
type Polynomial = BTreeMap<Vec<usize>, Interval>;

fn sum(terms: impl Iterator<Item = (Vec<usize>, Interval)>) -> Option<Polynomial> {
    let mut sum = Polynomial::new();
    for (monomial, coefficient) in terms {
        sum.entry(monomial).and_modify(|total| *total = *total + coefficient).or_insert(coefficient);
    }
    sum.retain(|_, coefficient| coefficient.single() != Some(0));
    (sum.len() <= MOST_MONOMIALS).then_some(sum)
}

fn times(polynomial: &Polynomial, factor: i128) -> impl Iterator<Item = (Vec<usize>, Interval)> {
    let factor = Interval::point(factor);
    polynomial.iter().map(move |(monomial, &coefficient)| (monomial.clone(), coefficient * factor))
}

fn product(a: &Polynomial, b: &Polynomial) -> Option<Polynomial> {
    sum(iproduct!(a, b).map(|((a, &x), (b, &y))| (a.iter().merge(b).copied().collect(), x * y)))
}

/// Its methods give `None` once the equations are seen to have no solution.
struct Narrowing {
    letters: Vec<Interval>,
    /// Polynomials in the unbounded letters that are zero in every solution.
    rows: Vec<Polynomial>,
    largest_power: i128,
}

impl Narrowing {
    /// Gives the bound on the powers of each equation.
    fn run(&mut self, equations: &[Equation]) -> Option<Vec<Option<i64>>> {
        let (mut powers, mut idle) = (Vec::new(), 0);
        let bounded = |letters: &[Interval]| letters.iter().filter_map(|letter| letter.ends()).count();
        while idle < IDLE_ROUNDS {
            let before = self.letters.clone();
            powers.clear();
            for &Equation { tree, totals: (least, most) } in equations {
                self.narrow(tree, Interval::new(least.into(), most.into()))?;
                powers.push(i64::try_from(std::mem::take(&mut self.largest_power)).ok());
            }
            self.eliminate()?;
            idle = match bounded(&self.letters) > bounded(&before) {
                _ if self.letters == before => IDLE_ROUNDS,
                true => 0,
                false => idle + 1,
            };
        }
        Some(powers)
    }

    fn hull(&self, tree: &Expression) -> Interval {
        match tree {
            Expression::Number(number) => Interval::point((*number).into()),
            Expression::Letter(_, index) => self.letters.get(*index).copied().unwrap_or(Interval::ALL),
            Expression::Operation(sign, operands) => {
                let (a, b) = (self.hull(&operands[0]), self.hull(&operands[1]));
                match sign {
                    '+' => a + b,
                    '-' => a - b,
                    '*' => a * b,
                    '/' => a.divide(b),
                    _ => a.pow(b),
                }
            }
        }
    }

    fn narrow(&mut self, tree: &Expression, wanted: Interval) -> Option<()> {
        let hull = self.hull(tree);
        let wanted = wanted.intersect(hull)?;
        let (sign, [left, right]) = match tree {
            Expression::Number(_) => return Some(()),
            Expression::Letter(_, index) => {
                return self.letters.get_mut(*index).map(|letter| *letter = wanted);
            }
            Expression::Operation(sign, operands) => (sign, &**operands),
        };
        if hull.ends().is_none() && wanted.ends().is_some() && self.rows.len() < MOST_MONOMIALS {
            let row = self.polynomial(tree).and_then(|row| sum(row.into_iter().chain([(vec![], -wanted)])));
            self.rows.extend(row);
        }
        let (a, b) = (self.hull(left), self.hull(right));
        let factor = |other: Interval| {
            if wanted.contains(0) && other.contains(0) { Interval::ALL } else { wanted.divide(other) }
        };
        let (a, b) = match sign {
            '+' => (wanted - b, wanted - a),
            '-' => (wanted + b, a - wanted),
            '*' => (factor(b), factor(a)),
            '/' => (wanted * b, if wanted.contains(0) { Interval::ALL } else { a.divide(wanted) }),
            _ => {
                self.largest_power = self.largest_power.max(wanted.size());
                base_and_exponent(wanted, a, b)
            }
        };
        self.narrow(left, a)?;
        self.narrow(right, b)
    }

    /// Whatever is bounded already is a coefficient. `None` here means that the tree is no polynomial.
    fn polynomial(&self, tree: &Expression) -> Option<Polynomial> {
        let hull = self.hull(tree);
        match tree {
            Expression::Letter(_, index) if hull.ends().is_none() => {
                Some([(vec![*index], Interval::point(1))].into())
            }
            Expression::Operation(sign, operands) if hull.ends().is_none() => {
                let (a, b) = (self.polynomial(&operands[0])?, self.polynomial(&operands[1])?);
                match (sign, self.hull(&operands[1]).single()) {
                    ('+', _) => sum(a.into_iter().chain(b)),
                    ('-', _) => sum(a.into_iter().chain(times(&b, -1))),
                    ('*', _) => product(&a, &b),
                    ('^', Some(exponent @ 1..=HIGHEST_EXPONENT)) => {
                        (1..exponent).try_fold(a.clone(), |power, _| product(&power, &a))
                    }
                    _ => None,
                }
            }
            _ => sum([(vec![], hull)].into_iter()),
        }
    }

    /// Gauss-Jordan elimination, with each product of letters as a variable.
    fn eliminate(&mut self) -> Option<()> {
        let mut rows = std::mem::take(&mut self.rows);
        rows.iter().try_for_each(|row| self.bound_roots(row))?;
        for index in 0..rows.len() {
            let pivot = rows[index].clone();
            let exact = pivot.iter().filter_map(|(letters, factor)| Some((letters, factor.single()?)));
            let highest = exact.max_by_key(|(letters, _)| letters.len());
            let Some((monomial, p)) = highest.filter(|(letters, _)| !letters.is_empty()) else { continue };
            for (_, row) in rows.iter_mut().enumerate().filter(|(other, _)| *other != index) {
                if let Some(q) = row.get(monomial).and_then(|coefficient| coefficient.single())
                    && let Some(reduced) = sum(times(row, p / p.gcd(&q)).chain(times(&pivot, -q / p.gcd(&q))))
                {
                    *row = reduced;
                    self.bound_roots(row)?;
                }
            }
        }
        Some(())
    }

    /// In one letter, no root is larger than 1 or the sum of the lower coefficients over the leading one.
    fn bound_roots(&mut self, row: &Polynomial) -> Option<()> {
        let (Ok(&index), Some((highest, &leading))) =
            (row.keys().flatten().all_equal_value(), row.last_key_value())
        else {
            return Some(());
        };
        let lower = row.values().rev().skip(1);
        let roots = match highest.len() {
            _ if leading.contains(0) => Interval::ALL,
            1 => lower.fold(Interval::point(0), |rest, &constant| rest - constant).divide(leading),
            _ => {
                let sizes =
                    lower.map(|term| Interval::within(term.size())).fold(Interval::point(0), Add::add);
                Interval::within(sizes.divide(leading).size().max(1))
            }
        };
        let letter = self.letters.get_mut(index)?;
        letter.intersect(roots).map(|both| *letter = both)
    }
}

/// Where the operands of a power must lie for it to be one of `wanted`.
fn base_and_exponent(wanted: Interval, base: Interval, exponent: Interval) -> (Interval, Interval) {
    let (lowest, size) = (exponent.least.max((!wanted.contains(1)).into()), wanted.size().max(1));
    let smallest_base = base.least_size().max(if wanted.least_size() > 1 { 2 } else { 0 });
    let is_bounded = size < INFINITY;
    let highest = match is_bounded && smallest_base > 1 {
        true => size.ilog(smallest_base).into(),
        false => INFINITY,
    };
    let root = || {
        let grown = |root: i128, bit: u32| root | i128::from(power(root | 1 << bit, lowest) <= size) << bit;
        (0..63).rev().fold(0, grown)
    };
    let largest_base = if is_bounded && lowest > 0 { root() } else { INFINITY };
    (Interval::within(largest_base), Interval::new(lowest, highest))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    fn tree(rng: &mut Rng, depth: u8) -> Expression {
        match rng.u8(..if depth == 0 { 3 } else { 9 }) {
            0 => Expression::Number(rng.i64(-4..9)),
            1 | 2 => Expression::Letter("".into(), rng.usize(..2)),
            _ => {
                let operands = Box::new([tree(rng, depth - 1), tree(rng, depth - 1)]);
                Expression::Operation(rng.choice(['+', '+', '-', '-', '*', '*', '/', '^']).unwrap(), operands)
            }
        }
    }

    /// Raises `largest` to the size of each power on the way.
    fn value(tree: &Expression, letters: [i64; 2], largest: &mut i64) -> Option<i64> {
        let (sign, operands) = match tree {
            Expression::Number(number) => return Some(*number),
            Expression::Letter(_, index) => return Some(letters[*index]),
            Expression::Operation(sign, operands) => (sign, operands),
        };
        let (a, b) = (value(&operands[0], letters, largest)?, value(&operands[1], letters, largest)?);
        match sign {
            '+' => a.checked_add(b),
            '-' => a.checked_sub(b),
            '*' => a.checked_mul(b),
            '/' => a.checked_div(b).filter(|quotient| quotient * b == a),
            _ => a
                .checked_pow(b.try_into().ok()?)
                .inspect(|power| *largest = power.saturating_abs().max(*largest)),
        }
    }

    #[test]
    fn no_solution_lies_outside_the_bounds() {
        let (mut rng, mut bounded) = (Rng::with_seed(1), 0);
        for _ in 0..200_000 {
            let reach = rng.choice([2, 6, 300]).unwrap();
            let solution = [rng.i64(-reach..=reach), rng.i64(-reach..=reach)];
            let trees = (0..rng.u8(1..=3)).map(|_| tree(&mut rng, 3)).collect_vec();
            let solved = |tree| {
                let mut largest = 0;
                let total =
                    value(tree, solution, &mut largest).filter(|total| total.unsigned_abs() < 1 << 60)?;
                Some((Equation { tree, totals: (total - rng.i64(0..3), total + rng.i64(0..3)) }, largest))
            };
            let (equations, powers): (Vec<_>, Vec<_>) = trees.iter().filter_map(solved).unzip();
            let bounds = LetterBounds::new(2, &equations, None);
            let case = || format!("{solution:?} in {}", trees.iter().join(", "));
            for (range, value) in bounds.letters.iter().zip(solution) {
                assert!(range.is_none_or(|(least, most)| (least..=most).contains(&value)), "{}", case());
            }
            for (bound, power) in bounds.powers.iter().zip(powers) {
                assert!(bound.is_none_or(|bound| power <= bound), "{}", case());
            }
            bounded += usize::from(bounds.letters.iter().all(Option::is_some));
        }
        assert!(bounded > 30_000, "{bounded}");
    }
}
