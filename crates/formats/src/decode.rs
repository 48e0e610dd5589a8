//! From bytes as people save them to text as readers expect it, a block of lines at a time.
//!
//! The bytes are UTF-8, unless a byte-order mark says UTF-16. The text has no such mark or other
//! character of no width, ends its lines with `\n` alone and has no non-breaking spaces. Every other
//! character keeps its line.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use clausoku_language::source::{Diagnostic, Span};

use crate::results::{Result, ensure};

/// The most bytes of an input that is held whole. A collection of classic grids is not, and has no limit.
pub const LARGEST_INPUT: usize = 64 << 20;

/// The limit for a text that describes one board, whose syntax tree is many times its size.
const LARGEST_DOCUMENT: usize = 8 << 20;

const BLOCK: usize = 64 << 10;

/// What a stream of lines gives next.
pub(super) enum LineEvent {
    /// It may be damaged.
    Line(Span),
    /// All that has arrived is taken, and reading on may mean waiting.
    Pending,
    Error(Diagnostic),
}

pub(super) struct Decoder<R> {
    name: String,
    source: BufReader<R>,
    decoder: encoding_rs::Decoder,
    /// What is decoded and not yet taken. Bytes that spell no character are U+FFFD.
    text: String,
    /// How much of `text` is whole lines.
    whole: usize,
    lines_taken: usize,
    after_return: bool,
    is_damaged: bool,
    has_ended: bool,
}

impl<R: Read> Decoder<R> {
    pub fn new(name: &str, source: R) -> Self {
        Self {
            name: name.into(),
            source: BufReader::with_capacity(BLOCK, source),
            decoder: encoding_rs::UTF_8.new_decoder(),
            text: String::new(),
            whole: 0,
            lines_taken: 0,
            after_return: false,
            is_damaged: false,
            has_ended: false,
        }
    }

    /// Reads once, so it waits only if nothing has arrived. False if the input has ended.
    pub fn advance(&mut self) -> Result<bool> {
        if self.has_ended {
            return Ok(false);
        }
        if self.text.len() > LARGEST_INPUT {
            let what = if self.whole == 0 { "a line" } else { "an input other than classic grids" };
            return Err(self.refuse(format!("{what} may hold at most {} MiB", LARGEST_INPUT >> 20)));
        }
        let count = loop {
            match self.source.fill_buf() {
                Ok(block) => break block.len(),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(self.refuse(format!("cannot read {}: {error}", self.name))),
            }
        };
        self.has_ended = count == 0;
        let mut block = String::with_capacity(self.decoder.max_utf8_buffer_length(count).unwrap_or_default());
        let (.., is_damaged) =
            self.decoder.decode_to_string(self.source.buffer(), &mut block, self.has_ended);
        self.source.consume(count);
        self.is_damaged |= is_damaged;
        if self.lines_taken == 0 && block.contains('\0') {
            let error = self.refuse("this is a binary file, or UTF-16 with no byte-order mark".into());
            return Err(error.with_hint("if it is text, save it as UTF-8"));
        }
        let start = self.text.len();
        self.push_normalised(&block);
        self.whole = match self.text[start..].rfind('\n') {
            _ if self.has_ended => self.text.len(),
            Some(last) => start + last + 1,
            None => self.whole,
        };
        Ok(!self.has_ended)
    }

    /// What has been read and not taken, once that is at least a line.
    pub fn arrived(&self) -> &str {
        if self.whole == 0 { "" } else { &self.text }
    }

    /// All the input, which must be text throughout.
    pub fn into_whole(mut self) -> Result<Span> {
        while self.advance()? {}
        let whole = Span::of_lines(&self.name, self.text, 0);
        match self.is_damaged.then(|| whole.text().matches(char::REPLACEMENT_CHARACTER).next()).flatten() {
            Some(damage) => Err(whole
                .around(damage)
                .diagnostic("this is not text in UTF-8 or UTF-16")
                .with_hint("save the file as UTF-8")),
            None => Ok(whole),
        }
    }

    /// The lines as they arrive, up to the first failure to read one.
    pub fn into_lines(mut self) -> impl Iterator<Item = LineEvent> {
        let (mut lines, mut has_paused) = (self.take_block().lines(), false);
        std::iter::from_fn(move || {
            loop {
                if let Some(line) = lines.next() {
                    has_paused = false;
                    return Some(LineEvent::Line(line));
                }
                if self.text.is_empty() && !self.has_ended && !std::mem::replace(&mut has_paused, true) {
                    return Some(LineEvent::Pending);
                }
                match self.advance() {
                    Err(error) => return Some(LineEvent::Error(error)),
                    Ok(false) if self.whole == 0 => return None,
                    Ok(_) if self.whole == 0 => {}
                    Ok(_) => lines = self.take_block().lines(),
                }
            }
        })
    }

    fn take_block(&mut self) -> Span {
        let rest = self.text.split_off(std::mem::take(&mut self.whole));
        let block = Span::of_lines(&self.name, std::mem::replace(&mut self.text, rest), self.lines_taken);
        self.lines_taken += block.text().bytes().filter(|&byte| byte == b'\n').count();
        block
    }

    fn refuse(&mut self, message: String) -> Diagnostic {
        (self.has_ended, self.whole) = (true, 0);
        Span::of_lines(&self.name, String::new(), self.lines_taken).diagnostic(message)
    }

    fn push_normalised(&mut self, block: &str) {
        if !self.after_return && block.is_ascii() && !block.contains('\r') && !block.contains('\x1a') {
            return self.text.push_str(block);
        }
        for character in block.chars() {
            let after_return = std::mem::replace(&mut self.after_return, character == '\r');
            match character {
                '\n' if after_return => {}
                '\u{feff}' | '\u{200b}' | '\u{2060}' | '\x1a' => {}
                '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => self.text.push('\n'),
                '\u{a0}' | '\u{2007}' | '\u{202f}' => self.text.push(' '),
                other => self.text.push(other),
            }
        }
    }
}

/// Fails if `document`, which is `what`, is too long to be parsed as a whole.
pub(super) fn limit_document(document: &Span, what: &str) -> Result<()> {
    let fits = document.text().len() <= LARGEST_DOCUMENT;
    ensure!(fits, document.part(0..0), "{what} may hold at most {} MiB", LARGEST_DOCUMENT >> 20);
    Ok(())
}
