//! Answers and candidates drawn for a terminal.
//!
//! The text holds ANSI styles, and every line of it ends with a line feed. Each mark is also a
//! character, so nothing is lost when the styles are stripped.

mod borders;
mod described;
mod entry;
mod marks;

use std::collections::BTreeSet;

use anstream::adapter::strip_str;
use clausoku_language::puzzle::{Answer, Cell, Puzzle};
use clausoku_language::source::printable;
use itertools::Itertools;

use self::borders::framed;
pub use self::described::hidden_parts;
use self::entry::{Entry, Widths};
pub use self::marks::pencil_marks;
use super::unknowns;

/// The board with its region borders, filled with `answer`. The `marked` cells stand out.
///
/// A cell for which the answer has no digit shows its given, or a dot. On a board with no
/// regions, the borders are those of the first unknown that is a partition.
pub fn grid(puzzle: &Puzzle, answer: &Answer, marked: &BTreeSet<Cell>) -> String {
    let board = puzzle.board();
    let entries = Entry::by_place(puzzle, answer, marked);
    let widths = Widths::fitting(entries.iter().flatten());
    let found = unknowns::drawn_partition(puzzle, answer);
    let draw = |entry: &Option<Entry>| {
        entry.map_or_else(|| (" ".repeat(widths.total()), false), |entry| (entry.draw(widths), entry.shaded))
    };
    let regions = found.as_ref().map_or(board.regions(), |(_, parts)| parts);
    framed(board, regions, widths.total(), &entries.iter().map(draw).collect_vec())
}

/// One line that explains the marks that [`grid`] draws for these answers. Empty if it draws none.
pub fn legend(puzzle: &Puzzle, answers: &[Answer], marked: &BTreeSet<Cell>) -> String {
    let entries = answers.iter().flat_map(|answer| Entry::by_place(puzzle, answer, marked));
    let entries = entries.flatten().collect_vec();
    // Each mark is shown alone, on the first digit that has it.
    let example = |only: fn(&Entry) -> Entry, meaning: &str| {
        let entry = entries.iter().map(only).find(|entry| *entry != entry.bare())?;
        Some(format!("{} {meaning}", entry.draw(Widths::fitting([&entry])).trim()))
    };
    let partition = answers.iter().find_map(|answer| unknowns::drawn_partition(puzzle, answer));
    let examples = [
        example(|entry| Entry { given: entry.given, ..entry.bare() }, "given"),
        example(|entry| Entry { shaded: entry.shaded, ..entry.bare() }, "shaded"),
        example(|entry| Entry { value: entry.value, ..entry.bare() }, "digit→value"),
        example(|entry| Entry { marked: entry.marked, ..entry.bare() }, "differs"),
        partition.map(|(name, _)| format!("│ border of {}", printable(name))),
    ];
    let line = examples.iter().flatten().join("   ");
    if line.is_empty() { line } else { line + "\n" }
}

/// Two drawings next to each other if that fits in 100 columns, or else one above the other.
pub fn side_by_side(left: &str, right: &str) -> String {
    const COLUMNS: usize = 100;
    const GUTTER: usize = 3;
    let width = |line: &str| strip_str(line).map(|text| text.chars().count()).sum::<usize>();
    let widest = |drawing: &str| drawing.lines().map(width).max().unwrap_or(0);
    let indent = widest(left) + GUTTER;
    if indent + widest(right) > COLUMNS {
        return left.lines().chain([""]).chain(right.lines()).flat_map(|line| [line, "\n"]).collect();
    }
    let join = |(left, right): (&str, &str)| {
        format!("{left}{}{right}", " ".repeat(indent - width(left))).trim_end().to_owned() + "\n"
    };
    left.lines().zip_longest(right.lines()).map(|pair| join(pair.or("", ""))).collect()
}
