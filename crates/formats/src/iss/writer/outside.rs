//! The clues that ISS knows only outside the grid, on a whole row, column or diagonal.

use clausoku_language::puzzle::Cell;
use itertools::Itertools;

use super::arguments::Arguments;
use super::sheet::Sheet;
use crate::houses::rows_and_columns;
use crate::results::Result;

impl Sheet<'_> {
    /// The name of the row or the column that the clue reads, and 1 if it does so from the far end.
    fn line(&self, args: &mut Arguments) -> Result<(String, usize)> {
        self.require_sudoku(args)?;
        let (board, cells) = (self.grid.board, args.cells("cells")?);
        let lines = rows_and_columns((board.rows, board.columns));
        let side =
            |line: &Vec<Cell>| [*line == cells, line.iter().rev().eq(&cells)].iter().position(|&is| is);
        let found = lines.iter().enumerate().find_map(|(index, line)| Some((index, side(line)?)));
        let (index, side) = found.ok_or_else(|| args.refusal("on less than a whole row or column"))?;
        Ok((
            index
                .checked_sub(board.rows())
                .map_or_else(|| format!("R{}", index + 1), |column| format!("C{}", column + 1)),
            side,
        ))
    }

    pub fn two_sided(
        &mut self,
        args: &mut Arguments,
        name: &'static str,
        parameter: &'static str,
    ) -> Result<()> {
        let ((line, side), number) = (self.line(args)?, args.positive(parameter)?);
        let earlier = self.outside.entry((name, line)).or_default()[side].replace(number);
        args.require(earlier.is_none_or(|earlier| earlier == number), "twice in one place")
    }

    pub fn skyscraper(&mut self, args: &mut Arguments) -> Result<()> {
        let (ground, low) = (args.optional("ground", Arguments::number)?, *self.grid.digits.start());
        args.require(
            ground.map_or(low == 1, |ground| ground == 0),
            "unless just the digits above 0 can be seen",
        )?;
        self.two_sided(args, "Skyscraper", "visible")
    }

    pub fn full_rank(&mut self, args: &mut Arguments) -> Result<()> {
        self.require_whole_puzzle(args)?;
        let is_full = self.grid.is_square() && self.grid.digits.clone().count() == self.grid.board.rows();
        args.require(is_full, "unless each row and column has every digit")?;
        let ties = match args.kind() {
            "distinct-readings" => "none",
            _ if args.flag("ties")? => "any",
            _ => "only-unclued",
        };
        self.ties.push((ties, args.refusal("with `ties` on only some clues")));
        if ties == "none" { Ok(()) } else { self.two_sided(args, "FullRank", "rank") }
    }

    pub fn sandwich(&mut self, args: &mut Arguments) -> Result<()> {
        let ((line, _), cells, sum) = (self.line(args)?, args.cells("cells")?, args.number("sum")?);
        let (low, high) = self.grid.digits.clone().into_inner();
        let crusts = args.optional("crusts", Arguments::numbers)?;
        args.require(
            crusts.is_none_or(|crusts| crusts.into_iter().sorted().eq([low, high])),
            "with these `crusts`",
        )?;
        args.require(
            cells.len() == self.grid.digits.clone().count() && low < high,
            "on a line that lacks some digit",
        )?;
        args.require(sum >= 0, "with a sum below 0")?;
        // Each crust is there just once.
        args.ignore("endpointOccurrences");
        match self.has("Sandwich~", &format!("~{line}")) {
            true => self.put(format_args!("Lunchbox~{sum}"), &cells),
            false => self.put(format_args!("Sandwich~{sum}~{line}"), &[]),
        }
        Ok(())
    }

    /// ISS names a diagonal by the end at which it starts, and each edge has one direction.
    pub fn little_killer(&mut self, args: &mut Arguments) -> Result<()> {
        let (board, cells, sum) = (self.grid.board, args.different_cells("cells")?, args.number("sum")?);
        if !args.flag("repeats")? {
            self.differ(&cells);
        }
        let diagonal = |start: &Cell| {
            let (row, column) = (start.row() as i64, start.column() as i64);
            let (down, right) = match (row, column) {
                (_, 0) => (1, 1),
                (0, _) => (1, -1),
                _ if start.column() + 1 == board.columns() => (-1, -1),
                _ if start.row() + 1 == board.rows() => (-1, 1),
                _ => return vec![],
            };
            (0..).map_while(|steps| board.cell_at(row + steps * down, column + steps * right)).collect_vec()
        };
        let is_start = |end: &&Cell| {
            let is_corner = (end.row() + 1, end.column() + 1) == (board.rows(), board.columns());
            !is_corner && diagonal(end).iter().sorted().eq(cells.iter().sorted())
        };
        let start = [cells.first(), cells.last()].into_iter().flatten().find(is_start);
        let is_free = |start: &&Cell| !self.has("LittleKiller~", &self.grid.names(&[**start]));
        match start.filter(|start| self.grid.is_sudoku && cells.len() > 1 && sum > 0 && is_free(start)) {
            Some(&start) => self.put(format_args!("LittleKiller~{sum}"), &[start]),
            None => self.put(format_args!("Sum~{sum}"), &cells),
        }
        Ok(())
    }
}
