//! A puzzle in SudokuPad's own form, `scl`: a drawing, with its rules in words.
//!
//! SudokuPad marks repeats for a player. It is told of just the groups that are known to differ, so that
//! it never marks a right digit.

mod rules;
mod sheet;

use std::collections::BTreeMap;

use clausoku_base::Deadline;
use clausoku_language::puzzle::{Board, Cell, Fog, Puzzle};
use clausoku_language::rules::{Form, Theory};
use clausoku_language::source::Failure;
use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use self::sheet::{Sheet, places};
use crate::drawing::depiction::{Depiction, depict};
use crate::drawing::outline::outlines;
use crate::drawing::shapes::Painter;
use crate::drawing::surface::{CELL, Font, INK, Layer, PAPER, Pen, Point, Surface};

/// What solving has shown.
#[derive(Default)]
pub struct Solved {
    /// The digits, if they are unique.
    pub digits: Option<BTreeMap<Cell, i64>>,
    /// Groups whose digits differ, each in reading order.
    pub houses: Vec<Vec<Cell>>,
}

pub struct Playable {
    /// All but the puzzle's source.
    pub json: Value,
    /// What a player would miss.
    pub warnings: Vec<&'static str>,
}

/// `theory` is that of the puzzle.
pub fn playable(
    puzzle: &Puzzle,
    theory: &Theory,
    solved: &Solved,
    deadline: &Deadline,
) -> Result<Playable, Failure> {
    let (board, depictions) = (&theory.board, depict(puzzle, theory, deadline)?);
    let size = |side: fn(Cell) -> usize| board.every_cell().map(side).max().map_or(0, |last| last as u16 + 1);
    let (rows, columns) = (size(Cell::row), size(Cell::column));
    let grid = iproduct!(0..rows, 0..columns).map(|(row, column)| Cell::new(row, column)).collect_vec();
    let gaps = grid.iter().copied().filter(|&cell| !board.has_digit(cell)).collect_vec();
    let mut sheet = paint(puzzle, board, &depictions, &gaps);

    let mut cells = json!(vec![vec![json!({}); columns.into()]; rows.into()]);
    let can_type = board.symbols().iter().all(|&symbol| key(symbol).is_some());
    for (cell, digit) in puzzle.givens() {
        match key(digit).filter(|_| can_type) {
            Some(_) if digit < 10 => cells[cell.row()][cell.column()]["value"] = digit.into(),
            Some(letter) => cells[cell.row()][cell.column()]["value"] = letter.to_string().into(),
            None => {
                let text = digit.to_string();
                let font = Font::new(INK, 38.0).fitted(&text, 0.66 * CELL);
                sheet.text(Layer::Digits, Point::centre(cell), &text, font);
            }
        }
    }

    let differs = |cells: &[Cell]| {
        solved.houses.iter().any(|house| cells.iter().all(|cell| house.binary_search(cell).is_ok()))
    };
    let by_columns = grid.iter().copied().sorted_by_key(|cell| cell.column()).collect_vec();
    let lines = grid.chunks(columns.into()).chain(by_columns.chunks(rows.into())).collect_vec();
    let has_lines = lines.iter().all(|line| differs(line));
    let has_regions = gaps.is_empty() && board.regions().iter().all(|region| differs(region));
    let regions = if has_regions { board.regions() } else { &[] };
    if !has_regions && gaps.is_empty() {
        let borders = board.regions().iter().flat_map(|region| outlines(region, 0.0)).collect_vec();
        sheet.polygons(Layer::Grid, &borders, Pen::line(INK, 3.0));
    }
    let is_shown = |house: &&Vec<Cell>| {
        house.len() < 3
            || regions.contains(house)
            || (has_lines && lines.contains(&house.as_slice()))
            || sheet
                .cages
                .iter()
                .any(|(cells, _)| house.iter().all(|cell| cells.contains(cell)) && differs(cells))
    };
    let hidden = solved.houses.iter().filter(|house| !is_shown(house)).unique();
    let hidden =
        hidden.map(|house| json!({"cells": places(house), "unique": true, "hidden": true, "style": ""}));
    let hidden = hidden.collect_vec();
    let drawn = sheet.cages.into_iter().map(|(cells, mut cage)| {
        cage["unique"] = differs(&cells).into();
        cage
    });

    sheet.lines.sort_by_key(|(layer, _)| *layer);
    sheet.shapes.sort_by_key(|(layer, _)| *layer);
    let (under, over): (Vec<_>, Vec<_>) =
        sheet.shapes.into_iter().partition(|(layer, _)| *layer < Layer::Lines);
    let parts = |layered: Vec<(Layer, Value)>| Value::from_iter(layered.into_iter().map(|(_, part)| part));
    let (rules, has_formulas) = rules::in_words(puzzle, theory, &depictions);
    let mut json = json!({
        "metadata": {"rules": rules}, "cellSize": CELL as u8, "cells": cells,
        "regions": regions.iter().map(|region| places(region)).collect_vec(),
        "cages": drawn.chain(hidden).collect_vec(), "lines": parts(sheet.lines), "arrows": sheet.arrows,
        "underlays": parts(under), "overlays": parts(over),
    });
    for (name, text) in [("title", puzzle.title()), ("author", puzzle.setter())] {
        text.into_iter().for_each(|text| json["metadata"][name] = text.into());
    }
    if !has_lines {
        json["metadata"]["norowcol"] = true.into();
    }
    if let Some(digits) = solved.digits.as_ref().filter(|_| can_type) {
        let entry = |cell| digits.get(cell).and_then(|&digit| key(digit)).unwrap_or('?');
        json["metadata"]["solution"] = String::from_iter(grid.iter().map(entry)).into();
    }
    let can_clear_fog = solved.digits.is_some() && can_type;
    puzzle.fog.iter().flatten().filter(|_| can_clear_fog).for_each(|fog| add_fog(&mut json, fog));
    let warnings = [
        (!can_type, "SudokuPad has no keys for these symbols, so the link cannot check a solution"),
        (
            has_formulas,
            "a player would read formulas: write the rules in words above a `rules` fence, or in a comment above each such line",
        ),
        (matches!(puzzle.fog, Some(Err(_))), "the fog cannot be read, so it is left out"),
        (
            matches!(puzzle.fog, Some(Ok(_))) && !can_clear_fog,
            "fog clears only by the solution, so it is left out",
        ),
    ];
    Ok(Playable {
        json,
        warnings: warnings.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect(),
    })
}

/// What a player types for a symbol: `A` is 10.
fn key(symbol: i64) -> Option<char> {
    char::from_digit(symbol.try_into().ok()?, 36).map(|key| key.to_ascii_uppercase())
}

fn paint(puzzle: &Puzzle, board: &Board, depictions: &[Depiction], gaps: &[Cell]) -> Sheet {
    let mut sheet = Sheet { has_gaps: !gaps.is_empty(), ..Sheet::default() };
    let mut painter = Painter::new(&mut sheet, board);
    if !gaps.is_empty() {
        // SudokuPad rules its whole rectangle.
        painter.canvas.polygons(Layer::Grid, &outlines(gaps, 0.0), Pen::line(PAPER, 5.0).filled(PAPER));
        painter.grid(&puzzle.unknowns, board.regions());
    }
    for Depiction { is_qualified, figures, .. } in depictions {
        for figure in figures {
            painter.canvas.is_faint = *is_qualified && figure.form != Form::Label;
            painter.paint(figure);
        }
    }
    Sheet { is_faint: false, ..sheet }
}

fn add_fog(json: &mut Value, fog: &Fog) {
    json["foglight"] = places(&fog.initially_lit);
    let effect = |trigger: &[Cell], lights: &[Cell]| {
        json!({
            "trigger": {"type": "cellvalue", "cell": trigger.iter().join("")},
            "effect": {"type": "foglight", "cells": lights.iter().join("")},
        })
    };
    json["triggereffect"] = match fog.links.as_deref() {
        None => return,
        // With no link at all, each digit would light the cells around it.
        Some([]) => json!([effect(&[Cell::new(0, 0)], &[])]),
        Some(links) => links.iter().map(|link| effect(&link.trigger, &link.lights)).collect(),
    };
}
