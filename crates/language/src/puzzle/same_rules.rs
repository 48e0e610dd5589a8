//! Whether two puzzles have the same rules, wherever those were written.

use super::clue::{Clue, Datum, DatumValue, Statement};
use super::instance::Puzzle;

impl Puzzle {
    /// True only if the two differ in nothing but their givens and their prose. It looks no further
    /// than plain clues, and says false of any others.
    pub fn has_rules_of(&self, other: &Self) -> bool {
        let is_plain = |puzzle: &Self| {
            puzzle.unknowns.is_empty()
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
    let is_plain = |clue: &Clue| clue.asserted && clue.label.is_none();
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
