//! A puzzle and its answers as plain data: what readers produce and everything else consumes.
//!
//! Nothing here knows what a clue means. Readers check the board and the givens; clues are
//! checked when they are bound to their kinds.

mod answer;
mod board;
mod build;
mod clue;
mod definition;
mod fog;
mod format;
mod instance;
mod number;
mod parts;
mod step;
mod value;

pub use answer::{Answer, Candidates, Settled, Witness};
pub use board::{Block, Board, Cell};
pub use build::ToDatum;
pub use clue::{
    Argument, BLANK, Channel, Clue, Condition, Datum, DatumValue, Shape, Statement, Test, UNCHOSEN, Unknown,
    Use, ValueLine,
};
pub use definition::{Example, KindDefinition, ParameterDefinition, Sketch};
pub use fog::{Fog, FogLink};
pub use format::Format;
pub use instance::{Given, Puzzle};
pub use number::Number;
pub use parts::{Mention, Part};
pub use step::{Fact, Facts, Hint, Reason, Step, UnknownFact};
pub use value::{Expression, Value};
