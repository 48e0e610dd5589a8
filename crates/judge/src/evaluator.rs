//! Runs a formula on an answer, by plain recursion over its tree.

use std::rc::Rc;
use std::sync::Arc;

use clausoku_base::{Deadline, with_stack};
use clausoku_language::formula::{Binder, Expr, Function, Geometry, Node, Primitive, Reading, Term, Written};
use clausoku_language::puzzle::{Answer, Value};
use clausoku_language::rules::Theory;
use clausoku_language::source::Diagnostic;

use crate::board_terms::{BoardTerm, Memory};
use crate::{samples, spaces};

/// How many values beyond inferred spaces are tried for one rule.
const SECOND_LOOKS: usize = 2000;

#[derive(Clone)]
pub(crate) enum Stop {
    Undefined,
    Undecided,
    Fault(Diagnostic),
    Expired,
}

pub(crate) type Evaluated<T = Value> = Result<T, Stop>;

#[derive(Clone)]
pub(crate) enum Slot {
    Value(Value),
    Closure(Rc<Closure>),
    /// A `let` whose value could not be found. That matters only if it is used.
    Stopped(Stop),
}

pub(crate) struct Closure {
    frame: Vec<Slot>,
    first_parameter: usize,
    body: Term,
}

pub(crate) struct Evaluator<'a> {
    memory: &'a Memory,
    pub theory: &'a Theory,
    pub answer: &'a Answer,
    pub clue: &'a str,
    pub deadline: &'a Deadline,
    steps: u32,
    stack: Vec<Slot>,
    /// Where the current frame starts.
    base: usize,
    pub reading: Reading,
    second_looks: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(
        memory: &'a Memory,
        theory: &'a Theory,
        answer: &'a Answer,
        clue: &'a str,
        deadline: &'a Deadline,
    ) -> Self {
        let (stack, reading) = (Vec::with_capacity(24), Reading::AsWritten);
        Self {
            memory,
            theory,
            answer,
            clue,
            deadline,
            steps: 0,
            stack,
            base: 0,
            reading,
            second_looks: SECOND_LOOKS,
        }
    }

    #[inline]
    pub fn value(&mut self, expr: &Expr) -> Evaluated {
        if let Node::Local(slot) = &expr.node
            && let Slot::Value(value) = &self.stack[self.base + slot]
        {
            return Ok(value.clone());
        }
        self.worked_out(expr)
    }

    fn worked_out(&mut self, expr: &Expr) -> Evaluated {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(4096) && self.deadline.expired() {
            return Err(Stop::Expired);
        }
        let outcome = match &expr.node {
            node if expr.is_tall() => with_stack(|| self.node(node)),
            Node::Primitive(primitive, operands) => self.operate(*primitive, operands),
            node => self.node(node),
        };
        outcome.or_else(|stop| match stop {
            Stop::Undefined if expr.is_statement => Ok(Value::Bool(false)),
            Stop::Fault(fault) => Err(Stop::Fault(fault.blaming(&expr.span))),
            other => Err(other),
        })
    }

    pub fn truth(&mut self, expr: &Expr) -> Evaluated<bool> {
        Ok(matches!(self.value(expr)?, Value::Bool(true)))
    }

    fn node(&mut self, node: &Node) -> Evaluated {
        match node {
            Node::Constant(value) => Ok(value.clone()),
            Node::Local(slot) => match &self.stack[self.base + slot] {
                Slot::Value(value) => Ok(value.clone()),
                Slot::Stopped(stop) => Err(stop.clone()),
                Slot::Closure(_) => Err(ill_typed()),
            },
            Node::Unknown(place) => self.unknown(*place).cloned(),
            Node::Record(fields) => {
                let fields = fields.iter().map(|(name, field)| Ok((name.clone(), self.value(field)?)));
                fields.collect::<Evaluated<_>>().map(Value::Record)
            }
            Node::Not(inner) => Ok(Value::Bool(!self.truth(inner)?)),
            Node::And(parts) => seek(false, parts.iter().map(|part| self.truth(part))),
            Node::Or(parts) => seek(true, parts.iter().map(|part| self.truth(part))),
            Node::If([test, then, otherwise]) => {
                let branch = if self.truth(test)? { then } else { otherwise };
                self.value(branch)
            }
            Node::Let { slot, value, body } => {
                self.stack[self.base + slot] = self.slot(value).unwrap_or_else(Slot::Stopped);
                self.value(body)
            }
            Node::Primitive(primitive, operands) => self.operate(*primitive, operands),
            Node::Field(record, name) => self.value(record)?.field(name).cloned().ok_or_else(ill_typed),
            Node::Call(function, arguments) => self.call(function, arguments),
            Node::Apply(slot, arguments) => self.apply(*slot, arguments),
            Node::Lambda { .. } => Err(ill_typed()),
            Node::Quantifier { universal, binder, body } => self.quantifier(*universal, binder, body),
            Node::Collect { slot, source, filter, item } => {
                let source = self.value(source)?;
                let mut items = Vec::with_capacity(members(&source)?.len());
                for member in members(&source)? {
                    self.stack[self.base + slot] = Slot::Value(member.clone());
                    if filter.as_ref().map_or(Ok(true), |filter| self.truth(filter))? {
                        items.push(self.value(item)?);
                    }
                }
                Ok(Value::List(items.into()))
            }
            Node::Reading(reading, body) => {
                let outer = std::mem::replace(&mut self.reading, *reading);
                let value = self.value(body);
                self.reading = outer;
                value
            }
        }
    }

    fn remembered(&mut self, term: BoardTerm, work_out: impl FnOnce(&mut Self) -> Evaluated) -> Evaluated {
        let (memory, board) = (self.memory, &self.theory.board);
        match memory.recall(board, &term) {
            Some(value) => Ok(value),
            None => work_out(self).inspect(|value| memory.keep(board, term, value)),
        }
    }

    fn operate(&mut self, primitive: Primitive, operands: &[Term]) -> Evaluated {
        match (primitive, operands) {
            (Primitive::Shortcut, [premise]) if premise.span.source().built_in => Ok(Value::Bool(false)),
            (_, [only]) => {
                let values = [self.value(only)?];
                self.primitive(primitive, &values)
            }
            (_, [a, b]) => {
                let values = [self.value(a)?, self.value(b)?];
                self.primitive(primitive, &values)
            }
            (
                Primitive::Board(
                    fact @ (Geometry::Cells | Geometry::EveryCell | Geometry::Regions | Geometry::GridHouses),
                ),
                [],
            ) => self.remembered(BoardTerm::Fact(fact), |this| this.primitive(primitive, &[])),
            _ => {
                let values =
                    operands.iter().map(|operand| self.value(operand)).collect::<Evaluated<Vec<_>>>()?;
                self.primitive(primitive, &values)
            }
        }
    }

    pub fn unknown(&self, place: usize) -> Evaluated<&Value> {
        let name = &self.theory.unknowns[place].name;
        self.answer.unknowns.get(name).or_else(|| self.answer.hidden.get(name)).ok_or(Stop::Undecided)
    }

    #[inline]
    fn slot(&mut self, expr: &Expr) -> Evaluated<Slot> {
        Ok(match &expr.node {
            Node::Lambda { slot, body } => {
                let frame = self.stack[self.base..].to_vec();
                Slot::Closure(Rc::new(Closure { frame, first_parameter: *slot, body: body.clone() }))
            }
            Node::Local(slot) if matches!(self.stack[self.base + slot], Slot::Closure(_)) => {
                self.stack[self.base + slot].clone()
            }
            _ => Slot::Value(self.value(expr)?),
        })
    }

    pub fn call(&mut self, function: &Arc<Function>, arguments: &[Term]) -> Evaluated {
        let start = self.stack.len();
        self.stack.resize_with(start + function.frame, || Slot::Stopped(Stop::Undefined));
        self.within(start, 0, arguments, |this| {
            let result = |this: &mut Self| match &function.requires {
                Some(requires) if !this.truth(requires)? => Err(Stop::Undefined),
                _ => this.value(&function.body),
            };
            match this.board_term(function, arguments.len()) {
                Some(term) => this.remembered(term, result),
                None => result(this),
            }
        })
    }

    /// The call whose frame is the current one, if it is worth remembering.
    #[inline]
    fn board_term(&self, function: &Arc<Function>, arguments: usize) -> Option<BoardTerm> {
        function.describes_board().then_some(())?;
        let single = |slot: &Slot| match slot {
            Slot::Value(value) if value.is_single() => Some(value.clone()),
            _ => None,
        };
        let arguments = self.stack[self.base..][..arguments].iter().map(single).collect::<Option<_>>()?;
        Some(BoardTerm::Call(function.id, arguments))
    }

    fn apply(&mut self, slot: usize, arguments: &[Term]) -> Evaluated {
        let Slot::Closure(closure) = self.stack[self.base + slot].clone() else { return Err(ill_typed()) };
        let start = self.stack.len();
        self.stack.extend_from_slice(&closure.frame);
        self.within(start, closure.first_parameter, arguments, |this| {
            with_stack(|| this.value(&closure.body))
        })
    }

    /// Puts the arguments in the frame at `start`, from its slot `first` on, runs `body` in it, and drops it.
    fn within(
        &mut self,
        start: usize,
        first: usize,
        arguments: &[Term],
        body: impl FnOnce(&mut Self) -> Evaluated,
    ) -> Evaluated {
        let passed = (start + first..).zip(arguments).try_for_each(|(place, argument)| {
            self.stack[place] = self.slot(argument)?;
            Ok(())
        });
        let outer = std::mem::replace(&mut self.base, start);
        let value = passed.and_then(|()| body(self));
        self.base = outer;
        self.stack.truncate(start);
        value
    }

    #[inline(never)]
    fn quantifier(&mut self, universal: bool, binder: &Binder, body: &Expr) -> Evaluated {
        let Some(Written { ty, body }) = &binder.written else {
            return self.over_space(universal, binder, body);
        };
        let inside = self.over_space(universal, binder, body);
        let is_stated = self.theory.integer_bound.is_some() && spaces::takes_stated_bound(&binder.space);
        if matches!(inside, Ok(Value::Bool(false)) | Err(Stop::Undefined))
            && !is_stated
            && self.second_looks > 0
        {
            let samples = samples::of(ty, &self.theory.board);
            self.second_looks = self.second_looks.saturating_sub(samples.len());
            for sample in samples {
                self.stack[self.base + binder.slot] = Slot::Value(sample);
                if matches!(self.truth(body), Ok(true)) {
                    return Ok(Value::Bool(true));
                }
            }
        }
        inside
    }

    fn over_space(&mut self, universal: bool, binder: &Binder, body: &Expr) -> Evaluated {
        let space = self.space(&binder.space)?;
        let (answer, clue) = (self.answer, self.clue);
        let mut test = |candidate: &Value| {
            self.stack[self.base + binder.slot] = Slot::Value(candidate.clone());
            self.truth(body)
        };
        let handed =
            answer.witnesses.iter().filter(|witness| witness.name == binder.name && witness.clue == clue);
        let handed = handed.map(|witness| &witness.value).filter(|value| space.contains(value));
        match seek(!universal, handed.map(&mut test)) {
            Ok(Value::Bool(truth)) if truth == universal => {}
            Err(Stop::Undecided) => {}
            settled => return settled,
        }
        seek(!universal, space.values().ok_or(Stop::Undecided)?.iter().map(test))
    }
}

/// `decisive` as soon as one outcome is; otherwise its opposite, unless one was undecided.
pub(crate) fn seek(decisive: bool, outcomes: impl Iterator<Item = Evaluated<bool>>) -> Evaluated {
    let mut undecided = false;
    for outcome in outcomes {
        match outcome {
            Ok(truth) if truth == decisive => return Ok(Value::Bool(decisive)),
            Ok(_) => {}
            Err(Stop::Undecided) => undecided = true,
            Err(stop) => return Err(stop),
        }
    }
    if undecided { Err(Stop::Undecided) } else { Ok(Value::Bool(!decisive)) }
}

pub(crate) fn members(collection: &Value) -> Evaluated<&[Value]> {
    match collection {
        Value::List(members) | Value::Set(members) => Ok(members),
        _ => Err(ill_typed()),
    }
}

pub(crate) fn ill_typed() -> Stop {
    Stop::Fault(Diagnostic::ill_typed())
}

pub(crate) fn overflow() -> Stop {
    Stop::Fault(Diagnostic::overflow())
}
