//! Values as two words that can be copied, so that running a formula seldom counts a reference or allocates.
//!
//! A truth, a whole number or a cell is always held in the handle itself. Any other value that was worked out
//! lies on a heap that grows and shrinks like a stack.

use clausoku_language::formula::Expr;
use clausoku_language::puzzle::{Cell, Value};

use crate::outcome::Stop;

/// Every field is a whole word, which lets a handle be passed in registers.
#[derive(Clone, Copy)]
pub(crate) enum Handle<'a> {
    False,
    True,
    Whole(i64),
    Cell(u64),
    /// Part of a formula or of the answer.
    Borrowed(&'a Value),
    /// The place on the heap of a value or a closure.
    Held(usize),
    /// The place of the reason that a `let` has no value. That matters only if it is used.
    Stopped(usize),
}

/// It never outlives the frame that it was made in, whose slots below its parameters stay as they are.
#[derive(Clone, Copy)]
pub(crate) struct Closure<'a> {
    pub base: usize,
    pub frame: usize,
    pub first_parameter: usize,
    pub body: &'a Expr,
}

pub(crate) enum Entry<'a> {
    Value(Value),
    Closure(Closure<'a>),
    Stopped(Stop),
}

#[derive(Default)]
pub(crate) struct Heap<'a> {
    pub entries: Vec<Entry<'a>>,
}

impl From<bool> for Handle<'_> {
    #[inline]
    fn from(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }
}

impl<'a> From<&'a Value> for Handle<'a> {
    #[inline]
    fn from(value: &'a Value) -> Self {
        Self::simple(value).unwrap_or(Self::Borrowed(value))
    }
}

impl Handle<'_> {
    #[inline]
    fn simple(value: &Value) -> Option<Self> {
        match value {
            Value::Cell(cell) => Some(Self::Cell(cell.to_bits())),
            Value::Number(number) => number.whole().map(Self::Whole),
            Value::Bool(truth) => Some((*truth).into()),
            _ => None,
        }
    }
}

impl<'a> Heap<'a> {
    #[inline]
    pub fn push(&mut self, entry: Entry<'a>) -> usize {
        self.entries.push(entry);
        self.entries.len() - 1
    }

    #[inline(never)]
    fn put(&mut self, compound: Value) -> Handle<'a> {
        Handle::Held(self.push(Entry::Value(compound)))
    }

    pub fn hold(&mut self, value: Value) -> Handle<'a> {
        Handle::simple(&value).unwrap_or_else(|| self.put(value))
    }

    #[inline(always)]
    pub fn hold_copy(&mut self, value: &Value) -> Handle<'a> {
        Handle::simple(value).unwrap_or_else(|| self.put(value.clone()))
    }

    /// The value, unless the handle itself holds it.
    #[inline]
    pub fn compound(&self, handle: Handle<'a>) -> Option<&Value> {
        match handle {
            Handle::Borrowed(value) => Some(value),
            Handle::Held(place) => match &self.entries[place] {
                Entry::Value(value) => Some(value),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether two compound values are equal.
    #[inline(never)]
    pub fn are_equal(&self, a: Handle<'a>, b: Handle<'a>) -> Option<bool> {
        Some(match (self.compound(a)?, self.compound(b)?) {
            (Value::Text(a), Value::Text(b)) => a.len() == b.len() && a.bytes().eq(b.bytes()),
            (a, b) => a == b,
        })
    }

    /// The part of a compound value that `pick` finds.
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

    /// `None` for a closure.
    #[inline(always)]
    pub fn value(&self, handle: Handle<'a>) -> Option<Value> {
        Some(match handle {
            Handle::False => Value::Bool(false),
            Handle::True => Value::Bool(true),
            Handle::Whole(whole) => Value::integer(whole),
            Handle::Cell(bits) => Value::Cell(Cell::from_bits(bits)),
            _ => self.compound(handle)?.clone(),
        })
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
