//! The support clauses of a small table over two variables, the commonest kind, from a matrix of bits.

use crate::cnf::builder::{Bit, Builder};
use crate::cnf::domains::Choice;
use crate::cnf::error::Result;

/// The most values that either variable may have.
pub(super) const WIDEST: usize = u32::BITS as usize;

pub(super) fn supports(
    left: &[Choice],
    right: &[Choice],
    guard: Bit,
    allows: impl Fn(usize, usize) -> bool,
    out: &mut Builder,
) -> Result {
    // For each value of one variable, the values of the other that it excludes.
    let (mut rows, mut columns) = ([0u32; WIDEST], [0u32; WIDEST]);
    for (a, row) in rows[..left.len()].iter_mut().enumerate() {
        for b in (0..right.len()).filter(|&b| !allows(a, b)) {
            *row |= 1 << b;
            columns[b] |= 1 << a;
        }
    }
    if rows[..left.len()].iter().all(|row| row.count_ones() as usize == right.len()) {
        return out.require(guard, []);
    }
    for (choice, &row) in left.iter().zip(&rows) {
        support(choice.bit, right, row, guard, out)?;
    }
    for (choice, &column) in right.iter().zip(&columns) {
        let written = column.is_power_of_two() && rows[column.ilog2() as usize].is_power_of_two();
        if !written {
            support(choice.bit, left, column, guard, out)?;
        }
    }
    Ok(())
}

fn support(premise: Bit, others: &[Choice], excluded: u32, guard: Bit, out: &mut Builder) -> Result {
    match excluded.count_ones() {
        0 => Ok(()),
        1 => out.exclude(guard, premise, others[excluded.ilog2() as usize].bit),
        _ => {
            let allowed = others.iter().enumerate().filter(|(index, _)| excluded >> index & 1 == 0);
            out.require(guard, allowed.map(|(_, choice)| choice.bit).chain([!premise]))
        }
    }
}
