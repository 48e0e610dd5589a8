//! Lists of words as a dictionary orders them.
//!
//! The rivals of a list fall into groups whose first words differ. So each group has at most one rival that
//! starts alike, and has just one if there is no place to spare. The counts say how that one must compare.

use clausoku_encodings::global::MOST_WORDS;
use itertools::Itertools;

use super::order::{above_lowest, below_highest, between};
use crate::cp::differences::Differences;
use crate::cp::propagator::{Cost, Propagator};
use crate::cp::store::{Mask, Slot, Store, bits, is_single, lowest};

/// The ways in which one list may stand to another, as bits.
type Outcomes = u8;
const LOWER: Outcomes = 1;
const EQUAL: Outcomes = 2;
const HIGHER: Outcomes = 4;
/// No list of a group starts alike.
const ABSENT: Outcomes = 8;

pub(in crate::cp) struct Rank {
    letters: Vec<Slot>,
    length: usize,
    own: usize,
    /// For each list, its own count of lower ones if it has one.
    lower: Vec<Option<Slot>>,
    /// How many are lower, and how many are equal.
    counts: [Slot; 2],
    /// A bit for each list, and whether one of them must start alike.
    groups: Vec<(u64, bool)>,
    /// The lists whose first two words differ.
    changing: u64,
}

impl Rank {
    /// `lower` has an entry for each list, and `places` is how many a word has.
    pub fn new(
        letters: Vec<Slot>,
        own: usize,
        lower: Vec<Option<Slot>>,
        counts: [Slot; 2],
        places: usize,
        differences: &Differences,
    ) -> Self {
        let length = letters.len() / lower.len();
        let mut groups: Vec<u64> = Vec::new();
        for (list, differs) in
            differences.among(&letters.iter().copied().step_by(length).collect_vec()).iter().enumerate()
        {
            match groups.iter_mut().find(|group| **group & !differs == 0) {
                Some(group) => *group |= 1 << list,
                None => groups.push(1 << list),
            }
        }
        let groups = groups.into_iter().filter(|group| group >> own & 1 == 0);
        let groups = groups.map(|group| (group, group.count_ones() as usize == places)).collect();
        let changes = |list: &[Slot]| length > 1 && differences.differing(list[0], &list[1..2]) != 0;
        let changing = letters.chunks(length).rev().fold(0, |all, list| all << 1 | u64::from(changes(list)));
        Self { letters, length, own, lower, counts, groups, changing }
    }

    fn tail(&self, list: usize) -> &[Slot] {
        &self.letters[list * self.length + 1..(list + 1) * self.length]
    }

    fn head(&self, list: usize) -> Slot {
        self.letters[list * self.length]
    }

    /// How the words of a list may stand to those of this one if it starts with `lead`, and what its second may then be.
    #[inline]
    fn outcomes(&self, store: &Store, list: usize, lead: Mask, own_second: Mask) -> (Outcomes, Mask) {
        if self.length == 1 {
            return (EQUAL, 0);
        }
        let barred = lead * (self.changing >> list & 1);
        let slot = self.letters[list * self.length + 1];
        let second = store.mask(slot) & !barred;
        let here = compared(second, own_second);
        let tells_all =
            here & EQUAL == 0 || (here == LOWER | EQUAL | HIGHER && slot != self.tail(self.own)[0]);
        (if tells_all { here } else { outcomes(store, self.tail(list), self.tail(self.own), barred) }, second)
    }
}

/// What may come of the rival from one group.
struct Prospect {
    outcomes: Outcomes,
    lists: u64,
    seconds: Mask,
}

impl Propagator for Rank {
    fn run(&self, store: &mut Store) -> bool {
        let lead = store.mask(self.head(self.own));
        if !is_single(lead) {
            return true;
        }
        let own_second = self.tail(self.own).first().map_or(0, |&second| store.mask(second));
        let (mut each, mut prospects) = ([[0; 2]; MOST_WORDS], smallvec::SmallVec::<[Prospect; 8]>::new());
        for &(group, is_full) in &self.groups {
            let (mut lists, mut sure) = (0, 0);
            for list in bits(group) {
                let head = store.mask(self.head(list));
                lists |= u64::from(head & lead != 0) << list;
                sure |= u64::from(head == lead) << list;
            }
            let lists = if sure == 0 { lists } else { lowest(sure) };
            let mut prospect =
                Prospect { outcomes: if is_full || sure != 0 { 0 } else { ABSENT }, lists, seconds: 0 };
            for list in bits(lists) {
                let (by_words, seconds) = self.outcomes(store, list, lead, own_second);
                let by_count = self.lower[list]
                    .map_or(!0, |lower| compared(store.mask(lower), store.mask(self.counts[0])));
                each[list] = [by_words, by_words & by_count];
                prospect.outcomes |= by_words & by_count;
                prospect.seconds |= seconds;
            }
            prospects.push(prospect);
        }
        for (outcome, count) in [LOWER, EQUAL].into_iter().zip(self.counts) {
            let sure = prospects.iter().filter(|prospect| prospect.outcomes == outcome).count();
            let possible = prospects.iter().filter(|prospect| prospect.outcomes & outcome != 0).count();
            if !store.keep(count, between(sure, possible)) {
                return false;
            }
            let counts = store.mask(count);
            for prospect in
                prospects.iter_mut().filter(|it| it.outcomes & outcome != 0 && it.outcomes != outcome)
            {
                prospect.outcomes &= if counts == 1 << sure { !outcome } else { !0 };
                prospect.outcomes &= if counts == 1 << possible { outcome } else { !0 };
            }
        }
        let holds = prospects.iter().all(|&Prospect { outcomes, lists, .. }| {
            let is_sure = is_single(lists) && outcomes & ABSENT == 0;
            outcomes != 0
                && bits(lists).all(|list| {
                    let [by_words, possible] = each[list];
                    if !is_sure {
                        return possible & outcomes != 0 || store.keep(self.head(list), !lead);
                    }
                    store.keep(self.head(list), lead)
                        && (by_words & !outcomes == 0
                            || order(store, self.tail(list), self.tail(self.own), outcomes))
                })
        });
        let Some(&second) = self.tail(self.own).first().filter(|_| !is_single(own_second)) else {
            return holds;
        };
        let lower = store.mask(self.counts[0]);
        let fits = |place: &usize| {
            let sure = prospects.iter().filter(|it| it.outcomes & ABSENT == 0 && it.seconds >> place == 0);
            let possible = prospects
                .iter()
                .filter(|it| it.outcomes & LOWER != 0 && it.seconds & between(0, *place) != 0);
            lower & between(sure.count(), possible.count()) != 0
        };
        holds
            && store
                .keep(second, bits(store.mask(second)).filter(fits).fold(0, |all, place| all | 1 << place))
    }

    fn scope(&self) -> Vec<Slot> {
        let mut is_listed = vec![false; self.letters.iter().max().map_or(0, |&last| last as usize + 1)];
        let letters =
            self.letters.iter().filter(|&&slot| !std::mem::replace(&mut is_listed[slot as usize], true));
        letters.chain(self.lower.iter().flatten()).chain(&self.counts).copied().collect()
    }

    fn cost(&self) -> Cost {
        Cost::High
    }
}

fn compared(a: Mask, b: Mask) -> Outcomes {
    let outcome = |outcome, places: Mask| if a & places == 0 { 0 } else { outcome };
    outcome(LOWER, below_highest(b)) | outcome(EQUAL, b) | outcome(HIGHER, above_lowest(b))
}

/// How the list `a` may stand to `b`, if its first word takes none of `barred`.
fn outcomes(store: &Store, a: &[Slot], b: &[Slot], mut barred: Mask) -> Outcomes {
    let mut found = 0;
    for (&a, &b) in a.iter().zip(b) {
        let here = if a == b { EQUAL } else { compared(store.mask(a) & !barred, store.mask(b)) };
        found |= here & !EQUAL;
        if here & EQUAL == 0 {
            return found;
        }
        if found == LOWER | HIGHER {
            break;
        }
        barred = 0;
    }
    found | EQUAL
}

/// Has `a` stand to `b` in one of the `allowed` ways.
fn order(store: &mut Store, a: &[Slot], b: &[Slot], allowed: Outcomes) -> bool {
    let reach = |mask: Mask, [below, above]: [Outcomes; 2], may_tie: bool| {
        let places = |is_allowed: bool, places: Mask| if is_allowed { places } else { 0 };
        places(allowed & below != 0, below_highest(mask))
            | places(allowed & above != 0, above_lowest(mask))
            | places(may_tie, mask)
    };
    for (position, (&first, &second)) in a.iter().zip(b).enumerate().filter(|(_, (a, b))| a != b) {
        let may_tie = outcomes(store, &a[position + 1..], &b[position + 1..], 0) & allowed != 0;
        if !store.keep(first, reach(store.mask(second), [LOWER, HIGHER], may_tie))
            || !store.keep(second, reach(store.mask(first), [HIGHER, LOWER], may_tie))
        {
            return false;
        }
        if !is_single(store.mask(first) | store.mask(second)) {
            return true;
        }
    }
    allowed & EQUAL != 0
}

/// Lists of one length, of which no two are the same.
pub(in crate::cp) struct DifferentLists {
    pub letters: Vec<Slot>,
    pub length: usize,
}

impl Propagator for DifferentLists {
    fn run(&self, store: &mut Store) -> bool {
        let lists = || self.letters.chunks(self.length).enumerate();
        lists().all(|(own, list)| {
            !list.iter().all(|&slot| is_single(store.mask(slot)))
                || lists().filter(|(other, _)| *other != own).all(|(_, other)| {
                    let mut apart = list.iter().zip(other).filter(|&(&a, &b)| store.mask(a) != store.mask(b));
                    match (apart.next(), apart.next()) {
                        (Some((&fixed, &open)), None) => store.keep(open, !store.mask(fixed)),
                        (first, _) => first.is_some(),
                    }
                })
        })
    }

    fn scope(&self) -> Vec<Slot> {
        self.letters.clone()
    }

    fn cost(&self) -> Cost {
        Cost::High
    }
}
