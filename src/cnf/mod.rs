//! A puzzle's clauses, for other solvers and for those who study encodings.

mod alternatives;
mod cubes;
mod dimacs;
mod export;
mod map;
mod stats;

pub use alternatives::EncodingCost;
pub use cubes::Cube;
pub use export::{Export, Language};
pub(crate) use map::{Entry, Sense};
pub use stats::KindSize;
