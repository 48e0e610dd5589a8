//! The objects that stand for rule lines: clues, unknowns and the definition of values.

use clausoku_language::puzzle::{
    Argument, Board, Cell, Channel, Clue, Condition, Datum, DatumValue, Shape, Statement, Test, Unknown, Use,
    ValueLine,
};
use itertools::Itertools;

use super::object::{self, Object};
use super::values;
use crate::case_file::Grid;
use crate::digits::parse_cell;
use crate::houses::SUDOKU;
use crate::results::{Result, ensure};

const KEYS: [&str; 12] =
    ["label", "maybe", "not", "kind", "cells", "args", "keywords", "on", "if", "unless", "rule", "draw"];

const IS_STRUCTURE: [(&str, bool); 4] =
    [("partition", true), ("path", true), ("loop", true), ("cells", false)];

/// The clues, and the grids that those of the kind `sudoku` declare.
pub(super) fn clues(items: &[Datum]) -> Result<(Vec<Clue>, Vec<Grid>)> {
    let is_grid = |kind: &&Datum| matches!(&kind.value, DatumValue::Text(text) if text == SUDOKU);
    let several_grids = items.iter().filter_map(|item| item.field("kind")).filter(is_grid).nth(1).is_some();
    let mut grids = Vec::new();
    let clues = items.iter().map(|item| clue(item, several_grids, &mut grids)).try_collect()?;
    Ok((clues, grids))
}

fn clue(item: &Datum, several_grids: bool, grids: &mut Vec<Grid>) -> Result<Clue> {
    let clue = Object::any(item, "a clue")?.only(&KEYS)?;
    let mut statement = match clue.text("rule")? {
        Some(formula) => {
            Object::any(item, "a clue with a `rule`")?.only(&["label", "maybe", "not", "rule", "draw"])?;
            Statement::Formula(formula)
        }
        None if clue.required_text("kind")?.text == SUDOKU => {
            let known = ["label", "maybe", "not", "kind", "args", "on", "if", "unless", "draw"];
            let grid = grid(Object::any(item, "a `sudoku` clue")?.only(&known)?.require("args")?)?;
            let arguments = Vec::from_iter(several_grids.then(|| grid.as_argument()));
            grids.push(grid);
            Statement::Use(Use { arguments, ..rule(&clue)? })
        }
        None => Statement::Use(rule(&clue)?),
    };
    if clue.flag("not")? {
        statement = Statement::Not(Box::new(statement));
    }
    let conditions =
        [(false, clue.choice("if", &Test::NAMED)?), (true, clue.choice("unless", &Test::NAMED)?)];
    for (unless, (test, span)) in conditions.into_iter().filter_map(|(unless, test)| Some((unless, test?))) {
        if let Statement::Provided(..) = statement {
            return Err(span.diagnostic("a clue has `if` or `unless`, not both"));
        }
        statement = Statement::Provided(Condition { unless, test, span }, Box::new(statement));
    }
    let (label, asserted) = (clue.text("label")?, !clue.flag("maybe")?);
    ensure!(asserted || label.is_some(), item.span, "a `maybe` clue needs a `label`");
    let drawing = |item| rule(&Object::any(item, "a drawing")?.only(&["kind", "cells", "args", "keywords"])?);
    let drawings = clue.list("draw")?.iter().map(drawing).try_collect()?;
    Ok(Clue { label, statement, asserted, drawings, span: item.span.clone() })
}

fn rule(clue: &Object) -> Result<Use> {
    let mut arguments = Vec::new();
    if let Some(named) = clue.get("args") {
        for (word, value) in Object::any(named, "`args`")?.fields {
            arguments.push(Argument { word: word.clone(), value: Some(values::read(value)?) });
        }
    }
    for word in clue.list("keywords")? {
        arguments.push(Argument { word: object::text(word, "keywords")?, value: None });
    }
    let words = arguments.iter().map(|argument| &argument.word);
    if let Some(word) = words.duplicates_by(|&word| &word.text).next() {
        return Err(word.diagnostic(format!("`{}` is given twice", word.text)));
    }
    Ok(Use {
        reference: clue.required_text("kind")?,
        cells: clue.get("cells").map(values::read_cells).transpose()?,
        arguments,
        channel: clue.choice("on", &Channel::NAMED)?,
    })
}

pub(crate) fn grid(written: &Datum) -> Result<Grid> {
    let arguments = Object::any(written, "the `args` of `sudoku`")?.only(&["size", "boxes", "at"])?;
    let side = length(arguments.require("size")?)?;
    let corner = arguments.get("at").map_or(Ok(Cell::new(0, 0)), corner)?;
    let mut grid = Grid::placed(side, corner, &written.span)?;
    let Some(boxes) = arguments.get("boxes") else { return Ok(grid) };
    let sides = object::list(boxes, "boxes").unwrap_or_default().iter().map(|side| length(side).ok());
    let shape = sides.collect_tuple().and_then(|(height, width)| height.zip(width));
    grid.boxes = shape.filter(|(height, width)| height * width == side);
    if grid.boxes.is_none() && !matches!(boxes.value, DatumValue::Null) {
        let message = format!("`boxes` must be null, or the height and the width of a box of {side} cells");
        return Err(boxes.span.diagnostic(message));
    }
    Ok(grid)
}

fn length(written: &Datum) -> Result<u16> {
    let longest = Board::LONGEST_SIDE;
    let length = object::whole(written).and_then(|whole| whole.try_into().ok());
    (length.filter(|length| (1..=longest).contains(length)))
        .ok_or_else(|| written.span.diagnostic(format!("this must be a whole number from 1 to {longest}")))
}

fn corner(written: &Datum) -> Result<Cell> {
    written.cell().map_or_else(|| parse_cell(&written.span, &object::text(written, "at")?.text), Ok)
}

pub(super) fn unknown(item: &Datum) -> Result<Unknown> {
    let unknown =
        Object::any(item, "an unknown")?.only(&["name", "witness", "type", "kind", "args", "keywords"])?;
    let shape = match unknown.text("type")? {
        Some(written) => {
            Object::any(item, "an unknown with a `type`")?.only(&["name", "witness", "type"])?;
            Shape::Typed(written)
        }
        None => match unknown.choice("kind", &IS_STRUCTURE)? {
            Some((true, _)) => Shape::Structure(rule(&unknown)?),
            Some((false, _)) => spare_cells(item)?,
            None => return Err(item.span.diagnostic("an unknown needs `type` or `kind`")),
        },
    };
    let (name, compared) = (unknown.required_text("name")?, !unknown.flag("witness")?);
    Ok(Unknown { name, compared, shape, span: item.span.clone() })
}

fn spare_cells(item: &Datum) -> Result<Shape> {
    let unknown = Object::any(item, "an unknown of `cells`")?.only(&["name", "witness", "kind", "args"])?;
    let arguments =
        Object::any(unknown.require("args")?, "the `args` of `cells`")?.only(&["rows", "cols", "at"])?;
    let (rows, columns) = (length(arguments.require("rows")?)?, length(arguments.require("cols")?)?);
    Ok(Shape::Cells { corner: corner(arguments.require("at")?)?, rows, columns })
}

pub(super) fn value_line(written: &Datum) -> Result<ValueLine> {
    let line = Object::any(written, "`value`")?.only(&["cell", "formula"])?;
    let (cell, formula) = (line.required_text("cell")?, line.required_text("formula")?);
    Ok(ValueLine { cell, formula, span: written.span.clone() })
}
