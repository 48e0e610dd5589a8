//! What evaluating a term comes to, and a value as the type that the checker promised.

use clausoku_language::puzzle::{Cell, Expression, Number, Value};
use clausoku_language::source::Diagnostic;

#[derive(Clone)]
pub(crate) enum Stop {
    Undefined,
    /// It rests on something that the answer does not give.
    Undecided,
    Error(Diagnostic),
    Expired,
}

pub(crate) type Evaluated<T = Value> = Result<T, Stop>;

pub(crate) fn ill_typed() -> Stop {
    Stop::Error(Diagnostic::ill_typed())
}

pub(crate) fn overflow() -> Stop {
    Stop::Error(Diagnostic::overflow())
}

pub(crate) fn number(value: &Value) -> Evaluated<Number> {
    if let Value::Number(number) = value { Ok(*number) } else { Err(ill_typed()) }
}

/// Under `on V` even a term typed as whole may be a fraction, which leaves it undefined.
pub(crate) fn whole(value: &Value) -> Evaluated<i64> {
    number(value)?.whole().ok_or(Stop::Undefined)
}

pub(crate) fn cell(value: &Value) -> Evaluated<Cell> {
    if let Value::Cell(cell) = value { Ok(*cell) } else { Err(ill_typed()) }
}

pub(crate) fn expression(value: &Value) -> Evaluated<&Expression> {
    if let Value::Expression(tree) = value { Ok(tree) } else { Err(ill_typed()) }
}

pub(crate) fn members(collection: &Value) -> Evaluated<&[Value]> {
    collection.items().ok_or_else(ill_typed)
}

pub(crate) fn field<'a>(record: &'a Value, name: &str) -> Evaluated<&'a Value> {
    record.field(name).ok_or_else(ill_typed)
}
