//! Finds what an `∃` ranges over when it gives only a type.
//!
//! The space is read off the body: every value that makes the body true lies in it, or else one
//! that serves as well does. Nothing is ever assumed here.

mod bounds;
pub(super) mod facts;
mod roots;

use std::sync::Arc;

use super::primitive::{CollectionOp, Geometry, Primitive};
use super::tree::{Expr, Node, Reads, Space, Term};
use super::types::Type;
use crate::puzzle::Value;
use crate::source::{Diagnostic, Excerpt, Result, Span};
use bounds::Subject;
use facts::{equations, facts, stated_parts};

/// The space of `∃name: body`, and the body less whatever that space makes true.
pub(super) fn infer(name: &Excerpt, slot: usize, ty: &Type, body: Term) -> Result<(Space, Term)> {
    let inference = Inference { name, outer: (1 << slot) - 1 };
    let space = inference.space(slot, ty, &body)?;
    let body = match (&space, &body.node) {
        (Space::Partitions { of, .. }, Node::And(parts)) => {
            let is_source = |part: &&Term| partitioned(part, slot).is_some_and(|set| Arc::ptr_eq(set, of));
            let rest = parts.iter().filter(|part| !is_source(part));
            Expr::statement(Node::And(rest.cloned().collect()), &body.span)
        }
        _ => body,
    };
    Ok((space, body))
}

/// Every value of a type, for an unknown that has no formula of its own.
pub(super) fn of_type(ty: &Type, span: &Span) -> Result<Space> {
    let name = &Excerpt::new("", span);
    let space = Inference { name, outer: 0 }.whole_type(ty).ok().filter(|space| match space {
        Space::Optional(inner) => !matches!(**inner, Space::Integers),
        _ => !matches!(space, Space::Integers),
    });
    space.ok_or_else(|| {
        let error = name.span.diagnostic(format!("{} has too many values to search", ty.described()));
        error.with_hint("write the values in place of the type, as in `[0,45]` or `{1/2, 1, 2}`")
    })
}

struct Inference<'a> {
    name: &'a Excerpt,
    /// The slots that a space may mention.
    outer: u128,
}

impl Inference<'_> {
    fn space(&self, slot: usize, ty: &Type, body: &Term) -> Result<Space> {
        let span = &self.name.span;
        let listed = |values: Vec<Value>| Space::Members(Expr::constant(Value::set(values), span));
        let geometry = |fact| Space::Members(Expr::primitive(Primitive::Board(fact), [], span));
        let facts = facts(body);
        let stated = |relation| {
            let mut related = facts.iter().filter_map(|fact| fact.operands_of(relation));
            related.find(|sides| sides[0].is_local(slot) && self.is_outer(&sides[1])).map(|sides| &sides[1])
        };
        let bounds = |is_size| bounds::of(Subject { slot, is_size, usable: self.outer }, body);
        // What a `∀` over the bound collection says of each of its members.
        let about_members = facts.iter().filter_map(|fact| match &fact.node {
            Node::Quantifier { universal: true, binder, body } => match &binder.space {
                Space::Members(collection) if collection.is_local(slot) => Some((binder.slot, body)),
                _ => None,
            },
            _ => None,
        });
        Ok(match ty {
            Type::Boolean => listed(vec![Value::Bool(false), Value::Bool(true)]),
            Type::Enum(names) => listed(names.iter().cloned().map(Value::Text).collect()),
            Type::Cell => geometry(Geometry::EveryCell),
            Type::Digit => geometry(Geometry::Symbols),
            Type::Position => match bounds(false).both() {
                Some((least, most)) => Space::Range(least, most),
                None => roots::range(slot, body).unwrap_or(Space::Integers),
            },
            Type::Value | Type::Number => {
                let equal =
                    bounds(false).exact().map(|only| Expr::collection_op(CollectionOp::List, [only], span));
                let collection = stated(CollectionOp::Member).cloned().or(equal);
                Space::Members(collection.ok_or_else(|| self.unbounded("it may be any fraction", "∈ {…}"))?)
            }
            Type::Optional(inner) => Space::Optional(Box::new(self.whole_type(inner)?)),
            Type::Set(member) => {
                let board =
                    facts.iter().find_map(|fact| partitioned(fact, slot).filter(|of| self.is_outer(of)));
                if let Some(of) = board {
                    let is_of_board =
                        matches!(of.node, Node::Primitive(Primitive::Board(Geometry::Cells), _));
                    let parts = stated_parts(body, &|term| term.is_local(slot), is_of_board, self.outer);
                    return Ok(Space::Partitions { of: of.clone(), parts });
                }
                let reason = "nothing says what it is a subset or a partition of";
                let superset = match (stated(CollectionOp::Subset), self.whole_type(member)) {
                    (Some(superset), _) => superset.clone(),
                    (None, Ok(Space::Members(all))) => all,
                    _ => return Err(self.unbounded(reason, "⊆ …")),
                };
                Space::Subsets(Expr::collection_op(CollectionOp::ToSet, [superset], span))
            }
            Type::List(member) => {
                let size = bounds(true);
                let exactly = size.exact().is_some();
                let longest =
                    size.most.ok_or_else(|| self.unbounded("nothing limits its length", "with |…| = n"))?;
                let mut stated = about_members.filter_map(|(slot, body)| self.space(slot, member, body).ok());
                let is_usable = |space: &Space| {
                    let mut total = !matches!(space, Space::Integers | Space::Partitions { .. });
                    space.for_each_term(&mut |term| {
                        total &= self.is_outer(term) && !term.reads.any(Reads::PARTIAL)
                    });
                    total
                };
                let item = stated.find(is_usable).map_or_else(|| self.whole_type(member), Ok)?;
                match equations(slot, body).filter(|_| exactly && matches!(item, Space::Integers)) {
                    Some(equations) => Space::Letters { count: longest, equations },
                    None => Space::Lists { item: Box::new(item), longest, exactly },
                }
            }
            _ => return Err(self.unbounded(&format!("it may be {} of any kind", ty.described()), "∈ …")),
        })
    }

    /// Every value of a type, with no help from the formula.
    fn whole_type(&self, ty: &Type) -> Result<Space> {
        match ty {
            Type::Position => Ok(Space::Integers),
            _ => self.space(0, ty, &Expr::constant(Value::Bool(true), &self.name.span)),
        }
    }

    fn is_outer(&self, term: &Term) -> bool {
        term.uses_only(self.outer)
    }

    fn unbounded(&self, reason: &str, remedy: &str) -> Diagnostic {
        let name = &self.name.text;
        let error = self.name.span.diagnostic(format!("`{name}` has too many values to search: {reason}"));
        error.with_hint(format!("bind it as `{name} {remedy}`"))
    }
}

/// The set that `fact` says the slot is a partition of.
fn partitioned(fact: &Term, slot: usize) -> Option<&Term> {
    match &fact.node {
        Node::Call(function, arguments)
            if function.name == "partition" && function.body.span.source().built_in =>
        {
            Some(&arguments[1]).filter(|_| arguments[0].is_local(slot))
        }
        _ => None,
    }
}
