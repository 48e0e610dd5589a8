//! Sudoku by pure logic, on one structure: candidates, and sets of which exactly one or at most one
//! is true. Two candidates are linked if they share a set.
//!
//! It knows no rules. Whoever has a puzzle describes its houses and its pairs in a [`Layout`].
//!
//! ```
//! use clausoku_base::Deadline;
//! use clausoku_logic::{Family, Layout, Limits, Position, Structure};
//!
//! let structure = Structure::new(&Layout::sudoku(2, 2))?;
//! let mut position = Position::new(&structure);
//! for cell in 0..3 {
//!     position.place(structure.candidate(cell, cell));
//! }
//! let steps = position.steps(&[Family::Single], Limits::default(), &Deadline::never())?;
//! assert_eq!(structure.candidate_name(steps[0].placements[0], "="), "r1c4=4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod almost;
mod basics;
mod berthier;
mod chains;
mod family;
mod ids;
mod layout;
mod links;
mod matrix;
mod notation;
mod position;
mod rank_zero;
mod ratings;
mod search;
mod sets;
mod structure;
mod subset_ratings;
mod words;

pub use self::family::{Family, Limits, Step};
pub use self::ids::{Candidate, SetGroup, SetId};
pub use self::layout::{House, HouseKind, Layout};
pub use self::links::{LinkKind, StrongLink};
pub use self::notation::{NameError, View};
pub use self::position::Position;
pub use self::ratings::{Hardest, Rated, Rating};
pub use self::sets::{Conclusion, Consequences};
pub use self::structure::{Structure, TooLarge};
