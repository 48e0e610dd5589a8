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
            let mut start = 0;
            let start_of = |at| {
                start = if written.is_char_boundary(at) { at } else { start };
                start
            };
            return (0..=written.len()).map(start_of).collect();
        }
        let escapes = written.starts_with('"');
        let mut cursor = usize::from(escapes);
        let mut offsets = Vec::with_capacity(self.text.len() + 1);
        for character in self.text.chars() {
            let rest = &written[cursor..];
            if rest.chars().next().is_some_and(|next| next == character && next != '\\') {
                (0..character.len_utf8()).for_each(|_| offsets.push(cursor));
                cursor += character.len_utf8();
                continue;
            }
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
