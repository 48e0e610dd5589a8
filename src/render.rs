//! Puzzles and results for people: as SVG, as text for a terminal, and as a link to play.

use clausoku_base::Deadline;
pub use clausoku_picture::{Showing, grid, hidden_parts, legend, pencil_marks, side_by_side};

use crate::compile::{Error, Options};
pub use crate::playable::{PlayableLink, playable_link};
use crate::puzzle::Puzzle;
use crate::seal::Seal;

/// The drawing of a puzzle's clues, over which any findings can be shown.
///
/// ```
/// use clausoku::render::{Picture, Showing};
/// use clausoku::{Deadline, Options, Puzzle};
///
/// let puzzle = Puzzle::parse("example", "sudoku 4x4\ncage r1c1-r1c2 total 7")?;
/// let picture = Picture::new(&puzzle, &Options::default(), &Deadline::never())?;
/// assert!(picture.to_svg(Showing::Clues).contains(">7</text>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Picture<'a> {
    unsealed: clausoku_picture::Picture<'a>,
}

impl<'a> Picture<'a> {
    /// Nothing is solved, so the puzzle may have a `?`, or rules that were not read.
    ///
    /// # Errors
    ///
    /// If a clue or a kind's drawing is malformed, or the deadline passes.
    pub fn new(puzzle: &'a Puzzle, options: &Options, deadline: &Deadline) -> Result<Self, Error> {
        Ok(Self { unsealed: clausoku_picture::Picture::new(puzzle, options.bind_draft(puzzle)?, deadline)? })
    }

    /// A whole document. Each cell has a square with its name as `data-cell`.
    pub fn to_svg(&self, showing: Showing) -> String {
        let mut bytes = self.unsealed.to_svg(showing, &Seal::Picture.blank()).into_bytes();
        Seal::Picture.close(&mut bytes);
        String::from_utf8(bytes).expect("a seal is ASCII")
    }
}
