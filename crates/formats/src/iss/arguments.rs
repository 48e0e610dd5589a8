//! The arguments of one constraint as numbers and cells, moved as the `Replicate`s around it say.

use base64::alphabet::URL_SAFE;
use clausoku_language::puzzle::Cell;
use clausoku_language::source::Diagnostic;
use itertools::Itertools;

use super::layout::{Layout, Place};
use super::tree::Node;
use crate::results::Result;

/// A step down and to the right, for the cells of one group.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub group: usize,
    pub step: (i64, i64),
}

#[derive(Clone, Copy)]
pub(super) struct Arguments<'a> {
    pub node: &'a Node<'a>,
    pub layout: &'a Layout,
    pub shift: Option<Shift>,
}

impl<'a> Arguments<'a> {
    pub fn error(self, problem: impl std::fmt::Display) -> Diagnostic {
        self.node.error(problem)
    }

    pub fn require(self, is_met: bool, need: &str) -> Result<()> {
        if is_met { Ok(()) } else { Err(self.error(format_args!("needs {need}"))) }
    }

    pub fn require_sudoku(self) -> Result<()> {
        self.require(self.layout.is_sudoku, "a Sudoku grid, not a `Raw` one")
    }

    pub fn require_square(self) -> Result<()> {
        self.require(self.layout.rows == self.layout.columns, "a square grid")
    }

    pub fn require_one_to_nine(self) -> Result<()> {
        self.require(self.layout.digits == (1..=9), "the values 1 to 9")
    }

    pub fn at_most(self, count: usize) -> Result<()> {
        match self.node.arguments.get(count) {
            Some(extra) => Err(self.error(format_args!("has an argument too many: `{extra}`"))),
            None => Ok(()),
        }
    }

    pub fn rest(self, from: usize) -> &'a [&'a str] {
        self.node.arguments.get(from..).unwrap_or_default()
    }

    pub fn parse(self, text: &str) -> Result<i64> {
        let number = text.parse::<i32>().map(i64::from);
        number.map_err(|_| self.error(format_args!("needs a whole number, not `{text}`")))
    }

    pub fn number(self, index: usize) -> Result<i64> {
        self.parse(self.node.argument(index))
    }

    pub fn number_or(self, index: usize, default: i64) -> Result<i64> {
        if self.node.argument(index).is_empty() { Ok(default) } else { self.number(index) }
    }

    pub fn digit(self, text: &str) -> Result<i64> {
        let digit = text.parse().ok().filter(|digit| self.layout.digits.contains(digit));
        digit.ok_or_else(|| self.error(format_args!("has `{text}`, which is not a value of this grid")))
    }

    pub fn digits<'b>(self, texts: impl IntoIterator<Item = &'b str>) -> Result<Vec<i64>> {
        texts.into_iter().map(|text| self.digit(text)).collect()
    }

    pub fn place(self, name: &str) -> Result<Place> {
        let place = self.layout.find(name).ok_or_else(|| {
            let hint = "a cell is written as `R2C5`, with `a` to `g` for 10 to 16, or is declared by `Var`";
            self.error(format_args!("names `{name}`, which is not a cell of this puzzle")).with_hint(hint)
        })?;
        let Some(Shift { group, step }) = self.shift else { return Ok(place) };
        let moved = self.layout.moved(place, step).filter(|_| place.group == group);
        moved
            .ok_or_else(|| self.error(format_args!("has `{name}`, which `Replicate` moves out of its group")))
    }

    pub fn places(self, names: &[&str]) -> Result<Vec<Place>> {
        names.iter().map(|name| self.place(name)).collect()
    }

    pub fn cells_named(self, names: &[&str]) -> Result<Vec<Cell>> {
        self.require(!names.is_empty(), "cells")?;
        let mut cells = Vec::with_capacity(names.len());
        for name in names {
            cells.push(self.layout.cell(self.place(name)?));
        }
        Ok(cells)
    }

    /// The cells from this argument on. There is at least one.
    pub fn cells(self, from: usize) -> Result<Vec<Cell>> {
        self.cells_named(self.rest(from))
    }

    /// The two ends of a line, and the cells between them.
    pub fn ends(self, from: usize) -> Result<(Vec<Cell>, Vec<Cell>)> {
        match &self.cells(from)?[..] {
            [first, middle @ .., last] => Ok((vec![*first, *last], middle.to_vec())),
            _ => Err(self.error("needs two ends")),
        }
    }

    /// Every two of its cells that share a side, the one that is listed earlier first.
    pub fn adjacent_pairs(self) -> Result<Vec<Vec<Cell>>> {
        let mut places = self.places(self.rest(0))?;
        if places.len() > 2 {
            places = places.into_iter().unique().collect();
        }
        let pairs = places.iter().enumerate().flat_map(|(order, &place)| {
            let beside = [(0, -1), (0, 1), (-1, 0), (1, 0)].map(|step| self.layout.moved(place, step));
            let later = places[order..].iter().filter(move |&&other| beside.contains(&Some(other)));
            later.map(move |&other| self.layout.cells(&[place, other]))
        });
        let pairs = pairs.collect_vec();
        self.require(!pairs.is_empty(), "two cells that share a side").map(|()| pairs)
    }
}

/// The bits of a text in URL-safe base 64, six to a character and the lowest first.
pub(super) fn low_bits_first(text: &str) -> Option<Vec<bool>> {
    let values: Vec<_> =
        text.bytes().map(|byte| URL_SAFE.as_str().find(char::from(byte))).collect::<Option<_>>()?;
    Some(values.into_iter().flat_map(|value| (0..6).map(move |bit| value >> bit & 1 == 1)).collect())
}
