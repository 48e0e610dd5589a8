//! Lower and upper bounds on a quantified number, or on the size of a quantified collection, that
//! follow from a statement. Bounds include their ends and may be loose.

use std::sync::Arc;

use super::roots::negated;
use crate::formula::primitive::{Arithmetic, CollectionOp, Primitive};
use crate::formula::tree::{Expr, Function, Node, Reads, Space, Term};
use crate::source::Span;

/// What bounds are sought for.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub slot: usize,
    /// Whether it is the size of what the slot holds.
    pub is_size: bool,
    /// The slots that a bound may mention.
    pub usable: u128,
}

#[derive(Clone, Default)]
pub(super) struct Bounds {
    pub least: Option<Term>,
    pub most: Option<Term>,
}

impl Subject {
    fn is(self, term: &Term) -> bool {
        match term.operands_of(CollectionOp::Size) {
            Some(of) => self.is_size && of[0].is_local(self.slot),
            None => !self.is_size && term.is_local(self.slot),
        }
    }
}

impl Bounds {
    fn between(least: &Term, most: &Term) -> Self {
        Self { least: Some(least.clone()), most: Some(most.clone()) }
    }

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

    /// An undefined bound rules out its own alternative only, so such bounds cannot be merged.
    fn or(self, other: Self) -> Self {
        let looser = |extreme, a: Option<Term>, b: Option<Term>| {
            let (a, b) = a.zip(b).filter(|(a, b)| !(a.reads | b.reads).any(Reads::PARTIAL))?;
            let span = a.span.clone();
            let both = Expr::collection_op(CollectionOp::List, [a, b], &span);
            Some(Expr::collection_op(extreme, [both], &span))
        };
        Self {
            least: looser(CollectionOp::Minimum, self.least, other.least),
            most: looser(CollectionOp::Maximum, self.most, other.most),
        }
    }
}

pub(super) fn of(subject: Subject, statement: &Term) -> Bounds {
    Search { subject, inner: Vec::new() }.bounds(statement, true)
}

struct Search {
    subject: Subject,
    /// The ranges of integers that are bound inside the subject's own quantifier.
    inner: Vec<(usize, Bounds)>,
}

impl Search {
    fn bounds(&mut self, term: &Term, holds: bool) -> Bounds {
        if !term.uses_slot(self.subject.slot) {
            return Bounds::default();
        }
        match (&term.node, holds) {
            (Node::Not(inner), _) => self.bounds(inner, !holds),
            (Node::And(parts), true) | (Node::Or(parts), false) => {
                parts.iter().fold(Bounds::default(), |known, part| known.and(self.bounds(part, holds)))
            }
            (Node::And(parts), false) | (Node::Or(parts), true) => {
                parts.iter().map(|part| self.bounds(part, holds)).reduce(Bounds::or).unwrap_or_default()
            }
            (Node::Let { body, .. }, _) => self.bounds(body, holds),
            (Node::Quantifier { universal: false, binder, body }, true) => {
                let outer = self.inner.len();
                if let Space::Range(least, most) = &binder.space {
                    self.inner.push((binder.slot, Bounds::between(least, most)));
                }
                let bounds = self.bounds(body, true);
                self.inner.truncate(outer);
                bounds
            }
            (Node::Call(function, arguments), true) => self.through_call(function, arguments, &term.span),
            (Node::Primitive(primitive, operands), true) => self.comparison(*primitive, operands),
            (Node::Primitive(Primitive::Less | Primitive::AtMost, operands), false)
                if !term.reads.any(Reads::PARTIAL) =>
            {
                self.ordered(&operands[1], &operands[0])
            }
            _ => Bounds::default(),
        }
    }

    fn comparison(&self, primitive: Primitive, operands: &[Term]) -> Bounds {
        match (primitive, operands) {
            (Primitive::Less | Primitive::AtMost, [low, high]) => self.ordered(low, high),
            (Primitive::Equal, [a, b]) => self.ordered(a, b).and(self.ordered(b, a)),
            (Primitive::Collection(CollectionOp::Member), [item, all])
                if self.subject.is(item) && all.uses_only(self.subject.usable) =>
            {
                if let Some([least, most]) = all.operands_of(CollectionOp::Interval) {
                    return Bounds::between(least, most);
                }
                // A zero is added so that the bounds of an empty collection are defined.
                let zero = Expr::collection_op(CollectionOp::List, [Expr::integer(0, &all.span)], &all.span);
                let padded = Expr::concatenation([zero, all.clone()], &all.span);
                let extreme = |operation| Some(Expr::collection_op(operation, [padded.clone()], &all.span));
                Bounds { least: extreme(CollectionOp::Minimum), most: extreme(CollectionOp::Maximum) }
            }
            _ => Bounds::default(),
        }
    }

    /// What `low ≤ high` says.
    fn ordered(&self, low: &Term, high: &Term) -> Bounds {
        let most = || self.usable(high, |bounds| &bounds.most);
        match &low.node {
            Node::Primitive(Primitive::Arithmetic(Arithmetic::Absolute), inner)
                if self.subject.is(&inner[0]) =>
            {
                Bounds { least: most().map(negated), most: most() }
            }
            _ if self.subject.is(low) => Bounds { least: None, most: most() },
            _ if self.subject.is(high) => {
                Bounds { least: self.usable(low, |bounds| &bounds.least), most: None }
            }
            _ => Bounds::default(),
        }
    }

    /// `bound` itself, or the bound on the same side of the inner name that it is.
    fn usable(&self, bound: &Term, side: fn(&Bounds) -> &Option<Term>) -> Option<Term> {
        if bound.uses_only(self.subject.usable) {
            return Some(bound.clone());
        }
        let (_, inner) = self.inner.iter().find(|(slot, _)| bound.is_local(*slot))?;
        self.usable(side(inner).as_ref()?, side)
    }

    /// Finds bounds in the callee's terms, and wraps each in a call that supplies what it needs.
    fn through_call(&self, function: &Function, arguments: &[Term], span: &Span) -> Bounds {
        let Some(slot) = arguments.iter().position(|argument| argument.is_local(self.subject.slot)) else {
            return Bounds::default();
        };
        let supplied = |index: usize| arguments[index].uses_only(self.subject.usable);
        let usable = (0..arguments.len()).filter(|&index| supplied(index)).map(|index| 1 << index).sum();
        let inside = of(Subject { slot, usable, ..self.subject }, &function.body);
        let wrapped = |body: Term| {
            let argument =
                |index| if supplied(index) { arguments[index].clone() } else { Expr::integer(0, span) };
            let bound = Function::new(&function.name, None, body, function.frame);
            Expr::value(Node::Call(bound, (0..arguments.len()).map(argument).collect()), span)
        };
        Bounds { least: inside.least.map(wrapped), most: inside.most.map(wrapped) }
    }
}
