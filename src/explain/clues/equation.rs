//! The sum that a constraint states, whether it is a linear one or was made into a table.

use clausoku_encodings::model::{Constraint, Model, Posted, Relation, Term, Var};
use itertools::Itertools;

use super::condition::Condition;
use crate::explain::vocabulary::Vocabulary;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Equation {
    /// Variables of the vocabulary, ascending, each with its coefficient.
    pub terms: Vec<(usize, i64)>,
    pub total: i64,
}

impl Equation {
    pub fn of(posted: &Posted, model: &Model, vocabulary: &Vocabulary) -> Option<Self> {
        let (terms, total) = match (&posted.constraint, posted.guard) {
            (Constraint::Linear { terms, relation: Relation::Equal, bound }, None) => {
                let scaled =
                    |term: &Term| if let Term::Scaled(by, var) = *term { Some((var, by)) } else { None };
                (terms.iter().map(scaled).collect::<Option<_>>()?, *bound)
            }
            (Constraint::Table { vars, allowed }, None) if (2..=4).contains(&vars.len()) => {
                tabulated(vars, allowed, model)?
            }
            _ => return None,
        };
        // A fractional value is scaled in the model.
        let numbered = |(var, by): (Var, i64)| {
            let index = vocabulary.index(var)?;
            let shown = vocabulary.variables[index].values.iter().map(|value| value.parse().ok());
            let is_number = !vocabulary.variables[index].is_truth();
            (is_number && shown.eq(model.domain(var).iter().copied().map(Some))).then_some((index, by))
        };
        let terms = Vec::into_iter(terms).map(numbered).collect::<Option<Vec<_>>>()?;
        let is_plain =
            terms.iter().map(|(index, _)| index).all_unique() && terms.iter().all(|(_, by)| by.abs() <= 1000);
        let equation = Self { terms: terms.into_iter().sorted().collect(), total };
        let is_mostly_negative =
            2 * equation.terms.iter().filter(|(_, by)| *by < 0).count() > equation.terms.len();
        is_plain.then(|| if is_mostly_negative { equation.negated() } else { equation })
    }

    /// That of a condition which says no more than one sum, and that some digits differ.
    pub fn stated_by(condition: &Condition, vocabulary: &Vocabulary) -> Option<Self> {
        let others = condition
            .constraints
            .iter()
            .filter(|posted| !matches!(posted.constraint, Constraint::AllDifferent(_)));
        Self::of(others.exactly_one().ok()?, condition.model(), vocabulary)
    }

    pub fn negated(&self) -> Self {
        Self { terms: self.terms.iter().map(|&(index, by)| (index, -by)).collect(), total: -self.total }
    }

    pub fn minus(&self, other: &Self) -> Self {
        let terms = self.terms.iter().copied().merge(other.negated().terms);
        let terms =
            terms.coalesce(|(a, x), (b, y)| if a == b { Ok((a, x + y)) } else { Err(((a, x), (b, y))) });
        Self { terms: terms.filter(|(_, by)| *by != 0).collect(), total: self.total - other.total }
    }

    pub fn is_plain_sum(&self) -> bool {
        self.terms.iter().all(|(_, by)| *by == 1)
    }

    /// As in `r1c1 + r1c2 − r2c2`.
    pub fn left_side(&self, vocabulary: &Vocabulary) -> String {
        let term = |&(index, by): &(usize, i64)| {
            let factor = if by.abs() == 1 { String::new() } else { format!("{} × ", by.abs()) };
            format!("{} {factor}{}", if by > 0 { '+' } else { '−' }, vocabulary.variables[index].name)
        };
        self.terms.iter().sorted_by_key(|(_, by)| *by < 0).map(term).join(" ").trim_start_matches("+ ").into()
    }

    /// As in `r1c1 + r1c2 = r2c2 + 3`.
    pub fn in_words(&self, vocabulary: &Vocabulary) -> String {
        let side = |whole: &Self| {
            Self { terms: whole.terms.iter().copied().filter(|(_, by)| *by > 0).collect(), total: 0 }
                .left_side(vocabulary)
        };
        match (side(self), side(&self.negated()), self.total) {
            (left, right, total) if left.is_empty() => format!("{right} = {}", -total),
            (left, right, total) if right.is_empty() => format!("{left} = {total}"),
            (left, right, 0) => format!("{left} = {right}"),
            (left, right, total) => {
                format!("{left} = {right} {} {}", if total > 0 { '+' } else { '−' }, total.abs())
            }
        }
    }
}

/// The signs and the total, if each allowed tuple has that sum, and so does no other whose values differ.
fn tabulated(vars: &[Var], allowed: &[bool], model: &Model) -> Option<(Vec<(Var, i64)>, i64)> {
    let tuples = vars
        .iter()
        .map(|&var| model.domain(var).to_vec())
        .multi_cartesian_product()
        .zip(allowed)
        .collect_vec();
    let (first, _) = tuples.iter().find(|(_, is_allowed)| **is_allowed)?;
    let mut signings =
        (1..vars.len()).map(|_| [1, -1]).multi_cartesian_product().map(|rest| [vec![1], rest].concat());
    signings.find_map(|signs| {
        let sum = |tuple: &[i64]| tuple.iter().zip(&signs).map(|(value, sign)| value * sign).sum::<i64>();
        let agrees = |(tuple, is_allowed): &(Vec<i64>, &bool)| {
            **is_allowed == (sum(tuple) == sum(first)) || (!**is_allowed && !tuple.iter().all_unique())
        };
        tuples.iter().all(agrees).then(|| (vars.iter().copied().zip(signs.clone()).collect(), sum(first)))
    })
}
