//! A range for an integer that an equation ties down, as in `∃k∈ℤ: total = k*k`.
//!
//! No root of a polynomial is larger than 1 or the sum of its lower coefficients over the leading one.

use std::sync::Arc;

use itertools::Itertools;

use super::facts::consequences;
use crate::formula::primitive::{Arithmetic, Primitive};
use crate::formula::tree::{Expr, Node, Reads, Space, Term};
use crate::puzzle::{Number, Value};
use crate::source::Span;

/// The range of the integer in `slot`, if an equation in `body` gives one.
pub(super) fn range(slot: usize, body: &Term) -> Option<Space> {
    consequences(body, true).into_iter().find_map(|(fact, holds)| {
        let sides = match (&fact.node, holds) {
            (Node::Primitive(Primitive::Equal, sides), true) => sides,
            // Where a side is undefined, `≠` is false though the sides are not equal.
            (Node::Primitive(Primitive::NotEqual, sides), false) if !fact.reads.any(Reads::PARTIAL) => sides,
            _ => return None,
        };
        let span = &fact.span;
        let mut coefficients = polynomial(&apply(Arithmetic::Subtract, sides, span), slot)?;
        let leading = coefficients.pop().filter(|_| !coefficients.is_empty())?;
        let absolute = |term: &Term| apply(Arithmetic::Absolute, std::slice::from_ref(term), span);
        let lower = coefficients.iter().map(absolute).reduce(|a, b| apply(Arithmetic::Add, &[a, b], span))?;
        let quotient = apply(Arithmetic::Divide, &[lower, absolute(&leading)], span);
        let most = match literal(&leading) {
            Some(zero) if zero == Number::ZERO => return None,
            Some(_) => apply(Arithmetic::Add, &[quotient, Expr::integer(1, span)], span),
            // With a factor of zero any integer solves the equation, so zero serves if nothing else reads it.
            None if coefficients.len() == 1 && is_only_reader(body, fact, slot) => {
                let vanishes = Expr::equality(leading, Expr::integer(0, span), span);
                Expr::value(Node::If([vanishes, Expr::integer(0, span), quotient]), span)
            }
            None => return None,
        };
        Some(Space::Range(negated(most.clone()), most))
    })
}

fn is_only_reader(term: &Term, reader: &Term, slot: usize) -> bool {
    match &term.node {
        _ if Arc::ptr_eq(term, reader) || !term.uses_slot(slot) => true,
        Node::Not(inner) => is_only_reader(inner, reader, slot),
        Node::And(parts) | Node::Or(parts) => parts.iter().all(|part| is_only_reader(part, reader, slot)),
        _ => false,
    }
}

/// The coefficients of `term` as a polynomial in the slot, lowest first.
fn polynomial(term: &Term, slot: usize) -> Option<Vec<Term>> {
    const HIGHEST_DEGREE: usize = 8;
    let span = &term.span;
    let zero = || Expr::integer(0, span);
    let product = |a: &[Term], b: &[Term]| {
        let mut result = vec![zero(); a.len() + b.len() - 1];
        for ((i, a), (j, b)) in itertools::iproduct!(a.iter().enumerate(), b.iter().enumerate()) {
            let addend = apply(Arithmetic::Multiply, &[a.clone(), b.clone()], span);
            result[i + j] = apply(Arithmetic::Add, &[result[i + j].clone(), addend], span);
        }
        Some(result).filter(|result| result.len() <= HIGHEST_DEGREE + 1)
    };
    match &term.node {
        _ if term.free_slots >> slot == 0 => Some(vec![term.clone()]),
        _ if term.is_local(slot) => Some(vec![zero(), Expr::integer(1, span)]),
        Node::Primitive(Primitive::Arithmetic(operation), operands) if operands.len() == 2 => {
            let (a, b) = (polynomial(&operands[0], slot)?, polynomial(&operands[1], slot)?);
            match operation {
                Arithmetic::Add | Arithmetic::Subtract => {
                    let pairs = a.into_iter().zip_longest(b).map(|pair| pair.or_else(zero, zero));
                    Some(pairs.map(|(a, b)| apply(*operation, &[a, b], span)).collect())
                }
                Arithmetic::Multiply => product(&a, &b),
                Arithmetic::Divide => {
                    literal(&operands[1]).filter(|divisor| *divisor != Number::ZERO)?;
                    let divided = |coefficient| apply(*operation, &[coefficient, operands[1].clone()], span);
                    Some(a.into_iter().map(divided).collect())
                }
                Arithmetic::Power => {
                    let exponent =
                        literal(&operands[1])?.whole().filter(|n| (1..=HIGHEST_DEGREE as i64).contains(n))?;
                    (1..exponent).try_fold(a.clone(), |power, _| product(&power, &a))
                }
                _ => None,
            }
        }
        _ => None,
    }
}

fn literal(term: &Term) -> Option<Number> {
    if let Node::Constant(Value::Number(number)) = term.node { Some(number) } else { None }
}

/// Folds literals, so that a leading coefficient can be seen not to be zero.
fn apply(operation: Arithmetic, operands: &[Term], span: &Span) -> Term {
    let folded = match (operation, literal(&operands[0]), operands.get(1).and_then(literal)) {
        (Arithmetic::Add, Some(a), Some(b)) => a.checked_add(b),
        (Arithmetic::Subtract, Some(a), Some(b)) => a.checked_sub(b),
        (Arithmetic::Multiply, Some(a), Some(b)) => a.checked_mul(b),
        (Arithmetic::Divide, Some(a), Some(b)) => a.checked_div(b),
        _ => None,
    };
    let unfolded = || Expr::primitive(Primitive::Arithmetic(operation), operands, span);
    folded.map_or_else(unfolded, |number| Expr::constant(Value::Number(number), span))
}

pub(super) fn negated(term: Term) -> Term {
    let span = term.span.clone();
    apply(Arithmetic::Subtract, &[Expr::integer(0, &span), term], &span)
}
