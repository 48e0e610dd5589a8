//! The constraints of f-puzzles that are lists of entries, each on some cells.

use std::collections::{BTreeMap, BTreeSet};

use clausoku_language::puzzle::{Cell, Puzzle, Use};
use clausoku_language::source::Span;
use itertools::Itertools;

use super::conventions::{self, DIRECTIONS, Negative, place, thirds, usual_gap};
use crate::editors::{Draft, Edge, Relation, geometry};
use crate::json_tree::Json;
use crate::results::{Result, ensure};

/// What any entry may say about its looks.
const STYLE: [&str; 8] = ["outlineC", "fontC", "baseC", "width", "height", "size", "angle", "fromConstraint"];

type Reader = fn(&mut Constraints, &str, &Json) -> Result<()>;

pub(super) struct Constraints {
    pub draft: Draft,
    marks: BTreeSet<(Edge, Relation)>,
    /// Each edge that has a mark, even one that is blank or not read, and whether it is of the XV sort.
    marked_edges: BTreeSet<(Edge, bool)>,
    /// The `min` cells and the `max` cells. Each set is one clue, since a cell does not compete with its like.
    extremes: BTreeMap<String, (Vec<Cell>, Span)>,
}

impl Constraints {
    pub fn new(draft: Draft) -> Self {
        Self { draft, marks: BTreeSet::new(), marked_edges: BTreeSet::new(), extremes: BTreeMap::new() }
    }

    /// `span` is that of all the entries.
    pub fn read(&mut self, key: &str, span: &Span, entries: Vec<&Json>) -> Result<()> {
        let (fields, reader): (&[&str], Reader) = match key {
            "odd" | "even" | "minimum" | "maximum" => (&["cell"], Self::single_cell),
            "killercage" => (&["cells", "value"], Self::group),
            "quadruple" => (&["cells", "values"], Self::group),
            "clone" => (&["cells", "cloneCells"], Self::group),
            "arrow" => (&["cells", "lines"], Self::group),
            "extraregion" | "rowindexer" | "columnindexer" | "boxindexer" => (&["cells"], Self::group),
            "difference" | "ratio" | "xv" => (&["cells", "value"], Self::mark),
            "sandwichsum" | "xsum" | "skyscraper" => (&["cell", "value"], Self::outside),
            "littlekillersum" => (&["cell", "cells", "direction", "value"], Self::outside),
            "whispers" | "germanwhispers" | "dutchwhispers" | "lockout" => (&["lines", "value"], Self::lines),
            "thermometer" | "slowthermometer" | "palindrome" | "betweenline" | "renban" | "regionsumline"
            | "entropicline" | "modularline" | "nabner" | "doublearrow" | "zipperline" => {
                (&["lines"], Self::lines)
            }
            _ => {
                self.draft.leave_unread(span, format!("`{key}` is not a known constraint of f-puzzles"));
                return Ok(());
            }
        };
        let what = format!("`{key}`");
        entries.into_iter().try_for_each(|entry| {
            self.draft.only_keys(entry, &what, &[fields, &STYLE])?;
            let result = reader(self, key, entry);
            self.draft.recover(&what, result)
        })
    }

    /// Adds the clues that depend on all the entries.
    pub fn finish(mut self, root: &Json) -> Result<Puzzle> {
        for (extreme, (cells, span)) in &self.extremes {
            self.draft.add(Use::new("extremum", span).on(cells).with("type", extreme.as_str()))?;
        }
        let mut negatives = BTreeMap::new();
        if root.flag("nonconsecutive")? {
            negatives.insert(Negative::Consecutive, &root.require("nonconsecutive")?.span);
        }
        for name in root.list("negative")? {
            let (draft, span) = (&mut self.draft, &name.span);
            match name.text() {
                "ratio" => _ = negatives.insert(Negative::Ratio, span),
                "xv" => _ = negatives.insert(Negative::Xv, span),
                "foglight" => {}
                other => draft.leave_unread(span, format!("`{other}` is not a known negative constraint")),
            }
        }
        for (negative, span) in negatives {
            let mut ban = negative.ban(&self.marks);
            let marked = self.marked_edges.iter().filter(|&&(_, is_xv)| is_xv == (negative == Negative::Xv));
            ban.exempt.extend(marked.map(|&(edge, _)| edge));
            self.draft.add(ban.clue(span))?;
        }
        Ok(self.draft.puzzle)
    }

    fn single_cell(&mut self, key: &str, entry: &Json) -> Result<()> {
        let name = entry.require("cell")?;
        let cell = conventions::cell(self.draft.board(), name.text(), &name.span)?;
        if matches!(key, "odd" | "even") {
            return self.draft.add(Use::new("parity-cells", &entry.span).on(&[cell]).with("parity", key));
        }
        let (cells, _) = self.extremes.entry(key[..3].into()).or_insert((vec![], entry.span.clone()));
        cells.push(cell);
        Ok(())
    }

    fn group(&mut self, key: &str, entry: &Json) -> Result<()> {
        let (cells, span) = (self.cells(entry.require("cells")?)?, &entry.span);
        let clue = |kind| Use::new(kind, span).on(&cells);
        match key {
            "killercage" => {
                let total = self.draft.number("`killercage`", entry);
                self.draft.cage(&cells, total, span)
            }
            "quadruple" => {
                self.draft.add(clue("quadruple").with("digits", self.draft.digits(entry, "values")?))
            }
            "clone" => {
                let copy = entry.require("cloneCells")?;
                let copies = self.cells(copy)?;
                if copies.len() != cells.len() {
                    return Err(copy.expected(&format!("a clone of {} cells", cells.len())));
                }
                let mut pairs = cells.into_iter().zip(copies).filter(|(cell, copy)| cell != copy);
                pairs.try_for_each(|(cell, copy)| self.draft.add(Use::new("clone", span).on(&[cell, copy])))
            }
            "arrow" => {
                let lines = entry.list("lines")?.iter().map(|line| Ok((self.cells(line)?, &line.span)));
                self.draft.arrows(&cells, &lines.collect::<Result<Vec<_>>>()?, span)
            }
            "extraregion" => self.draft.differ(&cells, span),
            "rowindexer" => self.draft.add(clue("index").with("axis", "row")),
            "columnindexer" => self.draft.add(clue("index").with("axis", "column")),
            _ => self.draft.add(clue("box-index")),
        }
    }

    fn mark(&mut self, key: &str, entry: &Json) -> Result<()> {
        let cells = entry.require("cells")?;
        let [a, b] = self.cells(cells)?[..] else { return Err(cells.expected("two cells")) };
        let edge = geometry::edge(a, b);
        self.marked_edges.insert((edge, key == "xv"));
        let value = entry.filled("value");
        let number = |usual| value.map_or(Ok(usual), Json::integer);
        let relation = match (key, value) {
            ("difference", _) => Relation::Difference(number(1)?),
            ("ratio", _) => Relation::Ratio(number(2)?),
            (_, Some(letter)) if letter.text().eq_ignore_ascii_case("x") => Relation::Sum(10),
            (_, Some(letter)) if letter.text().eq_ignore_ascii_case("v") => Relation::Sum(5),
            (_, Some(other)) => return Err(other.expected("`X` or `V`")),
            (_, None) => {
                self.draft.warn_of_unfinished(&entry.span, "XV mark");
                return Ok(());
            }
        };
        self.marks.insert((edge, relation));
        self.draft.add(relation.clue(edge, &entry.span))
    }

    fn outside(&mut self, key: &str, entry: &Json) -> Result<()> {
        let name = entry.require("cell")?;
        let board = self.draft.board();
        let place = place(name.text(), &name.span)?;
        let (down, right) =
            geometry::inwards(board, place).ok_or_else(|| name.expected("a place beside the grid"))?;
        let step = match entry.filled("direction").filter(|_| key == "littlekillersum") {
            Some(direction) => {
                let known = DIRECTIONS.into_iter().find(|&(name, _)| name == direction.text());
                known.map(|(_, step)| step).ok_or_else(|| direction.expected("`UL`, `UR`, `DL` or `DR`"))?
            }
            None if key == "littlekillersum" => return Err(entry.expected("an object with `direction`")),
            None if down * right != 0 => return Err(name.expected("a place beside a row or a column")),
            None => (down, right),
        };
        let cells = geometry::ray(board, place, step);
        ensure!(!cells.is_empty(), entry.span, "it points at no cell");
        if let Some(listed) = entry.filled("cells").filter(|_| key == "littlekillersum")
            && BTreeSet::from_iter(self.cells(listed)?) != cells.iter().copied().collect()
        {
            return Err(listed.expected("the cells that its `direction` leads through"));
        }
        if entry.filled("value").is_none() {
            self.draft.warn_of_unfinished(&entry.span, "outside clue");
        }
        let (kind, parameter) = match key {
            "littlekillersum" => ("little-killer", "sum"),
            "sandwichsum" => ("sandwich", "sum"),
            "xsum" => ("x-sum", "sum"),
            _ => ("skyscraper", "visible"),
        };
        let Some(number) = self.draft.number(&format!("`{key}`"), entry) else { return Ok(()) };
        self.draft.add(Use::new(kind, &entry.span).on(&cells).with(parameter, number))
    }

    fn lines(&mut self, key: &str, entry: &Json) -> Result<()> {
        let size = i64::from(self.draft.board().rows);
        let gap = entry.filled("value").filter(|_| key.ends_with("whispers") || key == "lockout");
        let gap = gap.map(Json::integer).transpose()?;
        for json in entry.require("lines")?.items()? {
            let (line, span, draft) = (self.cells(json)?, &json.span, &mut self.draft);
            let clue = |kind| Use::new(kind, span).on(&line);
            let on_set = |kind| Use::new(kind, span).on(&line.iter().copied().unique().collect_vec());
            let usual_gap = usual_gap(size) - i64::from(key == "dutchwhispers");
            match key {
                "thermometer" => draft.add(clue("thermo")),
                "slowthermometer" => draft.add(clue("slow-thermo")),
                "palindrome" => draft.add(clue("palindrome")),
                "zipperline" => draft.add(clue("zipper")),
                "modularline" => draft.add(clue("modular")),
                "entropicline" if size % 3 == 0 => draft.add(clue("entropic")),
                "entropicline" => draft.add(clue("class-line").with("classes", thirds(size))),
                "renban" => draft.add(on_set("renban")),
                "nabner" => draft.add(on_set("nabner").with("distinct", true)),
                "betweenline" => draft.ended_line("between", &line, span),
                "doublearrow" => draft.ended_line("double-arrow", &line, span),
                "lockout" => draft.lockout(&line, gap, span),
                "regionsumline" => draft.region_sum(std::slice::from_ref(&line), false, span),
                _ => draft.add(clue("whispers").with("gap", gap.unwrap_or(usual_gap))),
            }?;
        }
        Ok(())
    }

    fn cells(&self, names: &Json) -> Result<Vec<Cell>> {
        conventions::cells(self.draft.board(), names)
    }
}
