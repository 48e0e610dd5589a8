//! Splits the solutions into cubes, so that a solver never holds more than a few hundred blocking clauses.
//!
//! A cube allows each compared variable a range of places. The current cube and those that wait are
//! disjoint, and hold every solution that has not been found. Each remembers the found ones inside it.
//! No more wait than there are values of compared variables, however many solutions there are.

use std::ops::Range;

use clausoku_encodings::model::{Literal, Model, Var};
use itertools::Itertools;

pub struct Cubes {
    /// The compared variables, each with its number of values.
    vars: Vec<(Var, usize)>,
    /// How many solutions fill a cube.
    capacity: usize,
    current: Cube,
    waiting: Vec<Cube>,
}

/// Both the ranges and each solution have an entry for each compared variable.
struct Cube {
    ranges: Vec<Range<usize>>,
    found: Vec<Vec<usize>>,
}

impl Cubes {
    pub fn new(model: &Model, compared: &[Var], capacity: usize) -> Self {
        let vars = compared.iter().map(|&var| (var, model.domain(var).len())).collect_vec();
        let whole = Cube { ranges: vars.iter().map(|&(_, size)| 0..size).collect(), found: Vec::new() };
        Self { vars, capacity, current: whole, waiting: Vec::new() }
    }

    /// Notes a solution in the cube that has it, if that is not finished, and gives the clause that forbids it.
    pub fn record(&mut self, places: &[usize]) -> Vec<Literal> {
        let solution = self.vars.iter().map(|(var, _)| places[var.index()]).collect_vec();
        let clause = self.blocking(&solution);
        let has_it =
            |cube: &&mut Cube| cube.ranges.iter().zip(&solution).all(|(range, place)| range.contains(place));
        if let Some(cube) = [&mut self.current].into_iter().chain(&mut self.waiting).find(has_it) {
            cube.found.push(solution);
        }
        clause
    }

    /// If the current cube is full, goes on with one half of it and says so.
    pub fn split_if_full(&mut self) -> bool {
        let full = self.current.found.len() >= self.capacity;
        let Some((column, border)) = full.then(|| self.current.best_border()).flatten() else { return false };
        let found = self.current.found.extract_if(.., |solution| solution[column] >= border).collect();
        let mut upper = Cube { ranges: self.current.ranges.clone(), found };
        (self.current.ranges[column].end, upper.ranges[column].start) = (border, border);
        self.waiting.push(upper);
        true
    }

    /// Leaves the current cube, which has no more solutions, and says whether there is another.
    pub fn advance(&mut self) -> bool {
        self.waiting.pop().map(|next| self.current = next).is_some()
    }

    /// The clauses that leave just the new solutions of the current cube.
    pub fn clauses(&self) -> impl Iterator<Item = Vec<Literal>> {
        let outside = self.vars.iter().zip(&self.current.ranges).flat_map(|(&(var, size), range)| {
            (0..range.start).chain(range.end..size).map(move |place| vec![!var.takes(place)])
        });
        outside.chain(self.current.found.iter().map(|solution| self.blocking(solution)))
    }

    fn blocking(&self, solution: &[usize]) -> Vec<Literal> {
        self.vars.iter().zip(solution).map(|((var, _), &place)| !var.takes(place)).collect()
    }
}

impl Cube {
    /// The column and the place from which on come most nearly half of the solutions found.
    fn best_border(&self) -> Option<(usize, usize)> {
        let borders = (0..self.ranges.len()).flat_map(|column| {
            let places = self.found.iter().map(|solution| solution[column]).sorted_unstable();
            let steps = places.tuple_windows().zip(1usize..).filter(|((low, high), _)| low != high);
            steps.map(move |((_, high), below)| (self.found.len().abs_diff(2 * below), column, high))
        });
        borders.min().map(|(_, column, border)| (column, border))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_solution_comes_once_and_few_are_remembered() {
        let mut model = Model::default();
        let vars = [2, 150, 1, 7].map(|size| model.new_var((0..size).collect()));
        let mut rng = fastrand::Rng::with_seed(1);
        let all = vars.iter().map(|&var| 0..model.domain(var).len()).multi_cartesian_product();
        let mut solutions = all.filter(|_| rng.bool()).collect_vec();
        rng.shuffle(&mut solutions);
        let (mut cubes, mut found) = (Cubes::new(&model, &vars, 24), Vec::new());
        loop {
            let clauses = cubes.clauses().collect_vec();
            let is_new = |places: &&Vec<usize>| {
                clauses.iter().all(|clause| clause.iter().any(|literal| literal.holds(places)))
            };
            let is_split = solutions.iter().filter(is_new).any(|places| {
                found.push(places.clone());
                cubes.record(places);
                assert!(cubes.current.found.len() <= 2 * cubes.capacity && cubes.waiting.len() < 12);
                cubes.split_if_full()
            });
            // Another search may find a solution in any cube.
            if rng.u8(..6) == 0
                && let Some(places) = solutions.iter().rfind(|places| !found.contains(places))
            {
                cubes.record(places);
                found.push(places.clone());
            }
            if !is_split && !cubes.advance() {
                break;
            }
        }
        assert!(found.iter().sorted().eq(solutions.iter().sorted()));
    }
}
