//! The formula language: text goes in, and a checked, slot-indexed tree comes out.

mod check;
mod letters;
mod lexer;
mod library;
mod machine;
mod parser;
mod primitive;
mod regex;
mod spaces;
mod syntax;
mod tree;
mod types;

pub use check::{Checker, Scope};
pub use letters::{Equation, LetterBounds};
pub use lexer::is_name;
pub use library::{Callee, Definition, Library, Signature};
pub use machine::listed_automaton;
pub use primitive::{Arithmetic, Collective, Geometry, Primitive};
pub use regex::regex_automaton;
pub use spaces::parts::of as parts_stated;
pub use tree::{Binder, Expr, Function, Node, Parts, Reading, Reads, Space, Term, Written, in_frame};
pub use types::Type;
