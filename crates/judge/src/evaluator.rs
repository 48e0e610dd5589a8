//! Runs a formula on an answer, by plain recursion over its tree.

use std::rc::Rc;
use std::sync::Arc;

use clausoku_base::{Deadline, with_stack};
use clausoku_language::formula::{Binder, Expr, Function, Geometry, Node, Primitive, Term, Written};
use clausoku_language::puzzle::Value;

use crate::cache::{BoardTerm, Cache};
use crate::domain::{self, Domain};
use crate::outcome::{Evaluated, Stop, field, ill_typed, members};
use crate::primitives::Context;

/// How many values beyond inferred spaces are tried for one rule.
const MOST_SAMPLES: usize = 2000;

#[derive(Clone)]
enum Slot {
    Value(Value),
    Closure(Rc<Closure>),
    /// A `let` whose value could not be found. That matters only if it is used.
    Stopped(Stop),
}

struct Closure {
    frame: Vec<Slot>,
    first_parameter: usize,
    body: Term,
}

pub(crate) struct Evaluator<'a> {
    cache: &'a Cache,
    context: Context<'a>,
    /// The label of the rule, which its witnesses carry.
    clue: &'a str,
    deadline: &'a Deadline,
    steps: u32,
    stack: Vec<Slot>,
    /// Where the current frame starts.
    base: usize,
    samples_left: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(cache: &'a Cache, context: Context<'a>, clue: &'a str, deadline: &'a Deadline) -> Self {
        let stack = Vec::with_capacity(24);
        Self { cache, context, clue, deadline, steps: 0, stack, base: 0, samples_left: MOST_SAMPLES }
    }

    #[inline]
    fn value(&mut self, expr: &Expr) -> Evaluated {
        if let Node::Local(slot) = &expr.node
            && let Slot::Value(value) = &self.stack[self.base + slot]
        {
            return Ok(value.clone());
        }
        self.evaluate(expr)
    }

    fn evaluate(&mut self, expr: &Expr) -> Evaluated {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(4096) && self.deadline.expired() {
            return Err(Stop::Expired);
        }
        let outcome = match &expr.node {
            node if expr.is_tall() => with_stack(|| self.node(node)),
            Node::Primitive(primitive, operands) => self.primitive(*primitive, operands),
            node => self.node(node),
        };
        outcome.or_else(|stop| match stop {
            Stop::Undefined if expr.is_statement => Ok(Value::Bool(false)),
            Stop::Error(error) => Err(Stop::Error(error.or_at(&expr.span))),
            other => Err(other),
        })
    }

    fn truth(&mut self, expr: &Expr) -> Evaluated<bool> {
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
            Node::Unknown(index) => self.context.unknown(*index).cloned(),
            Node::Record(fields) => {
                let fields = fields.iter().map(|(name, field)| Ok((name.clone(), self.value(field)?)));
                fields.collect::<Evaluated<_>>().map(Value::Record)
            }
            Node::Not(inner) => Ok(Value::Bool(!self.truth(inner)?)),
            Node::And(parts) => kleene(false, parts.iter().map(|part| self.truth(part))),
            Node::Or(parts) => kleene(true, parts.iter().map(|part| self.truth(part))),
            Node::If([test, then, otherwise]) => {
                let branch = if self.truth(test)? { then } else { otherwise };
                self.value(branch)
            }
            Node::Let { slot, value, body } => {
                self.stack[self.base + slot] = self.slot(value).unwrap_or_else(Slot::Stopped);
                self.value(body)
            }
            Node::Primitive(primitive, operands) => self.primitive(*primitive, operands),
            Node::Field(record, name) => field(&self.value(record)?, name).cloned(),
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
                let outer = std::mem::replace(&mut self.context.reading, *reading);
                let value = self.value(body);
                self.context.reading = outer;
                value
            }
        }
    }

    fn cached(&mut self, term: BoardTerm, evaluate: impl FnOnce(&mut Self) -> Evaluated) -> Evaluated {
        let (cache, board) = (self.cache, &self.context.theory.board);
        match cache.get(board, &term) {
            Some(value) => Ok(value),
            None => evaluate(self).inspect(|value| cache.insert(board, term, value)),
        }
    }

    fn primitive(&mut self, primitive: Primitive, operands: &[Term]) -> Evaluated {
        use Geometry::{Cells, EveryCell, GridHouses, Regions};
        match (primitive, operands) {
            (Primitive::Shortcut, [premise]) if premise.span.source().built_in => Ok(Value::Bool(false)),
            (_, [only]) => {
                let values = [self.value(only)?];
                self.context.apply(primitive, &values)
            }
            (_, [a, b]) => {
                let values = [self.value(a)?, self.value(b)?];
                self.context.apply(primitive, &values)
            }
            (Primitive::Board(geometry @ (Cells | EveryCell | Regions | GridHouses)), []) => {
                self.cached(BoardTerm::Geometry(geometry), |this| this.context.apply(primitive, &[]))
            }
            _ => {
                let values =
                    operands.iter().map(|operand| self.value(operand)).collect::<Evaluated<Vec<_>>>()?;
                self.context.apply(primitive, &values)
            }
        }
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
        self.in_frame(start, 0, arguments, |this| {
            let result = |this: &mut Self| match &function.requires {
                Some(requires) if !this.truth(requires)? => Err(Stop::Undefined),
                _ => this.value(&function.body),
            };
            match this.board_term(function, arguments.len()) {
                Some(term) => this.cached(term, result),
                None => result(this),
            }
        })
    }

    /// The call whose frame is the current one, if it is worth caching.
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
        self.in_frame(start, closure.first_parameter, arguments, |this| {
            with_stack(|| this.value(&closure.body))
        })
    }

    /// Puts the arguments in the frame at `start`, from its slot `first` on, runs `body` in it, and drops it.
    fn in_frame(
        &mut self,
        start: usize,
        first: usize,
        arguments: &[Term],
        body: impl FnOnce(&mut Self) -> Evaluated,
    ) -> Evaluated {
        let passed = (start + first..).zip(arguments).try_for_each(|(index, argument)| {
            self.stack[index] = self.slot(argument)?;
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
            return self.over_domain(universal, binder, body);
        };
        let inside = self.over_domain(universal, binder, body);
        let is_stated =
            self.context.theory.integer_bound.is_some() && domain::takes_stated_bound(&binder.space);
        if matches!(inside, Ok(Value::Bool(false)) | Err(Stop::Undefined))
            && !is_stated
            && self.samples_left > 0
        {
            let samples = domain::samples(ty, &self.context.theory.board);
            self.samples_left = self.samples_left.saturating_sub(samples.len());
            for sample in samples {
                self.stack[self.base + binder.slot] = Slot::Value(sample);
                if matches!(self.truth(body), Ok(true)) {
                    return Ok(Value::Bool(true));
                }
            }
        }
        inside
    }

    fn over_domain(&mut self, universal: bool, binder: &Binder, body: &Expr) -> Evaluated {
        let bound = self.context.theory.integer_bound;
        let domain = Domain::of(&binder.space, bound, &mut |term| self.value(term))?;
        let (answer, clue) = (self.context.answer, self.clue);
        let mut test = |candidate: &Value| {
            self.stack[self.base + binder.slot] = Slot::Value(candidate.clone());
            self.truth(body)
        };
        let witnesses =
            answer.witnesses.iter().filter(|witness| witness.name == binder.name && witness.clue == clue);
        let witnesses = witnesses.map(|witness| &witness.value).filter(|value| domain.contains(value));
        match kleene(!universal, witnesses.map(&mut test)) {
            Ok(Value::Bool(truth)) if truth == universal => {}
            Err(Stop::Undecided) => {}
            settled => return settled,
        }
        kleene(!universal, domain.values().ok_or(Stop::Undecided)?.iter().map(test))
    }
}

/// Kleene's `∨` or `∧`: `decisive` as soon as one outcome is; else its opposite, unless one was undecided.
fn kleene(decisive: bool, outcomes: impl Iterator<Item = Evaluated<bool>>) -> Evaluated {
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
