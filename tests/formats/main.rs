//! Each format, read and written.

mod builder;
mod fpuzzles;
mod iss;
mod json;
mod links;
mod sudokumaker;
mod text;
