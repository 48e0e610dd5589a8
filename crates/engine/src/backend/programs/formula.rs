//! The clauses given so far, kept for solvers that must be told them again or cannot be trusted.

use std::fmt;
use std::io::{self, BufWriter, Write};

use clausoku_base::Deadline;
use fastrand::Rng;

use crate::backend::loading::Timed;
use crate::backend::solver::{Assignment, Lit};

const SHUFFLED_TOGETHER: usize = 1 << 16;

#[derive(Debug, Default)]
pub(super) struct Formula {
    variables: usize,
    literals: Vec<Lit>,
    /// Where each clause ends in `literals`.
    ends: Vec<usize>,
}

impl Formula {
    pub fn add_clause(&mut self, clause: &[Lit]) {
        self.literals.extend_from_slice(clause);
        self.ends.push(self.literals.len());
        self.variables = self.variables.max(variables_in(clause));
    }

    /// One more than the highest variable of the clauses and the assumptions.
    pub fn variables_under(&self, assumptions: &[Lit]) -> usize {
        self.variables.max(variables_in(assumptions))
    }

    pub fn clause_count(&self) -> usize {
        self.ends.len()
    }

    fn clauses_from(&self, first: usize) -> impl Iterator<Item = &[Lit]> {
        (first..self.ends.len()).map(|index| {
            let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
            &self.literals[start..self.ends[index]]
        })
    }

    /// Writes the clauses from `first` on, a line each. Any `seed` but 0 shuffles them, which varies the search
    /// of a solver that takes no seed.
    pub fn write_clauses(
        &self,
        first: usize,
        seed: u64,
        out: impl Write,
        deadline: &Deadline,
    ) -> io::Result<()> {
        let (mut out, mut rng) = (BufWriter::new(Timed { out, deadline }), Rng::with_seed(seed));
        let (mut clauses, mut batch) = (self.clauses_from(first).peekable(), Vec::new());
        while clauses.peek().is_some() {
            batch.extend(clauses.by_ref().take(SHUFFLED_TOGETHER));
            if seed != 0 {
                rng.shuffle(&mut batch);
            }
            batch.drain(..).try_for_each(|clause| writeln!(out, "{}", Dimacs(clause)))?;
        }
        out.flush()
    }

    /// Every clause, then each assumption as a unit clause.
    pub fn clauses_under<'a>(&'a self, assumptions: &'a [Lit]) -> impl Iterator<Item = &'a [Lit]> {
        self.clauses_from(0).chain(assumptions.chunks(1))
    }

    /// Refuses a model that breaks a clause or an assumption, in words that follow a solver's name.
    pub fn check(&self, assumptions: &[Lit], model: &Assignment) -> Result<(), String> {
        let broken = |clause: &[Lit]| !clause.iter().any(|&literal| model.value(literal));
        match self.clauses_under(assumptions).position(broken) {
            Some(index) => Err(format!("gave a model that breaks clause {}", index + 1)),
            None => Ok(()),
        }
    }
}

fn variables_in(literals: &[Lit]) -> usize {
    literals.iter().map(|literal| literal.vidx() + 1).max().unwrap_or(0)
}

/// Literals as DIMACS writes them, with the closing 0.
pub(super) struct Dimacs<'a>(pub &'a [Lit]);

impl fmt::Display for Dimacs<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|literal| write!(f, "{} ", literal.to_ipasir()))?;
        f.write_str("0")
    }
}
