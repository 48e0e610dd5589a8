//! Partitions, as one choice for each pair of members: whether they share a part.
//!
//! Parts have no labels, so there is no symmetry to break, and what a solver learns about one
//! region holds wherever that region comes in any order.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::quantifiers::Chooser;
use super::{Grounded, Interpreter};
use crate::ground::circuit::{Graph, Truth};
use crate::ground::symbolic::{Item, Layout, Required, Symbolic};
use crate::puzzle::{Cell, Value};

/// For each two members, whether they share a part.
type Sharing = Vec<Vec<Truth>>;

pub(super) struct CellPartition {
    cells: Vec<Cell>,
    same: Sharing,
    /// For digits or values and a cell: that no other cell of its part has the same.
    alone: FxHashMap<(bool, usize), Truth>,
}

impl Interpreter<'_> {
    /// A partition of the set `of`, and the guard that it is one and that its parts are as required.
    pub(super) fn choose_partition(
        &mut self,
        of: &Symbolic,
        parts: Required,
        chooser: &mut Chooser,
    ) -> Grounded<Item> {
        let members = of.items().collect_vec();
        let cell = |item: &Item| {
            if let (Truth::TRUE, Symbolic::Known(Value::Cell(cell))) = item { Some(*cell) } else { None }
        };
        let all_cells: Option<Vec<Cell>> = members.iter().map(cell).collect();
        let cells = all_cells.clone().filter(|_| parts.connected);
        let parts = Required {
            connected: cells.is_some(),
            size: parts.size.filter(|_| of.is_unguarded()),
            part: None,
        };
        let within_reach = |a: usize, b: usize| {
            cells.as_ref().zip(parts.size).is_none_or(|(cells, size)| distance(cells[a], cells[b]) < size)
        };

        self.spend(members.len() * members.len())?;
        let mut same: Sharing = vec![vec![Truth::FALSE; members.len()]; members.len()];
        for (a, b) in (0..members.len()).tuple_combinations().filter(|&(a, b)| within_reach(a, b)) {
            let chosen = [self.pick_truth(chooser)?, members[a].0, members[b].0];
            same[a][b] = self.circuit.all(chosen);
            same[b][a] = same[a][b];
        }
        members.iter().enumerate().for_each(|(a, member)| same[a][a] = member.0);
        let leads = |(a, row): (usize, &Vec<Truth>)| {
            self.circuit.all(row[..a].iter().map(|&earlier| !earlier).chain([row[a]]))
        };
        let leaders = same.iter().enumerate().map(leads).collect_vec();

        let mut guards = match &cells {
            Some(cells) => self.connected_parts(cells, &same, &leaders)?,
            None => self.transitive(&same, (0..members.len()).tuple_combinations())?,
        };
        if let Some(size) = parts.size {
            guards.push(members.len().is_multiple_of(size).into());
            for row in &same {
                let count = self.circuit.count(row.iter().copied())?;
                guards.push(self.circuit.equal(&count, &(size as i64).into())?);
            }
        }
        let place = all_cells.map(|cells| {
            self.partitions.push(CellPartition { cells, same: same.clone(), alone: FxHashMap::default() });
            self.partitions.len() - 1
        });
        let part = |a: usize, from: usize| {
            let parts = Required { part: place.filter(|_| from == 0).map(|place| (place, a)), ..parts };
            let items = (from..members.len()).map(|b| (same[a][b], members[b].1.clone()));
            Symbolic::collection(items.collect(), of.layout().unwrap_or(Layout::SortedSet)).requiring(parts)
        };
        let each_once = leaders.iter().enumerate().map(|(a, &leads)| (leads, part(a, a))).collect();
        let by_member = members
            .iter()
            .enumerate()
            .map(|(a, (present, member))| (member.clone(), (*present, part(a, 0))))
            .collect();
        Ok((
            self.circuit.all(guards),
            Symbolic::collection(each_once, Layout::LooseSet).with_parts_by_member(by_member),
        ))
    }

    /// Two members that share a part share it with the same others, for each of `pairs`.
    fn transitive(
        &mut self,
        same: &Sharing,
        pairs: impl Iterator<Item = (usize, usize)>,
    ) -> Grounded<Vec<Truth>> {
        let mut clauses = Vec::new();
        for (a, b) in pairs {
            self.spend(same.len())?;
            for c in (0..same.len()).filter(|&c| c != a && c != b) {
                let sides = [same[a][b], same[a][c], same[b][c]];
                clauses.extend(
                    (0..3).map(|open| {
                        self.circuit.any((0..3).map(|side| sides[side].negated_if(side != open)))
                    }),
                );
            }
        }
        Ok(clauses)
    }

    /// Sharing spreads between neighbours, so each connected piece lies in one part. Every piece
    /// also holds the first cell of a part, so no part has two pieces.
    fn connected_parts(&mut self, cells: &[Cell], same: &Sharing, leaders: &[Truth]) -> Grounded<Vec<Truth>> {
        let pairs = || (0..cells.len()).tuple_combinations::<(_, _)>();
        let adjacent = pairs().filter(|&(a, b)| distance(cells[a], cells[b]) == 1).collect_vec();
        let mut guards = self.transitive(same, adjacent.iter().copied())?;

        let to_first_cell = (1..cells.len()).map(|a| ([0, a], leaders[a]));
        let edges = adjacent.iter().map(|&(a, b)| ([a, b], same[a][b])).chain(to_first_cell);
        let nodes = cells.iter().map(|&cell| (cell, Truth::TRUE)).collect();
        guards.push(
            self.circuit
                .connected(Graph { nodes, edges: edges.filter(|edge| edge.1 != Truth::FALSE).collect() }),
        );

        // Implied, and it propagates early: to share a part with a far cell, so must some neighbour.
        let neighbours = adjacent.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).into_group_map();
        for (a, b) in pairs().flat_map(|(a, b)| [(a, b), (b, a)]).filter(|&(a, b)| same[a][b] != Truth::FALSE)
        {
            let through = neighbours.get(&a).into_iter().flatten().map(|&next| same[next][b]);
            guards.push(self.circuit.any(through.chain([!same[a][b]])));
        }
        Ok(guards)
    }

    /// Whether `list` has no repeats, if it holds the digits or the values of the cells of a part.
    ///
    /// That is so when no cell of the part has the same number as a cell that shares a part with it.
    /// All parts share those clauses, so there is one for each pair and not for each triple.
    pub(super) fn distinct_in_part(&mut self, list: &Symbolic) -> Grounded<Option<Truth>> {
        let Some((place, anchor)) = list.required().part else { return Ok(None) };
        let number = |this: &Self, is_value: bool, cell: usize| {
            let numbers = if is_value { &this.unknowns.values } else { &this.unknowns.digits };
            numbers.get(this.theory.board.index(this.partitions[place].cells[cell])).and_then(Symbolic::form)
        };
        let sharers = |this: &Self, cell: usize| {
            this.partitions[place].same[cell]
                .iter()
                .copied()
                .enumerate()
                .filter(|other| other.1 != Truth::FALSE)
                .collect_vec()
        };
        let candidates = sharers(self, anchor);
        let holds = |&is_value: &bool| {
            let expected = candidates.iter().map(|&(cell, present)| (present, number(self, is_value, cell)));
            list.items().map(|(present, item)| (present, item.form())).eq(expected)
        };
        let Some(is_value) = [false, true].into_iter().find(holds) else { return Ok(None) };
        let mut each = Vec::new();
        for (cell, present) in candidates {
            if !self.partitions[place].alone.contains_key(&(is_value, cell)) {
                let mut clashes = Vec::new();
                for (other, shares) in sharers(self, cell).into_iter().filter(|other| other.0 != cell) {
                    let Some((a, b)) = number(self, is_value, cell).zip(number(self, is_value, other)) else {
                        return Ok(None);
                    };
                    let agree = self.circuit.equal(&a, &b)?;
                    clashes.push(self.circuit.and(shares, agree));
                }
                let alone = !self.circuit.any(clashes);
                self.partitions[place].alone.insert((is_value, cell), alone);
            }
            each.push(self.circuit.implies(present, self.partitions[place].alone[&(is_value, cell)]));
        }
        Ok(Some(self.circuit.all(each)))
    }

    /// The union of the members of `partition` that hold `member`.
    pub(super) fn part(&mut self, partition: &Symbolic, member: &Symbolic) -> Grounded {
        if let (Some(parts), Some(known)) = (partition.parts_by_member(), member.known())
            && let Some((_, (Truth::TRUE, part))) =
                parts.iter().find(|own| own.0.known().as_ref() == Some(&known))
        {
            return Ok(part.clone());
        }
        let mut holding = Vec::new();
        for (present, part) in partition.members() {
            let holds = self.member(member, &part)?;
            holding.push((self.circuit.and(present, holds), part));
        }
        let items = self.concatenated(holding.into_iter().filter(|part| part.0 != Truth::FALSE))?;
        self.set(items)
    }
}

fn distance(a: Cell, b: Cell) -> usize {
    a.row().abs_diff(b.row()) + a.column().abs_diff(b.column())
}
