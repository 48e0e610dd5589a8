//! Evaluates formulas on a finished answer, in exact rationals. This is the judge of the compiler,
//! so it shares nothing with it but the checked tree, and is written to be plainly right.
//!
//! An `∃` tries the witnesses that came with the answer, and then every value if there are few.
//! Otherwise it is undecided, and the connectives follow Kleene's three-valued logic.

mod collections;
mod primitives;
mod spaces;

use std::rc::Rc;

use clausoku_encodings::Deadline;

use crate::lang::{self, Binder, Expr, Function, Node, Reading, Term};
use crate::puzzle::{Answer, Value};
use crate::rules::{Rule, Theory};
use crate::source::{Diagnostic, Failure};

/// Whether a rule holds: `None` where that rests on a witness that the answer does not give.
pub(crate) fn holds(
    theory: &Theory,
    rule: &Rule,
    answer: &Answer,
    deadline: &Deadline,
) -> Result<Option<bool>, Failure> {
    let mut evaluator = Evaluator {
        theory,
        answer,
        clue: &rule.label,
        deadline,
        steps: 0,
        stack: Vec::new(),
        base: 0,
        reading: Reading::AsWritten,
    };
    match evaluator.call(&rule.formula, &[]) {
        Ok(value) => Ok(Some(value == Value::Bool(true))),
        Err(Stop::Undefined) => Ok(Some(false)),
        Err(Stop::Undecided) => Ok(None),
        Err(Stop::Fault(fault)) => Err(Failure::Input(fault)),
        Err(Stop::Expired) => Err(Failure::Expired),
    }
}

#[derive(Clone)]
enum Stop {
    Undefined,
    Undecided,
    Fault(Diagnostic),
    Expired,
}

type Evaluated<T = Value> = Result<T, Stop>;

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

struct Evaluator<'a> {
    theory: &'a Theory,
    answer: &'a Answer,
    clue: &'a str,
    deadline: &'a Deadline,
    steps: u32,
    stack: Vec<Slot>,
    /// Where the current frame starts.
    base: usize,
    reading: Reading,
}

impl Evaluator<'_> {
    fn value(&mut self, expr: &Expr) -> Evaluated {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(4096) && self.deadline.expired() {
            return Err(Stop::Expired);
        }
        match lang::with_stack(|| self.node(&expr.node)) {
            Err(Stop::Undefined) if expr.is_statement => Ok(Value::Bool(false)),
            Err(Stop::Fault(fault)) => Err(Stop::Fault(fault.blaming(&expr.span))),
            other => other,
        }
    }

    fn truth(&mut self, expr: &Expr) -> Evaluated<bool> {
        Ok(self.value(expr)? == Value::Bool(true))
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
            Node::Primitive(primitive, operands) => {
                let mut values = smallvec::SmallVec::<[Value; 3]>::new();
                for operand in operands {
                    values.push(self.value(operand)?);
                }
                self.primitive(*primitive, &values)
            }
            Node::Field(record, name) => self.value(record)?.field(name).cloned().ok_or_else(ill_typed),
            Node::Call(function, arguments) => self.call(function, arguments),
            Node::Apply(slot, arguments) => self.apply(*slot, arguments),
            Node::Lambda { .. } => Err(ill_typed()),
            Node::Quantifier { universal, binder, body } => self.quantifier(*universal, binder, body),
            Node::Collect { slot, source, filter, item } => {
                let mut items = Vec::new();
                for member in members(&self.value(source)?)? {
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

    fn unknown(&self, place: usize) -> Evaluated<&Value> {
        let name = &self.theory.unknowns[place].name;
        self.answer.unknowns.get(name).or_else(|| self.answer.hidden.get(name)).ok_or(Stop::Undecided)
    }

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

    fn call(&mut self, function: &Function, arguments: &[Term]) -> Evaluated {
        let mut frame = Vec::with_capacity(function.frame);
        for argument in arguments {
            frame.push(self.slot(argument)?);
        }
        frame.resize(function.frame, Slot::Stopped(Stop::Undefined));
        self.within(frame, |this| match &function.requires {
            Some(requires) if !this.truth(requires)? => Err(Stop::Undefined),
            _ => this.value(&function.body),
        })
    }

    fn apply(&mut self, slot: usize, arguments: &[Term]) -> Evaluated {
        let Slot::Closure(closure) = self.stack[self.base + slot].clone() else { return Err(ill_typed()) };
        let mut frame = closure.frame.clone();
        for (place, argument) in arguments.iter().enumerate() {
            frame[closure.first_parameter + place] = self.slot(argument)?;
        }
        self.within(frame, |this| this.value(&closure.body))
    }

    fn within(&mut self, frame: Vec<Slot>, body: impl FnOnce(&mut Self) -> Evaluated) -> Evaluated {
        let outer = std::mem::replace(&mut self.base, self.stack.len());
        self.stack.extend(frame);
        let value = body(self);
        self.stack.truncate(self.base);
        self.base = outer;
        value
    }

    fn quantifier(&mut self, universal: bool, binder: &Binder, body: &Expr) -> Evaluated {
        let space = self.space(&binder.space)?;
        let (answer, clue) = (self.answer, self.clue);
        let handed =
            answer.witnesses.iter().filter(|witness| witness.name == binder.name && witness.clue == clue);
        let handed =
            handed.filter(|witness| space.contains(&witness.value)).map(|witness| Ok(witness.value.clone()));
        let everything = std::iter::once_with(|| space.values()).flat_map(|values| match values {
            Some(values) => itertools::Either::Left(values.into_iter().map(Ok)),
            None => itertools::Either::Right(std::iter::once(Err(Stop::Undecided))),
        });
        let outcomes = handed.chain(everything).map(|candidate| {
            self.stack[self.base + binder.slot] = Slot::Value(candidate?);
            self.truth(body)
        });
        seek(!universal, outcomes)
    }
}

/// `decisive` as soon as one outcome is; otherwise its opposite, unless one was undecided.
fn seek(decisive: bool, outcomes: impl Iterator<Item = Evaluated<bool>>) -> Evaluated {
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

fn members(collection: &Value) -> Evaluated<&[Value]> {
    match collection {
        Value::List(members) | Value::Set(members) => Ok(members),
        _ => Err(ill_typed()),
    }
}

fn ill_typed() -> Stop {
    Stop::Fault(Diagnostic::ill_typed())
}

fn overflow() -> Stop {
    Stop::Fault(Diagnostic::overflow())
}
