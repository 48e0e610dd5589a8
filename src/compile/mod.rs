//! From a puzzle to a problem for the engine, and from the engine's solutions back to answers.
//!
//! No solution leaves the crate before the judge has agreed that it obeys every clue.

mod answers;
mod compare;
mod compiled;
mod engine;
mod error;
mod options;
mod sieve;

pub use compare::Compare;
pub(crate) use compiled::{BLOCKING, check_needs};
pub use compiled::{Compiled, warnings};
pub use error::Error;
pub use options::Options;
