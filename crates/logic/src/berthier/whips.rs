//! Finds a whip of at most a given length, depth first, and the patterns that restrict or extend whips.
//!
//! No left-linking candidate comes twice. Two ways to the same right-linking objects, with the same
//! last one, count as one.

use std::hash::BuildHasher;

use clausoku_base::{Deadline, Expired};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::effects::{Effect, Effects, Object};
use super::{Link, Pacer, Pattern, Right};
use crate::family::Family;
use crate::position::SOLVED;
use crate::structure::{Candidate, Mask, SetId, bits};

const LARGEST_SUBSET: usize = 4;

/// With fewer steps left than this, a branch costs less than remembering it.
const STEPS_WORTH_REMEMBERING: usize = 3;

pub(crate) struct Whips<'a> {
    effects: &'a Effects<'a>,
    family: Family,
    pub(super) pacer: Pacer<'a>,
    /// What is left before the target, after it, and after each right-linking object.
    levels: Vec<Vec<Mask>>,
    links: Vec<Link>,
    /// For each of those, the members that could be its left-linking candidate.
    options: Vec<Mask>,
    visited: FxHashSet<u64>,
    /// Whether some branch was cut for its length alone. If none was, no longer whip exists.
    pub was_cut: bool,
}

impl<'a> Whips<'a> {
    pub fn new(effects: &'a Effects<'a>, family: Family, deadline: &'a Deadline) -> Self {
        let (levels, links, options, visited) = Default::default();
        Self { effects, family, pacer: Pacer::new(deadline), levels, links, options, visited, was_cut: false }
    }

    pub fn find(
        &mut self,
        left: &[Mask],
        target: Candidate,
        length: usize,
    ) -> Result<Option<Pattern>, Expired> {
        self.levels.resize(self.levels.len().max(length + 1), vec![0; left.len()]);
        self.levels[0].copy_from_slice(left);
        self.options.resize(length, 0);
        self.links.clear();
        self.visited.clear();
        let is_found = self.follow(self.effects.homes(target.0), self.effects.of(target.0), 0, length)?;
        Ok(is_found.then(|| Pattern { target, links: std::mem::take(&mut self.links) }))
    }

    /// Goes on from an object that is placed in `homes` and has these `effects`, with so many sets to spare.
    fn follow(
        &mut self,
        homes: &[Effect],
        effects: &[Effect],
        key: u64,
        steps: usize,
    ) -> Result<bool, Expired> {
        self.pacer.step()?;
        let depth = self.links.len();
        for &(set, mask) in effects {
            if self.levels[depth][set.index()] & !mask == 0
                && let Some(left) = self.left_link(set, mask, 0)
            {
                self.links.push(Link { set, left: Some(left), right: Right::Nothing });
                return Ok(true);
            }
        }
        if steps == 1 {
            self.was_cut = true;
            return Ok(false);
        }
        let (before, after) = self.levels.split_at_mut(depth + 1);
        after[0].copy_from_slice(&before[depth]);
        homes.iter().for_each(|&(set, bit)| after[0][set.index()] = SOLVED | bit);
        effects.iter().for_each(|&(set, mask)| after[0][set.index()] &= !mask);
        if self.family != Family::SBraid {
            return self.branch(effects, key, steps);
        }
        let gone = self.levels[0].iter().zip(&self.levels[depth + 1]).map(|(before, after)| before & !after);
        self.branch(
            &self.effects.structure.exact_sets().zip(gone).filter(|own| own.1 != 0).collect_vec(),
            key,
            steps,
        )
    }

    /// Tries each set that has a left-linking candidate among `linked`.
    fn branch(&mut self, linked: &[Effect], key: u64, steps: usize) -> Result<bool, Expired> {
        let (effects, depth) = (self.effects, self.links.len() + 1);
        for &(set, mask) in linked {
            let rest = self.levels[depth][set.index()];
            let is_found = if rest.is_power_of_two() {
                self.try_object(set, mask, effects.member(set, rest), key, steps)?
            } else if rest == 0 || rest & SOLVED != 0 {
                false
            } else if matches!(self.family, Family::SWhip | Family::SBraid) {
                self.try_subsets(set, mask, key, steps)?
            } else {
                let mut outcomes = effects
                    .groups_holding(set, rest)
                    .map(|group| self.try_object(set, mask, group.1, key, steps));
                outcomes.find(|outcome| *outcome != Ok(false)).unwrap_or(Ok(false))?
            };
            if is_found {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn try_object(
        &mut self,
        set: SetId,
        linked: Mask,
        object: Object,
        key: u64,
        steps: usize,
    ) -> Result<bool, Expired> {
        if self.links.iter().any(|link| matches!(link.right, Right::Object(own) if own == object)) {
            return Ok(false);
        }
        let Some(left) = self.left_link(set, linked, self.levels[self.links.len() + 1][set.index()]) else {
            return Ok(false);
        };
        let Some(key) = self.unvisited(key, FxBuildHasher.hash_one(object), steps - 1) else {
            return Ok(false);
        };
        self.links.push(Link { set, left: Some(left), right: Right::Object(object) });
        let is_found = self.follow(self.effects.homes(object), self.effects.of(object), key, steps - 1)?;
        Ok(is_found || self.links.pop().is_none())
    }

    fn try_subsets(&mut self, set: SetId, linked: Mask, key: u64, steps: usize) -> Result<bool, Expired> {
        let (structure, depth) = (self.effects.structure, self.links.len() + 1);
        let sizes = self.levels[depth][set.index()].count_ones() as usize..=LARGEST_SUBSET.min(steps - 1);
        let Some(left) = self.left_link(set, linked, 0).filter(|_| !sizes.is_empty()) else {
            return Ok(false);
        };
        for (plane, size) in
            structure.planes.iter().filter(|plane| plane.has_base(set)).cartesian_product(sizes)
        {
            for subset in
                plane.subsets(&self.levels[depth], size).into_iter().filter(|own| own.base.contains(&set))
            {
                let homes = subset
                    .excluded(structure)
                    .flat_map(|own| &structure.homes[own.index()])
                    .sorted_unstable();
                let effects = homes
                    .copied()
                    .coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 | b.1)) } else { Err((a, b)) })
                    .collect_vec();
                let is_new = effects.iter().any(|(set, mask)| self.levels[depth][set.index()] & mask != 0);
                let own = FxBuildHasher.hash_one((&subset.base, &subset.links));
                let Some(key) = is_new.then(|| self.unvisited(key, own, steps - size)).flatten() else {
                    continue;
                };
                self.links.push(Link { set, left: Some(left), right: Right::Subset(subset) });
                if self.follow(&[], &effects, key, steps - size)? {
                    return Ok(true);
                }
                self.links.pop();
            }
        }
        Ok(false)
    }

    /// The key of the objects so far and one more, whose hash is `own`, unless that state has been tried.
    fn unvisited(&mut self, key: u64, own: u64, steps: usize) -> Option<u64> {
        let own = own.wrapping_mul(own.rotate_left(29) | 1);
        let last = if self.family == Family::SBraid { 0 } else { own.rotate_left(17) };
        (steps < STEPS_WORTH_REMEMBERING || self.visited.insert(key ^ own ^ last)).then_some(key ^ own)
    }

    /// A member of `set` among `linked` that can be its left-linking candidate, where `rest` is not
    /// excluded. An earlier set may take another of its own to make way.
    fn left_link(&mut self, set: SetId, linked: Mask, rest: Mask) -> Option<Candidate> {
        let (structure, depth) = (self.effects.structure, self.links.len());
        let linked = linked & self.levels[0][set.index()];
        self.options[depth] = bits(linked)
            .filter(|&bit| self.permits(set, structure.members(set)[bit], rest))
            .map(|bit| 1 << bit)
            .sum();
        let mut options = structure.chosen(set, self.options[depth]);
        if self.family == Family::SBraid {
            options.next()
        } else {
            options.find(|&left| self.vacate(left, &mut Vec::new()))
        }
    }

    /// Whether no set has `left`, perhaps after some that are not among those `moved` take others.
    fn vacate(&mut self, left: Candidate, moved: &mut Vec<usize>) -> bool {
        let Some(holder) = self.links.iter().position(|link| link.left == Some(left)) else { return true };
        if moved.contains(&holder) {
            return false;
        }
        moved.push(holder);
        let mut others = self.effects.structure.chosen(self.links[holder].set, self.options[holder]);
        others
            .find(|&other| self.vacate(other, moved))
            .map(|other| self.links[holder].left = Some(other))
            .is_some()
    }

    /// Whether the family allows the reasons for which the other members of `set` are excluded.
    fn permits(&self, set: SetId, left: Candidate, rest: Mask) -> bool {
        if !matches!(self.family, Family::BivalueChain | Family::ZChain | Family::TWhip) {
            return true;
        }
        let structure = self.effects.structure;
        // The first level is not yet written when the target alone empties a set.
        let after_target = if self.links.is_empty() { rest } else { self.levels[1][set.index()] };
        let is_z = |own: &Candidate| !structure.chosen(set, after_target).contains(own);
        let is_t = |own: &Candidate| {
            self.links.iter().any(|link| matches!(link.right, Right::Object(right) if structure.are_linked(Candidate(right), *own)))
        };
        let mut others =
            structure.chosen(set, self.levels[0][set.index()] & !rest).filter(|&own| own != left);
        // In the last set, one member that is linked to the target stands for the right-linking candidate.
        let spare = usize::from(rest == 0);
        match self.family {
            Family::ZChain => others.all(|own| is_z(&own)),
            Family::TWhip => others.filter(|own| !is_t(own)).count() <= spare,
            _ => others.clone().count() <= spare && others.all(|own| is_z(&own)),
        }
    }
}
