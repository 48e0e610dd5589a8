//! The moves from one 9x9 grid to another. Each exchanges some pairs of cells, and counts only if
//! that leaves a valid grid. They are made for bands, and transposed for stacks.

use clausoku_language::puzzle::Cell;
use clausoku_language::source::Diagnostic;
use itertools::{Itertools, iproduct};

use super::grid::Grid;

/// A row and a column.
type Place = (u16, u16);

/// A change to a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// `band`, `stack`, `row`, `column`, `triplet`, `digit-1`, `digit-2` or `box`.
    pub kind: &'static str,
    /// Its kind and what it exchanges, as in `row:1,2` or `triplet:r123c1,r123c4`.
    pub name: String,
    exchanges: Vec<[Cell; 2]>,
}

/// A move within the bands: its kind there and for stacks, what it names, and the places that it exchanges.
type BandMove = ([&'static str; 2], Operands, Vec<[Place; 2]>);

enum Operands {
    Lines([u16; 2]),
    /// A band, and two of its boxes.
    Boxes(u16, [u16; 2]),
    /// Some rows of each of some columns.
    Cells(Vec<(Vec<u16>, u16)>),
}

impl Grid {
    /// Every move that applies.
    ///
    /// # Errors
    ///
    /// Unless it is a 9x9 with the usual boxes.
    pub fn moves(&self) -> Result<Vec<Move>, Diagnostic> {
        let board = &self.theory.board;
        let is_box = |region: &Vec<Cell>| {
            region.len() == 9 && region.iter().map(|cell| (cell.row() / 3, cell.column() / 3)).all_equal()
        };
        if (board.rows(), board.columns(), board.regions().len()) != (9, 9, 9)
            || !board.regions().iter().all(is_box)
        {
            return Err(Diagnostic::new("moves are defined for a 9x9 grid with the usual boxes"));
        }
        let mut moves = Vec::new();
        for is_transposed in [false, true] {
            let cell = |(row, column): Place| {
                if is_transposed { Cell::new(column, row) } else { Cell::new(row, column) }
            };
            for (kinds, operands, exchanges) in band_moves(&|place| self.answer.digits[&cell(place)]) {
                let kind = kinds[usize::from(is_transposed)];
                let name = format!("{kind}:{}", operands.text(is_transposed));
                let exchanges = exchanges.into_iter().map(|pair| pair.map(cell)).collect();
                moves.push(Move { kind, name, exchanges });
            }
        }
        moves.retain(|change| self.after(change).has_no_repeats());
        Ok(moves)
    }

    /// The grid after one of its own [moves](Self::moves).
    #[must_use]
    pub fn after(&self, change: &Move) -> Self {
        let mut next = self.clone();
        for (to, from) in change.exchanges.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            next.answer.digits.extend(self.answer.digits.get(&from).map(|&digit| (to, digit)));
        }
        next
    }

    fn has_no_repeats(&self) -> bool {
        let houses =
            |cell: &Cell| [cell.row(), 9 + cell.column(), 18 + cell.row() / 3 * 3 + cell.column() / 3];
        let digits = self.answer.digits.iter();
        digits.flat_map(|(cell, digit)| houses(cell).map(|house| (house, digit))).all_unique()
    }
}

impl Operands {
    fn text(&self, is_transposed: bool) -> String {
        match self {
            Self::Lines(lines) => lines.iter().map(|line| line + 1).join(","),
            Self::Boxes(band, boxes) => {
                let number = |stack| 1 + if is_transposed { 3 * stack + band } else { 3 * band + stack };
                boxes.iter().map(number).join(",")
            }
            Self::Cells(parts) => {
                let part = |(rows, column): &(Vec<u16>, u16)| {
                    let (rows, column) = (rows.iter().sorted().map(|row| row + 1).join(""), column + 1);
                    if is_transposed { format!("r{column}c{rows}") } else { format!("r{rows}c{column}") }
                };
                parts.iter().map(part).join(",")
            }
        }
    }
}

/// The moves of the right form, valid or not.
fn band_moves(digit: &dyn Fn(Place) -> i64) -> Vec<BandMove> {
    let three = |group: u16| 3 * group..3 * group + 3;
    let pairs = || (0..3).array_combinations::<2>();
    let mut band_moves = Vec::new();
    for [a, b] in pairs() {
        let exchanges =
            iproduct!(three(a).zip(three(b)), 0..9).map(|((a, b), column)| [(a, column), (b, column)]);
        band_moves.push((["band", "stack"], Operands::Lines([a, b]), exchanges.collect()));
    }
    for band in 0..3 {
        let across = |[x, y]: [u16; 2]| three(band).map(move |row| [(row, x), (row, y)]);
        for rows in three(band).array_combinations::<2>() {
            let exchanges = (0..9).map(|column| rows.map(|row| (row, column)));
            band_moves.push((["row", "column"], Operands::Lines(rows), exchanges.collect()));
        }
        for [a, b] in pairs() {
            let exchanges = three(a).zip(three(b)).flat_map(|columns| across(columns.into()));
            band_moves.push((["box"; 2], Operands::Boxes(band, [a, b]), exchanges.collect()));
            for (x, y) in iproduct!(three(a), three(b)) {
                let operands = Operands::Cells([x, y].map(|column| (three(band).collect(), column)).into());
                band_moves.push((["triplet"; 2], operands, across([x, y]).collect()));
            }
        }
        // A digit swap exchanges two cells of one triplet in each of two or three boxes.
        let within = |stack| {
            iproduct!(three(stack), three(band).array_combinations::<2>())
                .map(|(column, rows)| rows.map(|row| (row, column)))
        };
        for stacks in (0..3).powerset().filter(|stacks| stacks.len() > 1) {
            let choices = stacks.into_iter().map(|stack| within(stack).collect_vec());
            for exchanges in choices.multi_cartesian_product() {
                let counts = exchanges.iter().flatten().counts_by(|&place| digit(place));
                let kind = match counts.into_values().collect_vec()[..] {
                    [_, _] => "digit-1",
                    [2, 2, 2] => "digit-2",
                    _ => continue,
                };
                let cells =
                    exchanges.iter().map(|&[(first, column), (second, _)]| (vec![first, second], column));
                let operands = Operands::Cells(cells.collect());
                band_moves.push(([kind; 2], operands, exchanges));
            }
        }
    }
    band_moves
}
