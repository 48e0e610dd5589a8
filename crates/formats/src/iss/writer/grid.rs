//! The shape of the grid, its houses and its extra cells, and what ISS calls each cell.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use clausoku_language::puzzle::{Block, Board, Cell, Puzzle, Shape};
use itertools::Itertools;

use super::arguments::refusal;
use crate::houses::{box_shape, rows_and_columns, tiles};
use crate::iss::layout::cell_name;
use crate::results::{Result, ensure};

const LONGEST_SIDE: u16 = 16;

pub(super) struct Grid<'a> {
    pub board: &'a Board,
    pub digits: RangeInclusive<i64>,
    /// Whether no digit repeats in a row or a column, which many constraints need.
    pub is_sudoku: bool,
    /// The boxes or the pieces, as ISS is told of them.
    pub regions: Vec<Vec<Cell>>,
    /// The name of the partition that is a chaos construction, and the size of its parts.
    pub chaos: Option<(&'a str, i64)>,
    usual_boxes: Vec<Vec<Cell>>,
    /// The other groups whose digits differ.
    groups: BTreeSet<Vec<Cell>>,
    spare: Vec<Block>,
}

impl<'a> Grid<'a> {
    /// In each of the `groups`, digits differ.
    pub fn new(puzzle: &'a Puzzle, groups: Vec<Vec<Cell>>, chaos: Option<(&'a str, i64)>) -> Result<Self> {
        let (board, size) = (&puzzle.board, (puzzle.board.rows, puzzle.board.columns));
        let (side, count) = (size.0.max(size.1), board.symbols.len());
        let digits = board.symbols[0]..=board.symbols[count - 1];
        let fits = side.max(count as u16) <= LONGEST_SIDE && !board.active.contains(&false);
        let what = "this board: it has one rectangle of up to 16x16, with up to 16 digits from 0 or 1";
        ensure!(
            fits && matches!(digits.start(), 0 | 1) && digits.clone().eq(board.symbols.iter().copied()),
            refusal(&puzzle.span.first_line(), what)
        );
        let mut spare = Vec::new();
        for unknown in &puzzle.unknowns {
            match unknown.shape {
                Shape::Cells { corner, rows, columns } if unknown.compared => {
                    spare.push(Block { corner, rows, columns })
                }
                _ if unknown.compared && chaos.is_some_and(|(name, _)| name == unknown.name.text) => {}
                _ => return Err(refusal(&unknown.span, &format!("the unknown `{}`", unknown.name.text))),
            }
        }
        let sorted = groups.into_iter().map(|group| group.into_iter().sorted().collect_vec());
        let mut groups: BTreeSet<_> = sorted.filter(|group| group.len() > 1).collect();
        let has_all = |all: &[Vec<Cell>]| all.iter().all(|group| group.len() < 2 || groups.contains(group));
        let lines = rows_and_columns(size);
        let is_sudoku = has_all(&lines) && count >= side.into();
        let usual_boxes = box_shape(size, side, 2).map_or_else(Vec::new, |shape| tiles(size, shape));
        let is_piece = |group: &&Vec<Cell>| {
            group.len() == usize::from(side)
                && !lines.contains(group)
                && group.iter().all(|&cell| board.contains(cell))
        };
        let pieces = groups.iter().filter(is_piece).cloned().collect_vec();
        let covers = |all: &Vec<Vec<Cell>>| {
            all.iter().all(|piece| is_piece(&piece))
                && has_all(all)
                && all.concat().into_iter().sorted().eq(board.cells())
        };
        let mut choices = [usual_boxes.clone(), board.regions.clone(), pieces].into_iter();
        let regions =
            choices.find(|regions| is_sudoku && chaos.is_none() && covers(regions)).unwrap_or_default();
        if is_sudoku {
            groups.retain(|group| !lines.contains(group) && !regions.contains(group));
        }
        Ok(Self { board, digits, is_sudoku, regions, chaos, usual_boxes, groups, spare })
    }

    pub fn is_square(&self) -> bool {
        self.board.rows == self.board.columns
    }

    pub fn name(&self, cell: Cell) -> String {
        let within =
            |(index, block): (usize, &Block)| Some((index, block.cells().position(|own| own == cell)?));
        match self.spare.iter().enumerate().find_map(within) {
            None => cell_name(cell.row(), cell.column()),
            Some((index, _)) if self.spare[index].cells().count() == 1 => format!("V{}", prefix(index)),
            Some((index, place)) => format!("V{}{}", prefix(index), place + 1),
        }
    }

    /// As the last arguments of a constraint.
    pub fn names(&self, cells: &[Cell]) -> String {
        cells.iter().map(|&cell| format!("~{}", self.name(cell))).collect()
    }

    /// What ISS calls these cells, if they are the grid or a group that it lays out as we do.
    pub fn group_name(&self, cells: &[Cell]) -> Option<String> {
        let is_group =
            |block: &Block| block.columns <= LONGEST_SIDE && block.cells().eq(cells.iter().copied());
        let group = self.spare.iter().position(is_group).map(|index| format!("V{}", prefix(index)));
        self.board.cells().eq(cells.iter().copied()).then(String::new).or(group)
    }

    pub fn declarations(&self) -> String {
        let (Board { rows, columns, .. }, (low, high)) = (self.board, self.digits.clone().into_inner());
        let mut text = match (self.is_sudoku, (low, high) == (1, (*rows.max(columns)).into())) {
            (true, true) => format!(".Shape~{rows}x{columns}"),
            (true, false) => format!(".Shape~{rows}x{columns}~{low}-{high}"),
            (false, _) => format!(".Shape~{rows}x{columns}~{low}-{high}~Raw"),
        };
        for (index, &Block { rows, columns, .. }) in self.spare.iter().enumerate() {
            let size = if columns <= LONGEST_SIDE {
                format!("{rows}x{columns}")
            } else {
                (rows * columns).to_string()
            };
            text += &format!(".Var~{}~~{size}", prefix(index));
        }
        if let Some((_, size)) = self.chaos {
            text += &format!(".RegionSize~{size}.NoBoxes.ChaosConstruction");
        } else if self.is_sudoku && self.regions != self.usual_boxes {
            text += ".NoBoxes";
            if !self.regions.is_empty() {
                let piece = |cell| self.regions.iter().position(|region| region.contains(&cell));
                let labels = self.board.cells().filter_map(|cell| char::from_digit(piece(cell)? as u32, 36));
                text += &format!(".Jigsaw~{}", String::from_iter(labels));
            }
        }
        text + &self.groups.iter().map(|group| format!(".AllDifferent{}", self.names(group))).join("")
    }
}

/// `A` to `Z`, and then `ZA`.
fn prefix(index: usize) -> String {
    format!("{}{}", "Z".repeat(index / 26), char::from(b'A' + (index % 26) as u8))
}
