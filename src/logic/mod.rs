//! Explains and rates a puzzle by pure logic, with no guess and no appeal to uniqueness.
//!
//! Named patterns work on the houses and the pairs that the compiled puzzle is seen to have. Any
//! other step is a minimal set of clues and houses, from an unsatisfiable core.

mod cores;
mod explain;
mod layout;
mod method;
mod step;
mod study;
mod switches;
mod terms;
#[cfg(test)]
pub(crate) mod tests;

pub use clausoku_logic::{Family, Rating, View};

pub use self::explain::{Ending, Explainer};
pub use self::method::{Method, Methods};
pub use self::step::{Fact, Facts, Reason, Step};
pub use self::study::{Links, SetReport, Study};
