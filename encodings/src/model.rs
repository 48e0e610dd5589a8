//! Finite-domain variables and the few constraints over them.
//!
//! Every variable ranges over an explicit, sorted list of integers; a Boolean is a variable over
//! `[0, 1]`. Any constraint may carry a guard, and then holds only where the guard is true
//! (half reification: Feydy, Somogyi and Stuckey, "Half Reification and Flattening", CP 2011).
//! A variable may occur more than once in a constraint, and then has one value at all its places.
//!
//! [`Model::satisfied_by`] is the meaning of a model. Every encoding is tested against it.

use std::ops::Not;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::global::Global;

/// A variable of one [`Model`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(u32);

impl Var {
    /// The one with this [`index`](Self::index).
    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    /// Its place in the order of creation, from zero.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal saying that this variable takes the value at `place` in its domain.
    pub fn takes(self, place: usize) -> Literal {
        Literal { var: self, place: place as u32, positive: true }
    }
}

/// The values of a variable: at least one, strictly ascending.
pub type Domain = Arc<[i64]>;

/// The statement that a variable takes, or does not take, one value of its domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    /// The variable spoken of.
    pub var: Var,
    /// The value, by its place in the domain.
    pub place: u32,
    /// True for "takes", false for "does not take".
    pub positive: bool,
}

impl Literal {
    /// Whether it is true when each variable takes the value at `places[var.index()]`.
    #[inline]
    pub fn holds(self, places: &[usize]) -> bool {
        (places[self.var.index()] == self.place as usize) == self.positive
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self { positive: !self.positive, ..self }
    }
}

/// One addend of a linear constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Term {
    /// A coefficient times the value of a variable.
    Scaled(i64, Var),
    /// A coefficient where the literal is true, and zero elsewhere.
    Indicator(i64, Literal),
}

/// How the sum of a linear constraint stands to its bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Relation {
    /// The sum does not exceed the bound.
    AtMost,
    /// The sum is the bound.
    Equal,
    /// The sum is not the bound.
    NotEqual,
}

/// An undirected edge. It is present when both its ends are, and its literal, if any, is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    /// The two nodes, by their places in the list of nodes.
    pub ends: [usize; 2],
    /// What the edge needs besides its ends.
    pub literal: Option<Literal>,
}

/// A nondeterministic finite automaton over integers. Its states are numbered from zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Automaton {
    /// For each state, whether a word may end there.
    pub accepting: Vec<bool>,
    /// The states in which a word may begin.
    pub starts: Vec<usize>,
    /// For each state, the values that it can read, each with a state that this leads to.
    pub moves: Vec<Vec<(i64, usize)>>,
}

/// Nodes cut into parts: the groups that are joined by the edges whose literals are true.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Partition {
    /// How many nodes there are: at most [`Partition::MOST_NODES`].
    pub nodes: usize,
    /// Two different nodes, and a literal that is true exactly when they share a part.
    pub edges: Vec<([usize; 2], Literal)>,
    /// The same for nodes that no edge joins directly.
    pub pairs: Vec<([usize; 2], Literal)>,
    /// How many nodes each part has, if that is fixed. It is not zero.
    pub size: Option<usize>,
    /// Empty, or a variable for each node, of which those in one part differ. They all have the same
    /// domain, of at most [`Partition::MOST_VALUES`] values.
    pub distinct: Vec<Var>,
}

impl Partition {
    /// The limit on [`nodes`](Self::nodes).
    pub const MOST_NODES: usize = 256;
    /// The limit on the domain of [`distinct`](Self::distinct).
    pub const MOST_VALUES: usize = 64;
}

/// A condition on some variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constraint {
    /// At least one literal is true. The empty clause is false.
    Clause(Vec<Literal>),
    /// The values of the variables form an allowed tuple.
    Table {
        /// At least one variable.
        vars: Vec<Var>,
        /// One entry a tuple of places, with the last variable running fastest.
        allowed: Arc<[bool]>,
    },
    /// One variable is a tabulated function of others.
    Function {
        /// At least one variable.
        inputs: Vec<Var>,
        /// The result.
        output: Var,
        /// The place of the result in its domain, for each tuple of inputs in the order of a table.
        results: Arc<[u32]>,
    },
    /// No two of the variables have the same value. Their domains may differ.
    AllDifferent(Vec<Var>),
    /// A sum compares with a constant. No partial sum, nor its distance to the bound, exceeds 2^62.
    Linear {
        /// The addends.
        terms: Vec<Term>,
        /// The comparison.
        relation: Relation,
        /// The constant.
        bound: i64,
    },
    /// The present nodes are all joined by present edges. It holds when no node is present.
    Connected {
        /// Whether each node is present.
        nodes: Vec<Literal>,
        /// The edges that may be present.
        edges: Vec<Edge>,
    },
    /// The machine accepts the values of the variables, read in order.
    Automaton {
        /// The word.
        vars: Vec<Var>,
        /// What reads it.
        machine: Arc<Automaton>,
    },
    /// The literals describe a partition into connected parts.
    Partition(Arc<Partition>),
    /// One of the constraints on a list of variables with one domain.
    Global(Arc<Global<Var>>),
}

/// A constraint as it stands in a model.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Posted {
    /// What is required.
    pub constraint: Constraint,
    /// If given, nothing is required where it is false.
    pub guard: Option<Literal>,
    /// The caller's number for whatever asked for the constraint. Sizes are reported by it.
    pub origin: usize,
}

impl Posted {
    /// The variables that it speaks of, its guard's among them. Some may come more than once.
    pub fn vars(&self) -> impl Iterator<Item = Var> {
        let (mut plain, mut literals, mut terms, mut edges): (&[Var], &[Literal], &[Term], &[Edge]) =
            Default::default();
        let (mut result, mut pairs): (_, [&[_]; 2]) = Default::default();
        let mut others: [&[Var]; 2] = Default::default();
        match &self.constraint {
            Constraint::Global(global) => [plain, others[0], others[1]] = global.parts(),
            Constraint::Clause(members) => literals = members,
            Constraint::Table { vars, .. }
            | Constraint::AllDifferent(vars)
            | Constraint::Automaton { vars, .. } => plain = vars,
            Constraint::Function { inputs, output, .. } => (plain, result) = (inputs, Some(*output)),
            Constraint::Linear { terms: addends, .. } => terms = addends,
            Constraint::Connected { nodes, edges: links } => (literals, edges) = (nodes, links),
            Constraint::Partition(partition) => {
                (plain, pairs) = (&partition.distinct, [&partition.edges[..], &partition.pairs])
            }
        }
        let literals = literals.iter().chain(edges.iter().flat_map(|edge| &edge.literal)).chain(&self.guard);
        let literals = literals.chain(pairs.into_iter().flatten().map(|(_, same)| same));
        let terms = terms.iter().map(|&(Term::Scaled(_, var) | Term::Indicator(_, Literal { var, .. }))| var);
        let plain = plain.iter().chain(others.into_iter().flatten()).copied();
        plain.chain(result).chain(literals.map(|literal| literal.var)).chain(terms)
    }

    /// The same constraint on other variables, which have the same domains.
    fn renamed(&self, to: impl Fn(Var) -> Var + Copy) -> Self {
        let literal = move |literal: &Literal| Literal { var: to(literal.var), ..*literal };
        let each = |vars: &[Var]| vars.iter().copied().map(to).collect();
        let pairs = |pairs: &[([usize; 2], Literal)]| {
            pairs.iter().map(|(ends, same)| (*ends, literal(same))).collect()
        };
        let mut constraint = self.constraint.clone();
        match &mut constraint {
            Constraint::Clause(literals) => *literals = literals.iter().map(literal).collect(),
            Constraint::Table { vars, .. }
            | Constraint::AllDifferent(vars)
            | Constraint::Automaton { vars, .. } => *vars = each(vars),
            Constraint::Function { inputs, output, .. } => (*inputs, *output) = (each(inputs), to(*output)),
            Constraint::Linear { terms, .. } => {
                for Term::Scaled(_, var) | Term::Indicator(_, Literal { var, .. }) in terms {
                    *var = to(*var);
                }
            }
            Constraint::Connected { nodes, edges } => {
                *nodes = nodes.iter().map(literal).collect();
                edges.iter_mut().for_each(|edge| edge.literal = edge.literal.as_ref().map(literal));
            }
            Constraint::Partition(partition) => {
                let Partition { edges, pairs: others, distinct, .. } = Arc::make_mut(partition);
                (*edges, *others, *distinct) = (pairs(edges), pairs(others), each(distinct));
            }
            Constraint::Global(global) => *global = global.map(to).into(),
        }
        Self { constraint, guard: self.guard.as_ref().map(literal), origin: self.origin }
    }
}

/// Variables and the constraints on them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Model {
    domains: Vec<Domain>,
    constraints: Vec<Posted>,
}

impl Model {
    /// Adds a variable.
    ///
    /// # Panics
    /// If the domain is empty or does not ascend strictly.
    pub fn new_var(&mut self, domain: Domain) -> Var {
        let is_checked = self.domains.last().is_some_and(|last| Arc::ptr_eq(last, &domain));
        assert!(
            is_checked || (!domain.is_empty() && domain.is_sorted_by(|a, b| a < b)),
            "a domain must ascend strictly"
        );
        self.domains.push(domain);
        Var(self.domains.len() as u32 - 1)
    }

    /// Adds a variable over `[0, 1]`, and returns the literal that it is 1.
    pub fn new_bool(&mut self) -> Literal {
        self.new_var(Arc::new([0, 1])).takes(1)
    }

    /// Requires `constraint` wherever `guard` is true, or everywhere if there is none.
    pub fn post(&mut self, constraint: Constraint, guard: Option<Literal>, origin: usize) {
        self.constraints.push(Posted { constraint, guard, origin });
    }

    /// The same variables, with no constraints.
    pub fn unconstrained(&self) -> Self {
        Self { domains: self.domains.clone(), constraints: vec![] }
    }

    /// A model of just these constraints on variables of this one. Its variables are the `leading` ones in
    /// that order, and then the others that the constraints have.
    pub fn part(&self, leading: &[Var], constraints: &[Posted]) -> Self {
        let vars =
            leading.iter().copied().chain(constraints.iter().flat_map(Posted::vars)).unique().collect_vec();
        let places: FxHashMap<Var, usize> = vars.iter().copied().zip(0..).collect();
        Self {
            domains: vars.iter().map(|&var| self.domain(var).clone()).collect(),
            constraints: constraints
                .iter()
                .map(|posted| posted.renamed(|var| Var::at(places[&var])))
                .collect(),
        }
    }

    /// All variables, in order of creation.
    pub fn vars(&self) -> impl ExactSizeIterator<Item = Var> + Clone + use<> {
        (0..self.domains.len() as u32).map(Var)
    }

    /// The values that `var` may take.
    pub fn domain(&self, var: Var) -> &Domain {
        &self.domains[var.index()]
    }

    /// All constraints, in order of posting.
    pub fn constraints(&self) -> &[Posted] {
        &self.constraints
    }

    /// Whether every constraint holds when each variable takes the value at `places[var.index()]`.
    pub fn satisfied_by(&self, places: &[usize]) -> bool {
        let assignment = Assignment { model: self, places };
        self.constraints
            .iter()
            .all(|posted| !assignment.allows(posted.guard) || assignment.satisfies(&posted.constraint))
    }
}

struct Assignment<'a> {
    model: &'a Model,
    places: &'a [usize],
}

impl Assignment<'_> {
    fn value(&self, var: Var) -> i64 {
        self.model.domain(var)[self.places[var.index()]]
    }

    fn holds(&self, literal: Literal) -> bool {
        literal.holds(self.places)
    }

    fn allows(&self, condition: Option<Literal>) -> bool {
        condition.is_none_or(|literal| self.holds(literal))
    }

    fn tuple(&self, vars: &[Var]) -> usize {
        vars.iter().fold(0, |tuple, &var| tuple * self.model.domain(var).len() + self.places[var.index()])
    }

    fn satisfies(&self, constraint: &Constraint) -> bool {
        match constraint {
            Constraint::Clause(literals) => literals.iter().any(|&literal| self.holds(literal)),
            Constraint::Table { vars, allowed } => allowed[self.tuple(vars)],
            Constraint::Function { inputs, output, results } => {
                results[self.tuple(inputs)] as usize == self.places[output.index()]
            }
            Constraint::AllDifferent(vars) => vars.iter().map(|&var| self.value(var)).all_unique(),
            Constraint::Linear { terms, relation, bound } => {
                let addend = |term: &Term| match *term {
                    Term::Scaled(coefficient, var) => coefficient * self.value(var),
                    Term::Indicator(coefficient, literal) => coefficient * i64::from(self.holds(literal)),
                };
                let sum: i64 = terms.iter().map(addend).sum();
                match relation {
                    Relation::AtMost => sum <= *bound,
                    Relation::Equal => sum == *bound,
                    Relation::NotEqual => sum != *bound,
                }
            }
            Constraint::Connected { nodes, edges } => self.connects(nodes, edges),
            Constraint::Partition(partition) => self.is_partition(partition),
            Constraint::Global(global) => {
                global.map(|var| self.places[var.index()]).holds(self.model.domain(global.parts()[0][0]))
            }
            Constraint::Automaton { vars, machine } => {
                let step = |states: Vec<usize>, &var: &Var| {
                    let moves = states.iter().flat_map(|&state| &machine.moves[state]);
                    moves.filter(|(value, _)| *value == self.value(var)).map(|(_, to)| *to).unique().collect()
                };
                vars.iter().fold(machine.starts.clone(), step).iter().any(|&state| machine.accepting[state])
            }
        }
    }

    fn is_partition(&self, Partition { nodes, edges, pairs, size, distinct }: &Partition) -> bool {
        let mut parts = (0..*nodes).collect_vec();
        for &([a, b], _) in edges.iter().filter(|(_, same)| self.holds(*same)) {
            let (old, new) = (parts[a], parts[b]);
            parts.iter_mut().filter(|part| **part == old).for_each(|part| *part = new);
        }
        edges.iter().chain(pairs).all(|&([a, b], same)| self.holds(same) == (parts[a] == parts[b]))
            && size.is_none_or(|size| parts.iter().counts().values().all(|&count| count == size))
            && distinct.iter().zip(&parts).map(|(&var, part)| (self.value(var), part)).all_unique()
    }

    fn connects(&self, nodes: &[Literal], edges: &[Edge]) -> bool {
        let mut unreached = nodes.iter().map(|&node| self.holds(node)).collect_vec();
        let mut frontier = Vec::from_iter(unreached.iter().position(|&present| present));
        while let Some(node) = frontier.pop() {
            unreached[node] = false;
            let open = edges.iter().filter(|edge| edge.ends.contains(&node) && self.allows(edge.literal));
            frontier.extend(open.flat_map(|edge| edge.ends).filter(|&end| unreached[end]));
        }
        !unreached.contains(&true)
    }
}
