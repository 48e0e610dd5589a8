//! Input text, places in it, and the diagnostics that point at those places.

mod diagnostic;
mod pieces;
mod written;
pub mod yaml;

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use clausoku_base::{printable, suggestion};
pub use diagnostic::{Diagnostic, Failure, Location};

/// A named text: a file, a pasted string, or a file built into the program.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Users cannot open a built-in file, so a fault found in one is reported where it was used.
    pub built_in: bool,
    /// How many lines of the input came before this text, which may be one block of a stream.
    lines_before: usize,
    /// The line feeds before each block of the text, so that the faults of a long collection are
    /// not each located by counting from its start.
    lines_before_block: OnceLock<Vec<usize>>,
}

impl Source {
    /// The line that holds the byte at `offset`, counted from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        const BLOCK: usize = 1024;
        let bytes = self.text.as_bytes();
        let feeds = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'\n').count();
        let before = self.lines_before_block.get_or_init(|| {
            let running = bytes.chunks(BLOCK).scan(0, |total, block| {
                *total += feeds(block);
                Some(*total)
            });
            std::iter::once(0).chain(running).collect()
        });
        self.lines_before + before[offset / BLOCK] + feeds(&bytes[offset - offset % BLOCK..offset]) + 1
    }
}

/// A range of bytes in a source, on character boundaries.
#[derive(Clone)]
pub struct Span {
    source: Arc<Source>,
    start: u32,
    end: u32,
}

impl Span {
    /// The whole of a user's text, which must be shorter than 4 GiB.
    pub fn of_input(name: &str, text: &str) -> Self {
        Self::of_lines(name, text.into(), 0)
    }

    /// Whole lines of a user's text, after `lines_before` others.
    pub fn of_lines(name: &str, text: String, lines_before: usize) -> Self {
        Self::whole(name, text, lines_before, false)
    }

    pub fn of_built_in(name: &str, text: &str) -> Self {
        Self::whole(name, text.into(), 0, true)
    }

    fn whole(name: &str, text: String, lines_before: usize, built_in: bool) -> Self {
        let source =
            Source { name: name.into(), text, built_in, lines_before, lines_before_block: OnceLock::new() };
        Self { start: 0, end: source.text.len() as u32, source: Arc::new(source) }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range()]
    }

    /// The part at `range`, counted from the start of this span.
    pub fn part(&self, range: Range<usize>) -> Self {
        let (start, end) = (self.start + range.start as u32, self.start + range.end as u32);
        Self { source: Arc::clone(&self.source), start, end }
    }

    /// From the start of this span to the end of `last`, or of its own source if `last` is in a later block.
    pub fn through(&self, last: &Self) -> Self {
        let end =
            if Arc::ptr_eq(&self.source, &last.source) { last.end } else { self.source.text.len() as u32 };
        Self { source: Arc::clone(&self.source), start: self.start, end: end.max(self.end) }
    }

    pub fn diagnostic(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self)
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{:?}", self.source.name, self.range())
    }
}

/// Text taken from a source, perhaps after unquoting, that can still be pointed into.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub text: String,
    pub span: Span,
}

impl Excerpt {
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
        let escapes = written.starts_with('"') && written != self.text;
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
