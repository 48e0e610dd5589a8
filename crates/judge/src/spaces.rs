//! What a quantifier ranges over: a test for a witness, and all the values where there are few.

use std::sync::Arc;

use clausoku_language::formula::{Equation, LetterBounds, Space};
use clausoku_language::puzzle::Value;
use itertools::Itertools;

use super::primitives::{number, whole};
use crate::evaluator::{Evaluated, Evaluator, Stop, ill_typed, members};

/// More than the compiler ever expands, so that whatever it compiles can be judged.
const MOST_VALUES: usize = 200_000;

pub(crate) enum Values {
    Members(Arc<[Value]>),
    Range(i64, i64),
    Subsets(Vec<Value>),
    Partitions(Vec<Value>),
    Lists {
        item: Box<Values>,
        shortest: i64,
        longest: i64,
    },
    /// Lists with an integer from each range.
    Tuples(Vec<(i64, i64)>),
    Optional(Box<Values>),
}

impl Evaluator<'_> {
    pub(crate) fn space(&mut self, space: &Space) -> Evaluated<Values> {
        Ok(match space {
            Space::Members(all) => match self.value(all)? {
                Value::List(all) | Value::Set(all) => Values::Members(all),
                _ => return Err(ill_typed()),
            },
            Space::Range(least, most) => {
                Values::Range(number(&self.value(least)?)?.ceiling(), number(&self.value(most)?)?.floor())
            }
            Space::Integers => {
                let bound = self.theory.integer_bound.unwrap_or(i64::MAX);
                Values::Range(-bound, bound)
            }
            Space::Letters { count, equations } => {
                let count = usize::try_from(whole(&self.value(count)?)?).map_err(|_| Stop::Undefined)?;
                let equations = self.value(equations)?;
                let equations: Vec<_> = members(&equations)?.iter().map(equation).try_collect()?;
                let bounds = LetterBounds::new(count, &equations, self.theory.integer_bound);
                Values::Tuples(
                    bounds.letters.iter().map(|ends| ends.unwrap_or((-i64::MAX, i64::MAX))).collect(),
                )
            }
            Space::Subsets(of) => Values::Subsets(members(&self.value(of)?)?.to_vec()),
            Space::Partitions { of, .. } => Values::Partitions(members(&self.value(of)?)?.to_vec()),
            Space::Lists { item, longest, exactly } => {
                let longest = number(&self.value(longest)?)?.floor();
                Values::Lists {
                    item: Box::new(self.space(item)?),
                    shortest: if *exactly { longest } else { 0 },
                    longest,
                }
            }
            Space::Optional(inner) => Values::Optional(Box::new(self.space(inner)?)),
        })
    }
}

impl Values {
    pub(crate) fn contains(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Members(all), _) => all.contains(value),
            (Self::Range(least, most), Value::Number(number)) => {
                number.whole().is_some_and(|n| (*least..=*most).contains(&n))
            }
            (Self::Subsets(all), Value::Set(chosen)) => chosen.iter().all(|item| all.contains(item)),
            (Self::Partitions(all), Value::Set(parts)) => {
                let parts = parts.iter().map(|part| match part {
                    Value::Set(items) if !items.is_empty() => Some(items.iter()),
                    _ => None,
                });
                parts
                    .collect::<Option<Vec<_>>>()
                    .is_some_and(|parts| parts.into_iter().flatten().sorted().eq(all))
            }
            (Self::Lists { item, shortest, longest }, Value::List(items)) => {
                (*shortest..=*longest).contains(&(items.len() as i64))
                    && items.iter().all(|own| item.contains(own))
            }
            (Self::Tuples(ranges), Value::List(items)) => {
                ranges.len() == items.len()
                    && ranges
                        .iter()
                        .zip(items.iter())
                        .all(|(ends, item)| Self::Range(ends.0, ends.1).contains(item))
            }
            (Self::Optional(inner), _) => *value == Value::Absent || inner.contains(value),
            _ => false,
        }
    }

    /// Every value, unless there are too many.
    pub(crate) fn values(&self) -> Option<Arc<[Value]>> {
        let few = |count: f64| (count <= MOST_VALUES as f64).then_some(());
        Some(match self {
            Self::Members(all) => all.clone(),
            Self::Range(least, most) => {
                few(*most as f64 - *least as f64)?;
                (*least..=*most).map(Value::integer).collect()
            }
            Self::Subsets(all) => {
                few((all.len() as f64).exp2())?;
                all.iter().cloned().powerset().map(Value::set).collect()
            }
            Self::Partitions(all) => {
                const LARGEST_SET: usize = 9;
                (all.len() <= LARGEST_SET).then_some(())?;
                let partitions = all.iter().fold(vec![vec![]], |partitions, item| {
                    partitions.iter().flat_map(|parts| placements(parts, item)).collect()
                });
                partitions.into_iter().map(|parts| Value::set(parts.into_iter().map(Value::set))).collect()
            }
            Self::Lists { longest: ..0, .. } => [].into(),
            Self::Lists { longest: 0, .. } => [Value::List([].into())].into(),
            Self::Lists { item, shortest, longest } => {
                let items = item.values()?;
                few((items.len() as f64).powf(*longest as f64).max(*longest as f64))?;
                let of_length = |length| {
                    itertools::repeat_n(items.iter().cloned(), length as usize).multi_cartesian_product()
                };
                (*shortest..=*longest).flat_map(of_length).map(|list| Value::List(list.into())).collect()
            }
            Self::Tuples(ranges) => {
                few(ranges.iter().map(|&(least, most)| most as f64 - least as f64 + 1.0).product())?;
                let each = ranges.iter().map(|&(least, most)| (least..=most).map(Value::integer));
                each.multi_cartesian_product().map(|list| Value::List(list.into())).collect()
            }
            Self::Optional(inner) => inner.values()?.iter().cloned().chain([Value::Absent]).collect(),
        })
    }
}

fn equation(pair: &Value) -> Evaluated<Equation<'_>> {
    let [Value::Expression(tree), total] = members(pair)? else { return Err(ill_typed()) };
    Ok(Equation { tree, totals: (number(total)?.ceiling(), number(total)?.floor()) })
}

/// Whether the user's bound on integers, if there is one, is part of what the space means.
pub(crate) fn takes_stated_bound(space: &Space) -> bool {
    match space {
        Space::Integers | Space::Letters { .. } => true,
        Space::Lists { item: inner, .. } | Space::Optional(inner) => takes_stated_bound(inner),
        _ => false,
    }
}

/// The partitions that come of adding `item` to one of `parts`, or to a part of its own.
fn placements(parts: &[Vec<Value>], item: &Value) -> Vec<Vec<Vec<Value>>> {
    let placed = |place: usize| {
        let mut parts = parts.to_vec();
        parts.resize(parts.len().max(place + 1), vec![]);
        parts[place].push(item.clone());
        parts
    };
    (0..=parts.len()).map(placed).collect()
}
