//! The parts of an answer that a grid does not show.

use std::fmt::Write;

use super::unknowns::{describe, drawn_partition};
use crate::puzzle::{Answer, Puzzle};
use crate::source::printable;

const MOST_WITNESSES: usize = 12;

/// The declared unknowns and the witnesses of each answer. Empty if there are none.
pub fn hidden_parts(puzzle: &Puzzle, answers: &[Answer]) -> String {
    let mut text = String::new();
    let mut push = |line: String| _ = writeln!(text, "{}", printable(line.trim_end()));
    for (number, answer) in (1..).zip(answers) {
        let which = if answers.len() > 1 { format!("solution {number}, ") } else { String::new() };
        let drawn = drawn_partition(puzzle, answer).map(|(name, _)| name);
        for unknown in &puzzle.unknowns {
            let name = unknown.name.text.as_str();
            let Some(value) = answer.unknowns.get(name).filter(|_| drawn != Some(name)) else { continue };
            let mut lines = describe(unknown, value, puzzle.board()).into_iter();
            push(format!("{which}{name} = {}", lines.next().unwrap_or_default()));
            lines.for_each(|line| push(format!("    {line}")));
        }
        for witness in answer.witnesses.iter().take(MOST_WITNESSES) {
            push(format!("{which}{}: {} = {}", witness.clue, witness.name, witness.value));
        }
        if let Some(more @ 1..) = answer.witnesses.len().checked_sub(MOST_WITNESSES) {
            push(format!("{which}and {more} more witnesses, which --json lists"));
        }
    }
    text
}
