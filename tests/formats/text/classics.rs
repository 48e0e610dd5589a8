//! Random grids, written in each style and read back.

use clausoku::{Diagnostic, Format, Puzzle, read_puzzles};
use clausoku_formats::usual_boxes;
use clausoku_language::puzzle::{DatumValue, Statement};
use fastrand::Rng;
use itertools::Itertools;

use super::assert_fault;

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
        all[board.index(cell)].retain(|&candidate| {
            digits
                .iter()
                .any(|digit| matches!(digit.value, DatumValue::Number(number) if number == candidate.into()))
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

/// As programs print a grid, in which `blank` may be a word.
fn arrays(grid: &[usize], side: usize, blank: &str) -> Vec<String> {
    let spelt = |spell: fn(usize) -> String| {
        grid.iter().map(|&digit| if digit == 0 { blank.into() } else { spell(digit) }).collect_vec()
    };
    let numbers = spelt(|digit| digit.to_string());
    let rows = |entries: &[String], gap: &str, [open, close]: [&str; 2], between: &str| {
        entries.chunks(side).map(|row| format!("{open}{}{close}", row.join(gap))).join(between)
    };
    let square = ["[", "]"];
    vec![
        format!("[{}]", rows(&numbers, ",", square, ",")),
        format!("[{}]", rows(&numbers, " ", square, "\n ")),
        format!("[{}]", rows(&spelt(|digit| format!("{digit}.")), " ", square, "\n ")),
        rows(&numbers, ", ", square, "\n"),
        format!("board = [\n    {},  # last\n]", rows(&numbers, ", ", square, ",\n    ")),
        format!("grid = np.array([{}], dtype=int8)", rows(&numbers, ", ", square, ",\n       ")),
        format!("int grid[9][9] = {{\n  {}\n}};", rows(&numbers, ", ", ["{", "}"], ",\n  ")),
        format!("({})", rows(&numbers, ", ", ["(", ")"], ",\n ")),
        format!("[\n{}\n]", rows(&numbers, ",\n    ", ["  [\n    ", "\n  ]"], ",\n")),
        format!(
            "{{\"id\": 7, \"board\": [{}]}}",
            rows(&spelt(|digit| format!("\"{digit}\"")), ",", square, ",")
        ),
        format!("[{}]", numbers.join(", ")),
        format!("[{}]", numbers.chunks(37).map(|part| part.join(" ")).join("\n ")),
    ]
}

/// Tables whose blanks are left empty, and tables whose rows and columns have labels.
fn tables(grid: &[usize], side: usize) -> Vec<String> {
    let spelt = |blank: &str, width: usize| {
        let cell = |&digit: &usize| if digit == 0 { blank.into() } else { digit.to_string() };
        grid.iter().map(|digit| format!("{:>width$}", cell(digit))).collect_vec()
    };
    let padded = spelt("", side.to_string().len());
    let ruled = |[left, bar, right]: [&str; 3], below: &str| {
        padded.chunks(side).map(|row| format!("{left}{}{right}\n{below}", row.join(bar))).join("")
    };
    let (markdown, rule) = (ruled(["| ", " | ", " |"], ""), "|---".repeat(side) + "|\n");
    let (first, rest) = markdown.split_once('\n').unwrap();
    let mut texts = vec![
        "+---+\n".to_owned() + &ruled(["| ", " | ", " |"], "+---+\n"),
        "┌───┐\n".to_owned() + &ruled(["│", "│", "│"], "├───┤\n"),
        format!("{}|\n{rule}{markdown}", "|   ".repeat(side)),
        format!("{first}\n{rule}{rest}"),
    ];
    if usual_boxes(side as u16).is_some() {
        texts.push(framed(&padded, side, " ", [" | ", " | ", "+-------+\n"]));
    }
    let counted = |label: fn(usize) -> String| (0..side).map(label).collect_vec();
    let (from_zero, from_one) = (counted(|at| at.to_string()), counted(|at| (at + 1).to_string()));
    let (letters, named) = (counted(|at| character(at + 10)), counted(|at| format!("r{}", at + 1)));
    for (columns, rows) in
        [(&from_zero, &from_zero), (&from_one, &from_one), (&from_one, &letters), (&letters, &named)]
    {
        for (blank, gap, edge) in
            [("", ",", ""), ("0", ";", ""), ("", "\t", ""), (".", " ", ""), ("", " | ", "|")]
        {
            let cells = spelt(blank, 0);
            let line =
                |label: &str, cells: &[String]| format!("{edge}{label}{gap}{}{edge}\n", cells.join(gap));
            let body = rows.iter().zip(cells.chunks(side)).map(|(label, row)| line(label, row)).join("");
            texts.push(line(" ", columns) + &body);
        }
    }
    let unlabelled = spelt("0", 0).chunks(side).map(|row| row.join(",")).join("\n");
    texts.push(format!("{}\n{unlabelled}", from_zero.join(",")));
    texts
}

#[track_caller]
fn assert_read_as(text: &str, copies: usize, grid: &[usize], side: usize) {
    let all = (1..=side as i64).collect_vec();
    let expected =
        grid.iter().map(|&digit| if digit == 0 { all.clone() } else { vec![digit as i64] }).collect_vec();
    let puzzles = read(&vec![text; copies].join("\n\n"), None);
    assert_eq!(puzzles.len(), copies, "{text}\n{:?}", puzzles[0].as_ref().err());
    for puzzle in puzzles {
        let puzzle = puzzle.unwrap_or_else(|fault| panic!("{text}\n{fault}"));
        assert!(candidates(&puzzle) == expected, "{text}");
        assert!(puzzle.board == clausoku_formats::usual_board(side as u16), "{text}");
        assert_eq!(puzzle.omissions().count(), usize::from(puzzle.board.regions.is_empty()), "{text}");
    }
}

#[test]
fn a_grid_is_read_back_from_every_style() {
    let mut random = Rng::with_seed(5);
    for side in (4..=25).chain([4, 6, 9, 16].repeat(10)) {
        let grid = random_grid(side, &mut random);
        for text in styles(&grid, side, random.choice([".", "0", "_"]).unwrap()) {
            assert_read_as(&text, if text.starts_with('[') { 1 } else { 2 }, &grid, side);
        }
    }
}

#[test]
fn any_one_mark_may_be_the_blank() {
    let mut random = Rng::with_seed(7);
    for (blank, side) in
        ["-", "x", "X", "*", "?", "·", "□"].into_iter().cartesian_product([4, 6, 9, 9, 9, 16])
    {
        let mut grid = random_grid(side, &mut random);
        grid[2 * side..3 * side].fill(0);
        for text in styles(&grid, side, blank).into_iter().filter(|text| text.contains(blank)) {
            assert_read_as(&text, if text.starts_with('[') { 1 } else { 2 }, &grid, side);
        }
    }
    assert_fault("1..4\n.«?»..\n....\n.32.", "one other mark throughout", parse);
    assert_fault("1,,,4\n,«x»,,\n,,,\n,3,2,", "not a digit or a blank", parse);
}

#[test]
fn a_grid_is_read_back_from_arrays_and_tables() {
    let mut random = Rng::with_seed(8);
    for side in [4, 6, 8, 9, 9, 10, 12, 16].repeat(6).into_iter().chain([5, 7, 25]) {
        let mut grid = random_grid(side, &mut random);
        if random.bool() {
            grid[2 * side..3 * side].fill(0);
        }
        let blank = random.choice(["0", "null", "None", "nan", "-1", "'.'", "''"]).unwrap();
        for text in arrays(&grid, side, blank).into_iter().chain(tables(&grid, side)) {
            assert_read_as(&text, 2, &grid, side);
        }
    }
}

#[test]
fn a_table_that_can_be_read_in_two_ways_or_none_is_refused() {
    assert_fault("«1,2,3,4»\n,,1,\n,1,,\n4,,,\n,,,", "may number the columns", parse);
    assert_fault(
        "[[1, 0, 0, 4],\n [«0, 0, 0»],\n [0, 0, 0, 0],\n [0, 3, 2, 0]]",
        "4 cells, but has 3",
        parse,
    );
    assert_fault("[1, 0, 0, 4, 0, 0, 0, 0,\n 0, «7», 0, 0, 0, 3, 2, 0]", "not a digit", parse);
    let crooked = "| 1   |   4 |\n|  2  |     |\n|     | 1   |\n| 4 3 | 2 1 |";
    assert!(parse(crooked).unwrap_err().hint().unwrap().contains("line up"));
}

#[test]
fn boxes_are_as_they_are_drawn() {
    let boxes = |row: &str, rule: &str| parse(&[row.repeat(3), row.repeat(3)].join(rule)).unwrap().summary();
    for (row, rule) in [
        ("1.|..|..\n", ""),
        ("1. .. ..\n", ""),
        ("1 .  . .  . .\n", ""),
        ("║1│ ║ │ ║ │ ║\n", ""),
        ("1.....\n", "======\n"),
        ("1.....\n", "\n"),
    ] {
        assert_eq!(boxes(row, rule), "6x6: sudoku, boxes 3x2, 6 givens", "{row}");
    }
    assert_eq!(boxes("1 . . . . .\n", ""), "6x6: sudoku, boxes 2x3, 6 givens");
    assert_eq!(parse(&"1....\n".repeat(5)).unwrap().summary(), "5x5: sudoku, boxes none, 5 givens");
    assert_fault("12|..\n«1|2..»\n..|..\n..|..", "equal boxes", parse);
}

#[test]
fn candidates_are_read_back_from_grids_and_pencil_marks() {
    let mut random = Rng::with_seed(6);
    for side in [4, 5, 6, 8, 9, 9].repeat(20).into_iter().chain([12, 16]) {
        let mut cell = || {
            let count = random.usize(1..=side);
            random.choose_multiple(1..=side as i64, count).into_iter().sorted().collect_vec()
        };
        let expected: Candidates = (0..side * side).map(|_| cell()).collect();
        let blank = random.choice([".", "0", "-"]).unwrap();
        let mark = |digits: &Vec<i64>, digit| {
            if digits.contains(&(digit as i64)) { character(digit) } else { blank.into() }
        };
        let marks =
            expected.iter().map(|digits| (1..=side).map(|digit| mark(digits, digit)).join("")).collect_vec();
        let mut texts = vec![marks.concat(), marks.chunks(side).map(<[_]>::concat).join("\n")];
        if side <= 9 {
            let words = expected.iter().map(|digits| digits.iter().join("")).collect_vec();
            let mut marked = |word: &String| match random.usize(..12) {
                sort @ 0..5 if word.len() > 1 => format!("{}{word}", ["*", "#", "-", "@", "a"][sort]),
                5 if word.len() > 1 => format!("{}-{}", &word[..1], &word[1..]),
                6 => format!("{word}*"),
                _ => word.clone(),
            };
            let marked = words.iter().map(&mut marked).collect_vec();
            texts.extend([
                framed(&words, side, " ", [" ", "", ""]),
                framed(&words, side, "   ", [" | ", "|", ".-------.-------:\n"]),
                framed(&marked, side, "  ", [" | ", "", "------+------\n"]),
                words.join(" "),
            ]);
        }
        for text in texts {
            let puzzle = parse(&text).unwrap_or_else(|fault| panic!("{text}\n{fault}"));
            assert!(candidates(&puzzle) == expected, "{text}");
        }
    }
    assert_eq!(parse(&format!("{:.<64}", "1....2..")).unwrap().board.rows(), 8);
    assert_fault(&format!("{}«....»", "12.4".repeat(15)), "no digit for r4c4", parse);
}

#[test]
fn only_the_givens_of_a_saved_game_are_read() {
    let given = parse("1..4.........32.").unwrap();
    for (text, warnings) in [
        ("1+2.4........+432.", 1),
        ("1+2-4--------+432-", 1),
        ("1..4.........32.:312 421", 1),
        (":0000:x:1+2.4.........32.:321::", 2),
        (":0100:3:1..4.........32.::321:", 0),
        ("1+2.4\n....\n....\n+432.", 1),
        ("1 u2 23 4\n34 34 12 12\n24 14 134 13\nu4 3 2 u1", 1),
    ] {
        let saved = parse(text).unwrap();
        assert!(candidates(&saved) == candidates(&given), "{text}");
        assert_eq!(saved.warnings.len(), warnings, "{text}");
    }
    assert!(
        candidates(&parse("**1** . . **4**\n. . . .\n. . . .\n. **3** **2** .").unwrap())
            == candidates(&given)
    );
    assert_fault("1 «(2)» . 4\n. . . .\n. . . .\n. 3 2 .", "some digits are marked", parse);
    assert_fault("«1'» 2 3 4'\n3 4 1 2\n2 1 4 3\n4 3' 2' 1", "some digits are marked", parse);
}

#[test]
fn a_grid_is_found_in_a_link() {
    let grid = format!("{:0<81}", "530070000600195");
    for (text, warnings) in [
        (format!("https://example.org/sudoku.htm?bd={grid}"), 0),
        (format!("<https://example.org/play/{grid}/>"), 0),
        (format!("[Monday](http://example.org/#{})", grid.replace('0', "%2E")), 0),
        (format!("www.example.org/?board={}", grid.chars().join(",")), 0),
        (format!("https://example.org/?id=9876543210987654&s={grid}&mode=2"), 1),
        (format!("{grid} https://example.org/posts/9876543210987654"), 0),
    ] {
        let puzzle = parse(&text).unwrap_or_else(|fault| panic!("{text}\n{fault}"));
        assert_eq!((puzzle.givens.len(), puzzle.omissions().count()), (7, warnings), "{text}");
    }
    assert!(parse(&format!("https://example.org/SudokuX.aspx?bd={grid}")).unwrap().check_whole().is_err());
    assert_fault(&format!("https://example.org/?bd=«{}»", &grid[1..]), "81 cells, but has 80", parse);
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
            (read.givens.len(), read.stored_solution.as_ref().unwrap().values().join("")),
            (4, solution.into())
        );
    }
    let short = parse(&format!("puzzle,solution\n{puzzle},1234")).unwrap();
    assert!(short.stored_solution.is_none() && short.warnings[0].message().contains("stored solution"));
    assert_fault("puzzle,solution\n«4.3E+78»,1", "spreadsheet", parse);
    assert_fault(&format!("{puzzle} «{puzzle}»"), "second grid", parse);
}

const ROWS: &str = "1..4\n....\n....\n.32.\n";
const LINE: &str = "1..4.........32.";

#[test]
fn a_rule_around_a_grid_stops_every_query() {
    let whole = |text: &str| parse(text)?.check_whole();
    for rule in [
        "diagonal main",
        "anti-knight",
        "Anti King",
        "Killer",
        "X-Sudoku",
        "Sudoku X",
        "Non-consecutive Sudoku #4",
        "Rules: cells a knight's move apart differ",
        "disjoint-sets",
        "parity-cells odd",
        "Between",
        "thermo r1c1-r1c2",
    ] {
        for grid in [ROWS, &format!("{LINE}\n")] {
            for text in [
                format!("«{rule}»\n{grid}"),
                format!("Monday\n«{rule}»\n\n{grid}"),
                format!("{grid}«{rule}»"),
            ] {
                assert_fault(&text, "looks like a rule", whole);
            }
        }
    }
    assert_fault(&format!("{LINE} «anti-knight»"), "looks like a rule", whole);
    assert_fault(&format!("puzzle,type\n{LINE},«windoku»"), "looks like a rule", whole);
    assert!(whole("{\"board\": [[1,0,0,4],[0,0,0,0],[0,0,0,0],[0,3,2,0]], \"diagonal\": true}").is_err());

    let are_refused = |text: &str| {
        read(text, None).into_iter().map(|puzzle| puzzle.unwrap().check_whole().is_err()).collect_vec()
    };
    assert_eq!(are_refused(&format!("Killer\n{ROWS}\n{ROWS}\nMonday\n{ROWS}")), [true, true, false]);
    assert_eq!(are_refused(&format!("{ROWS}anti-knight\n\n{ROWS}")), [true, false]);
}

#[test]
fn other_text_around_a_grid_is_kept_or_reported() {
    let titled = parse(&format!("Tom’s “first” – #1\n#AAnn\nHave fun\n{ROWS}")).unwrap();
    assert_eq!((titled.title(), titled.setter()), (Some("Tom’s “first” – #1"), Some("Ann")));
    assert_eq!(titled.warnings[0].location().unwrap().text, "Have fun");
    for title in ["Sudoku 4x4 (hard)", "4x4", "2024-11-05", "An X-Wing", "--- Monday ---"] {
        let titled = parse(&format!("{title}\n{ROWS}")).unwrap();
        assert_eq!((titled.title(), titled.omissions().count()), (Some(title), 0));
    }
    for (above, below, warnings) in [
        ("Grey cells are even\n", "", 1),
        ("With diagonal symmetry\n", "", 1),
        ("# Killer\n", "", 1),
        ("", "Rated 2.3\n\nCopyright Ann", 1),
        ("", "\nby Ann", 0),
        ("========\n", "========\n", 0),
        ("", "=\n", 0),
        ("", "****\n", 0),
    ] {
        for text in [format!("{above}{ROWS}{below}"), format!("{above}{LINE}\n{below}")] {
            let puzzle = parse(&text).unwrap_or_else(|fault| panic!("{text}\n{fault}"));
            assert_eq!(
                (puzzle.givens.len(), puzzle.unread.len(), puzzle.warnings.len()),
                (4, 0, warnings),
                "{text}"
            );
        }
    }
    let ruled_off = read(&format!("{ROWS}====\n").repeat(3), None);
    assert_eq!(ruled_off.into_iter().map(|puzzle| puzzle.unwrap().givens.len()).collect_vec(), [4; 3]);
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
    assert_fault(&format!("«5»{}", ".".repeat(728)), "9 puzzles", parse);
    assert_fault(&format!("«137»{}", " .".repeat(255)), "list candidates", parse);
    assert_fault("«,1,,»\n,,,\n,,2,\n,,,\n,,,", "empty record", parse);
}

#[test]
fn a_csv_field_that_is_no_cell_is_named() {
    for (stray, row, column) in itertools::iproduct!(["#DIV/0!", "about 1"], [0, 4, 8], [0, 2, 6, 8]) {
        let mut grid = [["5", "3", "", "", "7", "", "1", "", "2"]; 9];
        grid[row][column] = stray;
        let text = grid.map(|fields| fields.join(",") + "\n").concat();
        let error = parse(&text).unwrap_err();
        assert_eq!(error.message(), format!("`{stray}` is not a digit or a blank of a 9x9 grid"), "{text}");
        assert_eq!(error.location().map(|at| (at.line, at.text)), Some((row + 1, stray)));
    }
}
