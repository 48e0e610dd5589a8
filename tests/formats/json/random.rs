//! Random puzzles keep their solutions and their text, and damaged JSON is only ever refused.

use clausoku::{Cell, Format, read_puzzles};
use fastrand::Rng;
use itertools::Itertools;
use serde_json::json;

use super::{WRITTEN, converted, parse, solutions};

/// A header and first lines, and the corner of a 2x3 block of cells on that board.
const BOARDS: [(&str, &str, u16); 7] = [
    ("", "sudoku 4x4\ngivens r4c1=1 r4c2=2 r3c4=1", 0),
    ("", "sudoku 3x3 at r2c2", 1),
    ("", "sudoku 3x3\nsecond: sudoku 3x3 at r3c3\ngivens r5c5=1", 0),
    ("", "sudoku 4x4 boxes 4x1\ngivens .... .... 2143 1234", 0),
    ("board: {symbols: [2, -1, 10]}\n", "sudoku 3x3", 0),
    ("board: {rows: 2, cols: 3, symbols: [0, 1, 2], houses: [[r1c1..r1c3], [r2c3..r2c1]]}\n", "", 0),
    (
        "board: {rows: 3, cols: 3, symbols: [1, 2], activeCells: [r1c1..r1c3, r2c1..r2c3], regions: [[r2c1, r1c1]]}\n",
        "",
        0,
    ),
];

/// `@` is a random path, `$` a cell and `%` a number.
const RULES: [&str; 12] = [
    "thermo @",
    "cage @ total %",
    "cage @ sum % on V",
    "renban @ if distinct",
    "whispers @ gap 1 unless connected",
    "kropki $-$ white",
    "cage @ total (D($) + 2)",
    "arrow @ bulb $",
    "regex lines @ pattern \"(1|2)\"",
    "regex lines [$, @] pattern \"[12]+\"",
    "rule D($) + D($) # why\n  >= %",
    "rule forall c in {$, $}: V(c) != %",
];

const DECLARATIONS: [&str; 5] = [
    "",
    "unknown K: {1/2, 2}\nvalue c = if c = $ then K * D(c) else D(c)",
    "witness W: [1,2]\nreads V\nvalue k = D(k) + 1\nrule D($) = W",
    "unknown X: cells 1x1 at r9c1\nunique $-r9c1",
    "unknown P: path from $ steps king within [$, $]\nrule |P.cells| = 2",
];

fn text(random: &mut Rng) -> String {
    const PIECES: &str = "a|Z| |: | # |\"|'''|\\|\n|\r|\t|\0|\x1b|\u{85}|\u{a0}|\u{2028}|\u{202e}|\u{feff}|é|😀|---|```rules|~~~rules|null|[|{|not|format: open-rules";
    let pieces = PIECES.split('|').collect_vec();
    (0..random.usize(1..5)).map(|_| *random.choice(&pieces).unwrap()).collect()
}

fn case_file(random: &mut Rng) -> String {
    let (header, grids, corner) = *random.choice(&BOARDS).unwrap();
    let mut lines = vec![grids.to_owned(), random.choice(DECLARATIONS).unwrap().into()];
    for number in 0..random.usize(1..4) {
        let rule = format!(
            "{}{}",
            random.choice(["", "", "not ", "not not "]).unwrap(),
            random.choice(RULES).unwrap()
        );
        lines.push(match random.u8(..4) {
            0 => format!("maybe m{number}: {rule}\nrule holds(m{number}) or D($) = %"),
            1 => format!("own.{number}: {rule}"),
            _ => rule,
        });
    }
    let mut cells =
        itertools::iproduct!(0..2, 0..3).map(|(y, x)| Cell::new(corner + y, corner + x)).collect_vec();
    let mut turn = 0;
    let mut filled = |mark: char| match mark {
        '@' if random.bool() => cells[..random.usize(2..=5)].iter().join("-"),
        '@' => random.choose_multiple(cells.iter(), 3).into_iter().join(","),
        '$' => {
            turn += 1;
            if turn % 6 == 0 {
                cells.reverse();
            }
            cells[turn % 6].to_string()
        }
        '%' => random.choice(["2", "3", "5", "-1", "2.5", "7/2"]).unwrap().into(),
        other => other.into(),
    };
    format!("---\n{header}---\n{}", lines.join("\n").chars().map(&mut filled).collect::<String>())
}

#[test]
fn a_converted_puzzle_has_the_same_solutions() {
    let mut solvable = 0;
    for seed in 0..120 {
        let source = case_file(&mut Rng::with_seed(seed));
        let puzzle = parse(&source);
        let expected = solutions(&puzzle);
        solvable += usize::from(!expected.is_empty());
        for format in WRITTEN {
            assert_eq!(solutions(&converted(&puzzle, format)), expected, "as {format}:\n{source}");
        }
        let by_way_of_rules = converted(&puzzle, Format::Rules).write(Format::Json);
        assert_eq!(by_way_of_rules.unwrap(), puzzle.write(Format::Json).unwrap());
    }
    assert!(solvable > 30, "{solvable}");
}

#[test]
fn any_text_stays_text() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..500 {
        let [title, setter, label, note, pattern] = std::array::from_fn(|_| text(random));
        let clue = json!({ "label": label, "kind": "regex", "args": { "pattern": pattern } });
        let board = json!({ "rows": 1, "cols": 1, "symbols": [1] });
        let document = json!({ "clausoku": 1, "title": title, "setter": setter, "board": board, "clues": [clue], "warnings": [note] });
        let in_ascii = |unit: u16| {
            if (32..127).contains(&unit) { char::from(unit as u8).into() } else { format!("\\u{unit:04x}") }
        };
        let puzzle = parse(&document.to_string().encode_utf16().map(in_ascii).collect::<String>());
        for format in WRITTEN {
            let written = converted(&puzzle, format).write(Format::Json).unwrap();
            assert_eq!(serde_json::from_str::<serde_json::Value>(&written).unwrap(), document);
        }
    }
}

#[test]
fn damaged_json_is_refused_or_can_be_written_again() {
    const PIECES: [&str; 16] = [
        "\"",
        "{",
        "}",
        "[",
        "]",
        ",",
        ":",
        "\\",
        "\n",
        "é",
        "0",
        "-",
        "null",
        "r1c1..",
        "99999",
        "\"sudoku\"",
    ];
    let (mut read, mut refused) = (0, 0);
    for seed in 0..3000 {
        let random = &mut Rng::with_seed(seed);
        let mut bytes = parse(&case_file(random)).write(Format::Json).unwrap().into_bytes();
        for _ in 0..random.usize(1..3) {
            let start = random.usize(..bytes.len());
            let end = bytes.len().min(start + random.usize(..4));
            bytes.splice(start..end, random.choice(PIECES).unwrap().bytes().filter(|_| seed % 4 > 0));
        }
        for puzzle in read_puzzles("test", &bytes, Some(Format::Json)) {
            match puzzle {
                Ok(puzzle) => {
                    read += 1;
                    for text in WRITTEN.into_iter().filter_map(|format| puzzle.write(format).ok()) {
                        assert_eq!(parse(&text).clues.len(), puzzle.clues.len(), "{text}");
                    }
                }
                Err(fault) => {
                    refused += 1;
                    assert!(fault.location().is_some() && !fault.render_error().is_empty());
                }
            }
        }
    }
    assert!(read > 200 && refused > 200, "{read} {refused}");
}
