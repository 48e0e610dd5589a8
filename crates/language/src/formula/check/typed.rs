//! A checked term with its type, and what is said when that is not the type wanted.

use std::sync::Arc;

use crate::formula::primitive::{Arithmetic, CollectionOp, Primitive};
use crate::formula::tree::{Expr, Node, Space, Term};
use crate::formula::types::Type;
use crate::puzzle::Value;
use crate::source::{Diagnostic, Result, Span};

pub(super) const READ_A_CELL: &str = "write `D(c)` for a cell's digit, or `V(c)` for its value";
const TALLEST_TREE: usize = 1000;

#[derive(Clone)]
pub(super) struct Typed {
    pub term: Term,
    pub ty: Type,
}

/// What an unknown ranges over. Its terms bind no slots.
pub(crate) struct Shaped {
    /// For a map, the type of its keys and the set of them.
    pub keys: Option<(Type, Term)>,
    pub ty: Type,
    pub space: Space,
}

impl Typed {
    pub fn new(node: Node, ty: Type, span: &Span) -> Self {
        Self { term: Expr::new(node, span, matches!(ty, Type::Boolean | Type::Clause)), ty }
    }

    pub fn primitive(primitive: Primitive, operands: impl Into<Vec<Term>>, ty: Type, span: &Span) -> Self {
        Self::new(Node::Primitive(primitive, operands.into()), ty, span)
    }

    pub fn collection_op(op: CollectionOp, operands: impl Into<Vec<Term>>, ty: Type, span: &Span) -> Self {
        Self::primitive(Primitive::Collection(op), operands, ty, span)
    }

    pub fn literal(value: Value, span: &Span) -> Self {
        let ty = Type::of_literal(&value);
        Self::new(Node::Constant(value), ty, span)
    }

    pub fn floor(number: Term, span: &Span) -> Self {
        Self::primitive(Primitive::Arithmetic(Arithmetic::Floor), [number], Type::Position, span)
    }

    /// The function whose parameters fill the slots from `slot` on, and whose body this is.
    pub fn into_lambda(self, slot: usize, parameters: Arc<[Type]>, span: &Span) -> Self {
        Self::new(Node::Lambda { slot, body: self.term }, Type::Function(parameters, Arc::new(self.ty)), span)
    }

    pub fn within_height(self) -> Result<Self> {
        if self.term.height > TALLEST_TREE {
            let message = format!("a formula may chain at most {TALLEST_TREE} operations");
            return Err(self.term.span.diagnostic(message));
        }
        Ok(self)
    }

    pub fn mismatch(&self, wanted: &str) -> Diagnostic {
        let error =
            self.term.span.diagnostic(format!("expected {wanted} here, but this is {}", self.ty.described()));
        match &self.ty {
            Type::Optional(_) => error.with_hint("test it with `present(x)`, then read it with `unwrap(x)`"),
            ty if ty.is_route() => {
                error.with_hint("write `P.cells` for its cells, or `P.steps` for its steps")
            }
            Type::List(cell) if **cell == Type::Cell && wanted.contains("number") => {
                error.with_hint(READ_A_CELL)
            }
            Type::Set(lists) if **lists == Type::Cell.list() && wanted.ends_with("of cells") => {
                error.with_hint("`r1c1..r1c3` and `r1c1-r1c2` are lists already, and need no braces")
            }
            Type::Clause => error.with_hint("write `holds(name)` for the statement that a clue is true"),
            _ => error,
        }
    }

    pub fn fitting(self, wanted: &Type) -> Result<Term> {
        if self.ty.fits(wanted) {
            return Ok(self.term);
        }
        let error = self.mismatch(&wanted.described());
        let hint = match (&self.ty, wanted) {
            (Type::Cell, _) if wanted.is_numeric() => READ_A_CELL,
            (Type::List(_), _) if wanted.is_route() => {
                "this is for a declared route; a drawn line has `pieces`, `windows` and `indexOf`"
            }
            (_, Type::Cell) if self.ty.is_numeric() => {
                "a cell is written as `r1c1`, and the digit in a cell `c` as `D(c)`"
            }
            (_, Type::Digit | Type::Position) if self.ty.is_numeric() => {
                "it may be a fraction: `floor(x)` makes it whole"
            }
            (Type::Boolean, _) if wanted.is_numeric() => "write `if test then 1 else 0`",
            (Type::List(_) | Type::Collection(_), Type::Set(_)) => {
                "`setOf(list)` drops its order and repeats"
            }
            (Type::Set(_) | Type::Collection(_), Type::List(_)) => "`list(x : x in set)` puts it in order",
            (Type::Enum(given), Type::Enum(allowed)) => {
                return Err(error.suggesting(&given[0], allowed.iter().map(|name| &**name)));
            }
            _ => return Err(error),
        };
        Err(error.with_hint(hint))
    }

    pub fn member(&self) -> Result<Type> {
        self.ty.member().cloned().ok_or_else(|| self.mismatch("a set or a list"))
    }

    pub fn into_set(self) -> Result<Self> {
        self.converted(CollectionOp::ToSet, Type::set)
    }

    pub fn into_list(self) -> Result<Self> {
        self.converted(CollectionOp::ToList, Type::list)
    }

    fn converted(self, conversion: CollectionOp, of: fn(Type) -> Type) -> Result<Self> {
        let (ty, span) = (of(self.member()?), self.term.span.clone());
        Ok(if self.ty == ty { self } else { Self::collection_op(conversion, [self.term], ty, &span) })
    }

    /// The type that covers both `earlier` and this.
    pub fn joined(&self, earlier: &Type) -> Result<Type> {
        let mismatch = || self.clone().fitting(earlier).err().unwrap_or_else(|| self.mismatch("the like"));
        earlier.join(&self.ty).ok_or_else(mismatch)
    }

    /// Members of collections are compared, so each must be plainly a set or plainly a list.
    pub fn storable(self) -> Result<Self> {
        if self.ty.has_equality() {
            return Ok(self);
        }
        Err(self.mismatch("a value that can be compared").with_hint("`setOf(x)` makes a set of it"))
    }
}
