//! A puzzle's clues and givens as things to name, leave out, add and compare.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::board::Cell;
use super::clue::{BLANK, Clue, Datum, DatumValue, Statement, blanks_in};
use super::instance::{Given, Puzzle};
use crate::source::{Diagnostic, Span};

/// A given or a clue, by its index in the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Clue(usize),
    Given(usize),
}

/// A clue, a given or an entry of an answer, in the setter's terms.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Mention {
    /// The setter's label for a clue, or else its kind; or `given r1c1`.
    pub label: String,
    /// The cells that its arguments name.
    pub cells: Vec<Cell>,
    /// What there is to say of it, pointing at where it is written.
    #[serde(flatten)]
    pub diagnostic: Diagnostic,
}

impl Clue {
    pub fn name(&self) -> &str {
        self.label.as_ref().map_or(self.statement.kind(), |label| &label.text)
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.statement.data().filter_map(Datum::cell).unique().collect()
    }

    /// Where it has a `?`.
    pub fn blanks(&self) -> impl Iterator<Item = Span> {
        self.statement.formulas().into_iter().flat_map(|formula| {
            blanks_in(&formula.text).map(|offset| {
                let start = formula.written_offsets()[offset];
                Some(start..start + 1)
                    .filter(|_| formula.span.text()[start..].starts_with(BLANK))
                    .map_or_else(|| formula.span.clone(), |written| formula.span.part(written))
            })
        })
    }

    fn uses(&self, kind: &str) -> bool {
        let names = |datum: &Datum| matches!(&datum.value, DatumValue::Text(text) if text == kind);
        self.statement.kind() == kind || self.statement.data().any(names)
    }
}

impl Puzzle {
    /// Whether some clue has `?` for a number. Only `fill_blanks` takes such a puzzle.
    pub fn has_blanks(&self) -> bool {
        self.clues.iter().any(|clue| clue.blanks().next().is_some())
    }

    /// The cells that a clue names: in its arguments, in its formulas, and in the clues and `let` lines that those name.
    pub fn cells_named_by(&self, clue: &Clue) -> Vec<Cell> {
        let (mut cells, mut texts, mut seen) = (clue.cells(), clue.statement.formulas(), Vec::new());
        while let Some(formula) = texts.pop() {
            let is_gap = |sign: char| !sign.is_alphanumeric() && sign != '_';
            for (before, after) in formula.text.split("..").tuple_windows() {
                let ends = [before.trim_end().rsplit(is_gap).next(), after.trim_start().split(is_gap).next()];
                if let [Some(from), Some(to)] = ends.map(|end| Cell::parse(end?)) {
                    cells.extend(self.board.run(from, to).unwrap_or_default());
                }
            }
            for word in formula.text.split(is_gap) {
                if word.is_empty() || seen.contains(&word) {
                    continue;
                }
                seen.push(word);
                cells.extend(Cell::parse(word));
                texts.extend(
                    self.definitions.iter().filter(|line| line.text.split(is_gap).next() == Some(word)),
                );
                for named in self
                    .clues
                    .iter()
                    .filter(|other| other.label.as_ref().is_some_and(|label| label.text == word))
                {
                    cells.extend(named.cells());
                    texts.extend(named.statement.formulas());
                }
            }
        }
        cells.into_iter().unique().collect()
    }

    /// Each clue, with the place where it is written.
    pub fn clue_mentions(&self) -> Vec<Mention> {
        (0..self.clues.len()).map(|index| self.mention(Part::Clue(index))).collect()
    }

    /// Each given, with the place where it is written.
    pub fn given_mentions(&self) -> Vec<Mention> {
        (0..self.givens.len()).map(|index| self.mention(Part::Given(index))).collect()
    }

    /// The clues that are asserted, and then the givens.
    pub fn parts(&self) -> impl Iterator<Item = Part> {
        let clues = self.clues.iter().positions(|clue| clue.asserted);
        clues.map(Part::Clue).chain((0..self.givens.len()).map(Part::Given))
    }

    pub fn mention(&self, part: Part) -> Mention {
        match part {
            Part::Clue(index) => {
                let clue = &self.clues[index];
                let diagnostic = clue.span.diagnostic(format!("`{}`", clue.name()));
                Mention { label: clue.name().into(), cells: clue.cells(), diagnostic }
            }
            Part::Given(index) => {
                let Given { cell, digit, span } = &self.givens[index];
                let diagnostic = span.diagnostic(format!("the given {digit} at {cell}"));
                Mention { label: format!("given {cell}"), cells: vec![*cell], diagnostic }
            }
        }
    }

    /// As if these had never been written, nor the custom kinds that only they use.
    pub fn without(&self, dropped: &[Part]) -> Self {
        fn kept<T: Clone>(all: &[T], dropped: &[Part], part: fn(usize) -> Part) -> Vec<T> {
            (0..all.len()).filter(|&i| !dropped.contains(&part(i))).map(|i| all[i].clone()).collect()
        }
        let (clues, givens) =
            (kept(&self.clues, dropped, Part::Clue), kept(&self.givens, dropped, Part::Given));
        let mut puzzle = Self { clues, givens, ..self.clone() };
        let is_used = |name: &str| puzzle.clues.iter().any(|clue| clue.uses(name));
        puzzle.custom_kinds.retain(|kind| kind.names.iter().any(|name| is_used(&name.text)));
        puzzle
    }

    /// With givens in cells that had none.
    pub fn with_more_givens(&self, givens: impl IntoIterator<Item = (Cell, i64)>) -> Self {
        let (mut puzzle, span) = (self.clone(), self.span.first_line());
        let given = |(cell, digit)| Given { cell, digit, span: span.clone() };
        puzzle.givens.extend(givens.into_iter().map(given));
        puzzle.givens.sort_by_key(|given| given.cell);
        puzzle
    }

    /// True only if the two differ in nothing but their givens and their prose. It looks no further
    /// than plain clues, and says false of any others.
    pub fn has_rules_of(&self, other: &Self) -> bool {
        let is_plain = |puzzle: &Self| {
            puzzle.unknowns.is_empty()
                && puzzle.definitions.is_empty()
                && puzzle.value_line.is_none()
                && puzzle.custom_kinds.is_empty()
                && puzzle.unread.is_empty()
        };
        is_plain(self)
            && is_plain(other)
            && (&self.board, self.channel) == (&other.board, other.channel)
            && pairwise(&self.clues, &other.clues, are_same_clue)
    }
}

fn pairwise<T>(a: &[T], b: &[T], agree: impl Fn(&T, &T) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| agree(a, b))
}

fn are_same_clue(a: &Clue, b: &Clue) -> bool {
    let is_plain = |clue: &Clue| clue.asserted && clue.label.is_none() && clue.drawings.is_empty();
    let (Statement::Use(first), Statement::Use(second)) = (&a.statement, &b.statement) else { return false };
    is_plain(a)
        && is_plain(b)
        && first.reference.text == second.reference.text
        && (first.channel.is_none() && second.channel.is_none())
        && pairwise(first.cells.as_slice(), second.cells.as_slice(), are_same_datum)
        && pairwise(&first.arguments, &second.arguments, |a, b| {
            a.word.text == b.word.text && pairwise(a.value.as_slice(), b.value.as_slice(), are_same_datum)
        })
}

fn are_same_datum(a: &Datum, b: &Datum) -> bool {
    match (&a.value, &b.value) {
        (DatumValue::Bool(a), DatumValue::Bool(b)) => a == b,
        (DatumValue::Number(a), DatumValue::Number(b)) => a == b,
        (DatumValue::Text(a), DatumValue::Text(b)) => a == b,
        (DatumValue::Cell(a), DatumValue::Cell(b)) => a == b,
        (DatumValue::List(ours), DatumValue::List(theirs)) => {
            a.is_path() == b.is_path() && pairwise(ours, theirs, are_same_datum)
        }
        _ => false,
    }
}
