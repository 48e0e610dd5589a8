//! From a puzzle to a link that SudokuPad opens and the f-puzzles reader reads.
//!
//! The link has exactly the solutions of the puzzle. Whatever f-puzzles cannot say is refused.

mod clue;
mod document;
mod edges;
mod finish;
mod kinds;
mod lines;

use clausoku_language::puzzle::{Puzzle, Unknown};

use self::clue::{Clue, refusal};
use self::document::Document;
use crate::packing::compress;
use crate::results::Result;
use crate::writing::check_arguments;

/// The link, or a refusal that points at the first thing that f-puzzles cannot express.
pub(crate) fn write(puzzle: &Puzzle) -> Result<String> {
    puzzle.check_whole()?;
    check_declarations(puzzle)?;
    let mut clues: Vec<Clue> = puzzle.clues.iter().map(Clue::new).collect::<Result<_>>()?;
    check_arguments(puzzle)?;
    // These may stand at either end of their cells, so they choose after the other outside clues.
    clues.sort_by_key(|clue| matches!(clue.kind.as_str(), "sandwich" | "little-killer"));
    let mut document = Document::new(puzzle);
    for mut clue in clues {
        document.add(&mut clue)?;
        clue.check_rest(puzzle)?;
    }
    Ok(format!("https://sudokupad.app/fpuzzles{}", compress(&document.finish()?)))
}

fn check_declarations(puzzle: &Puzzle) -> Result<()> {
    let board = &puzzle.board;
    if !board.is_full_square() || !board.symbols.iter().copied().eq(1..=board.rows.into()) {
        let what = "this board: it has only one full square grid, with the digits from 1 to its size";
        return Err(refusal(&puzzle.span.first_line(), what));
    }
    let unknown =
        |Unknown { name, span, .. }: &Unknown| refusal(span, &format!("the unknown `{}`", name.text));
    let values = puzzle.value_line.iter().map(|line| refusal(&line.span, "a `value` line"));
    let names = puzzle.custom_kinds.iter().map(|kind| &kind.names[0]);
    let kinds = names.map(|name| refusal(&name.span, &format!("the custom rule `{}`", name.text)));
    let definitions = puzzle.definitions.iter().map(|line| refusal(&line.span, "a `let` line"));
    let drawings = puzzle.clues.iter().flat_map(|clue| &clue.drawings);
    let drawings = drawings.map(|drawing| refusal(&drawing.reference.span, "a `draw` line"));
    puzzle
        .unknowns
        .iter()
        .map(unknown)
        .chain(values)
        .chain(kinds)
        .chain(definitions)
        .chain(drawings)
        .next()
        .map_or(Ok(()), Err)
}
