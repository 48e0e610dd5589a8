//! What each cell takes in some solution, and in how many.
//!
//! Solutions are listed while they are few. Past that, each candidate that they have not settled is
//! assumed in turn. A candidate is reported only from a solution that the judge has accepted.

use std::collections::BTreeMap;

use clausoku_base::Deadline;
use clausoku_encodings::model::{Literal, Var};
use clausoku_language::puzzle::Candidates;
use rustc_hash::FxHashSet;

use crate::compile::{Compiled, Error};

/// For each variable of a cell and each of its places, a number of solutions that it is known to reach.
struct Census<'a> {
    compiled: &'a Compiled,
    deadline: &'a Deadline,
    cap: u64,
    counts: Vec<(Var, Vec<u64>)>,
    /// The compared parts of the solutions that were counted.
    seen: FxHashSet<Vec<usize>>,
}

impl Census<'_> {
    fn add(&mut self, places: &[usize]) -> Result<(), Error> {
        let least = self.counts.iter().map(|(var, counts)| counts[places[var.index()]]).min();
        if least == Some(0) {
            self.compiled.solution(places, self.deadline)?;
        }
        let compared = self.compiled.compared.iter().map(|var| places[var.index()]);
        let is_new = least < Some(self.cap) && self.seen.insert(compared.collect());
        for (var, counts) in &mut self.counts {
            let count = &mut counts[places[var.index()]];
            *count = (*count + u64::from(is_new)).clamp(1, self.cap);
        }
        Ok(())
    }

    /// Adds up to `most` of the solutions in which `facts` hold, and says how many there were.
    fn list(&mut self, facts: &[Literal], most: u64) -> Result<u64, Error> {
        let mut search = self.compiled.search(facts, &self.compiled.compared, self.deadline)?;
        for found in 0..most {
            let Some(places) = search.next_solution()? else { return Ok(found) };
            self.add(&places)?;
        }
        Ok(most)
    }

    fn finish(&mut self) -> Result<(), Error> {
        let most_listed = self.compiled.options.thresholds.most_listed;
        let listed = self.list(&[], most_listed)?;
        let (mut oracle, mut refuted) = (self.compiled.oracle(self.deadline)?, Vec::new());
        for cell in (0..self.counts.len()).filter(|_| listed > 0) {
            let var = self.counts[cell].0;
            if listed < most_listed && self.compiled.compared.contains(&var) {
                continue;
            }
            for place in 0..self.counts[cell].1.len() {
                let literal = var.takes(place);
                if self.counts[cell].1[place] == 0 {
                    let Some(places) = oracle.find(&[literal])? else {
                        oracle.settle(!literal);
                        refuted.push(!literal);
                        continue;
                    };
                    self.add(&places)?;
                }
                if self.counts[cell].1[place] < self.cap {
                    self.counts[cell].1[place] = self.list(&[&refuted[..], &[literal]].concat(), self.cap)?;
                }
            }
        }
        Ok(())
    }
}

impl Compiled {
    /// The digits, values and shades that some solution has. Solutions are counted for each up to
    /// `cap`, and a cap of 1 is the quickest.
    pub fn candidates(&self, cap: u64, deadline: &Deadline) -> Result<Candidates, Error> {
        let (grounding, cap) = (&self.grounding, cap.max(1));
        let counts = grounding.cell_vars().map(|(_, var)| (var, vec![0; grounding.model.domain(var).len()]));
        let counts = counts.collect();
        let mut census = Census { compiled: self, deadline, cap, counts, seen: FxHashSet::default() };
        census.finish()?;
        let counts = BTreeMap::from_iter(census.counts);
        fn taken<T: Copy>(values: &[T], counts: &[u64]) -> Vec<(T, u64)> {
            values.iter().copied().zip(counts.iter().copied()).filter(|(_, count)| *count > 0).collect()
        }
        Ok(Candidates {
            cap,
            digits: grounding
                .digits
                .iter()
                .map(|&(cell, var)| (cell, taken(grounding.model.domain(var), &counts[&var])))
                .collect(),
            values: grounding
                .values
                .iter()
                .map(|(cell, var, values)| (*cell, taken(values, &counts[var])))
                .collect(),
            shading: grounding
                .shades
                .iter()
                .map(|(cell, var)| (*cell, taken(&[false, true], &counts[var])))
                .collect(),
        })
    }
}
