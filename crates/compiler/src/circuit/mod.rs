//! What is left of formulas once everything known is folded away: truths and quantities that
//! depend on the answer.
//!
//! Every node is built once and in a normal form, so equal subformulas are the same node. Every
//! quantity has a small explicit domain; a wide number stays a linear [`Form`] over small ones.
//! Definitions are total: they rule out no answer, even where the term they stand for is undefined.

mod arithmetic;
mod automata;
mod comparison;
mod conjunction;
mod form;
mod globals;
mod nodes;
mod operation;
mod order;
mod partitions;
mod ranges;
mod records;
mod routes;
mod shapes;
mod splitting;
mod store;
mod tables;
mod tallies;

pub(super) use self::form::{Built, Form};
pub(super) use self::nodes::{
    CellPartition, Definition, Gate, Graph, NARROW, Quantity, Sharing, Support, Truth, Whole,
};
pub(super) use self::operation::Operation;
pub(super) use self::records::{Course, DistinctItems};
pub(super) use self::shapes::{NumberShape, TruthShape};
pub(super) use self::store::Circuit;
