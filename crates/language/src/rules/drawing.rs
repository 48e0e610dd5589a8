//! How a kind is drawn: a list of marks, each a shape and formulas over the kind's parameters.
//!
//! A drawing has no part in what a clue means, and is not even checked until a picture needs it.

use std::sync::Arc;

use clausoku_base::named_enum;
use itertools::Itertools;

use crate::formula::{Checker, Function, Type};
use crate::source::yaml::{Content, Node};
use crate::source::{Excerpt, Result};

named_enum! {
    /// What is drawn on each group of cells.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Form {
        Line = "line",
        Diagonal = "diagonal",
        Arrow = "arrow",
        Pill = "pill",
        Cage = "cage",
        Area = "area",
        Circle = "circle",
        Square = "square",
        Diamond = "diamond",
        Dot = "dot",
        Chevron = "chevron",
        Wall = "wall",
        Pointer = "pointer",
        Outside = "outside",
        Label = "label",
        /// Words in the key, and nothing on the board.
        Note = "note",
    }
}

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

impl Mark {
    pub(super) fn reads(&self, parameter: usize) -> bool {
        let optional = [&self.each, &self.test, &self.closed].into_iter().flatten();
        optional.chain(&self.cells).chain(&self.text).any(|function| function.uses_parameter(parameter))
    }

    /// `checker` holds the parameters of the kind.
    pub(super) fn check(node: &Node, checker: Checker) -> Result<Self> {
        let shapes = Form::NAMED.map(|(shape, _)| shape);
        let others = ["each", "if", "closed", "text", "colour", "fill", "size"];
        node.only_keys("a mark", &[&shapes[..], &others].concat())?;
        let named = Form::NAMED.iter().filter(|(shape, _)| node.get(shape).is_some());
        let &(shape, form) = named.exactly_one().map_err(|_| {
            node.span.diagnostic("a mark has one shape").with_hint(format!("they are {}", shapes.join(", ")))
        })?;

        let mut formulas = Formulas { node, checker };
        let is_note = form == Form::Note;
        Ok(Self {
            form,
            each: formulas.each()?,
            style: Style { colour: colour(node, "colour")?, fill: colour(node, "fill")?, size: size(node)? },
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
    fn each(&mut self) -> Result<Option<Arc<Function>>> {
        let Some(text) = self.node.get_scalar("each")? else {
            return Ok(None);
        };
        let (body, ty) = self.checker.any_formula(text)?;
        let member = ty.member().ok_or_else(|| text.diagnostic("expected a set or a list here"))?;
        let function = self.checker.function("each", None, body);
        self.checker.parameter(&Excerpt::new("item", &text.span), member.clone())?;
        Ok(Some(function))
    }

    fn test(&mut self, key: &str) -> Result<Option<Arc<Function>>> {
        let Some(text) = self.node.get_scalar(key)? else { return Ok(None) };
        let body = self.checker.formula(text, &Type::Boolean)?;
        Ok(Some(self.checker.function(key, None, body)))
    }

    /// One formula, or a list of them.
    fn all(&mut self, key: &str, fits: fn(&Type) -> bool) -> Result<Vec<Arc<Function>>> {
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

fn colour(mark: &Node, key: &str) -> Result<Option<String>> {
    let Some(text) = mark.get_scalar(key)? else { return Ok(None) };
    let is_hex = |digits: &&str| digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    let colour = text.text.strip_prefix('#').filter(is_hex).map(|_| text.text.clone());
    colour.map(Some).ok_or_else(|| text.diagnostic("expected a colour such as \"#67c23a\""))
}

fn size(mark: &Node) -> Result<Option<f32>> {
    let Some(text) = mark.get_scalar("size")? else { return Ok(None) };
    let size = text.text.parse().ok().filter(|size| (0.01..=1.0).contains(size));
    size.map(Some).ok_or_else(|| text.diagnostic("expected a part of a cell, from 0.01 to 1"))
}
