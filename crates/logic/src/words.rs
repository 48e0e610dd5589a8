//! Sets and their members in a solver's words, for the sentences that say why a step holds.

use clausoku_base::listed;
use itertools::Itertools;

use crate::ids::{Candidate, SetId};
use crate::layout::HouseKind;
use crate::structure::{SetKind, Structure};

impl Structure {
    fn cell_in_words(&self, cell: usize) -> String {
        let (row, column) = self.cells[cell];
        format!("r{}c{}", row + 1, column + 1)
    }

    /// As in `row 3`.
    fn house_in_words(&self, kind: HouseKind, cells: &[usize]) -> String {
        match kind {
            HouseKind::Row(number) => format!("row {}", number + 1),
            HouseKind::Column(number) => format!("column {}", number + 1),
            HouseKind::Region(number) => format!("box {}", number + 1),
            HouseKind::Extra(_) => {
                format!(
                    "the group from {} to {}",
                    self.cell_in_words(cells[0]),
                    self.cell_in_words(cells[cells.len() - 1])
                )
            }
        }
    }

    /// Its cell, or its house.
    pub fn place_in_words(&self, set: SetId) -> String {
        match self.sets[set.index()].kind {
            SetKind::Digit(house, _) => {
                self.house_in_words(self.houses[house].kind, &self.houses[house].cells)
            }
            _ => self.cell_in_words(self.cell_of(self.members(set)[0])),
        }
    }

    pub(crate) fn digits_in_words(&self, members: impl IntoIterator<Item = Candidate>, last: &str) -> String {
        listed(members.into_iter().map(|member| self.symbols[self.digit_of(member)]).sorted().dedup(), last)
    }

    pub(crate) fn cells_in_words(&self, members: impl IntoIterator<Item = Candidate>, last: &str) -> String {
        listed(
            members
                .into_iter()
                .map(|member| self.cell_of(member))
                .sorted()
                .dedup()
                .map(|cell| self.cell_in_words(cell)),
            last,
        )
    }

    /// As in `a 5 in r1c1 or r1c2`.
    pub(crate) fn one_of(&self, members: &[Candidate]) -> String {
        let each = || members.iter().copied();
        format!("{} in {}", self.digits_in_words(each(), "or"), self.cells_in_words(each(), "or"))
    }

    /// That the true member of an exact set is one of these.
    pub(crate) fn confined(&self, set: SetId, members: &[Candidate]) -> String {
        let (place, digits) = (self.place_in_words(set), self.digits_in_words(members.iter().copied(), "or"));
        match self.house_kind(set) {
            None if members.len() == self.members(set).len() => format!("{place} needs a digit"),
            None => format!("{place} is {digits}"),
            Some(_) => {
                format!("{place} has its {digits} in {}", self.cells_in_words(members.iter().copied(), "or"))
            }
        }
    }

    pub(crate) fn emptied(&self, set: SetId) -> String {
        match self.house_kind(set) {
            None => format!("{} has no digit left", self.place_in_words(set)),
            Some(_) => format!(
                "{} has no place for {}",
                self.place_in_words(set),
                self.digits_in_words([self.members(set)[0]], "")
            ),
        }
    }

    /// The base sets of a subset, as in `r1c1 and r1c2` or `3 and 5 in row 1`.
    pub(crate) fn sets_in_words(&self, sets: &[SetId]) -> String {
        let places = listed(sets.iter().map(|&set| self.place_in_words(set)).dedup(), "and");
        match self.house_kind(sets[0]) {
            None => places,
            Some(_) => format!(
                "{} in {places}",
                self.digits_in_words(sets.iter().map(|&set| self.members(set)[0]), "and")
            ),
        }
    }

    /// That so many base sets have only as many covers.
    pub(crate) fn subset_in_words(&self, base: &[SetId], covers: &[SetId]) -> String {
        let (sets, places) = (
            self.sets_in_words(base),
            listed(covers.iter().map(|&set| self.place_in_words(set)).dedup(), "and"),
        );
        match self.house_kind(base[0]) {
            None => {
                let digits = self.digits_in_words(covers.iter().map(|&set| self.members(set)[0]), "and");
                format!("{sets} can only hold {digits}, and use those up in {places}")
            }
            Some(_) => format!("{sets} can only go in {places}"),
        }
    }
}
