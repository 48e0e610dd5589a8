//! Grounding: from checked formulas to a constraint model.
//!
//! The interpreter evaluates each rule as far as the board and the arguments allow, and leaves a
//! circuit; the emitter writes the circuit into the model. Givens are not part of it, so puzzles
//! that differ only in givens share a model. The origin of a constraint is the place of its rule.

mod board_terms;
mod channels;
mod circuit;
mod cliques;
mod emit;
mod ground;
mod grounding;
mod interpreter;
mod lifting;
mod long_sums;
mod openings;
mod partitions;
mod planar;
mod probe;
mod readout;
mod required;
mod rewrites;
mod symbolic;
mod value_sets;
mod withheld;

pub use self::ground::{Compiler, Rules};
pub use self::grounding::Grounding;
pub use self::probe::{Probed, Subject, probe};
pub use self::readout::Readout;
pub use self::rewrites::{Rewrite, Rewrites};
pub use self::withheld::Withheld;
pub use crate::interpreter::Side;
