//! The state of the interpreter, and its limits on work and time.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use clausoku_base::Deadline;
use clausoku_language::formula::{Expr, Reading, Reads};
use clausoku_language::puzzle::{Expression, Number, Value};
use clausoku_language::rules::Theory;
use clausoku_language::source::Diagnostic;
use rustc_hash::FxHashMap;

use super::handles::{Handle, Heap};
use super::outcome::{Grounded, Halt, Run, Stop};
use crate::board_terms::BoardTerms;
use crate::circuit::{Circuit, Form, Graph, NumberShape, Truth, TruthShape};
use crate::symbolic::Symbolic;

pub(super) const LONGEST_LIST: i64 = 10_000;

/// The most steps that grounding one puzzle may take.
const WORK_LIMIT: u64 = 15_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Polarity {
    Positive,
    Negative,
    Both,
}

impl Polarity {
    pub fn flipped(self) -> Self {
        match self {
            Self::Positive => Self::Negative,
            Self::Negative => Self::Positive,
            Self::Both => Self::Both,
        }
    }
}

/// What formulas read. The first three have an entry for each place of the board.
#[derive(Default)]
pub(crate) struct Unknowns<'a> {
    pub digits: Vec<Handle<'a>>,
    pub values: Vec<Handle<'a>>,
    pub shades: Vec<Truth>,
    /// The setter's own, in the order of the theory's.
    pub declared: Vec<Symbolic>,
}

/// What a function of one or two quantities came to.
pub(super) struct Relation<'a> {
    pub body: &'a Expr,
    /// Under a guard an undefined statement is false, and elsewhere it is a fault.
    pub is_guarded: bool,
    /// One for each slot that is read.
    pub inputs: Vec<Input>,
    pub result: Shape,
}

pub(super) enum Input {
    Known(Value),
    /// Its domain, and its place in the support.
    Quantity(usize, usize),
}

pub(super) enum Shape {
    Truth(TruthShape),
    Number(NumberShape),
}

#[derive(Clone)]
pub(super) struct Letters {
    pub ranges: Vec<(i64, i64)>,
    /// Trees that must reach their totals, each with a size that none of its powers can then pass.
    pub powers: Vec<(Arc<Expression>, i64)>,
}

/// Where a number lies that is not critical.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Anywhere,
    BelowAll,
    AboveAll,
}

pub(crate) struct Probe {
    pub side: Side,
    /// For each unbounded number, that it is not critical. Nothing is known of it where it is.
    pub strays: Vec<Truth>,
    pub critical: BTreeSet<Number>,
    /// Whether no truth was left free, so that all numbers on the side act alike.
    pub is_exact: bool,
}

/// Where each point of the plane may be in a set.
pub(super) type Figure = BTreeMap<[i64; 2], Truth>;

/// For the least image of each shape, whether a set has that shape.
pub(super) type Classes = Rc<BTreeMap<Vec<[i64; 2]>, Truth>>;

/// A term that stands for one of its values, in the frame that starts at `base`.
pub(super) struct Pin<'a> {
    pub term: &'a Expr,
    pub base: usize,
    pub value: Number,
}

pub(crate) struct Interpreter<'a> {
    pub(super) theory: &'a Theory,
    pub(super) deadline: &'a Deadline,
    pub circuit: Circuit,
    pub unknowns: Unknowns<'a>,
    /// The name and the value of each witness made so far.
    pub witnesses: Vec<(String, Symbolic)>,
    pub warnings: Vec<Diagnostic>,
    /// The groups that fixed rules keep different, each with the place of the first rule that does.
    pub established: rustc_hash::FxHashMap<Truth, usize>,
    /// The place of the rule that is being grounded.
    pub rule: usize,
    /// Present while some numbers have no domain.
    pub probe: Option<Probe>,
    pub(super) stack: Vec<Handle<'a>>,
    pub(super) base: usize,
    pub heap: Heap<'a>,
    /// The items of the lists that are being built, each with its guard.
    pub(super) items: Vec<(Truth, Handle<'a>)>,
    /// The instances of the quantifiers that are being expanded.
    pub(super) instances: Vec<Truth>,
    /// The reason for the last [`Halt`].
    pub(super) stop: Stop,
    pub(super) relations: Vec<Relation<'a>>,
    pub(super) pins: Vec<Pin<'a>>,
    /// What the invariant calls of the current rule came to, by their functions and the addresses of their arguments.
    pub(super) invariants: FxHashMap<(u64, usize, Reading), Symbolic>,
    pub(super) components: FxHashMap<Graph, Symbolic>,
    /// By a part, and how many of its images count as its shape.
    pub(super) classes: FxHashMap<(Figure, usize), Classes>,
    pub(super) reading: Reading,
    pub(super) read_digits_unasked: bool,
    /// What must hold for the terms of the current statement to be defined.
    pub(super) conditions: Vec<Truth>,
    /// What is known to hold wherever the current term is looked at.
    pub(super) guards: Vec<Truth>,
    /// How many times the enclosing expansions repeat the current term.
    pub(super) repeats: usize,
    /// The choices made for the value that is being chosen. An absent value leaves its own at zero.
    pub(super) picks: Vec<Form>,
    /// The lists of letters that enclosing quantifiers bind, each with its place on the stack.
    pub(super) solving: Vec<(usize, Letters)>,
    pub board_terms: BoardTerms,
    pub(super) next_check: u64,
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
            heap: Heap::default(),
            items: Vec::with_capacity(32),
            instances: Vec::with_capacity(64),
            stop: Stop::Expired,
            relations: Vec::new(),
            pins: Vec::new(),
            invariants: Default::default(),
            components: Default::default(),
            classes: Default::default(),
            reading: Reading::AsWritten,
            read_digits_unasked: false,
            conditions: Vec::new(),
            guards: Vec::new(),
            repeats: 1,
            picks: Vec::new(),
            solving: Vec::new(),
            board_terms: BoardTerms::default(),
            next_check: 0,
        }
    }

    /// Gives it all its steps again, and no relation that was worked out under other rewrites.
    pub fn start_afresh(&mut self) {
        (self.circuit.work, self.next_check) = (0, 0);
        self.relations.clear();
    }

    /// Whether an earlier rule requires `truth`. So a formula may have a simpler case for a house.
    /// Not so one that reads shading: whether it treats the shades alike must not rest on other lines.
    pub(super) fn is_established(&self, truth: Truth) -> bool {
        self.established.get(&truth).is_some_and(|&rule| rule < self.rule)
            && !self.theory.rules[self.rule].formula.reads().any(Reads::SHADING)
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Grounded<()> {
        self.circuit.work = self.circuit.work.saturating_add(steps as u64).min(u64::MAX / 2);
        if self.circuit.work >= self.next_check { self.check_limits() } else { Ok(()) }
    }

    /// Is called for each repetition and each call, which are all that can take long.
    #[inline]
    pub(super) fn step(&mut self) -> Run<()> {
        self.circuit.work += 1;
        if self.circuit.work >= self.next_check {
            self.check_limits().map_err(|stop| self.halt(stop))
        } else {
            Ok(())
        }
    }

    #[cold]
    pub(super) fn halt(&mut self, stop: Stop) -> Halt {
        self.stop = stop;
        Halt
    }

    #[cold]
    pub(super) fn ill_typed(&mut self) -> Halt {
        self.halt(Diagnostic::ill_typed().into())
    }

    pub(super) fn grounded<T>(&mut self, result: Run<T>) -> Grounded<T> {
        result.map_err(|Halt| std::mem::replace(&mut self.stop, Stop::Expired))
    }

    pub(super) fn held(&mut self, result: Grounded) -> Run<Handle<'a>> {
        match result {
            Ok(value) => Ok(self.heap.hold(value)),
            Err(stop) => Err(self.halt(stop)),
        }
    }

    pub fn is_out_of_steps(&self) -> bool {
        self.circuit.work > WORK_LIMIT
    }

    #[cold]
    fn check_limits(&mut self) -> Grounded<()> {
        self.next_check = self.circuit.work.saturating_add(4096).min(WORK_LIMIT + 1);
        self.deadline.check().map_err(|_| Stop::Expired)?;
        if self.is_out_of_steps() {
            let fault = Diagnostic::new(format!("compiling this passes the limit of {WORK_LIMIT} steps"));
            let hint = "quantify over fewer things, or say it with a term of the prelude, such as `sameShape` or `successive`";
            return Err(fault.with_hint(hint).into());
        }
        Ok(())
    }
}
