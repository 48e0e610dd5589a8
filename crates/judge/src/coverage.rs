//! Which cells the shading covers: those whose shade some rule asks for.
//!
//! That is part of what a puzzle means, so it is read off each formula by itself, before compiling.
//! A formula is run as far as the board and its arguments go, and every test of the answer is taken to
//! go either way: an abstract interpretation. No answer can make a rule read a shade that is not covered.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use clausoku_base::{Deadline, with_stack};
use clausoku_language::formula::{
    Binder, Collective, Expr, Function, Node, Primitive, Reads, Space, Term, Type,
};
use clausoku_language::puzzle::{Cell, Value};
use clausoku_language::rules::{Theory, Unknown};
use clausoku_language::source::{Diagnostic, Failure};
use itertools::Itertools;

use crate::judge::Judge;

/// A name that ranges over more integers than this is taken to be any.
const LONGEST_RANGE: i64 = 128;

const MOST_STEPS: u64 = 15_000_000;

impl Judge {
    /// The cells that the shading covers, in reading order.
    pub fn shaded_cells(&self, theory: &Theory, deadline: &Deadline) -> Result<Vec<Cell>, Failure> {
        let mut readers = theory.rules.iter().filter(|rule| rule.formula.reads().any(Reads::SHADING));
        let mut walk = Walk { judge: self, theory, deadline, covered: BTreeSet::new(), steps: 0 };
        let walked = readers.try_for_each(|rule| {
            walk.enter(&rule.formula, vec![]).map(drop).map_err(|stop| match stop {
                Stop::Failed(failure) => Stop::Failed(failure.blaming(&rule.span)),
                whole => whole,
            })
        });
        match walked {
            Ok(()) => Ok(walk.covered.into_iter().collect()),
            Err(Stop::WholeBoard) => Ok(theory.board.cells().collect()),
            Err(Stop::Failed(failure)) => Err(failure),
        }
    }
}

/// What is known of a term's value before solving.
#[derive(Clone)]
enum Outline {
    Known(Value),
    /// One of these. With none, the term is undefined.
    OneOf(Rc<[Outline]>),
    /// A collection of some of these.
    SomeOf(Rc<[Outline]>),
    /// `H` itself, which covers nothing until it is used.
    Shading,
    /// A lambda's frame, its first slot and its body.
    Closure(Rc<(Vec<Outline>, usize, Term)>),
    Open,
}

enum Stop {
    WholeBoard,
    Failed(Failure),
}

type Walked<T = Outline> = Result<T, Stop>;

impl Outline {
    fn of(value: Option<Value>) -> Self {
        value.map_or_else(|| Self::OneOf([].into()), Self::Known)
    }

    fn known(&self) -> Option<Value> {
        if let Self::Known(value) = self { Some(value.clone()) } else { None }
    }

    fn truth(&self) -> Option<bool> {
        if let Self::Known(Value::Bool(truth)) = self { Some(*truth) } else { None }
    }

    /// Itself, for a use that reads the whole of it.
    fn whole(self) -> Walked {
        if let Self::Shading = self { Err(Stop::WholeBoard) } else { Ok(self) }
    }

    /// What the collection may hold.
    fn members(&self) -> Walked<Vec<Self>> {
        Ok(match self {
            Self::Known(all) => all.items().unwrap_or_default().iter().cloned().map(Self::Known).collect(),
            Self::OneOf(cases) => cases.iter().map(Self::members).flatten_ok().try_collect()?,
            Self::SomeOf(members) => members.to_vec(),
            Self::Shading => return Err(Stop::WholeBoard),
            Self::Closure(_) | Self::Open => vec![Self::Open],
        })
    }

    /// The members of its members.
    fn flattened(&self) -> Walked {
        Ok(Self::SomeOf(self.members()?.iter().map(Self::members).flatten_ok().try_collect()?))
    }
}

struct Walk<'a> {
    judge: &'a Judge,
    theory: &'a Theory,
    deadline: &'a Deadline,
    covered: BTreeSet<Cell>,
    steps: u64,
}

impl Walk<'_> {
    fn cover(&mut self, cell: &Outline) -> Walked<()> {
        match cell {
            Outline::Known(Value::Cell(cell)) => {
                self.covered.extend(self.theory.board.contains(*cell).then_some(cell))
            }
            Outline::Known(_) => {}
            Outline::OneOf(cases) => cases.iter().try_for_each(|case| self.cover(case))?,
            _ => return Err(Stop::WholeBoard),
        }
        if self.covered.len() == self.theory.board.active.len() { Err(Stop::WholeBoard) } else { Ok(()) }
    }

    fn enter(&mut self, function: &Function, mut frame: Vec<Outline>) -> Walked {
        frame.resize(function.frame, Outline::Open);
        match function.requires.as_ref().map(|requires| self.walk(requires, &mut frame)).transpose()? {
            Some(met) if met.truth() == Some(false) => Ok(Outline::of(None)),
            _ => self.walk(&function.body, &mut frame),
        }
    }

    fn call(&mut self, function: &Arc<Function>, arguments: Vec<Outline>, call: &Expr) -> Walked {
        let constant = |argument: &Outline| Some(Expr::constant(argument.known()?, &call.span));
        match arguments.iter().map(constant).collect::<Option<Vec<_>>>() {
            Some(constants) if function.describes_board() => {
                let value = self.judge.fixed_value(self.theory, function, &constants, self.deadline);
                value.map(Outline::of).map_err(Stop::Failed)
            }
            _ => self.enter(function, arguments),
        }
    }

    fn each(&mut self, terms: &[Term], frame: &mut [Outline]) -> Walked<Vec<Outline>> {
        terms.iter().map(|term| self.walk(term, frame)).collect()
    }

    fn walk(&mut self, expr: &Expr, frame: &mut [Outline]) -> Walked {
        self.steps += 1;
        if self.steps.is_multiple_of(4096) && self.deadline.expired() {
            return Err(Stop::Failed(Failure::Expired));
        }
        if self.steps > MOST_STEPS {
            let fault =
                format!("finding the cells whose shade this reads passes the limit of {MOST_STEPS} steps");
            return Err(Stop::Failed(Failure::Input(Diagnostic::new(fault))));
        }
        with_stack(|| self.node(expr, frame))
    }

    fn node(&mut self, expr: &Expr, frame: &mut [Outline]) -> Walked {
        Ok(match &expr.node {
            Node::Constant(value) => Outline::Known(value.clone()),
            Node::Local(slot) => frame[*slot].clone(),
            Node::Unknown(place) => match &self.theory.unknowns[*place] {
                Unknown { ty: Type::Cell, space, .. } => Outline::OneOf(self.drawn(space, &mut [])?.0.into()),
                _ => Outline::Open,
            },
            Node::Record(fields) => {
                let field = |(name, term): &(Arc<str>, Term)| {
                    Ok(self.walk(term, frame)?.whole()?.known().map(|value| (name.clone(), value)))
                };
                let fields: Vec<Option<_>> = fields.iter().map(field).try_collect()?;
                let fields: Option<_> = fields.into_iter().collect();
                fields.map_or(Outline::Open, |fields| Outline::Known(Value::Record(fields)))
            }
            Node::Field(record, name) => match self.walk(record, frame)? {
                Outline::Known(record) => Outline::of(record.field(name).cloned()),
                _ => Outline::Open,
            },
            Node::Not(inner) => match self.walk(inner, frame)?.truth() {
                Some(truth) => Outline::Known(Value::Bool(!truth)),
                None => Outline::Open,
            },
            Node::And(parts) | Node::Or(parts) => {
                let decisive = matches!(expr.node, Node::Or(_));
                let mut outcome = Outline::Known(Value::Bool(!decisive));
                for part in parts {
                    match self.walk(part, frame)?.truth() {
                        Some(truth) if truth != decisive => {}
                        Some(_) if outcome.truth().is_some() => {
                            return Ok(Outline::Known(Value::Bool(decisive)));
                        }
                        Some(_) => break,
                        None => outcome = Outline::Open,
                    }
                }
                outcome
            }
            Node::If([test, then, otherwise]) => match self.walk(test, frame)?.truth() {
                Some(holds) => self.walk(if holds { then } else { otherwise }, frame)?,
                None => Outline::OneOf(
                    [self.walk(then, frame)?.whole()?, self.walk(otherwise, frame)?.whole()?].into(),
                ),
            },
            Node::Let { slot, value, body } => {
                frame[*slot] = self.walk(value, frame)?;
                self.walk(body, frame)?
            }
            Node::Primitive(primitive, operands) => {
                let operands = self.each(operands, frame)?;
                self.primitive(*primitive, &operands)?
            }
            Node::Call(function, arguments) => {
                let arguments = self.each(arguments, frame)?;
                self.call(function, arguments, expr)?
            }
            Node::Lambda { slot, body } => Outline::Closure(Rc::new((frame.to_vec(), *slot, body.clone()))),
            Node::Apply(slot, arguments) => {
                let Outline::Closure(closure) = frame[*slot].clone() else { return Ok(Outline::Open) };
                let (mut inner, first, body) = Rc::unwrap_or_clone(closure);
                inner.splice(first..first + arguments.len(), self.each(arguments, frame)?);
                self.walk(&body, &mut inner)?
            }
            Node::Quantifier { universal, binder, body } => {
                self.quantifier(*universal, binder, body, frame)?
            }
            Node::Collect { slot, source, filter, item } => {
                let source = self.walk(source, frame)?;
                let (mut items, mut is_known) = (Vec::new(), source.known().is_some());
                for member in source.members()? {
                    frame[*slot] = member;
                    let passes = filter.as_ref().map(|filter| self.walk(filter, frame)).transpose()?;
                    let passes = passes.map_or(Some(true), |passes| passes.truth());
                    is_known &= passes.is_some();
                    if passes != Some(false) {
                        items.push(self.walk(item, frame)?.whole()?);
                    }
                }
                match items.iter().map(Outline::known).collect::<Option<_>>() {
                    Some(values) if is_known => Outline::Known(Value::List(values)),
                    _ => Outline::SomeOf(items.into()),
                }
            }
            Node::Reading(_, body) => self.walk(body, frame)?,
        })
    }

    fn quantifier(&mut self, universal: bool, binder: &Binder, body: &Expr, frame: &mut [Outline]) -> Walked {
        let is_lazy = |(slot, outline)| {
            body.uses_slot(slot) && matches!(outline, &Outline::Shading | &Outline::Closure(_))
        };
        let may_cover =
            body.reads.any(Reads::SHADING) || frame[..binder.slot].iter().enumerate().any(is_lazy);
        let (values, is_known) = self.drawn(&binder.space, frame)?;
        let mut outcome = is_known.then_some(universal);
        for value in values {
            if outcome.is_none() && !may_cover {
                break;
            }
            frame[binder.slot] = value;
            let holds = self.walk(body, frame)?.truth();
            outcome =
                outcome.zip(holds).map(|(so_far, holds)| if holds == universal { so_far } else { holds });
        }
        Ok(outcome.map_or(Outline::Open, |truth| Outline::Known(Value::Bool(truth))))
    }

    /// What a name that ranges over `space` may be, and whether it is known to be each of them.
    fn drawn(&mut self, space: &Space, frame: &mut [Outline]) -> Walked<(Vec<Outline>, bool)> {
        let mut members =
            |all| self.walk(all, frame).and_then(|all| Ok((all.members()?, all.known().is_some())));
        let only = match space {
            Space::Members(all) => return members(all),
            Space::Subsets(of) => Outline::SomeOf(members(of)?.0.into()),
            Space::Partitions { of, .. } => Outline::SomeOf([Outline::SomeOf(members(of)?.0.into())].into()),
            Space::Range(least, most) => match (self.walk(least, frame)?, self.walk(most, frame)?) {
                (Outline::Known(Value::Number(least)), Outline::Known(Value::Number(most)))
                    if most.floor().saturating_sub(least.ceiling()) < LONGEST_RANGE =>
                {
                    return Ok((
                        (least.ceiling()..=most.floor()).map(Value::integer).map(Outline::Known).collect(),
                        true,
                    ));
                }
                _ => Outline::Open,
            },
            Space::Lists { item, longest, .. } => {
                self.walk(longest, frame)?;
                Outline::SomeOf(self.drawn(item, frame)?.0.into())
            }
            Space::Optional(inner) => Outline::OneOf(self.drawn(inner, frame)?.0.into()),
            Space::Integers | Space::Letters { .. } => Outline::Open,
        };
        Ok((vec![only], false))
    }

    fn primitive(&mut self, primitive: Primitive, operands: &[Outline]) -> Walked {
        use Collective::*;
        use Outline::{Known, OneOf, Open, Shading, SomeOf};
        use Primitive::Collection;
        let known: Option<Vec<Value>> = operands.iter().map(Outline::known).collect();
        if let Some(known) = known.filter(|_| !primitive.reads().any(Reads::ANSWER)) {
            return Ok(Outline::of(self.judge.fixed_result(self.theory, primitive, &known)));
        }
        Ok(match (primitive, operands) {
            (Primitive::Shading, _) | (Collection(ToSet), [Shading]) => Shading,
            (Primitive::Shaded, [cell]) | (Collection(Member | NotMember), [cell, Shading]) => {
                self.cover(cell).map(|()| Open)?
            }
            (Collection(Intersection | Difference | Subset), [cells, Shading])
            | (Collection(Intersection), [Shading, cells]) => {
                let cells = cells.members()?;
                cells.iter().try_for_each(|cell| self.cover(cell))?;
                SomeOf(cells.into())
            }
            _ if operands.iter().any(|operand| matches!(operand, Shading)) => return Err(Stop::WholeBoard),
            _ if operands.iter().any(|operand| matches!(operand, OneOf(cases) if cases.is_empty())) => {
                Outline::of(None)
            }
            (Primitive::Unwrap | Primitive::Identity, [only]) => only.clone(),
            (Collection(List), _) => SomeOf(operands.into()),
            (Collection(Intersection), [Open, all]) => SomeOf(all.members()?.into()),
            (Collection(operation @ (Intersection | Difference)), [all, Known(other)]) => {
                let is_kept = |member: &Outline| match (member, other.items()) {
                    (Known(member), Some(other)) => other.contains(member) == (operation == Intersection),
                    _ => true,
                };
                SomeOf(all.members()?.into_iter().filter(is_kept).collect())
            }
            (Collection(ToSet | ToList | Intersection | Difference), [all, ..]) => {
                SomeOf(all.members()?.into())
            }
            (Collection(Flatten | Part), [all, ..]) => all.flattened()?,
            (Collection(Index), [list, _]) => OneOf(list.members()?.into()),
            _ => Open,
        })
    }
}
