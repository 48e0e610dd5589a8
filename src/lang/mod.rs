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

pub(crate) use check::{Checker, Scope};
pub(crate) use letters::{Equation, LetterBounds};
pub(crate) use lexer::is_name;
pub(crate) use library::{Callee, Definition, Library, Signature};
pub(crate) use machine::listed_automaton;
pub(crate) use primitive::{Arithmetic, Collective, Geometry, Primitive};
pub(crate) use regex::regex_automaton;
pub(crate) use spaces::parts::of as parts_stated;
pub(crate) use tree::{Binder, Expr, Function, Node, Parts, Reading, Reads, Space, Term, Written, in_frame};
pub(crate) use types::Type;

/// Runs one step of a recursion, on a new piece of stack if the thread's own is nearly used up.
pub(crate) fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 4 << 20, step)
}
