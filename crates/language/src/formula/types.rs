//! The types of formulas, and when one may stand for another.
//!
//! Whole numbers (`digit`, `position`) are told apart from numbers that may be fractions (`value`,
//! `number`); within each pair the names are interchangeable. Types are erased after checking.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use crate::puzzle::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// The members of an empty collection: it fits everywhere.
    Nothing,
    Boolean,
    Cell,
    Digit,
    Position,
    Value,
    Number,
    Text,
    /// A string literal is an enumeration of one member.
    Enum(Arc<[Arc<str>]>),
    Expression,
    /// A clue that is mentioned rather than asserted. At run time it is whether the clue holds.
    Clause,
    Set(Arc<Type>),
    List(Arc<Type>),
    /// A set or a list.
    Collection(Arc<Type>),
    Optional(Arc<Type>),
    /// Fields in the order of their names.
    Record(Arc<[(Arc<str>, Type)]>),
    Function(Arc<[Type]>, Arc<Type>),
    /// A parameter of a generic term.
    Variable(Arc<str>),
}

/// What each parameter of a generic term stands for at one call.
pub(super) type Instances = Vec<(Arc<str>, Type)>;

impl Type {
    pub fn set(self) -> Self {
        Self::Set(Arc::new(self))
    }

    pub fn list(self) -> Self {
        Self::List(Arc::new(self))
    }

    pub fn collection(self) -> Self {
        Self::Collection(Arc::new(self))
    }

    pub fn optional(self) -> Self {
        if matches!(self, Self::Optional(_)) { self } else { Self::Optional(Arc::new(self)) }
    }

    pub(super) fn of_literal(literal: &Value) -> Self {
        match literal {
            Value::Bool(_) => Self::Boolean,
            Value::Number(number) if number.whole().is_some() => Self::Position,
            Value::Number(_) => Self::Number,
            Value::Text(text) => Self::Enum(Arc::new([Arc::clone(text)])),
            _ => Self::Nothing,
        }
    }

    pub fn is_whole(&self) -> bool {
        matches!(self, Self::Digit | Self::Position | Self::Nothing)
    }

    pub fn is_numeric(&self) -> bool {
        self.is_whole() || matches!(self, Self::Value | Self::Number)
    }

    pub fn holds_clues(&self) -> bool {
        match self {
            Self::Set(inner) | Self::List(inner) | Self::Collection(inner) | Self::Optional(inner) => {
                inner.holds_clues()
            }
            _ => *self == Self::Clause,
        }
    }

    /// The type of the members, if this is any kind of collection.
    pub fn member(&self) -> Option<&Self> {
        match self {
            Self::Set(member) | Self::List(member) | Self::Collection(member) => Some(member),
            Self::Nothing => Some(self),
            _ => None,
        }
    }

    /// Whether a value of this type may stand where `wanted` is asked for.
    pub fn fits(&self, wanted: &Self) -> bool {
        use Type::*;
        match (self, wanted) {
            (Nothing, _) => true,
            (_, Digit | Position) => self.is_whole(),
            (_, Value | Number) => self.is_numeric(),
            (Enum(_), Text) => true,
            (Enum(members), Enum(allowed)) => members.iter().all(|member| allowed.contains(member)),
            (Set(own), Set(other)) | (List(own), List(other)) | (Optional(own), Optional(other)) => {
                own.fits(other)
            }
            (Set(own) | List(own) | Collection(own), Collection(other)) => own.fits(other),
            (_, Optional(other)) => self.fits(other),
            (Record(own), Record(other)) => {
                own.len() == other.len()
                    && own.iter().zip(&**other).all(|(a, b)| a.0 == b.0 && a.1.fits(&b.1))
            }
            (Function(own, result), Function(other, wanted)) => {
                own.len() == other.len()
                    && other.iter().zip(&**own).all(|(a, b)| a.fits(b))
                    && result.fits(wanted)
            }
            _ => self == wanted,
        }
    }

    /// The narrowest type that both fit, short of mixing sets with lists.
    pub(super) fn join(&self, other: &Self) -> Option<Self> {
        use Type::*;
        Some(match (self, other) {
            (Digit, Position) => Position,
            _ if other.fits(self) => self.clone(),
            _ if self.fits(other) => other.clone(),
            (Enum(a), Enum(b)) => Enum(a.iter().chain(&**b).unique().cloned().collect()),
            (Set(a), Set(b)) => a.join(b)?.set(),
            (List(a), List(b)) => a.join(b)?.list(),
            (Optional(a), b) | (b, Optional(a)) => a.join(b)?.optional(),
            _ => return None,
        })
    }

    /// Whether `=` makes sense on it: a `collection` may be a set on one side and a list on the other.
    pub(super) fn has_equality(&self) -> bool {
        match self {
            Self::Function(..) | Self::Collection(_) => false,
            Self::Set(inner) | Self::List(inner) | Self::Optional(inner) => inner.has_equality(),
            Self::Record(fields) => fields.iter().all(|(_, field)| field.has_equality()),
            _ => true,
        }
    }

    /// An untyped value, in which every collection may be a list, as a value of this type.
    pub fn conform(&self, value: &Value) -> Option<Value> {
        Some(match (self, value) {
            (Self::Optional(_), Value::Absent) => Value::Absent,
            (Self::Optional(inner), _) => inner.conform(value)?,
            (Self::Set(member) | Self::List(member), Value::List(items) | Value::Set(items)) => {
                let items: Vec<Value> =
                    items.iter().map(|item| member.conform(item)).collect::<Option<_>>()?;
                if matches!(self, Self::Set(_)) { Value::set(items) } else { Value::List(items.into()) }
            }
            (Self::Cell, Value::Cell(_)) => value.clone(),
            (_, Value::Bool(_) | Value::Number(_) | Value::Text(_)) if Self::of_literal(value).fits(self) => {
                value.clone()
            }
            _ => return None,
        })
    }

    /// Widens `instances` so that `given` can fit this type, as far as their shapes agree.
    pub(super) fn infer(&self, given: &Self, instances: &mut Instances) {
        match (self, given) {
            (Self::Variable(name), _) if given.has_equality() => {
                if let Some((_, instance)) = instances.iter_mut().find(|(own, _)| own == name) {
                    *instance = instance.join(given).unwrap_or_else(|| instance.clone());
                }
            }
            (Self::Optional(own), Self::Optional(given))
            | (Self::Function(_, own), Self::Function(_, given)) => {
                own.infer(given, instances);
            }
            (Self::Optional(own), _) => own.infer(given, instances),
            (Self::Record(own), Self::Record(given)) => {
                own.iter().zip(&**given).for_each(|(own, given)| own.1.infer(&given.1, instances));
            }
            (Self::Set(own) | Self::List(own) | Self::Collection(own), _) => {
                given.member().into_iter().for_each(|given| own.infer(given, instances));
            }
            _ => {}
        }
    }

    pub(super) fn instantiate(&self, instances: &Instances) -> Self {
        let inner = |inner: &Self| inner.instantiate(instances);
        match self {
            Self::Variable(name) => {
                instances.iter().find(|(own, _)| own == name).map_or(self, |found| &found.1).clone()
            }
            Self::Set(member) => inner(member).set(),
            Self::List(member) => inner(member).list(),
            Self::Collection(member) => inner(member).collection(),
            Self::Optional(value) => inner(value).optional(),
            Self::Record(fields) => {
                Self::Record(fields.iter().map(|(name, field)| (Arc::clone(name), inner(field))).collect())
            }
            Self::Function(parameters, result) => {
                Self::Function(parameters.iter().map(inner).collect(), Arc::new(inner(result)))
            }
            _ => self.clone(),
        }
    }

    /// The type in a setter's words, as in "a set of cells".
    pub fn described(&self) -> String {
        self.words(false)
    }

    fn words(&self, plural: bool) -> String {
        let noun = |one: &str, many: &str| (if plural { many } else { one }).to_owned();
        let of =
            |one: &str, many: &str, member: &Self| format!("{} of {}", noun(one, many), member.words(true));
        match self {
            Self::Nothing | Self::Variable(_) => noun("an item", "items"),
            Self::Boolean => noun("true or false", "statements"),
            Self::Cell => noun("a cell", "cells"),
            Self::Digit => noun("a digit", "digits"),
            Self::Position => noun("a whole number", "whole numbers"),
            Self::Value | Self::Number => noun("a number", "numbers"),
            Self::Text => noun("a string", "strings"),
            Self::Enum(members) => members.iter().map(|member| format!("{member:?}")).join(" or "),
            Self::Expression => noun("an expression tree", "expression trees"),
            Self::Clause => noun("a clue", "clues"),
            Self::Set(member) => of("a set", "sets", member),
            Self::List(member) => of("a list", "lists", member),
            Self::Collection(member) => of("a set or list", "sets or lists", member),
            Self::Optional(value) => format!("{} that may be absent", value.words(plural)),
            Self::Record(fields) => {
                format!(
                    "{} with {}",
                    noun("a record", "records"),
                    fields.iter().map(|(name, _)| name).join(", ")
                )
            }
            Self::Function(..) => format!("{} `{self}`", noun("a function", "functions")),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => write!(f, "_"),
            Self::Boolean => write!(f, "boolean"),
            Self::Cell => write!(f, "cell"),
            Self::Digit => write!(f, "digit"),
            Self::Position => write!(f, "position"),
            Self::Value => write!(f, "value"),
            Self::Number => write!(f, "number"),
            Self::Text => write!(f, "string"),
            Self::Enum(members) => {
                write!(f, "enum{{{}}}", members.iter().map(|m| format!("{m:?}")).format(","))
            }
            Self::Expression => write!(f, "expression"),
            Self::Clause => write!(f, "clause"),
            Self::Set(member) => write!(f, "set<{member}>"),
            Self::List(member) => write!(f, "list<{member}>"),
            Self::Collection(member) => write!(f, "collection<{member}>"),
            Self::Optional(value) => write!(f, "optional<{value}>"),
            Self::Record(fields) => {
                write!(
                    f,
                    "record{{{}}}",
                    fields.iter().map(|(name, field)| format!("{name}:{field}")).format(",")
                )
            }
            Self::Function(parameters, result) => {
                write!(f, "fn({})->{result}", parameters.iter().format(","))
            }
            Self::Variable(name) => write!(f, "{name}"),
        }
    }
}
