//! A puzzle's clauses, for other solvers and for those who study encodings.

mod alternatives;
mod cubes;
mod dimacs;
mod stats;

pub use alternatives::EncodingCost;
pub use cubes::Cube;
pub use stats::KindSize;
