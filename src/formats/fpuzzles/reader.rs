//! From the JSON of f-puzzles to a puzzle: the grid, the rules about all of it, and the drawings.
//!
//! Every key is read, known to have no effect, or left unread by name.

use itertools::Itertools;

use super::constraints::Constraints;
use super::conventions::usual_region;
use crate::formats::houses::assert_houses;
use crate::formats::links::{Draft, Json, Read, geometry};
use crate::puzzle::{Board, Puzzle, Use};

/// The keys that say nothing about the solutions, here or among SudokuPad's metadata.
const REMARKS: [&str; 15] = [
    "title",
    "author",
    "ruleset",
    "rules",
    "solution",
    "source",
    "msgcorrect",
    "successMessage",
    "customstyle",
    "fogofwar",
    "foglight",
    "foganim",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
];
const CELL_KEYS: [&str; 7] = ["value", "given", "region", "givenPencilMarks", "parity", "c", "cArray"];
const PLAYER_KEYS: [&str; 3] = ["centerPencilMarks", "cornerPencilMarks", "highlight"];

pub(in crate::formats) fn puzzle(json: &Json) -> Read<Puzzle> {
    let (size, cells) = grid(json)?;
    let mut draft = Draft::new(board(size, &cells)?, json, "title");
    let grid = json.require("grid")?;
    assert_houses(&mut draft.puzzle, &grid.span);
    if draft.board().regions.iter().any(|region| region.len() != usize::from(size)) {
        draft.warn(&grid.span, format!("some region does not have {size} cells"));
    }
    draft.place_digits(&cells)?;
    cell_marks(&mut draft, &cells)?;

    let mut constraints = Constraints::new(draft);
    for (key, value) in json.entries()? {
        let (draft, span) = (&mut constraints.draft, &value.span);
        match key {
            "size" | "grid" | "nonconsecutive" | "negative" => {}
            "solution" => solution(draft, value),
            "metadata" => draft.only_keys(value, "`metadata`", &[&REMARKS])?,
            "diagonal+" if json.flag(key)? => {
                draft.add(Use::new("diagonal", span).with("direction", "anti"))?
            }
            "diagonal-" if json.flag(key)? => {
                draft.add(Use::new("diagonal", span).with("direction", "main"))?
            }
            "antiknight" if json.flag(key)? => draft.add(Use::new("anti-knight", span))?,
            "antiking" if json.flag(key)? => draft.add(Use::new("anti-king", span))?,
            "disjointgroups" if json.flag(key)? => draft.disjoint_groups(span)?,
            "line" | "circle" | "rectangle" | "text" | "cage" => {
                if let Some(drawing) = value.items()?.iter().find(|drawing| !is_harmless(json, drawing)) {
                    draft.warn_of_drawing(&drawing.span, &format!("each `{key}`"));
                }
            }
            _ if REMARKS.contains(&key) => {}
            _ => constraints.read(key, value)?,
        }
    }
    constraints.finish(json)
}

/// The size, and the cells in reading order.
fn grid(json: &Json) -> Read<(u16, Vec<&Json>)> {
    let grid = json.require("grid")?;
    let rows = grid.items()?;
    let size = json
        .get("size")
        .map_or(Ok(rows.len() as i64), |size| size.within(1..=Board::LONGEST_SIDE.into(), "a size"))?;
    if rows.len() != size as usize {
        return Err(grid.expected(&format!("{size} rows")));
    }
    if !(1..=Board::LONGEST_SIDE.into()).contains(&size) {
        return Err(grid.expected(&format!("from 1 to {} rows", Board::LONGEST_SIDE)));
    }
    let mut cells = Vec::new();
    for row in rows {
        if row.items()?.len() != rows.len() {
            return Err(row.expected(&format!("a row of {size} cells")));
        }
        cells.extend(row.items()?);
    }
    Ok((size as u16, cells))
}

fn board(size: u16, cells: &[&Json]) -> Read<Board> {
    let board = Board::rectangle(size, size, (1..=size.into()).collect());
    let mut labels = Vec::new();
    for (cell, json) in board.places().zip(cells) {
        match json.written("region") {
            None => labels.push((usual_region(size, cell), cell)),
            Some(region) if region.is_null() || region.integer()? < 0 => {}
            Some(region) => labels.push((region.integer()?, cell)),
        }
    }
    Ok(Board { regions: geometry::regions(labels), ..board })
}

fn cell_marks(draft: &mut Draft, cells: &[&Json]) -> Read<()> {
    for (cell, json) in draft.board().places().zip(cells) {
        draft.only_keys(json, "a cell", &[&CELL_KEYS, &PLAYER_KEYS])?;
        let is_given =
            json.flag("given")? && json.get("value").is_some_and(|value| draft.digit(value).is_ok());
        if let Some(marks) = json.filled("givenPencilMarks").filter(|_| !is_given) {
            let digits: Vec<i64> = marks.items()?.iter().map(|mark| draft.digit(mark)).try_collect()?;
            draft.add(Use::new("allowed-digits", &marks.span).on(&[cell]).with("digits", digits))?;
        }
        if let Some(colour) = json.filled("c").or(json.filled("cArray")).filter(|colour| colour.text() != "0")
        {
            draft.warn_of_drawing(&colour.span, "the colour of a cell");
        }
        // Old links have this in place of `odd` and `even`.
        if let Some(parity) = json.filled("parity") {
            let word = ["odd", "even"].into_iter().find(|word| parity.text().eq_ignore_ascii_case(word));
            let word = word.ok_or_else(|| parity.expected("`Odd` or `Even`"))?;
            draft.add(Use::new("parity-cells", &parity.span).on(&[cell]).with("parity", word))?;
        }
    }
    Ok(())
}

/// A list of digits, or a string of them with or without commas.
fn solution(draft: &mut Draft, json: &Json) {
    let digits: Vec<Option<i64>> = match json.items() {
        Ok(items) => items.iter().map(Json::as_integer).collect(),
        _ if json.text().contains(',') => {
            json.text().split(',').map(|digit| digit.trim().parse().ok()).collect()
        }
        _ => json.text().chars().map(|digit| digit.to_digit(10).map(i64::from)).collect(),
    };
    let board = draft.board();
    let known = digits.iter().flatten().copied().filter(|digit| board.symbols.contains(digit)).collect_vec();
    if known.len() == digits.len() && known.len() == board.active.len() {
        draft.puzzle.stored_solution = Some(board.places().zip(known).collect());
    } else if !known.is_empty() {
        draft.warn(&json.span, "this `solution` does not fill the grid, and is ignored");
    }
}

/// Whether a drawing only depicts a constraint that is there too, or is a note for SudokuPad.
fn is_harmless(root: &Json, drawing: &Json) -> bool {
    let has = |key: &str| root.filled(key).is_some();
    let source = drawing.filled("fromConstraint").map(|name| name.text().to_lowercase().replace(' ', ""));
    let value = drawing.get("value").map_or("", Json::text);
    source.is_some_and(|key| has(&key) || (key.ends_with("whispers") && has("whispers")))
        || (drawing.filled("isNewConstraint").is_some() && ["renban", "whispers"].into_iter().any(has))
        || matches!(value, "FOW" | "FOGLIGHT")
        || value.split_once(": ").is_some_and(|(key, _)| REMARKS.contains(&key))
}
