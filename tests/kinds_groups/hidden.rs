//! Kinds that choose something for themselves: electrons, letters, cages or regions.

use itertools::Itertools;

use crate::grids::{Board, Grid, board, differ};

#[test]
fn molecules() {
    for (row, sum, most) in [(board(1, 4, 1..=4), 4, 1), (board(1, 4, [-1, 0, 2, 3]), 2, -1)] {
        row.check(&format!("molecules atoms [r1c1-r1c2-r1c3,r1c3-r1c4] sum {sum} electronMax {most}"), |g| {
            (0..4).powerset().any(|electrons| {
                let charge = |atom: &[usize]| {
                    atom.iter()
                        .filter(|cell| electrons.contains(cell))
                        .map(|&cell| g.digits[cell])
                        .sum::<i64>()
                };
                (0..4).all(|cell| g.digits[cell] > most || electrons.contains(&cell))
                    && [charge(&[0, 1, 2]), charge(&[2, 3])] == [sum, sum]
            })
        });
    }
}

/// The tree of an expression written in postfix, such as `A 2 *`.
fn tree(postfix: &str) -> String {
    let mut stack = Vec::new();
    for word in postfix.split(' ') {
        let node = if word.parse::<i64>().is_ok() {
            format!(r#"{{"op":"number","value":{word}}}"#)
        } else if word.chars().all(char::is_alphabetic) {
            format!(r#"{{"op":"letter","name":"{word}"}}"#)
        } else {
            let sides = stack.split_off(stack.len() - 2);
            format!(r#"{{"op":"{word}","left":{},"right":{}}}"#, sides[0], sides[1])
        };
        stack.push(node);
    }
    stack.concat()
}

#[test]
fn cage_expressions() {
    type Totals = fn(i64, i64) -> Option<[i64; 2]>;
    let cases: [(&str, &str, bool, Totals); 5] = [
        ("A 7 +", "A A *", false, |a, _| Some([a + 7, a * a])),
        ("A", "B", true, |a, b| (a != b).then_some([a, b])),
        ("B A +", "B A -", false, |a, b| Some([b + a, b - a])),
        ("12 A /", "A", false, |a, _| (a != 0 && 12 % a == 0).then(|| [12 / a, a])),
        ("A 1 +", "2 A ^", false, |a, _| (a >= 0).then(|| [a + 1, 1 << a])),
    ];
    for (first, second, distinct, totals) in cases {
        let (first, second) = (tree(first), tree(second));
        let cages = format!(
            r#"{{"cells":["r1c1","r1c2"],"expression":{first}}},{{"cells":["r1c3"],"expression":{second}}}"#
        );
        board(1, 3, 0..=4).check_plain(
            &format!("cage-expressions cages [{cages}] distinct {distinct}"),
            |g| {
                let wanted = Some([g.sum(&[0, 1]), g.digits[2]]);
                (-12..=12).cartesian_product(-12..=12).any(|(a, b)| totals(a, b) == wanted)
            },
        );
    }
    let rule =
        format!(r#"cage-expressions cages [{{"cells":["r1c1","r1c2"],"expression":{}}}]"#, tree("A 3 *"));
    board(1, 2, 0..=4).check(&rule, |g| g.sum(&[0, 1]) % 3 == 0);
}

/// The connected sets of `size` cells without a repeated digit, each in reading order.
fn shapes(board: &Board, g: &Grid, size: usize) -> Vec<Vec<usize>> {
    let fits = |cells: &Vec<usize>| differ(&g.at(cells)) && board.groups(cells.clone()).len() == 1;
    (0..g.digits.len()).combinations(size).filter(fits).collect()
}

#[test]
fn cage_shapes() {
    let wide = board(2, 3, 1..=3).given("1.. 2..");
    let hidden = r#"{"clue":"r1c2","sum":4,"known":[]},{"clue":"r1c3","sum":5,"known":[]}"#;
    let rivals = r#"{"clue":"r1c2","sum":4,"known":[]},{"clue":"r2c1","sum":5,"known":[]}"#;
    for (hidden, second) in [(hidden, 2), (rivals, 3)] {
        wide.check(&format!("cage-shapes size 2 hidden [{hidden}]"), |g| {
            shapes(&wide, g, 2).iter().tuple_combinations().any(|(a, b)| {
                (a[0], g.sum(a), b[0], g.sum(b)) == (1, 4, second, 5) && differ(&[&a[..], b].concat())
            })
        });
    }
    for (known, free, inside, outside) in [("", "r2c3", 1, 5), ("r2c1", "", 3, 0)] {
        let rule = format!(
            r#"cage-shapes size 3 hidden [{{"clue":"r1c2","sum":6,"known":[{known}]}}] free [{free}]"#
        );
        wide.check(&rule, |g| {
            let fits = |cage: &Vec<usize>| cage[0] == 1 && cage.contains(&inside) && !cage.contains(&outside);
            shapes(&wide, g, 3).iter().any(|cage| fits(cage) && g.sum(cage) == 6)
        });
    }
}

#[test]
fn constructed_regions() {
    type Marks = fn(&dyn Fn(usize, usize) -> bool) -> bool;
    let cases: [(usize, &str, Marks); 4] = [
        (3, "", |_| true),
        (2, "borders [r1c1-r2c1]", |together| !together(0, 3)),
        (3, "joins [r1c1-r2c2]", |together| together(0, 4)),
        (3, "borders [r1c2-r1c3] joins [r1c1-r1c2]", |together| !together(1, 2) && together(0, 1)),
    ];
    let wide = board(2, 3, 1..=3).given("1.. ...");
    for (size, marks, obeyed) in cases {
        wide.check(&format!("constructed-regions size {size} {marks}"), |g| {
            shapes(&wide, g, size).into_iter().combinations(6 / size).any(|regions| {
                differ(&regions.concat())
                    && obeyed(&|a, b| regions.iter().any(|region| region.contains(&a) && region.contains(&b)))
            })
        });
    }
    assert!(board(2, 3, 1..=4).solutions("constructed-regions size 4").is_empty());
    wide.refuses("constructed-regions size 0", "at least 1");
    wide.refuses("constructed-regions size 3 joins [ALL]", "two cells");
}
