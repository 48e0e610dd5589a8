//! Partial evaluation: runs a formula on what is known, and builds a circuit for the rest.
//!
//! Polarity is carried down, so that an `∃` gets a witness only where making it true is all that matters.

mod collections;
mod conditions;
mod frames;
mod idioms;
mod known;
mod letters;
mod outcome;
mod partitions;
mod primitives;
mod quantifiers;
mod state;
mod unbounded;
mod values;

use clausoku_base::with_stack;
use clausoku_language::formula::{Expr, Node, Reading, Term};
use clausoku_language::source::Diagnostic;

use self::outcome::Grounded;
pub(super) use self::outcome::Stop;
pub use self::state::Side;
pub(super) use self::state::{Interpreter, Probe, WORK_LIMIT};
use self::state::{Polarity, Slot};
use super::circuit::Truth;
use super::symbolic::{Layout, Symbolic};

impl Interpreter<'_> {
    fn ground(&mut self, expr: &Expr, polarity: Polarity) -> Grounded {
        let mark = self.conditions.len();
        let result = match (self.spend(1), &expr.node) {
            (Err(stop), _) => Err(stop),
            _ if expr.is_tall() => with_stack(|| self.node(expr, polarity)),
            (_, Node::Primitive(primitive, operands)) => self.applied(*primitive, operands),
            _ => self.node(expr, polarity),
        };
        if result.is_ok() && self.conditions.len() == mark { result } else { self.settle(expr, mark, result) }
    }

    #[inline]
    fn value(&mut self, expr: &Expr) -> Grounded {
        if let Node::Local(slot) = &expr.node
            && let Slot::Value(value) = &self.stack[self.base + slot]
        {
            self.circuit.work += 1;
            return Ok(value.clone());
        }
        self.ground(expr, Polarity::Both)
    }

    #[inline]
    fn truth(&mut self, expr: &Expr, polarity: Polarity) -> Grounded<Truth> {
        match self.ground(expr, polarity)? {
            Symbolic::Truth(truth) => Ok(truth),
            _ => Err(Diagnostic::ill_typed().into()),
        }
    }

    fn warn_of_digits(&mut self, clue: &Expr) {
        let Node::Call(kind, _) = &clue.node else { return };
        let message = format!("`{}` reads digits here, though the puzzle has values", kind.name);
        if !self.warnings.iter().any(|known| known.message() == message) {
            let hint = "end the clue with `on V` or `on D`, or say `reads: V` or `reads: D` in the header";
            self.warnings.push(clue.span.diagnostic(message).with_hint(hint));
        }
    }

    fn node(&mut self, expr: &Expr, polarity: Polarity) -> Grounded {
        match &expr.node {
            Node::Constant(value) => Ok(value.clone().into()),
            Node::Local(slot) => self.local(*slot),
            Node::Unknown(place) => {
                Ok(self.unknowns.declared.get(*place).ok_or_else(Diagnostic::ill_typed)?.clone())
            }
            Node::Record(fields) => {
                let fields = fields.iter().map(|(name, field)| Ok((name.clone(), self.value(field)?)));
                fields.collect::<Grounded<_>>().map(Symbolic::Record)
            }
            Node::Not(inner) => Ok((!self.truth(inner, polarity.flipped())?).into()),
            Node::And(parts) => self.junction(parts, false, polarity),
            Node::Or(parts) => self.junction(parts, true, polarity),
            Node::If([test, then, otherwise]) => match self.truth(test, Polarity::Both)? {
                Truth::TRUE => self.ground(then, polarity),
                Truth::FALSE => self.ground(otherwise, polarity),
                test => self.by_cases([(test, then), (!test, otherwise)], |this, branch| {
                    this.ground(branch, polarity)
                }),
            },
            Node::Let { slot, value, body } => {
                self.stack[self.base + slot] = self.deferred(value)?;
                self.ground(body, polarity)
            }
            Node::Primitive(primitive, operands) => self.applied(*primitive, operands),
            Node::Field(record, name) => {
                Ok(self.value(record)?.field(name).ok_or_else(Diagnostic::ill_typed)?)
            }
            Node::Call(function, arguments) => self.call(function, arguments, polarity),
            Node::Apply(slot, arguments) => self.apply(*slot, arguments, polarity),
            Node::Lambda { .. } => Err(Diagnostic::ill_typed().into()),
            Node::Quantifier { universal, binder, body } => {
                self.quantifier(*universal, binder, body, polarity, &expr.span).map(Symbolic::from)
            }
            Node::Collect { slot, source, filter, item } => {
                self.collect(*slot, source, filter.as_deref(), item)
            }
            Node::Reading(reading, body) => {
                let outer = std::mem::replace(&mut self.reading, *reading);
                let value = self.ground(body, polarity);
                self.reading = outer;
                if *reading == Reading::Unspecified && std::mem::take(&mut self.read_digits_unasked) {
                    self.warn_of_digits(body);
                }
                value
            }
        }
    }

    /// A conjunction, or if `is_or` the negation of the conjunction of the negations.
    #[inline(never)]
    fn junction(&mut self, parts: &[Term], is_or: bool, polarity: Polarity) -> Grounded {
        let depth = self.guards.len();
        let mut outcome = Ok(());
        for part in parts {
            match self.truth(part, polarity).map(|truth| truth.negated_if(is_or)) {
                Ok(Truth::TRUE) => {}
                Ok(Truth::FALSE) => {
                    self.guards.truncate(depth);
                    return Ok(Truth::from(is_or).into());
                }
                Ok(truth) => self.guards.push(truth),
                Err(stop) => {
                    outcome = Err(stop);
                    break;
                }
            }
        }
        let all = self.circuit.all(self.guards[depth..].iter().copied());
        self.guards.truncate(depth);
        outcome.map(|()| all.negated_if(is_or).into())
    }

    #[inline(never)]
    fn collect(&mut self, slot: usize, source: &Expr, filter: Option<&Expr>, item: &Expr) -> Grounded {
        let source = self.value(source)?;
        let mut items = Vec::with_capacity(source.items().len());
        for (present, member) in source.items() {
            self.stack[self.base + slot] = Slot::Value(member);
            let passes = match filter {
                Some(filter) => self.under(present, |this| this.truth(filter, Polarity::Both))?,
                None => None,
            };
            let guard = self.circuit.and(present, passes.unwrap_or(Truth::TRUE));
            if guard == Truth::TRUE {
                items.push((guard, self.value(item)?));
            } else if let Some(value) = self.under(guard, |this| this.value(item))? {
                items.push((guard, value));
            }
        }
        let keeps_all = filter.is_none() && items.len() == source.items().len();
        let list = self.list(items, source.layout().map_or(Layout::List, Layout::listed))?;
        Ok(if keeps_all { list.drawn_from(&source) } else { list })
    }
}
