//! Input text, places in it, and the diagnostics that point at those places.

mod diagnostic;
mod excerpt;
mod span;
pub mod yaml;

pub use clausoku_base::{printable, suggestion};
pub(crate) use diagnostic::Result;
pub use diagnostic::{Diagnostic, Failure, Location};
pub use excerpt::Excerpt;
pub use span::{Source, Span};
