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

/// So many keys of a mapping are compared one by one, and only the rest are hashed.
const FEW_KEYS: usize = 16;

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

/// What the parser found in a built-in file when the program was built. It is empty if that failed.
#[derive(Clone, Copy)]
pub(crate) struct Recording {
    /// The text of each scalar, one after another.
    pub scalars: &'static str,
    /// Each with the bytes at which it starts and ends.
    pub events: &'static [(Recorded, u32, u32)],
}

#[derive(Clone, Copy)]
pub(crate) enum Recorded {
    Scalar { length: u32, is_plain: bool },
    ListStart,
    ListEnd,
    MapStart,
    MapEnd,
    End,
}

impl Node {
    /// Parses the one document that `span` holds.
    pub fn parse(span: &Span) -> Result<Self> {
        let text = span.text();
        let character_starts =
            (!text.is_ascii()).then(|| text.char_indices().map(|(start, _)| start).collect());
        let mut scan = Scan { parser: Parser::new_from_str(text), span, character_starts };
        Reader { next: &mut || scan.next() }.document(span)
    }

    /// The same, where `recording` is of that text.
    pub(crate) fn replay(span: &Span, Recording { mut scalars, events }: Recording) -> Result<Self> {
        if events.is_empty() {
            return Self::parse(span);
        }
        let mut events = events.iter();
        let mut next = || {
            let &(recorded, start, end) = events.next().ok_or_else(|| ends_early(span))?;
            let event = match recorded {
                Recorded::Scalar { length, is_plain } => {
                    let text;
                    (text, scalars) = scalars.split_at(length as usize);
                    let style = if is_plain { ScalarStyle::Plain } else { ScalarStyle::Literal };
                    Event::Scalar(text.into(), style, 0, None)
                }
                Recorded::ListStart => Event::SequenceStart(0, None),
                Recorded::ListEnd => Event::SequenceEnd,
                Recorded::MapStart => Event::MappingStart(0, None),
                Recorded::MapEnd => Event::MappingEnd,
                Recorded::End => Event::StreamEnd,
            };
            Ok((event, span.part(start as usize..end as usize)))
        };
        Reader { next: &mut next }.document(span)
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

fn ends_early(text: &Span) -> Diagnostic {
    text.diagnostic("the YAML ends too early")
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

struct Scan<'a> {
    parser: Parser<'a, StrInput<'a>>,
    span: &'a Span,
    /// The parser counts characters, and spans count bytes. Absent where the two agree.
    character_starts: Option<Vec<usize>>,
}

impl<'a> Scan<'a> {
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
            None => Err(ends_early(self.span)),
        }
    }
}

/// Builds a tree from events.
struct Reader<'a, 'b> {
    next: &'b mut dyn FnMut() -> Result<(Event<'a>, Span)>,
}

impl<'a> Reader<'a, '_> {
    fn document(&mut self, span: &Span) -> Result<Node> {
        let mut document = None;
        loop {
            match (self.next)()? {
                (Event::StreamEnd, _) => break,
                (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
                (_, at) if document.is_some() => {
                    return Err(at.diagnostic("a second YAML document starts here"));
                }
                (event, at) => document = Some(self.node(event, at, 0)?),
            }
        }
        Ok(document.unwrap_or_else(|| Node { content: Content::Null, span: span.clone() }))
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
            match (self.next)()? {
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
        let mut later_keys = FxHashSet::default();
        loop {
            let key = match (self.next)()? {
                (Event::MappingEnd, end) => {
                    let span = extent(start, entries.last().map(|(_, last)| last), &end);
                    return Ok(Node { content: Content::Map(entries), span });
                }
                (Event::Scalar(text, ..), span) => Excerpt { text: text.into_owned(), span },
                (_, at) => return Err(at.diagnostic("a key must be a single word")),
            };
            let (few, _) = entries.split_at(entries.len().min(FEW_KEYS));
            if few.iter().any(|(earlier, _)| earlier.text == key.text)
                || (few.len() == FEW_KEYS && !later_keys.insert(key.text.clone()))
            {
                return Err(key.diagnostic(format!("the key `{}` is given twice", key.text)));
            }
            let (event, at) = (self.next)()?;
            entries.push((key, self.node(event, at, depth + 1)?));
        }
    }
}
