//! A solver's state: an unfinished answer, in which a cell may have pencil marks in place of a digit.

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Answer, Board, Cell};
use itertools::{Either, Itertools};

use super::{BLANK, Entries, UNDECIDED, by_cell, decoded, read_answer, sections, with_shading_and_values};
use crate::digits::parse_symbol;
use crate::results::Result;

/// Reads what [`read_answer`] does, or else a grid with each cell's candidates as one word: `124`, or `1,2,14` where
/// symbols are wide. With the answer come the candidates of the cells that have several.
///
/// # Errors
///
/// If it is neither. The diagnostic is for a grid of candidates only if the words fit the board.
pub fn read_state(name: &str, bytes: &[u8], board: &Board) -> Result<(Answer, BTreeMap<Cell, Vec<i64>>)> {
    let fault = match read_answer(name, bytes, board) {
        Ok(answer) => return Ok((answer, BTreeMap::new())),
        Err(fault) => fault,
    };
    let Ok([Some(digits), shading, values]) = sections(&decoded(name, bytes)?) else { return Err(fault) };
    let words = by_cell(&digits, board, Entries::Lists, |word| Ok(Some(word.clone()))).map_err(|_| fault)?;
    let is_narrow = board.symbols.iter().all(|symbol| (0..=9).contains(symbol));
    let (mut answer, mut marks) = (Answer::default(), BTreeMap::new());
    for (cell, word) in words.into_iter().filter(|(_, word)| ![BLANK, UNDECIDED].contains(&word.text())) {
        let listed = word.text().split(',').flat_map(|part| match is_narrow {
            true => Either::Left(part.split_inclusive(|_| true)),
            false => Either::Right([part].into_iter()),
        });
        let digits: Vec<_> = listed.map(|digit| parse_symbol(board, &word, digit)).try_collect()?;
        match digits[..] {
            [only] => _ = answer.digits.insert(cell, only),
            _ => _ = marks.insert(cell, digits),
        }
    }
    Ok((with_shading_and_values(answer, board, shading, values)?, marks))
}
