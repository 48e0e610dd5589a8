//! The types of prefix, infix and postfix operators.

use itertools::Itertools;

use super::{Checked, Checker, Typed, within_height};
use crate::formula::lexer::Sign;
use crate::formula::syntax::{Name, Syntax};
use crate::formula::{Arithmetic, Collective, Expr, Geometry, Node, Primitive, Term, Type};
use crate::puzzle::Value;
use crate::source::Span;

impl Checker<'_> {
    pub(super) fn prefix(&mut self, sign: Sign, operand: &Syntax, span: &Span) -> Checked<Typed> {
        if sign == Sign::Not {
            return Ok(Typed::new(Node::Not(self.statement(operand)?), Type::Boolean, span));
        }
        let operand = self.number(operand)?;
        match (sign, &operand.term.node) {
            (Sign::Plus, _) => Ok(operand),
            (_, Node::Constant(Value::Number(number))) => {
                Ok(Typed::new(Node::Constant(Value::Number(number.negated())), operand.ty, span))
            }
            _ => arithmetic(Arithmetic::Subtract, integer(0, span), operand, span),
        }
    }

    pub(super) fn chain(&mut self, first: &Syntax, links: &[(Sign, Syntax)], span: &Span) -> Checked<Typed> {
        use Sign::*;
        let mut statements = || -> Checked<Vec<Term>> {
            std::iter::once(first)
                .chain(links.iter().map(|link| &link.1))
                .map(|part| self.statement(part))
                .collect()
        };
        let node = match links[0].0 {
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
            _ => {
                let mut left = self.data(first)?;
                for (sign, right) in links {
                    left = within_height(infix(
                        *sign,
                        left,
                        self.data(right)?,
                        &first.span.through(&right.span),
                    )?)?;
                }
                return Ok(left);
            }
        };
        Ok(Typed::new(node, Type::Boolean, span))
    }

    fn comparisons(&mut self, first: &Syntax, links: &[(Sign, Syntax)], span: &Span) -> Checked<Typed> {
        let mut left = self.data(first)?;
        let mut tests = Vec::new();
        for (sign, right) in links {
            let span = left.term.span.through(&right.span);
            if matches!(sign, Sign::In | Sign::NotIn) && self.is_integers(right) {
                let rounded = floor(left.clone().fitting(&Type::Number)?, &span);
                let sign = if *sign == Sign::In { Sign::Equal } else { Sign::NotEqual };
                tests.push(comparison(sign, rounded, left.clone(), &span)?.term);
                continue;
            }
            let right = self.data(right)?;
            if matches!(sign, Sign::Equal | Sign::NotEqual) && are_two_named_cells(&left, &right) {
                let fault = span.diagnostic("this compares the cells themselves, whatever digits they hold");
                return Err(fault.with_hint("write `D(c)` for a cell's digit, or `V(c)` for its value"));
            }
            tests.push(comparison(*sign, left, right.clone(), &span)?.term);
            left = right;
        }
        let term = if tests.len() == 1 { tests.remove(0) } else { Expr::statement(Node::And(tests), span) };
        Ok(Typed { term, ty: Type::Boolean })
    }

    pub(super) fn index(&mut self, list: &Syntax, index: &Syntax, span: &Span) -> Checked<Typed> {
        let list = self.data(list)?;
        let member = list.member()?;
        let operands = [list.fitting(&member.clone().list())?, self.data(index)?.fitting(&Type::Position)?];
        Ok(Typed::collective(Collective::Index, operands, member, span))
    }

    pub(super) fn field(&mut self, record: &Syntax, field: &Name, span: &Span) -> Checked<Typed> {
        let record = self.data(record)?;
        let Type::Record(fields) = &record.ty else { return Err(record.mismatch("a record")) };
        let names = || fields.iter().map(|(name, _)| &**name);
        let (name, ty) = fields.iter().find(|(name, _)| **name == field.text).ok_or_else(|| {
            let fault = field.span.diagnostic(format!("this record has no field `{}`", field.text));
            fault.with_hint(format!("it has {}", names().join(", "))).suggesting(&field.text, names())
        })?;
        Ok(Typed::new(Node::Field(record.term.clone(), name.clone()), ty.clone(), span))
    }

    pub(super) fn bars(&mut self, inner: &Syntax, span: &Span) -> Checked<Typed> {
        let inner = self.data(inner)?;
        if inner.ty.is_numeric() {
            let ty = numeric(inner.ty.is_whole());
            return Ok(Typed::primitive(Primitive::Arithmetic(Arithmetic::Absolute), [inner.term], ty, span));
        }
        inner.ty.member().ok_or_else(|| inner.mismatch("a number, a set or a list"))?;
        Ok(Typed::collective(Collective::Size, [inner.term], Type::Position, span))
    }

    pub(super) fn interval(
        &mut self,
        first: &Syntax,
        limit: &Syntax,
        closed: bool,
        span: &Span,
    ) -> Checked<Typed> {
        let hint = |fault: crate::source::Diagnostic| {
            fault.with_hint("square brackets make an interval of integers; write a set as `{a,b}` and a list as `list(a,b)`")
        };
        let (first, limit) = (self.data(first)?, self.data(limit)?);
        let first = first.fitting(&Type::Number).map_err(hint)?;
        limit.clone().fitting(&Type::Number).map_err(hint)?;
        let last = match (closed, limit.ty.is_whole()) {
            (true, _) => limit,
            (false, true) => arithmetic(Arithmetic::Subtract, limit, integer(1, span), span)?,
            // The last integer below x is -⌊-x⌋ - 1.
            (false, false) => {
                let negated = arithmetic(Arithmetic::Subtract, integer(0, span), limit, span)?;
                arithmetic(Arithmetic::Subtract, integer(-1, span), floor(negated.term, span), span)?
            }
        };
        Ok(Typed::collective(Collective::Interval, [first, last.term], Type::Position.set(), span))
    }
}

fn are_two_named_cells(left: &Typed, right: &Typed) -> bool {
    matches!((&left.term.node, &right.term.node), (Node::Constant(Value::Cell(a)), Node::Constant(Value::Cell(b))) if a != b)
}

pub(super) fn numeric(is_whole: bool) -> Type {
    if is_whole { Type::Position } else { Type::Number }
}

pub(super) fn floor(number: Term, span: &Span) -> Typed {
    Typed::primitive(Primitive::Arithmetic(Arithmetic::Floor), [number], Type::Position, span)
}

fn integer(value: i64, span: &Span) -> Typed {
    Typed::new(Node::Constant(Value::integer(value)), Type::Position, span)
}

fn arithmetic(operation: Arithmetic, left: Typed, right: Typed, span: &Span) -> Checked<Typed> {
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

fn infix(sign: Sign, left: Typed, right: Typed, span: &Span) -> Checked<Typed> {
    let concatenated = |left: Typed, right: Typed| {
        let member = common_member(&left, &right)?;
        let both = Expr::primitive(Primitive::Collection(Collective::List), [left.term, right.term], span);
        Checked::Ok(Typed::collective(Collective::Flatten, [both], member.list(), span))
    };
    let on_sets = |operation, left: Typed, right: Typed| {
        let member = common_member(&left, &right)?;
        Ok(Typed::collective(operation, [left.into_set()?.term, right.term], member.set(), span))
    };
    match (sign, &left.ty) {
        (Sign::Iff, _) => {
            let operands = [left.fitting(&Type::Boolean)?, right.fitting(&Type::Boolean)?];
            Ok(Typed::primitive(Primitive::Equal, operands, Type::Boolean, span))
        }
        (Sign::Run, _) => {
            let operands = [left.fitting(&Type::Cell)?, right.fitting(&Type::Cell)?];
            Ok(Typed::primitive(Primitive::Board(Geometry::Run), operands, Type::Cell.list(), span))
        }
        (Sign::Union, _) => concatenated(left, right)?.into_set(),
        (Sign::Intersect, _) => on_sets(Collective::Intersection, left, right),
        (Sign::Minus, Type::Set(_)) => on_sets(Collective::Difference, left, right),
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

fn common_member(left: &Typed, right: &Typed) -> Checked<Type> {
    let member = left.member()?;
    let common = member.join(&right.member()?).filter(Type::has_equality);
    common.ok_or_else(|| right.mismatch(&member.collection().described()))
}

fn comparison(sign: Sign, left: Typed, right: Typed, span: &Span) -> Checked<Typed> {
    let (primitive, operands) = match sign {
        Sign::Equal | Sign::NotEqual => {
            comparable(&left.ty, &right)?;
            (
                if sign == Sign::Equal { Primitive::Equal } else { Primitive::NotEqual },
                vec![left.term, right.term],
            )
        }
        Sign::In if matches!(right.term.node, Node::Primitive(Primitive::Shading, _)) => {
            (Primitive::Shaded, vec![left.fitting(&Type::Cell)?])
        }
        Sign::In | Sign::NotIn => {
            comparable(&right.member()?, &left)?;
            let test = if sign == Sign::In { Collective::Member } else { Collective::NotMember };
            (Primitive::Collection(test), vec![left.term, right.term])
        }
        Sign::Subset => {
            common_member(&left, &right)?;
            (Primitive::Collection(Collective::Subset), vec![left.term, right.term])
        }
        _ => {
            let mut operands = vec![left.fitting(&Type::Number)?, right.fitting(&Type::Number)?];
            if matches!(sign, Sign::Greater | Sign::AtLeast) {
                operands.reverse();
            }
            (
                if matches!(sign, Sign::Less | Sign::Greater) { Primitive::Less } else { Primitive::AtMost },
                operands,
            )
        }
    };
    Ok(Typed::primitive(primitive, operands, Type::Boolean, span))
}

/// Fails where the two could never be equal, which catches a misspelt member of an enumeration.
fn comparable(ty: &Type, other: &Typed) -> Checked<()> {
    let present = |ty: &Type| if let Type::Optional(inner) = ty { (**inner).clone() } else { ty.clone() };
    match (present(ty), present(&other.ty)) {
        (Type::Enum(own), Type::Enum(others)) if own.len() + others.len() > 2 => {
            if !own.iter().any(|member| others.contains(member)) {
                other.clone().fitting(ty)?;
            }
            Ok(())
        }
        // Two routes with the same steps may be walked in different directions, which the record holds too.
        (Type::Record(fields), _) if fields.iter().any(|(name, _)| &**name == "arcs") => Err(other
            .term
            .span
            .diagnostic("routes cannot be compared whole")
            .with_hint("compare `P.steps` or `P.cells`")),
        _ => Typed { ty: other.joined(ty)?, term: other.term.clone() }.storable().map(drop),
    }
}
