//! How each clue looks, on any surface.
//!
//! No code here knows a kind by name: each kind's file says how it is drawn, and any other gets a
//! labelled default.

pub mod depiction;
pub mod figures;
pub mod outline;
pub mod shapes;
pub mod surface;
