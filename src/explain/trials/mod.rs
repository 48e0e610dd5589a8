//! Trials: a value is assumed, and sets and conditions are applied until one of them fails.

mod braids;
mod cases;
mod network;
mod proof;
mod ratings;

pub(super) use cases::{Survivals, Trials};
pub(super) use network::{Network, PLACED, Use};
pub(super) use ratings::{Rater, carries_over};
