//! The chosen encodings, and the sizes at which one encoding gives way to another.

use super::choice::{AtMostOne, Encodings};
use super::error::CLAUSE_LIMIT;

/// Upper limits. None but `clauses` changes what is accepted, and none changes the solutions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Config {
    pub encodings: Encodings,
    /// Clauses in all.
    pub clauses: usize,
    /// Literals that exclude each other pair by pair.
    pub pairwise: usize,
    /// Allowed tuples of a table of three or more variables that propagates towards each of them.
    pub supported_tuples: usize,
    /// Tuples of a table that get a clause or a selector each.
    pub listed_tuples: usize,
    /// Pairs of values in a sum of two addends that becomes a table.
    pub tabulated_pairs: usize,
    /// Sets of values that get selectors, for one group of addends.
    pub value_sets: usize,
    /// Pairs of partial sums in an order-encoded adder tree.
    pub adder_pairs: usize,
    /// The weights of all the inputs of a generalized totalizer, added up.
    pub totalizer_weight: usize,
    /// Paths of two arcs that vertex elimination shortens.
    pub shortcuts: usize,
}

impl Config {
    pub fn new(encodings: Encodings) -> Self {
        Self {
            encodings,
            clauses: CLAUSE_LIMIT,
            // Helper variables never make three literals cheaper.
            pairwise: if encodings.at_most_one == AtMostOne::Pairwise { 25 } else { 3 },
            supported_tuples: 20_000,
            listed_tuples: 100_000,
            tabulated_pairs: 1024,
            value_sets: 600,
            adder_pairs: 200_000,
            totalizer_weight: 1000,
            shortcuts: 400_000,
        }
    }
}
