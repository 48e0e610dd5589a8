//! The constraints on a list of cells: givens, cages, lines and dots.

use clausoku_language::puzzle::{Cell, Datum, ToDatum, Use};
use clausoku_language::source::Span;
use itertools::Itertools;

use super::arguments::Arguments;
use super::layout::{GRID, are_distinct};
use super::reader::Reader;
use crate::results::Result;

/// A relation of `pair` and `negative`.
pub(super) fn relation(name: &str, value: Option<i64>, span: &Span) -> Datum {
    let value = value.map(|value| ("value", value.to_datum(span)));
    Datum::record([("op", name.to_datum(span))].into_iter().chain(value), span)
}

impl<'a> Reader<'a> {
    pub fn clue(&mut self, given: Arguments<'a>) -> Result<()> {
        let (token, span) = (given.token, &given.token.span);
        let new = |kind| Use::new(kind, span);
        let with_ends = |kind, (ends, line): (Vec<Cell>, Vec<Cell>)| new(kind).on(&line).with("ends", ends);
        let first_of_set = match token.name {
            "EqualityCage" | "CountingCircles" => Some(0),
            "RellikCage" | "Lunchbox" | "ContainAtLeast" | "ContainExact" | "LookAndSay" => Some(1),
            _ => None,
        };
        if first_of_set.map(|from| given.cells(from)).transpose()?.is_some_and(|cells| !are_distinct(&cells))
        {
            self.leave_unread(token, || {
                token.fault("lists a cell twice, and is read only on different cells")
            });
            return Ok(());
        }
        let clue = match token.name {
            "Given" => return self.candidates(given),
            "WhiteDot" | "BlackDot" | "X" | "V" | "GreaterThan" => return self.marks(given),
            "EqualityCage" => return self.equality_cage(given),
            "EqualSum" => return self.equal_sum(given),
            "SearchPriority" => return given.cells(1).map(drop),
            "AllDifferent" => new("unique").on(&given.cells(0)?),
            "Cage" => match (given.number_or(0, 0)?, given.cells(1)?) {
                (0, cells) => new("cage").on(&cells),
                (total, cells) if are_distinct(&cells) => new("cage").on(&cells).with("total", total),
                (total, cells) => {
                    self.add(new("unique").on(&cells));
                    new("weighted-sum").on(&cells).with("total", total)
                }
            },
            "RellikCage" => new("rellik-cage").on(&given.cells(1)?).with("total", given.number(0)?),
            "Lunchbox" => new("lunchbox").on(&given.cells(1)?).with("sum", given.number(0)?),
            "Sum" => sum(given)?,
            "Thermo" => new("thermo").on(&given.cells(0)?),
            "Renban" => new("renban").on(&given.cells(0)?),
            "Palindrome" => new("palindrome").on(&given.cells(0)?),
            "Zipper" => new("zipper").on(&given.cells(0)?),
            "Whisper" => match given.number_or(0, 0) {
                Ok(gap) => new("whispers").on(&given.cells(1)?).with("gap", gap),
                Err(_) => new("whispers").on(&given.cells(0)?).with("gap", 5),
            },
            "Entropic" => {
                given.require_one_to_nine().and(given.cells(0)).map(|line| new("entropic").on(&line))?
            }
            "Modular" => match given.number(0)? {
                3 => new("modular").on(&given.cells(1)?),
                modulus => new("remainder-line").on(&given.cells(1)?).with("modulus", modulus),
            },
            "Between" => with_ends("between", given.ends(0)?),
            "DoubleArrow" => with_ends("double-arrow", given.ends(0)?),
            "Lockout" => with_ends("lockout", given.ends(1)?).with("gap", given.number(0)?.max(1)),
            "Arrow" => given.cells(0).map(|cells| new("arrow").on(&cells[1..]).with("bulb", &cells[..1]))?,
            "PillArrow" => self.pill_arrow(given)?,
            "SumLine" => match given.rest(1) {
                [names @ .., "LOOP"] => new("sum-line").on(&given.cells_named(names)?).with("loop", true),
                names => new("sum-line").on(&given.cells_named(names)?),
            }
            .with("total", given.number(0)?),
            "RegionSumLine" => {
                let (line, regions) = (given.cells(0)?, self.layout.regions());
                given.require(self.labels().is_none(), "fixed regions, not `ChaosConstruction`")?;
                self.spend(token, line.len() * regions.len() / 16)?;
                let visits =
                    line.iter().chunk_by(|cell| regions.iter().rposition(|region| region.contains(cell)));
                let segments = visits.into_iter().map(|(_, visit)| visit.collect_vec()).collect_vec();
                new("region-sum").on(&line).with("segments", segments)
            }
            "SameValues" => same_values(given)?,
            "Quad" => {
                let corner = given.place(token.argument(0))?;
                let square = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|step| self.layout.moved(corner, step));
                let square: Option<Vec<_>> = square.into_iter().collect();
                let square = square.ok_or_else(|| given.fault("needs the top left cell of a 2x2 square"))?;
                let digits = given.digits(given.rest(1).iter().copied())?;
                new("quadruple").on(&self.layout.cells(&square)).with("digits", digits)
            }
            "ContainAtLeast" => new("quadruple")
                .on(&given.cells(1)?)
                .with("digits", given.digits(token.argument(0).split('_'))?),
            "ContainExact" => {
                let digits = given.digits(token.argument(0).split('_'))?.into_iter().sorted();
                exact_counts(given, digits.dedup_with_count().map(|(count, digit)| (count as i64, digit)))?
            }
            "LookAndSay" => {
                let said: Option<Vec<_>> = token.argument(0).chars().map(|own| own.to_digit(10)).collect();
                let said = said.filter(|said| !said.is_empty() && said.len().is_multiple_of(2));
                let said = said.ok_or_else(|| given.fault("needs pairs of a count and a digit"))?;
                exact_counts(given, said.into_iter().map(i64::from).tuples())?
            }
            "CountingCircles" => new("counting-circles").on(&given.cells(0)?),
            "CountDistinct" => new("count-distinct").on(&given.cells(1)?).with("cell", given.cells(0)?[0]),
            "ValueIndexing" => {
                let (ray, cells) = (given.cells(2)?, given.cells(0)?);
                let arrow = new("pointing-arrow").with("cell", cells[1]).with("ray", ray);
                arrow.with("target", "source").with("source", cells[0])
            }
            "Indexing" => {
                given.require_sudoku()?;
                given.require(matches!(token.argument(0), "R" | "C"), "`R` or `C` first")?;
                let places = given.places(given.rest(1))?;
                given.require(places.iter().all(|place| place.group == GRID), "cells of the grid")?;
                let axis = if token.argument(0) == "R" { "row" } else { "column" };
                new("index").on(&given.cells(1)?).with("axis", axis)
            }
            _ => return Err(given.fault("is not a clue on a list of cells")),
        };
        self.add(clue);
        Ok(())
    }

    fn candidates(&mut self, given: Arguments) -> Result<()> {
        for entry in given.rest(0) {
            let mut parts = entry.split('_');
            let cell = self.layout.cell(given.place(parts.next().unwrap_or_default())?);
            self.restrict(cell, given.digits(parts)?, &given.token.span);
        }
        Ok(())
    }

    fn marks(&mut self, given: Arguments) -> Result<()> {
        let (name, span) = (given.token.name, &given.token.span);
        let pairs = given.adjacent_pairs()?;
        self.spend_on_clues(given.token, pairs.len())?;
        let (strict, kind, parameter, mark) = match name {
            "WhiteDot" => ("StrictKropki", "kropki", "colour", "white"),
            "BlackDot" => ("StrictKropki", "kropki", "colour", "black"),
            "X" => ("StrictXV", "xv", "mark", "x"),
            "V" => ("StrictXV", "xv", "mark", "v"),
            _ => {
                for pair in pairs {
                    let clue = Use::new("pair", span).on(&[pair[1], pair[0]]);
                    self.add(clue.with_datum("relation", relation("less", None, span)));
                }
                return Ok(());
            }
        };
        if self.is_optional && self.strict.contains(&strict) {
            return Err(given.fault(format_args!("cannot stand inside `Or` in a puzzle with `{strict}`")));
        }
        pairs.iter().for_each(|pair| self.add(Use::new(kind, span).on(pair).with(parameter, mark)));
        self.marked.entry(strict).or_default().extend(pairs);
        Ok(())
    }

    fn pill_arrow(&mut self, given: Arguments) -> Result<Use> {
        let (size, mut cells, span) = (given.number(0)?, given.cells(1)?, &given.token.span);
        given.require(
            matches!(size, 2 | 3) && cells.len() as i64 > size,
            "a pill of 2 or 3 cells, and a shaft",
        )?;
        let (pill, shaft) = cells.split_at_mut(size as usize);
        pill.sort();
        if *self.layout.digits.end() > 9 {
            pill[1..].iter().for_each(|&cell| self.restrict(cell, *self.layout.digits.start()..=9, span));
        }
        Ok(Use::new("arrow", span).on(shaft).with("bulb", &*pill))
    }

    /// A cell counts as often as a segment lists it, where `equal-sums` would count it once.
    fn equal_sum(&mut self, given: Arguments) -> Result<()> {
        let (names, span) = (given.rest(0).split(|&name| name == "-"), &given.token.span);
        let segments: Vec<_> = names.map(|names| given.cells_named(names)).try_collect()?;
        if segments.iter().all(|segment| are_distinct(segment)) {
            self.add(Use::new("equal-sums", span).with("groups", segments));
            return Ok(());
        }
        self.spend_on_clues(given.token, segments.len())?;
        for (left, right) in segments.iter().tuple_windows() {
            let weights = [vec![1; left.len()], vec![-1; right.len()]].concat();
            let sum = Use::new("weighted-sum", span).on(&[&left[..], right].concat());
            self.add(sum.with("total", 0).with("weights", weights));
        }
        Ok(())
    }

    /// `equality-cage` puts the middle of the digits where it is when they start from 1.
    fn equality_cage(&mut self, given: Arguments) -> Result<()> {
        let (cells, span) = (given.cells(0)?, &given.token.span);
        given.require(cells.len().is_multiple_of(2), "an even number of cells")?;
        if *self.layout.digits.start() == 1 {
            self.add(Use::new("equality-cage", span).on(&cells));
            return Ok(());
        }
        self.spend_on_clues(given.token, 4)?;
        self.add(Use::new("unique", span).on(&cells));
        let (digits, count) = (self.layout.digits.clone().collect_vec(), cells.len() as i64 / 2);
        let (half, odd) = (digits.len() / 2, digits.iter().copied().skip(1).step_by(2).collect_vec());
        for class in [&digits[..half], &digits[digits.len() - half..], &odd].into_iter().unique() {
            self.add(Use::new("digit-count", span).on(&cells).with("digits", class).with("count", count));
        }
        Ok(())
    }
}

fn sum(given: Arguments) -> Result<Use> {
    let (written, cells, span) = (given.token.argument(0), given.cells(1)?, &given.token.span);
    let Some((total, weights)) = written.split_once("_=_") else {
        return Ok(Use::new("weighted-sum", span).on(&cells).with("total", given.parse(written)?));
    };
    let weights: Vec<_> = weights.split('_').map(|weight| given.parse(weight)).try_collect()?;
    given.require(weights.len() == cells.len(), "one weight for each cell")?;
    Ok(Use::new("weighted-sum", span).on(&cells).with("total", given.parse(total)?).with("weights", weights))
}

fn same_values(given: Arguments) -> Result<Use> {
    let (cells, span) = (given.cells(1)?, &given.token.span);
    let count = usize::try_from(given.number(0)?).unwrap_or(0);
    if count >= cells.len() {
        return Ok(Use::new("clone", span).on(&cells));
    }
    given.require(cells.len().is_multiple_of(count), "sets of equal size")?;
    Ok(Use::new("same-digits", span).with("groups", cells.chunks(cells.len() / count).collect_vec()))
}

fn exact_counts(given: Arguments, counts: impl Iterator<Item = (i64, i64)>) -> Result<Use> {
    let span = &given.token.span;
    let said = |(count, digit): (i64, i64)| {
        Datum::record([("digit", digit.to_datum(span)), ("count", count.to_datum(span))], span)
    };
    let counts = Datum::list(counts.unique().map(said).collect(), span);
    Ok(Use::new("look-and-say", span).on(&given.cells(1)?).with_datum("counts", counts))
}
