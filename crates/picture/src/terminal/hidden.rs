//! The parts of an answer that a grid does not show.

use std::fmt::Write;

use clausoku_language::puzzle::{Answer, Puzzle, Witness};
use clausoku_language::source::printable;

use super::described::describe;
use crate::unknowns::{drawn_partition, value_of};

const MOST_WITNESSES: usize = 12;

/// The declared unknowns and the witnesses of each answer. Empty if there are none.
pub fn hidden_parts(puzzle: &Puzzle, answers: &[Answer]) -> String {
    let mut text = String::new();
    let mut push = |line: String| _ = writeln!(text, "{}", printable(line.trim_end()));
    for (number, answer) in (1..).zip(answers) {
        let which = if answers.len() > 1 { format!("solution {number}, ") } else { String::new() };
        let board = puzzle.board_with_spare_cells().unwrap_or_else(|_| puzzle.board.clone());
        let drawn = drawn_partition(puzzle, answer).map(|(name, _)| name);
        for unknown in &puzzle.unknowns {
            let name = unknown.name.text.as_str();
            let Some(value) = value_of(unknown, answer).filter(|_| drawn != Some(name)) else { continue };
            let mut lines = describe(unknown, value, &board).into_iter();
            let role = if unknown.compared { "" } else { "witness " };
            push(format!("{which}{role}{name} = {}", lines.next().unwrap_or_default()));
            lines.for_each(|line| push(format!("    {line}")));
        }
        let is_declared = |witness: &&Witness| answer.hidden.get(&witness.name) == Some(&witness.value);
        let bound = answer.witnesses.iter().filter(|witness| !is_declared(witness));
        for witness in bound.clone().take(MOST_WITNESSES) {
            push(format!("{which}{}: {} = {}", witness.clue, witness.name, witness.value));
        }
        if let Some(more @ 1..) = bound.count().checked_sub(MOST_WITNESSES) {
            push(format!("{which}and {more} more witnesses, which --json lists"));
        }
    }
    text
}
