//! The ratings in which a subset counts as much as it has base sets (Berthier, online supplement 3.3 to
//! "The Hidden Logic of Sudoku").
//!
//! Each round removes all that some rules allow in one position, so no rating depends on an order of steps.

use clausoku_base::{Deadline, Timed};
use itertools::{Itertools, iproduct};

use crate::almost::AlmostSubsets;
use crate::berthier::{Effects, finder};
use crate::family::Family;
use crate::ids::Candidate;
use crate::matrix::LARGEST_SUBSET;
use crate::position::Position;

/// From this length on, a search costs enough to ask first whether any length would do.
const LONG: usize = 4;

impl Position<'_> {
    fn false_candidates(&self, solution: &[Candidate]) -> Vec<Candidate> {
        self.open().filter(|&target| solution[self.structure.cell_of(target)] != target).collect()
    }

    fn remove(&mut self, targets: &[Candidate]) -> bool {
        targets.iter().for_each(|&target| self.eliminate(target));
        self.place_singles()
    }

    fn excluded_by_subsets(&self, largest: usize) -> Vec<Candidate> {
        let all = iproduct!(&self.structure.matrices, 2..=largest)
            .flat_map(|(matrix, size)| matrix.subsets(&self.domains, size));
        all.flat_map(|subset| {
            self.structure.excluded_by(&subset).filter(|&other| self.has(other)).collect_vec()
        })
        .collect()
    }

    /// Whether singles and subsets refute it. If they do not, no whip or braid with subsets does.
    fn is_refuted(&self, target: Candidate) -> bool {
        let (mut trial, mut excluded) = (self.clone(), vec![]);
        trial.place(target);
        while trial.remove(&excluded) {
            excluded = trial.excluded_by_subsets(LARGEST_SUBSET);
            if excluded.is_empty() {
                return false;
            }
        }
        true
    }
}

pub(crate) fn by_almost_subsets(
    mut position: Position,
    solution: &[Candidate],
    deadline: &Deadline,
) -> Timed<Option<usize>> {
    let mut length = 1;
    while !position.is_solved() {
        let largest = length.min(LARGEST_SUBSET);
        let mut found = position.excluded_by_subsets(largest);
        found.extend(position.locked().flat_map(|step| step.eliminations));
        let (subsets, mut least) = (AlmostSubsets::new(&position, |_| largest, deadline)?, usize::MAX);
        for target in position.false_candidates(solution) {
            deadline.check()?;
            // Once all the subsets are there, the next length that is of use is looked for too.
            let longest = if found.is_empty() && length >= LARGEST_SUBSET { least - 1 } else { length };
            match subsets.shortest(target, None, longest).map(|chain| subsets.length(&chain)) {
                Some(own) if own <= length => found.push(target),
                own => least = own.unwrap_or(least),
            }
        }
        match (found.is_empty(), least) {
            (false, _) => _ = position.remove(&found),
            _ if length < LARGEST_SUBSET => length += 1,
            (_, usize::MAX) => return Ok(None),
            _ => length = least,
        }
    }
    Ok(Some(length))
}

/// The targets that have a pattern of the family with at most `length` sets.
fn with_pattern(
    position: &Position,
    targets: &[Candidate],
    family: Family,
    length: usize,
    deadline: &Deadline,
) -> Timed<(Vec<Candidate>, bool)> {
    let effects = Effects::new(position, false);
    let (mut finder, mut found) = (finder(&effects, family, deadline), Vec::new());
    for &target in targets {
        deadline.check()?;
        found.extend(finder.find(&position.domains, target, length)?.map(|_| target));
    }
    Ok((found, finder.take_was_cut()))
}

pub(crate) fn by_whips(
    mut position: Position,
    solution: &[Candidate],
    deadline: &Deadline,
) -> Timed<Option<usize>> {
    let mut rating = 0;
    while !position.is_solved() {
        let mut targets = position.false_candidates(solution);
        for length in 1.. {
            targets.retain(|&target| length != LONG || position.is_refuted(target));
            let (found, was_cut) = with_pattern(&position, &targets, Family::SWhip, length, deadline)?;
            if !found.is_empty() {
                rating = rating.max(length);
                position.remove(&found);
                break;
            }
            if !was_cut {
                return Ok(None);
            }
        }
    }
    Ok(Some(rating))
}

/// Braids are confluent, so the quicker patterns may go first.
pub(crate) fn by_braids(
    mut position: Position,
    solution: &[Candidate],
    deadline: &Deadline,
) -> Timed<Option<usize>> {
    let mut length = 1;
    while !position.is_solved() {
        let mut targets = position.false_candidates(solution);
        let (mut found, _) = with_pattern(&position, &targets, Family::Braid, length, deadline)?;
        if found.is_empty() {
            targets.retain(|&target| length < LONG || position.is_refuted(target));
            if targets.is_empty() {
                return Ok(None);
            }
            (found, _) = with_pattern(&position, &targets, Family::SBraid, length, deadline)?;
        }
        length += usize::from(found.is_empty());
        position.remove(&found);
    }
    Ok(Some(length))
}
