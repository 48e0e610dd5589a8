//! Which candidates are left, and which are placed.
//!
//! Nothing that is linked to a placed candidate is left.

use crate::ids::{Candidate, Mask, SOLVED, SetId};
use crate::structure::Structure;

/// A state of a solve.
#[derive(Clone, Debug)]
pub struct Position<'a> {
    pub(crate) structure: &'a Structure,
    /// For each exact set, the members that are left.
    pub(crate) domains: Vec<Mask>,
}

impl<'a> Position<'a> {
    /// With every candidate left.
    pub fn new(structure: &'a Structure) -> Self {
        Self { structure, domains: vec![(1 << structure.symbols.len()) - 1; structure.exact] }
    }

    /// What it is a position of.
    pub fn structure(&self) -> &'a Structure {
        self.structure
    }

    /// Whether a candidate is placed or still possible.
    pub fn has(&self, candidate: Candidate) -> bool {
        let (cell, bit) = self.structure.memberships[candidate.index()][0];
        self.domains[cell.index()] & bit != 0
    }

    /// Whether a digit is placed in a cell, given by its index.
    pub fn is_filled(&self, cell: usize) -> bool {
        self.domains[cell] & SOLVED != 0
    }

    /// Whether a digit is placed in the cell of a candidate.
    pub(crate) fn is_settled(&self, candidate: Candidate) -> bool {
        self.is_filled(self.structure.cell_of(candidate))
    }

    /// Whether every cell is filled.
    pub fn is_solved(&self) -> bool {
        (0..self.structure.cells.len()).all(|cell| self.is_filled(cell))
    }

    /// Removes a candidate that is not placed.
    pub fn eliminate(&mut self, candidate: Candidate) {
        self.structure.memberships[candidate.index()]
            .iter()
            .for_each(|(set, bit)| self.domains[set.index()] &= !bit);
    }

    /// Places a candidate that is left, and gives those that this removes.
    pub fn place(&mut self, candidate: Candidate) -> Vec<Candidate> {
        let links = &self.structure.links[candidate.index()];
        let cleared: Vec<Candidate> = links.iter().copied().filter(|&other| self.has(other)).collect();
        cleared.iter().for_each(|&other| self.eliminate(other));
        self.structure.memberships[candidate.index()]
            .iter()
            .for_each(|(set, _)| self.domains[set.index()] |= SOLVED);
        cleared
    }

    /// Places singles until there are none. False if some set is then empty.
    pub(crate) fn place_singles(&mut self) -> bool {
        let mut is_stuck = false;
        while !std::mem::replace(&mut is_stuck, true) {
            for set in self.structure.exact_sets() {
                let mask = self.domains[set.index()];
                if mask.is_power_of_two() {
                    self.place(self.structure.first_member(set, mask));
                    is_stuck = false;
                }
            }
        }
        !self.domains.contains(&0)
    }

    /// The exact sets that have no member placed, with those that they have left.
    pub(crate) fn open_sets(&self) -> impl Iterator<Item = (SetId, Mask)> + Clone {
        self.structure.exact_sets().zip(self.domains.iter().copied()).filter(|(_, mask)| mask & SOLVED == 0)
    }

    /// The candidates that are left in cells that are not filled.
    pub(crate) fn open(&self) -> impl Iterator<Item = Candidate> {
        let cells = self.open_sets().take_while(|(set, _)| set.index() < self.structure.cells.len());
        cells.flat_map(|(cell, mask)| self.structure.members_in(cell, mask))
    }

    /// The members of any set that are placed or still possible.
    pub fn members(&self, set: SetId) -> impl Iterator<Item = Candidate> + Clone {
        self.structure.members(set).iter().copied().filter(|&member| self.has(member))
    }

    /// The candidates that are left and linked to every one of `members`.
    pub(crate) fn seen_by(&self, members: &[Candidate]) -> Vec<Candidate> {
        self.structure.linked_to_all(members).filter(|&other| self.has(other)).collect()
    }
}
