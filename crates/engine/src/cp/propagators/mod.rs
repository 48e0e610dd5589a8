//! The propagators: each removes values that its constraint rules out. They keep no state.

mod automaton;
mod cardinality;
mod connected;
mod different;
mod disjunction;
mod element;
mod filling;
mod linear;
mod order;
mod partition;
mod pointing;
mod rank;
mod records;
mod sets;
mod subsets;
mod sum;
mod table;
mod totals;

pub(super) use self::automaton::{Moves, Regular};
pub(super) use self::cardinality::{Cardinality, Counted, Counts, Quota};
pub(super) use self::connected::Connected;
pub(super) use self::different::{Distinct, House, OnePart, SameValues};
pub(super) use self::disjunction::{Branch, Clause, Disjunction, propagate_clause};
pub(super) use self::element::{Element, Extreme};
pub(super) use self::filling::Filling;
pub(super) use self::linear::Linear;
pub(super) use self::partition::Parts;
pub(super) use self::rank::{DifferentLists, Rank};
pub(super) use self::records::{Descent, Records};
pub(super) use self::sets::{Covers, Sets};
pub(super) use self::sum::Sum;
pub(super) use self::table::{Pair, Supports, Triple, Tuples};
pub(super) use self::totals::Totals;
