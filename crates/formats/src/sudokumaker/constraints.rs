//! The built-in constraints of SudokuMaker, by the numbers of their types.

use std::convert::identity;

use clausoku_language::puzzle::{Cell, DatumValue, Puzzle, Use};
use clausoku_language::source::Span;
use itertools::Itertools;

use super::dots::Dots;
use super::{fog, numbering};
use crate::editors::{Draft, Relation, geometry, record};
use crate::json_tree::Json;
use crate::results::Result;

pub(super) const REGIONS: i64 = 1;
pub(super) const ROWS_AND_COLUMNS: i64 = 2003;

/// What any constraint may have.
const COMMON_KEYS: [&str; 7] = ["type", "id", "name", "style", "enabled", "disabled", "solverIgnored"];

/// The gap of a whisper that states none, whatever the digits are.
const USUAL_GAP: i64 = 5;

pub(super) fn describe(noun: &str, sort: i64, entry: &Json) -> String {
    let name = entry.filled("name").or_else(|| entry.get("definition")?.filled("name"));
    name.map_or(format!("the {noun} of type {sort}"), |name| format!("the {noun} `{}`", name.text()))
}

pub(super) struct Constraints {
    draft: Draft,
    dots: Dots,
    /// Whether no digit repeats in a row or a column.
    has_lines: bool,
    /// Whether an outside clue of 0, other than a sandwich, is one that was not filled in.
    zero_is_blank: bool,
}

impl Constraints {
    pub fn new(draft: Draft, has_lines: bool, zero_is_blank: bool) -> Self {
        Self { draft, dots: Dots::default(), has_lines, zero_is_blank }
    }

    pub fn finish(mut self) -> Result<Puzzle> {
        self.dots.finish(&mut self.draft)?;
        Ok(self.draft.puzzle)
    }

    pub fn read(&mut self, sort: i64, entry: &Json) -> Result<()> {
        let what = |noun| describe(noun, sort, entry);
        let fields: &[&str] = match sort {
            0 | 10..=15 => &[],
            REGIONS => &["regions"],
            16 | 302 => &["groups"],
            100..=103 | 305 | 306 | 600 | 601 => &["cells"],
            200 => &["clues", "negative", "overrideNegativeRatios"],
            201 => &["clues", "negative", "overrideNegativeDifferences"],
            202 => &["clues", "negative"],
            300 => &["thermometers", "slow"],
            301 | 304 => &["cages"],
            303 | 500..=504 => &["clues"],
            400 | 402 | 403 | 405 | 407 | 409 => &["lines"],
            401 => &["lines", "minDifference"],
            404 => &["lines", "singleRegionTotals"],
            406 => &["lines", "groups"],
            408 => &["bulbsWithArrows"],
            ROWS_AND_COLUMNS => &["areas"],
            _ => {
                match sort {
                    1000 => self
                        .draft
                        .leave_unread(&entry.span, what("constraint") + " is a script, which is never run"),
                    2000..=2002 => self.draft.warn_of_drawing(&entry.span, &what("element")),
                    fog::LIGHTS | fog::TRIGGERS => {}
                    _ => self.draft.leave_unread(
                        &entry.span,
                        what("constraint") + " is not a known rule of SudokuMaker",
                    ),
                }
                return Ok(());
            }
        };
        self.draft.only_keys(entry, &what("constraint"), &[fields, &COMMON_KEYS])?;
        match sort {
            100..=103 | 305 | 306 | 600 | 601 => self.marked_cells(sort, entry),
            200 => self.dots.read(&mut self.draft, entry, Relation::Difference),
            201 => self.dots.read(&mut self.draft, entry, Relation::Ratio),
            202 => self.dots.read(&mut self.draft, entry, Relation::Sum),
            301 | 304 => self.each(entry, "cages", "a cage", |own, cage| own.cage(sort, cage)),
            303 => self.each(entry, "clues", "a quadruple", Self::quadruple),
            400 | 404 => self.networks(sort, entry),
            408 => self.each(entry, "bulbsWithArrows", "an arrow", Self::arrows),
            300 | 302 | 401..=409 => self.lines(sort, fields[0], entry),
            500..=504 => self.each(entry, "clues", "an outside clue", |own, clue| own.outside(sort, clue)),
            _ => self.global(sort, entry),
        }
    }

    /// Reads the clues under `key`, each of which is `what` and may be left unread alone.
    fn each(
        &mut self,
        entry: &Json,
        key: &str,
        what: &str,
        read: impl Fn(&mut Self, &Json) -> Result<()>,
    ) -> Result<()> {
        entry.list(key)?.iter().try_for_each(|clue| {
            let result = read(self, clue);
            self.draft.tolerate(what, result)
        })
    }

    fn global(&mut self, sort: i64, entry: &Json) -> Result<()> {
        let (draft, span) = (&mut self.draft, &entry.span);
        match sort {
            REGIONS => {
                // The last set of regions is the board's own, and is asserted with the rows and columns.
                let regions = numbering::regions(draft.board(), entry)?;
                if regions != draft.board().regions {
                    regions.iter().try_for_each(|region| draft.differ(region, span))?;
                }
            }
            10 | 11 if draft.board().rows != draft.board().columns => {
                draft.leave_unread(span, "a diagonal cannot be read on a board that is not square");
            }
            10 => draft.add(Use::new("diagonal", span).with("direction", "main"))?,
            11 => draft.add(Use::new("diagonal", span).with("direction", "anti"))?,
            12 => draft.add(Use::new("anti-king", span))?,
            13 => draft.add(Use::new("anti-knight", span))?,
            14 => draft.disjoint_groups(span)?,
            15 => self.dots.forbid_consecutive(span),
            16 => {
                if let Some(classes) = classes(draft, entry)? {
                    draft.add(Use::new("class-squares", span).with("classes", classes))?;
                }
            }
            ROWS_AND_COLUMNS => {
                for area in entry.list("areas")? {
                    let lines = numbering::area_lines(draft.board(), area)?;
                    lines.iter().try_for_each(|line| draft.differ(line, &area.span))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn marked_cells(&mut self, sort: i64, entry: &Json) -> Result<()> {
        let (kind, option) = match sort {
            100 => ("parity-cells", Some(("parity", "even"))),
            101 => ("parity-cells", Some(("parity", "odd"))),
            102 => ("extremum", Some(("type", "max"))),
            103 => ("extremum", Some(("type", "min"))),
            305 => ("unique", None),
            306 => ("counting-circles", None),
            600 => ("index", Some(("axis", "row"))),
            _ => ("index", Some(("axis", "column"))),
        };
        let cells = entry.get("cells").map_or(Ok(vec![]), |list| self.cells(list))?;
        let finish = |clue| option.into_iter().fold(clue, |clue: Use, (name, value)| clue.with(name, value));
        self.draft.add_on(kind, &cells, &entry.span, finish)
    }

    fn cage(&mut self, sort: i64, cage: &Json) -> Result<()> {
        self.draft.only_keys(cage, "a cage", &[&["cells", "value"]])?;
        let (cells, span, value) = (self.cells(cage.require("cells")?)?, &cage.span, cage.filled("value"));
        if sort == 301 {
            let total = self.draft.number("a cage", cage);
            return self.draft.cage(&cells, total, span);
        }
        let Some(value) = value else {
            self.draft.warn_of_unfinished(span, "look-and-say cage");
            return Ok(());
        };
        let digits: Option<Vec<u32>> = value.text().chars().map(|digit| digit.to_digit(10)).collect();
        let digits = digits.filter(|digits| digits.len() % 2 == 0);
        let digits = digits.ok_or_else(|| value.expected("pairs of a count and a digit, such as `1522`,"))?;
        let number = |digit: u32| DatumValue::Number(i64::from(digit).into());
        let said = |pair: &[u32]| record(span, [("digit", number(pair[1])), ("count", number(pair[0]))]);
        let counts = digits.chunks(2).unique().map(said).collect_vec();
        self.draft.add_on("look-and-say", &cells, span, |clue| clue.with("counts", counts))
    }

    fn quadruple(&mut self, clue: &Json) -> Result<()> {
        self.draft.only_keys(clue, "a quadruple", &[&["corner", "digits"]])?;
        let cells = numbering::corner(self.draft.board(), clue.require("corner")?)?;
        let digits: Vec<i64> =
            clue.list("digits")?.iter().map(|digit| self.draft.digit(digit)).try_collect()?;
        self.draft.add(Use::new("quadruple", &clue.span).on(&cells).with("digits", digits))
    }

    /// A bulb is a number in reading order, however it was drawn.
    fn arrows(&mut self, bulb: &Json) -> Result<()> {
        self.draft.only_keys(bulb, "an arrow", &[&["bulbCells", "arrows"]])?;
        let digits = self.cells(bulb.require("bulbCells")?)?.into_iter().sorted().collect_vec();
        let lines = bulb.list("arrows")?.iter().map(|line| Ok((self.cells(line)?, &line.span)));
        let lines: Vec<_> = lines.collect::<Result<_>>()?;
        self.draft.arrows(&digits, &lines, &bulb.span)
    }

    /// The clues that are each one list of cells under `key`.
    fn lines(&mut self, sort: i64, key: &str, entry: &Json) -> Result<()> {
        let classes = if sort == 406 { classes(&mut self.draft, entry)? } else { None };
        for json in entry.list(key)? {
            let (line, span, draft) = (self.cells(json)?, &json.span, &mut self.draft);
            match (sort, &classes) {
                (300, _) if entry.flag("slow")? => draft.add_on("slow-thermo", &line, span, identity),
                (300, _) => draft.add_on("thermo", &line, span, identity),
                (302, _) => draft.add_on("clone", &line, span, identity),
                (401, _) => {
                    let gap = entry.get("minDifference").map_or(Ok(USUAL_GAP), Json::integer)?;
                    draft.add_on("whispers", &line, span, |clue| clue.with("gap", gap))
                }
                (402, _) => draft.add_on("palindrome", &line, span, identity),
                (403, _) => draft.ended_line("between", &line, span),
                (405, _) => draft.add_on("sequence", &line, span, identity),
                (406, Some(classes)) => {
                    draft.add_on("class-line", &line, span, |clue| clue.with("classes", classes))
                }
                (407, _) => draft.lockout(&line, None, span),
                (409, _) => draft.ended_line("double-arrow", &line, span),
                _ => Ok(()),
            }?;
        }
        Ok(())
    }

    /// Renban and region sum lines of one constraint are one line wherever they share a cell.
    fn networks(&mut self, sort: i64, entry: &Json) -> Result<()> {
        let lines = entry.list("lines")?.iter().map(|line| Ok((self.cells(line)?, &line.span)));
        let lines: Vec<(Vec<Cell>, &Span)> = lines.collect::<Result<_>>()?;
        for (network, span) in geometry::networks(lines) {
            let steps = network.iter().flat_map(|line| line.windows(2)).filter(|step| step[0] != step[1]);
            let cells = network.iter().flatten().copied().unique().collect_vec();
            match &network[..] {
                _ if sort == 404 => {
                    self.draft.region_sum(&network, entry.flag("singleRegionTotals")?, span)?
                }
                [line] if line.starts_with(&cells) => self.draft.add(Use::new("renban", span).on(&cells))?,
                _ if cells.len() == 1 => {}
                _ => {
                    let edges = steps.unique().collect_vec();
                    self.draft.add(Use::new("renban", span).with("edges", edges))?;
                }
            }
        }
        Ok(())
    }

    fn outside(&mut self, sort: i64, clue: &Json) -> Result<()> {
        self.draft.only_keys(clue, "an outside clue", &[&["outerCell", "value", "diagonal"]])?;
        let (kind, parameter, diagonal) = match sort {
            500 => ("little-killer", "sum", clue.get("diagonal")),
            501 => ("sandwich", "sum", None),
            502 => ("x-sum", "sum", clue.get("diagonal")),
            503 => ("skyscraper", "visible", None),
            _ => ("numbered-room", "digit", None),
        };
        let cells = numbering::ray(self.draft.board(), clue, diagonal)?;
        let is_straight = cells.iter().map(|cell| cell.row()).all_equal()
            || cells.iter().map(|cell| cell.column()).all_equal();
        let is_house = self.has_lines && is_straight && cells.len() == self.draft.board().symbols.len();
        let is_blank =
            |value: &&Json| self.zero_is_blank && kind != "sandwich" && value.as_integer() == Some(0);
        match clue.filled("value").filter(|value| !is_blank(value)) {
            None => self.draft.warn_of_unfinished(&clue.span, "outside clue"),
            // Only a first digit of 0 counts no cells, which `x-sum` does not allow.
            Some(value) if kind == "x-sum" && value.integer()? == 0 => {
                self.draft
                    .add(Use::new("allowed-digits", &clue.span).on(&cells[..1]).with("digits", vec![0]))?;
            }
            Some(_) if kind == "sandwich" && !is_house => {
                self.draft
                    .leave_unread(&clue.span, "a sandwich is read only on a line that holds each digit once");
            }
            Some(value) => {
                self.draft.add(Use::new(kind, &clue.span).on(&cells).with(parameter, value.integer()?))?
            }
        }
        Ok(())
    }

    fn cells(&self, list: &Json) -> Result<Vec<Cell>> {
        numbering::cells(self.draft.board(), list)
    }
}

/// The classes of digits under `groups`, each written with bit d for the digit d.
fn classes(draft: &mut Draft, entry: &Json) -> Result<Option<Vec<Vec<i64>>>> {
    let class = |json: &Json| {
        let mask = json.within(0..=i32::MAX.into(), "a set of digits")?;
        Ok(draft
            .board()
            .symbols
            .iter()
            .copied()
            .filter(|&digit| digit < 31 && (mask >> digit) & 1 == 1)
            .collect())
    };
    let classes: Vec<Vec<i64>> = entry.list("groups")?.iter().map(class).collect::<Result<_>>()?;
    if classes.is_empty() {
        draft.warn_of_unfinished(&entry.span, "rule about groups of digits");
    } else if classes.iter().any(Vec::is_empty) || !classes.iter().flatten().all_unique() {
        draft.leave_unread(&entry.span, "groups of digits cannot be read if one is empty or two overlap");
    } else {
        return Ok(Some(classes));
    }
    Ok(None)
}
