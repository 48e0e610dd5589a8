//! The catalogue of kinds, and the binding of each clue to its kind.
//!
//! A kind is data: no code here or anywhere else knows one by name. Binding turns a puzzle into a
//! [`Theory`], in which every clue is one closed, checked formula.

mod arguments;
mod bind;
mod catalogue;
mod defaults;
mod definitions;
mod kind;
mod reference;

use std::sync::{Arc, LazyLock};

pub use catalogue::Catalogue;
pub(crate) use definitions::custom_kinds;
pub use reference::KindReference;

use crate::lang::{Function, Library};
use crate::puzzle::Board;
use crate::source::{Diagnostic, Excerpt, Span};

/// Letters in expressions are searched this far from zero, unless the user says how far.
const LETTER_BOUND: i64 = 200;

/// The terms that every formula may use.
pub(crate) static PRELUDE: LazyLock<Library> = LazyLock::new(|| {
    let text = Excerpt::verbatim(Span::of_built_in("prelude", include_str!("prelude.txt")));
    Library::parse(&text, None).expect("a test checks the prelude")
});

/// What a puzzle says, apart from its givens.
#[derive(Debug)]
pub(crate) struct Theory {
    pub board: Board,
    pub rules: Vec<Rule>,
    /// Absent where every value is its digit.
    pub values: Option<Values>,
    /// What kinds ask of their arguments, each with the error to give if it is false.
    pub needs: Vec<(Rule, Diagnostic)>,
    /// How far from zero to search an integer that nothing bounds.
    pub integer_bound: Option<i64>,
    pub warnings: Vec<Diagnostic>,
}

/// One clue as a statement with no parameters.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    /// The setter's label, or else the kind.
    pub label: String,
    pub kind: String,
    pub span: Span,
    pub formula: Arc<Function>,
}

/// Each cell has a value of its own, which the rules then constrain.
#[derive(Debug)]
pub(crate) struct Values {
    /// Gives the collection of values that a cell can have.
    pub range: Arc<Function>,
    /// The place among the rules of the one that defines them.
    pub definer: usize,
}

impl Theory {
    /// The bound to assume for an integer that the formula leaves unbounded, if any may be.
    pub fn assumed_bound(&self, is_letter: bool) -> Option<i64> {
        self.integer_bound.or(is_letter.then_some(LETTER_BOUND))
    }
}
