//! Houses: groups of different variables with no value to spare, so that what they hold is known.

use clausoku_base::{Deadline, Expired};
use clausoku_encodings::model::{Constraint, Model, Var};
use itertools::Itertools;

use crate::cp::store::{Mask, Slot, View, bits, is_single};

/// With more houses than this, their runs and pairs are too many to try.
const MOST_HOUSES: usize = 160;

/// The most open variables on each side for which the law of leftovers is worth a propagator.
const MOST_LEFT_OVER: usize = 6;

pub(super) struct House {
    pub vars: Vec<Var>,
    /// Ascending.
    pub values: Vec<i64>,
}

pub(super) struct Houses<'a> {
    model: &'a Model,
    /// Houses that share no variable, in order of their variables: on a grid, the rows, the boxes
    /// and the columns.
    pub families: Vec<Vec<House>>,
}

impl<'a> Houses<'a> {
    pub fn find(model: &'a Model, views: &[View], masks: &[Mask]) -> Self {
        let house = |vars: &Vec<Var>| {
            let is_alike =
                |&var: &Var| views[var.index()].is_narrow() && model.domain(var) == model.domain(vars[0]);
            (vars.len() > 2 && vars.iter().all(is_alike)).then_some(())?;
            let union = vars.iter().fold(0, |union, var| union | masks[views[var.index()].first as usize]);
            (union.count_ones() as usize == vars.len()).then(|| House {
                vars: vars.iter().copied().sorted().collect(),
                values: bits(union).map(|place| model.domain(vars[0])[place]).collect(),
            })
        };
        let houses =
            model.constraints().iter().filter_map(|posted| match (&posted.constraint, posted.guard) {
                (Constraint::AllDifferent(vars), None) => house(vars),
                _ => None,
            });
        let houses = houses.take(MOST_HOUSES).sorted_by(|a, b| a.vars.cmp(&b.vars));
        let mut left = houses.dedup_by(|a, b| a.vars == b.vars).collect_vec();
        let mut families = Vec::new();
        while !left.is_empty() {
            let mut is_taken = vec![false; views.len()];
            let joins = |house: &mut House| {
                let is_apart = house.vars.iter().all(|var| !is_taken[var.index()]);
                house.vars.iter().for_each(|var| is_taken[var.index()] |= is_apart);
                is_apart
            };
            families.push(left.extract_if(.., joins).collect());
        }
        Self { model, families }
    }

    /// Where some successive houses of one family nearly cover as many of another, what sticks out of each
    /// holds the same values.
    pub fn leftovers(
        &self,
        views: &[View],
        masks: &[Mask],
        deadline: &Deadline,
    ) -> Result<Vec<[Vec<Slot>; 2]>, Expired> {
        let mut found = Vec::new();
        for (family, others) in self.families.iter().tuple_combinations() {
            let mut owners = vec![others.len(); views.len()];
            for (place, other) in others.iter().enumerate() {
                other.vars.iter().for_each(|var| owners[var.index()] = place);
            }
            for first in 0..family.len() {
                deadline.check()?;
                let mut overlaps = vec![0; others.len() + 1];
                for last in first..family.len() {
                    family[last].vars.iter().for_each(|var| overlaps[owners[var.index()]] += 1);
                    let run = &family[first..=last];
                    let covers =
                        others.iter().zip(&overlaps).filter(|&(other, shared)| 2 * shared > other.vars.len());
                    let is_news = |(other, &shared): (&House, _)| shared < other.vars.len();
                    if run.len() > 1 && covers.clone().count() == run.len() && covers.clone().any(is_news) {
                        found.extend(self.sides(
                            run,
                            &covers.map(|(other, _)| other).collect_vec(),
                            views,
                            masks,
                        ));
                    }
                }
            }
        }
        Ok(found.into_iter().sorted().dedup().collect())
    }

    /// What each list of houses has and the other lacks, if that is little and the houses are all alike.
    fn sides(
        &self,
        run: &[House],
        cover: &[&House],
        views: &[View],
        masks: &[Mask],
    ) -> Option<[Vec<Slot>; 2]> {
        let mut balances = vec![0i8; views.len()];
        run.iter().flat_map(|house| &house.vars).for_each(|var| balances[var.index()] += 1);
        cover.iter().flat_map(|house| &house.vars).for_each(|var| balances[var.index()] -= 1);
        let side = |sign: i8| balances.iter().positions(move |&balance| balance == sign);
        let open = side(-1).filter(|&var| !is_single(masks[views[var].first as usize])).count();
        let is_house = |sign| {
            let mut houses = self.families.iter().flatten();
            houses.any(|house| {
                balances[house.vars[0].index()] == sign
                    && side(sign).map(Var::at).eq(house.vars.iter().copied())
            })
        };
        let kinds = run
            .iter()
            .chain(cover.iter().copied())
            .map(|house| (&house.values, self.model.domain(house.vars[0])));
        (open <= MOST_LEFT_OVER && !(is_house(1) && is_house(-1)) && kinds.into_iter().all_equal()).then(
            || {
                let mut sides = [1, -1].map(|sign| side(sign).map(|var| views[var].first).collect_vec());
                sides.sort();
                sides
            },
        )
    }
}
