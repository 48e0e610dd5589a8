//! The formula language: text goes in, and a checked, slot-indexed tree comes out.

mod automaton;
mod check;
mod guesses;
mod idiom;
mod letters;
mod lexer;
mod library;
mod parser;
mod primitive;
mod spaces;
mod syntax;
mod tree;
mod types;

pub use automaton::{listed_automaton, regex_automaton};
pub use check::Checker;
pub(crate) use check::Shaped;
pub use idiom::Idiom;
pub use letters::{Equation, LetterBounds};
pub use lexer::is_name;
pub use library::{Callee, Definition, Library, Scope, Signature};
pub use primitive::{Arithmetic, CollectionOp, Geometry, Primitive};
pub(crate) use spaces::facts::stated_parts;
pub use tree::{Binder, Expr, Function, Node, Parts, Reading, Reads, Space, Term, Written};
pub use types::Type;
