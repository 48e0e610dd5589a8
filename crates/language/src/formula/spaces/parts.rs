//! What a statement says of every part of a partition, which decides how it is best encoded.

use super::facts::facts;
use crate::formula::primitive::{CollectionOp, Geometry, Primitive};
use crate::formula::tree::{Node, Parts, Reads, Space, Term};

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
