//! The closed outlines of a set of cells, for regions, cages and coloured areas.

use std::collections::BTreeSet;
use std::iter::successors;

use clausoku_language::puzzle::Cell;
use itertools::Itertools;

use super::surface::{CELL, Point, point};

/// A column and a row, or a step between two.
type Pair = (i32, i32);

/// The corners of each outline, drawn `inset` inside the cells. The cells lie to the right of it, so a
/// hole runs the other way round and is not filled. Cells that share only a corner are kept apart.
pub fn outlines(cells: &[Cell], inset: f32) -> Vec<Vec<Point>> {
    let places: BTreeSet<Pair> = cells.iter().map(|cell| (cell.column() as i32, cell.row() as i32)).collect();
    let sides = |&(x, y): &Pair| {
        [((x, y), (1, 0)), ((x + 1, y), (0, 1)), ((x + 1, y + 1), (-1, 0)), ((x, y + 1), (0, -1))]
    };
    let all: BTreeSet<(Pair, Pair)> = places.iter().flat_map(sides).collect();
    let is_shared = |&((x, y), (dx, dy)): &(Pair, Pair)| all.contains(&((x + dx, y + dy), (-dx, -dy)));
    let edges: BTreeSet<_> = all.iter().copied().filter(|side| !is_shared(side)).collect();
    let following = |&((x, y), (dx, dy)): &(Pair, Pair)| {
        let turns = [(-dy, dx), (dx, dy), (dy, -dx)].map(|direction| ((x + dx, y + dy), direction));
        turns.into_iter().find(|next| edges.contains(next))
    };
    let vector = |(x, y): Pair| point(x as f32, y as f32);

    let (mut open, mut outlines) = (edges.clone(), Vec::new());
    while let Some(&start) = open.first() {
        let cycle = successors(Some(start), following).take_while(|edge| open.remove(edge)).collect_vec();
        let turns = cycle.into_iter().circular_tuple_windows().filter(|((_, from), (_, to))| from != to);
        let corners = turns
            .map(|((_, from), (at, to))| vector(at) * CELL + (vector(from) + vector(to)).turned() * inset);
        outlines.push(corners.collect());
    }
    outlines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outlines_enclose_just_their_cells() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let cells = itertools::iproduct!(0..5, 0..5).map(|(row, column)| Cell::new(row, column));
            let cells = cells.filter(|_| random.u8(..3) > 0).collect_vec();
            let edges = outlines(&cells, 4.0)
                .into_iter()
                .flat_map(|outline| outline.into_iter().circular_tuple_windows().collect_vec());
            let edges: Vec<(Point, Point)> = edges.collect();
            assert!(edges.iter().all(|(a, b)| a.x == b.x || a.y == b.y));
            for (row, column) in itertools::iproduct!(0..5, 0..5) {
                let Point { x, y } = Point::centre(Cell::new(row, column));
                let crossed = edges.iter().filter(|(a, b)| a.x > x && (a.y < y) != (b.y < y));
                let winding: f32 = crossed.map(|(a, b)| (b.y - a.y).signum()).sum();
                assert_eq!(winding, f32::from(cells.contains(&Cell::new(row, column))), "{cells:?}");
            }
        }
    }
}
