//! Turns a conflict into a clause, by resolution up to the first unique implication point.
//!
//! The nogood is a set of values for each word. All of them are gone, and no solution lacks them all. The trail is
//! undone as it is walked, so each reason is worked out in the state of its change (Liu, Kuehlmann and Moskewicz,
//! "CAMA: A Multi-Valued Satisfiability Solver", ICCAD 2003).

use super::clauses::Clauses;
use super::reasons::{Sandbox, plain_reason};
use crate::cp::cause::{Cause, Rule};
use crate::cp::network::Network;
use crate::cp::store::{Atom, Mask, Slot, Store, bits, lowest, mask_of};

/// How many reasons deep a value may be shown to be redundant.
const DEEPEST: u32 = 12;

/// What a conflict is analysed in.
pub(super) struct Scene<'a> {
    pub network: &'a Network,
    pub clauses: &'a mut Clauses,
    pub store: &'a mut Store,
    /// The place on the trail of each decision.
    pub decisions: &'a [usize],
}

impl Scene<'_> {
    fn level(&self, time: usize) -> usize {
        self.decisions.partition_point(|&decision| decision <= time)
    }
}

pub(super) struct Analysis {
    pub sandbox: Sandbox,
    nogood: Vec<Mask>,
    /// Every value that has been in the nogood, by word, and the words that have any.
    pub involved: Vec<Mask>,
    pub touched: Vec<Slot>,
    /// The values that each word had when the level began. It is zero for one that has not changed since.
    at_level: Vec<Mask>,
    /// How many words have values in the nogood that went at that level.
    current: usize,
    /// Values that are known to follow from the nogood, and others that are known not to.
    verdicts: Vec<[Mask; 2]>,
    judged: Vec<Slot>,
    reason: Vec<Atom>,
    /// The asserted atom, then the one of the highest level, then the rest.
    pub clause: Vec<Atom>,
    /// How many levels its atoms came from.
    pub glue: u32,
}

impl Analysis {
    pub fn new(root: &[Mask]) -> Self {
        let none = || vec![0; root.len()];
        Self {
            sandbox: Sandbox::new(root),
            nogood: none(),
            involved: none(),
            touched: vec![],
            at_level: none(),
            current: 0,
            verdicts: vec![[0; 2]; root.len()],
            judged: vec![],
            reason: vec![],
            clause: vec![],
            glue: 0,
        }
    }

    /// Finds the clause, and gives the level at which it asserts. `None` if the root has no solution.
    pub fn learn(&mut self, scene: &mut Scene) -> Option<usize> {
        for slot in self.touched.drain(..) {
            (self.nogood[slot as usize], self.involved[slot as usize]) = (0, 0);
        }
        scene.clauses.history.record(scene.store);
        let (slot, cause) = (scene.store.emptied, scene.store.cause);
        self.current = 0;
        self.add(Atom { slot, mask: !0 });
        self.resolve(scene, cause, Atom { slot, mask: scene.store.mask(slot) });
        loop {
            let history = &scene.clauses.history;
            let latest = self.atoms().map(|atom| history.last_removed(atom).1).max()?;
            if self.resolve_level(scene, scene.decisions[scene.level(latest) - 1]) {
                break;
            }
        }
        Some(self.finish(scene))
    }

    fn atoms(&self) -> impl Iterator<Item = Atom> {
        let atom = |&slot: &Slot| Atom { slot, mask: self.nogood[slot as usize] };
        self.touched.iter().map(atom).filter(|atom| atom.mask != 0)
    }

    #[inline]
    fn add(&mut self, Atom { slot, mask }: Atom) {
        let word = slot as usize;
        let (known, mask) = (self.nogood[word], mask & self.sandbox.root[word]);
        if mask & !known != 0 {
            self.touched.extend((self.involved[word] == 0).then_some(slot));
            self.involved[word] |= mask;
            self.nogood[word] = known | mask;
            self.current += usize::from(known & self.at_level[word] == 0 && mask & self.at_level[word] != 0);
        }
    }

    /// Resolves until at most one word has values that went from `start` on. Says whether there is one.
    fn resolve_level(&mut self, scene: &mut Scene, start: usize) -> bool {
        let mut changed = std::mem::take(&mut self.judged);
        for change in scene.store.trail[start..].iter().rev() {
            self.at_level[change.slot as usize] = change.before;
            changed.push(change.slot);
        }
        self.current = self.atoms().filter(|atom| atom.mask & self.at_level[atom.slot as usize] != 0).count();
        while self.current > 1 {
            let Some(change) = scene.store.trail.pop() else { break };
            scene.store.masks[change.slot as usize] = change.before;
            let mask = self.nogood[change.slot as usize] & change.before;
            if mask != 0 {
                self.resolve(scene, change.cause, Atom { slot: change.slot, mask });
            }
        }
        changed.drain(..).for_each(|slot| self.at_level[slot as usize] = 0);
        self.judged = changed;
        self.current == 1
    }

    /// Puts the reason for the removal of `target` in its place. The store is as it was just before.
    fn resolve(&mut self, scene: &mut Scene, cause: Cause, target: Atom) {
        let mut reason = std::mem::take(&mut self.reason);
        let covered = plain_reason(scene.network, scene.clauses, cause, target, |atom| reason.push(atom));
        let covered = covered.unwrap_or_else(|| self.ask_propagator(scene, cause, target, &mut reason));
        if cause.rule() == Rule::Learned {
            scene.clauses.note_use(cause.number());
        }
        let word = target.slot as usize;
        let was_current = self.nogood[word] & self.at_level[word] != 0;
        self.nogood[word] &= !covered;
        self.current -= usize::from(was_current && self.nogood[word] & self.at_level[word] == 0);
        scene.store.work += 8 + 2 * reason.len() as u64;
        reason.drain(..).for_each(|atom| self.add(atom));
        self.reason = reason;
    }

    fn ask_propagator(
        &mut self,
        scene: &mut Scene,
        cause: Cause,
        target: Atom,
        reason: &mut Vec<Atom>,
    ) -> Mask {
        let scheduled = &scene.network.propagators[cause.number()];
        let price = |slot: Slot| {
            let (known, at_level) = (self.nogood[slot as usize], self.at_level[slot as usize]);
            2 * u32::from(known != 0) + u32::from(at_level == 0)
        };
        let mut ask =
            |mask| self.sandbox.reason(scheduled, scene.store, Atom { mask, ..target }, price, reason);
        let mut covered = ask(target.mask).unwrap_or(0);
        while target.mask & !covered != 0 {
            let one = lowest(target.mask & !covered);
            let Some(more) = (one != target.mask).then(|| ask(one)).flatten() else {
                // The decisions imply whatever was found under them.
                let decided = scene.decisions.iter().filter_map(|&time| scene.store.trail.get(time));
                reason.extend(
                    decided.map(|change| Atom { slot: change.slot, mask: change.before & !change.after }),
                );
                return target.mask;
            };
            covered |= more;
        }
        covered
    }

    /// Drops the values that follow from the others, and lays out the clause.
    fn finish(&mut self, scene: &mut Scene) -> usize {
        let mut clause = std::mem::take(&mut self.clause);
        clause.clear();
        clause.extend(self.atoms());
        let history = &scene.clauses.history;
        let latest =
            |atoms: &[Atom]| (0..atoms.len()).max_by_key(|&place| history.last_removed(atoms[place]).1);
        let asserted = latest(&clause).unwrap_or(0);
        clause.swap(0, asserted);
        for atom in &mut clause[1..] {
            atom.mask = mask_of(bits(atom.mask).filter(|&place| !self.follows(scene, atom.slot, place, 0)));
        }
        self.judged.drain(..).for_each(|slot| self.verdicts[slot as usize] = [0; 2]);
        clause.retain(|atom| atom.mask != 0);
        // Levels that are 128 apart count as one, which costs only guidance.
        let (mut levels, mut highest) = (0u128, 0);
        for place in 1..clause.len() {
            let level = scene.level(history.last_removed(clause[place]).1);
            levels |= 1 << (level % 128);
            if level > highest {
                highest = level;
                clause.swap(1, place);
            }
        }
        scene.store.work += 20 * clause.len() as u64;
        (self.clause, self.glue) = (clause, levels.count_ones() + 1);
        highest
    }

    /// Whether the removal of a value follows from what went earlier in the nogood (Sörensson and Biere,
    /// "Minimizing Learned Clauses", SAT 2009).
    fn follows(&mut self, scene: &Scene, slot: Slot, place: usize, depth: u32) -> bool {
        let (value, [implied, free]) = (1 << place, self.verdicts[slot as usize]);
        if (implied | free) & value != 0 || depth > DEEPEST {
            return implied & value != 0;
        }
        let cause = scene.store.trail[scene.clauses.history.time(slot, place)].cause;
        let mut follows = true;
        let has_reason =
            plain_reason(scene.network, scene.clauses, cause, Atom { slot, mask: value }, |atom| {
                let missing =
                    atom.mask & self.sandbox.root[atom.slot as usize] & !self.nogood[atom.slot as usize];
                follows =
                    follows && bits(missing).all(|place| self.follows(scene, atom.slot, place, depth + 1));
            });
        let follows = follows && has_reason.is_some();
        self.judged.push(slot);
        self.verdicts[slot as usize][usize::from(!follows)] |= value;
        follows
    }
}
