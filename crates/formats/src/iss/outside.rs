//! The clues that stand outside the grid and read a row, a column or a diagonal.

use clausoku_language::puzzle::{Cell, Use};

use super::arguments::Arguments;
use super::layout::GRID;
use super::reader::Reader;
use crate::results::Result;

impl<'a> Reader<'a> {
    pub fn outside(&mut self, given: Arguments<'a>) -> Result<()> {
        let (token, span) = (given.token, &given.token.span);
        given.require_sudoku()?;
        given.require(given.shift.is_none(), "to stand outside `Replicate`")?;
        given.at_most(if token.is_two_sided() { 3 } else { 2 })?;
        if !token.is_two_sided() {
            let (kind, cells) = match token.name {
                "LittleKiller" => ("little-killer", diagonal(given)?),
                _ => match line(given, token.argument(1))? {
                    cells if cells.len() == usize::from(self.layout.digit_count()) => ("sandwich", cells),
                    cells => ("lunchbox", cells),
                },
            };
            self.add(Use::new(kind, span).on(&cells).with("sum", given.number(0)?));
            return Ok(());
        }
        let mut cells = line(given, token.argument(0))?;
        for side in [1, 2] {
            if !token.argument(side).is_empty() {
                let clue = self.one_side(given, &cells, given.number(side)?)?;
                self.add(clue);
            }
            cells.reverse();
        }
        Ok(())
    }

    fn one_side(&self, given: Arguments, cells: &[Cell], number: i64) -> Result<Use> {
        let new = |kind, parameter| Use::new(kind, &given.token.span).on(cells).with(parameter, number);
        Ok(match given.token.name {
            "XSum" => new("x-sum", "sum"),
            "Skyscraper" if self.layout.digits.contains(&0) => new("skyscraper", "visible").with("ground", 0),
            "Skyscraper" => new("skyscraper", "visible"),
            "HiddenSkyscraper" => new("hidden-skyscraper", "digit"),
            "NumberedRoom" => new("numbered-room", "digit"),
            _ => {
                given.require_square()?;
                given.require(
                    self.layout.digit_count() == self.layout.rows,
                    "as many values as a row has cells",
                )?;
                let may_tie =
                    self.tokens.iter().any(|own| own.name == "FullRankTies" && own.argument(0) == "any");
                if may_tie { new("full-rank", "rank").with("ties", true) } else { new("full-rank", "rank") }
            }
        })
    }
}

/// The row or the column with a name such as `R10`, from the left or the top.
fn line(given: Arguments, name: &str) -> Result<Vec<Cell>> {
    let layout = given.layout;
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
    cells().ok_or_else(|| given.fault(format_args!("needs a row or a column such as `R1`, not `{name}`")))
}

/// Each edge has its own direction, so that one cell names a diagonal.
fn diagonal(given: Arguments) -> Result<Vec<Cell>> {
    let (layout, start) = (given.layout, given.place(given.token.argument(1))?);
    let (bottom, right) = (i64::from(layout.rows) - 1, i64::from(layout.columns) - 1);
    let step = match layout.position(start) {
        _ if start.group != GRID => None,
        (_, 0) => Some((1, 1)),
        (0, _) => Some((1, -1)),
        (row, column) if column == right => (row < bottom).then_some((-1, -1)),
        (row, _) => (row == bottom).then_some((-1, 1)),
    };
    let cells = step.map(|step| layout.cells(&layout.ray(start, step))).filter(|cells| cells.len() > 1);
    cells.ok_or_else(|| given.fault("needs the edge cell at which a diagonal starts"))
}
