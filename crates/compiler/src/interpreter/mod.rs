//! Partial evaluation: runs a formula on what is known, and builds a circuit for the rest.
//!
//! Polarity is carried down, so that an `∃` gets a witness only where making it true is all that matters.
//! The walk over the tree passes handles, and makes a [`Symbolic`] of one only for the general case of a primitive.

mod collections;
mod conditions;
mod frames;
mod groups;
mod handles;
mod idioms;
mod letters;
mod lists;
mod outcome;
mod partitions;
mod premises;
mod primitives;
mod quantifiers;
mod quick;
mod relations;
mod routes;
mod shapes;
mod splitting;
mod state;
mod unbounded;
mod values;

use std::sync::Arc;

use clausoku_base::with_stack;
use clausoku_language::formula::{Expr, Node, Reading, Term};
use clausoku_language::source::Diagnostic;

pub(super) use self::handles::Handle;
pub(super) use self::outcome::Stop;
use self::outcome::{Grounded, Run};
use self::state::Polarity;
pub use self::state::Side;
pub(super) use self::state::{Interpreter, Probe};
use super::circuit::Truth;
use super::symbolic::Symbolic;

impl<'a> Interpreter<'a> {
    fn ground(&mut self, expr: &'a Expr, polarity: Polarity) -> Grounded {
        let result = self.run(expr, polarity);
        self.grounded(result).map(|handle| self.heap.symbolic(handle))
    }

    fn value(&mut self, expr: &'a Expr) -> Grounded {
        self.ground(expr, Polarity::Both)
    }

    #[inline(always)]
    fn operand(&mut self, expr: &'a Expr) -> Run<Handle<'a>> {
        self.run(expr, Polarity::Both)
    }

    #[inline(always)]
    fn run(&mut self, expr: &'a Expr, polarity: Polarity) -> Run<Handle<'a>> {
        if let Node::Local(slot) = expr.node
            && let handle = self.stack[self.base + slot]
            && !matches!(handle, Handle::Partial(_))
        {
            return Ok(handle);
        }
        if expr.is_statement {
            return self.statement(expr, polarity);
        }
        match self.descend(expr, polarity) {
            Err(halt) => self.settle(expr, self.conditions.len(), Err(halt)),
            value => value,
        }
    }

    #[inline(never)]
    fn statement(&mut self, expr: &'a Expr, polarity: Polarity) -> Run<Handle<'a>> {
        self.settled(expr, polarity)
    }

    #[inline(always)]
    fn settled(&mut self, expr: &'a Expr, polarity: Polarity) -> Run<Handle<'a>> {
        let mark = self.conditions.len();
        let result = self.descend(expr, polarity);
        if result.is_ok() && self.conditions.len() == mark { result } else { self.settle(expr, mark, result) }
    }

    #[inline(always)]
    fn truth(&mut self, expr: &'a Expr, polarity: Polarity) -> Run<Truth> {
        self.settled(expr, polarity)?.truth().ok_or_else(|| self.ill_typed())
    }

    #[inline(never)]
    fn descend(&mut self, expr: &'a Expr, polarity: Polarity) -> Run<Handle<'a>> {
        self.circuit.work += 1;
        if expr.is_tall() { self.tall(expr, polarity) } else { self.node(expr, polarity) }
    }

    #[inline(never)]
    fn tall(&mut self, expr: &'a Expr, polarity: Polarity) -> Run<Handle<'a>> {
        with_stack(|| self.node(expr, polarity))
    }

    /// Each case is one call out of line, so that choosing it needs no stack and no saving of registers.
    #[inline(always)]
    fn node(&mut self, expr: &'a Expr, polarity: Polarity) -> Run<Handle<'a>> {
        match &expr.node {
            Node::Constant(value) => Ok(value.into()),
            Node::Local(slot) => self.slot(*slot),
            Node::Unknown(place) => self.unknown(*place),
            Node::Record(fields) => self.record(fields),
            Node::Not(inner) => self.negation(inner, polarity),
            Node::And(parts) => self.junction(parts, false, polarity),
            Node::Or(parts) => self.junction(parts, true, polarity),
            Node::If(parts) => self.branch(parts, polarity),
            Node::Let { slot, value, body } => self.let_in(*slot, value, body, polarity),
            Node::Primitive(primitive, operands) => self.applied(*primitive, operands, polarity),
            Node::Field(record, name) => self.field(record, name),
            Node::Call(function, arguments) => self.call(function, arguments, polarity),
            Node::Apply(slot, arguments) => self.apply(*slot, arguments, polarity),
            Node::Lambda { slot, body } => self.closure(*slot, body),
            Node::Quantifier { universal, binder, body } => {
                self.quantifier(*universal, binder, body, polarity, &expr.span)
            }
            Node::Collect { .. } => self.collect(expr, None),
            Node::Reading(reading, body) => self.read_as(*reading, body, polarity),
        }
    }

    #[inline(never)]
    fn negation(&mut self, inner: &'a Expr, polarity: Polarity) -> Run<Handle<'a>> {
        Ok((!self.truth(inner, polarity.flipped())?).into())
    }

    #[inline(never)]
    fn branch(&mut self, [test, then, otherwise]: &'a [Term; 3], polarity: Polarity) -> Run<Handle<'a>> {
        match self.truth(test, Polarity::Both)? {
            known @ (Truth::TRUE | Truth::FALSE) => {
                self.run(if known == Truth::TRUE { then } else { otherwise }, polarity)
            }
            test => self.either(test, then, otherwise, polarity),
        }
    }

    #[inline(never)]
    fn let_in(
        &mut self,
        slot: usize,
        value: &'a Expr,
        body: &'a Expr,
        polarity: Polarity,
    ) -> Run<Handle<'a>> {
        self.stack[self.base + slot] = self.deferred(value)?;
        self.run(body, polarity)
    }

    #[inline(never)]
    fn unknown(&mut self, place: usize) -> Run<Handle<'a>> {
        let declared = self.unknowns.declared.get(place).cloned();
        self.held(declared.ok_or_else(|| Diagnostic::ill_typed().into()))
    }

    #[inline(never)]
    fn record(&mut self, fields: &'a [(Arc<str>, Term)]) -> Run<Handle<'a>> {
        let fields = fields.iter().map(|(name, field)| Ok((name.clone(), self.value(field)?)));
        let record = fields.collect::<Grounded<_>>().map(Symbolic::Record);
        self.held(record)
    }

    #[inline(never)]
    fn field(&mut self, record: &'a Expr, name: &str) -> Run<Handle<'a>> {
        let record = self.operand(record)?;
        if let Some(known) = self.heap.part(record, |record| record.field(name)) {
            return Ok(known);
        }
        let field = self.heap.held(record).and_then(|record| record.field(name));
        self.held(field.ok_or_else(|| Diagnostic::ill_typed().into()))
    }

    #[inline(never)]
    fn either(
        &mut self,
        test: Truth,
        then: &'a Expr,
        otherwise: &'a Expr,
        polarity: Polarity,
    ) -> Run<Handle<'a>> {
        let merged =
            self.by_cases([(test, then), (!test, otherwise)], |this, branch| this.ground(branch, polarity));
        self.held(merged)
    }

    #[inline(never)]
    fn read_as(&mut self, reading: Reading, body: &'a Expr, polarity: Polarity) -> Run<Handle<'a>> {
        let outer = std::mem::replace(&mut self.reading, reading);
        let value = self.run(body, polarity);
        self.reading = outer;
        if reading == Reading::Unspecified && std::mem::take(&mut self.read_digits_unasked) {
            self.warn_of_digits(body);
        }
        value
    }

    fn warn_of_digits(&mut self, clue: &Expr) {
        let Node::Call(kind, _) = &clue.node else { return };
        let message = format!("`{}` reads digits here, though the puzzle has values", kind.name);
        if !self.warnings.iter().any(|known| known.message() == message) {
            let hint = "end the clue with `on V` or `on D`, or say `reads: V` or `reads: D` in the header";
            self.warnings.push(clue.span.diagnostic(message).with_hint(hint));
        }
    }

    /// A conjunction, or if `is_or` the negation of the conjunction of the negations.
    #[inline(never)]
    fn junction(&mut self, parts: &'a [Term], is_or: bool, polarity: Polarity) -> Run<Handle<'a>> {
        let depth = self.guards.len();
        let mut outcome = Ok(Truth::TRUE);
        for part in parts {
            match self.truth(part, polarity).map(|truth| truth.negated_if(is_or)) {
                Ok(Truth::TRUE) => {}
                end @ (Ok(Truth::FALSE) | Err(_)) => {
                    outcome = end;
                    break;
                }
                Ok(truth) => self.guards.push(truth),
            }
        }
        if self.guards.len() > depth && matches!(outcome, Ok(Truth::TRUE)) {
            outcome = Ok(self.circuit.all_of(&self.guards[depth..]));
        }
        self.guards.truncate(depth);
        Ok(outcome?.negated_if(is_or).into())
    }
}
