//! Errors and warnings about a user's input: what is wrong, where, and what may have been meant.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::Span;

/// A message about the input, usually with a place and sometimes with a suggestion.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug)]
struct Parts {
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
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Parts { message: message.into(), hint: None, span: None }))
    }

    pub(crate) fn at(mut self, span: &Span) -> Self {
        self.0.span = Some(span.clone());
        self
    }

    /// Points at `span`, unless this already points at something that the user wrote.
    pub(crate) fn blaming(self, span: &Span) -> Self {
        if self.0.span.as_ref().is_some_and(|own| !own.source().built_in) { self } else { self.at(span) }
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Suggests the candidate nearest to `word`, if one is near enough to be a slip.
    pub(crate) fn suggesting<'a>(self, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match suggestion(word, candidates) {
            Some(candidate) => self.with_hint(format!("did you mean `{candidate}`?")),
            None => self,
        }
    }

    /// What is wrong, in one sentence. It may quote the input.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it, where that is known.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// Where it is wrong, if it is at one place.
    pub fn location(&self) -> Option<Location<'_>> {
        let span = self.0.span.as_ref()?;
        let before = &span.source().text[..span.range().start];
        let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
        Some(Location {
            file: &span.source().name,
            line: before.matches('\n').count() + 1,
            column,
            text: span.text(),
        })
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
        if let Some(span) = &self.0.span {
            let snippet = Snippet::source(&span.source().text).path(printable(&span.source().name));
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(span.range())));
        }
        if let Some(hint) = self.hint() {
            group = group.element(Level::HELP.message(printable(hint)));
        }
        Renderer::styled().render(&[group])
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

/// The candidate nearest to `word`, if one is near enough to be a slip.
pub(crate) fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 64;
    if word.len() > LONGEST_WORD {
        return None;
    }
    let distance = |candidate: &str| strsim::osa_distance(&word.to_lowercase(), &candidate.to_lowercase());
    let (slips, nearest) = candidates.into_iter().map(|candidate| (distance(candidate), candidate)).min()?;
    (slips <= word.chars().count().div_ceil(4) && slips < word.chars().count()).then_some(nearest)
}

/// A user's text on one line, with nothing in it that a terminal would act on.
pub(crate) fn printable(text: &str) -> String {
    let reorders = |character| matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let shown = |character: char| match character {
        '\n' | '\r' | '\t' | '\u{2028}' | '\u{2029}' => ' ',
        _ if character.is_control() || reorders(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(shown).collect()
}
