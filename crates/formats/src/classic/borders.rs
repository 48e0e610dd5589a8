//! Rows between bars, in which an empty place is a blank.

use itertools::Itertools;

use super::characters::{is_bar, plain};

/// Where the cells stand between the bars of a grid.
pub(super) struct Borders {
    has_left_edge: bool,
    /// Whether `||` is one bar, and not an empty cell.
    has_double_bars: bool,
    stacks: usize,
    /// Absent where each cell has bars of its own.
    places: Option<Spacing>,
}

/// The columns of text that the cells of each stack are written in.
struct Spacing {
    cells: usize,
    length: usize,
    pitch: usize,
    /// Of the first cell of each stack.
    starts: Vec<usize>,
}

impl Borders {
    /// The borders under which each of `rows` has `side` cells.
    pub fn of(rows: &[&str], side: usize) -> Option<Self> {
        let has_left_edge = rows.iter().all(|row| row.trim_start().starts_with(is_bar));
        [false, true].into_iter().find_map(|has_double_bars| {
            let mut borders = Self { has_left_edge, has_double_bars, stacks: 0, places: None };
            let parts = rows.iter().map(|row| borders.parts(row)).collect_vec();
            let count = parts.iter().map(Vec::len).all_equal_value().ok()?;
            let has_right_edge = parts.iter().all(|row| row.last().is_none_or(|last| last.trim().is_empty()));
            borders.stacks =
                count.checked_sub(usize::from(has_right_edge && (has_left_edge || count != side)))?;
            if borders.stacks < 2 || !side.is_multiple_of(borders.stacks) {
                return None;
            }
            if borders.stacks < side {
                borders.places = Some(Spacing::of(&parts, borders.stacks, side)?);
            }
            Some(borders)
        })
    }

    fn parts<'a>(&self, row: &'a str) -> Vec<&'a str> {
        let mut parts = row.split(is_bar).skip(self.has_left_edge.into()).collect_vec();
        let last = parts.pop();
        parts.retain(|part| !(self.has_double_bars && part.is_empty()));
        parts.extend(last);
        parts
    }

    pub fn entries<'a>(&self, row: &'a str) -> Option<Vec<&'a str>> {
        let parts = self.parts(row);
        let (stacks, beyond) = parts.split_at_checked(self.stacks)?;
        let entries = match &self.places {
            None if stacks.iter().any(|cell| cell.trim().contains(' ')) => return None,
            None => stacks.iter().map(|cell| plain(cell.trim())).collect(),
            Some(places) => {
                let stacks = stacks.iter().zip(&places.starts);
                stacks.map(|(part, &start)| places.cut(part, start)).collect::<Option<Vec<_>>>()?.concat()
            }
        };
        (beyond.len() <= 1 && beyond.iter().all(|part| part.trim().is_empty())).then_some(entries)
    }
}

impl Spacing {
    /// The cells of a stack are evenly spaced, and centred between bars that line up.
    fn of(rows: &[Vec<&str>], stacks: usize, side: usize) -> Option<Self> {
        let cells = side / stacks;
        let widths = |stack: usize| rows.iter().map(move |row| row[stack].chars().count());
        // The last stack may have no bar after it, and have lost its trailing spaces.
        let width = |stack: usize| match stack + 1 == rows[0].len() {
            true => widths(stack).chain(widths(0)).max(),
            false => widths(stack).all_equal_value().ok(),
        };
        let widths: Vec<_> = (0..stacks).map(width).collect::<Option<_>>()?;
        let lengths = 1..=1 + usize::from(side > 9);
        lengths.cartesian_product(1..=widths[0] / (cells - 1)).find_map(|(length, pitch)| {
            let mut places = Self { cells, length, pitch, starts: vec![] };
            for (stack, &width) in widths.iter().enumerate() {
                let margins = width.checked_sub((cells - 1) * pitch + length).filter(|_| length <= pitch)?;
                let fits = |&start: &usize| rows.iter().all(|row| places.cut(row[stack], start).is_some());
                let start = [margins / 2, margins.div_ceil(2)].into_iter().find(fits)?;
                places.starts.push(start);
            }
            // Otherwise the bars may as well stand around single cells.
            let is_shared = |part: &&str| part.trim().chars().count() > length;
            rows.iter().flatten().any(is_shared).then_some(places)
        })
    }

    /// The cells of one stack of one row, if nothing is written outside them.
    fn cut<'a>(&self, part: &'a str, start: usize) -> Option<Vec<&'a str>> {
        let byte = |column: usize| part.char_indices().nth(column).map_or(part.len(), |(at, _)| at);
        let starts = (start..).step_by(self.pitch).take(self.cells);
        let cells = starts.map(|start| part[byte(start)..byte(start + self.length)].trim()).collect_vec();
        (cells.concat() == part.replace(char::is_whitespace, "")).then_some(cells)
    }
}
