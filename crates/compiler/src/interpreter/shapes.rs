//! Whether two sets of cells have one shape.
//!
//! In general that is a choice of a placing. The small connected parts of a partition are sorted into classes
//! instead, once each, since every two of them tend to be compared.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use clausoku_language::puzzle::{Cell, Value};
use itertools::{Itertools, iproduct};

use super::groups::cells;
use super::outcome::Grounded;
use super::state::{Classes, Figure, Interpreter};
use crate::circuit::Truth;
use crate::rewrites::Rewrite;
use crate::symbolic::Symbolic;

/// Larger parts have too many placings.
const LARGEST_CLASSED: usize = 6;

type Point = [i64; 2];

/// The first is no change, and the first four are turns.
fn image(which: usize, [row, column]: Point) -> Point {
    let [row, column] = if which < 4 { [row, column] } else { [column, row] };
    [[row, column], [column, -row], [-row, -column], [-column, row]][which % 4]
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

fn sure_point(figure: &Figure) -> Option<Point> {
    figure.iter().find(|(_, present)| **present == Truth::TRUE).map(|(point, _)| *point)
}

impl Interpreter<'_> {
    pub(super) fn same_shape(&mut self, sets: [&Symbolic; 2], by: &Value) -> Grounded<Truth> {
        let images = [("moving", 1), ("turning", 4)]
            .into_iter()
            .find(|(name, _)| *by == (*name).into())
            .map_or(8, |(_, images)| images);
        let point = |(cell, present): (Cell, Truth)| ([cell.row() as i64, cell.column() as i64], present);
        let [one, other]: [Figure; 2] = sets.map(|set| cells(set).into_iter().map(point).collect());
        self.spend(one.len() + other.len())?;
        if self.circuit.rewrites.has(Rewrite::Parts)
            && let (Some(one), Some(other)) =
                (self.classes(sets[0], &one, images)?, self.classes(sets[1], &other, images)?)
        {
            let both = one
                .iter()
                .filter_map(|(shape, &is)| Some(self.circuit.and(is, *other.get(shape)?)))
                .collect_vec();
            return Ok(self.circuit.any(both));
        }
        let mut ways = vec![self.circuit.all(one.values().chain(other.values()).map(|&present| !present))];
        for which in 0..images {
            let one: Figure = one.iter().map(|(&point, &present)| (image(which, point), present)).collect();
            let all = |figure: &Figure| figure.keys().copied().collect_vec();
            let shifts = |from: Vec<Point>, to: Vec<Point>| {
                iproduct!(from, to).map(|(from, to)| minus(to, from)).collect::<BTreeSet<_>>()
            };
            let by_one = sure_point(&one).map(|sure| shifts(vec![sure], all(&other)));
            let by_other = sure_point(&other).map(|sure| shifts(all(&one), vec![sure]));
            let fewest = by_one.into_iter().chain(by_other).min_by_key(BTreeSet::len);
            self.spend(if fewest.is_some() { 1 } else { one.len() * other.len() })?;
            for shift in fewest.unwrap_or_else(|| shifts(all(&one), all(&other))) {
                self.spend(one.len() + other.len())?;
                let lies_on = |(&point, &present): (&Point, &Truth)| {
                    let below = one.get(&minus(point, shift)).copied().unwrap_or(Truth::FALSE);
                    self.circuit.iff(present, below)
                };
                let mut each = other.iter().map(lies_on).collect_vec();
                let uncovered = one
                    .iter()
                    .filter(|(point, _)| !other.contains_key(&minus(**point, minus([0, 0], shift))));
                each.extend(uncovered.map(|(_, &present)| !present));
                ways.push(self.circuit.all(each));
            }
        }
        Ok(self.circuit.any(ways))
    }

    /// `None` unless the set is known, or is small, connected and surely holds some cell.
    fn classes(&mut self, set: &Symbolic, figure: &Figure, images: usize) -> Grounded<Option<Classes>> {
        let least_image = |points: &[Point]| {
            let normal = |which| {
                let image = points.iter().map(|&point| image(which, point)).sorted().collect_vec();
                image.iter().map(|&point| minus(point, image[0])).collect_vec()
            };
            (0..images).map(normal).min().unwrap_or_default()
        };
        if set.known().is_some() {
            return Ok(Some(Rc::new(
                [(least_image(&figure.keys().copied().collect_vec()), Truth::TRUE)].into(),
            )));
        }
        let required = set.required();
        let (Some(size @ ..=LARGEST_CLASSED), true, Some(anchor)) =
            (required.size, required.connected, sure_point(figure))
        else {
            return Ok(None);
        };
        let key = (figure.clone(), images);
        if !self.classes.contains_key(&key) {
            let mut placings = BTreeSet::from([vec![anchor]]);
            for _ in 1..size {
                let grown = placings.iter().flat_map(|placing| {
                    let beside =
                        iproduct!(placing, 0..4).map(|(&point, side)| minus(point, image(side, [0, 1])));
                    let free = beside.filter(|point| figure.contains_key(point) && !placing.contains(point));
                    free.map(|point| placing.iter().copied().chain([point]).sorted().collect_vec())
                });
                placings = grown.collect();
            }
            self.spend(placings.len() * size * images)?;
            let mut classes = BTreeMap::<_, Vec<Truth>>::new();
            for placing in placings {
                classes
                    .entry(least_image(&placing))
                    .or_default()
                    .push(self.circuit.all(placing.iter().map(|point| figure[point])));
            }
            let classes =
                classes.into_iter().map(|(shape, placings)| (shape, self.circuit.any(placings))).collect();
            self.classes.insert(key.clone(), Rc::new(classes));
        }
        Ok(self.classes.get(&key).cloned())
    }
}
