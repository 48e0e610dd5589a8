//! Any puzzle as a short case file that reads back with the same clues in the same order.
//!
//! Comments and prose are not kept. The file is bare lines, unless custom kinds need a fence.
//! Other formats allow any string as a name. One that a line would take for something else is refused.

pub(super) mod header;
pub(crate) mod outline;
pub(crate) mod text;

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Datum, DatumValue, Puzzle, Shape, Unknown, Use, ValueLine};
use clausoku_language::source::{Diagnostic, Excerpt, Span};
use itertools::Itertools;

use self::outline::{Body, FlatClue, Outline, leading_cells, path_of};
use self::text::{digit_grid, formula, is_unsafe, quoted, runs, wrapped};
use crate::case_file::words::is_in_name;
use crate::datum;
use crate::results::Result;
use crate::scanner::Scanner;

pub(crate) fn write(puzzle: &Puzzle) -> Result<String> {
    let outline = Outline::of(puzzle)?;
    let (grids, others) =
        outline.clues.split_at(outline.clues.iter().take_while(|clue| clue.grid.is_some()).count());
    let lines: Vec<String> = (grids.iter().map(clue))
        .chain(puzzle.definitions.iter().map(|line| Ok(wrapped("let ", &formula(line)?, true))))
        .chain(puzzle.unknowns.iter().map(unknown))
        .chain(puzzle.value_line.iter().map(value))
        .chain(others.iter().map(clue))
        .chain(givens(puzzle).map(Ok))
        .try_collect()?;
    let (header, rules) =
        (header::header(puzzle, &outline), lines.iter().flat_map(|line| [line, "\n"]).join(""));
    Ok(match &outline.custom_kinds[..] {
        [] => header + &rules,
        kinds => {
            format!("{header}\n```rules\n{rules}```\n\n```custom-rules\n{}```\n", header::custom_kinds(kinds))
        }
    })
}

const NO_KINDS: [&str; 12] =
    ["not", "rule", "maybe", "unknown", "witness", "let", "draw", "value", "givens", "reads", "if", "unless"];
const NO_PARAMETERS: [&str; 4] = ["if", "unless", "element", "meta"];

fn clue(flat: &FlatClue) -> Result<String> {
    let drawings =
        flat.clue.drawings.iter().map(|drawing| Ok(wrapped("draw ", &words(drawing)?.join(" "), false)));
    std::iter::once(statement(flat)).chain(drawings).process_results(|mut lines| lines.join("\n"))
}

fn statement(flat: &FlatClue) -> Result<String> {
    let is_bare =
        |label: &str| !label.is_empty() && label.chars().all(|next| is_in_name(next) || next == '.');
    let mut head = match &flat.clue.label {
        None => String::new(),
        Some(label) if !flat.clue.asserted => format!("maybe {}: ", name(label, &[])?),
        Some(label) if is_bare(&label.text) && label.text != "format" => format!("{}: ", label.text),
        Some(label) => format!("{}: ", quoted(&label.text)),
    };
    head += if flat.negated { "not " } else { "" };
    let mut words = match (&flat.body, &flat.grid) {
        (Body::Formula(text), _) => return Ok(wrapped(&(head + "rule "), &formula(text)?, true)),
        (Body::Use(rule), Some(grid)) => vec![rule.reference.text.clone(), grid.to_string()],
        (Body::Use(rule), None) => words(rule)?,
    };
    words.extend(flat.channel.map(|channel| format!("on {channel}")));
    words.extend(flat.condition.map(|(keyword, test)| format!("{keyword} {test}")));
    Ok(wrapped(&head, &words.join(" "), false))
}

fn unknown(unknown: &Unknown) -> Result<String> {
    let shape = match &unknown.shape {
        Shape::Typed(text) => formula(text)?,
        Shape::Structure(shape) => words(shape)?.join(" "),
        Shape::Cells { corner, rows, columns } => format!("cells {rows}x{columns} at {corner}"),
    };
    let opener = if unknown.compared { "unknown" } else { "witness" };
    Ok(wrapped(&format!("{opener} {}: ", name(&unknown.name, &[])?), &shape, false))
}

fn value(line: &ValueLine) -> Result<String> {
    Ok(wrapped(&format!("value {} = ", name(&line.cell, &[])?), &formula(&line.formula)?, true))
}

/// A grid, unless the givens are few or some need more than one character.
fn givens(puzzle: &Puzzle) -> Option<String> {
    const MOST_ON_A_LINE: usize = 8;
    let digits: BTreeMap<_, _> = puzzle.givens().collect();
    if digits.len() > MOST_ON_A_LINE && digits.values().all(|digit| (0..=9).contains(digit)) {
        return Some(format!("givens{}", digit_grid(&puzzle.board, &digits)));
    }
    let items = digits.iter().map(|(cell, digit)| format!("{cell}={digit}")).join(" ");
    (!items.is_empty()).then(|| wrapped("givens ", &items, true))
}

/// The kind, its cells and its arguments.
fn words(rule: &Use) -> Result<Vec<String>> {
    let kind = &rule.reference.text;
    let is_address = (kind.strip_prefix('#').is_some_and(|id| id.starts_with(is_in_name))
        || kind.ends_with(".md"))
        && !kind.contains(|next: char| next.is_whitespace() || is_unsafe(next) || "\"([{".contains(next))
        && !kind.ends_with('#');
    let mut words = vec![if is_address { kind.clone() } else { name(&rule.reference, &NO_KINDS)?.into() }];
    words.extend(leading_cells(rule)?.map(|cells| runs(&cells).join("-")));
    for argument in &rule.arguments {
        if datum::comes_next(&Scanner::new(Span::of_input("", &argument.word.text))) {
            return Err(unwritable(&argument.word));
        }
        words.push(name(&argument.word, &NO_PARAMETERS)?.into());
        words.extend(argument.value.as_ref().map(written).transpose()?);
    }
    Ok(words)
}

fn name<'a>(word: &'a Excerpt, reserved: &[&str]) -> Result<&'a str> {
    let text = word.text.as_str();
    let is_name = !text.is_empty() && text.chars().all(is_in_name) && !reserved.contains(&text);
    if is_name { Ok(text) } else { Err(unwritable(word)) }
}

fn unwritable(word: &Excerpt) -> Diagnostic {
    word.diagnostic(format!("`{}` cannot be a name here in a case file", word.text))
}

fn written(datum: &Datum) -> Result<String> {
    if let Some(path) = path_of(datum) {
        return Ok(runs(&path).join("-"));
    }
    Ok(match &datum.value {
        DatumValue::Null => "null".into(),
        DatumValue::Bool(truth) => truth.to_string(),
        DatumValue::Number(number) => number.to_string(),
        DatumValue::Text(text) => quoted(text),
        DatumValue::Cell(cell) => cell.to_string(),
        DatumValue::Formula(text) => format!("({})", formula(text)?),
        DatumValue::List(items) => {
            format!("[{}]", items.iter().map(written).process_results(|mut items| items.join(", "))?)
        }
        DatumValue::Record(fields) => {
            let field = |(key, value): &(Excerpt, Datum)| {
                Result::<_>::Ok(format!("{}: {}", quoted(&key.text), written(value)?))
            };
            format!("{{{}}}", fields.iter().map(field).process_results(|mut fields| fields.join(", "))?)
        }
    })
}
