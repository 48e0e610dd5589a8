//! Answers and candidates drawn for a terminal.
//!
//! The text holds ANSI styles, and every line of it ends with a line feed. Each mark is also a
//! character, so nothing is lost when the styles are stripped.

mod borders;
mod described;
mod entry;
mod hidden;
mod marks;

use std::collections::BTreeSet;

use anstream::adapter::strip_str;
use clausoku_language::puzzle::{Answer, Board, Cell, Puzzle};
use clausoku_language::source::printable;
use itertools::Itertools;

use self::borders::Borders;
use self::entry::{Entry, Widths};
pub use self::hidden::hidden_parts;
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

/// The borders of `regions` around a text of one `width` for each place, with whether that is shaded.
fn framed(board: &Board, regions: &[Vec<Cell>], width: usize, places: &[(String, bool)]) -> String {
    let borders = Borders::of(board, regions);

    // A gap between cells that holds no border is shaded if all the cells around it are.
    let gap = |rows: &[usize], columns: &[usize], width| {
        let is_shaded = |(&row, &column): (&usize, &usize)| {
            let entry =
                (row < board.rows() && column < board.columns()).then(|| row * board.columns() + column);
            entry.is_some_and(|index| places[index].1)
        };
        entry::padding(rows.iter().cartesian_product(columns).all(is_shaded), width)
    };
    let around = |edge: usize| [edge.wrapping_sub(1), edge];

    let mut text = String::new();
    let mut push_line = |edge: &dyn Fn(usize) -> String, place: &dyn Fn(usize) -> String| {
        let pieces = (0..=board.columns()).flat_map(|column| {
            let edge = borders.runs_left_of(column).then(|| edge(column));
            edge.into_iter().chain((column < board.columns()).then(|| place(column)))
        });
        text.push_str(pieces.collect::<String>().trim_end());
        text.push('\n');
    };
    for row in 0..=board.rows() {
        if borders.runs_above(row) {
            let corner = |column| match borders.corner(row, column) {
                Some(junction) => junction.into(),
                None => gap(&around(row), &around(column), 1),
            };
            let top = |column| {
                if borders.above(row, column) {
                    "─".repeat(width)
                } else {
                    gap(&around(row), &[column], width)
                }
            };
            push_line(&corner, &top);
        }
        if row < board.rows() {
            let side = |column| {
                if borders.left_of(row, column) { "│".into() } else { gap(&[row], &around(column), 1) }
            };
            let place = |column: usize| places[row * board.columns() + column].0.clone();
            push_line(&side, &place);
        }
    }
    text
}

/// One line that explains the marks that [`grid`] draws for these answers. Empty if it draws none.
pub fn legend(puzzle: &Puzzle, answers: &[Answer], marked: &BTreeSet<Cell>) -> String {
    let entries = answers.iter().flat_map(|answer| Entry::by_place(puzzle, answer, marked)).flatten();
    let entries: Vec<Entry> = entries.collect();
    let example = |used: fn(&Entry) -> bool, only: fn(&Entry) -> Entry, meaning: &str| {
        let entry = only(entries.iter().find(|entry| used(entry))?);
        Some(format!("{} {meaning}", entry.draw(Widths::fitting([&entry])).trim()))
    };
    let partition = answers.iter().find_map(|answer| unknowns::drawn_partition(puzzle, answer));
    let examples = [
        example(|entry| entry.given, |entry| Entry { given: true, ..entry.bare() }, "given"),
        example(|entry| entry.shaded, |entry| Entry { shaded: true, ..entry.bare() }, "shaded"),
        example(
            |entry| entry.value.is_some(),
            |entry| Entry { value: entry.value, ..entry.bare() },
            "digit→value",
        ),
        example(|entry| entry.marked, |entry| Entry { marked: true, ..entry.bare() }, "differs"),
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
