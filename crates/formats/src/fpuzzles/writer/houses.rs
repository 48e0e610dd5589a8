//! Sorts the groups in which digits differ into rows, columns, regions and the rest.

use clausoku_language::puzzle::Cell;
use itertools::Itertools;
use serde_json::json;

use super::clue::refusal;
use super::document::{Document, names};
use crate::editors::geometry::disjoint_groups;
use crate::houses::{rows_and_columns, tiles};
use crate::results::Result;

impl Document<'_> {
    /// Writes the groups that f-puzzles does not imply, and gives the regions of the link.
    pub fn write_houses(&mut self) -> Result<Vec<Vec<Cell>>> {
        let board = &self.puzzle.board;
        let (side, lines) = (board.rows, rows_and_columns((board.rows, board.columns)));
        if !self.has_all(&lines) {
            let what = "a board on which digits may repeat in a row or a column";
            return Err(refusal(&self.puzzle.span.first_line(), what));
        }
        let keeps_regions = !board.regions.is_empty() && self.has_all(&board.regions);
        if let Some(refusal) = self.without_regions.take().filter(|_| !keeps_regions) {
            return Err(refusal);
        }
        let full = self.houses.iter().filter(|group| group.len() == board.rows() && !lines.contains(group));
        let is_jigsaw = full.clone().count() == board.rows() && full.clone().flatten().all_unique();
        let regions = match (keeps_regions, is_jigsaw) {
            (true, _) => board.regions.clone(),
            (false, true) => full.cloned().collect(),
            (false, false) => vec![],
        };
        let houses =
            if regions.is_empty() { "a row or a column" } else { "a row, a column or an outlined region" };
        self.describe(format!("Fill the grid with the digits 1 to {side}. No digit repeats in {houses}."));

        let mut heights = (2..side).filter(|&height| side.is_multiple_of(height));
        let is_boxed = heights.any(|height| regions == tiles((side, side), (height, side / height)));
        let disjoint = disjoint_groups(&regions).filter(|groups| is_boxed && self.has_all(groups));
        if disjoint.is_some() {
            self.switch_on("disjointgroups");
        }
        for implied in lines.iter().chain(&regions).chain(disjoint.iter().flatten()) {
            self.houses.remove(implied);
        }
        for group in std::mem::take(&mut self.houses).iter().filter(|group| group.len() > 1) {
            // SudokuPad takes an extra region to hold every digit.
            let key = if group.len() == board.rows() { "extraregion" } else { "killercage" };
            self.push(key, json!({"cells": names(group)}));
            self.describe(format!("No digit repeats among {}.", names(group).join(", ")));
        }
        Ok(regions)
    }

    fn has_all(&self, groups: &[Vec<Cell>]) -> bool {
        groups.iter().all(|group| group.len() < 2 || self.houses.contains(group))
    }
}
