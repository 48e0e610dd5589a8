//! JSON in which every value knows its place.
//!
//! Numbers stay text until a whole one is asked for, since drawings hold floating-point numbers that
//! no exact type can. As in JavaScript, a key with `null` counts as absent.

use std::ops::RangeInclusive;

use clausoku_language::puzzle::{Datum, DatumValue};
use clausoku_language::source::{Diagnostic, Excerpt, Span};
use indexmap::IndexMap;
use itertools::Itertools;
use jsonc_parser::ast::{ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use crate::datum::{DEEPEST_NESTING, parse_number};
use crate::results::{Result, ensure};
use crate::scanner::Scanner;

/// Plain JSON, but for numbers as people type them.
const SYNTAX: ParseOptions = ParseOptions {
    allow_unary_plus_numbers: true,
    allow_bare_decimal_point_numbers: true,
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(crate) struct Json {
    content: Content,
    pub span: Span,
}

enum Content {
    /// A number, `true`, `false` or `null`, as its span has it.
    Word,
    Text(String),
    List(Vec<Json>),
    /// Each value with the span of its key.
    Object(Box<IndexMap<String, (Span, Json)>>),
}

impl Json {
    /// The value that `text` starts with, and whatever follows it.
    pub fn parse_first(text: &Span) -> Result<(Self, Option<Span>)> {
        let parse = |text| parse_to_ast(text, &CollectOptions::default(), &SYNTAX).map(|parsed| parsed.value);
        let error = match parse(text.text()) {
            Ok(Some(value)) => return Ok((Self::located(value, text, 0)?, None)),
            Ok(None) => return Err(text.diagnostic("there is no JSON here")),
            Err(error) => error,
        };
        let (before, rest) = text.text().split_at(error.range().start);
        let at = text.around(&rest[..rest.chars().next().map_or(0, char::len_utf8)]);
        match (parse(before), error.kind()) {
            (Ok(Some(value)), _) => Ok((Self::located(value, text, 0)?, Some(text.around(rest)))),
            (_, ParseErrorKind::NestingDepthExceeded) => Err(too_deep(&at)),
            (_, kind) => {
                Err(at.diagnostic(format!("this is not valid JSON: {}", kind.to_string().to_lowercase())))
            }
        }
    }

    fn located(value: Value, text: &Span, depth: usize) -> Result<Self> {
        let (span, inner) =
            (text.part(value.start()..value.end()), |value| Self::located(value, text, depth + 1));
        let content = match value {
            Value::Array(_) | Value::Object(_) if depth == DEEPEST_NESTING => {
                return Err(too_deep(&span.part(0..1)));
            }
            Value::StringLit(string) => Content::Text(string.value.into()),
            Value::Array(array) => Content::List(array.elements.into_iter().map(inner).try_collect()?),
            Value::Object(object) => {
                let mut entries = IndexMap::with_capacity(object.properties.len());
                for ObjectProp { name, value } in object.properties {
                    let (at, key) = (text.part(name.start()..name.end()), name.into_string());
                    ensure!(!entries.contains_key(&key), at, "the key `{key}` is given twice");
                    entries.insert(key, (at, inner(value)?));
                }
                Content::Object(Box::new(entries))
            }
            _ => Content::Word,
        };
        Ok(Self { content, span })
    }

    /// The same tree with exact numbers.
    pub fn into_datum(self) -> Result<Datum> {
        let field =
            |(text, (span, value)): (String, (Span, Self))| Ok((Excerpt { text, span }, value.into_datum()?));
        let value = match (self.content, self.span.text()) {
            (Content::Word, "null") => DatumValue::Null,
            (Content::Word, word @ ("true" | "false")) => DatumValue::Bool(word == "true"),
            (Content::Word, number) => DatumValue::Number(parse_number(&self.span, number)?),
            (Content::Text(text), _) => DatumValue::Text(text),
            (Content::List(items), _) => {
                DatumValue::List(items.into_iter().map(Self::into_datum).try_collect()?)
            }
            (Content::Object(entries), _) => {
                DatumValue::Record(entries.into_iter().map(field).collect::<Result<_>>()?)
            }
        };
        Ok(Datum { value, span: self.span })
    }

    pub fn is_null(&self) -> bool {
        self.span.text() == "null"
    }

    /// Whether this is `null`, `false`, or an empty string, list or object.
    pub fn is_blank(&self) -> bool {
        match &self.content {
            Content::Word => matches!(self.span.text(), "null" | "false"),
            Content::Text(text) => text.trim().is_empty(),
            Content::List(items) => items.is_empty(),
            Content::Object(entries) => entries.is_empty(),
        }
    }

    /// The value under `key`, even if it is `null`.
    pub fn written(&self, key: &str) -> Option<&Self> {
        let Content::Object(entries) = &self.content else { return None };
        entries.get(key).map(|(_, value)| value)
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.written(key).filter(|value| !value.is_null())
    }

    /// The value under `key`, unless it is blank.
    pub fn filled(&self, key: &str) -> Option<&Self> {
        self.written(key).filter(|value| !value.is_blank())
    }

    pub fn require(&self, key: &str) -> Result<&Self> {
        self.get(key).ok_or_else(|| self.expected(&format!("an object with `{key}`")))
    }

    /// The entries of an object that are not blank.
    pub fn entries(&self) -> Result<impl Iterator<Item = (&str, &Self)>> {
        let Content::Object(entries) = &self.content else { return Err(self.expected("an object")) };
        let entries = entries.iter().map(|(key, (_, value))| (key.as_str(), value));
        Ok(entries.filter(|(_, value)| !value.is_blank()))
    }

    pub fn items(&self) -> Result<&[Self]> {
        if let Content::List(items) = &self.content { Ok(items) } else { Err(self.expected("a list")) }
    }

    /// What `read` makes of each item of a list.
    pub fn each<'a, T>(&'a self, read: impl FnMut(&'a Self) -> Result<T>) -> Result<Vec<T>> {
        self.items()?.iter().map(read).collect()
    }

    /// The items of a list, or else the value itself.
    pub fn one_or_many(&self) -> &[Self] {
        self.items().unwrap_or(std::slice::from_ref(self))
    }

    /// The items of the list under `key`, or none if there is no such key.
    pub fn list(&self, key: &str) -> Result<&[Self]> {
        self.get(key).map_or(Ok(&[]), Self::items)
    }

    /// Whether there is `true` under `key`.
    pub fn flag(&self, key: &str) -> Result<bool> {
        match self.filled(key) {
            Some(value) if value.span.text() != "true" => Err(value.expected("`true` or `false`")),
            value => Ok(value.is_some()),
        }
    }

    /// The same, or `default` if there is no such key.
    pub fn flag_or(&self, key: &str, default: bool) -> Result<bool> {
        if self.written(key).is_some() { self.flag(key) } else { Ok(default) }
    }

    /// What a string holds. Anything else is as it was written.
    pub fn text(&self) -> &str {
        if let Content::Text(text) = &self.content { text } else { self.span.text() }
    }

    pub fn text_under(&self, key: &str) -> Option<&str> {
        self.get(key).map(Self::text)
    }

    /// A whole number of moderate size, in quotes or not.
    pub fn as_integer(&self) -> Option<i64> {
        let text = self.text().trim();
        text.strip_suffix(".0").unwrap_or(text).parse::<i32>().ok().map(i64::from)
    }

    pub fn integer(&self) -> Result<i64> {
        self.as_integer().ok_or_else(|| self.expected("a whole number"))
    }

    /// `what` names the number in the error, as in "a size".
    pub fn within(&self, range: RangeInclusive<i64>, what: &str) -> Result<i64> {
        let misfit = || self.expected(&format!("{what} from {} to {}", range.start(), range.end()));
        self.as_integer().filter(|number| range.contains(number)).ok_or_else(misfit)
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        self.span.diagnostic(format!("expected {what} here"))
    }
}

fn too_deep(at: &Span) -> Diagnostic {
    at.diagnostic(format!("JSON may be nested at most {DEEPEST_NESTING} deep"))
}

/// The one object in `text`, which is `what`. `hint` is for a text that holds anything else.
pub(crate) fn only_object(text: &Span, what: &str, hint: &str) -> Result<Datum> {
    let expected = |at: Span, what: &str| Scanner::new(at).expected(what).with_hint(hint);
    ensure!(text.text().starts_with('{'), expected(text.clone(), "`{`"));
    match Json::parse_first(text)? {
        (json, None) => json.into_datum(),
        (_, Some(rest)) => Err(expected(rest, &format!("the end of the {what}"))),
    }
}

/// `input` without comment lines above it or a Markdown fence around it.
pub(crate) fn unwrapped(input: &Span) -> Span {
    let is_remark = |line: &str| matches!(line, "" | "```" | "```json") || line.starts_with(['#', '/']);
    let first = input.lines().find(|line| !is_remark(line.text().trim()));
    let text = first.as_ref().unwrap_or(input).through(input);
    text.around(text.text().trim().trim_end_matches("```").trim_end())
}

/// The same, if it starts with an object.
pub(crate) fn objects(input: &Span) -> Option<Span> {
    Some(unwrapped(input)).filter(|text| text.text().starts_with('{'))
}
