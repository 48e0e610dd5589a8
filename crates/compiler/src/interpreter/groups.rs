//! Cells that pairs join: whether they are one group, the groups that they form, and the walks through them.
//!
//! Which cells share a group is a circuit with no cycle, found by vertex elimination (Rankooh and Rintanen,
//! "Propositional Encodings of Acyclicity and Reachability by Using Vertex Elimination", 2022). So it needs no
//! witness, and may stand in any polarity.

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Cell, Value};
use clausoku_language::source::Diagnostic;
use itertools::Itertools;

use super::outcome::Grounded;
use super::state::Interpreter;
use crate::circuit::{CellPartition, Graph, Sharing, Truth};
use crate::symbolic::{Item, Layout, Required, Symbolic};

/// What the judge can list.
const MOST_WALKS: usize = 200_000;

type Pairs = Vec<([Cell; 2], Truth)>;

impl Interpreter<'_> {
    /// The lists of two cells that a collection may hold, with where it does.
    pub(super) fn pairs(&mut self, collection: &Symbolic) -> Grounded<Pairs> {
        let mut pairs = Vec::new();
        for (present, pair) in collection.items() {
            if !pair.is_unguarded() || pair.layout() != Some(Layout::List) {
                return Err(Diagnostic::new("each pair must be a list of a fixed length").into());
            }
            let Some(((_, a), (_, b))) = pair.items().collect_tuple() else { continue };
            let (firsts, seconds) =
                (self.alternatives(&a)?.unwrap_or_default(), self.alternatives(&b)?.unwrap_or_default());
            self.spend(firsts.len() * seconds.len())?;
            for ends in firsts.iter().cartesian_product(&seconds) {
                if let ((is_a, Value::Cell(a)), (is_b, Value::Cell(b))) = ends {
                    pairs.push(([*a, *b], self.circuit.all([present, *is_a, *is_b])));
                }
            }
        }
        Ok(pairs)
    }

    /// Without `pairs`, cells are joined by their sides.
    fn graph(&mut self, set: &Symbolic, pairs: Option<&Symbolic>) -> Grounded<Graph> {
        let nodes = cells(set);
        let onward = |&(cell, _): &(Cell, Truth)| {
            let step = |(down, right)| Cell::new(cell.row() as u16 + down, cell.column() as u16 + right);
            [(0, 1), (1, 0)].map(step).map(|next| ([cell, next], Truth::TRUE))
        };
        let mut pairs =
            pairs.map_or_else(|| Ok(nodes.iter().flat_map(onward).collect()), |pairs| self.pairs(pairs))?;
        pairs.iter_mut().for_each(|(ends, _)| ends.sort_unstable());
        pairs.sort_unstable();
        let place = |cell: Cell| nodes.binary_search_by_key(&cell, |(cell, _)| *cell).ok();
        let edges = pairs.chunk_by(|a, b| a.0 == b.0).filter_map(|same| {
            let ends = [place(same[0].0[0])?, place(same[0].0[1])?];
            Some((ends, self.circuit.any(same.iter().map(|(_, open)| *open))))
                .filter(|(_, open)| ends[0] != ends[1] && *open != Truth::FALSE)
        });
        Ok(Graph { edges: edges.collect(), nodes })
    }

    pub(super) fn connected(&mut self, set: &Symbolic, pairs: Option<&Symbolic>) -> Grounded<Truth> {
        let graph = self.graph(set, pairs)?;
        let tests = [
            self.circuit.any(graph.nodes.iter().map(|(_, present)| *present)),
            self.circuit.connected(graph),
        ];
        Ok(self.circuit.all(tests))
    }

    pub(super) fn components(&mut self, set: &Symbolic, pairs: &Symbolic) -> Grounded {
        let graph = self.graph(set, Some(pairs))?;
        if let Some(known) = self.components.get(&graph) {
            return Ok(known.clone());
        }
        let (same, cells) = (self.sharing(&graph)?, graph.nodes.iter().map(|(cell, _)| *cell).collect());
        let members =
            graph.nodes.iter().map(|&(cell, present)| (present, Value::Cell(cell).into())).collect_vec();
        let (place, _) = self.circuit.add_partition(CellPartition { cells, same: same.clone(), whole: None });
        let connected = graph
            .edges
            .iter()
            .all(|(ends, _)| graph.nodes[ends[0]].0.orthogonal_distance(graph.nodes[ends[1]].0) == 1);
        let required = Required { connected, ..Required::default() };
        let all = self.parts(&members, &same, required, Some(place), Layout::SortedSet);
        Ok(self.components.entry(graph).or_insert(all).clone())
    }

    /// A node shares a group with itself even where it is absent.
    fn sharing(&mut self, Graph { nodes, edges }: &Graph) -> Grounded<Sharing> {
        self.spend(8 * nodes.len() * nodes.len())?;
        let mut same = vec![vec![Truth::FALSE; nodes.len()]; nodes.len()];
        // For each node and each later one, the ways to join them through earlier nodes alone.
        let mut ways = vec![BTreeMap::<usize, Vec<Truth>>::new(); nodes.len()];
        for &([a, b], open) in edges {
            let joins = self.circuit.all([open, nodes[a].1, nodes[b].1]);
            ways[a].entry(b).or_default().push(joins);
            same[a][b] = if open == Truth::TRUE { joins } else { Truth::FALSE };
        }
        let mut links = Vec::new();
        for node in 0..nodes.len() {
            let onward = std::mem::take(&mut ways[node])
                .into_iter()
                .map(|(to, ways)| (to, self.circuit.any(ways)))
                .collect_vec();
            self.spend(onward.len() * onward.len())?;
            for (&(a, to_a), &(b, to_b)) in onward.iter().tuple_combinations() {
                if same[a][b] == Truth::FALSE {
                    ways[a].entry(b).or_default().push(self.circuit.and(to_a, to_b));
                }
            }
            links.push(onward);
        }
        for (a, onward) in links.iter().enumerate().rev() {
            same[a][a] = Truth::TRUE;
            for b in (0..nodes.len()).skip(a + 1) {
                if same[a][b] == Truth::FALSE {
                    let ways = onward
                        .iter()
                        .map(|&(next, link)| self.circuit.and(link, same[next][b]))
                        .collect_vec();
                    same[a][b] = self.circuit.any(ways);
                }
                same[b][a] = same[a][b];
            }
            self.spend(nodes.len())?;
        }
        Ok(same)
    }

    pub(super) fn walks(&mut self, pairs: &Pairs, length: &Value) -> Grounded {
        let Value::Number(length) = length else { return Err(Diagnostic::ill_typed().into()) };
        let mut onward = BTreeMap::<Cell, BTreeMap<Cell, Truth>>::new();
        for &([from, to], present) in pairs {
            let step = onward.entry(from).or_default().entry(to).or_insert(Truth::FALSE);
            *step = self.circuit.or(*step, present);
        }
        let mut walks = onward
            .keys()
            .filter(|_| *length >= 2.into())
            .map(|&from| (Truth::TRUE, vec![from]))
            .collect_vec();
        while walks.first().is_some_and(|(_, walk)| *length > (walk.len() as i64).into()) {
            let mut longer = Vec::new();
            for (so_far, walk) in walks {
                let steps = onward
                    .get(&walk[walk.len() - 1])
                    .into_iter()
                    .flatten()
                    .filter(|(to, _)| !walk.contains(to));
                longer.extend(
                    steps.map(|(&to, &step)| (self.circuit.and(so_far, step), [&walk[..], &[to]].concat())),
                );
                self.spend(walk.len())?;
                if longer.len() > MOST_WALKS {
                    let fault = Diagnostic::new(format!("there may be more than {MOST_WALKS} such walks"));
                    return Err(fault
                        .with_hint("compare cells that are far apart on a route by their `place`")
                        .into());
                }
            }
            walks = longer;
        }
        let list = |walk: Vec<Cell>| Value::List(walk.into_iter().map(Value::Cell).collect()).into();
        self.set(walks.into_iter().map(|(present, walk)| (present, list(walk))).collect())
    }
}

/// The cells that a set may hold, with where it does.
pub(super) fn cells(set: &Symbolic) -> Vec<(Cell, Truth)> {
    let cell = |(present, item): Item| {
        if let Symbolic::Known(Value::Cell(cell)) = item { Some((cell, present)) } else { None }
    };
    set.items().filter_map(cell).collect()
}
