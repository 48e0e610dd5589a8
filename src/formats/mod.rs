//! Readers of puzzles and answers, one a format, and the writers.
//!
//! Bytes become text in `decode` alone. A reader takes that text as a span and yields plain
//! puzzles; whatever it passes over that may be a rule becomes a warning on the puzzle.

mod answer;
mod case_file;
mod classic;
mod datum;
mod decode;
mod digits;
mod fpuzzles;
mod houses;
mod iss;
mod json;
mod scanner;
mod sudokumaker;
#[cfg(test)]
mod tests;

use std::fmt;
use std::iter::once;
use std::str::FromStr;

use itertools::Itertools;

pub use answer::{answer_to_json, read_answer};
pub use decode::LARGEST_INPUT;

use crate::puzzle::Puzzle;
use crate::source::{Diagnostic, Span};

type Puzzles = Box<dyn Iterator<Item = Result<Puzzle, Diagnostic>> + Send>;

/// A way of writing puzzles down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// An Open Rules case file: perhaps a YAML header, then rule lines, bare or in Markdown fences.
    Rules,
    /// Plain 9x9 grids, each on one line or as nine rows.
    Classic,
    /// A constraint string or a link of Interactive Sudoku Solver.
    Iss,
    /// The JSON of f-puzzles, or a link to f-puzzles or SudokuPad that holds it.
    Fpuzzles,
    /// The JSON of SudokuMaker, or a link that holds it.
    Sudokumaker,
    /// This program's own JSON.
    Json,
}

impl Format {
    /// Every format, in the order in which detection tries them.
    pub const ALL: &[Self] =
        &[Self::Json, Self::Sudokumaker, Self::Fpuzzles, Self::Iss, Self::Rules, Self::Classic];

    /// The name that [`str::parse`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rules => "rules",
            Self::Classic => "classic",
            Self::Iss => "iss",
            Self::Fpuzzles => "fpuzzles",
            Self::Sudokumaker => "sudokumaker",
            Self::Json => "json",
        }
    }

    fn recognises(self, input: &Span) -> bool {
        match self {
            Self::Rules => case_file::recognises(input),
            Self::Classic => classic::recognises(input),
            Self::Iss => iss::recognises(input),
            Self::Fpuzzles => fpuzzles::recognises(input),
            Self::Sudokumaker => sudokumaker::recognises(input),
            Self::Json => json::recognises(input),
        }
    }

    fn read(self, input: &Span) -> Puzzles {
        match self {
            Self::Rules => Box::new(once(case_file::read(input))),
            Self::Classic => Box::new(classic::read(input)),
            Self::Iss => iss::read(input),
            Self::Fpuzzles => fpuzzles::read(input),
            Self::Sudokumaker => sudokumaker::read(input),
            Self::Json => json::read(input),
        }
    }

    fn detect(input: &Span) -> Result<Self, Diagnostic> {
        Self::ALL.iter().copied().find(|format| format.recognises(input)).ok_or_else(|| {
            input
                .trimmed()
                .first_line()
                .diagnostic("this is not a puzzle in any known format")
                .with_hint("a case file has a line such as `sudoku 9x9` or a `---` header, and a classic grid has 81 digits or dots")
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self, Diagnostic> {
        Self::ALL.iter().copied().find(|format| format.name() == name).ok_or_else(|| {
            Diagnostic::new(format!("there is no format `{name}`"))
                .with_hint(format!("the formats are {}", Self::ALL.iter().format(", ")))
                .suggesting(name, Self::ALL.iter().map(|format| format.name()))
        })
    }
}

/// The puzzles in `bytes`, read one at a time. Diagnostics call the input `name`.
///
/// The format is detected unless it is given. A bad puzzle does not stop the rest, and there is
/// always at least one item: an input that holds no puzzle yields an error.
pub fn read_puzzles(
    name: &str,
    bytes: &[u8],
    format: Option<Format>,
) -> impl Iterator<Item = Result<Puzzle, Diagnostic>> + Send + use<> {
    open(name, bytes, format).unwrap_or_else(|error| Box::new(once(Err(error))))
}

fn open(name: &str, bytes: &[u8], format: Option<Format>) -> Result<Puzzles, Diagnostic> {
    let input = decode::decode(name, bytes)?;
    let nothing = || input.part(0..0).diagnostic("there is no puzzle in this input");
    if input.text().trim().is_empty() {
        return Err(nothing());
    }
    let mut puzzles = format.map_or_else(|| Format::detect(&input), Ok)?.read(&input);
    let first = puzzles.next().ok_or_else(nothing)?;
    Ok(Box::new(once(first).chain(puzzles)))
}

impl Puzzle {
    /// Reads the one puzzle in `text`, in any format. Diagnostics call the input `name`.
    ///
    /// # Errors
    ///
    /// If the text is malformed, or holds no puzzle or several.
    pub fn parse(name: &str, text: &str) -> Result<Self, Diagnostic> {
        let mut puzzles = read_puzzles(name, text.as_bytes(), None);
        let first = puzzles.next().expect("reading yields at least one item")?;
        match puzzles.next().transpose()? {
            Some(second) => Err(second.span.diagnostic("a second puzzle starts here, and one was expected")),
            None => Ok(first),
        }
    }
}
