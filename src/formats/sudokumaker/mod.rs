//! The JSON of SudokuMaker, and the links that hold it.
//!
//! Each built-in constraint means what it means to SudokuMaker's own solver. Scripts are never run.

mod constraints;
mod dots;
mod numbering;
#[cfg(test)]
mod tests;

use itertools::Itertools;

use self::constraints::{Constraints, REGIONS, ROWS_AND_COLUMNS};
use super::houses::assert_houses;
use super::links::link::{self, Site};
pub(super) use super::links::read;
use super::links::{Draft, Json, Read, json_text};
use crate::puzzle::{Board, Puzzle};
use crate::source::Span;

const MOST_CONSTRAINTS: usize = 1000;
const PUZZLE_KEYS: [&str; 9] =
    ["type", "size", "width", "height", "minDigit", "maxDigit", "cells", "constraints", "name"];
const REMARKS: [&str; 7] =
    ["author", "comment", "id", "creationTimestamp", "messages", "export", "formatVersion"];
const CELL_KEYS: [&str; 5] = ["value", "given", "candidates", "cornerPencilMarks", "colors"];

pub(super) fn recognises(input: &Span) -> bool {
    let has = |key| input.text().contains(key);
    (json_text(input).is_some() && has("\"constraints\"") && has("\"cells\""))
        || link::first_site(input) == Some(Site::SudokuMaker)
}

pub(super) fn puzzle(document: &Json) -> Read<Puzzle> {
    let json = document.get("puzzle").unwrap_or(document);
    let is_sudoku = match json.get("type") {
        Some(sort) if !matches!(sort.text(), "sudoku" | "custom") => {
            return Err(sort.expected("`sudoku` or `custom`"));
        }
        sort => sort.is_none_or(|sort| sort.text() == "sudoku"),
    };
    let entries = enabled(json.require("constraints")?)?;
    let last_of = |sort| entries.iter().rev().find(|&&(own, _)| own == sort).map(|&(_, entry)| entry);
    let mut board = board(json, is_sudoku)?;
    let regions = last_of(REGIONS);
    board.regions = regions.map_or(Ok(vec![]), |entry| numbering::regions(&board, entry))?;

    let mut draft = Draft::new(board, json, "name");
    draft.only_keys(json, "the puzzle", &[&PUZZLE_KEYS, &REMARKS])?;
    cells(&mut draft, json.require("cells")?)?;
    let is_whole =
        |&&(sort, entry): &&(i64, &Json)| sort == ROWS_AND_COLUMNS && entry.filled("areas").is_none();
    let lines = entries.iter().find(is_whole).map(|&(_, entry)| entry).or(is_sudoku.then_some(json));
    match (lines, regions) {
        (Some(lines), _) => assert_houses(&mut draft.puzzle, &regions.unwrap_or(lines).span),
        (None, regions) => {
            for (region, entry) in draft.board().regions.clone().iter().cartesian_product(regions) {
                draft.differ(region, &entry.span)?;
            }
            if last_of(ROWS_AND_COLUMNS).is_none() {
                let span = &json.require("type")?.span;
                draft.warn(
                    span,
                    "this custom board has no rule for rows and columns, so digits may repeat in them",
                );
            }
        }
    }
    let mut constraints = Constraints::new(draft, lines.is_some());
    entries.iter().try_for_each(|&(sort, entry)| constraints.read(sort, entry))?;
    constraints.finish()
}

/// Each constraint that is switched on, with its type.
fn enabled(list: &Json) -> Read<Vec<(i64, &Json)>> {
    if list.items()?.len() > MOST_CONSTRAINTS {
        return Err(list
            .span
            .diagnostic(format!("a puzzle may have at most {MOST_CONSTRAINTS} `constraints`")));
    }
    let mut entries = Vec::new();
    for entry in list.items()? {
        if !entry.flag("disabled")? && (entry.get("enabled").is_none() || entry.flag("enabled")?) {
            entries.push((entry.require("type")?.integer()?, entry));
        }
    }
    Ok(entries)
}

/// A Sudoku has as many digits as columns. A custom board has those up to 9, whatever its size.
fn board(json: &Json, is_sudoku: bool) -> Read<Board> {
    let side = |key| match json.get(key).or(json.get("size")) {
        Some(side) => side.within(1..=Board::LONGEST_SIDE.into(), "a size"),
        None => Ok(9),
    };
    let (rows, columns) = (side("height")?, side("width")?);
    let lowest = json.get("minDigit").map_or(Ok(1), |digit| digit.within(0..=9, "a digit"))?;
    let highest = match json.get("maxDigit") {
        Some(digit) => digit.within(lowest..=lowest + Board::MOST_SYMBOLS as i64 - 1, "a digit")?,
        None if is_sudoku => lowest + rows.max(columns) - 1,
        None => 9,
    };
    Ok(Board::rectangle(rows as u16, columns as u16, (lowest..=highest).collect()))
}

fn cells(draft: &mut Draft, list: &Json) -> Read<()> {
    let cells = list.items()?.iter().collect_vec();
    if cells.len() != draft.board().active.len() {
        return Err(list.expected(&format!("{} cells", draft.board().active.len())));
    }
    for cell in cells.iter().filter(|cell| !cell.is_null()) {
        draft.only_keys(cell, "a cell", &[&CELL_KEYS])?;
        if let Some(colours) = cell.filled("colors").filter(|colours| colours.text() != "0") {
            draft.warn_of_drawing(&colours.span, "the colour of a cell");
        }
    }
    draft.place_digits(&cells)
}
