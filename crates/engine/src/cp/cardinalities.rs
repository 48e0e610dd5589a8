//! Finds the constraints that count one value, and gathers those over the same words and guard.

use std::collections::BTreeMap;
use std::sync::Arc;

use clausoku_encodings::model::{Constraint, Literal, Relation, Term};
use itertools::Itertools;

use super::differences::Differences;
use super::lower::Lowering;
use super::propagators::{Cardinality, Counted, Quota};
use super::store::{Atom, Slot};

#[derive(Default)]
pub(super) struct Cardinalities {
    by_words: BTreeMap<Vec<Slot>, BTreeMap<Option<Atom>, Vec<Quota>>>,
}

impl Cardinalities {
    /// Takes the constraint over if it is a count of one value.
    pub fn take(&mut self, lowering: &Lowering, constraint: &Constraint, guard: Option<Atom>) -> bool {
        let Some((slots, quota)) = as_quota(lowering, constraint) else { return false };
        let quotas = self.by_words.entry(slots).or_default().entry(guard).or_default();
        match quotas.iter_mut().find(|known| known.value == quota.value) {
            Some(known) => {
                (known.fewest, known.most) = (known.fewest.max(quota.fewest), known.most.min(quota.most))
            }
            None => quotas.push(quota),
        }
        true
    }

    pub fn into_propagators(
        self,
        differences: &Differences,
    ) -> impl Iterator<Item = (Cardinality, Option<Atom>)> {
        self.by_words.into_iter().flat_map(|(slots, by_guard)| {
            let counted = Arc::new(Counted::new(slots, differences));
            by_guard
                .into_iter()
                .map(move |(guard, quotas)| (Cardinality { counted: Arc::clone(&counted), quotas }, guard))
        })
    }
}

fn as_quota(lowering: &Lowering, constraint: &Constraint) -> Option<(Vec<Slot>, Quota)> {
    let (literals, relation, bound): (Vec<(i64, Literal)>, _, _) = match constraint {
        Constraint::Clause(literals)
            if literals.len() > 2
                && literals.iter().all(|literal| literal.positive && literal.place == literals[0].place) =>
        {
            (literals.iter().map(|&literal| (-1, literal)).collect(), Relation::AtMost, -1)
        }
        Constraint::Linear { terms, relation, bound } => {
            let unit = |term: &Term| {
                if let Term::Indicator(weight @ (1 | -1), literal) = *term {
                    Some((weight, literal))
                } else {
                    None
                }
            };
            (terms.iter().map(unit).collect::<Option<_>>()?, *relation, *bound)
        }
        _ => return None,
    };
    // Where a literal denies the value, its weight goes to the other side.
    let sign = |&(weight, literal): &(i64, Literal)| if literal.positive { weight } else { -weight };
    let bound = bound
        - literals.iter().filter(|(_, literal)| !literal.positive).map(|(weight, _)| *weight).sum::<i64>();
    let (sign, first) = (literals.iter().map(sign).all_equal_value().ok()?, literals[0].1);
    let view = |literal: &Literal| lowering.views[literal.var.index()];
    let is_alike = |(_, literal): &(i64, Literal)| {
        literal.place == first.place && lowering.are_alike(literal.var, first.var)
    };
    (view(&first).is_narrow() && view(&first).size > 2 && literals.iter().all(is_alike)).then_some(())?;
    let slots =
        literals.iter().map(|(_, literal)| view(literal).first).sorted_unstable().dedup().collect_vec();
    (slots.len() == literals.len() && slots.len() <= 64).then_some(())?;
    let (fewest, most) = match (relation, sign) {
        (Relation::Equal, _) => (sign * bound, sign * bound),
        (Relation::AtMost, 1) => (0, bound),
        (Relation::AtMost, _) => (-bound, i64::MAX),
        (Relation::NotEqual, _) => return None,
    };
    Some((slots, Quota { value: 1 << first.place, fewest, most }))
}
