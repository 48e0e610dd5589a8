//! Answers, as a person types them and as JSON.

mod json;
mod typed;

use clausoku_language::puzzle::{Answer, Board};
use clausoku_language::source::Span;

use self::typed::Marks;
use crate::decode::{Decoder, limit_document};
use crate::results::{Result, ensure};
use crate::typography::straightened;
pub use json::{Solution, value_to_json};

/// Reads an answer for `board`: rows of digits or `r1c1=5` items, perhaps followed by `shading` and
/// `values` sections, or JSON. Diagnostics call the input `name`.
///
/// The answer has no witnesses, and may leave cells empty.
///
/// # Errors
///
/// If the input is malformed, has no entry or does not fit the board.
pub fn read_answer(name: &str, bytes: &[u8], board: &Board) -> Result<Answer> {
    let input = decoded(name, bytes)?;
    let answer =
        if input.text().starts_with('{') { json::read(&input, board) } else { typed::read(&input, board) }?;
    ensure!(answer != Answer::default(), input.first_line(), "this answer has no entries");
    Ok(answer)
}

/// Reads a solver's state: an answer in which a cell may have its candidates, as `124` or `1,2,14`, in place of a digit.
///
/// # Errors
///
/// As [`read_answer`].
pub fn read_state(name: &str, bytes: &[u8], board: &Board) -> Result<(Answer, Marks)> {
    match read_answer(name, bytes, board) {
        Ok(answer) => Ok((answer, Marks::new())),
        Err(fault) => typed::read_marked(&decoded(name, bytes)?, board)?.ok_or(fault),
    }
}

fn decoded(name: &str, bytes: &[u8]) -> Result<Span> {
    let input = Decoder::new(name, bytes).into_whole()?;
    limit_document(&input, "an answer")?;
    Ok(straightened(&input).trimmed())
}
