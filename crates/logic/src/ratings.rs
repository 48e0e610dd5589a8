//! How hard a puzzle is: the longest whip or braid that it needs, its depth of trial and error, and
//! its smallest backdoor (Berthier, "Pattern-Based Constraint Satisfaction and Logic Puzzles", 2012).
//!
//! The solution is used only to skip candidates that no rule could remove, and to try backdoors.

use std::cell::RefCell;

use clausoku_base::{Deadline, Timed, named_enum};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::berthier::{Effects, Finder, Pattern, Scratch, finder};
use crate::family::{Family, Step};
use crate::ids::{Candidate, Mask};
use crate::position::Position;
use crate::subset_ratings;

named_enum! {
    /// A measure of a puzzle. Each is 0 if singles solve it.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
    #[serde(rename_all = "lowercase")]
    #[non_exhaustive]
    pub enum Rating {
        /// The least length at which whips solve it.
        W = "w",
        /// The same for braids.
        B = "b",
        /// The same for g-whips.
        GW = "gw",
        /// The same for g-braids.
        GB = "gb",
        /// The least number of nested trials that solves it.
        Depth = "depth",
        /// The least length at which braids inside one level of trials solve it. It is 0 at depth 1.
        BxB = "bxb",
        /// The fewest digits of the solution after which singles solve it.
        Backdoor = "backdoor",
        /// The least length at which subsets and chains of almost subsets solve it.
        LS = "ls",
        /// The greatest length that is needed, if all the shortest whips with subsets are always applied at once.
        SW = "sw",
        /// The least length at which braids with subsets solve it.
        SB = "sb",
    }
}

/// The outcome of one rating.
#[derive(Debug, Default)]
pub struct Rated {
    /// `None` if no length is enough.
    pub value: Option<usize>,
    /// For braids, the first that is as long as that.
    pub hardest: Option<Hardest>,
}

/// A step, and when it falls.
#[derive(Debug)]
pub struct Hardest {
    /// The braid.
    pub step: Step,
    /// How many cells are filled before it.
    pub filled: usize,
}

impl Position<'_> {
    /// `solution` has the candidate of each cell in the only way to complete this position by the structure's sets.
    pub fn rate(&self, rating: Rating, solution: &[Candidate], deadline: &Deadline) -> Timed<Rated> {
        let mut position = self.clone();
        position.place_singles();
        if position.is_solved() {
            return Ok(Rated { value: Some(0), hardest: None });
        }
        let rater = Rater {
            singles: Effects::new(&position, false),
            solution,
            deadline,
            longest: RefCell::new(None),
        };
        let value = match rating {
            Rating::W => rater.length(position, Family::Whip)?,
            Rating::B => rater.length(position, Family::Braid)?,
            Rating::GW => rater.length(position, Family::GWhip)?,
            Rating::GB => rater.length(position, Family::GBraid)?,
            Rating::Depth => Some(rater.depth(position)?),
            Rating::BxB => rater.braids_in_trials(position)?,
            Rating::Backdoor => Some(rater.backdoor(&position)?),
            Rating::LS => subset_ratings::by_almost_subsets(position, solution, deadline)?,
            Rating::SW => subset_ratings::by_whips(position, solution, deadline)?,
            Rating::SB => subset_ratings::by_braids(position, solution, deadline)?,
        };
        let hardest = rater.longest.take().filter(|_| rating == Rating::B && value.is_some()).map(
            |(domains, target, pattern)| {
                let position = Position { structure: self.structure, domains };
                let filled = (0..self.structure.cells.len()).filter(|&cell| position.is_filled(cell)).count();
                Hardest { step: position.step_of(Family::Braid, target, &pattern, &rater.singles), filled }
            },
        );
        Ok(Rated { value, hardest })
    }
}

/// From this length on, patterns cost enough to ask first whether any length would do.
const LONG: usize = 5;

/// Where some rules leave a position.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Stuck,
    Failed,
}

struct Rater<'a> {
    /// Those of candidates alone.
    singles: Effects<'a>,
    solution: &'a [Candidate],
    deadline: &'a Deadline,
    /// The first of the longest patterns so far, with its position and its target.
    longest: RefCell<Option<(Vec<Mask>, Candidate, Pattern)>>,
}

impl Rater<'_> {
    /// Removes each candidate that `is_false`, with the singles that follow, until none is. It may add
    /// to its last argument candidates that it would not call false in the same position.
    fn eliminate(
        &self,
        position: &mut Position,
        mut is_false: impl FnMut(&Position, Candidate, &mut Vec<Candidate>) -> Timed<bool>,
    ) -> Timed<Outcome> {
        let (structure, targets) = (position.structure, position.open().collect_vec());
        let has_solution = self.solution.iter().all(|&candidate| position.has(candidate));
        let (mut quiet, mut forced, mut safe) = (0, Vec::new(), Vec::new());
        for &target in targets.iter().cycle() {
            if quiet == targets.len() {
                break;
            }
            quiet += 1;
            let is_true = has_solution && self.solution[structure.cell_of(target)] == target;
            if is_true || position.is_settled(target) || !position.has(target) || safe.contains(&target) {
                continue;
            }
            if is_false(position, target, &mut safe)? {
                if !self.singles.deny(target, &mut position.domains, &mut forced) {
                    return Ok(Outcome::Failed);
                }
                quiet = 0;
                safe.clear();
            }
        }
        Ok(Outcome::Stuck)
    }

    /// Applies the patterns of one length. It says too whether a longer one might apply.
    fn patterns(
        &self,
        position: &mut Position,
        effects: &Effects,
        finder: &mut dyn Finder,
        length: usize,
    ) -> Timed<(Outcome, bool)> {
        let (mut scratch, mut was_cut) = (Scratch::default(), false);
        let outcome = self.eliminate(position, |position, target, _| {
            let Some(least) = effects.least_length(target, &position.domains, &mut scratch) else {
                return Ok(false);
            };
            let found = if least <= length { finder.find(&position.domains, target, length)? } else { None };
            let (is_found, mut longest) = (found.is_some(), self.longest.borrow_mut());
            if let Some(pattern) =
                found.filter(|new| longest.as_ref().is_none_or(|(.., old)| new.len() > old.len()))
            {
                *longest = Some((position.domains.clone(), target, pattern));
            }
            was_cut = !is_found && (finder.take_was_cut() || least > length || was_cut);
            Ok(is_found)
        })?;
        Ok((outcome, was_cut))
    }

    fn length(&self, mut position: Position, family: Family) -> Timed<Option<usize>> {
        let with_groups = family.has_groups().then(|| Effects::new(&position, true));
        let effects = with_groups.as_ref().unwrap_or(&self.singles);
        let mut finder = finder(effects, family, self.deadline);
        for length in 1.. {
            self.deadline.check()?;
            let (_, was_cut) = self.patterns(&mut position, effects, &mut *finder, length)?;
            if position.is_solved() {
                return Ok(Some(length));
            }
            if !was_cut || (length == LONG && !self.is_solvable(position.clone(), effects)?) {
                break;
            }
        }
        Ok(None)
    }

    /// Whether braids of any length would solve it.
    fn is_solvable(&self, mut position: Position, effects: &Effects) -> Timed<bool> {
        let mut scratch = Scratch::default();
        self.eliminate(&mut position, |position, target, _| {
            Ok(effects.least_length(target, &position.domains, &mut scratch).is_some())
        })?;
        Ok(position.is_solved())
    }

    /// Removes each candidate whose trial `inner` breaks.
    fn trials(
        &self,
        position: &mut Position,
        mut inner: impl FnMut(&mut Position) -> Timed<Outcome>,
    ) -> Timed<Outcome> {
        let (mut trial, mut forced) = (position.clone(), Vec::new());
        self.deadline.check()?;
        self.eliminate(position, |position, target, safe| {
            trial.domains.copy_from_slice(&position.domains);
            let is_refuted = self.singles.assume(target, &mut trial.domains, &mut forced).is_some();
            if is_refuted || inner(&mut trial)? == Outcome::Failed {
                return Ok(true);
            }
            safe.extend(forced.iter().map(|&(_, object)| Candidate(object)));
            Ok(false)
        })
    }

    fn trial_and_error(&self, position: &mut Position, depth: usize) -> Timed<Outcome> {
        let Some(shallower) = depth.checked_sub(1) else { return Ok(Outcome::Stuck) };
        match self.trial_and_error(position, shallower)? {
            Outcome::Stuck => self.trials(position, |trial| self.trial_and_error(trial, shallower)),
            Outcome::Failed => Ok(Outcome::Failed),
        }
    }

    fn depth(&self, mut position: Position) -> Timed<usize> {
        let mut depth = 0;
        while !position.is_solved() {
            depth += 1;
            self.trials(&mut position, |trial| self.trial_and_error(trial, depth - 1))?;
        }
        Ok(depth)
    }

    fn braids_in_trials(&self, mut position: Position) -> Timed<Option<usize>> {
        let mut finder = finder(&self.singles, Family::Braid, self.deadline);
        let mut at_depth_two = position.clone();
        self.trial_and_error(&mut at_depth_two, 2)?;
        for length in (0..).take_while(|_| at_depth_two.is_solved()) {
            self.trials(&mut position, |trial| {
                if length == 0 || self.trial_and_error(&mut trial.clone(), 1)? == Outcome::Stuck {
                    return Ok(Outcome::Stuck);
                }
                for length in 1..=length {
                    if let (Outcome::Failed, _) = self.patterns(trial, &self.singles, &mut *finder, length)? {
                        return Ok(Outcome::Failed);
                    }
                }
                Ok(Outcome::Stuck)
            })?;
            if position.is_solved() {
                return Ok(Some(length));
            }
        }
        Ok(None)
    }

    fn backdoor(&self, position: &Position) -> Timed<usize> {
        let mut size = 1;
        while !self.has_backdoor(position, self.solution, size)? {
            size += 1;
        }
        Ok(size)
    }

    fn has_backdoor(&self, position: &Position, among: &[Candidate], size: usize) -> Timed<bool> {
        self.deadline.check()?;
        let (mut trial, mut forced) = (position.clone(), Vec::new());
        for (index, &guess) in among.iter().enumerate().filter(|&(_, &guess)| !position.is_settled(guess)) {
            trial.domains.copy_from_slice(&position.domains);
            self.singles.assume(guess, &mut trial.domains, &mut forced);
            if trial.is_solved() || (size > 1 && self.has_backdoor(&trial, &among[index + 1..], size - 1)?) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
