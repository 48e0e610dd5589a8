//! Connectivity by lazy cuts: no clause is written until an assignment falls into parts.
//!
//! A cut says that if two nodes are present, so is something in a separator between them. Only the
//! side of a part that faces the other node goes into the separator, which keeps the clause short.

use std::collections::BTreeMap;

use rustsat::types::Lit;

use super::builder::Bit;

/// A connectivity constraint, in bits.
#[derive(Clone, Debug)]
pub(super) struct Graph {
    guard: Bit,
    present: Vec<Bit>,
    /// For each node, its neighbours, each with what the edge needs besides its ends.
    edges: Vec<Vec<(usize, Bit)>>,
}

impl Graph {
    pub fn new(guard: Bit, present: Vec<Bit>, links: BTreeMap<(usize, usize), Vec<Bit>>) -> Self {
        let mut edges = vec![Vec::new(); present.len()];
        for ((a, b), parallel) in links {
            edges[a].extend(parallel.iter().map(|&open| (b, open)));
            edges[b].extend(parallel.iter().map(|&open| (a, open)));
        }
        Self { guard, present, edges }
    }

    /// Adds clauses that follow from the constraint and that the assignment breaks, if it breaks that.
    pub fn cut(&self, value: &dyn Fn(Lit) -> bool, cuts: &mut Vec<Vec<Lit>>) {
        let holds = |bit| match bit {
            Bit::Known(truth) => truth,
            Bit::Open(lit) => value(lit),
        };
        if !holds(self.guard) {
            return;
        }
        let (parts, leaders) = self.parts(&holds);
        if leaders.len() < 2 {
            return;
        }
        for (part, &leader) in leaders.iter().enumerate() {
            let other = leaders[usize::from(part == 0)];
            let mut bits = self.separator(&parts, part, other);
            bits.extend([!self.guard, !self.present[leader], !self.present[other]]);
            let mut cut: Vec<Lit> = bits.into_iter().filter_map(Bit::open).collect();
            cut.sort_unstable();
            cut.dedup();
            cuts.push(cut);
        }
    }

    /// The part of each present node, and a node of each part: one that is always present, if it has any.
    fn parts(&self, holds: &impl Fn(Bit) -> bool) -> (Vec<Option<usize>>, Vec<usize>) {
        let nodes = 0..self.present.len();
        let (mut parts, mut leaders) = (vec![None; nodes.len()], Vec::new());
        for leader in nodes.clone().filter(|&node| self.present[node] == Bit::TRUE).chain(nodes) {
            if parts[leader].is_some() || !holds(self.present[leader]) {
                continue;
            }
            let mut frontier = vec![leader];
            while let Some(node) = frontier.pop() {
                if holds(self.present[node]) && parts[node].replace(leaders.len()).is_none() {
                    frontier.extend(
                        self.edges[node].iter().filter(|(_, open)| holds(*open)).map(|(next, _)| *next),
                    );
                }
            }
            leaders.push(leader);
        }
        (parts, leaders)
    }

    /// The absent nodes and closed edges on the rim of `part` that a walk from `start` can meet first.
    fn separator(&self, parts: &[Option<usize>], part: usize, start: usize) -> Vec<Bit> {
        let is_inside = |node: usize| parts[node] == Some(part);
        let (mut separator, mut frontier, mut seen) = (Vec::new(), vec![start], vec![false; parts.len()]);
        seen[start] = true;
        while let Some(node) = frontier.pop() {
            if parts[node].is_none() && self.edges[node].iter().any(|(next, _)| is_inside(*next)) {
                separator.push(self.present[node]);
                continue;
            }
            for &(next, open) in &self.edges[node] {
                if is_inside(next) {
                    separator.push(open);
                } else if !std::mem::replace(&mut seen[next], true) {
                    frontier.push(next);
                }
            }
        }
        separator
    }
}
