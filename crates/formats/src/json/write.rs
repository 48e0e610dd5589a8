//! Any puzzle as JSON, with each clue on a line of its own and every cell named.

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Board, Cell, Channel, Puzzle, Shape, Unknown, Use, ValueLine};
use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::values;
use crate::case_file::Grid;
use crate::case_file::write::outline::{Body, FlatClue, Outline, filled, leading_cells};
use crate::case_file::write::text::{escaped, formula, one_line};
use crate::results::Result;

/// The key that tells this JSON from any other, and holds its version.
pub(super) const MARKER: &str = "clausoku";
pub(super) const VERSION: i64 = 1;

type Entries = Vec<(&'static str, Json)>;

pub(crate) fn write(puzzle: &Puzzle) -> Result<String> {
    let outline = Outline::of(puzzle)?;
    let givens: BTreeMap<_, _> = puzzle.givens().collect();
    let by_place = |digits: &BTreeMap<Cell, i64>| {
        puzzle.board.places().map(|place| digits.get(&place).copied()).collect::<Json>()
    };
    let value = |line: &ValueLine| {
        formula(&line.formula).map(|text| json!({ "cell": line.cell.text, "formula": text }))
    };
    let root = filled([
        (MARKER, VERSION.into()),
        ("title", puzzle.title().into()),
        ("setter", puzzle.setter().into()),
        ("reads", puzzle.channel.map(Channel::name).into()),
        ("board", board(&puzzle.board, &outline)),
        ("givens", givens.iter().map(|(cell, &digit)| (cell.to_string(), digit)).collect()),
        (
            "let",
            Json::Array(puzzle.definitions.iter().map(|line| formula(line).map(Json::from)).try_collect()?),
        ),
        ("unknowns", Json::Array(puzzle.unknowns.iter().map(unknown).try_collect()?)),
        ("value", puzzle.value_line.as_ref().map(value).transpose()?.into()),
        ("clues", Json::Array(outline.clues.iter().map(clue).try_collect()?)),
        ("kinds", outline.custom_kinds.into()),
        ("solution", puzzle.stored_solution.as_ref().map(by_place).into()),
        ("unread", outline.unread.into()),
        ("warnings", outline.warnings.into()),
    ]);
    let inline = |value: &Json| one_line(value, &escaped);
    let entry = |(key, value): (&String, &Json)| match value {
        Json::Array(items) if key != "solution" => {
            format!("  \"{key}\": [\n    {}\n  ]", items.iter().map(inline).format(",\n    "))
        }
        _ => format!("  \"{key}\": {}", inline(value)),
    };
    Ok(format!("{{\n{}\n}}\n", root.iter().map(entry).format(",\n")))
}

fn names(cells: &[Cell]) -> Json {
    cells.iter().map(Cell::to_string).collect()
}

fn board(board: &Board, outline: &Outline) -> Json {
    let symbols = ("symbols", outline.lists_symbols.then(|| board.symbols.clone()).into());
    if outline.has_grids {
        return filled([symbols]).into();
    }
    let active = board.active.contains(&false).then(|| names(&board.cells().collect_vec()));
    let regions = board.regions.iter().map(|region| names(region)).collect();
    let (rows, columns) = (("rows", board.rows.into()), ("cols", board.columns.into()));
    filled([rows, columns, symbols, ("activeCells", active.into()), ("regions", regions)]).into()
}

fn clue(flat: &FlatClue) -> Result<Json> {
    let mut entries = vec![
        ("label", flat.clue.label.as_ref().map(|label| &*label.text).into()),
        ("maybe", (!flat.clue.asserted).then_some(true).into()),
        ("not", flat.negated.then_some(true).into()),
    ];
    match (&flat.body, &flat.grid) {
        (Body::Formula(text), _) => entries.push(("rule", formula(text)?.into())),
        (Body::Use(clue), Some(declared)) => {
            entries.extend([("kind", clue.reference.text.as_str().into()), ("args", grid(declared))])
        }
        (Body::Use(clue), None) => entries.extend(rule(clue)?),
    }
    entries.push(("on", flat.channel.into()));
    entries.extend(flat.condition.map(|(keyword, test)| (keyword, test.into())));
    let drawings =
        flat.clue.drawings.iter().map(|drawing| rule(drawing).map(|entries| filled(entries).into()));
    entries.push(("draw", Json::Array(drawings.try_collect()?)));
    Ok(filled(entries).into())
}

fn grid(grid: &Grid) -> Json {
    let mut arguments = json!({ "size": grid.side });
    grid.unusual_boxes().into_iter().for_each(|boxes| arguments["boxes"] = json!(boxes));
    grid.offset().into_iter().for_each(|corner| arguments["at"] = corner.to_string().into());
    arguments
}

fn rule(rule: &Use) -> Result<Entries> {
    let (mut named, mut keywords) = (serde_json::Map::new(), Vec::new());
    for argument in &rule.arguments {
        let word = argument.word.text.clone();
        match &argument.value {
            Some(_) if named.contains_key(&word) => {
                return Err(argument.word.diagnostic(format!("`{word}` is given twice")));
            }
            Some(value) => _ = named.insert(word, values::write(value)?),
            None => keywords.push(word),
        }
    }
    Ok(vec![
        ("kind", rule.reference.text.as_str().into()),
        ("cells", leading_cells(rule)?.as_deref().map(names).into()),
        ("args", named.into()),
        ("keywords", keywords.into()),
    ])
}

fn unknown(unknown: &Unknown) -> Result<Json> {
    let mut entries = vec![
        ("name", unknown.name.text.as_str().into()),
        ("witness", (!unknown.compared).then_some(true).into()),
    ];
    match &unknown.shape {
        Shape::Typed(text) => entries.push(("type", formula(text)?.into())),
        Shape::Structure(shape) => entries.extend(rule(shape)?),
        Shape::Cells { corner, rows, columns } => {
            let arguments = json!({ "rows": rows, "cols": columns, "at": corner.to_string() });
            entries.extend([("kind", "cells".into()), ("args", arguments)]);
        }
    }
    Ok(filled(entries).into())
}
