//! Shared unknowns, value lines and mentioned clues, judged by known counts and by plain enumeration.

mod common;

use std::collections::BTreeSet;

use clausoku::{Cell, Compare, Deadline, Options, Puzzle, Value, answer_to_json, check, read_answer};
use common::{case, compile, solutions};
use itertools::Itertools;

/// A square board with one symbol, so that only unknowns can differ.
fn blank(side: usize, rules: &str) -> String {
    case(side, side, &[1], rules)
}

fn count(text: &str) -> usize {
    solutions(text, Compare::Answer).len()
}

fn cell(name: &str) -> Cell {
    Cell::parse(name).unwrap()
}

/// Every way from r1c1 to r3c3 on a 3x3 board by steps that are `allowed`, with no cell twice.
fn walks(allowed: &dyn Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
    let (mut open, mut done) = (vec![vec![cell("r1c1")]], Vec::new());
    while let Some(walk) = open.pop() {
        let last = walk[walk.len() - 1];
        if last == cell("r3c3") {
            done.push(walk);
            continue;
        }
        let all = (0..3).cartesian_product(0..3).map(|(row, column)| Cell::new(row, column));
        let onward = all.filter(|&next| allowed(last, next) && !walk.contains(&next));
        open.extend(onward.map(|next| [&walk[..], &[next]].concat()));
    }
    done
}

fn gaps(a: Cell, b: Cell) -> (usize, usize) {
    (a.row().abs_diff(b.row()), a.column().abs_diff(b.column()))
}

fn orthogonal(a: Cell, b: Cell) -> bool {
    matches!(gaps(a, b), (0, 1) | (1, 0))
}

/// Expects the corner-to-corner paths that `rest` leaves to be exactly `expected`.
#[track_caller]
fn assert_paths(rest: &str, expected: impl IntoIterator<Item = Vec<Cell>>) {
    let steps = |walk: Vec<Cell>| {
        let steps = walk.windows(2).map(|step| Value::List(step.iter().copied().map(Value::Cell).collect()));
        Value::Set(steps.sorted().collect())
    };
    let expected = expected.into_iter().map(steps).sorted().collect_vec();
    let found = solutions(&blank(3, &format!("unknown P: path from r1c1 to r3c3 {rest}")), Compare::Answer);
    assert!(!expected.is_empty());
    assert_eq!(found.iter().map(|answer| answer.unknowns["P"].clone()).sorted().collect_vec(), expected);
}

#[test]
fn a_4x4_board_has_the_known_numbers_of_loops_paths_and_partitions() {
    assert_eq!(count(&blank(4, "unknown L: loop")), 213);
    assert_eq!(count(&blank(4, "unknown P: path from r1c1 to r4c4")), 184);
    assert_eq!(count(&blank(4, "unknown R: partition size 4 connected true")), 117);
}

#[test]
fn a_6x6_board_has_the_known_number_of_loops_through_every_cell() {
    assert_eq!(count(&blank(6, "unknown L: loop\nrule forall c in C: on(L, c)")), 1072);
}

#[test]
fn paths_keep_to_their_steps_walls_and_doors() {
    let (left, middle) = (cell("r2c1"), cell("r2c2"));
    assert_paths("", walks(&orthogonal));
    assert_paths("steps king", walks(&|a, b| matches!(gaps(a, b), (0 | 1, 0 | 1))));
    assert_paths("steps knight", walks(&|a, b| matches!(gaps(a, b), (1, 2) | (2, 1))));
    let walled = |a, b| orthogonal(a, b) && ![(left, middle), (middle, left)].contains(&(a, b));
    assert_paths("walls [r2c1-r2c2]", walks(&walled));
    assert_paths("doors [r2c1-r2c2]", walks(&|a, b| orthogonal(a, b) && (a, b) != (middle, left)));
    assert_paths("doors [r2c2-r2c1]", walks(&|a, b| orthogonal(a, b) && (a, b) != (left, middle)));
    assert_paths("within (C - {r2c2})", walks(&|a, b| orthogonal(a, b) && b != middle));
}

#[test]
fn formulas_read_the_order_of_a_path() {
    let place = |walk: &[Cell], name| walk.iter().position(|&visited| visited == cell(name));
    let before = |walk: &Vec<Cell>| place(walk, "r2c2").zip(place(walk, "r1c2")).is_some_and(|(a, b)| a < b);
    let all = || walks(&orthogonal).into_iter();
    assert_paths("\nrule before(P, r2c2, r1c2)", all().filter(before));
    assert_paths("\nnot rule before(P, r2c2, r1c2)", all().filter(|walk| !before(walk)));
    assert_paths("\nrule place(P, r3c3) = 6", all().filter(|walk| walk.len() == 7));
}

#[test]
fn formulas_read_the_size_and_the_sum_of_a_part() {
    // Of the five partitions of three cells, two put the first cell in a pair.
    let row = |rule: &str| case(1, 3, &[1, 2, 4], &format!("givens 124\nunknown R: partition\n{rule}"));
    assert_eq!(count(&row("")), 5);
    assert_eq!(count(&row("rule partSize(R, r1c1) = 2")), 2);
    let found = solutions(&row("rule partSum(R, r1c1) = 5"), Compare::Answer);
    let found = found.iter().map(|answer| answer.unknowns["R"].to_string()).collect_vec();
    assert_eq!(found, ["{{r1c1, r1c3}, {r1c2}}"]);
}

/// The digits of each solution on a board of two cells with the symbols 1 to 4.
fn pairs(rules: &str) -> BTreeSet<(i64, i64)> {
    let found = solutions(&case(1, 2, &[1, 2, 3, 4], rules), Compare::Digits);
    found.iter().map(|answer| answer.digits.values().copied().collect_tuple().unwrap()).collect()
}

fn pairs_where(test: impl Fn(i64, i64) -> bool) -> BTreeSet<(i64, i64)> {
    (1..=4).cartesian_product(1..=4).filter(|&(a, b)| test(a, b)).collect()
}

#[test]
fn a_clue_reads_values_when_it_is_told_to() {
    let doubled = |rules: &str| pairs(&format!("value c = if c = r1c1 then 2 * D(c) else D(c)\n{rules}"));
    let on_digits = pairs_where(|a, b| 2 * a == b);
    let on_values = pairs_where(|a, b| 4 * a == b);
    assert_eq!(doubled("zipper r1c1-r1c2-r1c1"), on_digits);
    assert_eq!(doubled("zipper r1c1-r1c2-r1c1 on V"), on_values);
    assert_eq!(doubled("zipper r1c1-r1c2-r1c1 on D"), on_digits);
    assert_eq!(doubled("reads V\nzipper r1c1-r1c2-r1c1"), on_values);
    assert_eq!(doubled("reads V\nzipper r1c1-r1c2-r1c1 on D"), on_digits);
    assert_eq!(doubled("reads V\nrule 2 * D(r1c1) = D(r1c2)"), on_digits);
    assert_eq!(doubled("cage r1c1-r1c2 total 5"), pairs_where(|a, b| 2 * a + b == 5));
    assert_eq!(doubled("cage r1c1-r1c2 total 5 on D"), pairs_where(|a, b| a + b == 5));
}

#[test]
fn a_maybe_clue_holds_only_where_a_formula_says() {
    let with = |rule: &str| {
        pairs(&format!("maybe a: thermo r1c1-r1c2\nmaybe b: rule D(r1c1) + D(r1c2) = 5\n{rule}"))
    };
    assert_eq!(with(""), pairs_where(|_, _| true));
    assert_eq!(with("rule not holds(a)"), pairs_where(|a, b| a >= b));
    assert_eq!(with("rule holds(a) != holds(b)"), pairs_where(|a, b| (a < b) != (a + b == 5)));
    assert_eq!(with("rule holds(b) implies holds(a)"), pairs_where(|a, b| a + b != 5 || a < b));
}

#[test]
fn each_sudoku_line_asserts_its_own_grid() {
    // The second grid has three cells of its own, and one of their eight fillings obeys it.
    assert_eq!(count("sudoku 2x2\nsudoku 2x2 at r2c2"), 2);
    assert_eq!(count("sudoku 2x2\nnot sudoku 2x2 at r2c2"), 2 * 7);
    assert_eq!(count("sudoku 2x2\nsudoku 2x2 at r2c2\nrule |Houses| = 8"), 2);
    assert_eq!(count("sudoku 4x4"), 288);
    assert_eq!(count("sudoku 4x4 boxes none"), 576);
}

#[test]
fn witnesses_are_counted_only_by_name() {
    let text = case(1, 2, &[1, 2, 3], "unknown A: set<cell>\nwitness B: cell\nrule B in A");
    let compared = |names: &str| solutions(&text, names.parse().unwrap()).len();
    let expected = [9 * 3, 9, 3, 2, 4, 9 * 4];
    assert_eq!(["answer", "digits", "A", "B", "A,B", "D,A,B"].map(compared), expected);
    let error = compile(&text, "Z".parse().unwrap()).err().unwrap();
    assert!(error.to_string().contains("no unknown `Z`"), "{error}");
}

#[test]
fn check_finds_unknowns_that_are_left_out_and_judges_those_that_are_given() {
    let rules =
        "unknown P: path from r1c1 to r2c2\nrising: rule forall a, b in C: step(P, a, b) implies D(a) < D(b)";
    let puzzle = Puzzle::parse("t", &case(2, 2, &[1, 2, 3], rules)).unwrap();
    let checked = |text: &str| {
        let answer = read_answer("a", text.as_bytes(), puzzle.board()).unwrap();
        check(&puzzle, &answer, &Options::default(), &Deadline::never())
    };
    let broken = |text: &str| checked(text).unwrap().broken.into_iter().map(|breach| breach.label).join(" ");
    let with = |unknowns: &str| format!(r#"{{"digits": [1, 2, 1, 3], "unknowns": {{{unknowns}}}}}"#);

    let completed = answer_to_json(&checked("12 13").unwrap().answer, puzzle.board());
    assert_eq!(completed["unknowns"].to_string(), r#"{"P":[["r1c1","r1c2"],["r1c2","r2c2"]]}"#);
    assert_eq!(broken("12 13"), "");
    assert_eq!(broken(&completed.to_string()), "");
    assert_eq!(broken("11 13"), "rising");
    assert_eq!(broken(&with(r#""P": [["r1c1", "r2c1"], ["r2c1", "r2c2"]]"#)), "rising");
    assert_eq!(broken(&with(r#""P": [["r1c1", "r1c2"]]"#)), "P");
    assert_eq!(broken(&with(r#""P": [["r1c1", "r2c2"]]"#)), "P");
    assert!(checked(&with(r#""P": 3"#)).is_err());
    assert!(checked(&with(r#""Q": []"#)).is_err());
}

#[test]
fn each_likely_slip_is_warned_of_and_its_cure_is_not() {
    let warnings = |text: &str| compile(text, Compare::Answer).unwrap().warnings().iter().join("\n");
    let valued = |rule: &str| format!("value c = 2 * D(c)\n{rule}");
    for (slip, words, cure) in [
        ("thermo r1c1-r1c3", "jumps from r1c1 to r1c3", "thermo r1c1..r1c3"),
        (
            "region-sum r1c1..r1c4 segments [r1c1-r1c2, r1c3-r2c3]",
            "pieces of its line",
            "region-sum r1c1..r1c4 segments [r1c1-r1c2, r1c3-r1c4]",
        ),
        ("thermo r1c1..r1c3\nthermo r1c1-r1c2-r1c3", "given twice", "thermo r1c1..r1c3\nthermo r2c3..r2c1"),
        ("unknown A: digit", "nothing reads `A`", "unknown A: digit\nrule A = D(r1c1)"),
        ("maybe a: anti-king", "nothing reads `a`", "maybe a: anti-king\nrule not holds(a)"),
        (&valued("zipper r1c1..r1c3"), "reads digits", &valued("zipper r1c1..r1c3 on D")),
        (&valued("zipper r1c1..r1c3"), "reads digits", &valued("reads D\nzipper r1c1..r1c3")),
    ] {
        let found = warnings(&format!("sudoku 4x4\n{slip}"));
        assert!(found.contains(words), "{slip}\n{found}");
        assert_eq!(warnings(&format!("sudoku 4x4\n{cure}")), "", "{cure}");
    }
    let bare = |rules: &str| warnings(&case(4, 4, &[1, 2, 3, 4], &format!("thermo r1c1-r1c2\n{rules}")));
    assert!(bare("").contains("houses"), "{}", bare(""));
    assert_eq!(bare("rule forall h in Houses: noRepeats(h)"), "");
}

#[test]
fn a_doubler_puzzle_with_four_lines_fits_in_300_bytes() {
    let text = include_str!("../fixtures/doubler.rules");
    let is_line = |line: &&str| line.starts_with("region-sum ") || line.starts_with("zipper ");
    assert!(text.len() < 300, "{}", text.len());
    assert_eq!(text.lines().filter(is_line).count(), 4);
    assert_eq!(count(text), 1);
}

#[test]
fn words_that_mean_nothing_on_a_route_are_refused() {
    for (rule, stray) in [("unknown P: path closed true", "closed"), ("unknown P: loop on V", "on V")] {
        let error = compile(&blank(3, rule), Compare::Answer).unwrap_err().to_string();
        assert!(error.contains(&format!("takes no `{stray}`")), "{error}");
    }
}

#[test]
fn a_need_that_depends_on_the_answer_binds_it() {
    let rules = |clue: &str| case(1, 3, &[1], &format!("unknown S: set<cell>\nunknown n: [2,3]\n{clue}"));
    assert_eq!(count(&rules("pair cells (S) sum 2")), 3 * 2);
    let error =
        compile(&rules(r#"pair r1c1..r1c3 less channel (if n = 2 then "D" else "V")"#), Compare::Answer);
    assert!(error.unwrap_err().to_string().contains("exactly two cells"));
}

#[test]
fn what_would_be_misread_is_refused_or_warned_of() {
    let refusal = |rules: &str| compile(&blank(2, rules), Compare::Answer).unwrap_err().to_string();
    assert!(refusal("unknown P: loop\nunknown Q: loop\nrule P != Q").contains("P.steps"));
    assert_eq!(count(&blank(2, "unknown P: loop\nunknown Q: loop\nrule P.steps != Q.steps")), 0);
    assert!(refusal("cage r1c1-r1c2 channel D on V").contains("already says"));

    let warned = |prose: &str| {
        !compile(&(blank(2, "cage r1c1") + prose), Compare::Answer).unwrap().warnings().is_empty()
    };
    assert!(warned("thermo r1c1-r1c2") && warned("a: not renban r1c1..r2c1") && warned("anti-king"));
    assert!(warned("unique r1c1,r2c2") && warned("givens r1c1=1") && !warned("givens are few"));
    assert!(
        warned("cage r1c1 total 2")
            && warned("a: rule D(r1c1) = 2")
            && !warned("rule of thumb\nfrom r1c1 on")
    );
    assert!(!warned("The line r1c1-r1c2 rises, and so does the one\nfrom r2c1."));
}

#[test]
fn a_list_that_doubles_again_and_again_obeys_the_deadline() {
    let lets = (1..50).map(|level| format!("a{level} = list(a{0}, a{0})", level - 1)).join(", ");
    let puzzle = Puzzle::parse("test", &blank(2, &format!("rule a49 = a49 where a0 = 1, {lets}"))).unwrap();
    let deadline = Deadline::after(std::time::Duration::from_millis(100));
    assert!(clausoku::Compiled::new(&puzzle, &Options::default(), &deadline).is_err());
}
