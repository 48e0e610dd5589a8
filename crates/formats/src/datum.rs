//! The values of rule lines: exact numbers, strings, bare cells and paths, formulas in round brackets,
//! and lists and records of these.

use clausoku_language::puzzle::{Board, Cell, Datum, DatumValue, Number};
use clausoku_language::source::{Excerpt, Span};
use rustc_hash::FxHashSet;

use crate::digits::{off_board, parse_cell};
use crate::results::{Result, ensure};
use crate::scanner::{Scanner, nesting, string_length, without_comments};

pub(super) const DEEPEST_NESTING: usize = 64;

/// A run stands for up to a hundred cells, so the length of a text does not bound them.
const MOST_RUNS: usize = 20_000;

/// Fails if `document` has too many runs such as `r1c1..r1c9` to write them all out.
pub(super) fn limit_runs(document: &Span) -> Result<()> {
    let text = document.text();
    let mut runs = text.match_indices("..").filter(|&(at, _)| text[at + 2..].starts_with(['r', 'R']));
    runs.nth(MOST_RUNS).map_or(Ok(()), |(_, dots)| {
        Err(document.around(dots).diagnostic(format!("a file may hold at most {MOST_RUNS} runs of cells")))
    })
}

/// Whether a value comes next, as opposed to a name or nothing.
pub(super) fn comes_next(scanner: &Scanner) -> bool {
    let starts_value = |first: char| first.is_ascii_digit() || "([{\"+-.?".contains(first);
    scanner.peek().is_some_and(starts_value)
        || cell_comes_next(scanner)
        || matches!(scanner.peek_word(), "true" | "false" | "null")
}

/// Whether what comes next is meant as a cell, well written or not.
pub(super) fn cell_comes_next(scanner: &Scanner) -> bool {
    matches!(scanner.rest().as_bytes(), [b'r' | b'R', b'0'..=b'9', ..])
        && scanner.peek_word().contains(['c', 'C'])
}

/// Reads one value. Bare cells are joined by `-` or `..`, and outside brackets also by `,`.
pub(super) fn read(scanner: &mut Scanner) -> Result<Datum> {
    value(scanner, 0)
}

/// Reads cells joined by `-`, `..` or `,` as a list, even if there is only one.
pub(super) fn read_cells(scanner: &mut Scanner) -> Result<Datum> {
    let start = scanner.position();
    Ok(Datum { value: DatumValue::List(path(scanner, true)?), span: scanner.since(start) })
}

/// Reads the quoted string that comes next.
pub(super) fn read_string(scanner: &mut Scanner) -> Result<Excerpt> {
    let Some(length) = string_length(scanner.rest()) else {
        let error = scanner.take_word().diagnostic("this string is never closed");
        return Err(error.with_hint("end it with `\"`"));
    };
    let span = scanner.take(length);
    let Ok(text) = serde_json::from_str(span.text()) else {
        let error = span.diagnostic("this string holds a control character or a bad escape");
        return Err(error.with_hint("write a backslash as `\\\\` and a tab as `\\t`"));
    };
    Ok(Excerpt { text, span })
}

pub(super) fn parse_number(written: &Span, text: &str) -> Result<Number> {
    Number::parse(text).ok_or_else(|| {
        written.diagnostic(format!("`{text}` cannot be read as an exact number")).with_hint(
            "write one such as `3`, `-0.5` or `1/3`, of at most 18 digits, or a formula in round brackets",
        )
    })
}

fn value(scanner: &mut Scanner, depth: usize) -> Result<Datum> {
    let start = scanner.position();
    let value = match scanner.rest().as_bytes() {
        [b'[' | b'{', ..] if depth == DEEPEST_NESTING => {
            return Err(scanner.take(1).diagnostic(format!("values may be nested at most {depth} deep")));
        }
        [b'[', ..] => DatumValue::List(bracketed(scanner, ']', |scanner| value(scanner, depth + 1))?),
        [b'{', ..] => DatumValue::Record(record(scanner, depth + 1)?),
        [b'(', ..] => DatumValue::Formula(in_round_brackets(scanner)?),
        [b'?', ..] => DatumValue::Formula(Excerpt::verbatim(scanner.take(1))),
        [b'"', ..] => DatumValue::Text(read_string(scanner)?.text),
        [b'0'..=b'9' | b'+' | b'-' | b'.', ..] => {
            let written = scanner.take_while(|next| next.is_alphanumeric() || "+-./".contains(next));
            DatumValue::Number(parse_number(&written, written.text())?)
        }
        [b'r' | b'R', b'0'..=b'9', ..] => match <[Datum; 1]>::try_from(path(scanner, depth == 0)?) {
            Ok([cell]) => cell.value,
            Err(cells) => DatumValue::List(cells),
        },
        _ => keyword(scanner)?,
    };
    Ok(Datum { value, span: scanner.since(start) })
}

fn keyword(scanner: &mut Scanner) -> Result<DatumValue> {
    let value = match scanner.peek_while(char::is_alphanumeric) {
        "true" => DatumValue::Bool(true),
        "false" => DatumValue::Bool(false),
        "null" => DatumValue::Null,
        "" => return Err(scanner.expected("a value")),
        word => {
            let error = scanner.expected("a value").with_hint(format!("a string needs quotes: `\"{word}\"`"));
            return Err(error.suggesting(word, ["true", "false", "null"]));
        }
    };
    scanner.take_while(char::is_alphanumeric);
    Ok(value)
}

fn in_round_brackets(scanner: &mut Scanner) -> Result<Excerpt> {
    let mut open = 0;
    let closer = without_comments(scanner.rest()).find(|(_, piece)| {
        open += nesting(piece);
        open == 0
    });
    let Some((end, ")")) = closer else {
        let error = scanner.take(1).diagnostic("this `(` is never closed");
        return Err(error.with_hint("add `)`, or indent the lines that go on from here"));
    };
    let whole = scanner.take(end + 1);
    match whole.part(1..end).trimmed() {
        inside if inside.text().is_empty() => Err(whole.diagnostic("these brackets hold no formula")),
        inside => formula(inside),
    }
}

/// The text of a formula. To a formula any `#` starts a comment, which would hide a `#custom` rule.
pub(super) fn formula(written: Span) -> Result<Excerpt> {
    if let Some((at, _)) = without_comments(written.text()).find(|&(_, piece)| piece == "#") {
        let error = written.part(at..at + 1).diagnostic("this `#` is inside a formula");
        return Err(error.with_hint("a comment is `#` and a space, and an indented line continues a formula"));
    }
    Ok(Excerpt::verbatim(written))
}

fn path(scanner: &mut Scanner, commas_join: bool) -> Result<Vec<Datum>> {
    let datum = |cell, span: &Span| Datum { value: DatumValue::Cell(cell), span: span.clone() };
    let mut cells = Vec::new();
    loop {
        let (mut from, mut start) = bare_cell(scanner)?;
        cells.push(datum(from, &start));
        while scanner.rest().starts_with("..") {
            scanner.take(2);
            let (to, end) = bare_cell(scanner)?;
            let span = start.through(&end);
            cells.extend(run(from, to, &span)?.into_iter().skip(1).map(|cell| datum(cell, &span)));
            (from, start) = (to, end);
        }
        if !(scanner.eat('-') || (commas_join && scanner.eat(','))) {
            return Ok(cells);
        }
    }
}

fn bare_cell(scanner: &mut Scanner) -> Result<(Cell, Span)> {
    let span = scanner.take_while(char::is_alphanumeric);
    ensure!(!span.text().is_empty(), scanner.expected("a cell"));
    Ok((parse_cell(&span, span.text())?, span))
}

/// The cells from one to another, on the largest board that there can be.
pub(super) fn run(from: Cell, to: Cell, written: &Span) -> Result<Vec<Cell>> {
    let largest = Board::rectangle(Board::LONGEST_SIDE, Board::LONGEST_SIDE, vec![]);
    if let Some(outside) = [from, to].into_iter().find(|&end| !largest.contains(end)) {
        return Err(off_board(written, outside));
    }
    largest.run(from, to).ok_or_else(|| {
        written
            .diagnostic(format!("{from} and {to} share no row, column or diagonal"))
            .with_hint("name each corner, as in `r1c1..r1c4..r3c4`")
    })
}

fn record(scanner: &mut Scanner, depth: usize) -> Result<Vec<(Excerpt, Datum)>> {
    let mut keys = FxHashSet::default();
    bracketed(scanner, '}', |scanner| {
        ensure!(scanner.peek() == Some('"'), scanner.expected("a key in double quotes"));
        let key = read_string(scanner)?;
        ensure!(keys.insert(key.text.clone()), key, "the key `{}` is given twice", key.text);
        scanner.skip_gap();
        ensure!(scanner.eat(':'), scanner.expected("`:`"));
        scanner.skip_gap();
        Ok((key, value(scanner, depth)?))
    })
}

/// The items between the bracket that comes next and `closer`.
fn bracketed<T>(
    scanner: &mut Scanner,
    closer: char,
    mut item: impl FnMut(&mut Scanner) -> Result<T>,
) -> Result<Vec<T>> {
    let opener = scanner.take(1);
    let mut items = Vec::new();
    loop {
        scanner.skip_gap();
        if scanner.eat(closer) {
            return Ok(items);
        }
        if scanner.peek().is_none() {
            let error = opener.diagnostic(format!("this `{}` is never closed", opener.text()));
            return Err(error.with_hint(format!("add `{closer}`, or indent the lines that go on from here")));
        }
        if !items.is_empty() && !scanner.eat(',') {
            return Err(scanner.expected(&format!("`,` or `{closer}`")));
        }
        scanner.skip_gap();
        items.push(item(scanner)?);
    }
}
