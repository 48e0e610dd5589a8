//! Sums of addends that have one coefficient and are known to differ.
//!
//! Such a group takes a set of values, and its total depends on that set alone. It gets a bit for
//! containing each value, and a selector for each set that the bounds allow. A selector fixes all the
//! contents, so at most one is true.

use std::cmp::Reverse;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::form::Operand;
use super::order::Order;
use super::tree::Window;
use crate::cnf::builder::Bit;
use crate::cnf::domains::{bit_of, values_of};
use crate::cnf::encoder::Encoder;
use crate::cnf::error::Result;
use crate::model::{Literal, Var};

/// Bounds the search for sets, which can run long without finding any if the values have gaps.
const STEPS_PER_SET: usize = 64;

/// For groups of variables, whether they contain each value.
pub(super) type Contents = FxHashMap<Vec<Var>, Rc<[(i64, Bit)]>>;

pub(super) struct Group<'a> {
    members: Vec<&'a Operand>,
    /// What a value adds, and the value, ascending.
    alphabet: Vec<(i128, i64)>,
    /// Totals, ascending, each with a set as a mask over the alphabet.
    sets: Vec<(i128, u64)>,
}

impl Group<'_> {
    pub fn totals(&self) -> Vec<i128> {
        self.sets.iter().map(|&(total, _)| total).dedup().collect()
    }

    fn weight(letters: &[(i128, i64)]) -> i128 {
        letters.iter().map(|&(weight, _)| weight).sum()
    }

    /// The least and the greatest total of `count` letters from `start` on. There must be so many.
    fn range(&self, start: usize, count: usize) -> (i128, i128) {
        let letters = &self.alphabet[start..];
        (Self::weight(&letters[..count]), Self::weight(&letters[letters.len() - count..]))
    }

    /// Lists the sets that `window` admits, and says whether there are no more than `limit`.
    fn find_sets(&mut self, window: Window, limit: usize) -> bool {
        let letters = self.alphabet.iter().zip(0..u64::BITS);
        let mask = |member: &&Operand| -> u64 {
            let possible =
                letters.clone().filter(|&(&(_, value), _)| bit_of(&member.choices, value) != Bit::FALSE);
            possible.map(|(_, index)| 1 << index).sum()
        };
        let masks = self.members.iter().map(mask).collect_vec();
        let mut open = vec![(0, self.members.len(), 0, 0)];
        for _ in 0..limit * STEPS_PER_SET {
            let Some((next, missing, total, set)) = open.pop() else {
                self.sets.sort_unstable();
                return self.sets.len() <= limit;
            };
            if next + missing > self.alphabet.len() {
                continue;
            }
            let (min, max) = self.range(next, missing);
            if !window.admits(total + min, total + max) {
                continue;
            }
            if missing > 0 {
                open.push((next + 1, missing, total, set));
                open.push((next + 1, missing - 1, total + self.alphabet[next].0, set | 1 << next));
            } else if masks.iter().all(|mask| mask & set != 0) {
                self.sets.push((total, set));
            }
        }
        false
    }
}

impl Encoder<'_> {
    /// Splits the operands into groups with few enough sets, and the rest.
    pub(super) fn plan_groups<'a>(
        &mut self,
        operands: &'a [Operand],
        window: Window,
        premise: Option<Literal>,
    ) -> Result<(Vec<Group<'a>>, Vec<&'a Operand>)> {
        let mut singles = operands.iter().collect_vec();
        let mut candidates = Vec::new();
        let mut unfit = Vec::new();
        while let Some((scale, members)) = self.take_clique(&mut singles, premise) {
            self.out.check_deadline()?;
            let alphabet = self.alphabet(scale, &members, premise)?;
            if (members.len()..=u64::BITS as usize).contains(&alphabet.len()) {
                candidates.push(Group { members, alphabet, sets: Vec::new() });
            } else {
                unfit.extend(members);
            }
        }
        singles.extend(unfit);
        let ranges = candidates.iter().map(|group| group.range(0, group.members.len())).collect_vec();
        let all = ranges.iter().copied().chain(singles.iter().map(|single| (single.min(), single.max())));
        let (min, max) = all.fold((0, 0), |(min, max), (low, high)| (min + low, max + high));
        let mut groups = Vec::new();
        for (mut group, (low, high)) in candidates.into_iter().zip(ranges) {
            self.out.check_deadline()?;
            if group.find_sets(window.without(min - low, max - high), self.config.value_sets) {
                groups.push(group);
            } else {
                singles.extend(group.members);
            }
        }
        Ok((groups, singles))
    }

    /// Removes the most operands of one scale that share an all-different, and any that differ from them all.
    fn take_clique<'a>(
        &self,
        operands: &mut Vec<&'a Operand>,
        premise: Option<Literal>,
    ) -> Option<(i128, Vec<&'a Operand>)> {
        let differences = &self.differences;
        let memberships = operands.iter().flat_map(|operand| {
            differences.groups_of(operand.var, premise).filter_map(|group| Some((group, operand.scale?)))
        });
        let counts = memberships.sorted_unstable().dedup_with_count();
        let (_, (group, scale)) =
            counts.filter(|&(count, _)| count > 1).min_by_key(|&(count, _)| Reverse(count))?;
        let inside =
            |operand: &mut &Operand| operand.scale == Some(scale) && differences.contains(group, operand.var);
        let mut members = operands.extract_if(.., inside).collect_vec();
        operands.retain(|&operand| {
            let joins = operand.scale == Some(scale)
                && members.iter().all(|member| differences.differ(member.var, operand.var, premise));
            members.extend(joins.then_some(operand));
            !joins
        });
        members.sort_unstable_by_key(|member| member.var);
        Some((scale, members))
    }

    /// The values of the members, but for those of fixed variables that differ from them all.
    fn alphabet(
        &mut self,
        scale: i128,
        members: &[&Operand],
        premise: Option<Literal>,
    ) -> Result<Vec<(i128, i64)>> {
        let vars = members.iter().map(|member| member.var).collect_vec();
        let mut values = values_of(&self.columns(&vars)?);
        for rival in self.differences.rivals(&vars, premise) {
            if let [fixed] = self.choices(rival)?[..] {
                values.retain(|&value| value != fixed.value);
            }
        }
        Ok(values.into_iter().map(|value| (scale * i128::from(value), value)).sorted_unstable().collect())
    }

    pub(super) fn group_total(&mut self, known: &mut Contents, group: &Group, premise: Bit) -> Result<Order> {
        let contents = self.contents(known, group.members.iter().map(|member| member.var).collect())?;
        let options = group.sets.iter().map(|&(total, _)| (total, self.out.new_bit())).collect_vec();
        for &(value, contained) in contents.iter() {
            let letter =
                group.alphabet.iter().position(|&(_, letter)| letter == value).map_or(0, |index| 1 << index);
            for inside in [true, false] {
                let fact = contained.signed(inside);
                let agreeing =
                    group.sets.iter().zip(&options).filter(|((_, set), _)| (set & letter != 0) == inside);
                let selectors = agreeing.map(|(_, &(_, selector))| selector).collect_vec();
                if selectors.len() < options.len() {
                    self.out.require(premise, selectors.iter().copied().chain([!fact]))?;
                }
                selectors.iter().try_for_each(|&selector| self.out.require(selector, [fact]))?;
            }
        }
        Order::of_options(&options, premise, &mut self.out)
    }

    /// Whether one of `vars` takes each of their values.
    fn contents(&mut self, known: &mut Contents, vars: Vec<Var>) -> Result<Rc<[(i64, Bit)]>> {
        if let Some(contents) = known.get(&vars) {
            return Ok(contents.clone());
        }
        let columns = self.columns(&vars)?;
        let contains = |value| Ok((value, self.out.any(columns.iter().map(|column| bit_of(column, value)))?));
        let contents: Rc<[_]> = values_of(&columns).into_iter().map(contains).collect::<Result<_>>()?;
        if !self.config.encodings.is_bare {
            self.point(&vars, &contents)?;
        }
        known.insert(vars, contents.clone());
        Ok(contents)
    }

    /// Implied clauses: a value among `vars` is in no variable that differs from them all, and a value
    /// that they lack is in the rest of any permutation of it that has two or more of them.
    fn point(&mut self, vars: &[Var], contents: &[(i64, Bit)]) -> Result {
        for rival in self.columns(&self.differences.rivals(vars, None))? {
            for &(value, contained) in contents {
                self.out.require(contained, [!bit_of(&rival, value)])?;
            }
        }
        let groups = vars.iter().flat_map(|&var| self.differences.groups_of(var, None)).sorted_unstable();
        for (_, group) in groups.dedup_with_count().filter(|&(shared, _)| shared > 1) {
            let members = self.differences.members(group);
            let values = values_of(&self.columns(members)?);
            if values.len() == members.len() {
                let rest = members.iter().copied().filter(|var| !vars.contains(var)).collect_vec();
                let rest = self.columns(&rest)?;
                for &(value, contained) in
                    contents.iter().filter(|(value, _)| values.binary_search(value).is_ok())
                {
                    self.out.require(!contained, rest.iter().map(|column| bit_of(column, value)))?;
                }
            }
        }
        Ok(())
    }
}
