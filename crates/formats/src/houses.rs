//! The usual boards and their houses, for the readers of formats that only imply them.

use clausoku_language::puzzle::{Block, Board, Cell, Clue, Puzzle, Use};
use clausoku_language::source::Span;
use itertools::Itertools;

/// The kind that asserts the rows, columns and boxes.
pub(super) const SUDOKU: &str = "sudoku";

/// Whether the clue also lays out the board, so that a file cannot do without it.
pub fn lays_out_board(clue: &Clue) -> bool {
    clue.statement.kind() == SUDOKU
}

/// The height and the width of a box of `size` cells: as near to a square as can be, and no higher
/// than wide. A prime has none.
pub fn usual_boxes(size: u16) -> Option<(u16, u16)> {
    box_shape((size, size), size, 2)
}

/// The squarest box of `size` cells that tiles a rectangle, with no side under `shortest`. Wide comes before tall.
pub(super) fn box_shape((rows, columns): (u16, u16), size: u16, shortest: u16) -> Option<(u16, u16)> {
    let shorter_sides = (shortest..=size.isqrt()).rev().filter(|&side| size.is_multiple_of(side));
    let mut shapes = shorter_sides.flat_map(|side| [(side, size / side), (size / side, side)]);
    shapes.find(|&(height, width)| rows.is_multiple_of(height) && columns.is_multiple_of(width))
}

/// A block cut into smaller ones, all in reading order.
pub(super) fn tiles_of(block: Block, (rows, columns): (u16, u16)) -> Vec<Vec<Cell>> {
    let (top, left) = (block.corner.row() as u16, block.corner.column() as u16);
    let places = Block { corner: Cell::new(0, 0), rows: block.rows / rows, columns: block.columns / columns };
    let corners = places
        .cells()
        .map(|place| Cell::new(top + place.row() as u16 * rows, left + place.column() as u16 * columns));
    corners.map(|corner| Block { corner, rows, columns }.cells().collect()).collect()
}

/// The same of a rectangle that starts at the first cell.
pub(super) fn tiles((rows, columns): (u16, u16), shape: (u16, u16)) -> Vec<Vec<Cell>> {
    tiles_of(Block { corner: Cell::new(0, 0), rows, columns }, shape)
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
        let (height, width) = (last.row() as u16 + 1, last.column() as u16 + 1);
        let is_tile = |(index, region): (u16, &Vec<Cell>)| {
            let corner = Cell::new(index / height * height, index % height * width);
            region.iter().copied().eq(Block { corner, rows: height, columns: width }.cells())
        };
        height * width == side
            && board.regions.len() == usize::from(side)
            && (0..).zip(&board.regions).all(is_tile)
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
