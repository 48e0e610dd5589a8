//! What the other crates share. Above all that is what comes from the host, so that none of them names a clock or a thread.
//!
//! WebAssembly has neither of its own. There the host gives a [`Deadline`] its clock, and all runs in turn.

#![warn(missing_docs)]

mod deadline;
mod masks;
mod named;
#[cfg_attr(target_family = "wasm", path = "bare.rs")]
mod system;
mod text;

pub use deadline::{Clock, Deadline, Expired, Timed};
pub use masks::bits;
pub use system::{join, with_stack};
pub use text::{capitalised, listed, printable, suggestion};
