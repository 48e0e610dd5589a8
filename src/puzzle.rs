//! A puzzle as the library hands it out: its data, with the ways to read and write it.

use std::io::{Cursor, Read};
use std::sync::Arc;

use clausoku_formats::{Solution, write_puzzle};
use clausoku_language::puzzle::{Answer, Board, Format, Puzzle as Data};
use clausoku_language::source::Diagnostic;
use derive_more::Deref;
use itertools::Itertools;

/// A board, its givens and its clues.
#[derive(Clone, Debug, Deref)]
#[deref(forward)]
pub struct Puzzle {
    /// Clones share it until one is changed.
    data: Arc<Data>,
}

impl From<Data> for Puzzle {
    fn from(data: Data) -> Self {
        Self { data: data.into() }
    }
}

impl Puzzle {
    /// Reads the one puzzle in `text`, in any format. Diagnostics call the input `name`.
    ///
    /// # Errors
    ///
    /// If the text is malformed, or holds no puzzle or several.
    pub fn parse(name: &str, text: &str) -> Result<Self, Diagnostic> {
        Self::only(read_puzzles(name, text.as_bytes(), None))
    }

    pub(crate) fn only(
        mut puzzles: impl Iterator<Item = Result<Self, Diagnostic>>,
    ) -> Result<Self, Diagnostic> {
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
    /// If `format` is only ever read, or cannot say one of the clues. For [`Format::Sudokupad`], call
    /// [`playable_link`](crate::render::playable_link).
    pub fn write(&self, format: Format) -> Result<String, Diagnostic> {
        write_puzzle(self, format)
    }

    #[doc(hidden)]
    pub fn into_data(self) -> Data {
        Arc::unwrap_or_clone(self.data)
    }

    pub(crate) fn data_mut(&mut self) -> &mut Data {
        Arc::make_mut(&mut self.data)
    }

    /// Lets the puzzle be used without the rules that could not be read, such as scripts.
    /// Each becomes a warning.
    pub fn ignore_unknown(&mut self) {
        self.data_mut().ignore_unknown();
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
/// up to [`LARGEST_INPUT`](crate::LARGEST_INPUT). A failure to read is the last item.
pub fn stream_puzzles<R: Read + Send + 'static>(
    name: &str,
    source: R,
    format: Option<Format>,
) -> impl Iterator<Item = Result<Puzzle, Diagnostic>> + Send + use<R> {
    clausoku_formats::read_puzzles(name, source, format).map_ok(Puzzle::from)
}

/// An answer as the JSON object that [`read_answer`](crate::read_answer) reads.
pub fn answer_to_json(answer: &Answer, board: &Board) -> serde_json::Value {
    serde_json::to_value(Solution::new(answer.clone(), board)).expect("its keys are strings")
}
