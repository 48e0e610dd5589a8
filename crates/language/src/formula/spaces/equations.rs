//! The equations `eval(tree, letters) = total` that a statement requires of a bound list of letters.

use super::is_local;
use crate::formula::{Collective, Expr, Node, Primitive, Space, Term};

/// A term for the list of them, each as ⟨tree, total⟩. It does not read the letters, which are in `slot`.
pub(super) fn of(slot: usize, statement: &Term) -> Option<Term> {
    let span = &statement.span;
    let collective = |operation, operands| Expr::primitive(Primitive::Collection(operation), operands, span);
    let equations = match &statement.node {
        Node::Primitive(Primitive::Equal, sides) => (0..2).find_map(|side| match &sides[side].node {
            Node::Primitive(Primitive::Evaluate, operands) if is_local(&operands[1], slot) => {
                let equation =
                    collective(Collective::List, vec![operands[0].clone(), sides[1 - side].clone()]);
                Some(collective(Collective::List, vec![equation]))
            }
            _ => None,
        })?,
        Node::And(parts) => {
            let each: Vec<Term> = parts.iter().filter_map(|part| of(slot, part)).collect();
            let each = Some(each).filter(|each| !each.is_empty())?;
            collective(Collective::Flatten, vec![collective(Collective::List, each)])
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
                    collective(Collective::Interval, vec![least.clone(), most.clone()])
                }
                _ => return None,
            };
            let each = Node::Collect { slot: binder.slot, source, filter: None, item: of(slot, body)? };
            collective(Collective::Flatten, vec![Expr::value(each, span)])
        }
        _ => return None,
    };
    Some(equations).filter(|equations| !equations.uses_slot(slot))
}
