//! Compares the solutions of one rule line with the grids that a predicate accepts.
//!
//! In a rule or a header, `@3` stands for the cell at place 3 in reading order, counted from 0.

use std::collections::BTreeSet;

use clausoku::{Compare, Deadline, Error};
use itertools::Itertools;

/// Digits or values in reading order. Values are halves at worst, so floats hold them exactly.
pub type Numbers<'a> = &'a [f64];

pub struct Board {
    rows: usize,
    columns: usize,
    symbols: Vec<i64>,
    /// Further keys of the header's `board`.
    keys: &'static str,
    held: &'static [usize],
}

pub fn grid(rows: usize, columns: usize, symbols: &[i64]) -> Board {
    Board { rows, columns, symbols: symbols.to_vec(), keys: "", held: &[] }
}

pub fn row(columns: usize, symbols: &[i64]) -> Board {
    grid(1, columns, symbols)
}

pub fn pick(numbers: Numbers, places: &[usize]) -> Vec<f64> {
    places.iter().map(|&place| numbers[place]).collect()
}

pub fn each_step(line: Numbers, test: impl Fn(f64, f64) -> bool) -> bool {
    line.windows(2).all(|step| test(step[0], step[1]))
}

pub fn each_pair(line: Numbers, test: impl Fn(f64, f64) -> bool) -> bool {
    line.iter().tuple_combinations().all(|(&a, &b)| test(a, b))
}

pub fn differ(line: Numbers) -> bool {
    each_pair(line, |a, b| a != b)
}

pub fn is_odd(number: f64) -> bool {
    number.rem_euclid(2.) == 1.
}

impl Board {
    pub fn with(self, keys: &'static str) -> Self {
        Self { keys, ..self }
    }

    /// Gives the first symbol at these places, to keep the grids few.
    pub fn holding(self, held: &'static [usize]) -> Self {
        Self { held, ..self }
    }

    /// The rule has the solutions of `holds(digits, values)`, and its negation has all the others.
    /// So it is again where the cells at odd places are modified, which tells digits from values.
    #[track_caller]
    pub fn check(&self, rule: &str, holds: impl Fn(Numbers, Numbers) -> bool) {
        let (accepted, rejected) = self.compare(rule, &holds);
        assert!(accepted > 0 && rejected > 0, "`{rule}` is constant on this board");
    }

    /// The rule holds on every grid, or on none.
    #[track_caller]
    pub fn check_constant(&self, rule: &str, truth: bool) {
        self.compare(rule, &|_, _| truth);
    }

    #[track_caller]
    fn compare(&self, rule: &str, holds: &dyn Fn(Numbers, Numbers) -> bool) -> (usize, usize) {
        let (mut accepted, mut rejected) = (0, 0);
        for is_modified in [false, true] {
            let modifier = if is_modified { self.modifier() } else { String::new() };
            let value = |(place, &digit): (usize, &f64)| {
                if is_modified && place % 2 == 1 { digit / 2. + 1. } else { digit }
            };
            let grids = (0..self.size()).map(|place| self.choices(place)).multi_cartesian_product();
            let (good, bad): (BTreeSet<_>, BTreeSet<_>) = grids.partition(|grid| {
                let digits = grid.iter().map(|&digit| digit as f64).collect_vec();
                holds(&digits, &digits.iter().enumerate().map(value).collect_vec())
            });
            for (prefix, expected) in [("", &good), ("not ", &bad)] {
                let rules = format!("{prefix}{rule}\n{modifier}");
                let found = self.solutions(&rules).unwrap_or_else(|error| panic!("{rules}\n{error}"));
                let (extra, missing) =
                    (found.difference(expected).next(), expected.difference(&found).next());
                assert!(found == *expected, "{rules}\nwrongly allows {extra:?} and forbids {missing:?}");
            }
            accepted += good.len();
            rejected += bad.len();
        }
        (accepted, rejected)
    }

    /// Gives each cell at an odd place, and no other, the value of half its digit plus 1.
    fn modifier(&self) -> String {
        let plain = (0..self.size()).step_by(2).map(|place| format!("@{place}")).join(",");
        let groups =
            (1..self.size()).step_by(2).map(|place| format!("[@{place}],[@{place},{plain}]")).join(",");
        format!("value-modifier factor 0.5 offset 1 exactly [{groups}]")
    }

    pub fn solutions(&self, rules: &str) -> Result<BTreeSet<Vec<i64>>, Error> {
        let Self { rows, columns, symbols, keys, held } = self;
        let givens = held.iter().map(|place| format!("{{cell: @{place}, digit: {}}}", symbols[0])).join(", ");
        let header = format!("board:\n  rows: {rows}\n  cols: {columns}\n  symbols: {symbols:?}\n  {keys}");
        let mut text = format!("---\n{header}\ngivens: [{givens}]\n---\n```rules\n{rules}\n```\n");
        for place in (0..self.size()).rev() {
            let cell = format!("r{}c{}", place / columns + 1, place % columns + 1);
            text = text.replace(&format!("@{place}"), &cell);
        }
        let (compiled, deadline) = (crate::common::compile(&text, Compare::Digits)?, Deadline::never());
        compiled.solutions(&deadline)?.map_ok(|answer| answer.digits.into_values().collect()).collect()
    }

    fn choices(&self, place: usize) -> Vec<i64> {
        if self.held.contains(&place) { vec![self.symbols[0]] } else { self.symbols.clone() }
    }

    fn size(&self) -> usize {
        self.rows * self.columns
    }
}
