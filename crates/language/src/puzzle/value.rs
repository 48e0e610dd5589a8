//! The values that arguments, unknowns and witnesses take.

use std::cmp::Ordering;
use std::sync::Arc;

use derive_more::{Display, From};
use itertools::Itertools;

use super::board::Cell;
use super::number::Number;

/// A value of the formula language. It prints as it would be written in a formula.
#[derive(Clone, Debug, Display, From, PartialEq, Eq, Hash)]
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
        const FEW: usize = 128;
        let given = items.into_iter();
        let (least, most) = given.size_hint();
        let mut items = Vec::with_capacity(most.filter(|&most| most <= FEW).unwrap_or(least));
        given.for_each(|item| items.push(item));
        if !items.is_sorted_by(|a, b| a < b) {
            items.sort_unstable();
            items.dedup_by(|a, b| Self::cmp(a, b).is_eq());
        }
        Self::Set(items.into())
    }

    /// Whether it is one number, cell or string.
    #[inline]
    pub fn is_single(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Cell(_) | Self::Text(_))
    }

    /// The members of a list or a set.
    #[inline]
    pub fn items(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) | Self::Set(items) => Some(items),
            _ => None,
        }
    }

    /// A field of a record.
    pub fn field(&self, name: &str) -> Option<&Value> {
        let Self::Record(fields) = self else { return None };
        fields
            .iter()
            .find(|(key, _)| key.len() == name.len() && key.bytes().eq(name.bytes()))
            .map(|(_, value)| value)
    }

    #[inline]
    pub fn integer(integer: i64) -> Self {
        Self::Number(integer.into())
    }
}

/// By variant, and then by content. Cells and numbers are compared in place, since most sets are of those.
impl Ord for Value {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Cell(a), Self::Cell(b)) => a.cmp(b),
            (Self::Number(a), Self::Number(b)) => a.cmp(b),
            _ => order(self, other),
        }
    }
}

impl PartialOrd for Value {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Of two values that are not both cells or both numbers.
#[inline(never)]
fn order(a: &Value, b: &Value) -> Ordering {
    use Value::*;
    let rank = |value: &Value| match value {
        Absent => 0,
        Bool(_) => 1,
        Number(_) => 2,
        Cell(_) => 3,
        Text(_) => 4,
        List(_) => 5,
        Set(_) => 6,
        Record(_) => 7,
        Expression(_) => 8,
    };
    match (a, b) {
        (List(a), List(b)) | (Set(a), Set(b)) => a.cmp(b),
        (Bool(a), Bool(b)) => a.cmp(b),
        (Text(a), Text(b)) => a.cmp(b),
        (Record(a), Record(b)) => a.cmp(b),
        (Expression(a), Expression(b)) => a.cmp(b),
        _ => rank(a).cmp(&rank(b)),
    }
}

/// A list, which also serves where a clue takes a set.
impl<T: Into<Self>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}
