//! Integers in the order encoding: a bit for "at least v" at each value v (Tamura, Taga, Kitagawa and
//! Banbara, "Compiling Finite Linear CSP into SAT", Constraints 2009).

use itertools::Itertools;

use super::form::{Comparison, Test};
use crate::cnf::builder::{Bit, Builder};
use crate::cnf::error::Result;

pub(super) struct Order {
    /// At least one, strictly ascending.
    pub values: Vec<i128>,
    /// Whether the integer reaches each value: true for the first, and with a false one at the end.
    pub reaches: Vec<Bit>,
}

impl Order {
    pub fn constant(value: i128) -> Self {
        Self { values: vec![value], reaches: vec![Bit::TRUE, Bit::FALSE] }
    }

    pub fn either(low: i128, high: i128, is_high: Bit) -> Self {
        Self { values: vec![low, high], reaches: vec![Bit::TRUE, is_high, Bit::FALSE] }
    }

    /// A new integer, free to take any of `values`.
    pub fn new(values: Vec<i128>, out: &mut Builder) -> Result<Self> {
        let inner = (1..values.len()).map(|_| out.new_bit());
        let reaches = [Bit::TRUE].into_iter().chain(inner).chain([Bit::FALSE]).collect_vec();
        reaches.windows(2).try_for_each(|pair| out.require(pair[1], [pair[0]]))?;
        Ok(Self { values, reaches })
    }

    /// The value of the true one among ascending `options`. One must be true where `premise` is.
    pub fn of_options(options: &[(i128, Bit)], premise: Bit, out: &mut Builder) -> Result<Self> {
        let order = Self::new(options.iter().map(|&(value, _)| value).dedup().collect(), out)?;
        for (equal, steps) in options.chunk_by(|a, b| a.0 == b.0).zip(order.reaches.windows(2)) {
            for &(_, bit) in equal {
                out.require(bit, [steps[0]])?;
                out.require(bit, [!steps[1]])?;
            }
            out.require(premise, equal.iter().map(|&(_, bit)| bit).chain([!steps[0], steps[1]]))?;
        }
        Ok(order)
    }

    /// The integer times `factor`, which is not zero.
    pub fn scaled(&self, factor: i128) -> Self {
        let values = self.values.iter().map(|value| value * factor);
        if factor > 0 {
            Self { values: values.collect(), reaches: self.reaches.clone() }
        } else {
            Self {
                values: values.rev().collect(),
                reaches: self.reaches.iter().rev().map(|&bit| !bit).collect(),
            }
        }
    }

    pub fn require(&self, test: Test, guard: Bit, out: &mut Builder) -> Result {
        let at_least = |bound| self.reaches[self.values.partition_point(|&value| value < bound)];
        let (reached, exceeded) = (at_least(test.bound), at_least(test.bound + 1));
        match test.comparison {
            Comparison::AtMost => out.require(guard, [!exceeded]),
            Comparison::AtLeast => out.require(guard, [reached]),
            Comparison::Equal => out.require(guard, [reached]).and_then(|()| out.require(guard, [!exceeded])),
            Comparison::NotEqual => out.require(guard, [!reached, exceeded]),
        }
    }
}
