//! An automaton unrolled over one word, as a decision diagram with a layer of nodes before each letter.
//!
//! Every node lies on a path to acceptance, and no two of a layer have the same edges (Bryant, "Graph-Based
//! Algorithms for Boolean Function Manipulation", 1986). It may be nondeterministic, as the machine is.

use std::hash::BuildHasher;

use clausoku_encodings::model::{Automaton, Domain};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::lists::Lists;
use super::store::{Mask, View};

const DEAD: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Edge {
    pub places: Mask,
    pub to: u32,
    /// Which word of the variable holds those places.
    pub word: u32,
}

/// The edges out of each of some nodes.
pub(super) type Layer = Lists<Edge>;

impl Layer {
    /// The moves of a machine on the values of one domain, with a node for each state.
    pub fn of_machine(machine: &Automaton, domain: &Domain) -> Self {
        let view = View { first: 0, size: domain.len() as u32 };
        let (mut this, mut edges) = (Self::default(), Vec::new());
        for moves in &machine.moves {
            edges.extend(moves.iter().filter_map(|&(value, to)| {
                let atom = view.takes(domain.binary_search(&value).ok()?);
                Some(Edge { places: atom.mask, to: to as u32, word: atom.slot })
            }));
            merge(&mut edges);
            this.push(edges.drain(..));
        }
        this
    }

    /// The same edges, each from the node that it led to.
    pub fn reversed(&self, targets: usize) -> Self {
        let turned =
            |node: usize| self[node].iter().map(move |edge| (edge.to, Edge { to: node as u32, ..*edge }));
        Self::grouped(targets, &(0..self.len()).flat_map(turned).collect_vec())
    }
}

fn merge(edges: &mut Vec<Edge>) {
    edges.sort_unstable_by_key(|edge| (edge.to, edge.word));
    edges.dedup_by(|later, first| {
        let is_same = (later.to, later.word) == (first.to, first.word);
        first.places |= if is_same { later.places } else { 0 };
        is_same
    });
}

/// Each node of the first layer is a start, and the edges of the last all lead to node zero. Every 64th
/// node is a gap, so that a set of nodes can lie in the words of a store.
pub(super) struct Diagram {
    pub layers: Vec<Layer>,
}

impl Diagram {
    pub fn edges(&self) -> usize {
        self.layers.iter().map(|layer| layer.items().len()).sum()
    }

    /// Each letter has the machine's moves on its domain, and the words that it has left. There must be one.
    pub fn new(machine: &Automaton, letters: &[(&Layer, &[Mask])]) -> Self {
        let open = |&(moves, masks): &(&Layer, &[Mask]), state: usize, edges: &mut Vec<Edge>| {
            let left = |edge: &Edge| Edge { places: edge.places & masks[edge.word as usize], ..*edge };
            edges.extend(moves[state].iter().map(left).filter(|edge| edge.places != 0));
        };
        let mut reached = vec![machine.starts.iter().copied().unique().collect_vec()];
        let (mut nodes, mut edges) = (vec![DEAD; machine.moves.len()], Vec::new());
        for (depth, letter) in (0..).zip(letters) {
            reached[depth as usize].iter().for_each(|&state| open(letter, state, &mut edges));
            let targets = edges.drain(..).map(|edge| edge.to as usize);
            reached.push(targets.filter(|&to| std::mem::replace(&mut nodes[to], depth) != depth).collect());
        }
        for &state in &reached[letters.len()] {
            nodes[state] = if machine.accepting[state] { 0 } else { DEAD };
        }
        let mut earlier = nodes.clone();
        let (mut layers, mut known) = (Vec::new(), FxHashMap::default());
        for (letter, states) in letters.iter().zip(&reached).rev() {
            let mut layer = Layer::with_capacity(states.len(), 2 * states.len());
            known.clear();
            for &state in states {
                edges.clear();
                open(letter, state, &mut edges);
                edges.iter_mut().for_each(|edge| edge.to = nodes[edge.to as usize]);
                edges.retain(|edge| edge.to != DEAD);
                merge(&mut edges);
                let node = known.entry(FxBuildHasher.hash_one(&edges)).or_insert(DEAD);
                if !edges.is_empty() && (*node == DEAD || layer[*node as usize] != edges[..]) {
                    if layer.len() % 64 == 63 {
                        layer.push([]);
                    }
                    *node = layer.len() as u32;
                    layer.push(edges.iter().copied());
                }
                earlier[state] = if edges.is_empty() { DEAD } else { *node };
            }
            std::mem::swap(&mut nodes, &mut earlier);
            layers.push(layer);
        }
        layers.reverse();
        Self { layers }
    }
}
