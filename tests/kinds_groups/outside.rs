//! Kinds that read a row or column from a clue outside the board.

use clausoku::{Catalogue, Compiled, Deadline, Options, Puzzle};
use itertools::Itertools;

use crate::grids::{Board, Grid, board, differ, nth, times, total};

fn find(digits: &[i64], digit: i64) -> Option<usize> {
    digits.iter().position(|&other| other == digit)
}

/// Where the board's first and last symbols first appear, the nearer place first.
fn ends(row: &Board, digits: &[i64]) -> Option<(usize, usize)> {
    let (a, b) = (find(digits, *row.symbols().first()?)?, find(digits, *row.symbols().last()?)?);
    Some((a.min(b), a.max(b)))
}

#[test]
fn sandwich() {
    for (row, sum) in [(board(1, 5, 1..=3), 2), (board(1, 4, [2, -1, 0, 1]), 0)] {
        let filled = |g: &Grid, crusts: Option<(usize, usize)>| {
            crusts.is_none_or(|(from, to)| total(&g.digits[from + 1..to]) == sum)
        };
        let crusts = [row.symbols()[0], row.symbols()[row.symbols().len() - 1]];
        for (occurrences, allowed) in [("none", 0..=5), ("exactly-one", 1..=1), ("at-most-one", 0..=1)] {
            row.check(&format!(r#"sandwich ALL sum {sum} endpointOccurrences "{occurrences}""#), |g| {
                filled(g, ends(&row, &g.digits))
                    && crusts.iter().all(|&crust| allowed.contains(&times(&g.digits, crust)))
            });
        }
        for crusts in [&[1][..], &[1, 2]] {
            let rule = format!(r#"sandwich ALL sum {sum} crusts {crusts:?}"#);
            row.check(&rule, |g| filled(g, g.digits.iter().positions(|d| crusts.contains(d)).next_tuple()));
        }
    }
    board(1, 2, 1..=3)
        .refuses(r#"sandwich ALL sum 2 crusts [1] endpointOccurrences "exactly-one""#, "not both");
    board(1, 2, 1..=3).check("sandwich ALL sum 2", |g| g.digits != [1, 3] && g.digits != [3, 1]);
}

#[test]
fn x_sum() {
    let row = board(1, 3, [-1, 0, 1, 2, 3, 4]);
    for sum in [1, 4] {
        row.check(&format!("x-sum ALL sum {sum}"), |g| {
            (1..=3).contains(&g.digits[0]) && total(&g.digits[..g.digits[0] as usize]) == sum
        });
    }
    row.check("x-sum ALL sum 0 count 2", |g| g.sum(&[0, 1]) == 0);
    assert!(row.solutions("x-sum ALL sum 0 count 0").is_empty());
    assert!(row.solutions("x-sum ALL sum 4 count 4").is_empty());
}

#[test]
fn run_sum() {
    let in_runs = |digits: &[i64]| {
        let steps = (1..digits.len()).filter(|&at| digits[at].abs_diff(digits[at - 1]) == 1);
        steps.flat_map(|at| [at - 1, at]).unique().map(|at| digits[at]).sum::<i64>()
    };
    let row = board(1, 4, [-1, 0, 1, 3, 4]);
    for sum in [0, 7] {
        row.check(&format!("run-sum ALL sum {sum}"), |g| in_runs(&g.digits) == sum);
    }
    row.check("run-sum r1c1-r1c2-r1c1 sum 10", |g| in_runs(&g.at(&[0, 1, 0])) == 10);
}

#[test]
fn doll_sum() {
    let row = board(1, 4, [-1, 0, 1, 2]);
    for sums in [&[0][..], &[2], &[1, 0]] {
        row.check(&format!("doll-sum ALL sums {sums:?}"), |g| {
            sums.iter().all(|&sum| {
                (0..4)
                    .tuple_combinations()
                    .any(|(a, b)| g.sum(&[a, b]) == sum && total(&g.digits[a + 1..b]) == sum)
            })
        });
    }
}

#[test]
fn hidden_modular() {
    let modular = |span: &[i64]| {
        span.windows(3).all(|three| differ(&three.iter().map(|d| d.rem_euclid(3)).collect_vec()))
    };
    for row in [board(1, 5, [3, 4, 5]), board(1, 4, [4, -1, 0, 3, 5]), board(1, 2, 1..=3)] {
        let last = row.symbols()[row.symbols().len() - 1];
        row.check(r#"hidden-modular ALL extent "to-max""#, |g| {
            find(&g.digits, last).is_some_and(|to| modular(&g.digits[..=to]))
        });
        row.check(r#"hidden-modular ALL extent "between-ends""#, |g| {
            ends(&row, &g.digits).is_some_and(|(from, to)| modular(&g.digits[from..=to]))
        });
        row.check(r#"hidden-modular ALL extent "first-x""#, |g| {
            nth(&g.digits, g.digits[0]).is_some() && modular(&g.digits[..g.digits[0] as usize])
        });
    }
}

#[test]
fn skyscraper() {
    let seen = |heights: &[i64]| (1..=heights.len()).map(|to| heights[..to].iter().max()).dedup().count();
    for visible in 1..=4 {
        board(1, 4, -1..=2)
            .check(&format!("skyscraper ALL visible {visible}"), |g| seen(&g.digits) == visible);
    }
    let halved = board(1, 3, 1..=3).halved();
    halved.check("skyscraper ALL visible 2", |g| seen(&g.digits) == 2);
    halved.check(r#"skyscraper ALL visible 2 channel "V""#, |g| seen(&g.halves) == 2);
}

#[test]
fn ordered_block() {
    let row = board(1, 4, 0..=2);
    for block in [&[0][..], &[2, 1], &[1, 0, 1], &[2, 2, 0, 1]] {
        row.check(&format!("ordered-block ALL digits {block:?}"), |g| {
            g.digits.windows(block.len()).any(|window| window == block)
        });
    }
    assert_eq!(row.solutions("ordered-block ALL digits []").len(), 81);
    assert!(row.solutions("ordered-block r1c1 digits [1,1]").is_empty());
}

#[test]
fn prefix_sum() {
    let row = board(1, 4, -1..=2);
    for (include, sum) in [(false, 0), (true, 3)] {
        let adds = |g: &Grid, stop: Option<usize>| {
            stop.is_some_and(|at| total(&g.digits[..at + usize::from(include)]) == sum)
        };
        let rule = format!("prefix-sum ALL total {sum} include {include}");
        row.check(&format!(r#"{rule} stop "target" target 2"#), |g| adds(g, find(&g.digits, 2)));
        row.check(&format!(r#"{rule} stop "crust" crusts [0,2]"#), |g| {
            adds(g, g.digits.iter().position(|d| d % 2 == 0))
        });
    }
    let halved = board(1, 3, 1..=3).halved();
    halved.check(r#"prefix-sum ALL stop "target" target 1.5 total 1 channel "V""#, |g| {
        find(&g.halves, 3).is_some_and(|at| total(&g.halves[..at]) == 2)
    });
    halved.check(r#"prefix-sum ALL stop "crust" crusts [3] total 1 channel "V""#, |g| {
        find(&g.digits, 3).is_some_and(|at| total(&g.halves[..at]) == 2)
    });
    row.refuses(r#"prefix-sum ALL stop "target" total 3"#, "a `target`");
    row.refuses(r#"prefix-sum ALL stop "target" target 2 crusts [1] total 3"#, "`stop crust`");
}

#[test]
fn prefix_sum_stops_at_the_first_given() {
    let count = |givens: &str| {
        let header = format!("board: {{rows: 1, cols: 4, symbols: [1, 2, 3]}}\ngivens: {givens}");
        crate::common::count(&format!(
            "---\n{header}\n---\n```rules\nprefix-sum r1c1..r1c4 stop given total 3\n```\n"
        ))
    };
    assert_eq!(count("r1c3=1"), 2 * 3);
    assert_eq!(count("r1c2=1 r1c4=1"), 3);
    assert_eq!(count("r1c1=3"), 0);
}

#[test]
fn every_kind_that_is_drawn_outside_warns_of_cells_that_are_not_its_line() {
    let (catalogue, mut tried) = (Catalogue::default(), 0);
    for name in catalogue.names() {
        let path = format!("{}/crates/language/kinds/{name}.yaml", env!("CARGO_MANIFEST_DIR"));
        let file = std::fs::read_to_string(path).unwrap();
        if !file.contains("{outside: ") {
            continue;
        }
        let example = file.lines().find_map(|line| line.strip_prefix("  rule: ")).unwrap();
        let arguments = example.splitn(3, ' ').nth(2).unwrap();
        let warnings = |cells: &str| {
            let puzzle = Puzzle::parse("", &format!("sudoku 6x6\n{name} {cells} {arguments}")).unwrap();
            Compiled::new(&puzzle, &Options::default(), &Deadline::never())
                .unwrap()
                .warnings()
                .iter()
                .join("\n")
        };
        assert!(warnings("r2c1-r2c6").contains("jumps from r2c1 to r2c6"), "{name}");
        assert!(warnings("r2c1").contains("expects"), "{name}");
        assert_eq!(warnings("r2c1..r2c6") + &warnings("r1c2-r2c1"), "", "{name}");
        assert_eq!(warnings("r1c1").is_empty(), name == "little-killer", "{name}");
        tried += 1;
    }
    assert!(tried >= 14);
}
