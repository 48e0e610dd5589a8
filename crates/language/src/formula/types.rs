//! The types of formulas, and when one may stand for another.
//!
//! Whole numbers (`digit`, `position`) are told apart from numbers that may be fractions (`value`,
//! `number`); within each pair the names are interchangeable. Types are erased after checking.

use std::collections::BTreeMap;
use std::fmt;
use std::iter::zip;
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

/// The types that are written as one word.
pub(super) static SIMPLE_TYPES: [(&str, Type); 9] = [
    ("boolean", Type::Boolean),
    ("cell", Type::Cell),
    ("clause", Type::Clause),
    ("digit", Type::Digit),
    ("expression", Type::Expression),
    ("number", Type::Number),
    ("position", Type::Position),
    ("string", Type::Text),
    ("value", Type::Value),
];

/// What each parameter of a generic term stands for at one call.
pub(super) type Substitution = BTreeMap<Arc<str>, Type>;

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
            (Set(a), Set(b)) | (List(a), List(b)) | (Optional(a), Optional(b)) => a.fits(b),
            (Set(a) | List(a) | Collection(a), Collection(b)) => a.fits(b),
            (_, Optional(inner)) => self.fits(inner),
            (Record(a), Record(b)) => {
                a.len() == b.len()
                    && zip(&**a, &**b).all(|((name, a), (other, b))| name == other && a.fits(b))
            }
            (Function(a, result), Function(b, wanted)) => {
                a.len() == b.len() && zip(&**a, &**b).all(|(a, b)| b.fits(a)) && result.fits(wanted)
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
    pub(super) fn infer(&self, given: &Self, instances: &mut Substitution) {
        match (self, given) {
            (Self::Variable(name), _) if given.has_equality() => {
                if let Some(instance) = instances.get_mut(name) {
                    *instance = instance.join(given).unwrap_or_else(|| instance.clone());
                }
            }
            (Self::Optional(inner), Self::Optional(given)) => inner.infer(given, instances),
            (Self::Optional(inner), _) => inner.infer(given, instances),
            (Self::Function(_, result), Self::Function(_, given)) => result.infer(given, instances),
            (Self::Record(fields), Self::Record(given)) => {
                zip(&**fields, &**given).for_each(|((_, field), (_, given))| field.infer(given, instances));
            }
            (Self::Set(member) | Self::List(member) | Self::Collection(member), _) => {
                given.member().into_iter().for_each(|given| member.infer(given, instances));
            }
            _ => {}
        }
    }

    pub(super) fn instantiate(&self, instances: &Substitution) -> Self {
        let inner = |inner: &Self| inner.instantiate(instances);
        match self {
            Self::Variable(name) => instances.get(name).unwrap_or(self).clone(),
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

    pub(super) fn is_route(&self) -> bool {
        matches!(self, Self::Record(fields) if fields.iter().any(|(name, _)| &**name == "arcs"))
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
            _ if self.is_route() => noun("a path or a loop", "paths or loops"),
            Self::Record(fields) => {
                let names = fields.iter().map(|(name, _)| name).format(", ");
                format!("{} with {names}", noun("a record", "records"))
            }
            Self::Function(..) => format!("{} `{self}`", noun("a function", "functions")),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Enum(members) => {
                write!(f, "enum{{{}}}", members.iter().map(|m| format!("{m:?}")).format(","))
            }
            Self::Set(member) => write!(f, "set<{member}>"),
            Self::List(member) => write!(f, "list<{member}>"),
            Self::Collection(member) => write!(f, "collection<{member}>"),
            Self::Optional(value) => write!(f, "optional<{value}>"),
            Self::Record(fields) => {
                let fields = fields.iter().map(|(name, field)| format!("{name}:{field}"));
                write!(f, "record{{{}}}", fields.format(","))
            }
            Self::Function(parameters, result) => {
                write!(f, "fn({})->{result}", parameters.iter().format(","))
            }
            Self::Variable(name) => write!(f, "{name}"),
            _ => f.write_str(SIMPLE_TYPES.iter().find(|(_, ty)| ty == self).map_or("_", |(name, _)| name)),
        }
    }
}
