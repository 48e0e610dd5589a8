//! A space with its terms evaluated: a test for a witness, and all the values where there are few.

use std::sync::Arc;

use clausoku_language::formula::{Equation, Expr, LetterBounds, Space, Type};
use clausoku_language::puzzle::{Board, Number, Value};
use itertools::Itertools;

use crate::outcome::{Evaluated, Stop, expression, ill_typed, members, number, whole};

/// More than the compiler ever expands, so that whatever it compiles can be judged.
const MOST_VALUES: usize = 200_000;

pub(crate) enum Domain {
    Members(Arc<[Value]>),
    Range(i64, i64),
    Subsets(Vec<Value>),
    Partitions(Vec<Value>),
    Lists {
        item: Box<Domain>,
        shortest: i64,
        longest: i64,
    },
    /// Lists with an integer from each range.
    Tuples(Vec<(i64, i64)>),
    Optional(Box<Domain>),
}

impl Domain {
    /// `bound` is how far from zero the user says that unbounded integers lie.
    pub fn of<'a>(
        space: &'a Space,
        bound: Option<i64>,
        value: &mut impl FnMut(&'a Expr) -> Evaluated,
    ) -> Evaluated<Self> {
        Ok(match space {
            Space::Members(all) => match value(all)? {
                Value::List(all) | Value::Set(all) => Self::Members(all),
                _ => return Err(ill_typed()),
            },
            Space::Range(least, most) => {
                Self::Range(number(&value(least)?)?.ceiling(), number(&value(most)?)?.floor())
            }
            Space::Integers => Self::Range(-bound.unwrap_or(i64::MAX), bound.unwrap_or(i64::MAX)),
            Space::Letters { count, equations } => {
                let count = usize::try_from(whole(&value(count)?)?).map_err(|_| Stop::Undefined)?;
                let equations = value(equations)?;
                let equations: Vec<_> = members(&equations)?.iter().map(equation).try_collect()?;
                let letters = LetterBounds::new(count, &equations, bound).letters.into_iter();
                Self::Tuples(letters.map(|ends| ends.unwrap_or((-i64::MAX, i64::MAX))).collect())
            }
            Space::Subsets(of) => Self::Subsets(members(&value(of)?)?.to_vec()),
            Space::Partitions { of, .. } => Self::Partitions(members(&value(of)?)?.to_vec()),
            Space::Lists { item, longest, exactly } => {
                let longest = number(&value(longest)?)?.floor();
                let shortest = if *exactly { longest } else { 0 };
                Self::Lists { item: Box::new(Self::of(item, bound, value)?), shortest, longest }
            }
            Space::Optional(inner) => Self::Optional(Box::new(Self::of(inner, bound, value)?)),
        })
    }

    pub fn contains(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Members(all), _) => all.contains(value),
            (Self::Range(least, most), Value::Number(number)) => {
                number.whole().is_some_and(|n| (*least..=*most).contains(&n))
            }
            (Self::Subsets(all), Value::Set(chosen)) => chosen.iter().all(|item| all.contains(item)),
            (Self::Partitions(all), Value::Set(parts)) => {
                let items = parts.iter().filter_map(Value::items).flatten();
                parts.iter().all(|part| matches!(part, Value::Set(items) if !items.is_empty()))
                    && items.sorted().eq(all)
            }
            (Self::Lists { item, shortest, longest }, Value::List(items)) => {
                (*shortest..=*longest).contains(&(items.len() as i64))
                    && items.iter().all(|value| item.contains(value))
            }
            (Self::Tuples(ranges), Value::List(items)) => {
                let is_within = |(&(least, most), item)| Self::Range(least, most).contains(item);
                ranges.len() == items.len() && ranges.iter().zip(&**items).all(is_within)
            }
            (Self::Optional(inner), _) => *value == Value::Absent || inner.contains(value),
            _ => false,
        }
    }

    /// Every value, unless there are too many.
    pub fn into_values(self) -> Option<Arc<[Value]>> {
        let few = |count: f64| (count <= MOST_VALUES as f64).then_some(());
        Some(match self {
            Self::Members(all) => all,
            Self::Range(least, most) => {
                few(most as f64 - least as f64)?;
                (least..=most).map(Value::integer).collect()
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
                let items = item.into_values()?;
                few((items.len() as f64).powf(longest as f64).max(longest as f64))?;
                (shortest..=longest).flat_map(|length| lists(&items, length as usize)).collect()
            }
            Self::Tuples(ranges) => {
                few(ranges.iter().map(|&(least, most)| most as f64 - least as f64 + 1.0).product())?;
                let each = ranges.iter().map(|&(least, most)| (least..=most).map(Value::integer));
                each.multi_cartesian_product().map(|list| Value::List(list.into())).collect()
            }
            Self::Optional(inner) => inner.into_values()?.iter().cloned().chain([Value::Absent]).collect(),
        })
    }
}

/// Every list of `length` items.
fn lists(items: &[Value], length: usize) -> impl Iterator<Item = Value> {
    itertools::repeat_n(items.iter().cloned(), length).multi_cartesian_product().map(Value::from)
}

fn equation(pair: &Value) -> Evaluated<Equation<'_>> {
    let [tree, total] = members(pair)? else { return Err(ill_typed()) };
    Ok(Equation { tree: expression(tree)?, totals: (number(total)?.ceiling(), number(total)?.floor()) })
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
    let placed = |index: usize| {
        let mut parts = parts.to_vec();
        parts.resize(parts.len().max(index + 1), vec![]);
        parts[index].push(item.clone());
        parts
    };
    (0..=parts.len()).map(placed).collect()
}

const MOST_SAMPLES: usize = 128;

/// Of so many members are sets and lists made.
const FEW: usize = 12;

/// The simplest values of a type, found with no help from any formula. Simpler ones come first.
pub(crate) fn samples(ty: &Type, board: &Board) -> Vec<Value> {
    let integers = (1..).flat_map(|size| [1 - size, size]);
    let few = |member| samples(member, board).into_iter().take(FEW).collect_vec();
    match ty {
        Type::Boolean => vec![Value::Bool(false), Value::Bool(true)],
        Type::Enum(members) => members.iter().cloned().map(Value::Text).collect(),
        Type::Cell => {
            let spare = board.spare.iter().flat_map(|block| block.cells());
            spare.interleave(board.cells()).take(MOST_SAMPLES).map(Value::Cell).collect()
        }
        Type::Digit => board.symbols().iter().copied().map(Value::integer).collect(),
        Type::Position => integers.take(MOST_SAMPLES).map(Value::integer).collect(),
        Type::Value | Type::Number => integers
            .filter_map(|quarters| Number::new(quarters, 4))
            .take(MOST_SAMPLES)
            .map(Value::Number)
            .collect(),
        Type::Optional(inner) => [Value::Absent].into_iter().chain(samples(inner, board)).collect(),
        Type::Set(member) => few(member).into_iter().powerset().take(MOST_SAMPLES).map(Value::set).collect(),
        Type::List(member) => {
            let members = few(member);
            (0..=FEW).flat_map(|length| lists(&members, length)).take(MOST_SAMPLES).collect()
        }
        _ => vec![],
    }
}
