//! Explanations and ratings of a compiled puzzle.
//!
//! Named patterns work on the houses and the pairs that its model is seen to have. Any other step is
//! a minimal set of clues and houses, from an unsatisfiable core.

mod cores;
mod known;
mod layout;
mod method;
mod path;
mod study;
mod switches;
mod terms;

pub use method::{Method, Methods};
pub use path::{Ending, Explainer};
pub use study::{Links, SetReport, StrongLink, Study, Triplets};
