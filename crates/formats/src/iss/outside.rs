//! The clues that stand outside the grid and read a row, a column or a diagonal.

use clausoku_language::puzzle::{Cell, Use};

use super::arguments::Arguments;
use super::layout::GRID;
use super::reader::Reader;
use crate::results::Result;

impl<'a> Reader<'a> {
    pub fn outside(&mut self, args: Arguments<'a>) -> Result<()> {
        let (node, span) = (args.node, &args.node.span);
        args.require_sudoku()?;
        args.require(args.shift.is_none(), "to stand outside `Replicate`")?;
        args.at_most(if node.is_two_sided() { 3 } else { 2 })?;
        if !node.is_two_sided() {
            let (kind, cells) = match node.name {
                "LittleKiller" => ("little-killer", diagonal(args)?),
                _ => match line(args, node.argument(1))? {
                    cells if cells.len() == usize::from(self.layout.digit_count()) => ("sandwich", cells),
                    cells => ("lunchbox", cells),
                },
            };
            self.add(Use::new(kind, span).on(&cells).with("sum", args.number(0)?));
            return Ok(());
        }
        let mut cells = line(args, node.argument(0))?;
        for side in [1, 2] {
            if !node.argument(side).is_empty() {
                let clue = self.one_side(args, &cells, args.number(side)?)?;
                self.add(clue);
            }
            cells.reverse();
        }
        Ok(())
    }

    fn one_side(&self, args: Arguments, cells: &[Cell], number: i64) -> Result<Use> {
        let new = |kind, parameter| Use::new(kind, &args.node.span).on(cells).with(parameter, number);
        Ok(match args.node.name {
            "XSum" => new("x-sum", "sum"),
            "Skyscraper" if self.layout.digits.contains(&0) => new("skyscraper", "visible").with("ground", 0),
            "Skyscraper" => new("skyscraper", "visible"),
            "HiddenSkyscraper" => new("hidden-skyscraper", "digit"),
            "NumberedRoom" => new("numbered-room", "digit"),
            _ => {
                args.require_square()?;
                let fits = self.layout.digit_count() == self.layout.rows;
                args.require(fits, "as many values as a row has cells")?;
                let may_tie =
                    self.nodes.iter().any(|node| node.name == "FullRankTies" && node.argument(0) == "any");
                if may_tie { new("full-rank", "rank").with("ties", true) } else { new("full-rank", "rank") }
            }
        })
    }
}

/// The row or the column with a name such as `R10`, from the left or the top.
fn line(args: Arguments, name: &str) -> Result<Vec<Cell>> {
    let layout = args.layout;
    let cells = || {
        let (axis, number) = name.split_at_checked(1)?;
        let place = i64::from(number.parse::<u8>().ok()?) - 1;
        let (start, step) = match axis {
            "R" | "r" => ((place, 0), (0, 1)),
            "C" | "c" => ((0, place), (1, 0)),
            _ => return None,
        };
        Some(layout.cells(&layout.ray(layout.at(GRID, start)?, step)))
    };
    cells().ok_or_else(|| args.error(format_args!("needs a row or a column such as `R1`, not `{name}`")))
}

/// Each edge has its own direction, so that one cell names a diagonal.
fn diagonal(args: Arguments) -> Result<Vec<Cell>> {
    let (layout, start) = (args.layout, args.place(args.node.argument(1))?);
    let (bottom, right) = (i64::from(layout.rows) - 1, i64::from(layout.columns) - 1);
    let step = match layout.position(start) {
        _ if start.group != GRID => None,
        (_, 0) => Some((1, 1)),
        (0, _) => Some((1, -1)),
        (row, column) if column == right => (row < bottom).then_some((-1, -1)),
        (row, _) => (row == bottom).then_some((-1, 1)),
    };
    let cells = step.map(|step| layout.cells(&layout.ray(start, step))).filter(|cells| cells.len() > 1);
    cells.ok_or_else(|| args.error("needs the edge cell at which a diagonal starts"))
}
