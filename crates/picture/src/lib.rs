//! Puzzles and findings for people to look at: as SVG, and as text for a terminal.
//!
//! Nothing here solves, and no code knows a kind by name: a kind's own file says how it is drawn.

mod svg;
mod terminal;
mod unknowns;

pub use self::svg::{Depiction, Figure, PALETTE, Picture, Showing, depict};
pub use self::terminal::{grid, hidden_parts, legend, pencil_marks, side_by_side};
