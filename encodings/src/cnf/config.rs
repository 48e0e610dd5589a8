//! The sizes at which one encoding gives way to another.

use super::CLAUSE_LIMIT;

/// Upper limits. None but `clauses` changes what is accepted, and none changes the solutions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Config {
    /// Clauses in all.
    pub clauses: usize,
    /// Literals that exclude each other pair by pair.
    pub pairwise: usize,
    /// Allowed tuples of a table of three or more variables that propagates towards each of them.
    pub supported_tuples: usize,
    /// Pairs of values in a sum of two addends that becomes a table.
    pub tabulated_pairs: usize,
    /// Sets of values that get selectors, for one group of addends.
    pub value_sets: usize,
    /// Pairs of partial sums in an order-encoded adder tree.
    pub adder_pairs: usize,
    /// Paths of two arcs that vertex elimination shortens.
    pub shortcuts: usize,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            clauses: CLAUSE_LIMIT,
            pairwise: 25,
            supported_tuples: 20_000,
            tabulated_pairs: 1024,
            value_sets: 600,
            adder_pairs: 200_000,
            shortcuts: 400_000,
        }
    }
}
