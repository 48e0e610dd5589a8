//! Finds a whip of at most a given length, depth first, and the patterns that restrict or extend whips.
//!
//! Without subsets, no left-linking candidate comes twice. Two ways to the same right-linking objects, with the same
//! last one, count as one.

use std::hash::BuildHasher;

use clausoku_base::{Deadline, Timed};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::effects::{Effect, Effects, Object, object_of};
use super::pattern::{Finder, Link, Pattern, Right, count_node};
use crate::family::Family;
use crate::ids::{Candidate, Mask, SOLVED, SetId, bits, mask_of};
use crate::matrix::LARGEST_SUBSET;

/// With fewer steps left than this, a branch costs less than remembering it.
const STEPS_WORTH_REMEMBERING: usize = 3;

pub(crate) struct Whips<'a> {
    effects: &'a Effects<'a>,
    family: Family,
    deadline: &'a Deadline,
    nodes: u64,
    /// What is left before the target, after it, and after each right-linking object.
    levels: Vec<Vec<Mask>>,
    links: Vec<Link>,
    /// For each of those, the members that could be its left-linking candidate.
    options: Vec<Mask>,
    visited: FxHashSet<u64>,
    /// Whether some branch was cut for its length alone. If none was, no longer whip exists.
    was_cut: bool,
}

impl Finder for Whips<'_> {
    fn find(&mut self, domains: &[Mask], target: Candidate, length: usize) -> Timed<Option<Pattern>> {
        self.levels.resize(self.levels.len().max(length + 1), vec![0; domains.len()]);
        self.levels[0].copy_from_slice(domains);
        self.options.resize(length, 0);
        self.links.clear();
        self.visited.clear();
        let target = object_of(target);
        let is_found = self.follow(self.effects.memberships(target), self.effects.of(target), 0, length)?;
        Ok(is_found.then(|| std::mem::take(&mut self.links)))
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn take_was_cut(&mut self) -> bool {
        std::mem::take(&mut self.was_cut)
    }
}

impl<'a> Whips<'a> {
    pub fn new(effects: &'a Effects<'a>, family: Family, deadline: &'a Deadline) -> Self {
        let (nodes, levels, links, options, visited, was_cut) = Default::default();
        Self { effects, family, deadline, nodes, levels, links, options, visited, was_cut }
    }

    /// Goes on from an object that is placed in `memberships` and has these `effects`, with so many sets to spare.
    fn follow(&mut self, memberships: &[Effect], effects: &[Effect], key: u64, steps: usize) -> Timed<bool> {
        count_node(&mut self.nodes, self.deadline)?;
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
        memberships.iter().for_each(|&(set, bit)| after[0][set.index()] = SOLVED | bit);
        effects.iter().for_each(|&(set, mask)| after[0][set.index()] &= !mask);
        if self.family != Family::SBraid {
            return self.branch(effects, key, steps);
        }
        let gone = self.levels[0].iter().zip(&self.levels[depth + 1]).map(|(before, after)| before & !after);
        let linked = self.effects.structure.exact_sets().zip(gone).filter(|&(_, gone)| gone != 0);
        self.branch(&linked.collect_vec(), key, steps)
    }

    /// Tries each set that has a left-linking candidate among `linked`.
    fn branch(&mut self, linked: &[Effect], key: u64, steps: usize) -> Timed<bool> {
        let (effects, depth) = (self.effects, self.links.len() + 1);
        for &(set, mask) in linked {
            let rest = self.levels[depth][set.index()];
            let is_found = if rest.is_power_of_two() {
                self.try_object(set, mask, effects.member(set, rest), key, steps)?
            } else if rest == 0 || rest & SOLVED != 0 {
                false
            } else if self.family.has_subsets() {
                self.try_subsets(set, mask, key, steps)?
            } else {
                let groups = effects.groups_holding(set, rest);
                let mut outcomes = groups.map(|(_, group)| self.try_object(set, mask, group, key, steps));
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
    ) -> Timed<bool> {
        if self.links.iter().any(|link| matches!(link.right, Right::Object(used) if used == object)) {
            return Ok(false);
        }
        let Some(left) = self.left_link(set, linked, self.levels[self.links.len() + 1][set.index()]) else {
            return Ok(false);
        };
        let Some(key) = self.unvisited(key, FxBuildHasher.hash_one(object), steps - 1) else {
            return Ok(false);
        };
        self.links.push(Link { set, left: Some(left), right: Right::Object(object) });
        let is_found =
            self.follow(self.effects.memberships(object), self.effects.of(object), key, steps - 1)?;
        Ok(is_found || self.links.pop().is_none())
    }

    fn try_subsets(&mut self, set: SetId, linked: Mask, key: u64, steps: usize) -> Timed<bool> {
        let (structure, depth) = (self.effects.structure, self.links.len() + 1);
        let sizes = self.levels[depth][set.index()].count_ones() as usize..=LARGEST_SUBSET.min(steps - 1);
        self.was_cut |= steps <= LARGEST_SUBSET;
        let Some(left) = self.left_link(set, linked, 0).filter(|_| !sizes.is_empty()) else {
            return Ok(false);
        };
        let matrices =
            structure.matrices.iter().filter(|matrix| matrix.bases.iter().any(|&(base, _)| base == set));
        for (matrix, size) in matrices.cartesian_product(sizes) {
            let subsets = matrix.subsets(&self.levels[depth], size);
            for subset in subsets.into_iter().filter(|subset| subset.base.contains(&set)) {
                let bits =
                    structure.excluded_by(&subset).flat_map(|other| &structure.memberships[other.index()]);
                let merge = |(a, x), (b, y)| if a == b { Ok((a, x | y)) } else { Err(((a, x), (b, y))) };
                let effects: Vec<Effect> = bits.copied().sorted_unstable().coalesce(merge).collect();
                let is_new = effects.iter().any(|(set, mask)| self.levels[depth][set.index()] & mask != 0);
                let hash = FxBuildHasher.hash_one((&subset.base, &subset.links));
                let Some(key) = is_new.then(|| self.unvisited(key, hash, steps - size)).flatten() else {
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

    /// The key of the objects so far and one more, whose hash is `hash`, unless that state has been tried.
    fn unvisited(&mut self, key: u64, hash: u64, steps: usize) -> Option<u64> {
        // The first candidate hashes to 0, which would leave the key as it was.
        let hash = !hash;
        let hash = hash.wrapping_mul(hash.rotate_left(29) | 1);
        let last = if self.family == Family::SBraid { 0 } else { hash.rotate_left(17) };
        (steps < STEPS_WORTH_REMEMBERING || self.visited.insert(key ^ hash ^ last)).then_some(key ^ hash)
    }

    /// A member of `set` among `linked` that can be its left-linking candidate, where `rest` is not
    /// excluded. An earlier set may take another of its members to make way.
    fn left_link(&mut self, set: SetId, linked: Mask, rest: Mask) -> Option<Candidate> {
        let (structure, depth) = (self.effects.structure, self.links.len());
        let linked = linked & self.levels[0][set.index()];
        let permitted = bits(linked).filter(|&bit| self.permits(set, structure.members(set)[bit], rest));
        self.options[depth] = mask_of(permitted);
        let mut options = structure.members_in(set, self.options[depth]);
        if self.family.has_subsets() {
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
        let mut others = self.effects.structure.members_in(self.links[holder].set, self.options[holder]);
        let Some(other) = others.find(|&other| self.vacate(other, moved)) else { return false };
        self.links[holder].left = Some(other);
        true
    }

    /// Whether the family allows the reasons for which the other members of `set` are excluded.
    fn permits(&self, set: SetId, left: Candidate, rest: Mask) -> bool {
        if !matches!(self.family, Family::BivalueChain | Family::ZChain | Family::TWhip) {
            return true;
        }
        let structure = self.effects.structure;
        // The first level is not yet written when the target alone empties a set.
        let after_target = if self.links.is_empty() { rest } else { self.levels[1][set.index()] };
        let is_z = |member: Candidate| !structure.members_in(set, after_target).contains(&member);
        let is_t = |member: Candidate| {
            let links_to = |right| structure.are_linked(Candidate(right), member);
            self.links.iter().any(|link| matches!(link.right, Right::Object(right) if links_to(right)))
        };
        let excluded = structure.members_in(set, self.levels[0][set.index()] & !rest);
        let mut others = excluded.filter(|&member| member != left);
        // In the last set, one member that is linked to the target stands for the right-linking candidate.
        let spare = usize::from(rest == 0);
        match self.family {
            Family::ZChain => others.all(is_z),
            Family::TWhip => others.filter(|&member| !is_t(member)).count() <= spare,
            _ => others.clone().count() <= spare && others.all(is_z),
        }
    }
}
