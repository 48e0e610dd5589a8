//! A puzzle as closed, checked formulas.

use std::ops::Range;
use std::sync::Arc;

use super::kind::{Kind, Usage};
use crate::formula::{Expr, Function, Node, Reads, Space, Term, Type};
use crate::puzzle::{Board, Cell, KindDefinition, Number, Value};
use crate::source::{Diagnostic, Span};

/// What a puzzle says, apart from its givens.
#[derive(Debug)]
pub struct Theory {
    pub board: Board,
    /// The set of cells that have a given. Only a formula that asks for it depends on it.
    pub given_cells: Value,
    pub unknowns: Vec<Unknown>,
    /// For each block of spare cells, the index of the unknown that lists its digits.
    pub spare_unknowns: Vec<usize>,
    pub rules: Vec<Rule>,
    /// For each clue that is asserted. The other rules belong to declarations.
    pub clues: Vec<Asserted>,
    /// Each kind that a line applies, for pictures.
    pub usages: Vec<Usage>,
    /// The clues that stand in the arguments of those.
    pub embedded: Vec<Usage>,
    /// The `draw` lines.
    pub drawings: Vec<Usage>,
    /// Absent where every value is its digit.
    pub values: Option<Values>,
    /// What kinds ask of their arguments.
    pub needs: Vec<Need>,
    /// The cells that `H` covers, in reading order. Binding leaves it to be worked out.
    pub shaded: Vec<Cell>,
    /// How far from zero the user says that letters lie, and integers that nothing bounds.
    pub integer_bound: Option<i64>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct Asserted {
    /// Its index in the puzzle.
    pub clue: usize,
    pub rules: Range<usize>,
    /// Whether it also narrows an unknown, and so has an effect where its rules are switched off.
    pub narrows: bool,
}

/// One of the tests that a kind makes of its arguments, for one clue.
#[derive(Debug)]
pub struct Need {
    pub(super) kind: Arc<Kind>,
    /// Its place among the kind's.
    pub(super) index: usize,
    /// What the clue calls its kind, if that is not the kind's name.
    pub(super) alias: Option<String>,
    pub arguments: Vec<Term>,
    pub span: Span,
}

impl Need {
    pub fn test(&self) -> &Function {
        &self.kind.needs[self.index]
    }

    pub(super) fn reads(&self) -> Reads {
        self.arguments.iter().fold(self.test().reads(), |reads, argument| reads | argument.reads)
    }

    /// Whether a clue that fails the test is a likely mistake, and not an error.
    pub fn is_advice(&self) -> bool {
        self.index >= self.kind.definition.needs.len()
    }

    /// What to say if it fails.
    pub fn otherwise(&self) -> Diagnostic {
        let KindDefinition { needs, expects, .. } = &self.kind.definition;
        let (verb, (_, asks)) = match self.index.checked_sub(needs.len()) {
            Some(index) => ("expects", &expects[index]),
            None => ("needs", &needs[self.index]),
        };
        self.span.diagnostic(format!("`{}` {verb} {asks}", self.alias.as_deref().unwrap_or(self.kind.name())))
    }
}

/// Something besides digits, values and shading that the answer holds.
#[derive(Debug)]
pub struct Unknown {
    pub name: String,
    pub role: Role,
    pub ty: Type,
    /// Its terms bind no slots, and read nothing of the answer.
    pub space: Space,
    pub keys: Keys,
    pub span: Span,
}

/// What the parts of an unknown are called. The functions take no arguments, and read nothing of the answer.
#[derive(Debug)]
pub enum Keys {
    /// As its type suggests.
    Plain,
    /// It is a list that stands for a map, and this gives the keys.
    Listed(Arc<Function>),
    /// It is the steps of a route, and this gives whether they are directed. If not, each is held in reading order.
    Steps(Arc<Function>),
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
    /// The index among the rules of the one that defines them.
    pub definer: usize,
}

impl Rule {
    /// Where it starts, counted from 1.
    pub fn line(&self) -> usize {
        self.span.source().line_of(self.span.range().start)
    }

    /// From a statement that binds no slots.
    pub(super) fn new(label: &str, kind: &str, span: &Span, statement: Term) -> Self {
        let formula = Function::new("", None, statement, 0);
        Self { label: label.into(), kind: kind.into(), span: span.clone(), formula }
    }
}

impl Theory {
    /// Adds a rule that gives an unknown a value.
    pub fn pin(&mut self, unknown: usize, value: Value) {
        let Unknown { name, span, .. } = &self.unknowns[unknown];
        let (unknown, value) = (Expr::value(Node::Unknown(unknown), span), Expr::constant(value, span));
        self.rules.push(Rule::new(name, "unknown", span, Expr::equality(unknown, value, span)));
    }

    /// Whether some formula asks which cells have givens.
    pub fn reads_givens(&self) -> bool {
        let rules = self.rules.iter().map(|rule| rule.formula.reads());
        rules.chain(self.needs.iter().map(Need::reads)).any(|reads| reads.any(Reads::GIVENS))
    }
}
