//! Clues made in code, for the readers of formats that are not rule lines.
//!
//! Every part of such a clue points at the one piece of input that asked for it.

use super::board::Cell;
use super::clue::{Argument, Clue, Datum, DatumValue, Statement, Use};
use super::instance::Puzzle;
use super::number::Number;
use crate::source::{Excerpt, Span};

/// Whatever can be the value of an argument.
pub trait ToDatum {
    fn to_value(&self, span: &Span) -> DatumValue;

    fn to_datum(&self, span: &Span) -> Datum {
        Datum { value: self.to_value(span), span: span.clone() }
    }
}

macro_rules! to_datum {
    ($($ty:ty => |$this:ident| $value:expr,)*) => {$(
        impl ToDatum for $ty {
            fn to_value(&self, _: &Span) -> DatumValue {
                let $this = self;
                $value
            }
        }
    )*};
}

to_datum! {
    bool => |truth| DatumValue::Bool(*truth),
    i64 => |whole| DatumValue::Number((*whole).into()),
    Number => |number| DatumValue::Number(*number),
    str => |text| DatumValue::Text(text.into()),
    Cell => |cell| DatumValue::Cell(*cell),
    DatumValue => |value| value.clone(),
}

impl<T: ToDatum + ?Sized> ToDatum for &T {
    fn to_value(&self, span: &Span) -> DatumValue {
        T::to_value(self, span)
    }
}

impl<T: ToDatum> ToDatum for Option<T> {
    fn to_value(&self, span: &Span) -> DatumValue {
        self.as_ref().map_or(DatumValue::Null, |value| value.to_value(span))
    }
}

impl<T: ToDatum> ToDatum for [T] {
    fn to_value(&self, span: &Span) -> DatumValue {
        DatumValue::List(self.iter().map(|item| item.to_datum(span)).collect())
    }
}

impl<T: ToDatum> ToDatum for Vec<T> {
    fn to_value(&self, span: &Span) -> DatumValue {
        self[..].to_value(span)
    }
}

impl Use {
    pub fn new(kind: &str, span: &Span) -> Self {
        Self::of(Excerpt::new(kind, span))
    }

    /// With no cells and no arguments yet.
    pub fn of(reference: Excerpt) -> Self {
        Self { reference, cells: None, arguments: vec![], channel: None }
    }

    /// Gives it the cells that follow its name.
    pub fn on(self, cells: &[Cell]) -> Self {
        Self { cells: Some(cells.to_datum(&self.reference.span)), ..self }
    }

    pub fn with(self, parameter: &str, value: impl ToDatum) -> Self {
        let value = value.to_datum(&self.reference.span);
        self.with_datum(parameter, value)
    }

    pub fn with_datum(mut self, parameter: &str, value: Datum) -> Self {
        let word = Excerpt::new(parameter, &self.reference.span);
        self.arguments.reserve_exact(1);
        self.arguments.push(Argument { word, value: Some(value) });
        self
    }

    /// The clue as an argument of another, which names every parameter: `primary` is that of its cells.
    pub fn embedded(self, primary: &str) -> Datum {
        let span = &self.reference.span;
        let cells = self.cells.map(|cells| (Excerpt::new(primary, span), cells));
        let named = self.arguments.into_iter().filter_map(|argument| Some((argument.word, argument.value?)));
        let arguments = DatumValue::Record(cells.into_iter().chain(named).collect());
        let arguments = Datum { value: arguments, span: span.clone() };
        Datum::record([("rule", self.reference.text.to_datum(span)), ("args", arguments)], span)
    }
}

impl Datum {
    pub fn list(items: Vec<Self>, span: &Span) -> Self {
        Self { value: DatumValue::List(items), span: span.clone() }
    }

    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Self)>, span: &Span) -> Self {
        let fields = fields.into_iter().map(|(name, value)| (Excerpt::new(name, span), value));
        Self { value: DatumValue::Record(fields.collect()), span: span.clone() }
    }
}

impl From<Use> for Clue {
    /// Asserted, and with no label.
    fn from(clue: Use) -> Self {
        let span = clue.reference.span.clone();
        Self { label: None, statement: Statement::Use(clue), asserted: true, drawings: vec![], span }
    }
}

impl Puzzle {
    pub fn assert(&mut self, clue: Use) {
        self.clues.push(clue.into());
    }
}
