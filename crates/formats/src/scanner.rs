//! Cutting a span into words and tokens that still know where they were written.

use std::ops::Range;

use clausoku_language::source::{Diagnostic, Span};

/// A position that moves forward through a span.
#[derive(Clone)]
pub(super) struct Scanner {
    span: Span,
    position: usize,
}

impl Scanner {
    pub fn new(span: Span) -> Self {
        Self { span, position: 0 }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn rest(&self) -> &str {
        &self.span.text()[self.position..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    /// The characters ahead, for as long as they pass `test`.
    pub fn peek_while(&self, test: impl Fn(char) -> bool) -> &str {
        let rest = self.rest();
        &rest[..rest.find(|character| !test(character)).unwrap_or(rest.len())]
    }

    /// What lies ahead, up to the next space.
    pub fn peek_word(&self) -> &str {
        self.peek_while(|character| !character.is_whitespace())
    }

    /// Moves past `length` bytes.
    pub fn take(&mut self, length: usize) -> Span {
        self.position += length;
        self.since(self.position - length)
    }

    pub fn take_while(&mut self, test: impl Fn(char) -> bool) -> Span {
        self.take(self.peek_while(test).len())
    }

    /// Moves past a word and the spaces after it.
    pub fn take_word(&mut self) -> Span {
        let word = self.take(self.peek_word().len());
        self.skip_spaces();
        word
    }

    /// The same, if the word is `expected`.
    pub fn eat_word(&mut self, expected: &str) -> bool {
        (self.peek_word() == expected).then(|| self.take_word()).is_some()
    }

    pub fn skip_spaces(&mut self) {
        self.position += self.peek_while(char::is_whitespace).len();
    }

    /// Moves past spaces and comments.
    pub fn skip_gap(&mut self) {
        self.skip_spaces();
        while starts_comment(self.rest()) {
            self.position += self.peek_while(|next| next != '\n').len();
            self.skip_spaces();
        }
    }

    /// Moves past `expected` if it comes next.
    pub fn eat(&mut self, expected: char) -> bool {
        let found = self.rest().starts_with(expected);
        self.position += if found { expected.len_utf8() } else { 0 };
        found
    }

    /// From an earlier position to this one.
    pub fn since(&self, start: usize) -> Span {
        self.span.part(start..self.position)
    }

    /// An error that says what should have come next, and what came.
    pub fn expected(&self, what: &str) -> Diagnostic {
        let Some(next) = self.peek() else {
            return self.since(self.position).diagnostic(format!("expected {what}, but nothing follows"));
        };
        let found = self.clone().take(self.peek_while(char::is_alphanumeric).len().max(next.len_utf8()));
        let error = found.diagnostic(format!("expected {what}, found `{}`", found.text()));
        match next {
            _ if next.is_whitespace() => found.diagnostic(format!("expected {what}, found a space")),
            '\'' => error.with_hint("strings take double quotes: `\"`"),
            _ => error,
        }
    }
}

fn starts_comment(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|rest| rest.chars().next().is_none_or(char::is_whitespace))
}

/// The length of the quoted string that `text` starts with, if it is closed on its line.
pub(super) fn string_length(text: &str) -> Option<usize> {
    let mut escaped = false;
    let closes = |byte: u8| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    };
    text.bytes().skip(1).take_while(|&byte| byte != b'\n').position(closes).map(|inner| inner + 2)
}

/// Each quoted string and each other character outside comments, with its offset.
pub(super) fn without_comments(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let line_length = |rest: &str| rest.find('\n').unwrap_or(rest.len());
    let mut end = 0;
    std::iter::from_fn(move || {
        if starts_comment(&text[end..]) {
            end += line_length(&text[end..]);
        }
        let (start, rest) = (end, &text[end..]);
        end += match rest.chars().next()? {
            '"' => string_length(rest).unwrap_or_else(|| line_length(rest)),
            other => other.len_utf8(),
        };
        Some((start, &text[start..end]))
    })
}

/// How much deeper in brackets a piece of text leads. Any bracket closes any other, as in `[0,9)`.
pub(super) fn nesting(piece: &str) -> isize {
    isize::from(matches!(piece, "(" | "[" | "{")) - isize::from(matches!(piece, ")" | "]" | "}"))
}

/// Where `piece`, a slice of `text`, lies in it.
pub(super) fn range_in(text: &str, piece: &str) -> Range<usize> {
    let start = piece.as_ptr().addr() - text.as_ptr().addr();
    start..start + piece.len()
}
