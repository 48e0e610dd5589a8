//! Partitions, as one choice for each pair of members: whether they share a part.
//!
//! Parts have no labels, so there is no symmetry to break, and what a solver learns about one
//! region holds wherever that region comes in any order.

use std::borrow::Cow;

use clausoku_encodings::model::Partition;
use clausoku_language::formula::Expr;
use clausoku_language::puzzle::{Cell, Value};
use itertools::Itertools;

use super::handles::Handle;
use super::outcome::Grounded;
use super::quantifiers::Chooser;
use super::state::Interpreter;
use crate::circuit::{CellPartition, Form, Sharing, Truth, Whole};
use crate::rewrites::Rewrite;
use crate::symbolic::{Item, Layout, Required, Symbolic};

impl<'a> Interpreter<'a> {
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
        let is_whole =
            parts.connected && matches!(chooser, Chooser::Witness) && members.len() <= Partition::MOST_NODES;
        let cells = all_cells.as_ref().filter(|_| is_whole);
        let parts = Required {
            connected: cells.is_some(),
            size: parts.size.filter(|_| of.is_unguarded()),
            part: None,
        };

        self.spend(members.len() * members.len())?;
        let mut same: Sharing = vec![vec![Truth::FALSE; members.len()]; members.len()];
        let mut whole = cells.map(|_| Whole { size: parts.size, edges: vec![], pairs: vec![] });
        for (a, b) in (0..members.len()).tuple_combinations() {
            same[a][b] =
                match cells.map(|cells| Cell::orthogonal_distance(cells[a], cells[b])).zip(whole.as_mut()) {
                    Some((apart, _)) if parts.size.is_some_and(|size| apart >= size.max(2)) => continue,
                    Some((apart, whole)) => {
                        let flag = self.pick(2, chooser)?.terms[0].0;
                        if apart == 1 { &mut whole.edges } else { &mut whole.pairs }.push(([a, b], flag));
                        self.circuit.is_set(flag)
                    }
                    None => {
                        let chosen = [self.pick_truth(chooser)?, members[a].0, members[b].0];
                        self.circuit.all(chosen)
                    }
                };
            same[b][a] = same[a][b];
        }
        members.iter().enumerate().for_each(|(a, member)| same[a][a] = member.0);

        let mut guards = if whole.is_some() { vec![] } else { self.any_parts(&same, parts.size)? };
        guards.extend(parts.size.map(|size| Truth::from(members.len().is_multiple_of(size))));
        let place = all_cells.map(|cells| {
            let (place, in_shape) =
                self.circuit.add_partition(CellPartition { cells, same: same.clone(), whole });
            guards.push(in_shape);
            place
        });
        let all = self.parts(&members, &same, parts, place, of.layout().unwrap_or(Layout::SortedSet));
        Ok((self.circuit.all(guards), all))
    }

    /// The set of the parts into which `same` groups the members that are present.
    pub(super) fn parts(
        &mut self,
        members: &[Item],
        same: &Sharing,
        required: Required,
        place: Option<usize>,
        layout: Layout,
    ) -> Symbolic {
        let part = |a: usize, from: usize| {
            let required = Required { part: place.filter(|_| from == 0).map(|place| (place, a)), ..required };
            let items = (from..members.len()).map(|b| (same[a][b], members[b].1.clone()));
            Symbolic::collection(items.collect(), layout).requiring(required)
        };
        let leads = |(a, (present, _)): (usize, &Item)| {
            (self.circuit.all(same[a][..a].iter().map(|&earlier| !earlier).chain([*present])), part(a, a))
        };
        let each_once = members.iter().enumerate().map(leads).collect();
        let by_member =
            members.iter().enumerate().map(|(a, (present, member))| (member.clone(), (*present, part(a, 0))));
        Symbolic::collection(each_once, Layout::LooseSet).with_parts_by_member(by_member.collect())
    }

    /// Two members that share a part share it with the same others, and each part has `size` members.
    fn any_parts(&mut self, same: &Sharing, size: Option<usize>) -> Grounded<Vec<Truth>> {
        let mut guards = Vec::new();
        for (a, b, c) in (0..same.len()).tuple_combinations() {
            self.spend(1)?;
            let sides = [same[a][b], same[a][c], same[b][c]];
            guards.extend(
                (0..3).map(|open| self.circuit.any((0..3).map(|side| sides[side].negated_if(side != open)))),
            );
        }
        for (row, size) in same.iter().zip(size.into_iter().cycle()) {
            let count = self.circuit.count(row.iter().copied())?;
            guards.push(self.circuit.equal(&count, &(size as i64).into())?);
        }
        Ok(guards)
    }

    /// Whether `list` has no repeats, if it holds the digits or the values of the cells of a part.
    pub(super) fn distinct_in_part(&mut self, list: &Symbolic) -> Grounded<Option<Truth>> {
        let Some((place, anchor)) = list.required().part else { return Ok(None) };
        let partition = self.circuit.partitions[place].clone();
        self.spend(partition.cells.len())?;
        let listed = |numbers: &&Vec<Handle<'a>>| {
            let form = |&cell: &Cell| {
                self.heap.form(*numbers.get(self.theory.board.index(cell))?).map(Cow::into_owned)
            };
            let forms: Vec<Form> = partition.cells.iter().map(form).collect::<Option<_>>()?;
            let expected =
                partition.same[anchor].iter().zip(&forms).filter(|(shares, _)| **shares != Truth::FALSE);
            let agrees = |((present, item), (shares, form)): (&Item, (&Truth, &Form))| {
                present == shares && matches!(item, Symbolic::Number(number) if **number == *form)
            };
            let items = list.guarded_items();
            (items.len() == expected.clone().count() && items.iter().zip(expected).all(agrees))
                .then_some(forms)
        };
        let numbers = [&self.unknowns.digits, &self.unknowns.values].iter().find_map(listed);
        Ok(numbers.map(|numbers| self.circuit.distinct_part(place, &numbers, anchor)))
    }

    /// Which partition a set is a part of, and the place of one of its cells.
    fn as_part(&self, set: &Symbolic) -> Option<(usize, usize)> {
        let is_set = set.layout().is_some_and(Layout::is_set);
        set.required().part.filter(|_| is_set && self.circuit.rewrites.has(Rewrite::Parts))
    }

    /// Whether a part is the set `other`, if that is a part too, or is known and the part is connected.
    pub(super) fn is_part(&mut self, part: &Symbolic, other: &Symbolic) -> Option<Truth> {
        let (place, anchor) = self.as_part(part)?;
        let partition = self.circuit.partitions[place].clone();
        if let Some((_, other)) = self.as_part(other).filter(|(other, _)| *other == place) {
            return Some(partition.same[anchor][other]);
        }
        let (Symbolic::Known(Value::Set(cells)), Some(whole)) = (other, &partition.whole) else {
            return None;
        };
        let is_inside = |place: usize| cells.binary_search(&Value::Cell(partition.cells[place])).is_ok();
        let members = (0..partition.cells.len()).filter(|&place| is_inside(place)).collect_vec();
        let mut each = vec![Truth::from(members.len() == cells.len() && members.contains(&anchor))];
        for &([a, b], flag) in whole.edges.iter().filter(|([a, b], _)| is_inside(*a) || is_inside(*b)) {
            each.push(self.circuit.is_set(flag).negated_if(is_inside(a) != is_inside(b)));
        }
        each.extend(members.iter().map(|&member| partition.same[anchor][member]));
        Some(self.circuit.all(each))
    }

    /// The only part of `partition` that the set could be.
    pub(super) fn likely_part(&mut self, set: &Symbolic, partition: &Symbolic) -> Option<Symbolic> {
        let parts = partition.parts_by_member().filter(|_| self.circuit.rewrites.has(Rewrite::Parts))?;
        let (_, member) = set.items().find(|(present, _)| *present == Truth::TRUE)?;
        let member = member.known()?;
        match parts.iter().find(|(other, _)| other.known().as_ref() == Some(&member))? {
            (_, (Truth::TRUE, part)) => Some(part.clone()),
            _ => None,
        }
    }

    /// How many parts pass `filter`, if they are just those that hold one of some cells.
    pub(super) fn count_parts_met(
        &mut self,
        partition: &Symbolic,
        slot: usize,
        filter: &'a Expr,
    ) -> Option<Form> {
        let parts = partition.parts_by_member()?;
        let (place, _) = self.as_part(&parts.first()?.1.1)?;
        let same = &self.circuit.partitions[place].clone().same;
        let passes = |this: &mut Self, set: Symbolic| {
            this.stack[this.base + slot] = this.heap.hold(set);
            this.attempt(filter)?.truth()
        };
        // Single cells are cheap to try, and show up most other filters before a whole part is.
        let mut met = Vec::new();
        for (cell, (member, _)) in parts.iter().enumerate() {
            match passes(self, Value::Set([member.known()?].into()).into())? {
                Truth::TRUE => met.push(cell),
                Truth::FALSE => {}
                _ => return None,
            }
        }
        let meets = |this: &mut Self, cell: usize, cells: &[usize]| {
            this.circuit.any(cells.iter().map(|&other| same[cell][other]))
        };
        for (cell, (_, (present, part))) in parts.iter().enumerate() {
            (*present == Truth::TRUE && passes(self, part.clone())? == meets(self, cell, &met))
                .then_some(())?;
        }
        let are_first = (0..met.len()).map(|end| !meets(self, met[end], &met[..end])).collect_vec();
        self.circuit.count(are_first).ok()
    }

    /// The union of the members of `partition` that hold `member`.
    pub(super) fn part(&mut self, partition: &Symbolic, member: &Symbolic) -> Grounded {
        if let (Some(parts), Some(known)) = (partition.parts_by_member(), member.known())
            && let Some((_, (present, part))) =
                parts.iter().find(|(member, _)| member.known().as_ref() == Some(&known))
        {
            if *present == Truth::TRUE {
                return Ok(part.clone());
            }
            let items = self.concatenated([(*present, part.clone())].into_iter())?;
            return self.set(items);
        }
        let mut holding = Vec::new();
        for (present, part) in partition.members() {
            let holds = self.member(member, &part)?;
            holding.push((self.circuit.and(present, holds), part));
        }
        let items = self.concatenated(holding.into_iter().filter(|(guard, _)| *guard != Truth::FALSE))?;
        self.set(items)
    }
}
