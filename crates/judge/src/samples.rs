//! The simplest values of a type, found with no help from any formula.

use clausoku_language::formula::Type;
use clausoku_language::puzzle::{Board, Number, Value};
use itertools::Itertools;

use crate::domain::lists;

const MOST: usize = 128;

/// Of so many members are sets and lists made.
const FEW: usize = 12;

/// Simpler ones come first.
pub(crate) fn of(ty: &Type, board: &Board) -> Vec<Value> {
    let integers = (1..).flat_map(|size| [1 - size, size]);
    let few = |member| of(member, board).into_iter().take(FEW).collect_vec();
    match ty {
        Type::Boolean => vec![Value::Bool(false), Value::Bool(true)],
        Type::Enum(members) => members.iter().cloned().map(Value::Text).collect(),
        Type::Cell => {
            let spare = board.spare.iter().flat_map(|block| block.cells());
            spare.interleave(board.cells()).take(MOST).map(Value::Cell).collect()
        }
        Type::Digit => board.symbols().iter().copied().map(Value::integer).collect(),
        Type::Position => integers.take(MOST).map(Value::integer).collect(),
        Type::Value | Type::Number => {
            integers.filter_map(|quarters| Number::new(quarters, 4)).take(MOST).map(Value::Number).collect()
        }
        Type::Optional(inner) => [Value::Absent].into_iter().chain(of(inner, board)).collect(),
        Type::Set(member) => few(member).into_iter().powerset().take(MOST).map(Value::set).collect(),
        Type::List(member) => {
            let members = few(member);
            (0..=FEW).flat_map(|length| lists(&members, length)).take(MOST).collect()
        }
        _ => vec![],
    }
}
