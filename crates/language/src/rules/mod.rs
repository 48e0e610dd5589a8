//! The catalogue of kinds, and the binding of each clue to its kind.
//!
//! A kind is data: only the readers and writers of formats know any by name. Binding turns a puzzle
//! into a [`Theory`], in which every clue is one closed, checked formula.

mod arguments;
mod bind;
mod catalogue;
mod defaults;
mod definitions;
mod drawing;
mod kind;
mod reference;
mod sketches;
mod slips;
mod unknowns;

use std::ops::Range;
use std::sync::{Arc, LazyLock};

pub use catalogue::Catalogue;
pub use definitions::custom_kinds;
pub use drawing::{Form, Mark, Style, Usage};
pub use reference::KindReference;

use crate::formula::{Function, Library, Reads, Space, Type};
use crate::puzzle::{Board, Cell, Number, Value};
use crate::source::{Diagnostic, Excerpt, Span};

/// The terms that every formula may use.
pub static PRELUDE: LazyLock<Library> = LazyLock::new(|| {
    let text = Excerpt::verbatim(Span::of_built_in("prelude", include_str!("prelude.txt")));
    Library::parse(&text, None).expect("a test checks the prelude")
});

/// What a puzzle says, apart from its givens.
#[derive(Debug)]
pub struct Theory {
    pub board: Board,
    /// The set of cells that have a given. Only a formula that asks for it depends on it.
    pub given_cells: Value,
    pub unknowns: Vec<Unknown>,
    /// For each block of spare cells, the place of the unknown that lists its digits.
    pub spare_unknowns: Vec<usize>,
    pub rules: Vec<Rule>,
    /// For each clue that is asserted. The other rules belong to declarations.
    pub clues: Vec<Asserted>,
    /// Each kind that a line applies, for pictures.
    pub usages: Vec<Usage>,
    /// Absent where every value is its digit.
    pub values: Option<Values>,
    /// What kinds ask of their arguments, with what to say if it is false.
    pub needs: Vec<Need>,
    /// The cells that `H` covers, in reading order. Binding leaves it to be worked out.
    pub shaded: Vec<Cell>,
    /// How far from zero the user says that letters lie, and integers that nothing bounds.
    pub integer_bound: Option<i64>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct Asserted {
    /// Its place in the puzzle.
    pub clue: usize,
    pub rules: Range<usize>,
    /// Whether it also narrows an unknown, and so has an effect where its rules are switched off.
    pub narrows: bool,
}

#[derive(Debug)]
pub struct Need {
    pub test: Rule,
    pub otherwise: Diagnostic,
    /// Whether a clue that fails the test is a likely slip, and not an error.
    pub is_advice: bool,
}

/// Something besides digits, values and shading that the answer holds.
#[derive(Debug)]
pub struct Unknown {
    pub name: String,
    pub role: Role,
    pub ty: Type,
    /// Its terms bind no slots, and read nothing of the answer.
    pub space: Space,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Compared,
    /// Shown, but not compared.
    Witness,
    Hidden,
}

/// One clue as a statement with no parameters.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The setter's label, or else the kind.
    pub label: String,
    pub kind: String,
    pub span: Span,
    pub formula: Arc<Function>,
}

/// Each cell has a value of its own, which the rules then constrain.
#[derive(Debug)]
pub struct Values {
    /// Gives the collection of values that a cell can have.
    pub range: Arc<Function>,
    /// Whether that is only the word of a user's kind, which has to be checked against its formula.
    pub is_claimed: bool,
    /// The further values that the check finds.
    pub unclaimed: Vec<Number>,
    /// The place among the rules of the one that defines them.
    pub definer: usize,
}

impl Theory {
    /// Whether some formula asks which cells have givens.
    pub fn reads_givens(&self) -> bool {
        let mut rules = self.rules.iter().chain(self.needs.iter().map(|need| &need.test));
        rules.any(|rule| rule.formula.reads().any(Reads::GIVENS))
    }
}
