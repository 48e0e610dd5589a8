//! The commonest primitives on operands that are known, which need neither copies nor the circuit.
//!
//! Each gives what the general case would. Whatever is undefined or a fault is left to that.

use clausoku_language::formula::{Arithmetic, CollectionOp, Expr, Geometry, Node, Primitive, Reading, Term};
use clausoku_language::puzzle::Value;
use smallvec::SmallVec;

use super::outcome::Grounded;
use super::state::{Interpreter, Slot};
use crate::circuit::{Operation, Truth};
use crate::symbolic::Symbolic;

impl Interpreter<'_> {
    pub(super) fn applied(&mut self, primitive: Primitive, operands: &[Term]) -> Grounded {
        match operands {
            [_] if primitive == Primitive::Shortcut && self.probe.is_some() => Ok(Truth::FALSE.into()),
            [only] => {
                let grounded = self.unless_at_hand(only)?;
                let quick = self.known(only, &grounded).and_then(|only| self.unary(primitive, only));
                if let Some(result) = quick {
                    return Ok(result);
                }
                let operands = [self.or_at_hand(only, grounded)];
                self.primitive(primitive, &operands)
            }
            [a, b] => {
                let (grounded_a, grounded_b) = (self.unless_at_hand(a)?, self.unless_at_hand(b)?);
                if let (Some(a), Some(b)) = (self.known(a, &grounded_a), self.known(b, &grounded_b))
                    && let Some(result) = binary(primitive, a, b)
                {
                    return Ok(result);
                }
                let operands = [self.or_at_hand(a, grounded_a), self.or_at_hand(b, grounded_b)];
                self.primitive(primitive, &operands)
            }
            _ => {
                let mut values = SmallVec::<[Symbolic; 3]>::new();
                for operand in operands {
                    values.push(self.value(operand)?);
                }
                self.primitive(primitive, &values)
            }
        }
    }

    /// The value of a constant, or of a name that stands for something known.
    #[inline]
    fn at_hand<'e>(&'e self, expr: &'e Expr) -> Option<&'e Value> {
        match &expr.node {
            Node::Constant(value) if !expr.is_statement => Some(value),
            Node::Local(slot) => match &self.stack[self.base + slot] {
                Slot::Value(Symbolic::Known(value)) => Some(value),
                _ => None,
            },
            _ => None,
        }
    }

    #[inline(always)]
    fn unless_at_hand(&mut self, expr: &Expr) -> Grounded<Option<Symbolic>> {
        if self.at_hand(expr).is_none() {
            return self.value(expr).map(Some);
        }
        self.circuit.work += 1;
        Ok(None)
    }

    #[inline(always)]
    fn known<'e>(&'e self, expr: &'e Expr, grounded: &'e Option<Symbolic>) -> Option<&'e Value> {
        match grounded {
            Some(Symbolic::Known(value)) => Some(value),
            Some(_) => None,
            None => self.at_hand(expr),
        }
    }

    /// A later operand binds only slots above those that an earlier one reads.
    fn or_at_hand(&self, expr: &Expr, grounded: Option<Symbolic>) -> Symbolic {
        grounded.unwrap_or_else(|| self.at_hand(expr).expect("it was at hand before").clone().into())
    }

    #[inline(always)]
    fn unary(&self, primitive: Primitive, operand: &Value) -> Option<Symbolic> {
        let (board, count) = (&self.theory.board, |count: usize| Value::integer(count as i64).into());
        Some(match (primitive, operand) {
            (Primitive::Face | Primitive::Digit | Primitive::CellValue, &Value::Cell(cell))
                if board.encloses(cell) && self.reading != Reading::Unspecified =>
            {
                self.numbers(primitive).get(board.index(cell))?.clone()
            }
            (Primitive::Collection(CollectionOp::Size), Value::List(items) | Value::Set(items)) => {
                count(items.len())
            }
            (Primitive::Board(Geometry::Row), Value::Cell(cell)) => count(cell.row()),
            (Primitive::Board(Geometry::Column), Value::Cell(cell)) => count(cell.column()),
            (Primitive::Board(Geometry::CellIndex), Value::Cell(cell)) => count(board.index(*cell)),
            (Primitive::Present, _) => Truth::from(!matches!(operand, Value::Absent)).into(),
            _ => return None,
        })
    }
}

#[inline(always)]
fn binary(primitive: Primitive, a: &Value, b: &Value) -> Option<Symbolic> {
    let truth = |truth: bool| Symbolic::Truth(truth.into());
    Some(match (primitive, a, b) {
        (Primitive::Equal, ..) => truth(a == b),
        (Primitive::NotEqual, ..) => truth(a != b),
        (Primitive::Less, Value::Number(a), Value::Number(b)) => truth(a < b),
        (Primitive::AtMost, Value::Number(a), Value::Number(b)) => truth(a <= b),
        (Primitive::Arithmetic(operation), Value::Number(a), Value::Number(b)) => {
            Symbolic::Known(Value::Number(match operation {
                Arithmetic::Add => a.checked_add(*b)?,
                Arithmetic::Subtract => a.checked_sub(*b)?,
                Arithmetic::Multiply => a.checked_mul(*b)?,
                _ => Operation::Arithmetic(operation).on(*a, *b).ok()??,
            }))
        }
        (Primitive::Collection(CollectionOp::Index), Value::List(items), Value::Number(place)) => {
            items.get(usize::try_from(place.whole()?).ok()?)?.clone().into()
        }
        _ => return None,
    })
}
