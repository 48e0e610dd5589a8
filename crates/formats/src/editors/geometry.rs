//! Groups of cells that the tools imply and do not list.

use std::collections::{BTreeMap, BTreeSet};

use clausoku_language::puzzle::{Board, Cell};
use itertools::Itertools;

/// Two cells, in reading order.
pub(crate) type Edge = [Cell; 2];

/// A row and a column that count from 0, and may lie outside the board; or a step between such places.
pub(crate) type Place = (i64, i64);

pub(crate) fn edge(a: Cell, b: Cell) -> Edge {
    [a.min(b), a.max(b)]
}

/// The cells that a clue outside the board looks at, nearest first.
pub(crate) fn ray(board: &Board, (row, column): Place, (down, right): Place) -> Vec<Cell> {
    let steps = 1..=i64::from(Board::LONGEST_SIDE);
    steps.map_while(|step| board.cell_at(row + step * down, column + step * right)).collect()
}

/// The step into the board from a place beside it, which is diagonal from a corner.
pub(crate) fn inwards(board: &Board, (row, column): Place) -> Option<Place> {
    let towards = |place: i64, length: u16| i64::from(place < 0) - i64::from(place >= length.into());
    let (down, right) = (towards(row, board.rows), towards(column, board.columns));
    board.cell_at(row + down, column + right).and(Some((down, right))).filter(|&step| step != (0, 0))
}

/// The cells that share each label, in the order of their first cells.
pub(crate) fn regions(labels: impl IntoIterator<Item = (i64, Cell)>) -> Vec<Vec<Cell>> {
    labels.into_iter().into_group_map().into_values().sorted().collect()
}

/// The number of each cell's group.
pub(crate) fn numbered<'a>(groups: impl IntoIterator<Item = &'a Vec<Cell>>) -> BTreeMap<Cell, i64> {
    (0..).zip(groups).flat_map(|(number, group)| group.iter().map(move |&cell| (cell, number))).collect()
}

/// The first cells of the regions, their second cells and so on, if there are regions of one size.
pub(crate) fn disjoint_groups(regions: &[Vec<Cell>]) -> Option<Vec<Vec<Cell>>> {
    let size = regions.iter().map(Vec::len).all_equal_value().ok()?;
    Some((0..size).map(|place| regions.iter().map(|region| region[place]).sorted().collect()).collect())
}

/// The groups into which the cells of `lines` fall, when the steps that pass `joins` tie them together.
pub(crate) fn connected(lines: &[Vec<Cell>], joins: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
    let mut neighbours: BTreeMap<Cell, Vec<Cell>> =
        lines.iter().flatten().map(|&cell| (cell, vec![])).collect();
    let steps = lines.iter().flat_map(|line| line.iter().copied().tuple_windows());
    for (a, b) in steps.filter(|&(a, b)| joins(a, b)) {
        neighbours.entry(a).or_default().push(b);
        neighbours.entry(b).or_default().push(a);
    }
    let mut groups = Vec::new();
    while let Some((first, mut pending)) = neighbours.pop_first() {
        let mut group = BTreeSet::from([first]);
        while let Some(cell) = pending.pop() {
            group.insert(cell);
            pending.extend(neighbours.remove(&cell).into_iter().flatten());
        }
        groups.push(group.into_iter().collect());
    }
    groups
}

/// The lines, gathered into sets that hang together by shared cells.
pub(crate) fn networks<T>(lines: Vec<(Vec<Cell>, T)>) -> Vec<(Vec<Vec<Cell>>, T)> {
    let groups = connected(&lines.iter().map(|(line, _)| line.clone()).collect_vec(), |_, _| true);
    let group_of = numbered(&groups);
    let mut networks = BTreeMap::new();
    for (line, note) in lines.into_iter().filter(|(line, _)| !line.is_empty()) {
        let (members, _) = networks.entry(group_of[&line[0]]).or_insert((vec![], note));
        members.push(line);
    }
    networks.into_values().collect()
}
