//! The constraint of f-puzzles for each kind that has one, apart from lines and marks on edges.

use std::collections::BTreeSet;

use clausoku_language::puzzle::Cell;
use itertools::{Itertools, iproduct};
use serde_json::json;

use super::clue::{Clue, Pairing};
use super::document::{Document, name, names, style};
use super::edges::share_a_side;
use crate::editors::Relation::{Difference, Ratio, Sum};
use crate::editors::geometry::{self, Place};
use crate::fpuzzles::conventions::DIRECTIONS;
use crate::houses::houses;
use crate::results::Result;

/// The steps from an outside clue along a row or a column.
const STRAIGHT: [(&str, Place); 4] = [("D", (1, 0)), ("R", (0, 1)), ("U", (-1, 0)), ("L", (0, -1))];

impl Document<'_> {
    pub fn add(&mut self, clue: &mut Clue) -> Result<()> {
        match clue.kind.as_str() {
            "sudoku" => self.seen.houses.extend(houses(&self.puzzle.board)),
            "anti-knight" => self.switch_on("antiknight"),
            "anti-king" => self.switch_on("antiking"),
            "diagonal" => match clue.choice("direction", &["main", "anti"])? {
                Some("main") => self.switch_on("diagonal-"),
                _ => self.switch_on("diagonal+"),
            },
            "kropki" => self.marks(clue, "colour", [("white", Difference(1)), ("black", Ratio(2))])?,
            "xv" => self.marks(clue, "mark", [("x", Sum(10)), ("v", Sum(5))])?,
            "negative" => self.negative(clue)?,
            _ => self.on_cells(clue)?,
        }
        Ok(())
    }

    fn on_cells(&mut self, clue: &mut Clue) -> Result<()> {
        let cells = clue.cells()?;
        let set = cells.iter().copied().sorted().dedup().collect_vec();
        match clue.kind.clone().as_str() {
            "unique" => _ = self.seen.houses.insert(set),
            "cage" => self.cage(clue, &set)?,
            "clone" => {
                for (&a, &b) in set.iter().tuple_windows() {
                    self.push("clone", json!({"cells": [name(a)], "cloneCells": [name(b)]}));
                    self.describe(format!("{} and {} hold the same digit.", name(a), name(b)));
                }
            }
            "parity-cells" => {
                let is_odd = clue.choice("parity", &["odd", "even"])? == Some("odd");
                let (key, shape) = if is_odd { ("odd", "circle") } else { ("even", "square") };
                set.iter().for_each(|&cell| self.push(key, json!({"cell": name(cell)})));
                self.describe(format!("A digit in a grey {shape} is {key}."));
            }
            kind @ ("allowed-digits" | "absent-digits") => {
                let (listed, size) = (clue.list("digits", Clue::whole)?, self.size);
                for cell in set {
                    let all = || (BTreeSet::from_iter(1..=size), clue.span.clone());
                    let (digits, _) = self.seen.candidates.entry(cell).or_insert_with(all);
                    digits.retain(|digit| listed.contains(digit) == (kind == "allowed-digits"));
                }
            }
            "pair" => match clue.pairing()? {
                Pairing::Mark(relation) => self.mark(clue, &cells, relation)?,
                Pairing::AtLeast(gap) => self.whisper(clue, &cells, gap)?,
                Pairing::Less => self.line(clue, &cells, "thermometer")?,
            },
            "extremum" => self.extremum(clue, set)?,
            "quadruple" => self.quadruple(clue, &set)?,
            "index" | "box-index" => self.indexers(clue, &set)?,
            "little-killer" => self.little_killer(clue, &cells)?,
            "sandwich" | "x-sum" | "skyscraper" => self.outside(clue, &cells)?,
            _ => self.line_kind(clue, cells)?,
        }
        Ok(())
    }

    fn cage(&mut self, clue: &mut Clue, cells: &[Cell]) -> Result<()> {
        let total = clue.number("total")?.or(clue.number("sum")?);
        clue.require(total != Some(0) && !cells.is_empty(), "with a total of 0 or no cells")?;
        let mut entry = json!({"cells": names(cells)});
        total.into_iter().for_each(|total| entry["value"] = json!(total.to_string()));
        self.constrain("killercage", entry);
        let steps = cells.iter().tuple_combinations().filter(|&(&a, &b)| share_a_side(a, b));
        let pieces =
            steps.map(|(&a, &b)| vec![a, b]).chain(cells.iter().map(|&cell| vec![cell])).collect_vec();
        if geometry::connected(&pieces, |_, _| true).len() > 1 {
            self.describe(format!("{} are one cage.", names(cells).join(", ")));
        }
        Ok(())
    }

    /// In f-puzzles, no two cells of one sort are compared, whichever clues they come from.
    fn extremum(&mut self, clue: &mut Clue, cells: Vec<Cell>) -> Result<()> {
        let is_least = clue.choice("type", &["min", "max"])? == Some("min");
        let (key, points, is) =
            if is_least { ("minimum", "in", "less") } else { ("maximum", "out", "greater") };
        let compares_marked = clue.flag("boundary")? == Some(false);
        let earlier = self.seen.extremes.iter().filter(|(other, _)| *other == key).map(|(_, cells)| cells);
        let touches = |others: &Vec<Cell>| iproduct!(&cells, others).any(|(&a, &b)| share_a_side(a, b));
        let compares_like = earlier.chain(compares_marked.then_some(&cells)).any(touches);
        clue.require(!compares_like, "that compares one marked cell with another")?;
        cells.iter().for_each(|&cell| self.push(key, json!({"cell": name(cell)})));
        self.describe(format!(
            "A grey cell with arrows that point {points} is {is} than each neighbour that is not such a cell."
        ));
        self.seen.extremes.push((key, cells));
        Ok(())
    }

    fn quadruple(&mut self, clue: &mut Clue, cells: &[Cell]) -> Result<()> {
        let digits = clue.list("digits", Clue::whole)?;
        let is_square = matches!(*cells, [a, b, c, d] if [(a, b), (a, c), (b, d), (c, d)].iter().all(|&(a, b)| share_a_side(a, b)));
        clue.require(is_square, "on cells that do not meet at one corner")?;
        let fits = digits.len() <= 4 && digits.iter().all(|digit| (1..=self.size).contains(digit));
        clue.require(fits, "with these digits")?;
        self.constrain("quadruple", json!({"cells": names(cells), "values": digits}));
        Ok(())
    }

    fn indexers(&mut self, clue: &mut Clue, cells: &[Cell]) -> Result<()> {
        let key = match clue.choice("axis", &["row", "column"])? {
            Some("row") => "rowindexer",
            Some(_) => "columnindexer",
            None => {
                self.seen.without_regions = Some(clue.refusal("on regions in which digits may repeat"));
                "boxindexer"
            }
        };
        self.constrain(key, json!({"cells": names(cells)}));
        let (tag, colour) = style(key).unwrap_or_default();
        self.draw("cage", tag, json!({"cells": names(cells), "outlineC": colour, "fontC": "#000000"}));
        Ok(())
    }

    fn little_killer(&mut self, clue: &mut Clue, cells: &[Cell]) -> Result<()> {
        let sum = clue.required_number("sum")?;
        let (place, direction, seen) = self.place(clue, cells, DIRECTIONS, true)?;
        let entry =
            json!({"cell": place, "cells": names(&seen), "direction": direction, "value": sum.to_string()});
        self.constrain("littlekillersum", entry);
        Ok(())
    }

    fn outside(&mut self, clue: &mut Clue, cells: &[Cell]) -> Result<()> {
        let (key, parameter, frame) = match clue.kind.as_str() {
            "sandwich" => {
                // A row or a column holds each crust once.
                clue.choice("endpointOccurrences", &["none", "exactly-one", "at-most-one"])?;
                ("sandwichsum", "sum", None)
            }
            "x-sum" => ("xsum", "sum", Some(("X Sum", "circle"))),
            _ => ("skyscraper", "visible", Some(("Skyscraper", "rectangle"))),
        };
        let value = clue.required_number(parameter)?.to_string();
        let (place, ..) = self.place(clue, cells, STRAIGHT, frame.is_none())?;
        self.constrain(key, json!({"cell": place, "value": value}));
        if let Some((tag, shape)) = frame {
            self.draw(shape, tag, json!({"cells": [place], "baseC": "#FFFFFF", "outlineC": "#000000", "width": 0.8, "height": 0.8}));
            let text = json!({"cells": [place], "value": value, "fontC": "#000000", "size": 0.7});
            self.draw("text", tag, text);
        }
        Ok(())
    }

    /// Takes a free place outside the grid that looks at `cells`, and gives its name, its direction and
    /// the cells as it sees them. A clue that is `reversible` may stand at either end.
    fn place(
        &mut self,
        clue: &Clue,
        cells: &[Cell],
        directions: [(&'static str, Place); 4],
        reversible: bool,
    ) -> Result<(String, &'static str, Vec<Cell>)> {
        let board = &self.puzzle.board;
        let orders = [cells.to_vec(), cells.iter().rev().copied().collect()];
        let view = |(order, (word, step @ (down, right))): (&Vec<Cell>, (_, Place))| {
            let first = order.first()?;
            let place @ (row, column) = (first.row() as i64 - down, first.column() as i64 - right);
            let fits = board.cell_at(row, column).is_none() && geometry::ray(board, place, step) == *order;
            fits.then(|| (place, word, order.clone()))
        };
        let views = iproduct!(&orders[..=usize::from(reversible)], directions).filter_map(view).collect_vec();
        clue.require(!views.is_empty(), "on cells that do not run straight from one edge to another")?;
        let free = views.into_iter().find(|(place, ..)| self.seen.occupied.insert(*place));
        let ((row, column), word, seen) =
            free.ok_or_else(|| clue.refusal("where another outside clue stands"))?;
        Ok((format!("R{}C{}", row + 1, column + 1), word, seen))
    }
}
