//! The kinds about lines, pairs, classes and neighbours, each against a plain predicate.
//!
//! The compiler and the evaluator share a kind's formula, so only a second statement of its meaning
//! can show the formula wrong.

mod classes;
#[path = "../common/mod.rs"]
mod common;
mod harness;
mod listed;
mod malformed;
mod neighbours;
mod order;
mod pairs;
mod sets;
mod sums;
