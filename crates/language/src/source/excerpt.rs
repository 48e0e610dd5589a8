//! Unquoted text that can still be pointed into.

use super::diagnostic::Diagnostic;
use super::span::Span;

/// Text taken from a source, perhaps after unquoting, that can still be pointed into.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub text: String,
    pub span: Span,
}

impl Excerpt {
    pub(crate) fn new(text: impl Into<String>, span: &Span) -> Self {
        Self { text: text.into(), span: span.clone() }
    }

    /// The text exactly as it is written.
    pub fn verbatim(span: Span) -> Self {
        Self { text: span.text().into(), span }
    }

    pub fn diagnostic(&self, message: impl Into<String>) -> Diagnostic {
        self.span.diagnostic(message)
    }

    /// For each byte of the text and for its end, the offset in the span at which it was written.
    ///
    /// Quotes, indentation and folded lines only add characters, so the text is matched in order
    /// against what was written. A character that was escaped points at its backslash.
    pub fn written_offsets(&self) -> Vec<usize> {
        let written = self.span.text();
        if written == self.text {
            let starts =
                written.char_indices().flat_map(|(at, next)| std::iter::repeat_n(at, next.len_utf8()));
            return starts.chain([written.len()]).collect();
        }
        let escapes = written.starts_with('"');
        let mut cursor = usize::from(escapes);
        let mut offsets = Vec::with_capacity(self.text.len() + 1);
        for character in self.text.chars() {
            let rest = &written[cursor..];
            let found = rest.find(|other| other == character || (escapes && other == '\\'));
            let found = found.filter(|&skipped| skipped == 0 || !character.is_whitespace());
            offsets.extend(std::iter::repeat_n(cursor + found.unwrap_or(0), character.len_utf8()));
            if let Some(skipped) = found {
                let width = match &rest.as_bytes()[skipped..] {
                    [b'\\', b'x', ..] if escapes => 4,
                    [b'\\', b'u', ..] if escapes => 6,
                    [b'\\', b'U', ..] if escapes => 10,
                    [b'\\', ..] if escapes => 2,
                    _ => 1,
                };
                cursor += skipped + rest[skipped..].chars().take(width).map(char::len_utf8).sum::<usize>();
            }
        }
        offsets.push(cursor);
        offsets
    }
}
