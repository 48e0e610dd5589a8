//! Connectivity: every present node but the root points to a present neighbour, and no pointers form
//! a cycle, so that they all lead to the root.
//!
//! Cycles are excluded by vertex elimination (Rankooh and Rintanen, "Propositional Encodings of
//! Acyclicity and Reachability by Using Vertex Elimination", AAAI 2022), or by binary ranks on request
//! or where that would be too large.
//! Only the demand for a pointer is guarded: without pointers the rest holds.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::builder::{Bit, Builder};
use super::choice::Connectivity;
use super::cuts::Graph;
use super::encoder::Encoder;
use super::error::Result;
use crate::model::{Edge, Literal};

/// Whether one node points to another, in both directions of every edge that may be present.
type Pointers = BTreeMap<(usize, usize), Bit>;

/// Nodes in order of elimination, each with the neighbours it has by then.
type Elimination = Vec<(usize, Vec<usize>)>;

impl Encoder<'_> {
    pub(super) fn connected(&mut self, nodes: &[Literal], edges: &[Edge], guard: Bit) -> Result {
        let present = self.bits(nodes)?;
        let mut links: BTreeMap<_, Vec<Bit>> = BTreeMap::new();
        for &Edge { ends: [a, b], literal } in edges {
            let open = self.condition(literal)?;
            if a != b && ![present[a], present[b], open].contains(&Bit::FALSE) {
                links.entry((a.min(b), a.max(b))).or_default().push(open);
            }
        }
        let method = self.config.encodings.connectivity;
        if method == Connectivity::Lazy {
            self.graphs.push(Graph::new(guard, present, links));
            return Ok(());
        }
        let out = &mut self.out;
        let root = present.iter().position(|&bit| bit == Bit::TRUE);
        let mut pointers = Pointers::new();
        for ((a, b), open) in links {
            for (from, to) in [(a, b), (b, a)] {
                let pointer = if root == Some(from) { Bit::FALSE } else { out.new_bit() };
                out.require(pointer, [present[from]])?;
                out.require(pointer, [present[to]])?;
                out.require(pointer, open.iter().copied())?;
                pointers.insert((from, to), pointer);
            }
        }
        // Without a node known to be present, the root is the first that is.
        let mut root_is_elsewhere = Bit::Known(root.is_some());
        for (node, &bit) in present.iter().enumerate().filter(|&(node, _)| root != Some(node)) {
            let parents = pointers.range((node, 0)..(node + 1, 0)).map(|(_, &pointer)| pointer);
            out.require(guard, parents.chain([!bit, !root_is_elsewhere]))?;
            root_is_elsewhere = out.any([root_is_elsewhere, bit])?;
        }
        if method == Connectivity::Elimination
            && let Some(order) = plan_elimination(nodes.len(), &pointers, self.config.shortcuts, out)?
        {
            return eliminate(&order, &pointers, out);
        }
        rank(nodes.len(), &pointers, out)
    }
}

/// Takes a node of least degree each time. Gives up beyond `budget` shortcuts.
fn plan_elimination(
    nodes: usize,
    pointers: &Pointers,
    budget: usize,
    out: &Builder,
) -> Result<Option<Elimination>> {
    let mut neighbours = vec![BTreeSet::new(); nodes];
    for &(from, to) in pointers.keys() {
        neighbours[from].insert(to);
    }
    let mut queue: BTreeSet<_> = (0..nodes).map(|node| (neighbours[node].len(), node)).collect();
    let (mut order, mut shortcuts) = (Vec::new(), 0);
    while let Some((degree, node)) = queue.pop_first() {
        out.check_deadline()?;
        shortcuts += degree * degree.saturating_sub(1);
        if shortcuts > budget {
            return Ok(None);
        }
        let around = Vec::from_iter(std::mem::take(&mut neighbours[node]));
        for &other in &around {
            queue.remove(&(neighbours[other].len(), other));
            neighbours[other].remove(&node);
            neighbours[other].extend(around.iter().filter(|&&third| third != other));
            queue.insert((neighbours[other].len(), other));
        }
        order.push((node, around));
    }
    Ok(Some(order))
}

/// Replaces each path through an eliminated node by a shortcut, until any cycle has two arcs.
fn eliminate(order: &Elimination, pointers: &Pointers, out: &mut Builder) -> Result {
    let mut shortcuts: FxHashMap<(usize, usize), Bit> = FxHashMap::default();
    for (node, around) in order {
        let arc = |ends| shortcuts.get(&ends).or(pointers.get(&ends)).copied().unwrap_or(Bit::FALSE);
        let arcs =
            around.iter().map(|&other| (other, arc((other, *node)), arc((*node, other)))).collect_vec();
        for (&(from, inward, _), &(to, _, outward)) in arcs.iter().cartesian_product(&arcs) {
            if from == to {
                out.clause([!inward, !outward])?;
            } else if inward != Bit::FALSE && outward != Bit::FALSE {
                let shortcut = match shortcuts.get(&(from, to)) {
                    Some(&shortcut) => shortcut,
                    None => {
                        let shortcut = out.new_bit();
                        out.require(pointers.get(&(from, to)).copied().unwrap_or(Bit::FALSE), [shortcut])?;
                        *shortcuts.entry((from, to)).or_insert(shortcut)
                    }
                };
                out.clause([!inward, !outward, shortcut])?;
            }
        }
    }
    Ok(())
}

/// Numbers the nodes in binary, so that every pointer leads to a lower number.
fn rank(nodes: usize, pointers: &Pointers, out: &mut Builder) -> Result {
    let width = nodes.next_power_of_two().ilog2() as usize;
    out.check_room(pointers.len() * width)?;
    let ranks = (0..nodes * width).map(|_| out.new_bit()).collect_vec();
    for (&(from, to), &pointer) in pointers.iter().filter(|(_, pointer)| **pointer != Bit::FALSE) {
        if from < to {
            out.clause([!pointer, !pointers[&(to, from)]])?;
        }
        let mut undecided = pointer;
        for digit in (0..width).rev() {
            let (high, low) = (ranks[from * width + digit], ranks[to * width + digit]);
            let still = if digit == 0 { Bit::FALSE } else { out.new_bit() };
            out.require(undecided, [high, !low])?;
            out.require(undecided, [high, still])?;
            out.require(undecided, [!low, still])?;
            undecided = still;
        }
    }
    Ok(())
}
