//! The values of arguments, both ways.
//!
//! JSON has no cells or fractions, so each is a string that holds what a rule line would:
//! `"r1c1..r1c4"`, `"1/3"`. Text of those forms is `{"$text": "1/3"}`, and a formula `{"$formula": "C"}`.

use clausoku_language::puzzle::{Cell, Datum, DatumValue};
use clausoku_language::source::Excerpt;
use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::object::{self, list};
use crate::case_file::write::outline::path_of;
use crate::case_file::write::text::formula;
use crate::datum;
use crate::results::Result;
use crate::scanner::Scanner;

const TEXT: &str = "$text";
const FORMULA: &str = "$formula";

enum Form {
    Cells,
    Fraction,
}

/// What a string stands for, unless it is text.
fn form(text: &str) -> Option<Form> {
    let is_whole = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    match text.as_bytes() {
        [b'r' | b'R', b'0'..=b'9', rest @ ..]
            if text.contains(['c', 'C']) && rest.iter().all(|byte| b"rRcC0123456789.,-".contains(byte)) =>
        {
            Some(Form::Cells)
        }
        _ => unsigned.split_once('/').filter(|(a, b)| is_whole(a) && is_whole(b)).map(|_| Form::Fraction),
    }
}

pub(super) fn read(written: &Datum) -> Result<Datum> {
    let span = &written.span;
    let value = match &written.value {
        DatumValue::Text(text) => match form(text) {
            Some(Form::Cells) => return in_quotes(written, datum::read),
            Some(Form::Fraction) => DatumValue::Number(datum::parse_number(span, text)?),
            None => written.value.clone(),
        },
        DatumValue::List(items) => DatumValue::List(items.iter().map(read).try_collect()?),
        DatumValue::Record(fields) => match &fields[..] {
            [(key, text)] if key.text == TEXT => DatumValue::Text(object::text(text, TEXT)?.text),
            [(key, text)] if key.text == FORMULA => DatumValue::Formula(object::text(text, FORMULA)?),
            _ => {
                let field = |(key, value): &(Excerpt, Datum)| Result::<_>::Ok((key.clone(), read(value)?));
                DatumValue::Record(fields.iter().map(field).try_collect()?)
            }
        },
        other => other.clone(),
    };
    Ok(Datum { value, span: span.clone() })
}

/// A path, or a list of cells and paths, as the cells that follow the name of a kind.
pub(super) fn read_cells(written: &Datum) -> Result<Datum> {
    if let DatumValue::Text(_) = written.value {
        return in_quotes(written, datum::read_cells);
    }
    let mut cells = Vec::new();
    for item in list(written, "cells")? {
        object::text(item, "cells")?;
        if let DatumValue::List(path) = in_quotes(item, datum::read_cells)?.value {
            cells.extend(path);
        }
    }
    // Without the brackets in its span, the list is one path wherever groups are expected.
    let (first, last) =
        cells.first().zip(cells.last()).ok_or_else(|| written.span.diagnostic("`cells` is empty"))?;
    let span = first.span.through(&last.span);
    Ok(Datum { value: DatumValue::List(cells), span })
}

fn in_quotes(string: &Datum, read: fn(&mut Scanner) -> Result<Datum>) -> Result<Datum> {
    let mut scanner = Scanner::new(string.span.part(1..string.span.text().len() - 1).trimmed());
    let cells = read(&mut scanner)?;
    match scanner.peek() {
        None => Ok(cells),
        Some(_) => Err(scanner
            .expected("the end of the cells")
            .with_hint("join cells with `-`, or write a run as in `r1c1..r1c4`")),
    }
}

pub(super) fn write(datum: &Datum) -> Result<Json> {
    if let Some(path) = path_of(datum) {
        return Ok(path.iter().join("-").into());
    }
    Ok(match &datum.value {
        DatumValue::Null => Json::Null,
        DatumValue::Bool(truth) => (*truth).into(),
        DatumValue::Number(number) => number.whole().map_or_else(|| number.to_string().into(), Json::from),
        DatumValue::Cell(cell) => cell.to_string().into(),
        // In a rule line too, the name of a cell in quotes stands for the cell.
        DatumValue::Text(text) => match (Cell::parse(text), form(text)) {
            (Some(cell), _) => cell.to_string().into(),
            (None, Some(_)) => json!({ TEXT: text }),
            (None, None) => text.as_str().into(),
        },
        DatumValue::Formula(text) => json!({ FORMULA: formula(text)? }),
        DatumValue::List(items) => Json::Array(items.iter().map(write).try_collect()?),
        DatumValue::Record(fields) => {
            let field = |(key, value): &(Excerpt, Datum)| match key.text.as_str() {
                name @ (TEXT | FORMULA) => {
                    Err(key.diagnostic(format!("`{name}` cannot be the name of a field in JSON")))
                }
                name => Ok((name.to_owned(), write(value)?)),
            };
            Json::Object(fields.iter().map(field).try_collect()?)
        }
    })
}
