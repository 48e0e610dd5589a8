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
    Binder, CollectionOp, Expr, Function, Node, Primitive, Reads, Space, Term, Type,
};
use clausoku_language::puzzle::{Answer, Cell, Value};
use clausoku_language::rules::{Theory, Unknown};
use clausoku_language::source::{Diagnostic, Failure};
use itertools::Itertools;

use crate::judge::Judge;
use crate::primitives::Context;

/// A name that ranges over more integers than this is taken to be any.
const LONGEST_RANGE: i64 = 128;

const MOST_STEPS: u64 = 15_000_000;

impl Judge {
    /// The cells that the shading covers, in reading order.
    pub fn shaded_cells(&self, theory: &Theory, deadline: &Deadline) -> Result<Vec<Cell>, Failure> {
        let mut walk = Walk { judge: self, theory, deadline, covered: BTreeSet::new(), steps: 0 };
        for rule in theory.rules.iter().filter(|rule| rule.formula.reads().any(Reads::SHADING)) {
            match walk.enter(&rule.formula, vec![]) {
                Ok(_) => {}
                Err(Exit::WholeBoard) => return Ok(theory.board.cells().collect()),
                Err(Exit::Failed(failure)) => return Err(failure.or_at(&rule.span)),
            }
        }
        Ok(walk.covered.into_iter().collect())
    }
}

/// What is known of a term's value before solving.
#[derive(Clone)]
enum Abstract {
    Known(Value),
    /// One of these. With none, the term is undefined.
    OneOf(Rc<[Abstract]>),
    /// A collection of some of these.
    SomeOf(Rc<[Abstract]>),
    /// `H` itself, which covers nothing until it is used.
    Shading,
    /// A lambda's frame, its first slot and its body.
    Closure(Rc<(Vec<Abstract>, usize, Term)>),
    /// Nothing is known of it.
    Any,
}

enum Exit {
    WholeBoard,
    Failed(Failure),
}

type Frame = [Abstract];
type Walked<T = Abstract> = Result<T, Exit>;

impl Abstract {
    fn of(value: Option<Value>) -> Self {
        value.map_or_else(|| Self::OneOf([].into()), Self::Known)
    }

    fn of_truth(truth: Option<bool>) -> Self {
        truth.map_or(Self::Any, |truth| Self::Known(Value::Bool(truth)))
    }

    fn known(&self) -> Option<Value> {
        if let Self::Known(value) = self { Some(value.clone()) } else { None }
    }

    fn truth(&self) -> Option<bool> {
        if let Self::Known(Value::Bool(truth)) = self { Some(*truth) } else { None }
    }

    /// Itself, for a use that reads the whole of it.
    fn whole(self) -> Walked {
        if let Self::Shading = self { Err(Exit::WholeBoard) } else { Ok(self) }
    }

    /// What the collection may hold.
    fn members(&self) -> Walked<Vec<Self>> {
        Ok(match self {
            Self::Known(all) => all.items().unwrap_or_default().iter().cloned().map(Self::Known).collect(),
            Self::OneOf(cases) => cases.iter().map(Self::members).flatten_ok().try_collect()?,
            Self::SomeOf(members) => members.to_vec(),
            Self::Shading => return Err(Exit::WholeBoard),
            Self::Closure(_) | Self::Any => vec![Self::Any],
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
    fn cover(&mut self, cell: &Abstract) -> Walked<()> {
        match cell {
            Abstract::Known(Value::Cell(cell)) => {
                self.covered.extend(self.theory.board.contains(*cell).then_some(cell))
            }
            Abstract::Known(_) => {}
            Abstract::OneOf(cases) => cases.iter().try_for_each(|case| self.cover(case))?,
            _ => return Err(Exit::WholeBoard),
        }
        if self.covered.len() == self.theory.board.active.len() { Err(Exit::WholeBoard) } else { Ok(()) }
    }

    fn enter(&mut self, function: &Function, mut frame: Vec<Abstract>) -> Walked {
        frame.resize(function.frame, Abstract::Any);
        match function.requires.as_ref().map(|requires| self.walk(requires, &mut frame)).transpose()? {
            Some(met) if met.truth() == Some(false) => Ok(Abstract::of(None)),
            _ => self.walk(&function.body, &mut frame),
        }
    }

    fn call(&mut self, function: &Arc<Function>, arguments: Vec<Abstract>, call: &Expr) -> Walked {
        let constant = |argument: &Abstract| Some(Expr::constant(argument.known()?, &call.span));
        match arguments.iter().map(constant).collect::<Option<Vec<_>>>() {
            Some(constants) if function.describes_board() => {
                let value = self.judge.fixed_value(self.theory, function, &constants, self.deadline);
                value.map(Abstract::of).map_err(Exit::Failed)
            }
            _ => self.enter(function, arguments),
        }
    }

    fn each(&mut self, terms: &[Term], frame: &mut Frame) -> Walked<Vec<Abstract>> {
        terms.iter().map(|term| self.walk(term, frame)).collect()
    }

    fn walk(&mut self, expr: &Expr, frame: &mut Frame) -> Walked {
        self.steps += 1;
        if self.steps.is_multiple_of(4096) && self.deadline.expired() {
            return Err(Exit::Failed(Failure::Expired));
        }
        if self.steps > MOST_STEPS {
            let message =
                format!("finding the cells whose shade this reads passes the limit of {MOST_STEPS} steps");
            return Err(Exit::Failed(Failure::Input(Diagnostic::new(message))));
        }
        with_stack(|| self.node(expr, frame))
    }

    fn node(&mut self, expr: &Expr, frame: &mut Frame) -> Walked {
        Ok(match &expr.node {
            Node::Constant(value) => Abstract::Known(value.clone()),
            Node::Local(slot) => frame[*slot].clone(),
            Node::Unknown(index) => match &self.theory.unknowns[*index] {
                Unknown { ty: Type::Cell, space, .. } => {
                    Abstract::OneOf(self.domain(space, &mut [])?.members()?.into())
                }
                _ => Abstract::Any,
            },
            Node::Record(fields) => {
                let field = |(name, term): &(Arc<str>, Term)| {
                    Ok(self.walk(term, frame)?.whole()?.known().map(|value| (name.clone(), value)))
                };
                let fields: Vec<Option<_>> = fields.iter().map(field).try_collect()?;
                let fields: Option<_> = fields.into_iter().collect();
                fields.map_or(Abstract::Any, |fields| Abstract::Known(Value::Record(fields)))
            }
            Node::Field(record, name) => match self.walk(record, frame)? {
                Abstract::Known(record) => Abstract::of(record.field(name).cloned()),
                _ => Abstract::Any,
            },
            Node::Not(inner) => Abstract::of_truth(self.walk(inner, frame)?.truth().map(|truth| !truth)),
            Node::And(parts) | Node::Or(parts) => {
                let decisive = matches!(expr.node, Node::Or(_));
                let mut outcome = Some(!decisive);
                for part in parts {
                    match self.walk(part, frame)?.truth() {
                        Some(truth) if truth == decisive => {
                            return Ok(Abstract::of_truth(outcome.and(Some(decisive))));
                        }
                        Some(_) => {}
                        None => outcome = None,
                    }
                }
                Abstract::of_truth(outcome)
            }
            Node::If([test, then, otherwise]) => match self.walk(test, frame)?.truth() {
                Some(holds) => self.walk(if holds { then } else { otherwise }, frame)?,
                None => Abstract::OneOf(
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
            Node::Lambda { slot, body } => Abstract::Closure(Rc::new((frame.to_vec(), *slot, body.clone()))),
            Node::Apply(slot, arguments) => {
                let Abstract::Closure(closure) = frame[*slot].clone() else { return Ok(Abstract::Any) };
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
                match items.iter().map(Abstract::known).collect::<Option<_>>() {
                    Some(values) if is_known => Abstract::Known(Value::List(values)),
                    _ => Abstract::SomeOf(items.into()),
                }
            }
            Node::Reading(_, body) => self.walk(body, frame)?,
        })
    }

    fn quantifier(&mut self, universal: bool, binder: &Binder, body: &Expr, frame: &mut Frame) -> Walked {
        let is_lazy = |(slot, value)| {
            body.uses_slot(slot) && matches!(value, &Abstract::Shading | &Abstract::Closure(_))
        };
        let may_cover =
            body.reads.any(Reads::SHADING) || frame[..binder.slot].iter().enumerate().any(is_lazy);
        let domain = self.domain(&binder.space, frame)?;
        let mut outcome = matches!(domain, Abstract::Known(_)).then_some(universal);
        for value in domain.members()? {
            if outcome.is_none() && !may_cover {
                break;
            }
            frame[binder.slot] = value;
            let holds = self.walk(body, frame)?.truth();
            outcome =
                outcome.zip(holds).map(|(so_far, holds)| if holds == universal { so_far } else { holds });
        }
        Ok(Abstract::of_truth(outcome))
    }

    /// The collection that a name ranges over.
    fn domain(&mut self, space: &Space, frame: &mut Frame) -> Walked {
        use Abstract::{Any, Known, OneOf, SomeOf};
        let member = match space {
            Space::Members(all) => return self.walk(all, frame),
            Space::Subsets(of) => SomeOf(self.walk(of, frame)?.members()?.into()),
            Space::Partitions { of, .. } => SomeOf([SomeOf(self.walk(of, frame)?.members()?.into())].into()),
            Space::Range(least, most) => match (self.walk(least, frame)?, self.walk(most, frame)?) {
                (Known(Value::Number(least)), Known(Value::Number(most)))
                    if most.floor().saturating_sub(least.ceiling()) < LONGEST_RANGE =>
                {
                    return Ok(Known(Vec::from_iter(least.ceiling()..=most.floor()).into()));
                }
                _ => Any,
            },
            Space::Lists { item, longest, .. } => {
                self.walk(longest, frame)?;
                SomeOf(self.domain(item, frame)?.members()?.into())
            }
            Space::Optional(inner) => OneOf(self.domain(inner, frame)?.members()?.into()),
            Space::Integers | Space::Letters { .. } => Any,
        };
        Ok(SomeOf([member].into()))
    }

    fn primitive(&mut self, primitive: Primitive, operands: &[Abstract]) -> Walked {
        use Abstract::{Any, Known, OneOf, Shading, SomeOf};
        use CollectionOp::*;
        use Primitive::Collection;
        let known: Option<Vec<Value>> = operands.iter().map(Abstract::known).collect();
        if let Some(known) = known.filter(|_| !primitive.reads().any(Reads::ANSWER)) {
            let value = Context::new(self.theory, &Answer::default()).apply(primitive, &known);
            return Ok(Abstract::of(value.ok()));
        }
        Ok(match (primitive, operands) {
            (Primitive::Shading, _) | (Collection(ToSet), [Shading]) => Shading,
            (Primitive::Shaded, [cell]) | (Collection(Member | NotMember), [cell, Shading]) => {
                self.cover(cell).map(|()| Any)?
            }
            (Collection(Intersection | Difference | Subset), [cells, Shading])
            | (Collection(Intersection), [Shading, cells]) => {
                let cells = cells.members()?;
                cells.iter().try_for_each(|cell| self.cover(cell))?;
                SomeOf(cells.into())
            }
            _ if operands.iter().any(|operand| matches!(operand, Shading)) => return Err(Exit::WholeBoard),
            _ if operands.iter().any(|operand| matches!(operand, OneOf(cases) if cases.is_empty())) => {
                Abstract::of(None)
            }
            (Primitive::Unwrap | Primitive::Identity, [only]) => only.clone(),
            (Collection(List), _) => SomeOf(operands.into()),
            (Collection(Intersection), [Any, all]) => SomeOf(all.members()?.into()),
            (Collection(operation @ (Intersection | Difference)), [all, Known(other)]) => {
                let is_kept = |member: &Abstract| match (member, other.items()) {
                    (Known(member), Some(other)) => other.contains(member) == (operation == Intersection),
                    _ => true,
                };
                SomeOf(all.members()?.into_iter().filter(is_kept).collect())
            }
            (Collection(ToSet | ToList | Intersection | Difference), [all, ..]) => {
                SomeOf(all.members()?.into())
            }
            (Collection(Flatten | Part), [all, ..]) => all.flattened()?,
            (Collection(ComponentsBy), [all, _]) => SomeOf([SomeOf(all.members()?.into())].into()),
            (Collection(Index), [list, _]) => OneOf(list.members()?.into()),
            _ => Any,
        })
    }
}
