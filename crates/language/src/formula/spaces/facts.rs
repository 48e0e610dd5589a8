//! What a statement plainly says: its conjuncts, the shape of a partition's parts, and equations in letters.

use crate::formula::primitive::{CollectionOp, Geometry, Primitive};
use crate::formula::tree::{Expr, Node, Parts, Reads, Space, Term};

/// Statements that are true whenever `term` is.
pub(super) fn facts(term: &Term) -> Vec<&Term> {
    consequences(term, true).into_iter().filter_map(|(fact, holds)| holds.then_some(fact)).collect()
}

/// Statements, each with the truth value that it has whenever `term` has the truth value `holds`.
pub(super) fn consequences(term: &Term, holds: bool) -> Vec<(&Term, bool)> {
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

/// What is said of every part of a partition, which decides how it is best encoded.
/// Reads `∀R∈P: …`, and `∀c∈C: … part(P, c) …` if every part has a cell of `C`, as it does when the
/// partition `is_of_board`. The size mentions no slots but those in `outer`.
pub(crate) fn stated_parts(
    statement: &Term,
    is_partition: &dyn Fn(&Term) -> bool,
    is_of_board: bool,
    outer: u128,
) -> Parts {
    let mut parts = Parts::default();
    for fact in facts(statement) {
        let Node::Quantifier { universal: true, binder, body } = &fact.node else { continue };
        let Space::Members(domain) = &binder.space else { continue };
        let over_cells = matches!(domain.node, Node::Primitive(Primitive::Board(Geometry::Cells), _));
        let is_part = |term: &Term| match term.operands_of(CollectionOp::Part) {
            Some([of, cell]) if over_cells => is_of_board && is_partition(of) && cell.is_local(binder.slot),
            _ => is_partition(domain) && term.is_local(binder.slot),
        };
        let is_size = |term: &Term| term.operands_of(CollectionOp::Size).is_some_and(|of| is_part(&of[0]));
        let is_fixed = |term: &Term| term.uses_only(outer) && !term.reads.any(Reads::PARTIAL | Reads::ANSWER);
        for fact in facts(body) {
            parts.connected |= fact.operands_of(CollectionOp::Connected).is_some_and(|of| is_part(&of[0]));
            if let Node::Primitive(Primitive::Equal, sides) = &fact.node {
                let size = (0..2).find(|&side| is_size(&sides[side]) && is_fixed(&sides[1 - side]));
                parts.size = parts.size.or(size.map(|side| sides[1 - side].clone()));
            }
        }
    }
    parts
}

/// The equations `eval(tree, letters) = total` that are required of the letters in `slot`, as a term for a
/// list of ⟨tree, total⟩ that does not read them.
pub(super) fn equations(slot: usize, statement: &Term) -> Option<Term> {
    let span = &statement.span;
    let list = |items: &[Term]| Expr::collection_op(CollectionOp::List, items, span);
    let found = match &statement.node {
        Node::Primitive(Primitive::Equal, sides) => (0..2).find_map(|side| match &sides[side].node {
            Node::Primitive(Primitive::Evaluate, operands) if operands[1].is_local(slot) => {
                Some(list(&[list(&[operands[0].clone(), sides[1 - side].clone()])]))
            }
            _ => None,
        })?,
        Node::And(parts) => {
            let each: Vec<Term> = parts.iter().filter_map(|part| equations(slot, part)).collect();
            Expr::concatenation(Some(each).filter(|each| !each.is_empty())?, span)
        }
        Node::Let { slot: named, value, body } if value.uses_slot(slot) => {
            equations(slot, body).filter(|found| !found.uses_slot(*named))?
        }
        Node::Let { slot: named, value, body } => {
            Expr::value(Node::Let { slot: *named, value: value.clone(), body: equations(slot, body)? }, span)
        }
        Node::Quantifier { universal: true, binder, body } => {
            let source = match &binder.space {
                Space::Members(source) => source.clone(),
                Space::Range(least, most) => {
                    Expr::collection_op(CollectionOp::Interval, [least.clone(), most.clone()], span)
                }
                _ => return None,
            };
            let each =
                Node::Collect { slot: binder.slot, source, filter: None, item: equations(slot, body)? };
            Expr::collection_op(CollectionOp::Flatten, [Expr::value(each, span)], span)
        }
        _ => return None,
    };
    Some(found).filter(|found| !found.uses_slot(slot))
}
