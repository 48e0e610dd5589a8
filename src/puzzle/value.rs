//! The values that arguments, unknowns and witnesses take.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::{Cell, Number};

/// A value of the formula language. It prints as it would be written in a formula.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Value {
    /// An optional value that is not there. One that is there is simply itself.
    Absent,
    /// True or false.
    Bool(bool),
    /// A digit, a position or a fraction.
    Number(Number),
    /// A cell of the board.
    Cell(Cell),
    /// A member of an enumeration, or any other string.
    Text(Arc<str>),
    /// Items in order, repeats kept.
    List(Arc<[Value]>),
    /// Items in strictly ascending order.
    Set(Arc<[Value]>),
    /// Named fields, in the order of their names.
    Record(Arc<[(Arc<str>, Value)]>),
}

impl Value {
    pub(crate) fn set(items: impl IntoIterator<Item = Value>) -> Self {
        Self::Set(items.into_iter().sorted_unstable().dedup().collect())
    }

    pub(crate) fn integer(integer: i64) -> Self {
        Self::Number(integer.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Absent => write!(f, "none"),
            Self::Bool(truth) => write!(f, "{truth}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Cell(cell) => write!(f, "{cell}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::List(items) => write!(f, "⟨{}⟩", items.iter().format(", ")),
            Self::Set(items) => write!(f, "{{{}}}", items.iter().format(", ")),
            Self::Record(fields) => {
                let fields =
                    fields.iter().format_with(", ", |(name, value), f| f(&format_args!("{name}: {value}")));
                write!(f, "{{{fields}}}")
            }
        }
    }
}
