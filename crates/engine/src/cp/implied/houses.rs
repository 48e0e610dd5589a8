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

    /// Successive houses of one family, with the place of that family.
    pub fn runs(&self) -> impl Iterator<Item = (usize, &[House])> {
        self.families.iter().enumerate().flat_map(|(place, family)| {
            (1..=family.len()).flat_map(move |length| family.windows(length).map(move |run| (place, run)))
        })
    }

    /// Where so many houses of one family nearly cover as many of another, what sticks out of each
    /// holds the same values.
    pub fn leftovers(
        &self,
        views: &[View],
        masks: &[Mask],
        deadline: &Deadline,
    ) -> Result<Vec<[Vec<Slot>; 2]>, Expired> {
        let mut found = Vec::new();
        let mut is_inside = vec![false; views.len()];
        for (family, run) in self.runs().filter(|(_, run)| run.len() > 1) {
            deadline.check()?;
            let cells = || run.iter().flat_map(|house| &house.vars);
            cells().for_each(|var| is_inside[var.index()] = true);
            let overlap = |house: &House| house.vars.iter().filter(|var| is_inside[var.index()]).count();
            for others in &self.families[family + 1..] {
                let cover =
                    others.iter().filter(|&other| 2 * overlap(other) > other.vars.len()).collect_vec();
                if cover.len() == run.len() {
                    let kind = |house: &House| (house.values.clone(), self.model.domain(house.vars[0]));
                    let covered = || cover.iter().flat_map(|house| &house.vars);
                    let slot = |var: &Var| views[var.index()].first;
                    let outside = covered().filter(|var| !is_inside[var.index()]).map(slot).collect_vec();
                    let open = outside.iter().filter(|&&slot| !is_single(masks[slot as usize])).count();
                    if !outside.is_empty()
                        && open <= MOST_LEFT_OVER
                        && run.iter().chain(cover.iter().copied()).map(kind).all_equal()
                    {
                        let is_covered = |var: &Var| cover.iter().any(|house| house.vars.contains(var));
                        let mut sides = [cells().filter(|var| !is_covered(var)).map(slot).collect(), outside];
                        sides.iter_mut().for_each(|side: &mut Vec<Slot>| side.sort_unstable());
                        sides.sort();
                        found.push(sides);
                    }
                }
            }
            cells().for_each(|var| is_inside[var.index()] = false);
        }
        Ok(found.into_iter().sorted().dedup().collect())
    }
}
