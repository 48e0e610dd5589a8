//! Learned clauses, whose atoms may each allow several values, under two watches.
//!
//! A clause watches one value of each of its first two atoms. A watched value is gone only if its atom is
//! false and the clause is true, or if its removal has yet to be looked at (Moskewicz, Madigan, Zhao,
//! Zhang and Malik, "Chaff: Engineering an Efficient SAT Solver", DAC 2001).

use super::history::History;
use crate::cp::cause::{Cause, Rule};
use crate::cp::store::{Atom, Mask, Slot, Store, bits};

/// A clause over no more levels than this is kept for as long as it is used now and then.
const GOOD_GLUE: u32 = 6;

#[derive(Clone, Copy)]
struct Watch {
    /// While this atom of the clause holds, the clause need not be looked at.
    mask: Mask,
    slot: Slot,
    clause: u32,
}

#[derive(Clone, Copy)]
struct Header {
    start: u32,
    end: u32,
    /// How many levels its atoms came from, or zero if it must be kept.
    glue: u32,
    /// How many more reductions it will survive without being used.
    credit: u32,
}

pub(super) struct Clauses {
    atoms: Vec<Atom>,
    headers: Vec<Header>,
    /// By the number of each value in the history.
    watches: Vec<Vec<Watch>>,
    pub history: History,
}

impl Clauses {
    pub fn new(root: &[Mask]) -> Self {
        let history = History::new(root);
        Self { atoms: vec![], headers: vec![], watches: vec![vec![]; history.values()], history }
    }

    pub fn size(&self) -> usize {
        self.atoms.len()
    }

    pub fn atoms(&self, clause: usize) -> &[Atom] {
        let Header { start, end, .. } = self.headers[clause];
        &self.atoms[start as usize..end as usize]
    }

    pub fn note_use(&mut self, clause: usize) {
        let header = &mut self.headers[clause];
        header.credit = 1 + u32::from(header.glue <= GOOD_GLUE);
    }

    /// The first atom must be possible, and the second too unless it is the last to have become false.
    pub fn add(&mut self, atoms: &[Atom], glue: u32, store: &Store) -> Cause {
        let (clause, start) = (self.headers.len() as u32, self.atoms.len() as u32);
        self.atoms.extend_from_slice(atoms);
        self.headers.push(Header { start, end: self.atoms.len() as u32, glue, credit: 0 });
        for (watched, Atom { slot, mask }) in [(atoms[0], atoms[1]), (atoms[1], atoms[0])] {
            let place = match store.mask(watched.slot) & watched.mask {
                0 => self.history.last_removed(watched).0,
                left => left.trailing_zeros() as usize,
            };
            self.watches[self.history.number(watched.slot, place)].push(Watch { mask, slot, clause });
        }
        Cause::new(Rule::Learned, clause)
    }

    /// Looks at the changes since the last call, but not yet at those that it makes itself.
    pub fn propagate(&mut self, store: &mut Store) -> bool {
        for time in self.history.record(store) {
            let change = store.trail[time];
            for place in bits(change.before & !change.after) {
                let number = self.history.number(change.slot, place);
                if !self.watches[number].is_empty() && !self.visit(number, change.slot, store) {
                    return false;
                }
            }
        }
        true
    }

    fn visit(&mut self, number: usize, slot: Slot, store: &mut Store) -> bool {
        let mut watches = std::mem::take(&mut self.watches[number]);
        let (mut kept, mut holds) = (0, true);
        store.work += 4 + 2 * watches.len() as u64;
        for next in 0..watches.len() {
            let mut watch = watches[next];
            if store.mask(watch.slot) & !watch.mask != 0 && holds {
                let Header { start, end, .. } = self.headers[watch.clause as usize];
                let atoms = &mut self.atoms[start as usize..end as usize];
                if atoms[0].slot == slot {
                    atoms.swap(0, 1);
                }
                let other = atoms[0];
                (watch.slot, watch.mask) = (other.slot, other.mask);
                store.work += 8;
                if !store.entails(other) {
                    if let Some(possible) = atoms[1..].iter().position(|&atom| store.allows(atom)) {
                        atoms.swap(1, 1 + possible);
                        store.work += possible as u64 / 2;
                        let place = (store.mask(atoms[1].slot) & atoms[1].mask).trailing_zeros();
                        self.watches[self.history.number(atoms[1].slot, place as usize)].push(watch);
                        continue;
                    }
                    store.cause = Cause::new(Rule::Learned, watch.clause);
                    holds = store.require(other);
                }
            }
            watches[kept] = watch;
            kept += 1;
        }
        watches.truncate(kept);
        self.watches[number] = watches;
        holds
    }

    /// At a stable root, drops what is true and most of the clauses that have not been used.
    pub fn reduce(&mut self, store: &Store, most_atoms: usize) {
        let (atoms, mut headers) = (std::mem::take(&mut self.atoms), std::mem::take(&mut self.headers));
        let worth = |header: &Header| {
            (header.glue != 0, header.credit == 0 && header.glue > 2, header.glue, header.end - header.start)
        };
        headers.sort_by_key(worth);
        let idle = headers.iter().filter(|header| worth(header).1).count();
        headers.truncate(headers.len() - idle * 3 / 4);
        self.watches.iter_mut().for_each(Vec::clear);
        let mut left = Vec::new();
        for Header { start, end, glue, credit } in headers {
            let atoms = &atoms[start as usize..end as usize];
            if (glue == 0 || self.size() < most_atoms) && !atoms.iter().any(|&atom| store.entails(atom)) {
                left.clear();
                left.extend(atoms.iter().filter(|&&atom| store.allows(atom)));
                let clause = self.add(&left, glue, store).number();
                self.headers[clause].credit = credit.saturating_sub(1);
            }
        }
    }
}
