//! Puzzles made in code.

use std::collections::BTreeSet;

use clausoku::{
    Cell, Compiled, Deadline, Diagnostic, Error, Expression, Format, Number, Options, Puzzle, PuzzleBuilder,
    Value,
};
use itertools::Itertools;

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
        assert_eq!(puzzle.title(), built.title());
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
    let check = |kind: &str, path: &[Cell], arguments: &[(&str, Value)], line: &str| {
        let case = format!("---\nboard: {{rows: 1, cols: 3, symbols: [1, 2, 3, 4]}}\n---\n{line}");
        assert_means(PuzzleBuilder::board(1, 3, &[1, 2, 3, 4]).clue(kind, path, arguments), &case);
    };
    let pair = &cells("r1c1 r1c2");
    check("kropki", pair, &[("colour", "black".into())], "kropki r1c1-r1c2 black");
    check("arrow", pair, &[("bulb", cell("r1c3").into())], "arrow r1c1-r1c2 bulb r1c3");
    check("cage", pair, &[("total", Value::Absent)], "cage r1c1-r1c2");
    let groups = [("groups", vec![pair.clone(), cells("r1c3")].into()), ("repeats", false.into())];
    check("equal-sums", &[], &groups, "equal-sums groups [r1c1-r1c2, [r1c3]] repeats false");

    let sides = [Expression::Number(3), Expression::Letter("N".into(), 0)];
    let tree = Value::Expression(Expression::Operation('*', sides.into()).into());
    let cage =
        record([("cells", Value::Set(pair.iter().map(|&cell| cell.into()).collect())), ("expression", tree)]);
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
    let check = |kind: &str, path: &[Cell], arguments: &[(&str, Value)], text, message| {
        let mut builder = PuzzleBuilder::sudoku(4);
        builder.formula("D(r1c1) = 1").clue(kind, path, arguments);
        assert_refused(&builder, &format!("clue 2 ({kind})"), text, message);
    };
    check("termo", pair, &[], "termo", "termo");
    check("thermo", &cells("r1c1 r1c5"), &[], "r1c5", "not on the board");
    check("thermo", &[Cell::new(0, u16::MAX)], &[], "r1c65536", "r1c65536");
    check("thermo", &[], &[], "thermo", "needs its cells");
    check("cage", pair, &[("totl", 3.into())], "totl", "no parameter");
    check("cage", pair, &[("total", true.into())], "true", "expected");
    check("cage", pair, &[("total", 3.into()), ("total", 4.into())], "total", "given twice");
    let deep = (0..100).fold(Value::Absent, |inner, _| vec![inner].into());
    check("cage", pair, &[("total", deep)], "…", "nested");
    assert_refused(PuzzleBuilder::sudoku(4).formula("r1c1 < 5"), "clue 1 (formula)", "r1c1", "a cell");
}

#[test]
fn text_never_adds_a_rule_or_hides_one() {
    let pair = &cells("r1c1 r1c2");
    for text in ["a\nanti-king", "\"}, {\"kind\": \"anti-king", "\n---\n```rules\n# \\", "\0\u{2028}'", "1/2"]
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
