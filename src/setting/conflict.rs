//! Which clues and givens clash, in a puzzle that has no solution.
//!
//! Each clue is grounded behind a selector, and one solver tries subsets of them. Declarations stay
//! in force, and a clue that is switched off changes the meaning of no other.

use clausoku_base::Deadline;
use clausoku_engine::Cores;
use clausoku_formats::lays_out_board;
use clausoku_language::puzzle::{Mention, Part};
use itertools::Itertools;

use crate::compile::{Compiled, Error};

impl Compiled {
    /// Clues and givens that no answer obeys together, though one does once any of them is left
    /// out. `None` if the puzzle has a solution. It is empty if the declarations alone have none.
    pub fn conflict(&self, deadline: &Deadline) -> Result<Option<Vec<Mention>>, Error> {
        if self.solve(deadline)?.is_some() {
            return Ok(None);
        }
        let (puzzle, switchable) = (&self.puzzle, self.switchable(deadline)?);
        let mut parts = switchable.smallest_clash(deadline)?;
        // A clue that narrows an unknown cannot be switched off, so the puzzle is compiled without it.
        let narrowing = switchable.theory.clues.iter().filter(|asserted| asserted.narrows);
        let narrowing = narrowing.map(|asserted| Part::Clue(asserted.clue));
        parts.extend(narrowing.clone());
        for part in narrowing {
            let dropped =
                puzzle.parts().filter(|other| *other == part || !parts.contains(other)).collect_vec();
            match self.alike(&puzzle.without(&dropped).into(), deadline).and_then(|rest| rest.solve(deadline))
            {
                Ok(None) => parts.retain(|other| *other != part),
                Ok(Some(_)) | Err(Error::Input(_)) => {}
                Err(fault) => return Err(fault),
            }
        }
        Ok(Some(parts.into_iter().sorted().map(|part| puzzle.mention(part)).collect()))
    }

    /// The smaller of two minimal sets: that of the solver's own core, and that of the least clues.
    fn smallest_clash(&self, deadline: &Deadline) -> Result<Vec<Part>, Error> {
        let mut sat = self.sat(&self.model_with_switches(), deadline)?;
        let clues =
            self.switches().map(|(asserted, selectors)| (Part::Clue(asserted.clue), selectors.to_vec()));
        let givens = self.literals_of_givens(&self.puzzle).into_iter().enumerate();
        let mut switches =
            clues.chain(givens.map(|(place, literal)| (Part::Given(place), vec![literal]))).collect_vec();
        // A setter takes the houses for granted, so they are the last to be left out.
        let reach = |part: Part| match (part, self.puzzle.mention(part).cells.len()) {
            (Part::Clue(place), _) if lays_out_board(&self.puzzle.clues[place]) => 0,
            (_, 0) => self.grounding.digits.len(),
            (_, cells) => cells,
        };
        switches.sort_by_cached_key(|(part, _)| reach(*part));
        let (parts, groups): (Vec<Part>, Vec<_>) = switches.into_iter().unzip();
        let mut cores = Cores { sat: &mut sat, always: None, groups: &groups, deadline };
        let all = (0..groups.len()).collect_vec();
        let core = cores.of(&all)?.ok_or_else(|| Error::internal("the two engines disagree"))?;
        let of_core = cores.minimal(core.iter().copied().sorted().collect(), core)?;
        let least = cores.minimal(all, of_core.clone())?;
        let smaller = if of_core.len() < least.len() { of_core } else { least };
        Ok(smaller.into_iter().map(|place| parts[place]).collect())
    }
}
