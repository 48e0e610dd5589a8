//! A puzzle from parts that were made in code, checked as those of a file are.

use clausoku_language::puzzle::{Cell, Clue, Datum, DatumValue, Puzzle, Statement};
use clausoku_language::source::Span;
use itertools::Itertools;

use crate::case_file;
use crate::houses::SUDOKU;
use crate::json::clues::grid;
use crate::json::object::to_node;
use crate::results::Result;

/// A board that no `sudoku` clue lays out.
#[derive(Clone, Debug)]
pub struct Rectangle {
    pub rows: usize,
    pub columns: usize,
    pub symbols: Vec<i64>,
}

/// Diagnostics call the rectangle `board`, and the givens `givens`.
pub fn assemble(
    rectangle: Option<&Rectangle>,
    givens: &[(Cell, i64)],
    mut clues: Vec<Clue>,
) -> Result<Puzzle> {
    let mut grid_clues = clues
        .iter_mut()
        .filter_map(|clue| match &mut clue.statement {
            Statement::Use(rule) if rule.reference.text == SUDOKU => Some(rule),
            _ => None,
        })
        .collect_vec();
    let (has_several, mut grids) = (grid_clues.len() > 1, Vec::new());
    for rule in &mut grid_clues {
        let fields =
            rule.arguments.drain(..).filter_map(|argument| Some((argument.word, argument.value?))).collect();
        let grid = grid(&Datum { value: DatumValue::Record(fields), span: rule.reference.span.clone() })?;
        rule.arguments.extend(has_several.then(|| grid.as_argument()));
        grids.push(grid);
    }
    let span = Span::of_input("board", "");
    let board = rectangle.map(|Rectangle { rows, columns, symbols }| {
        let listed = symbols.iter().map(|symbol| scalar("board", symbol)).collect();
        let symbols = Datum::list(listed, &Span::of_input("board", &format!("{symbols:?}")));
        let (rows, columns) = (scalar("board", rows), scalar("board", columns));
        ("board", Datum::record([("rows", rows), ("cols", columns), ("symbols", symbols)], &span))
    });
    let givens = scalar("givens", givens.iter().map(|(cell, digit)| format!("{cell}={digit}")).join(" "));
    let header = Datum::record(board.into_iter().chain([("givens", givens)]), &span);
    case_file::from_data(&span, to_node(&header), &grids, clues)
}

fn scalar(part: &str, value: impl ToString) -> Datum {
    let text = value.to_string();
    Datum { span: Span::of_input(part, &text), value: DatumValue::Text(text) }
}
