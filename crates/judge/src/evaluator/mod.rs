//! Runs a formula on an answer, by plain recursion over its tree.

mod quantifiers;

use std::sync::Arc;

use clausoku_base::{Deadline, with_stack};
use clausoku_language::formula::{
    CollectionOp, Expr, Function, Geometry, Node, Primitive, Reading, Reads, Term,
};
use clausoku_language::puzzle::Value;

use crate::cache::{BoardTerm, Cache};
use crate::handle::{Closure, Entry, Handle, Heap};
use crate::outcome::{Evaluated, Stop, ill_typed};
use crate::primitives::Context;
use crate::quick;

/// How many values beyond inferred spaces are tried for one rule.
const MOST_SAMPLES: usize = 2000;

/// A term has no value, and the evaluator's `stop` says why. It has no size, so a result stays in registers.
struct Halt;

type Run<T> = Result<T, Halt>;

pub(crate) struct Evaluator<'a> {
    cache: &'a Cache,
    context: Context<'a>,
    /// The label of the rule, which its witnesses carry.
    clue: &'a str,
    deadline: &'a Deadline,
    pub steps: u64,
    pub most_steps: u64,
    stack: Vec<Handle<'a>>,
    /// Where the current frame starts.
    base: usize,
    heap: Heap<'a>,
    /// The items of the lists that are being collected.
    items: Vec<Value>,
    stop: Stop,
    samples_left: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(cache: &'a Cache, context: Context<'a>, deadline: &'a Deadline) -> Self {
        Self {
            cache,
            context,
            clue: "",
            deadline,
            steps: 0,
            most_steps: u64::MAX,
            stack: Vec::with_capacity(64),
            base: 0,
            heap: Heap::default(),
            items: Vec::new(),
            stop: Stop::Undefined,
            samples_left: 0,
        }
    }

    /// What a function gives, as part of the rule that is labelled `clue`.
    pub fn result(&mut self, clue: &'a str, function: &'a Function, arguments: &'a [Term]) -> Evaluated {
        (self.clue, self.samples_left) = (clue, MOST_SAMPLES);
        let result = self.call(function, arguments).and_then(|result| self.owned(result));
        self.heap.release(0);
        result.map_err(|halt| self.reason(halt))
    }

    #[cold]
    fn halt(&mut self, stop: Stop) -> Halt {
        self.stop = stop;
        Halt
    }

    fn reason(&mut self, _: Halt) -> Stop {
        std::mem::replace(&mut self.stop, Stop::Undefined)
    }

    /// Is called for each repetition and each call, which are all that can take long.
    #[inline]
    fn step(&mut self) -> Run<()> {
        self.steps += 1;
        if self.steps.is_multiple_of(512) && (self.steps > self.most_steps || self.deadline.expired()) {
            return Err(self.halt(Stop::Expired));
        }
        Ok(())
    }

    #[inline(always)]
    fn owned(&mut self, handle: Handle<'a>) -> Run<Value> {
        self.heap.value(handle).ok_or_else(|| self.halt(ill_typed()))
    }

    fn value(&mut self, expr: &'a Expr) -> Run<Value> {
        self.evaluate(expr).and_then(|handle| self.owned(handle))
    }

    #[inline(always)]
    fn evaluate(&mut self, expr: &'a Expr) -> Run<Handle<'a>> {
        if let Node::Local(slot) = expr.node
            && let handle = self.stack[self.base + slot]
            && !matches!(handle, Handle::Stopped(_))
        {
            return Ok(handle);
        }
        match self.descend(expr) {
            Err(halt) => self.settle(expr, halt),
            value => value,
        }
    }

    #[inline(never)]
    fn descend(&mut self, expr: &'a Expr) -> Run<Handle<'a>> {
        if expr.is_tall() { self.tall(expr) } else { self.node(expr) }
    }

    #[inline(never)]
    fn tall(&mut self, expr: &'a Expr) -> Run<Handle<'a>> {
        with_stack(|| self.node(expr))
    }

    /// A statement that is undefined is false, and a fault gets its place.
    #[cold]
    #[inline(never)]
    fn settle(&mut self, expr: &Expr, halt: Halt) -> Run<Handle<'a>> {
        match self.reason(halt) {
            Stop::Undefined if expr.is_statement => Ok(Handle::False),
            Stop::Error(error) => Err(self.halt(Stop::Error(error.or_at(&expr.span)))),
            other => Err(self.halt(other)),
        }
    }

    #[inline(always)]
    fn truth(&mut self, expr: &'a Expr) -> Run<bool> {
        Ok(matches!(self.evaluate(expr)?, Handle::True))
    }

    /// Each case is one call out of line, so that choosing it needs no stack and no saving of registers.
    #[inline(always)]
    fn node(&mut self, expr: &'a Expr) -> Run<Handle<'a>> {
        match &expr.node {
            Node::Constant(value) => Ok(value.into()),
            Node::Local(slot) => self.local(*slot),
            Node::Unknown(index) => self.unknown(*index),
            Node::Record(fields) => self.record(fields),
            Node::Not(inner) => self.negation(inner),
            Node::And(parts) => self.junction(false, parts),
            Node::Or(parts) => self.junction(true, parts),
            Node::If(parts) => self.branch(parts),
            Node::Let { slot, value, body } => self.let_in(*slot, value, body),
            Node::Primitive(primitive, operands) => match (*primitive, &operands[..]) {
                (Primitive::Face | Primitive::Digit | Primitive::CellValue, [cell]) => {
                    self.read(*primitive, cell)
                }
                (Primitive::Collection(CollectionOp::Index), [list, index]) => self.index(list, index),
                (Primitive::Collection(operation), [list]) if matches!(list.node, Node::Collect { .. }) => {
                    self.collect(list, Some(operation))
                }
                (_, [only]) => self.unary(*primitive, only),
                (_, [a, b]) => self.binary(*primitive, a, b),
                _ => self.of_any(*primitive, operands),
            },
            Node::Field(record, name) => self.field(record, name),
            Node::Call(function, arguments) => self.call(function, arguments),
            Node::Apply(slot, arguments) => self.apply(*slot, arguments),
            Node::Lambda { slot, body } => self.closure(*slot, body),
            Node::Quantifier { universal, binder, body } => self.quantifier(*universal, binder, body),
            Node::Collect { .. } => self.collect(expr, None),
            Node::Reading(reading, body) => self.read_as(*reading, body),
        }
    }

    #[inline(never)]
    fn negation(&mut self, inner: &'a Expr) -> Run<Handle<'a>> {
        Ok((!self.truth(inner)?).into())
    }

    #[inline(never)]
    fn junction(&mut self, is_or: bool, parts: &'a [Term]) -> Run<Handle<'a>> {
        self.kleene(is_or, parts, |this, part| this.truth(part))
    }

    #[inline(never)]
    fn branch(&mut self, [test, then, otherwise]: &'a [Term; 3]) -> Run<Handle<'a>> {
        let branch = if self.truth(test)? { then } else { otherwise };
        self.evaluate(branch)
    }

    #[inline(never)]
    fn let_in(&mut self, slot: usize, value: &'a Expr, body: &'a Expr) -> Run<Handle<'a>> {
        self.stack[self.base + slot] = self.evaluate(value).unwrap_or_else(|halt| self.put_off(halt));
        self.evaluate(body)
    }

    #[inline(never)]
    fn read_as(&mut self, reading: Reading, body: &'a Expr) -> Run<Handle<'a>> {
        let outer = std::mem::replace(&mut self.context.reading, reading);
        let value = self.evaluate(body);
        self.context.reading = outer;
        value
    }

    #[cold]
    fn put_off(&mut self, halt: Halt) -> Handle<'a> {
        let reason = self.reason(halt);
        Handle::Stopped(self.heap.push(Entry::Stopped(reason)))
    }

    #[inline(never)]
    fn local(&mut self, slot: usize) -> Run<Handle<'a>> {
        let handle = self.stack[self.base + slot];
        let Handle::Stopped(place) = handle else { return Ok(handle) };
        let stop =
            if let Entry::Stopped(stop) = &self.heap.entries[place] { stop.clone() } else { ill_typed() };
        Err(self.halt(stop))
    }

    #[inline(never)]
    fn unknown(&mut self, index: usize) -> Run<Handle<'a>> {
        self.context.unknown(index).map(Handle::from).map_err(|stop| self.halt(stop))
    }

    #[inline(never)]
    fn record(&mut self, fields: &'a [(Arc<str>, Term)]) -> Run<Handle<'a>> {
        let fields = fields.iter().map(|(name, field)| Ok((name.clone(), self.value(field)?)));
        let record = Value::Record(fields.collect::<Run<_>>()?);
        Ok(self.heap.hold(record))
    }

    #[inline(never)]
    fn field(&mut self, record: &'a Expr, name: &str) -> Run<Handle<'a>> {
        let record = self.evaluate(record)?;
        self.heap.part(record, |record| record.field(name)).ok_or_else(|| self.halt(ill_typed()))
    }

    /// The list that `term` collects, or else what an operation `then` makes of it.
    #[inline(never)]
    fn collect(&mut self, term: &'a Expr, then: Option<CollectionOp>) -> Run<Handle<'a>> {
        let Node::Collect { slot, source, filter, item } = &term.node else {
            return Err(self.halt(ill_typed()));
        };
        let source = self.evaluate(source)?;
        let read = item.reading_of(*slot).filter(|&read| filter.is_none() && !self.context.reads_value(read));
        let cells = read.and(self.heap.compound(source)).and_then(Value::items);
        if let Some(result) =
            cells.zip(then).and_then(|(cells, then)| quick::of_digits(then, cells, &self.context))
        {
            return Ok(result);
        }
        let list = match cells.and_then(|cells| quick::digits(cells, &self.context)) {
            Some(digits) => self.heap.hold(digits),
            None => self.list(*slot, source, filter.as_deref(), item)?,
        };
        then.map_or(Ok(list), |operation| self.of_one(Primitive::Collection(operation), list))
    }

    fn list(
        &mut self,
        slot: usize,
        source: Handle<'a>,
        filter: Option<&'a Expr>,
        item: &'a Expr,
    ) -> Run<Handle<'a>> {
        let (Value::List(source) | Value::Set(source)) = self.owned(source)? else {
            return Err(self.halt(ill_typed()));
        };
        let (first, mark) = (self.items.len(), self.heap.mark());
        self.items.reserve(source.len());
        let outcome = source.iter().try_for_each(|member| {
            self.step()?;
            self.stack[self.base + slot] = self.heap.hold_copy(member);
            if filter.map_or(Ok(true), |filter| self.truth(filter))? {
                let item = self.evaluate(item).and_then(|item| self.owned(item))?;
                self.items.push(item);
            }
            self.heap.release(mark);
            Ok(())
        });
        let items = self.items.drain(first..);
        outcome.map(|()| self.heap.hold(Value::List(items.collect())))
    }

    #[inline(never)]
    fn read(&mut self, primitive: Primitive, cell: &'a Expr) -> Run<Handle<'a>> {
        let cell = self.evaluate(cell)?;
        match quick::read(primitive, cell, &self.context) {
            Some(digit) => Ok(digit),
            None => self.of_one(primitive, cell),
        }
    }

    #[inline(never)]
    fn index(&mut self, list: &'a Expr, index: &'a Expr) -> Run<Handle<'a>> {
        let (list, index) = (self.evaluate(list)?, self.evaluate(index)?);
        match quick::index(list, index, &mut self.heap) {
            Some(item) => Ok(item),
            None => self.of_two(Primitive::Collection(CollectionOp::Index), list, index),
        }
    }

    #[inline(never)]
    fn unary(&mut self, primitive: Primitive, only: &'a Expr) -> Run<Handle<'a>> {
        if matches!(primitive, Primitive::Shortcut) && only.span.source().built_in {
            return Ok(Handle::False);
        }
        let only = self.evaluate(only)?;
        match quick::unary(primitive, only, &self.heap, &self.context) {
            Some(result) => Ok(result),
            None => self.of_one(primitive, only),
        }
    }

    #[inline(never)]
    fn binary(&mut self, primitive: Primitive, a: &'a Expr, b: &'a Expr) -> Run<Handle<'a>> {
        let (a, b) = (self.evaluate(a)?, self.evaluate(b)?);
        match quick::binary(primitive, a, b, &self.heap) {
            Some(result) => Ok(result),
            None => self.of_two(primitive, a, b),
        }
    }

    #[inline(never)]
    fn of_one(&mut self, primitive: Primitive, only: Handle<'a>) -> Run<Handle<'a>> {
        match self.heap.compound(only) {
            Some(only) => self.held(self.context.apply(primitive, std::slice::from_ref(only))),
            None => self.owned(only).and_then(|only| self.held(self.context.apply(primitive, &[only]))),
        }
    }

    #[inline(never)]
    fn of_two(&mut self, primitive: Primitive, a: Handle<'a>, b: Handle<'a>) -> Run<Handle<'a>> {
        if let Some(result) = quick::look_up(primitive, a, b, &self.heap, &self.context) {
            return Ok(result);
        }
        let operands = [self.owned(a)?, self.owned(b)?];
        self.held(self.context.apply(primitive, &operands))
    }

    #[inline(never)]
    fn of_any(&mut self, primitive: Primitive, operands: &'a [Term]) -> Run<Handle<'a>> {
        use Geometry::{Cells, EveryCell, GridHouses, Regions, Symbols};
        let mut values = Vec::with_capacity(operands.len());
        for operand in operands {
            values.push(self.value(operand)?);
        }
        let result = |this: &mut Self| this.held(this.context.apply(primitive, &values));
        match primitive {
            Primitive::Board(fact @ (Cells | EveryCell | Symbols | Regions | GridHouses)) => {
                self.cached(BoardTerm::Geometry(fact), primitive.reads(), result)
            }
            _ => result(self),
        }
    }

    fn held(&mut self, outcome: Evaluated) -> Run<Handle<'a>> {
        match outcome {
            Ok(value) => Ok(self.heap.hold(value)),
            Err(stop) => Err(self.halt(stop)),
        }
    }

    fn cached(
        &mut self,
        term: BoardTerm,
        reads: Reads,
        evaluate: impl FnOnce(&mut Self) -> Run<Handle<'a>>,
    ) -> Run<Handle<'a>> {
        let (cache, board) = (self.cache, &self.context.theory.board);
        if let Some(value) = cache.get(&term, board, reads) {
            return Ok(self.heap.hold(value));
        }
        let result = evaluate(self)?;
        cache.insert(term, board, self.owned(result)?);
        Ok(result)
    }

    #[inline(never)]
    fn closure(&mut self, first_parameter: usize, body: &'a Expr) -> Run<Handle<'a>> {
        let (base, frame) = (self.base, self.stack.len() - self.base);
        Ok(Handle::Held(self.heap.push(Entry::Closure(Closure { base, frame, first_parameter, body }))))
    }

    #[inline(never)]
    fn call(&mut self, function: &'a Function, arguments: &'a [Term]) -> Run<Handle<'a>> {
        self.in_frame(self.stack.len(), function.frame, arguments, |this| {
            if function.describes_board() {
                this.board_term(function, arguments.len())
            } else {
                this.body(function)
            }
        })
    }

    /// The result of the function whose frame is the current one.
    #[inline(always)]
    fn body(&mut self, function: &'a Function) -> Run<Handle<'a>> {
        match &function.requires {
            Some(requires) if !self.truth(requires)? => Err(self.halt(Stop::Undefined)),
            _ => self.evaluate(&function.body),
        }
    }

    /// The same, cached if no argument is a collection.
    #[inline(never)]
    fn board_term(&mut self, function: &'a Function, arguments: usize) -> Run<Handle<'a>> {
        let single = |&argument: &Handle<'a>| self.heap.value(argument).filter(Value::is_single);
        match self.stack[self.base..][..arguments].iter().map(single).collect() {
            Some(arguments) => {
                self.cached(BoardTerm::Call(function.id, arguments), function.reads(), |this| {
                    this.body(function)
                })
            }
            None => self.body(function),
        }
    }

    #[inline(never)]
    fn apply(&mut self, slot: usize, arguments: &'a [Term]) -> Run<Handle<'a>> {
        let Handle::Held(place) = self.stack[self.base + slot] else { return Err(self.halt(ill_typed())) };
        let Entry::Closure(closure) = self.heap.entries[place] else { return Err(self.halt(ill_typed())) };
        let start = self.stack.len();
        self.stack.extend_from_within(closure.base..closure.base + closure.first_parameter);
        self.in_frame(start, closure.frame, arguments, |this| with_stack(|| this.evaluate(closure.body)))
    }

    /// Adds the arguments to the frame that starts at `start`, runs `body` in it, and drops it.
    #[inline(always)]
    fn in_frame(
        &mut self,
        start: usize,
        size: usize,
        arguments: &'a [Term],
        body: impl FnOnce(&mut Self) -> Run<Handle<'a>>,
    ) -> Run<Handle<'a>> {
        let mark = self.heap.mark();
        let passed = arguments.iter().try_for_each(|argument| {
            let argument = self.evaluate(argument)?;
            self.stack.push(argument);
            Ok(())
        });
        self.stack.resize(start + size, Handle::False);
        let outer = std::mem::replace(&mut self.base, start);
        let result = passed.and_then(|()| self.step()).and_then(|()| body(self));
        self.base = outer;
        self.stack.truncate(start);
        result.map(|result| self.heap.release_but(mark, result))
    }

    /// Kleene's `∨` or `∧`: `decisive` as soon as one test is; else its opposite, unless one was undecided.
    #[inline(always)]
    fn kleene<T>(
        &mut self,
        decisive: bool,
        cases: impl IntoIterator<Item = T>,
        test: impl Fn(&mut Self, T) -> Run<bool>,
    ) -> Run<Handle<'a>> {
        let mut undecided = false;
        for case in cases {
            match test(self, case) {
                Ok(truth) if truth == decisive => return Ok(decisive.into()),
                Ok(_) => {}
                Err(Halt) if matches!(self.stop, Stop::Undecided) => undecided = true,
                Err(halt) => return Err(halt),
            }
        }
        if undecided { Err(self.halt(Stop::Undecided)) } else { Ok((!decisive).into()) }
    }
}
