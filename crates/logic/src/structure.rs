//! Candidates, the sets that hold them, and the links and groups that follow from those.
//!
//! The exact sets come first, and the first of those are the cells, in order.

use itertools::{Itertools, iproduct};

use crate::subsets::Plane;

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate(pub(crate) u32);

/// A set of candidates of which at most one is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SetId(pub(crate) u32);

impl Candidate {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl SetId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A bit for each member of an exact set.
pub(crate) type Mask = u64;

/// What a house is called, with its number from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HouseKind {
    /// It is as long as there are digits, and lies in this row.
    Row(usize),
    /// The same for a column.
    Column(usize),
    /// A box or a jigsaw piece.
    Region(usize),
    /// Any other.
    Extra(usize),
}

/// Cells whose digits differ. With as many cells as digits, it has each digit exactly once.
#[derive(Clone, Debug)]
pub struct House {
    /// Places among the layout's cells, ascending.
    pub cells: Vec<usize>,
    /// What it is called.
    pub kind: HouseKind,
    /// The caller's number for the rule that says so.
    pub source: usize,
}

/// The rules of a puzzle, as far as links can tell them.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The row and the column of each cell, from zero, in reading order.
    pub cells: Vec<(usize, usize)>,
    /// The digits, ascending.
    pub symbols: Vec<i64>,
    /// The groups of different digits.
    pub houses: Vec<House>,
    /// Two cells, each with a digit by its place, that cannot both hold; and the source that says so.
    pub pairs: Vec<([(usize, usize); 2], usize)>,
}

impl Layout {
    /// A classic grid with boxes of this height and width. Each house is its own source.
    pub fn sudoku(height: usize, width: usize) -> Self {
        let side = height * width;
        let cells = iproduct!(0..side, 0..side).collect_vec();
        let kinds = |(row, column): (usize, usize)| {
            [
                HouseKind::Row(row),
                HouseKind::Column(column),
                HouseKind::Region(row / height * height + column / width),
            ]
        };
        let house = |(source, kind)| House {
            cells: cells.iter().positions(|&cell| kinds(cell).contains(&kind)).collect(),
            kind,
            source,
        };
        let houses = cells.iter().copied().flat_map(kinds).sorted().dedup().enumerate().map(house).collect();
        Self { cells, symbols: (1..=side as i64).collect(), houses, pairs: vec![] }
    }
}

/// The layout is past a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("logic takes at most {MOST_SYMBOLS} symbols and {MOST_CANDIDATES} candidates")]
pub struct TooLarge;

/// A mask keeps its two highest bits for itself.
const MOST_SYMBOLS: usize = Mask::BITS as usize - 2;
const MOST_CANDIDATES: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SetKind {
    Cell,
    /// A house and a digit, by their places.
    Digit(usize, usize),
    Pair,
}

#[derive(Debug)]
pub(crate) struct Set {
    pub kind: SetKind,
    pub members: Vec<Candidate>,
    pub source: Option<usize>,
}

/// What two exact sets share, if that is two or more candidates.
#[derive(Debug)]
pub(crate) struct Group {
    /// The candidates that are linked to every member.
    pub links: Vec<Candidate>,
}

/// A layout made ready for reasoning. It never changes, so any number of positions may share it.
#[derive(Debug)]
pub struct Structure {
    pub(crate) cells: Vec<(usize, usize)>,
    pub(crate) symbols: Vec<i64>,
    /// Those with a cell for each digit come first.
    pub(crate) houses: Vec<House>,
    pub(crate) sets: Vec<Set>,
    /// How many of the sets have exactly one true member.
    pub(crate) exact: usize,
    /// For each candidate, its exact sets and its bit in each. Its cell is first.
    pub(crate) homes: Vec<Vec<(SetId, Mask)>>,
    /// For each candidate, all its sets.
    pub(crate) sets_of: Vec<Vec<SetId>>,
    /// For each candidate, those that it is linked to, ascending.
    pub(crate) links: Vec<Vec<Candidate>>,
    pub(crate) groups: Vec<Group>,
    /// For each exact set, the groups in it, by their members and their places.
    pub(crate) groups_in: Vec<Vec<(Mask, usize)>>,
    pub(crate) planes: Vec<Plane>,
}

impl Structure {
    /// Works out the sets and the links.
    pub fn new(layout: &Layout) -> Result<Self, TooLarge> {
        let Layout { cells, symbols, houses, pairs } = layout;
        let (digits, candidates) = (symbols.len(), cells.len() * symbols.len());
        if digits > MOST_SYMBOLS || candidates > MOST_CANDIDATES {
            return Err(TooLarge);
        }
        let candidate = |cell: usize, digit: usize| Candidate((cell * digits + digit) as u32);
        let houses = houses
            .iter()
            .cloned()
            .sorted_by_key(|house| (house.cells.len() != digits, house.kind))
            .collect_vec();
        let of_cell = |cell| Set {
            kind: SetKind::Cell,
            members: (0..digits).map(|digit| candidate(cell, digit)).collect(),
            source: None,
        };
        let of_house = |((place, house), digit): ((usize, &House), usize)| Set {
            kind: SetKind::Digit(place, digit),
            members: house.cells.iter().map(|&cell| candidate(cell, digit)).collect(),
            source: Some(house.source),
        };
        let of_pair = |(pair, source): &([(usize, usize); 2], usize)| Set {
            kind: SetKind::Pair,
            members: pair.iter().map(|&(cell, digit)| candidate(cell, digit)).sorted().collect(),
            source: Some(*source),
        };
        let sets = (0..cells.len())
            .map(of_cell)
            .chain(iproduct!(houses.iter().enumerate(), 0..digits).map(of_house));
        let mut this = Self {
            sets: sets.chain(pairs.iter().map(of_pair)).collect(),
            exact: cells.len() + digits * houses.iter().filter(|house| house.cells.len() == digits).count(),
            cells: cells.clone(),
            symbols: symbols.clone(),
            houses,
            homes: vec![vec![]; candidates],
            sets_of: vec![vec![]; candidates],
            links: vec![],
            groups: vec![],
            groups_in: vec![],
            planes: vec![],
        };
        this.link();
        this.find_groups();
        this.planes = Plane::all(&this);
        Ok(this)
    }

    fn link(&mut self) {
        for (id, set) in (0..).map(SetId).zip(&self.sets) {
            for (bit, member) in set.members.iter().enumerate() {
                self.sets_of[member.index()].push(id);
                self.homes[member.index()].extend((id.index() < self.exact).then(|| (id, 1 << bit)));
            }
        }
        let linked = |(own, sets): (usize, &Vec<SetId>)| {
            let members = sets.iter().flat_map(|&set| self.members(set)).copied();
            members.filter(|other| other.index() != own).sorted_unstable().dedup().collect()
        };
        self.links = self.sets_of.iter().enumerate().map(linked).collect();
    }

    fn find_groups(&mut self) {
        self.groups_in = vec![vec![]; self.exact];
        let full = self.houses.iter().enumerate().filter(|own| own.1.cells.len() == self.symbols.len());
        let mut overlaps = Vec::new();
        for ((first, a), (second, b)) in full.tuple_combinations() {
            let shared =
                a.cells.iter().copied().filter(|cell| b.cells.binary_search(cell).is_ok()).collect_vec();
            overlaps.extend((2..a.cells.len()).contains(&shared.len()).then_some((shared, [first, second])));
        }
        for ((shared, houses), digit) in iproduct!(&overlaps, 0..self.symbols.len()) {
            let members = shared.iter().map(|&cell| self.candidate(cell, digit)).collect_vec();
            for &house in houses {
                let mask = shared
                    .iter()
                    .flat_map(|cell| self.houses[house].cells.binary_search(cell))
                    .map(|bit| 1 << bit)
                    .sum();
                let set = self.digit_set(house, digit);
                self.groups_in[set.index()].push((mask, self.groups.len()));
            }
            self.groups.push(Group { links: self.linked_to_all(&members).collect() });
        }
    }

    /// The candidate for a cell and a digit, both by their places in the layout.
    pub fn candidate(&self, cell: usize, digit: usize) -> Candidate {
        Candidate((cell * self.symbols.len() + digit) as u32)
    }

    /// The place of its cell in the layout.
    pub fn cell_of(&self, candidate: Candidate) -> usize {
        candidate.index() / self.symbols.len()
    }

    /// The place of its digit in the layout.
    pub fn digit_of(&self, candidate: Candidate) -> usize {
        candidate.index() % self.symbols.len()
    }

    /// The rule that a set comes from. A cell needs none.
    pub fn source(&self, set: SetId) -> Option<usize> {
        self.sets[set.index()].source
    }

    /// Whether one of its members must be true.
    pub fn is_exact(&self, set: SetId) -> bool {
        set.index() < self.exact
    }

    /// Every set.
    pub fn sets(&self) -> impl Iterator<Item = SetId> + use<> {
        (0..self.sets.len() as u32).map(SetId)
    }

    pub(crate) fn exact_sets(&self) -> impl Iterator<Item = SetId> + Clone + use<> {
        (0..self.exact as u32).map(SetId)
    }

    pub(crate) fn members(&self, set: SetId) -> &[Candidate] {
        &self.sets[set.index()].members
    }

    /// The members of an exact set whose bits are in `mask`.
    pub(crate) fn chosen(&self, set: SetId, mask: Mask) -> impl Iterator<Item = Candidate> + Clone {
        bits(mask).map(move |bit| self.members(set)[bit])
    }

    pub(crate) fn digit_set(&self, house: usize, digit: usize) -> SetId {
        SetId((self.cells.len() + house * self.symbols.len() + digit) as u32)
    }

    /// The kind of house that a set of one digit lies in.
    pub(crate) fn house_kind(&self, set: SetId) -> Option<HouseKind> {
        if let SetKind::Digit(house, _) = self.sets[set.index()].kind {
            Some(self.houses[house].kind)
        } else {
            None
        }
    }

    pub(crate) fn are_linked(&self, a: Candidate, b: Candidate) -> bool {
        self.links[a.index()].binary_search(&b).is_ok()
    }

    /// The candidates that are linked to every one of `members`, of which there must be some.
    pub(crate) fn linked_to_all(&self, members: &[Candidate]) -> impl Iterator<Item = Candidate> {
        self.links[members[0].index()]
            .iter()
            .copied()
            .filter(|&other| members[1..].iter().all(|&own| self.are_linked(own, other)))
    }
}

/// The places of the bits that are set, ascending.
pub(crate) fn bits(mut mask: Mask) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(place)
    })
}
