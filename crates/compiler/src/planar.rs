//! What follows from the board being flat: how far a connected set reaches, and how it meets a connected complement.
//!
//! A path between two opposite corners of a 2x2 would cut the other two apart, so no 2x2 is
//! chequered. For the same reason the border changes sides at most twice, unless spare cells lead around it.

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Board, Cell};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::circuit::{Built, Circuit, Form, Gate, Graph, Truth};

/// A truth that is implied by `required`, all of which must hold in every answer.
pub(super) fn implied(required: &[Truth], board: &Board, circuit: &mut Circuit) -> Built<Truth> {
    let sets = required.iter().copied().filter(|part| !part.is_negated()).filter_map(|part| {
        match circuit.gate_of(part) {
            Gate::Connected(graph) if is_orthogonal(graph) => {
                Some(BTreeMap::from_iter(graph.nodes.iter().copied()))
            }
            _ => None,
        }
    });
    let mut facts = Vec::new();
    for (first, second) in sets.collect_vec().iter().tuple_combinations() {
        let within =
            |set: &BTreeMap<Cell, Truth>, cell: &Cell| set.get(cell).copied().unwrap_or(Truth::FALSE);
        if first.keys().chain(second.keys()).all(|cell| within(first, cell) == !within(second, cell)) {
            let sides = first.keys().chain(second.keys()).map(|cell| (*cell, within(first, cell))).collect();
            facts.push(two_sided(&sides, board, circuit)?);
        }
    }
    Ok(circuit.all(facts))
}

/// What follows from a connected graph having `size` nodes present: it reaches only so far from a `required` one.
pub(super) fn within_reach(
    graph: &Graph,
    size: &Form,
    required: &FxHashSet<Truth>,
    circuit: &mut Circuit,
) -> Built<Truth> {
    let anchor = graph.nodes.iter().find(|(_, present)| required.contains(present));
    let Some(&(anchor, _)) = anchor.filter(|_| is_orthogonal(graph)) else { return Ok(Truth::TRUE) };
    let (size, mut lemmas) = (circuit.shared(size)?, Vec::new());
    for &(cell, present) in &graph.nodes {
        let is_enough = circuit.less(&(cell.orthogonal_distance(anchor) as i64).into(), &size)?;
        lemmas.push(circuit.implies(present, is_enough));
    }
    Ok(circuit.all(lemmas))
}

fn is_orthogonal(graph: &Graph) -> bool {
    let mut ends = graph.edges.iter().map(|(ends, _)| ends.map(|end| graph.nodes[end].0));
    ends.all(|[a, b]| a.orthogonal_distance(b) == 1)
}

fn two_sided(sides: &BTreeMap<Cell, Truth>, board: &Board, circuit: &mut Circuit) -> Built<Truth> {
    let side = |(row, column): (usize, usize)| sides.get(&Cell::new(row as u16, column as u16)).copied();
    let (bottom, right) = (board.rows() - 1, board.columns() - 1);
    let mut facts = Vec::new();
    for (row, column) in itertools::iproduct!(0..bottom, 0..right) {
        if let [Some(a), Some(b), Some(c), Some(d)] =
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(i, j)| side((row + i, column + j)))
        {
            facts.extend([circuit.any([a, !b, c, !d]), circuit.any([!a, b, !c, d])]);
        }
    }
    if bottom > 0 && right > 0 && sides.keys().all(|&cell| board.encloses(cell)) {
        let clockwise = (0..right).map(|column| (0, column)).chain((0..bottom).map(|row| (row, right)));
        let clockwise = clockwise.collect_vec();
        let border = clockwise
            .iter()
            .copied()
            .chain(clockwise.iter().map(|(row, column)| (bottom - row, right - column)));
        let border = border.filter_map(side).collect_vec();
        let changes = border.iter().circular_tuple_windows().map(|(&a, &b)| !circuit.iff(a, b)).collect_vec();
        let changes = circuit.count(changes)?;
        facts.push(circuit.at_most(&changes, &2.into())?);
    }
    Ok(circuit.all(facts))
}
