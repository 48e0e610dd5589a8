//! The values that arguments, unknowns and witnesses take.

use std::sync::Arc;

use derive_more::{Display, From};
use itertools::Itertools;

use super::board::Cell;
use super::number::Number;

/// A value of the formula language. It prints as it would be written in a formula.
#[derive(Clone, Debug, Display, From, PartialEq, Eq, PartialOrd, Ord, Hash)]
// A whole word for the tag lets a value be moved in whole words, which the interpreters do all the time.
#[repr(u64)]
pub enum Value {
    /// An optional value that is not there. One that is there is simply itself.
    #[display("none")]
    Absent,
    /// True or false.
    #[from]
    Bool(bool),
    /// A digit, a position or a fraction.
    #[from(i64, Number)]
    Number(Number),
    /// A cell of the board.
    #[from]
    Cell(Cell),
    /// A member of an enumeration, or any other string.
    #[display("{_0:?}")]
    #[from(&str)]
    Text(Arc<str>),
    /// Items in order, repeats kept.
    #[display("⟨{}⟩", _0.iter().format(", "))]
    List(Arc<[Value]>),
    /// Items in strictly ascending order.
    #[display("{{{}}}", _0.iter().format(", "))]
    Set(Arc<[Value]>),
    /// Named fields, in the order of their names.
    #[display("{{{}}}", _0.iter().map(|(name, value)| format!("{name}: {value}")).format(", "))]
    Record(Arc<[(Arc<str>, Value)]>),
    /// An arithmetic tree with letters in it.
    Expression(Arc<Expression>),
}

/// Whole-number arithmetic over letters, as in a cage whose total is `2A + 1`.
#[derive(Clone, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Expression {
    /// A whole number.
    Number(i64),
    /// A letter, which stands for an integer, and its alphabetical index among the letters of its clue.
    #[display("{_0}")]
    Letter(Arc<str>, usize),
    /// One of `+ - * / ^`, and its two operands.
    #[display("({} {_0} {})", _1[0], _1[1])]
    Operation(char, Box<[Expression; 2]>),
}

impl Expression {
    /// The different letters of some expressions.
    pub fn letters<'a>(expressions: impl IntoIterator<Item = &'a Self>) -> Vec<&'a str> {
        let mut pending = expressions.into_iter().collect_vec();
        let mut letters = Vec::new();
        while let Some(expression) = pending.pop() {
            match expression {
                Self::Number(_) => {}
                Self::Letter(name, _) => letters.push(&**name),
                Self::Operation(_, operands) => pending.extend(operands.iter()),
            }
        }
        letters.into_iter().sorted_unstable().dedup().collect()
    }
}

impl Value {
    pub fn set(items: impl IntoIterator<Item = Value>) -> Self {
        let mut items = Vec::from_iter(items);
        items.sort_unstable();
        items.dedup();
        Self::Set(items.into())
    }

    /// Whether it is one number, cell or string.
    pub fn is_single(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Cell(_) | Self::Text(_))
    }

    /// The members of a list or a set.
    pub fn items(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) | Self::Set(items) => Some(items),
            _ => None,
        }
    }

    /// A field of a record.
    pub fn field(&self, name: &str) -> Option<&Value> {
        let Self::Record(fields) = self else { return None };
        fields.iter().find(|(key, _)| **key == *name).map(|(_, value)| value)
    }

    pub fn integer(integer: i64) -> Self {
        Self::Number(integer.into())
    }
}

/// A list, which also serves where a clue takes a set.
impl<T: Into<Self>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}
