//! Lifts what depends only on which values a group of letters shows into the list of sets that it allows.
//!
//! Such a truth is worked out on all sets at once, as a column with a bit for each. The list gives a
//! propagator the whole of a rule such as a renban's, of which clauses would each see a part.

use std::sync::Arc;

use clausoku_encodings::global::{Global, MOST_PLACES};
use rustc_hash::FxHashMap;

use super::circuit::{Circuit, Definition, Gate, Quantity, Truth};

/// The most values that the letters may have.
const MOST_VALUES: usize = 16;

/// With more sets than this to try on each run, the clauses do better.
const MOST_SETS: usize = 160;

/// The most words that the columns of one lifting may take.
const MOST_WORDS: usize = 1 << 19;

/// The deepest nesting of gates that is followed.
const DEEPEST: usize = 12;

type Group = Arc<[Quantity]>;

/// The constraint that says as much as some of `parts`, which are taken out. They are all required together.
pub(super) fn lift(circuit: &Circuit, parts: &mut Vec<Truth>, is_guarded: bool) -> Option<Global<Quantity>> {
    let is_compound = |part: &Truth| !matches!(circuit.gate_of(*part), Gate::Shows(..));
    let group =
        parts.iter().copied().filter(is_compound).find_map(|part| first_group(circuit, part, DEEPEST))?;
    let places = circuit.values(group[0]).len();
    let keeps_apart = |part: &Truth| {
        !part.is_negated()
            && matches!(circuit.gate_of(*part), Gate::AllDifferent(letters) if **letters == **group)
    };
    let differ = parts.iter().any(keeps_apart);
    (places <= MOST_VALUES && group.len() <= MOST_PLACES && (differ || !is_guarded)).then_some(())?;
    let sizes = if differ { group.len() } else { 1 }..=group.len();
    let sets = Vec::from_iter((0..1u64 << places).filter(|set| sizes.contains(&(set.count_ones() as usize))));
    let mut columns = Columns {
        circuit,
        group,
        width: sets.len().div_ceil(64),
        sets,
        words: vec![],
        starts: Default::default(),
    };
    let (mut allowed, mut rest) = (vec![!0; columns.width], Vec::new());
    for &part in parts.iter() {
        match columns.start(part, DEEPEST) {
            Some(start) => columns.conjoin(&mut allowed, start, part),
            None => rest.push(part),
        }
    }
    let sets = columns.sets.iter().enumerate().filter(|&(row, _)| allowed[row / 64] >> (row % 64) & 1 == 1);
    let sets = Vec::from_iter(sets.map(|(_, &set)| set).take(MOST_SETS + 1));
    (rest.len() < parts.len() && sets.len() <= MOST_SETS).then(|| {
        *parts = rest;
        Global::Sets { letters: group.to_vec(), sets }
    })
}

/// What a flag stands for.
fn indicated(circuit: &Circuit, quantity: Quantity) -> Option<Truth> {
    if let Definition::Indicator(truth) = circuit.info(quantity).definition { Some(truth) } else { None }
}

/// The only group that a truth could depend on, from a look at its first part.
fn first_group(circuit: &Circuit, truth: Truth, depth: usize) -> Option<&Group> {
    let inner = match circuit.gate_of(truth) {
        Gate::Shows(group, _) => return Some(group),
        Gate::And(parts) => parts[0],
        Gate::Linear { terms, .. } => indicated(circuit, terms[0].0)?,
        Gate::Table(support, _) => indicated(circuit, support[0])?,
        _ => return None,
    };
    first_group(circuit, inner, depth.checked_sub(1)?)
}

struct Columns<'a> {
    circuit: &'a Circuit,
    group: &'a Group,
    /// The set of each row.
    sets: Vec<u64>,
    width: usize,
    words: Vec<u64>,
    /// Where the column of each gate starts, unless it depends on more than the set.
    starts: FxHashMap<usize, Option<usize>>,
}

impl Columns<'_> {
    fn conjoin(&self, column: &mut [u64], start: usize, truth: Truth) {
        let sign = if truth.is_negated() { !0 } else { 0 };
        column.iter_mut().zip(&self.words[start..]).for_each(|(word, part)| *word &= part ^ sign);
    }

    fn start(&mut self, truth: Truth, depth: usize) -> Option<usize> {
        if let Some(&known) = self.starts.get(&truth.gate_index()) {
            return known;
        }
        let column = self.column(truth, depth.checked_sub(1)?).filter(|_| self.words.len() < MOST_WORDS);
        let start = column.is_some().then_some(self.words.len());
        self.words.extend(column.unwrap_or_default());
        self.starts.insert(truth.gate_index(), start);
        start
    }

    /// The column of a truth's gate, without its sign.
    fn column(&mut self, truth: Truth, depth: usize) -> Option<Vec<u64>> {
        let circuit = self.circuit;
        Some(match circuit.gate_of(truth) {
            Gate::Shows(group, place) if group == self.group => {
                packed(&self.sets, |set| set >> place & 1 == 1)
            }
            Gate::And(parts) => {
                let mut column = vec![!0; self.width];
                for &part in parts.iter() {
                    let start = self.start(part, depth)?;
                    self.conjoin(&mut column, start, part);
                }
                column
            }
            Gate::Linear { terms, equal, bound } => {
                let sums = self.sums(terms.iter().copied(), depth)?;
                packed(&sums, |sum| sum == *bound || (!equal && sum < *bound))
            }
            Gate::Table(support, table) => {
                let tuples = self.sums(support.iter().rev().copied().zip([1, 2, 4]), depth)?;
                packed(&tuples, |tuple| circuit.table(*table)[tuple as usize])
            }
            _ => return None,
        })
    }

    /// For each row, the sum of the weights of the flags that are set.
    fn sums(&mut self, terms: impl Iterator<Item = (Quantity, i64)>, depth: usize) -> Option<Vec<i64>> {
        let mut sums = vec![0; self.sets.len()];
        for (flag, weight) in terms {
            let truth = indicated(self.circuit, flag)?;
            let start = self.start(truth, depth)?;
            for (row, sum) in sums.iter_mut().enumerate() {
                *sum += weight
                    * i64::from((self.words[start + row / 64] >> (row % 64) & 1 == 1) != truth.is_negated());
            }
        }
        Some(sums)
    }
}

fn packed<T: Copy>(rows: &[T], test: impl Fn(T) -> bool) -> Vec<u64> {
    rows.chunks(64)
        .map(|rows| rows.iter().rev().fold(0, |word, &row| word << 1 | u64::from(test(row))))
        .collect()
}
