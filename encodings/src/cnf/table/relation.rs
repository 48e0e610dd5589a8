//! Allowed tuples as support clauses: given the values of some variables, another takes one of the
//! values that go with them.
//!
//! For two variables, unit propagation gives arc consistency (Gent, "Arc Consistency in SAT", ECAI
//! 2002). With more, the supports of one variable given all others carry the meaning, and the rest
//! only propagate. A repeated variable needs no care, since each clause is true of any allowed tuple.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::listed;
use crate::cnf::builder::{Bit, Builder};
use crate::cnf::choice::Tables;
use crate::cnf::config::Config;
use crate::cnf::domains::Choices;
use crate::cnf::error::Result;

/// The most variables for which each pair gets supports of its own.
const PAIRED_COLUMNS: usize = 4;

/// Bounds the memory spent on not writing a clause twice.
const REMEMBERED_CONFLICTS: usize = 1 << 18;

/// Allowed tuples on their way to clauses.
pub(super) struct Relation<'a> {
    columns: &'a [Choices],
    guard: Bit,
    count: usize,
    /// The tuples one after another, as indices into the columns.
    picks: Vec<u32>,
    /// The clauses that forbid one combination, which supports in several directions would repeat.
    conflicts: FxHashSet<Vec<(usize, usize)>>,
}

impl<'a> Relation<'a> {
    pub fn new(columns: &'a [Choices], guard: Bit) -> Self {
        Self { columns, guard, count: 0, picks: Vec::new(), conflicts: FxHashSet::default() }
    }

    /// Tuples must come in ascending order.
    pub fn allow(&mut self, picks: impl Iterator<Item = usize>) {
        self.count += 1;
        self.picks.extend(picks.map(|pick| pick as u32));
    }

    /// Writes the clauses. The supports of the column `main` are the ones that carry the meaning.
    pub fn write(mut self, main: usize, config: &Config, out: &mut Builder) -> Result {
        if self.count == 0 {
            return out.require(self.guard, []);
        }
        let open = (0..self.columns.len()).filter(|&column| self.columns[column].len() > 1).collect_vec();
        if let [only] = open[..] {
            return self.restrict(only, out);
        }
        let all = self.columns.iter().map(|column| column.len()).fold(1, usize::saturating_mul);
        match config.encodings.tables {
            _ if self.count == all => return Ok(()),
            Tables::Conflicts if all - self.count <= config.listed_tuples => {
                return listed::conflicts(self.columns, &self.picks, self.guard, out);
            }
            Tables::Tuples if self.count <= config.listed_tuples => {
                return listed::selectors(self.columns, &self.picks, self.guard, out);
            }
            _ => {}
        }
        if open.len() <= PAIRED_COLUMNS {
            for (&a, &b) in open.iter().tuple_combinations() {
                self.supports(a, &[b], true, out)?;
                self.supports(b, &[a], true, out)?;
            }
        }
        if open.len() > 2 {
            let main = if open.contains(&main) { main } else { open[0] };
            for &target in &open {
                if target == main || self.count <= config.supported_tuples {
                    let others = open.iter().copied().filter(|&column| column != target).collect_vec();
                    self.supports(target, &others, target == main, out)?;
                }
            }
        }
        Ok(())
    }

    fn restrict(&self, column: usize, out: &mut Builder) -> Result {
        let choices = &self.columns[column];
        let mut allowed = vec![false; choices.len()];
        self.picks.chunks(self.columns.len()).for_each(|tuple| allowed[tuple[column] as usize] = true);
        let bits = |wanted| {
            choices.iter().zip(&allowed).filter(move |&(_, &is)| is == wanted).map(|(choice, _)| choice.bit)
        };
        bits(false).try_for_each(|bit| out.require(self.guard, [!bit]))?;
        // This falsifies the guard as soon as the allowed values are gone.
        if self.guard != Bit::TRUE && bits(false).count() > 1 {
            out.require(self.guard, bits(true))?;
        }
        Ok(())
    }

    /// For each combination of the `given` columns, lists what `target` may take. Combinations that
    /// leave it nothing are forbidden if `complete`, and otherwise passed over.
    fn supports(&mut self, target: usize, given: &[usize], complete: bool, out: &mut Builder) -> Result {
        out.check_deadline()?;
        let columns = self.columns;
        let size = |column: usize| columns[column].len();
        let key =
            |tuple: &[u32]| given.iter().fold(0, |key, &column| key * size(column) + tuple[column] as usize);
        let rows = self.picks.chunks(columns.len()).map(|tuple| (key(tuple), tuple[target] as usize));
        let rows = rows.sorted_unstable().dedup().collect_vec();
        let mut next = 0;
        for row in rows.chunk_by(|a, b| a.0 == b.0) {
            let key = row[0].0;
            if complete {
                (next..key).try_for_each(|key| self.forbid(self.combination(given, key).collect(), out))?;
            }
            next = key + 1;
            match size(target) - row.len() {
                0 => {}
                1 => {
                    let missing = (0..row.len()).find(|&pick| row[pick].1 != pick).unwrap_or(row.len());
                    self.forbid(self.combination(given, key).chain([(target, missing)]).collect(), out)?;
                }
                _ => {
                    let premises =
                        self.combination(given, key).map(|(column, pick)| !columns[column][pick].bit);
                    let supports = row.iter().map(|&(_, pick)| columns[target][pick].bit);
                    out.require(self.guard, premises.chain(supports))?;
                }
            }
        }
        if complete {
            let keys = given.iter().map(|&column| size(column)).product();
            (next..keys).try_for_each(|key| self.forbid(self.combination(given, key).collect(), out))?;
        }
        Ok(())
    }

    /// The columns and choices that `key` stands for.
    fn combination<'g>(
        &self,
        given: &'g [usize],
        mut key: usize,
    ) -> impl Iterator<Item = (usize, usize)> + use<'a, 'g> {
        let columns = self.columns;
        given.iter().rev().map(move |&column| {
            let pick = key % columns[column].len();
            key /= columns[column].len();
            (column, pick)
        })
    }

    fn forbid(&mut self, mut combination: Vec<(usize, usize)>, out: &mut Builder) -> Result {
        combination.sort_unstable();
        if !self.conflicts.contains(&combination) {
            out.require(
                self.guard,
                combination.iter().map(|&(column, pick)| !self.columns[column][pick].bit),
            )?;
            if self.conflicts.len() < REMEMBERED_CONFLICTS {
                self.conflicts.insert(combination);
            }
        }
        Ok(())
    }
}
