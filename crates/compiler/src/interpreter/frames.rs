//! Names and calls. Each call lays a frame of slots on one stack, and a name is a place in the current frame.

use clausoku_base::with_stack;
use clausoku_language::formula::{Expr, Function, Idiom, Reads, Term};
use clausoku_language::puzzle::Value;

use super::handles::{Closure, Entry, Handle};
use super::outcome::{Grounded, Run, Stop, undefined};
use super::state::{Interpreter, Polarity};
use crate::board_terms::Key;
use crate::circuit::Truth;
use crate::symbolic::Symbolic;

impl<'a> Interpreter<'a> {
    /// Grounds a function that has no parameters.
    pub fn closed(&mut self, function: &'a Function) -> Grounded {
        self.conditions.clear();
        self.invariants.clear();
        let mark = self.heap.mark();
        let result =
            self.enter(self.stack.len(), function.frame, &[], |this| this.body(function, Polarity::Positive));
        let result = result.and_then(|result| self.step().map(|()| self.heap.symbolic(result)));
        self.heap.release(mark);
        self.grounded(result)
    }

    #[inline(never)]
    pub(super) fn call(
        &mut self,
        function: &'a Function,
        arguments: &'a [Term],
        polarity: Polarity,
    ) -> Run<Handle<'a>> {
        match function.is_invariant(arguments) && !function.describes_board() {
            true => self.invariant_call(function, arguments),
            false => self.fresh_call(function, arguments, polarity),
        }
    }

    /// The result is remembered if it is always defined, so a loop works it out once.
    #[inline(never)]
    fn invariant_call(&mut self, function: &'a Function, arguments: &'a [Term]) -> Run<Handle<'a>> {
        let (key, conditions) =
            ((function.id, arguments.as_ptr().addr(), self.reading), self.conditions.len());
        if let Some(known) = self.invariants.get(&key) {
            return Ok(self.heap.hold(known.clone()));
        }
        let value = self.fresh_call(function, arguments, Polarity::Both)?;
        if self.conditions.len() == conditions && self.probe.is_none() {
            self.invariants.insert(key, self.heap.symbolic(value));
        }
        Ok(value)
    }

    #[inline(never)]
    fn fresh_call(
        &mut self,
        function: &'a Function,
        arguments: &'a [Term],
        polarity: Polarity,
    ) -> Run<Handle<'a>> {
        self.enter(self.stack.len(), function.frame, arguments, |this| match function.idiom {
            Some(idiom) => this.idiom_or_body(idiom, function, polarity),
            None if function.describes_board() => this.board_term(function, arguments.len()),
            None if this.may_relate(function.reads(), 0..arguments.len()) => {
                this.related(&function.body, arguments.len(), function.requires.as_deref(), &|this| {
                    this.body(function, polarity)
                })
            }
            None => this.body(function, polarity),
        })
    }

    #[inline(never)]
    fn idiom_or_body(&mut self, idiom: Idiom, function: &'a Function, polarity: Polarity) -> Run<Handle<'a>> {
        match self.idiom(idiom).transpose() {
            Some(result) => self.held(result),
            None => self.body(function, polarity),
        }
    }

    #[inline(never)]
    pub(super) fn closure(&mut self, first_parameter: usize, body: &'a Expr) -> Run<Handle<'a>> {
        let (base, frame) = (self.base, self.stack.len() - self.base);
        Ok(Handle::Held(self.heap.push(Entry::Closure(Closure { base, frame, first_parameter, body }))))
    }

    /// Calls the closure in `slot`.
    #[inline(never)]
    pub(super) fn apply(
        &mut self,
        slot: usize,
        arguments: &'a [Term],
        polarity: Polarity,
    ) -> Run<Handle<'a>> {
        let Handle::Held(place) = self.stack[self.base + slot] else { return Err(self.ill_typed()) };
        let Entry::Closure(Closure { base, frame, first_parameter, body }) = self.heap.entries[place] else {
            return Err(self.ill_typed());
        };
        let (start, filled) = (self.stack.len(), first_parameter + arguments.len());
        self.stack.extend_from_within(base..base + first_parameter);
        self.enter(start, frame, arguments, |this| {
            match this.may_relate(body.reads, first_parameter..filled) {
                true => this.related(body, filled, None, &|this| with_stack(|| this.run(body, polarity))),
                false => with_stack(|| this.run(body, polarity)),
            }
        })
    }

    /// The slot of a `let`, whose faults and conditions wait until it is read.
    #[inline(always)]
    pub(super) fn deferred(&mut self, expr: &'a Expr) -> Run<Handle<'a>> {
        let mark = self.conditions.len();
        let value = self.operand(expr);
        let defined = self.take_conditions(mark);
        match value {
            Ok(value) if defined == Truth::TRUE => Ok(value),
            Err(halt) if matches!(self.stop, Stop::Expired) => Err(halt),
            _ => {
                let partial = self.grounded(value).map(|value| (value, defined));
                Ok(Handle::Partial(self.heap.push(Entry::Partial(partial))))
            }
        }
    }

    pub(super) fn local(&mut self, slot: usize) -> Grounded {
        let result = self.slot(slot);
        self.grounded(result).map(|handle| self.heap.symbolic(handle))
    }

    #[inline(never)]
    pub(super) fn slot(&mut self, slot: usize) -> Run<Handle<'a>> {
        match self.stack[self.base + slot] {
            Handle::Partial(place) => self.partial(place),
            handle => Ok(handle),
        }
    }

    #[cold]
    fn partial(&mut self, place: usize) -> Run<Handle<'a>> {
        let Entry::Partial(partial) = &self.heap.entries[place] else { return Err(self.ill_typed()) };
        let read = partial
            .clone()
            .and_then(|(value, defined)| self.require(defined, "this is never defined").map(|()| value));
        read.map_err(|stop| self.halt(stop))
    }

    /// The result of the function whose frame is the current one.
    #[inline(always)]
    fn body(&mut self, function: &'a Function, polarity: Polarity) -> Run<Handle<'a>> {
        let Some(requires) = &function.requires else { return self.run(&function.body, polarity) };
        match self.truth(requires, Polarity::Both)? {
            Truth::TRUE => self.run(&function.body, polarity),
            met => self.body_where(met, function, requires, polarity),
        }
    }

    #[cold]
    fn body_where(
        &mut self,
        met: Truth,
        function: &'a Function,
        requires: &Expr,
        polarity: Polarity,
    ) -> Run<Handle<'a>> {
        if met == Truth::FALSE {
            let (name, test) = (&function.name, requires.span.text());
            return Err(self.halt(undefined(&format!("`{name}` requires {test}, which never holds here"))));
        }
        self.conditions.push(met);
        self.run_under(met, &function.body, polarity)?
            .ok_or_else(|| self.halt(undefined("this is never defined")))
    }

    /// The same, remembered if the arguments are known and none is a collection.
    #[inline(never)]
    fn board_term(&mut self, function: &'a Function, arguments: usize) -> Run<Handle<'a>> {
        let single = |&argument: &Handle<'a>| {
            let is_single = matches!(argument, Handle::Whole(_) | Handle::Cell(_))
                || self.heap.compound(argument).is_some_and(Value::is_single);
            self.heap.known(argument).filter(|_| is_single)
        };
        let Some(known) = self.stack[self.base..][..arguments].iter().map(single).collect() else {
            return self.body(function, Polarity::Both);
        };
        let value = self.remembered(Key::Call(function.id, known), function.reads(), |this| {
            let result = this.body(function, Polarity::Both);
            this.grounded(result).map(|result| this.heap.symbolic(result))
        });
        self.held(value)
    }

    /// Adds the arguments to the frame that starts at `start`, runs `body` in it, and drops it.
    #[inline(always)]
    fn enter(
        &mut self,
        start: usize,
        size: usize,
        arguments: &'a [Term],
        body: impl FnOnce(&mut Self) -> Run<Handle<'a>>,
    ) -> Run<Handle<'a>> {
        let mark = self.heap.mark();
        let filled = arguments.iter().try_for_each(|argument| {
            let argument = self.operand(argument)?;
            self.stack.push(argument);
            Ok(())
        });
        self.stack.resize(start + size, Handle::Whole(0));
        let outer = std::mem::replace(&mut self.base, start);
        let result = filled.and_then(|()| self.step()).and_then(|()| body(self));
        self.base = outer;
        self.stack.truncate(start);
        result.map(|result| self.heap.release_but(mark, result))
    }

    /// The outcome of `step`, which must depend on nothing but `key` and what it `reads` of the board.
    pub(super) fn remembered(
        &mut self,
        key: Key,
        reads: Reads,
        step: impl Fn(&mut Self) -> Grounded,
    ) -> Grounded {
        let board = &self.theory.board;
        if let Some((value, steps)) = self.board_terms.get(&key, board, reads) {
            let value = value.clone();
            return self.spend(steps as usize).map(|()| value.into());
        }
        // Under a guard an undefined statement is false, and elsewhere it is a fault.
        let (guards, before) = (std::mem::take(&mut self.guards), self.circuit.work);
        let outcome = step(self);
        self.guards = guards;
        match &outcome {
            Ok(Symbolic::Known(value)) => {
                self.board_terms.insert(key, board, value, self.circuit.work - before)
            }
            Err(Stop::Fault(_)) if !self.guards.is_empty() => return step(self),
            _ => {}
        }
        outcome
    }
}
