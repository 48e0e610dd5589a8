//! The constraint of f-puzzles for each kind that has one, apart from lines and marks on edges.

use std::collections::BTreeSet;

use clausoku_language::puzzle::Cell;
use itertools::{Itertools, iproduct};
use serde_json::json;

use super::clue::{Clue, Pairing};
use super::edges::share_a_side;
use super::lines::THERMO;
use super::sheet::{Sheet, name, names};
use crate::editors::Relation;
use crate::editors::geometry::{self, Place};
use crate::fpuzzles::conventions::DIRECTIONS;
use crate::houses::houses;
use crate::results::Result;

/// The steps from an outside clue along a row or a column.
const STRAIGHT: [(&str, Place); 4] = [("D", (1, 0)), ("R", (0, 1)), ("U", (-1, 0)), ("L", (0, -1))];

impl Sheet<'_> {
    pub(super) fn add(&mut self, clue: &mut Clue) -> Result<()> {
        match clue.kind.as_str() {
            "sudoku" => self.houses.extend(houses(&self.puzzle.board)),
            "anti-knight" => {
                self.switch_on("antiknight", "Cells a knight's move apart hold different digits.")
            }
            "anti-king" => self.switch_on("antiking", "Cells a king's move apart hold different digits."),
            "diagonal" => {
                let key = match clue.choice("direction", &["main", "anti"])? {
                    Some("main") => "diagonal-",
                    _ => "diagonal+",
                };
                self.switch_on(key, "No digit repeats on a marked diagonal.");
            }
            "kropki" => self.marks(
                clue,
                "colour",
                [("white", Relation::Difference(1)), ("black", Relation::Ratio(2))],
            )?,
            "xv" => self.marks(clue, "mark", [("x", Relation::Sum(10)), ("v", Relation::Sum(5))])?,
            "negative" => self.negative(clue)?,
            _ => self.on_cells(clue)?,
        }
        Ok(())
    }

    fn on_cells(&mut self, clue: &mut Clue) -> Result<()> {
        let cells = clue.cells()?;
        let set = cells.iter().copied().sorted().dedup().collect_vec();
        match clue.kind.clone().as_str() {
            "unique" => _ = self.houses.insert(set),
            "cage" => self.cage(clue, &set)?,
            "clone" => {
                for (&a, &b) in set.iter().tuple_windows() {
                    self.push("clone", json!({"cells": [name(a)], "cloneCells": [name(b)]}));
                    self.say(format!("{} and {} hold the same digit.", name(a), name(b)));
                }
            }
            "parity-cells" => {
                let is_odd = clue.choice("parity", &["odd", "even"])? == Some("odd");
                let (key, shape) = if is_odd { ("odd", "circle") } else { ("even", "square") };
                set.iter().for_each(|&cell| self.push(key, json!({"cell": name(cell)})));
                self.say(format!("A digit in a grey {shape} is {key}."));
            }
            kind @ ("allowed-digits" | "absent-digits") => {
                let (listed, size) = (clue.list("digits", Clue::whole)?, self.size);
                for cell in set {
                    let all = || (BTreeSet::from_iter(1..=size), clue.span.clone());
                    let (digits, _) = self.candidates.entry(cell).or_insert_with(all);
                    digits.retain(|digit| listed.contains(digit) == (kind == "allowed-digits"));
                }
            }
            "pair" => match clue.pairing()? {
                Pairing::Mark(relation) => self.mark(clue, &cells, relation)?,
                Pairing::AtLeast(gap) => self.whisper(clue, &cells, gap)?,
                Pairing::Less => self.line(clue, &cells, THERMO)?,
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
        self.push("killercage", entry);
        self.say("Digits in a cage differ, and add up to its total if it has one.");
        let steps = cells.iter().tuple_combinations().filter(|&(&a, &b)| share_a_side(a, b));
        let pieces =
            steps.map(|(&a, &b)| vec![a, b]).chain(cells.iter().map(|&cell| vec![cell])).collect_vec();
        if geometry::connected(&pieces, |_, _| true).len() > 1 {
            self.say(format!("{} are one cage.", names(cells).join(", ")));
        }
        Ok(())
    }

    /// In f-puzzles, no two cells of one sort are compared, whichever clues they come from.
    fn extremum(&mut self, clue: &mut Clue, cells: Vec<Cell>) -> Result<()> {
        let is_least = clue.choice("type", &["min", "max"])? == Some("min");
        let (key, points, is) =
            if is_least { ("minimum", "in", "less") } else { ("maximum", "out", "greater") };
        let compares_own = clue.flag("boundary")? == Some(false);
        let earlier = self.extremes.iter().filter(|(own, _)| *own == key).map(|(_, cells)| cells);
        let touches = |others: &Vec<Cell>| iproduct!(&cells, others).any(|(&a, &b)| share_a_side(a, b));
        let compares_like = earlier.chain(compares_own.then_some(&cells)).any(touches);
        clue.require(!compares_like, "that compares one marked cell with another")?;
        cells.iter().for_each(|&cell| self.push(key, json!({"cell": name(cell)})));
        self.say(format!(
            "A grey cell with arrows that point {points} is {is} than each neighbour that is not such a cell."
        ));
        self.extremes.push((key, cells));
        Ok(())
    }

    fn quadruple(&mut self, clue: &mut Clue, cells: &[Cell]) -> Result<()> {
        let digits = clue.list("digits", Clue::whole)?;
        let is_square = matches!(*cells, [a, b, c, d] if [(a, b), (a, c), (b, d), (c, d)].iter().all(|&(a, b)| share_a_side(a, b)));
        clue.require(is_square, "on cells that do not meet at one corner")?;
        let fits = digits.len() <= 4 && digits.iter().all(|digit| (1..=self.size).contains(digit));
        clue.require(fits, "with these digits")?;
        self.push("quadruple", json!({"cells": names(cells), "values": digits}));
        self.say("The digits in a circle on a corner are among the four cells around it.");
        Ok(())
    }

    fn indexers(&mut self, clue: &mut Clue, cells: &[Cell]) -> Result<()> {
        let (key, tag, colour, sentence) = match clue.choice("axis", &["row", "column"])? {
            Some("row") => (
                "rowindexer",
                "Row Indexer",
                "#7CC77C",
                "A digit X in a green cell of row R says that its column has R in row X.",
            ),
            Some(_) => (
                "columnindexer",
                "Column Indexer",
                "#C77C7C",
                "A digit X in a red cell of column C says that its row has C in column X.",
            ),
            None => {
                self.without_regions = Some(clue.refusal("on regions in which digits may repeat"));
                (
                    "boxindexer",
                    "Box Indexer",
                    "#7C7CC7",
                    "A digit X in a blue cell at position P of its box says that the box has P at position X.",
                )
            }
        };
        self.push(key, json!({"cells": names(cells)}));
        self.draw("cage", tag, json!({"cells": names(cells), "outlineC": colour, "fontC": "#000000"}));
        self.say(sentence);
        Ok(())
    }

    fn little_killer(&mut self, clue: &mut Clue, cells: &[Cell]) -> Result<()> {
        let sum = clue.required_number("sum")?;
        let (place, direction, seen) = self.place(clue, cells, DIRECTIONS, true)?;
        let entry =
            json!({"cell": place, "cells": names(&seen), "direction": direction, "value": sum.to_string()});
        self.push("littlekillersum", entry);
        self.say("A number with an arrow outside the grid is the sum of that diagonal, on which digits may repeat.");
        Ok(())
    }

    fn outside(&mut self, clue: &mut Clue, cells: &[Cell]) -> Result<()> {
        let (key, parameter, frame, sentence) = match clue.kind.as_str() {
            "sandwich" => {
                // A row or a column holds each crust once.
                clue.choice("endpointOccurrences", &["none", "exactly-one", "at-most-one"])?;
                (
                    "sandwichsum",
                    "sum",
                    None,
                    "A bare number outside the grid is the sum of the digits between the lowest and the highest of its line.",
                )
            }
            "x-sum" => (
                "xsum",
                "sum",
                Some(("X Sum", "circle")),
                "A number in a circle outside the grid is the sum of the first X digits, where X is the first.",
            ),
            _ => (
                "skyscraper",
                "visible",
                Some(("Skyscraper", "rectangle")),
                "A number in a square outside the grid counts the digits that are higher than all before them.",
            ),
        };
        let value = clue.required_number(parameter)?.to_string();
        let (place, ..) = self.place(clue, cells, STRAIGHT, frame.is_none())?;
        self.push(key, json!({"cell": place, "value": value}));
        if let Some((tag, shape)) = frame {
            self.draw(shape, tag, json!({"cells": [place], "baseC": "#FFFFFF", "outlineC": "#000000", "width": 0.8, "height": 0.8}));
            self.draw(
                "text",
                tag,
                json!({"cells": [place], "value": value, "fontC": "#000000", "size": 0.7}),
            );
        }
        self.say(sentence);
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
        let views =
            iproduct!(&orders[..=usize::from(reversible)], directions).filter_map(|(order, (word, step))| {
                let first = order.first()?;
                let place = (first.row() as i64 - step.0, first.column() as i64 - step.1);
                let fits =
                    board.cell_at(place.0, place.1).is_none() && geometry::ray(board, place, step) == *order;
                fits.then(|| (place, word, order.clone()))
            });
        let views = views.collect_vec();
        clue.require(!views.is_empty(), "on cells that do not run straight from one edge to another")?;
        let free = views.into_iter().find(|(place, ..)| self.occupied.insert(*place));
        let ((row, column), word, seen) =
            free.ok_or_else(|| clue.refusal("where another outside clue stands"))?;
        Ok((format!("R{}C{}", row + 1, column + 1), word, seen))
    }
}
