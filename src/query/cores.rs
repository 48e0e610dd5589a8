//! Which groups of assumptions leave a SAT solver with no solution.

use clausoku_encodings::model::Literal;
use clausoku_encodings::{Deadline, minimal_subset};
use itertools::Itertools;

use super::Error;
use super::sat::Sat;

/// Groups of assumptions that are each taken or left whole, on top of some that always hold.
pub(crate) struct Cores<'a> {
    pub sat: &'a mut Sat,
    pub always: &'a [Literal],
    pub groups: &'a [Vec<Literal>],
    pub deadline: &'a Deadline,
}

impl Cores<'_> {
    /// If the `chosen` groups leave no solution, those of them that the solver needed to show it.
    pub fn of(&mut self, chosen: &[usize]) -> Result<Option<Vec<usize>>, Error> {
        let assumptions = chosen.iter().flat_map(|&group| &self.groups[group]).chain(self.always).copied();
        if self.sat.find(&assumptions.collect_vec(), self.deadline)?.is_some() {
            return Ok(None);
        }
        let is_needed = |group: &usize| self.groups[*group].iter().any(|&literal| self.sat.needed(literal));
        Ok(Some(chosen.iter().copied().filter(is_needed).collect()))
    }

    /// As [`minimal_subset`].
    pub fn minimal(&mut self, open: Vec<usize>, core: Vec<usize>) -> Result<Vec<usize>, Error> {
        minimal_subset(open, core, |chosen| self.of(chosen))
    }
}
