//! Clues as they were written: a kind's name and untyped arguments, under negations and conditions.

use super::{Cell, Number};
use crate::source::{Excerpt, Span};

#[derive(Clone, Debug)]
pub(crate) struct Clue {
    pub label: Option<Excerpt>,
    pub statement: Statement,
    /// The whole line, without its comment.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Use(Use),
    Not(Box<Statement>),
    /// The statement is required only where the condition is met.
    Provided(Condition, Box<Statement>),
}

/// A kind of rule, applied to arguments.
#[derive(Clone, Debug)]
pub(crate) struct Use {
    /// A kind's name, `#id`, or a URL that ends in `.md`.
    pub reference: Excerpt,
    /// The cells written straight after the reference, as a list.
    pub cells: Option<Datum>,
    pub arguments: Vec<Argument>,
}

/// A word and the value that follows it. Only the kind can tell a parameter's name from a keyword,
/// so `total 9`, `difference 2` and the bare `white` all take this form.
#[derive(Clone, Debug)]
pub(crate) struct Argument {
    pub word: Excerpt,
    pub value: Option<Datum>,
}

/// `if` or `unless`, and a test of the clue's own cells.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub unless: bool,
    pub test: Test,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Uniform,
    Distinct,
    Connected,
}

/// An argument's value before it is given a type.
#[derive(Clone, Debug)]
pub(crate) struct Datum {
    pub value: DatumValue,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum DatumValue {
    Null,
    Bool(bool),
    Number(Number),
    /// A quoted string. It names a cell where the parameter's type asks for one.
    Text(String),
    /// A bare cell. It may lie off the board.
    Cell(Cell),
    /// A bracketed list, or two or more bare cells joined into a path.
    List(Vec<Datum>),
    /// No key occurs twice.
    Record(Vec<(Excerpt, Datum)>),
}
