//! A small finite-domain constraint model, and its encodings into CNF, and a native search.
//!
//! This crate knows nothing of Sudoku. Build a [`model::Model`], then turn it into clauses or search it.

pub mod cnf;
mod cores;
mod deadline;
pub mod model;
pub mod proof;
pub mod propagate;
#[cfg(test)]
mod random;

pub use cores::minimal_subset;
pub use deadline::{Deadline, Expired};
