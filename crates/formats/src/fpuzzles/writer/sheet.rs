//! The JSON of a link while it is being written, and the rules that wait for all the clues.

use std::collections::{BTreeMap, BTreeSet};

use clausoku_language::puzzle::{Cell, Puzzle};
use clausoku_language::source::Span;
use indexmap::IndexSet;
use itertools::Itertools;
use serde_json::{Value, json};

use super::edges::Edges;
use super::houses::Houses;
use super::{Written, refusal};
use crate::fpuzzles::conventions::usual_region;
use crate::links::geometry::Place;

pub(super) struct Sheet<'a> {
    pub puzzle: &'a Puzzle,
    pub size: i64,
    json: Value,
    /// The rules in words, for the player.
    sentences: IndexSet<String>,
    pub houses: Houses,
    pub edges: Edges,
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

impl<'a> Sheet<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let size = puzzle.board.rows.into();
        let mut json = json!({"size": size});
        for (key, text) in [("title", &puzzle.title), ("author", &puzzle.setter)] {
            text.iter().for_each(|text| json[key] = json!(text));
        }
        let (sentences, houses, edges, candidates, extremes, occupied) = Default::default();
        Self { puzzle, size, json, sentences, houses, edges, candidates, extremes, occupied }
    }

    pub fn say(&mut self, sentence: impl Into<String>) {
        self.sentences.insert(sentence.into());
    }

    pub fn switch_on(&mut self, key: &str, sentence: &str) {
        self.json[key] = json!(true);
        self.say(sentence);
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

    pub fn finish(mut self) -> Written<Value> {
        let later = std::mem::take(&mut self.sentences);
        let regions = std::mem::take(&mut self.houses).write(&mut self)?;
        self.sentences.extend(later);
        std::mem::take(&mut self.edges).write_negatives(&mut self)?;
        self.json["grid"] = self.grid(&regions)?;
        if let Some(Ok(fog)) = &self.puzzle.fog {
            self.write_fog(fog);
        }
        self.json["ruleset"] = json!(self.sentences.iter().join("\n"));
        Ok(self.json)
    }

    fn grid(&mut self, regions: &[Vec<Cell>]) -> Written<Value> {
        let board = &self.puzzle.board;
        let mut grid = json!(vec![vec![json!({}); board.columns()]; board.rows()]);
        let numbered = (0..).zip(regions.iter().sorted());
        let region_of: BTreeMap<Cell, i64> =
            numbered.flat_map(|(number, region)| region.iter().map(move |&cell| (cell, number))).collect();
        for cell in
            board.cells().filter(|&cell| region_of.get(&cell) != Some(&usual_region(board.rows, cell)))
        {
            grid[cell.row()][cell.column()]["region"] = json!(region_of.get(&cell));
        }
        let givens: BTreeMap<Cell, i64> = self.puzzle.givens().collect();
        for (cell, digit) in &givens {
            let entry = &mut grid[cell.row()][cell.column()];
            (entry["value"], entry["given"]) = (json!(digit), json!(true));
        }
        for (cell, (digits, span)) in std::mem::take(&mut self.candidates) {
            match givens.get(&cell) {
                Some(given) if digits.contains(given) => {}
                None if !digits.is_empty() => {
                    // SudokuPad shows only the second of these.
                    for key in ["givenPencilMarks", "centerPencilMarks"] {
                        grid[cell.row()][cell.column()][key] = digits.iter().copied().collect();
                    }
                    self.say(format!("{} holds one of {}.", name(cell), digits.iter().join(", ")));
                }
                _ => return Err(refusal(&span, &format!("that no digit is left for {cell}"))),
            }
        }
        Ok(grid)
    }
}
