//! The moves from one 9x9 grid to another. Each exchanges some pairs of cells, and counts only if
//! that leaves a valid grid. They are made for bands, and turned over for stacks.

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
struct Draft([&'static str; 2], Named, Vec<[Place; 2]>);

enum Named {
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
            region.len() == 9 && region.iter().map(|own| (own.row() / 3, own.column() / 3)).all_equal()
        };
        if (board.rows(), board.columns(), board.regions().len()) != (9, 9, 9)
            || !board.regions().iter().all(is_box)
        {
            return Err(Diagnostic::new("moves are defined for a 9x9 grid with the usual boxes"));
        }
        let mut moves = Vec::new();
        for is_turned in [false, true] {
            let cell = |(row, column): Place| {
                if is_turned { Cell::new(column, row) } else { Cell::new(row, column) }
            };
            for Draft(kinds, named, exchanges) in drafts(&|place| self.answer.digits[&cell(place)]) {
                let kind = kinds[usize::from(is_turned)];
                let name = format!("{kind}:{}", named.words(is_turned));
                moves.push(Move {
                    kind,
                    name,
                    exchanges: exchanges.into_iter().map(|pair| pair.map(cell)).collect(),
                });
            }
        }
        moves.retain(|own| self.after(own).has_no_repeats());
        Ok(moves)
    }

    /// The grid after one of its own [moves](Self::moves).
    #[must_use]
    pub fn after(&self, change: &Move) -> Self {
        let mut next = self.clone();
        for &[a, b] in &change.exchanges {
            next.answer.digits.extend(
                [(a, b), (b, a)]
                    .into_iter()
                    .filter_map(|(to, from)| Some((to, *self.answer.digits.get(&from)?))),
            );
        }
        next
    }

    fn has_no_repeats(&self) -> bool {
        let houses =
            |cell: &Cell| [cell.row(), 9 + cell.column(), 18 + cell.row() / 3 * 3 + cell.column() / 3];
        self.answer
            .digits
            .iter()
            .flat_map(|(cell, digit)| houses(cell).map(|house| (house, digit)))
            .all_unique()
    }
}

impl Named {
    fn words(&self, is_turned: bool) -> String {
        match self {
            Self::Lines(lines) => lines.iter().map(|own| own + 1).join(","),
            Self::Boxes(band, boxes) => {
                boxes.iter().map(|own| 1 + if is_turned { 3 * own + band } else { 3 * band + own }).join(",")
            }
            Self::Cells(parts) => {
                let part = |(rows, column): &(Vec<u16>, u16)| {
                    let (rows, column) = (rows.iter().sorted().map(|own| own + 1).join(""), column + 1);
                    if is_turned { format!("r{column}c{rows}") } else { format!("r{rows}c{column}") }
                };
                parts.iter().map(part).join(",")
            }
        }
    }
}

/// The moves of the right form, valid or not.
fn drafts(digit: &dyn Fn(Place) -> i64) -> Vec<Draft> {
    let three = |group: u16| 3 * group..3 * group + 3;
    let pairs = || (0..3).array_combinations::<2>();
    let mut drafts = Vec::new();
    for [a, b] in pairs() {
        let exchanges =
            iproduct!(three(a).zip(three(b)), 0..9).map(|((a, b), column)| [(a, column), (b, column)]);
        drafts.push(Draft(["band", "stack"], Named::Lines([a, b]), exchanges.collect()));
    }
    for band in 0..3 {
        let across = |[x, y]: [u16; 2]| three(band).map(move |row| [(row, x), (row, y)]);
        for rows in three(band).array_combinations::<2>() {
            drafts.push(Draft(
                ["row", "column"],
                Named::Lines(rows),
                (0..9).map(|column| rows.map(|row| (row, column))).collect(),
            ));
        }
        for [a, b] in pairs() {
            drafts.push(Draft(
                ["box"; 2],
                Named::Boxes(band, [a, b]),
                three(a).zip(three(b)).flat_map(|own| across(own.into())).collect(),
            ));
            for (x, y) in iproduct!(three(a), three(b)) {
                let named = Named::Cells([x, y].map(|column| (three(band).collect(), column)).into());
                drafts.push(Draft(["triplet"; 2], named, across([x, y]).collect()));
            }
        }
        // A digit swap exchanges two cells of one triplet in each of two or three boxes.
        let within = |stack| {
            iproduct!(three(stack), three(band).array_combinations::<2>())
                .map(|(column, rows)| rows.map(|row| (row, column)))
        };
        for stacks in (0..3).powerset().filter(|stacks| stacks.len() > 1) {
            for exchanges in
                stacks.into_iter().map(|stack| within(stack).collect_vec()).multi_cartesian_product()
            {
                let kind = match exchanges
                    .iter()
                    .flatten()
                    .map(|&place| digit(place))
                    .sorted()
                    .dedup_with_count()
                    .map(|own| own.0)
                    .collect_vec()[..]
                {
                    [_, _] => "digit-1",
                    [2, 2, 2] => "digit-2",
                    _ => continue,
                };
                let named = Named::Cells(exchanges.iter().map(|[a, b]| (vec![a.0, b.0], a.1)).collect());
                drafts.push(Draft([kind; 2], named, exchanges));
            }
        }
    }
    drafts
}
