//! Clues made in code, for the readers of formats that are not rule lines.
//!
//! Every part of such a clue points at the one piece of input that asked for it.

use super::{Argument, Cell, Clue, Datum, DatumValue, Number, Puzzle, Statement, Use};
use crate::source::{Excerpt, Span};

/// Whatever can be the value of an argument.
pub(crate) trait ToDatum {
    fn to_value(&self, span: &Span) -> DatumValue;

    fn to_datum(&self, span: &Span) -> Datum {
        Datum { value: self.to_value(span), span: span.clone() }
    }
}

macro_rules! to_datum {
    ($($ty:ty => |$own:ident| $value:expr,)*) => {$(
        impl ToDatum for $ty {
            fn to_value(&self, _: &Span) -> DatumValue {
                let $own = self;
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
        let reference = Excerpt { text: kind.into(), span: span.clone() };
        Self { reference, cells: None, arguments: vec![], channel: None }
    }

    /// Gives it the cells that follow its name.
    pub fn on(self, cells: &[Cell]) -> Self {
        Self { cells: Some(cells.to_datum(&self.reference.span)), ..self }
    }

    #[allow(dead_code)]
    pub fn with(mut self, parameter: &str, value: impl ToDatum) -> Self {
        let span = &self.reference.span;
        let word = Excerpt { text: parameter.into(), span: span.clone() };
        self.arguments.push(Argument { word, value: Some(value.to_datum(span)) });
        self
    }
}

impl Puzzle {
    pub(crate) fn assert(&mut self, clue: Use) {
        let span = clue.reference.span.clone();
        self.clues.push(Clue { label: None, statement: Statement::Use(clue), asserted: true, span });
    }
}
