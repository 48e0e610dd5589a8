//! The constraints on a list of cells: givens, cages, lines and dots.

use clausoku_language::puzzle::{Cell, Use};
use itertools::Itertools;

use super::arguments::Arguments;
use super::layout::{GRID, are_distinct};
use super::reader::Reader;
use super::text::split_at;
use crate::clues::{look_and_say, relation};
use crate::results::Result;

impl<'a> Reader<'a> {
    pub fn clue(&mut self, args: Arguments<'a>) -> Result<()> {
        let (node, span) = (args.node, &args.node.span);
        let new = |kind| Use::new(kind, span);
        let with_ends = |kind, (ends, line): (Vec<Cell>, Vec<Cell>)| new(kind).on(&line).with("ends", ends);
        let first_of_set = match node.name {
            "EqualityCage" | "CountingCircles" => Some(0),
            "RellikCage" | "Lunchbox" | "ContainAtLeast" | "ContainExact" | "LookAndSay" => Some(1),
            _ => None,
        };
        if first_of_set.map(|from| args.cells(from)).transpose()?.is_some_and(|cells| !are_distinct(&cells)) {
            let problem = "lists a cell twice, and is read only on different cells";
            return self.leave_unread(node, || node.error(problem));
        }
        let clue = match node.name {
            "Given" => return self.candidates(args),
            "WhiteDot" | "BlackDot" | "X" | "V" | "GreaterThan" => return self.marks(args),
            "EqualityCage" => return self.equality_cage(args),
            "EqualSum" => return self.equal_sum(args),
            "SearchPriority" => return args.cells(1).map(drop),
            "AllDifferent" => new("unique").on(&args.cells(0)?),
            "Cage" => match (args.number_or(0, 0)?, args.cells(1)?) {
                (0, cells) => new("cage").on(&cells),
                (total, cells) if are_distinct(&cells) => new("cage").on(&cells).with("total", total),
                (total, cells) => {
                    self.add(new("unique").on(&cells));
                    new("weighted-sum").on(&cells).with("total", total)
                }
            },
            "RellikCage" => new("rellik-cage").on(&args.cells(1)?).with("total", args.number(0)?),
            "Lunchbox" => new("lunchbox").on(&args.cells(1)?).with("sum", args.number(0)?),
            "Sum" => sum(args)?,
            "Thermo" | "Renban" | "Palindrome" | "Zipper" => {
                Use::new(&node.name.to_lowercase(), span).on(&args.cells(0)?)
            }
            "Whisper" => match args.number_or(0, 0) {
                Ok(gap) => new("whispers").on(&args.cells(1)?).with("gap", gap),
                Err(_) => new("whispers").on(&args.cells(0)?).with("gap", 5),
            },
            "Entropic" => {
                args.require_one_to_nine().and(args.cells(0)).map(|line| new("entropic").on(&line))?
            }
            "Modular" => match args.number(0)? {
                3 => new("modular").on(&args.cells(1)?),
                modulus => new("remainder-line").on(&args.cells(1)?).with("modulus", modulus),
            },
            "Between" => with_ends("between", args.ends(0)?),
            "DoubleArrow" => with_ends("double-arrow", args.ends(0)?),
            "Lockout" => with_ends("lockout", args.ends(1)?).with("gap", args.number(0)?.max(1)),
            "Arrow" => args.cells(0).map(|cells| new("arrow").on(&cells[1..]).with("bulb", &cells[..1]))?,
            "PillArrow" => self.pill_arrow(args)?,
            "SumLine" => match args.rest(1) {
                [names @ .., "LOOP"] => new("sum-line").on(&args.cells_named(names)?).with("loop", true),
                names => new("sum-line").on(&args.cells_named(names)?),
            }
            .with("total", args.number(0)?),
            "RegionSumLine" => {
                let (line, regions) = (args.cells(0)?, self.layout.regions());
                args.require(self.layout.labels().is_none(), "fixed regions, not `ChaosConstruction`")?;
                self.charge(node, line.len() * regions.len() / 16)?;
                let visits =
                    line.iter().chunk_by(|cell| regions.iter().rposition(|region| region.contains(cell)));
                let segments = visits.into_iter().map(|(_, visit)| visit.collect_vec()).collect_vec();
                new("region-sum").on(&line).with("segments", segments)
            }
            "SameValues" => same_values(args)?,
            "Quad" => {
                let corner = args.place(node.argument(0))?;
                let square = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|step| self.layout.moved(corner, step));
                let square: Option<Vec<_>> = square.into_iter().collect();
                let square = square.ok_or_else(|| args.error("needs the top left cell of a 2x2 square"))?;
                let digits = args.digits(args.rest(1).iter().copied())?;
                new("quadruple").on(&self.layout.cells(&square)).with("digits", digits)
            }
            "ContainAtLeast" => {
                new("quadruple").on(&args.cells(1)?).with("digits", args.digits(node.argument(0).split('_'))?)
            }
            "ContainExact" => {
                let digits = args.digits(node.argument(0).split('_'))?.into_iter().sorted();
                let counts = digits.dedup_with_count().map(|(count, digit)| (count as i64, digit));
                look_and_say(&args.cells(1)?, counts, span)
            }
            "LookAndSay" => {
                let said: Option<Vec<_>> = node.argument(0).chars().map(|next| next.to_digit(10)).collect();
                let said = said.filter(|said| !said.is_empty() && said.len().is_multiple_of(2));
                let said = said.ok_or_else(|| args.error("needs pairs of a count and a digit"))?;
                look_and_say(&args.cells(1)?, said.into_iter().map(i64::from).tuples(), span)
            }
            "CountingCircles" => new("counting-circles").on(&args.cells(0)?),
            "CountDistinct" => new("count-distinct").on(&args.cells(1)?).with("cell", args.cells(0)?[0]),
            "ValueIndexing" => {
                let (ray, cells) = (args.cells(2)?, args.cells(0)?);
                let arrow = new("pointing-arrow").with("cell", cells[1]).with("ray", ray);
                arrow.with("target", "source").with("source", cells[0])
            }
            "Indexing" => {
                args.require_sudoku()?;
                args.require(matches!(node.argument(0), "R" | "C"), "`R` or `C` first")?;
                let places = args.places(args.rest(1))?;
                args.require(places.iter().all(|place| place.group == GRID), "cells of the grid")?;
                let axis = if node.argument(0) == "R" { "row" } else { "column" };
                new("index").on(&args.cells(1)?).with("axis", axis)
            }
            _ => return Err(args.error("is not a clue on a list of cells")),
        };
        self.add(clue);
        Ok(())
    }

    fn candidates(&mut self, args: Arguments) -> Result<()> {
        for entry in args.rest(0) {
            let mut parts = split_at(b'_', entry);
            let cell = self.layout.cell(args.place(parts.next().unwrap_or_default())?);
            let digits = parts.try_fold(0, |bits, text| args.digit(text).map(|digit| bits | 1 << digit))?;
            self.restrict_to_bits(cell, digits, &args.node.span);
        }
        Ok(())
    }

    fn marks(&mut self, args: Arguments) -> Result<()> {
        let (name, span) = (args.node.name, &args.node.span);
        let pairs = args.adjacent_pairs()?;
        self.charge_for_clues(args.node, pairs.len())?;
        let (strict, kind, parameter, mark) = match name {
            "WhiteDot" => ("StrictKropki", "kropki", "colour", "white"),
            "BlackDot" => ("StrictKropki", "kropki", "colour", "black"),
            "X" => ("StrictXV", "xv", "mark", "x"),
            "V" => ("StrictXV", "xv", "mark", "v"),
            _ => {
                for pair in pairs {
                    let clue = Use::new("pair", span).on(&[pair[1], pair[0]]);
                    self.add(clue.with("relation", relation("less", None, span)));
                }
                return Ok(());
            }
        };
        if self.is_optional && self.strict.contains(&strict) {
            return Err(args.error(format_args!("cannot stand inside `Or` in a puzzle with `{strict}`")));
        }
        pairs.iter().for_each(|pair| self.add(Use::new(kind, span).on(pair).with(parameter, mark)));
        self.marked.entry(strict).or_default().extend(pairs);
        Ok(())
    }

    fn pill_arrow(&mut self, args: Arguments) -> Result<Use> {
        let (size, mut cells, span) = (args.number(0)?, args.cells(1)?, &args.node.span);
        let fits = matches!(size, 2 | 3) && cells.len() as i64 > size;
        args.require(fits, "a pill of 2 or 3 cells, and a shaft")?;
        let (pill, shaft) = cells.split_at_mut(size as usize);
        pill.sort();
        if *self.layout.digits.end() > 9 {
            pill[1..].iter().for_each(|&cell| self.restrict(cell, *self.layout.digits.start()..=9, span));
        }
        Ok(Use::new("arrow", span).on(shaft).with("bulb", &*pill))
    }

    /// A cell counts as often as a segment lists it, where `equal-sums` would count it once.
    fn equal_sum(&mut self, args: Arguments) -> Result<()> {
        let (names, span) = (args.rest(0).split(|&name| name == "-"), &args.node.span);
        let segments: Vec<_> = names.map(|names| args.cells_named(names)).try_collect()?;
        if segments.iter().all(|segment| are_distinct(segment)) {
            self.add(Use::new("equal-sums", span).with("groups", segments));
            return Ok(());
        }
        self.charge_for_clues(args.node, segments.len())?;
        for (left, right) in segments.iter().tuple_windows() {
            let weights = [vec![1; left.len()], vec![-1; right.len()]].concat();
            let sum = Use::new("weighted-sum", span).on(&[&left[..], right].concat());
            self.add(sum.with("total", 0).with("weights", weights));
        }
        Ok(())
    }

    /// `equality-cage` puts the middle of the digits where it is when they start from 1.
    fn equality_cage(&mut self, args: Arguments) -> Result<()> {
        let (cells, span) = (args.cells(0)?, &args.node.span);
        args.require(cells.len().is_multiple_of(2), "an even number of cells")?;
        if *self.layout.digits.start() == 1 {
            self.add(Use::new("equality-cage", span).on(&cells));
            return Ok(());
        }
        self.charge_for_clues(args.node, 4)?;
        self.add(Use::new("unique", span).on(&cells));
        let (digits, count) = (self.layout.digits.clone().collect_vec(), cells.len() as i64 / 2);
        let (half, odd) = (digits.len() / 2, digits.iter().copied().skip(1).step_by(2).collect_vec());
        for class in [&digits[..half], &digits[digits.len() - half..], &odd].into_iter().unique() {
            self.add(Use::new("digit-count", span).on(&cells).with("digits", class).with("count", count));
        }
        Ok(())
    }
}

fn sum(args: Arguments) -> Result<Use> {
    let (written, cells, span) = (args.node.argument(0), args.cells(1)?, &args.node.span);
    let Some((total, weights)) = written.split_once("_=_") else {
        return Ok(Use::new("weighted-sum", span).on(&cells).with("total", args.parse(written)?));
    };
    let weights: Vec<_> = weights.split('_').map(|weight| args.parse(weight)).try_collect()?;
    args.require(weights.len() == cells.len(), "one weight for each cell")?;
    Ok(Use::new("weighted-sum", span).on(&cells).with("total", args.parse(total)?).with("weights", weights))
}

fn same_values(args: Arguments) -> Result<Use> {
    let (cells, span) = (args.cells(1)?, &args.node.span);
    let count = usize::try_from(args.number(0)?).unwrap_or(0);
    if count >= cells.len() {
        return Ok(Use::new("clone", span).on(&cells));
    }
    args.require(cells.len().is_multiple_of(count), "sets of equal size")?;
    Ok(Use::new("same-digits", span).with("groups", cells.chunks(cells.len() / count).collect_vec()))
}
