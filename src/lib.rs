//! A compiler from variant-Sudoku rules to CNF.

pub mod backend;
#[cfg(test)]
mod conformance;
#[cfg(test)]
mod differential;
mod eval;
mod formats;
mod ground;
mod lang;
mod puzzle;
mod query;
pub mod render;
mod rules;
mod source;

pub use clausoku_encodings::Deadline;
pub use clausoku_encodings::cnf::{Encodings, UnknownEncoding};
pub use formats::{Format, LARGEST_INPUT, answer_to_json, read_answer, read_puzzles, stream_puzzles};
pub use puzzle::{Answer, Board, Cell, Expression, Number, Puzzle, Value, Witness};
pub use query::{
    Breach, Check, Compare, Compiled, Count, EncodingCost, Error, KindSize, Options, Stored, Strategy,
    Uniqueness, Verdict, check,
};
pub use rules::{Catalogue, KindReference};
pub use source::{Diagnostic, Location, printable};
