//! An automaton over a word: one pass forward through the states that can be reached, and one back
//! through those that lead to acceptance (Pesant, "A Regular Language Membership Constraint for
//! Finite Sequences of Variables", CP 2004).

use std::sync::Arc;

use clausoku_encodings::model::{Automaton, Domain};
use itertools::Itertools;

use crate::cp::propagator::{Cost, Propagator};
use crate::cp::store::{Mask, Slot, Store, View, bits};

/// The moves of a machine on the values of one domain, each with all the places that make it.
pub(in crate::cp) struct Moves {
    /// Where the moves of each state start.
    starts: Vec<u32>,
    moves: Vec<Move>,
}

#[derive(Clone, Copy)]
struct Move {
    places: Mask,
    to: u32,
    /// Which word of the variable holds those places.
    word: u32,
}

impl Moves {
    pub fn new(machine: &Automaton, domain: &Domain) -> Self {
        let view = View { first: 0, size: domain.len() as u32 };
        let mut this = Self { starts: vec![0], moves: vec![] };
        let mut steps = Vec::new();
        for moves in &machine.moves {
            steps.extend(moves.iter().filter_map(|&(value, to)| {
                let atom = view.takes(domain.binary_search(&value).ok()?);
                Some(Move { places: atom.mask, to: to as u32, word: atom.slot })
            }));
            steps.sort_unstable_by_key(|step| (step.to, step.word));
            this.moves.extend(steps.drain(..).coalesce(|a, b| match (a.to, a.word) == (b.to, b.word) {
                true => Ok(Move { places: a.places | b.places, ..a }),
                false => Err((a, b)),
            }));
            this.starts.push(this.moves.len() as u32);
        }
        this
    }

    fn from(&self, state: usize) -> &[Move] {
        &self.moves[self.starts[state] as usize..self.starts[state + 1] as usize]
    }
}

pub(in crate::cp) struct Regular {
    letters: Vec<(View, Arc<Moves>)>,
    /// Sets of states.
    starts: Vec<u64>,
    accepting: Vec<u64>,
    has_repeats: bool,
}

impl Regular {
    pub fn new(machine: &Automaton, letters: Vec<(View, Arc<Moves>)>) -> Self {
        let set = |states: &mut dyn Iterator<Item = usize>| {
            let mut set = vec![0; machine.moves.len() / 64 + 1];
            states.for_each(|state| set[state / 64] |= 1 << (state % 64));
            set
        };
        Self {
            starts: set(&mut machine.starts.iter().copied()),
            accepting: set(&mut machine.accepting.iter().positions(|&accepts| accepts)),
            has_repeats: !letters.iter().map(|(view, _)| view.first).all_unique(),
            letters,
        }
    }

    /// `layers` has a set of states before each letter and after the last, then room for a variable.
    fn prune(&self, store: &mut Store, layers: &mut [u64]) -> bool {
        let width = self.starts.len();
        let (layers, supported) = layers.split_at_mut(width * (self.letters.len() + 1));
        layers[..width].copy_from_slice(&self.starts);
        for (place, (view, moves)) in self.letters.iter().enumerate() {
            let (here, next) = layers[place * width..].split_at_mut(width);
            let masks = &store.masks[view.first as usize..];
            for (block, &states) in here.iter().enumerate() {
                for steps in bits(states).map(|bit| moves.from(64 * block + bit)) {
                    store.work += 1 + steps.len() as u64;
                    for step in steps {
                        let is_open = step.places & masks[step.word as usize] != 0;
                        next[step.to as usize / 64] |= u64::from(is_open) << (step.to % 64);
                    }
                }
            }
        }
        let last = &mut layers[self.letters.len() * width..];
        last.iter_mut().zip(&self.accepting).for_each(|(states, accepting)| *states &= accepting);
        if last.iter().all(|&states| states == 0) {
            return false;
        }
        self.letters.iter().enumerate().rev().all(|(place, (view, moves))| {
            let (here, next) = layers[place * width..].split_at_mut(width);
            let masks = &store.masks[view.first as usize..];
            for (block, states) in here.iter_mut().enumerate() {
                for bit in bits(*states) {
                    let mut leads_on = 0;
                    for step in moves.from(64 * block + bit) {
                        let arrives = (next[step.to as usize / 64] >> (step.to % 64) & 1).wrapping_neg();
                        let places = step.places & masks[step.word as usize] & arrives;
                        supported[step.word as usize] |= places;
                        leads_on |= places;
                    }
                    *states &= !(u64::from(leads_on == 0) << bit);
                }
            }
            view.slots()
                .zip(&mut *supported)
                .all(|(slot, kept)| store.keep(slot, std::mem::take(kept) | view.spare()))
        })
    }
}

impl Propagator for Regular {
    fn run(&self, store: &mut Store) -> bool {
        let widest = self.letters.iter().map(|(view, _)| view.slots().len()).max().unwrap_or(0);
        let words = self.starts.len() * (self.letters.len() + 1) + widest;
        store.work += words as u64;
        store.with_scratch(words, |store, layers| self.prune(store, layers))
    }

    fn scope(&self) -> Vec<Slot> {
        self.letters.iter().flat_map(|(view, _)| view.slots()).collect()
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn is_idempotent(&self) -> bool {
        !self.has_repeats
    }
}
