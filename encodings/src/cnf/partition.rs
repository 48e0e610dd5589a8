//! Partitions, rewritten as other constraints on one literal for each two nodes that may share a part.
//!
//! Sharing spreads along edges, so each connected piece lies in one part. Every piece also holds
//! the first node of a part, so no part has two pieces.

use std::collections::VecDeque;

use clausoku_base::{Deadline, Expired};
use itertools::Itertools;

use crate::model::{Constraint, Edge, Literal, Model, Partition, Posted, Relation, Term};

pub(super) struct Expansion<'a> {
    model: &'a mut Model,
    posted: &'a Posted,
    partition: &'a Partition,
    neighbours: Vec<Vec<usize>>,
    truth: Literal,
    same: Vec<Vec<Literal>>,
}

impl<'a> Expansion<'a> {
    pub fn new(model: &'a mut Model, posted: &'a Posted, partition: &'a Partition) -> Self {
        let truth = model.new_bool();
        model.post(Constraint::Clause(vec![truth]), None, posted.origin);
        let mut neighbours = vec![Vec::new(); partition.nodes];
        for &([a, b], _) in &partition.edges {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        let same = vec![vec![!truth; partition.nodes]; partition.nodes];
        Self { model, posted, partition, neighbours, truth, same }
    }

    fn require(&mut self, constraint: Constraint) {
        self.model.post(constraint, self.posted.guard, self.posted.origin);
    }

    fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let literals = literals.into_iter().filter(|&literal| literal != !self.truth).collect_vec();
        if !literals.contains(&self.truth) {
            self.require(Constraint::Clause(literals));
        }
    }

    /// Gives a literal to each two nodes that are near enough to share a part.
    fn name_pairs(&mut self) {
        let Partition { nodes, edges, pairs, size, .. } = self.partition;
        let stated =
            edges.iter().chain(pairs).map(|&([a, b], same)| ([a.min(b), a.max(b)], same)).collect_vec();
        let named = stated.iter().copied().into_group_map();
        for a in 0..*nodes {
            self.same[a][a] = self.truth;
            let mut queue = VecDeque::from([(a, 1)]);
            while let Some((from, length)) =
                queue.pop_front().filter(|(_, length)| size.is_none_or(|size| *length < size))
            {
                for &b in &self.neighbours[from] {
                    if self.same[a][b] == !self.truth {
                        let known =
                            if b < a { Some(self.same[b][a]) } else { named.get(&[a, b]).map(|all| all[0]) };
                        self.same[a][b] = known.unwrap_or_else(|| self.model.new_bool());
                        queue.push_back((b, length + 1));
                    }
                }
            }
        }
        for ([a, b], same) in stated {
            if same != self.same[a][b] {
                self.clause([!same, self.same[a][b]]);
                self.clause([same, !self.same[a][b]]);
            }
        }
    }

    pub fn post(mut self, deadline: &Deadline) -> Result<(), Expired> {
        self.name_pairs();
        let (Partition { nodes, edges, size, distinct, .. }, same) =
            (self.partition, std::mem::take(&mut self.same));
        for &([a, b], _) in edges {
            deadline.check()?;
            for c in (0..*nodes).filter(|&c| c != a && c != b) {
                let sides = [same[a][b], same[a][c], same[b][c]];
                (0..3).for_each(|open| {
                    self.clause((0..3).map(|side| if side == open { sides[side] } else { !sides[side] }))
                });
            }
        }
        let along = |&([a, b], _): &([usize; 2], _)| Edge { ends: [a, b], literal: Some(same[a][b]) };
        let mut links = edges.iter().map(along).collect_vec();
        for (a, row) in same.iter().enumerate() {
            deadline.check()?;
            let is_first = self.model.new_bool();
            links.push(Edge { ends: [0, a], literal: Some(is_first) });
            row[..a].iter().for_each(|&earlier| self.clause([!is_first, !earlier]));
            self.clause(row[..a].iter().copied().chain([is_first]));
            let near = (0..*nodes).filter(|&b| b != a && row[b] != !self.truth).collect_vec();
            for &b in &near {
                // Implied, and it propagates early: to share a part with a far node, so must some neighbour.
                let through = self.neighbours[a].iter().map(|&next| same[next][b]).collect_vec();
                self.clause(through.into_iter().chain([!row[b]]));
                if b < a && !distinct.is_empty() {
                    let apart = if self.posted.guard.is_some() { self.model.new_bool() } else { row[b] };
                    self.clause([!row[b], apart]);
                    let pair = Constraint::AllDifferent(vec![distinct[b], distinct[a]]);
                    self.model.post(pair, Some(apart), self.posted.origin);
                }
            }
            if let Some(size) = size {
                let terms = near.iter().map(|&b| Term::Indicator(1, row[b])).collect();
                self.require(Constraint::Linear {
                    terms,
                    relation: Relation::Equal,
                    bound: *size as i64 - 1,
                });
            }
        }
        self.require(Constraint::Connected { nodes: vec![self.truth; *nodes], edges: links });
        Ok(())
    }
}
