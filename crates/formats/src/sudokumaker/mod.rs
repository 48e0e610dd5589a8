//! The JSON of SudokuMaker.
//!
//! Each built-in constraint means what it means to SudokuMaker's own solver. Scripts are never run.

mod constraints;
mod dots;
mod fog;
mod numbering;

use clausoku_language::puzzle::{Board, Puzzle};
use itertools::Itertools;

use self::constraints::{REGIONS, ROWS_AND_COLUMNS};
use crate::editors::Draft;
use crate::houses::assert_houses;
use crate::json_tree::Json;
use crate::results::{Result, ensure};

const MOST_CONSTRAINTS: usize = 1000;
const VERSIONS: [&str; 7] = ["1.0.0", "1.1.0", "1.2.0", "1.3.0", "1.4.0", "1.5.0", "1.6.0"];
const PUZZLE_KEYS: [&str; 9] =
    ["type", "size", "width", "height", "minDigit", "maxDigit", "cells", "constraints", "name"];
const REMARKS: [&str; 7] =
    ["author", "comment", "id", "creationTimestamp", "messages", "export", "formatVersion"];
const CELL_KEYS: [&str; 5] = ["value", "given", "candidates", "cornerPencilMarks", "colors"];

pub(super) fn puzzle(document: &Json) -> Result<Puzzle> {
    let wrapped = document.get("puzzle").or(document.get("sudoku"));
    let (json, version) = (wrapped.unwrap_or(document), document.get("formatVersion"));
    if let Some(other) = json.get("type").filter(|name| !matches!(name.text(), "sudoku" | "custom")) {
        return Err(other.expected("`sudoku` or `custom`"));
    }
    let is_sudoku = json.text_under("type") != Some("custom");
    let [entries, ignored] = switched_on(json.require("constraints")?)?;
    let last_of = |wanted| entries.iter().rfind(|&&(code, _)| code == wanted).map(|&(_, entry)| entry);
    let mut board = board(json, is_sudoku)?;
    let regions = last_of(REGIONS);
    board.regions = regions.map_or(Ok(vec![]), |entry| numbering::regions(&board, entry))?;

    let mut draft = Draft::new(board, json, "name");
    draft.only_keys(json, "the puzzle", &[&PUZZLE_KEYS, &REMARKS])?;
    if wrapped.is_some() {
        draft.only_keys(document, "the document", &[&["puzzle", "sudoku", "formatVersion"]])?;
    }
    if let Some(version) = version.filter(|version| !VERSIONS.contains(&version.text())) {
        let (stated, newest) = (version.text(), VERSIONS[VERSIONS.len() - 1]);
        let message = format!("version {stated} of the format is not known, and is read as {newest}");
        draft.warn(&version.span, message);
    }
    for (code, entry) in ignored {
        let what = constraints::describe("constraint", code, entry);
        draft.warn(&entry.span, what + " is not read, since SudokuMaker's solver is told to ignore it");
    }
    cells(&mut draft, json.require("cells")?)?;
    let is_whole =
        |&&(code, entry): &&(i64, &Json)| code == ROWS_AND_COLUMNS && entry.filled("areas").is_none();
    let lines = entries.iter().find(is_whole).map(|&(_, entry)| entry).or(is_sudoku.then_some(json));
    match (lines, regions) {
        (Some(lines), _) => assert_houses(&mut draft.puzzle, &regions.unwrap_or(lines).span),
        (None, regions) => {
            for (region, entry) in draft.board().regions.clone().iter().cartesian_product(regions) {
                draft.differ(region, &entry.span)?;
            }
            if last_of(ROWS_AND_COLUMNS).is_none() {
                let message =
                    "this custom board has no rule for rows and columns, so digits may repeat in them";
                draft.warn(&json.require("type")?.span, message);
            }
        }
    }
    notes(&mut draft, json)?;
    draft.puzzle.fog = last_of(fog::LIGHTS).map(|_| fog::read(&entries, draft.board()));
    let zero_is_blank = version.is_some_and(|version| version.text() == VERSIONS[0]);
    constraints::read(draft, &entries, lines.is_some(), zero_is_blank)
}

/// The constraints that are switched on, each with its type: the rules, and then those that are drawn
/// but hidden from SudokuMaker's solver.
fn switched_on(list: &Json) -> Result<[Vec<(i64, &Json)>; 2]> {
    let fits = list.items()?.len() <= MOST_CONSTRAINTS;
    ensure!(fits, list.span, "a puzzle may have at most {MOST_CONSTRAINTS} `constraints`");
    let (mut rules, mut ignored) = (vec![], vec![]);
    for entry in list.items()? {
        if !entry.flag("disabled")? && (entry.get("enabled").is_none() || entry.flag("enabled")?) {
            let list = if entry.flag("solverIgnored")? { &mut ignored } else { &mut rules };
            list.push((entry.require("type")?.integer()?, entry));
        }
    }
    Ok([rules, ignored])
}

/// The rules in words, and a solution that was typed in for the export to SudokuPad.
fn notes(draft: &mut Draft, json: &Json) -> Result<()> {
    let messages = json.filled("messages").map(Json::entries).transpose()?.into_iter().flatten();
    let others = messages.filter(|&(key, _)| key != "completion").map(|(_, message)| message);
    for prose in json.filled("comment").into_iter().chain(others) {
        draft.warn_of_prose(prose.text(), &prose.span);
    }
    let typed = ["export", "sudokuPad", "solution", "value"].into_iter().try_fold(json, Json::filled);
    if let Some(typed) = typed.filter(|_| draft.puzzle.stored_solution.is_none()) {
        draft.store_solution(typed, typed.text());
    }
    Ok(())
}

/// A Sudoku has as many digits as columns. A custom board has those up to 9, whatever its size.
fn board(json: &Json, is_sudoku: bool) -> Result<Board> {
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

fn cells(draft: &mut Draft, list: &Json) -> Result<()> {
    let (cells, count) = (list.items()?.iter().collect_vec(), draft.board().active.len());
    // SudokuMaker fills up any short list, but one that has some cells more likely lacks its `size`.
    ensure!([0, count].contains(&cells.len()), list.expected(&format!("{count} cells")));
    for cell in cells.iter().filter(|cell| !cell.is_null()) {
        draft.only_keys(cell, "a cell", &[&CELL_KEYS])?;
        let bits = |key| cell.filled(key).filter(|bits| bits.text() != "0");
        let marks = bits("candidates").or(bits("cornerPencilMarks"));
        if let Some(marks) = marks.filter(|_| cell.get("value").is_none()) {
            draft.warn_of_pencil_marks(&marks.span);
        }
        if let Some(colours) = bits("colors") {
            draft.warn_of_drawing(&colours.span, "the colour of a cell");
        }
    }
    draft.place_digits(&cells)
}
