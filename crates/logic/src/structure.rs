//! Candidates, the sets that hold them, and the links and groups that follow from those.
//!
//! The exact sets come first, and the first of those are the cells, in order.

use itertools::{Itertools, iproduct};

use crate::family::Family;
use crate::ids::{Candidate, Mask, SetGroup, SetId, bits, mask_of};
use crate::layout::{House, HouseKind, Layout};
use crate::matrix::Matrix;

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
    /// A house and a digit, by their indices.
    Digit(usize, usize),
    Pair,
}

#[derive(Debug)]
pub(crate) struct Set {
    pub kind: SetKind,
    pub members: Vec<Candidate>,
    pub source: Option<usize>,
}

/// A layout made ready for reasoning. It never changes, so any number of positions may share it.
#[derive(Debug, Default)]
pub struct Structure {
    pub(crate) cells: Vec<(usize, usize)>,
    pub(crate) symbols: Vec<i64>,
    /// Those with a cell for each digit come first.
    pub(crate) houses: Vec<House>,
    pub(crate) sets: Vec<Set>,
    /// How many of the sets have exactly one true member.
    pub(crate) exact: usize,
    /// For each candidate, its exact sets and its bit in each. Its cell is first.
    pub(crate) memberships: Vec<Vec<(SetId, Mask)>>,
    /// For each candidate, all its sets.
    pub(crate) sets_of: Vec<Vec<SetId>>,
    /// For each candidate, those that it is linked to, ascending.
    pub(crate) links: Vec<Vec<Candidate>>,
    /// A group is what two exact sets share, if that is two or more candidates. For each, the
    /// candidates that are linked to every member.
    pub(crate) group_links: Vec<Vec<Candidate>>,
    /// For each exact set, the groups in it, by their members and their indices.
    pub(crate) groups_in: Vec<Vec<(Mask, usize)>>,
    pub(crate) matrices: Vec<Matrix>,
}

impl Structure {
    /// Works out the sets and the links.
    pub fn new(layout: &Layout) -> Result<Self, TooLarge> {
        let Layout { cells, symbols, houses, pairs } = layout;
        let (digits, candidates) = (symbols.len(), cells.len() * symbols.len());
        if digits > MOST_SYMBOLS || candidates > MOST_CANDIDATES {
            return Err(TooLarge);
        }
        let is_partial = |house: &House| house.cells.len() != digits;
        let mut this = Self {
            cells: cells.clone(),
            symbols: symbols.clone(),
            houses: houses.iter().cloned().sorted_by_key(|house| (is_partial(house), house.kind)).collect(),
            exact: cells.len() + digits * houses.iter().filter(|house| !is_partial(house)).count(),
            memberships: vec![vec![]; candidates],
            sets_of: vec![vec![]; candidates],
            ..Self::default()
        };
        for cell in 0..cells.len() {
            this.add_set(SetKind::Cell, iproduct!([cell], 0..digits), None);
        }
        for (house, digit) in iproduct!(0..houses.len(), 0..digits) {
            let House { cells, source, .. } = this.houses[house].clone();
            this.add_set(SetKind::Digit(house, digit), iproduct!(cells, [digit]), Some(source));
        }
        for &(pair, source) in pairs {
            this.add_set(SetKind::Pair, pair.into_iter(), Some(source));
        }
        this.links = (0..candidates).map(|candidate| this.neighbours(candidate)).collect();
        this.find_groups();
        this.matrices = this.find_matrices();
        Ok(this)
    }

    fn add_set(
        &mut self,
        kind: SetKind,
        members: impl Iterator<Item = (usize, usize)>,
        source: Option<usize>,
    ) {
        let set = SetId(self.sets.len() as u32);
        let members = members.map(|(cell, digit)| self.candidate(cell, digit)).sorted().collect_vec();
        for (bit, member) in members.iter().enumerate() {
            self.sets_of[member.index()].push(set);
            self.memberships[member.index()].extend((set.index() < self.exact).then(|| (set, 1 << bit)));
        }
        self.sets.push(Set { kind, members, source });
    }

    fn neighbours(&self, candidate: usize) -> Vec<Candidate> {
        let members = self.sets_of[candidate].iter().flat_map(|&set| self.members(set)).copied();
        members.filter(|other| other.index() != candidate).sorted_unstable().dedup().collect()
    }

    fn find_groups(&mut self) {
        self.groups_in = vec![vec![]; self.exact];
        let digits = self.symbols.len();
        let full_houses = self.houses.iter().take_while(|house| house.cells.len() == digits).count();
        for (first, second) in (0..full_houses).tuple_combinations() {
            let overlaps = [(first, second), (second, first)].map(|(house, other)| {
                let is_shared = |cell| self.houses[other].cells.binary_search(cell).is_ok();
                (house, mask_of(self.houses[house].cells.iter().positions(is_shared)))
            });
            let [(_, shared), _] = overlaps;
            for digit in (0..digits).filter(|_| (2..digits).contains(&bits(shared).count())) {
                for (house, mask) in overlaps {
                    let set = self.digit_set(house, digit);
                    self.groups_in[set.index()].push((mask, self.group_links.len()));
                }
                let members = self.members_in(self.digit_set(first, digit), shared).collect_vec();
                self.group_links.push(self.linked_to_all(&members).collect());
            }
        }
    }

    fn find_matrices(&self) -> Vec<Matrix> {
        let (digits, mut matrices) = (self.symbols.len(), Vec::new());
        for (index, house) in self.houses.iter().enumerate().filter(|(_, house)| house.cells.len() > 2) {
            let cells = house.cells.iter().map(|&cell| SetId(cell as u32)).collect_vec();
            let sets = (0..digits).map(|digit| self.digit_set(index, digit)).collect_vec();
            matrices.push(self.matrix(Family::Naked, &cells, &sets));
            matrices.extend((cells.len() == digits).then(|| self.matrix(Family::Hidden, &sets, &cells)));
        }
        let rows = self.parallel_houses(|kind| matches!(kind, HouseKind::Row(_)));
        let columns = self.parallel_houses(|kind| matches!(kind, HouseKind::Column(_)));
        for (rows, columns, digit) in iproduct!(&rows, &columns, 0..digits) {
            let sets =
                |houses: &[usize]| houses.iter().map(|&house| self.digit_set(house, digit)).collect_vec();
            matrices.push(self.matrix(Family::Fish, &sets(rows), &sets(columns)));
            matrices.push(self.matrix(Family::Fish, &sets(columns), &sets(rows)));
        }
        matrices.retain(|matrix| matrix.bases.len() > 1);
        matrices
    }

    /// A base that the covers do not hold whole is left out.
    fn matrix(&self, family: Family, bases: &[SetId], covers: &[SetId]) -> Matrix {
        let covers = covers[..covers.len().min(Mask::BITS as usize)].to_vec();
        let column = |member: &Candidate| {
            Some(covers.iter().position(|cover| self.sets_of[member.index()].contains(cover))? as u8)
        };
        let row = |&base: &SetId| Some((base, self.members(base).iter().map(column).collect::<Option<_>>()?));
        Matrix { family, bases: bases.iter().filter_map(row).collect(), covers }
    }

    /// The full houses of one direction, in lists that share no cell. Overlapping grids have several.
    fn parallel_houses(&self, is_wanted: fn(HouseKind) -> bool) -> Vec<Vec<usize>> {
        let first_cell = |house: &usize| self.houses[*house].cells[0];
        let start = |house: &usize| {
            let (row, column) = self.cells[first_cell(house)];
            if matches!(self.houses[*house].kind, HouseKind::Row(_)) { column } else { row }
        };
        let wanted = self.houses.iter().positions(|house| is_wanted(house.kind));
        let lists = wanted.into_group_map_by(start).into_values().sorted();
        lists.map(|list| list.into_iter().unique_by(first_cell).collect()).collect()
    }

    /// The candidate for a cell and a digit, both by their indices in the layout.
    pub fn candidate(&self, cell: usize, digit: usize) -> Candidate {
        Candidate((cell * self.symbols.len() + digit) as u32)
    }

    /// The index of its cell in the layout.
    pub fn cell_of(&self, candidate: Candidate) -> usize {
        candidate.index() / self.symbols.len()
    }

    /// The index of its digit in the layout.
    pub fn digit_of(&self, candidate: Candidate) -> usize {
        candidate.index() % self.symbols.len()
    }

    pub(crate) fn row_and_column(&self, candidate: Candidate) -> (usize, usize) {
        self.cells[self.cell_of(candidate)]
    }

    pub(crate) fn cell_at(&self, row: usize, column: usize) -> Option<usize> {
        self.cells.binary_search(&(row, column)).ok()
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

    /// All of them, whether or not they are left.
    pub fn members(&self, set: SetId) -> &[Candidate] {
        &self.sets[set.index()].members
    }

    /// The members of an exact set whose bits are in `mask`.
    pub(crate) fn members_in(&self, set: SetId, mask: Mask) -> impl Iterator<Item = Candidate> + Clone {
        bits(mask).map(move |bit| self.members(set)[bit])
    }

    #[inline]
    pub(crate) fn first_member(&self, set: SetId, mask: Mask) -> Candidate {
        self.members(set)[mask.trailing_zeros() as usize]
    }

    /// Whether one group holds all of these members of an exact set.
    pub(crate) fn is_in_group(&self, set: SetId, mask: Mask) -> bool {
        self.groups_in[set.index()].iter().any(|(group, _)| mask & !group == 0)
    }

    pub(crate) fn digit_set(&self, house: usize, digit: usize) -> SetId {
        SetId((self.cells.len() + house * self.symbols.len() + digit) as u32)
    }

    /// The kind of house that a set of one digit lies in.
    pub(crate) fn house_kind(&self, set: SetId) -> Option<HouseKind> {
        let SetKind::Digit(house, _) = self.sets[set.index()].kind else { return None };
        Some(self.houses[house].kind)
    }

    pub(crate) fn are_linked(&self, a: Candidate, b: Candidate) -> bool {
        self.links[a.index()].binary_search(&b).is_ok()
    }

    /// The candidates that are linked to every one of `members`, of which there must be some.
    pub(crate) fn linked_to_all(&self, members: &[Candidate]) -> impl Iterator<Item = Candidate> {
        let links = self.links[members[0].index()].iter().copied();
        links.filter(|&other| members[1..].iter().all(|&member| self.are_linked(member, other)))
    }

    /// The members of a subset's link sets that are in none of its base sets.
    pub(crate) fn excluded_by(&self, subset: &SetGroup) -> impl Iterator<Item = Candidate> {
        let members = subset.links.iter().flat_map(|&cover| self.members(cover)).copied();
        members.filter(|member| {
            !self.memberships[member.index()].iter().any(|(set, _)| subset.base.contains(set))
        })
    }
}
