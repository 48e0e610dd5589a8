//! Splits a loop that compares each item with one small number, the pivot, on the values of that number.
//!
//! In `∀a∈S: D(a) = count c∈S: D(c) = D(a)` the count is made once for each digit, not once for each cell. Only
//! the terms that are written as the pivot are replaced, so each `a` comes to the very same counts.

use std::ptr;

use clausoku_language::formula::{Arithmetic, CollectionOp, Expr, Node, Primitive, Reads, Term};
use clausoku_language::puzzle::{Number, Value};
use smallvec::SmallVec;

use super::handles::Handle;
use super::outcome::{Grounded, Run, form};
use super::state::{Interpreter, Pin};
use crate::circuit::{Form, Truth};
use crate::rewrites::Rewrite;

/// A shorter loop is as cheap with a table for each item.
const LONG_LOOP: usize = 10;
const MOST_CASES: usize = 32;

type Terms<'a> = SmallVec<[&'a Expr; 4]>;

pub(super) struct Pivot<'a> {
    terms: Terms<'a>,
    form: Form,
    cases: Vec<(Truth, Number)>,
}

impl<'a> Interpreter<'a> {
    /// The pivot of a loop over `source` with so many items, which binds `slot` in `parts`.
    pub(super) fn pivot(
        &mut self,
        slot: usize,
        source: &'a Expr,
        parts: &[&'a Expr],
        items: usize,
    ) -> Option<Pivot<'a>> {
        self.circuit.rewrites.pays(Rewrite::Split, items >= LONG_LOOP).then_some(())?;
        let (mut terms, mut pivot) = (Terms::new(), None);
        for term in self.invariants(slot, parts) {
            let number = self.attempt(term).and_then(|value| self.heap.form(value));
            if let Some(number) = number.filter(|number| !number.terms.is_empty()) {
                (*pivot.get_or_insert_with(|| number.clone().into_owned()) == *number).then_some(())?;
                terms.push(term);
            }
        }
        let (form, innermost) = (pivot?, terms.iter().filter_map(|term| term.last_slot()).max());
        let is_shared = |slot| !parts.iter().chain([&source]).any(|part| uses_beside(part, slot, &terms));
        innermost.is_none_or(is_shared).then_some(())?;
        let (values, named) =
            (self.circuit.range(&form, MOST_CASES).ok()??, self.circuit.shared(&form).ok()?);
        let case = |value: Number| Some((self.circuit.equal(&named, &value.into()).ok()?, value));
        Some(Pivot { cases: values.into_iter().map(case).collect::<Option<_>>()?, terms, form })
    }

    /// The terms that do not depend on a loop, and are compared with or added to some that do.
    fn invariants(&self, slot: usize, parts: &[&'a Expr]) -> Terms<'a> {
        let (mut found, mut left) = (Terms::new(), Terms::from_slice(parts));
        while let Some(term) = left.pop() {
            match &term.node {
                _ if term.last_slot() < Some(slot) || term.reads.any(Reads::SEARCH) => {}
                Node::Reading(..) | Node::Lambda { .. } => {}
                Node::Primitive(primitive, operands) if is_pinnable(*primitive) => {
                    for operand in operands.iter().map(|operand| &**operand) {
                        if operand.last_slot() >= Some(slot) {
                            left.push(operand);
                        } else if operand.as_constant().is_none() && self.pinned(operand).is_none() {
                            found.push(operand);
                        }
                    }
                }
                node => node.for_each_child(&mut |child| left.push(child)),
            }
        }
        found
    }

    /// What `step` gives with each value in place of the pivot, where that is defined.
    pub(super) fn for_each_case<T>(
        &mut self,
        pivot: &Pivot<'a>,
        mut step: impl FnMut(&mut Self) -> Grounded<T>,
    ) -> Grounded<Vec<(Number, Truth, T)>> {
        let (outer, base, mut outcomes) = (self.pins.len(), self.base, Vec::new());
        for &(holds, value) in &pivot.cases {
            self.pins.extend(pivot.terms.iter().map(|&term| Pin { term, base, value }));
            let outcome = self.under(holds, &mut step);
            self.pins.truncate(outer);
            outcomes.extend(outcome?.map(|outcome| (value, holds, outcome)));
        }
        Ok(outcomes)
    }

    fn pinned(&self, term: &Expr) -> Option<Number> {
        self.pins.iter().find(|pin| ptr::eq(pin.term, term) && pin.base == self.base).map(|pin| pin.value)
    }

    /// The operands of a primitive, with a value for each pivot. What that is compared with will be so many times.
    #[cold]
    pub(super) fn with_pins(&mut self, terms: [&Expr; 2], mut operands: [Handle<'a>; 2]) -> [Handle<'a>; 2] {
        for side in 0..2 {
            if let Some(value) = self.pinned(terms[side]) {
                operands[side] = self.heap.hold(Value::Number(value).into());
                operands[1 - side] = self.shared(operands[1 - side]);
            }
        }
        operands
    }

    pub(super) fn shared(&mut self, number: Handle<'a>) -> Handle<'a> {
        let form = self.heap.form(number).filter(|form| form.terms.len() > 1).map(|form| form.into_owned());
        form.and_then(|form| self.circuit.shared(&form).ok()).map_or(number, |form| self.heap.hold_form(form))
    }

    /// The size or the sum of the only operand, split on a pivot if it has one.
    #[inline(never)]
    pub(super) fn aggregate(&mut self, operation: CollectionOp, operands: &'a [Term]) -> Run<Handle<'a>> {
        let whole = |this: &mut Self| this.of_collection(operation, &operands[0]);
        let Some(pivot) = self.pivot_of_aggregate(&operands[0]) else { return whole(self) };
        let cases = self.for_each_case(&pivot, |this| {
            let number = whole(this);
            this.grounded(number).and_then(|number| form(&this.heap.symbolic(number)))
        });
        let selected = cases.and_then(|cases| Ok(self.circuit.selection(pivot.form, cases)?.into()));
        self.held(selected)
    }

    fn pivot_of_aggregate(&mut self, collection: &'a Expr) -> Option<Pivot<'a>> {
        match &collection.node {
            Node::Primitive(Primitive::Collection(CollectionOp::ToSet), list) => {
                self.pivot_of_aggregate(&list[0])
            }
            Node::Collect { slot, source, filter, item }
                if filter.is_some() || item.reading_of(*slot).is_none() =>
            {
                let parts = Terms::from_iter(filter.iter().chain([item]).map(|part| &**part));
                let is_open = |term: &&Expr| match term.node {
                    Node::Local(slot) => !self.heap.is_known(self.stack[self.base + slot]),
                    _ => true,
                };
                self.invariants(*slot, &parts).iter().any(is_open).then_some(())?;
                let items = self.attempt(source).map(|all| self.heap.symbolic(all).items().len())?;
                self.pivot(*slot, source, &parts, items)
            }
            _ => None,
        }
    }
}

fn is_pinnable(primitive: Primitive) -> bool {
    use Primitive::{AtMost, Equal, Less, NotEqual};
    matches!(
        primitive,
        Equal | NotEqual | Less | AtMost | Primitive::Arithmetic(Arithmetic::Add | Arithmetic::Subtract)
    )
}

/// Whether `term` uses a slot other than within the `excepted` terms.
fn uses_beside(term: &Expr, slot: usize, excepted: &[&Expr]) -> bool {
    let mut left = vec![term];
    while let Some(term) = left.pop() {
        match &term.node {
            _ if !term.uses_slot(slot) || excepted.iter().any(|&other| ptr::eq(other, term)) => {}
            Node::Local(_) => return true,
            node => node.for_each_child(&mut |child| left.push(child)),
        }
    }
    false
}
