//! From a puzzle to a problem for the engine, and from the engine's solutions back to answers.
//!
//! No solution leaves the crate before the judge has agreed that it obeys every clue.

mod answers;
mod compare;
mod compiled;
mod engine;
mod error;
mod extent;
mod options;
mod switches;
mod warnings;

pub use compare::Compare;
pub use compiled::Compiled;
pub(crate) use engine::Origin;
pub use error::Error;
pub(crate) use extent::work_out_extent;
pub use options::Options;
pub use warnings::warnings;
