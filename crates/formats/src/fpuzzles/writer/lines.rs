//! The kinds that are lines. SudokuPad draws thermometers, palindromes, between lines and arrows, and
//! knows nothing of the lines that user scripts add, so each of those gets a drawing as well.

use clausoku_language::puzzle::Cell;
use itertools::Itertools;
use serde_json::json;

use super::clue::Clue;
use super::sheet::{Sheet, name, names};
use crate::fpuzzles::conventions::{thirds, usual_gap};
use crate::results::Result;

/// The key of a line, its name in the user scripts, its colour if it needs drawing, and its rule.
type Style = (&'static str, &'static str, Option<&'static str>, &'static str);

pub(super) const THERMO: Style =
    ("thermometer", "", None, "Digits rise along a grey thermometer, from its bulb.");
const PALINDROME: Style =
    ("palindrome", "", None, "A thick grey line with no bulb reads the same from either end.");
const BETWEEN: Style = (
    "betweenline",
    "",
    None,
    "Digits on a thin grey line lie strictly between those in the circles at its ends.",
);
const SLOW_THERMO: Style = (
    "slowthermometer",
    "Slow Thermometer",
    Some("#8FB1F0"),
    "Digits never fall along a blue thermometer, from its bulb.",
);
const RENBAN: Style = (
    "renban",
    "Renban",
    Some("#F08CF0"),
    "A pink line holds consecutive digits in any order, with no repeat.",
);
const NABNER: Style = (
    "nabner",
    "Nabner",
    Some("#E0D860"),
    "No two digits anywhere on a yellow line are equal or consecutive.",
);
const ZIPPER: Style = (
    "zipperline",
    "Zipper Line",
    Some("#C4A8E8"),
    "Digits equally far from the middle of a lilac line have one sum, which is the middle digit if there is one.",
);
const MODULAR: Style = (
    "modularline",
    "Modular Line",
    Some("#40C0B0"),
    "Any three successive digits on a teal line leave different remainders on division by 3.",
);
const ENTROPIC: Style = (
    "entropicline",
    "Entropic Line",
    Some("#FFC8A8"),
    "Any three successive digits on a peach line are a low, a middle and a high one.",
);
const REGION_SUM: Style = (
    "regionsumline",
    "Region Sum Line",
    Some("#50D0FF"),
    "Region borders cut a light blue line into pieces with the same sum.",
);
const DOUBLE_ARROW: Style = (
    "doublearrow",
    "Double Arrow",
    Some("#D07098"),
    "Digits on a maroon line have the same sum as those in the circles at its ends.",
);
const LOCKOUT: Style = (
    "lockout",
    "Lockout",
    Some("#7080D0"),
    "Digits on an indigo line are above both of those in the diamonds at its ends, or below both.",
);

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

impl Sheet<'_> {
    /// Writes a clue of any kind that is a line, and refuses the other kinds.
    pub(super) fn line_kind(&mut self, clue: &mut Clue, mut line: Vec<Cell>) -> Result<()> {
        match clue.kind.clone().as_str() {
            "thermo" => {
                match clue.choice("orientation", &["forward", "reverse", "either"])? {
                    Some("either") => return Err(clue.refusal("with `either`")),
                    Some("reverse") => line.reverse(),
                    _ => {}
                }
                self.line(clue, &line, THERMO)
            }
            "slow-thermo" => self.line(clue, &line, SLOW_THERMO).map(|()| self.end(line[0], SLOW_THERMO)),
            "palindrome" => self.line(clue, &line, PALINDROME),
            "zipper" => self.line(clue, &line, ZIPPER),
            kind @ ("renban" | "nabner") => {
                let is_strict = [clue.flag("distinct")?, clue.flag("separated")?].contains(&Some(true));
                clue.require(kind == "renban" || is_strict, "without `distinct true`")?;
                let branches = clue.take("edges").is_some();
                clue.require(!branches, "with `edges`")?;
                clue.require(line.iter().all_unique(), "with a cell that comes twice")?;
                self.line(clue, &line, if kind == "renban" { RENBAN } else { NABNER })
            }
            "modular" => closed(clue, line).and_then(|line| self.line(clue, &line, MODULAR)),
            "entropic" => {
                clue.require(self.size % 3 == 0, "on digits that do not divide into thirds")?;
                closed(clue, line).and_then(|line| self.entropic(clue, &line))
            }
            "class-line" => {
                let classes = clue.list("classes", |clue, class| clue.each(class, Clue::whole))?;
                let classes = classes
                    .into_iter()
                    .map(|class| class.into_iter().sorted().collect_vec())
                    .sorted()
                    .collect_vec();
                if classes
                    .iter()
                    .cloned()
                    .eq((1..=3).map(|first| (first..=self.size).step_by(3).collect_vec()))
                {
                    return self.line(clue, &line, MODULAR);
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
            "between" => self.ended_line(clue, &line, BETWEEN),
            "double-arrow" => self.ended_line(clue, &line, DOUBLE_ARROW),
            "lockout" => {
                let (gap, stated) = (self.size / 2, clue.required_number("gap")?);
                clue.require(stated == gap, &format!("with a `gap` other than {gap}"))?;
                self.ended_line(clue, &line, LOCKOUT)?;
                self.say(format!("The digits in those diamonds are at least {gap} apart."));
                Ok(())
            }
            "arrow" => self.arrow(clue, &line),
            _ => Err(clue.refusal("")),
        }
    }

    pub(super) fn whisper(&mut self, clue: &Clue, line: &[Cell], gap: i64) -> Result<()> {
        check_drawable(clue, line)?;
        let (tag, colour, which) = match usual_gap(self.size) - gap {
            0 => ("German Whispers", "#70E070", "a green line".into()),
            1 => ("Dutch Whispers", "#FFA030", "an orange line".into()),
            _ => (
                "Whispers",
                "#B09070",
                format!("the brown line from {} to {}", name(line[0]), name(line[line.len() - 1])),
            ),
        };
        self.push("whispers", json!({"lines": [names(line)], "value": gap.to_string()}));
        self.draw_line(line, tag, colour);
        self.say(format!("Neighbours on {which} are at least {gap} apart."));
        Ok(())
    }

    pub(super) fn line(
        &mut self,
        clue: &Clue,
        line: &[Cell],
        (key, tag, colour, sentence): Style,
    ) -> Result<()> {
        check_drawable(clue, line)?;
        self.push(key, json!({"lines": [names(line)]}));
        colour.into_iter().for_each(|colour| self.draw_line(line, tag, colour));
        self.say(sentence);
        Ok(())
    }

    fn draw_line(&mut self, line: &[Cell], tag: &str, colour: &str) {
        self.draw("line", tag, json!({"lines": [names(line)], "outlineC": colour, "width": 0.25}));
    }

    /// Draws a bulb, a circle or a diamond.
    fn end(&mut self, cell: Cell, style: Style) {
        let (_, tag, Some(colour), _) = style else { return };
        let (shape, width, angle) =
            if style == LOCKOUT { ("rectangle", 0.6, 45) } else { ("circle", 0.8, 0) };
        let fill = if style == SLOW_THERMO { colour } else { "#FFFFFF" };
        let drawing = json!({"cells": [name(cell)], "baseC": fill, "outlineC": colour, "width": width, "height": width, "angle": angle});
        self.draw(shape, tag, drawing);
    }

    fn entropic(&mut self, clue: &Clue, line: &[Cell]) -> Result<()> {
        self.line(clue, line, ENTROPIC)?;
        self.say(format!(
            "The low, middle and high digits are {}.",
            thirds(self.size).iter().map(|class| class.iter().join(" ")).join(" / ")
        ));
        Ok(())
    }

    fn ended_line(&mut self, clue: &mut Clue, inside: &[Cell], style: Style) -> Result<()> {
        let ends = clue.list("ends", Clue::cell)?;
        let ([first, last], [_, ..]) = (&ends[..], inside) else {
            return Err(clue.refusal("with no cell between its ends"));
        };
        let mut line = [&[*first], inside, &[*last]].concat();
        if !is_drawable(&line) {
            line[1..=inside.len()].reverse();
        }
        self.line(clue, &line, style)?;
        ends.into_iter().for_each(|end| self.end(end, style));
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
        self.push("arrow", json!({"lines": [names(&line)], "cells": names(&bulb)}));
        self.say("Digits along an arrow add up to the number in its circle or pill.");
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
        clue.require(segments.is_none_or(|own| own == visits && drawn == line), "with these `segments`")?;
        self.without_regions = Some(clue.refusal("on regions in which digits may repeat"));
        self.line(clue, &drawn, REGION_SUM)
    }
}
