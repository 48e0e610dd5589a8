//! The statements that follow from one by its connectives alone.

use crate::formula::tree::{Node, Term};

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
