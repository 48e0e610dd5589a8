//! SudokuMaker gives a number to each cell, edge, corner and place beside the board, row by row.

use clausoku_language::puzzle::{Block, Board, Cell};
use itertools::iproduct;

use crate::editors::Edge;
use crate::editors::geometry::{self, Place};
use crate::houses::{box_shape, tiles, tiles_of};
use crate::json_tree::Json;
use crate::results::Result;

/// The row and the column of a number, in a table that is `extra` columns wider than the board.
fn place(board: &Board, json: &Json, extra: i64) -> Result<Place> {
    let (number, width) = (json.integer()?, i64::from(board.columns) + extra);
    Ok((number.div_euclid(width), number.rem_euclid(width)))
}

pub(super) fn cells(board: &Board, list: &Json) -> Result<Vec<Cell>> {
    let cell = |json: &Json| {
        let (row, column) = place(board, json, 0)?;
        board.cell_at(row, column).ok_or_else(|| json.expected("the number of a cell of the board"))
    };
    list.each(cell)
}

/// The same of the list under `key`, which may be absent.
pub(super) fn cells_under(board: &Board, json: &Json, key: &str) -> Result<Vec<Cell>> {
    json.get(key).map_or(Ok(vec![]), |list| cells(board, list))
}

/// Rows of left sides alternate with rows of bottom sides.
pub(super) fn edge(board: &Board, json: &Json) -> Result<Edge> {
    let (half_row, column) = place(board, json, 0)?;
    let row = half_row.div_euclid(2);
    let other =
        if half_row % 2 == 0 { board.cell_at(row, column - 1) } else { board.cell_at(row + 1, column) };
    let edge = board.cell_at(row, column).zip(other).map(|(a, b)| geometry::edge(a, b));
    edge.ok_or_else(|| json.expected("the number of an edge between two cells"))
}

/// The cells that touch a corner.
pub(super) fn corner(board: &Board, json: &Json) -> Result<Vec<Cell>> {
    let (row, column) = place(board, json, 1)?;
    let around = iproduct!(row - 1..=row, column - 1..=column);
    let cells: Vec<Cell> = around.filter_map(|(row, column)| board.cell_at(row, column)).collect();
    if cells.is_empty() { Err(json.expected("the number of a corner of a cell")) } else { Ok(cells) }
}

/// The cells that an outside clue looks at. A `diagonal` of 1 rises to the right, and one of -1 falls.
pub(super) fn ray(board: &Board, clue: &Json, diagonal: Option<&Json>) -> Result<Vec<Cell>> {
    let number = clue.require("outerCell")?;
    let (row, column) = place(board, number, 2)?;
    let from = (row - 1, column - 1);
    let inwards = geometry::inwards(board, from)
        .ok_or_else(|| number.expected("the number of a place beside the board"))?;
    let step = match (inwards, diagonal) {
        (step, None) => step,
        (_, Some(slope)) if slope.integer()?.abs() != 1 => return Err(slope.expected("1 or -1")),
        ((0, right), Some(slope)) => (-right * slope.integer()?, right),
        ((down, _), Some(slope)) => (down, -down * slope.integer()?),
    };
    let cells = geometry::ray(board, from, step);
    if cells.is_empty() { Err(clue.span.diagnostic("it points at no cell")) } else { Ok(cells) }
}

/// A cell with a negative label is in no region.
pub(super) fn regions(board: &Board, entry: &Json) -> Result<Vec<Vec<Cell>>> {
    let Some(list) = entry.get("regions") else { return Ok(usual_regions(board)) };
    let labels: Vec<i64> = list.each(Json::integer)?;
    if !labels.is_empty() && labels.len() != board.active.len() {
        return Err(list.expected(&format!("a region for each of {} cells", board.active.len())));
    }
    Ok(geometry::regions(labels.into_iter().zip(board.places()).filter(|&(label, _)| label >= 0)))
}

/// The squarest boxes that hold each digit and tile the board, if there are at most nine. Failing
/// that, the rows of a small square.
fn usual_regions(board: &Board) -> Vec<Vec<Cell>> {
    let (size @ (rows, columns), digits) = ((board.rows, board.columns), board.symbols.len() as u16);
    let boxes = box_shape(size, digits, 1).filter(|_| rows * columns / digits <= 9);
    let shape = boxes.or((rows == columns && rows <= 9).then_some((1, columns)));
    shape.map_or(vec![], |shape| tiles(size, shape))
}

/// The rows and the columns of a rectangle of cells.
pub(super) fn area_lines(board: &Board, area: &Json) -> Result<Vec<Vec<Cell>>> {
    let range = |start, length, side: u16| {
        let start = area.require(start)?.within(0..=i64::from(side) - 1, "a place")?;
        let length = area.require(length)?.within(1..=i64::from(side) - start, "a length")?;
        Result::<_>::Ok((start as u16, length as u16))
    };
    let ((top, rows), (left, columns)) =
        (range("y", "height", board.rows)?, range("x", "width", board.columns)?);
    let block = Block { corner: Cell::new(top, left), rows, columns };
    Ok([(1, columns), (rows, 1)].map(|shape| tiles_of(block, shape)).concat())
}
