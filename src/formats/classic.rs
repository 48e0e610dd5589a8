//! Plain 9x9 grids, each on one line or as nine rows.
//!
//! The input is cut into grids by the length of its lines alone, before any cell is read. So a
//! fault spoils only its own grid, and the rows of two grids never make up a third.

use std::iter::Peekable;

use super::houses::{assert_houses, usual_board};
use crate::puzzle::{Board, Given, Puzzle};
use crate::source::{Diagnostic, Span};

const SIDE: u16 = 9;
const ROWS: usize = SIDE as usize;
const CELLS: usize = ROWS * ROWS;

/// Whether one of the first lines is mostly digits and blanks, and at least a row of them.
pub(super) fn recognises(input: &Span) -> bool {
    const LINES_TRIED: usize = 20;
    let contents = input.lines().map(|line| content(&line)).filter(|line| !line.text().is_empty());
    contents.take(LINES_TRIED).any(|line| {
        let cells =
            line.text().chars().filter(|character| matches!(character, '0'..='9' | '.' | '_')).count();
        cells >= ROWS && cells * 2 > width(&line)
    })
}

pub(super) fn read(input: &Span) -> impl Iterator<Item = Result<Puzzle, Diagnostic>> + use<> {
    let mut lines = input.lines().map(|line| content(&line)).peekable();
    let board = usual_board(SIDE);
    std::iter::from_fn(move || {
        let first = lines.find(|line| !line.text().is_empty())?;
        let grid = if is_row(&first) { take_rows(first, &mut lines) } else { Ok(vec![first]) };
        Some(grid.and_then(|grid| puzzle(&board, &grid)))
    })
}

/// A line without its comment and the spaces around it.
fn content(line: &Span) -> Span {
    let text = line.text();
    line.around(text.split_once('#').map_or(text, |(before, _)| before).trim())
}

fn width(line: &Span) -> usize {
    line.text().chars().filter(|character| !character.is_whitespace()).count()
}

/// Whether a line is nearer in length to a row than to a whole grid.
fn is_row(line: &Span) -> bool {
    (1..CELLS / 2).contains(&width(line))
}

/// The rows up to the next blank line, other than one that separates two bands.
fn take_rows(first: Span, lines: &mut Peekable<impl Iterator<Item = Span>>) -> Result<Vec<Span>, Diagnostic> {
    let mut rows = vec![first];
    let mut count = 1;
    loop {
        while matches!(count, 3 | 6) && lines.next_if(|line| line.text().is_empty()).is_some() {}
        let Some(row) = lines.next_if(is_row) else { break };
        count += 1;
        if count <= ROWS {
            rows.push(row);
        }
    }
    if count == 1 || count == ROWS {
        return Ok(rows);
    }
    rows.iter().try_for_each(|row| check_line(row, ROWS))?;
    Err(rows[0]
        .diagnostic(format!("the grid that starts here has {count} rows, not {ROWS}"))
        .with_hint("leave a blank line between two grids"))
}

fn check_line(line: &Span, cells: usize) -> Result<(), Diagnostic> {
    let is_stray = |next: char| !(matches!(next, '0'..='9' | '.' | '_') || next.is_whitespace());
    if let Some(stray) = line.text().matches(is_stray).next() {
        return Err(line
            .around(stray)
            .diagnostic(format!("`{stray}` is not a digit or a blank"))
            .with_hint("write 1 to 9 for a given, and `.`, `0` or `_` for a blank; `#` starts a comment"));
    }
    match width(line) {
        found if found == cells => Ok(()),
        found => Err(line.diagnostic(format!("this line should have {cells} cells, but has {found}"))),
    }
}

/// The puzzle in one line or in nine.
fn puzzle(board: &Board, lines: &[Span]) -> Result<Puzzle, Diagnostic> {
    let span = lines[0].through(&lines[lines.len() - 1]);
    let mut puzzle = Puzzle::blank(board.clone(), span.clone());
    let mut places = board.places();
    for line in lines {
        check_line(line, CELLS / lines.len())?;
        let entries = line.text().char_indices().filter(|(_, character)| !character.is_whitespace());
        for ((at, character), cell) in entries.zip(&mut places) {
            if let Some(digit @ 1..) = character.to_digit(10) {
                puzzle.givens.push(Given { cell, digit: digit.into(), span: line.part(at..at + 1) });
            }
        }
    }
    assert_houses(&mut puzzle, &span);
    Ok(puzzle)
}
