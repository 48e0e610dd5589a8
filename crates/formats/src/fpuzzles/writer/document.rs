//! The JSON of a link while it is being written, the rules that wait for all the clues, and what a
//! player is told and shown of each constraint.

use std::collections::{BTreeMap, BTreeSet};

use clausoku_language::puzzle::{Cell, Puzzle};
use clausoku_language::source::{Diagnostic, Span};
use indexmap::IndexSet;
use serde_json::{Value, json};

use crate::editors::geometry::Place;
use crate::editors::{Ban, Edge, Relation};

pub(super) struct Document<'a> {
    pub puzzle: &'a Puzzle,
    pub size: i64,
    pub json: Value,
    /// The rules in words, for the player.
    pub sentences: IndexSet<String>,
    pub seen: Seen,
}

/// What the clues so far have said that bears on later clues, or is written after them all.
#[derive(Default)]
pub(super) struct Seen {
    /// The groups in which digits differ, each in reading order.
    pub houses: BTreeSet<Vec<Cell>>,
    /// The refusal of a clue that reads the board's regions, should the link not have them.
    pub without_regions: Option<Diagnostic>,
    pub marks: BTreeSet<(Edge, Relation)>,
    /// Each with its refusal, should the link differ.
    pub bans: Vec<(Ban, Diagnostic)>,
    pub candidates: BTreeMap<Cell, (BTreeSet<i64>, Span)>,
    /// The cells of each `extremum` clue so far, under its key.
    pub extremes: Vec<(&'static str, Vec<Cell>)>,
    /// The places outside the grid that hold a clue.
    pub occupied: BTreeSet<Place>,
}

pub(super) fn name(cell: Cell) -> String {
    cell.to_string().to_uppercase()
}

pub(super) fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().copied().map(name).collect()
}

impl<'a> Document<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let size = puzzle.board.rows.into();
        let mut json = json!({"size": size});
        for (key, text) in [("title", &puzzle.title), ("author", &puzzle.setter)] {
            text.iter().for_each(|text| json[key] = json!(text));
        }
        Self { puzzle, size, json, sentences: IndexSet::new(), seen: Seen::default() }
    }

    pub fn describe(&mut self, rule: impl Into<String>) {
        self.sentences.insert(rule.into());
    }

    pub fn switch_on(&mut self, key: &str) {
        self.json[key] = json!(true);
        self.sentences.extend(sentence(key).map(String::from));
    }

    /// Adds an entry to the list under `key`, and its rule to those in words.
    pub fn constrain(&mut self, key: &str, entry: Value) {
        self.push(key, entry);
        self.sentences.extend(sentence(key).map(String::from));
    }

    /// Adds an entry to the list under `key`.
    pub fn push(&mut self, key: &str, entry: Value) {
        match &mut self.json[key] {
            Value::Array(entries) => entries.push(entry),
            absent => *absent = json!([entry]),
        }
    }

    /// Draws what SudokuPad would not show of a constraint. The tag is the constraint's name in the user scripts.
    pub fn draw(&mut self, key: &str, tag: &str, mut drawing: Value) {
        drawing["fromConstraint"] = json!(tag);
        self.push(key, drawing);
    }
}

/// The rule in words, where that is the same for every use of the key.
fn sentence(key: &str) -> Option<&'static str> {
    let mut rows = SENTENCES.lines().filter_map(|row| row.split_once(' '));
    rows.find(|&(listed, _)| listed == key).map(|(_, sentence)| sentence.trim_start())
}

const SENTENCES: &str = "\
antiking        Cells a king's move apart hold different digits.
antiknight      Cells a knight's move apart hold different digits.
arrow           Digits along an arrow add up to the number in its circle or pill.
betweenline     Digits on a thin grey line lie strictly between those in the circles at its ends.
boxindexer      A digit X in a blue cell at position P of its box says that the box has P at position X.
columnindexer   A digit X in a red cell of column C says that its row has C in column X.
diagonal-       No digit repeats on a marked diagonal.
diagonal+       No digit repeats on a marked diagonal.
disjointgroups  Cells in the same position of their boxes hold different digits.
doublearrow     Digits on a maroon line have the same sum as those in the circles at its ends.
entropicline    Any three successive digits on a peach line are a low, a middle and a high one.
killercage      Digits in a cage differ, and add up to its total if it has one.
littlekillersum A number with an arrow outside the grid is the sum of that diagonal, on which digits may repeat.
lockout         Digits on an indigo line are above both of those in the diamonds at its ends, or below both.
modularline     Any three successive digits on a teal line leave different remainders on division by 3.
nabner          No two digits anywhere on a yellow line are equal or consecutive.
nonconsecutive  Digits that share a side with no dot are not consecutive.
palindrome      A thick grey line with no bulb reads the same from either end.
quadruple       The digits in a circle on a corner are among the four cells around it.
regionsumline   Region borders cut a light blue line into pieces with the same sum.
renban          A pink line holds consecutive digits in any order, with no repeat.
rowindexer      A digit X in a green cell of row R says that its column has R in row X.
sandwichsum     A bare number outside the grid is the sum of the digits between the lowest and the highest of its line.
skyscraper      A number in a square outside the grid counts the digits that are higher than all before them.
slowthermometer Digits never fall along a blue thermometer, from its bulb.
thermometer     Digits rise along a grey thermometer, from its bulb.
xsum            A number in a circle outside the grid is the sum of the first X digits, where X is the first.
zipperline      Digits equally far from the middle of a lilac line have one sum, which is the middle digit if there is one.";

/// The name in the user scripts and the colour of a constraint that SudokuPad does not draw.
pub(super) fn style(key: &str) -> Option<(&'static str, &'static str)> {
    Some(match key {
        "slowthermometer" => ("Slow Thermometer", "#8FB1F0"),
        "renban" => ("Renban", "#F08CF0"),
        "nabner" => ("Nabner", "#E0D860"),
        "zipperline" => ("Zipper Line", "#C4A8E8"),
        "modularline" => ("Modular Line", "#40C0B0"),
        "entropicline" => ("Entropic Line", "#FFC8A8"),
        "regionsumline" => ("Region Sum Line", "#50D0FF"),
        "doublearrow" => ("Double Arrow", "#D07098"),
        "lockout" => ("Lockout", "#7080D0"),
        "rowindexer" => ("Row Indexer", "#7CC77C"),
        "columnindexer" => ("Column Indexer", "#C77C7C"),
        "boxindexer" => ("Box Indexer", "#7C7CC7"),
        _ => return None,
    })
}
