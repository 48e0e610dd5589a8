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
        let mut this = Self { members: members.iter().map(|&slot| (slot, 0)).collect(), rivals: vec![] };
        differences.for_shared_peers(members, |rival, seen_by| {
            if this.rivals.len() < u64::BITS as usize {
                for member in bits(seen_by) {
                    let (_, rivals) = &mut this.members[member];
                    *rivals |= 1 << this.rivals.len();
                }
                this.rivals.push(rival);
            }
        });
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
