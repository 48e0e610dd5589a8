//! Linear constraints that need no sum: tiny counts, and tables of up to two addends.

use itertools::Itertools;

use super::form::{Comparison, Operand, Test};
use crate::cnf::builder::{Bit, Builder};
use crate::cnf::encoder::Encoder;
use crate::cnf::error::Result;

/// The table of an equation has a clause for each value and not each pair, so it may be so many times as large.
const LEEWAY_OF_EQUATIONS: usize = 16;

impl Encoder<'_> {
    /// Writes the constraint if it has one of these shapes, and says whether it did.
    pub(super) fn linear_directly(&mut self, operands: &[Operand], test: Test, guard: Bit) -> Result<bool> {
        if count(operands, test, guard, &mut self.out)? {
            return Ok(true);
        }
        let tabulated = match operands {
            [_] => true,
            [a, b] => {
                let leeway =
                    if matches!(test.comparison, Comparison::Equal) { LEEWAY_OF_EQUATIONS } else { 1 };
                a.choices.len() * b.choices.len() <= leeway * self.config.tabulated_pairs
            }
            _ => false,
        };
        if tabulated {
            let columns = operands.iter().map(|operand| operand.choices.clone()).collect_vec();
            self.tabulate(&columns, guard, |picks| {
                test.accepts(operands.iter().zip(picks).map(|(operand, &pick)| operand.by_choice[pick]).sum())
            })?;
        }
        Ok(tabulated)
    }
}

/// Handles bits of equal weight whose count has bounds within one of none or of all.
fn count(operands: &[Operand], test: Test, guard: Bit, out: &mut Builder) -> Result<bool> {
    let Some(bits) = operands.iter().map(Operand::as_bit).collect::<Option<Vec<_>>>() else {
        return Ok(false);
    };
    let Ok(step) = operands.iter().map(|operand| operand.max() - operand.min()).dedup().at_most_one() else {
        return Ok(false);
    };
    let (all, base) = (bits.len(), operands.iter().map(Operand::min).sum::<i128>());
    let counts =
        (0..=all).filter(|&count| test.accepts(base + step.unwrap_or(0) * count as i128)).collect_vec();
    let (Some(&fewest), Some(&most)) = (counts.first(), counts.last()) else {
        return out.require(guard, []).map(|()| true);
    };
    let tiny = |count: usize| count <= 1 || count + 1 >= all;
    if counts.len() != most - fewest + 1 || !tiny(fewest) || !tiny(most) {
        return Ok(false);
    }
    at_most(most, &bits, guard, out)?;
    at_most(all - fewest, &bits.iter().map(|&bit| !bit).collect_vec(), guard, out)?;
    Ok(true)
}

fn at_most(most: usize, bits: &[Bit], guard: Bit, out: &mut Builder) -> Result {
    match most {
        0 => bits.iter().try_for_each(|&bit| out.require(guard, [!bit])),
        _ if most == bits.len() => Ok(()),
        _ if most + 1 == bits.len() => out.require(guard, bits.iter().map(|&bit| !bit)),
        _ => out.at_most_one(guard, bits),
    }
}
