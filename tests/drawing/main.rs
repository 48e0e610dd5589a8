//! Pictures, in SVG and in a terminal.

mod pictures;
mod terminal;
