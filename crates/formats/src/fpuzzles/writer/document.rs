//! The JSON of a link while it is being written, and the rules that wait for all the clues.

use std::collections::{BTreeMap, BTreeSet};

use clausoku_language::puzzle::{Cell, Puzzle};
use clausoku_language::source::{Diagnostic, Span};
use indexmap::IndexSet;
use serde_json::{Value, json};

use super::legend::sentence;
use crate::editors::geometry::Place;
use crate::editors::{Ban, Edge, Relation};

pub(super) struct Document<'a> {
    pub puzzle: &'a Puzzle,
    pub size: i64,
    pub json: Value,
    /// The rules in words, for the player.
    pub sentences: IndexSet<String>,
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
        let (sentences, houses, without_regions, marks, bans, candidates, extremes, occupied) =
            Default::default();
        Self {
            puzzle,
            size,
            json,
            sentences,
            houses,
            without_regions,
            marks,
            bans,
            candidates,
            extremes,
            occupied,
        }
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
