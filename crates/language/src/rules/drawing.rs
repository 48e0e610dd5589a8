//! How a kind is drawn: a list of marks, each a shape and formulas over the kind's parameters.
//!
//! A drawing has no part in what a clue means, and is not even checked until a picture needs it.

use std::sync::Arc;

use itertools::Itertools;

use super::PRELUDE;
use super::kind::Kind;
use crate::formula::{Checker, Function, Scope, Term, Type};
use crate::source::yaml::{Content, Node};
use crate::source::{Diagnostic, Excerpt};

type Read<T> = Result<T, Diagnostic>;

/// A kind and its arguments, as a clue or a declared structure applies it.
#[derive(Debug)]
pub struct Usage {
    /// The place of the clue in the puzzle. A declaration has none.
    pub clue: Option<usize>,
    pub(super) kind: Arc<Kind>,
    pub arguments: Vec<Term>,
}

/// What is drawn on each group of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Line,
    Diagonal,
    Arrow,
    Pill,
    Cage,
    Area,
    Circle,
    Square,
    Diamond,
    Dot,
    Chevron,
    Wall,
    Pointer,
    Outside,
    Label,
    /// Words in the key, and nothing on the board.
    Note,
}

const FORMS: [(&str, Form); 16] = [
    ("line", Form::Line),
    ("diagonal", Form::Diagonal),
    ("arrow", Form::Arrow),
    ("pill", Form::Pill),
    ("cage", Form::Cage),
    ("area", Form::Area),
    ("circle", Form::Circle),
    ("square", Form::Square),
    ("diamond", Form::Diamond),
    ("dot", Form::Dot),
    ("chevron", Form::Chevron),
    ("wall", Form::Wall),
    ("pointer", Form::Pointer),
    ("outside", Form::Outside),
    ("label", Form::Label),
    ("note", Form::Note),
];

/// What is absent takes the usual value for its form.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    /// As `#rrggbb`.
    pub colour: Option<String>,
    pub fill: Option<String>,
    /// The width of a line or a body, in cells.
    pub size: Option<f32>,
}

/// Each function takes the kind's parameters, and then, but for `each` itself, a member of `each`.
#[derive(Debug)]
pub struct Mark {
    pub form: Form,
    pub style: Style,
    pub each: Option<Arc<Function>>,
    pub test: Option<Arc<Function>>,
    /// Each gives a cell, a group of cells, a collection of groups, or nothing.
    pub cells: Vec<Arc<Function>>,
    /// Whether a line returns to its start.
    pub closed: Option<Arc<Function>>,
    /// The pieces of its text.
    pub text: Vec<Arc<Function>>,
}

impl Usage {
    pub fn kind(&self) -> &str {
        self.kind.name()
    }

    /// Whether its own cells are a line.
    pub fn is_line(&self) -> bool {
        self.kind.primary().is_some_and(|place| self.kind.parameters[place].name == "line")
    }

    /// The name and the term of each argument that is not its parameter's default, and that no mark reads.
    pub fn unshown<'a>(&'a self, marks: &'a [Mark]) -> impl Iterator<Item = (&'a str, &'a Term)> {
        let is_default = |term: &Term, default: &Term| {
            Arc::ptr_eq(term, default)
                || (term.as_constant().is_some() && term.as_constant() == default.as_constant())
        };
        let all = self.kind.parameters.iter().zip(&self.arguments).enumerate();
        all.filter(|(place, _)| !marks.iter().any(|mark| mark.reads(*place)))
            .filter(move |(_, (parameter, term))| {
                !parameter.default.iter().any(|default| is_default(term, default))
            })
            .map(|(_, (parameter, term))| (parameter.name.as_str(), term))
    }

    /// `None` if its kind does not say how it is drawn.
    pub fn marks(&self) -> Read<Option<&[Mark]>> {
        let Some(drawing) = &self.kind.definition.drawing else { return Ok(None) };
        let check = || drawing.list("`drawing`")?.iter().map(|node| Mark::check(node, &self.kind)).collect();
        self.kind.marks.get_or_init(check).as_deref().map(Some).map_err(Diagnostic::clone)
    }
}

impl Mark {
    fn reads(&self, parameter: usize) -> bool {
        let optional = [&self.each, &self.test, &self.closed].into_iter().flatten();
        optional.chain(&self.cells).chain(&self.text).any(|function| function.uses_parameter(parameter))
    }

    fn check(node: &Node, kind: &Kind) -> Read<Self> {
        const WHAT: &str = "a mark";
        let shapes = FORMS.map(|own| own.0);
        node.only_keys(
            WHAT,
            &[&shapes[..], &["each", "if", "closed", "text", "colour", "fill", "size"]].concat(),
        )?;
        let named = FORMS.iter().filter(|own| node.get(own.0).is_some());
        let &(shape, form) = named.exactly_one().map_err(|_| {
            node.span.diagnostic("a mark has one shape").with_hint(format!("they are {}", shapes.join(", ")))
        })?;

        let scope = Scope::new(&PRELUDE);
        let mut formulas = Formulas { node, checker: Checker::new(&scope) };
        for (written, parameter) in kind.definition.parameters.iter().zip(&kind.parameters) {
            formulas.checker.parameter(&written.name, parameter.ty.clone())?;
        }
        let each = formulas.each()?;
        let is_note = form == Form::Note;
        Ok(Self {
            form,
            style: Style { colour: colour(node, "colour")?, fill: colour(node, "fill")?, size: size(node)? },
            each,
            test: formulas.test("if")?,
            cells: if is_note { vec![] } else { formulas.all(shape, holds_cells)? },
            closed: formulas.test("closed")?,
            text: formulas.all(if is_note { shape } else { "text" }, |_| true)?,
        })
    }
}

struct Formulas<'a> {
    node: &'a Node,
    checker: Checker<'a>,
}

impl Formulas<'_> {
    /// Binds `item` for the formulas that are checked after it.
    fn each(&mut self) -> Read<Option<Arc<Function>>> {
        let Some(text) = self.node.get("each").map(|node| node.scalar("`each`")).transpose()? else {
            return Ok(None);
        };
        let (body, ty) = self.checker.any_formula(text)?;
        let member = ty.member().ok_or_else(|| text.diagnostic("expected a set or a list here"))?;
        let function = self.checker.function("each", None, body);
        self.checker.parameter(&Excerpt { text: "item".into(), span: text.span.clone() }, member.clone())?;
        Ok(Some(function))
    }

    fn test(&mut self, key: &str) -> Read<Option<Arc<Function>>> {
        let Some(node) = self.node.get(key) else { return Ok(None) };
        let body = self.checker.formula(node.scalar(&format!("`{key}`"))?, &Type::Boolean)?;
        Ok(Some(self.checker.function(key, None, body)))
    }

    /// One formula, or a list of them.
    fn all(&mut self, key: &str, fits: fn(&Type) -> bool) -> Read<Vec<Arc<Function>>> {
        let nodes = self.node.get(key).map_or(&[][..], |node| match &node.content {
            Content::List(nodes) => nodes,
            _ => std::slice::from_ref(node),
        });
        let check = |node: &Node| {
            let text = node.scalar(&format!("`{key}`"))?;
            match self.checker.any_formula(text)? {
                (body, ty) if fits(&ty) => Ok(self.checker.function(key, None, body)),
                (_, ty) => {
                    Err(text.diagnostic(format!("expected cells here, but this is {}", ty.described())))
                }
            }
        };
        nodes.iter().map(check).collect()
    }
}

fn holds_cells(ty: &Type) -> bool {
    match ty {
        Type::Cell => true,
        Type::Optional(inner) => holds_cells(inner),
        _ => ty.member().is_some_and(holds_cells),
    }
}

fn colour(mark: &Node, key: &str) -> Read<Option<String>> {
    let Some(node) = mark.get(key) else { return Ok(None) };
    let text = node.scalar(&format!("`{key}`"))?;
    match text.text.strip_prefix('#') {
        Some(digits) if digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
            Ok(Some(text.text.clone()))
        }
        _ => Err(text.diagnostic("expected a colour such as \"#67c23a\"")),
    }
}

fn size(mark: &Node) -> Read<Option<f32>> {
    let Some(node) = mark.get("size") else { return Ok(None) };
    let text = node.scalar("`size`")?;
    let size = text.text.parse().ok().filter(|size| (0.01..=1.0).contains(size));
    size.map(Some).ok_or_else(|| text.diagnostic("expected a part of a cell, from 0.01 to 1"))
}
