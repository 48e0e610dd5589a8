//! The board that a string implies, and where its groups of extra cells lie beside it.

use std::ops::RangeInclusive;

use clausoku_language::puzzle::{Board, Cell};
use clausoku_language::source::Span;
use itertools::Itertools;

use super::tree::Node;
use crate::houses::{box_shape, tiles};
use crate::results::{Result, ensure};

const LONGEST_SIDE: u16 = 16;
const MOST_CELLS: usize = 1000;

/// The group that is the grid itself.
pub(super) const GRID: usize = 0;

/// The name of the group that labels the regions of a chaos construction.
pub(super) const LABELS: &str = "CC";

/// A little grid of cells, whose last row may be short.
pub(super) struct Group {
    pub name: String,
    pub count: u16,
    pub columns: u16,
    pub corner: Cell,
    /// The width of its spare cells: `columns`, unless that would make them too tall.
    pub width: u16,
    pub span: Span,
}

/// A cell, by its group and its place there in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Place {
    pub group: usize,
    pub index: u16,
}

pub(super) struct Layout {
    pub rows: u16,
    pub columns: u16,
    pub digits: RangeInclusive<i64>,
    /// False where rows, columns and boxes assert nothing.
    pub is_sudoku: bool,
    pub stated_region_size: Option<u16>,
    pub boxes: Vec<Vec<Cell>>,
    pub pieces: Vec<Vec<Cell>>,
    pub groups: Vec<Group>,
}

/// What ISS calls a cell: one character for the row, and one for the column.
pub(super) fn cell_name(row: usize, column: usize) -> String {
    let character = |line: usize| char::from_digit(line as u32 + 1, 17).unwrap_or('?');
    format!("R{}C{}", character(row), character(column))
}

pub(super) fn is_label(name: &str) -> bool {
    name.starts_with(LABELS)
}

pub(super) fn are_distinct(cells: &[Cell]) -> bool {
    const FEW: usize = 16;
    match cells.len() {
        ..=FEW => (1..cells.len()).all(|place| !cells[..place].contains(&cells[place])),
        _ => cells.iter().sorted_unstable().tuple_windows().all(|(a, b)| a != b),
    }
}

pub(super) fn size(text: &str) -> Option<(u16, u16)> {
    let (rows, columns) = text.split_once('x')?;
    rows.parse().ok().zip(columns.parse().ok()).filter(|&(rows, columns)| rows > 0 && columns > 0)
}

type Shape = (u16, u16, RangeInclusive<i64>, bool);

fn shape(node: &Node) -> Result<Shape> {
    let (rows, columns) = size(node.argument(0))
        .filter(|&(rows, columns)| rows.max(columns) <= LONGEST_SIDE)
        .ok_or_else(|| node.error("needs a size from 1x1 to 16x16"))?;
    let is_sudoku = match node.arguments.get(2..).unwrap_or_default() {
        [] | ["" | "Sudoku"] => true,
        ["Raw"] => false,
        _ => return Err(node.error("may end only with `Raw` or `Sudoku`")),
    };
    let (side, range) = (i64::from(rows.max(columns)), node.argument(1));
    let (low, high) = range.split_once('-').unwrap_or(("1", range));
    let high = if range.is_empty() { Some(side) } else { high.parse::<u8>().ok().map(i64::from) };
    let allowed = if is_sudoku { side } else { 1 }..=LONGEST_SIDE.into();
    let (low, high) = (low.parse().ok().zip(high))
        .filter(|(low, high)| matches!(low, 0 | 1) && allowed.contains(&(high - low + 1)))
        .ok_or_else(|| node.error(format_args!("needs {} to 16 values, from 0 or 1", allowed.start())))?;
    Ok((rows, columns, low..=high, is_sudoku))
}

impl Layout {
    pub fn new(nodes: &[Node], span: &Span) -> Result<Self> {
        let named = |name: &'static str| nodes.iter().filter(move |node| node.name == name);
        let (rows, columns, digits, is_sudoku) =
            named("Shape").next().map_or(Ok((9, 9, 1..=9, true)), shape)?;
        for other in named("Shape") {
            let is_same = shape(other)? == (rows, columns, digits.clone(), is_sudoku);
            ensure!(is_same, other.error("differs from an earlier one"));
        }
        let region_size = |node: &Node| {
            let size = node.argument(0).parse().ok().filter(|size| (1..=rows * columns).contains(size));
            size.ok_or_else(|| node.error("needs a number of cells that the grid has"))
        };
        let stated_region_size = named("RegionSize").next().map(region_size).transpose()?;
        let (count, corner) = (rows * columns, Cell::new(0, 0));
        let groups =
            vec![Group { name: String::new(), count, columns, corner, width: columns, span: span.clone() }];
        let (boxes, pieces) = Default::default();
        let mut layout = Self { rows, columns, digits, is_sudoku, stated_region_size, boxes, pieces, groups };
        if is_sudoku && named("NoBoxes").next().is_none() {
            layout.boxes = layout.usual_boxes();
        }
        for node in nodes {
            match node.name {
                "Jigsaw" => layout.add_pieces(node)?,
                "Var" => layout.add_variables(node)?,
                "ChaosConstruction" => layout.add_group(LABELS, count, columns, node)?,
                "Doppelganger" => layout.add_missing_digits(node)?,
                _ => {}
            }
        }
        Ok(layout)
    }

    pub fn digit_count(&self) -> u16 {
        self.digits.clone().count() as u16
    }

    pub fn region_size(&self) -> u16 {
        self.stated_region_size.unwrap_or(self.rows.max(self.columns))
    }

    /// The height and the width of the squarest box of `size` cells that tiles the grid.
    pub fn box_shape(&self, size: u16) -> Option<(u16, u16)> {
        box_shape((self.rows, self.columns), size, 2)
    }

    /// The boxes, even if `NoBoxes` drops them.
    pub fn usual_boxes(&self) -> Vec<Vec<Cell>> {
        self.box_shape(self.region_size()).map_or_else(Vec::new, |shape| self.tiles(shape))
    }

    pub fn tiles(&self, shape: (u16, u16)) -> Vec<Vec<Cell>> {
        tiles((self.rows, self.columns), shape)
    }

    /// What a region-sum line goes by.
    pub fn regions(&self) -> &[Vec<Cell>] {
        if self.boxes.is_empty() { &self.pieces } else { &self.boxes }
    }

    pub fn board(&self) -> Board {
        let are_disjoint = !self.boxes.is_empty() || are_distinct(&self.pieces.concat());
        let regions = if are_disjoint { self.regions().to_vec() } else { vec![] };
        Board { regions, ..Board::rectangle(self.rows, self.columns, self.digits.clone().collect()) }
    }

    fn add_pieces(&mut self, node: &Node) -> Result<()> {
        const MOST_PIECES: usize = 1000;
        let (labels, count) = (node.arguments.last().copied().unwrap_or_default(), self.groups[GRID].count);
        if labels.chars().count() != usize::from(count) || node.arguments.len() > 2 {
            return Err(node.error(format_args!("needs one character for each of the {count} cells")));
        }
        let by_label = labels.chars().zip(self.cells_of(GRID)).into_group_map();
        if by_label.len() == 1 {
            return Ok(());
        }
        let sizes = self.rows.max(self.columns)..=self.digit_count();
        let (pieces, rest): (Vec<_>, Vec<_>) =
            by_label.into_values().sorted().partition(|piece| sizes.contains(&(piece.len() as u16)));
        if rest.len() > 1 || pieces.iter().any(|piece| piece.len() != usize::from(self.region_size())) {
            return Err(node.error(format_args!("needs pieces of {} cells", self.region_size())));
        }
        self.pieces.extend(pieces.into_iter().filter(|piece| !self.pieces.contains(piece)).collect_vec());
        if self.pieces.len() > MOST_PIECES {
            return Err(node.error(format_args!("is past the limit of {MOST_PIECES} pieces")));
        }
        Ok(())
    }

    fn add_variables(&mut self, node: &Node) -> Result<()> {
        let (prefix, written) = (node.argument(0), node.argument(2));
        if prefix.is_empty() || !prefix.bytes().all(|byte| byte.is_ascii_uppercase()) {
            return Err(node.error("needs a prefix of capital letters"));
        }
        let (count, columns) = match (size(written), written.parse()) {
            (Some((rows, columns @ ..=LONGEST_SIDE)), _) => (rows.saturating_mul(columns), columns),
            (_, Ok(count @ 1..)) => (count, self.columns),
            _ if written.is_empty() => (1, 1),
            _ => return Err(node.error("needs a number of cells, or a size that is at most 16 wide")),
        };
        self.add_group(&format!("V{prefix}"), count, columns, node)
    }

    fn add_missing_digits(&mut self, node: &Node) -> Result<()> {
        let side = self.rows;
        if self.columns != side || self.digits != (0..=side.into()) || self.region_size() != side {
            return Err(node.error("needs a square grid of side N with the values 0 to N"));
        }
        let boxes = self.box_shape(side).map(|(_, width)| ("DGB", side, width));
        let mut groups = [("DGZ", 1, 1), ("DGR", side, side), ("DGC", side, side)].into_iter().chain(boxes);
        groups.try_for_each(|(name, count, columns)| self.add_group(name, count, columns, node))
    }

    /// Groups are stacked to the right of the grid, in as many stacks as they need.
    fn add_group(&mut self, name: &str, count: u16, columns: u16, node: &Node) -> Result<()> {
        let total: usize = self.groups.iter().map(|group| usize::from(group.count)).sum();
        if total + usize::from(count) > MOST_CELLS {
            return Err(node.error(format_args!("is past the limit of {MOST_CELLS} cells")));
        }
        let columns = columns.min(count);
        let width = columns.max(count.div_ceil(Board::LONGEST_SIDE));
        let last = &self.groups[self.groups.len() - 1];
        let below = last.corner.row() as u16 + last.rows() + 1;
        let corner = if self.groups.len() > 1 && below + count.div_ceil(width) <= Board::LONGEST_SIDE {
            Cell::new(below, last.corner.column() as u16)
        } else {
            let ends = self.groups.iter().map(|group| group.corner.column() as u16 + group.width);
            Cell::new(0, ends.max().unwrap_or(0) + 1)
        };
        if corner.column() as u16 + width > Board::LONGEST_SIDE {
            return Err(node.error("has no room: the grid and all extra cells must fit in 100x100"));
        }
        let (name, span) = (name.into(), node.span.clone());
        self.groups.push(Group { name, count, columns, corner, width, span });
        Ok(())
    }

    pub fn group(&self, name: &str) -> Option<usize> {
        self.groups.iter().position(|group| group.name == name)
    }

    /// The group of label cells, if this is a chaos construction.
    pub fn labels(&self) -> Option<usize> {
        self.group(LABELS)
    }

    pub fn find(&self, name: &str) -> Option<Place> {
        if let &[b'R' | b'r', row, b'C' | b'c', column] = name.as_bytes() {
            let line = |byte: u8| Some(i64::from(char::from(byte).to_digit(17)?) - 1);
            return self.at(GRID, (line(row)?, line(column)?));
        }
        let prefix = name.trim_end_matches(|character: char| character.is_ascii_digit());
        let group = self.group(prefix).filter(|&group| group != GRID)?;
        let index = match (self.groups[group].count, &name[prefix.len()..]) {
            (1, number) => number.is_empty().then_some(0)?,
            (count, number) => number.parse::<u16>().ok().filter(|number| (1..=count).contains(number))? - 1,
        };
        Some(Place { group, index })
    }

    /// Its row and its column within its group.
    pub fn position(&self, place: Place) -> (i64, i64) {
        let columns = self.groups[place.group].columns;
        ((place.index / columns).into(), (place.index % columns).into())
    }

    pub fn at(&self, group: usize, (row, column): (i64, i64)) -> Option<Place> {
        let (count, columns) = (i64::from(self.groups[group].count), i64::from(self.groups[group].columns));
        let index = row * columns + column;
        ((0..columns).contains(&column) && (0..count).contains(&index))
            .then_some(Place { group, index: index as u16 })
    }

    pub fn moved(&self, place: Place, (down, right): (i64, i64)) -> Option<Place> {
        let (row, column) = self.position(place);
        self.at(place.group, (row + down, column + right))
    }

    /// From `place` to the edge of its group.
    pub fn ray(&self, place: Place, step: (i64, i64)) -> Vec<Place> {
        std::iter::successors(Some(place), |&place| self.moved(place, step)).collect()
    }

    pub fn cell(&self, place: Place) -> Cell {
        self.groups[place.group].cell(place.index)
    }

    pub fn cells(&self, places: &[Place]) -> Vec<Cell> {
        places.iter().map(|&place| self.cell(place)).collect()
    }

    pub fn cells_of(&self, group: usize) -> Vec<Cell> {
        (0..self.groups[group].count).map(|index| self.groups[group].cell(index)).collect()
    }
}

impl Group {
    /// The height of its spare cells.
    pub fn rows(&self) -> u16 {
        self.count.div_ceil(self.width)
    }

    pub fn cell(&self, index: u16) -> Cell {
        let (top, left) = (self.corner.row() as u16, self.corner.column() as u16);
        Cell::new(top + index / self.width, left + index % self.width)
    }
}
