//! Puzzles and results for people and programs: as SVG, as text for a terminal, and as JSON.

mod json;
mod picture;
mod terminal;
mod unknowns;

pub use self::json::{candidates_to_json, diagnostic_to_json, fillings_to_json, mention_to_json};
pub use self::picture::{Picture, Showing};
pub use self::terminal::{grid, hidden_parts, legend, pencil_marks, side_by_side};
