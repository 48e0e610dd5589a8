//! The values of partial evaluation: each is known, or says how it depends on the answer.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use clausoku_language::puzzle::Value;
use itertools::Either;

use super::circuit::{Form, Quantity, Truth};

/// Whatever is wholly known is `Known`, except that a Boolean is always a `Truth`.
#[derive(Clone, Debug)]
pub(super) enum Symbolic {
    Known(Value),
    Truth(Truth),
    Number(Rc<Form>),
    /// A cell, a string or an expression tree: the one whose guard holds. No two guards hold together.
    Choice(Rc<[(Truth, Value)]>),
    /// An optional value, and whether it is there.
    Maybe(Rc<(Truth, Symbolic)>),
    Record(Rc<[(Arc<str>, Symbolic)]>),
    Collection(Rc<Collection>),
    /// Occurs only while a formula is probed. An operation that does not know it must fail.
    Unbounded(Rc<Unbounded>),
}

/// A number that has no domain, times `scale`, plus `offset`.
#[derive(Debug)]
pub(super) struct Unbounded {
    pub which: usize,
    pub scale: Form,
    pub offset: Form,
}

impl Unbounded {
    pub fn itself(which: usize) -> Symbolic {
        Self { which, scale: 1.into(), offset: 0.into() }.into()
    }
}

/// An item that is in its collection where its guard holds.
pub(super) type Item = (Truth, Symbolic);

#[derive(Debug)]
pub(super) struct Collection {
    /// No guard is false.
    pub items: Vec<Item>,
    pub layout: Layout,
    required: Required,
    /// For a partition, each member with the part that holds it. So each part is here once or more.
    parts_by_member: Option<Vec<(Symbolic, Item)>>,
}

/// What is true of a collection wherever it is looked at, because whatever made it requires so.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Required {
    pub size: Option<usize>,
    pub connected: bool,
    /// It has an item for each cell in a part: which partition of cells, and the place of one of them.
    pub part: Option<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    List,
    /// A list whose order is not known, because it was drawn from a `LooseSet`.
    Bag,
    /// A set of known values in ascending order: a literal for each possible member.
    SortedSet,
    /// A set of symbolic items, of which no two that are present are equal.
    LooseSet,
}

impl Layout {
    pub fn is_set(self) -> bool {
        matches!(self, Self::SortedSet | Self::LooseSet)
    }

    /// The layout of the list that holds the same items.
    pub fn listed(self) -> Self {
        if matches!(self, Self::List | Self::SortedSet) { Self::List } else { Self::Bag }
    }
}

impl From<Value> for Symbolic {
    #[inline]
    fn from(value: Value) -> Self {
        match value {
            Value::Bool(truth) => Self::Truth(truth.into()),
            _ => Self::Known(value),
        }
    }
}

impl From<Form> for Symbolic {
    fn from(form: Form) -> Self {
        form.as_constant()
            .map_or_else(|| Self::Number(Rc::new(form)), |number| Self::Known(Value::Number(number)))
    }
}

impl From<Unbounded> for Symbolic {
    fn from(number: Unbounded) -> Self {
        Self::Unbounded(Rc::new(number))
    }
}

impl From<Truth> for Symbolic {
    fn from(truth: Truth) -> Self {
        Self::Truth(truth)
    }
}

impl Symbolic {
    /// The items must already be as `layout` says.
    pub fn collection(mut items: Vec<Item>, layout: Layout) -> Self {
        items.retain(|(guard, _)| *guard != Truth::FALSE);
        let is_known = |(guard, item): &Item| *guard == Truth::TRUE && item.is_known();
        let values = |items: Vec<Item>| {
            items.into_iter().map(|(_, item)| match item {
                Self::Known(value) => value,
                other => Value::Bool(matches!(other, Self::Truth(Truth::TRUE))),
            })
        };
        match layout {
            Layout::List if items.iter().all(is_known) => Self::Known(Value::List(values(items).collect())),
            Layout::SortedSet | Layout::LooseSet if items.iter().all(is_known) => {
                Self::Known(Value::set(values(items)))
            }
            _ => Self::Collection(Rc::new(Collection {
                items,
                layout,
                required: Required::default(),
                parts_by_member: None,
            })),
        }
    }

    pub fn maybe(present: Truth, value: Self) -> Self {
        match present {
            Truth::TRUE => value,
            Truth::FALSE => Self::Known(Value::Absent),
            _ => Self::Maybe(Rc::new((present, value))),
        }
    }

    fn is_known(&self) -> bool {
        matches!(self, Self::Known(_) | Self::Truth(Truth::TRUE | Truth::FALSE))
    }

    pub fn known(&self) -> Option<Value> {
        match self {
            Self::Known(value) => Some(value.clone()),
            Self::Truth(truth) if self.is_known() => Some(Value::Bool(*truth == Truth::TRUE)),
            _ => None,
        }
    }

    pub fn form(&self) -> Option<Form> {
        match self {
            Self::Known(Value::Number(number)) => Some((*number).into()),
            Self::Number(form) => Some(Form::clone(form)),
            _ => None,
        }
    }

    /// Where an optional value is there, and what it is then.
    pub fn optional(&self) -> Option<(Truth, &Self)> {
        match self {
            Self::Known(Value::Absent) => None,
            Self::Maybe(maybe) => Some((maybe.0, &maybe.1)),
            _ => Some((Truth::TRUE, self)),
        }
    }

    pub fn is_unbounded(&self) -> bool {
        matches!(self, Self::Unbounded(_))
    }

    pub fn is_optional(&self) -> bool {
        matches!(self, Self::Known(Value::Absent) | Self::Maybe(_))
    }

    pub fn fields(&self) -> Option<Vec<(Arc<str>, Self)>> {
        match self {
            Self::Known(Value::Record(fields)) => {
                Some(fields.iter().map(|(name, value)| (name.clone(), value.clone().into())).collect())
            }
            Self::Record(fields) => Some(fields.to_vec()),
            _ => None,
        }
    }

    pub fn field(&self, name: &str) -> Option<Self> {
        match self {
            Self::Known(record) => record.field(name).cloned().map(Self::from),
            Self::Record(fields) => {
                fields.iter().find(|(field, _)| **field == *name).map(|(_, value)| value.clone())
            }
            _ => None,
        }
    }

    pub fn layout(&self) -> Option<Layout> {
        match self {
            Self::Known(Value::List(_)) => Some(Layout::List),
            Self::Known(Value::Set(_)) => Some(Layout::SortedSet),
            Self::Collection(collection) => Some(collection.layout),
            _ => None,
        }
    }

    /// The items of a collection. Anything else has none.
    #[inline]
    pub fn items(&self) -> impl ExactSizeIterator<Item = Item> + Clone {
        let (known, guarded): (&[Value], &[Item]) = match self {
            Self::Known(Value::List(values) | Value::Set(values)) => (values, &[]),
            Self::Collection(collection) => (&[], &collection.items),
            _ => (&[], &[]),
        };
        (0..known.len() + guarded.len()).map(
            #[inline(always)]
            |place| match known.get(place) {
                Some(value) => (Truth::TRUE, value.clone().into()),
                None => guarded[place].clone(),
            },
        )
    }

    /// The same, with no copy where they are held so.
    pub fn guarded_items(&self) -> Cow<'_, [Item]> {
        match self {
            Self::Collection(collection) => Cow::Borrowed(&collection.items),
            _ => self.items().collect(),
        }
    }

    /// One of the items of a collection, whether it is present or not.
    pub fn item(&self, place: usize) -> Option<Self> {
        match self {
            Self::Collection(collection) => collection.items.get(place).map(|(_, item)| item.clone()),
            _ => self.known()?.items()?.get(place).map(|item| item.clone().into()),
        }
    }

    /// The items of a list, if each is surely there and is one quantity.
    pub fn quantities(&self) -> Option<Vec<Quantity>> {
        let Self::Collection(list) = self else { return None };
        let quantity = |item: &Item| {
            if let (Truth::TRUE, Self::Number(form)) = item { form.as_quantity() } else { None }
        };
        list.items.iter().map(quantity).collect()
    }

    /// Whether each item of a collection is surely in it.
    pub fn is_unguarded(&self) -> bool {
        match self {
            Self::Collection(collection) => collection.items.iter().all(|(guard, _)| *guard == Truth::TRUE),
            _ => true,
        }
    }

    pub fn required(&self) -> Required {
        if let Self::Collection(collection) = self { collection.required } else { Required::default() }
    }

    pub fn parts_by_member(&self) -> Option<&[(Symbolic, Item)]> {
        if let Self::Collection(collection) = self { collection.parts_by_member.as_deref() } else { None }
    }

    /// Items among which each member is present at least once: all that a quantifier needs.
    #[inline]
    pub fn members(&self) -> impl ExactSizeIterator<Item = Item> {
        match self.parts_by_member() {
            Some(parts) => Either::Left(parts.iter().map(|(_, part)| part.clone())),
            None => Either::Right(self.items()),
        }
    }

    pub fn requiring(self, required: Required) -> Self {
        self.amended(|collection| collection.required = required)
    }

    /// For a list with an item for each of `source`'s.
    pub fn drawn_from(self, source: &Self) -> Self {
        self.requiring(Required { connected: false, ..source.required() })
    }

    pub fn with_parts_by_member(self, parts: Vec<(Symbolic, Item)>) -> Self {
        self.amended(|collection| collection.parts_by_member = Some(parts))
    }

    fn amended(mut self, amend: impl FnOnce(&mut Collection)) -> Self {
        if let Self::Collection(collection) = &mut self
            && let Some(collection) = Rc::get_mut(collection)
        {
            amend(collection);
        }
        self
    }
}
