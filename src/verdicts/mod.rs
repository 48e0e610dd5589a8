//! How many solutions a puzzle has, and whether an answer is one of them.

mod check;
mod estimate;
mod solve;
mod stored;

pub(crate) use check::changed_givens;
pub use check::{Check, check};
pub use estimate::Estimate;
pub use solve::{Count, Uniqueness, Verdict};
pub use stored::Stored;
