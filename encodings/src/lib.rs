//! A small finite-domain constraint model, and its encodings into CNF.
//!
//! This crate knows nothing of Sudoku. Build a [`model::Model`], then turn it into clauses.

pub mod cnf;
mod deadline;
pub mod model;

pub use deadline::{Deadline, Expired};
