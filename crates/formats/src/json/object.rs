//! The parts of a JSON document, each refused at its place if it is of the wrong type.

use clausoku_language::puzzle::{Datum, DatumValue};
use clausoku_language::source::yaml::{Content, Node};
use clausoku_language::source::{Excerpt, Span};

use crate::results::Result;

pub(crate) struct Object<'a> {
    pub fields: &'a [(Excerpt, Datum)],
    /// Names it in errors, as in "a clue".
    what: &'a str,
    span: &'a Span,
}

impl<'a> Object<'a> {
    /// An object with any keys.
    pub fn any(datum: &'a Datum, what: &'a str) -> Result<Self> {
        match &datum.value {
            DatumValue::Record(fields) => Ok(Self { fields, what, span: &datum.span }),
            _ => Err(datum.span.diagnostic(format!("{what} must be an object"))),
        }
    }

    pub fn only(self, known: &[&str]) -> Result<Self> {
        match self.fields.iter().find(|(key, _)| !known.contains(&key.text.as_str())) {
            Some((key, _)) => Err(key
                .diagnostic(format!("{} has no key `{}`", self.what, key.text))
                .with_hint(format!("its keys are {}", known.join(", ")))
                .suggesting(&key.text, known.iter().copied())),
            None => Ok(self),
        }
    }

    pub fn get(&self, key: &str) -> Option<&'a Datum> {
        self.fields.iter().find(|(name, _)| name.text == key).map(|(_, value)| value)
    }

    pub fn require(&self, key: &str) -> Result<&'a Datum> {
        self.get(key).ok_or_else(|| self.span.diagnostic(format!("{} needs `{key}`", self.what)))
    }

    pub fn text(&self, key: &str) -> Result<Option<Excerpt>> {
        self.get(key).map(|value| text(value, key)).transpose()
    }

    pub fn required_text(&self, key: &str) -> Result<Excerpt> {
        text(self.require(key)?, key)
    }

    /// Empty where it is missing.
    pub fn list(&self, key: &str) -> Result<&'a [Datum]> {
        self.get(key).map_or(Ok(&[]), |items| list(items, key))
    }

    /// False where it is missing.
    pub fn flag(&self, key: &str) -> Result<bool> {
        match self.get(key) {
            None => Ok(false),
            Some(Datum { value: DatumValue::Bool(truth), .. }) => Ok(*truth),
            Some(other) => Err(other.span.diagnostic(format!("`{key}` must be true or false"))),
        }
    }

    /// What the word under `key` stands for, and where it is.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<(T, Span)>> {
        let Some(word) = self.text(key)? else { return Ok(None) };
        let names = || choices.iter().map(|&(name, _)| name);
        match choices.iter().find(|&&(name, _)| name == word.text) {
            Some(&(_, chosen)) => Ok(Some((chosen, word.span))),
            None => Err(word
                .diagnostic(format!("`{key}` cannot be `{}`", word.text))
                .with_hint(format!("it is one of {}", Vec::from_iter(names()).join(", ")))
                .suggesting(&word.text, names())),
        }
    }
}

pub(super) fn text(datum: &Datum, key: &str) -> Result<Excerpt> {
    match &datum.value {
        DatumValue::Text(text) => Ok(Excerpt { text: text.clone(), span: datum.span.clone() }),
        _ => Err(datum.span.diagnostic(format!("`{key}` needs a string here"))),
    }
}

pub(crate) fn list<'a>(datum: &'a Datum, key: &str) -> Result<&'a [Datum]> {
    match &datum.value {
        DatumValue::List(items) => Ok(items),
        _ => Err(datum.span.diagnostic(format!("`{key}` must be a list"))),
    }
}

pub(super) fn whole(datum: &Datum) -> Option<i64> {
    if let DatumValue::Number(number) = datum.value { number.whole() } else { None }
}

/// The same tree as YAML would give it.
pub(crate) fn to_node(datum: &Datum) -> Node {
    let scalar = |text| Content::Scalar(Excerpt { text, span: datum.span.clone() });
    let content = match &datum.value {
        DatumValue::Null => Content::Null,
        DatumValue::Text(text) => scalar(text.clone()),
        DatumValue::List(items) => Content::List(items.iter().map(to_node).collect()),
        DatumValue::Record(fields) => {
            Content::Map(fields.iter().map(|(key, value)| (key.clone(), to_node(value))).collect())
        }
        _ => scalar(whole(datum).map_or_else(|| datum.span.text().into(), |whole| whole.to_string())),
    };
    Node { content, span: datum.span.clone() }
}
