//! The JSON of f-puzzles, with the constraints that its common user scripts add.
//!
//! Every key is read, known to have no effect, or left unread by name.

mod constraints;
mod conventions;
mod fog;
mod notes;
mod writer;

use clausoku_language::puzzle::{Board, Puzzle, Use};
use itertools::Itertools;

use self::constraints::Constraints;
use self::conventions::usual_region;
use self::notes::Notes;
pub(super) use self::writer::write;
use crate::editors::{Draft, geometry};
use crate::houses::assert_houses;
use crate::json_tree::Json;
use crate::results::{Result, ensure};

const CELL_KEYS: [&str; 7] = ["value", "given", "region", "givenPencilMarks", "parity", "c", "cArray"];
const PENCIL_MARKS: [&str; 2] = ["centerPencilMarks", "cornerPencilMarks"];
/// A player's own colours, which SudokuPad does not show.
const HIGHLIGHTS: [&str; 2] = ["highlight", "highlightArray"];

pub(super) fn puzzle(json: &Json) -> Result<Puzzle> {
    let (size, cells) = grid(json)?;
    let mut draft = Draft::new(board(size, &cells)?, json, "title");
    let grid = json.require("grid")?;
    assert_houses(&mut draft.puzzle, &grid.span);
    if draft.board().regions.iter().any(|region| region.len() != usize::from(size)) {
        draft.warn(&grid.span, format!("some region does not have {size} cells"));
    }
    draft.place_digits(&cells)?;
    cell_marks(&mut draft, &cells)?;

    let (mut constraints, notes) = (Constraints::new(draft), Notes::of(json));
    for (key, value) in json.entries()? {
        let (draft, span) = (&mut constraints.draft, &value.span);
        match key {
            "size" | "grid" | "nonconsecutive" | "negative" | "highlightConflicts" => {}
            "metadata" => {
                for (key, note) in value.entries()? {
                    // SudokuPad repeats some constraints here.
                    let is_repeat = matches!(key, "antiknight" | "antiking") && json.flag(key)?;
                    if !is_repeat && !notes.read(draft, (key, note.text()), note) {
                        let message = format!("`metadata` has `{key}`, which is not a known rule");
                        draft.leave_unread(&note.span, message);
                    }
                }
            }
            "triggereffect" => {
                if let Some(other) = value.items()?.iter().find(|effect| !fog::lifts_fog(effect)) {
                    draft.warn(&other.span, "an effect other than lifting fog is not read");
                }
            }
            "diagonal+" | "diagonal-" if json.flag(key)? => {
                let direction = if key == "diagonal+" { "anti" } else { "main" };
                draft.add(Use::new("diagonal", span).with("direction", direction))?
            }
            "antiknight" if json.flag(key)? => draft.add(Use::new("anti-knight", span))?,
            "antiking" if json.flag(key)? => draft.add(Use::new("anti-king", span))?,
            "disjointgroups" if json.flag(key)? => draft.disjoint_groups(span)?,
            "line" | "circle" | "rectangle" | "text" | "cage" => {
                for drawing in value.items()? {
                    let has_a_use =
                        key == "cage" && (fog::is_light(drawing) || notes.read_cage(draft, drawing));
                    if !has_a_use && !is_depiction(json, drawing) {
                        draft.warn_of_drawing(&drawing.span, &format!("each `{key}`"));
                    }
                }
            }
            "killercage" => {
                let is_lone = |cage: &Json| cage.list("cells").is_ok_and(|cells| cells.len() < 2);
                let mut cages = value.items()?.iter().collect_vec();
                cages.retain(|cage| !(is_lone(cage) && notes.read_cage(draft, cage)));
                constraints.read(key, span, cages)?
            }
            _ if notes.read(draft, (key, value.text()), value) => {}
            _ => constraints.read(key, span, value.one_or_many().iter().collect())?,
        }
    }
    let puzzle = constraints.finish(json)?;
    Ok(Puzzle { fog: fog::read(json, &puzzle.board), ..puzzle })
}

/// The size, and the cells in reading order.
fn grid(json: &Json) -> Result<(u16, Vec<&Json>)> {
    let grid = json.require("grid")?;
    let rows = grid.items()?;
    let sizes = 1..=Board::LONGEST_SIDE.into();
    let size = json.get("size").map_or(Ok(rows.len() as i64), |size| size.within(sizes.clone(), "a size"))?;
    ensure!(rows.len() == size as usize, grid.expected(&format!("{size} rows")));
    ensure!(sizes.contains(&size), grid.expected(&format!("from 1 to {} rows", Board::LONGEST_SIDE)));
    let mut cells = Vec::new();
    for row in rows {
        ensure!(row.items()?.len() == rows.len(), row.expected(&format!("a row of {size} cells")));
        cells.extend(row.items()?);
    }
    Ok((size as u16, cells))
}

fn board(size: u16, cells: &[&Json]) -> Result<Board> {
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

fn cell_marks(draft: &mut Draft, cells: &[&Json]) -> Result<()> {
    for (cell, json) in draft.board().places().zip(cells) {
        draft.only_keys(json, "a cell", &[&CELL_KEYS, &PENCIL_MARKS, &HIGHLIGHTS])?;
        let is_given =
            json.flag("given")? && json.get("value").is_some_and(|value| draft.digit(value).is_ok());
        if let Some(marks) = json.filled("givenPencilMarks").filter(|_| !is_given) {
            let digits = draft.digits(json, "givenPencilMarks")?;
            draft.add(Use::new("allowed-digits", &marks.span).on(&[cell]).with("digits", digits))?;
        }
        let is_open = json.filled("value").or(json.filled("givenPencilMarks")).is_none();
        if let Some(marks) = PENCIL_MARKS.iter().find_map(|key| json.filled(key)).filter(|_| is_open) {
            draft.warn_of_pencil_marks(&marks.span);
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

/// Whether a drawing only shows a constraint that is there too.
fn is_depiction(root: &Json, drawing: &Json) -> bool {
    let has = |key: &str| root.filled(key).is_some();
    let source = drawing.filled("fromConstraint").map(|name| name.text().to_lowercase().replace(' ', ""));
    source.is_some_and(|key| has(&key) || (key.ends_with("whispers") && has("whispers")))
        || (drawing.filled("isNewConstraint").is_some() && ["renban", "whispers"].into_iter().any(has))
}
