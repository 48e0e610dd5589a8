//! A puzzle cut into cubes: parts that share no solution and have them all between them.

use clausoku_base::Deadline;
use clausoku_encodings::model::Literal;
use clausoku_engine::Fact;

use crate::compile::{Compiled, Error};
use crate::verdicts::{Count, Uniqueness};

const MOST_CUBES: usize = 100_000;

impl Compiled {
    pub(super) fn cubes(&self, count: usize, deadline: &Deadline) -> Result<Vec<Vec<Literal>>, Error> {
        if !(1..=MOST_CUBES).contains(&count) {
            return Err(Error::input(format!("there can be from 1 to {MOST_CUBES} cubes")));
        }
        let cubes = self.problem.cubes(count, &self.compared, deadline)?;
        cubes.ok_or_else(|| Error::input(format!("this puzzle is too small for {count} cubes")))
    }

    /// The puzzle with only the solutions of one cube of so many. `cube` counts from 1, as the lines
    /// of [`export_cubes`](Self::export_cubes) do. Its verdicts and counts are about that cube alone.
    ///
    /// # Errors
    ///
    /// If there is no such cube.
    pub fn within_cube(&self, cube: usize, count: usize, deadline: &Deadline) -> Result<Cube, Error> {
        let cubes = self.cubes(count, deadline)?;
        let literals = cube.checked_sub(1).and_then(|place| cubes.get(place));
        let literals =
            literals.ok_or_else(|| Error::input(format!("the cubes are numbered from 1 to {count}")))?;
        let (mut narrowed, origin) = (self.clone(), self.problem.derived);
        narrowed.problem.facts.extend(literals.iter().map(|&literal| Fact { literal, origin }));
        narrowed.puzzle.data_mut().stored_solution = None;
        Ok(Cube { narrowed })
    }
}

/// A part of a puzzle.
#[derive(Debug)]
pub struct Cube {
    narrowed: Compiled,
}

impl Cube {
    /// As [`Compiled::count_reporting`].
    pub fn count(
        &self,
        limit: Option<u64>,
        deadline: &Deadline,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Count, Error> {
        self.narrowed.count_reporting(limit, deadline, progress)
    }

    /// As [`Compiled::unique`].
    pub fn unique(&self, deadline: &Deadline) -> Result<Uniqueness, Error> {
        self.narrowed.unique(deadline)
    }
}
