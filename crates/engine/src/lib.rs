//! Finds the solutions of a [`Model`](clausoku_encodings::model::Model): by propagation and search in
//! [`cp`], by a SAT [`backend`], or by both. It knows nothing of Sudoku.
//!
//! Whatever the [`Strategy`], [`Solutions`] gives each solution of a [`Problem`] exactly once.

pub mod backend;
mod blocking;
mod cores;
pub mod cp;
mod cubes;
mod enumeration;
mod estimate;
mod oracle;
mod problem;
mod sat;
mod schedule;
mod solutions;
mod strategy;

pub use cores::Cores;
pub use enumeration::{Enumeration, Incremental, Tried};
pub use estimate::{Estimator, Interval};
pub use oracle::Oracle;
pub use problem::{Error, Fact, Places, Problem, Settings, Thresholds};
pub use sat::{Sat, SatSolutions};
pub use solutions::{Solutions, agreeing};
pub use strategy::Strategy;
