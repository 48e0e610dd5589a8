//! Terms that are undefined for some answers.
//!
//! A term grounds to a value and to conditions for being defined. The conditions pile up until
//! the nearest enclosing statement takes them, and is false where they fail.

use clausoku_language::formula::Expr;
use clausoku_language::source::Span;

use super::handles::Handle;
use super::outcome::{Grounded, Run, Stop, undefined};
use super::state::{Interpreter, Polarity};
use crate::circuit::Truth;

impl<'a> Interpreter<'a> {
    /// The current term is defined only where `condition` holds.
    pub(super) fn require(&mut self, condition: Truth, otherwise: &str) -> Grounded<()> {
        match condition {
            Truth::TRUE => {}
            Truth::FALSE => return Err(undefined(otherwise)),
            _ => self.conditions.push(condition),
        }
        Ok(())
    }

    /// Grounds something that is looked at only where `guard` holds. `None` if it is never defined there.
    #[inline]
    pub(super) fn under<T>(
        &mut self,
        guard: Truth,
        step: impl FnOnce(&mut Self) -> Grounded<T>,
    ) -> Grounded<Option<T>> {
        match guard {
            Truth::TRUE => return step(self).map(Some),
            Truth::FALSE => return Ok(None),
            _ => {}
        }
        let (mark, depth) = (self.conditions.len(), self.guards.len());
        self.guards.push(guard);
        let result = step(self);
        self.guards.truncate(depth);
        let defined = self.take_conditions(mark);
        let (value, defined) = match result {
            Ok(value) => (Some(value), defined),
            Err(Stop::Undefined(_)) => (None, Truth::FALSE),
            Err(stop) => return Err(stop),
        };
        if defined != Truth::TRUE {
            let condition = self.circuit.implies(guard, defined);
            self.conditions.push(condition);
        }
        Ok(value)
    }

    /// The same of a term.
    #[inline(always)]
    pub(super) fn run_under(
        &mut self,
        guard: Truth,
        expr: &'a Expr,
        polarity: Polarity,
    ) -> Run<Option<Handle<'a>>> {
        match guard {
            Truth::TRUE => self.settled(expr, polarity).map(Some),
            Truth::FALSE => Ok(None),
            _ => self.run_guarded(guard, expr, polarity),
        }
    }

    #[inline(never)]
    fn run_guarded(&mut self, guard: Truth, expr: &'a Expr, polarity: Polarity) -> Run<Option<Handle<'a>>> {
        let result = self.under(guard, |this| {
            let result = this.run(expr, polarity);
            this.grounded(result)
        });
        result.map_err(|stop| self.halt(stop))
    }

    #[inline]
    pub(super) fn take_conditions(&mut self, mark: usize) -> Truth {
        if self.conditions.len() == mark {
            return Truth::TRUE;
        }
        self.circuit.all(self.conditions.drain(mark..))
    }

    /// Gives a statement the conditions from `mark` on, and a fault its place.
    #[cold]
    #[inline(never)]
    pub(super) fn settle(&mut self, expr: &Expr, mark: usize, result: Run<Handle<'a>>) -> Run<Handle<'a>> {
        let settled = match self.grounded(result) {
            Ok(Handle::Truth(truth)) if expr.is_statement && self.conditions.len() > mark => {
                let defined = self.take_conditions(mark);
                self.warn_unless_guarded(defined, &expr.span);
                Ok(self.circuit.and(defined, Truth::at(truth)).into())
            }
            Ok(value) => Ok(value),
            Err(Stop::Fault(_)) if expr.is_statement && self.probe.is_some() && !self.is_out_of_steps() => {
                self.conditions.truncate(mark);
                Ok(self.free_truth().into())
            }
            Err(Stop::Undefined(_)) if expr.is_statement && !self.guards.is_empty() => {
                self.conditions.truncate(mark);
                self.warn_unless_guarded(Truth::FALSE, &expr.span);
                Ok(Truth::FALSE.into())
            }
            Err(Stop::Undefined(why)) if !expr.is_statement => Err(Stop::Undefined(why.or_at(&expr.span))),
            Err(Stop::Undefined(fault) | Stop::Fault(fault)) => Err(Stop::Fault(fault.or_at(&expr.span))),
            Err(Stop::Expired) => Err(Stop::Expired),
        };
        settled.map_err(|stop| self.halt(stop))
    }

    fn warn_unless_guarded(&mut self, defined: Truth, span: &Span) {
        if span.source().built_in || self.warnings.iter().any(|known| known.points_at(span)) {
            return;
        }
        let guards = self.circuit.all(self.guards.iter().copied());
        if self
            .circuit
            .conjuncts(defined)
            .any(|condition| self.circuit.and(guards, !condition) != Truth::FALSE)
        {
            let warning =
                span.diagnostic("something in this may be undefined for some answers, and it is then false");
            self.warnings.push(
                warning.with_hint("if that is not meant, test for it first with `and`, `implies` or `if`"),
            );
        }
    }
}
