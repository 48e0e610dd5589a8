//! A sum of small digits with a fixed total, using which of them differ.
//!
//! The terms fall into groups that differ among themselves. A group's bounds count different
//! places; one whose sum is nearly settled is held to the sets of places that make it. The last
//! three open terms are solved exactly. A negative term is read from its highest place down, so
//! that every weight is positive.

use clausoku_encodings::model::{Model, Term};
use smallvec::SmallVec;

use super::pointing::Pointing;
use super::subsets::{MOST_PLACES, Subsets};
use crate::cp::differences::{Differences, cliques};
use crate::cp::propagator::Propagator;
use crate::cp::store::{Mask, Slot, Store, View, bits};

const MOST_TERMS: usize = 32;
const MOST_GROUPS: usize = 12;
const LARGEST_WEIGHT: i64 = 100_000;

/// With more sets of places than this to try, or four times as many for a single sum, bounds must do.
const MOST_SETS: usize = 20;

type Terms<T> = SmallVec<[T; MOST_TERMS]>;

pub(in crate::cp) struct Sum {
    /// The words of each group in turn.
    slots: Vec<Slot>,
    /// For each word, a bit for each other of the same sign and size that it differs from.
    differ: Vec<u32>,
    groups: Vec<Group>,
    total: i32,
}

struct Group {
    terms: std::ops::Range<usize>,
    weight: i32,
    /// For a negative term, how many places it has.
    mirror: Option<u32>,
    subsets: &'static Subsets,
    pointing: Option<Pointing>,
}

impl Group {
    /// From a word's places to those in which the sum is counted, or back.
    #[inline]
    fn oriented(&self, places: u32) -> u32 {
        self.mirror.map_or(places, |size| u32::from((places as u16).reverse_bits()) >> (MOST_PLACES - size))
    }
}

/// A term that is not fixed.
#[derive(Clone, Copy, Default)]
struct Open {
    places: u32,
    term: u8,
    group: u8,
}

/// The open terms of a group.
#[derive(Clone, Copy, Default)]
struct Range {
    start: u8,
    end: u8,
    union: u16,
    /// The lowest different places that they can take, and the highest.
    lowest: u16,
    highest: u16,
    least: i16,
    most: i16,
}

impl Sum {
    /// `None` unless each term is a multiple of another variable with a short run of values.
    pub fn new(
        model: &Model,
        views: &[View],
        masks: &[Mask],
        differences: &Differences,
        terms: &[Term],
        bound: i64,
    ) -> Option<Self> {
        let mut total = i128::from(bound);
        let (mut slots, mut weights, mut sizes) = (Terms::new(), Terms::new(), Terms::new());
        for term in terms {
            let Term::Scaled(weight, var) = *term else { return None };
            let (view, values) = (views[var.index()], model.domain(var));
            let (low, high) = view.ends(masks)?;
            total -=
                i128::from(weight) * i128::from(values[if low == high || weight < 0 { high } else { 0 }]);
            if low < high && weight != 0 {
                let is_run =
                    high < MOST_PLACES as usize && values[0].checked_add(high as i64) == Some(values[high]);
                (is_run && weight.abs() <= LARGEST_WEIGHT && view.is_narrow()).then_some(())?;
                slots.push(view.first);
                weights.push(weight as i32);
                sizes.push(high as u32 + 1);
            }
        }
        (slots.len() <= MOST_TERMS && (1..slots.len()).all(|end| !slots[..end].contains(&slots[end])))
            .then_some(())?;
        let mut differ = differences.among(&slots);
        for (a, row) in differ.iter_mut().enumerate() {
            *row = bits(*row).filter(|&b| weights[a] == weights[b]).fold(0, |row, b| row | 1 << b);
        }
        let mut this =
            Self { slots: Vec::with_capacity(slots.len()), differ: vec![], groups: vec![], total: 0 };
        let mut order = Terms::new();
        for clique in cliques(&differ, (1 << slots.len()) - 1) {
            let (start, weight) = (order.len(), weights[clique.trailing_zeros() as usize]);
            let size = bits(clique).map(|term| sizes[term]).max()?;
            order.extend(bits(clique));
            this.slots.extend(bits(clique).map(|term| slots[term]));
            if weight < 0 {
                total -= bits(clique)
                    .map(|term| i128::from(weight) * i128::from(size - sizes[term]))
                    .sum::<i128>();
            }
            this.groups.push(Group {
                terms: start..order.len(),
                weight: weight.abs(),
                mirror: (weight < 0).then_some(size),
                subsets: Subsets::of(size),
                pointing: (order.len() > start + 1).then(|| Pointing::new(&this.slots[start..], differences)),
            });
        }
        let mirrors =
            Terms::from_iter(this.groups.iter().flat_map(|group| group.terms.clone().map(|_| group.mirror)));
        let row = |a: usize| {
            let differs = |&b: &usize| differ[order[a]] >> order[b] & 1 == 1 && mirrors[a] == mirrors[b];
            (0..order.len()).filter(differs).fold(0, |row, b| row | 1 << b)
        };
        this.differ = (0..order.len()).map(row).collect();
        this.total = total.try_into().ok().filter(|total: &i32| total.unsigned_abs() < 1 << 30)?;
        (this.groups.len() <= MOST_GROUPS).then_some(this)
    }

    #[inline]
    fn keep(&self, store: &mut Store, open: Open, places: u32) -> bool {
        let group = &self.groups[usize::from(open.group)];
        open.places & !places == 0
            || store.keep(self.slots[usize::from(open.term)], group.oriented(open.places & places).into())
    }

    /// Holds a group to the sums from `least` to `most`.
    fn narrow(&self, store: &mut Store, open: &[Open], range: Range, least: i32, most: i32) -> bool {
        let (least, most) = (least.max(range.least.into()), most.min(range.most.into()));
        let group = &self.groups[usize::from(open[0].group)];
        if least > most {
            return false;
        }
        let Some(pointing) = group.pointing.as_ref().filter(|_| open.len() > 1) else {
            return self.keep(store, open[0], (2 << most) - (1 << least));
        };
        let sets = group.subsets.with(open.len(), least, most);
        if sets.len() > MOST_SETS && (least < most || sets.len() > 4 * MOST_SETS) {
            let (rise, fall) = (most - i32::from(range.least), i32::from(range.most) - least);
            let rising = (0..rise.min(16)).fold(range.lowest, |places, _| places | places << 1);
            let falling = (0..fall.min(16)).fold(range.highest, |places, _| places | places >> 1);
            let (plain_least, plain_most) = open.iter().fold((0, 0), |(low, high), term| {
                (low + term.places.trailing_zeros() as i32, high + term.places.ilog2() as i32)
            });
            let (rise, fall) = ((most - plain_least).min(15), (plain_most - least).min(15));
            return open.iter().all(|&term| {
                let up_to = (2 << (term.places.trailing_zeros() as i32 + rise)) - 1;
                let from = !0 << (term.places.ilog2() as i32 - fall).max(0);
                self.keep(store, term, u32::from(rising & falling) & up_to & from)
            });
        }
        store.work += sets.len() as u64;
        let (mut allowed, mut required) = (0, !0);
        for set in sets.iter().filter(|&&set| set & !range.union == 0).map(|&set| u32::from(set)) {
            if open.iter().fold(true, |fits, term| fits & (term.places & set != 0)) {
                (allowed, required) = (allowed | set, required & set);
            }
        }
        open.iter().all(|&term| self.keep(store, term, allowed))
            && pointing.run(store, group.oriented(required).into())
    }

    /// Keeps just the places with which two or three terms of weight one make `total`.
    fn solve(&self, store: &mut Store, open: &[Open], total: i32) -> bool {
        let differ = |a: Open, b: Open| self.differ[usize::from(a.term)] >> b.term & 1 == 1;
        let (b, c) = (open[open.len() - 2], open[open.len() - 1]);
        // The places of `b` and of `c` that add up to `sum`, the first of them counted down from 31.
        let pairs = |seconds: u32, thirds: u32, sum: i32| {
            let Some(shift) = (0..32).contains(&sum).then(|| 31 - sum) else { return (0, 0) };
            let half = if differ(b, c) && sum % 2 == 0 { 1 << (sum / 2) } else { 0 };
            let thirds = thirds & seconds >> shift & !half;
            (thirds << shift, thirds)
        };
        let (reversed, mut seconds, mut thirds) = (b.places.reverse_bits(), 0, 0);
        if let [a, _, _] = *open {
            let (bars_b, bars_c) = (u32::from(differ(a, b)) << 31, u32::from(differ(a, c)));
            let mut firsts = 0;
            for place in bits(a.places.into()) {
                let (second, third) =
                    pairs(reversed & !(bars_b >> place), c.places & !(bars_c << place), total - place as i32);
                (firsts, seconds, thirds) =
                    (firsts | u32::from(third != 0) << place, seconds | second, thirds | third);
            }
            if !self.keep(store, a, firsts) {
                return false;
            }
        } else {
            (seconds, thirds) = pairs(reversed, c.places, total);
        }
        self.keep(store, b, seconds.reverse_bits()) && self.keep(store, c, thirds)
    }
}

impl Propagator for Sum {
    fn run(&self, store: &mut Store) -> bool {
        let (mut open, mut ranges) = ([Open::default(); MOST_TERMS + 1], [Range::default(); MOST_GROUPS]);
        let (mut terms, mut groups, mut rest) = (0, 0, self.total);
        let (mut least, mut most, mut is_plain) = (0, 0, true);
        store.work += 3 * self.slots.len() as u64;
        for (number, group) in self.groups.iter().enumerate() {
            let (start, mut union, mut fixed) = (terms, 0, 0);
            for term in group.terms.clone() {
                let places = group.oriented(store.mask(self.slots[term]) as u32);
                let is_open = places & (places - 1) != 0;
                open[terms] = Open { places, term: term as u8, group: number as u8 };
                terms += usize::from(is_open);
                union |= if is_open { places } else { 0 };
                fixed += if is_open { 0 } else { places.trailing_zeros() as i32 };
            }
            rest -= group.weight * fixed;
            if terms == start {
                continue;
            }
            // Each term takes the nearest free place to its own lowest, and to its own highest.
            let (mut lowest, mut highest, mut low_sum, mut high_sum) = (0, 0, 0, 0);
            for term in &open[start..terms] {
                let above = union & !lowest & (term.places | term.places.wrapping_neg());
                let below = union & !highest & ((2 << term.places.ilog2()) - 1);
                if above == 0 || below == 0 {
                    return false;
                }
                let (low, high) = (above.trailing_zeros(), below.ilog2());
                (lowest, highest) = (lowest | 1 << low, highest | 1 << high);
                (low_sum, high_sum) = (low_sum + low as i32, high_sum + high as i32);
            }
            ranges[groups] = Range {
                start: start as u8,
                end: terms as u8,
                union: union as u16,
                lowest: lowest as u16,
                highest: highest as u16,
                least: low_sum as i16,
                most: high_sum as i16,
            };
            groups += 1;
            (least, most) = (least + group.weight * low_sum, most + group.weight * high_sum);
            is_plain &= group.weight == 1;
        }
        if rest < least || rest > most {
            return false;
        }
        if is_plain && (2..=3).contains(&terms) {
            let changes = store.trail.len();
            let holds = self.solve(store, &open[..terms], rest);
            if !holds || (store.trail.len() > changes) {
                return holds;
            }
        }
        ranges[..groups].iter().all(|&range| {
            let open = &open[range.start.into()..range.end.into()];
            let (rise, fall) = match self.groups[usize::from(open[0].group)].weight {
                1 => (rest - least, most - rest),
                weight => ((rest - least) / weight, (most - rest) / weight),
            };
            let is_loose =
                groups > 1 && rise.min(fall) >= (range.union.ilog2() - range.union.trailing_zeros()) as i32;
            is_loose
                || self.narrow(
                    store,
                    open,
                    range,
                    i32::from(range.most) - fall,
                    i32::from(range.least) + rise,
                )
        })
    }

    fn scope(&self) -> Vec<Slot> {
        self.slots.clone()
    }
}
