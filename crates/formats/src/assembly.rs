//! A puzzle from parts that were made in code, checked as those of a file are.

use clausoku_language::puzzle::{Cell, Clue, Datum, DatumValue, Puzzle, Statement};
use clausoku_language::source::yaml::{Content, Node};
use clausoku_language::source::{Excerpt, Span};
use itertools::Itertools;

use crate::case_file;
use crate::houses::SUDOKU;
use crate::json::clues::grid;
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
    let board = rectangle.map(|Rectangle { rows, columns, symbols }| {
        let listed = Content::List(symbols.iter().map(|symbol| scalar("board", symbol)).collect());
        let symbols = Node { content: listed, span: Span::of_input("board", &format!("{symbols:?}")) };
        (
            "board",
            map([("rows", scalar("board", rows)), ("cols", scalar("board", columns)), ("symbols", symbols)]),
        )
    });
    let givens = scalar("givens", givens.iter().map(|(cell, digit)| format!("{cell}={digit}")).join(" "));
    let header = map(board.into_iter().chain([("givens", givens)]));
    case_file::from_data(&header.span.clone(), header, &grids, clues)
}

fn scalar(part: &str, value: impl ToString) -> Node {
    let text = value.to_string();
    let span = Span::of_input(part, &text);
    Node { content: Content::Scalar(Excerpt { text, span: span.clone() }), span }
}

fn map<'a>(entries: impl IntoIterator<Item = (&'a str, Node)>) -> Node {
    let span = Span::of_input("board", "");
    let entry = |(key, node): (&str, Node)| (Excerpt { text: key.into(), span: span.clone() }, node);
    Node { content: Content::Map(entries.into_iter().map(entry).collect()), span }
}
