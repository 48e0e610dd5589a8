//! Where the lines of a drawing run: around the board and between its regions.
//!
//! Rows and columns here go one past the board, so that its bottom and right edges can be named.

use clausoku_language::puzzle::{Board, Cell};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Zone {
    Outside,
    NoRegion,
    Region(usize),
}

pub(super) struct Borders {
    rows: usize,
    columns: usize,
    zones: Vec<Zone>,
}

impl Borders {
    pub fn of(board: &Board, regions: &[Vec<Cell>]) -> Self {
        let zone = |place| if board.contains(place) { Zone::NoRegion } else { Zone::Outside };
        let mut zones: Vec<Zone> = board.places().map(zone).collect();
        for (region, cells) in regions.iter().enumerate() {
            for &cell in cells {
                zones[board.index(cell)] = Zone::Region(region);
            }
        }
        Self { rows: board.rows(), columns: board.columns(), zones }
    }

    pub fn above(&self, row: usize, column: usize) -> bool {
        self.zone(row.wrapping_sub(1), column) != self.zone(row, column)
    }

    pub fn left_of(&self, row: usize, column: usize) -> bool {
        self.zone(row, column.wrapping_sub(1)) != self.zone(row, column)
    }

    /// Whether a border runs above any place of the row. If none does, no room is left for one.
    pub fn runs_above(&self, row: usize) -> bool {
        (0..self.columns).any(|column| self.above(row, column))
    }

    pub fn runs_left_of(&self, column: usize) -> bool {
        (0..self.rows).any(|row| self.left_of(row, column))
    }

    /// The character that joins the borders at the top left corner of a place, if any meet there.
    pub fn corner(&self, row: usize, column: usize) -> Option<char> {
        let (up, down) = (self.left_of(row.wrapping_sub(1), column), self.left_of(row, column));
        let (left, right) = (self.above(row, column.wrapping_sub(1)), self.above(row, column));
        Some(match (up, down, left, right) {
            (false, false, false, false) => return None,
            (_, _, false, false) => '│',
            (false, false, _, _) => '─',
            (false, true, false, true) => '┌',
            (false, true, true, false) => '┐',
            (true, false, false, true) => '└',
            (true, false, true, false) => '┘',
            (false, true, true, true) => '┬',
            (true, false, true, true) => '┴',
            (true, true, false, true) => '├',
            (true, true, true, false) => '┤',
            (true, true, true, true) => '┼',
        })
    }

    fn zone(&self, row: usize, column: usize) -> Zone {
        if row < self.rows && column < self.columns {
            self.zones[row * self.columns + column]
        } else {
            Zone::Outside
        }
    }
}
