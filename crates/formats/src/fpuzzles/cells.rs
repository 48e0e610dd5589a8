//! The names of cells, such as `R2C5`. Those of outside clues have row or column 0, or one past the size.

use clausoku_language::puzzle::{Board, Cell};
use clausoku_language::source::Span;

use crate::editors::geometry::Place;
use crate::json_tree::Json;
use crate::results::Result;

pub(super) fn place(name: &Json) -> Result<Place> {
    place_named(name.text(), &name.span)
}

pub(super) fn cell(board: &Board, name: &Json) -> Result<Cell> {
    cell_named(board, name.text(), &name.span)
}

pub(super) fn cells(board: &Board, names: &Json) -> Result<Vec<Cell>> {
    names.each(|name| cell(board, name))
}

/// A list of names, or a string of them as SudokuPad has it, such as `r1c1r1c2`.
pub(super) fn run_together(board: &Board, names: &Json) -> Result<Vec<Cell>> {
    if names.items().is_ok() {
        return cells(board, names);
    }
    let tails = names.text().split(['r', 'R', ',', ' ']).filter(|tail| !tail.is_empty());
    tails.map(|tail| cell_named(board, &format!("R{tail}"), &names.span)).collect()
}

fn place_named(name: &str, span: &Span) -> Result<Place> {
    let index = |digits: &str| digits.parse::<i16>().ok().map(|number| i64::from(number) - 1);
    let parts = name.trim().strip_prefix(['R', 'r']).and_then(|rest| rest.split_once(['C', 'c']));
    parts
        .and_then(|(row, column)| index(row).zip(index(column)))
        .ok_or_else(|| span.diagnostic("expected a cell such as `R1C1` here"))
}

fn cell_named(board: &Board, name: &str, span: &Span) -> Result<Cell> {
    let (row, column) = place_named(name, span)?;
    board.cell_at(row, column).ok_or_else(|| span.diagnostic(format!("{name} is not on the board")))
}
