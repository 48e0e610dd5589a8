//! A value that some words must hold between them is barred from whatever differs from all its homes.

use crate::cp::differences::Differences;
use crate::cp::store::{Mask, Slot, Store, bits};

pub(in crate::cp) struct Pointing {
    /// Each member, with a bit for each of the rivals that it differs from.
    members: Vec<(Slot, u64)>,
    /// Words outside the group that differ from at least two members.
    rivals: Vec<Slot>,
    reach: u32,
}

impl Pointing {
    pub fn new(members: &[Slot], differences: &Differences) -> Self {
        let mut rivals = differences.shared_peers(members);
        rivals.truncate(u64::BITS as usize);
        let members =
            Vec::from_iter(members.iter().map(|&slot| (slot, differences.differing(slot, &rivals))));
        // Each of these holds the rivals that differ from more members than the one before.
        let mut seen = [0; 8];
        for &(_, rivals) in &members {
            (1..seen.len()).rev().for_each(|times| seen[times] |= seen[times - 1] & rivals);
            seen[0] |= rivals;
        }
        Self { members, rivals, reach: seen.iter().filter(|&&rivals| rivals != 0).count().max(1) as u32 }
    }

    /// The most members that one rival differs from, counted up to eight.
    pub fn reach(&self) -> u32 {
        self.reach
    }

    /// The members that do not differ from `rival`.
    pub fn beyond(&self, rival: Slot) -> impl Iterator<Item = Slot> {
        let bit = self.rivals.iter().position(|&slot| slot == rival).map_or(0, |place| 1 << place);
        self.members.iter().filter(move |(_, rivals)| rivals & bit == 0).map(|(slot, _)| *slot)
    }

    /// For a value that has a home.
    #[inline]
    pub fn bar(&self, store: &mut Store, value: Mask) -> bool {
        let seen_by = |&(slot, rivals): &(Slot, u64)| if store.mask(slot) & value != 0 { rivals } else { !0 };
        let all = u64::MAX.unbounded_shr(u64::BITS - self.rivals.len() as u32);
        let barred = self.members.iter().fold(all, |barred, member| barred & seen_by(member));
        bits(barred).all(|rival| store.keep(self.rivals[rival], !value))
    }

    pub fn run(&self, store: &mut Store, required: Mask) -> bool {
        bits(required).map(|place| 1 << place).all(|value| {
            let (mut homes, mut home, mut barred) = (0, 0, !0);
            for &(slot, rivals) in &self.members {
                let is_home = store.mask(slot) & value != 0;
                homes += u32::from(is_home);
                home |= if is_home { slot } else { 0 };
                barred &= if is_home { rivals } else { !0 };
            }
            match homes {
                0 => false,
                1 => store.keep(home, value),
                _ => bits(barred).all(|rival| store.keep(self.rivals[rival], !value)),
            }
        })
    }
}
