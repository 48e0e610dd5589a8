//! Tables and functions: a value stays while some allowed tuple of remaining values has it.

use std::sync::Arc;

use crate::cp::propagator::{Cost, Propagator};
use crate::cp::store::{Mask, Slot, Store, View, bits};

const CHUNK: usize = 5;

/// What one word may take, given what another may. It is looked up a few bits at a time.
#[derive(Clone)]
pub(in crate::cp) struct Supports(Arc<[[Mask; 1 << CHUNK]]>);

impl Supports {
    /// `rows` has the supports of each single place.
    pub fn new(rows: &[Mask]) -> Self {
        let unions = |rows: &[Mask]| {
            let mut unions = [0; 1 << CHUNK];
            for set in 1..1usize << rows.len() {
                unions[set] = unions[set & (set - 1)] | rows[set.trailing_zeros() as usize];
            }
            unions
        };
        Self(rows.chunks(CHUNK).map(unions).collect())
    }

    #[inline]
    pub fn of(&self, mask: Mask) -> Mask {
        let chunk = |place: usize| (mask >> (place * CHUNK)) as usize % (1 << CHUNK);
        self.0.iter().enumerate().fold(0, |union, (place, unions)| union | unions[chunk(place)])
    }
}

/// A table over two different words, with the supports that each gives the other.
pub(in crate::cp) struct Pair(pub [(Slot, Supports); 2]);

impl Propagator for Pair {
    fn run(&self, store: &mut Store) -> bool {
        let [(a, from_a), (b, from_b)] = &self.0;
        store.keep(*b, from_a.of(store.mask(*a))) && store.keep(*a, from_b.of(store.mask(*b)))
    }

    fn widen(&self, store: &mut Store, root: &[Mask], _: &[Slot]) -> bool {
        let [(a, from_a), (b, from_b)] = &self.0;
        if from_a.of(store.mask(*a)) & store.mask(*b) != 0 {
            return false;
        }
        store.masks[*a as usize] = root[*a as usize] & !from_b.of(store.mask(*b));
        store.masks[*b as usize] = root[*b as usize] & !from_a.of(store.mask(*a));
        true
    }

    fn scope(&self) -> Vec<Slot> {
        vec![self.0[0].0, self.0[1].0]
    }
}

/// A table over three words.
pub(in crate::cp) struct Triple {
    pub views: [View; 3],
    /// For each pair of places of the first two, what the third may take.
    pub thirds: Arc<[Mask]>,
}

impl Propagator for Triple {
    fn run(&self, store: &mut Store) -> bool {
        let [firsts, seconds, thirds] = self.views.map(|view| store.mask(view.first));
        let mut kept = [0; 3];
        for a in bits(firsts) {
            let row = &self.thirds[a * self.views[1].size as usize..];
            for b in bits(seconds) {
                let fits = row[b] & thirds;
                kept = [
                    kept[0] | Mask::from(fits != 0) << a,
                    kept[1] | Mask::from(fits != 0) << b,
                    kept[2] | fits,
                ];
            }
            store.work += 4;
        }
        self.views.iter().zip(kept).all(|(view, kept)| store.keep(view.first, kept))
    }

    fn scope(&self) -> Vec<Slot> {
        self.views.map(|view| view.first).into()
    }
}

/// Any table or function, by running through the tuples.
pub(in crate::cp) enum Tuples {
    Table(Vec<View>, Arc<[bool]>),
    /// The last variable is the result.
    Function(Vec<View>, Arc<[u32]>),
}

impl Tuples {
    /// With more tuples than this, a pass costs more than it is likely to save.
    const MOST_TRIED: usize = 5000;

    fn views(&self) -> &[View] {
        let (Self::Table(views, _) | Self::Function(views, _)) = self;
        views
    }

    fn inputs(&self) -> &[View] {
        &self.views()[..self.views().len() - usize::from(matches!(self, Self::Function(..)))]
    }

    /// Marks the supported places of the columns from `column` on, and says whether there are any.
    fn support(&self, column: usize, tuple: usize, store: &Store, supported: &mut [Mask]) -> bool {
        let Some(&view) = self.views().get(column) else {
            return matches!(self, Self::Table(_, allowed) if allowed[tuple]);
        };
        let (words, later) = supported.split_at_mut(view.slots().len());
        let mut mark = |place: usize| {
            let atom = view.takes(place);
            words[(atom.slot - view.first) as usize] |= atom.mask;
        };
        if let (Self::Function(_, results), true) = (self, column == self.inputs().len()) {
            let place = results[tuple] as usize;
            return store.allows(view.takes(place)).then(|| mark(place)).is_some();
        }
        let fits = |place: &usize| self.support(column + 1, tuple * view.size as usize + place, store, later);
        view.places(&store.masks).filter(fits).map(mark).count() > 0
    }
}

impl Propagator for Tuples {
    fn run(&self, store: &mut Store) -> bool {
        let size = |view: &View| {
            view.slots().map(|slot| (store.mask(slot) & !view.spare()).count_ones()).sum::<u32>()
        };
        let tuples =
            self.inputs().iter().fold(1usize, |count, view| count.saturating_mul(size(view) as usize));
        if tuples > Self::MOST_TRIED {
            return true;
        }
        store.work += 2 * tuples as u64;
        let words = || self.views().iter().flat_map(|view| view.slots().map(|slot| (slot, view.spare())));
        store.with_scratch(self.views().iter().map(|view| view.slots().len()).sum(), |store, supported| {
            self.support(0, 0, store, supported)
                && words().zip(supported).all(|((slot, spare), kept)| store.keep(slot, *kept | spare))
        })
    }

    fn scope(&self) -> Vec<Slot> {
        self.views().iter().flat_map(|view| view.slots()).collect()
    }

    fn cost(&self) -> Cost {
        Cost::High
    }
}
