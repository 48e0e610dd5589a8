//! The usual boards and their houses, for the readers of formats that only imply them.

use clausoku_language::puzzle::{Board, Cell, Clue, Puzzle, Use};
use clausoku_language::source::Span;
use itertools::{Itertools, iproduct};

/// The kind that asserts the rows, columns and boxes.
pub(super) const SUDOKU: &str = "sudoku";

/// Whether the clue also lays out the board, so that a file cannot do without it.
pub fn lays_out_board(clue: &Clue) -> bool {
    clue.statement.kind() == SUDOKU
}

/// The height and the width of a box of `size` cells: as near to a square as can be, and no higher
/// than wide. A prime has none.
pub fn usual_boxes(size: u16) -> Option<(u16, u16)> {
    (2..=size.isqrt()).rev().find(|&height| size.is_multiple_of(height)).map(|height| (height, size / height))
}

/// A rectangle cut into smaller ones, all in reading order.
pub(super) fn tiles((rows, columns): (u16, u16), (height, width): (u16, u16)) -> Vec<Vec<Cell>> {
    let tile = |(band, stack): (u16, u16)| {
        let cell = |place: u16| Cell::new(band * height + place / width, stack * width + place % width);
        (0..height * width).map(cell).collect()
    };
    iproduct!(0..rows / height, 0..columns / width).map(tile).collect()
}

/// The rows of a rectangle, and then its columns.
pub(super) fn rows_and_columns(size @ (rows, columns): (u16, u16)) -> Vec<Vec<Cell>> {
    [tiles(size, (1, columns)), tiles(size, (rows, 1))].concat()
}

/// The rows, the columns and the regions, with any places that the board leaves out.
pub(super) fn houses(board: &Board) -> Vec<Vec<Cell>> {
    [rows_and_columns((board.rows, board.columns)), board.regions.clone()].concat()
}

/// A square with the symbols from 1 and the usual boxes.
pub fn usual_board(side: u16) -> Board {
    let regions = usual_boxes(side).map_or_else(Vec::new, |shape| tiles((side, side), shape));
    Board { regions, ..Board::rectangle(side, side, (1..=side.into()).collect()) }
}

/// Whether one `sudoku` line can declare this board.
fn is_one_grid(board: &Board) -> bool {
    let side = board.rows;
    let ends_first_box = |last: &Cell| {
        let shape = (last.row() as u16 + 1, last.column() as u16 + 1);
        shape.0 * shape.1 == side && board.regions == tiles((side, side), shape)
    };
    board.is_full_square() && board.regions.first().and_then(|first| first.last()).is_none_or(ends_first_box)
}

/// Says that no digit repeats in a row, a column or a region of the puzzle's board.
pub(super) fn assert_houses(puzzle: &mut Puzzle, span: &Span) {
    let board = &puzzle.board;
    if is_one_grid(board) {
        return puzzle.assert(Use::new(SUDOKU, span));
    }
    let on_board = |house: Vec<Cell>| house.into_iter().filter(|&cell| board.contains(cell)).collect_vec();
    for house in houses(board).into_iter().map(on_board).filter(|house| house.len() > 1).collect_vec() {
        puzzle.assert(Use::new("unique", span).on(&house));
    }
}
