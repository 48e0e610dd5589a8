//! Shortens a long sum by the houses that it mostly covers, whose totals are known.
//!
//! A house here is an unguarded constraint of the model, so the shorter sum holds just where the longer does.

use std::collections::BTreeMap;

use clausoku_encodings::model::{Constraint, Model, Term, Var};
use itertools::Itertools;

/// Shorter sums are left as they are: what their own cells can make says more.
const LONG: usize = 16;

/// Limits on the effort, which also keep the arithmetic far from overflow.
const MOST_SCANNED: usize = 2000;
const MOST_STEPS: usize = 64;
const LARGEST: u64 = 1 << 16;

/// The terms and the bound of a comparison that says the same in every solution of `model`.
pub(super) fn shortened(model: &Model, terms: Vec<Term>, mut bound: i64) -> (Vec<Term>, i64) {
    let is_small = |number: &i64| number.unsigned_abs() < LARGEST;
    let small = |term: &Term| match *term {
        Term::Scaled(weight, var) if is_small(&weight) && model.domain(var).iter().all(is_small) => {
            Some((var, weight))
        }
        _ => None,
    };
    let weights = (terms.len() > LONG && bound.unsigned_abs() < LARGEST * LARGEST)
        .then(|| terms.iter().map(small).collect());
    let Some(Some(mut weights)): Option<Option<BTreeMap<Var, i64>>> = weights else { return (terms, bound) };
    let is_house = |vars: &[Var]| {
        vars.len() > 2
            && vars.len() == model.domain(vars[0]).len()
            && vars.iter().all(|&var| model.domain(var) == model.domain(vars[0]))
    };
    let houses =
        model.constraints().iter().take(MOST_SCANNED).filter_map(|posted| match &posted.constraint {
            Constraint::AllDifferent(vars) if posted.guard.is_none() && is_house(vars) => Some(&vars[..]),
            _ => None,
        });
    let houses = houses.collect_vec();
    for _ in 0..MOST_STEPS {
        let savings = houses.iter().rev().filter_map(|&house| Some((saving(house, &weights)?, house)));
        let Some(((_, weight), house)) = savings.max_by_key(|((saved, _), _)| *saved) else { break };
        house.iter().for_each(|&var| *weights.entry(var).or_default() -= weight);
        weights.retain(|_, weight| *weight != 0);
        bound -= weight * model.domain(house[0]).iter().sum::<i64>();
    }
    (weights.into_iter().map(|(var, weight)| Term::Scaled(weight, var)).collect(), bound)
}

/// A small weight that most of a house has, after how many terms fewer there are once it is taken off all of it.
fn saving(house: &[Var], weights: &BTreeMap<Var, i64>) -> Option<(usize, i64)> {
    let own = house.iter().filter_map(|var| weights.get(var).copied()).collect_vec();
    let weight =
        (2 * own.len() > house.len()).then(|| own.iter().copied().sorted_unstable().nth(own.len() / 2))??;
    let cancelled = own.iter().filter(|&&other| other == weight).count();
    let saved = cancelled.checked_sub(house.len() - own.len()).filter(|&saved| saved > 0)?;
    (weight.unsigned_abs() < LARGEST).then_some((saved, weight))
}
