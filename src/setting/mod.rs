//! The questions that a setter asks on the way to a unique puzzle.

mod blanks;
mod candidates;
mod conflict;
mod generate;
mod minimise;
mod settled;

pub(crate) use blanks::clashing_rest;
pub use blanks::{Fillings, fill_blanks};
pub use generate::Symmetry;
pub use minimise::Redundancy;
