//! Tables tuple by tuple: a clause against each forbidden one, or a selector for each allowed one.
//!
//! Both take the allowed tuples one after another, ascending, as indices into the columns.

use itertools::Itertools;

use crate::cnf::builder::{Bit, Builder};
use crate::cnf::domains::Choices;
use crate::cnf::error::Result;

/// The direct encoding (Walsh, "SAT v CSP", CP 2000). It propagates only when one variable is left.
pub(super) fn conflicts(columns: &[Choices], allowed: &[u32], guard: Bit, out: &mut Builder) -> Result {
    let mut allowed = allowed.chunks(columns.len()).peekable();
    for tuple in columns.iter().map(|column| 0..column.len() as u32).multi_cartesian_product() {
        if allowed.next_if(|&next| next == tuple).is_none() {
            out.require(guard, columns.iter().zip(tuple).map(|(column, pick)| !column[pick as usize].bit))?;
        }
    }
    Ok(())
}

/// A selector implies its values, and a value needs a selector. Unit propagation then removes every
/// value that is in no remaining tuple (Bacchus, "GAC Via Unit Propagation", CP 2007).
pub(super) fn selectors(columns: &[Choices], allowed: &[u32], guard: Bit, out: &mut Builder) -> Result {
    let tuples = allowed.chunks(columns.len()).map(|tuple| (tuple, out.new_bit())).collect_vec();
    for (index, column) in columns.iter().enumerate() {
        let mut supports = vec![Vec::new(); column.len()];
        for &(tuple, selector) in &tuples {
            out.require(selector, [column[tuple[index] as usize].bit])?;
            supports[tuple[index] as usize].push(selector);
        }
        for (choice, selectors) in column.iter().zip(supports) {
            out.require(guard, selectors.into_iter().chain([!choice.bit]))?;
        }
    }
    Ok(())
}
