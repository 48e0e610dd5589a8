//! Sums as pseudo-Boolean constraints over the bits of the values, by rustsat's generalized totalizer
//! (Joshi, Martins and Manquinho, "Generalized Totalizer Encoding for Pseudo-Boolean Constraints", CP 2015).
//!
//! It bounds a sum from above. A lower bound is an upper bound on what the addends fall short by.

use itertools::Itertools;
use rustsat::encodings::pb::{BoundUpper, GeneralizedTotalizer};

use super::form::{Comparison, Operand, Test};
use crate::cnf::adapter::Adapter;
use crate::cnf::builder::{Bit, Builder};
use crate::cnf::error::Result;

/// Writes the constraint unless the weights add up to more than `budget`, and says whether it did.
pub(super) fn write(
    operands: &[Operand],
    test: Test,
    guard: Bit,
    budget: usize,
    out: &mut Builder,
) -> Result<bool> {
    let (excess, shortfall) = (distances(operands, Operand::min), distances(operands, Operand::max));
    let weight = |inputs: &[(i128, Bit)]| inputs.iter().map(|(weight, _)| *weight).sum::<i128>();
    if weight(&excess).max(weight(&shortfall)) > budget as i128 {
        return Ok(false);
    }
    let most_excess = test.bound - operands.iter().map(Operand::min).sum::<i128>();
    let most_shortfall = operands.iter().map(Operand::max).sum::<i128>() - test.bound;
    if test.comparison == Comparison::NotEqual {
        let (below, above) = (out.new_bit(), out.new_bit());
        out.require(guard, [below, above])?;
        at_most(&excess, most_excess - 1, below, out)?;
        at_most(&shortfall, most_shortfall - 1, above, out)?;
    }
    if test.greatest().is_some() {
        at_most(&excess, most_excess, guard, out)?;
    }
    if test.least().is_some() {
        at_most(&shortfall, most_shortfall, guard, out)?;
    }
    Ok(true)
}

/// How far each option is from one `end` of its operand, where it is not that end.
fn distances(operands: &[Operand], end: fn(&Operand) -> i128) -> Vec<(i128, Bit)> {
    let all = operands.iter().flat_map(|operand| {
        operand.options.iter().map(move |&(weight, bit)| ((weight - end(operand)).abs(), bit))
    });
    all.filter(|&(distance, _)| distance > 0).collect()
}

fn at_most(inputs: &[(i128, Bit)], bound: i128, guard: Bit, out: &mut Builder) -> Result {
    if bound < 0 || bound >= inputs.iter().map(|(weight, _)| *weight).sum() {
        return out.require(guard, [Bit::Known(bound >= 0)]);
    }
    let bound = bound as usize;
    let mut adapter = Adapter::new(inputs.iter().map(|(_, bit)| *bit).collect_vec(), Bit::TRUE, out);
    let mut totalizer = GeneralizedTotalizer::from_iter(
        adapter.inputs().zip(inputs.iter().map(|(weight, _)| *weight as usize)),
    );
    adapter.run(|adapter, variables| totalizer.encode_ub(bound..=bound, adapter, variables))?;
    let demands = totalizer.enforce_ub(bound).expect("this bound has just been encoded");
    demands.into_iter().try_for_each(|demand| adapter.require(guard, &[demand]))
}
