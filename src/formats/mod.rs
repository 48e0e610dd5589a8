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
mod links;
mod scanner;
mod sudokumaker;
#[cfg(test)]
mod tests;
mod typography;

use std::io::{Cursor, Read};
use std::iter::once;

use itertools::Itertools;

pub use answer::{answer_to_json, read_answer};
pub use decode::LARGEST_INPUT;
pub(crate) use houses::lays_out_board;

use self::classic::FirstSymbol;
use self::decode::Decoder;
pub use crate::puzzle::Format;
use crate::puzzle::Puzzle;
use crate::source::{Diagnostic, Span};

type Puzzles = Box<dyn Iterator<Item = Result<Puzzle, Diagnostic>> + Send>;

impl Format {
    /// The format that `text` is in, if any.
    pub fn of(text: &str) -> Option<Self> {
        Self::detect(&Decoder::new("", text.as_bytes()).into_whole().ok()?).ok()
    }

    fn recognises(self, input: &Span) -> bool {
        match self {
            Self::Rules => case_file::recognises(input),
            Self::Classic => classic::recognises(input),
            Self::ClassicFromZero | Self::ClassicFromOne | Self::ClassicFromA => false,
            Self::Iss => iss::recognises(input),
            Self::Fpuzzles => fpuzzles::recognises(input),
            Self::Sudokumaker => sudokumaker::recognises(input),
            Self::Json => json::recognises(input),
        }
    }

    /// A collection of classic grids is read as it arrives, and anything else whole.
    fn stream(self, source: Decoder<impl Read + Send + 'static>) -> Result<Puzzles, Diagnostic> {
        let first_symbol = match self {
            Self::Classic => None,
            Self::ClassicFromZero => Some(FirstSymbol::Zero),
            Self::ClassicFromOne => Some(FirstSymbol::One),
            Self::ClassicFromA => Some(FirstSymbol::A),
            _ => return Ok(self.read(&with_content(source)?)),
        };
        Ok(Box::new(classic::read_lines(source.into_lines(), first_symbol)))
    }

    fn read(self, input: &Span) -> Puzzles {
        match self {
            Self::Rules => Box::new(once(case_file::read(input))),
            Self::Classic | Self::ClassicFromZero | Self::ClassicFromOne | Self::ClassicFromA => {
                Box::new(classic::read(input))
            }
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

/// The puzzles in `bytes`, read one at a time. Diagnostics call the input `name`.
///
/// The format is detected unless it is given. A bad puzzle does not stop the rest, and there is
/// always at least one item: an input that holds no puzzle yields an error.
pub fn read_puzzles(
    name: &str,
    bytes: &[u8],
    format: Option<Format>,
) -> impl Iterator<Item = Result<Puzzle, Diagnostic>> + Send + use<> {
    stream_puzzles(name, Cursor::new(bytes.to_vec()), format)
}

/// As [`read_puzzles`], from a source of any length.
///
/// Classic grids are yielded as they arrive, in constant memory. Any other format is read whole,
/// up to [`LARGEST_INPUT`]. A failure to read is the last item.
pub fn stream_puzzles<R: Read + Send + 'static>(
    name: &str,
    source: R,
    format: Option<Format>,
) -> impl Iterator<Item = Result<Puzzle, Diagnostic>> + Send + use<R> {
    open(name, Decoder::new(name, source), format).unwrap_or_else(|error| Box::new(once(Err(error))))
}

fn open(
    name: &str,
    mut source: Decoder<impl Read + Send + 'static>,
    format: Option<Format>,
) -> Result<Puzzles, Diagnostic> {
    let (format, mut puzzles) = match format {
        Some(format) => (format, format.stream(source)?),
        None => match detect_start(name, &mut source)? {
            Some((format @ Format::Classic, _)) => (format, format.stream(source)?),
            start => {
                let input = with_content(source)?;
                let format = match start {
                    Some((format, length)) if length == input.text().len() => format,
                    _ => Format::detect(&input)?,
                };
                (format, format.read(&input))
            }
        },
    };
    let first = puzzles.next().ok_or_else(|| no_puzzle(&Span::of_input(name, "")))?;
    let marked = move |puzzle: Puzzle| Puzzle { format: puzzle.format.or(Some(format)), ..puzzle };
    Ok(Box::new(once(first).chain(puzzles).map_ok(marked)))
}

/// Reads until the lines so far show a format, or it is plain that they will not. Gives their length too.
fn detect_start(name: &str, source: &mut Decoder<impl Read>) -> Result<Option<(Format, usize)>, Diagnostic> {
    const LONGEST_START: usize = 256 << 10;
    let mut tried = 0;
    loop {
        let goes_on = source.advance()?;
        let start = source.arrived();
        if start.len() > std::mem::replace(&mut tried, start.len()) {
            let start = Span::of_input(name, start);
            match Format::detect(&start) {
                // The title of a collection may pass for a rule until a grid follows it.
                Ok(Format::Rules) if !classic::recognises(&start) => {}
                // The key that shows whose JSON this is may come after a grid.
                Ok(Format::Classic) if goes_on && start.trimmed().first_line().text().trim_end() == "{" => {}
                Ok(format) => return Ok(Some((format, tried))),
                Err(_) => {}
            }
        }
        if !goes_on || tried > LONGEST_START {
            return Ok(None);
        }
    }
}

fn with_content(source: Decoder<impl Read>) -> Result<Span, Diagnostic> {
    let input = source.into_whole()?;
    if input.text().trim().is_empty() { Err(no_puzzle(&input)) } else { Ok(input) }
}

fn no_puzzle(input: &Span) -> Diagnostic {
    input.part(0..0).diagnostic("there is no puzzle in this input")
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

    /// The puzzle as a text that reads back with the same meaning. A case file and JSON also keep
    /// its warnings, the rules that could not be read, and its stored solution.
    ///
    /// # Errors
    ///
    /// If `format` is only ever read, or cannot say one of the clues.
    pub fn write(&self, format: Format) -> Result<String, Diagnostic> {
        let text = match format {
            Format::Rules => case_file::write(self)?,
            Format::Json => json::write(self)?,
            Format::Fpuzzles => fpuzzles::write(self)? + "\n",
            _ => {
                let error = Diagnostic::new(format!("the format `{format}` is read, but not written"));
                return Err(error.with_hint("convert to `rules`, `json` or `fpuzzles`"));
            }
        };
        // A text may be past a limit that its shorter source was within.
        match format.read(&Span::of_input("", &text)).next() {
            Some(Err(fault)) => Err(Diagnostic::new(format!(
                "written as `{format}`, this puzzle could not be read back: {}",
                fault.message()
            ))),
            _ => Ok(text),
        }
    }
}
