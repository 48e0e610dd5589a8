//! One puzzle, as it was read.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::answer::Answer;
use super::board::{Block, Board, Cell};
use super::clue::{Channel, Clue, Shape, Unknown, ValueLine};
use super::definition::KindDefinition;
use super::fog::Fog;
use super::format::Format;
use crate::source::{Diagnostic, Excerpt, Result, Span};

/// A board, its givens and its clues.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub title: Option<String>,
    pub setter: Option<String>,
    /// The rules in the setter's words. They are for players, and bear on no result.
    pub prose: Option<String>,
    pub board: Board,
    /// At most one a cell, each on the board and each a symbol of it.
    pub givens: Vec<Given>,
    pub clues: Vec<Clue>,
    pub unknowns: Vec<Unknown>,
    /// What follows the word on each `let` line.
    pub definitions: Vec<Excerpt>,
    pub value_line: Option<ValueLine>,
    /// What a clue reads where its kind reads digits and it does not say, if the header says.
    pub channel: Option<Channel>,
    /// The kinds that the puzzle defines for itself.
    pub custom_kinds: Vec<KindDefinition>,
    /// Whatever the input held that may be a rule and was not read.
    pub warnings: Vec<Diagnostic>,
    /// The rules in the input that could not be read. While there are any, the puzzle is refused.
    pub unread: Vec<Diagnostic>,
    /// Whether there were any, and they have become warnings.
    pub ignores_unread: bool,
    /// The digits that the input stores as its solution, if any. They are never clues.
    pub stored_solution: Option<BTreeMap<Cell, i64>>,
    /// The fog, or the reason that it could not be read. That matters only to an explanation under it.
    pub fog: Option<Result<Fog>>,
    /// Absent until a reader hands the puzzle over.
    pub format: Option<Format>,
    /// All the text that the puzzle was read from.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Given {
    pub cell: Cell,
    pub digit: i64,
    pub span: Span,
}

impl Puzzle {
    /// The board, with a block for each unknown that is made of cells.
    pub fn board_with_spare_cells(&self) -> Result<Board> {
        let mut board = self.board.clone();
        for unknown in &self.unknowns {
            let Unknown { shape: Shape::Cells { corner, rows, columns }, ref span, .. } = *unknown else {
                continue;
            };
            let longest = usize::from(Board::LONGEST_SIDE);
            if corner.row() + usize::from(rows) > longest || corner.column() + usize::from(columns) > longest
            {
                let message = format!("spare cells must lie within {longest} rows and columns");
                return Err(span.diagnostic(message));
            }
            let block = Block { corner, rows, columns };
            if let Some(taken) = block.cells().find(|&cell| board.encloses(cell) || board.has_digit(cell)) {
                let hint = "put spare cells outside the board's rectangle, and clear of each other";
                return Err(span.diagnostic(format!("{taken} is taken")).with_hint(hint));
            }
            board.spare.push(block);
        }
        Ok(board)
    }

    /// A puzzle with no givens and no clues.
    pub fn blank(board: Board, span: Span) -> Self {
        Self {
            title: None,
            setter: None,
            prose: None,
            board,
            givens: vec![],
            clues: vec![],
            unknowns: vec![],
            definitions: vec![],
            value_line: None,
            channel: None,
            custom_kinds: vec![],
            warnings: vec![],
            unread: vec![],
            ignores_unread: false,
            stored_solution: None,
            fog: None,
            format: None,
            span,
        }
    }

    /// The title, exactly as the setter wrote it.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The setter's name, exactly as written.
    pub fn setter(&self) -> Option<&str> {
        self.setter.as_deref()
    }

    /// The cells, symbols and regions.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The solution that came with the puzzle. It is never taken for a clue.
    pub fn stored_solution(&self) -> Option<Answer> {
        Some(Answer { digits: self.stored_solution.clone()?, ..Answer::default() })
    }

    /// Lets the puzzle be used without the rules that could not be read, such as scripts.
    /// Each becomes a warning.
    pub fn ignore_unknown(&mut self) {
        self.ignores_unread |= !self.unread.is_empty();
        self.warnings.append(&mut self.unread);
    }

    /// Fails if the input holds a rule that was not read.
    pub fn check_whole(&self) -> Result<()> {
        let hint = "--ignore-unknown goes on without it, and the result is then about fewer rules";
        self.unread.first().map_or(Ok(()), |unread| Err(unread.clone().with_hint(hint)))
    }

    /// The digits that the setter placed.
    pub fn givens(&self) -> impl Iterator<Item = (Cell, i64)> {
        self.givens.iter().map(|given| (given.cell, given.digit))
    }

    /// The format that the puzzle was read as.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// Whatever the input held that may be a rule and was not read, whether or not it stops a query.
    pub fn omissions(&self) -> impl Iterator<Item = &Diagnostic> {
        self.unread.iter().chain(&self.warnings)
    }

    /// The size and the clues by kind, as in `9x9: sudoku, 12 cage, 3 thermo, 4 givens`, and the
    /// boxes of a classic grid. It may hold any character that the input does.
    pub fn summary(&self) -> String {
        let mut counts = IndexMap::<&str, usize, FxBuildHasher>::default();
        let unknowns = self.unknowns.iter().map(|_| "unknown");
        for kind in self.clues.iter().map(|clue| clue.statement.kind()).chain(unknowns) {
            *counts.entry(kind).or_default() += 1;
        }
        let counted =
            |(kind, count): (&str, usize)| if count == 1 { kind.into() } else { format!("{count} {kind}") };
        let mut parts = counts.into_iter().map(counted).collect_vec();
        parts.push(format!("{} given{}", self.givens.len(), if self.givens.len() == 1 { "" } else { "s" }));
        if self.format.is_some_and(Format::is_classic) {
            let corner = self.board.regions.first().and_then(|first| first.last());
            let shape = corner.map(|corner| format!("boxes {}x{}", corner.row() + 1, corner.column() + 1));
            parts.insert(1, shape.unwrap_or_else(|| "boxes none".into()));
        }
        format!("{}x{}: {}", self.board.rows, self.board.columns, parts.join(", "))
    }
}
