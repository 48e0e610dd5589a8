//! Connectivity, by one depth-first search from a node that is present.
//!
//! What the search cannot reach is absent. A node or an edge that alone joins two present nodes is
//! present (Tarjan, "Depth-First Search and Linear Graph Algorithms", 1972).

use clausoku_encodings::model::{Edge, Literal};

use crate::cp::propagator::{Cost, Propagator};
use crate::cp::store::{Atom, Mask, Slot, Store, View, atom};

pub(in crate::cp) struct Connected {
    nodes: Vec<Atom>,
    /// For each node, the other end of each edge and the number of that edge.
    links: Vec<Vec<(usize, usize)>>,
    edges: Vec<Option<Atom>>,
}

/// What the search notes of each node, as words of the scratch space.
const ORDER: usize = 0;
/// The earliest node that an edge from its subtree leads to.
const LOW: usize = 1;
const HOLDS_PRESENT: usize = 2;
const NEXT_LINK: usize = 3;
const PARENT: usize = 4;
const PARENT_EDGE: usize = 5;
const FIELDS: usize = 6;

impl Connected {
    pub fn new(views: &[View], nodes: &[Literal], edges: &[Edge]) -> Self {
        let mut links = vec![Vec::new(); nodes.len()];
        for (number, &Edge { ends: [a, b], .. }) in edges.iter().enumerate() {
            links[a].push((b, number));
            links[b].push((a, number));
        }
        Self {
            nodes: nodes.iter().map(|&node| atom(views, node)).collect(),
            links,
            edges: edges.iter().map(|edge| edge.literal.map(|literal| atom(views, literal))).collect(),
        }
    }

    fn search(&self, store: &mut Store, root: usize, notes: &mut [[u64; FIELDS]]) -> bool {
        let (mut node, mut visited) = (root, 1);
        notes[root] = [1, 1, 1, 0, 0, u64::MAX];
        loop {
            let here = notes[node];
            if let Some(&(next, edge)) = self.links[node].get(here[NEXT_LINK] as usize) {
                notes[node][NEXT_LINK] += 1;
                if edge as u64 == here[PARENT_EDGE]
                    || self.edges[edge].is_some_and(|open| !store.allows(open))
                {
                    continue;
                }
                if notes[next][ORDER] != 0 {
                    notes[node][LOW] = here[LOW].min(notes[next][ORDER]);
                } else if store.allows(self.nodes[next]) {
                    visited += 1;
                    let is_present = store.entails(self.nodes[next]).into();
                    notes[next] = [visited, visited, is_present, 0, node as u64, edge as u64];
                    node = next;
                }
                continue;
            }
            if node == root {
                let mut unreached = self.nodes.iter().zip(notes).filter(|(_, notes)| notes[ORDER] == 0);
                return unreached.all(|(&node, _)| store.require(!node));
            }
            node = here[PARENT] as usize;
            let parent = &mut notes[node];
            parent[LOW] = parent[LOW].min(here[LOW]);
            parent[HOLDS_PRESENT] |= here[HOLDS_PRESENT];
            if here[HOLDS_PRESENT] == 1 && here[LOW] >= parent[ORDER] {
                let bridge = self.edges[here[PARENT_EDGE] as usize].filter(|_| here[LOW] > parent[ORDER]);
                if !(store.require(self.nodes[node]) && bridge.is_none_or(|bridge| store.require(bridge))) {
                    return false;
                }
            }
        }
    }
}

impl Connected {
    /// What cuts the present node `first` off from another, with that both are present.
    fn cut(&self, store: &Store, first: usize) -> Option<Vec<Atom>> {
        let mut is_inside = vec![false; self.nodes.len()];
        let is_open = |&(next, edge): &(usize, usize)| {
            store.allows(self.nodes[next]) && self.edges[edge].is_none_or(|open| store.allows(open))
        };
        let mut inside = vec![first];
        is_inside[first] = true;
        let mut done = 0;
        while let Some(&node) = inside.get(done) {
            let onward = self.links[node].iter().filter(|link| is_open(link)).map(|(next, _)| *next);
            inside.extend(onward.filter(|&next| !std::mem::replace(&mut is_inside[next], true)));
            done += 1;
        }
        let other =
            (0..self.nodes.len()).find(|&node| !is_inside[node] && store.entails(self.nodes[node]))?;
        // Only the border that faces the other node matters.
        let mut cut = vec![self.nodes[first], self.nodes[other]];
        let (mut outside, mut is_seen) = (vec![other], is_inside.clone());
        is_seen[other] = true;
        while let Some(node) = outside.pop() {
            let mut inward = self.links[node].iter().filter(|(next, _)| is_inside[*next]).peekable();
            if inward.peek().is_some() && !store.allows(self.nodes[node]) {
                cut.push(!self.nodes[node]);
                continue;
            }
            cut.extend(inward.filter_map(|&(_, edge)| Some(!self.edges[edge]?)));
            let onward = self.links[node].iter().map(|(next, _)| *next);
            outside.extend(onward.filter(|&next| !std::mem::replace(&mut is_seen[next], true)));
        }
        Some(cut)
    }
}

impl Propagator for Connected {
    fn widen(&self, store: &mut Store, root: &[Mask], open: &[Slot]) -> bool {
        store.work += 6 * self.edges.len() as u64;
        let is_present = |node: &Atom| store.entails(*node);
        let of_target =
            self.nodes.iter().position(|node| Some(&node.slot) == open.last() && is_present(node));
        let first = of_target.or_else(|| self.nodes.iter().position(is_present));
        let Some(cut) = first.and_then(|first| self.cut(store, first)) else { return false };
        store.widen_to(root, open, cut);
        true
    }

    fn run(&self, store: &mut Store) -> bool {
        let Some(root) = self.nodes.iter().position(|&node| store.entails(node)) else { return true };
        store.work += 3 * self.edges.len() as u64;
        store.with_scratch(FIELDS * self.nodes.len(), |store, notes| {
            self.search(store, root, notes.as_chunks_mut().0)
        })
    }

    fn scope(&self) -> Vec<Slot> {
        self.nodes.iter().chain(self.edges.iter().flatten()).map(|atom| atom.slot).collect()
    }

    fn cost(&self) -> Cost {
        Cost::High
    }
}
