//! Names and calls. Each call lays a frame of slots on one stack, and a name is a place in the current frame.

use std::rc::Rc;
use std::sync::Arc;

use clausoku_base::with_stack;
use clausoku_language::formula::{Expr, Function, Node, Term};
use clausoku_language::source::Diagnostic;

use super::outcome::{Grounded, Stop, undefined};
use super::state::{Closure, Interpreter, Polarity, Slot};
use crate::board_terms::{Key, MOST_STEPS};
use crate::circuit::Truth;
use crate::symbolic::Symbolic;

impl Interpreter<'_> {
    /// Grounds a function that has no parameters.
    pub fn closed(&mut self, function: &Function) -> Grounded {
        self.conditions.clear();
        self.in_new_frame(function, &[], |this| this.body(function, Polarity::Positive))
    }

    #[inline]
    pub(super) fn local(&mut self, slot: usize) -> Grounded {
        match &self.stack[self.base + slot] {
            Slot::Value(value) => Ok(value.clone()),
            Slot::Partial(partial) => {
                let (value, defined) = Grounded::clone(partial)?;
                self.require(defined, "this is never defined").map(|()| value)
            }
            Slot::Closure(_) => Err(Diagnostic::ill_typed().into()),
        }
    }

    #[inline]
    pub(super) fn call(
        &mut self,
        function: &Arc<Function>,
        arguments: &[Term],
        polarity: Polarity,
    ) -> Grounded {
        self.in_new_frame(function, arguments, |this| match function.idiom {
            Some(idiom) => this.idiom(idiom)?.map_or_else(|| this.body(function, polarity), Ok),
            None if function.describes_board() => this.board_term(function, arguments.len()),
            None => this.body(function, polarity),
        })
    }

    /// Calls the closure in `slot`.
    #[inline]
    pub(super) fn apply(&mut self, slot: usize, arguments: &[Term], polarity: Polarity) -> Grounded {
        let Slot::Closure(closure) = self.stack[self.base + slot].clone() else {
            return Err(Diagnostic::ill_typed().into());
        };
        let start = self.stack.len();
        self.stack.extend_from_slice(&closure.frame);
        self.enter(start, closure.first_parameter, arguments, |this| {
            with_stack(|| this.ground(&closure.body, polarity))
        })
    }

    #[inline]
    fn slot(&mut self, expr: &Expr) -> Grounded<Slot> {
        Ok(match &expr.node {
            Node::Lambda { slot, body } => {
                let frame = self.stack[self.base..].to_vec();
                self.spend(frame.len())?;
                Slot::Closure(Rc::new(Closure { frame, first_parameter: *slot, body: body.clone() }))
            }
            Node::Local(slot) if matches!(self.stack[self.base + slot], Slot::Closure(_)) => {
                self.stack[self.base + slot].clone()
            }
            _ => Slot::Value(self.value(expr)?),
        })
    }

    /// The slot of a `let`, whose faults and conditions wait until it is read.
    pub(super) fn deferred(&mut self, expr: &Expr) -> Grounded<Slot> {
        let mark = self.conditions.len();
        let slot = self.slot(expr);
        Ok(match (slot, self.take_conditions(mark)) {
            (Ok(Slot::Value(value)), defined) if defined != Truth::TRUE => {
                Slot::Partial(Rc::new(Ok((value, defined))))
            }
            (Ok(slot), _) => slot,
            (Err(Stop::Expired), _) => return Err(Stop::Expired),
            (Err(stop), _) => Slot::Partial(Rc::new(Err(stop))),
        })
    }

    fn in_new_frame(
        &mut self,
        function: &Function,
        arguments: &[Term],
        body: impl FnOnce(&mut Self) -> Grounded,
    ) -> Grounded {
        let start = self.stack.len();
        self.stack.resize_with(start + function.frame, || Slot::Value(Truth::FALSE.into()));
        self.enter(start, 0, arguments, body)
    }

    /// The result of the function whose frame is the current one.
    #[inline]
    fn body(&mut self, function: &Function, polarity: Polarity) -> Grounded {
        let Some(requires) = &function.requires else { return self.ground(&function.body, polarity) };
        let met = self.truth(requires, Polarity::Both)?;
        if met == Truth::FALSE {
            let (name, test) = (&function.name, requires.span.text());
            return Err(undefined(&format!("`{name}` requires {test}, which never holds here")));
        }
        self.require(met, "")?;
        self.under(met, |this| this.ground(&function.body, polarity))?
            .ok_or_else(|| undefined("this is never defined"))
    }

    /// The same, remembered if the arguments are known and none is a collection.
    #[inline(never)]
    fn board_term(&mut self, function: &Arc<Function>, arguments: usize) -> Grounded {
        let single = |slot: &Slot| match slot {
            Slot::Value(Symbolic::Known(value)) if value.is_single() => Some(value.clone()),
            _ => None,
        };
        let body = |this: &mut Self| this.body(function, Polarity::Both);
        match self.stack[self.base..][..arguments].iter().map(single).collect() {
            Some(known) => self.remembered(Key::Call(function.id, known), body),
            None => body(self),
        }
    }

    /// Fills in the arguments of the frame that was laid from `start` on, runs `body` in it, and drops it.
    fn enter(
        &mut self,
        start: usize,
        first: usize,
        arguments: &[Term],
        body: impl FnOnce(&mut Self) -> Grounded,
    ) -> Grounded {
        let filled = arguments.iter().enumerate().try_for_each(|(place, argument)| {
            self.stack[start + first + place] = self.slot(argument)?;
            Ok(())
        });
        let outer = std::mem::replace(&mut self.base, start);
        let value = filled.and_then(|()| body(self));
        self.base = outer;
        self.stack.truncate(start);
        value
    }

    /// The outcome of `step`, which must depend on nothing but the board and `key`.
    pub(super) fn remembered(&mut self, key: Key, step: impl Fn(&mut Self) -> Grounded) -> Grounded {
        if let Some((value, steps)) = self.board_terms.known.get(&key).cloned() {
            return self.spend(steps as usize).map(|()| value.into());
        }
        // Under a guard an undefined statement is false, and elsewhere it is a fault.
        let (guards, before) = (std::mem::take(&mut self.guards), self.circuit.work);
        let outcome = step(self);
        self.guards = guards;
        let (terms, steps) = (&mut self.board_terms, self.circuit.work - before);
        match &outcome {
            Ok(Symbolic::Known(value)) if terms.steps + steps <= MOST_STEPS => {
                terms.steps += steps + 1;
                terms.known.insert(key, (value.clone(), steps));
            }
            Err(Stop::Fault(_)) if !self.guards.is_empty() => return step(self),
            _ => {}
        }
        outcome
    }
}
