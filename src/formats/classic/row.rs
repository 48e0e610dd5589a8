//! One line of cells, cut into entries: a character each, a word each or a field each.

use itertools::{Either, Itertools};

use super::{LARGEST_SIDE, SMALLEST_SIDE};
use crate::source::{Diagnostic, Span};

/// The length of a 9x9 grid that has a character for each digit of each cell.
pub(super) const PENCIL_MARKS: usize = 729;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cut {
    Characters,
    Words,
    Fields(char),
}

pub(super) struct Row {
    pub span: Span,
    /// The solution that stands beside a whole grid.
    pub solution: Option<Span>,
    cut: Cut,
    width: usize,
}

pub(super) fn is_blank(character: char) -> bool {
    matches!(character, '.' | '_' | '…')
}

pub(super) fn is_cell(character: char) -> bool {
    character.is_ascii_alphanumeric() || is_blank(character)
}

pub(super) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | ':' | '¦' | '─'..='╿')
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || is_bar(character) || matches!(character, ',' | ';' | '"')
}

/// Whether a whole grid may have this many entries.
pub(super) fn is_grid_length(length: usize) -> bool {
    let side = length.isqrt();
    length == PENCIL_MARKS || (side * side == length && (SMALLEST_SIDE..=LARGEST_SIDE).contains(&side))
}

/// The fields of a record as slices of it, without the spaces and quotes around them.
pub(super) fn fields(record: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let ends_field = move |next: char| {
        is_quoted ^= next == '"';
        next == delimiter && !is_quoted
    };
    // A spreadsheet keeps digits as text if they are written `'012` or `="012"`.
    record
        .split(ends_field)
        .map(|field| field.trim().trim_start_matches(['\'', '=']).trim_matches(['"', '“', '”']).trim())
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// Whether a word could be the entry for one cell, in a line of `count` words.
fn is_entry(word: &str, count: usize) -> bool {
    let side = if count > LARGEST_SIDE { count.isqrt() } else { count };
    let word = word.strip_prefix('u').unwrap_or(word);
    let is_digit = |next: char| next.to_digit(36).is_some_and(|digit| (1..=side).contains(&(digit as usize)));
    word.len() == 1
        || (word.len() == 2 && side > 9)
        || (word.chars().all(is_digit) && word.bytes().is_sorted())
}

impl Row {
    fn new(span: Span, cut: Cut) -> Self {
        let row = Self { span, solution: None, cut, width: 0 };
        Self { width: row.entries().count(), ..row }
    }

    pub fn of_characters(span: Span) -> Self {
        let is_plain =
            span.text().bytes().fold(true, |all, byte| all & (byte.is_ascii_digit() | (byte == b'.')));
        match is_plain {
            true => Self { width: span.text().len(), span, solution: None, cut: Cut::Characters },
            false => Self::new(span, Cut::Characters),
        }
    }

    /// Spaces may stand between cells, as in `12 3 .`, or only between boxes, as in `12. ..3`.
    pub fn of_text(span: Span) -> Self {
        let (words, by_character) = (words(span.text()), Self::of_characters(span.clone()));
        let (count, width) = (words.clone().count(), by_character.width);
        let fits = width <= LARGEST_SIDE || is_grid_length(width);
        let is_grouped = (fits || words.clone().any(|word| word.contains(is_blank) && word.len() > 2))
            && !words.clone().all(|word| is_entry(word, count))
            && (count < 6
                || words.clone().map(str::len).all_equal()
                || words.clone().any(|word| word.len() > 2 && word.contains(is_blank)));
        if count < SMALLEST_SIDE || count == width || is_grouped {
            by_character
        } else {
            Self::new(span.clone(), Cut::Words)
        }
    }

    /// The line as a record with a cell in each field, if it is one. An empty field is a blank.
    pub fn of_fields(span: Span, delimiters: &[char]) -> Option<Self> {
        let text = span.text();
        let is_delimiter = |&delimiter: &char| {
            let count = fields(text, delimiter).count();
            // Beside blanks that are written out, tabs only line the cells up.
            let lines_up =
                delimiter == '\t' && fields(text, delimiter).any(|field| matches!(field, "." | "_" | "0"));
            let is_one = |field: &str| {
                !field.contains(is_gap)
                    && (field.len() < 3 || field.ends_with(".0") || is_entry(field, count))
            };
            count >= SMALLEST_SIDE && !lines_up && fields(text, delimiter).all(is_one)
        };
        let delimiter = delimiters.iter().copied().find(is_delimiter)?;
        Some(Self::new(span, Cut::Fields(delimiter)))
    }

    pub fn with_solution(self, solution: Option<Span>) -> Self {
        Self { solution, ..self }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Each entry, as a slice of the line.
    pub fn entries(&self) -> impl Iterator<Item = &str> {
        let text = self.span.text();
        match self.cut {
            Cut::Characters => {
                let characters = text
                    .char_indices()
                    .filter(|&(_, next)| next.is_ascii_digit() || next == '.' || !is_gap(next));
                // A word processor makes one character of three dots.
                Either::Left(characters.flat_map(|(at, next)| {
                    std::iter::repeat_n(&text[at..at + next.len_utf8()], if next == '…' { 3 } else { 1 })
                }))
            }
            Cut::Words => Either::Right(Either::Left(words(text))),
            Cut::Fields(delimiter) => Either::Right(Either::Right(
                fields(text, delimiter).map(|field| field.strip_suffix(".0").unwrap_or(field)),
            )),
        }
    }

    /// Whether this is a record of empty fields: a row of blanks, or no row at all.
    pub fn is_empty(&self) -> bool {
        matches!(self.cut, Cut::Fields(_)) && self.entries().all(str::is_empty)
    }

    /// Whether it has a symbol that a grid of this side, which is under 10, could not.
    pub fn exceeds(&self, side: usize) -> bool {
        // Letters may count from `A`, so the first few settle nothing.
        let is_large = |digit: u32| (if digit > 9 { digit - 9 } else { digit }) as usize > side;
        let is_large =
            |entry: &str| entry.len() > 1 || entry.chars().filter_map(|next| next.to_digit(36)).any(is_large);
        self.entries().filter(|entry| !entry.starts_with(is_blank)).any(is_large)
    }

    /// How many cells stand between each two bars, or if there are none, between each two spaces.
    pub fn groups(&self) -> Vec<usize> {
        let text = self.span.text();
        let divides = |next: char| is_bar(next) || (self.cut == Cut::Characters && next == ' ');
        let divides = if text.trim_matches(is_gap).contains(is_bar) {
            &is_bar as &dyn Fn(char) -> bool
        } else {
            &divides
        };
        let size = |part: &str| Self::new(self.span.around(part), self.cut).width;
        text.split(divides).map(size).filter(|&size| size > 0).collect()
    }

    /// The error for a line that should be a whole grid.
    pub fn wrong_length(&self) -> Diagnostic {
        let (width, text) = (self.width, self.span.text());
        let sides = (SMALLEST_SIDE..=LARGEST_SIDE).map(|side| side * side);
        let nearest = sides.min_by_key(|&cells| {
            (cells.abs_diff(width) > 0 && (cells != 81 || !(41..120).contains(&width)), cells.abs_diff(width))
        });
        let error = self
            .span
            .diagnostic(format!("this line should have {} cells, but has {width}", nearest.unwrap_or(81)));
        if text.contains("E+") || text.contains("e+") || text.bytes().all(|byte| byte.is_ascii_digit()) {
            return error.with_hint("a spreadsheet may have taken it for a number; save the column as text");
        }
        error.with_hint(format!("a line holds one grid, of at most {LARGEST_SIDE} rows"))
    }
}
