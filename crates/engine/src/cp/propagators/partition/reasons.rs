//! Why a layout cannot be completed, as atoms that hold and that are enough to show it.

use super::layout::{Layout, Reach};
use super::nodes::Nodes;
use crate::cp::store::{Atom, Mask, Store, bits, lowest};

pub(super) struct Reason<'a, const WORDS: usize, const MOST: usize> {
    layout: &'a Layout<'a, WORDS, MOST>,
    store: &'a Store,
    atoms: Vec<Atom>,
    /// Those of these nodes that are in one shard must be shown to share a part.
    tied: Nodes<WORDS>,
}

impl<'a, const WORDS: usize, const MOST: usize> Reason<'a, WORDS, MOST> {
    /// The pieces of the nodes `suspects` are tried first.
    pub fn find(
        layout: &'a Layout<'a, WORDS, MOST>,
        store: &'a Store,
        suspects: &[usize],
        work: &mut u64,
    ) -> Option<Vec<Atom>> {
        let mut this = Self { layout, store, atoms: vec![], tied: Nodes::NONE };
        let rings = &mut [Nodes::NONE; MOST];
        let falls_short = |first: usize| {
            let reach = layout.reach(first, layout.shards[layout.shard(first)].members, rings, work);
            (!layout.suffices(first, &reach)).then_some((first, reach))
        };
        let mut pieces = suspects.iter().map(|&node| layout.piece(node)).chain(layout.firsts());
        if let Some(shard) = layout.broken {
            this.clash(shard, shard)?;
        } else if let Some((first, reach)) = pieces.find_map(falls_short) {
            this.confine(first, &reach)?;
        } else {
            let area = layout.untileable()?;
            this.atoms.extend(
                this.edges().filter(|([a, b], _)| area.has(*a) != area.has(*b)).map(|(_, same)| !same),
            );
        }
        Some(this.finish())
    }

    fn edges(&self) -> impl Iterator<Item = ([usize; 2], Atom)> + use<'a, WORDS, MOST> {
        let graph = self.layout.graph;
        graph.pairs[..graph.edges].iter().map(|&(ends, same)| (ends.map(usize::from), same))
    }

    fn values(&self, node: usize) -> Mask {
        self.layout.graph.distinct.get(node).map_or(0, |&slot| self.store.mask(slot))
    }

    fn limit(&mut self, node: usize, mask: Mask) {
        self.atoms.push(Atom { slot: self.layout.graph.distinct[node], mask });
        self.tied |= Nodes::of(node);
    }

    /// Names the member of `among` that is fixed to `value`.
    fn holder(&mut self, among: Nodes<WORDS>, value: Mask) -> Option<usize> {
        let node = among.iter().find(|&node| self.values(node) == value)?;
        self.limit(node, value);
        Some(node)
    }

    /// Why the shards of two nodes, which may be the same, cannot lie in one part.
    fn clash(&mut self, near: usize, far: usize) -> Option<()> {
        let (layout, store) = (self.layout, self.store);
        let [a, b] = [near, far].map(|node| &layout.shards[layout.shard(node)]);
        let is_repeated = |&value: &Mask| {
            (a.members | b.members).iter().filter(|&node| self.values(node) == value).count() > 1
        };
        let parts_them = |(ends, same): &&([u8; 2], Atom)| {
            let [x, y] = ends.map(usize::from);
            (a.members.has(x) & b.members.has(y) | a.members.has(y) & b.members.has(x))
                && !store.allows(*same)
        };
        if let Some(value) = bits(a.held & b.held).map(|place| 1 << place).find(is_repeated) {
            let first = self.holder(a.members, value)?;
            self.holder(b.members & !Nodes::of(first), value)?;
        } else if a.barred.has(layout.shard(far)) {
            let (ends, same) = layout.graph.pairs.iter().find(parts_them)?;
            self.atoms.push(!*same);
            ends.iter().for_each(|&end| self.tied |= Nodes::of(end.into()));
        } else if (a.members | b.members).iter().count() > layout.graph.most() {
            self.tied |= a.members | b.members;
        } else {
            self.limit(far, self.values(far));
            bits(self.values(far)).try_for_each(|place| self.holder(a.members, 1 << place).map(drop))?;
        }
        Some(())
    }

    /// Why the part of the piece `first` lies within its reach, and why that is not enough.
    fn confine(&mut self, first: usize, reach: &Reach<WORDS>) -> Option<()> {
        let (layout, is_far) = (self.layout, reach.distant != Nodes::NONE);
        let (members, mut explained) = (layout.shards[layout.shard(first)].members, reach.distant);
        self.tied |= Nodes::of(first);
        for ([a, b], same) in self.edges().filter(|([a, b], _)| reach.nodes.has(*a) | reach.nodes.has(*b)) {
            let outside = if reach.nodes.has(a) { b } else { a };
            if !self.store.allows(same) {
                self.atoms.extend((is_far || !reach.nodes.has(outside)).then_some(!same));
            } else if !(reach.nodes | explained).has(outside) {
                explained |= Nodes::of(outside);
                self.tied |= Nodes::of(outside);
                self.clash(first, outside)?;
            }
        }
        if is_far {
            self.tied |= members | reach.nodes | reach.distant;
        }
        if reach.size >= layout.graph.size.unwrap_or(0) {
            match (members & !reach.nodes).first() {
                Some(stray) => self.tied |= Nodes::of(stray),
                None => {
                    let mask = !lowest(layout.graph.values & !reach.once);
                    self.atoms.extend(
                        reach.nodes.iter().map(|node| Atom { slot: layout.graph.distinct[node], mask }),
                    );
                }
            }
        }
        Some(())
    }

    /// Adds the least of the forest that ties what must be.
    fn finish(mut self) -> Vec<Atom> {
        let (graph, mut degrees) = (self.layout.graph, [0u8; MOST]);
        let mut forest = self.layout.forest.to_vec();
        forest.iter().flat_map(|&pair| graph.ends(pair)).for_each(|end| degrees[end] += 1);
        let mut is_needed = |&pair: &u64| {
            let ends = graph.ends(pair);
            let is_twig = ends.iter().any(|&end| degrees[end] == 1 && !self.tied.has(end));
            ends.iter().for_each(|&end| degrees[end] -= u8::from(is_twig));
            !is_twig
        };
        let mut size = usize::MAX;
        while std::mem::replace(&mut size, forest.len()) > forest.len() {
            forest.retain(&mut is_needed);
        }
        self.atoms.extend(forest.iter().map(|&pair| graph.pairs[pair as usize].1));
        self.atoms
    }
}
