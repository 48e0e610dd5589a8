//! Certificates: a solution, and a proof that the puzzle's formula has no other.
//!
//! The formula is a function of the puzzle, the options in the manifest and the encoder's version. So whoever
//! verifies derives it again, and trusts the compiler but no solver.

mod certify;
mod derived;
mod evidence;
#[cfg(not(target_family = "wasm"))]
mod folder;
mod manifest;
mod parts;
mod verify;

pub use parts::{Certificate, Claim, Trust};
pub use verify::{Finding, Verification};
