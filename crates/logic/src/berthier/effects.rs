//! What each candidate and each group removes from each exact set, so that a trial is a few masks.
//!
//! The tables leave out what was gone when they were made. They stay right as more goes.

use std::ops::Range;

use crate::position::{Position, SOLVED};
use crate::structure::{Candidate, Mask, SetId, Structure};

/// A candidate by its own number, or a group by its place after the last candidate.
pub(crate) type Object = u32;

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
        let groups = if has_groups { &structure.groups[..] } else { &[] };
        let ranges = vec![0..0; structure.links.len() + groups.len()];
        let mut this = Self { structure, has_groups, ranges, entries: Vec::new() };
        let mut is_open = vec![false; structure.links.len()];
        position.open().for_each(|own| is_open[own.index()] = true);
        let candidates = position
            .open()
            .map(|own| (own.index(), &structure.links[own.index()], &structure.homes[own.index()][..]));
        let groups =
            (structure.links.len()..).zip(groups).map(|(object, group)| (object, &group.links, &[][..]));
        let mut masks = vec![0; structure.exact];
        for (object, links, homes) in candidates.chain(groups) {
            let start = this.entries.len();
            for &(set, bit) in
                links.iter().filter(|own| is_open[own.index()]).flat_map(|own| &structure.homes[own.index()])
            {
                if masks[set.index()] == 0 && homes.iter().all(|home| home.0 != set) {
                    this.entries.push((set, 0));
                }
                masks[set.index()] |= bit;
            }
            this.entries[start..]
                .iter_mut()
                .for_each(|entry| entry.1 = std::mem::take(&mut masks[entry.0.index()]));
            homes.iter().for_each(|home| masks[home.0.index()] = 0);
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
    pub fn homes(&self, object: Object) -> &'a [Effect] {
        self.structure.homes.get(object as usize).map_or(&[], Vec::as_slice)
    }

    #[inline]
    fn is_placed(&self, object: Object, left: &[Mask]) -> bool {
        self.homes(object).first().is_some_and(|cell| left[cell.0.index()] & SOLVED != 0)
    }

    #[inline]
    pub fn member(&self, set: SetId, mask: Mask) -> Object {
        self.structure.members(set)[mask.trailing_zeros() as usize].0
    }

    /// The groups of `set` that hold all of `mask`, each with its members.
    #[inline]
    pub fn groups_holding(&self, set: SetId, mask: Mask) -> impl Iterator<Item = (Mask, Object)> + use<'a> {
        let (groups, first) = (
            if self.has_groups { &self.structure.groups_in[set.index()][..] } else { &[] },
            self.structure.links.len(),
        );
        groups
            .iter()
            .filter(move |group| mask & !group.0 == 0)
            .map(move |&(members, group)| (members, (first + group) as Object))
    }

    /// Takes an object to be true, and adds what that forces. It fails with a set that is emptied.
    #[inline]
    pub fn apply(&self, object: Object, left: &mut [Mask], forced: &mut Vec<Forced>) -> Result<(), SetId> {
        self.homes(object).iter().for_each(|&(set, bit)| left[set.index()] = SOLVED | bit);
        self.remove(self.of(object), left, forced)
    }

    #[inline]
    fn remove(&self, effects: &[Effect], left: &mut [Mask], forced: &mut Vec<Forced>) -> Result<(), SetId> {
        for &(set, mask) in effects {
            let before = left[set.index()];
            let after = before & !mask;
            left[set.index()] = after;
            if (after != before) & (after & after.wrapping_sub(1) == 0) {
                if after == 0 {
                    return Err(set);
                }
                forced.push((set, self.member(set, after)));
            } else if self.has_groups && after != before {
                forced.extend(
                    self.groups_holding(set, after)
                        .filter(|group| before & !group.0 != 0)
                        .map(|group| (set, group.1)),
                );
            }
        }
        Ok(())
    }

    /// Applies what is `forced`, and what that forces, in at most so many `rounds`, leaving out
    /// what `is_barred`. Gives the round in which a set is emptied.
    #[inline]
    pub fn refute(
        &self,
        left: &mut [Mask],
        forced: &mut Vec<Forced>,
        rounds: usize,
        is_barred: impl Fn(usize, Object) -> bool,
    ) -> Option<usize> {
        let mut next = 0;
        for round in 1..=rounds {
            let end = Some(forced.len()).filter(|&end| end > next)?;
            for place in next..end {
                let object = forced[place].1;
                if !self.is_placed(object, left)
                    && !is_barred(round, object)
                    && self.apply(object, left, forced).is_err()
                {
                    return Some(round);
                }
            }
            next = end;
        }
        None
    }

    /// Places a candidate and the singles that follow. False if that empties a set.
    pub fn assume(&self, candidate: Candidate, left: &mut [Mask], forced: &mut Vec<Forced>) -> bool {
        forced.clear();
        forced.push((self.homes(candidate.0)[0].0, candidate.0));
        self.refute(left, forced, usize::MAX, |_, _| false).is_none()
    }

    /// Removes a candidate, and places the singles that follow. False if that empties a set.
    pub fn deny(&self, candidate: Candidate, left: &mut [Mask], forced: &mut Vec<Forced>) -> bool {
        forced.clear();
        self.remove(self.homes(candidate.0), left, forced).is_ok()
            && self.refute(left, forced, usize::MAX, |_, _| false).is_none()
    }

    /// The fewest sets that any whip or braid on `target` could have. `None` if it has none.
    pub fn least_length(&self, target: Candidate, left: &[Mask], scratch: &mut Scratch) -> Option<usize> {
        let (left, forced) = scratch.copy_of(left);
        forced.push((self.homes(target.0)[0].0, target.0));
        self.refute(left, forced, usize::MAX, |_, _| false)
    }
}

/// Room for one trial.
#[derive(Default)]
pub(crate) struct Scratch(Vec<Mask>, Vec<Forced>);

impl Scratch {
    #[inline]
    pub fn copy_of(&mut self, left: &[Mask]) -> (&mut [Mask], &mut Vec<Forced>) {
        self.0.clear();
        self.0.extend_from_slice(left);
        self.1.clear();
        (&mut self.0, &mut self.1)
    }
}
