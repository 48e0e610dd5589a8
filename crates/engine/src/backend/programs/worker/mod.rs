//! Solvers that cannot be interrupted, run in a child process that can be killed.
//!
//! The parent keeps every clause, so it can check each model and bring a new child up to date after
//! killing one. The child ends when its standard input closes, and so never outlives its parent.

mod child;
mod libraries;
mod parent;
mod protocol;
mod splr;
mod varisat;

pub use child::serve_worker;
pub(super) use libraries::Library;
pub use parent::set_worker_program;
pub use protocol::WORKER_SUBCOMMAND;
