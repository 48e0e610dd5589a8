//! Text that has been unwrapped and decoded, and still knows where each byte was written.

use std::ops::Range;

use clausoku_language::source::Span;

use crate::scanner::range_in;

pub(super) struct Text {
    text: String,
    /// For each byte, where in `input` its character was written.
    origins: Vec<Range<u32>>,
    input: Span,
}

pub(super) fn is_blank_or_comment(line: &str) -> bool {
    line.is_empty() || line.starts_with('#')
}

pub(super) fn opens_link(line: &str) -> bool {
    let line = line.trim_start_matches(['<', '"']);
    ["http:", "https:", "http%3", "https%3", "sigh.github.io", "?q="]
        .iter()
        .any(|start| line.starts_with(start))
}

pub(super) fn is_iss_link(line: &str) -> bool {
    ["sigh.github.io", "?q=", "&q=", "%3Fq%3D", "%3fq%3d"].iter().any(|mark| line.contains(mark))
}

/// As `split`, which is slow to start on pieces as short as those of a constraint. `mark` is ASCII.
pub(super) fn split_at(mark: u8, text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let Some(end) = text.bytes().position(|byte| byte == mark) else { return Some(text) };
        rest = Some(&text[end + 1..]);
        Some(&text[..end])
    })
}

impl Text {
    pub fn of(input: &Span) -> Self {
        if input.text().is_ascii() {
            let origins = (0..input.text().len() as u32).map(|at| at..at + 1).collect();
            return Self { text: input.text().into(), origins, input: input.clone() };
        }
        let mut text = Self { text: String::new(), origins: vec![], input: input.clone() };
        for (at, character) in input.text().char_indices() {
            let plain = if matches!(character, '–' | '−') { '-' } else { character };
            text.push(plain, at as u32..(at + character.len_utf8()) as u32);
        }
        text
    }

    /// No text yet, from the same input.
    pub fn blank(&self) -> Self {
        Self { text: String::new(), origins: vec![], input: self.input.clone() }
    }

    fn push(&mut self, character: char, origin: Range<u32>) {
        self.text.push(character);
        self.origins.resize(self.text.len(), origin);
    }

    /// Adds `piece`, a slice of `other`, without its white space.
    pub fn push_unspaced(&mut self, other: &Self, piece: &str) {
        let mut push = |word: &str| {
            self.text += word;
            self.origins.extend_from_slice(&other.origins[range_in(&other.text, word)]);
        };
        if piece.bytes().fold(true, |is_word, byte| is_word & byte.is_ascii_graphic()) {
            push(piece);
        } else {
            piece.split_whitespace().for_each(push);
        }
    }

    /// Adds `words` in place of all of `other`.
    pub fn push_instead(&mut self, other: &Self, words: &str) {
        let origin = other.origin(other.as_str());
        words.chars().for_each(|character| self.push(character, origin.clone()));
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    fn origin(&self, piece: &str) -> Range<u32> {
        let origins = &self.origins[range_in(&self.text, piece)];
        origins.first().zip(origins.last()).map_or(0..0, |(first, last)| first.start..last.end)
    }

    /// Where `piece`, a slice of this text, was written.
    pub fn span(&self, piece: &str) -> Span {
        let origin = self.origin(piece);
        self.input.part(origin.start as usize..origin.end as usize)
    }

    /// The runs of lines between blank ones, without comments and white space.
    pub fn sections(&self) -> Vec<Self> {
        let mut sections = vec![self.blank()];
        for line in self.text.lines().map(str::trim) {
            let last = sections.len() - 1;
            if !is_blank_or_comment(line) {
                sections[last].push_unspaced(self, line);
            } else if line.is_empty() && !sections[last].text.is_empty() {
                sections.push(self.blank());
            }
        }
        sections.retain(|section| !section.text.is_empty());
        sections
    }

    /// The value of `q`, if this is a link that has one.
    pub fn query(&self) -> Option<Self> {
        let mut link = self.blank();
        let lines = self.text.lines().map(str::trim).filter(|line| !is_blank_or_comment(line));
        lines.for_each(|line| link.push_unspaced(self, line));
        if !link.text.contains('?') {
            link = link.unescaped(&link.text);
        }
        let closer = if link.text.starts_with('<') { '>' } else { '"' };
        let (_, parameters) = link.text.trim_end_matches(closer).split('#').next()?.split_once('?')?;
        let value = parameters.split('&').find_map(|parameter| parameter.strip_prefix("q="))?;
        let mut query = link.unescaped(value);
        query.text = query.text.replace('+', " ");
        Some(query)
    }

    /// `piece`, a slice of this text, with its percent escapes undone. Only labels go beyond ASCII,
    /// and they are never read, so those escapes stay.
    pub fn unescaped(&self, piece: &str) -> Self {
        let (mut plain, mut rest) = (self.blank(), piece);
        while let Some(first) = rest.chars().next() {
            let code = rest.strip_prefix('%').and_then(|code| u8::from_str_radix(code.get(..2)?, 16).ok());
            let (character, width) =
                code.filter(u8::is_ascii).map_or((first, first.len_utf8()), |code| (code.into(), 3));
            plain.push(character, self.origin(&rest[..width]));
            rest = &rest[width..];
        }
        plain
    }
}

pub(super) fn content_lines(input: &Span) -> impl Iterator<Item = Span> + use<> {
    input.lines().map(|line| line.trimmed()).filter(|line| !is_blank_or_comment(line.text()))
}
