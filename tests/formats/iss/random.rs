//! Random strings against plain predicates, and damaged strings against panics.

use clausoku::{Compiled, Deadline, Format, Options, read_puzzles};
use fastrand::Rng;
use itertools::Itertools;

use super::grids;

/// A constraint on a 2x3 grid, and whether it holds when moved right by some columns.
type Case = (String, Box<dyn Fn(&[i64], usize) -> bool>);

type LineTest = Box<dyn Fn([i64; 3]) -> bool>;

fn name(place: usize) -> String {
    format!("R{}C{}", place / 3 + 1, place % 3 + 1)
}

/// Its cells lie in the first two columns, so that it can be moved.
fn leaf(rng: &mut Rng, lowest: i64) -> Case {
    let mut places = [0, 1, 3, 4];
    rng.shuffle(&mut places);
    let (n, digit, table) = (rng.i64(2..7), lowest + rng.i64(0..3), rng.usize(..512));
    let key = [table % 64, table / 64]
        .map(|six| ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['-', '_']).nth(six).unwrap());
    let allows = move |a: i64, b: i64| table >> ((a - lowest) * 3 + b - lowest) & 1 == 1;
    let (start, holds): (String, LineTest) = match rng.u8(..20) {
        0 => (format!("Cage~{n}"), Box::new(move |d| d.iter().all_unique() && d.iter().sum::<i64>() == n)),
        1 => ("Thermo".into(), Box::new(|[a, b, c]| a < b && b < c)),
        2 => ("Arrow".into(), Box::new(|[a, b, c]| a == b + c)),
        3 => ("DoubleArrow".into(), Box::new(|[a, b, c]| a + c == b)),
        4 => ("Between".into(), Box::new(|[a, b, c]| (a - b) * (b - c) > 0)),
        5 => ("Lockout~0".into(), Box::new(|[a, b, c]| a != c && (a - b) * (c - b) > 0)),
        6 => ("Palindrome".into(), Box::new(|[a, _, c]| a == c)),
        7 => ("Zipper".into(), Box::new(|[a, b, c]| a + c == b)),
        8 => ("Whisper~2".into(), Box::new(|[a, b, c]| (a - b).abs() >= 2 && (b - c).abs() >= 2)),
        9 => ("Renban".into(), Box::new(|d| d.iter().all_unique())),
        10 => ("Modular~3".into(), Box::new(|d| d.iter().all_unique())),
        11 => ("Modular~2".into(), Box::new(|[a, b, c]| (a + b) % 2 == 1 && (b + c) % 2 == 1)),
        12 => (format!("Sum~{n}_=_2_-1_1"), Box::new(move |[a, b, c]| 2 * a - b + c == n)),
        13 => (format!("ContainAtLeast~{digit}"), Box::new(move |d| d.contains(&digit))),
        14 => (format!("LookAndSay~0{digit}"), Box::new(move |d| !d.contains(&digit))),
        15 => ("CountDistinct".into(), Box::new(|[a, b, c]| a == 1 + i64::from(b != c))),
        16 => ("SumLine~7".into(), Box::new(|[a, b, c]| matches!(a + b + c, 0 | 7))),
        17 => ("RegionSumLine".into(), Box::new(|_| true)),
        18 => {
            (format!("Pair~{}{}~_", key[0], key[1]), Box::new(move |[a, b, c]| allows(a, b) && allows(b, c)))
        }
        _ => {
            let text = format!(".~{}_{digit}~{}_1_2", name(places[0]), name(places[1]));
            let holds = move |grid: &[i64], by| {
                grid[places[0] + by] == digit && matches!(grid[places[1] + by], 1 | 2)
            };
            return (text, Box::new(holds));
        }
    };
    let text = format!(".{start}~{}", places[..3].iter().map(|&place| name(place)).join("~"));
    (text, Box::new(move |grid, by| holds([0, 1, 2].map(|index| grid[places[index] + by]))))
}

fn tree(rng: &mut Rng, lowest: i64, depth: usize) -> Case {
    if depth == 0 || rng.u8(..3) == 0 {
        return leaf(rng, lowest);
    }
    let (texts, tests): (Vec<_>, Vec<_>) = (0..rng.usize(..4)).map(|_| tree(rng, lowest, depth - 1)).unzip();
    match rng.u8(..3) {
        0 => (
            format!(".And{}.End", texts.concat()),
            Box::new(move |grid, by| tests.iter().all(|test| test(grid, by))),
        ),
        _ => (
            format!(".Or{}.End", texts.concat()),
            Box::new(move |grid, by| tests.iter().any(|test| test(grid, by))),
        ),
    }
}

#[test]
fn random_strings_have_the_solutions_of_their_predicates() {
    let mut varied = 0;
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let lowest = rng.i64(0..=1);
        let (text, holds) = tree(&mut rng, lowest, 2);
        let (targets, steps): (_, &[usize]) = [("B", &[0][..]), ("C", &[1]), ("D", &[0, 1])][rng.usize(..3)];
        let text = format!(".Replicate~{targets}{text}.End.Shape~2x3~{lowest}-{}~Raw.~R2C3_1", lowest + 2);
        let all = (0..6).map(|_| lowest..lowest + 3).multi_cartesian_product().filter(|grid| grid[5] == 1);
        let expected = all.filter(|grid| steps.iter().all(|&by| holds(grid, by))).collect_vec();
        assert_eq!(grids(&text), expected, "{text}");
        varied += usize::from((1..243).contains(&expected.len()));
    }
    assert!(varied > 60, "only {varied} strings told grids apart");
}

#[test]
fn damaged_strings_give_a_puzzle_or_a_printable_error() {
    const WHOLE: [&str; 4] = [
        ".Shape~4x4~0-4.Doppelganger.Var~A~x~2x3.Quad~VA1~1~2.ConnectedValues~VA~1_2~3.XSum~R1~3~4.Windoku",
        ".Shape~4x4.NoBoxes.ChaosConstruction.ChaosArrow~R1C1~1~CC1~CC2~-~CC1.Pair~3nu~_~CC1~CC2.SameValues~2~CC1~CC5",
        ".Shape~4x4.Replicate~D~R2C1.Or.~R2C1_1.NFA~RNIiIg~_~R2C1~-~R3C1.Regex~MS4~R2C1~R2C2.End.End.RegionSize~4",
        "https://x/?q=.Shape%7E4x4.Jigsaw%7E0001021122313323.LittleKiller%7E4%7ER1C2.PillArrow~2~R1C1~R1C2~R2C2",
    ];
    const PIECES: [&str; 16] =
        ["~", ".", "_", "-", "0", "1", "99999", "x", "é", "\n", "\n\n", "%", ".End", ".Or", "CC1", "~R4C4"];
    let (mut rng, mut read) = (Rng::with_seed(1), 0);
    for round in 0..4000 {
        let mut text = WHOLE[round % WHOLE.len()].chars().collect_vec();
        for _ in 0..rng.usize(1..3) {
            let start = rng.usize(..text.len());
            let piece = if rng.bool() { "" } else { PIECES[rng.usize(..PIECES.len())] };
            text.splice(start..text.len().min(start + rng.usize(..4)), piece.chars());
        }
        for puzzle in read_puzzles("test", String::from_iter(text).as_bytes(), Some(Format::Iss)) {
            match puzzle {
                Err(fault) => assert!(fault.render_error().contains("test")),
                Ok(puzzle) => {
                    assert!(puzzle.givens().all(|(cell, _)| puzzle.board.contains(cell)));
                    read += 1;
                    if read % 8 == 0 {
                        _ = Compiled::new(&puzzle, &Options::default(), &Deadline::never());
                    }
                }
            }
        }
    }
    assert!(read > 200, "only {read} strings were still puzzles");
}
