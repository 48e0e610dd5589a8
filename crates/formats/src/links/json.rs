//! JSON as a browser writes it, in which every value knows its place.
//!
//! Numbers stay text until a whole one is asked for, since drawings hold floating-point numbers that
//! no exact type can. As in JavaScript, a key with `null` counts as absent.

use std::ops::RangeInclusive;

use clausoku_language::source::{Diagnostic, Span};
use indexmap::IndexMap;

use super::Read;
use crate::datum::read_string;
use crate::scanner::Scanner;

const DEEPEST_NESTING: usize = 64;

#[derive(Debug)]
pub(crate) struct Json {
    content: Content,
    pub span: Span,
}

#[derive(Debug)]
enum Content {
    /// A number, `true`, `false` or `null`, as its span has it.
    Word,
    Text(String),
    List(Vec<Json>),
    Object(Box<IndexMap<String, Json>>),
}

impl Json {
    /// Reads the value that comes next.
    pub fn parse(scanner: &mut Scanner) -> Read<Self> {
        value(scanner, 0)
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
        if let Content::Object(entries) = &self.content { entries.get(key) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.written(key).filter(|value| !value.is_null())
    }

    /// The value under `key`, unless it is blank.
    pub fn filled(&self, key: &str) -> Option<&Self> {
        self.written(key).filter(|value| !value.is_blank())
    }

    pub fn require(&self, key: &str) -> Read<&Self> {
        self.get(key).ok_or_else(|| self.expected(&format!("an object with `{key}`")))
    }

    /// The entries of an object that are not blank.
    pub fn entries(&self) -> Read<impl Iterator<Item = (&str, &Self)>> {
        let Content::Object(entries) = &self.content else { return Err(self.expected("an object")) };
        Ok(entries.iter().map(|(key, value)| (key.as_str(), value)).filter(|(_, value)| !value.is_blank()))
    }

    pub fn items(&self) -> Read<&[Self]> {
        if let Content::List(items) = &self.content { Ok(items) } else { Err(self.expected("a list")) }
    }

    /// The items of the list under `key`, or none if there is no such key.
    pub fn list(&self, key: &str) -> Read<&[Self]> {
        self.get(key).map_or(Ok(&[]), Self::items)
    }

    /// Whether there is `true` under `key`.
    pub fn flag(&self, key: &str) -> Read<bool> {
        match self.filled(key) {
            Some(value) if value.span.text() != "true" => Err(value.expected("`true` or `false`")),
            value => Ok(value.is_some()),
        }
    }

    /// The same, or `default` if there is no such key.
    pub fn flag_or(&self, key: &str, default: bool) -> Read<bool> {
        if self.written(key).is_some() { self.flag(key) } else { Ok(default) }
    }

    /// What a string holds. Anything else is as it was written.
    pub fn text(&self) -> &str {
        if let Content::Text(text) = &self.content { text } else { self.span.text() }
    }

    /// A whole number of moderate size, in quotes or not.
    pub fn as_integer(&self) -> Option<i64> {
        let text = self.text().trim();
        text.strip_suffix(".0").unwrap_or(text).parse::<i32>().ok().map(i64::from)
    }

    pub fn integer(&self) -> Read<i64> {
        self.as_integer().ok_or_else(|| self.expected("a whole number"))
    }

    /// `what` names the number in the error, as in "a size".
    pub fn within(&self, range: RangeInclusive<i64>, what: &str) -> Read<i64> {
        let misfit = || self.expected(&format!("{what} from {} to {}", range.start(), range.end()));
        self.as_integer().filter(|number| range.contains(number)).ok_or_else(misfit)
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        self.span.diagnostic(format!("expected {what} here"))
    }
}

fn value(scanner: &mut Scanner, depth: usize) -> Read<Json> {
    scanner.skip_spaces();
    let start = scanner.position();
    let content = match scanner.peek() {
        Some('[' | '{') if depth == DEEPEST_NESTING => {
            return Err(scanner.take(1).diagnostic(format!("JSON may be nested at most {depth} deep")));
        }
        Some('[') => {
            let mut items = Vec::new();
            bracketed(scanner, ']', |scanner| value(scanner, depth + 1).map(|item| items.push(item)))?;
            Content::List(items)
        }
        Some('{') => Content::Object(Box::new(object(scanner, depth + 1)?)),
        Some('"') => Content::Text(read_string(scanner)?.text),
        _ => {
            let word = scanner.peek_while(|next| next.is_ascii_alphanumeric() || "+-.".contains(next));
            if !matches!(word, "true" | "false" | "null") && !word.parse().is_ok_and(f64::is_finite) {
                return Err(scanner.expected("a JSON value"));
            }
            scanner.take(word.len());
            Content::Word
        }
    };
    Ok(Json { content, span: scanner.since(start) })
}

fn object(scanner: &mut Scanner, depth: usize) -> Read<IndexMap<String, Json>> {
    let mut entries = IndexMap::new();
    bracketed(scanner, '}', |scanner| {
        if scanner.peek() != Some('"') {
            return Err(scanner.expected("a key in double quotes"));
        }
        let key = read_string(scanner)?;
        scanner.skip_spaces();
        if !scanner.eat(':') {
            return Err(scanner.expected("`:`"));
        }
        if entries.contains_key(&key.text) {
            return Err(key.diagnostic(format!("the key `{}` is given twice", key.text)));
        }
        entries.insert(key.text, value(scanner, depth)?);
        Ok(())
    })?;
    entries.shrink_to_fit();
    Ok(entries)
}

/// Reads each item between the bracket that comes next and `closer`.
fn bracketed(
    scanner: &mut Scanner,
    closer: char,
    mut item: impl FnMut(&mut Scanner) -> Read<()>,
) -> Read<()> {
    scanner.take(1);
    let mut is_first = true;
    loop {
        scanner.skip_spaces();
        if scanner.eat(closer) {
            return Ok(());
        }
        if !std::mem::take(&mut is_first) && !scanner.eat(',') {
            return Err(scanner.expected(&format!("`,` or `{closer}`")));
        }
        scanner.skip_spaces();
        item(scanner)?;
    }
}
