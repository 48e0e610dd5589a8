//! Turns a puzzle into a [`Theory`]: first what it declares, and then its clues.

use itertools::Itertools;

use super::builder::Builder;
use super::catalogue::Catalogue;
use super::prelude::PRELUDE;
use super::theory::Theory;
use crate::formula::Scope;
use crate::puzzle::{Puzzle, Value};
use crate::source::Result;

impl Theory {
    pub fn bind(puzzle: &Puzzle, catalogue: &Catalogue, integer_bound: Option<i64>) -> Result<Self> {
        let board = puzzle.board_with_spare_cells()?;
        let copy = (!board.spare.is_empty()).then(|| board.clone());
        let mut scope = Scope::new(&PRELUDE);
        scope.board = Some(copy.as_ref().unwrap_or(&puzzle.board));
        let defined: Vec<_> = puzzle.definitions.iter().map(|line| scope.define(line)).try_collect()?;
        let theory = Self {
            board,
            given_cells: Value::set(puzzle.givens.iter().map(|given| Value::Cell(given.cell))),
            unknowns: vec![],
            spare_unknowns: vec![],
            rules: Vec::with_capacity(puzzle.clues.len()),
            clues: Vec::with_capacity(puzzle.clues.len()),
            usages: Vec::with_capacity(puzzle.clues.len()),
            embedded: vec![],
            drawings: vec![],
            values: None,
            needs: vec![],
            shaded: vec![],
            integer_bound,
            warnings: vec![],
        };
        let mut builder = Builder::new(puzzle, catalogue, theory);
        puzzle.unknowns.iter().try_for_each(|unknown| builder.declare(unknown, &mut scope))?;
        let structures = builder.theory.rules.len();
        builder.define_custom_kinds(&scope)?;
        builder.has_values |= puzzle.clues.iter().any(|clue| builder.defines_values(clue, &scope));
        for (index, clue) in puzzle.clues.iter().enumerate().filter(|(_, clue)| !clue.asserted) {
            builder.define_maybe(index, clue, &mut scope)?;
        }
        puzzle.value_line.iter().try_for_each(|line| builder.define_values(line, &scope))?;
        for (index, clue) in puzzle.clues.iter().enumerate().filter(|(_, clue)| clue.asserted) {
            builder.assert(index, clue, &scope)?;
        }
        for (index, clue) in puzzle.clues.iter().enumerate() {
            clue.drawings.iter().try_for_each(|drawing| builder.draw(index, drawing, &scope))?;
        }
        builder.number_routes(structures)?;
        builder.finish(&scope, &defined)
    }
}
