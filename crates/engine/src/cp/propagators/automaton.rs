//! A word that a decision diagram must accept: one pass forward through the nodes that can be reached, and one
//! back through those that lead to acceptance (Pesant, "A Regular Language Membership Constraint for
//! Finite Sequences of Variables", CP 2004).

use std::sync::Arc;

use itertools::Itertools;

use crate::cp::diagram::{Diagram, Edge, Layer};
use crate::cp::propagator::{Cost, Propagator, fails, widen_by_trial};
use crate::cp::store::{Mask, Slot, Store, View, bits};

pub(in crate::cp) struct Regular {
    letters: Vec<View>,
    diagram: Arc<Diagram>,
    /// Where the set of nodes before each letter lies in the scratch space, then the last set, and then the end.
    starts: Vec<usize>,
    /// The most words of one letter.
    widest: usize,
    has_repeats: bool,
}

#[inline]
fn has(nodes: &[u64], node: u32) -> bool {
    nodes[node as usize / 64] >> (node % 64) & 1 == 1
}

/// Adds the nodes that those `here` lead to, and gives the work that it took.
#[inline]
fn advance(layer: &Layer, here: &[u64], masks: &[Mask], next: &mut [u64]) -> u64 {
    let mut work = 0;
    for (block, &nodes) in here.iter().enumerate() {
        for edges in bits(nodes).map(|bit| &layer[64 * block + bit]) {
            work += 2 + edges.len() as u64;
            for edge in edges {
                let is_open = edge.places & masks[edge.word as usize] != 0;
                next[edge.to as usize / 64] |= u64::from(is_open) << (edge.to % 64);
            }
        }
    }
    work
}

impl Regular {
    pub fn new(diagram: Arc<Diagram>, letters: Vec<View>) -> Self {
        let mut starts = vec![0];
        for nodes in diagram.layers.iter().map(Layer::len).chain([1]) {
            starts.push(starts[starts.len() - 1] + nodes.div_ceil(64));
        }
        Self {
            widest: letters.iter().map(|view| view.slots().len()).max().unwrap_or(0),
            has_repeats: !letters.iter().map(|view| view.first).all_unique(),
            letters,
            diagram,
            starts,
        }
    }

    /// The sets of nodes before and after a letter.
    #[inline]
    fn around<'a>(&self, sets: &'a mut [u64], letter: usize) -> (&'a mut [u64], &'a mut [u64]) {
        let [here, next, end] = [0, 1, 2].map(|step| self.starts[letter + step]);
        sets[here..end].split_at_mut(next - here)
    }

    fn fill_starts(&self, sets: &mut [u64]) {
        (0..self.diagram.layers[0].len()).for_each(|node| sets[node / 64] |= 1 << (node % 64));
    }

    fn prune(&self, store: &mut Store, sets: &mut [u64], supported: &mut [Mask]) -> bool {
        self.fill_starts(sets);
        let letters = || self.letters.iter().zip(&self.diagram.layers).enumerate();
        for (letter, (view, layer)) in letters() {
            let (here, next) = self.around(sets, letter);
            store.work += advance(layer, here, &store.masks[view.first as usize..], next);
        }
        sets[sets.len() - 1] != 0
            && letters().rev().all(|(letter, (view, layer))| {
                let (here, next) = self.around(sets, letter);
                let masks = &store.masks[view.first as usize..];
                for (block, nodes) in here.iter_mut().enumerate() {
                    for bit in bits(*nodes) {
                        let mut leads_on = 0;
                        for edge in &layer[64 * block + bit] {
                            let arrives = Mask::from(has(next, edge.to)).wrapping_neg();
                            let places = edge.places & masks[edge.word as usize] & arrives;
                            supported[edge.word as usize] |= places;
                            leads_on |= places;
                        }
                        *nodes &= !(u64::from(leads_on == 0) << bit);
                    }
                }
                let mut words = view.slots().zip(&mut *supported);
                words.all(|(slot, kept)| store.keep(slot, std::mem::take(kept) | view.spare()))
            })
    }

    /// Goes back through the nodes that lead to acceptance. Then forward, restoring each value that does not
    /// join a start to one (Gange, Stuckey and Szymanek, "MDD Propagators with Explanation", Constraints 2011).
    fn cut(&self, store: &mut Store, root: &[Mask], sets: &mut [u64], barred: &mut [Mask]) -> bool {
        let letters = || self.letters.iter().zip(&self.diagram.layers).enumerate();
        sets[sets.len() - 1] = 1;
        for (letter, (view, layer)) in letters().rev() {
            let (here, next) = self.around(sets, letter);
            let masks = &store.masks[view.first as usize..];
            let leads_on = |edge: &Edge| (edge.places & masks[edge.word as usize] != 0) & has(next, edge.to);
            for node in 0..layer.len() {
                here[node / 64] |= u64::from(layer[node].iter().any(leads_on)) << (node % 64);
            }
            store.work += layer.items().len() as u64;
        }
        if sets[..self.starts[1]].iter().any(|&nodes| nodes != 0) {
            return false;
        }
        self.fill_starts(sets);
        for (letter, (view, layer)) in letters() {
            let (here, next) = self.around(sets, letter);
            for (block, &nodes) in here.iter().enumerate() {
                for edge in bits(nodes).flat_map(|bit| &layer[64 * block + bit]) {
                    barred[edge.word as usize] |= if has(next, edge.to) { edge.places } else { 0 };
                }
            }
            for (slot, barred) in view.slots().map(|slot| slot as usize).zip(&mut *barred) {
                store.masks[slot] = root[slot] & !std::mem::take(barred);
            }
            next.fill(0);
            store.work += 2 * advance(layer, here, &store.masks[view.first as usize..], next);
        }
        true
    }

    fn with_scratch(
        &self,
        store: &mut Store,
        step: impl FnOnce(&mut Store, &mut [u64], &mut [Mask]) -> bool,
    ) -> bool {
        let sets = self.starts[self.starts.len() - 1];
        store.work += sets as u64;
        store.with_scratch(sets + self.widest, |store, scratch| {
            let (sets, letter) = scratch.split_at_mut(sets);
            step(store, sets, letter)
        })
    }
}

impl Propagator for Regular {
    fn run(&self, store: &mut Store) -> bool {
        self.with_scratch(store, |store, sets, letter| self.prune(store, sets, letter))
    }

    fn widen(&self, store: &mut Store, root: &[Mask], open: &[Slot]) -> bool {
        match self.has_repeats {
            true => widen_by_trial(|store| fails(self, store), store, root, open),
            false => self.with_scratch(store, |store, sets, letter| self.cut(store, root, sets, letter)),
        }
    }

    fn scope(&self) -> Vec<Slot> {
        self.letters.iter().flat_map(|view| view.slots()).collect()
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn is_idempotent(&self) -> bool {
        !self.has_repeats
    }
}
