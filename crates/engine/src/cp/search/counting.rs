//! When plain search calls on the relaxation, which costs as much as dozens of nodes and decides few puzzles.
//!
//! Now and then it is tried on the deepest node that has taken long. If it refutes that, it has shown that it sees
//! what search does not, and runs at every node for a spell, which grows each time that this happens again.

use crate::cp::relaxation::Relaxation;
use crate::cp::store::Store;

/// The work between two trials, as a multiple of what one takes, at first and at most.
const FIRST_PAUSE: u64 = 6;
const LONGEST_PAUSE: u64 = 100;

pub(super) struct Counting {
    relaxation: Relaxation,
    /// The work at which the last trial or spell ended, or will.
    pub rested: u64,
    next_trial: u64,
    pause: u64,
    spell: u64,
}

impl Counting {
    pub fn new(relaxation: Relaxation, work: u64) -> Self {
        Self { relaxation, rested: work, next_trial: work + work / 4, pause: FIRST_PAUSE, spell: 0 }
    }

    pub fn is_due(&self, work: u64) -> bool {
        work >= self.next_trial
    }

    /// False if there is no solution at the current node.
    pub fn run(&mut self, store: &mut Store) -> bool {
        self.relaxation.run(store)
    }

    /// Whether there is no solution at the node where the trail had this length.
    pub fn refutes(&mut self, store: &mut Store, trail: usize) -> bool {
        let mut then = Store::new(store.masks.clone());
        store.trail[trail..].iter().rev().for_each(|change| then.masks[change.slot as usize] = change.before);
        let is_refuted = !self.relaxation.run(&mut then);
        store.work += then.work;
        (self.pause, self.spell) = match is_refuted {
            true => (FIRST_PAUSE, (4 * self.spell).max(store.work / 8).min(store.work)),
            false => ((self.pause + self.pause / 2).min(LONGEST_PAUSE), self.spell / 4),
        };
        self.rested = store.work + self.spell;
        self.next_trial = self.rested + self.pause * self.relaxation.usual_work();
        is_refuted
    }
}
