//! What a statement says of every part of a partition, which decides how it is best encoded.

use super::{facts, is_local};
use crate::formula::{Collective, Geometry, Node, Parts, Primitive, Reads, Space, Term};

/// Reads `∀R∈P: …`, and `∀c∈C: … part(P, c) …` if every part has a cell of `C`, as it does when the
/// partition `is_of_board`. The size mentions no slots but those in `outer`.
pub fn of(statement: &Term, is_partition: &dyn Fn(&Term) -> bool, is_of_board: bool, outer: u128) -> Parts {
    let mut parts = Parts::default();
    for fact in facts(statement, true) {
        let Node::Quantifier { universal: true, binder, body } = &fact.node else { continue };
        let Space::Members(domain) = &binder.space else { continue };
        let is_part = |term: &Term| match (&domain.node, &term.node) {
            (
                Node::Primitive(Primitive::Board(Geometry::Cells), _),
                Node::Primitive(Primitive::Collection(Collective::Part), of),
            ) => is_of_board && is_partition(&of[0]) && is_local(&of[1], binder.slot),
            _ => is_partition(domain) && is_local(term, binder.slot),
        };
        let is_size = |term: &Term| matches!(&term.node, Node::Primitive(Primitive::Collection(Collective::Size), of) if is_part(&of[0]));
        let is_fixed =
            |term: &Term| term.free_slots & !outer == 0 && !term.reads.any(Reads::PARTIAL | Reads::ANSWER);
        for fact in facts(body, true) {
            match &fact.node {
                Node::Primitive(Primitive::Collection(Collective::Connected), of) => {
                    parts.connected |= is_part(&of[0])
                }
                Node::Primitive(Primitive::Equal, sides) => {
                    let size = (0..2).find(|&side| is_size(&sides[side]) && is_fixed(&sides[1 - side]));
                    parts.size = parts.size.or(size.map(|side| sides[1 - side].clone()));
                }
                _ => {}
            }
        }
    }
    parts
}
