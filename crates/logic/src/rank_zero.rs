//! Rank 0 over cells: if their candidates lie in as many link sets as there are cells, then each of
//! those sets has its true member there.
//!
//! Two shapes of cells are tried. A belt is the rest of two rows and two columns within the boxes
//! where they cross (Berthier's x2y2-belt, or SK-loop). A grid is the crossings of several rows and
//! columns (Bird's multi-sector locked set).

use clausoku_base::{Deadline, Expired};
use itertools::{Itertools, iproduct};

use crate::family::{Family, Step};
use crate::position::Position;
use crate::sets::SetGroup;
use crate::structure::{HouseKind, Mask, SetId, bits};

/// With more rows than this, their subsets are too many to try.
const MOST_LINES_FOR_GRIDS: usize = 9;
const MOST_LINES_FOR_BELTS: usize = 16;

/// A grid takes no cell with more candidates: an open board would have too many grids, and none that is locked.
const MOST_CANDIDATES: u32 = 5;

const GRID_SHAPES: [(usize, usize); 6] = [(3, 3), (3, 4), (4, 3), (4, 4), (4, 5), (5, 4)];

impl Position<'_> {
    /// The groups of these shapes that eliminate something, without two that eliminate the same.
    pub fn rank_zero_groups(&self, deadline: &Deadline) -> Result<Vec<SetGroup>, Expired> {
        Ok(self.rank_zero(usize::MAX, deadline)?.into_iter().map(|own| own.1).collect())
    }

    pub(crate) fn rank_zero(
        &self,
        most: usize,
        deadline: &Deadline,
    ) -> Result<Vec<(Step, SetGroup)>, Expired> {
        let mut found: Vec<(Step, SetGroup)> = Vec::new();
        for (name, cells) in
            self.belts().map(|own| ("x2y2-belt", own)).chain(self.grids().map(|own| ("locked sets", own)))
        {
            deadline.check()?;
            let new = self
                .covered(name, cells)
                .filter(|new| found.iter().all(|own| own.0.eliminations != new.0.eliminations));
            found.extend(new);
            if found.len() == most {
                break;
            }
        }
        Ok(found)
    }

    /// The rows and the columns that have cells, unless they are more than `most`.
    fn lines(&self, most: usize) -> [Vec<usize>; 2] {
        let cells = self.structure.cells.iter();
        let lines = [cells.clone().map(|own| own.0).collect_vec(), cells.map(|own| own.1).collect()];
        lines.map(|own| {
            Some(own.into_iter().sorted().dedup().collect_vec())
                .filter(|own| own.len() <= most)
                .unwrap_or_default()
        })
    }

    fn belts(&self) -> impl Iterator<Item = Vec<usize>> {
        let (structure, [rows, columns]) = (self.structure, self.lines(MOST_LINES_FOR_BELTS));
        let pairs = |lines: Vec<usize>| lines.into_iter().array_combinations::<2>().collect_vec();
        iproduct!(pairs(rows), pairs(columns)).filter_map(move |(rows, columns)| {
            let mut cells = Vec::new();
            for (row, column) in iproduct!(rows, columns) {
                let pivot = structure
                    .cells
                    .binary_search(&(row, column))
                    .ok()
                    .filter(|&pivot| self.is_filled(pivot))?;
                let region = structure
                    .houses
                    .iter()
                    .find(|own| matches!(own.kind, HouseKind::Region(_)) && own.cells.contains(&pivot))?;
                let is_in_line =
                    |cell: &usize| structure.cells[*cell].0 == row || structure.cells[*cell].1 == column;
                cells.extend(
                    region.cells.iter().copied().filter(is_in_line).filter(|&cell| !self.is_filled(cell)),
                );
            }
            Some(cells).filter(|cells| cells.iter().all_unique())
        })
    }

    fn grids(&self) -> impl Iterator<Item = Vec<usize>> {
        let [rows, columns] = self.lines(MOST_LINES_FOR_GRIDS);
        let open = move |row, column| {
            self.structure
                .cells
                .binary_search(&(row, column))
                .ok()
                .filter(|&cell| !self.is_filled(cell) && self.left[cell].count_ones() <= MOST_CANDIDATES)
        };
        let shapes = GRID_SHAPES.into_iter().flat_map(move |(height, width)| {
            rows.clone().into_iter().combinations(height).map(move |rows| (rows, width))
        });
        shapes.flat_map(move |(rows, width)| {
            let crossings = columns
                .iter()
                .filter_map(|&column| rows.iter().map(|&row| open(row, column)).collect::<Option<Vec<_>>>());
            crossings.collect_vec().into_iter().combinations(width).map(|columns| columns.concat())
        })
    }

    fn covered(&self, name: &str, cells: Vec<usize>) -> Option<(Step, SetGroup)> {
        let structure = self.structure;
        let cells = &cells[..cells.len().min(Mask::BITS as usize)];
        let among = |has: &dyn Fn(usize) -> bool| {
            cells.iter().positions(|&cell| has(cell)).map(|bit| 1 << bit).sum::<Mask>()
        };
        let houses = structure
            .houses
            .iter()
            .map(|house| among(&|cell| house.cells.binary_search(&cell).is_ok()))
            .collect_vec();
        let (base, mut links) =
            (cells.iter().map(|&cell| SetId(cell as u32)).sorted().collect_vec(), Vec::new());
        for digit in 0..structure.symbols.len() {
            let members = among(&|cell| self.has(structure.candidate(cell, digit)));
            let chosen = (0..=base.len() - links.len()).find_map(|size| cover(&houses, members, size))?;
            links.extend(chosen.into_iter().map(|house| structure.digit_set(house, digit)));
        }
        let (inside, outside): (Vec<_>, Vec<_>) = links
            .iter()
            .flat_map(|&set| self.members(set))
            .partition(|&own| cells.contains(&structure.cell_of(own)));
        let eliminations = outside.into_iter().chain(inside.into_iter().duplicates()).collect_vec();
        let group =
            Some(SetGroup { base, links }).filter(|group| group.rank() == 0 && !eliminations.is_empty())?;
        Some((
            Step::eliminating(
                Family::RankZero,
                name,
                structure.group_name(&group),
                group.base.clone(),
                eliminations,
            ),
            group,
        ))
    }
}

/// At most `size` of the `houses` that hold all the `members` between them. Each is a mask over the same cells.
fn cover(houses: &[Mask], members: Mask, size: usize) -> Option<Vec<usize>> {
    let Some(first) = bits(members).next() else { return Some(vec![]) };
    let mut holding = houses.iter().enumerate().filter(|own| size > 0 && own.1 >> first & 1 == 1);
    holding
        .find_map(|(place, house)| Some([cover(houses, members & !house, size - 1)?, vec![place]].concat()))
}
