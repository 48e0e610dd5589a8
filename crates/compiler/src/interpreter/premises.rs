//! Tests the premises of a loop that do not depend on it before it runs, so that a guard narrows the quantifiers
//! around it: `∀a, b, c∈C: linked(P, a, b) ∧ … → …` looks at `c` only where `a` and `b` can be linked.

use clausoku_language::formula::{Expr, Node, Reads};

use super::handles::Handle;
use super::state::{Interpreter, Polarity};
use crate::circuit::Truth;
use crate::rewrites::Rewrite;

/// A shorter loop costs little more than its premises.
const LONG_LOOP: usize = 16;

impl<'a> Interpreter<'a> {
    /// Whether `body` is seen never to be `wanted`, for any of so many values of the name in `slot`.
    #[inline]
    pub(super) fn is_never(&mut self, body: &'a Expr, wanted: bool, slot: usize, values: usize) -> bool {
        self.circuit.rewrites.pays(Rewrite::Guards, values >= LONG_LOOP) && self.rules_out(body, wanted, slot)
    }

    #[inline(never)]
    fn rules_out(&mut self, statement: &'a Expr, wanted: bool, slot: usize) -> bool {
        if statement.last_slot() < Some(slot) {
            return self.attempt(statement).and_then(Handle::truth) == Some(Truth::from(!wanted));
        }
        match (&statement.node, wanted) {
            (Node::Not(inner), _) => self.rules_out(inner, !wanted, slot),
            (Node::And(parts), true) | (Node::Or(parts), false) => {
                parts.iter().any(|part| self.rules_out(part, wanted, slot))
            }
            (Node::Let { body, .. }, _) | (Node::Quantifier { universal: false, body, .. }, true) => {
                self.rules_out(body, wanted, slot)
            }
            // A quantifier whose values are undefined is false, whatever its body is.
            (Node::Quantifier { universal: true, binder, body }, false) => {
                !binder.space.reads().any(Reads::PARTIAL) && self.rules_out(body, wanted, slot)
            }
            _ => false,
        }
    }

    /// The value of a term out of its turn, if it is surely defined. No warning and no witness comes of it.
    pub(super) fn attempt(&mut self, term: &'a Expr) -> Option<Handle<'a>> {
        (self.probe.is_none() && !term.reads.any(Reads::SEARCH)).then_some(())?;
        let (conditions, warnings, witnesses) =
            (self.conditions.len(), self.warnings.len(), self.witnesses.len());
        let (read_digits_unasked, outcome) = (self.read_digits_unasked, self.run(term, Polarity::Both));
        let is_plain = self.conditions.len() == conditions && self.witnesses.len() == witnesses;
        self.conditions.truncate(conditions);
        self.warnings.truncate(warnings);
        self.witnesses.truncate(witnesses);
        self.read_digits_unasked = read_digits_unasked;
        outcome.ok().filter(|_| is_plain)
    }
}
