//! Groups of cells: those that pairs join, walks along pairs, and shapes.

use std::collections::BTreeSet;

use clausoku_language::puzzle::{Cell, Value};
use clausoku_language::source::Diagnostic;
use itertools::Itertools;

use crate::outcome::{Evaluated, Stop, cell, members};

const MOST_WALKS: usize = 200_000;

type Pairs = BTreeSet<(Cell, Cell)>;

pub(crate) fn share_a_side(a: Cell, b: Cell) -> bool {
    a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1
}

/// A list of any other length is no pair.
pub(crate) fn pairs(lists: &Value) -> Evaluated<Pairs> {
    let mut pairs = Pairs::new();
    for pair in members(lists)? {
        if let [a, b] = members(pair)? {
            pairs.insert((cell(a)?, cell(b)?));
        }
    }
    Ok(pairs)
}

pub(crate) fn components(cells: &[Value], joins: impl Fn(Cell, Cell) -> bool) -> Evaluated<Vec<Value>> {
    let (mut unreached, mut all): (Vec<Cell>, _) = (cells.iter().map(cell).try_collect()?, Vec::new());
    while let Some(first) = unreached.pop() {
        let (mut group, mut done) = (vec![first], 0);
        while let Some(&from) = group.get(done) {
            group.extend(unreached.extract_if(.., |&mut to| joins(from, to)));
            done += 1;
        }
        all.push(Value::set(group.into_iter().map(Value::Cell)));
    }
    Ok(all)
}

/// There are none of fewer than two cells.
pub(crate) fn walks(pairs: &Pairs, length: i64) -> Evaluated {
    let onward = pairs.iter().copied().into_group_map();
    let mut walks = onward.keys().filter(|_| length >= 2).map(|&from| vec![from]).collect_vec();
    while walks.first().is_some_and(|walk| (walk.len() as i64) < length) {
        let longer = walks.iter().flat_map(|walk| {
            let next =
                onward.get(&walk[walk.len() - 1]).into_iter().flatten().filter(|to| !walk.contains(to));
            next.map(|&to| [&walk[..], &[to]].concat())
        });
        walks = longer.take(MOST_WALKS + 1).collect();
        if walks.len() > MOST_WALKS {
            return Err(Stop::Error(Diagnostic::new(format!("there are more than {MOST_WALKS} such walks"))));
        }
    }
    Ok(Value::set(walks.into_iter().map(|walk| Value::List(walk.into_iter().map(Value::Cell).collect()))))
}

pub(crate) fn same_shape(one: &[Value], other: &[Value], by: &Value) -> Evaluated<bool> {
    type Points = Vec<(i64, i64)>;
    let points = |cells: &[Value]| -> Evaluated<Points> {
        cells.iter().map(cell).map_ok(|cell| (cell.row() as i64, cell.column() as i64)).collect()
    };
    let from_first = |points: &Points| {
        let (top, left) = points.iter().copied().min().unwrap_or_default();
        BTreeSet::from_iter(points.iter().map(|(row, column)| (row - top, column - left)))
    };
    let (mut one, other) = (points(one)?, from_first(&points(other)?));
    let images = if *by == "moving".into() {
        1
    } else if *by == "turning".into() {
        4
    } else {
        8
    };
    Ok((1..=images).any(|image| {
        let fits = from_first(&one) == other;
        one.iter_mut()
            .for_each(|(row, column)| (*row, *column) = (*column, if image == 4 { *row } else { -*row }));
        fits
    }))
}
