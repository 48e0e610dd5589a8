//! One layer of a decision diagram, between two sets of nodes that are words of the store.
//!
//! A change is then followed only as far as it reaches, and a learned clause can speak of the state of the
//! machine (Quimper and Walsh, "Global Grammar Constraints", CP 2006). The value of such words is the node
//! on some accepting path. They need not become fixed: once the letters are, any nodes that are left make one.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::cp::diagram::{Diagram, Layer};
use crate::cp::propagator::{Cost, Propagator};
use crate::cp::store::{Atom, ELSEWHERE, Mask, Slot, Store, bits};

/// The words that hold the nodes of a layer. If there are several, each has the bit [`ELSEWHERE`].
#[derive(Clone)]
struct Nodes(Range<usize>);

impl Nodes {
    fn new(count: usize, masks: &mut Vec<Mask>) -> Self {
        let (first, spare) = (masks.len(), if count > 63 { ELSEWHERE } else { 0 });
        masks.extend((0..count).step_by(64).map(|start| Mask::MAX >> (64 - (count - start).min(64)) | spare));
        Self(first..masks.len())
    }

    fn spare(&self) -> Mask {
        if self.0.len() > 1 { ELSEWHERE } else { 0 }
    }

    /// The word that is known to hold the node, if there are several.
    fn home(&self, masks: &[Mask]) -> Option<usize> {
        self.0.clone().rfind(|&slot| self.spare() & !masks[slot] != 0)
    }

    fn read(&self, masks: &[Mask], nodes: &mut [u64]) {
        let home = self.home(masks);
        for (slot, nodes) in self.0.clone().zip(nodes) {
            *nodes = if home.is_none_or(|home| home == slot) { masks[slot] & !self.spare() } else { 0 };
        }
    }

    fn keep(&self, store: &mut Store, nodes: &[u64]) -> bool {
        self.0.clone().zip(nodes).all(|(slot, nodes)| store.keep(slot as Slot, nodes | self.spare()))
    }

    /// Allows all of the root but `barred`, or the same within the word that is its home.
    fn restore(&self, masks: &mut [Mask], root: &[Mask], barred: &[u64]) {
        let is_named = |home: usize| {
            self.0.clone().zip(barred).any(|(slot, barred)| slot != home && barred & masks[slot] != 0)
        };
        let home = self.home(masks).filter(|&home| is_named(home));
        for (slot, barred) in self.0.clone().zip(barred) {
            masks[slot] = match home {
                Some(home) if home == slot => root[slot] & !barred & !ELSEWHERE,
                Some(_) => root[slot],
                None => root[slot] & !barred,
            };
        }
    }
}

pub(in crate::cp) struct Transition {
    diagram: Arc<Diagram>,
    layer: usize,
    letter: Slot,
    /// Before the letter, and after it.
    sides: [Nodes; 2],
    /// Made when a reason is first wanted.
    reversed: OnceLock<Layer>,
}

impl Transition {
    /// One for each letter. It adds the words of the nodes to `masks`.
    pub fn chain(diagram: &Arc<Diagram>, letters: &[Slot], masks: &mut Vec<Mask>) -> Vec<Self> {
        let sides = Vec::from_iter(
            diagram.layers.iter().map(Layer::len).chain([1]).map(|count| Nodes::new(count, masks)),
        );
        let link = |(layer, &letter): (usize, &Slot)| Self {
            diagram: Arc::clone(diagram),
            layer,
            letter,
            sides: [sides[layer].clone(), sides[layer + 1].clone()],
            reversed: OnceLock::new(),
        };
        letters.iter().enumerate().map(link).collect()
    }

    /// Follows the edges from `here` on `values` to `there`. Gives the values that it used, leaves in
    /// `here` the nodes that lead on, and adds to `reached` those that they lead to.
    #[inline(always)]
    fn follow(
        layer: &Layer,
        here: &mut [u64],
        values: Mask,
        there: &[u64],
        reached: &mut [u64],
        work: &mut u64,
    ) -> Mask {
        let mut used = 0;
        for (block, nodes) in here.iter_mut().enumerate() {
            for bit in bits(*nodes) {
                let (edges, mut leads_on) = (&layer[64 * block + bit], 0);
                *work += 3 + edges.len() as u64;
                for edge in edges {
                    let (block, node) = (edge.to as usize / 64, 1 << (edge.to % 64));
                    let places = if there[block] & node != 0 { edge.places & values } else { 0 };
                    reached[block] |= if places != 0 { node } else { 0 };
                    leads_on |= places;
                }
                *nodes &= !(u64::from(leads_on == 0) << bit);
                used |= leads_on;
            }
        }
        used
    }

    fn revise(&self, store: &mut Store, here: &mut [u64], there: &mut [u64], reached: &mut [u64]) -> bool {
        let [before, after] = &self.sides;
        before.read(&store.masks, here);
        after.read(&store.masks, there);
        let (layer, values) = (&self.diagram.layers[self.layer], store.mask(self.letter));
        let used = Self::follow(layer, here, values, there, reached, &mut store.work);
        store.keep(self.letter, used) && before.keep(store, here) && after.keep(store, reached)
    }
}

impl Propagator for Transition {
    fn run(&self, store: &mut Store) -> bool {
        let [before, after] = [0, 1].map(|side| self.sides[side].0.len());
        if before == 1 && after == 1 {
            return self.revise(store, &mut [0], &mut [0], &mut [0]);
        }
        store.with_scratch(before + 2 * after, |store, scratch| {
            let (here, rest) = scratch.split_at_mut(before);
            let (there, reached) = rest.split_at_mut(after);
            self.revise(store, here, there, reached)
        })
    }

    fn widen(&self, store: &mut Store, root: &[Mask], open: &[Slot]) -> bool {
        let target = open[open.len() - 1] as usize;
        let ([before, after], forward) = (&self.sides, &self.diagram.layers[self.layer]);
        let (layer, near, far) = match after.0.contains(&target) {
            true => (self.reversed.get_or_init(|| forward.reversed(64 * after.0.len())), after, before),
            false => (forward, before, after),
        };
        let homes = || near.0.clone().filter(|&slot| near.spare() & !store.masks[slot] != 0);
        if let Some(other) =
            homes().find(|&slot| slot != target).filter(|_| homes().any(|slot| slot == target))
        {
            let both = [target, other].map(|slot| Atom { slot: slot as Slot, mask: !ELSEWHERE });
            store.widen_to(root, open, both);
            return true;
        }
        let letter = self.letter as usize;
        store.with_scratch(2 * near.0.len() + 2 * far.0.len(), |store, scratch| {
            let (nears, fars) = scratch.split_at_mut(2 * near.0.len());
            let ((start, here), (there, reached)) =
                (nears.split_at_mut(near.0.len()), fars.split_at_mut(far.0.len()));
            let Store { masks, work, .. } = store;
            near.read(masks, start);
            far.read(masks, there);
            here.copy_from_slice(start);
            if Self::follow(layer, here, masks[letter], there, reached, work) != 0 {
                return false;
            }
            there.fill(!0);
            reached.fill(0);
            here.copy_from_slice(start);
            Self::follow(layer, here, masks[letter], there, reached, work);
            far.restore(masks, root, reached);
            far.read(masks, there);
            if near.home(masks) == Some(target) {
                near.0.clone().filter(|&slot| slot != target).for_each(|slot| masks[slot] = root[slot]);
            } else {
                here.iter_mut()
                    .zip(&root[near.0.clone()])
                    .for_each(|(nodes, root)| *nodes = root & !near.spare());
                Self::follow(layer, here, masks[letter], there, reached, work);
                near.restore(masks, root, here);
            }
            near.read(masks, here);
            masks[letter] = root[letter] & !Self::follow(layer, here, !0, there, reached, work);
            true
        })
    }

    fn scope(&self) -> Vec<Slot> {
        self.sides
            .iter()
            .flat_map(|side| side.0.clone())
            .map(|slot| slot as Slot)
            .chain([self.letter])
            .collect()
    }

    fn cost(&self) -> Cost {
        Cost::Layer
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
