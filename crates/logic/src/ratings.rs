//! How hard a puzzle is: the longest whip or braid that it needs, its depth of trial and error, and
//! its smallest backdoor (Berthier, "Pattern-Based Constraint Satisfaction and Logic Puzzles", 2012).
//!
//! The solution is used only to skip candidates that no rule could remove, and to try backdoors.

use clausoku_base::{Deadline, Expired};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::berthier::{Effects, Finder, Scratch};
use crate::family::Family;
use crate::position::Position;
use crate::structure::Candidate;

/// A measure of a puzzle. Each is 0 if singles solve it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rating {
    /// The least length at which whips solve it.
    W,
    /// The same for braids.
    B,
    /// The same for g-whips.
    GW,
    /// The same for g-braids.
    GB,
    /// The least number of nested trials that solves it.
    Depth,
    /// The least length at which braids inside one level of trials solve it. It is 0 at depth 1.
    BxB,
    /// The fewest digits of the solution after which singles solve it.
    Backdoor,
}

impl Rating {
    /// Every rating by its name.
    pub const NAMED: [(&str, Self); 7] = [
        ("w", Self::W),
        ("b", Self::B),
        ("gw", Self::GW),
        ("gb", Self::GB),
        ("depth", Self::Depth),
        ("bxb", Self::BxB),
        ("backdoor", Self::Backdoor),
    ];

    /// Its name in [`NAMED`](Self::NAMED).
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

impl Position<'_> {
    /// `None` if no length is enough. `solution` has the candidate of each cell in the only way to
    /// complete this position by the structure's own sets.
    pub fn rate(
        &self,
        rating: Rating,
        solution: &[Candidate],
        deadline: &Deadline,
    ) -> Result<Option<usize>, Expired> {
        let mut position = self.clone();
        position.place_singles();
        if position.is_solved() {
            return Ok(Some(0));
        }
        let rater = Rater { solution, deadline };
        match rating {
            Rating::W => rater.length(position, Family::Whip),
            Rating::B => rater.length(position, Family::Braid),
            Rating::GW => rater.length(position, Family::GWhip),
            Rating::GB => rater.length(position, Family::GBraid),
            Rating::Depth => rater.depth(position).map(Some),
            Rating::BxB => rater.braids_in_trials(position),
            Rating::Backdoor => rater.backdoor(&position).map(Some),
        }
    }

    fn place_singles(&mut self) {
        let mut is_stuck = false;
        while !std::mem::replace(&mut is_stuck, true) {
            for set in self.structure.exact_sets() {
                let mask = self.left[set.index()];
                if mask.is_power_of_two() {
                    self.place(self.structure.members(set)[mask.trailing_zeros() as usize]);
                    is_stuck = false;
                }
            }
        }
    }
}

/// From this length on, patterns cost enough to ask first whether any length would do.
const LONG: usize = 5;

/// Where some rules leave a position.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Stuck,
    Broken,
}

struct Rater<'a> {
    solution: &'a [Candidate],
    deadline: &'a Deadline,
}

impl Rater<'_> {
    /// Removes each candidate that `is_false`, with the singles that follow, until none is. It may add
    /// to its last argument candidates that it would not call false in the same position.
    fn eliminate(
        &self,
        position: &mut Position,
        singles: &Effects,
        mut is_false: impl FnMut(&Position, Candidate, &mut Vec<Candidate>) -> Result<bool, Expired>,
    ) -> Result<End, Expired> {
        let (structure, targets) = (position.structure, position.open().collect_vec());
        let is_real = self.solution.iter().all(|&own| position.has(own));
        let (mut quiet, mut forced, mut safe) = (0, Vec::new(), Vec::new());
        for &target in targets.iter().cycle() {
            if quiet == targets.len() {
                break;
            }
            quiet += 1;
            let cell = structure.cell_of(target);
            if position.is_filled(cell)
                || !position.has(target)
                || (is_real && self.solution[cell] == target)
                || safe.contains(&target)
            {
                continue;
            }
            if is_false(position, target, &mut safe)? {
                if !singles.deny(target, &mut position.left, &mut forced) {
                    return Ok(End::Broken);
                }
                quiet = 0;
                safe.clear();
            }
        }
        Ok(End::Stuck)
    }

    /// Applies the patterns of one length. It says too whether a longer one might apply.
    fn patterns(
        &self,
        position: &mut Position,
        effects: [&Effects; 2],
        finder: &mut Finder,
        length: usize,
    ) -> Result<(End, bool), Expired> {
        let ([singles, own], mut scratch, mut has_hope) = (effects, Scratch::default(), false);
        let end = self.eliminate(position, singles, |position, target, _| {
            let Some(least) = own.least_length(target, &position.left, &mut scratch) else {
                return Ok(false);
            };
            let is_found = least <= length && finder.find(&position.left, target, length)?.is_some();
            has_hope = !is_found && (finder.take_hope() || least > length || has_hope);
            Ok(is_found)
        })?;
        Ok((end, has_hope))
    }

    fn length(&self, mut position: Position, family: Family) -> Result<Option<usize>, Expired> {
        let singles = Effects::new(&position, false);
        let with_groups = family.has_groups().then(|| Effects::new(&position, true));
        let effects = [&singles, with_groups.as_ref().unwrap_or(&singles)];
        let mut finder = Finder::new(effects[1], family, self.deadline);
        for length in 1.. {
            self.deadline.check()?;
            let (_, has_hope) = self.patterns(&mut position, effects, &mut finder, length)?;
            if position.is_solved() {
                return Ok(Some(length));
            }
            if !has_hope || (length == LONG && !self.is_solvable(position.clone(), effects)?) {
                break;
            }
        }
        Ok(None)
    }

    /// Whether braids of any length would solve it.
    fn is_solvable(&self, mut position: Position, [singles, own]: [&Effects; 2]) -> Result<bool, Expired> {
        let mut scratch = Scratch::default();
        self.eliminate(&mut position, singles, |position, target, _| {
            Ok(own.least_length(target, &position.left, &mut scratch).is_some())
        })?;
        Ok(position.is_solved())
    }

    /// Removes each candidate whose trial `inner` breaks.
    fn trials(
        &self,
        position: &mut Position,
        singles: &Effects,
        mut inner: impl FnMut(&mut Position) -> Result<End, Expired>,
    ) -> Result<End, Expired> {
        let (mut trial, mut forced) = (position.clone(), Vec::new());
        self.deadline.check()?;
        self.eliminate(position, singles, |position, target, safe| {
            trial.left.copy_from_slice(&position.left);
            if !singles.assume(target, &mut trial.left, &mut forced) || inner(&mut trial)? == End::Broken {
                return Ok(true);
            }
            safe.extend(forced.iter().map(|own| Candidate(own.1)));
            Ok(false)
        })
    }

    fn trial_and_error(
        &self,
        position: &mut Position,
        singles: &Effects,
        depth: usize,
    ) -> Result<End, Expired> {
        if depth == 0 {
            return Ok(End::Stuck);
        }
        if self.trial_and_error(position, singles, depth - 1)? == End::Broken {
            return Ok(End::Broken);
        }
        self.trials(position, singles, |trial| self.trial_and_error(trial, singles, depth - 1))
    }

    fn depth(&self, mut position: Position) -> Result<usize, Expired> {
        let (singles, mut depth) = (Effects::new(&position, false), 0);
        while !position.is_solved() {
            depth += 1;
            self.trials(&mut position, &singles, |trial| self.trial_and_error(trial, &singles, depth - 1))?;
        }
        Ok(depth)
    }

    fn braids_in_trials(&self, mut position: Position) -> Result<Option<usize>, Expired> {
        let singles = Effects::new(&position, false);
        let mut finder = Finder::new(&singles, Family::Braid, self.deadline);
        let mut at_depth_two = position.clone();
        self.trial_and_error(&mut at_depth_two, &singles, 2)?;
        for length in (0..).take_while(|_| at_depth_two.is_solved()) {
            self.trials(&mut position, &singles, |trial| {
                if length == 0 || self.trial_and_error(&mut trial.clone(), &singles, 1)? == End::Stuck {
                    return Ok(End::Stuck);
                }
                for length in 1..=length {
                    if self.patterns(trial, [&singles; 2], &mut finder, length)?.0 == End::Broken {
                        return Ok(End::Broken);
                    }
                }
                Ok(End::Stuck)
            })?;
            if position.is_solved() {
                return Ok(Some(length));
            }
        }
        Ok(None)
    }

    fn backdoor(&self, position: &Position) -> Result<usize, Expired> {
        let (singles, mut size) = (Effects::new(position, false), 1);
        while !self.has_backdoor(position, &singles, self.solution, size)? {
            size += 1;
        }
        Ok(size)
    }

    fn has_backdoor(
        &self,
        position: &Position,
        singles: &Effects,
        among: &[Candidate],
        size: usize,
    ) -> Result<bool, Expired> {
        self.deadline.check()?;
        let (mut trial, mut forced) = (position.clone(), Vec::new());
        for (place, &own) in
            among.iter().enumerate().filter(|own| !position.is_filled(position.structure.cell_of(*own.1)))
        {
            trial.left.copy_from_slice(&position.left);
            singles.assume(own, &mut trial.left, &mut forced);
            if trial.is_solved()
                || (size > 1 && self.has_backdoor(&trial, singles, &among[place + 1..], size - 1)?)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
