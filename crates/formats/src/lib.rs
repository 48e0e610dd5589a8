//! Readers of puzzles and answers, one a format, and the writers.
//!
//! Bytes become text in `decode` alone. A reader takes that text as a span and yields plain
//! puzzles; whatever it passes over that may be a rule becomes a warning on the puzzle.
//!
//! | Folder | Reads | Writes |
//! |---|---|---|
//! | `case_file` | Open Rules case files | the same, and edits to one |
//! | `json` | a case file as data | the same |
//! | `classic` | plain grids, as they arrive | |
//! | `iss` | Interactive Sudoku Solver | the same |
//! | `links` | the JSON of `fpuzzles` and `sudokumaker`, which share `editors`, and of `sudokupad` | f-puzzles and SudokuPad links |
//! | `page_link` | the workbench's own links | the same |
//! | `answer` | filled grids | the same, as JSON |

mod answer;
mod assembly;
mod case_file;
mod classic;
mod clues;
mod datum;
mod decode;
mod digits;
mod editors;
mod fpuzzles;
mod houses;
mod iss;
mod json;
mod json_tree;
mod links;
mod packing;
mod page_link;
mod results;
mod scanner;
mod sudokumaker;
mod sudokupad;
mod typography;
mod writing;

use std::io::Read;
use std::iter::once;

use clausoku_language::puzzle::Format::{Classic, ClassicFromA, ClassicFromOne, ClassicFromZero};
use clausoku_language::puzzle::{Format, Puzzle};
use clausoku_language::source::{Diagnostic, Span};
use itertools::Itertools;

pub use self::answer::{Solution, read_answer, read_state, value_to_json};
pub use self::assembly::{Rectangle, assemble};
pub use self::case_file::edit::{CaseFile, NumberField, numbers_of};
use self::decode::Decoder;
pub use self::decode::LARGEST_INPUT;
pub use self::houses::{lays_out_board, usual_board, usual_boxes};
pub use self::links::json_in_link;
pub use self::page_link::fragment_for;
use self::results::{Puzzles, Result};
use crate::results::ensure;

/// The format that `text` is in, if any.
pub fn detect_format(text: &str) -> Option<Format> {
    detect(&Decoder::new("", text.as_bytes()).into_whole().ok()?).ok()
}

/// The text to edit, if `bytes` are plainly a case file or a link to one. It may have faults.
pub fn as_case_file(bytes: &[u8]) -> Option<String> {
    let input = Decoder::new("", bytes).into_whole().ok()?;
    if page_link::recognises(&input) {
        return Some(page_link::followed(&input).ok()?.text().into());
    }
    let is_case_file = case_file::is_meant(&input) && detect(&input).ok()? == Format::Rules;
    is_case_file.then(|| str::from_utf8(bytes).unwrap_or(input.text()).into())
}

fn read(format: Format, input: &Span) -> Puzzles {
    match format {
        Format::Rules => Box::new(once(case_file::read(input))),
        Classic | ClassicFromZero | ClassicFromOne | ClassicFromA => Box::new(classic::read(input)),
        Format::Iss => iss::read(input),
        Format::Fpuzzles | Format::Sudokumaker | Format::Sudokupad => links::read(input),
        Format::Json => json::read(input),
    }
}

fn detect(input: &Span) -> Result<Format> {
    if page_link::recognises(input) {
        return Ok(Format::Rules);
    }
    let recognises = |format: &Format| match format {
        Format::Rules => case_file::recognises(input),
        Classic => classic::recognises(input),
        ClassicFromZero | ClassicFromOne | ClassicFromA => false,
        Format::Iss => iss::recognises(input),
        Format::Fpuzzles => links::recognises_fpuzzles(input),
        Format::Sudokumaker => links::recognises_sudokumaker(input),
        Format::Sudokupad => sudokupad::recognises(input),
        Format::Json => json::recognises(input),
    };
    let hint = "a case file has a line such as `sudoku 9x9` or a `---` header, and a classic grid has 81 digits or dots";
    let unknown = || input.trimmed().first_line().diagnostic("this is not a puzzle in any known format");
    Format::ALL.iter().copied().find(recognises).ok_or_else(|| unknown().with_hint(hint))
}

/// The puzzles in `source`, one at a time. There is always at least one item, which may be an error.
///
/// Classic grids are yielded as they arrive, in constant memory. Any other format is read whole.
pub fn read_puzzles<R: Read + Send + 'static>(
    name: &str,
    source: R,
    format: Option<Format>,
) -> impl Iterator<Item = Result<Puzzle>> + Send + use<R> {
    open(name, Decoder::new(name, source), format).unwrap_or_else(|error| Box::new(once(Err(error))))
}

fn open(
    name: &str,
    mut source: Decoder<impl Read + Send + 'static>,
    format: Option<Format>,
) -> Result<Puzzles> {
    let start = if format.is_none() { detect_start(name, &mut source)? } else { None };
    let (format, mut puzzles): (_, Puzzles) = match format.or(start.map(|(format, _)| format)) {
        Some(format @ (Classic | ClassicFromZero | ClassicFromOne | ClassicFromA)) => {
            (format, Box::new(classic::read_lines(source.into_lines(), format)))
        }
        _ => {
            let input = source.into_whole()?;
            ensure!(!input.text().trim().is_empty(), no_puzzle(&input));
            let detected =
                start.filter(|&(_, length)| length == input.text().len()).map(|(format, _)| format);
            let format = format.or(detected).map_or_else(|| detect(&input), Ok)?;
            (format, read(format, &input))
        }
    };
    let first = puzzles.next().ok_or_else(|| no_puzzle(&Span::of_input(name, "")))?;
    let marked = move |puzzle: Puzzle| Puzzle { format: puzzle.format.or(Some(format)), ..puzzle };
    Ok(Box::new(once(first).chain(puzzles).map_ok(marked)))
}

/// Reads until the lines so far show a format, or it is plain that they will not. Gives their length too.
fn detect_start(name: &str, source: &mut Decoder<impl Read>) -> Result<Option<(Format, usize)>> {
    const LONGEST_START: usize = 256 << 10;
    let mut tried = 0;
    loop {
        let goes_on = source.advance()?;
        let start = source.arrived();
        if start.len() > std::mem::replace(&mut tried, start.len()) {
            let start = Span::of_input(name, start);
            match detect(&start) {
                // The title of a collection may pass for a rule until a grid follows it.
                Ok(Format::Rules) if !case_file::is_meant(&start) && !classic::recognises(&start) => {}
                // The key that shows whose JSON this is may come after a grid.
                Ok(Classic) if goes_on && start.trimmed().first_line().text().trim_end() == "{" => {}
                Ok(format) => return Ok(Some((format, tried))),
                Err(_) => {}
            }
        }
        if !goes_on || tried > LONGEST_START {
            return Ok(None);
        }
    }
}

fn no_puzzle(input: &Span) -> Diagnostic {
    input.part(0..0).diagnostic("there is no puzzle in this input")
}

/// A text that reads back with the same meaning.
pub fn write_puzzle(puzzle: &Puzzle, format: Format) -> Result<String> {
    let text = match format {
        Format::Rules => case_file::write(puzzle)?,
        Format::Json => json::write(puzzle)?,
        Format::Fpuzzles => fpuzzles::write(puzzle)? + "\n",
        Format::Iss => iss::write(puzzle)? + "\n",
        Format::Sudokupad => {
            let error = Diagnostic::new("a SudokuPad link is drawn and solved, and not only written");
            return Err(error.with_hint("call `render::playable_link`"));
        }
        _ => {
            let error = Diagnostic::new(format!("the format `{format}` is read, but not written"));
            return Err(error.with_hint("convert to `rules`, `json`, `sudokupad`, `fpuzzles` or `iss`"));
        }
    };
    readable(text, format)
}

/// A link to SudokuPad that holds its `drawing` of the puzzle, and the puzzle itself.
pub fn write_playable(puzzle: &Puzzle, drawing: serde_json::Value) -> Result<String> {
    puzzle.check_whole()?;
    readable(sudokupad::link(drawing, &case_file::write(puzzle)?) + "\n", Format::Sudokupad)
}

/// A text may be past a limit that its shorter source was within.
fn readable(text: String, format: Format) -> Result<String> {
    match read(format, &Span::of_input("", &text)).next() {
        Some(Err(error)) => {
            let context = format!("written as `{format}`, this puzzle could not be read back");
            Err(Diagnostic::new(format!("{context}: {}", error.message())))
        }
        _ => Ok(text),
    }
}
