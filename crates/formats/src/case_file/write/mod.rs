//! Any puzzle as a short case file that reads back with the same clues in the same order.
//!
//! Comments and prose are not kept. The file is bare lines, unless custom kinds need a fence.

mod header;
mod lines;
pub(crate) mod outline;
pub(crate) mod text;

use clausoku_language::puzzle::Puzzle;
use itertools::Itertools;

use self::outline::Outline;
use crate::results::Result;

pub(crate) fn write(puzzle: &Puzzle) -> Result<String> {
    let outline = Outline::of(puzzle)?;
    let (grids, others) =
        outline.clues.split_at(outline.clues.iter().take_while(|clue| clue.grid.is_some()).count());
    let lines: Vec<String> = (grids.iter().map(lines::clue))
        .chain(puzzle.unknowns.iter().map(lines::unknown))
        .chain(puzzle.value_line.iter().map(lines::value))
        .chain(others.iter().map(lines::clue))
        .chain(lines::givens(puzzle).map(Ok))
        .try_collect()?;
    let (header, rules) =
        (header::header(puzzle, &outline), lines.iter().flat_map(|line| [line, "\n"]).join(""));
    Ok(match &outline.custom_kinds[..] {
        [] => header + &rules,
        kinds => {
            format!("{header}\n```rules\n{rules}```\n\n```custom-rules\n{}```\n", header::custom_kinds(kinds))
        }
    })
}
