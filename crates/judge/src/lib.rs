//! Evaluates formulas on a finished answer, in exact rationals. This is the judge of the compiler,
//! so it shares nothing with it but the checked tree, and is written to be plainly right.
//!
//! An `∃` tries the witnesses that came with the answer, and then every value if there are few.
//! Otherwise it is undecided, and the connectives follow Kleene's three-valued logic.
//!
//! It takes no `shortcut` of a built-in kind. Where the space of an `∃` was inferred, it runs the body
//! as that was written, and looks beyond the space before it finds the `∃` false.

mod board_terms;
mod collections;
mod coverage;
mod evaluator;
mod judge;
mod primitives;
mod samples;
mod spaces;

pub use judge::Judge;
