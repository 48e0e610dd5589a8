//! The parts of an answer that a grid does not show, each in the form that is easiest to take in.
//!
//! A value that does not have the form of its declaration is written as a formula would write it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use clausoku_language::puzzle::{
    Answer, Board, Cell, DatumValue, Puzzle, Shape, Unknown, Use, Value, Witness,
};
use clausoku_language::source::printable;
use itertools::{Itertools, chain};

use crate::unknowns::{cells, drawn_partition, groups, is_partition, value_of};

/// More cells than this are drawn, not listed.
const MOST_LISTED: usize = 12;
const CELLS_A_LINE: usize = 16;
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

/// The lines that show an unknown's value. The first goes on from its name.
fn describe(unknown: &Unknown, value: &Value, board: &Board) -> Vec<String> {
    let shown = match &unknown.shape {
        Shape::Structure(rule) if is_partition(rule) => {
            groups(value, board).map(|parts| numbered(&parts, board))
        }
        Shape::Structure(rule) => route(rule, value, board),
        Shape::Typed(_) if unknown.is_map() => map(value, board),
        Shape::Typed(_) => large_set(value, board),
        Shape::Cells { columns, .. } => value
            .items()
            .map(|digits| digits.chunks((*columns).into()).map(|row| row.iter().join(" ")).collect()),
    };
    shown.unwrap_or_else(|| vec![value.to_string()])
}

fn numbered(parts: &[Vec<Cell>], board: &Board) -> Vec<String> {
    let entries =
        (1..).zip(parts).flat_map(|(number, part)| part.iter().map(move |&cell| (cell, format!("{number}"))));
    picture(&entries.collect(), board)
}

fn map(value: &Value, board: &Board) -> Option<Vec<String>> {
    let results = value.items().filter(|results| results.len() == board.every_cell().count())?;
    let entry = |(cell, result): (Cell, &Value)| match result {
        Value::Absent => None,
        Value::Text(text) => Some((cell, text.to_string())),
        _ => Some((cell, result.to_string())),
    };
    Some(picture(&board.every_cell().zip(results).filter_map(entry).collect(), board))
}

fn large_set(value: &Value, board: &Board) -> Option<Vec<String>> {
    let members =
        cells(value, board).filter(|cells| matches!(value, Value::Set(_)) && cells.len() > MOST_LISTED)?;
    Some(picture(&members.into_iter().map(|cell| (cell, "#".into())).collect(), board))
}

/// An empty line, then one for each row, with a dot at each cell that has no entry. Spare cells are listed.
fn picture(entries: &BTreeMap<Cell, String>, board: &Board) -> Vec<String> {
    let width = entries.values().map(|entry| entry.chars().count()).max().unwrap_or(1);
    let draw = |place| {
        let blank = if board.contains(place) { "·" } else { "" };
        format!("{:>width$}", entries.get(&place).map_or(blank, String::as_str))
    };
    let rows = board.places().chunks(board.columns());
    let rows = rows.into_iter().map(|row| row.map(draw).join(" "));
    let spare = entries.iter().filter(|(cell, _)| !board.encloses(**cell));
    chain!([String::new()], rows, spare.map(|(cell, entry)| format!("{cell}: {entry}"))).collect()
}

/// The cells in order, if the steps make one line that never meets itself. A loop ends where it starts.
fn route(structure: &Use, value: &Value, board: &Board) -> Option<Vec<String>> {
    let pairs = groups(value, board)?.into_iter().map(|step| step.into_iter().collect_tuple());
    let steps: Vec<(Cell, Cell)> = pairs.collect::<Option<_>>()?;
    let is_oriented =
        steps.iter().map(|(from, _)| from).all_unique() && steps.iter().map(|(_, to)| to).all_unique();
    let reversed = steps.iter().filter(|_| !is_oriented).map(|&(from, to)| (to, from));
    let mut open: BTreeSet<(Cell, Cell)> = steps.iter().copied().chain(reversed).collect();

    let visits = steps.iter().flat_map(|&(from, to)| [from, to]).counts();
    let named = |word: &str| {
        structure.arguments.iter().find_map(|argument| match argument.value.as_ref()?.value {
            DatumValue::Cell(cell) if argument.word.text == word => Some(cell),
            _ => None,
        })
    };
    let starts = open.iter().map(|&(from, _)| from);
    let start = starts.min_by_key(|&cell| (visits[&cell], Some(cell) != named("from")))?;
    let mut order = vec![start];
    while let Some(&(from, to)) = open.range((*order.last()?, Cell::new(0, 0))..).next()
        && order.last() == Some(&from)
    {
        open.remove(&(from, to));
        open.remove(&(to, from));
        order.push(to);
    }
    if start != *order.last()? && (named("from") == order.last().copied() || named("to") == Some(start)) {
        order.reverse();
    }
    let is_simple = order.len() == steps.len() + 1 && visits.values().all(|&count| count <= 2);
    is_simple.then(|| order.chunks(CELLS_A_LINE).map(|line| line.iter().join(" ")).collect())
}
