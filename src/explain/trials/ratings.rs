//! Berthier's ratings, where a clue's condition counts as a set does. docs/guide/logic.md defines them.
//!
//! The solution is used only to skip values that no trial could remove, and to try backdoors.

use clausoku_base::Timed;
use clausoku_logic::Rating;
use fixedbitset::FixedBitSet;

use super::braids::Braids;
use super::cases::Trials;
use super::network::{Effect, Network, PLACED, Sources, Trial};
use super::proof::Choice;
use crate::explain::clues::Deduction;
use crate::explain::vocabulary::Mask;

pub fn carries_over(rating: Rating) -> bool {
    matches!(rating, Rating::B | Rating::Depth | Rating::Backdoor)
}

pub struct Rater<'a> {
    network: &'a Network<'a>,
    solution: &'a [Mask],
    all: FixedBitSet,
    /// With the givens and the singles placed.
    start: Trial,
}

/// The first of the longest steps, and the position before it.
pub type Hardest = (Deduction, Vec<Mask>);

impl<'a> Rater<'a> {
    pub fn new(network: &'a Network<'a>, givens: &[Choice], solution: &'a [Mask]) -> Timed<Self> {
        let (mut start, all) =
            (network.trial(network.scene.vocabulary.everything()), network.first(network.units()));
        network.marks.iter().for_each(|&mark| network.remove(&mut start, mark));
        givens.iter().for_each(|&given| network.assume(&mut start, given, &mut Sources::default()));
        start.pending = all.clone();
        network.close(&mut start, &network.first(network.sets()), |_, _| ())?;
        Ok(Self { network, solution, all, start })
    }

    fn close(&self, trial: &mut Trial) -> Timed<bool> {
        self.network.effort().check()?;
        self.network.close(trial, &self.all, |_, _| ())
    }

    fn assumed(&self, trial: &Trial, choice: Choice) -> Trial {
        let mut further = trial.clone();
        self.network.assume(&mut further, choice, &mut Sources::default());
        further
    }

    fn deny(&self, trial: &mut Trial, (index, place): Choice) -> Timed<bool> {
        self.network.remove(trial, (index, 1 << place));
        self.close(trial)
    }

    /// Those of the solution too, where it is no longer within reach.
    fn targets(&self, trial: &Trial) -> Vec<Choice> {
        let has_solution = trial.masks.iter().zip(self.solution).all(|(mask, own)| own & !mask == 0);
        self.network
            .open(trial)
            .into_iter()
            .filter(|&(index, place)| !has_solution || self.solution[index] != 1 << place)
            .collect()
    }

    /// What the conditions leave, and the first thing that they remove.
    fn propagated(&self) -> Timed<(Trial, Option<(Choice, usize)>)> {
        let (mut root, mut first) = (self.start.clone(), None);
        self.network.close(&mut root, &self.all, |unit, effect| {
            if let (None, Effect::Removes(removals)) = (first, effect) {
                first = Some(((removals[0].0, removals[0].1.trailing_zeros() as usize), unit));
            }
        })?;
        self.network.prepare(&root);
        Ok((root, first))
    }

    pub fn braids(&self) -> Timed<(Option<usize>, Option<Hardest>)> {
        let network = self.network;
        if network.is_solved(&self.start) {
            return Ok((Some(0), None));
        }
        let (mut root, first) = self.propagated()?;
        let mut hardest = first.map(|(target, unit)| (self.start.clone(), target, vec![unit]));
        let (mut length, mut is_solvable, mut is_hasty) = (1, false, true);
        while !network.is_solved(&root) {
            let (before, mut stuck) = (root.clone(), Vec::new());
            network.effort().is_hasty.set(is_hasty);
            // While short braids are easy to find, nothing is proved about the others.
            for target in self.targets(&before) {
                let found = root
                    .is_open(target)
                    .then(|| Braids::new(network, self.assumed(&root, target), network.units(), usize::MAX));
                let Some(mut braids) = found.transpose()?.flatten() else { continue };
                if braids.least <= length && braids.trimmed(network)?.len() <= length {
                    hardest.get_or_insert((root.clone(), target, braids.trimmed(network)?.to_vec()));
                    self.deny(&mut root, target)?;
                } else {
                    stuck.push((target, braids));
                }
            }
            let was_hasty = is_hasty && network.has_large();
            is_hasty = root.masks != before.masks || !was_hasty;
            if root.masks == before.masks && !was_hasty {
                is_solvable = is_solvable || self.is_solved_at(&mut root.clone(), 1)?;
                if !is_solvable {
                    return Ok((None, None));
                }
                let (target, units) = self.shortest(&mut stuck, length)?;
                if units.len() > length || hardest.is_none() {
                    (length, hardest) = (units.len(), Some((root.clone(), target, units)));
                }
                self.deny(&mut root, target)?;
            }
            network.prepare(&root);
        }
        network.effort().is_hasty.set(false);
        let Some((root, target, units)) = hardest else { return Ok((Some(length), None)) };
        let masks = root.masks.clone();
        let step = Trials { network, root: network.trial(root.masks), solution: self.solution }
            .told(target, &units)?;
        Ok((Some(length), step.map(|step| (step, masks))))
    }

    /// A braid that is no longer than `length`, or else a shortest one.
    fn shortest(&self, all: &mut [(Choice, Braids)], length: usize) -> Timed<(Choice, Vec<usize>)> {
        let network = self.network;
        for length in length.. {
            let mut near = Vec::new();
            for (place, (_, braids)) in
                all.iter_mut().enumerate().filter(|(_, (_, braids))| braids.least <= length)
            {
                near.push((braids.trimmed(network)?.len(), place));
            }
            near.sort();
            for (_, place) in near {
                let (target, braids) = &mut all[place];
                if braids.has_length(network, length)? {
                    return Ok((*target, braids.trimmed(network)?.to_vec()));
                }
            }
        }
        unreachable!("trials solve it, so some value has a braid")
    }

    /// Removes each value whose trial fails at one level less. False if that makes this trial fail.
    fn survives(&self, trial: &mut Trial, depth: usize) -> Timed<bool> {
        if depth == 0 {
            return self.close(trial);
        }
        loop {
            if !self.survives(trial, depth - 1)? {
                return Ok(false);
            }
            let before = trial.masks.clone();
            for target in self.targets(trial) {
                if trial.is_open(target) && !self.survives(&mut self.assumed(trial, target), depth - 1)? {
                    if !self.deny(trial, target)? {
                        return Ok(false);
                    }
                    if depth > 1 && !self.survives(trial, depth - 1)? {
                        return Ok(false);
                    }
                }
            }
            if trial.masks == before {
                return Ok(true);
            }
        }
    }

    fn is_solved_at(&self, trial: &mut Trial, depth: usize) -> Timed<bool> {
        for is_hasty in [true, false].into_iter().filter(|is_hasty| !is_hasty || self.network.has_large()) {
            self.network.effort().is_hasty.set(is_hasty);
            self.survives(trial, depth)?;
        }
        Ok(self.network.is_solved(trial))
    }

    pub fn depth(&self) -> Timed<usize> {
        let ((mut root, _), mut depth) = (self.propagated()?, 0);
        while !self.is_solved_at(&mut root, depth)? {
            depth += 1;
        }
        Ok(depth)
    }

    pub fn backdoor(&self) -> Timed<usize> {
        let ((root, _), mut size) = (self.propagated()?, 0);
        while !self.has_backdoor(&root, 0, size)? {
            size += 1;
        }
        Ok(size)
    }

    fn has_backdoor(&self, trial: &Trial, from: usize, size: usize) -> Timed<bool> {
        let open = (from..self.network.scene.vocabulary.cells)
            .filter(|&cell| size > 0 && trial.masks[cell] & PLACED == 0);
        for cell in open {
            let mut further = self.assumed(trial, (cell, self.solution[cell].ilog2() as usize));
            self.close(&mut further)?;
            if self.has_backdoor(&further, cell + 1, size - 1)? {
                return Ok(true);
            }
        }
        Ok(self.network.is_solved(trial))
    }
}
