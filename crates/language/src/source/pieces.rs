//! Cutting a span into lines and characters that still know where they were written.

use super::Span;

impl Span {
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
        self.part(0..self.text().find('\n').unwrap_or(self.text().len()))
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
        self.text()
            .char_indices()
            .map(|(at, character)| (character, self.part(at..at + character.len_utf8())))
    }
}
