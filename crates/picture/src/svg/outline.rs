//! The closed outlines of a set of cells, for regions, cages and coloured areas.

use std::collections::BTreeSet;

use clausoku_language::puzzle::Cell;
use itertools::Itertools;

use super::canvas::{CELL, Point};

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
        [(-dy, dx), (dx, dy), (dy, -dx)]
            .into_iter()
            .map(|way| ((x + dx, y + dy), way))
            .find(|next| edges.contains(next))
    };
    let point = |(x, y): Pair| Point(x as f32, y as f32);

    let (mut open, mut outlines) = (edges.clone(), Vec::new());
    while let Some(&start) = open.first() {
        let round =
            std::iter::successors(Some(start), following).take_while(|edge| open.remove(edge)).collect_vec();
        let turns = round.iter().circular_tuple_windows().filter(|(before, after)| before.1 != after.1);
        let corners = turns.map(|(before, after)| {
            point(after.0) * CELL + (point(before.1) + point(after.1)).turned() * inset
        });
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
                .flat_map(|own| own.into_iter().circular_tuple_windows().collect_vec());
            let edges: Vec<(Point, Point)> = edges.collect();
            assert!(edges.iter().all(|(a, b)| a.0 == b.0 || a.1 == b.1));
            for (row, column) in itertools::iproduct!(0..5, 0..5) {
                let Point(x, y) = Point::centre(Cell::new(row, column));
                let crossed = edges.iter().filter(|(a, b)| a.0 > x && (a.1 < y) != (b.1 < y));
                let winding: f32 = crossed.map(|(a, b)| (b.1 - a.1).signum()).sum();
                assert_eq!(winding, f32::from(cells.contains(&Cell::new(row, column))), "{cells:?}");
            }
        }
    }
}
