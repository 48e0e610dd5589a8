//! Errors and warnings about a user's input: what is wrong, where, and what may have been meant.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use clausoku_base::{Expired, printable, suggestion};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use super::span::Span;

pub(crate) type Result<T> = std::result::Result<T, Diagnostic>;

/// A message about the input, usually with a place and sometimes with a suggestion.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    inner: Box<Inner>,
}

#[derive(Clone, Debug)]
struct Inner {
    message: String,
    hint: Option<String>,
    span: Option<Span>,
}

/// The place that a [`Diagnostic`] points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location<'a> {
    /// The name of the file or other input.
    pub file: &'a str,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The offending text.
    pub text: &'a str,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self { inner: Box::new(Inner { message: abridged(message.into()), hint: None, span: None }) }
    }

    pub fn overflow() -> Self {
        Self::new("a number here grows too large to be held exactly").with_hint("the limit is about 4.6e18")
    }

    /// For a value of a type that the checker should have ruled out.
    pub fn ill_typed() -> Self {
        Self::internal("a value has the wrong type")
    }

    /// `what` is a fault of the product, and not of the puzzle.
    pub fn internal(what: impl fmt::Display) -> Self {
        Self::new(format!("internal error: {what}")).with_hint("please report this puzzle")
    }

    pub fn at(mut self, span: &Span) -> Self {
        self.inner.span = Some(span.clone());
        self
    }

    /// Points at `span`, unless this already points at something that the user wrote.
    pub fn or_at(self, span: &Span) -> Self {
        if self.inner.span.as_ref().is_none_or(|at| at.source().built_in) { self.at(span) } else { self }
    }

    pub fn without_place(mut self) -> Self {
        self.inner.span = None;
        self
    }

    pub fn points_at(&self, span: &Span) -> bool {
        matches!(&self.inner.span, Some(at) if at.range() == span.range() && at.source().name == span.source().name)
    }

    /// Puts `context` before the message.
    pub fn prefaced(mut self, context: &str) -> Self {
        self.inner.message = abridged(format!("{context}: {}", self.inner.message));
        self
    }

    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.inner.hint = Some(abridged(hint.into()));
        self
    }

    /// Suggests the candidate nearest to `word`, if one is near enough to be a slip.
    pub fn suggesting<'a>(self, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match suggestion(word, candidates) {
            Some(candidate) => self.with_hint(format!("did you mean `{candidate}`?")),
            None => self,
        }
    }

    /// The same, or failing that lists the candidates after `lead`.
    pub(crate) fn listing(self, lead: &str, word: &str, candidates: &[&str]) -> Self {
        self.with_hint(format!("{lead} {}", candidates.join(", ")))
            .suggesting(word, candidates.iter().copied())
    }

    /// What is wrong, in one sentence. It may quote the input.
    pub fn message(&self) -> &str {
        &self.inner.message
    }

    /// What to do about it, where that is known.
    pub fn hint(&self) -> Option<&str> {
        self.inner.hint.as_deref()
    }

    /// Where it is wrong, if it is at one place.
    pub fn location(&self) -> Option<Location<'_>> {
        let span = self.inner.span.as_ref()?;
        let (source, start) = (span.source(), span.range().start);
        let column = span.line_before().chars().count() + 1;
        Some(Location { file: &source.name, line: source.line_of(start), column, text: span.text() })
    }

    /// The message as an error for a terminal, above the offending line. It holds ANSI styles.
    pub fn render_error(&self) -> String {
        self.render(Level::ERROR)
    }

    /// The message as a warning for a terminal, above the offending line. It holds ANSI styles.
    pub fn render_warning(&self) -> String {
        self.render(Level::WARNING)
    }

    fn render(&self, level: Level<'static>) -> String {
        let mut group = Group::with_title(level.primary_title(printable(self.message())));
        if let (Some(span), Some(Location { file, line, .. })) = (&self.inner.span, self.location()) {
            let (text, range) = quotation(span);
            let snippet = Snippet::source(text).path(printable(file)).line_start(line);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(range)));
        }
        let render = |group| Renderer::styled().render(&[group]);
        match self.hint().map(printable) {
            Some(hint) if self.inner.span.is_some() => render(group.element(Level::HELP.message(hint))),
            Some(hint) => format!("{}\nhelp: {hint}", render(group)),
            None => render(group),
        }
    }
}

impl Span {
    pub fn diagnostic(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self)
    }
}

/// The line on which `span` starts, made safe to print, and the span's range in it.
fn quotation(span: &Span) -> (String, Range<usize>) {
    const LONGEST_REST: usize = 100;
    let (text, Range { start, end }) = (&span.source().text, span.range());
    let before = printable(span.line_before());
    let rest = text[start..].lines().next().unwrap_or_default();
    let kept = rest.char_indices().nth(LONGEST_REST).map_or(rest.len(), |(at, _)| at);
    let (inside, after) = rest[..kept].split_at(kept.min(end - start));
    let inside = printable(inside);
    let range = before.len()..before.len() + inside.len();
    (before + &inside + &printable(after) + if kept < rest.len() { "..." } else { "" }, range)
}

/// A message without its middle, if the input that it quotes has made it very long.
fn abridged(message: String) -> String {
    const KEPT_AT_EACH_END: usize = 500;
    if message.len() <= 2 * KEPT_AT_EACH_END {
        return message;
    }
    let mut starts = message.char_indices().map(|(at, _)| at);
    match (starts.nth(KEPT_AT_EACH_END), starts.nth_back(KEPT_AT_EACH_END)) {
        (Some(cut), Some(resumed)) => format!("{}...{}", &message[..cut], &message[resumed..]),
        _ => message,
    }
}

/// One line that is safe to print: `file:line:column: message; hint`.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Location { file, line, column, .. }) = self.location() {
            write!(f, "{}:{line}:{column}: ", printable(file))?;
        }
        write!(f, "{}", printable(self.message()))?;
        self.hint().map_or(Ok(()), |hint| write!(f, "; {}", printable(hint)))
    }
}

impl std::error::Error for Diagnostic {}

/// Why work on a puzzle stopped short.
#[derive(Debug, derive_more::From)]
pub enum Failure {
    #[from]
    Input(Diagnostic),
    Expired,
}

impl From<Expired> for Failure {
    fn from(_: Expired) -> Self {
        Self::Expired
    }
}

impl Failure {
    pub fn or_at(self, span: &Span) -> Self {
        if let Self::Input(error) = self { Self::Input(error.or_at(span)) } else { self }
    }
}

const LONGEST_QUOTE: usize = 200;

/// What is wrong or worth knowing, and where.
#[derive(Serialize, JsonSchema)]
struct DiagnosticJson<'a> {
    message: &'a str,
    #[serde(flatten)]
    location: Option<LocationJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
struct LocationJson<'a> {
    file: &'a str,
    /// From 1.
    line: usize,
    /// In characters, from 1.
    column: usize,
    /// The offending text, cut short if it is long.
    text: String,
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let location = self.location().map(|Location { file, line, column, text }| LocationJson {
            file,
            line,
            column,
            text: text.chars().take(LONGEST_QUOTE).collect(),
        });
        DiagnosticJson { message: self.message(), location, hint: self.hint() }.serialize(serializer)
    }
}

impl JsonSchema for Diagnostic {
    fn schema_name() -> Cow<'static, str> {
        "Diagnostic".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        DiagnosticJson::json_schema(generator)
    }
}

#[cfg(test)]
mod tests {
    use anstream::adapter::strip_str;

    use super::Span;

    fn rendered(text: &str, start: usize, end: usize) -> String {
        strip_str(&Span::of_input("f", text).part(start..end).diagnostic("bad").render_error()).to_string()
    }

    #[test]
    fn the_offending_text_is_underlined_under_its_place() {
        let expected = "error: bad\n --> f:2:5\n  |\n2 | one two three\n  |     ^^^";
        assert_eq!(rendered("first\none\ttwo three\nlast", 10, 13), expected);
    }

    #[test]
    fn a_long_line_is_cut_around_the_fault_and_keeps_its_column() {
        let text = format!("{0}X{0}", "é".repeat(50_000));
        let shown = rendered(&text, 100_000, 100_001);
        let lines: Vec<Vec<char>> = shown.lines().map(|line| line.chars().collect()).collect();
        assert!(shown.contains("f:1:50001") && lines.iter().all(|line| line.len() <= 150), "{shown}");
        assert_eq!(lines[3][lines[4].len() - 1], 'X');
        assert!(Span::of_input("f", "").diagnostic(text).to_string().chars().count() < 1100);
    }

    #[test]
    fn any_span_of_any_text_is_located_and_safe_to_print() {
        let alphabet: Vec<char> = "ab \n\n\r\t\0\x07\x1b\u{9b}\u{202e}\u{200d}\u{301}é数😀".chars().collect();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let length = random.choice([0, 1, 2, 5, 200, 1500]).unwrap();
            let text: String = (0..length).map(|_| *random.choice(&alphabet).unwrap()).collect();
            let text = if random.bool() { text.replace('\n', "x") } else { text };
            let bounds: Vec<usize> = (0..=text.len()).filter(|&at| text.is_char_boundary(at)).collect();
            let first = random.usize(..bounds.len());
            let (start, end) = (bounds[first], bounds[random.usize(first..bounds.len())]);
            let error = Span::of_input(&text, &text).part(start..end).diagnostic(&text).with_hint(&text);

            assert_eq!(error.location().unwrap().line, text[..start].split('\n').count());
            let shown = error.render_error() + &error.to_string();
            // The renderer's own styles are the only escapes allowed, and the input holds no `[`.
            let acts = |next: char| next != '\n' && (next.is_control() || next == '\u{202e}');
            assert!(!shown.replace("\x1b[", "").contains(acts), "{shown:?}");
        }
    }
}
