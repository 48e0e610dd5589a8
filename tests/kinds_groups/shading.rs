//! Kinds that read the shading.

use itertools::Itertools;

use crate::grids::{Grid, board, differ, total};

fn cells(g: &Grid, shaded: bool) -> Vec<usize> {
    g.shaded.iter().positions(|&shade| shade == shaded).collect()
}

/// The line, cut wherever its shade changes.
fn runs<'a>(g: &Grid, line: &'a [usize]) -> Vec<&'a [usize]> {
    line.chunk_by(|&a, &b| g.shaded[a] == g.shaded[b]).collect()
}

#[test]
fn yin_yang() {
    for (rows, columns) in [(1, 4), (2, 4), (3, 3)] {
        let grid = board(rows, columns, [1]).shaded();
        grid.check("yin-yang", |g| {
            let mut corners = (0..(rows - 1) * columns).filter(|cell| (cell + 1) % columns != 0);
            [true, false].iter().all(|&shade| grid.groups(cells(g, shade)).len() == 1)
                && !corners
                    .any(|at| [0, 1, columns, columns + 1].map(|by| g.shaded[at + by]).iter().all_equal())
        });
    }
}

#[test]
fn cave_layout() {
    for (rows, columns, clue) in [(1, 4, None), (3, 3, Some(1)), (3, 4, None)] {
        let grid = board(rows, columns, [1]).shaded();
        let clues = clue.map_or(String::new(), |cell| format!("clues [r1c{}]", cell + 1));
        let on_edge = |cell: &usize| {
            [0, rows - 1].contains(&(cell / columns)) || [0, columns - 1].contains(&(cell % columns))
        };
        grid.check(&format!(r#"cave-layout name "walls" {clues}"#), |g| {
            grid.groups(cells(g, false)).len() == 1
                && clue.is_none_or(|cell: usize| !g.shaded[cell])
                && grid.groups(cells(g, true)).iter().all(|wall| wall.iter().any(on_edge))
        });
    }
}

#[test]
fn minesweeper() {
    board(2, 3, 0..=3).given("..1 111").shaded().check("minesweeper r1c1-r1c2", |g| {
        let mines = |around: &[usize]| around.iter().filter(|&&cell| g.shaded[cell]).count() as i64;
        mines(&[0, 1]) == 0 && g.at(&[0, 1]) == [mines(&[1, 3, 4]), mines(&[0, 2, 3, 4, 5])]
    });
}

#[test]
fn battenburg() {
    let chequered = |dark: &[bool], left: usize| {
        [[true, false, false, true], [false, true, true, false]]
            .contains(&[0, 1, 3, 4].map(|by| dark[left + by]))
    };
    let digits = board(2, 3, [-1, 0]);
    for (grid, mode) in [(digits.clone(), "parity"), (board(2, 3, [1]).shaded(), "selection")] {
        let check = |options: &str, holds: fn(bool, bool) -> bool| {
            grid.check(&format!(r#"battenburg marks [{{"r":0,"k":1}}] mode "{mode}" {options}"#), |g| {
                let odd = g.digits.iter().map(|d| d % 2 != 0).collect_vec();
                let dark = if mode == "parity" { &odd } else { &g.shaded };
                holds(chequered(dark, 1), chequered(dark, 0))
            });
        };
        check("", |marked, _| marked);
        check("exhaustive true", |marked, other| marked && !other);
        check("exhaustive true positive false", |_, other| !other);
        check("exhaustive true scope r1c1-r1c2-r1c3-r2c2-r2c3", |marked, _| marked);
    }
    digits.refuses(r#"battenburg marks [{"r":1,"k":0}]"#, "wholly in the scope");
    digits.refuses(r#"battenburg marks [{"r":0,"k":0}] scope r1c1-r1c2"#, "wholly in the scope");
    digits.refuses(r#"battenburg marks [] mode "selection" selectionRef "snake""#, "the selection H");
}

#[test]
fn japanese_sums() {
    let shaded_runs = |g: &Grid, numbers: &[i64]| {
        let line = (0..numbers.len()).collect_vec();
        let shaded = runs(g, &line).into_iter().filter(|run| g.shaded[run[0]]);
        shaded.map(|run| run.iter().map(|&cell| numbers[cell]).collect_vec()).collect_vec()
    };
    let totals = |runs: &[Vec<i64>]| runs.iter().map(|run| total(run)).collect_vec();
    let row = board(1, 5, 0..=1).shaded();
    for clue in [&[][..], &[2], &[0, 2], &[1, 0, 1]] {
        row.check(&format!("japanese-sums ALL totals {clue:?}"), |g| {
            totals(&shaded_runs(g, &g.digits)) == clue
        });
    }
    board(1, 3, 0..=2).shaded().check("japanese-sums ALL totals [2] repeats false", |g| {
        let runs = shaded_runs(g, &g.digits);
        totals(&runs) == [2] && differ(&runs[0])
    });
    let rule = r#"japanese-sums ALL totals [3] channel "V" repeats false"#;
    board(1, 2, 1..=3).halved().shaded().check(rule, |g| {
        let runs = shaded_runs(g, &g.halves);
        totals(&runs) == [6] && differ(&runs[0])
    });
    row.refuses("japanese-sums r1c1-r1c2-r1c1 totals [1]", "no cell twice");
    row.refuses(r#"japanese-sums ALL totals [1] name "snake""#, "the selection H");
}

#[test]
fn shade_run_sums() {
    let row = board(1, 4, 0..=2).given("...1").shaded();
    for line in [&[0][..], &[0, 1], &[0, 1, 2, 3], &[0, 3, 0, 2]] {
        let names = line.iter().map(|cell| format!("r1c{}", cell + 1)).join("-");
        for closed in [false, true] {
            row.check(&format!("shade-run-sums {names} total 2 loop {closed}"), |g| {
                let mut line = line.to_vec();
                if closed {
                    let first_cut = runs(g, &line)[0].len();
                    line.rotate_left(first_cut);
                }
                runs(g, &line).iter().all(|run| g.sum(run) == 2)
            });
        }
    }
}

#[test]
fn signed_shading_cage() {
    let row = board(1, 3, [-1, 0, 1, 3]).shaded();
    for (sum, required) in [(2, false), (2, true), (-4, true)] {
        row.check(&format!("signed-shading-cage ALL total {sum} unshadedRequired {required}"), |g| {
            let groups = row.groups(cells(g, false)).len();
            differ(&g.digits)
                && g.sum(&cells(g, true)) - g.sum(&cells(g, false)) == sum
                && (groups == 1 || groups == 0 && !required)
        });
    }
}
