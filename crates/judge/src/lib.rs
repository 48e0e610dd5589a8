//! The judge evaluates formulas on a finished answer, in exact rationals. It checks the compiler, so it
//! shares nothing with it but the typed tree, and is written to be plainly right.
//!
//! An `∃` tries the witnesses that came with the answer, and then every value if there are few.
//! Otherwise it is undecided, and the connectives follow Kleene's three-valued logic.
//!
//! It takes no `shortcut` of a built-in kind. Where the space of an `∃` was inferred, it runs the body
//! as that was written, and looks beyond the space before it finds the `∃` false.

mod automata;
mod cache;
mod collections;
mod coverage;
mod domain;
mod evaluator;
mod groups;
mod handle;
mod judge;
mod outcome;
mod primitives;
mod quick;

pub use judge::{Hearing, Judge};
