//! What is written after the clues: the houses, the grid, the fog, the stored solution and the warnings.

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Cell, Fog, Puzzle};
use itertools::Itertools;
use serde_json::{Value, json};

use super::clue::refusal;
use super::document::{Document, name, names};
use crate::case_file::write::outline::note;
use crate::editors::geometry::{disjoint_groups, numbered};
use crate::fpuzzles::conventions::usual_region;
use crate::fpuzzles::notes::checksum;
use crate::houses::{rows_and_columns, tiles};
use crate::results::Result;

impl Document<'_> {
    /// The text of the JSON.
    pub fn finish(mut self) -> Result<String> {
        let later = std::mem::take(&mut self.sentences);
        let regions = self.write_houses()?;
        self.sentences.extend(later);
        self.write_negatives()?;
        self.json["grid"] = self.grid(&regions)?;
        if let Some(Ok(fog)) = &self.puzzle.fog {
            self.write_fog(fog);
        }
        self.json["ruleset"] = json!(self.sentences.iter().join("\n"));
        Ok(with_notes(self.json, self.puzzle))
    }

    fn grid(&mut self, regions: &[Vec<Cell>]) -> Result<Value> {
        let board = &self.puzzle.board;
        let mut grid = json!(vec![vec![json!({}); board.columns()]; board.rows()]);
        let region_of = numbered(regions.iter().sorted());
        let is_unusual = |&cell: &Cell| region_of.get(&cell) != Some(&usual_region(board.rows, cell));
        for cell in board.cells().filter(is_unusual) {
            grid[cell.row()][cell.column()]["region"] = json!(region_of.get(&cell));
        }
        let givens: BTreeMap<Cell, i64> = self.puzzle.givens().collect();
        for (cell, digit) in &givens {
            let entry = &mut grid[cell.row()][cell.column()];
            (entry["value"], entry["given"]) = (json!(digit), json!(true));
        }
        for (cell, (digits, span)) in std::mem::take(&mut self.seen.candidates) {
            match givens.get(&cell) {
                Some(given) if digits.contains(given) => {}
                None if !digits.is_empty() => {
                    // SudokuPad shows only the second of these.
                    for key in ["givenPencilMarks", "centerPencilMarks"] {
                        grid[cell.row()][cell.column()][key] = digits.iter().copied().collect();
                    }
                    self.describe(format!("{} holds one of {}.", name(cell), digits.iter().join(", ")));
                }
                _ => return Err(refusal(&span, &format!("that no digit is left for {cell}"))),
            }
        }
        Ok(grid)
    }

    fn write_fog(&mut self, fog: &Fog) {
        self.describe("Correct digits clear the fog.");
        if fog.initially_lit.is_empty() {
            self.push("negative", json!("foglight"));
        }
        let lit = fog.initially_lit.iter().copied().unique().collect_vec();
        names(&lit).into_iter().for_each(|name| self.push("foglight", json!(name)));
        let mut add = |trigger: &[Cell], lights: &[Cell]| {
            let trigger = json!({"type": "cellvalue", "cell": trigger.iter().join("")});
            let effect = json!({"type": "foglight", "cells": lights.iter().join("")});
            self.push("triggereffect", json!({"trigger": trigger, "effect": effect}));
        };
        match fog.links.as_deref() {
            // With no link at all, each digit would light the cells around it.
            Some([]) => add(&[Cell::new(0, 0)], &[]),
            links => links.into_iter().flatten().for_each(|link| add(&link.trigger, &link.lights)),
        }
    }

    /// Writes the groups that f-puzzles does not imply, and gives the regions of the link.
    fn write_houses(&mut self) -> Result<Vec<Vec<Cell>>> {
        let board = &self.puzzle.board;
        let (side, lines) = (board.rows, rows_and_columns((board.rows, board.columns)));
        if !self.has_all(&lines) {
            let what = "a board on which digits may repeat in a row or a column";
            return Err(refusal(&self.puzzle.span.first_line(), what));
        }
        let keeps_regions = !board.regions.is_empty() && self.has_all(&board.regions);
        if let Some(refusal) = self.seen.without_regions.take().filter(|_| !keeps_regions) {
            return Err(refusal);
        }
        let full =
            self.seen.houses.iter().filter(|group| group.len() == board.rows() && !lines.contains(group));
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
            self.seen.houses.remove(implied);
        }
        for group in std::mem::take(&mut self.seen.houses).iter().filter(|group| group.len() > 1) {
            // SudokuPad takes an extra region to hold every digit.
            let key = if group.len() == board.rows() { "extraregion" } else { "killercage" };
            self.push(key, json!({"cells": names(group)}));
            self.describe(format!("No digit repeats among {}.", names(group).join(", ")));
        }
        Ok(regions)
    }

    fn has_all(&self, groups: &[Vec<Cell>]) -> bool {
        groups.iter().all(|group| group.len() < 2 || self.seen.houses.contains(group))
    }
}

fn with_notes(mut json: Value, puzzle: &Puzzle) -> String {
    if let Some(digits) = &puzzle.stored_solution {
        let entry = |cell| digits.get(&cell).map_or(json!("."), |digit| json!(digit));
        json["solution"] = puzzle.board.places().map(entry).collect();
    }
    let lost_fog = puzzle.fog.iter().filter_map(|fog| fog.as_ref().err());
    let lost_fog = lost_fog.map(|error| format!("the fog was left out: {}", error.message()));
    let warnings = puzzle.warnings.iter().map(note).chain(lost_fog).unique().collect_vec();
    json["metadata"] = json!({"source": ""});
    if !warnings.is_empty() {
        json["metadata"]["warnings"] = warnings.into();
    }
    json["metadata"]["source"] = checksum(&json.to_string()).into();
    json.to_string()
}
