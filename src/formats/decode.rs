//! From bytes as people save them to text as readers expect it.
//!
//! The result has no byte-order mark, ends its lines with `\n` alone and has no non-breaking
//! spaces. Every other character keeps its line and column.

use std::borrow::Cow;

use crate::source::{Diagnostic, Span};

/// The most bytes that one input may hold. A caller need read only one byte more to have it refused.
pub const LARGEST_INPUT: usize = 256 << 20;

/// The limit for a text that describes one board, whose syntax tree is many times its size.
const LARGEST_DOCUMENT: usize = 8 << 20;

pub(super) fn decode(name: &str, bytes: &[u8]) -> Result<Span, Diagnostic> {
    let refuse = |message: String| Span::of_input(name, "").diagnostic(message);
    if bytes.len() > LARGEST_INPUT {
        return Err(refuse(format!("an input may hold at most {} MiB", LARGEST_INPUT >> 20)));
    }
    let (text, complete) = match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => utf8(rest),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=0x7f, 0, 1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0x7f, 0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    };
    if text.contains('\0') || (!complete && bytes.windows(2).any(|pair| pair == [0, 0])) {
        return Err(refuse("this is a binary file, not text".into()));
    }
    let mut text = normalised(text);
    if !complete {
        let fault = text.len();
        text.to_mut().push(char::REPLACEMENT_CHARACTER);
        return Err(Span::of_input(name, &text)
            .part(fault..text.len())
            .diagnostic("this is not text in UTF-8 or UTF-16")
            .with_hint("save the file as UTF-8"));
    }
    Ok(Span::of_input(name, &text))
}

/// Fails if `document`, which is `what`, is too long to be parsed as a whole.
pub(super) fn limit_document(document: &Span, what: &str) -> Result<(), Diagnostic> {
    if document.text().len() > LARGEST_DOCUMENT {
        let message = format!("{what} may hold at most {} MiB", LARGEST_DOCUMENT >> 20);
        return Err(document.part(0..0).diagnostic(message));
    }
    Ok(())
}

/// The text up to the first fault, and whether that is all of it.
fn utf8(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    match str::from_utf8(bytes) {
        Ok(text) => (text.into(), true),
        Err(fault) => (String::from_utf8_lossy(&bytes[..fault.valid_up_to()]), false),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (Cow<'_, str>, bool) {
    let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
    let text: String = char::decode_utf16(units).map_while(Result::ok).collect();
    let complete = text.encode_utf16().count() * 2 == bytes.len();
    (text.into(), complete)
}

fn normalised(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\r') {
        return text;
    }
    let plain = |character| match character {
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ' ',
        _ => character,
    };
    text.replace("\r\n", "\n").chars().map(plain).collect()
}
