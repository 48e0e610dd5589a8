//! Sums in binary, by a network of full adders (Eén and Sörensson, "Translating Pseudo-Boolean
//! Constraints into SAT", JSAT 2006). It propagates little, but stays small for any coefficients.

use std::collections::VecDeque;

use itertools::Itertools;

use super::form::{Comparison, Operand, Test};
use crate::cnf::builder::{Bit, Builder};
use crate::cnf::error::Result;

/// The number `offset` plus the number with these digits, least significant first.
pub(super) struct Binary {
    offset: i128,
    digits: Vec<Bit>,
}

impl Binary {
    pub fn add(operands: &[Operand], out: &mut Builder) -> Result<Self> {
        let span: i128 = operands.iter().map(|operand| operand.max() - operand.min()).sum();
        let mut digits = Vec::new();
        let mut carries = VecDeque::new();
        for position in 0..i128::BITS - span.leading_zeros() {
            let mut column = std::mem::take(&mut carries);
            for operand in operands {
                column.extend(Some(digit(operand, position, out)?).filter(|&bit| bit != Bit::FALSE));
            }
            while column.len() > 1 {
                let (sum, carry) =
                    full_adder([(); 3].map(|()| column.pop_front().unwrap_or(Bit::FALSE)), out)?;
                column.push_back(sum);
                carries.push_back(carry);
            }
            digits.push(column.pop_front().unwrap_or(Bit::FALSE));
        }
        carries.into_iter().try_for_each(|carry| out.clause([!carry]))?;
        Ok(Self { offset: operands.iter().map(Operand::min).sum(), digits })
    }

    pub fn require(&self, test: Test, guard: Bit, out: &mut Builder) -> Result {
        let test = test.less(self.offset);
        if test.bound >> self.digits.len() != 0 {
            // The bound is out of range, so every sum fares alike.
            return out.require(guard, [Bit::Known(test.accepts(0))]);
        }
        let one = |position: usize| test.bound >> position & 1 == 1;
        let agrees = |position: usize| self.digits[position].signed(one(position));
        let mut positions = 0..self.digits.len();
        match test.comparison {
            Comparison::Equal => positions.try_for_each(|position| out.require(guard, [agrees(position)])),
            Comparison::NotEqual => out.require(guard, positions.map(|position| !agrees(position))),
            Comparison::AtMost | Comparison::AtLeast => {
                // A digit may err to the wrong side only below one that errs to the right side.
                let has_slack = |position: &usize| one(*position) == (test.comparison == Comparison::AtMost);
                positions.filter(|position| !has_slack(position)).try_for_each(|position| {
                    let above = (position + 1..self.digits.len()).filter(has_slack);
                    out.require(guard, above.map(|higher| !agrees(higher)).chain([agrees(position)]))
                })
            }
        }
    }
}

/// One binary digit of what `operand` adds beyond its minimum.
fn digit(operand: &Operand, position: u32, out: &mut Builder) -> Result<Bit> {
    let with = |wanted| {
        let options =
            operand.options.iter().filter(|(weight, _)| (*weight - operand.min()) >> position & 1 == wanted);
        options.map(|&(_, bit)| bit).collect_vec()
    };
    let (ones, zeros) = (with(1), with(0));
    if let [zero] = zeros[..] {
        return Ok(!zero);
    }
    let digit = out.any(ones.iter().copied())?;
    if ones.len() > 1 {
        zeros.iter().try_for_each(|&zero| out.require(zero, [!digit]))?;
        out.require(!digit, zeros)?;
    }
    Ok(digit)
}

/// The sum and the carry of three bits.
fn full_adder(inputs: [Bit; 3], out: &mut Builder) -> Result<(Bit, Bit)> {
    let (sum, carry) = (out.new_bit(), out.new_bit());
    for pattern in 0..8u8 {
        let differs = (0..3).map(|input| inputs[input].signed(pattern >> input & 1 == 0));
        out.clause(differs.chain([sum.signed(pattern.count_ones() % 2 == 1)]))?;
    }
    for positive in [true, false] {
        let [a, b, c] = inputs.map(|input| input.signed(positive));
        for (first, second) in [(a, b), (a, c), (b, c)] {
            out.clause([!first, !second, carry.signed(positive)])?;
        }
    }
    Ok((sum, carry))
}
