//! How often some values occur among the same words.
//!
//! A value occurs at most once in a group of words that differ. So if it needs as many places as
//! there are groups that can take it, it is in each of them.

use std::sync::Arc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::order::between;
use super::pointing::Pointing;
use crate::cp::differences::{Differences, cliques};
use crate::cp::propagator::Propagator;
use crate::cp::store::{Mask, Slot, Store, bits, is_single, mask_of};

/// A place, and the fewest and the most words that may take it.
#[derive(Clone, Copy)]
pub(in crate::cp) struct Quota {
    pub value: Mask,
    pub fewest: i64,
    pub most: i64,
}

/// At most 64 words with the same values, cut into groups that differ.
pub(in crate::cp) struct Counted {
    slots: Vec<Slot>,
    whole: Pointing,
    /// A bit for each member, and its pointing if it is not the only group.
    groups: Vec<(u64, Option<Pointing>)>,
}

impl Counted {
    pub fn new(slots: Vec<Slot>, differences: &Differences) -> Self {
        let groups = cliques(&differences.among(&slots), u64::MAX >> (64 - slots.len()));
        let pointing =
            |group: u64| Pointing::new(&bits(group).map(|member| slots[member]).collect_vec(), differences);
        Self {
            whole: Pointing::new(&slots, differences),
            groups: groups
                .iter()
                .map(|&group| (group, (groups.len() > 1).then(|| pointing(group))))
                .collect(),
            slots,
        }
    }

    /// No two of the quotas are for the same value.
    fn enforce(&self, store: &mut Store, quotas: &[Quota]) -> bool {
        let Self { slots, whole, groups } = self;
        store.work += (slots.len() * quotas.len()) as u64;
        let (mut missing, mut wanted, mut all_homes, changes) = (0, 0, 0, store.trail.len());
        for &Quota { value, fewest, most } in quotas {
            let (mut taken, mut homes) = (0, 0);
            for (member, &slot) in slots.iter().enumerate() {
                let mask = store.mask(slot);
                taken += i64::from(mask == value);
                homes |= u64::from(mask & value != 0 && !is_single(mask)) << member;
            }
            let needed = fewest - taken;
            let open_groups = || groups.iter().filter(|(members, _)| *members & homes != 0);
            let holds = match open_groups().count() as i64 {
                open if taken > most || open < needed || fewest > most => false,
                _ if taken == most => bits(homes).all(|member| store.keep(slots[member], !value)),
                _ if needed <= 0 => true,
                open if open == needed => {
                    open_groups().all(|(_, pointing)| pointing.as_ref().unwrap_or(whole).run(store, value))
                }
                _ => taken > 0 || whole.run(store, value),
            };
            if !holds {
                return false;
            }
            if needed > 0 {
                (missing, wanted, all_homes) = (missing + needed, wanted | value, all_homes | homes);
            }
        }
        // The counts are out of date after any change, which brings another run.
        let homes = i64::from(all_homes.count_ones());
        store.trail.len() > changes
            || missing < homes
            || (missing == homes && bits(all_homes).all(|member| store.keep(slots[member], wanted)))
    }
}

pub(in crate::cp) struct Cardinality {
    pub counted: Arc<Counted>,
    pub quotas: Vec<Quota>,
}

impl Propagator for Cardinality {
    fn run(&self, store: &mut Store) -> bool {
        self.counted.enforce(store, &self.quotas)
    }

    fn scope(&self) -> Vec<Slot> {
        self.counted.slots.clone()
    }
}

/// A word for each place, which says how many take it. The counts must add up, which is solved exactly.
pub(in crate::cp) struct Counts {
    pub counted: Counted,
    pub counts: Vec<Slot>,
}

impl Counts {
    /// `taken` and `room` have an entry for each place, and `sums` has the totals that those before it can reach.
    fn prune(&self, store: &mut Store, [taken, room, sums]: [&mut [u64]; 3]) -> bool {
        let Counted { slots, groups, .. } = &self.counted;
        for &(members, _) in groups {
            let mut open = 0;
            for mask in bits(members).map(|member| store.mask(slots[member])) {
                taken[mask.trailing_zeros() as usize] += u64::from(is_single(mask));
                open |= if is_single(mask) { 0 } else { mask };
            }
            bits(open).for_each(|place| room[place] += 1);
        }
        let mut reached: u64 = 1;
        for (place, &count) in self.counts.iter().enumerate() {
            if !store.keep(count, between(taken[place] as usize, (taken[place] + room[place]) as usize)) {
                return false;
            }
            sums[place] = reached;
            reached = bits(store.mask(count)).fold(0, |all, times| all | reached << times);
        }
        let (mut wanted, mut quotas) = (1 << slots.len(), SmallVec::<[Quota; 16]>::new());
        for (place, &count) in self.counts.iter().enumerate().rev() {
            let fitting =
                mask_of(bits(store.mask(count)).filter(|&times| sums[place] & wanted >> times != 0));
            if !store.keep(count, fitting) {
                return false;
            }
            wanted = bits(fitting).fold(0, |all, times| all | wanted >> times);
            let (fewest, most) = (fitting.trailing_zeros().into(), fitting.ilog2().into());
            let (taken, room) = (taken[place] as i64, room[place] as i64);
            if room > 0
                && (most == taken || fewest == taken + room || (taken == 0 && fewest > 0 && room <= 2))
            {
                quotas.push(Quota { value: 1 << place, fewest, most });
            }
        }
        self.counted.enforce(store, &quotas)
    }
}

impl Propagator for Counts {
    fn run(&self, store: &mut Store) -> bool {
        let places = self.counts.len();
        store.work += (4 * places) as u64;
        store.with_scratch(3 * places, |store, scratch| {
            let (taken, rest) = scratch.split_at_mut(places);
            let (room, sums) = rest.split_at_mut(places);
            self.prune(store, [taken, room, sums])
        })
    }

    fn scope(&self) -> Vec<Slot> {
        [&self.counted.slots[..], &self.counts].concat()
    }
}
