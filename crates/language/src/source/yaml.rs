//! YAML as a tree in which every node knows where it was written.
//!
//! Scalars stay text, so that a title such as `4:38` or a number such as `0.1` is never
//! reinterpreted. Aliases are refused: a few of them can stand for an enormous document.

use rustc_hash::FxHashSet;
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, StrInput};

use super::diagnostic::{Diagnostic, Result};
use super::excerpt::Excerpt;
use super::span::Span;

const DEEPEST_NESTING: usize = 64;

#[derive(Clone, Debug)]
pub struct Node {
    pub content: Content,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// Nothing, `~` or `null`.
    Null,
    Scalar(Excerpt),
    List(Vec<Node>),
    /// In the order written. No key occurs twice.
    Map(Vec<(Excerpt, Node)>),
}

impl Node {
    /// Parses the one document that `span` holds.
    pub fn parse(span: &Span) -> Result<Self> {
        let text = span.text();
        let starts = (!text.is_ascii()).then(|| text.char_indices().map(|(start, _)| start).collect());
        let mut reader = Reader { parser: Parser::new_from_str(text), span, character_starts: starts };
        let mut document = None;
        loop {
            match reader.next()? {
                (Event::StreamEnd, _) => break,
                (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
                (_, at) if document.is_some() => {
                    return Err(at.diagnostic("a second YAML document starts here"));
                }
                (event, at) => document = Some(reader.node(event, at, 0)?),
            }
        }
        Ok(document.unwrap_or_else(|| Self { content: Content::Null, span: span.clone() }))
    }

    /// `what` names this node in the error, as in "`title`".
    pub fn scalar(&self, what: &str) -> Result<&Excerpt> {
        match &self.content {
            Content::Scalar(text) => Ok(text),
            _ => Err(self.span.diagnostic(format!("{what} must be a single value"))),
        }
    }

    /// The items of a list. Nothing at all is an empty list.
    pub fn list(&self, what: &str) -> Result<&[Node]> {
        match &self.content {
            Content::List(items) => Ok(items),
            Content::Null => Ok(&[]),
            _ => Err(self.span.diagnostic(format!("{what} must be a list"))),
        }
    }

    /// The entries of a mapping. Nothing at all is an empty mapping.
    pub fn map(&self, what: &str) -> Result<&[(Excerpt, Node)]> {
        match &self.content {
            Content::Map(entries) => Ok(entries),
            Content::Null => Ok(&[]),
            _ => Err(self.span.diagnostic(format!("{what} must be a mapping of `key: value` entries"))),
        }
    }

    /// Fails unless this is a mapping with no keys but `known`.
    pub fn only_keys(&self, what: &str, known: &[&str]) -> Result<()> {
        let Some((key, _)) = self.map(what)?.iter().find(|(key, _)| !known.contains(&&*key.text)) else {
            return Ok(());
        };
        let error = key.diagnostic(format!("{what} has no key `{}`", key.text));
        Err(error.listing("its keys are", &key.text, known))
    }

    /// The value under `key`, if this is a mapping and the value is not null.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let Content::Map(entries) = &self.content else { return None };
        let (_, value) = entries.iter().find(|(name, _)| name.text == key)?;
        (!matches!(value.content, Content::Null)).then_some(value)
    }

    /// The single value under `key`, if there is any.
    pub(crate) fn get_scalar(&self, key: &str) -> Result<Option<&Excerpt>> {
        self.get(key).map(|value| value.scalar(&format!("`{key}`"))).transpose()
    }

    pub fn require(&self, what: &str, key: &str) -> Result<&Node> {
        self.get(key).ok_or_else(|| self.span.diagnostic(format!("{what} needs `{key}`")))
    }
}

fn too_deep(at: &Span) -> Diagnostic {
    at.diagnostic(format!("YAML may be nested at most {DEEPEST_NESTING} deep"))
}

/// A collection ends at its closing bracket if it has one, and otherwise with its last item.
fn extent(start: &Span, last: Option<&Node>, end: &Span) -> Span {
    if end.text().starts_with([']', '}']) {
        return start.through(&end.part(0..1));
    }
    start.through(last.map_or(end, |last| &last.span))
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    span: &'a Span,
    /// The parser counts characters, and spans count bytes. Absent where the two agree.
    character_starts: Option<Vec<usize>>,
}

impl<'a> Reader<'a> {
    fn between(&self, start: Marker, end: Marker) -> Span {
        let length = self.span.text().len();
        let offset = |marker: Marker| match &self.character_starts {
            Some(starts) => starts.get(marker.index()).copied().unwrap_or(length),
            None => marker.index().min(length),
        };
        self.span.part(offset(start)..offset(end).max(offset(start)))
    }

    fn next(&mut self) -> Result<(Event<'a>, Span)> {
        match self.parser.next_event() {
            Some(Ok((event, at))) => Ok((event, self.between(at.start, at.end))),
            Some(Err(error)) => {
                let at = self.between(*error.marker(), *error.marker());
                if error.info().contains("recursion limit") {
                    return Err(too_deep(&at));
                }
                let invalid = at.diagnostic(format!("this is not valid YAML: {}", error.info()));
                let needs_quotes =
                    ["mapping values", "block scalar"].iter().any(|words| error.info().contains(words));
                let hint = "put a value in quotes if it holds `: ` or starts with `|`";
                Err(if needs_quotes { invalid.with_hint(hint) } else { invalid })
            }
            None => Err(self.span.diagnostic("the YAML ends too early")),
        }
    }

    fn node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<Node> {
        if depth > DEEPEST_NESTING {
            return Err(too_deep(&span));
        }
        let content = match event {
            Event::Scalar(.., Some(tag)) if !tag.handle.starts_with("tag:yaml.org") => {
                let error = span.diagnostic("YAML takes this `!` for a tag, which is not read");
                return Err(error.with_hint("put the value in quotes; in a formula, write `not`"));
            }
            Event::Scalar(text, ScalarStyle::Plain, ..) if matches!(&*text, "" | "~" | "null") => {
                Content::Null
            }
            Event::Scalar(text, ..) => Content::Scalar(Excerpt::new(text, &span)),
            Event::SequenceStart(..) => return self.list(&span, depth),
            Event::MappingStart(..) => return self.map(&span, depth),
            _ => return Err(span.diagnostic("YAML aliases are not read").with_hint("write the value out")),
        };
        Ok(Node { content, span })
    }

    fn list(&mut self, start: &Span, depth: usize) -> Result<Node> {
        let mut items: Vec<Node> = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd, end) => {
                    let span = extent(start, items.last(), &end);
                    return Ok(Node { content: Content::List(items), span });
                }
                (event, at) => items.push(self.node(event, at, depth + 1)?),
            }
        }
    }

    fn map(&mut self, start: &Span, depth: usize) -> Result<Node> {
        let mut entries: Vec<(Excerpt, Node)> = Vec::new();
        let mut keys = FxHashSet::default();
        loop {
            let key = match self.next()? {
                (Event::MappingEnd, end) => {
                    let span = extent(start, entries.last().map(|(_, last)| last), &end);
                    return Ok(Node { content: Content::Map(entries), span });
                }
                (Event::Scalar(text, ..), span) => Excerpt { text: text.into_owned(), span },
                (_, at) => return Err(at.diagnostic("a key must be a single word")),
            };
            if !keys.insert(key.text.clone()) {
                return Err(key.diagnostic(format!("the key `{}` is given twice", key.text)));
            }
            let (event, at) = self.next()?;
            entries.push((key, self.node(event, at, depth + 1)?));
        }
    }
}
