//! Which groups of assumptions leave a SAT solver with no solution.

use clausoku_encodings::model::Literal;
use clausoku_encodings::{Deadline, minimal_subset};
use itertools::Itertools;

use crate::enumeration::Tried;
use crate::problem::Error;
use crate::sat::Sat;

/// Groups of assumptions that are each taken or left whole, perhaps on top of one that always holds.
pub struct Cores<'a> {
    pub sat: &'a mut Sat,
    pub always: Option<Literal>,
    pub groups: &'a [Vec<Literal>],
    pub deadline: &'a Deadline,
}

impl Cores<'_> {
    fn assumptions(&self, chosen: &[usize]) -> Vec<Literal> {
        chosen.iter().flat_map(|&group| &self.groups[group]).copied().chain(self.always).collect_vec()
    }

    /// Looks for a solution under the `chosen` groups, for so many `conflicts`.
    pub fn attempt(&mut self, chosen: &[usize], conflicts: u64) -> Result<Tried, Error> {
        self.sat.attempt(&self.assumptions(chosen), conflicts, self.deadline)
    }

    /// Just after the `chosen` groups were refuted: those of them that the solver needed.
    pub fn needed(&mut self, chosen: &[usize]) -> Vec<usize> {
        let is_needed = |group: &usize| self.groups[*group].iter().any(|&literal| self.sat.needed(literal));
        chosen.iter().copied().filter(is_needed).collect()
    }

    /// If the `chosen` groups leave no solution, those of them that the solver needed to show it.
    pub fn of(&mut self, chosen: &[usize]) -> Result<Option<Vec<usize>>, Error> {
        let found = self.sat.find(&self.assumptions(chosen), self.deadline)?;
        Ok(found.is_none().then(|| self.needed(chosen)))
    }

    /// As [`minimal_subset`].
    pub fn minimal(&mut self, open: Vec<usize>, core: Vec<usize>) -> Result<Vec<usize>, Error> {
        minimal_subset(open, core, |chosen| self.of(chosen))
    }

    /// An ascending `core`, without each member that so many `conflicts` show to be spare.
    pub fn shrunk(&mut self, core: Vec<usize>, conflicts: u64) -> Result<Vec<usize>, Error> {
        let refuted = |chosen: &[usize]| {
            let chosen = chosen.iter().copied().sorted().collect_vec();
            let tried = self.attempt(&chosen, conflicts)?;
            Ok::<_, Error>(matches!(tried, Tried::Refuted).then(|| self.needed(&chosen)))
        };
        Ok(minimal_subset(core.clone(), core, refuted)?.into_iter().sorted().collect())
    }
}
