//! Naked and hidden singles on bare masks, for the start of a search.
//!
//! Nothing is undone there, so this needs no trail and no tallies, and a word that loses many values counts as
//! one change. It finds what the reactions to each change would.

use super::network::Network;
use super::store::{Mask, Slot, bits, is_single};

struct Singles<'a> {
    network: &'a Network,
    masks: &'a mut [Mask],
    /// For each house, the values that have been barred from all its words but one.
    placed: Vec<Mask>,
}

/// Goes on until there are no more. False if a house is left short of a value. A word may be left empty.
pub(super) fn exhaust(network: &Network, masks: &mut [Mask]) -> bool {
    let mut singles = Singles { network, masks, placed: vec![0; network.houses.len()] };
    let mut open = Vec::from_iter(0..network.differences.words());
    loop {
        let before = open.len();
        open.retain(|&slot| {
            let is_fixed = is_single(singles.masks[slot as usize]);
            if is_fixed {
                singles.bar(slot);
            }
            !is_fixed
        });
        match singles.place_hidden() {
            None => return false,
            Some(0) if open.len() == before => return true,
            Some(_) => {}
        }
    }
}

impl Singles<'_> {
    /// Takes the value of a fixed word from its peers, unless that has been done.
    #[inline(never)]
    fn bar(&mut self, slot: Slot) {
        let (value, mut is_barred) = (self.masks[slot as usize], false);
        for seat in &self.network.watchers[slot as usize].houses {
            is_barred |= self.placed[seat.house()] & value != 0;
            self.placed[seat.house()] |= value;
        }
        // Another word of the house that was fixed to it would have emptied this one.
        if !is_barred {
            self.network.differences.of(slot).iter().for_each(|&peer| self.masks[peer as usize] &= !value);
        }
    }

    /// How many one pass over the houses finds.
    fn place_hidden(&mut self) -> Option<usize> {
        let mut found = 0;
        for (number, house) in self.network.houses.iter().enumerate() {
            let (mut once, mut twice) = (0, 0);
            for mask in house.slots.iter().map(|&slot| self.masks[slot as usize]) {
                (once, twice) = (once | mask, twice | once & mask);
            }
            (once == house.values).then_some(())?;
            for value in bits(once & !twice & !self.placed[number]).map(|place| 1 << place) {
                let &home = house.slots.iter().find(|&&slot| self.masks[slot as usize] & value != 0)?;
                self.masks[home as usize] = value;
                self.bar(home);
                found += 1;
            }
        }
        Some(found)
    }
}
