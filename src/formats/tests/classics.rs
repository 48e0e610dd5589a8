//! Random grids, written in each style and read back.

use fastrand::Rng;
use itertools::Itertools;

use super::assert_fault;
use crate::formats::houses::{tiles, usual_boxes};
use crate::puzzle::{DatumValue, Statement};
use crate::{Diagnostic, Format, Puzzle, read_puzzles};

/// The digits that each cell may hold, row by row.
type Candidates = Vec<Vec<i64>>;

fn read(text: &str, format: Option<Format>) -> Vec<Result<Puzzle, Diagnostic>> {
    read_puzzles("t", text.as_bytes(), format).collect()
}

fn parse(text: &str) -> Result<Puzzle, Diagnostic> {
    Puzzle::parse("t", text)
}

fn candidates(puzzle: &Puzzle) -> Candidates {
    let board = &puzzle.board;
    let mut all = vec![board.symbols.clone(); board.rows() * board.columns()];
    puzzle.givens().for_each(|(cell, digit)| all[board.index(cell)] = vec![digit]);
    for clue in &puzzle.clues[1..] {
        let Statement::Use(rule) = &clue.statement else { panic!("{clue:?}") };
        let lists = [&rule.cells, &rule.arguments[0].value].map(|list| &list.as_ref().unwrap().value);
        let [DatumValue::List(cells), DatumValue::List(digits)] = lists else { panic!("{clue:?}") };
        let DatumValue::Cell(cell) = cells[0].value else { panic!("{clue:?}") };
        all[board.index(cell)].retain(|&own| {
            digits
                .iter()
                .any(|digit| matches!(digit.value, DatumValue::Number(number) if number == own.into()))
        });
    }
    all
}

/// A Latin square with some digits removed, where 0 is a blank. It keeps its first two rows' last symbol.
fn random_grid(side: usize, random: &mut Rng) -> Vec<usize> {
    let [mut rows, mut columns] = [(); 2].map(|()| (0..side).collect_vec());
    random.shuffle(&mut rows);
    random.shuffle(&mut columns);
    let kept = random.u8(20..90);
    let digits = rows.iter().cartesian_product(&columns).map(|(row, column)| (row + column) % side + 1);
    let keep = |(place, digit)| {
        if (place < 2 * side && digit == side) || random.u8(..100) < kept { digit } else { 0 }
    };
    digits.enumerate().map(keep).collect()
}

fn character(digit: usize) -> String {
    char::from_digit(digit as u32, 36).unwrap().to_ascii_uppercase().into()
}

fn framed(entries: &[String], side: usize, gap: &str, [bar, edge, rule]: [&str; 3]) -> String {
    let (height, width) =
        usual_boxes(side as u16).map_or((side, side), |(high, wide)| (high.into(), wide.into()));
    let row =
        |row: &[String]| format!("{edge}{}{edge}\n", row.chunks(width).map(|part| part.join(gap)).join(bar));
    let bands = entries.chunks(side * height).map(|band| band.chunks(side).map(row).join(""));
    format!("{rule}{}{rule}", bands.format(rule))
}

/// Every way of writing a grid.
fn styles(grid: &[usize], side: usize, blank: &str) -> Vec<String> {
    let spelt = |blank: &str, spell: fn(usize) -> String| {
        grid.iter().map(|&digit| if digit == 0 { blank.into() } else { spell(digit) }).collect_vec()
    };
    let rows = |entries: &[String], gap: &str, end: &str| {
        entries.chunks(side).map(|row| row.join(gap) + end).join("")
    };
    let (characters, numbers) = (spelt(blank, character), spelt(blank, |digit| digit.to_string()));
    let (line, fields) = (characters.concat(), spelt("", |digit| digit.to_string()));
    vec![
        line.clone(),
        format!("{line} # easy"),
        format!("{line}\t7.2/1.2 by hand"),
        format!("0000183b305c {line}  1.2"),
        format!("Id;Puzzle;Note\n17;\"{line}\";\"a; b\""),
        spelt(blank, |digit| character(digit + 9)).concat(),
        numbers.join(" "),
        numbers.join(","),
        format!("#AAnn\n#Ba date\n{}", rows(&characters, "", "\n")),
        format!("[Puzzle]\n{}[State]\n{}", rows(&characters, "", "\n"), rows(&characters, "", "\n")),
        format!("Grid 01\n\n{}", rows(&characters, " ", " \r\n\r\n")),
        format!("```text\n{}```", rows(&characters, "", "\n")),
        rows(&numbers, "\t", "\n"),
        rows(&fields, ",", "\n"),
        rows(&fields, "\t", "\n"),
        rows(&numbers, ";", ";\n"),
        framed(&characters, side, "", ["|", "|", "*-----------*\n"]),
        framed(&characters, side, "", [" ", "", "\n"]),
        framed(&numbers, side, " ", [" | ", "", "------+------\n"]),
        framed(&numbers, side, "  ", [" │ ", "│", "├──────┼──────┤\n"]),
    ]
}

#[test]
fn a_grid_is_read_back_from_every_style() {
    let mut random = Rng::with_seed(5);
    for side in (4..=25).chain([4, 6, 9, 16].repeat(10)) {
        let grid = random_grid(side, &mut random);
        let all = (1..=side as i64).collect_vec();
        let expected =
            grid.iter().map(|&digit| if digit == 0 { all.clone() } else { vec![digit as i64] }).collect_vec();
        for text in styles(&grid, side, random.choice([".", "0", "_"]).unwrap()) {
            let copies = if text.starts_with('[') { 1 } else { 2 };
            let puzzles = read(&vec![&*text; copies].join("\n\n"), None);
            assert_eq!(puzzles.len(), copies, "{text}\n{:?}", puzzles[0].as_ref().err());
            for puzzle in puzzles {
                let puzzle = puzzle.unwrap_or_else(|fault| panic!("{text}\n{fault}"));
                assert!(candidates(&puzzle) == expected, "{text}");
                assert!(puzzle.board == crate::formats::houses::usual_board(side as u16), "{text}");
            }
        }
    }
}

#[test]
fn candidates_are_read_back_from_grids_and_pencil_marks() {
    let mut random = Rng::with_seed(6);
    for side in [4, 6, 9, 9].repeat(25) {
        let mut cell = || {
            let count = random.usize(1..=side);
            random.choose_multiple(1..=side as i64, count).into_iter().sorted().collect_vec()
        };
        let expected: Candidates = (0..side * side).map(|_| cell()).collect();
        let words = expected.iter().map(|digits| digits.iter().join("")).collect_vec();
        let mut texts = vec![
            framed(&words, side, " ", [" ", "", ""]),
            framed(&words, side, "   ", [" | ", "|", ".-------.-------:\n"]),
        ];
        if side == 9 {
            let marks = expected.iter().cartesian_product(1..=9);
            texts.push(
                marks
                    .map(
                        |(digits, digit)| {
                            if digits.contains(&digit) { digit.to_string() } else { ".".into() }
                        },
                    )
                    .join(""),
            );
            texts.push(words.join(" "));
        }
        for text in texts {
            let puzzle = parse(&text).unwrap_or_else(|fault| panic!("{text}\n{fault}"));
            assert!(candidates(&puzzle) == expected, "{text}");
        }
    }
}

#[test]
fn a_solution_column_is_stored_and_never_given() {
    let (puzzle, solution) = ("1..4.........32.", "1234341221434321");
    for text in [
        format!("quizzes,solutions\n{puzzle},{solution}\n,\n"),
        format!("solution\tclues\tpuzzle\n{solution}\t4\t{puzzle}"),
        format!("{puzzle};{solution}"),
        format!("{solution} {puzzle}"),
    ] {
        let read = parse(&text).unwrap();
        assert_eq!(
            (read.givens.len(), read.stored_solution.unwrap().values().join("")),
            (4, solution.into())
        );
    }
    let short = parse(&format!("puzzle,solution\n{puzzle},1234")).unwrap();
    assert!(short.stored_solution.is_none() && short.warnings[0].message().contains("stored solution"));
    assert_fault("puzzle,solution\n«4.3E+78»,1", "spreadsheet", parse);
    assert_fault(&format!("{puzzle} «{puzzle}»"), "second grid", parse);
}

#[test]
fn what_stands_around_a_grid_is_kept_or_reported() {
    let rows = "1..4\n....\n....\n.32.\n";
    let titled = parse(&format!("Tom’s “first” – #1\n#AAnn\nKnights differ\n{rows}")).unwrap();
    assert_eq!((titled.title(), titled.setter()), (Some("Tom’s “first” – #1"), Some("Ann")));
    assert_eq!(titled.warnings[0].location().unwrap().text, "Knights differ");
    assert_fault(&format!("{rows}«thermo r1c1-r1c2»"), "looks like a rule", parse);
    assert_fault(&format!("{rows}«anti-knight»"), "not a grid", parse);

    let saved = parse("1 u2 23 4\n34 34 12 12\n24 14 134 13\nu4 3 2 1").unwrap();
    assert_eq!((saved.givens.len(), saved.clues.len(), saved.warnings.len()), (5, 1, 1));
    assert_eq!(parse(&"12|..|..\n".repeat(6)).unwrap().board.regions, tiles((6, 6), (3, 2)));
    assert_fault("12|..\n«1|2..»\n..|..\n..|..", "equal boxes", parse);
}

#[test]
fn an_ambiguous_grid_names_the_cause_and_the_format_that_settles_it() {
    let first_given = |text: &str, format| read(text, format)[0].as_ref().unwrap().givens[0].digit;
    let (letters, zero) = (format!("{:.<256}", "AB"), format!("{:.<81}", "012"));
    assert_fault(&format!("«{letters}»"), "`A` is 1 or 10", parse);
    assert_eq!(
        [Format::ClassicFromA, Format::ClassicFromOne].map(|format| first_given(&letters, Some(format))),
        [1, 10]
    );
    assert_fault(&format!("«{zero}»"), "`0` is a blank or a symbol", parse);
    assert_eq!(
        [Format::ClassicFromZero, Format::ClassicFromOne].map(|format| first_given(&zero, Some(format))),
        [0, 1]
    );
    for (start, digit) in [("AP", 1), ("A1", 10), ("01F", 0), ("01G", 1)] {
        assert_eq!(first_given(&format!("{start:.<256}"), None), digit, "{start}");
    }
    assert_fault(&format!("«5»{}", ".".repeat(728)), "nine puzzles", parse);
    assert_fault(&format!("«137»{}", " .".repeat(255)), "list candidates", parse);
    assert_fault("«,1,,»\n,,,\n,,2,\n,,,\n,,,", "empty record", parse);
}
