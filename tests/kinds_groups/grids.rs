//! Small boards, every way to fill them, and the comparison with what the product finds.

use std::collections::BTreeSet;
use std::hash::Hash;

use clausoku::{Answer, Compare, Compiled, Deadline};
use itertools::Itertools;

/// A filled board. Cells are numbered from 0 in reading order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grid {
    pub digits: Vec<i64>,
    /// Twice each value, so that halves are exact.
    pub halves: Vec<i64>,
    pub shaded: Vec<bool>,
}

impl Grid {
    pub fn at(&self, cells: &[usize]) -> Vec<i64> {
        cells.iter().map(|&cell| self.digits[cell]).collect()
    }

    pub fn sum(&self, cells: &[usize]) -> i64 {
        total(&self.at(cells))
    }
}

pub fn total(numbers: &[i64]) -> i64 {
    numbers.iter().sum()
}

pub fn differ<T: Eq + Hash>(items: &[T]) -> bool {
    items.iter().all_unique()
}

pub fn times(digits: &[i64], digit: i64) -> i64 {
    digits.iter().filter(|&&other| other == digit).count() as i64
}

/// The item at a place that counts from 1.
pub fn nth(items: &[i64], place: i64) -> Option<i64> {
    items.get(usize::try_from(place - 1).ok()?).copied()
}

#[derive(Clone)]
pub struct Board {
    rows: usize,
    columns: usize,
    symbols: Vec<i64>,
    /// One character a cell, with `.` for a blank.
    givens: String,
    shading: bool,
    /// Twice each value that a cell might take in place of its digit.
    other_halves: fn(i64) -> Vec<i64>,
    preamble: &'static str,
}

pub fn board(rows: usize, columns: usize, symbols: impl IntoIterator<Item = i64>) -> Board {
    Board {
        rows,
        columns,
        symbols: symbols.into_iter().collect(),
        givens: ".".repeat(rows * columns),
        shading: false,
        other_halves: |_| vec![],
        preamble: "",
    }
}

impl Board {
    pub fn given(self, givens: &str) -> Self {
        Self { givens: givens.replace(' ', ""), ..self }
    }

    pub fn shaded(self) -> Self {
        Self { shading: true, ..self }
    }

    pub fn valued(self, other_halves: fn(i64) -> Vec<i64>) -> Self {
        Self { other_halves, ..self }
    }

    /// Any of the cells may count as half its digit.
    pub fn halved(self) -> Self {
        Self { preamble: "value-modifier factor 0.5", ..self.valued(|digit| vec![digit]) }
    }

    pub fn symbols(&self) -> &[i64] {
        &self.symbols
    }

    /// The orthogonally connected groups among `cells`.
    pub fn groups(&self, cells: impl IntoIterator<Item = usize>) -> Vec<Vec<usize>> {
        let place = |cell: usize| (cell / self.columns, cell % self.columns);
        let touch = |a, b| place(a).0.abs_diff(place(b).0) + place(a).1.abs_diff(place(b).1) == 1;
        cells.into_iter().fold(vec![], |groups: Vec<Vec<usize>>, cell| {
            let (joined, mut apart): (Vec<_>, Vec<_>) =
                groups.into_iter().partition(|group| group.iter().any(|&other| touch(cell, other)));
            apart.push([joined.concat(), vec![cell]].concat());
            apart
        })
    }

    /// Checks the rule and its negation. In a rule, `ALL` stands for every cell in reading order.
    #[track_caller]
    pub fn check(&self, rule: &str, holds: impl Fn(&Grid) -> bool) {
        self.check_plain(rule, &holds);
        self.check_plain(&format!("not {rule}"), |grid| !holds(grid));
    }

    #[track_caller]
    pub fn check_plain(&self, rule: &str, holds: impl Fn(&Grid) -> bool) {
        let (expected, others): (BTreeSet<_>, BTreeSet<_>) = self.grids().into_iter().partition(holds);
        assert!(!expected.is_empty() && !others.is_empty(), "`{rule}` tells no grids apart");
        let found = self.solutions(rule);
        assert_eq!(found.difference(&expected).next(), None, "`{rule}` allows too much");
        assert_eq!(expected.difference(&found).next(), None, "`{rule}` forbids too much");
    }

    /// Checks that the rule is an error, negated or not, and that the error says why.
    #[track_caller]
    pub fn refuses(&self, rule: &str, reason: &str) {
        let error = self.compile(rule).err().unwrap_or_else(|| panic!("`{rule}` was accepted"));
        assert!(error.contains(reason), "`{rule}`: {error}");
        assert!(self.compile(&format!("not {rule}")).is_err(), "`not {rule}` was accepted");
    }

    pub fn solutions(&self, rule: &str) -> BTreeSet<Grid> {
        let compiled = self.compile(rule).unwrap_or_else(|error| panic!("{error}"));
        let deadline = Deadline::never();
        let answers = compiled.solutions(&deadline).unwrap_or_else(|error| panic!("`{rule}`: {error}"));
        answers
            .flat_map(|answer| self.completions(&answer.unwrap_or_else(|error| panic!("`{rule}`: {error}"))))
            .collect()
    }

    fn names(&self) -> impl Iterator<Item = String> {
        (1..=self.rows).cartesian_product(1..=self.columns).map(|(row, column)| format!("r{row}c{column}"))
    }

    fn compile(&self, rule: &str) -> Result<Compiled, String> {
        let Self { rows, columns, symbols, givens, preamble, .. } = self;
        let rule = rule.replace("ALL", &self.names().join("-"));
        let text = format!(
            "---\nformat: open-rules\nboard: {{rows: {rows}, cols: {columns}, symbols: {symbols:?}}}\n\
             givens: \"{givens}\"\n---\n```rules\n{preamble}\n{rule}\n```\n"
        );
        crate::common::compile(&text, Compare::Exact).map_err(|error| error.to_string())
    }

    fn shades(&self) -> Vec<bool> {
        if self.shading { vec![false, true] } else { vec![false] }
    }

    fn grids(&self) -> Vec<Grid> {
        let fillings = |given: char| {
            let digits = given.to_digit(10).map_or_else(|| self.symbols.clone(), |digit| vec![digit.into()]);
            let valued = |digit| (self.other_halves)(digit).into_iter().chain([2 * digit]).unique();
            let pairs = digits.into_iter().flat_map(|digit| valued(digit).map(move |value| (digit, value)));
            pairs.cartesian_product(self.shades()).collect_vec()
        };
        let grid = |cells: Vec<_>| {
            let ((digits, halves), shaded) = cells.into_iter().unzip();
            Grid { digits, halves, shaded }
        };
        self.givens.chars().map(fillings).multi_cartesian_product().map(grid).collect()
    }

    /// The answer, with each cell whose shade no rule reads taken both ways.
    fn completions(&self, answer: &Answer) -> Vec<Grid> {
        assert!(self.shading || answer.shading.is_empty(), "the rule reads the shading");
        let digits = answer.digits.values().copied().collect_vec();
        let halves = answer.digits.iter().map(|(cell, digit)| {
            answer.values.get(cell).map_or(2 * digit, |value| {
                assert!(value.denominator() <= 2, "{value} is not a number of halves");
                2 * value.numerator() / value.denominator()
            })
        });
        let halves = halves.collect_vec();
        let shades = |cell| answer.shading.get(cell).map_or_else(|| self.shades(), |&shade| vec![shade]);
        let grid = |shaded| Grid { digits: digits.clone(), halves: halves.clone(), shaded };
        answer.digits.keys().map(shades).multi_cartesian_product().map(grid).collect()
    }
}
