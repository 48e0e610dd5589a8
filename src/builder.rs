//! Puzzles made in code.
//!
//! Each part is written as JSON and handed to the reader of that format, so it is checked as a
//! file would be. Each is an input of its own, whose name tells a diagnostic's reader which it is.

use itertools::Itertools;
use serde_json::Value as Json;

use crate::formats::{Format, read_puzzles};
use crate::puzzle::{Cell, Expression, Number, Puzzle, Value};
use crate::source::Diagnostic;

/// Makes a [`Puzzle`] from its parts. [The crate's page](crate#build-a-puzzle-in-code) has an example.
///
/// For labels, unknowns, regions and kinds of the puzzle's own, write a case file or JSON and call
/// [`Puzzle::parse`].
#[derive(Clone, Debug)]
pub struct PuzzleBuilder {
    title: Option<String>,
    /// The JSON of a plain board.
    board: Option<String>,
    /// The JSON of each `sudoku` clue. Together they lay out the board, so they are read together.
    grids: Vec<String>,
    givens: Vec<(Cell, i64)>,
    /// What diagnostics call each other clue, and its JSON.
    clues: Vec<(String, String)>,
    /// How many clues and formulas have been added.
    added: usize,
}

impl PuzzleBuilder {
    /// A square with the digits from 1 to `size`, which differ in each row, column and box.
    /// Boxes are as near square as can be and no higher than wide. A prime size has none.
    pub fn sudoku(size: usize) -> Self {
        Self::new(None, vec![format!(r#"{{"kind": "sudoku", "args": {{"size": {size}}}}}"#)])
    }

    /// A rectangle of cells that each hold one of `symbols`. Digits may repeat until a clue says otherwise.
    pub fn board(rows: usize, columns: usize, symbols: &[i64]) -> Self {
        Self::new(Some(format!(r#"{{"rows": {rows}, "cols": {columns}, "symbols": {symbols:?}}}"#)), vec![])
    }

    fn new(board: Option<String>, grids: Vec<String>) -> Self {
        Self { title: None, board, grids, givens: vec![], clues: vec![], added: 0 }
    }

    /// Sets the title, which may be any text.
    pub fn title(&mut self, title: &str) -> &mut Self {
        self.title = (!title.is_empty()).then(|| title.into());
        self
    }

    /// Adds given digits.
    pub fn givens(&mut self, givens: impl IntoIterator<Item = (Cell, i64)>) -> &mut Self {
        self.givens.extend(givens);
        self
    }

    /// Adds a clue of a kind in the [`Catalogue`](crate::Catalogue), with the names and values of its arguments.
    ///
    /// `cells` are those that follow the kind on a rule line, and are empty where none would.
    pub fn clue(&mut self, kind: &str, cells: &[Cell], arguments: &[(&str, Value)]) -> &mut Self {
        let names = cells.iter().map(|cell| format!("\"{cell}\"")).join(", ");
        let cells = if cells.is_empty() { String::new() } else { format!(r#", "cells": [{names}]"#) };
        let arguments = object(arguments.iter().map(|(name, value)| (*name, json(value))));
        let clue = format!(r#"{{"kind": {}{cells}, "args": {arguments}}}"#, Json::from(kind));
        if kind == "sudoku" {
            self.added += 1;
            self.grids.push(clue);
            return self;
        }
        self.add(kind, clue)
    }

    /// Adds a statement of the formula language as a clue, as a `rule` line does.
    pub fn formula(&mut self, formula: &str) -> &mut Self {
        self.add("formula", format!(r#"{{"rule": {}}}"#, Json::from(formula)))
    }

    fn add(&mut self, kind: &str, clue: String) -> &mut Self {
        self.added += 1;
        self.clues.push((format!("clue {} ({kind})", self.added), clue));
        self
    }

    /// The puzzle so far.
    ///
    /// # Errors
    ///
    /// If the board is past a limit, a given is repeated or does not fit it, or a clue is malformed.
    /// As with a puzzle that was read, a clue's kind, cells, arguments and formula are checked by
    /// [`Compiled::new`](crate::Compiled::new), which knows the catalogue.
    ///
    /// From either, [`Location::file`](crate::Location::file) names the part: `board`, `givens`, or
    /// `clue 2 (cage)` for the second clue or formula that was added.
    pub fn build(&self) -> Result<Puzzle, Diagnostic> {
        const ANY_BOARD: &str = r#""board": {"rows": 1, "cols": 1, "symbols": [1]}"#;
        let plain = self.board.iter().map(|board| format!(r#""board": {board}, "#)).join("");
        let layout = format!(r#"{plain}"clues": [{}]"#, self.grids.join(", "));
        let mut puzzle = read("board", &[&layout])?;
        if !self.givens.is_empty() {
            let givens = self.givens.iter().map(|(cell, digit)| format!("{cell}={digit}")).join(" ");
            puzzle.givens = read("givens", &[&format!(r#""givens": "{givens}""#), &layout])?.givens;
        }
        for (name, clue) in &self.clues {
            puzzle.clues.extend(read(name, &[&format!(r#""clues": [{clue}]"#), ANY_BOARD])?.clues);
        }
        Ok(Puzzle { title: self.title.clone(), format: None, ..puzzle })
    }
}

/// The puzzle with these keys and values. A diagnostic quotes one line, so each entry has its own.
fn read(name: &str, entries: &[&str]) -> Result<Puzzle, Diagnostic> {
    let text = format!("{{{},\n\"clausoku\": 1}}", entries.join(",\n"));
    read_puzzles(name, text.as_bytes(), Some(Format::Json)).next().expect("reading yields at least one item")
}

/// Text and not a map, which would drop a repeated name that the reader must refuse.
fn object<'a>(fields: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let field = |(name, value)| format!("{}: {value}", Json::from(name));
    format!("{{{}}}", fields.into_iter().map(field).join(", "))
}

fn json(value: &Value) -> String {
    match value {
        Value::Absent => "null".into(),
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) if number.whole().is_some() => number.to_string(),
        Value::Number(fraction) => format!("\"{fraction}\""),
        Value::Cell(cell) => format!("\"{cell}\""),
        Value::Text(own) => text(own),
        Value::List(items) | Value::Set(items) => format!("[{}]", items.iter().map(json).join(", ")),
        Value::Record(fields) => object(fields.iter().map(|(name, value)| (&**name, json(value)))),
        Value::Expression(tree) => expression(tree),
    }
}

/// A bare string could be taken for cells or a fraction.
fn text(text: &str) -> String {
    object([("$text", Json::from(text).to_string())])
}

fn expression(tree: &Expression) -> String {
    match tree {
        Expression::Number(number) => object([("op", text("number")), ("value", number.to_string())]),
        Expression::Letter(name, _) => object([("op", text("letter")), ("name", text(name))]),
        Expression::Operation(sign, sides) => object([
            ("op", text(&sign.to_string())),
            ("left", expression(&sides[0])),
            ("right", expression(&sides[1])),
        ]),
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<i64> for Value {
    fn from(whole: i64) -> Self {
        Self::Number(whole.into())
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl From<Cell> for Value {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// A list, which also serves where a clue takes a set.
impl<T: Into<Self>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::{Compiled, Deadline, Error, Options};

    fn cell(name: &str) -> Cell {
        Cell::parse(name).unwrap()
    }

    fn cells(names: &str) -> Vec<Cell> {
        names.split(' ').map(cell).collect()
    }

    fn record<const N: usize>(fields: [(&str, Value); N]) -> Value {
        Value::Record(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }

    fn solutions(puzzle: &Puzzle) -> Result<BTreeSet<Vec<i64>>, Error> {
        let deadline = Deadline::never();
        let compiled = Compiled::new(puzzle, &Options::default(), &deadline)?;
        compiled.solutions(&deadline)?.map_ok(|answer| answer.digits.into_values().collect()).collect()
    }

    /// The first fault, whether building or compiling finds it.
    fn fault(builder: &PuzzleBuilder) -> Diagnostic {
        match builder.build().map_err(Error::from).and_then(|puzzle| solutions(&puzzle)) {
            Err(Error::Input(fault)) => fault,
            other => panic!("{builder:?} gives {other:?}"),
        }
    }

    #[track_caller]
    fn assert_refused(builder: &PuzzleBuilder, part: &str, text: &str, message: &str) {
        let fault = fault(builder);
        let place = fault.location().unwrap();
        assert_eq!((place.file, place.text), (part, text), "{fault}");
        assert!(fault.message().contains(message), "{fault}");
    }

    /// The built puzzle, and whatever is written from it, must have the solutions of the case file.
    #[track_caller]
    fn assert_means(builder: &PuzzleBuilder, case: &str) {
        let expected = solutions(&Puzzle::parse("case", case).unwrap()).unwrap();
        assert!(!expected.is_empty(), "{case}");
        let built = builder.build().unwrap();
        let rewritten = |format| Puzzle::parse("copy", &built.write(format).unwrap()).unwrap();
        for puzzle in [&built, &rewritten(Format::Rules), &rewritten(Format::Json)] {
            assert_eq!(solutions(puzzle).unwrap(), expected, "{case}");
            assert_eq!(puzzle.title(), builder.title.as_deref());
        }
    }

    #[test]
    fn a_built_puzzle_has_the_solutions_of_its_case_file() {
        let mut builder = PuzzleBuilder::sudoku(4);
        assert_means(&builder, "sudoku 4x4");
        builder
            .givens([(cell("r4c4"), 1)])
            .clue("thermo", &cells("r1c3 r1c2"), &[])
            .clue("cage", &cells("r2c1 r3c1"), &[("total", 5.into())])
            .formula("D(r3c3) >\nD(r3c4) # a comment\nand D(r1c1) != 1");
        let case = "sudoku 4x4\ngivens r4c4=1\nthermo r1c3-r1c2\ncage r2c1-r3c1 total 5\n\
                    rule D(r3c3) > D(r3c4) and D(r1c1) != 1";
        assert_means(&builder, case);
        assert_eq!(builder.build().unwrap().format(), None);
    }

    #[test]
    fn a_plain_board_asserts_nothing() {
        let puzzle = PuzzleBuilder::board(1, 2, &[0, -1]).build().unwrap();
        assert_eq!(solutions(&puzzle).unwrap(), [[0, 0], [0, -1], [-1, 0], [-1, -1]].map(Vec::from).into());
    }

    #[test]
    fn a_further_sudoku_clue_widens_the_board() {
        let mut builder = PuzzleBuilder::sudoku(2);
        builder.givens([(cell("r3c3"), 1)]);
        builder.clue("sudoku", &[], &[("size", 2.into()), ("at", cell("r2c2").into())]);
        assert_means(&builder, "sudoku 2x2\nsudoku 2x2 at r2c2\ngivens r3c3=1");
    }

    #[test]
    fn every_sort_of_value_means_what_it_does_on_a_rule_line() {
        let check = |kind: &str, own: &[Cell], arguments: &[(&str, Value)], line: &str| {
            let case = format!("---\nboard: {{rows: 1, cols: 3, symbols: [1, 2, 3, 4]}}\n---\n{line}");
            assert_means(PuzzleBuilder::board(1, 3, &[1, 2, 3, 4]).clue(kind, own, arguments), &case);
        };
        let pair = &cells("r1c1 r1c2");
        check("kropki", pair, &[("colour", "black".into())], "kropki r1c1-r1c2 black");
        check("arrow", pair, &[("bulb", cell("r1c3").into())], "arrow r1c1-r1c2 bulb r1c3");
        check("cage", pair, &[("total", Value::Absent)], "cage r1c1-r1c2");
        let groups = [("groups", vec![pair.clone(), cells("r1c3")].into()), ("repeats", false.into())];
        check("equal-sums", &[], &groups, "equal-sums groups [r1c1-r1c2, [r1c3]] repeats false");

        let sides = [Expression::Number(3), Expression::Letter("N".into(), 0)];
        let tree = Value::Expression(Expression::Operation('*', sides.into()).into());
        let cage = record([
            ("cells", Value::Set(pair.iter().map(|&own| own.into()).collect())),
            ("expression", tree),
        ]);
        let line = "rule (D(r1c1) + D(r1c2)) mod 3 = 0";
        check("cage-expressions", &[], &[("cages", vec![cage].into())], line);
    }

    #[test]
    fn fractions_are_exact() {
        let (third, total) = (Number::new(-1, 3).unwrap(), Number::new(5, 3).unwrap());
        let mut builder = PuzzleBuilder::board(1, 2, &[1, 2]);
        builder.clue("value-modifier", &[], &[("factor", third.into())]);
        builder.clue("cage", &cells("r1c1 r1c2"), &[("total", total.into())]);
        assert_eq!(solutions(&builder.build().unwrap()).unwrap(), [vec![1, 2], vec![2, 1]].into());
    }

    #[test]
    fn a_board_past_the_limits_is_refused() {
        for size in [0, 101, 65_540] {
            assert_refused(&PuzzleBuilder::sudoku(size), "board", &size.to_string(), "from 1 to 100");
            assert_refused(&PuzzleBuilder::board(1, size, &[1]), "board", &size.to_string(), "`cols`");
        }
        for builder in [PuzzleBuilder::sudoku(usize::MAX), PuzzleBuilder::board(usize::MAX, 1, &[1])] {
            assert_eq!(fault(&builder).location().unwrap().text, usize::MAX.to_string());
        }
        assert_refused(&PuzzleBuilder::board(1, 1, &[]), "board", "[]", "symbols");
        assert_refused(&PuzzleBuilder::board(1, 1, &[7, 7]), "board", "7", "listed twice");
        assert_refused(&PuzzleBuilder::board(1, 1, &[1 << 40]), "board", "1099511627776", "a symbol must");
    }

    #[test]
    fn a_bad_given_is_named() {
        let with = |second| PuzzleBuilder::sudoku(4).givens([(cell("r1c1"), 1)]).givens([second]).clone();
        assert_refused(&with((cell("r1c1"), 2)), "givens", "r1c1=2", "r1c1 is given twice");
        assert_refused(&with((cell("r5c1"), 2)), "givens", "r5c1=2", "r5c1 is not on the board");
        assert_refused(&with((cell("r2c2"), 0)), "givens", "r2c2=0", "`0` is not a symbol");
        assert_refused(&with((Cell::new(u16::MAX, 0), 1)), "givens", "r65536c1=1", "r65536c1");
    }

    #[test]
    fn a_bad_clue_is_named() {
        let pair = &cells("r1c1 r1c2");
        let check = |kind: &str, own: &[Cell], arguments: &[(&str, Value)], text, message| {
            let mut builder = PuzzleBuilder::sudoku(4);
            builder.formula("D(r1c1) = 1").clue(kind, own, arguments);
            assert_refused(&builder, &format!("clue 2 ({kind})"), text, message);
        };
        check("termo", pair, &[], r#""termo""#, "termo");
        check("thermo", &cells("r1c1 r1c5"), &[], "r1c5", "not on the board");
        check("thermo", &[Cell::new(0, u16::MAX)], &[], "r1c65536", "r1c65536");
        check("thermo", &[], &[], r#""thermo""#, "needs its cells");
        check("cage", pair, &[("totl", 3.into())], r#""totl""#, "no parameter");
        check("cage", pair, &[("total", true.into())], "true", "expected");
        check("cage", pair, &[("total", 3.into()), ("total", 4.into())], r#""total""#, "given twice");
        let deep = (0..100).fold(Value::Absent, |inner, _| vec![inner].into());
        check("cage", pair, &[("total", deep)], "[", "nested");
        assert_refused(PuzzleBuilder::sudoku(4).formula("r1c1 < 5"), "clue 1 (formula)", "r1c1", "a cell");
    }

    #[test]
    fn text_never_adds_a_rule_or_hides_one() {
        let pair = &cells("r1c1 r1c2");
        for text in
            ["a\nanti-king", "\"}, {\"kind\": \"anti-king", "\n---\n```rules\n# \\", "\0\u{2028}'", "1/2"]
        {
            let mut titled = PuzzleBuilder::sudoku(4);
            assert_means(titled.title(text).clue("thermo", pair, &[]), "sudoku 4x4\nthermo r1c1-r1c2");

            let blamed = |add: &dyn Fn(&mut PuzzleBuilder) -> &mut PuzzleBuilder| {
                let fault = fault(add(&mut PuzzleBuilder::sudoku(4)));
                assert!(fault.location().unwrap().file.starts_with("clue 1 "), "{text:?}: {fault}");
            };
            blamed(&|builder| builder.clue(text, pair, &[]));
            blamed(&|builder| builder.clue("cage", pair, &[(text, 3.into())]));
            blamed(&|builder| builder.clue("cage", pair, &[("total", text.into())]));
            blamed(&|builder| builder.clue("cage", pair, &[("total", record([("$formula", text.into())]))]));
            blamed(&|builder| builder.formula(text));
        }
        for empty in ["", "# D(r1c1) = 1"] {
            let fault = fault(PuzzleBuilder::sudoku(4).formula(empty));
            assert_eq!(fault.location().unwrap().file, "clue 1 (formula)");
        }
    }
}
