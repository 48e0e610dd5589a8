//! Kinds that add or multiply the digits of groups.

use itertools::Itertools;

use crate::grids::{Grid, board, differ, total};

#[test]
fn cage() {
    let row = board(1, 3, [-2, 0, 1, 3, 4]);
    row.check("cage ALL", |g| differ(&g.digits));
    row.check("killer ALL sum 2 connected true", |g| differ(&g.digits) && total(&g.digits) == 2);
    row.check("cage ALL total 2 repeats true", |g| total(&g.digits) == 2);
    row.check("cage r1c1-r1c2-r1c1 total 1", |g| g.sum(&[0, 1]) == 1);
    let halved = board(1, 3, 1..=4).halved();
    halved.check("cage ALL total 5.5", |g| differ(&g.digits) && total(&g.halves) == 11);
    halved.check(r#"cage ALL total 7 channel "D""#, |g| differ(&g.digits) && total(&g.digits) == 7);
}

#[test]
fn little_killer() {
    let row = board(1, 3, -1..=3);
    row.check("little-killer r1c1-r1c2-r1c1 sum 3", |g| g.sum(&[0, 1, 0]) == 3);
    row.check("diagonal-sum ALL sum 4 repeats false", |g| differ(&g.digits) && total(&g.digits) == 4);
    let halved = board(1, 2, 1..=4).halved();
    halved.check("little-killer ALL sum 4", |g| total(&g.digits) == 4);
    halved.check(r#"little-killer ALL sum 3 channel "V" repeats false"#, |g| {
        differ(&g.halves) && total(&g.halves) == 6
    });
}

#[test]
fn product_cage() {
    let row = board(1, 3, [-2, -1, 0, 2, 4]);
    for product in [0, 4, -8] {
        let multiplies = |g: &Grid| g.digits.iter().product::<i64>() == product;
        row.check(&format!("product-cage ALL product {product}"), multiplies);
        row.check(&format!("product-cage ALL product {product} distinct true"), |g| {
            multiplies(g) && differ(&g.digits)
        });
    }
}

#[test]
fn remainder_cage() {
    let row = board(1, 3, [-4, 0, 1, 2, 6]);
    row.check("remainder-cage ALL modulus 5 remainder 3", |g| total(&g.digits).rem_euclid(5) == 3);
    row.check("remainder-cage ALL modulus 2 remainder 0 distinct true", |g| {
        differ(&g.digits) && total(&g.digits) % 2 == 0
    });
    assert!(row.solutions("remainder-cage ALL modulus 3 remainder 3").is_empty());
    row.refuses("remainder-cage ALL modulus 0 remainder 0", "at least 1");
}

#[test]
fn cage_pair() {
    type Relation = fn(i64, i64) -> bool;
    let relations: [(&str, Relation); 7] = [
        ("difference 2", |a, b| (a - b).abs() == 2),
        ("at-least 3", |a, b| (a - b).abs() >= 3),
        (r#"relation {"op":"ratio","value":1.5}"#, |a, b| 2 * a == 3 * b || 2 * b == 3 * a),
        ("sum 5", |a, b| a + b == 5),
        ("less", |a, b| a < b),
        ("multiple", |a, b| (-9..=9).any(|factor| a.max(b) == factor * a.min(b))),
        ("shift", |a, b| a != 5 && b != 5 && ((a - b) % 2 != 0) != ((a > 5) != (b > 5))),
    ];
    let square = board(2, 2, [-1, 0, 2, 3]);
    for (relation, holds) in relations {
        square.check(&format!("cage-pair cages [r1c1-r1c2,r1c2-r2c1-r2c2] {relation}"), |g| {
            holds(g.sum(&[0, 1]), g.sum(&[1, 2, 3]))
        });
    }
    square.refuses("cage-pair cages [ALL] less", "two cages");
    square.refuses(r#"cage-pair cages [ALL,ALL] relation {"op":"sum"}"#, "a number after");
}

#[test]
fn equal_sums() {
    let square = board(2, 2, -1..=2);
    square.check("equal-sums groups [r1c1-r1c2,r1c2-r2c1,[r2c2]]", |g| {
        [g.sum(&[0, 1]), g.sum(&[1, 2]), g.digits[3]].iter().all_equal()
    });
    square.check("equal-sums groups [ALL,[]]", |g| total(&g.digits) == 0);
    square.check("equal-sums groups [r1c1-r1c2,r2c1-r2c2] repeats false", |g| {
        g.sum(&[0, 1]) == g.sum(&[2, 3]) && g.digits.chunks(2).all(differ)
    });
    let rule = r#"equal-sums groups [r1c1-r1c2,[r1c3]] channel "V" repeats false"#;
    board(1, 3, 1..=3)
        .halved()
        .check(rule, |g| total(&g.halves[..2]) == g.halves[2] && differ(&g.halves[..2]));
}

#[test]
fn helping_cages() {
    let row = board(1, 5, 0..=3);
    type Cages<'a> = &'a [&'a [usize]];
    let cases: [(&str, Cages, &[i64]); 4] = [
        ("r1c1-r1c2,r1c3-r1c4", &[&[0, 1], &[2, 3]], &[4, 4]),
        ("[r1c1],[r1c2]", &[&[0], &[1]], &[3, 3]),
        ("r1c1-r1c2,[r1c3],[r1c4]", &[&[0, 1], &[2], &[3]], &[5, 3, 6]),
        ("r1c1-r1c2,[r1c3],[r1c4],[r1c5]", &[&[0, 1], &[2], &[3], &[4]], &[5, 5, 5, 5]),
    ];
    for (groups, cages, clues) in cases {
        row.check(&format!("helping-cages groups [{groups}] clues {clues:?}"), |g| {
            let totals = cages.iter().map(|cage| g.sum(cage)).collect_vec();
            let fits = |(cage, &helper): (usize, &usize)| {
                cage != helper && totals[cage] + totals[helper] == clues[cage] && totals[cage] != clues[cage]
            };
            differ(&totals)
                && cages.iter().all(|cage| differ(&g.at(cage)))
                && (0..cages.len()).permutations(cages.len()).any(|by| by.iter().enumerate().all(fits))
        });
    }
    row.refuses("helping-cages groups [ALL] clues [3]", "two cages");
    row.refuses("helping-cages groups [[r1c1],[r1c2]] clues [3]", "one clue for each");
}

#[test]
fn clue_count() {
    let five = r#"{"id":"a","rule":"cage","args":{"cells":["r1c1","r1c2"],"total":5}}"#;
    let twin = five.replace(r#""a""#, r#""b""#);
    let clone = r#"{"id":"c","rule":"clone","args":{"cells":["r1c2","r1c3"]}}"#;
    let broken = |g: &Grid| 2 * i64::from(g.sum(&[0, 1]) != 5) + i64::from(g.digits[1] != g.digits[2]);
    let row = board(1, 3, 1..=4);
    for (comparison, count, allowed) in
        [("exactly", 0, 0..=0), ("exactly", 2, 2..=2), ("at-least", 2, 2..=3), ("at-most", 1, 0..=1)]
    {
        let rule =
            format!(r#"clue-count clues [{five},{twin},{clone}] comparison "{comparison}" count {count}"#);
        row.check(&rule, |g| allowed.contains(&broken(g)));
    }
    let inner = format!(r#"{{"clues":[{five},{clone}],"comparison":"exactly","count":1}}"#);
    let nested = format!(r#"{{"id":"n","rule":"clue-count","args":{inner}}}"#);
    row.check(&format!(r#"clue-count clues [{nested}] comparison "exactly" count 1"#), |g| {
        broken(g) % 3 == 0
    });
}
