//! Cuts a problem into cubes: parts that share no solution and have them all between them.
//!
//! Each cut is on one value of a compared variable, so counts add up. The cubes depend only on the
//! problem, what is compared and the release, so separate machines agree on them (Heule, Kullmann,
//! Wieringa and Biere, "Cube and Conquer", HVC 2011).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use clausoku_base::{Deadline, Expired};
use clausoku_encodings::model::{Literal, Var};
use itertools::Itertools;

use crate::problem::Problem;

/// The greatest is cut next.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Part {
    /// Of the choices. It is zero once propagation settles the part.
    share: u128,
    depth: Reverse<usize>,
    cube: Vec<Literal>,
}

impl Problem {
    /// So many cubes, unless the problem is too small. Each cut is at the variable with the fewest values left.
    pub fn cubes(
        &self,
        count: usize,
        compared: &[Var],
        deadline: &Deadline,
    ) -> Result<Option<Vec<Vec<Literal>>>, Expired> {
        let mut parts = BinaryHeap::from([Part { share: u128::MAX, depth: Reverse(0), cube: Vec::new() }]);
        while parts.len() < count {
            deadline.check()?;
            let Some(Part { share, depth, cube }) = parts.pop() else { break };
            let left = self.search(&cube, compared, deadline)?.places_left(compared, deadline)?;
            let open = compared.iter().zip(left.into_iter().flatten()).filter(|(_, places)| places.len() > 1);
            // A part that propagation settles is cut last, and one side is then empty.
            let (literal, taken) = match open.min_by_key(|(_, places)| places.len()) {
                Some((var, places)) => (var.takes(places[0]), share / places.len() as u128),
                None if share > 0 => {
                    parts.push(Part { share: 0, depth, cube });
                    continue;
                }
                None => {
                    let is_unused =
                        |&literal: &Literal| !cube.contains(&literal) && !cube.contains(&!literal);
                    let Some(unused) = compared.iter().map(|var| var.takes(0)).find(is_unused) else {
                        return Ok(None);
                    };
                    (unused, 0)
                }
            };
            for (share, literal) in [(taken, literal), (share - taken, !literal)] {
                parts.push(Part {
                    share,
                    depth: Reverse(cube.len() + 1),
                    cube: [&cube[..], &[literal]].concat(),
                });
            }
        }
        Ok(Some(parts.into_iter().map(|part| part.cube).sorted().collect()))
    }
}
