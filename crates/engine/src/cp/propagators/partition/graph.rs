//! A partition constraint, in the terms of a store.

use clausoku_encodings::model::Partition;

use crate::cp::store::{Atom, Mask, Slot, View, atom};

pub(super) struct Graph {
    pub nodes: usize,
    pub size: Option<usize>,
    /// The edges come first.
    pub pairs: Vec<([u8; 2], Atom)>,
    pub edges: usize,
    pub distinct: Vec<Slot>,
    /// The values that every part must hold.
    pub values: Mask,
}

impl Graph {
    pub fn new(views: &[View], root: &[Mask], partition: &Partition) -> Self {
        let pairs = partition.edges.iter().chain(&partition.pairs);
        let distinct = Vec::from_iter(partition.distinct.iter().map(|var| views[var.index()].first));
        let values = distinct.iter().fold(0, |values: Mask, &slot| values | root[slot as usize]);
        Self {
            nodes: partition.nodes,
            size: partition.size,
            pairs: pairs.map(|&(ends, literal)| (ends.map(|end| end as u8), atom(views, literal))).collect(),
            edges: partition.edges.len(),
            values: if partition.size == Some(values.count_ones() as usize) { values } else { 0 },
            distinct,
        }
    }

    /// The most nodes in a part.
    #[inline]
    pub fn most(&self) -> usize {
        self.size.unwrap_or(usize::MAX)
    }

    #[inline]
    pub fn ends(&self, pair: u64) -> [usize; 2] {
        self.pairs[pair as usize].0.map(usize::from)
    }
}
