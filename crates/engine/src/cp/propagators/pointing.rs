//! A value that some words must hold between them is barred from whatever differs from all its homes.

use crate::cp::differences::Differences;
use crate::cp::store::{Mask, Slot, Store, bits};

pub(super) struct Pointing {
    /// Each member, with a bit for each of the rivals that it differs from.
    members: Vec<(Slot, u64)>,
    /// Words outside the group that differ from at least two members.
    rivals: Vec<Slot>,
}

impl Pointing {
    pub fn new(members: &[Slot], differences: &Differences) -> Self {
        let mut all = Vec::with_capacity(members.len() * differences.of(members[0]).len());
        for (place, &member) in members.iter().enumerate() {
            all.extend(differences.of(member).iter().map(|&rival| (rival, place as u32)));
        }
        all.sort_unstable();
        let mut this = Self { members: members.iter().map(|&slot| (slot, 0)).collect(), rivals: vec![] };
        let shared = all
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|entries| entries.len() > 1 && !members.contains(&entries[0].0));
        for (bit, rival) in shared.take(u64::BITS as usize).enumerate() {
            this.rivals.push(rival[0].0);
            rival.iter().for_each(|&(_, member)| this.members[member as usize].1 |= 1 << bit);
        }
        this
    }

    pub fn run(&self, store: &mut Store, required: Mask) -> bool {
        bits(required).map(|place| 1 << place).all(|value| {
            let (mut homes, mut home, mut barred) = (0, 0, !0);
            for &(slot, rivals) in &self.members {
                if store.mask(slot) & value != 0 {
                    (homes, home, barred) = (homes + 1, slot, barred & rivals);
                }
            }
            match homes {
                0 => false,
                1 => store.keep(home, value),
                _ => bits(barred).all(|rival| store.keep(self.rivals[rival], !value)),
            }
        })
    }
}
