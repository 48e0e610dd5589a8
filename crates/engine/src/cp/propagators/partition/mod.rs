//! A partition into connected parts.
//!
//! Each piece can grow only into what it reaches within the room that it has left, and whose values it
//! lacks. One with a single way out takes it, and one that must hold every value finds a home for each.

mod graph;
mod layout;
mod nodes;
mod reasons;

use clausoku_encodings::model::Partition;

use self::graph::Graph;
use self::layout::Layout;
use self::nodes::Nodes;
use self::reasons::Reason;
use crate::cp::propagator::{Cost, Propagator};
use crate::cp::store::{Mask, Slot, Store, View, bits, is_single};

/// A lone node with more undecided edges than this is seldom shut in, so its reach is not worked out.
const FEW_EXITS: u16 = 2;

/// For at most `MOST` nodes, which is 64 times `WORDS`.
pub(in crate::cp) struct Parts<const WORDS: usize, const MOST: usize>(Graph);

impl<const WORDS: usize, const MOST: usize> Parts<WORDS, MOST> {
    pub fn new(views: &[View], root: &[Mask], partition: &Partition) -> Self {
        Self(Graph::new(views, root, partition))
    }

    fn with_layout<T>(
        &self,
        store: &mut Store,
        step: impl FnOnce(&mut Store, &Layout<WORDS, MOST>) -> T,
    ) -> T {
        store.work += (8 * self.0.nodes + 2 * self.0.pairs.len()) as u64;
        store.with_scratch(3 * self.0.pairs.len(), |store, lists| {
            let layout = Layout::new(&self.0, store, lists);
            step(store, &layout)
        })
    }

    /// What needs no search: a shard's values differ, and a pair is settled within a shard or between two that clash.
    fn tidy(&self, store: &mut Store, layout: &Layout<WORDS, MOST>) -> bool {
        let values = self.0.distinct.iter().enumerate().all(|(node, &slot)| {
            store.keep(
                slot,
                if is_single(store.mask(slot)) { !0 } else { !layout.shards[layout.shard(node)].held },
            )
        });
        values
            && layout.open.iter().all(|&pair| {
                let ([a, b], same) = (self.0.ends(pair), self.0.pairs[pair as usize].1);
                match [a, b].map(|end| layout.shard(end)) {
                    [first, second] if first == second => store.require(same),
                    [first, _] => layout.fits(&layout.shards[first], b) || store.require(!same),
                }
            })
    }

    fn grow(&self, store: &mut Store, layout: &Layout<WORDS, MOST>) -> bool {
        let (graph, rings) = (&self.0, &mut [Nodes::NONE; MOST]);
        for first in layout.firsts() {
            let (piece, shard) = (&layout.pieces[first], &layout.shards[layout.shard(first)]);
            if shard.size == 1 && piece.exits > FEW_EXITS {
                continue;
            }
            let reach = layout.reach(first, shard.members | shard.asked, rings, &mut store.work);
            if !layout.suffices(first, &reach) {
                return false;
            }
            let must_grow = piece.size < shard.size || usize::from(piece.size) < graph.size.unwrap_or(0);
            let mut needed = match reach.ways_out.first() {
                _ if graph.size == Some(reach.size) => reach.nodes,
                Some(only) if must_grow && reach.ways_out == Nodes::of(only) => layout.shards[only].members,
                _ => Nodes::NONE,
            };
            for value in bits(graph.values & !shard.held & !reach.twice).map(|place| 1 << place) {
                let Some(home) =
                    reach.nodes.iter().find(|&node| store.mask(graph.distinct[node]) & value != 0)
                else {
                    return false;
                };
                needed |= layout.shards[layout.shard(home)].members;
                if !store.keep(graph.distinct[home], value) {
                    return false;
                }
            }
            let barred = (shard.asked | piece.around) & !reach.nodes;
            let settles = |&pair: &u64| {
                let ([a, b], same) = (graph.ends(pair), graph.pairs[pair as usize].1);
                let meets = |others: Nodes<WORDS>| {
                    shard.members.has(a) & others.has(b) | shard.members.has(b) & others.has(a)
                };
                (!meets(needed) || store.require(same)) && (!meets(barred) || store.require(!same))
            };
            if !(needed | barred).within(shard.members) && !layout.open.iter().all(settles) {
                return false;
            }
        }
        layout.untileable().is_none()
    }
}

impl<const WORDS: usize, const MOST: usize> Propagator for Parts<WORDS, MOST> {
    fn run(&self, store: &mut Store) -> bool {
        self.with_layout(store, |store, layout| {
            let changes = store.trail.len();
            // A change brings another run, on which there is more to go by.
            layout.broken.is_none()
                && self.tidy(store, layout)
                && (store.trail.len() > changes || self.grow(store, layout))
        })
    }

    fn widen(&self, store: &mut Store, root: &[Mask], open: &[Slot]) -> bool {
        let (graph, target) = (&self.0, open[open.len() - 1]);
        let ends = graph
            .pairs
            .iter()
            .filter(|(_, same)| same.slot == target)
            .flat_map(|(ends, _)| ends.map(usize::from));
        let suspects = Vec::from_iter(ends.chain(graph.distinct.iter().position(|&slot| slot == target)));
        let reason = self.with_layout(store, |store, layout| {
            let mut work = 0;
            let reason = Reason::find(layout, store, &suspects, &mut work);
            store.work += work;
            reason
        });
        reason.map(|atoms| store.widen_to(root, open, atoms)).is_some()
    }

    fn scope(&self) -> Vec<Slot> {
        self.0.pairs.iter().map(|(_, same)| same.slot).chain(self.0.distinct.iter().copied()).collect()
    }

    fn cost(&self) -> Cost {
        Cost::High
    }
}
