//! Kinds that count, weigh or rank digits, or combine other clues.

use itertools::Itertools;

use crate::grids::{Grid, board, differ, total};

#[test]
fn any_of_and_all_of() {
    let clues = r#"clues [{"rule":"thermo","args":{"line":["r1c1","r1c2"]}},{"rule":"clone","args":{"cells":["r1c2","r1c3"]}}]"#;
    let row = board(1, 3, 1..=3);
    row.check(&format!("any-of {clues}"), |g| g.digits[0] < g.digits[1] || g.digits[1] == g.digits[2]);
    row.check(&format!("all-of {clues}"), |g| g.digits[0] < g.digits[1] && g.digits[1] == g.digits[2]);
}

#[test]
fn weighted_sum() {
    let row = board(1, 3, 0..=3);
    row.check("weighted-sum r1c1-r1c2-r1c1 total 4", |g| g.sum(&[0, 1, 0]) == 4);
    row.check("weighted-sum ALL total -1 weights [2, -3, 1]", |g| g.sum(&[0, 0, 2]) + 1 == 3 * g.digits[1]);
    row.refuses("weighted-sum ALL total 1 weights [2]", "one weight for each cell");
}

#[test]
fn rellik_cage() {
    for (last, sum) in [(5, 0), (5, 5), (10, 9)] {
        board(1, 3, 0..=last).check(&format!("rellik-cage ALL total {sum}"), |g| {
            let mut selections = g.digits.iter().copied().powerset().skip(1);
            differ(&g.digits) && selections.all(|chosen| total(&chosen) != sum)
        });
    }
}

#[test]
fn lunchbox() {
    for sum in [0, 3] {
        board(1, 4, 0..=4).check(&format!("lunchbox ALL sum {sum}"), |g| {
            let (low, high) = g.digits.iter().position_minmax().into_option().unwrap();
            differ(&g.digits) && total(&g.digits[low.min(high) + 1..low.max(high)]) == sum
        });
    }
}

#[test]
fn remainder_line() {
    for modulus in [2, 3, 5] {
        board(1, 4, 0..=4).check(&format!("remainder-line ALL modulus {modulus}"), |g| {
            let remainders = g.digits.iter().map(|digit| digit % modulus).collect_vec();
            remainders.windows(4.min(modulus as usize)).all(differ)
        });
    }
}

#[test]
fn sum_line() {
    fn splits(line: &[i64]) -> bool {
        line.is_empty() || (1..=line.len()).any(|run| total(&line[..run]) == 3 && splits(&line[run..]))
    }
    let row = board(1, 4, [0, 1, 2, 4]);
    row.check("sum-line ALL total 3", |g| total(&g.digits) == 0 || splits(&g.digits));
    row.check("sum-line ALL total 3 loop true", |g| {
        total(&g.digits) == 0 || g.digits.repeat(2).windows(4).any(splits)
    });
}

#[test]
fn counts_of_digits() {
    let row = board(1, 4, 0..=3);
    row.check("same-digits groups [r1c1-r1c2, r1c3-r1c4]", |g| {
        g.digits[..2].iter().sorted().eq(g.digits[2..].iter().sorted())
    });
    row.check("count-distinct ALL cell r1c2", |g| g.digits[1] == g.digits.iter().unique().count() as i64);
    row.check("digit-count ALL digits [0, 3] count 1", |g| {
        g.digits.iter().filter(|&d| d % 3 == 0).count() == 1
    });
}

#[test]
fn connected_digits() {
    board(1, 5, 1..=3).check("connected-digits digits [1, 2]", |g| {
        g.digits.iter().map(|&digit| digit < 3).dedup().filter(|&is_listed| is_listed).count() == 1
    });
}

#[test]
fn hidden_and_grounded_skyscrapers() {
    let row = board(1, 4, 0..=3);
    row.check("hidden-skyscraper ALL digit 1", |g| {
        let is_hidden = |&place: &usize| g.digits[..place].iter().any(|&earlier| earlier > g.digits[place]);
        (0..4).find(is_hidden).is_some_and(|place| g.digits[place] == 1)
    });
    row.check("skyscraper ALL visible 2 ground 0", |g| {
        let is_seen =
            |&place: &usize| g.digits[..place].iter().chain(&[0]).all(|&earlier| earlier < g.digits[place]);
        (0..4).filter(is_seen).count() == 2
    });
}

#[test]
fn anti_taxicab() {
    board(2, 3, 1..=3).check("anti-taxicab", |g| {
        (0..6usize).tuple_combinations().all(|(a, b)| {
            let distance = (b / 3 - a / 3 + (a % 3).abs_diff(b % 3)) as i64;
            g.at(&[a, b]) != [distance, distance]
        })
    });
}

#[test]
fn readings() {
    let readings =
        |g: &Grid| [[0, 1], [1, 0], [2, 3], [3, 2], [0, 2], [2, 0], [1, 3], [3, 1]].map(|cells| g.at(&cells));
    let square = board(2, 2, [3, 1, 2, 4]);
    square.check("distinct-readings", |g| differ(&readings(g)));
    for ties in [false, true] {
        square.check(&format!("full-rank r1c1-r1c2 rank 6 ties {ties}"), |g| {
            let [ranked, others @ ..] = readings(g);
            let lower = others.iter().filter(|other| other[0] == 2 && **other < ranked).count();
            ranked[0] == 2 && lower == 1 && (ties || !others.contains(&ranked))
        });
    }
}

#[test]
fn pair_table() {
    let allows = |pair: Vec<i64>| [[0, 1], [1, 2], [2, 2], [1, 1]].iter().any(|allowed| allowed[..] == pair);
    let (row, rule) = (board(1, 3, 0..=2), "pair-table lines [r1c1..r1c3] allowed [[0,1],[1,2],[2,2],[1,1]]");
    row.check(rule, |g| allows(g.at(&[0, 1])) && allows(g.at(&[1, 2])));
    row.check(&format!("{rule} everyPair true"), |g| g.digits.iter().copied().combinations(2).all(allows));
}
