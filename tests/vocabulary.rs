//! The words for areas, shapes, routes and lines of sight, and the lines that define and declare names.
//! Each is judged by a count that is known, or found in plain Rust.

mod common;

use clausoku::{Compare, Deadline, Format, Options, Puzzle, Value, fill_blanks};
use common::{case, compile, count};
use itertools::{Itertools, iproduct};

/// The solutions on a board with one symbol, so that only unknowns can differ.
fn ways(rows: usize, columns: usize, rules: &str) -> u64 {
    count(&case(rows, columns, &[1], rules))
}

fn sets(rows: usize, columns: usize, rule: &str) -> u64 {
    ways(rows, columns, &format!("unknown S: set<cell>\nrule {rule}"))
}

fn refusal(rules: &str) -> String {
    match Puzzle::parse("case.rules", &case(3, 3, &[1, 2, 3], rules)) {
        Err(fault) => fault.to_string(),
        Ok(_) => {
            compile(&case(3, 3, &[1, 2, 3], rules), Compare::Answer).expect_err("it is refused").to_string()
        }
    }
}

#[test]
fn components_are_the_connected_areas() {
    assert_eq!(sets(3, 3, "|components(S)| = 1"), 218);
    assert_eq!(sets(1, 7, "|components(S)| = 2"), 70);
    assert_eq!(sets(3, 3, "forall A in components(S): |A| = 1"), 63);
    assert_eq!(sets(3, 3, "not (|component(S, r2c2)| >= 2)"), 256 + 16);
    assert_eq!(sets(2, 2, "|componentsBy(S, movePairs(\"diagonal\"))| = 2"), 9);
}

#[test]
fn shapes_are_alike_by_moving_turning_or_reflecting() {
    let skew = |by: &str| sets(3, 3, &format!("sameShape(S, {{r1c1, r1c2, r2c2, r2c3}}, \"{by}\")"));
    assert_eq!(["moving", "turning", "reflecting"].map(skew), [2, 4, 8]);
    assert_eq!(sets(2, 2, "congruent(S, C - S)"), 6);
    assert_eq!(sets(3, 3, "isRectangle(S)"), 36);
    let tilings =
        |rule: &str| ways(4, 4, &format!("unknown R: partition size 4 connected true\nrule {rule}"));
    assert_eq!(tilings("true"), 117);
    assert_eq!(tilings("forall A, B in R: sameShape(A, B, \"moving\")"), 3);
    assert_eq!(tilings("forall A in R: congruent(A, {r1c1, r1c2, r1c3, r2c2})"), 2);
}

#[test]
fn an_enclosure_is_a_loop_along_cell_edges() {
    assert_eq!(sets(3, 3, "isEnclosure(S)"), 213);
    assert_eq!(sets(3, 3, "isEnclosure(S) and fences(S, r1c1) = 4"), 1);
    assert_eq!(sets(3, 3, "fences(S, r2c2) = 3"), 2 * 4 * 16);
}

#[test]
fn every_loop_obeys_picks_theorem() {
    let area =
        "|sum s in L.steps: row(s[0]) * col(s[1]) - row(s[1]) * col(s[0])| = 2 * |inside(L)| + |L.cells| - 2";
    assert_eq!(ways(4, 4, &format!("unknown L: loop directed true\nrule {area}")), 2 * 213);
    assert_eq!(
        ways(3, 3, &format!("unknown L: loop directed true steps king crossing false\nrule not ({area})")),
        0
    );
}

#[test]
fn a_route_has_ends_turns_stretches_and_segments() {
    let paths =
        |rule: &str| ways(3, 3, &format!("unknown P: path\nrule ends(P) = {{r1c1, r3c3}} and {rule}"));
    assert_eq!(paths("true"), 12);
    assert_eq!(paths("(count c in C: turnsAt(P, c)) = 1"), 2);
    assert_eq!(paths("not exists c in C: straightAt(P, c)"), 2);
    assert_eq!(paths("|successive(P, 5)| = 2"), 6);
    assert_eq!(paths("|segments(P, Rows)| = 3"), 9);
    assert_eq!(paths("|straights(P)| = 2 and forall S in straights(P): |S| = 3"), 2);
    assert_eq!(paths("not touchesItself(P, \"king\") and P.cells subset Rim"), 2);
    assert_eq!(paths("touchesItself(P, \"orthogonal\")"), 6);
}

#[test]
fn a_loop_crosses_itself_only_straight_over() {
    type Step = ((i8, i8), (i8, i8));
    let cells = iproduct!(0..3i8, 0..4i8);
    let steps = cells
        .clone()
        .tuple_combinations()
        .filter(|(a, b)| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1)
        .collect_vec();
    let is_one_loop = |steps: &Vec<&Step>| {
        let near = |cell| {
            steps
                .iter()
                .filter_map(move |&&(a, b)| [(a, b), (b, a)].into_iter().find(|ends| ends.0 == cell))
                .map(|ends| ends.1)
        };
        let onward = |&(from, at): &Step| match near(at).count() {
            4 => Some((at, (2 * at.0 - from.0, 2 * at.1 - from.1))),
            _ => Some((at, near(at).find(|&next| next != from)?)),
        };
        cells.clone().all(|cell| near(cell).count() % 2 == 0)
            && steps.first().is_some_and(|&&first| {
                std::iter::successors(onward(&first), onward).position(|step| step == first)
                    == Some(steps.len() - 1)
            })
    };
    let expected = steps.iter().powerset().filter(is_one_loop).count() as u64;
    assert!(expected > ways(3, 4, "unknown L: loop"));
    assert_eq!(ways(3, 4, "unknown L: loop overpasses (C)"), expected);
    assert_eq!(ways(4, 3, "unknown L: loop overpasses (C)"), expected);
    assert_eq!(
        ways(3, 3, "unknown L: loop overpasses r2c2\nrule crossesAt(L, r2c2) and |successive(L, 3)| = 16"),
        2
    );
    assert!(
        refusal("unknown L: loop overpasses r2c2\nrule before(L, r1c1, r1c2)").contains("visit a cell twice")
    );
}

#[test]
fn lines_have_runs_pieces_and_sight() {
    let member = "lambda c:cell: c in S";
    assert_eq!(sets(1, 6, &format!("list(|L| : L in runs(r1c1..r1c6, {member})) = list(2, 1)")), 6);
    assert_eq!(sets(1, 6, &format!("|upTo(r1c1..r1c6, {member})| = 2")), 8);
    assert_eq!(sets(3, 3, &format!("|sees(r1c1, \"king\", {member})| = 1")), 3 * 4 * 8);
    let pieces = |closed: bool, count: usize| {
        sets(
            1,
            5,
            &format!("|pieces(r1c1..r1c5, {closed}, lambda a:cell, b:cell: (a in S) = (b in S))| = {count}"),
        )
    };
    assert_eq!(
        [pieces(false, 1), pieces(false, 3), pieces(true, 1), pieces(true, 2), pieces(true, 3)],
        [2, 12, 2, 20, 0]
    );
}

#[test]
fn a_head_takes_several_sources_and_tests() {
    let holds = |rule: &str| ways(2, 3, &format!("rule {rule}")) == 1;
    assert!(holds("(count a in C, b in moves(\"king\", a): true) = 22"));
    assert!(holds("list(i * j : i in [1,3], odd(i), j, k in [i,3], j < k) = list(1, 1, 2)"));
    assert!(holds("forall a in C, row(a) = 0, b in C, aboveCell(a, b): row(b) = 1"));
    assert!(!holds("exists a in C, b in moves(\"knight\", a), col(a) = 1: true"));
    assert!(holds("(sum c in C, c in rowHouse(0): 1) = 3 and forall c in C, c in rowHouse(0): row(c) = 0"));
    assert!(refusal("rule forall b in C: forall a in C, b in Givens: a = b").contains("`b` is taken"));
}

#[test]
fn formulas_may_be_written_as_rule_lines_and_other_languages_suggest() {
    let holds = |rule: &str| ways(2, 3, &format!("rule {rule}")) == 1;
    assert!(holds("[r1c1..r1c2-r2c2, r2c3-r1c3] = list(list(r1c1, r1c2, r2c2), list(r2c3, r1c3))"));
    assert!(holds("least(col(c) : c in C, row(c) = 1) = 0"));
    assert!(holds("|pieces(r1c1..r1c3, false, lambda a, b: col(a) = 0)| = 2"));
    assert!(holds("countWhere(C, lambda c: rows < cols >= 1) = 6"));
    assert_eq!(ways(2, 3, "unknown R: partition connected size 2"), 3);
    assert!(refusal("unknown L: loop touching false").ends_with("overpasses"));
    assert!(refusal("unknown L: loop\nrule |L| = 4").contains("`P.cells`"));
}

#[test]
fn unknowns_may_be_lists_and_cover_only_some_cells() {
    assert_eq!(ways(2, 2, "unknown K: 3 of subset r1c1..r1c2\nrule K[0] = K[2]"), 16);
    assert_eq!(ways(2, 2, "let Top = r1c1..r1c2\nunknown M: Top -> [1,4]\nrule M(r1c1) < M(r1c2)"), 6);
    assert_eq!(ways(2, 2, "unknown M: {\"a\", \"b\"} -> enum{up, down}\nrule M(\"a\") = \"up\""), 2);
    assert_eq!(ways(2, 2, "unknown M: [3,5] -> cell\nunknown X: Digits\nrule M(3) = M(4 + X)"), 16);
    assert_eq!(ways(3, 3, "unknown R: partition size 2 connected true within (C - {r2c2})"), 2);
}

#[test]
fn a_let_line_names_a_value_or_a_helper_for_any_line() {
    let rules = "cage cells (Top) total (twice(2))\nlet Top = r1c1..r1c2\nlet twice(x) = x + x\n\
                 let big(c) = D(c) > 2;\nrule twice(list(1)) = list(1, 1) and |upTo(Top, big)| = 1 and distinct_D(Top)";
    assert_eq!(count(&case(1, 2, &[1, 2, 3], rules)), 1);
    assert!(refusal("let a = b + 1\nlet b = a\nrule a = 1").contains("defined in terms of itself"));
    assert!(refusal("let a = 1 + r1c1").contains("expected a number"));
    assert!(refusal("let a = 1; D(r1c1) = a").contains("start a statement with `rule`"));
    assert!(refusal("let a = 1\nunknown a: digit").contains("declared twice"));
}

#[test]
fn definitions_and_drawings_are_written_back() {
    let text = "sudoku 4x4\nlet Top = r1c1..r1c2\nrule sum_D(Top) = 3\n  draw cage cells (Top) text \"<3>\"\ndraw circle r1c1 red\n";
    let puzzle = Puzzle::parse("own.rules", text).unwrap();
    let json = Puzzle::parse("own.json", &puzzle.write(Format::Json).unwrap()).unwrap();
    assert!(json.write(Format::Rules).unwrap().ends_with(&text.replace("  draw", "draw")));
    assert!(refusal("unknown X: digit\ndraw circle r1c1").contains("under a clue"));
    assert!(refusal("rule true\ndraw circle cells ({c in C: D(c) = 1})").contains("depend on the answer"));
    assert!(refusal("rule true\ndraw circle").contains("needs its cells"));
}

#[test]
fn a_formula_may_leave_a_number_open() {
    let text = case(1, 2, &[1, 2, 3], "rule D(r1c1) * D(r1c2) = ? # why?\n  and \"?\" != \"\"");
    let puzzle = Puzzle::parse("open.rules.md", &text).unwrap();
    let [found] = &fill_blanks(&puzzle, &Options::default(), &Deadline::never()).unwrap()[..] else {
        panic!("there is one")
    };
    assert_eq!(found.possible, [1, 2, 3, 4, 6, 9].map(Into::into));
    assert_eq!(found.unique, [1, 4, 9].map(Into::into));
}

#[test]
fn candidates_say_what_is_settled_of_each_unknown() {
    let settled = |rules: &str| {
        let found = compile(&case(3, 3, &[1, 2], rules), Compare::Answer)
            .unwrap()
            .candidates(1, &Deadline::never())
            .unwrap();
        let words = |values: &[Value]| {
            values
                .iter()
                .map(|value| value.items().map_or(value.to_string(), |ends| ends.iter().join("-")))
                .join(" ")
        };
        found.unknowns["U"].iter().map(|item| [words(&item.surely), words(&item.perhaps)]).collect_vec()
    };
    assert_eq!(settled("unknown U: subset r1c1..r1c3\nrule r1c1 in U and r1c2 notin U"), [["r1c1", "r1c3"]]);
    assert_eq!(settled("unknown U: 2 of [1,3]\nrule U[0] = 2 and U[1] != 2"), [["2", ""], ["", "1 3"]]);
    assert_eq!(settled("unknown U: loop\nrule on(U, r1c1)")[0][0], "r1c1-r1c2 r1c1-r2c1");
    for shape in ["", "connected true"] {
        let rules = format!("unknown U: partition {shape}\nrule {{r1c1}} in U");
        assert_eq!(settled(&rules)[0][0], "r1c1-r1c2 r1c1-r2c1");
    }
}

#[test]
fn each_rule_line_has_its_own_size() {
    let text = "sudoku 4x4\nrule D(r1c1) = 1\nrule forall a, b in C: knight(a, b) implies D(a) + D(b) != 3";
    let sizes = compile(text, Compare::Answer).unwrap().stats(&Deadline::never()).unwrap();
    let own = sizes.iter().filter_map(|size| Some((size.line?, size.clauses))).collect_vec();
    assert!(matches!(own[..], [(2, 1..5), (3, 20..)]), "{own:?}");
}
