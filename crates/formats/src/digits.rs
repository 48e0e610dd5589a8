//! Cells and digits as every format writes them, checked against a board.

use clausoku_language::puzzle::{Board, Cell};
use clausoku_language::source::{Diagnostic, Span};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::results::{Result, ensure};

/// The cell that `name` names. It was written at `written`, perhaps in quotes.
pub(super) fn parse_cell(written: &Span, name: &str) -> Result<Cell> {
    Cell::parse(name).ok_or_else(|| {
        written
            .diagnostic(format!("`{name}` is not a cell"))
            .with_hint("write a cell such as `r2c5`; rows and columns count from 1")
    })
}

pub(super) fn parse_cell_on(board: &Board, written: &Span, name: &str) -> Result<Cell> {
    check_on(board, written, parse_cell(written, name)?)
}

pub(super) fn check_on(board: &Board, written: &Span, cell: Cell) -> Result<Cell> {
    let reason = || match board.encloses(cell) {
        true => "it is in no `sudoku` grid, or not among the `activeCells`".into(),
        false => format!("the board has {} rows and {} columns", board.rows(), board.columns()),
    };
    ensure!(board.contains(cell), off_board(written, cell).with_hint(reason()));
    Ok(cell)
}

pub(super) fn off_board(written: &Span, cell: Cell) -> Diagnostic {
    written.diagnostic(format!("{cell} is not on the board"))
}

pub(super) fn parse_symbol(board: &Board, written: &Span, text: &str) -> Result<i64> {
    text.parse().ok().filter(|digit| board.symbols.contains(digit)).ok_or_else(|| {
        written
            .diagnostic(format!("`{text}` is not a symbol of this board"))
            .with_hint(format!("its symbols are {}", board.symbols.iter().format(", ")))
    })
}

/// One `r2c5=7`, with the right-hand side still unread.
pub(super) struct Assignment<'a> {
    pub cell: Cell,
    pub value: &'a str,
    pub span: Span,
}

/// The assignments in `text`, separated by spaces or commas, at most one a cell.
/// `locate` finds where a slice of `text` was written.
pub(super) fn parse_assignments<'a>(
    board: &Board,
    text: &'a str,
    locate: impl Fn(&str) -> Span,
) -> Result<Vec<Assignment<'a>>> {
    let mut seen = FxHashSet::default();
    let items = text.split(|next: char| next.is_whitespace() || next == ',').filter(|item| !item.is_empty());
    let assignment = |item: &'a str| {
        let span = locate(item);
        let Some((name, value)) = item.split_once('=').filter(|(_, value)| !value.is_empty()) else {
            let error = span.diagnostic(format!("`{item}` is not a cell and what it holds"));
            return Err(error.with_hint("write items such as `r2c5=7`, with no spaces inside"));
        };
        let cell = parse_cell_on(board, &span, name)?;
        ensure!(seen.insert(cell), span, "{cell} is given twice");
        Ok(Assignment { cell, value, span })
    };
    items.map(assignment).collect()
}
