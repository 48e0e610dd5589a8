//! What a store says of a partition so far, and how far each piece of it could still grow.

use super::graph::Graph;
use super::nodes::Nodes;
use crate::cp::store::{Mask, Store, is_single};

/// Nodes that edges are known to join.
#[derive(Clone, Copy)]
pub(super) struct Piece<const WORDS: usize> {
    pub members: Nodes<WORDS>,
    /// The ends of its edges that are undecided.
    pub around: Nodes<WORDS>,
    pub size: u16,
    pub exits: u16,
    /// The values that one of its members may take, and those that two may.
    pub once: Mask,
    pub twice: Mask,
}

/// Pieces that are known to share a part.
#[derive(Clone, Copy)]
pub(super) struct Shard<const WORDS: usize> {
    pub members: Nodes<WORDS>,
    /// The shards that a literal keeps out of its part.
    pub barred: Nodes<WORDS>,
    /// The nodes that an undecided pair asks about, other than along an edge.
    pub asked: Nodes<WORDS>,
    pub size: u16,
    /// The values that its members are fixed to.
    pub held: Mask,
}

/// Pieces and shards go by their first nodes. `MOST` is 64 times `WORDS`.
pub(super) struct Layout<'a, const WORDS: usize, const MOST: usize> {
    pub graph: &'a Graph,
    piece_of: [u8; MOST],
    shard_of: [u8; MOST],
    pub pieces: [Piece<WORDS>; MOST],
    pub shards: [Shard<WORDS>; MOST],
    /// The pairs that are true and make a spanning forest, and those that are undecided.
    pub forest: &'a [u64],
    pub open: &'a [u64],
    /// A shard that breaks a rule by itself.
    pub broken: Option<usize>,
}

/// Where the part of one piece may lie.
pub(super) struct Reach<const WORDS: usize> {
    pub nodes: Nodes<WORDS>,
    /// The nodes that were left out only because they are too far away.
    pub distant: Nodes<WORDS>,
    /// The shards into which it could take its first step.
    pub ways_out: Nodes<WORDS>,
    pub size: usize,
    pub once: Mask,
    pub twice: Mask,
}

impl<'a, const WORDS: usize, const MOST: usize> Layout<'a, WORDS, MOST> {
    /// `lists` has room for three times the pairs.
    pub fn new(graph: &'a Graph, store: &Store, lists: &'a mut [u64]) -> Self {
        let (joined, rest) = lists.split_at_mut(graph.pairs.len());
        let (parted, open) = rest.split_at_mut(graph.pairs.len());
        let mut counts = [0; 3];
        for (number, (_, same)) in (0..).zip(&graph.pairs) {
            let (may_hold, may_fail) = (store.allows(*same), store.allows(!*same));
            (joined[counts[0]], parted[counts[1]], open[counts[2]]) = (number, number, number);
            counts = [
                counts[0] + usize::from(!may_fail),
                counts[1] + usize::from(!may_hold),
                counts[2] + usize::from(may_hold & may_fail),
            ];
        }
        let mut shard_of: [u8; MOST] = std::array::from_fn(|node| node as u8);
        let (edges, mut forest) =
            (joined[..counts[0]].partition_point(|&pair| (pair as usize) < graph.edges), 0);
        let mut unite = |pairs: std::ops::Range<usize>| {
            for next in pairs {
                let [a, b] = graph.ends(joined[next]).map(|mut node| {
                    while usize::from(shard_of[node % MOST]) != node {
                        node = shard_of[node % MOST].into();
                    }
                    node
                });
                shard_of[a.max(b) % MOST] = a.min(b) as u8;
                joined[forest] = joined[next];
                forest += usize::from(a != b);
            }
            (0..graph.nodes.min(MOST))
                .for_each(|node| shard_of[node] = shard_of[usize::from(shard_of[node]) % MOST]);
            shard_of
        };
        let (piece_of, shard_of) = (unite(0..edges), unite(edges..counts[0]));
        let none = Nodes::NONE;
        let mut this = Self {
            graph,
            piece_of,
            shard_of,
            pieces: [Piece { members: none, around: none, size: 0, exits: 0, once: 0, twice: 0 }; MOST],
            shards: [Shard { members: none, barred: none, asked: none, size: 0, held: 0 }; MOST],
            forest: &joined[..forest],
            open: &open[..counts[2]],
            broken: None,
        };
        this.gather(store, &parted[..counts[1]]);
        this
    }

    #[inline]
    fn gather(&mut self, store: &Store, parted: &[u64]) {
        let graph = self.graph;
        for node in 0..graph.nodes.min(MOST) {
            let (first, values) =
                (self.shard(node), graph.distinct.get(node).map_or(0, |&slot| store.mask(slot)));
            let (piece, shard) = (&mut self.pieces[self.piece(node)], &mut self.shards[first]);
            (piece.members, piece.size) = (piece.members | Nodes::of(node), piece.size + 1);
            (piece.once, piece.twice) = (piece.once | values, piece.twice | piece.once & values);
            (shard.members, shard.size) = (shard.members | Nodes::of(node), shard.size + 1);
            let fixed = if is_single(values) { values } else { 0 };
            if shard.held & fixed != 0 || usize::from(shard.size) > graph.most() {
                self.broken = Some(first);
            }
            shard.held |= fixed;
        }
        for &pair in parted {
            let [a, b] = graph.ends(pair).map(|end| self.shard(end));
            self.shards[a].barred |= Nodes::of(b);
            self.shards[b].barred |= Nodes::of(a);
            if a == b {
                self.broken = Some(a);
            }
        }
        for &pair in self.open {
            let [a, b] = graph.ends(pair);
            for (from, to) in [(a, b), (b, a)] {
                if (pair as usize) < graph.edges {
                    let piece = &mut self.pieces[self.piece(from)];
                    (piece.around, piece.exits) = (piece.around | Nodes::of(to), piece.exits + 1);
                } else {
                    self.shards[self.shard(from)].asked |= Nodes::of(to);
                }
            }
        }
    }

    #[inline]
    pub fn piece(&self, node: usize) -> usize {
        usize::from(self.piece_of[node % MOST]) % MOST
    }

    #[inline]
    pub fn shard(&self, node: usize) -> usize {
        usize::from(self.shard_of[node % MOST]) % MOST
    }

    pub fn firsts(&self) -> impl Iterator<Item = usize> {
        (0..self.graph.nodes).filter(|&node| self.piece(node) == node)
    }

    /// Whether `node`, which is outside `shard`, could join it if it were near enough.
    #[inline]
    pub fn fits(&self, shard: &Shard<WORDS>, node: usize) -> bool {
        let (other, values) = (&self.shards[self.shard(node)], self.pieces[self.piece(node)].once);
        !shard.barred.has(self.shard(node))
            & (usize::from(shard.size + other.size) <= self.graph.most())
            & (shard.held & other.held == 0)
            & ((values & !shard.held != 0) | (values == 0))
    }

    /// Takes in pieces, the nearest first, where each costs its size. It stops once no more could matter: when it has
    /// the nodes `wanted`, more than enough nodes, and two homes for each value. `rings` has room for each distance.
    pub fn reach(
        &self,
        first: usize,
        wanted: Nodes<WORDS>,
        rings: &mut [Nodes<WORDS>; MOST],
        work: &mut u64,
    ) -> Reach<WORDS> {
        let (start, shard) = (&self.pieces[first], &self.shards[self.shard(first)]);
        let room = self
            .graph
            .size
            .map_or(0, |size| size.min(self.graph.nodes) - usize::from(shard.size))
            .min(MOST - 1);
        let (enough, missing) = (self.graph.size.unwrap_or(0), self.graph.values & !shard.held);
        let Piece { members, once, twice, .. } = *start;
        let mut reach = Reach {
            nodes: members,
            distant: Nodes::NONE,
            ways_out: Nodes::NONE,
            size: start.size.into(),
            once,
            twice,
        };
        rings[..=room].fill(Nodes::NONE);
        rings[0] = start.around;
        let mut seen = members;
        for distance in 0..=room {
            while let Some(node) = (rings[distance] & !seen).first() {
                let piece = &self.pieces[self.piece(node)];
                seen |= piece.members;
                *work += 5;
                let is_own = shard.members.has(node);
                if !(is_own | self.fits(shard, node)) {
                    continue;
                }
                let further = distance + if is_own || enough == 0 { 0 } else { usize::from(piece.size) };
                if further > room {
                    reach.distant |= piece.members;
                    continue;
                }
                if distance == 0 {
                    reach.ways_out |= Nodes::of(self.shard(node));
                }
                rings[further % MOST] |= piece.around;
                (reach.nodes, reach.size) =
                    (reach.nodes | piece.members, reach.size + usize::from(piece.size));
                (reach.once, reach.twice) =
                    (reach.once | piece.once, reach.twice | piece.twice | reach.once & piece.once);
            }
            if reach.size > enough && missing & !reach.twice == 0 && wanted.within(seen) {
                break;
            }
        }
        reach
    }

    /// Whether the part of the piece `first` could lie within its reach.
    pub fn suffices(&self, first: usize, reach: &Reach<WORDS>) -> bool {
        self.shards[self.shard(first)].members.within(reach.nodes)
            && reach.size >= self.graph.size.unwrap_or(0)
            && self.graph.values & !reach.once == 0
    }

    /// Nodes that no undecided edge leads out of, and that cannot be cut into whole parts.
    pub fn untileable(&self) -> Option<Nodes<WORDS>> {
        let (size, mut seen) = (self.graph.size?, Nodes::NONE);
        self.firsts().find_map(|first| {
            let (before, mut around, mut count) = (seen, Nodes::of(first), 0);
            while let Some(node) = (around & !seen).first() {
                let piece = &self.pieces[self.piece(node)];
                (seen, around, count) =
                    (seen | piece.members, around | piece.around, count + usize::from(piece.size));
            }
            (count != 0 && count % size != 0).then_some(seen & !before)
        })
    }
}
