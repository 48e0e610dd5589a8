//! Rank 0 over cells: if their candidates lie in as many link sets as there are cells, then each of
//! those sets has its true member there.
//!
//! Two shapes of cells are tried. A belt is the rest of two rows and two columns within the boxes
//! where they cross (Berthier's x2y2-belt, or SK-loop). A grid is the crossings of several rows and
//! columns (Bird's multi-sector locked set).

use std::collections::BTreeSet;

use clausoku_base::{Deadline, Timed};
use itertools::{Itertools, iproduct};

use crate::family::{Family, Step};
use crate::ids::{Mask, SetGroup, SetId, bits, mask_of};
use crate::layout::{House, HouseKind};
use crate::position::Position;

/// With more rows than this, their subsets are too many to try.
const MOST_LINES_FOR_GRIDS: usize = 9;
const MOST_LINES_FOR_BELTS: usize = 16;

/// A grid takes no cell with more candidates: an open board would have too many grids, and none that is locked.
const MOST_CANDIDATES: u32 = 5;

const GRID_SHAPES: [(usize, usize); 6] = [(3, 3), (3, 4), (4, 3), (4, 4), (4, 5), (5, 4)];

type Found = (Step, SetGroup);

impl Position<'_> {
    /// The groups of these shapes that eliminate something, without two that eliminate the same.
    pub fn rank_zero_groups(&self, deadline: &Deadline) -> Timed<Vec<SetGroup>> {
        Ok(self.rank_zero(usize::MAX, deadline)?.into_iter().map(|(_, group)| group).collect())
    }

    pub(crate) fn rank_zero(&self, most: usize, deadline: &Deadline) -> Timed<Vec<Found>> {
        let mut found: Vec<Found> = Vec::new();
        let belts = self.belts().map(|cells| ("x2y2-belt", cells));
        for (name, cells) in belts.chain(self.grids().map(|cells| ("locked sets", cells))) {
            deadline.check()?;
            let is_new = |(new, _): &Found| found.iter().all(|(old, _)| old.eliminations != new.eliminations);
            found.extend(self.covered(name, cells).filter(is_new));
            if found.len() == most {
                break;
            }
        }
        Ok(found)
    }

    /// The rows and the columns that have cells, unless they are more than `most`.
    fn lines(&self, most: usize) -> [Vec<usize>; 2] {
        let (rows, columns): (BTreeSet<_>, BTreeSet<_>) = self.structure.cells.iter().copied().unzip();
        [rows, columns].map(|lines| if lines.len() <= most { Vec::from_iter(lines) } else { vec![] })
    }

    fn belts(&self) -> impl Iterator<Item = Vec<usize>> {
        let (structure, [rows, columns]) = (self.structure, self.lines(MOST_LINES_FOR_BELTS));
        let pairs = |lines: Vec<usize>| lines.into_iter().array_combinations::<2>().collect_vec();
        iproduct!(pairs(rows), pairs(columns)).filter_map(move |(rows, columns)| {
            let mut cells: Vec<usize> = Vec::new();
            for (row, column) in iproduct!(rows, columns) {
                let pivot = structure.cell_at(row, column).filter(|&pivot| self.is_filled(pivot))?;
                let mut around = structure.houses.iter().filter(|house| house.cells.contains(&pivot));
                let region = around.find(|house| matches!(house.kind, HouseKind::Region(_)))?;
                let is_in_line = |&(y, x): &(usize, usize)| y == row || x == column;
                let open = region.cells.iter().filter(|&&cell| !self.is_filled(cell));
                cells.extend(open.filter(|&&cell| is_in_line(&structure.cells[cell])));
            }
            Some(cells).filter(|cells| cells.iter().all_unique())
        })
    }

    fn grids(&self) -> impl Iterator<Item = Vec<usize>> {
        let [rows, columns] = self.lines(MOST_LINES_FOR_GRIDS);
        let is_narrow =
            |&cell: &usize| !self.is_filled(cell) && self.domains[cell].count_ones() <= MOST_CANDIDATES;
        let open = move |row, column| self.structure.cell_at(row, column).filter(is_narrow);
        let shapes = GRID_SHAPES.into_iter().flat_map(move |(height, width)| {
            rows.clone().into_iter().combinations(height).map(move |rows| (rows, width))
        });
        shapes.flat_map(move |(rows, width)| {
            let crossings = |&column| rows.iter().map(|&row| open(row, column)).collect::<Option<Vec<_>>>();
            let columns = columns.iter().filter_map(crossings).collect_vec();
            columns.into_iter().combinations(width).map(|columns| columns.concat())
        })
    }

    fn covered(&self, name: &str, cells: Vec<usize>) -> Option<Found> {
        let structure = self.structure;
        let cells = &cells[..cells.len().min(Mask::BITS as usize)];
        let among = |has: &dyn Fn(usize) -> bool| mask_of(cells.iter().positions(|&cell| has(cell)));
        let in_house = |house: &House| among(&|cell| house.cells.binary_search(&cell).is_ok());
        let houses = structure.houses.iter().map(in_house).collect_vec();
        let base = cells.iter().map(|&cell| SetId(cell as u32)).sorted().collect_vec();
        let mut links = Vec::new();
        for digit in 0..structure.symbols.len() {
            let members = among(&|cell| self.has(structure.candidate(cell, digit)));
            let chosen = (0..=base.len() - links.len()).find_map(|size| cover(&houses, members, size))?;
            links.extend(chosen.into_iter().map(|house| structure.digit_set(house, digit)));
        }
        let members = links.iter().flat_map(|&set| self.members(set));
        let (inside, outside): (Vec<_>, Vec<_>) =
            members.partition(|&member| cells.contains(&structure.cell_of(member)));
        let eliminations = outside.into_iter().chain(inside.into_iter().duplicates()).collect_vec();
        let group = SetGroup { base: base.clone(), links };
        let notation =
            (group.rank() == 0 && !eliminations.is_empty()).then(|| structure.group_name(&group))?;
        let covers = group.links.iter().map(|&set| structure.sets_in_words(&[set])).join(", ");
        let (cells, length) = (structure.sets_in_words(&base), base.len());
        let why = format!(
            "the {length} cells {cells} can take their digits only from these {length}, and so use each: {covers}"
        );
        Some((
            Step::new(Family::RankZero, format!("{name}[{length}]"), notation, base, eliminations)
                .because(why),
            group,
        ))
    }
}

/// At most `size` of the `houses` that hold all the `members` between them. Each is a mask over the same cells.
fn cover(houses: &[Mask], members: Mask, size: usize) -> Option<Vec<usize>> {
    let Some(first) = bits(members).next() else { return Some(vec![]) };
    let mut holding = houses.iter().positions(|house| size > 0 && house >> first & 1 == 1);
    holding.find_map(|house| Some([cover(houses, members & !houses[house], size - 1)?, vec![house]].concat()))
}
