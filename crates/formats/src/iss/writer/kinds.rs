//! The constraint of ISS for each kind that has one.

use clausoku_language::puzzle::Cell;
use itertools::Itertools;

use super::arguments::{Arguments, items};
use super::sheet::Sheet;
use crate::editors::Relation::{Difference, Ratio, Sum};
use crate::results::Result;

impl Sheet<'_> {
    pub fn clue(&mut self, args: &mut Arguments) -> Result<()> {
        match args.kind() {
            "kropki" => self.marks(args, "colour", [("white", Difference(1)), ("black", Ratio(2))]),
            "xv" => self.marks(args, "mark", [("x", Sum(10)), ("v", Sum(5))]),
            "pair" => self.pair(args),
            "negative" => self.negative(args),
            "pair-table" => self.pair_table(args),
            "regex" => self.regex(args),
            "automaton" => self.automaton(args),
            "x-sum" => self.two_sided(args, "XSum", "sum"),
            "hidden-skyscraper" => self.two_sided(args, "HiddenSkyscraper", "digit"),
            "numbered-room" => self.two_sided(args, "NumberedRoom", "digit"),
            "skyscraper" => self.skyscraper(args),
            "full-rank" | "distinct-readings" => self.full_rank(args),
            "sandwich" => self.sandwich(args),
            "little-killer" => self.little_killer(args),
            "anti-knight" | "anti-king" | "anti-taxicab" | "diagonal" | "window-classes" | "flat-mates" => {
                self.global(args)
            }
            "allowed-digits" | "absent-digits" | "parity-cells" => self.candidates(args),
            "thermo" | "slow-thermo" | "palindrome" | "zipper" | "remainder-line" | "sum-line" => {
                self.plain_line(args)
            }
            "renban" | "nabner" | "whispers" | "whispers-4" | "whispers-5" | "parity" | "entropic"
            | "modular" => self.network(args),
            "between" | "double-arrow" | "lockout" => self.ended_line(args),
            "cage" | "weighted-sum" | "arrow" | "region-sum" | "equal-sums" => self.sum(args),
            _ => self.group(args),
        }
    }

    pub fn differ(&mut self, cells: &[Cell]) {
        if cells.len() > 1 {
            self.put("AllDifferent", cells);
        }
    }

    fn require_one_to_nine(&self, args: &Arguments) -> Result<()> {
        args.require(self.grid.digits == (1..=9), "on other digits than 1 to 9")
    }

    fn global(&mut self, args: &mut Arguments) -> Result<()> {
        let head = match args.kind() {
            "anti-knight" => "AntiKnight",
            "anti-king" => "AntiKing",
            "anti-taxicab" => {
                args.require(*self.grid.digits.start() == 1, "with the digit 0").map(|()| "AntiTaxicab")?
            }
            "diagonal" => {
                args.require(self.grid.is_square(), "on a board that is not square")?;
                if args.word("direction")? == "anti" { "Diagonal~1" } else { "Diagonal~-1" }
            }
            "window-classes" => match self.require_one_to_nine(args).and(args.word("classes"))? {
                "entropy" => "GlobalEntropy",
                "mod3" => "GlobalMod",
                _ => return Err(args.refusal("with these classes")),
            },
            _ => {
                let digits = [args.number("digit")?, args.number("above")?, args.number("below")?];
                self.require_one_to_nine(args).and(args.require(digits == [5, 1, 9], "with these digits"))?;
                "DutchFlatmates"
            }
        };
        self.put_global(args, head)
    }

    fn candidates(&mut self, args: &mut Arguments) -> Result<()> {
        let cells = args.cells(if args.kind() == "allowed-digits" { "line" } else { "cells" })?;
        if args.kind() == "parity-cells" {
            let remainder = i64::from(args.word("parity")? == "odd");
            self.restrict(&cells, |digit| digit % 2 == remainder);
        } else {
            let listed = args.numbers("digits")?;
            self.restrict(&cells, |digit| listed.contains(&digit) == (args.kind() == "allowed-digits"));
        }
        Ok(())
    }

    fn plain_line(&mut self, args: &mut Arguments) -> Result<()> {
        let mut line = args.cells("line")?;
        args.require(line.len() > 1, "on one cell")?;
        match args.kind() {
            "thermo" => {
                let backwards = line.iter().rev().copied().collect_vec();
                match args.word("orientation")? {
                    "forward" => self.put("Thermo", &line),
                    "reverse" => self.put("Thermo", &backwards),
                    _ => self.choice(
                        [line, backwards].map(|way| vec![format!(".Thermo{}", self.grid.names(&way))]).into(),
                    ),
                }
            }
            "slow-thermo" => self.table("Pair", &[line], |a, b| a <= b),
            "palindrome" => self.put("Palindrome", &line),
            "zipper" => self.put("Zipper", &line),
            "remainder-line" => self.put(format_args!("Modular~{}", args.positive("modulus")?), &line),
            _ => {
                line = args.different_cells("line")?;
                let end = if args.flag("loop")? { "~LOOP" } else { "" };
                self.put(
                    format_args!("SumLine~{}{}{end}", args.positive("total")?, self.grid.names(&line)),
                    &[],
                );
            }
        }
        Ok(())
    }

    /// The lines that may close, or be given by their edges.
    fn network(&mut self, args: &mut Arguments) -> Result<()> {
        let (kind, mut line) = (args.kind(), args.cells("line")?);
        let is_windowed = matches!(kind, "entropic" | "modular");
        let edges = if is_windowed { vec![] } else { args.groups("edges")? };
        if !matches!(kind, "renban" | "nabner") && args.flag("loop")? {
            args.require(line.len() > 2 && line.iter().all_unique(), "as this loop")?;
            line.extend_from_within(..1 + usize::from(is_windowed));
        }
        let cells =
            if edges.is_empty() { line.clone() } else { edges.concat().into_iter().unique().collect() };
        let lines = if edges.is_empty() { vec![line] } else { edges };
        args.require(cells.len() > 1, "on one cell")?;
        args.require(
            cells.iter().all_unique() || !matches!(kind, "renban" | "nabner"),
            "with a cell that comes twice",
        )?;
        match kind {
            "renban" => self.put("Renban", &cells),
            "nabner" => {
                let differ = args.flag("distinct")? | args.flag("separated")?;
                self.table("PairX", &[cells], |a, b| (a - b).abs() > 1 || (a == b && !differ));
            }
            "parity" => self.table("Pair", &lines, |a, b| a % 2 != b % 2),
            "entropic" => self.require_one_to_nine(args).map(|()| self.put("Entropic", &cells))?,
            "modular" => self.put("Modular~3", &cells),
            _ => {
                let gap = kind
                    .strip_prefix("whispers-")
                    .and_then(|gap| gap.parse().ok())
                    .map_or_else(|| args.positive("gap"), Ok)?;
                lines.iter().for_each(|line| self.put(format_args!("Whisper~{gap}"), line));
            }
        }
        Ok(())
    }

    fn ended_line(&mut self, args: &mut Arguments) -> Result<()> {
        let ends = args.cells("ends")?;
        let line = [&ends[..1], &args.cells("line")?, &ends[1..]].concat();
        args.require(line.len() > 2, "with no cell between its ends")?;
        match args.kind() {
            "between" => self.put("Between", &line),
            "lockout" => self.put(format_args!("Lockout~{}", args.positive("gap")?), &line),
            _ => self.put("DoubleArrow", &line),
        }
        Ok(())
    }

    fn sum(&mut self, args: &mut Arguments) -> Result<()> {
        match args.kind() {
            "cage" => {
                let cells = args.different_cells("cells")?;
                match (args.optional("total", Arguments::number)?, args.flag("repeats")?) {
                    (Some(total @ 1..), false) => self.put(format_args!("Cage~{total}"), &cells),
                    (total, repeats) => {
                        self.differ(if repeats { &[] } else { &cells });
                        total.into_iter().for_each(|total| self.put(format_args!("Sum~{total}"), &cells));
                    }
                }
            }
            "weighted-sum" => {
                let (cells, weights) = (args.cells("cells")?, args.optional("weights", Arguments::numbers)?);
                args.require(!cells.is_empty(), "with no cells")?;
                let weights =
                    weights.map(|weights| format!("_=_{}", weights.iter().format("_"))).unwrap_or_default();
                self.put(format_args!("Sum~{}{weights}", args.number("total")?), &cells);
            }
            "arrow" => {
                let (bulb, shaft) = (args.cells("bulb")?, args.cells("line")?);
                let is_pill =
                    bulb.len() <= 3 && bulb.is_sorted_by(|a, b| a < b) && *self.grid.digits.end() <= 9;
                args.require(!shaft.is_empty() && (bulb.len() == 1 || is_pill), "with this bulb")?;
                let head = if bulb.len() == 1 { "Arrow".into() } else { format!("PillArrow~{}", bulb.len()) };
                self.put(head, &[bulb, shaft].concat());
            }
            "region-sum" => {
                let (line, regions) = (args.cells("line")?, &self.grid.board.regions);
                let region = |cell: &Cell| regions.iter().position(|region| region.contains(cell));
                let visits = line.chunk_by(|a, b| region(a) == region(b)).map(Vec::from).collect_vec();
                let is_inside = line.iter().all(|cell| region(cell).is_some());
                match args.optional("segments", Arguments::groups)? {
                    None if !is_inside => return Err(args.refusal("on a cell that is in no region")),
                    Some(listed) if listed != visits || !is_inside => self.equal_sums(args, &listed)?,
                    _ if regions.iter().sorted().eq(self.grid.regions.iter().sorted()) => {
                        self.put("RegionSumLine", &line)
                    }
                    _ => self.equal_sums(args, &visits)?,
                }
            }
            _ => args.groups("groups").and_then(|groups| self.equal_sums(args, &groups))?,
        }
        Ok(())
    }

    fn equal_sums(&mut self, args: &Arguments, groups: &[Vec<Cell>]) -> Result<()> {
        args.require(groups.iter().all(|group| !group.is_empty()), "with no cells")?;
        if groups.len() > 1 {
            self.put(
                format_args!("EqualSum{}", groups.iter().map(|group| self.grid.names(group)).format("~-")),
                &[],
            );
        }
        Ok(())
    }

    /// The kinds on a set of cells. Any other is refused.
    fn group(&mut self, args: &mut Arguments) -> Result<()> {
        let (digits, board) = (self.grid.digits.clone(), self.grid.board);
        let listed = |args: &mut Arguments| {
            let listed = args.numbers("digits")?;
            let fits = !listed.is_empty() && listed.iter().all(|digit| digits.contains(digit));
            args.require(fits, "with these digits").map(|()| listed.iter().join("_"))
        };
        let head = match args.kind() {
            "unique" => return args.cells("cells").map(|cells| self.differ(&cells)),
            "clone" => match args.cells("cells")?.len() {
                ..2 => return Ok(()),
                count => format!("SameValues~{count}"),
            },
            "same-digits" => {
                let groups = args.groups("groups")?;
                let is_even =
                    groups.len() > 1 && groups.iter().map(Vec::len).all_equal() && !groups[0].is_empty();
                args.require(is_even, "on groups of different sizes")?;
                self.put(format_args!("SameValues~{}", groups.len()), &groups.concat());
                return Ok(());
            }
            "rellik-cage" => format!("RellikCage~{}", args.positive("total")?),
            "lunchbox" => match args.number("sum")? {
                sum @ 0.. => format!("Lunchbox~{sum}"),
                _ => return Err(args.refusal("with a sum below 0")),
            },
            "equality-cage" => {
                let fits = *digits.start() == 1 && args.cells("cells")?.len().is_multiple_of(2);
                args.require(fits, "with the digit 0, or an odd number of cells")
                    .map(|()| "EqualityCage".into())?
            }
            "quadruple" => format!("ContainAtLeast~{}", listed(args)?),
            "look-and-say" => {
                let said = items(args.value("counts")?)
                    .iter()
                    .flat_map(|said| ["count", "digit"].map(|name| said.field(name)));
                let said: Vec<_> = said.flatten().map(|number| args.whole(number)).try_collect()?;
                let are_digits = said.iter().skip(1).step_by(2).all_unique()
                    && said.iter().skip(1).step_by(2).all(|digit| digits.contains(digit));
                args.require(
                    are_digits && !said.is_empty() && said.iter().all(|number| (0..10).contains(number)),
                    "with these counts",
                )?;
                format!("LookAndSay~{}", said.iter().format(""))
            }
            "counting-circles" => "CountingCircles".into(),
            "count-distinct" => format!("CountDistinct{}", self.grid.names(&args.cells("cell")?)),
            "pointing-arrow" => {
                let target = args.word("target")?;
                args.require(target == "source", "with this `target`")?;
                let cells = [args.cells("source")?, args.cells("cell")?, args.different_cells("ray")?];
                self.put("ValueIndexing", &cells.concat());
                return Ok(());
            }
            "index" => {
                self.require_sudoku(args)?;
                if args.word("axis")? == "row" { "Indexing~R" } else { "Indexing~C" }.into()
            }
            "extremum" => {
                let (cells, is_least, spares_own) =
                    (args.cells("cells")?, args.word("type")? == "min", args.flag("boundary")?);
                let is_rival = |&(cell, other): &(Cell, Cell)| {
                    cell.orthogonal_distance(other) == 1 && !(spares_own && cells.contains(&other))
                };
                for (cell, other) in cells.iter().copied().cartesian_product(board.cells()).filter(is_rival) {
                    if is_least { self.less(cell, other) } else { self.less(other, cell) }
                }
                return Ok(());
            }
            "connected-digits" => {
                self.require_top(args)?;
                let cells =
                    if args.is_default("cells") { board.cells().collect() } else { args.cells("cells")? };
                let group =
                    self.grid.group_name(&cells).ok_or_else(|| args.refusal("on a part of the board"))?;
                self.put(format_args!("ConnectedValues~{group}~{}", listed(args)?), &[]);
                return Ok(());
            }
            _ => return Err(args.refusal("")),
        };
        args.different_cells("cells").map(|cells| self.put(head, &cells))
    }
}
