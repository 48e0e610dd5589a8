//! Which clues and givens a unique puzzle can do without.
//!
//! Deleting a line can change what others mean, and what is compared. So nothing is switched off
//! here: each shorter puzzle is compiled and proved unique as the setter would have written it.

use clausoku_base::Deadline;
use clausoku_formats::lays_out_board;
use clausoku_language::puzzle::{Answer, Mention, Part};
use itertools::Itertools;

use crate::compile::{Compiled, Error};
use crate::puzzle::Puzzle;

/// What a unique puzzle can do without, and still have the same digits as its only solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Redundancy {
    /// Any one of these can go.
    pub redundant: Vec<Mention>,
    /// These can all go together.
    pub dropped: Vec<Mention>,
    /// The puzzle without them. It needs every clue and given that it has.
    pub minimal: Puzzle,
}

impl Compiled {
    /// `None` unless the puzzle is unique. Givens are dropped before clues, and later clues before
    /// earlier ones. A line that lays out the board always stays.
    pub fn minimise(&self, deadline: &Deadline) -> Result<Option<Redundancy>, Error> {
        let Some(solution) = self.only_solution(&self.compared, deadline)? else { return Ok(None) };
        let puzzle = &self.puzzle;
        let can_go = |dropped: &[Part]| self.pins_down(&puzzle.without(dropped).into(), &solution, deadline);
        let must_stay = |part| matches!(part, Part::Clue(clue) if lays_out_board(&puzzle.clues[clue]));
        let parts = puzzle.parts().filter(|&part| !must_stay(part)).collect_vec();
        let mut redundant = Vec::new();
        for &part in &parts {
            redundant.extend(can_go(&[part])?.then_some(part));
        }
        // Where a clue reads the givens or defines values, one deletion can make way for another.
        let is_monotone =
            self.theory.values.is_none() && self.grounding.shades.is_empty() && !self.theory.reads_givens();
        let (mut open, mut dropped) = (if is_monotone { redundant.clone() } else { parts }, Vec::new());
        loop {
            let before = dropped.len();
            for &part in open.iter().rev() {
                dropped.push(part);
                if !can_go(&dropped)? {
                    dropped.pop();
                }
            }
            open.retain(|part| !dropped.contains(part));
            if is_monotone || dropped.len() == before {
                break;
            }
        }
        let mentions = |parts: &[Part]| parts.iter().sorted().map(|&part| puzzle.mention(part)).collect();
        Ok(Some(Redundancy {
            redundant: mentions(&redundant),
            dropped: mentions(&dropped),
            minimal: puzzle.without(&dropped).into(),
        }))
    }

    /// Whether `puzzle` compiles, and has the digits of `solution` in its only one.
    pub(super) fn pins_down(
        &self,
        puzzle: &Puzzle,
        solution: &Answer,
        deadline: &Deadline,
    ) -> Result<bool, Error> {
        let compiled = self.alike(puzzle, deadline);
        match compiled.and_then(|compiled| compiled.only_solution(&compiled.compared, deadline)) {
            Err(Error::Input(_)) => Ok(false),
            only => Ok(only?.is_some_and(|only| only.digits == solution.digits)),
        }
    }
}
