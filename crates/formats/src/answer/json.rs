//! An answer as a JSON object. Each list runs row by row over every place of the rectangle.

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Answer, Board, Cell, Datum, DatumValue, Number, Value, Witness};
use clausoku_language::source::Span;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Json;

use crate::datum::parse_number;
use crate::digits::{off_board, parse_symbol};
use crate::json::object::{self, Object};
use crate::json_tree::only_object;
use crate::results::{Result, ensure};

const KEYS: [&str; 5] = ["digits", "values", "shading", "unknowns", "witnesses"];

/// An answer as it is written. Each list runs row by row, with `null` at a place that has no entry.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Solution {
    pub digits: Vec<Option<i64>>,
    /// Whole numbers and fractions such as `3/2`, where a clue defines values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Vec<Option<String>>>,
    /// Where a rule reads shades.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shading: Option<Vec<Option<bool>>>,
    /// The declared unknowns, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub unknowns: BTreeMap<String, Json>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub witnesses: Vec<Chosen>,
    /// The same, by cell.
    #[serde(skip)]
    pub answer: Answer,
}

/// What a clue's formula chose for a name that it binds.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Chosen {
    pub clue: String,
    pub name: String,
    pub value: Json,
}

impl Solution {
    pub fn new(answer: Answer, board: &Board) -> Self {
        let chosen = |Witness { clue, name, value }: &Witness| Chosen {
            clue: clue.clone(),
            name: name.clone(),
            value: value_to_json(value),
        };
        let unknowns = answer.unknowns.iter().map(|(name, value)| (name.clone(), value_to_json(value)));
        Self {
            digits: board.by_place(&answer.digits, i64::clone).unwrap_or_default(),
            values: board.by_place(&answer.values, Number::to_string),
            shading: board.by_place(&answer.shading, bool::clone),
            unknowns: unknowns.collect(),
            witnesses: answer.witnesses.iter().map(chosen).collect(),
            answer,
        }
    }
}

pub fn value_to_json(value: &Value) -> Json {
    match value {
        Value::Absent => Json::Null,
        Value::Bool(truth) => (*truth).into(),
        Value::Number(number) => number.whole().map_or_else(|| number.to_string().into(), Json::from),
        Value::Cell(cell) => cell.to_string().into(),
        Value::Text(text) => (**text).into(),
        Value::List(items) | Value::Set(items) => items.iter().map(value_to_json).collect(),
        Value::Record(fields) => fields.iter().map(|(name, value)| (&**name, value_to_json(value))).collect(),
        Value::Expression(tree) => tree.to_string().into(),
    }
}

/// Reads a solution object, or a result that holds exactly one.
pub(super) fn read(input: &Span, board: &Board) -> Result<Answer> {
    let document = only_object(input, "answer", "keep the result of one puzzle")?;
    let solution = only_solution(&document)?;
    if !matches!(solution.value, DatumValue::Record(_)) {
        return Err(solution.span.diagnostic("a solution must be an object with `digits`"));
    }
    let mut answer = Answer::default();
    for (key, list) in Object::any(solution, "a solution")?.only(&KEYS)?.fields {
        match key.text.as_str() {
            "digits" => {
                answer.digits = by_cell(board, list, |item| match &item.value {
                    DatumValue::Text(text) => parse_symbol(board, &item.span, text),
                    DatumValue::Number(number) => parse_symbol(board, &item.span, &number.to_string()),
                    _ => parse_symbol(board, &item.span, item.span.text()),
                })?;
            }
            "values" => {
                answer.values = by_cell(board, list, |item| match &item.value {
                    DatumValue::Text(text) => parse_number(&item.span, text),
                    _ => parse_number(&item.span, item.span.text()),
                })?;
            }
            "shading" => {
                answer.shading = by_cell(board, list, |item| match item.value {
                    DatumValue::Bool(shaded) => Ok(shaded),
                    _ => Err(item.span.diagnostic("a shade must be `true`, `false` or `null`")),
                })?;
            }
            "unknowns" => {
                let DatumValue::Record(unknowns) = &list.value else {
                    return Err(list.span.diagnostic("`unknowns` must be an object, with a key for each"));
                };
                answer.unknowns =
                    unknowns.iter().map(|(name, value)| (name.text.clone(), untyped(value))).collect();
            }
            _ => {}
        }
    }
    Ok(answer)
}

/// A value as far as JSON tells: only the puzzle knows which lists are sets.
fn untyped(datum: &Datum) -> Value {
    match &datum.value {
        DatumValue::Bool(truth) => Value::Bool(*truth),
        DatumValue::Number(number) => Value::Number(*number),
        DatumValue::Text(text) => {
            let fraction = Number::parse(text).filter(|_| text.contains('/')).map(Value::Number);
            fraction
                .or(Cell::parse(text).map(Value::Cell))
                .unwrap_or_else(|| Value::Text(text.as_str().into()))
        }
        DatumValue::List(items) => Value::List(items.iter().map(untyped).collect()),
        DatumValue::Record(fields) => {
            let fields = fields.iter().sorted_by_key(|(name, _)| &name.text);
            Value::Record(fields.map(|(name, value)| (name.text.as_str().into(), untyped(value))).collect())
        }
        _ => Value::Absent,
    }
}

fn only_solution(document: &Datum) -> Result<&Datum> {
    let DatumValue::Record(fields) = &document.value else { return Ok(document) };
    let field = |name| fields.iter().find(|(key, _)| key.text == name);
    match (field("solutions"), field("source")) {
        (Some((key, solutions)), _) => match &solutions.value {
            DatumValue::List(list) if list.len() == 1 => Ok(&list[0]),
            DatumValue::List(list) => {
                Err(key.diagnostic(format!("this result holds {} solutions, and one is needed", list.len())))
            }
            _ => Err(solutions.span.diagnostic("`solutions` must be a list")),
        },
        (None, Some(_)) => Err(document.span.diagnostic("this result holds no solution")),
        (None, None) => Ok(document),
    }
}

fn by_cell<T>(board: &Board, list: &Datum, read: impl Fn(&Datum) -> Result<T>) -> Result<BTreeMap<Cell, T>> {
    let places = board.rows() * board.columns();
    let items = object::list(list, "").ok().filter(|items| items.len() == places);
    let misfit = || list.span.diagnostic(format!("this must be a list of {places} entries, row by row"));
    let items = items.ok_or_else(misfit)?;
    let entry = |(cell, item): (Cell, &Datum)| {
        ensure!(board.contains(cell), off_board(&item.span, cell).with_hint("write `null` there"));
        Ok((cell, read(item)?))
    };
    board.places().zip(items).filter(|(_, item)| !matches!(item.value, DatumValue::Null)).map(entry).collect()
}
