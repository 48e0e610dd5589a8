//! The primitives on sets and lists.

use clausoku_language::formula::CollectionOp;
use clausoku_language::puzzle::{Number, Value};
use clausoku_language::source::Diagnostic;
use itertools::Itertools;

use crate::groups;
use crate::outcome::{Evaluated, Stop, ill_typed, members, number, overflow, whole};

const LONGEST_INTERVAL: i64 = 1_000_000;

pub(crate) fn apply(operation: CollectionOp, operands: &[Value]) -> Evaluated {
    let first = || members(&operands[0]);
    let in_second = |item: &Value| match &operands[1] {
        Value::Set(members) => members.binary_search(item).is_ok(),
        other => members(other).is_ok_and(|members| members.contains(item)),
    };
    let folded = |start: Number, step: fn(Number, Number) -> Option<Number>| {
        first()?.iter().try_fold(start, |total, item| step(total, number(item)?).ok_or_else(overflow))
    };
    Ok(match operation {
        CollectionOp::List => Value::List(operands.into()),
        CollectionOp::Interval => {
            let (least, most) = (number(&operands[0])?.ceiling(), number(&operands[1])?.floor());
            if most.saturating_sub(least) > LONGEST_INTERVAL {
                return Err(Stop::Error(Diagnostic::new("this interval is too long to write out")));
            }
            Value::Set((least..=most).map(Value::integer).collect())
        }
        CollectionOp::ToSet => Value::set(first()?.iter().cloned()),
        CollectionOp::ToList => match &operands[0] {
            Value::List(items) | Value::Set(items) => Value::List(items.clone()),
            _ => return Err(ill_typed()),
        },
        CollectionOp::Flatten => {
            let mut items = Vec::new();
            first()?
                .iter()
                .try_for_each(|inner| members(inner).map(|inner| items.extend_from_slice(inner)))?;
            Value::List(items.into())
        }
        CollectionOp::Size => Value::integer(first()?.len() as i64),
        CollectionOp::Index => {
            let index = usize::try_from(whole(&operands[1])?).map_err(|_| Stop::Undefined)?;
            first()?.get(index).ok_or(Stop::Undefined)?.clone()
        }
        CollectionOp::IndexOf => Value::integer(
            first()?.iter().position(|item| *item == operands[1]).ok_or(Stop::Undefined)? as i64,
        ),
        CollectionOp::Member => Value::Bool(in_second(&operands[0])),
        CollectionOp::NotMember => Value::Bool(!in_second(&operands[0])),
        CollectionOp::Subset => Value::Bool(first()?.iter().all(in_second)),
        CollectionOp::Intersection => Value::set(first()?.iter().filter(|item| in_second(item)).cloned()),
        CollectionOp::Difference => Value::set(first()?.iter().filter(|item| !in_second(item)).cloned()),
        CollectionOp::Sum => Value::Number(folded(Number::ZERO, Number::checked_add)?),
        CollectionOp::Product => Value::Number(folded(Number::ONE, Number::checked_mul)?),
        CollectionOp::Minimum => first()?.iter().min().ok_or(Stop::Undefined)?.clone(),
        CollectionOp::Maximum => first()?.iter().max().ok_or(Stop::Undefined)?.clone(),
        CollectionOp::AllDifferent => {
            let items = first()?;
            Value::Bool((1..items.len()).all(|index| !items[..index].contains(&items[index])))
        }
        CollectionOp::Part => {
            let parts: Vec<&[Value]> = first()?.iter().map(members).try_collect()?;
            Value::set(parts.into_iter().filter(|part| part.contains(&operands[1])).flatten().cloned())
        }
        CollectionOp::Connected => {
            Value::Bool(groups::components(first()?, groups::share_a_side)?.len() == 1)
        }
        CollectionOp::ConnectedBy | CollectionOp::ComponentsBy => {
            let pairs = groups::pairs(&operands[1])?;
            let all =
                groups::components(first()?, |a, b| pairs.contains(&(a, b)) || pairs.contains(&(b, a)))?;
            if operation == CollectionOp::ConnectedBy { Value::Bool(all.len() == 1) } else { Value::set(all) }
        }
        CollectionOp::Walks => groups::walks(&groups::pairs(&operands[0])?, whole(&operands[1])?)?,
        CollectionOp::SameShape => {
            Value::Bool(groups::same_shape(first()?, members(&operands[1])?, &operands[2])?)
        }
    })
}
