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
pub mod logic;
pub mod patterns;
mod puzzle;
mod query;
pub mod render;
mod rules;
mod source;

pub use clausoku_encodings::Deadline;
pub use clausoku_encodings::cnf::{Encodings, UnknownEncoding};
pub use formats::{Format, LARGEST_INPUT, answer_to_json, read_answer, read_puzzles, stream_puzzles};
pub use puzzle::{Answer, Board, Cell, Expression, Mention, Number, Puzzle, Value, Witness};
pub use query::{
    Candidates, Certificate, Check, Claim, Compare, Compiled, Count, Cube, EncodingCost, Error, Fillings,
    Finding, KindSize, Options, Redundancy, Stored, Strategy, Symmetry, Trust, Uniqueness, Verdict,
    Verification, check, fill_blanks,
};
pub use rules::{Catalogue, KindReference};
pub use source::{Diagnostic, Location, printable};
