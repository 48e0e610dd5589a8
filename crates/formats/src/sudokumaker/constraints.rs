//! The built-in constraints of SudokuMaker, by the numbers of their types.

use clausoku_language::puzzle::{Cell, Puzzle, Use};
use clausoku_language::source::Span;
use itertools::Itertools;

use super::dots::Dots;
use super::{fog, numbering};
use crate::clues::look_and_say;
use crate::editors::{Draft, Relation, geometry};
use crate::json_tree::Json;
use crate::results::Result;

pub(super) const REGIONS: i64 = 1;
pub(super) const ROWS_AND_COLUMNS: i64 = 2003;

/// What any constraint may have.
const COMMON_KEYS: [&str; 7] = ["type", "id", "name", "style", "enabled", "disabled", "solverIgnored"];

/// The gap of a whisper that states none, whatever the digits are.
const USUAL_GAP: i64 = 5;

pub(super) fn describe(noun: &str, code: i64, entry: &Json) -> String {
    let name = entry.filled("name").or_else(|| entry.get("definition")?.filled("name"));
    name.map_or(format!("the {noun} of type {code}"), |name| format!("the {noun} `{}`", name.text()))
}

/// Reads a constraint, given the name of its type.
type Reader = fn(&mut Constraints, &str, &Json) -> Result<()>;

struct Constraints {
    draft: Draft,
    dots: Dots,
    /// Whether no digit repeats in a row or a column.
    has_lines: bool,
    /// Whether an outside clue of 0, other than a sandwich, is one that was not filled in.
    zero_is_blank: bool,
}

pub(super) fn read(
    draft: Draft,
    rules: &[(i64, &Json)],
    has_lines: bool,
    zero_is_blank: bool,
) -> Result<Puzzle> {
    let mut reader = Constraints { draft, dots: Dots::default(), has_lines, zero_is_blank };
    rules.iter().try_for_each(|&(code, entry)| reader.read(code, entry))?;
    reader.dots.finish(&mut reader.draft)?;
    Ok(reader.draft.puzzle)
}

impl Constraints {
    fn read(&mut self, code: i64, entry: &Json) -> Result<()> {
        let what = |noun| describe(noun, code, entry);
        let (name, keys, reader): (&str, &[&str], Reader) = match code {
            0 => ("givens", &[], Self::global),
            REGIONS => ("regions", &["regions"], Self::global),
            10 => ("main", &[], Self::global),
            11 => ("anti", &[], Self::global),
            12 => ("anti-king", &[], Self::global),
            13 => ("anti-knight", &[], Self::global),
            14 => ("disjoint-groups", &[], Self::global),
            15 => ("nonconsecutive", &[], Self::global),
            16 => ("class-squares", &["groups"], Self::global),
            100 => ("even", &["cells"], Self::marked_cells),
            101 => ("odd", &["cells"], Self::marked_cells),
            102 => ("max", &["cells"], Self::marked_cells),
            103 => ("min", &["cells"], Self::marked_cells),
            200 => ("difference", &["clues", "negative", "overrideNegativeRatios"], Self::dots),
            201 => ("ratio", &["clues", "negative", "overrideNegativeDifferences"], Self::dots),
            202 => ("xv", &["clues", "negative"], Self::dots),
            300 => ("thermo", &["thermometers", "slow"], Self::lines),
            301 => ("cage", &["cages"], Self::each),
            302 => ("clone", &["groups"], Self::lines),
            303 => ("quadruple", &["clues"], Self::each),
            304 => ("look-and-say", &["cages"], Self::each),
            305 => ("unique", &["cells"], Self::marked_cells),
            306 => ("counting-circles", &["cells"], Self::marked_cells),
            400 => ("renban", &["lines"], Self::networks),
            401 => ("whispers", &["lines", "minDifference"], Self::lines),
            402 => ("palindrome", &["lines"], Self::lines),
            403 => ("between", &["lines"], Self::lines),
            404 => ("region-sum", &["lines", "singleRegionTotals"], Self::networks),
            405 => ("sequence", &["lines"], Self::lines),
            406 => ("class-line", &["lines", "groups"], Self::lines),
            407 => ("lockout", &["lines"], Self::lines),
            408 => ("arrow", &["bulbsWithArrows"], Self::each),
            409 => ("double-arrow", &["lines"], Self::lines),
            500 => ("little-killer", &["clues"], Self::each),
            501 => ("sandwich", &["clues"], Self::each),
            502 => ("x-sum", &["clues"], Self::each),
            503 => ("skyscraper", &["clues"], Self::each),
            504 => ("numbered-room", &["clues"], Self::each),
            600 => ("row", &["cells"], Self::marked_cells),
            601 => ("column", &["cells"], Self::marked_cells),
            ROWS_AND_COLUMNS => ("rows-and-columns", &["areas"], Self::global),
            _ => {
                let (draft, span) = (&mut self.draft, &entry.span);
                match code {
                    1000 => draft.leave_unread(span, what("constraint") + " is a script, which is never run"),
                    2000..=2002 => draft.warn_of_drawing(span, &what("element")),
                    fog::LIGHTS | fog::TRIGGERS => {}
                    _ => draft.leave_unread(span, what("constraint") + " is not a known rule of SudokuMaker"),
                }
                return Ok(());
            }
        };
        self.draft.only_keys(entry, &what("constraint"), &[keys, &COMMON_KEYS])?;
        reader(self, name, entry)
    }

    /// Reads a list of clues, each of which may be left unread alone.
    fn each(&mut self, name: &str, entry: &Json) -> Result<()> {
        let (key, what, keys, reader): (_, _, &[&str], Reader) = match name {
            "cage" | "look-and-say" => ("cages", "a cage", &["cells", "value"], Self::cage),
            "quadruple" => ("clues", "a quadruple", &["corner", "digits"], Self::quadruple),
            "arrow" => ("bulbsWithArrows", "an arrow", &["bulbCells", "arrows"], Self::arrows),
            _ => ("clues", "an outside clue", &["outerCell", "value", "diagonal"], Self::outside),
        };
        entry.list(key)?.iter().try_for_each(|clue| {
            let result = self.draft.only_keys(clue, what, &[keys]).and_then(|()| reader(self, name, clue));
            self.draft.recover(what, result)
        })
    }

    fn dots(&mut self, name: &str, entry: &Json) -> Result<()> {
        let relation = match name {
            "difference" => Relation::Difference,
            "ratio" => Relation::Ratio,
            _ => Relation::Sum,
        };
        self.dots.read(&mut self.draft, entry, relation)
    }

    fn global(&mut self, name: &str, entry: &Json) -> Result<()> {
        let (draft, span) = (&mut self.draft, &entry.span);
        match name {
            "regions" => {
                // The last set of regions is the board's own, and is asserted with the rows and columns.
                let regions = numbering::regions(draft.board(), entry)?;
                if regions != draft.board().regions {
                    regions.iter().try_for_each(|region| draft.differ(region, span))?;
                }
            }
            "main" | "anti" if draft.board().rows != draft.board().columns => {
                draft.leave_unread(span, "a diagonal cannot be read on a board that is not square");
            }
            "main" | "anti" => draft.add(Use::new("diagonal", span).with("direction", name))?,
            "anti-king" | "anti-knight" => draft.add(Use::new(name, span))?,
            "disjoint-groups" => draft.disjoint_groups(span)?,
            "nonconsecutive" => self.dots.forbid_consecutive(span),
            "class-squares" => {
                if let Some(classes) = classes(draft, entry)? {
                    draft.add(Use::new("class-squares", span).with("classes", classes))?;
                }
            }
            "rows-and-columns" => {
                for area in entry.list("areas")? {
                    let lines = numbering::area_lines(draft.board(), area)?;
                    lines.iter().try_for_each(|line| draft.differ(line, &area.span))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn marked_cells(&mut self, name: &str, entry: &Json) -> Result<()> {
        let cells = numbering::cells_under(self.draft.board(), entry, "cells")?;
        let clue = |kind| Use::new(kind, &entry.span).on(&cells);
        self.draft.add(match name {
            "even" | "odd" => clue("parity-cells").with("parity", name),
            "max" | "min" => clue("extremum").with("type", name),
            "row" | "column" => clue("index").with("axis", name),
            kind => clue(kind),
        })
    }

    fn cage(&mut self, name: &str, cage: &Json) -> Result<()> {
        let (cells, span, value) = (self.cells(cage.require("cells")?)?, &cage.span, cage.filled("value"));
        if name == "cage" {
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
        self.draft.add(look_and_say(&cells, digits.into_iter().map(i64::from).tuples(), span))
    }

    fn quadruple(&mut self, _: &str, clue: &Json) -> Result<()> {
        let cells = numbering::corner(self.draft.board(), clue.require("corner")?)?;
        let digits = self.draft.digits(clue, "digits")?;
        self.draft.add(Use::new("quadruple", &clue.span).on(&cells).with("digits", digits))
    }

    /// A bulb is a number in reading order, however it was drawn.
    fn arrows(&mut self, _: &str, bulb: &Json) -> Result<()> {
        let digits = self.cells(bulb.require("bulbCells")?)?.into_iter().sorted().collect_vec();
        let lines = bulb.list("arrows")?.iter().map(|line| Ok((self.cells(line)?, &line.span)));
        self.draft.arrows(&digits, &lines.collect::<Result<Vec<_>>>()?, &bulb.span)
    }

    /// The clues that are each one list of cells.
    fn lines(&mut self, name: &str, entry: &Json) -> Result<()> {
        let key = match name {
            "thermo" => "thermometers",
            "clone" => "groups",
            _ => "lines",
        };
        let classes = if name == "class-line" { classes(&mut self.draft, entry)? } else { None };
        let gap = || entry.get("minDifference").map_or(Ok(USUAL_GAP), Json::integer);
        for json in entry.list(key)? {
            let (line, span, draft) = (self.cells(json)?, &json.span, &mut self.draft);
            let clue = Use::new(name, span).on(&line);
            match name {
                "thermo" if entry.flag("slow")? => draft.add(Use::new("slow-thermo", span).on(&line)),
                "whispers" => draft.add(clue.with("gap", gap()?)),
                "between" | "double-arrow" => draft.ended_line(name, &line, span),
                "class-line" if classes.is_none() => Ok(()),
                "class-line" => draft.add(clue.with("classes", &classes)),
                "lockout" => draft.lockout(&line, None, span),
                _ => draft.add(clue),
            }?;
        }
        Ok(())
    }

    /// Renban and region sum lines of one constraint are one line wherever they share a cell.
    fn networks(&mut self, name: &str, entry: &Json) -> Result<()> {
        let lines = entry.list("lines")?.iter().map(|line| Ok((self.cells(line)?, &line.span)));
        let lines: Vec<(Vec<Cell>, &Span)> = lines.collect::<Result<_>>()?;
        for (network, span) in geometry::networks(lines) {
            let steps = network.iter().flat_map(|line| line.windows(2)).filter(|step| step[0] != step[1]);
            let cells = network.iter().flatten().copied().unique().collect_vec();
            match &network[..] {
                _ if name == "region-sum" => {
                    self.draft.region_sum(&network, entry.flag("singleRegionTotals")?, span)?
                }
                [line] if line.starts_with(&cells) => self.draft.add(Use::new("renban", span).on(&cells))?,
                _ if cells.len() == 1 => {}
                _ => self.draft.add(Use::new("renban", span).with("edges", steps.unique().collect_vec()))?,
            }
        }
        Ok(())
    }

    fn outside(&mut self, kind: &str, clue: &Json) -> Result<()> {
        let parameter = match kind {
            "skyscraper" => "visible",
            "numbered-room" => "digit",
            _ => "sum",
        };
        let diagonal = clue.get("diagonal").filter(|_| matches!(kind, "little-killer" | "x-sum"));
        let cells = numbering::ray(self.draft.board(), clue, diagonal)?;
        let is_straight = cells.iter().map(|cell| cell.row()).all_equal()
            || cells.iter().map(|cell| cell.column()).all_equal();
        let is_house = self.has_lines && is_straight && cells.len() == self.draft.board().symbols.len();
        let is_blank =
            |value: &&Json| self.zero_is_blank && kind != "sandwich" && value.as_integer() == Some(0);
        let (draft, span) = (&mut self.draft, &clue.span);
        match clue.filled("value").filter(|value| !is_blank(value)) {
            None => draft.warn_of_unfinished(span, "outside clue"),
            // Only a first digit of 0 counts no cells, which `x-sum` does not allow.
            Some(value) if kind == "x-sum" && value.integer()? == 0 => {
                draft.add(Use::new("allowed-digits", span).on(&cells[..1]).with("digits", vec![0]))?;
            }
            Some(_) if kind == "sandwich" && !is_house => {
                draft.leave_unread(span, "a sandwich is read only on a line that holds each digit once");
            }
            Some(value) => draft.add(Use::new(kind, span).on(&cells).with(parameter, value.integer()?))?,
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
        let is_set = |digit: &i64| *digit < 31 && (mask >> digit) & 1 == 1;
        Ok(draft.board().symbols.iter().copied().filter(is_set).collect())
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
