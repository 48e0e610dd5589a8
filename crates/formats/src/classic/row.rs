//! One line of cells, cut into entries: a character each, a word each or a field each.

use clausoku_language::source::{Diagnostic, Span};
use itertools::{Either, Itertools};

use super::characters::{
    DELIMITERS, fields, is_bar, is_gap, is_separator, is_usual_blank, may_be_blank, plain, words,
};
use super::prose::Remark;
use super::sizes::{LARGEST_SIDE, SMALLEST_SIDE, is_grid_length};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    Fields(char),
    Words,
    Characters,
}

/// A row or a whole grid, cut in the likeliest way. The grid that a row is in may settle on another.
pub(super) struct Row {
    pub span: Span,
    /// The solution that stands beside a whole grid.
    pub solution: Option<Span>,
    /// On what else stands beside it.
    pub remarks: Vec<Remark>,
    /// Whether it may be a frame or a gap, and no row at all.
    pub is_separator: bool,
    pub is_below_gap: bool,
    /// The number of its entries.
    pub width: usize,
    pub cut: Cut,
}

/// Whether a word could be the entry for one cell, in a line of `count` words.
pub(super) fn is_entry(word: &str, count: usize) -> bool {
    let side = if count > LARGEST_SIDE { count.isqrt() } else { count };
    let word = plain(word);
    let digits = word.chars().filter_map(|next| next.to_digit(if side > 9 { 36 } else { 10 }));
    let marks = word.chars().count() - digits.clone().count();
    word.chars().count() <= if side > 9 { 2 } else { 1 }
        || (!word.contains(is_usual_blank)
            && marks <= digits.clone().count()
            && digits.clone().all(|digit| (1..=side).contains(&(digit as usize)))
            && digits.is_sorted_by(|earlier, later| earlier < later || marks > 0))
}

impl Cut {
    pub fn all() -> impl Iterator<Item = Self> {
        DELIMITERS.into_iter().map(Self::Fields).chain([Self::Words, Self::Characters])
    }

    /// Each entry, as a slice of `text`.
    pub fn entries(self, text: &str) -> impl Iterator<Item = &str> {
        match self {
            Self::Characters => Either::Left(characters(text)),
            Self::Words => Either::Right(Either::Left(words(text).map(plain))),
            Self::Fields(delimiter) => Either::Right(Either::Right(fields(text, delimiter).map(plain))),
        }
    }
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    let is_quoted = text.trim_start().starts_with(['\'', '‘']);
    let is_entry = move |&(at, next): &(usize, char)| match next {
        '0'..='9' | '.' => true,
        '+' => !text[at + 1..].starts_with(char::is_alphanumeric),
        '\'' | '‘' | '’' => !is_quoted,
        _ => !is_gap(next),
    };
    text.char_indices().filter(is_entry).flat_map(|(at, next)| {
        let is_placed = at > 0 && text.as_bytes()[at - 1] == b'+' && next.is_alphanumeric();
        let entry = &text[at - usize::from(is_placed)..at + next.len_utf8()];
        // A word processor makes one character of three dots.
        std::iter::repeat_n(entry, if next == '…' { 3 } else { 1 })
    })
}

fn is_plain(text: &str) -> bool {
    text.bytes().fold(true, |all, byte| all & (byte.is_ascii_digit() | (byte == b'.')))
}

impl Row {
    fn new(span: Span, cut: Cut) -> Self {
        let text = span.text();
        let is_plain = cut == Cut::Characters && is_plain(text);
        let width = if is_plain { text.len() } else { cut.entries(text).count() };
        let is_separator = !is_plain && is_separator(text);
        Self { span, solution: None, remarks: vec![], is_separator, is_below_gap: false, cut, width }
    }

    pub fn of_characters(span: Span) -> Self {
        Self::new(span, Cut::Characters)
    }

    /// Spaces may stand between cells, as in `12 3 .`, or only between boxes, as in `12. ..3`.
    pub fn of_text(span: Span) -> Self {
        let by_character = Self::of_characters(span.clone());
        if let Some(delimiter) = DELIMITERS.into_iter().find(|&mark| is_delimiter(span.text(), mark)) {
            return Self::new(span, Cut::Fields(delimiter));
        }
        let words = words(span.text());
        let (count, width) = (words.clone().count(), by_character.width);
        let fits = width <= LARGEST_SIDE || is_grid_length(width);
        let has_run = words.clone().any(|word| plain(word).len() > 2 && word.contains(is_usual_blank));
        let is_grouped = (fits || has_run)
            && !words.clone().all(|word| is_entry(word, count))
            && (count < 6 || has_run || words.clone().map(|word| word.chars().count()).all_equal());
        if count < SMALLEST_SIDE || count == width || is_grouped {
            by_character
        } else {
            Self::new(span.clone(), Cut::Words)
        }
    }

    /// Its width, or more where cells between its bars are left empty.
    pub fn reach(&self) -> usize {
        self.width.max(self.span.text().matches(is_bar).count().saturating_sub(1).min(LARGEST_SIDE))
    }

    /// Each entry, as a slice of the line.
    pub fn entries(&self) -> impl Iterator<Item = &str> {
        let text = self.span.text();
        match self.cut == Cut::Characters && is_plain(text) {
            true => Either::Left((0..text.len()).map(move |at| &text[at..=at])),
            false => Either::Right(self.cut.entries(text)),
        }
    }

    /// Whether it has a symbol that a grid of this side, which is under 10, could not.
    pub fn exceeds(&self, side: usize) -> bool {
        // Letters may count from `A`, so the first few settle nothing.
        let is_large = |digit: u32| (if digit > 9 { digit - 9 } else { digit }) as usize > side;
        let is_large = |entry: &str| {
            entry.parse().is_ok_and(|number: usize| (side + 1..=side * side).contains(&number))
                || entry.chars().filter_map(|next| next.to_digit(36)).any(is_large)
        };
        self.entries().filter(|entry| !entry.starts_with(may_be_blank)).any(is_large)
    }

    /// The error for a line that should be a whole grid.
    pub fn wrong_length(&self) -> Diagnostic {
        let (width, text) = (self.width, self.span.text());
        let sides = (SMALLEST_SIDE..=LARGEST_SIDE).map(|side| side * side);
        let nearest = sides.min_by_key(|&cells| {
            (cells.abs_diff(width) > 0 && (cells != 81 || !(41..120).contains(&width)), cells.abs_diff(width))
        });
        let message = format!("this line should have {} cells, but has {width}", nearest.unwrap_or(81));
        let error = self.span.diagnostic(message);
        if text.contains("E+") || text.contains("e+") || text.bytes().all(|byte| byte.is_ascii_digit()) {
            return error.with_hint("a spreadsheet may have taken it for a number; save the column as text");
        }
        error.with_hint(format!("a line holds one grid, of at most {LARGEST_SIDE} rows"))
    }
}

/// Whether `text` is a record with a cell in each field.
fn is_delimiter(text: &str, delimiter: char) -> bool {
    let (count, mut fields) = (fields(text, delimiter).count(), fields(text, delimiter).map(plain));
    // Beside blanks that are written out, tabs only line the cells up.
    let lines_up = |field: &str| delimiter == '\t' && matches!(field, "." | "_" | "0");
    let is_one = |field: &str| !field.contains(is_gap) && (field.len() < 3 || is_entry(field, count));
    count >= SMALLEST_SIDE && fields.all(|field| is_one(field) && !lines_up(field))
}
