//! Which candidates are left, and which are placed.
//!
//! Nothing that is linked to a placed candidate is left.

use crate::structure::{Candidate, Mask, SetId, Structure};

/// Marks an exact set whose true member is placed. With two bits, its mask never looks like a single.
pub(crate) const SOLVED: Mask = 0b11 << (Mask::BITS - 2);

/// A state of a solve.
#[derive(Clone, Debug)]
pub struct Position<'a> {
    pub(crate) structure: &'a Structure,
    /// For each exact set, the members that are left.
    pub(crate) left: Vec<Mask>,
}

impl<'a> Position<'a> {
    /// With every candidate left.
    pub fn new(structure: &'a Structure) -> Self {
        Self { structure, left: vec![(1 << structure.symbols.len()) - 1; structure.exact] }
    }

    /// What it is a position of.
    pub fn structure(&self) -> &'a Structure {
        self.structure
    }

    /// Whether a candidate is placed or still possible.
    pub fn has(&self, candidate: Candidate) -> bool {
        let (cell, bit) = self.structure.homes[candidate.index()][0];
        self.left[cell.index()] & bit != 0
    }

    /// Whether a digit is placed in a cell, given by its place.
    pub fn is_filled(&self, cell: usize) -> bool {
        self.left[cell] & SOLVED != 0
    }

    /// Whether every cell is filled.
    pub fn is_solved(&self) -> bool {
        (0..self.structure.cells.len()).all(|cell| self.is_filled(cell))
    }

    /// Removes a candidate that is not placed.
    pub fn eliminate(&mut self, candidate: Candidate) {
        self.structure.homes[candidate.index()].iter().for_each(|(set, bit)| self.left[set.index()] &= !bit);
    }

    /// Places a candidate that is left, and gives those that this removes.
    pub fn place(&mut self, candidate: Candidate) -> Vec<Candidate> {
        let links = &self.structure.links[candidate.index()];
        let cleared: Vec<Candidate> = links.iter().copied().filter(|&other| self.has(other)).collect();
        cleared.iter().for_each(|&other| self.eliminate(other));
        self.structure.homes[candidate.index()].iter().for_each(|(set, _)| self.left[set.index()] |= SOLVED);
        cleared
    }

    /// The exact sets that have no member placed, with those that they have left.
    pub(crate) fn open_sets(&self) -> impl Iterator<Item = (SetId, Mask)> + Clone {
        self.structure.exact_sets().zip(self.left.iter().copied()).filter(|own| own.1 & SOLVED == 0)
    }

    /// The candidates that are left in cells that are not filled.
    pub(crate) fn open(&self) -> impl Iterator<Item = Candidate> {
        let cells = self.open_sets().take_while(|own| own.0.index() < self.structure.cells.len());
        cells.flat_map(|(cell, mask)| self.structure.chosen(cell, mask))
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
