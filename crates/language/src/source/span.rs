//! Input text, and ranges of it that still know where they were written.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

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
#[derive(Clone, derive_more::Debug)]
#[debug("{}@{start}..{end}", source.name)]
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

    pub(crate) fn of_built_in(name: &str, text: &str) -> Self {
        Self::whole(name, text.into(), 0, true)
    }

    fn whole(name: &str, text: String, lines_before: usize, built_in: bool) -> Self {
        let source =
            Source { name: name.into(), text, built_in, lines_before, lines_before_block: OnceLock::new() };
        Self { start: 0, end: source.text.len() as u32, source: Arc::new(source) }
    }

    #[inline]
    pub fn source(&self) -> &Source {
        &self.source
    }

    #[inline]
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub fn text(&self) -> &str {
        &self.source.text[self.range()]
    }

    /// The part at `range`, counted from the start of this span.
    #[inline]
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

    /// The span of `piece`, which must be a slice of this span's own text.
    pub fn around(&self, piece: &str) -> Self {
        let start = piece.as_ptr().addr() - self.text().as_ptr().addr();
        self.part(start..start + piece.len())
    }

    /// Other text, as if it stood at the start of this span's first line.
    pub fn rewritten(&self, text: String) -> Self {
        Self::of_lines(&self.source.name, text, self.source.line_of(self.range().start) - 1)
    }

    pub fn trimmed(&self) -> Self {
        self.around(self.text().trim())
    }

    pub fn first_line(&self) -> Self {
        self.part(0..memchr::memchr(b'\n', self.text().as_bytes()).unwrap_or(self.text().len()))
    }

    /// What stands before it on its first line.
    pub(crate) fn line_before(&self) -> &str {
        self.source.text[..self.range().start].rsplit('\n').next().unwrap_or_default()
    }

    /// The lines, without their line feeds.
    pub fn lines(&self) -> impl Iterator<Item = Self> + use<> {
        let mut rest = self.clone();
        std::iter::from_fn(move || {
            let line = Some(rest.first_line()).filter(|_| !rest.text().is_empty())?;
            rest.start = rest.end.min(line.end + 1);
            Some(line)
        })
    }

    /// Each character with its own span.
    pub fn characters(&self) -> impl Iterator<Item = (char, Self)> {
        let located = |(at, character): (usize, char)| (character, self.part(at..at + character.len_utf8()));
        self.text().char_indices().map(located)
    }
}
