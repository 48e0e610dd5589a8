//! The constraints of f-puzzles that are lists of entries, each on some cells.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::identity;

use itertools::Itertools;

use super::conventions::{DIRECTIONS, Negative, thirds, usual_gap};
use crate::formats::links::geometry::{self, Place};
use crate::formats::links::{Draft, Edge, Json, Read, Relation};
use crate::puzzle::{Cell, Fog, Puzzle, Use};
use crate::source::Span;

/// What any entry may say about its looks.
const STYLE: [&str; 7] = ["outlineC", "fontC", "baseC", "width", "height", "size", "fromConstraint"];

type Reader = fn(&mut Constraints, &str, &Json) -> Read<()>;

pub(super) struct Constraints {
    pub draft: Draft,
    marks: BTreeSet<(Edge, Relation)>,
    /// The edges of the XV marks that have no letter.
    blank_marks: BTreeSet<Edge>,
    /// The `min` cells and the `max` cells. Each set is one clue, since a cell does not compete with its like.
    extremes: BTreeMap<String, (Vec<Cell>, Span)>,
}

impl Constraints {
    pub fn new(draft: Draft) -> Self {
        Self { draft, marks: BTreeSet::new(), blank_marks: BTreeSet::new(), extremes: BTreeMap::new() }
    }

    pub fn read(&mut self, key: &str, entries: &Json) -> Read<()> {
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
                self.draft
                    .leave_unread(&entries.span, format!("`{key}` is not a known constraint of f-puzzles"));
                return Ok(());
            }
        };
        let what = format!("`{key}`");
        entries.items()?.iter().try_for_each(|entry| {
            self.draft.only_keys(entry, &what, &[fields, &STYLE])?;
            reader(self, key, entry)
        })
    }

    /// Adds the clues that depend on all the entries.
    pub fn finish(mut self, root: &Json) -> Read<Puzzle> {
        for (sort, (cells, span)) in &self.extremes {
            self.draft.add(Use::new("extremum", span).on(cells).with("type", sort.as_str()))?;
        }
        let mut negatives = BTreeMap::new();
        if root.flag("nonconsecutive")? {
            negatives.insert(Negative::Consecutive, &root.require("nonconsecutive")?.span);
        }
        for name in root.list("negative")? {
            match name.text() {
                "ratio" => _ = negatives.insert(Negative::Ratio, &name.span),
                "xv" => _ = negatives.insert(Negative::Xv, &name.span),
                "foglight" => {}
                other => self
                    .draft
                    .leave_unread(&name.span, format!("`{other}` is not a known negative constraint")),
            }
        }
        for (negative, span) in negatives {
            let mut ban = negative.ban(&self.marks);
            ban.exempt.extend(self.blank_marks.iter().filter(|_| negative == Negative::Xv));
            self.draft.add(ban.clue(span))?;
        }
        self.draft.puzzle.fog = (root.filled("fogofwar").or(root.filled("foglight"))).map(|_| self.fog(root));
        Ok(self.draft.puzzle)
    }

    /// A `fogofwar` cell lights those around it too, and a `foglight` cell only itself.
    fn fog(&self, root: &Json) -> Read<Fog> {
        let cells = |key| root.filled(key).map_or(Ok(vec![]), |names| self.cells(names));
        let lamps = cells("fogofwar")?.into_iter().flat_map(|cell| self.draft.board().around(cell));
        Ok(Fog { initially_lit: lamps.chain(cells("foglight")?).collect(), links: None })
    }

    fn single_cell(&mut self, key: &str, entry: &Json) -> Read<()> {
        let cell = self.cell(entry.require("cell")?)?;
        if matches!(key, "odd" | "even") {
            return self.draft.add(Use::new("parity-cells", &entry.span).on(&[cell]).with("parity", key));
        }
        self.extremes.entry(key[..3].into()).or_insert((vec![], entry.span.clone())).0.push(cell);
        Ok(())
    }

    fn group(&mut self, key: &str, entry: &Json) -> Read<()> {
        let (cells, span) = (self.cells(entry.require("cells")?)?, &entry.span);
        match key {
            "killercage" => {
                let total = self.number(key, entry);
                self.draft.cage(&cells, total, span)
            }
            "quadruple" => {
                let digits: Vec<i64> =
                    entry.list("values")?.iter().map(|digit| self.draft.digit(digit)).try_collect()?;
                self.draft.add_on("quadruple", &cells, span, |clue| clue.with("digits", digits))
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
            "arrow" => entry.list("lines")?.iter().try_for_each(|line| {
                let shaft = self.cells(line)?;
                self.draft.arrow(&cells, &shaft, &line.span)
            }),
            "extraregion" => self.draft.differ(&cells, span),
            "rowindexer" => self.draft.add_on("index", &cells, span, |clue| clue.with("axis", "row")),
            "columnindexer" => self.draft.add_on("index", &cells, span, |clue| clue.with("axis", "column")),
            _ => self.draft.add_on("box-index", &cells, span, identity),
        }
    }

    fn mark(&mut self, key: &str, entry: &Json) -> Read<()> {
        let cells = entry.require("cells")?;
        let [a, b] = self.cells(cells)?[..] else { return Err(cells.expected("two cells")) };
        let edge = geometry::edge(a, b);
        let value = entry.filled("value");
        let number = |usual| value.map_or(Ok(usual), Json::integer);
        let relation = match (key, value) {
            ("difference", _) => Relation::Difference(number(1)?),
            ("ratio", _) => Relation::Ratio(number(2)?),
            (_, Some(letter)) if letter.text().eq_ignore_ascii_case("x") => Relation::Sum(10),
            (_, Some(letter)) if letter.text().eq_ignore_ascii_case("v") => Relation::Sum(5),
            (_, Some(other)) => return Err(other.expected("`X` or `V`")),
            (_, None) => {
                self.blank_marks.insert(edge);
                self.draft.warn_of_unfinished(&entry.span, "XV mark");
                return Ok(());
            }
        };
        self.marks.insert((edge, relation));
        self.draft.add(relation.clue(edge, &entry.span))
    }

    fn outside(&mut self, key: &str, entry: &Json) -> Read<()> {
        let name = entry.require("cell")?;
        let board = self.draft.board();
        let place = place(name)?;
        let inwards =
            geometry::inwards(board, place).ok_or_else(|| name.expected("a place beside the grid"))?;
        let step = match entry.filled("direction").filter(|_| key == "littlekillersum") {
            Some(direction) => {
                let known = DIRECTIONS.iter().find(|(name, _)| *name == direction.text());
                known.ok_or_else(|| direction.expected("`UL`, `UR`, `DL` or `DR`"))?.1
            }
            None if key == "littlekillersum" => return Err(entry.expected("an object with `direction`")),
            None if inwards.0 * inwards.1 != 0 => {
                return Err(name.expected("a place beside a row or a column"));
            }
            None => inwards,
        };
        let cells = geometry::ray(board, place, step);
        if cells.is_empty() {
            return Err(entry.span.diagnostic("this little killer points at no cell"));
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
        let Some(number) = self.number(key, entry) else { return Ok(()) };
        self.draft.add(Use::new(kind, &entry.span).on(&cells).with(parameter, number))
    }

    fn lines(&mut self, key: &str, entry: &Json) -> Read<()> {
        let size = i64::from(self.draft.board().rows);
        let gap = entry.filled("value").and_then(|_| self.number(key, entry));
        for json in entry.require("lines")?.items()? {
            let (line, span, draft) = (self.cells(json)?, &json.span, &mut self.draft);
            let set = || line.iter().copied().unique().collect_vec();
            match key {
                "thermometer" => draft.add_on("thermo", &line, span, identity),
                "slowthermometer" => draft.add_on("slow-thermo", &line, span, identity),
                "palindrome" => draft.add_on("palindrome", &line, span, identity),
                "zipperline" => draft.add_on("zipper", &line, span, identity),
                "modularline" => draft.add_on("modular", &line, span, identity),
                "entropicline" if size % 3 == 0 => draft.add_on("entropic", &line, span, identity),
                "entropicline" => {
                    draft.add_on("class-line", &line, span, |clue| clue.with("classes", thirds(size)))
                }
                "renban" => draft.add_on("renban", &set(), span, identity),
                "nabner" => draft.add_on("nabner", &set(), span, |clue| clue.with("distinct", true)),
                "betweenline" => draft.ended_line("between", &line, span),
                "doublearrow" => draft.ended_line("double-arrow", &line, span),
                "lockout" => draft.lockout(&line, gap, span),
                "regionsumline" => draft.region_sum(std::slice::from_ref(&line), false, span),
                _ => {
                    let gap = gap.unwrap_or(usual_gap(size) - i64::from(key == "dutchwhispers"));
                    draft.add_on("whispers", &line, span, |clue| clue.with("gap", gap))
                }
            }?;
        }
        Ok(())
    }

    /// The `value` of an entry. Setters also type text there, such as `>10`, which is left unread.
    fn number(&mut self, key: &str, entry: &Json) -> Option<i64> {
        let value = entry.filled("value")?;
        if value.as_integer().is_none() {
            let message = format!("`{key}` has the value `{}`, which is not a whole number", value.text());
            self.draft.leave_unread(&value.span, message);
        }
        value.as_integer()
    }

    fn cell(&self, name: &Json) -> Read<Cell> {
        let (row, column) = place(name)?;
        let outside = || name.span.diagnostic(format!("{} is not on the board", name.text()));
        self.draft.board().cell_at(row, column).ok_or_else(outside)
    }

    fn cells(&self, names: &Json) -> Read<Vec<Cell>> {
        names.items()?.iter().map(|name| self.cell(name)).collect()
    }
}

/// Reads a name such as `R0C3`.
fn place(name: &Json) -> Read<Place> {
    let index = |digits: &str| digits.parse::<u16>().ok().map(|number| i64::from(number) - 1);
    let parts = name.text().trim().strip_prefix(['R', 'r']).and_then(|rest| rest.split_once(['C', 'c']));
    parts
        .and_then(|(row, column)| index(row).zip(index(column)))
        .ok_or_else(|| name.expected("a cell such as `R1C1`"))
}
