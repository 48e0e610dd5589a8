//! Remembers what a built-in function of one or two quantities came to, as a table that holds for any others with
//! the same domains. So a relation is worked out for one pair of cells, and only looked up for the rest.
//!
//! The function reads nothing but its slots, and all that those hold is part of what is remembered.
//! Nothing is kept from one puzzle to the next.

use std::ops::Range;
use std::sync::Arc;

use clausoku_language::formula::{Expr, Reads};
use clausoku_language::puzzle::Value;
use smallvec::SmallVec;

use super::handles::Handle;
use super::outcome::Run;
use super::state::{Input, Interpreter, Relation, Shape};
use crate::circuit::Support;

/// The oldest is forgotten to make room.
const MOST_RELATIONS: usize = 24;

impl<'a> Interpreter<'a> {
    pub fn forget_relations(&mut self) {
        self.relations.clear();
    }

    /// A first, quick test of a function that reads `reads`, whose arguments are in `slots`.
    #[inline]
    pub(super) fn may_relate(&self, reads: Reads, slots: Range<usize>) -> bool {
        !reads.any(Reads::CONTEXT)
            && self.stack[self.base..][slots].iter().any(|slot| matches!(slot, Handle::Quantity(_)))
    }

    /// The outcome of `step`, which runs `body` and perhaps `requires` in the current frame. They read no slot
    /// from `filled` on before they bind it.
    #[inline(never)]
    pub(super) fn related(
        &mut self,
        body: &'a Expr,
        filled: usize,
        requires: Option<&Expr>,
        step: &dyn Fn(&mut Self) -> Run<Handle<'a>>,
    ) -> Run<Handle<'a>> {
        let mut slots = SmallVec::<[Handle; 8]>::new();
        for (slot, &handle) in self.stack[self.base..][..filled].iter().enumerate() {
            if body.uses_slot(slot) || requires.is_some_and(|requires| requires.uses_slot(slot)) {
                slots.push(handle);
            }
        }
        let Some(support) = self.support_of(&slots).filter(|_| body.span.source().built_in) else {
            return step(self);
        };
        let is_guarded = !self.guards.is_empty();
        let is_same = |relation: &&Relation| {
            std::ptr::eq(relation.body, body)
                && relation.is_guarded == is_guarded
                && relation
                    .inputs
                    .iter()
                    .zip(&slots)
                    .all(|(input, &slot)| self.is_input(input, slot, &support))
        };
        match self.relations.iter().rev().find(is_same).map(|relation| &relation.result) {
            Some(Shape::Truth(shape)) => return Ok(self.circuit.truth_of(shape, &support).into()),
            Some(Shape::Number(shape)) => {
                let number =
                    self.circuit.form_of(shape, &support).map_err(|fault| self.halt(fault.into()))?;
                return Ok(self.heap.hold_form(number));
            }
            None => {}
        }

        // What other rules establish is true of these quantities alone.
        let established = std::mem::take(&mut self.established);
        let effects = |this: &Self| [this.conditions.len(), this.witnesses.len(), this.warnings.len()];
        let (before, outcome) = (effects(self), step(self));
        self.established = established;
        let handle = outcome?;
        let result = match handle.truth() {
            _ if effects(self) != before => None,
            Some(truth) => self.circuit.shape_of_truth(truth, &support).map(Shape::Truth),
            None => {
                let number = self.heap.form(handle);
                number.and_then(|number| self.circuit.shape_of_number(&number, &support)).map(Shape::Number)
            }
        };
        if let Some(result) = result {
            let input = |&slot: &Handle<'a>| match slot.quantity() {
                Some(quantity) => {
                    Input::Quantity(self.circuit.info(quantity).domain, usize::from(quantity != support[0]))
                }
                None => Input::Known(self.heap.known(slot).expect("it has a support")),
            };
            let inputs = slots.iter().map(input).collect();
            if self.relations.len() == MOST_RELATIONS {
                self.relations.remove(0);
            }
            self.relations.push(Relation { body, is_guarded, inputs, result });
        }
        Ok(handle)
    }

    /// The quantities in the slots, if they are one or two small free ones and all else is known.
    fn support_of(&self, slots: &[Handle<'a>]) -> Option<Support> {
        let mut support = Support::new();
        for &slot in slots {
            match slot.quantity() {
                Some(quantity) if support.contains(&quantity) => {}
                Some(quantity) if support.len() < 2 && self.circuit.is_free(quantity) => {
                    support.push(quantity)
                }
                None if self.heap.is_known(slot) => {}
                _ => return None,
            }
        }
        support.sort_unstable();
        let is_plain = self.probe.is_none() && self.solving.is_empty();
        (is_plain && !support.is_empty() && self.circuit.is_small_pair(&support)).then_some(support)
    }

    fn is_input(&self, input: &Input, slot: Handle<'a>, support: &Support) -> bool {
        match (input, slot.quantity(), self.heap.compound(slot)) {
            (&Input::Quantity(domain, place), Some(quantity), _) => {
                support.get(place) == Some(&quantity) && self.circuit.info(quantity).domain == domain
            }
            (Input::Known(known), None, Some(value)) => is_shared(known, value) || known == value,
            (Input::Known(known), None, None) => self.heap.known(slot).as_ref() == Some(known),
            _ => false,
        }
    }
}

/// Whether two values are plainly one, which is quicker to see than that they are equal.
fn is_shared(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::List(a), Value::List(b)) | (Value::Set(a), Value::Set(b)) => Arc::ptr_eq(a, b),
        (Value::Record(a), Value::Record(b)) => Arc::ptr_eq(a, b),
        _ => false,
    }
}
