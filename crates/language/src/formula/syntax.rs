//! Formulas and declarations as they were written, before names and types are resolved.

use super::lexer::Sign;
use crate::puzzle::Value;
use crate::source::{Excerpt, Span};

pub(super) struct Syntax {
    pub form: Form,
    pub span: Span,
}

pub(super) enum Form {
    Literal(Value),
    Name(String),
    /// `?`.
    Blank,
    /// `¬`, `+` or `-`.
    Prefix(Sign, Box<Syntax>),
    /// Operands of one precedence with the signs between them, as in `a + b - c` or `a < b ≤ c`.
    Chain(Box<Syntax>, Vec<(Sign, Syntax)>),
    Call(Box<Syntax>, Vec<Syntax>),
    Index(Box<Syntax>, Box<Syntax>),
    Field(Box<Syntax>, Excerpt),
    Bars(Box<Syntax>),
    Floor(Box<Syntax>),
    /// Its ends, and whether it includes the second.
    Interval(Box<[Syntax; 2]>, bool),
    Items(Bracket, Vec<Syntax>),
    Comprehension(Box<Comprehension>),
    /// `∀` or `∃`.
    Quantifier(Sign, Head, Box<Syntax>),
    Lambda(Vec<Bound>, Box<Syntax>),
    If(Box<[Syntax; 3]>),
    Let(Vec<Binding>, Box<Syntax>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bracket {
    Set,
    List,
}

pub(super) type Binding = (Bound, Syntax);

pub(super) struct Comprehension {
    pub result: Aggregate,
    pub head: Head,
    pub item: Syntax,
}

/// What a comprehension makes of its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aggregate {
    Collection(Bracket),
    Sum,
    Product,
    Count,
}

/// Names being bound, and what they all range over.
pub(super) struct Head {
    pub names: Vec<Bound>,
    /// `∈` or `⊆`, and the collection.
    pub domain: Option<(Sign, Box<Syntax>)>,
    /// What follows, after commas: tests, and further names with their collections. Only the names in scope tell which.
    pub rest: Vec<Syntax>,
}

#[derive(Clone)]
pub(super) struct Bound {
    pub name: Excerpt,
    pub annotation: Option<TypeSyntax>,
}

#[derive(Clone)]
pub(super) enum TypeSyntax {
    /// `cell`, `T`, `set<cell>`.
    Named(Excerpt, Option<Box<TypeSyntax>>),
    Enum(Vec<Excerpt>),
    Record(Vec<(Excerpt, TypeSyntax)>),
    Function(Vec<TypeSyntax>, Box<TypeSyntax>, Span),
}

/// What an unknown ranges over.
pub(super) enum Range {
    Type(TypeSyntax),
    Members(Syntax),
    Subsets(Syntax),
    /// So many, in a list.
    Several(Syntax, Box<Range>),
}

/// A `let` line.
pub(super) struct LetSyntax {
    pub name: Excerpt,
    /// Absent where the name is used without brackets.
    pub parameters: Option<Vec<Bound>>,
    pub body: Syntax,
}

pub(super) struct Declaration {
    pub name: Excerpt,
    pub declared: Declared,
}

pub(super) enum Declared {
    Type(TypeSyntax),
    /// A `term`; or, with no body, a `primitive` or an `input`.
    Term(Box<TermSyntax>),
}

pub(super) struct TermSyntax {
    pub generics: Vec<Excerpt>,
    /// Absent where the name is used without brackets.
    pub parameters: Option<Vec<(Excerpt, TypeSyntax)>>,
    pub result: TypeSyntax,
    pub requires: Option<Syntax>,
    pub body: Option<Syntax>,
}
