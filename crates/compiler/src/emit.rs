//! Writes the parts of a circuit that are needed into a constraint model.
//!
//! A gate that is only ever required is posted as it stands. One inside a disjunction gets a
//! literal, tied to it only in the directions that are used (Plaisted and Greenbaum, "A
//! Structure-preserving Clause Form Translation").

use std::collections::VecDeque;
use std::sync::Arc;

use clausoku_base::with_stack;
use clausoku_encodings::global::Global;
use clausoku_encodings::model::{Constraint, Domain, Edge, Literal, Model, Relation, Term, Var};
use clausoku_language::source::Diagnostic;
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::circuit::{Built, Circuit, Definition, Gate, Graph, Quantity, Truth};
use super::lifting::Lifting;
use super::required::RequiredTruths;
use super::rewrites::Rewrite;
use super::{cliques, long_sums, value_sets};

/// A partition, numbers for its cells, and a guard.
type Numbering = (usize, usize, Option<Literal>);

/// The partitions that have been required. They are posted last.
#[derive(Default)]
pub(super) struct Deferred {
    /// Each with its guard and its origin.
    pub partitions: Vec<(usize, Option<Literal>, usize)>,
    /// The cells in whose parts the numbers must differ, and the origin.
    pub distinct: IndexMap<Numbering, (Vec<usize>, usize), FxBuildHasher>,
}

pub(super) struct Emitter {
    pub circuit: Circuit,
    pub model: Model,
    /// Whose constraints are being posted.
    pub origin: usize,
    pub deferred: Deferred,
    pub lifting: Lifting,
    /// By the place of the quantity.
    vars: Vec<Option<Var>>,
    /// By the circuit's own number for each.
    domains: FxHashMap<usize, Domain>,
    /// Variables with the same values share them.
    shared_domains: FxHashSet<Domain>,
    flag_domain: Domain,
    /// For a table and a number of values, whether it says that two places among them differ.
    inequalities: FxHashMap<(usize, usize), bool>,
    /// For each gate that has one, a literal that stands for it.
    literals: FxHashMap<usize, Literal>,
    required: RequiredTruths,
    pending: VecDeque<(Truth, Option<Literal>)>,
    complements: FxHashMap<usize, Arc<[bool]>>,
}

impl Emitter {
    pub fn new(circuit: Circuit) -> Self {
        let flag_domain: Domain = Arc::new([0, 1]);
        Self {
            circuit,
            model: Model::default(),
            origin: 0,
            deferred: Deferred::default(),
            lifting: Lifting::default(),
            vars: Vec::new(),
            domains: FxHashMap::default(),
            shared_domains: FxHashSet::from_iter([Arc::clone(&flag_domain)]),
            flag_domain,
            inequalities: FxHashMap::default(),
            literals: FxHashMap::default(),
            required: RequiredTruths::default(),
            pending: VecDeque::new(),
            complements: FxHashMap::default(),
        }
    }

    /// Requires `truth` where `guard` holds, or everywhere.
    pub fn require(&mut self, truth: Truth, guard: Option<Literal>) {
        if self.required.insert(truth, guard) {
            self.pending.push_back((truth, guard));
        }
    }

    /// Posts all that has been required so far.
    pub fn flush(&mut self) -> Built<()> {
        while let Some((truth, guard)) = self.pending.pop_front() {
            self.post_gate(truth, guard)?;
        }
        Ok(())
    }

    pub fn post(&mut self, constraint: Constraint, guard: Option<Literal>) {
        self.model.post(constraint, guard, self.origin);
    }

    /// The variable of a quantity, if anything has needed one.
    pub fn existing_var(&self, quantity: Quantity) -> Option<Var> {
        self.vars.get(quantity.index()).copied().flatten()
    }

    /// Its values are the quantity's times its scale, or their places where there is no scale.
    #[inline]
    pub fn var(&mut self, quantity: Quantity) -> Var {
        self.existing_var(quantity).unwrap_or_else(|| self.new_var(quantity))
    }

    /// The first variables of some free quantities with one domain, each beside its key.
    pub fn free_vars<K: Copy>(&mut self, quantities: &[(K, Quantity)]) -> Vec<(K, Var)> {
        let Some(&(_, first)) = quantities.first() else { return Vec::new() };
        let domain = self.domain(first);
        self.vars.resize(self.circuit.quantity_count(), None);
        let var = |&(key, quantity): &(K, Quantity)| {
            (key, *self.vars[quantity.index()].insert(self.model.new_var(Arc::clone(&domain))))
        };
        quantities.iter().map(var).collect()
    }

    pub fn new_bool(&mut self) -> Literal {
        self.model.new_var(Arc::clone(&self.flag_domain)).takes(1)
    }

    fn domain(&mut self, quantity: Quantity) -> Domain {
        let number = self.circuit.info(quantity).domain;
        if let Some(domain) = self.domains.get(&number) {
            return Arc::clone(domain);
        }
        let (values, scale) = (self.circuit.values(quantity).iter().zip(0..), self.circuit.scale(quantity));
        let domain: Domain =
            values.map(|(value, place)| scale.map_or(place, |scale| value.times_whole(scale))).collect();
        let domain = self.shared_domains.get(&domain).cloned().unwrap_or(domain);
        self.shared_domains.insert(Arc::clone(&domain));
        self.domains.insert(number, Arc::clone(&domain));
        domain
    }

    fn new_var(&mut self, quantity: Quantity) -> Var {
        if let Some(distance) = self.circuit.as_distance(quantity) {
            let twin = self.circuit.numbered(quantity, distance).expect("places are too small to overflow");
            let var = self.var(twin);
            return self.keep(quantity, var);
        }
        let info = self.circuit.info(quantity).clone();
        let inputs = info
            .view
            .iter()
            .filter(|_| matches!(info.definition, Definition::Function))
            .flat_map(|view| &view.inputs);
        let inputs = inputs.map(|&input| with_stack(|| self.var(input))).collect_vec();
        let domain = self.domain(quantity);
        let var = self.model.new_var(domain);
        self.keep(quantity, var);
        match (info.definition, info.view) {
            (Definition::Function, Some(view)) => {
                let results = Arc::clone(self.circuit.results(&view));
                self.post(Constraint::Function { inputs, output: var, results }, None);
            }
            (Definition::Indicator(truth), _) => {
                self.require(truth, Some(var.takes(1)));
                self.require(!truth, Some(!var.takes(1)));
                self.literals.entry(truth.gate_index()).or_insert(var.takes(1));
            }
            (Definition::Implicit(tie), _) => self.require(tie, None),
            _ => {}
        }
        var
    }

    fn keep(&mut self, quantity: Quantity, var: Var) -> Var {
        self.vars.resize(self.vars.len().max(quantity.index() + 1), None);
        *self.vars[quantity.index()].insert(var)
    }

    /// The literal that `truth` is, if it only says that one quantity has or lacks one value.
    fn plain_literal(&mut self, truth: Truth) -> Option<Literal> {
        let Gate::Table(support, table) = self.circuit.gate_of(truth) else { return None };
        let (&[quantity], table) = (&support[..], self.circuit.table(*table)) else { return None };
        self.circuit.as_distance(quantity).is_none().then_some(())?;
        let only = |wanted: bool| table.iter().positions(|&entry| entry == wanted).exactly_one().ok();
        let (place, positive) =
            only(true).map(|place| (place, true)).or_else(|| only(false).map(|place| (place, false)))?;
        Some(Literal { positive: positive != truth.is_negated(), ..self.var(quantity).takes(place) })
    }

    /// A literal that implies `truth`, and that can be true wherever `truth` holds.
    fn implying(&mut self, truth: Truth) -> Literal {
        self.plain_literal(truth).unwrap_or_else(|| {
            let gate = self.literals.get(&truth.gate_index()).copied().unwrap_or_else(|| {
                let gate = self.new_bool();
                self.literals.insert(truth.gate_index(), gate);
                gate
            });
            let literal = if truth.is_negated() { !gate } else { gate };
            self.require(truth, Some(literal));
            literal
        })
    }

    /// A literal that is true exactly where `truth` holds.
    pub fn equivalent(&mut self, truth: Truth) -> Literal {
        self.implying(!truth);
        self.implying(truth)
    }

    fn post_gate(&mut self, truth: Truth, guard: Option<Literal>) -> Built<()> {
        if let Some(literal) = self.plain_literal(truth) {
            self.post(Constraint::Clause(vec![literal]), guard);
            return Ok(());
        }
        if self.circuit.has_routes()
            && let Some(spelled) = self.circuit.spell_distance(truth)
        {
            self.require(spelled, guard);
            return Ok(());
        }
        if let Some(pair) = self.differing_pair(truth) {
            self.post_all_different(&pair, guard);
            return Ok(());
        }
        match (self.circuit.gate_of(truth).clone(), truth.is_negated()) {
            (Gate::True, false) => {}
            (Gate::True, true) => self.post(Constraint::Clause(vec![]), guard),
            (Gate::And(parts), false) => self.post_conjunction(&parts, guard)?,
            (Gate::Table(support, table), negated) => {
                let plain = self.circuit.table(table);
                let complement = || plain.iter().map(|entry| !entry).collect();
                let allowed = Arc::clone(if negated {
                    self.complements.entry(table).or_insert_with(complement)
                } else {
                    plain
                });
                let vars = support.iter().map(|&quantity| self.var(quantity)).collect();
                self.post(Constraint::Table { vars, allowed }, guard);
            }
            (Gate::And(parts), true) => {
                self.post_disjunction(&parts.iter().map(|&part| !part).collect::<SmallVec<[_; 8]>>(), guard)
            }
            (Gate::Linear { terms, equal, bound }, negated) => {
                let sets = (equal && !negated).then(|| self.lifting.sets(&self.circuit, &terms, bound));
                match (sets.flatten(), self.lifting.linear(&mut self.circuit, truth)?) {
                    (Some(sets), _) => self.post_global(&sets, guard),
                    (_, Some(lifted)) => self.require(lifted.negated_if(negated), guard),
                    _ => self.post_linear(&terms, equal, bound, negated, guard),
                }
            }
            (Gate::AllDifferent(quantities), false) => self.post_distinct(&quantities, guard)?,
            (Gate::AllDifferent(quantities), true) => {
                let same = |(&a, &b): (&Quantity, &Quantity)| self.circuit.equal(&a.into(), &b.into());
                let clashes: Vec<Truth> = quantities.iter().tuple_combinations().map(same).try_collect()?;
                self.post_disjunction(&clashes, guard);
            }
            (Gate::Connected(graph), false) => {
                let nodes = graph.nodes.iter().map(|(_, present)| self.equivalent(*present)).collect();
                let edge = |&(ends, open): &([usize; 2], Truth)| Edge {
                    ends,
                    literal: (open != Truth::TRUE).then(|| self.implying(open)),
                };
                let edges = graph.edges.iter().map(edge).collect();
                self.post(Constraint::Connected { nodes, edges }, guard);
            }
            (Gate::Connected(graph), true) => self.post_disconnected(&graph, guard),
            (Gate::Shows(group, place), negated) => {
                let spelled = self.circuit.spell_shows(&group, place)?;
                self.require(spelled.negated_if(negated), guard);
            }
            (Gate::Global(global), false) => self.post_global(&global, guard),
            (Gate::Global(global), true) => {
                let spelled = self.circuit.spell_global(&global)?;
                self.require(!spelled, guard);
            }
            (Gate::Partition(place), false) => self.deferred.partitions.push((place, guard, self.origin)),
            (Gate::Partition(_), true) => {
                return Err(Diagnostic::new("a choice of partition cannot be denied here"));
            }
            (Gate::DistinctPart { partition, numbers, anchor }, false) => {
                let required = self.deferred.distinct.entry((partition, numbers, guard));
                let (anchors, _) = required.or_insert((vec![], self.origin));
                anchors.push(anchor);
            }
            (Gate::DistinctPart { partition, numbers, anchor }, true) => {
                let spelled = self.circuit.spell_distinct_part(partition, numbers, anchor)?;
                self.require(!spelled, guard);
            }
            (Gate::Automaton(word, machine), false) => {
                let vars = word.iter().map(|&quantity| self.var(quantity)).collect();
                let machine = Arc::clone(self.circuit.machine(machine));
                self.post(Constraint::Automaton { vars, machine }, guard);
            }
            (Gate::Automaton(word, machine), true) => {
                let accepts = self.circuit.some_run_accepts(&word, machine)?;
                self.require(!accepts, guard);
            }
        }
        Ok(())
    }

    fn post_disjunction(&mut self, parts: &[Truth], guard: Option<Literal>) {
        let is_required = |truth| self.required.covers(truth, guard);
        if parts.iter().any(|&part| self.circuit.conjuncts(part).all(is_required)) {
            return;
        }
        if let (None, &[a, b]) = (guard, parts) {
            for (excuse, other) in [(a, b), (b, a)] {
                if let Some(excuse) = self.plain_literal(excuse) {
                    return self.require(other, Some(!excuse));
                }
            }
        }
        let literals = parts.iter().map(|&part| self.implying(part)).collect();
        self.post(Constraint::Clause(literals), guard);
    }

    fn differing_pair(&mut self, truth: Truth) -> Option<[Quantity; 2]> {
        let &Gate::Table(support, table) = self.circuit.gate_of(truth) else { return None };
        let pair @ [a, b]: [Quantity; 2] = support[..].try_into().ok()?;
        if truth.is_negated() || self.circuit.info(a).domain != self.circuit.info(b).domain {
            return None;
        }
        let count = self.circuit.values(a).len();
        let is_inequality = || {
            let mut entries = self.circuit.table(table).iter().enumerate();
            entries.all(|(tuple, &entry)| entry == (tuple % (count + 1) != 0))
        };
        self.inequalities.entry((table, count)).or_insert_with(is_inequality).then_some(pair)
    }

    fn post_conjunction(&mut self, parts: &[Truth], guard: Option<Literal>) -> Built<()> {
        let (mut pairs, mut parts) = (Vec::new(), parts.to_vec());
        if self.circuit.rewrites.has(Rewrite::Lift)
            && let Some(sets) = value_sets::lift(&self.circuit, &mut parts, guard.is_some())
        {
            self.post_global(&sets, guard);
        }
        for part in parts {
            match (self.differing_pair(part), self.circuit.gate_of(part)) {
                (Some(pair), _) => pairs.push(pair),
                (None, Gate::AllDifferent(group)) if !part.is_negated() => {
                    self.post_distinct(&group.clone(), guard)?
                }
                (None, _) => self.require(part, guard),
            }
        }
        cliques::cover(pairs, |group| self.post_all_different(group, guard));
        Ok(())
    }

    fn post_distinct(&mut self, quantities: &[Quantity], guard: Option<Literal>) -> Built<()> {
        self.post_all_different(quantities, guard);
        match self.circuit.pigeonholes(quantities)? {
            Truth::TRUE => {}
            lemma => self.require(lemma, guard),
        }
        Ok(())
    }

    fn post_global(&mut self, global: &Global<Quantity>, guard: Option<Literal>) {
        let global = global.map(|quantity| self.var(quantity));
        self.post(Constraint::Global(global.into()), guard);
    }

    fn post_all_different(&mut self, quantities: &[Quantity], guard: Option<Literal>) {
        let vars = quantities.iter().map(|&quantity| self.var(quantity)).collect();
        self.post(Constraint::AllDifferent(vars), guard);
    }

    fn post_linear(
        &mut self,
        terms: &[(Quantity, i64)],
        equal: bool,
        bound: i64,
        negated: bool,
        guard: Option<Literal>,
    ) {
        let (relation, sign, bound) = match (equal, negated) {
            (true, false) => (Relation::Equal, 1, bound),
            (true, true) => (Relation::NotEqual, 1, bound),
            (false, false) => (Relation::AtMost, 1, bound),
            (false, true) => (Relation::AtMost, -1, -bound - 1),
        };
        let term = |&(quantity, coefficient): &(Quantity, i64)| match self.circuit.is_flag(quantity) {
            true => {
                let is_set = self.circuit.is_set(quantity);
                Term::Indicator(sign * coefficient, self.equivalent(is_set))
            }
            false => Term::Scaled(sign * coefficient, self.var(quantity)),
        };
        let terms = terms.iter().map(term).collect();
        let (terms, bound) = match self.circuit.rewrites.has(Rewrite::Lift) {
            true => long_sums::shortened(&self.model, terms, bound),
            false => (terms, bound),
        };
        self.post(Constraint::Linear { terms, relation, bound }, guard);
    }

    /// The nodes are split into two sides, each with a node present, and no edge that is present crosses.
    fn post_disconnected(&mut self, graph: &Graph, guard: Option<Literal>) {
        let circuit = &mut self.circuit;
        let sides = graph.nodes.iter().map(|_| circuit.free_flag()).collect_vec();
        let sides = sides.into_iter().map(|side| circuit.is_set(side)).collect_vec();
        let mut parts = Vec::new();
        for other_side in [false, true] {
            let there = graph
                .nodes
                .iter()
                .zip(&sides)
                .map(|(node, side)| circuit.and(node.1, side.negated_if(other_side)))
                .collect_vec();
            parts.push(circuit.any(there));
            for &([a, b], open) in &graph.edges {
                let crossing = [
                    open,
                    graph.nodes[a].1,
                    graph.nodes[b].1,
                    sides[a].negated_if(other_side),
                    sides[b].negated_if(!other_side),
                ];
                parts.push(!circuit.all(crossing));
            }
        }
        let split = circuit.all(parts);
        self.require(split, guard);
    }
}
