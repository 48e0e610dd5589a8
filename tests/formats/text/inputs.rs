//! Inputs as people save them, and the detection of their formats.

use clausoku::{Cell, Diagnostic, Format, LARGEST_INPUT, Puzzle, read_answer, read_puzzles};
use itertools::Itertools;

use super::assert_fault;

fn rows() -> Vec<String> {
    (1..=9).map(|digit| format!("{digit}._0.....")).collect()
}

/// The number of givens of each puzzle, or the line of its error.
fn outcomes(text: &str) -> Vec<Result<usize, usize>> {
    let puzzles = read_puzzles("t", text.as_bytes(), None);
    puzzles
        .map(|read| read.map(|puzzle| puzzle.givens.len()).map_err(|e| e.location().unwrap().line))
        .collect()
}

fn only_error(bytes: &[u8], format: Option<Format>) -> Diagnostic {
    read_puzzles("t", bytes, format).exactly_one().ok().unwrap().unwrap_err()
}

#[test]
fn a_classic_grid_is_the_case_file_of_its_givens() {
    let givens = (1..=9).map(|row| format!("r{row}c1={row}")).join(" ");
    let case = Puzzle::parse("t", &format!("---\ngivens: {givens}\n---\n```rules\nsudoku 9x9")).unwrap();
    assert_eq!(case.board.regions[5].iter().join(""), "r4c7r4c8r4c9r5c7r5c8r5c9r6c7r6c8r6c9");
    let spaced = rows().iter().map(|row| row.chars().join(" ")).collect_vec();
    let banded = spaced.chunks(3).map(|band| band.join("\n")).join("\n\n");
    for text in [rows().concat(), rows().concat() + " # easy", rows().join("\n"), banded] {
        let classic = Puzzle::parse("t", &text).unwrap();
        assert_eq!(classic.board, case.board);
        assert!(classic.givens().eq(case.givens()));
        assert_eq!(classic.clues.len(), 1);
    }
}

#[test]
fn a_spreadsheet_may_write_digits_with_exponents() {
    let puzzle = Puzzle::parse("t", "1E+00,,,\n,2.00E+00,,\n,,3.0e+00,\n,,,4").unwrap();
    assert!(puzzle.givens().eq((0..4).map(|at| (Cell::new(at, at), i64::from(at) + 1))));
}

#[test]
fn a_bad_grid_spoils_no_other() {
    let (line, block) = (rows().concat(), rows().join("\n"));
    let text =
        format!("# set\n{line}\n{line}1\n12345\n{line}\n\n{}\n\n{block}\n\n{block}\n{block}", &block[10..]);
    assert_eq!(outcomes(&text), [Ok(9), Err(3), Err(4), Ok(9), Err(7), Ok(9), Err(26)]);
    let parse = |text: &str| Puzzle::parse("t", text);
    assert_fault(&line.replacen('3', "«x»", 1), "not a digit", parse);
    assert_fault(&block.replacen("3._0.....", "«3...»", 1), "9 cells, but has 4", parse);
    assert_fault(&format!("{line}\n«{line}»"), "second puzzle", parse);
}

#[test]
fn files_as_people_save_them_read_alike() {
    let text = "---\r\ntitle: é😀\r\n---\r```rules\r\nsudoku\u{a0}9x9\r\n```\r\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect_vec();
    let marked = format!("\u{feff}{text}");
    for bytes in
        [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), marked.into(), text.into()]
    {
        let puzzle = read_puzzles("t", &bytes, None).next().unwrap().unwrap();
        assert_eq!((puzzle.title(), puzzle.clues[0].span.text()), (Some("é😀"), "sudoku 9x9"));
    }
    for unmarked in [utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)] {
        let error = only_error(&unmarked, None).to_string();
        assert!(error.starts_with("t:1:1") && error.contains("UTF-16 with no byte-order mark"), "{error}");
    }
}

#[test]
fn a_word_processor_changes_nothing_but_titles_and_labels() {
    let saved = "—\ntitle: Tom’s “first” – try\nsetter: “A: B–C”\nboard:\n\trows: 2\n\tcols: 2\n\tsymbols: [–1, 2]\n\
        givens: ‘…2’\n—\n“a – b’s”: anti–knight\n\"“c”\": k R1C1–R1C2 n “x” m −3\n";
    let puzzle = Puzzle::parse("t", saved).unwrap();
    assert_eq!((puzzle.title(), puzzle.setter()), (Some("Tom’s “first” – try"), Some("A: B–C")));
    assert_eq!(
        (puzzle.board.symbols(), puzzle.givens().collect_vec()),
        (&[-1, 2][..], vec![(Cell::new(1, 1), 2)])
    );
    let clues = puzzle.clues.iter().map(|clue| clue.span.text()).collect_vec();
    assert_eq!(clues, ["\"a – b’s\": anti-knight", "\"“c”\": k R1C1-R1C2 n \"x\" m -3"]);

    let answer = |text: &str| read_answer("a", text.as_bytes(), &puzzle.board).unwrap();
    assert_eq!(answer("Answer 1\n\n–1;2\n———\n\"2\";\"–1\""), answer("-1 2 2 -1"));
    assert_eq!(answer("{“digits”: [–1, 2, 2, –1]}"), answer("-1 2 2 -1"));
}

#[test]
fn a_zero_among_givens_is_a_blank_unless_it_is_a_symbol() {
    for (symbols, givens) in [("[1, 2]", 1), ("[0, 1]", 2)] {
        let text = format!("---\nboard: {{rows: 2, cols: 2, symbols: {symbols}}}\n---\ngivens 10_.\n");
        assert_eq!(Puzzle::parse("t", &text).unwrap().givens.len(), givens);
    }
}

#[test]
fn an_input_with_no_puzzle_yields_one_error() {
    for (bytes, words) in [
        (&b""[..], "no puzzle"),
        (b" \n", "no puzzle"),
        (b"Dear\nreader\n\nhello", "t:1:1: this is not a puzzle"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "binary"),
        (b"PK\x03\x04\x14\0", "binary"),
        (b"---\ntitle: caf\xe9\n", "t:2:11: this is not text"),
        (b"\xff\xfea\0b", "t:1:2: this is not text"),
        (&vec![b'x'; LARGEST_INPUT + 1], "64 MiB"),
        (format!("---\n{}", " ".repeat(8 << 20)).as_bytes(), "8 MiB"),
        (format!("sudoku 9x9\nk r1c1{}", "..r1c9".repeat(20_001)).as_bytes(), "at most 20000 runs"),
        ("sudoku 9x9\n".repeat(201).as_bytes(), "t:201:1: a board has at most 200"),
        (format!("---\na: {}\n---", "[".repeat(999)).as_bytes(), "at most 64 deep"),
    ] {
        let error = only_error(bytes, None).to_string();
        assert!(error.contains(words), "{error}");
    }
    assert!(only_error(b"# a comment", Some(Format::Classic)).message().contains("no puzzle"));
    assert!(only_error(rows().concat().as_bytes(), Some(Format::Rules)).hint().unwrap().contains("givens"));
}

#[test]
fn formats_are_parsed_from_their_names() {
    assert!(Format::ALL.iter().all(|format| format.name().parse::<Format>().unwrap() == *format));
    assert_eq!("clasic".parse::<Format>().unwrap_err().hint(), Some("did you mean `classic`?"));
}
