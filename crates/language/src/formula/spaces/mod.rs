//! Finds what an `∃` ranges over when it gives only a type.
//!
//! The space is read off the body: every value that makes the body true lies in it, or else one
//! that serves as well does. Nothing is ever assumed here.

mod equations;
mod limits;
pub(super) mod parts;
mod roots;

use std::sync::Arc;

use limits::Subject;

use super::syntax::Name;
use super::{Collective, Expr, Geometry, Node, Primitive, Reads, Space, Term, Type};
use crate::puzzle::Value;
use crate::source::Diagnostic;

/// The members of a collection. An interval is not written out, since it may be very long.
pub(super) fn members(collection: Term) -> Space {
    match &collection.node {
        Node::Primitive(Primitive::Collection(Collective::Interval), ends) => {
            Space::Range(ends[0].clone(), ends[1].clone())
        }
        _ => Space::Members(collection),
    }
}

/// The space of `∃name: body`, and the body less whatever that space makes true.
pub(super) fn infer(name: &Name, slot: usize, ty: &Type, body: Term) -> Result<(Space, Term), Diagnostic> {
    let finder = Finder { name, outer: (1 << slot) - 1 };
    let space = finder.space(slot, ty, &body)?;
    let body = match (&space, &body.node) {
        (Space::Partitions { of, .. }, Node::And(parts)) => {
            let is_source = |part: &&Term| partitioned(part, slot).is_some_and(|own| Arc::ptr_eq(own, of));
            Expr::statement(
                Node::And(parts.iter().filter(|part| !is_source(part)).cloned().collect()),
                &body.span,
            )
        }
        _ => body,
    };
    Ok((space, body))
}

/// Every value of a type, for an unknown that has no formula of its own.
pub(super) fn whole(name: &Name, ty: &Type) -> Result<Space, Diagnostic> {
    let space = Finder { name, outer: 0 }.whole_type(ty).ok().filter(|space| match space {
        Space::Optional(inner) => !matches!(**inner, Space::Integers),
        _ => !matches!(space, Space::Integers),
    });
    space.ok_or_else(|| {
        let fault = name.span.diagnostic(format!("{} has too many values to search", ty.described()));
        fault.with_hint("write the values in place of the type, as in `[0,45]` or `{1/2, 1, 2}`")
    })
}

struct Finder<'a> {
    name: &'a Name,
    /// The slots that a space may mention.
    outer: u128,
}

impl Finder<'_> {
    fn space(&self, slot: usize, ty: &Type, body: &Term) -> Result<Space, Diagnostic> {
        let span = &self.name.span;
        let listed = |values: Vec<Value>| Space::Members(Expr::constant(Value::set(values), span));
        let geometry = |fact| Space::Members(Expr::primitive(Primitive::Board(fact), [], span));
        let facts = facts(body, true);
        let stated = |relation| {
            facts.iter().find_map(|fact| match &fact.node {
                Node::Primitive(Primitive::Collection(own), operands)
                    if *own == relation && is_local(&operands[0], slot) =>
                {
                    Some(&operands[1]).filter(|collection| self.is_outer(collection))
                }
                _ => None,
            })
        };
        let size = || limits::of(Subject::size(slot, self.outer), body);
        // What a `∀` over the bound collection says of each of its members.
        let about_members = facts.iter().filter_map(|fact| match &fact.node {
            Node::Quantifier { universal: true, binder, body } => match &binder.space {
                Space::Members(collection) if is_local(collection, slot) => Some((binder.slot, body)),
                _ => None,
            },
            _ => None,
        });
        Ok(match ty {
            Type::Boolean => listed(vec![Value::Bool(false), Value::Bool(true)]),
            Type::Enum(names) => listed(names.iter().cloned().map(Value::Text).collect()),
            Type::Cell => geometry(Geometry::EveryCell),
            Type::Digit => geometry(Geometry::Symbols),
            Type::Position => match limits::of(Subject::value(slot, self.outer), body).both() {
                Some((least, most)) => Space::Range(least, most),
                None => roots::range(slot, body).unwrap_or(Space::Integers),
            },
            Type::Value | Type::Number => {
                let equal = limits::of(Subject::value(slot, self.outer), body).exact();
                let equal =
                    equal.map(|only| Expr::primitive(Primitive::Collection(Collective::List), [only], span));
                let collection = stated(Collective::Member).cloned().or(equal);
                Space::Members(collection.ok_or_else(|| self.endless("it may be any fraction", "∈ {…}"))?)
            }
            Type::Optional(inner) => Space::Optional(Box::new(self.whole_type(inner)?)),
            Type::Set(member) => {
                let board =
                    facts.iter().find_map(|fact| partitioned(fact, slot).filter(|of| self.is_outer(of)));
                if let Some(of) = board {
                    let is_of_board =
                        matches!(of.node, Node::Primitive(Primitive::Board(Geometry::Cells), _));
                    let parts = parts::of(body, &|term| is_local(term, slot), is_of_board, self.outer);
                    return Ok(Space::Partitions { of: of.clone(), parts });
                }
                let superset = match (stated(Collective::Subset), self.whole_type(member)) {
                    (Some(superset), _) => superset.clone(),
                    (None, Ok(Space::Members(all))) => all,
                    _ => {
                        return Err(self.endless("nothing says what it is a subset or a partition of", "⊆ …"));
                    }
                };
                Space::Subsets(Expr::primitive(Primitive::Collection(Collective::ToSet), [superset], span))
            }
            Type::List(member) => {
                let size = size();
                let exactly = size.exact().is_some();
                let longest =
                    size.most.ok_or_else(|| self.endless("nothing limits its length", "with |…| = n"))?;
                let mut stated = about_members.filter_map(|(slot, body)| self.space(slot, member, body).ok());
                let is_usable = |space: &Space| {
                    let mut total = !matches!(space, Space::Integers | Space::Partitions { .. });
                    space.for_each_term(&mut |term| {
                        total &= self.is_outer(term) && !term.reads.any(Reads::PARTIAL)
                    });
                    total
                };
                let item = stated.find(is_usable).map_or_else(|| self.whole_type(member), Ok)?;
                match equations::of(slot, body).filter(|_| exactly && matches!(item, Space::Integers)) {
                    Some(equations) => Space::Letters { count: longest, equations },
                    None => Space::Lists { item: Box::new(item), longest, exactly },
                }
            }
            _ => return Err(self.endless(&format!("it may be {} of any kind", ty.described()), "∈ …")),
        })
    }

    /// Every value of a type, with no help from the formula.
    fn whole_type(&self, ty: &Type) -> Result<Space, Diagnostic> {
        match ty {
            Type::Position => Ok(Space::Integers),
            _ => self.space(0, ty, &Expr::constant(Value::Bool(true), &self.name.span)),
        }
    }

    fn is_outer(&self, term: &Term) -> bool {
        term.free_slots & !self.outer == 0
    }

    fn endless(&self, reason: &str, remedy: &str) -> Diagnostic {
        let name = &self.name.text;
        let fault = self.name.span.diagnostic(format!("`{name}` has too many values to search: {reason}"));
        fault.with_hint(format!("bind it as `{name} {remedy}`"))
    }
}

fn is_local(term: &Term, slot: usize) -> bool {
    matches!(term.node, Node::Local(own) if own == slot)
}

/// The set that `fact` says the slot is a partition of.
fn partitioned(fact: &Term, slot: usize) -> Option<&Term> {
    match &fact.node {
        Node::Call(function, arguments)
            if function.name == "partition" && function.body.span.source().built_in =>
        {
            Some(&arguments[1]).filter(|_| is_local(&arguments[0], slot))
        }
        _ => None,
    }
}

/// Statements that are true whenever `term` has the truth value `holds`.
fn facts(term: &Term, holds: bool) -> Vec<&Term> {
    consequences(term, holds).into_iter().filter_map(|(fact, holds)| holds.then_some(fact)).collect()
}

/// Statements, each with the truth value that it has whenever `term` has the truth value `holds`.
fn consequences(term: &Term, holds: bool) -> Vec<(&Term, bool)> {
    match (&term.node, holds) {
        (Node::Not(inner), _) => consequences(inner, !holds),
        (Node::And(parts), true) | (Node::Or(parts), false) => {
            parts.iter().flat_map(|part| consequences(part, holds)).collect()
        }
        (Node::Let { body, .. }, _) | (Node::Quantifier { universal: false, body, .. }, true) => {
            consequences(body, holds)
        }
        _ => vec![(term, holds)],
    }
}
