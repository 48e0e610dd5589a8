//! Partial evaluation: runs a formula on what is known, and builds a circuit for the rest.
//!
//! Polarity is carried down, so that an `∃` gets a witness only where making it true is all that matters.

pub(crate) mod board_terms;
mod collections;
mod conditions;
mod frames;
mod known;
mod letters;
mod partitions;
mod primitives;
mod quantifiers;
mod unbounded;
mod values;

use std::borrow::Cow;

use clausoku_base::{Deadline, with_stack};
use clausoku_language::formula::{Expr, Node, Reading, Reads, Term};
use clausoku_language::rules::Theory;
use clausoku_language::source::{Diagnostic, Failure};

use self::board_terms::BoardTerms;
use self::frames::Slot;
use self::letters::Letters;
pub(super) use self::unbounded::Probe;
pub use self::unbounded::Side;
use super::circuit::{Circuit, Form, Truth};
use super::symbolic::{Layout, Symbolic};

/// The most steps that grounding one puzzle may take.
pub(super) const WORK_LIMIT: u64 = 15_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Polarity {
    Positive,
    Negative,
    Both,
}

impl Polarity {
    fn flipped(self) -> Self {
        match self {
            Self::Positive => Self::Negative,
            Self::Negative => Self::Positive,
            Self::Both => Self::Both,
        }
    }
}

#[derive(Clone)]
pub(super) enum Stop {
    /// The term is undefined on every answer, for this reason.
    Undefined(Diagnostic),
    Fault(Diagnostic),
    Expired,
}

impl From<Diagnostic> for Stop {
    fn from(fault: Diagnostic) -> Self {
        Self::Fault(fault)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Undefined(fault) | Stop::Fault(fault) => Self::Input(fault),
            Stop::Expired => Self::Expired,
        }
    }
}

type Grounded<T = Symbolic> = Result<T, Stop>;

/// What formulas read. The first three have an entry for each place of the board.
#[derive(Default)]
pub(super) struct Unknowns {
    pub digits: Vec<Symbolic>,
    pub values: Vec<Symbolic>,
    pub shades: Vec<Truth>,
    /// The setter's own, in the order of the theory's.
    pub declared: Vec<Symbolic>,
}

pub(super) struct Interpreter<'a> {
    theory: &'a Theory,
    deadline: &'a Deadline,
    pub circuit: Circuit,
    pub unknowns: Unknowns,
    /// The name and the value of each witness made so far.
    pub witnesses: Vec<(String, Symbolic)>,
    pub warnings: Vec<Diagnostic>,
    /// The groups that fixed rules keep different, each with the place of the first rule that does.
    pub established: rustc_hash::FxHashMap<Truth, usize>,
    /// The place of the rule that is being grounded.
    pub rule: usize,
    /// Present while some numbers have no domain.
    pub probe: Option<Probe>,
    stack: Vec<Slot>,
    base: usize,
    reading: Reading,
    read_digits_untold: bool,
    /// What must hold for the terms of the current statement to be defined.
    conditions: Vec<Truth>,
    /// What is known to hold wherever the current term is looked at.
    guards: Vec<Truth>,
    /// How many times the enclosing expansions repeat the current term.
    repeats: usize,
    /// The choices made for the value that is being chosen. An absent value leaves its own at zero.
    picks: Vec<Form>,
    /// The lists of letters that enclosing quantifiers bind, each with its place on the stack.
    solving: Vec<(usize, Letters)>,
    pub board_terms: BoardTerms,
    next_check: u64,
}

impl<'a> Interpreter<'a> {
    pub fn new(theory: &'a Theory, deadline: &'a Deadline) -> Self {
        Self {
            theory,
            deadline,
            circuit: Circuit::new(),
            unknowns: Unknowns::default(),
            witnesses: Vec::new(),
            warnings: Vec::new(),
            established: Default::default(),
            rule: 0,
            probe: None,
            stack: Vec::with_capacity(64),
            base: 0,
            reading: Reading::AsWritten,
            read_digits_untold: false,
            conditions: Vec::new(),
            guards: Vec::new(),
            repeats: 1,
            picks: Vec::new(),
            solving: Vec::new(),
            board_terms: BoardTerms::default(),
            next_check: 0,
        }
    }

    /// Whether an earlier rule requires `truth`. So a formula may have a simpler case for a house.
    /// Not so one that reads shading: whether it treats the shades alike must not rest on other lines.
    fn is_established(&self, truth: Truth) -> bool {
        self.established.get(&truth).is_some_and(|&rule| rule < self.rule)
            && !self.theory.rules[self.rule].formula.reads().any(Reads::SHADING)
    }

    #[inline]
    fn spend(&mut self, steps: usize) -> Grounded<()> {
        self.circuit.work = self.circuit.work.saturating_add(steps as u64);
        if self.circuit.work >= self.next_check { self.check_limits() } else { Ok(()) }
    }

    #[cold]
    fn check_limits(&mut self) -> Grounded<()> {
        self.next_check = self.circuit.work.saturating_add(4096).min(WORK_LIMIT + 1);
        self.deadline.check().map_err(|_| Stop::Expired)?;
        if self.circuit.work > WORK_LIMIT {
            let fault = Diagnostic::new(format!("compiling this passes the limit of {WORK_LIMIT} steps"));
            let hint = "quantify over fewer things, such as `moves(\"king\", c)` in place of all cells";
            return Err(fault.with_hint(hint).into());
        }
        Ok(())
    }

    fn ground(&mut self, expr: &Expr, polarity: Polarity) -> Grounded {
        let mark = self.conditions.len();
        let result = match (self.spend(1), &expr.node) {
            (Err(stop), _) => Err(stop),
            _ if expr.is_tall() => with_stack(|| self.node(expr, polarity)),
            (_, Node::Primitive(primitive, operands)) => self.applied(*primitive, operands),
            _ => self.node(expr, polarity),
        };
        if result.is_ok() && self.conditions.len() == mark { result } else { self.settle(expr, mark, result) }
    }

    #[inline]
    fn value(&mut self, expr: &Expr) -> Grounded {
        if let Node::Local(slot) = &expr.node
            && let Slot::Value(value) = &self.stack[self.base + slot]
        {
            self.circuit.work += 1;
            return Ok(value.clone());
        }
        self.ground(expr, Polarity::Both)
    }

    #[inline]
    fn truth(&mut self, expr: &Expr, polarity: Polarity) -> Grounded<Truth> {
        match self.ground(expr, polarity)? {
            Symbolic::Truth(truth) => Ok(truth),
            _ => Err(Diagnostic::ill_typed().into()),
        }
    }

    fn warn_of_digits(&mut self, clue: &Expr) {
        let Node::Call(kind, _) = &clue.node else { return };
        let message = format!("`{}` reads digits here, though the puzzle has values", kind.name);
        if !self.warnings.iter().any(|known| known.message() == message) {
            let hint = "end the clue with `on V` or `on D`, or say `reads: V` or `reads: D` in the header";
            self.warnings.push(clue.span.diagnostic(message).with_hint(hint));
        }
    }

    fn node(&mut self, expr: &Expr, polarity: Polarity) -> Grounded {
        match &expr.node {
            Node::Constant(value) => Ok(value.clone().into()),
            Node::Local(slot) => self.local(*slot),
            Node::Unknown(place) => {
                Ok(self.unknowns.declared.get(*place).ok_or_else(Diagnostic::ill_typed)?.clone())
            }
            Node::Record(fields) => {
                let fields = fields.iter().map(|(name, field)| Ok((name.clone(), self.value(field)?)));
                fields.collect::<Grounded<_>>().map(Symbolic::Record)
            }
            Node::Not(inner) => Ok((!self.truth(inner, polarity.flipped())?).into()),
            Node::And(parts) => self.junction(parts, false, polarity),
            Node::Or(parts) => self.junction(parts, true, polarity),
            Node::If([test, then, otherwise]) => match self.truth(test, Polarity::Both)? {
                Truth::TRUE => self.ground(then, polarity),
                Truth::FALSE => self.ground(otherwise, polarity),
                test => self.by_cases([(test, then), (!test, otherwise)], |this, branch| {
                    this.ground(branch, polarity)
                }),
            },
            Node::Let { slot, value, body } => {
                self.stack[self.base + slot] = self.deferred(value)?;
                self.ground(body, polarity)
            }
            Node::Primitive(primitive, operands) => self.applied(*primitive, operands),
            Node::Field(record, name) => {
                Ok(self.value(record)?.field(name).ok_or_else(Diagnostic::ill_typed)?)
            }
            Node::Call(function, arguments) => self.call(function, arguments, polarity),
            Node::Apply(slot, arguments) => self.apply(*slot, arguments, polarity),
            Node::Lambda { .. } => Err(Diagnostic::ill_typed().into()),
            Node::Quantifier { universal, binder, body } => {
                self.quantifier(*universal, binder, body, polarity, &expr.span).map(Symbolic::from)
            }
            Node::Collect { slot, source, filter, item } => {
                self.collect(*slot, source, filter.as_deref(), item)
            }
            Node::Reading(reading, body) => {
                let outer = std::mem::replace(&mut self.reading, *reading);
                let value = self.ground(body, polarity);
                self.reading = outer;
                if *reading == Reading::Untold && std::mem::take(&mut self.read_digits_untold) {
                    self.warn_of_digits(body);
                }
                value
            }
        }
    }

    /// A conjunction, or if `is_or` the negation of the conjunction of the negations.
    #[inline(never)]
    fn junction(&mut self, parts: &[Term], is_or: bool, polarity: Polarity) -> Grounded {
        let depth = self.guards.len();
        let mut outcome = Ok(());
        for part in parts {
            match self.truth(part, polarity).map(|truth| truth.negated_if(is_or)) {
                Ok(Truth::TRUE) => {}
                Ok(Truth::FALSE) => {
                    self.guards.truncate(depth);
                    return Ok(Truth::from(is_or).into());
                }
                Ok(truth) => self.guards.push(truth),
                Err(stop) => {
                    outcome = Err(stop);
                    break;
                }
            }
        }
        let all = self.circuit.all(self.guards[depth..].iter().copied());
        self.guards.truncate(depth);
        outcome.map(|()| all.negated_if(is_or).into())
    }

    #[inline(never)]
    fn collect(&mut self, slot: usize, source: &Expr, filter: Option<&Expr>, item: &Expr) -> Grounded {
        let source = self.value(source)?;
        let mut items = Vec::with_capacity(source.items().len());
        for (present, member) in source.items() {
            self.stack[self.base + slot] = Slot::Value(member);
            let passes = match filter {
                Some(filter) => self.under(present, |this| this.truth(filter, Polarity::Both))?,
                None => None,
            };
            let guard = self.circuit.and(present, passes.unwrap_or(Truth::TRUE));
            if guard == Truth::TRUE {
                items.push((guard, self.value(item)?));
            } else if let Some(value) = self.under(guard, |this| this.value(item))? {
                items.push((guard, value));
            }
        }
        let keeps_all = filter.is_none() && items.len() == source.items().len();
        let list = self.list(items, source.layout().map_or(Layout::List, Layout::listed))?;
        Ok(if keeps_all { list.drawn_from(&source) } else { list })
    }
}

fn undefined(why: &str) -> Stop {
    Stop::Undefined(Diagnostic::new(why))
}

fn borrowed_form(value: &Symbolic) -> Grounded<Cow<'_, Form>> {
    match value {
        Symbolic::Number(form) => Ok(Cow::Borrowed(form)),
        _ => form(value).map(Cow::Owned),
    }
}

fn form(value: &Symbolic) -> Grounded<Form> {
    Ok(value.form().ok_or_else(Diagnostic::ill_typed)?)
}
