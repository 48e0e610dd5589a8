//! The kinds that are lines. SudokuPad draws thermometers, palindromes, between lines and arrows, and
//! knows nothing of the lines that user scripts add, so each of those gets a drawing as well.

use clausoku_language::puzzle::Cell;
use itertools::Itertools;
use serde_json::json;

use super::clue::Clue;
use super::document::{Document, name, names, style};
use crate::fpuzzles::conventions::{thirds, usual_gap};
use crate::results::Result;

fn is_drawable(line: &[Cell]) -> bool {
    line.len() > 1 && line.iter().tuple_windows().all(|(&a, &b)| Cell::king_distance(a, b) == 1)
}

/// A line that jumps would be drawn through cells that are not on it.
fn check_drawable(clue: &Clue, line: &[Cell]) -> Result<()> {
    clue.require(is_drawable(line), "unless it is a line of two or more cells, each touching the next")
}

/// The cells of a line, with the first again at the end if it is a `loop`.
fn closed(clue: &mut Clue, mut line: Vec<Cell>) -> Result<Vec<Cell>> {
    if clue.flag("loop")? == Some(true) {
        clue.require(line.len() > 2, "as a loop of fewer than three cells")?;
        line.push(line[0]);
    }
    Ok(line)
}

impl Document<'_> {
    /// Writes a clue of any kind that is a line, and refuses the other kinds.
    pub fn line_kind(&mut self, clue: &mut Clue, mut line: Vec<Cell>) -> Result<()> {
        match clue.kind.clone().as_str() {
            "thermo" => {
                match clue.choice("orientation", &["forward", "reverse", "either"])? {
                    Some("either") => return Err(clue.refusal("with `either`")),
                    Some("reverse") => line.reverse(),
                    _ => {}
                }
                self.line(clue, &line, "thermometer")
            }
            "slow-thermo" => {
                self.line(clue, &line, "slowthermometer").map(|()| self.end(line[0], "slowthermometer"))
            }
            "palindrome" => self.line(clue, &line, "palindrome"),
            "zipper" => self.line(clue, &line, "zipperline"),
            kind @ ("renban" | "nabner") => {
                let is_strict = [clue.flag("distinct")?, clue.flag("separated")?].contains(&Some(true));
                clue.require(kind == "renban" || is_strict, "without `distinct true`")?;
                let branches = clue.take("edges").is_some();
                clue.require(!branches, "with `edges`")?;
                clue.require(line.iter().all_unique(), "with a cell that comes twice")?;
                self.line(clue, &line, if kind == "renban" { "renban" } else { "nabner" })
            }
            "modular" => closed(clue, line).and_then(|line| self.line(clue, &line, "modularline")),
            "entropic" => {
                clue.require(self.size % 3 == 0, "on digits that do not divide into thirds")?;
                closed(clue, line).and_then(|line| self.entropic(clue, &line))
            }
            "class-line" => {
                let mut classes = clue.list("classes", |clue, class| clue.each(class, Clue::whole))?;
                classes.iter_mut().for_each(|class| class.sort());
                classes.sort();
                if classes == [1, 2, 3].map(|first| (first..=self.size).step_by(3).collect_vec()) {
                    return self.line(clue, &line, "modularline");
                }
                clue.require(classes == thirds(self.size), "with these classes")?;
                self.entropic(clue, &line)
            }
            kind @ ("whispers" | "whispers-4" | "whispers-5") => {
                let gap = match kind {
                    "whispers-4" => 4,
                    "whispers-5" => 5,
                    _ => clue.required_number("gap")?,
                };
                let (line, edges) = (closed(clue, line)?, clue.groups("edges")?);
                let lines = if edges.is_empty() { vec![line] } else { edges };
                lines.iter().try_for_each(|line| self.whisper(clue, line, gap))
            }
            "region-sum" => self.region_sum(clue, line),
            "between" => self.ended_line(clue, &line, "betweenline"),
            "double-arrow" => self.ended_line(clue, &line, "doublearrow"),
            "lockout" => {
                let (gap, stated) = (self.size / 2, clue.required_number("gap")?);
                clue.require(stated == gap, &format!("with a `gap` other than {gap}"))?;
                self.ended_line(clue, &line, "lockout")?;
                self.describe(format!("The digits in those diamonds are at least {gap} apart."));
                Ok(())
            }
            "arrow" => self.arrow(clue, &line),
            _ => Err(clue.refusal("")),
        }
    }

    pub fn whisper(&mut self, clue: &Clue, line: &[Cell], gap: i64) -> Result<()> {
        check_drawable(clue, line)?;
        let (first, last) = (name(line[0]), name(line[line.len() - 1]));
        let (tag, colour, which) = match usual_gap(self.size) - gap {
            0 => ("German Whispers", "#70E070", "a green line".into()),
            1 => ("Dutch Whispers", "#FFA030", "an orange line".into()),
            _ => ("Whispers", "#B09070", format!("the brown line from {first} to {last}")),
        };
        self.push("whispers", json!({"lines": [names(line)], "value": gap.to_string()}));
        self.draw_line(line, tag, colour);
        self.describe(format!("Neighbours on {which} are at least {gap} apart."));
        Ok(())
    }

    pub(super) fn line(&mut self, clue: &Clue, line: &[Cell], key: &str) -> Result<()> {
        check_drawable(clue, line)?;
        self.constrain(key, json!({"lines": [names(line)]}));
        style(key).into_iter().for_each(|(tag, colour)| self.draw_line(line, tag, colour));
        Ok(())
    }

    fn draw_line(&mut self, line: &[Cell], tag: &str, colour: &str) {
        self.draw("line", tag, json!({"lines": [names(line)], "outlineC": colour, "width": 0.25}));
    }

    /// Draws a bulb, a circle or a diamond.
    fn end(&mut self, cell: Cell, key: &str) {
        let Some((tag, colour)) = style(key) else { return };
        let (shape, width, angle) =
            if key == "lockout" { ("rectangle", 0.6, 45) } else { ("circle", 0.8, 0) };
        let fill = if key == "slowthermometer" { colour } else { "#FFFFFF" };
        let drawing = json!({"cells": [name(cell)], "baseC": fill, "outlineC": colour, "width": width, "height": width, "angle": angle});
        self.draw(shape, tag, drawing);
    }

    fn entropic(&mut self, clue: &Clue, line: &[Cell]) -> Result<()> {
        self.line(clue, line, "entropicline")?;
        let thirds = thirds(self.size).iter().map(|class| class.iter().join(" ")).join(" / ");
        self.describe(format!("The low, middle and high digits are {thirds}."));
        Ok(())
    }

    fn ended_line(&mut self, clue: &mut Clue, inside: &[Cell], key: &str) -> Result<()> {
        let ends = clue.list("ends", Clue::cell)?;
        let ([first, last], [_, ..]) = (&ends[..], inside) else {
            return Err(clue.refusal("with no cell between its ends"));
        };
        let mut line = [&[*first], inside, &[*last]].concat();
        if !is_drawable(&line) {
            line[1..=inside.len()].reverse();
        }
        self.line(clue, &line, key)?;
        ends.into_iter().for_each(|end| self.end(end, key));
        Ok(())
    }

    fn arrow(&mut self, clue: &mut Clue, shaft: &[Cell]) -> Result<()> {
        let bulb = clue.list("bulb", Clue::cell)?;
        let is_pill = bulb.len() == 1 || (is_drawable(&bulb) && bulb.is_sorted());
        clue.require(is_pill, "with a bulb that does not run in reading order")?;
        let start =
            shaft.first().and_then(|&first| bulb.iter().find(|&&cell| Cell::king_distance(cell, first) == 1));
        let line = start.or(bulb.first()).into_iter().chain(shaft).copied().collect_vec();
        check_drawable(clue, &line)?;
        self.constrain("arrow", json!({"lines": [names(&line)], "cells": names(&bulb)}));
        Ok(())
    }

    fn region_sum(&mut self, clue: &mut Clue, mut line: Vec<Cell>) -> Result<()> {
        let mut drawn = closed(clue, line.clone())?;
        if drawn != line && line.first() == line.last() {
            line.pop();
            drawn.pop();
        }
        let regions = &self.puzzle.board.regions;
        let region = |cell: &Cell| regions.iter().position(|region| region.contains(cell));
        clue.require(line.iter().all_unique(), "with a cell that comes twice")?;
        clue.require(line.iter().all(|cell| region(cell).is_some()), "on a cell that is in no region")?;
        let visits = line.chunk_by(|a, b| region(a) == region(b)).collect_vec();
        let revisits = !visits.iter().map(|visit| region(&visit[0])).all_unique();
        let is_combined = clue.flag("combine")? == Some(true);
        let segments = clue.take("segments").map(|datum| clue.groups_in(datum)).transpose()?;
        clue.require(!(is_combined && revisits), "with `combine`")?;
        let are_visits = segments.is_none_or(|listed| listed == visits && drawn == line);
        clue.require(are_visits, "with these `segments`")?;
        self.seen.without_regions = Some(clue.refusal("on regions in which digits may repeat"));
        self.line(clue, &drawn, "regionsumline")
    }
}
