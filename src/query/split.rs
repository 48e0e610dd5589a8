//! Cuts a puzzle into cubes: parts that share no solution and have them all between them.
//!
//! Each cut is on one value of a compared variable, so counts add up. The cubes depend only on the
//! puzzle, what is compared and the release, so separate machines agree on them (Heule, Kullmann,
//! Wieringa and Biere, "Cube and Conquer", HVC 2011).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use clausoku_encodings::Deadline;
use clausoku_encodings::model::Literal;
use itertools::Itertools;

use super::{Compiled, Error};
use crate::source::Diagnostic;

const MOST_CUBES: usize = 100_000;

impl Compiled {
    /// The part with the largest share of the choices is cut next, at the variable with the fewest.
    pub(super) fn cubes(&self, count: usize, deadline: &Deadline) -> Result<Vec<Vec<Literal>>, Error> {
        if !(1..=MOST_CUBES).contains(&count) {
            return Err(Diagnostic::new(format!("there can be from 1 to {MOST_CUBES} cubes")).into());
        }
        let mut parts = BinaryHeap::from([(u128::MAX, Reverse(0), Vec::new())]);
        while parts.len() < count {
            deadline.check()?;
            let Some((share, depth, cube)) = parts.pop() else { break };
            let left = self.search(&cube, &self.compared, deadline)?.places_left(&self.compared, deadline)?;
            let open = self.compared.iter().zip(left.into_iter().flatten()).filter(|own| own.1.len() > 1);
            // A part that propagation settles is cut last, and one side is then empty.
            let (literal, own, rest) = match open.min_by_key(|own| own.1.len()) {
                Some((var, places)) => {
                    (var.takes(places[0]), share / places.len() as u128, share - share / places.len() as u128)
                }
                None if share > 0 => {
                    parts.push((0, depth, cube));
                    continue;
                }
                None => {
                    let unused = self
                        .compared
                        .iter()
                        .map(|var| var.takes(0))
                        .find(|own| !cube.contains(own) && !cube.contains(&!*own));
                    (
                        unused.ok_or_else(|| {
                            Diagnostic::new(format!("this puzzle is too small for {count} cubes"))
                        })?,
                        0,
                        0,
                    )
                }
            };
            parts.extend(
                [(own, literal), (rest, !literal)].map(|(share, literal)| {
                    (share, Reverse(cube.len() + 1), [&cube[..], &[literal]].concat())
                }),
            );
        }
        Ok(parts.into_iter().map(|own| own.2).sorted().collect())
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
            literals.ok_or_else(|| Diagnostic::new(format!("the cubes are numbered from 1 to {count}")))?;
        let mut narrowed = self.clone();
        narrowed.givens.extend(literals);
        narrowed.puzzle.stored_solution = None;
        Ok(Cube(narrowed))
    }
}

/// A part of a puzzle.
#[derive(Debug)]
pub struct Cube(Compiled);

impl Cube {
    /// As [`Compiled::count_reporting`].
    pub fn count(
        &self,
        limit: Option<u64>,
        deadline: &Deadline,
        progress: &mut dyn FnMut(u64),
    ) -> Result<super::Count, Error> {
        self.0.count_reporting(limit, deadline, progress)
    }

    /// As [`Compiled::unique`].
    pub fn unique(&self, deadline: &Deadline) -> Result<super::Uniqueness, Error> {
        self.0.unique(deadline)
    }
}
