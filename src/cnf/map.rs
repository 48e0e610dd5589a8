//! What the variables of an export stand for: a fact about a cell, or a part of a declared unknown.

use clausoku_compiler::Readout;
use clausoku_encodings::model::Literal;
use clausoku_language::puzzle::{Block, Fact, Shape, Value};
use clausoku_language::rules::Role;
use itertools::Itertools;

use crate::compile::Compiled;

/// Stands for the key of an unknown that has no parts.
const WHOLE: &str = "-";

/// `literal` holds just where the part `key` of `name` has `value`. None of the three has a space.
pub(crate) struct Entry {
    pub name: String,
    pub key: String,
    pub value: String,
    pub literal: Literal,
}

impl Compiled {
    pub(crate) fn map_of_cells(&self) -> impl Iterator<Item = Entry> {
        self.cell_facts().filter_map(|(fact, literal)| {
            let (name, cell, value) = match fact {
                Fact::Digit(cell, digit) => ("D", cell, digit.to_string()),
                Fact::Value(cell, value) => ("V", cell, value.to_string()),
                Fact::Shade(cell, is_shaded) => ("H", is_shaded.then_some(cell)?, "1".into()),
            };
            Some(Entry { name: name.into(), key: cell.to_string(), value, literal })
        })
    }

    pub(crate) fn map_of_unknowns(&self) -> Vec<Entry> {
        let declared = self.unknowns(|role| role != Role::Hidden);
        declared.flat_map(|(name, readout)| self.map_of(name, readout)).collect()
    }

    pub(crate) fn map_of(&self, name: &str, readout: &Readout) -> Vec<Entry> {
        let declared = self.puzzle.unknowns.iter().find(|unknown| unknown.name.text == name);
        let cells = match declared.map(|unknown| (&unknown.shape, unknown.is_map())) {
            Some((&Shape::Cells { corner, rows, columns }, _)) => {
                Block { corner, rows, columns }.cells().collect()
            }
            Some((_, true)) => self.theory.board.every_cell().collect(),
            _ => vec![],
        };
        let mut found = Vec::new();
        match readout {
            Readout::Collection { is_set: false, items } if items.len() == cells.len() => items
                .iter()
                .zip(cells)
                .for_each(|((_, item), cell)| gather(item, &cell.to_string(), &mut found)),
            _ => gather(readout, "", &mut found),
        }
        let entry = |(key, value, literal): (String, _, _)| Entry {
            name: name.into(),
            key: if key.is_empty() { WHOLE.into() } else { key },
            value,
            literal,
        };
        found.into_iter().map(entry).collect()
    }
}

/// As in `r1c1-r1c2` for a step.
fn word(value: &Value) -> String {
    match value {
        Value::Bool(truth) => u8::from(*truth).to_string(),
        Value::Text(text) => text.split_whitespace().join("_").escape_debug().to_string(),
        Value::Record(fields) => fields.iter().map(|(_, field)| word(field)).join("-"),
        Value::List(items) | Value::Set(items) if !items.is_empty() => items.iter().map(word).join("-"),
        _ => value.to_string().replace(' ', ""),
    }
}

fn gather(readout: &Readout, key: &str, found: &mut Vec<(String, String, Literal)>) {
    let within = |part: String| if key.is_empty() { part } else { format!("{key}.{part}") };
    match readout {
        Readout::Known(_) | Readout::Places(..) => {}
        Readout::Truth(literal) => found.push((key.into(), "1".into(), *literal)),
        Readout::Sum(constant, terms) => {
            for (number, (var, addends)) in terms.iter().enumerate() {
                let key = if terms.len() == 1 { key.into() } else { format!("{key}+{number}") };
                let whole =
                    |addend: &Option<_>| if number == 0 { constant.checked_add((*addend)?) } else { *addend };
                let values = addends.iter().map(whole).enumerate();
                found.extend(
                    values.filter_map(|(place, value)| {
                        Some((key.clone(), value?.to_string(), var.takes(place)))
                    }),
                );
            }
        }
        Readout::Record(fields) => {
            fields.iter().for_each(|(name, field)| gather(field, &within(name.to_string()), found))
        }
        Readout::Parts(cells, edges) => {
            let pair = |[a, b]: [usize; 2]| within(format!("{}-{}", cells[a], cells[b]));
            found.extend(edges.iter().map(|&(ends, same)| (pair(ends), "1".into(), same)))
        }
        Readout::Cases(cases) => {
            for (guard, case) in cases {
                let value = if let Readout::Known(value) = case { word(value) } else { "some".into() };
                found.extend(guard.map(|guard| (key.into(), value, guard)));
                gather(case, key, found);
            }
        }
        Readout::Collection { is_set, items } => {
            for (place, (guard, item)) in items.iter().enumerate() {
                let part = match item {
                    Readout::Known(member) if *is_set => word(member),
                    // A part of a partition starts with its first cell.
                    Readout::Collection { items, is_set: true } if *is_set => match items.first() {
                        Some((None, Readout::Known(first))) => word(first),
                        _ => place.to_string(),
                    },
                    _ => place.to_string(),
                };
                let part = within(part);
                found.extend(guard.map(|guard| (part.clone(), "1".into(), guard)));
                gather(item, &part, found);
            }
        }
    }
}
