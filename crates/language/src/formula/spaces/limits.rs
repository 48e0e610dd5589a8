//! Lower and upper limits on a bound number, or on the size of a bound collection, that follow
//! from a statement. Limits include their ends and may be loose.

use std::sync::Arc;

use super::is_local;
use super::roots::{integer, negated};
use crate::formula::{Arithmetic, Collective, Expr, Function, Node, Primitive, Reads, Space, Term};
use crate::source::Span;

/// What limits are sought for.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    slot: usize,
    size: bool,
    /// The slots that a limit may mention.
    usable: u128,
}

#[derive(Clone, Default)]
pub(super) struct Limits {
    pub least: Option<Term>,
    pub most: Option<Term>,
}

impl Subject {
    pub fn value(slot: usize, usable: u128) -> Self {
        Self { slot, size: false, usable }
    }

    pub fn size(slot: usize, usable: u128) -> Self {
        Self { slot, size: true, usable }
    }

    fn is(self, term: &Term) -> bool {
        match &term.node {
            Node::Primitive(Primitive::Collection(Collective::Size), of) => {
                self.size && is_local(&of[0], self.slot)
            }
            _ => !self.size && is_local(term, self.slot),
        }
    }

    fn may_use(self, term: &Term) -> bool {
        term.free_slots & !self.usable == 0
    }
}

impl Limits {
    pub fn both(self) -> Option<(Term, Term)> {
        self.least.zip(self.most)
    }

    pub fn exact(&self) -> Option<Term> {
        self.clone().both().filter(|(least, most)| Arc::ptr_eq(least, most)).map(|(only, _)| only)
    }

    fn and(self, other: Self) -> Self {
        match (self.exact(), other.exact()) {
            (None, Some(_)) => other,
            _ => Self { least: self.least.or(other.least), most: self.most.or(other.most) },
        }
    }

    /// An undefined limit rules out its own alternative only, so such limits cannot be merged.
    fn or(self, other: Self) -> Self {
        let looser = |extreme, a: Option<Term>, b: Option<Term>| {
            let (a, b) = a.zip(b).filter(|(a, b)| !(a.reads | b.reads).any(Reads::PARTIAL))?;
            let span = a.span.clone();
            let both = Expr::primitive(Primitive::Collection(Collective::List), [a, b], &span);
            Some(Expr::primitive(Primitive::Collection(extreme), [both], &span))
        };
        Self {
            least: looser(Collective::Minimum, self.least, other.least),
            most: looser(Collective::Maximum, self.most, other.most),
        }
    }
}

pub(super) fn of(subject: Subject, statement: &Term) -> Limits {
    Search { subject, inner: Vec::new() }.limits(statement, true)
}

struct Search {
    subject: Subject,
    /// The ranges of integers that are bound inside the subject's own quantifier.
    inner: Vec<(usize, Limits)>,
}

impl Search {
    fn limits(&mut self, term: &Term, holds: bool) -> Limits {
        if term.free_slots & (1 << self.subject.slot) == 0 {
            return Limits::default();
        }
        match (&term.node, holds) {
            (Node::Not(inner), _) => self.limits(inner, !holds),
            (Node::And(parts), true) | (Node::Or(parts), false) => {
                parts.iter().fold(Limits::default(), |known, part| known.and(self.limits(part, holds)))
            }
            (Node::And(parts), false) | (Node::Or(parts), true) => {
                parts.iter().map(|part| self.limits(part, holds)).reduce(Limits::or).unwrap_or_default()
            }
            (Node::Let { body, .. }, _) => self.limits(body, holds),
            (Node::Quantifier { universal: false, binder, body }, true) => {
                let outer = self.inner.len();
                if let Space::Range(least, most) = &binder.space {
                    self.inner
                        .push((binder.slot, Limits { least: Some(least.clone()), most: Some(most.clone()) }));
                }
                let limits = self.limits(body, true);
                self.inner.truncate(outer);
                limits
            }
            (Node::Call(function, arguments), true) => self.through_call(function, arguments, &term.span),
            (Node::Primitive(primitive, operands), true) => self.comparison(*primitive, operands),
            (Node::Primitive(Primitive::Less | Primitive::AtMost, operands), false)
                if !term.reads.any(Reads::PARTIAL) =>
            {
                self.ordered(&operands[1], &operands[0])
            }
            _ => Limits::default(),
        }
    }

    fn comparison(&self, primitive: Primitive, operands: &[Term]) -> Limits {
        match (primitive, operands) {
            (Primitive::Less | Primitive::AtMost, [low, high]) => self.ordered(low, high),
            (Primitive::Equal, [a, b]) => self.ordered(a, b).and(self.ordered(b, a)),
            (Primitive::Collection(Collective::Member), [item, all])
                if self.subject.is(item) && self.subject.may_use(all) =>
            {
                match super::members(all.clone()) {
                    Space::Range(least, most) => Limits { least: Some(least), most: Some(most) },
                    _ => {
                        // A zero is added so that the limits of an empty collection are defined.
                        let collective = |operation, operands: Vec<Term>| {
                            Expr::primitive(Primitive::Collection(operation), operands, &all.span)
                        };
                        let zero = collective(Collective::List, vec![integer(0, &all.span)]);
                        let padded = collective(
                            Collective::Flatten,
                            vec![collective(Collective::List, vec![zero, all.clone()])],
                        );
                        let extreme = |operation| Some(collective(operation, vec![padded.clone()]));
                        Limits { least: extreme(Collective::Minimum), most: extreme(Collective::Maximum) }
                    }
                }
            }
            _ => Limits::default(),
        }
    }

    /// What `low ≤ high` says.
    fn ordered(&self, low: &Term, high: &Term) -> Limits {
        let most = || self.usable(high, |limits| &limits.most);
        match &low.node {
            Node::Primitive(Primitive::Arithmetic(Arithmetic::Absolute), inner)
                if self.subject.is(&inner[0]) =>
            {
                Limits { least: most().map(negated), most: most() }
            }
            _ if self.subject.is(low) => Limits { least: None, most: most() },
            _ if self.subject.is(high) => {
                Limits { least: self.usable(low, |limits| &limits.least), most: None }
            }
            _ => Limits::default(),
        }
    }

    /// `limit` itself, or the limit on the same side of the inner name that it is.
    fn usable(&self, limit: &Term, side: fn(&Limits) -> &Option<Term>) -> Option<Term> {
        if self.subject.may_use(limit) {
            return Some(limit.clone());
        }
        let (_, inner) = self.inner.iter().find(|(slot, _)| is_local(limit, *slot))?;
        self.usable(side(inner).as_ref()?, side)
    }

    /// Finds limits in the callee's terms, and wraps each in a call that supplies what it needs.
    fn through_call(&self, function: &Function, arguments: &[Term], span: &Span) -> Limits {
        let Some(slot) = arguments.iter().position(|argument| is_local(argument, self.subject.slot)) else {
            return Limits::default();
        };
        let supplied = |place: usize| self.subject.may_use(&arguments[place]);
        let usable = (0..arguments.len()).filter(|&place| supplied(place)).map(|place| 1 << place).sum();
        let inside = of(Subject { slot, usable, ..self.subject }, &function.body);
        let wrapped = |body: Term| {
            let argument = |place| if supplied(place) { arguments[place].clone() } else { integer(0, span) };
            let limit = Function::new(&function.name, None, body, function.frame);
            Expr::value(Node::Call(limit, (0..arguments.len()).map(argument).collect()), span)
        };
        Limits { least: inside.least.map(wrapped), most: inside.most.map(wrapped) }
    }
}
