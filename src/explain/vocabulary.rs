//! The variables that steps speak of, and how: digits, values, shades, and the parts of unknowns.
//!
//! What is known of them is a mask of places for each. The digits come first, in the order of their cells.

pub(super) use clausoku_base::bits as places;
use clausoku_base::listed;
use clausoku_encodings::model::{Literal, Var};
use clausoku_language::puzzle::{Cell, Fact, Shape, UnknownFact};
use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use crate::cnf::{Entry, Sense};
use crate::compile::Compiled;

/// A bit for each place of a variable's domain.
pub(super) type Mask = u64;

/// A variable by its index here, and places that it loses.
pub(super) type Removal = (usize, Mask);

/// A wider variable is only a helper. The highest bit of a mask is kept for trials.
const MOST_PLACES: usize = 63;

/// What a formula chooses for itself is followed from step to step if it has so many parts.
const FEWEST_PARTS: usize = 16;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Digit(Cell),
    Value(Cell),
    Shade(Cell),
    /// The name of an unknown, and the key of its part.
    Part(String, String),
}

pub(super) struct Variable {
    pub var: Var,
    pub subject: Subject,
    /// What each place stands for.
    pub values: Vec<String>,
    /// What a sentence calls it.
    pub name: String,
    /// For a truth, what to say where it is false and where it is true.
    sayings: Option<[String; 2]>,
    /// The other keys of the same part, such as a step that is written backwards.
    synonyms: Vec<String>,
    pub cells: Vec<Cell>,
}

pub(super) struct Vocabulary {
    pub variables: Vec<Variable>,
    indices: FxHashMap<Var, usize>,
    by_subject: FxHashMap<Subject, usize>,
    /// How many of the variables are digits.
    pub cells: usize,
}

impl Variable {
    pub fn everything(&self) -> Mask {
        (1 << self.values.len()) - 1
    }

    /// `None` unless it is a part of an unknown.
    pub fn fact(&self, place: usize, holds: bool) -> Option<UnknownFact> {
        let Subject::Part(unknown, key) = self.subject.clone() else { return None };
        Some(UnknownFact { unknown, key, value: self.values[place].clone(), holds })
    }

    /// Whether it is a digit, a value or a shade.
    pub fn is_of_cell(&self) -> bool {
        !matches!(self.subject, Subject::Part(..))
    }

    pub fn is_truth(&self) -> bool {
        self.sayings.is_some()
    }

    pub fn values_in(&self, mask: Mask, last: &str) -> String {
        listed(places(mask & self.everything()).map(|place| &self.values[place]), last)
    }

    /// That it lies within `mask`, in the fewer words.
    pub fn within(&self, mask: Mask) -> String {
        let (mask, gone) = (mask & self.everything(), !mask & self.everything());
        match &self.sayings {
            Some(sayings) if mask.is_power_of_two() => {
                sayings[usize::from(self.values[mask.ilog2() as usize] == "1")].clone()
            }
            _ if gone != 0 && gone.count_ones() + 1 < mask.count_ones() => {
                format!("{} is not {}", self.name, self.values_in(gone, "or"))
            }
            _ => format!("{} is {}", self.name, self.values_in(mask, "or")),
        }
    }

    /// That it goes from `before` to `after`.
    pub fn narrowed(&self, before: Mask, after: Mask) -> String {
        let gone = before & !after & self.everything();
        if self.is_truth() {
            self.within(after)
        } else if (after & self.everything()).count_ones() <= gone.count_ones() {
            format!("{} is {}", self.name, self.values_in(after, "or"))
        } else {
            format!("{} is not {}", self.name, self.values_in(gone, "or"))
        }
    }
}

impl Vocabulary {
    pub fn new(compiled: &Compiled) -> Self {
        let model = &compiled.grounding.model;
        let mut variables = IndexMap::<Var, Variable>::new();
        for (fact, literal) in
            compiled.cell_facts().filter(|(_, literal)| model.domain(literal.var).len() <= MOST_PLACES)
        {
            let (cell, subject, value) = match fact {
                Fact::Digit(cell, digit) => (cell, Subject::Digit(cell), digit.to_string()),
                Fact::Value(cell, value) => (cell, Subject::Value(cell), value.to_string()),
                Fact::Shade(cell, is_shaded) => (cell, Subject::Shade(cell), u8::from(is_shaded).to_string()),
            };
            let variable = variables.entry(literal.var).or_insert_with(|| Variable {
                var: literal.var,
                values: vec![],
                name: if let Subject::Value(_) = subject {
                    format!("the value of {cell}")
                } else {
                    cell.to_string()
                },
                sayings: matches!(subject, Subject::Shade(_))
                    .then(|| ["unshaded", "shaded"].map(|shade| format!("{cell} is {shade}"))),
                subject: subject.clone(),
                synonyms: vec![],
                cells: vec![cell],
            });
            variable.values.extend((variable.subject == subject).then_some(value));
        }
        for (var, entries) in compiled
            .entries_of_unknowns()
            .into_iter()
            .into_group_map_by(|entry| entry.literal.var)
            .into_iter()
            .sorted_by_key(|(var, _)| *var)
        {
            if let Some(variable) =
                compiled.part_of_unknown(var, &entries).filter(|_| !variables.contains_key(&var))
            {
                variables.insert(var, variable);
            }
        }
        let indices = variables.keys().copied().zip(0..).collect();
        let by_subject = variables.values().map(|variable| variable.subject.clone()).zip(0..).collect();
        Self {
            variables: variables.into_values().collect(),
            indices,
            by_subject,
            cells: compiled.grounding.digits.len(),
        }
    }

    pub fn index(&self, var: Var) -> Option<usize> {
        self.indices.get(&var).copied()
    }

    pub fn about(&self, subject: &Subject) -> Option<&Variable> {
        Some(&self.variables[*self.by_subject.get(subject)?])
    }

    pub fn everything(&self) -> Vec<Mask> {
        self.variables.iter().map(Variable::everything).collect()
    }

    pub fn cells_of(&self, scope: &[usize]) -> Vec<Cell> {
        scope.iter().flat_map(|&index| &self.variables[index].cells).copied().sorted().dedup().collect()
    }

    /// Each value that an unknown's part can have, and its literal.
    pub fn unknown_facts(&self) -> impl Iterator<Item = (UnknownFact, Literal)> {
        let all = self
            .variables
            .iter()
            .flat_map(|variable| (0..variable.values.len()).map(move |place| (variable, place)));
        all.flat_map(|(variable, place)| {
            let fact = variable.fact(place, true);
            let others = iproduct!(fact.clone(), &variable.synonyms)
                .map(|(fact, key)| UnknownFact { key: key.clone(), ..fact });
            others.chain(fact).map(move |fact| (fact, variable.var.takes(place)))
        })
    }

    /// What is found by the `removals` from `masks`. Of a truth, the value that is left is stated.
    pub fn literals(&self, masks: &[Mask], removals: &[Removal]) -> Vec<Literal> {
        let literals = |&(index, gone): &Removal| {
            let variable = &self.variables[index];
            let stated = if variable.is_truth() { masks[index] & !gone } else { gone };
            places(stated)
                .map(move |place| Literal { positive: variable.is_truth(), ..variable.var.takes(place) })
        };
        removals.iter().flat_map(literals).collect()
    }

    /// The same in words, with the cells that lose the same digits together.
    pub fn result(&self, masks: &[Mask], removals: &[Removal]) -> String {
        let mut alike = IndexMap::<String, Vec<&str>>::new();
        for &(index, gone) in removals {
            let variable = &self.variables[index];
            let words = variable.narrowed(masks[index], masks[index] & !gone);
            match words.strip_prefix(&variable.name).and_then(|rest| rest.strip_prefix(" is ")) {
                Some(rest) => alike.entry(rest.into()).or_default().push(&variable.name),
                None => _ = alike.insert(words, vec![]),
            }
        }
        let phrase = |(rest, names): (String, Vec<&str>)| match names[..] {
            [] => rest,
            [name] => format!("{name} is {rest}"),
            _ => format!("{} are {rest}", listed(names, "and")),
        };
        alike.into_iter().map(phrase).join("; ")
    }
}

impl Compiled {
    fn entries_of_unknowns(&self) -> Vec<Entry> {
        let chosen = &self.grounding.witnesses;
        let shared: Vec<_> = chosen.iter().map(|(_, name, _)| name).duplicates().collect();
        let chosen = chosen.iter().map(|(rule, name, readout)| match shared.contains(&name) {
            true => self.map_of(&format!("{name}@{}", self.theory.rules[*rule].line()), readout),
            false => self.map_of(name, readout),
        });
        let chosen =
            chosen.filter(|entries| entries.iter().map(|entry| &entry.key).dedup().count() >= FEWEST_PARTS);
        self.unknowns(|_| true)
            .map(|(name, readout)| self.map_of(name, readout))
            .chain(chosen)
            .flatten()
            .collect()
    }

    /// `None` unless the `entries` of `var` name each of its places.
    fn part_of_unknown(&self, var: Var, entries: &[Entry]) -> Option<Variable> {
        let (Entry { name, key, value, literal, sense }, size) =
            (&entries[0], self.grounding.model.domain(var).len());
        let own = entries.iter().filter(|entry| (&entry.name, &entry.key) == (name, key)).collect_vec();
        let is_truth = size == 2 && own.len() == 1 && ["1", "some"].contains(&&**value);
        let value_at = |place: usize| match is_truth {
            true => Some(u8::from((literal.place as usize == place) == literal.positive).to_string()),
            false => {
                own.iter().find(|entry| entry.literal == var.takes(place)).map(|entry| entry.value.clone())
            }
        };
        let values = (0..size).map(value_at).collect::<Option<Vec<_>>>().filter(|_| size <= MOST_PLACES)?;
        let cells = key.split(['-', '.']).map(Cell::parse).collect::<Option<Vec<_>>>().unwrap_or_default();
        let (whole, field) = name.split_once('.').unwrap_or((name, ""));
        let shape = self
            .puzzle
            .unknowns
            .iter()
            .find(|unknown| unknown.name.text == whole)
            .map(|unknown| &unknown.shape);
        let is_route = matches!(shape, Some(Shape::Structure(rule)) if rule.reference.text != "partition");
        let is_synonym = |other: &&Entry| {
            is_truth
                && other.key != *key
                && (&other.name, &other.value, other.literal) == (name, value, *literal)
        };
        let synonyms = entries.iter().filter(is_synonym).map(|other| other.key.clone()).collect();
        let key = match (key.as_str(), &**value) {
            ("-", "some") => "some".into(),
            ("-", _) => String::new(),
            (_, "some") => format!("{key}.some"),
            _ => key.clone(),
        };
        let called = match shape {
            Some(Shape::Cells { .. }) => key.clone(),
            _ if key.is_empty() => name.clone(),
            _ => format!("{name}({})", key.trim_end_matches(".some")),
        };
        let sayings = match cells[..] {
            _ if value == "some" => ["absent", "present"].map(|state| format!("{called} is {state}")),
            [cell] if *sense == Sense::ByFirstCell => {
                ["is not", "is"].map(|verb| format!("{cell} {verb} the first cell of its part of {name}"))
            }
            [first, cell] if *sense == Sense::ByFirstCell => ["is not", "is"]
                .map(|verb| format!("{cell} {verb} in a part of {name} that starts at {first}")),
            [cell] if is_route => ["off", "on"].map(|state| format!("{cell} is {state} {whole}")),
            // What a kind chooses for itself is often named by a participle, such as `modified`.
            [cell] if shape.is_none() && name.ends_with("ed") => {
                ["not ", ""].map(|negation| format!("{cell} is {negation}{name}"))
            }
            [cell] => ["not in", "in"].map(|state| format!("{cell} is {state} {name}")),
            [a, b] if is_route && field.is_empty() => {
                ["does not take", "takes"].map(|verb| format!("{name} {verb} the step {a}-{b}"))
            }
            [a, b] if is_route => {
                ["does not go", "goes"].map(|verb| format!("{whole} {verb} from {a} to {b}"))
            }
            [a, b] if *sense == Sense::SamePart => {
                ["different parts", "one part"].map(|parts| format!("{a} and {b} are in {parts} of {name}"))
            }
            _ => ["false", "true"].map(|state| format!("{called} is {state}")),
        };
        Some(Variable {
            var,
            subject: Subject::Part(name.clone(), key),
            values,
            name: called,
            sayings: is_truth.then_some(sayings),
            synonyms,
            cells,
        })
    }
}
