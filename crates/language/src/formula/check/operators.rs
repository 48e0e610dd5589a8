//! The types of prefix, infix and postfix operators.

use itertools::Itertools;

use super::Checker;
use super::typed::{READ_A_CELL, Typed};
use crate::formula::lexer::Sign;
use crate::formula::primitive::{Arithmetic, CollectionOp, Geometry, Primitive};
use crate::formula::syntax::Syntax;
use crate::formula::tree::{Expr, Node};
use crate::formula::types::Type;
use crate::puzzle::{Cell, Value};
use crate::source::{Excerpt, Result, Span};

impl Checker<'_> {
    pub(super) fn prefix(&mut self, sign: Sign, operand: &Syntax, span: &Span) -> Result<Typed> {
        if sign == Sign::Not {
            return Ok(Typed::new(Node::Not(self.statement(operand)?), Type::Boolean, span));
        }
        let operand = self.number(operand)?;
        match (sign, &operand.term.node) {
            (Sign::Plus, _) => Ok(operand),
            (_, Node::Constant(Value::Number(number))) => {
                Ok(Typed::new(Node::Constant(Value::Number(number.negated())), operand.ty, span))
            }
            _ => arithmetic(Arithmetic::Subtract, Typed::literal(Value::integer(0), span), operand, span),
        }
    }

    pub(super) fn chain(&mut self, first: &Syntax, links: &[(Sign, Syntax)], span: &Span) -> Result<Typed> {
        use Sign::*;
        let operands = std::iter::once(first).chain(links.iter().map(|(_, operand)| operand));
        let mut statements =
            || operands.clone().map(|operand| self.statement(operand)).collect::<Result<Vec<_>>>();
        let (sign, _) = links[0];
        let node = match sign {
            And => Node::And(statements()?),
            Or => Node::Or(statements()?),
            Implies => {
                let mut parts = statements()?;
                parts[0] = Expr::statement(Node::Not(parts[0].clone()), &first.span);
                Node::Or(parts)
            }
            Equal | NotEqual | Less | AtMost | Greater | AtLeast | In | NotIn | Subset => {
                return self.comparisons(first, links, span);
            }
            Minus if links.iter().all(|(sign, _)| *sign == Minus) && is_written_line(span.text()) => {
                let piece = |piece: Typed| match piece.ty {
                    Type::Cell => Expr::collection_op(CollectionOp::List, [piece.term], span),
                    _ => piece.term,
                };
                let pieces: Vec<_> = operands.map(|operand| self.data(operand).map(piece)).try_collect()?;
                return Ok(Typed { term: Expr::concatenation(pieces, span), ty: Type::Cell.list() });
            }
            _ => {
                let mut left = self.data(first)?;
                for (sign, right) in links {
                    let span = first.span.through(&right.span);
                    left = infix(*sign, left, self.data(right)?, &span)?.within_height()?;
                }
                return Ok(left);
            }
        };
        Ok(Typed::new(node, Type::Boolean, span))
    }

    fn comparisons(&mut self, first: &Syntax, links: &[(Sign, Syntax)], span: &Span) -> Result<Typed> {
        let mut left = self.data(first)?;
        let mut tests = Vec::new();
        for (sign, right) in links {
            let span = left.term.span.through(&right.span);
            if matches!(sign, Sign::In | Sign::NotIn) && self.is_integers(right) {
                let rounded = Typed::floor(left.clone().fitting(&Type::Number)?, &span);
                let sign = if *sign == Sign::In { Sign::Equal } else { Sign::NotEqual };
                tests.push(comparison(sign, rounded, left.clone(), &span)?.term);
                continue;
            }
            let right = self.data(right)?;
            if matches!(sign, Sign::Equal | Sign::NotEqual) && are_two_named_cells(&left, &right) {
                let error = span.diagnostic("this compares the cells themselves, whatever digits they hold");
                return Err(error.with_hint(READ_A_CELL));
            }
            tests.push(comparison(*sign, left, right.clone(), &span)?.term);
            left = right;
        }
        let term = if tests.len() == 1 { tests.remove(0) } else { Expr::statement(Node::And(tests), span) };
        Ok(Typed { term, ty: Type::Boolean })
    }

    pub(super) fn index(&mut self, list: &Syntax, index: &Syntax, span: &Span) -> Result<Typed> {
        let list = self.data(list)?;
        let member = list.member()?;
        let operands = [list.fitting(&member.clone().list())?, self.data(index)?.fitting(&Type::Position)?];
        Ok(Typed::collection_op(CollectionOp::Index, operands, member, span))
    }

    pub(super) fn field(&mut self, record: &Syntax, field: &Excerpt, span: &Span) -> Result<Typed> {
        let record = self.data(record)?;
        let Type::Record(fields) = &record.ty else { return Err(record.mismatch("a record")) };
        let (name, ty) = fields.iter().find(|(name, _)| **name == field.text).ok_or_else(|| {
            let error = field.diagnostic(format!("this record has no field `{}`", field.text));
            error.listing("it has", &field.text, &fields.iter().map(|(name, _)| &**name).collect_vec())
        })?;
        Ok(Typed::new(Node::Field(record.term.clone(), name.clone()), ty.clone(), span))
    }

    pub(super) fn bars(&mut self, inner: &Syntax, span: &Span) -> Result<Typed> {
        let inner = self.data(inner)?;
        if inner.ty.is_numeric() {
            let ty = numeric(inner.ty.is_whole());
            return Ok(Typed::primitive(Primitive::Arithmetic(Arithmetic::Absolute), [inner.term], ty, span));
        }
        inner.ty.member().ok_or_else(|| inner.mismatch("a number, a set or a list"))?;
        Ok(Typed::collection_op(CollectionOp::Size, [inner.term], Type::Position, span))
    }

    pub(super) fn interval(&mut self, ends: &[Syntax; 2], closed: bool, span: &Span) -> Result<Typed> {
        let hint =
            "square brackets make an interval of integers; write a set as `{a,b}` and a list as `list(a,b)`";
        let (first, limit) = (self.data(&ends[0])?, self.data(&ends[1])?);
        for end in [&first, &limit] {
            end.clone().fitting(&Type::Number).map_err(|error| error.with_hint(hint))?;
        }
        let integer = |value| Typed::literal(Value::integer(value), span);
        let minus = |a, b| arithmetic(Arithmetic::Subtract, a, b, span);
        let last = match (closed, limit.ty.is_whole()) {
            (true, _) => limit,
            (false, true) => minus(limit, integer(1))?,
            // The last integer below x is -⌊-x⌋ - 1.
            (false, false) => minus(integer(-1), Typed::floor(minus(integer(0), limit)?.term, span))?,
        };
        Ok(Typed::collection_op(CollectionOp::Interval, [first.term, last.term], Type::Position.set(), span))
    }
}

/// Cells joined as on a rule line, with no spaces: `r1c1..r1c3-r2c3`.
fn is_written_line(text: &str) -> bool {
    text.split('-').flat_map(|run| run.split("..")).all(|cell| Cell::parse(cell).is_some())
}

fn are_two_named_cells(left: &Typed, right: &Typed) -> bool {
    matches!((&left.term.node, &right.term.node), (Node::Constant(Value::Cell(a)), Node::Constant(Value::Cell(b))) if a != b)
}

pub(super) fn numeric(is_whole: bool) -> Type {
    if is_whole { Type::Position } else { Type::Number }
}

fn arithmetic(operation: Arithmetic, left: Typed, right: Typed, span: &Span) -> Result<Typed> {
    let whole_operands = left.ty.is_whole() && right.ty.is_whole();
    let is_whole = match (operation, &right.term.node) {
        (Arithmetic::Modulo, _) => true,
        (Arithmetic::Power, Node::Constant(Value::Number(exponent))) => {
            whole_operands && exponent.numerator() >= 0
        }
        (Arithmetic::Power | Arithmetic::Divide, _) => false,
        _ => whole_operands,
    };
    let operands = [left.fitting(&Type::Number)?, right.fitting(&Type::Number)?];
    Ok(Typed::primitive(Primitive::Arithmetic(operation), operands, numeric(is_whole), span))
}

fn infix(sign: Sign, left: Typed, right: Typed, span: &Span) -> Result<Typed> {
    let concatenated = |left: Typed, right: Typed| {
        let ty = common_member(&left, &right)?.list();
        Result::Ok(Typed { term: Expr::concatenation([left.term, right.term], span), ty })
    };
    let on_sets = |operation, left: Typed, right: Typed| {
        let member = common_member(&left, &right)?;
        Ok(Typed::collection_op(operation, [left.into_set()?.term, right.term], member.set(), span))
    };
    match (sign, &left.ty) {
        (Sign::Iff, _) => {
            let operands = [left.fitting(&Type::Boolean)?, right.fitting(&Type::Boolean)?];
            Ok(Typed::primitive(Primitive::Equal, operands, Type::Boolean, span))
        }
        (Sign::Run, ty) if ty.is_numeric() => Err(span
            .diagnostic("`..` makes a run of cells")
            .with_hint("write the whole numbers from 2 to 9 as `[2,9]`")),
        (Sign::Run, _) => {
            let operands = [left.fitting(&Type::Cell)?, right.fitting(&Type::Cell)?];
            Ok(Typed::primitive(Primitive::Board(Geometry::Run), operands, Type::Cell.list(), span))
        }
        (Sign::Union, _) => concatenated(left, right)?.into_set(),
        (Sign::Intersect, _) => on_sets(CollectionOp::Intersection, left, right),
        (Sign::Minus, Type::Set(_)) => on_sets(CollectionOp::Difference, left, right),
        (Sign::Plus, Type::List(_)) if matches!(right.ty, Type::List(_)) => concatenated(left, right),
        (Sign::Minus, Type::Cell) if right.ty == Type::Cell => Err(span
            .diagnostic("cells cannot be subtracted")
            .with_hint("write `D(a) - D(b)` for their digits, or `list(a, b)` for a line through them")),
        (Sign::Plus, _) => arithmetic(Arithmetic::Add, left, right, span),
        (Sign::Minus, _) => arithmetic(Arithmetic::Subtract, left, right, span),
        (Sign::Times, _) => arithmetic(Arithmetic::Multiply, left, right, span),
        (Sign::Divide, _) => arithmetic(Arithmetic::Divide, left, right, span),
        (Sign::Mod, _) => arithmetic(Arithmetic::Modulo, left, right, span),
        _ => arithmetic(Arithmetic::Power, left, right, span),
    }
}

fn common_member(left: &Typed, right: &Typed) -> Result<Type> {
    let member = left.member()?;
    let common = member.join(&right.member()?).filter(Type::has_equality);
    common.ok_or_else(|| right.mismatch(&member.collection().described()))
}

fn comparison(sign: Sign, left: Typed, right: Typed, span: &Span) -> Result<Typed> {
    let (primitive, operands) = match sign {
        Sign::Equal | Sign::NotEqual => {
            comparable(&left.ty, &right)?;
            let test = if sign == Sign::Equal { Primitive::Equal } else { Primitive::NotEqual };
            (test, vec![left.term, right.term])
        }
        Sign::In if matches!(right.term.node, Node::Primitive(Primitive::Shading, _)) => {
            (Primitive::Shaded, vec![left.fitting(&Type::Cell)?])
        }
        Sign::In | Sign::NotIn => {
            comparable(&right.member()?, &left)?;
            let test = if sign == Sign::In { CollectionOp::Member } else { CollectionOp::NotMember };
            (Primitive::Collection(test), vec![left.term, right.term])
        }
        Sign::Subset => {
            common_member(&left, &right)?;
            (Primitive::Collection(CollectionOp::Subset), vec![left.term, right.term])
        }
        _ => {
            let mut operands = vec![left.fitting(&Type::Number)?, right.fitting(&Type::Number)?];
            if matches!(sign, Sign::Greater | Sign::AtLeast) {
                operands.reverse();
            }
            let is_strict = matches!(sign, Sign::Less | Sign::Greater);
            (if is_strict { Primitive::Less } else { Primitive::AtMost }, operands)
        }
    };
    Ok(Typed::primitive(primitive, operands, Type::Boolean, span))
}

/// Fails where the two could never be equal, which catches a misspelt member of an enumeration.
fn comparable(ty: &Type, other: &Typed) -> Result<()> {
    let present = |ty: &Type| if let Type::Optional(inner) = ty { (**inner).clone() } else { ty.clone() };
    match (present(ty), present(&other.ty)) {
        (Type::Enum(members), Type::Enum(others)) if members.len() + others.len() > 2 => {
            if !members.iter().any(|member| others.contains(member)) {
                other.clone().fitting(ty)?;
            }
            Ok(())
        }
        // Two routes with the same steps may be walked in different directions, which the record holds too.
        (ty, _) if ty.is_route() => {
            let error = other.term.span.diagnostic("routes cannot be compared whole");
            Err(error.with_hint("compare `P.steps` or `P.cells`"))
        }
        _ => Typed { ty: other.joined(ty)?, term: other.term.clone() }.storable().map(drop),
    }
}
