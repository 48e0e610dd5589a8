//! A small finite-domain constraint model, and its encodings into CNF and FlatZinc.
//!
//! This crate knows nothing of Sudoku. Build a [`model::Model`], then turn it into clauses.

#![warn(missing_docs)]

pub mod cnf;
mod cores;
pub mod flatzinc;
pub mod global;
pub mod model;
pub mod proof;
#[cfg(test)]
#[path = "../tests/random/mod.rs"]
mod random;
#[cfg(test)]
extern crate self as clausoku_encodings;

pub use clausoku_base::{Deadline, Expired};
pub use cores::minimal_subset;
