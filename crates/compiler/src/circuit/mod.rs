//! What is left of formulas once everything known is folded away: truths and quantities that
//! depend on the answer.
//!
//! Every node is built once and in a normal form, so equal subformulas are the same node. Every
//! quantity has a small explicit domain; a wide number stays a linear [`Form`] over small ones.
//! Definitions are total: they rule out no answer, even where the term they stand for is undefined.

mod arithmetic;
mod automata;
mod comparison;
mod conjunction;
mod form;
mod partitions;
mod tables;

use std::ops::Not;
use std::rc::Rc;
use std::sync::Arc;

use clausoku_encodings::model::Automaton;
use clausoku_language::puzzle::{Cell, Number};
use clausoku_language::source::Diagnostic;
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tinyvec::ArrayVec;

pub(super) use self::arithmetic::Operation;
pub(super) use self::form::Form;
pub(super) use self::partitions::{CellPartition, Sharing, Whole};
use self::tables::{Shape, ShapeKey, TruthShape};

/// The most values that a sum or a choice may have and still become one variable.
pub(super) const NARROW: usize = 4096;

pub(super) type Built<T> = Result<T, Diagnostic>;

/// A gate, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Truth(u32);

impl Truth {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn gate_index(self) -> usize {
        self.0 as usize / 2
    }
}

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

impl From<bool> for Truth {
    fn from(truth: bool) -> Self {
        Self::FALSE.negated_if(truth)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Quantity(u32);

impl Quantity {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Up to three quantities, in ascending order.
pub(super) type Support = ArrayVec<[Quantity; 3]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Gate {
    True,
    /// The table is false on its first tuple, and depends on each of the quantities.
    Table(Support, usize),
    /// Two or more truths in ascending order, none of them a conjunction.
    And(Rc<[Truth]>),
    /// A sum over quantities scaled to integers is equal to `bound`, or else at most `bound`.
    Linear {
        terms: Rc<[(Quantity, i64)]>,
        equal: bool,
        bound: i64,
    },
    AllDifferent(Rc<[Quantity]>),
    Connected(Rc<Graph>),
    /// A word of quantities with whole values, and the place of the machine that accepts it.
    Automaton(Rc<[Quantity]>, usize),
    /// The partition at this place is in shape. It is never negated.
    Partition(usize),
    /// A numbering of a partition's cells has no repeat in the part of the cell `anchor`.
    DistinctPart {
        partition: usize,
        numbers: usize,
        anchor: usize,
    },
}

/// Cells that may be present, and edges between them by their places. It may be empty.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Graph {
    pub nodes: Vec<(Cell, Truth)>,
    pub edges: Vec<([usize; 2], Truth)>,
}

#[derive(Clone, Debug)]
pub(super) enum Definition {
    /// Part of the answer, or a witness.
    Free,
    /// Its view is its definition.
    Function,
    /// One where the truth holds, and zero elsewhere.
    Indicator(Truth),
    /// Tied to other quantities by a truth that is required wherever this one is used.
    Implicit(Truth),
}

/// A quantity as a table over others: a place in its domain for each tuple of theirs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct View {
    pub inputs: Support,
    pub results: usize,
}

#[derive(Clone, Debug)]
pub(super) struct QuantityInfo {
    pub domain: usize,
    pub definition: Definition,
    pub view: Option<View>,
}

type Interner<T> = IndexSet<T, FxBuildHasher>;

#[derive(Default)]
pub(super) struct Circuit {
    gates: Interner<Gate>,
    /// For each gate that depends on few quantities, which those are.
    supports: Vec<Option<Support>>,
    quantities: Vec<QuantityInfo>,
    domains: Interner<Rc<[Number]>>,
    /// For each domain, the least factor that makes all its values integers, if that does not overflow.
    scales: Vec<Option<i64>>,
    tables: Interner<Arc<[bool]>>,
    results: Interner<Arc<[u32]>>,
    shapes: FxHashMap<ShapeKey, Rc<Shape>>,
    comparisons: FxHashMap<comparison::PlainComparison, TruthShape>,
    conjunctions: FxHashMap<conjunction::ConjunctionKey, TruthShape>,
    indicators: FxHashMap<Truth, Quantity>,
    functions: FxHashMap<(View, usize), Quantity>,
    sums: FxHashMap<Form, Quantity>,
    spreads: FxHashMap<Form, Form>,
    choices: FxHashMap<Vec<(Truth, Form)>, Quantity>,
    machines: Vec<(automata::MachineKey, Arc<Automaton>)>,
    pub partitions: Vec<Rc<CellPartition>>,
    numberings: Interner<Rc<[Form]>>,
    /// For a partition, a numbering and a cell: that no other cell of its part has the same number.
    alone: FxHashMap<[usize; 3], Truth>,
    /// Steps taken so far, against which the work limit is held.
    pub work: u64,
}

impl Circuit {
    const FLAG_DOMAIN: usize = 0;
    const FLAG_TABLE: usize = 0;

    pub fn new() -> Self {
        const USUAL_SIZE: usize = 200;
        let mut circuit = Self {
            gates: Interner::with_capacity_and_hasher(USUAL_SIZE, FxBuildHasher),
            supports: Vec::with_capacity(USUAL_SIZE),
            quantities: Vec::with_capacity(USUAL_SIZE),
            ..Self::default()
        };
        circuit.gate(Gate::True, Some(Support::new()));
        circuit.domain(&[Number::ZERO, Number::ONE]);
        circuit.tables.insert(Arc::new([false, true]));
        circuit
    }

    pub fn gate_of(&self, truth: Truth) -> &Gate {
        &self.gates[truth.gate_index()]
    }

    pub fn info(&self, quantity: Quantity) -> &QuantityInfo {
        &self.quantities[quantity.0 as usize]
    }

    /// The values of a quantity, in ascending order.
    pub fn values(&self, quantity: Quantity) -> &Rc<[Number]> {
        &self.domains[self.info(quantity).domain]
    }

    pub fn scale(&self, quantity: Quantity) -> Option<i64> {
        self.scales[self.info(quantity).domain]
    }

    pub fn is_flag(&self, quantity: Quantity) -> bool {
        self.info(quantity).domain == Self::FLAG_DOMAIN
    }

    pub fn table(&self, table: usize) -> &Arc<[bool]> {
        &self.tables[table]
    }

    pub fn results(&self, view: &View) -> &Arc<[u32]> {
        &self.results[view.results]
    }

    fn gate(&mut self, gate: Gate, support: Option<Support>) -> Truth {
        let (index, is_new) = self.gates.insert_full(gate);
        if is_new {
            self.supports.push(support);
            self.work += 8;
        }
        Truth(2 * index as u32)
    }

    fn domain(&mut self, values: &[Number]) -> usize {
        self.domains.get_index_of(values).unwrap_or_else(|| {
            let fits = |scale: &Number| values.iter().all(|value| value.checked_mul(*scale).is_some());
            self.scales.push(
                form::common_denominator(values.iter().copied()).ok().filter(fits).map(Number::numerator),
            );
            self.domains.insert_full(values.into()).0
        })
    }

    fn quantity(&mut self, domain: usize, definition: Definition, view: Option<View>) -> Quantity {
        self.quantities.push(QuantityInfo { domain, definition, view });
        self.work += 8;
        Quantity(self.quantities.len() as u32 - 1)
    }

    /// A new unknown over `values`, which ascend strictly.
    pub fn free(&mut self, values: &[Number]) -> Quantity {
        let domain = self.domain(values);
        self.quantity(domain, Definition::Free, None)
    }

    /// As many new unknowns over `values` as are taken.
    pub fn free_alike(&mut self, values: &[Number]) -> impl Iterator<Item = Quantity> {
        let domain = self.domain(values);
        std::iter::repeat_with(move || self.quantity(domain, Definition::Free, None))
    }

    pub fn free_flag(&mut self) -> Quantity {
        self.quantity(Self::FLAG_DOMAIN, Definition::Free, None)
    }

    /// The truth that a quantity over zero and one is one.
    pub fn is_set(&mut self, flag: Quantity) -> Truth {
        self.table_gate([flag].into_iter().collect(), Self::FLAG_TABLE)
    }

    fn table_gate(&mut self, support: Support, table: usize) -> Truth {
        match (&support[..], support.first().map(|&only| &self.info(only).definition)) {
            ([_], Some(Definition::Indicator(truth))) => *truth,
            _ => self.gate(Gate::Table(support, table), Some(support)),
        }
    }

    /// The truths of which `truth` is the conjunction.
    pub fn conjuncts(&self, truth: Truth) -> impl Iterator<Item = Truth> + use<> {
        let parts = match self.gate_of(truth) {
            Gate::And(parts) if !truth.is_negated() => Some(Rc::clone(parts)),
            _ => None,
        };
        let count = parts.as_ref().map_or(usize::from(truth != Truth::TRUE), |parts| parts.len());
        (0..count).map(move |place| parts.as_ref().map_or(truth, |parts| parts[place]))
    }

    pub fn any(&mut self, parts: impl IntoIterator<Item = Truth>) -> Truth {
        !self.all(parts.into_iter().map(Not::not))
    }

    #[inline]
    pub fn and(&mut self, a: Truth, b: Truth) -> Truth {
        match (a, b) {
            (Truth::TRUE, other) | (other, Truth::TRUE) => other,
            (Truth::FALSE, _) | (_, Truth::FALSE) => Truth::FALSE,
            _ => self.all([a, b]),
        }
    }

    pub fn or(&mut self, a: Truth, b: Truth) -> Truth {
        !self.and(!a, !b)
    }

    pub fn implies(&mut self, a: Truth, b: Truth) -> Truth {
        self.or(!a, b)
    }

    pub fn if_else(&mut self, test: Truth, then: Truth, otherwise: Truth) -> Truth {
        let branches = [self.implies(test, then), self.implies(!test, otherwise)];
        self.all(branches)
    }

    pub fn iff(&mut self, a: Truth, b: Truth) -> Truth {
        let (first, second) = (a.min(b), a.max(b));
        self.if_else(first, second, !second)
    }

    /// Whether the present nodes are joined up, which they are if there are none.
    pub fn connected(&mut self, graph: Graph) -> Truth {
        let is_constant = |truth: &Truth| *truth == Truth::TRUE;
        if !graph
            .nodes
            .iter()
            .map(|node| &node.1)
            .chain(graph.edges.iter().map(|edge| &edge.1))
            .all(is_constant)
        {
            return self.gate(Gate::Connected(Rc::new(graph)), None);
        }
        let neighbours = graph.edges.iter().flat_map(|&([a, b], _)| [(a, b), (b, a)]).into_group_map();
        let mut reached = vec![false; graph.nodes.len()];
        let mut frontier = Vec::from_iter((!reached.is_empty()).then_some(0));
        while let Some(node) = frontier.pop() {
            if !std::mem::replace(&mut reached[node], true) {
                frontier.extend(neighbours.get(&node).into_iter().flatten());
            }
        }
        (!reached.contains(&false)).into()
    }
}
