//! What each cell takes in some solution, and in how many; and what is settled of each unknown.
//!
//! Solutions are listed while they are few. Past that, each candidate that they have not settled is
//! assumed in turn. A candidate is reported only from a solution that the judge has accepted.

use std::collections::BTreeMap;
use std::iter::zip;

use clausoku_base::Deadline;
use clausoku_compiler::Readout;
use clausoku_encodings::model::{Literal, Var};
use clausoku_language::puzzle::{Candidates, Fact, Settled};
use clausoku_language::rules::Role;
use itertools::{Either, Itertools};
use rustc_hash::FxHashSet;

use super::settled::{Feature, features};
use crate::compile::{Compiled, Error};

/// For each variable of a cell and each of its places, a number of solutions that it is known to reach.
struct Census<'a> {
    compiled: &'a Compiled,
    deadline: &'a Deadline,
    cap: u64,
    vars: Vec<Var>,
    counts: Vec<Vec<u64>>,
    /// The compared parts of the solutions that were counted.
    seen: FxHashSet<Vec<usize>>,
    /// Literals about unknowns that no solution has made true so far.
    unmet: Vec<Literal>,
}

impl Census<'_> {
    fn add(&mut self, places: &[usize]) -> Result<(), Error> {
        let least = zip(&self.vars, &self.counts).map(|(var, counts)| counts[places[var.index()]]).min();
        let met = self.unmet.extract_if(.., |literal| literal.holds(places)).count();
        if least == Some(0) || met > 0 {
            self.compiled.solution(places, self.deadline)?;
        }
        let compared = self.compiled.compared.iter().map(|var| places[var.index()]);
        let is_new = least < Some(self.cap) && self.seen.insert(compared.collect());
        for (var, counts) in zip(&self.vars, &mut self.counts) {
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
            let var = self.vars[cell];
            if listed < most_listed && self.compiled.compared.contains(&var) {
                continue;
            }
            for place in 0..self.counts[cell].len() {
                let literal = var.takes(place);
                if self.counts[cell][place] == 0 {
                    let Some(places) = oracle.find(&[literal])? else {
                        oracle.settle(!literal);
                        refuted.push(!literal);
                        continue;
                    };
                    self.add(&places)?;
                }
                if self.counts[cell][place] < self.cap {
                    self.counts[cell][place] = self.list(&[&refuted[..], &[literal]].concat(), self.cap)?;
                }
            }
        }
        for literal in self.unmet.clone().into_iter().filter(|_| listed == most_listed) {
            if self.unmet.contains(&literal) {
                match oracle.find(&[literal])? {
                    Some(places) => self.add(&places)?,
                    None => oracle.settle(!literal),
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
        let (vars, counts) = counts.unzip();
        let is_compared = |(_, readout): &(_, &Readout)| {
            let mut vars = Vec::new();
            readout.gather_vars(&mut vars);
            vars.iter().all(|var| self.compared.contains(var))
        };
        let unknowns = self.unknowns(|role| role != Role::Hidden).filter(is_compared);
        let unknowns: Vec<_> = unknowns.map(|(name, readout)| (name.to_owned(), features(readout))).collect();
        let literals =
            unknowns.iter().flat_map(|(_, items)| items).flatten().filter_map(|(_, literal)| *literal);
        let unmet = literals.flat_map(|literal| [literal, !literal]).collect();
        let mut census =
            Census { compiled: self, deadline, cap, vars, counts, seen: FxHashSet::default(), unmet };
        census.finish()?;
        let unmet = FxHashSet::from_iter(census.unmet);
        let settled = |features: Vec<Feature>| {
            let possible = features
                .into_iter()
                .filter(|(_, literal)| literal.is_none_or(|literal| !unmet.contains(&literal)));
            let (surely, perhaps) = possible.partition_map(|(value, literal)| match literal {
                Some(literal) if !unmet.contains(&!literal) => Either::Right(value),
                _ => Either::Left(value),
            });
            Settled { surely, perhaps }
        };
        let unknowns = unknowns
            .into_iter()
            .map(|(name, items)| (name, items.into_iter().map(settled).collect()))
            .collect();
        let counts = BTreeMap::from_iter(zip(census.vars, census.counts));
        fn taken<T>(value: T, count: u64) -> Option<(T, u64)> {
            (count > 0).then_some((value, count))
        }
        let mut found =
            Candidates { cap, digits: [].into(), values: [].into(), shading: [].into(), unknowns };
        for (fact, Literal { var, place, .. }) in self.cell_facts() {
            let count = counts[&var][place as usize];
            match fact {
                Fact::Digit(cell, digit) => found.digits.entry(cell).or_default().extend(taken(digit, count)),
                Fact::Value(cell, value) => found.values.entry(cell).or_default().extend(taken(value, count)),
                Fact::Shade(cell, shade) => {
                    found.shading.entry(cell).or_default().extend(taken(shade, count))
                }
            }
        }
        Ok(found)
    }
}
