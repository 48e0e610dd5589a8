//! What the variables of an export stand for: a fact about a cell, or a part of a declared unknown.

use clausoku_base::Deadline;
use clausoku_compiler::Readout;
use clausoku_encodings::model::Literal;
use clausoku_judge::Judge;
use clausoku_language::puzzle::{Fact, Value};
use clausoku_language::rules::{Keys, Role};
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
    pub sense: Sense,
}

/// What the cells of a key mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sense {
    Plain,
    /// Two neighbours share a part.
    SamePart,
    /// A part starts with the first cell, and has the second if there is one.
    ByFirstCell,
}

impl Compiled {
    pub(crate) fn map_of_cells(&self) -> impl Iterator<Item = Entry> {
        self.cell_facts().filter_map(|(fact, literal)| {
            let (name, cell, value) = match fact {
                Fact::Digit(cell, digit) => ("D", cell, digit.to_string()),
                Fact::Value(cell, value) => ("V", cell, value.to_string()),
                Fact::Shade(cell, is_shaded) => ("H", is_shaded.then_some(cell)?, "1".into()),
            };
            Some(Entry { name: name.into(), key: cell.to_string(), value, literal, sense: Sense::Plain })
        })
    }

    pub(crate) fn map_of_unknowns(&self) -> Vec<Entry> {
        let declared = self.unknowns(|role| role != Role::Hidden);
        declared.flat_map(|(name, readout)| self.map_of(name, readout)).collect()
    }

    pub(crate) fn map_of(&self, name: &str, readout: &Readout) -> Vec<Entry> {
        let fixed = |function| {
            Judge::default().fixed_value(&self.theory, function, &[], &Deadline::never()).ok().flatten()
        };
        let declared = self.theory.unknowns.iter().find(|unknown| unknown.name == name);
        let mut found = Found { name, entries: vec![] };
        match (declared.map(|unknown| &unknown.keys), readout) {
            (Some(Keys::Listed(keys)), Readout::Collection { items, .. }) => {
                let keys = fixed(keys).unwrap_or(Value::Absent);
                for (key, (_, item)) in keys.items().unwrap_or_default().iter().zip(items) {
                    found.gather(item, &word(key));
                }
            }
            (Some(Keys::Steps(is_directed)), Readout::Collection { items, .. })
                if fixed(is_directed) == Some(false.into()) =>
            {
                for (guard, step) in items {
                    if let (Some(guard), Readout::Known(step)) = (guard, step)
                        && let Some([a, b]) = step.items()
                        && a < b
                    {
                        for [from, to] in [[a, b], [b, a]] {
                            found.push(&format!("{from}-{to}"), "1".into(), *guard, Sense::Plain);
                        }
                    }
                }
            }
            _ => found.gather(readout, ""),
        }
        found.entries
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

struct Found<'a> {
    name: &'a str,
    entries: Vec<Entry>,
}

impl Found<'_> {
    fn push(&mut self, key: &str, value: String, literal: Literal, sense: Sense) {
        let key = if key.is_empty() { WHOLE } else { key }.into();
        self.entries.push(Entry { name: self.name.into(), key, value, literal, sense });
    }

    fn gather(&mut self, readout: &Readout, key: &str) {
        let within = |part: String| if key.is_empty() { part } else { format!("{key}.{part}") };
        match readout {
            Readout::Known(_) | Readout::Places(..) => {}
            Readout::Truth(literal) => self.push(key, "1".into(), *literal, Sense::Plain),
            Readout::Sum(constant, terms) => {
                for (number, (var, addends)) in terms.iter().enumerate() {
                    let key = if terms.len() == 1 { key.into() } else { format!("{key}+{number}") };
                    let whole = |addend: &Option<_>| {
                        if number == 0 { constant.checked_add((*addend)?) } else { *addend }
                    };
                    for (place, value) in addends.iter().map(whole).enumerate() {
                        value.into_iter().for_each(|value| {
                            self.push(&key, value.to_string(), var.takes(place), Sense::Plain)
                        });
                    }
                }
            }
            Readout::Record(fields) => {
                fields.iter().for_each(|(name, field)| self.gather(field, &within(name.to_string())))
            }
            Readout::Parts(cells, edges) => {
                for &([a, b], same) in edges {
                    self.push(
                        &within(format!("{}-{}", cells[a], cells[b])),
                        "1".into(),
                        same,
                        Sense::SamePart,
                    );
                }
            }
            Readout::Cases(cases) => {
                for (guard, case) in cases {
                    let value = if let Readout::Known(value) = case { word(value) } else { "some".into() };
                    guard.iter().for_each(|&guard| self.push(key, value.clone(), guard, Sense::Plain));
                    self.gather(case, key);
                }
            }
            Readout::Collection { is_set, items } => {
                for (place, (guard, item)) in items.iter().enumerate() {
                    let (part, sense) = match item {
                        Readout::Known(lone @ Value::Set(cells)) if *is_set && cells.len() == 1 => {
                            (word(lone), Sense::ByFirstCell)
                        }
                        Readout::Known(member) if *is_set => (word(member), Sense::Plain),
                        Readout::Collection { items, is_set: true } if *is_set => match items.first() {
                            Some((None, Readout::Known(first))) => (word(first), Sense::ByFirstCell),
                            _ => (place.to_string(), Sense::Plain),
                        },
                        _ => (place.to_string(), Sense::Plain),
                    };
                    let (part, first) = (within(part), self.entries.len());
                    guard.iter().for_each(|&guard| self.push(&part, "1".into(), guard, Sense::Plain));
                    self.gather(item, &part);
                    if sense == Sense::ByFirstCell {
                        self.entries[first..].iter_mut().for_each(|entry| entry.sense = sense);
                    }
                }
            }
        }
    }
}
