//! A partition into connected parts.
//!
//! Nodes that are known to share a part form a shard. Each shard can grow only into nodes that it
//! reaches within the room that it has left, and whose values it lacks. One with a single way out
//! takes it, and one that must hold every value finds a home for each.

use std::ops::{BitAnd, BitOr, Not};

use clausoku_encodings::model;

use crate::cp::propagator::{Cost, Propagator};
use crate::cp::store::{Atom, Mask, Slot, Store, View, atom, bits, is_single};

/// A set of nodes.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Nodes<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Nodes<WORDS> {
    const NONE: Self = Self([0; WORDS]);

    fn insert(&mut self, node: usize) {
        self.0[node / 64 % WORDS] |= 1 << (node % 64);
    }

    fn has(self, node: usize) -> bool {
        self.0[node / 64 % WORDS] >> (node % 64) & 1 == 1
    }

    fn within(self, other: Self) -> bool {
        self & !other == Self::NONE
    }

    fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| bits(self.0[word]).map(move |bit| 64 * word + bit))
    }

    fn of(node: usize) -> Self {
        let mut only = Self::NONE;
        only.insert(node);
        only
    }

    /// The union of `sets` at each of its nodes.
    fn image(self, sets: &[Self]) -> Self {
        self.iter().fold(Self::NONE, |union, node| union | sets[node])
    }
}

impl<const WORDS: usize> BitOr for Nodes<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> BitAnd for Nodes<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> Not for Nodes<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// For at most `MOST` nodes, which is 64 times `WORDS`.
pub(in crate::cp) struct Parts<const WORDS: usize, const MOST: usize> {
    nodes: usize,
    size: Option<usize>,
    /// The edges come first.
    pairs: Vec<([usize; 2], Atom)>,
    edges: usize,
    distinct: Vec<Slot>,
}

/// What one run knows. All but `open` are by the first node of each shard.
struct Shards<const WORDS: usize, const MOST: usize> {
    first: [u8; MOST],
    members: [Nodes<WORDS>; MOST],
    /// The nodes that may still be in its part.
    possible: [Nodes<WORDS>; MOST],
    /// The neighbours of each node along edges that may hold.
    open: [Nodes<WORDS>; MOST],
    /// The values that its members are fixed to.
    held: [Mask; MOST],
    /// For each place, the nodes that may take it.
    takers: [Nodes<WORDS>; Mask::BITS as usize],
    values: Mask,
}

impl<const WORDS: usize, const MOST: usize> Parts<WORDS, MOST> {
    pub fn new(views: &[View], partition: &model::Partition) -> Self {
        let pairs = partition.edges.iter().chain(&partition.pairs);
        Self {
            nodes: partition.nodes,
            size: partition.size,
            pairs: pairs.map(|&(ends, literal)| (ends, atom(views, literal))).collect(),
            edges: partition.edges.len(),
            distinct: partition.distinct.iter().map(|var| views[var.index()].first).collect(),
        }
    }

    fn firsts(&self, shards: &Shards<WORDS, MOST>) -> Nodes<WORDS> {
        let mut firsts = Nodes::NONE;
        shards.first[..self.nodes].iter().for_each(|&first| firsts.insert(first.into()));
        firsts
    }

    fn gather(&self, store: &Store, shards: &mut Shards<WORDS, MOST>) -> bool {
        let Shards { first, members, possible, open, held, takers, values } = shards;
        for &(ends, _) in self.pairs.iter().filter(|(_, same)| store.entails(*same)) {
            let [a, b] = ends.map(|mut node| {
                while usize::from(first[node]) != node {
                    node = first[node].into();
                }
                node
            });
            first[a.max(b)] = a.min(b) as u8;
        }
        for node in 0..self.nodes {
            first[node] = first[usize::from(first[node])];
            members[usize::from(first[node])].insert(node);
        }
        for (place, &([a, b], same)) in self.pairs.iter().enumerate() {
            if !store.allows(same) {
                let [a, b] = [first[a], first[b]].map(usize::from);
                (possible[a], possible[b]) = (possible[a] & !members[b], possible[b] & !members[a]);
            } else if place < self.edges {
                open[a].insert(b);
                open[b].insert(a);
            }
        }
        self.distinct.iter().enumerate().all(|(node, &slot)| {
            let (mask, held) = (store.mask(slot), &mut held[usize::from(first[node])]);
            bits(mask).for_each(|place| takers[place].insert(node));
            *values |= mask;
            !is_single(mask) || std::mem::replace(held, *held | mask) & mask == 0
        })
    }

    /// Keeps each shard from those that it has no room for, and from those with no new value to offer.
    fn separate(&self, shards: &mut Shards<WORDS, MOST>) {
        let (firsts, room) = (self.firsts(shards), self.size.unwrap_or(self.nodes).min(self.nodes));
        let mut holders = [Nodes::NONE; Mask::BITS as usize];
        let mut larger = [Nodes::NONE; MOST];
        for first in firsts.iter() {
            let members = shards.members[first];
            bits(shards.held[first]).for_each(|place| holders[place] = holders[place] | members);
            larger[..members.count().min(room)].iter_mut().for_each(|larger| *larger = *larger | members);
        }
        for first in firsts.iter() {
            let (members, held) = (shards.members[first], shards.held[first]);
            let mut barred = larger[room.saturating_sub(members.count())];
            if held != 0 {
                let offering =
                    bits(shards.values & !held).fold(Nodes::NONE, |all, place| all | shards.takers[place]);
                barred = bits(held).fold(barred | !offering, |barred, place| barred | holders[place]);
            }
            shards.possible[first] = shards.possible[first] & (members | !barred);
        }
    }

    /// Narrows a shard to what it reaches. Gives the nodes that must be in its part, unless it fails.
    fn grow(
        &self,
        store: &mut Store,
        shards: &mut Shards<WORDS, MOST>,
        first: usize,
    ) -> Option<Nodes<WORDS>> {
        let (members, possible) = (shards.members[first], shards.possible[first]);
        let room = self.size.unwrap_or(self.nodes).checked_sub(members.count())?;
        let (mut reached, mut latest) = (Nodes::of(first), Nodes::of(first));
        let mut needed = members;
        for steps in 0..=room {
            let mut around = latest.image(&shards.open);
            while !(around & members).within(reached) {
                latest = around & members & !reached;
                (reached, around) = (reached | latest, around | latest.image(&shards.open));
            }
            latest = around & possible & !reached;
            if steps == 0 && (reached != members || (room > 0 && self.size.is_some())) {
                let way_out = shards.members[usize::from(shards.first[latest.iter().next()?])];
                needed = if latest.within(way_out) { members | way_out } else { members };
            }
            if steps == room || latest == Nodes::NONE {
                break;
            }
            reached = reached | latest;
        }
        let count = reached.count();
        store.work += count as u64;
        (members.within(reached & possible) && self.size.is_none_or(|size| count >= size)).then_some(())?;
        shards.possible[first] = reached;
        Some(if self.size == Some(count) { reached } else { needed })
    }

    /// Keeps a shard's values apart. Gives the nodes that are the only home of a value that it needs.
    fn fill(&self, store: &mut Store, shards: &Shards<WORDS, MOST>, first: usize) -> Option<Nodes<WORDS>> {
        let (held, mut needed) = (shards.held[first], Nodes::NONE);
        for slot in shards.members[first].iter().filter_map(|node| self.distinct.get(node).copied()) {
            (is_single(store.mask(slot)) || store.keep(slot, !held)).then_some(())?;
        }
        if self.size == Some(shards.values.count_ones() as usize) {
            for place in bits(shards.values & !held) {
                let mut homes = (shards.takers[place] & shards.possible[first]).iter();
                if let (only, None) = (homes.next()?, homes.next()) {
                    store.keep(self.distinct[only], 1 << place).then(|| needed.insert(only))?;
                }
            }
        }
        Some(needed)
    }

    /// Whether each group that open edges join could be cut into whole parts.
    fn tiles(&self, shards: &Shards<WORDS, MOST>) -> bool {
        let mut seen = Nodes::NONE;
        self.size.is_none_or(|size| {
            (0..self.nodes).all(|node| {
                let mut latest = Nodes::of(node) & !seen;
                while latest != Nodes::NONE {
                    seen = seen | latest;
                    latest = latest.image(&shards.open) & !seen;
                }
                !seen.has(node) || seen.count() % size == 0
            })
        })
    }
}

impl<const WORDS: usize, const MOST: usize> Propagator for Parts<WORDS, MOST> {
    fn run(&self, store: &mut Store) -> bool {
        store.work += 20 * self.nodes as u64;
        let shards = &mut Shards {
            first: std::array::from_fn(|node| node as u8),
            members: [Nodes::NONE; MOST],
            possible: [!Nodes::NONE; MOST],
            open: [Nodes::NONE; MOST],
            held: [0; MOST],
            takers: [Nodes::NONE; Mask::BITS as usize],
            values: 0,
        };
        if !self.gather(store, shards) {
            return false;
        }
        self.separate(shards);
        let mut needed = [Nodes::NONE; MOST];
        for first in self.firsts(shards).iter() {
            let Some(grown) = self.grow(store, shards, first) else { return false };
            let Some(filled) = self.fill(store, shards, first) else { return false };
            needed[first] = grown | filled;
        }
        let settles = |&(ends, same): &([usize; 2], Atom)| {
            let [a, b] = ends.map(|end| usize::from(shards.first[end]));
            let fit =
                shards.members[a].within(shards.possible[b]) && shards.members[b].within(shards.possible[a]);
            let join = needed[a].has(ends[1]) || needed[b].has(ends[0]);
            (fit || store.require(!same)) && (!join || store.require(same))
        };
        self.pairs.iter().all(settles) && self.tiles(shards)
    }

    fn scope(&self) -> Vec<Slot> {
        self.pairs.iter().map(|(_, same)| same.slot).chain(self.distinct.iter().copied()).collect()
    }

    fn cost(&self) -> Cost {
        Cost::High
    }
}
