//! How often some values occur among the same words.
//!
//! A value occurs at most once in a group of words that differ. So if it needs as many places as
//! there are groups that can take it, it is in each of them.

use std::sync::Arc;

use itertools::Itertools;

use super::pointing::Pointing;
use crate::cp::differences::{Differences, cliques};
use crate::cp::propagator::Propagator;
use crate::cp::store::{Mask, Slot, Store, bits, is_single};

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
}

pub(in crate::cp) struct Cardinality {
    pub counted: Arc<Counted>,
    /// No two are for the same value.
    pub quotas: Vec<Quota>,
}

impl Propagator for Cardinality {
    fn run(&self, store: &mut Store) -> bool {
        let Counted { slots, whole, groups } = &*self.counted;
        store.work += (slots.len() * self.quotas.len()) as u64;
        let (mut missing, mut wanted, mut all_homes, changes) = (0, 0, 0, store.trail.len());
        for &Quota { value, fewest, most } in &self.quotas {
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

    fn scope(&self) -> Vec<Slot> {
        self.counted.slots.clone()
    }
}
