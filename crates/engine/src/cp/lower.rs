//! Chooses the propagator for each constraint. What depends only on a table or a machine is made once.

use std::sync::Arc;

use clausoku_encodings::model::{Automaton, Constraint, Domain, Literal, Model, Relation, Var};
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::diagram::{Diagram, Layer};
use super::differences::Differences;
use super::globals;
use super::propagator::Propagator;
use super::propagators::{Cage, Connected, Distinct, Linear, Parts, Sum, Supports, Totals, Triple, Tuples};
use super::store::{Atom, Mask, Slot, View, atom, bits, mask_of};

pub(super) enum Lowered {
    /// No two of its atoms share a word.
    Clause(Vec<Atom>),
    /// Two words, each with the number of the supports that it gives the other, and whether they are kept apart.
    Pair([(Slot, u32); 2], bool),
    /// Different words with the same values, which must differ.
    Different(Vec<Slot>),
    Cage(Cage),
    Word(Arc<Diagram>, Vec<View>),
    Propagator(Box<dyn Propagator>),
}

/// The entries of a table or of a function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Entries<'a> {
    Allowed(&'a [bool]),
    Results(&'a [u32]),
}

/// With the sizes of the first two domains.
type Table<'a> = (Entries<'a>, [usize; 2]);

/// What has been made of one machine: its moves on each domain, and its diagram for each word.
#[derive(Default)]
struct Unrolled<'a> {
    moves: IndexMap<&'a Domain, Layer, FxBuildHasher>,
    diagrams: FxHashMap<Vec<(usize, Vec<Mask>)>, Arc<Diagram>>,
}

pub(super) struct Lowering<'a> {
    pub model: &'a Model,
    pub views: &'a [View],
    pub supports: Vec<Supports>,
    pairs: FxHashMap<Table<'a>, ([u32; 2], bool)>,
    /// Clues mostly come in runs with one table, which then need not be hashed.
    last_pair: Option<(Table<'a>, ([u32; 2], bool))>,
    triples: FxHashMap<Table<'a>, Arc<[Mask]>>,
    root: Vec<Mask>,
    machines: FxHashMap<&'a Automaton, Unrolled<'a>>,
}

impl<'a> Lowering<'a> {
    pub fn new(model: &'a Model, views: &'a [View], root: Vec<Mask>) -> Self {
        let (supports, pairs, last_pair, triples, machines) = Default::default();
        Self { model, views, supports, pairs, last_pair, triples, root, machines }
    }

    fn view(&self, var: Var) -> View {
        self.views[var.index()]
    }

    pub fn are_alike(&self, a: Var, b: Var) -> bool {
        let (a, b) = (self.model.domain(a), self.model.domain(b));
        Arc::ptr_eq(a, b) || a == b
    }

    /// The lowering of any constraint but a linear one or a global, which wait until differences are known.
    pub fn plain(&mut self, constraint: &'a Constraint) -> Option<Lowered> {
        Some(match constraint {
            Constraint::Clause(literals) => Lowered::Clause(self.clause(literals)),
            Constraint::Table { vars, allowed } => {
                let size = self.view(vars[vars.len() - 1]).size as usize;
                let row =
                    |row: usize| mask_of(allowed[row * size..][..size].iter().positions(|&entry| entry));
                self.narrow_table(vars, Entries::Allowed(allowed), row)
                    .unwrap_or_else(|| self.propagator(Tuples::Table(self.views_of(vars), allowed.clone())))
            }
            Constraint::Function { inputs, output, results } => {
                let vars = inputs.iter().chain([output]).copied().collect_vec();
                self.narrow_table(&vars, Entries::Results(results), |row| 1 << results[row]).unwrap_or_else(
                    || self.propagator(Tuples::Function(self.views_of(&vars), results.clone())),
                )
            }
            Constraint::AllDifferent(vars)
                if !vars.is_sorted_by(|a, b| a < b) && !vars.iter().all_unique() =>
            {
                Lowered::Clause(vec![])
            }
            Constraint::AllDifferent(vars) => {
                match vars.iter().all(|&var| self.view(var).is_narrow() && self.are_alike(var, vars[0])) {
                    true => Lowered::Different(vars.iter().map(|&var| self.view(var).first).collect()),
                    false => self.propagator(self.distinct(vars)),
                }
            }
            Constraint::Linear { .. } | Constraint::Global(_) => return None,
            Constraint::Connected { nodes, edges } => {
                self.propagator(Connected::new(self.views, nodes, edges))
            }
            Constraint::Partition(partition) => match partition.nodes {
                ..=128 => self.propagator(Parts::<2, 128>::new(self.views, &self.root, partition)),
                _ => self.propagator(Parts::<4, 256>::new(self.views, &self.root, partition)),
            },
            Constraint::Automaton { vars, machine } => self.automaton(vars, machine),
        })
    }

    pub fn linear(
        &self,
        constraint: &Constraint,
        masks: &[Mask],
        differences: &Differences,
    ) -> Option<Lowered> {
        if let Constraint::Global(global) = constraint {
            return Some(Lowered::Propagator(globals::propagator(
                global,
                self.model,
                self.views,
                differences,
            )));
        }
        let Constraint::Linear { terms, relation, bound } = constraint else { return None };
        let cage = || Cage::of_sum(self.model, self.views, differences, terms, *bound);
        if let Some(cage) = (*relation == Relation::Equal).then(cage).flatten() {
            return Some(Lowered::Cage(cage));
        }
        let sum = || Sum::new(self.model, self.views, masks, differences, terms, *bound);
        let totals =
            || Totals::new(self.model, self.views, terms, *bound).map(|totals| self.propagator(totals));
        let exact =
            (*relation == Relation::Equal).then(|| sum().map(|sum| self.propagator(sum)).or_else(totals));
        exact
            .flatten()
            .or_else(|| Some(self.propagator(Linear::new(self.model, self.views, terms, *relation, *bound))))
    }

    fn automaton(&mut self, vars: &[Var], machine: &'a Automaton) -> Lowered {
        if vars.is_empty() {
            let accepts = machine.starts.iter().any(|&start| machine.accepting[start]);
            return if accepts { Lowered::Different(vec![]) } else { Lowered::Clause(vec![]) };
        }
        let Unrolled { moves, diagrams } = self.machines.entry(machine).or_default();
        let letter = |&var: &Var| {
            let (domain, slots) = (self.model.domain(var), self.views[var.index()].slots());
            let entry = moves.entry(domain);
            let number = entry.index();
            entry.or_insert_with(|| Layer::of_machine(machine, domain));
            (number, self.root[slots.start as usize..slots.end as usize].to_vec())
        };
        let word = vars.iter().map(letter).collect();
        let diagram = diagrams.entry(word).or_insert_with_key(|word| {
            let letters = word.iter().map(|(domain, masks)| (&moves[*domain], &masks[..]));
            Diagram::new(machine, &letters.collect_vec()).into()
        });
        let diagram = Arc::clone(diagram);
        Lowered::Word(diagram, self.views_of(vars))
    }

    pub fn distinct(&self, vars: &[Var]) -> Distinct {
        Distinct { vars: vars.iter().map(|&var| (self.view(var), self.model.domain(var).clone())).collect() }
    }

    fn views_of(&self, vars: &[Var]) -> Vec<View> {
        vars.iter().map(|&var| self.view(var)).collect()
    }

    fn propagator(&self, propagator: impl Propagator + 'static) -> Lowered {
        Lowered::Propagator(Box::new(propagator))
    }

    fn clause(&self, literals: &[Literal]) -> Vec<Atom> {
        merged(literals.iter().map(|&literal| atom(self.views, literal)).collect())
    }

    /// A table over at most three different words. `row` gives what the last may take, for each
    /// tuple of the others.
    fn narrow_table(
        &mut self,
        vars: &[Var],
        entries: Entries<'a>,
        row: impl Fn(usize) -> Mask,
    ) -> Option<Lowered> {
        vars.iter().all(|&var| self.view(var).is_narrow()).then_some(())?;
        let size = |place: usize| self.view(vars[place]).size as usize;
        Some(match *vars {
            [only] => Lowered::Clause(vec![Atom { slot: self.view(only).first, mask: row(0) }]),
            [a, b] if a != b => {
                let sizes = [size(0), size(1)];
                let make = || {
                    let (rows, mut columns) = ((0..sizes[0]).map(row).collect_vec(), vec![0; sizes[1]]);
                    for (a, &row) in rows.iter().enumerate() {
                        bits(row).for_each(|b| columns[b] |= 1 << a);
                    }
                    let keeps_apart = rows.iter().enumerate().all(|(place, row)| row >> place & 1 == 0);
                    let first = self.supports.len() as u32;
                    self.supports.push(Supports::new(&rows));
                    self.supports.extend((columns != rows).then(|| Supports::new(&columns)));
                    ([first, self.supports.len() as u32 - 1], keeps_apart)
                };
                let ([from_a, from_b], keeps_apart) = match self.last_pair {
                    Some((table, known)) if table == (entries, sizes) => known,
                    _ => *self.pairs.entry((entries, sizes)).or_insert_with(make),
                };
                self.last_pair = Some(((entries, sizes), ([from_a, from_b], keeps_apart)));
                let pair = [(self.view(a).first, from_a), (self.view(b).first, from_b)];
                Lowered::Pair(pair, keeps_apart && self.are_alike(a, b))
            }
            [a, b, c] => {
                let sizes = [size(0), size(1)];
                let make = || (0..sizes[0] * sizes[1]).map(row).collect();
                let thirds = Arc::clone(self.triples.entry((entries, sizes)).or_insert_with(make));
                self.propagator(Triple { views: [a, b, c].map(|var| self.view(var)), thirds })
            }
            _ => return None,
        })
    }
}

/// The same disjunction, with one atom for each word.
pub(super) fn merged(mut atoms: Vec<Atom>) -> Vec<Atom> {
    atoms.sort_unstable();
    atoms.dedup_by(|later, first| {
        first.mask |= if later.slot == first.slot { later.mask } else { 0 };
        later.slot == first.slot
    });
    atoms
}
