//! Symbolic values as two words that can be copied, so that most steps neither count a reference nor allocate.
//!
//! A truth, a whole number, a cell or a number that is one quantity is always held in the handle itself.
//! Any other value that was worked out lies on a heap that grows and shrinks like a stack.

use std::borrow::Cow;

use clausoku_language::formula::Expr;
use clausoku_language::puzzle::{Cell, Value};

use super::outcome::Grounded;
use crate::circuit::{Form, Quantity, Truth};
use crate::symbolic::Symbolic;

/// Every field is a whole word, which lets a handle be passed in registers.
#[derive(Clone, Copy)]
pub(crate) enum Handle<'a> {
    Truth(usize),
    Whole(i64),
    Cell(u64),
    Quantity(usize),
    /// Part of a formula.
    Borrowed(&'a Value),
    /// The place on the heap of a value or a closure.
    Held(usize),
    /// The place of a `let` that is defined only on a condition, or that failed. Either matters only on use.
    Partial(usize),
}

/// It never outlives the frame that it was made in, whose slots below its parameters stay as they are.
#[derive(Clone, Copy)]
pub(super) struct Closure<'a> {
    pub base: usize,
    pub frame: usize,
    pub first_parameter: usize,
    pub body: &'a Expr,
}

pub(super) enum Entry<'a> {
    Value(Symbolic),
    Closure(Closure<'a>),
    Partial(Grounded<(Handle<'a>, Truth)>),
}

#[derive(Default)]
pub(crate) struct Heap<'a> {
    pub(super) entries: Vec<Entry<'a>>,
}

impl From<Truth> for Handle<'_> {
    #[inline]
    fn from(truth: Truth) -> Self {
        Self::Truth(truth.index())
    }
}

impl From<bool> for Handle<'_> {
    #[inline]
    fn from(truth: bool) -> Self {
        Truth::from(truth).into()
    }
}

impl From<Quantity> for Handle<'_> {
    #[inline]
    fn from(quantity: Quantity) -> Self {
        Self::Quantity(quantity.index())
    }
}

impl<'a> From<&'a Value> for Handle<'a> {
    #[inline]
    fn from(value: &'a Value) -> Self {
        Self::simple(value).unwrap_or(Self::Borrowed(value))
    }
}

impl Handle<'_> {
    pub const ABSENT: Self = Self::Borrowed(&Value::Absent);

    #[inline]
    fn simple(value: &Value) -> Option<Self> {
        match value {
            Value::Cell(cell) => Some(Self::Cell(cell.to_bits())),
            Value::Number(number) => number.whole().map(Self::Whole),
            Value::Bool(truth) => Some((*truth).into()),
            _ => None,
        }
    }

    #[inline]
    pub fn truth(self) -> Option<Truth> {
        if let Self::Truth(index) = self { Some(Truth::at(index)) } else { None }
    }

    #[inline]
    pub fn quantity(self) -> Option<Quantity> {
        if let Self::Quantity(index) = self { Some(Quantity::at(index)) } else { None }
    }
}

impl<'a> Heap<'a> {
    #[inline]
    pub(super) fn push(&mut self, entry: Entry<'a>) -> usize {
        self.entries.push(entry);
        self.entries.len() - 1
    }

    pub fn hold(&mut self, value: Symbolic) -> Handle<'a> {
        let simple = match &value {
            Symbolic::Known(known) => Handle::simple(known),
            Symbolic::Truth(truth) => Some((*truth).into()),
            Symbolic::Number(form) => form.as_quantity().map(Handle::from),
            _ => None,
        };
        simple.unwrap_or_else(|| Handle::Held(self.push(Entry::Value(value))))
    }

    #[inline(never)]
    fn put(&mut self, compound: Value) -> Handle<'a> {
        Handle::Held(self.push(Entry::Value(Symbolic::Known(compound))))
    }

    #[inline(always)]
    pub fn hold_copy(&mut self, value: &Value) -> Handle<'a> {
        Handle::simple(value).unwrap_or_else(|| self.put(value.clone()))
    }

    pub fn hold_form(&mut self, form: Form) -> Handle<'a> {
        form.as_quantity().map_or_else(|| self.hold(form.into()), Handle::from)
    }

    /// The value, if it lies on the heap.
    #[inline]
    pub fn held(&self, handle: Handle<'a>) -> Option<&Symbolic> {
        let Handle::Held(place) = handle else { return None };
        if let Entry::Value(value) = &self.entries[place] { Some(value) } else { None }
    }

    /// The value, if it is known and the handle itself does not hold it.
    #[inline]
    pub fn compound(&self, handle: Handle<'a>) -> Option<&Value> {
        match (handle, self.held(handle)) {
            (Handle::Borrowed(value), _) | (_, Some(Symbolic::Known(value))) => Some(value),
            _ => None,
        }
    }

    /// Whether two known compound values are equal.
    #[inline(never)]
    pub fn are_equal(&self, a: Handle<'a>, b: Handle<'a>) -> Option<bool> {
        Some(match (self.compound(a)?, self.compound(b)?) {
            (Value::Text(a), Value::Text(b)) => a.len() == b.len() && a.bytes().eq(b.bytes()),
            (a, b) => a == b,
        })
    }

    /// The part of a known compound value that `pick` finds.
    #[inline(always)]
    pub fn part(&mut self, whole: Handle<'a>, pick: impl Fn(&Value) -> Option<&Value>) -> Option<Handle<'a>> {
        if let Handle::Borrowed(whole) = whole {
            return pick(whole).map(Handle::from);
        }
        let part = pick(self.compound(whole)?)?;
        Some(match Handle::simple(part) {
            Some(simple) => simple,
            None => self.put(part.clone()),
        })
    }

    #[inline]
    pub fn is_known(&self, handle: Handle<'a>) -> bool {
        match handle {
            Handle::Whole(_) | Handle::Cell(_) | Handle::Borrowed(_) => true,
            Handle::Truth(_) => matches!(handle.truth(), Some(Truth::TRUE | Truth::FALSE)),
            _ => self.compound(handle).is_some(),
        }
    }

    #[inline]
    pub fn known(&self, handle: Handle<'a>) -> Option<Value> {
        match (handle, handle.truth()) {
            (Handle::Whole(whole), _) => Some(Value::integer(whole)),
            (Handle::Cell(bits), _) => Some(Value::Cell(Cell::from_bits(bits))),
            (_, Some(truth @ (Truth::TRUE | Truth::FALSE))) => Some(Value::Bool(truth == Truth::TRUE)),
            _ => self.compound(handle).cloned(),
        }
    }

    #[inline]
    pub fn form(&self, handle: Handle<'a>) -> Option<Cow<'_, Form>> {
        Some(match (handle, self.held(handle)) {
            (Handle::Whole(whole), _) => Cow::Owned(whole.into()),
            (Handle::Quantity(index), _) => Cow::Owned(Quantity::at(index).into()),
            (_, Some(Symbolic::Number(form))) => Cow::Borrowed(form),
            (Handle::Borrowed(Value::Number(number)), _)
            | (_, Some(Symbolic::Known(Value::Number(number)))) => Cow::Owned((*number).into()),
            _ => return None,
        })
    }

    /// A closure is no value, and counts as absent.
    pub fn symbolic(&self, handle: Handle<'a>) -> Symbolic {
        match (handle, self.held(handle)) {
            (_, Some(value)) => value.clone(),
            (Handle::Truth(index), _) => Truth::at(index).into(),
            (Handle::Quantity(index), _) => Form::from(Quantity::at(index)).into(),
            _ => Symbolic::Known(self.known(handle).unwrap_or(Value::Absent)),
        }
    }

    #[inline]
    pub fn mark(&self) -> usize {
        self.entries.len()
    }

    /// Drops all that was put on the heap since `mark`.
    #[inline]
    pub fn release(&mut self, mark: usize) {
        if self.entries.len() > mark {
            self.shrink(mark);
        }
    }

    #[inline(never)]
    fn shrink(&mut self, length: usize) {
        self.entries.truncate(length);
    }

    /// The same, but for `kept`, which may move.
    #[inline]
    pub fn release_but(&mut self, mark: usize, kept: Handle<'a>) -> Handle<'a> {
        match kept {
            Handle::Held(place) if place >= mark => {
                self.entries.swap(mark, place);
                self.release(mark + 1);
                Handle::Held(mark)
            }
            _ => {
                self.release(mark);
                kept
            }
        }
    }
}
