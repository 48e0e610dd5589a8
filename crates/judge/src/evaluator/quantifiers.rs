//! Which values a quantifier tries: the answer's witnesses, then its whole domain, then samples beyond a
//! space that was inferred. One whose domain is too large to list, and that no witness settles, is undecided.

use clausoku_language::formula::{Binder, Expr, Written};
use clausoku_language::puzzle::Value;

use super::{Evaluator, Halt, Run};
use crate::domain::{self, Domain};
use crate::handle::Handle;
use crate::outcome::Stop;

impl<'a> Evaluator<'a> {
    #[inline(never)]
    pub(super) fn quantifier(
        &mut self,
        universal: bool,
        binder: &'a Binder,
        body: &'a Expr,
    ) -> Run<Handle<'a>> {
        let Some(Written { ty, body }) = &binder.written else {
            return self.over_domain(universal, binder, body);
        };
        let inside = self.over_domain(universal, binder, body).map_err(|halt| self.reason(halt));
        let is_stated =
            self.context.theory.integer_bound.is_some() && domain::takes_stated_bound(&binder.space);
        if matches!(inside, Ok(Handle::False) | Err(Stop::Undefined)) && !is_stated && self.samples_left > 0 {
            let samples = domain::samples(ty, &self.context.theory.board);
            self.samples_left = self.samples_left.saturating_sub(samples.len());
            if samples.iter().any(|sample| matches!(self.holds_of(sample, binder, body), Ok(true))) {
                return Ok(Handle::True);
            }
        }
        inside.map_err(|stop| self.halt(stop))
    }

    fn over_domain(&mut self, universal: bool, binder: &'a Binder, body: &'a Expr) -> Run<Handle<'a>> {
        let bound = self.context.theory.integer_bound;
        let mut value = |term| self.value(term).map_err(|halt| self.reason(halt));
        let domain = Domain::of(&binder.space, bound, &mut value).map_err(|stop| self.halt(stop))?;
        let test = |this: &mut Self, candidate: &Value| this.holds_of(candidate, binder, body);
        let (answer, clue) = (self.context.answer, self.clue);
        let witnesses =
            answer.witnesses.iter().filter(|witness| witness.name == binder.name && witness.clue == clue);
        let witnesses = witnesses.map(|witness| &witness.value).filter(|value| domain.contains(value));
        match self.kleene(!universal, witnesses, test) {
            Ok(truth) if matches!(truth, Handle::True) == universal => {}
            Err(Halt) if matches!(self.stop, Stop::Undecided) => {}
            settled => return settled,
        }
        let values = domain.into_values().ok_or_else(|| self.halt(Stop::Undecided))?;
        self.kleene(!universal, values.iter(), test)
    }

    #[inline]
    fn holds_of(&mut self, candidate: &Value, binder: &Binder, body: &'a Expr) -> Run<bool> {
        self.step()?;
        let mark = self.heap.mark();
        self.stack[self.base + binder.slot] = self.heap.hold_copy(candidate);
        let truth = self.truth(body);
        self.heap.release(mark);
        truth
    }
}
