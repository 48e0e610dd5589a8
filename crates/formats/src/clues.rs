//! Clues that the readers of several formats make alike.

use clausoku_language::puzzle::{Cell, Datum, DatumValue, ToDatum, Use};
use clausoku_language::source::Span;
use itertools::Itertools;

/// The cells hold only those digits whose bits are set.
pub(crate) fn allowed_digits(cells: &[Cell], bits: u32, span: &Span) -> Use {
    let digits = (0..32_i64).filter(|digit| bits >> digit & 1 == 1).collect_vec();
    Use::new("allowed-digits", span).on(cells).with("digits", digits)
}

/// `counts` are pairs of a count and a digit.
pub(crate) fn look_and_say(cells: &[Cell], counts: impl Iterator<Item = (i64, i64)>, span: &Span) -> Use {
    let record = |(count, digit): (i64, i64)| {
        Datum::record([("digit", digit.to_datum(span)), ("count", count.to_datum(span))], span).value
    };
    Use::new("look-and-say", span).on(cells).with("counts", counts.unique().map(record).collect_vec())
}

/// A relation of `pair` and `negative`.
pub(crate) fn relation(name: &str, value: Option<i64>, span: &Span) -> DatumValue {
    let value = value.map(|value| ("value", value.to_datum(span)));
    Datum::record([("op", name.to_datum(span))].into_iter().chain(value), span).value
}

/// No two cells that share a side, but for the `exempt` pairs, stand in any of the `relations`.
pub(crate) fn negative(relations: &[(&str, i64)], exempt: Vec<Vec<Cell>>, span: &Span) -> Use {
    let relations = relations.iter().map(|&(name, value)| relation(name, Some(value), span));
    let clue = Use::new("negative", span).with("relations", relations.collect_vec());
    if exempt.is_empty() { clue } else { clue.with("except", exempt) }
}
