//! One step of an explanation, in the setter's terms.

use std::fmt;

use clausoku_base::capitalised;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::board::Cell;
use super::number::Number;
use crate::source::printable;

/// Something that a cell may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact {
    /// This digit.
    Digit(Cell, i64),
    /// This value.
    Value(Cell, Number),
    /// A shade: true is shaded.
    Shade(Cell, bool),
}

impl Fact {
    /// Says that it holds, as in `r1c1=5`, or that it does not, as in `r1c1<>5`. Values and shades
    /// are `V(r1c1)` and `H(r1c1)`, and a shaded cell has the shade 1.
    pub fn stated(self, holds: bool) -> impl fmt::Display {
        let sign = if holds { "=" } else { "<>" };
        match self {
            Self::Digit(cell, digit) => format!("{cell}{sign}{digit}"),
            Self::Value(cell, value) => format!("V({cell}){sign}{value}"),
            Self::Shade(cell, is_shaded) => format!("H({cell}){sign}{}", u8::from(is_shaded)),
        }
    }
}

/// What a step finds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// What is true.
    pub placements: Vec<Fact>,
    /// What is false.
    pub eliminations: Vec<Fact>,
    /// What is then false because it is linked to a digit that is placed.
    pub cleared: Vec<Fact>,
    /// What is found of unknowns, and of what a clue chooses for itself.
    pub unknowns: Vec<UnknownFact>,
}

/// That a part of an unknown has a value, or lacks it. It prints as in `Hot(r1c1)=1` and `N<>5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownFact {
    /// Its name.
    pub unknown: String,
    /// The part, as the map of an export has it. It is empty for the whole.
    pub key: String,
    /// True is 1.
    pub value: String,
    /// Whether it has the value.
    pub holds: bool,
}

impl fmt::Display for UnknownFact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { unknown, key, value, holds } = self;
        let part = if key.is_empty() { String::new() } else { format!("({key})") };
        write!(f, "{unknown}{part}{}{value}", if *holds { "=" } else { "<>" })
    }
}

impl Facts {
    /// What is worth showing as false: the eliminations, or what is cleared if nothing else is found.
    pub fn denied(&self) -> &[Fact] {
        if self.placements.is_empty() && self.eliminations.is_empty() && self.unknowns.is_empty() {
            &self.cleared
        } else {
            &self.eliminations
        }
    }
}

/// A clue or a house that a step needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Reason {
    /// The setter's label, or else the kind; for a house, a name such as `row 3`.
    pub label: String,
    /// The place of the clue among the puzzle's, from zero. A house has none.
    pub clue: Option<usize>,
    /// The cells of the house, or those that the clue names.
    pub cells: Vec<Cell>,
}

/// What follows from some reasons, from the declarations, and from what was known before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The name of the method that found it; or `start`, `fog` or `naming` for what is not deduced.
    pub method: &'static str,
    /// What it is usually called.
    pub name: String,
    /// The pattern in its notation, if it has one.
    pub notation: String,
    /// The clues and houses that it needs.
    pub reasons: Vec<Reason>,
    /// The strong links of its pattern: in each of these groups, one fact is true.
    pub strong: Vec<Vec<Fact>>,
    /// The weak links: in each, at most one is true. They hold only facts of strong links, and eliminations.
    pub weak: Vec<Vec<Fact>>,
    /// What it finds.
    pub facts: Facts,
    /// The same for a solver.
    pub hint: Hint,
}

/// A step in words, in the stages in which a solver wants it. Each is safe to print.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Hint {
    /// Where to look.
    pub look: String,
    /// The cells there.
    pub cells: Vec<Cell>,
    /// What to notice.
    pub why: String,
    /// That, and what follows from it.
    pub sentence: String,
}

impl Hint {
    /// From the places, the reason and the conclusion, none of which is yet a whole sentence.
    pub fn new(places: &str, cells: Vec<Cell>, why: &str, result: &str) -> Self {
        let why = printable(&Self::opening(why)).to_string();
        let so = if why.contains(", then ") || why.contains(". ") { ". So" } else { ", so" };
        let sentence = format!("{why}{so} {}.", printable(result));
        Self { look: format!("Look at {}.", printable(places)), cells, why: why + ".", sentence }
    }

    /// As the start of a sentence, where a cell keeps its small letter.
    pub fn opening(words: &str) -> String {
        let first = words.split(|sign: char| !sign.is_alphanumeric()).next();
        first.and_then(Cell::parse).map_or_else(|| capitalised(words), |_| words.into())
    }
}

impl Step {
    /// Whether it follows from reasons, and does not just place givens or name a shade.
    pub fn is_deduced(&self) -> bool {
        !["start", "naming", "fog"].contains(&self.method)
    }
}

/// One line that is safe to print. A notation names its own houses, so only clues are added to one,
/// and those with one label are told apart by a cell.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reasons = self.reasons.iter().filter(|reason| self.notation.is_empty() || reason.clue.is_some());
        let mut reasons = reasons.map(|Reason { label, clue, cells }| match (clue, cells.first()) {
            (Some(_), Some(first)) => format!("`{label}` at {first}"),
            (Some(_), None) => format!("`{label}`"),
            _ => label.clone(),
        });
        let grounds = [self.notation.clone(), reasons.join(", ")];
        let grounds = grounds.iter().filter(|text| !text.is_empty()).join(", with ");
        let found = self.facts.placements.iter().map(|fact| fact.stated(true));
        let found = found
            .chain(self.facts.denied().iter().map(|fact| fact.stated(false)))
            .map(|fact| fact.to_string());
        let found = found.chain(self.facts.unknowns.iter().map(UnknownFact::to_string)).join(" ");
        let colon = if grounds.is_empty() { "" } else { ": " };
        f.write_str(&printable(&format!("{}{colon}{grounds} => {found}", self.name)))
    }
}
