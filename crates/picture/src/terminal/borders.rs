//! Where the lines of a drawing run: around the board and between its regions.
//!
//! Rows and columns here go one past the board, so that its bottom and right edges can be named.

use clausoku_language::puzzle::{Board, Cell};
use itertools::iproduct;

use super::entry::padding;

/// By the arms that meet: 8 for up, 4 for down, 2 for left and 1 for right.
const JOINTS: &str = " ───│┌┐┬│└┘┴│├┤┼";

/// The borders of `regions` around a text of one `width` for each place, with whether that is shaded.
pub(super) fn framed(
    board: &Board,
    regions: &[Vec<Cell>],
    width: usize,
    places: &[(String, bool)],
) -> String {
    let borders = Borders::of(board, regions);
    let place = |row, column| borders.index(row, column).map(|index| &places[index]);
    // A gap between cells that holds no border is shaded if all the cells around it are.
    let gap = |rows: &[usize], columns: &[usize], width| {
        let is_shaded = |(&row, &column)| matches!(place(row, column), Some((_, true)));
        padding(iproduct!(rows, columns).all(is_shaded), width)
    };
    let around = |edge: usize| [edge.wrapping_sub(1), edge];
    let line = |edge: &dyn Fn(usize) -> String, between: &dyn Fn(usize) -> String| {
        let pieces = (0..=board.columns()).flat_map(|column| {
            let edge = borders.runs_left_of(column).then(|| edge(column));
            edge.into_iter().chain((column < board.columns()).then(|| between(column)))
        });
        pieces.collect::<String>().trim_end().to_owned() + "\n"
    };
    let mut text = String::new();
    for row in 0..=board.rows() {
        let corner = |column| {
            borders.corner(row, column).map_or_else(|| gap(&around(row), &around(column), 1), String::from)
        };
        let top = |column| match borders.above(row, column) {
            true => "─".repeat(width),
            false => gap(&around(row), &[column], width),
        };
        let side = |column| match borders.left_of(row, column) {
            true => "│".into(),
            false => gap(&[row], &around(column), 1),
        };
        let content = |column| place(row, column).map_or_else(String::new, |(text, _)| text.clone());
        text.extend(borders.runs_above(row).then(|| line(&corner, &top)));
        text.extend((row < board.rows()).then(|| line(&side, &content)));
    }
    text
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Zone {
    Outside,
    NoRegion,
    Region(usize),
}

struct Borders {
    rows: usize,
    columns: usize,
    zones: Vec<Zone>,
}

impl Borders {
    fn of(board: &Board, regions: &[Vec<Cell>]) -> Self {
        let zone = |place| if board.contains(place) { Zone::NoRegion } else { Zone::Outside };
        let mut zones: Vec<Zone> = board.places().map(zone).collect();
        for (region, cells) in regions.iter().enumerate() {
            for &cell in cells {
                zones[board.index(cell)] = Zone::Region(region);
            }
        }
        Self { rows: board.rows(), columns: board.columns(), zones }
    }

    fn above(&self, row: usize, column: usize) -> bool {
        self.zone(row.wrapping_sub(1), column) != self.zone(row, column)
    }

    fn left_of(&self, row: usize, column: usize) -> bool {
        self.zone(row, column.wrapping_sub(1)) != self.zone(row, column)
    }

    /// Whether a border runs above any place of the row. If none does, no room is left for one.
    fn runs_above(&self, row: usize) -> bool {
        (0..self.columns).any(|column| self.above(row, column))
    }

    fn runs_left_of(&self, column: usize) -> bool {
        (0..self.rows).any(|row| self.left_of(row, column))
    }

    /// The character that joins the borders at the top left corner of a place, if any meet there.
    fn corner(&self, row: usize, column: usize) -> Option<char> {
        let (up, down) = (self.left_of(row.wrapping_sub(1), column), self.left_of(row, column));
        let (left, right) = (self.above(row, column.wrapping_sub(1)), self.above(row, column));
        let arms = [up, down, left, right].into_iter().fold(0, |arms, has| 2 * arms + usize::from(has));
        JOINTS.chars().nth(arms).filter(|&joint| joint != ' ')
    }

    fn index(&self, row: usize, column: usize) -> Option<usize> {
        (row < self.rows && column < self.columns).then(|| row * self.columns + column)
    }

    fn zone(&self, row: usize, column: usize) -> Zone {
        self.index(row, column).map_or(Zone::Outside, |index| self.zones[index])
    }
}
