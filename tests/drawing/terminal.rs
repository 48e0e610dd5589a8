use std::collections::BTreeSet;

use anstream::adapter::strip_str;
use clausoku::render::{grid, hidden_parts, legend, side_by_side};
use clausoku::{Answer, Cell, Compiled, Deadline, Options, Puzzle, Value, read_answer};
use itertools::Itertools;

fn plain(styled: &str) -> String {
    strip_str(styled).to_string()
}

fn filled(board: &str, answer: &str) -> (Puzzle, Answer) {
    let puzzle = Puzzle::parse("t", &format!("---\nboard: {{{board}}}\n---\n")).unwrap();
    let answer = read_answer("a", answer.as_bytes(), puzzle.board()).unwrap();
    (puzzle, answer)
}

#[test]
fn a_classic_grid_takes_thirteen_short_lines() {
    let puzzle = Puzzle::parse("t", &format!("5{}", ".".repeat(80))).unwrap();
    let drawn = plain(&grid(&puzzle, &Answer::default(), &BTreeSet::new()));
    let lines = drawn.lines().collect_vec();
    assert_eq!(lines.len(), 13);
    assert_eq!(lines[1], "│ 5' ·  · │ ·  ·  · │ ·  ·  · │");
    assert_eq!(lines[4], "├─────────┼─────────┼─────────┤");
}

#[test]
fn borders_follow_regions_and_places_left_out() {
    let board = "rows: 2, cols: 3, symbols: [-10, 3], activeCells: [r1c1, r1c2, r2c1, r2c2, r2c3], \
                 regions: [[r1c1, r1c2, r2c1]]";
    let (puzzle, answer) = filled(board, "-10 3\n3 3 -10");
    let expected = [
        "┌───────────┐",
        "│ -10     3 │",
        "│     ┌─────┴─────┐",
        "│   3 │   3   -10 │",
        "└─────┴───────────┘",
    ];
    assert_eq!(plain(&grid(&puzzle, &answer, &BTreeSet::new())).lines().collect_vec(), expected);
}

#[test]
fn every_mix_of_marks_looks_different_without_colour() {
    let draw = |marks: u8| {
        let pick = |bit: u8, on, off| if marks >> bit & 1 == 1 { on } else { off };
        let board = format!("rows: 1, cols: 1, symbols: [4], givens: '{}'", pick(0, "4", "."));
        let answer = format!("4\nshading {}\nvalues {}", pick(1, "#", "."), pick(2, "1/2", "4"));
        let (puzzle, answer) = filled(&board, &answer);
        let marked = (marks >= 8).then(|| Cell::new(0, 0)).into_iter().collect();
        (plain(&grid(&puzzle, &answer, &marked)), plain(&legend(&puzzle, &[answer], &marked)))
    };
    assert!((0..16).map(|marks| draw(marks).0).all_unique());
    assert!(draw(15).0.contains("│░[4'→1/2]│"));
    assert_eq!(draw(0).1, "");
    assert_eq!(draw(2).1, "░4░ shaded\n");
    assert_eq!(draw(13).1, "4' given   4→1/2 digit→value   [4] differs\n");
}

#[test]
fn the_lines_of_a_large_jigsaw_are_equally_long_and_hold_their_digits() {
    let mut random = fastrand::Rng::with_seed(2);
    let digits = (0..625).map(|_| random.i64(1..=25)).collect_vec();
    let board = format!("rows: 25, cols: 25, symbols: [{}]", (1..=25).format(", "));
    let (puzzle, mut answer) = filled(&board, &digits.iter().join(" "));
    let mut puzzle = puzzle.into_data();
    puzzle.board.regions = puzzle.board.cells().into_group_map_by(|_| random.u8(..3)).into_values().collect();
    answer.shading = puzzle.board.cells().map(|cell| (cell, random.bool())).collect();
    let marked = puzzle.board.cells().filter(|_| random.bool()).collect();
    let drawn = plain(&grid(&puzzle, &answer, &marked));
    assert!(drawn.lines().map(|line| line.chars().count()).all_equal());
    let read = drawn.split(|next: char| !next.is_ascii_digit()).filter_map(|word| word.parse::<i64>().ok());
    assert_eq!(read.collect_vec(), digits);
}

#[test]
fn drawings_share_lines_only_where_they_fit() {
    assert_eq!(plain(&side_by_side("\x1b[1m──\x1b[0m\na\nb\n", "c\nd\n")), "──   c\na    d\nb\n");
    let wide = |width| "x".repeat(width) + "\n";
    assert_eq!(side_by_side(&wide(49), &wide(48)).lines().count(), 1);
    assert_eq!(side_by_side(&wide(49), &wide(49)), format!("{0}\n{0}", wide(49)));
}

/// A blank answer in which the unknown `X` has a value.
fn declared(declaration: &str, value: Value) -> (Puzzle, Answer) {
    let puzzle = Puzzle::parse("t", &format!("sudoku {declaration}")).unwrap();
    let digits = puzzle.board.cells().map(|cell| (cell, 1)).collect();
    (puzzle, Answer { digits, unknowns: [("X".into(), value)].into(), ..Answer::default() })
}

/// A set of groups of cells, from their rows and columns: `11-12 21-22`.
fn groups(text: &str, group: fn(Vec<Value>) -> Value) -> Value {
    let cell = |name: &str| Value::Cell(Cell::parse(&format!("r{}c{}", &name[..1], &name[1..])).unwrap());
    Value::set(text.split(' ').map(|cells| group(cells.split('-').map(cell).collect())))
}

fn steps(text: &str) -> Value {
    groups(text, |cells| Value::List(cells.into()))
}

fn second_digit(place: usize) -> Value {
    Value::List((0..4).map(|at| if at == place { Value::integer(10) } else { Value::Absent }).collect())
}

#[test]
fn unknowns_are_shown_by_their_shape() {
    let crossed = steps("12-22 21-22 22-23 22-32");
    for (declaration, value, expected) in [
        ("2x2\nunknown X: loop", steps("11-12 11-21 12-22 21-22"), "X = r1c1 r1c2 r2c2 r2c1 r1c1\n"),
        ("2x2\nunknown X: loop", steps("11-21 12-11 22-12 21-22"), "X = r1c1 r2c1 r2c2 r1c2 r1c1\n"),
        ("2x2\nunknown X: path from r2c2", steps("11-12 12-22"), "X = r2c2 r1c2 r1c1\n"),
        ("2x2\nunknown X: path to r1c2", steps("11-12 11-21"), "X = r2c1 r1c1 r1c2\n"),
        ("3x3\nunknown X: path", crossed.clone(), &format!("X = {crossed}\n")),
        ("2x2\nunknown X: cell -> optional<digit>", second_digit(1), "X =\n     · 10\n     ·  ·\n"),
        ("2x2 boxes 1x2\nunknown X: partition", groups("11-21 12-22", Value::set), "X =\n    1 2\n    1 2\n"),
        ("2x2\nunknown X: digit", Value::integer(2), "X = 2\n"),
    ] {
        let (puzzle, answer) = declared(declaration, value);
        assert_eq!(hidden_parts(&puzzle, &[answer]), expected, "{declaration}");
    }
}

#[test]
fn a_found_partition_gives_a_bare_board_its_borders() {
    let (puzzle, answer) = declared("2x2\nunknown X: partition", groups("11-21 12-22", Value::set));
    let (answers, marked) = ([answer], BTreeSet::new());
    assert_eq!(plain(&grid(&puzzle, &answers[0], &marked)), "┌───┬───┐\n│ 1 │ 1 │\n│ 1 │ 1 │\n└───┴───┘\n");
    assert_eq!(legend(&puzzle, &answers, &marked), "│ border of X\n");
    assert_eq!(hidden_parts(&puzzle, &answers), "");
}

#[test]
fn answers_differ_where_their_unknowns_do() {
    let cell = |column| Value::Cell(Cell::new(0, column));
    for (first, second, expected) in [
        (second_digit(0), second_digit(3), "r1c1 r2c2"),
        (steps("11-12 12-22"), steps("11-12"), "r1c2 r2c2"),
        (Value::set([cell(0), cell(1)]), Value::set([cell(0)]), "r1c2"),
        (cell(0), cell(1), "r1c1 r1c2"),
        (Value::integer(1), Value::integer(2), ""),
    ] {
        let [first, second] = [first, second].map(|value| declared("2x2", value).1);
        assert_eq!(first.differences(&second).iter().join(" "), expected);
    }
}

#[test]
fn a_declared_witness_is_shown_once_and_by_its_shape() {
    let puzzle =
        Puzzle::parse("t", "sudoku 2x2\nwitness P: path from r2c1 to r1c2\nrule not on(P, r2c2)").unwrap();
    let never = Deadline::never();
    let answer = Compiled::new(&puzzle, &Options::default(), &never).unwrap().solve(&never).unwrap().unwrap();
    assert_eq!(hidden_parts(&puzzle, &[answer]), "witness P = r2c1 r1c1 r1c2\n");
}
