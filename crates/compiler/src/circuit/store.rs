//! Holds each node of a circuit once, and builds the simplest ones.

use std::ops::Not;
use std::sync::Arc;

use clausoku_encodings::global::Global;
use clausoku_encodings::model::Automaton;
use clausoku_language::puzzle::Number;
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::form;
use super::form::Form;
use super::nodes::{
    CellPartition, Definition, Distance, Gate, Graph, Quantity, QuantityInfo, Support, Tabulation, Truth,
};
use super::records::{DistinctItems, Route, Selection};
use super::shapes::{ConjunctionKey, MachineKey, PlainComparison, Shape, ShapeKey, TruthShape};
use crate::rewrites::Rewrites;

type Interner<T> = IndexSet<T, FxBuildHasher>;

#[derive(Clone, Default)]
pub(crate) struct Circuit {
    pub(super) gates: Interner<Gate>,
    /// For each gate that depends on few quantities, which those are.
    pub(super) supports: Vec<Option<Support>>,
    pub(super) quantities: Vec<QuantityInfo>,
    pub(super) domains: Interner<Arc<[Number]>>,
    /// For each domain, the least factor that makes all its values integers, if that does not overflow.
    pub(super) scales: Vec<Option<i64>>,
    pub(super) tables: Interner<Arc<[bool]>>,
    pub(super) results: Interner<Arc<[u32]>>,
    pub(super) shapes: FxHashMap<ShapeKey, Arc<Shape>>,
    pub(super) comparisons: FxHashMap<PlainComparison, TruthShape>,
    pub(super) conjunctions: FxHashMap<ConjunctionKey, TruthShape>,
    pub(super) indicators: FxHashMap<Truth, Quantity>,
    /// For a table, the place among the results of the same as zeros and ones.
    pub(super) counted: FxHashMap<usize, usize>,
    pub(super) functions: FxHashMap<(Tabulation, usize), Quantity>,
    pub(super) sums: FxHashMap<Form, Quantity>,
    /// How often each long sum has been compared with an unknown.
    pub(super) compared: FxHashMap<Form, usize>,
    pub(super) spreads: FxHashMap<Form, Form>,
    pub(super) choices: FxHashMap<Vec<(Truth, Form)>, Quantity>,
    /// The quantities that each constraint on letters defines.
    pub(super) defined: FxHashMap<Global<Quantity>, Vec<Quantity>>,
    pub(super) machines: Vec<(MachineKey, Arc<Automaton>)>,
    pub partitions: Vec<Arc<CellPartition>>,
    pub(super) numberings: Interner<Arc<[Form]>>,
    /// For a partition, a numbering and a cell: that no other cell of its part has the same number.
    pub(super) alone: FxHashMap<[usize; 3], Truth>,
    pub(super) selections: FxHashMap<Quantity, Arc<Selection>>,
    /// For each truth that one word precedes another, their letters.
    pub(super) precedences: FxHashMap<Truth, [Vec<Quantity>; 2]>,
    pub(super) routes: Vec<Route>,
    pub(super) distances: FxHashMap<Distance, Quantity>,
    pub distinct_items: Vec<Arc<DistinctItems>>,
    /// Truths that hold in any case, and propagate what the rest does not.
    pub lemmas: Vec<Truth>,
    pub rewrites: Rewrites,
    /// Steps taken so far, against which the work limit is held.
    pub work: u64,
}

impl Circuit {
    pub(super) const FLAG_DOMAIN: usize = 0;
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
        &self.quantities[quantity.index()]
    }

    /// The values of a quantity, in ascending order.
    pub fn values(&self, quantity: Quantity) -> &Arc<[Number]> {
        &self.domains[self.info(quantity).domain]
    }

    pub fn scale(&self, quantity: Quantity) -> Option<i64> {
        self.scales[self.info(quantity).domain]
    }

    pub fn is_flag(&self, quantity: Quantity) -> bool {
        self.info(quantity).domain == Self::FLAG_DOMAIN
    }

    pub fn quantity_count(&self) -> usize {
        self.quantities.len()
    }

    pub fn is_free(&self, quantity: Quantity) -> bool {
        matches!(self.info(quantity).definition, Definition::Free)
    }

    pub fn table(&self, table: usize) -> &Arc<[bool]> {
        &self.tables[table]
    }

    pub fn results(&self, view: &Tabulation) -> &Arc<[u32]> {
        &self.results[view.results]
    }

    pub(super) fn gate(&mut self, gate: Gate, support: Option<Support>) -> Truth {
        let (index, is_new) = self.gates.insert_full(gate);
        if is_new {
            self.supports.push(support);
            self.work += 8;
        }
        Truth::of_gate(index)
    }

    pub(super) fn domain(&mut self, values: &[Number]) -> usize {
        self.domains.get_index_of(values).unwrap_or_else(|| {
            let fits = |scale: &Number| values.iter().all(|value| value.checked_mul(*scale).is_some());
            self.scales.push(
                form::common_denominator(values.iter().copied()).ok().filter(fits).map(Number::numerator),
            );
            self.domains.insert_full(values.into()).0
        })
    }

    pub(super) fn quantity(
        &mut self,
        domain: usize,
        definition: Definition,
        view: Option<Tabulation>,
    ) -> Quantity {
        self.quantities.push(QuantityInfo { domain, definition, view });
        self.work += 8;
        Quantity::at(self.quantities.len() - 1)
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

    pub(super) fn table_gate(&mut self, support: Support, table: usize) -> Truth {
        match (&support[..], support.first().map(|&only| &self.info(only).definition)) {
            ([_], Some(Definition::Indicator(truth))) => *truth,
            _ => self.gate(Gate::Table(support, table), Some(support)),
        }
    }

    /// That three or more quantities with the same scale differ.
    pub fn distinct(&mut self, quantities: &mut [Quantity]) -> Truth {
        if !quantities.is_sorted_by(|a, b| a < b) {
            quantities.sort_unstable();
            if quantities.windows(2).any(|pair| pair[0] == pair[1]) {
                return Truth::FALSE;
            }
        }
        let domain = |&quantity: &Quantity| self.info(quantity).domain;
        if quantities.len() > self.values(quantities[0]).len() && quantities.iter().map(domain).all_equal() {
            return Truth::FALSE;
        }
        self.gate(Gate::AllDifferent(quantities[..].into()), None)
    }

    /// The truths of which `truth` is the conjunction.
    pub fn conjuncts(&self, truth: Truth) -> impl Iterator<Item = Truth> + use<> {
        let parts = match self.gate_of(truth) {
            Gate::And(parts) if !truth.is_negated() => Some(Arc::clone(parts)),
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
            .map(|(_, present)| present)
            .chain(graph.edges.iter().map(|(_, open)| open))
            .all(is_constant)
        {
            return self.gate(Gate::Connected(Arc::new(graph)), None);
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
