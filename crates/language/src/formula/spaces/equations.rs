//! The equations `eval(tree, letters) = total` that a statement requires of a bound list of letters.

use crate::formula::primitive::{CollectionOp, Primitive};
use crate::formula::tree::{Expr, Node, Space, Term};

/// A term for the list of them, each as ⟨tree, total⟩. It does not read the letters, which are in `slot`.
pub(super) fn of(slot: usize, statement: &Term) -> Option<Term> {
    let span = &statement.span;
    let list = |items: &[Term]| Expr::collection_op(CollectionOp::List, items, span);
    let equations = match &statement.node {
        Node::Primitive(Primitive::Equal, sides) => (0..2).find_map(|side| match &sides[side].node {
            Node::Primitive(Primitive::Evaluate, operands) if operands[1].is_local(slot) => {
                Some(list(&[list(&[operands[0].clone(), sides[1 - side].clone()])]))
            }
            _ => None,
        })?,
        Node::And(parts) => {
            let each: Vec<Term> = parts.iter().filter_map(|part| of(slot, part)).collect();
            Expr::concatenation(Some(each).filter(|each| !each.is_empty())?, span)
        }
        Node::Let { slot: named, value, body } if value.uses_slot(slot) => {
            of(slot, body).filter(|equations| !equations.uses_slot(*named))?
        }
        Node::Let { slot: named, value, body } => {
            Expr::value(Node::Let { slot: *named, value: value.clone(), body: of(slot, body)? }, span)
        }
        Node::Quantifier { universal: true, binder, body } => {
            let source = match &binder.space {
                Space::Members(source) => source.clone(),
                Space::Range(least, most) => {
                    Expr::collection_op(CollectionOp::Interval, [least.clone(), most.clone()], span)
                }
                _ => return None,
            };
            let each = Node::Collect { slot: binder.slot, source, filter: None, item: of(slot, body)? };
            Expr::collection_op(CollectionOp::Flatten, [Expr::value(each, span)], span)
        }
        _ => return None,
    };
    Some(equations).filter(|equations| !equations.uses_slot(slot))
}
