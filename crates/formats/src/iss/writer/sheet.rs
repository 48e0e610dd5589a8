//! The constraints that have been written, and those that wait because ISS keeps one of them for each place.

use std::collections::BTreeMap;
use std::fmt::Display;

use clausoku_language::puzzle::Cell;
use clausoku_language::source::Diagnostic;
use indexmap::IndexSet;
use itertools::Itertools;

use super::arguments::Arguments;
use super::grid::Grid;
use crate::results::Result;

pub(super) struct Sheet<'a> {
    pub grid: &'a Grid<'a>,
    constraints: IndexSet<String>,
    candidates: BTreeMap<Cell, Vec<i64>>,
    /// By the type and the line, the number at each end.
    pub outside: BTreeMap<(&'static str, String), [Option<i64>; 2]>,
    /// What each clue so far asks of ties in rank, and its refusal should that differ.
    pub ties: Vec<(&'static str, Diagnostic)>,
    is_branch: bool,
}

impl<'a> Sheet<'a> {
    pub fn new(grid: &'a Grid<'a>) -> Self {
        let (constraints, candidates, outside, ties) = Default::default();
        Self { grid, constraints, candidates, outside, ties, is_branch: false }
    }

    pub fn branch(&self) -> Self {
        Self { is_branch: true, ..Self::new(self.grid) }
    }

    /// `head` is the type, and any arguments before the cells.
    pub fn put(&mut self, head: impl Display, cells: &[Cell]) {
        self.constraints.insert(format!(".{head}{}", self.grid.names(cells)));
    }

    /// For a type that covers a Sudoku grid.
    pub fn put_global(&mut self, args: &Arguments, head: impl Display) -> Result<()> {
        self.require_whole_puzzle(args).map(|()| self.put(head, &[]))
    }

    pub fn require_top(&self, args: &Arguments) -> Result<()> {
        args.require(!self.is_branch, "inside `any-of`")
    }

    pub fn require_whole_puzzle(&self, args: &Arguments) -> Result<()> {
        self.require_top(args).and(self.require_sudoku(args))
    }

    pub fn require_sudoku(&self, args: &Arguments) -> Result<()> {
        args.require(self.grid.is_sudoku, "on a board whose rows or columns may repeat digits")
    }

    pub fn restrict(&mut self, cells: &[Cell], is_allowed: impl Fn(i64) -> bool) {
        for &cell in cells {
            let digits = self.candidates.entry(cell).or_insert_with(|| self.grid.digits.clone().collect());
            digits.retain(|&digit| is_allowed(digit));
        }
    }

    pub fn choice(&mut self, branches: Vec<Vec<String>>) {
        let branch = |all: &Vec<String>| {
            if all.len() == 1 { all.concat() } else { format!(".And{}.End", all.concat()) }
        };
        match branches.iter().any(Vec::is_empty) {
            true => {}
            false if branches.is_empty() => self.restrict(&[Cell::new(0, 0)], |_| false),
            false => self.put(format_args!("Or{}.End", branches.iter().map(branch).format("")), &[]),
        }
    }

    pub fn finish(mut self) -> Result<Vec<String>> {
        let has = |wanted| self.ties.iter().find(|(ties, _)| *ties == wanted).map(|(_, refusal)| refusal);
        match (has("none"), has("any"), has("only-unclued")) {
            (Some(_), ..) => self.put("FullRankTies~none", &[]),
            (_, Some(refusal), Some(_)) => return Err(refusal.clone()),
            (_, Some(_), _) => self.put("FullRankTies~any", &[]),
            _ => {}
        }
        for ((name, line), ends) in std::mem::take(&mut self.outside) {
            let [first, second] = ends.map(|end| end.map(|number| number.to_string()).unwrap_or_default());
            self.put(format_args!("{name}~{line}~{first}~{second}"), &[]);
        }
        let entry = |(&cell, digits): (&Cell, &Vec<i64>)| {
            format!("~{}{}", self.grid.name(cell), digits.iter().map(|digit| format!("_{digit}")).format(""))
        };
        let givens = (!self.candidates.is_empty())
            .then(|| format!(".{}", self.candidates.iter().map(entry).format("")));
        Ok(givens.into_iter().chain(self.constraints).collect())
    }

    /// Whether a constraint has been written that starts and ends so.
    pub fn has(&self, start: &str, end: &str) -> bool {
        self.constraints.iter().any(|written| written[1..].starts_with(start) && written.ends_with(end))
    }
}
