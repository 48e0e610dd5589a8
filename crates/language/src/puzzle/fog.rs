//! Which cells a player can see. Fog has no bearing on the solutions.

use std::collections::BTreeSet;

use itertools::iproduct;

use super::board::{Board, Cell};

#[derive(Clone, Debug, Default)]
pub struct Fog {
    pub initially_lit: Vec<Cell>,
    /// If present, only these light anything more.
    pub links: Option<Vec<FogLink>>,
}

/// Cells that light others once they are all filled.
#[derive(Clone, Debug)]
pub struct FogLink {
    pub trigger: Vec<Cell>,
    pub lights: Vec<Cell>,
}

impl Fog {
    /// What is lit once the `filled` cells have their right digits. One that was given lights only itself.
    pub fn lit(
        &self,
        board: &Board,
        filled: &BTreeSet<Cell>,
        is_given: impl Fn(Cell) -> bool,
    ) -> BTreeSet<Cell> {
        let mut lit = BTreeSet::from_iter(self.initially_lit.iter().copied());
        match &self.links {
            Some(links) => {
                let fired = links.iter().filter(|link| link.trigger.iter().all(|cell| filled.contains(cell)));
                lit.extend(fired.flat_map(|link| &link.lights));
            }
            None => {
                let solved = filled.iter().filter(|&&cell| !is_given(cell));
                lit.extend(solved.flat_map(|&cell| board.around(cell)).chain(filled.iter().copied()));
            }
        }
        lit
    }
}

impl Board {
    /// The cell and those that touch it.
    pub fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        iproduct!(-1..=1, -1..=1).filter_map(move |(down, right)| {
            self.cell_at(cell.row() as i64 + down, cell.column() as i64 + right)
        })
    }
}
