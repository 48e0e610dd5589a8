//! What each candidate and each group removes from each exact set, so that a trial is a few masks.
//!
//! The tables leave out what was gone when they were made. They stay right as more goes.

use std::ops::Range;

use crate::ids::{Candidate, Mask, SOLVED, SetId};
use crate::position::Position;
use crate::structure::Structure;

/// A candidate by its number, or a group by its index after the last candidate.
pub(crate) type Object = u32;

pub(super) fn object_of(Candidate(number): Candidate) -> Object {
    number
}

/// Members of a set.
pub(crate) type Effect = (SetId, Mask);

/// An object that is all that a set has left.
pub(crate) type Forced = (SetId, Object);

pub(crate) struct Effects<'a> {
    pub structure: &'a Structure,
    pub has_groups: bool,
    ranges: Vec<Range<u32>>,
    entries: Vec<Effect>,
}

impl<'a> Effects<'a> {
    pub fn new(position: &Position<'a>, has_groups: bool) -> Self {
        let structure = position.structure;
        let groups = if has_groups { &structure.group_links[..] } else { &[] };
        let ranges = vec![0..0; structure.links.len() + groups.len()];
        let mut this = Self { structure, has_groups, ranges, entries: Vec::new() };
        let mut is_open = vec![false; structure.links.len()];
        position.open().for_each(|candidate| is_open[candidate.index()] = true);
        let candidates = position.open().map(Candidate::index);
        let mut masks = vec![0; structure.exact];
        for object in candidates.chain(structure.links.len()..this.objects()) {
            let links =
                structure.links.get(object).unwrap_or_else(|| &groups[object - structure.links.len()]);
            let (memberships, start) = (this.memberships(object as Object), this.entries.len());
            let removed = links.iter().filter(|other| is_open[other.index()]);
            for &(set, bit) in removed.flat_map(|other| &structure.memberships[other.index()]) {
                if masks[set.index()] == 0 && memberships.iter().all(|&(holder, _)| holder != set) {
                    this.entries.push((set, 0));
                }
                masks[set.index()] |= bit;
            }
            for (set, mask) in &mut this.entries[start..] {
                *mask = std::mem::take(&mut masks[set.index()]);
            }
            memberships.iter().for_each(|(set, _)| masks[set.index()] = 0);
            this.ranges[object] = start as u32..this.entries.len() as u32;
        }
        this
    }

    pub fn objects(&self) -> usize {
        self.ranges.len()
    }

    /// What it removes from the sets that do not hold it.
    #[inline]
    pub fn of(&self, object: Object) -> &[Effect] {
        let range = &self.ranges[object as usize];
        &self.entries[range.start as usize..range.end as usize]
    }

    /// The sets that hold it, if it is a candidate.
    #[inline]
    pub fn memberships(&self, object: Object) -> &'a [Effect] {
        self.structure.memberships.get(object as usize).map_or(&[], Vec::as_slice)
    }

    #[inline]
    fn is_placed(&self, object: Object, domains: &[Mask]) -> bool {
        self.memberships(object).first().is_some_and(|(cell, _)| domains[cell.index()] & SOLVED != 0)
    }

    /// The first set that it would leave with no member.
    #[inline]
    pub fn emptied_by(&self, object: Object, domains: &[Mask]) -> Option<SetId> {
        self.of(object).iter().find(|(set, mask)| domains[set.index()] & !mask == 0).map(|&(set, _)| set)
    }

    #[inline]
    pub fn member(&self, set: SetId, mask: Mask) -> Object {
        object_of(self.structure.first_member(set, mask))
    }

    /// The groups of `set` that hold all of `mask`, each with its members.
    #[inline]
    pub fn groups_holding(&self, set: SetId, mask: Mask) -> impl Iterator<Item = (Mask, Object)> + use<'a> {
        let groups = if self.has_groups { &self.structure.groups_in[set.index()][..] } else { &[] };
        let first = self.structure.links.len();
        let holding = groups.iter().filter(move |(members, _)| mask & !members == 0);
        holding.map(move |&(members, group)| (members, (first + group) as Object))
    }

    /// Takes an object to be true, and adds what that forces. It fails with a set that is emptied.
    #[inline]
    pub fn apply(&self, object: Object, domains: &mut [Mask], forced: &mut Vec<Forced>) -> Result<(), SetId> {
        self.memberships(object).iter().for_each(|&(set, bit)| domains[set.index()] = SOLVED | bit);
        self.remove(self.of(object), domains, forced)
    }

    #[inline]
    fn remove(
        &self,
        effects: &[Effect],
        domains: &mut [Mask],
        forced: &mut Vec<Forced>,
    ) -> Result<(), SetId> {
        for &(set, mask) in effects {
            let before = domains[set.index()];
            let after = before & !mask;
            domains[set.index()] = after;
            if (after != before) & (after & after.wrapping_sub(1) == 0) {
                if after == 0 {
                    return Err(set);
                }
                forced.push((set, self.member(set, after)));
            } else if self.has_groups && after != before {
                let new = self.groups_holding(set, after).filter(|(members, _)| before & !members != 0);
                forced.extend(new.map(|(_, group)| (set, group)));
            }
        }
        Ok(())
    }

    /// Applies what is `forced`, and what that forces, in at most so many `rounds`, leaving out
    /// what `is_barred`. Gives the round in which a set is emptied.
    #[inline]
    pub fn refute(
        &self,
        domains: &mut [Mask],
        forced: &mut Vec<Forced>,
        rounds: usize,
        is_barred: impl Fn(usize, Object) -> bool,
    ) -> Option<usize> {
        let mut next = 0;
        for round in 1..=rounds {
            let end = Some(forced.len()).filter(|&end| end > next)?;
            for index in next..end {
                let (_, object) = forced[index];
                if !self.is_placed(object, domains)
                    && !is_barred(round, object)
                    && self.apply(object, domains, forced).is_err()
                {
                    return Some(round);
                }
            }
            next = end;
        }
        None
    }

    /// Places a candidate and the singles that follow. Gives the round in which a set is emptied.
    pub fn assume(
        &self,
        candidate: Candidate,
        domains: &mut [Mask],
        forced: &mut Vec<Forced>,
    ) -> Option<usize> {
        let (cell, _) = self.structure.memberships[candidate.index()][0];
        forced.clear();
        forced.push((cell, object_of(candidate)));
        self.refute(domains, forced, usize::MAX, |_, _| false)
    }

    /// Removes a candidate, and places the singles that follow. False if that empties a set.
    pub fn deny(&self, candidate: Candidate, domains: &mut [Mask], forced: &mut Vec<Forced>) -> bool {
        forced.clear();
        self.remove(self.memberships(object_of(candidate)), domains, forced).is_ok()
            && self.refute(domains, forced, usize::MAX, |_, _| false).is_none()
    }

    /// The fewest sets that any whip or braid on `target` could have. `None` if it has none.
    pub fn least_length(&self, target: Candidate, domains: &[Mask], scratch: &mut Scratch) -> Option<usize> {
        let (domains, forced) = scratch.copy_of(domains);
        self.assume(target, domains, forced)
    }
}

/// Room for one trial.
#[derive(Default)]
pub(crate) struct Scratch {
    domains: Vec<Mask>,
    forced: Vec<Forced>,
}

impl Scratch {
    #[inline]
    pub fn copy_of(&mut self, domains: &[Mask]) -> (&mut [Mask], &mut Vec<Forced>) {
        self.domains.clear();
        self.domains.extend_from_slice(domains);
        self.forced.clear();
        (&mut self.domains, &mut self.forced)
    }
}
