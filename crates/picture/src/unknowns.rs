//! Reads the values of declared unknowns as cells, groups of cells and regions.

use clausoku_language::puzzle::{Answer, Board, Cell, Puzzle, Shape, Unknown, Use, Value};

pub(super) fn value_of<'a>(unknown: &Unknown, answer: &'a Answer) -> Option<&'a Value> {
    answer.unknowns.get(&unknown.name.text).or_else(|| answer.hidden.get(&unknown.name.text))
}

/// The unknown whose parts the grid's borders show: the first partition, if the board has no regions.
pub(super) fn drawn_partition<'a>(puzzle: &'a Puzzle, answer: &Answer) -> Option<(&'a str, Vec<Vec<Cell>>)> {
    let is_partition =
        |unknown: &&Unknown| matches!(&unknown.shape, Shape::Structure(rule) if is_partition(rule));
    let unknown = puzzle.unknowns.iter().find(is_partition).filter(|_| puzzle.board.regions.is_empty())?;
    let parts = groups(value_of(unknown, answer)?, &puzzle.board)?;
    Some((&unknown.name.text, parts))
}

pub(super) fn is_partition(structure: &Use) -> bool {
    structure.reference.text == "partition"
}

pub(super) fn cells(value: &Value, board: &Board) -> Option<Vec<Cell>> {
    let cell = |item: &Value| match item {
        Value::Cell(cell) if board.has_digit(*cell) => Some(*cell),
        _ => None,
    };
    value.items()?.iter().map(cell).collect()
}

pub(super) fn groups(value: &Value, board: &Board) -> Option<Vec<Vec<Cell>>> {
    value.items()?.iter().map(|group| cells(group, board)).collect()
}
