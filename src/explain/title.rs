//! What a sentence calls a clue: the setter's label, where it is, and its numbers.

use clausoku_language::puzzle::{Clue, Datum, DatumValue, Statement};
use clausoku_language::source::Span;
use itertools::Itertools;

const LONGEST_QUOTE: usize = 90;

/// A statement itself if it is short, or else its line.
pub(super) fn quoted(span: &Span) -> String {
    match span.text().split_whitespace().join(" ") {
        short if short.chars().count() <= LONGEST_QUOTE => format!("\"{short}\""),
        _ => format!("the rule on line {}", span.source().line_of(span.range().start)),
    }
}

/// As in `cage r1c1-r1c2 (total 4)`.
pub(super) fn title(clue: &Clue) -> String {
    let Some(written) = clue.statement.inner_use() else {
        return clue
            .label
            .as_ref()
            .map_or_else(|| quoted(&clue.span), |label| format!("the rule \"{}\"", label.text));
    };
    let place = match written.cells.as_ref().and_then(Datum::cells).unwrap_or_default()[..] {
        [first, _, _, _, .., last] => format!(" from {first} to {last}"),
        ref few => few
            .iter()
            .enumerate()
            .map(|(index, cell)| format!("{}{cell}", if index == 0 { ' ' } else { '-' }))
            .join(""),
    };
    let details = written.arguments.iter().filter_map(|argument| match &argument.value {
        None => Some(argument.word.text.clone()),
        Some(value) => Some(format!("{} {}", argument.word.text, brief(value)?)),
    });
    let negation = matches!(clue.statement, Statement::Not(_)).then(|| "negated".into());
    let details = negation.into_iter().chain(details).join(", ");
    format!("{}{place}{}", clue.name(), if details.is_empty() { details } else { format!(" ({details})") })
}

fn brief(datum: &Datum) -> Option<String> {
    match &datum.value {
        DatumValue::Number(number) => Some(number.to_string()),
        DatumValue::Cell(cell) => Some(cell.to_string()),
        DatumValue::Text(text) if text.len() < 16 => Some(text.clone()),
        DatumValue::List(items)
            if (1..=4).contains(&items.len()) && items.iter().all(|item| item.items().is_none()) =>
        {
            Some(items.iter().map(brief).collect::<Option<Vec<_>>>()?.join(" "))
        }
        DatumValue::Record(fields) if fields.len() <= 2 => {
            Some(fields.iter().map(|(_, field)| brief(field)).collect::<Option<Vec<_>>>()?.join(" "))
        }
        _ => None,
    }
}
