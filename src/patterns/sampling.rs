//! Random minimal classics, by the three generators of Berthier ("Unbiased Statistics of a CSP: a
//! Controlled-Bias Generator", 2009).
//!
//! Full grids come from a Metropolis chain whose limit is uniform (Liu, "Metropolized Independent
//! Sampling", 1996). A proposal is one random descent of the native search, whose chance is known.

use clausoku_base::Deadline;
use clausoku_encodings::model::Literal;
use clausoku_engine::cp::Step;
use fastrand::Rng;
use itertools::Itertools;

use crate::compile::{Compiled, Error, Options};
use crate::puzzle::Puzzle;

/// The steps of the chain before its first grid, and between two grids that each give a puzzle.
const MIXING: usize = 64;

/// A way of making minimal puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Generator {
    /// Adds random digits that leave a solution until it is unique, and then drops those not needed.
    BottomUp,
    /// Drops from a full grid, in random order, each digit that is not needed.
    TopDown,
    /// Drops digits in random order, and gives up the grid unless the last unique puzzle is minimal.
    ControlledBias,
}

impl Generator {
    /// Every generator by its name.
    pub const NAMED: [(&str, Self); 3] = [
        ("bottom-up", Self::BottomUp),
        ("top-down", Self::TopDown),
        ("controlled-bias", Self::ControlledBias),
    ];
}

/// A minimal puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// Row by row, with `.` for an empty cell.
    pub line: String,
    /// How many givens it has.
    pub clues: usize,
    /// How many attempts it took.
    pub attempts: u64,
}

/// What a controlled-bias puzzle with so many `clues` counts for among all minimal puzzles, up to a
/// common factor: the number of ways to choose its cells.
pub fn unbiasing_weight(cells: usize, clues: usize) -> f64 {
    (0..clues.min(cells.saturating_sub(clues)))
        .map(|chosen| (cells - chosen) as f64 / (chosen + 1) as f64)
        .product()
}

/// A seeded source of minimal puzzles.
#[derive(Debug)]
pub struct Sampler {
    compiled: Compiled,
    rng: Rng,
    /// The chain's grid, and one over the chance that a descent gives it.
    grid: Vec<Literal>,
    odds: f64,
}

impl Sampler {
    /// For grids of this side, with the usual boxes.
    ///
    /// # Errors
    ///
    /// Unless the side is 4, 6, 8 or 9.
    pub fn new(side: usize, seed: u64) -> Result<Self, Error> {
        if ![4, 6, 8, 9].contains(&side) {
            return Err(Error::input("the generators make grids of side 4, 6, 8 or 9"));
        }
        let puzzle = Puzzle::parse("the empty grid", &format!("sudoku {side}x{side}"))?;
        let compiled = Compiled::new(&puzzle, &Options::default(), &Deadline::never())?;
        Ok(Self { compiled, rng: Rng::with_seed(seed), grid: vec![], odds: 0.0 })
    }

    /// The next puzzle. The evaluator has accepted its solution.
    pub fn sample(&mut self, generator: Generator, deadline: &Deadline) -> Result<Sample, Error> {
        let mut attempts = 1;
        let givens = match generator {
            Generator::BottomUp => {
                self.bottom_up(deadline).and_then(|givens| self.minimised(givens, deadline))?
            }
            Generator::TopDown => {
                self.full_grid(MIXING, deadline).and_then(|grid| self.minimised(grid, deadline))?
            }
            Generator::ControlledBias => loop {
                let grid = self.full_grid(if attempts == 1 { MIXING } else { 1 }, deadline)?;
                match self.last_unique(grid, deadline)? {
                    Some(givens) => break givens,
                    None => attempts += 1,
                }
            },
        };
        let grounding = &self.compiled.grounding;
        let digit =
            |var| givens.iter().find(|given| given.var == var).map(|given| i64::from(given.place) + 1);
        let placed = grounding.digits.iter().filter_map(|&(cell, var)| Some((cell, digit(var)?)));
        let puzzle = self.compiled.puzzle.with_more_givens(placed);
        let solution = self.compiled.alike(&puzzle.into(), deadline)?.only_digits(deadline)?;
        solution.ok_or_else(|| Error::internal("a generated puzzle is not unique"))?;
        let symbol = |var| digit(var).map_or(".".into(), |digit| digit.to_string());
        let line = grounding.digit_vars().into_iter().map(symbol).collect();
        Ok(Sample { line, clues: givens.len(), attempts })
    }

    /// How many solutions `facts` leave, up to `most`.
    fn solutions(&self, facts: &[Literal], most: usize, deadline: &Deadline) -> Result<usize, Error> {
        let mut search = self.compiled.problem.search(facts, &self.compiled.compared, deadline)?;
        for found in 0..most {
            if search.advance(u64::MAX, deadline)? != Step::Solution {
                return Ok(found);
            }
        }
        Ok(most)
    }

    /// Whether unique `givens` would have another solution without one of them.
    fn is_needed(&self, givens: &[Literal], index: usize, deadline: &Deadline) -> Result<bool, Error> {
        let mut facts = givens.to_vec();
        facts[index] = !facts[index];
        Ok(self.solutions(&facts, 1, deadline)? == 1)
    }

    /// The chain's grid after so many steps, with its cells in random order.
    fn full_grid(&mut self, steps: usize, deadline: &Deadline) -> Result<Vec<Literal>, Error> {
        for step in 0.. {
            if step >= steps && !self.grid.is_empty() {
                break;
            }
            deadline.check()?;
            let mut search = self.compiled.problem.search(&[], &self.compiled.compared, deadline)?;
            let odds = search.dive(|choices| self.rng.usize(..choices));
            if let Some(odds) = odds.filter(|&odds| self.rng.f64() * self.odds < odds) {
                let places = search.places();
                self.grid = self.compiled.compared.iter().map(|var| var.takes(places[var.index()])).collect();
                self.odds = odds;
            }
        }
        let mut grid = self.grid.clone();
        self.rng.shuffle(&mut grid);
        Ok(grid)
    }

    fn bottom_up(&mut self, deadline: &Deadline) -> Result<Vec<Literal>, Error> {
        let (mut empty, mut givens) = (self.compiled.compared.iter().copied().collect_vec(), Vec::new());
        loop {
            deadline.check()?;
            let cell = self.rng.usize(..empty.len());
            givens.push(empty[cell].takes(self.rng.usize(..self.compiled.puzzle.board.symbols().len())));
            match self.solutions(&givens, 2, deadline)? {
                0 => _ = givens.pop(),
                1 => break,
                _ => _ = empty.swap_remove(cell),
            }
        }
        self.rng.shuffle(&mut givens);
        Ok(givens)
    }

    fn minimised(&self, mut givens: Vec<Literal>, deadline: &Deadline) -> Result<Vec<Literal>, Error> {
        for index in (0..givens.len()).rev() {
            if !self.is_needed(&givens, index, deadline)? {
                givens.remove(index);
            }
        }
        Ok(givens)
    }

    /// The shortest start of `grid` that is unique, if it is minimal. It is found by halving.
    fn last_unique(
        &self,
        mut grid: Vec<Literal>,
        deadline: &Deadline,
    ) -> Result<Option<Vec<Literal>>, Error> {
        let mut loose = 0;
        while loose + 1 < grid.len() {
            let middle = loose.midpoint(grid.len());
            match self.solutions(&grid[..middle], 2, deadline)? {
                1 => grid.truncate(middle),
                _ => loose = middle,
            }
        }
        for index in 0..loose {
            if !self.is_needed(&grid, index, deadline)? {
                return Ok(None);
            }
        }
        Ok(Some(grid))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chain_visits_the_small_grids_evenly() {
        let mut sampler = Sampler::new(4, 1).unwrap();
        let grids = (0..288 * 40)
            .map(|_| sampler.full_grid(4, &Deadline::never()).unwrap().into_iter().sorted().collect_vec());
        let counts = grids.counts();
        let chi_squared: f64 = counts.values().map(|&count| (count as f64 - 40.0).powi(2) / 40.0).sum();
        // With 287 degrees of freedom, one uniform source in 10,000 passes 385.
        assert!(counts.len() == 288 && chi_squared < 385.0, "{chi_squared}");
    }

    #[test]
    fn the_odds_of_descents_add_up_to_the_number_of_grids() {
        let Sampler { compiled, mut rng, .. } = Sampler::new(9, 1).unwrap();
        let descent = |_| {
            compiled
                .problem
                .search(&[], &compiled.compared, &Deadline::never())
                .unwrap()
                .dive(|choices| rng.usize(..choices))
        };
        let mean = (0..10_000).filter_map(descent).sum::<f64>() / 10_000.0;
        assert!((mean / 6.671e21 - 1.0).abs() < 0.1, "{mean:e}");
    }
}
