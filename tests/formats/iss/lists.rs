//! Lines that are one puzzle, lines that are several, and lines that could be either.

use clausoku::{Diagnostic, Puzzle, read_puzzles};
use itertools::Itertools;

const WARM: &str = ".~R1C1_1~R5C5_2.Thermo~R9C1~R9C2.Thermo~R8C1~R8C2";
const CAGED: &str = ".Cage~3~R7C7~R7C8.~R1C1_4~R2C2_5~R3C3_6";
const SMALL: &str = ".Shape~4x4.~R1C1_1~R1C2_2";
const LINK: &str = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=";

/// For each puzzle its summary and the line of each warning, or the line of its error.
fn read(text: &str) -> Vec<String> {
    let line = |fault: &Diagnostic| fault.location().unwrap().line;
    let describe = |puzzle: Result<Puzzle, Diagnostic>| match puzzle {
        Ok(puzzle) => {
            puzzle.summary()
                + &puzzle.warnings.iter().map(|warning| format!(" (line {}?)", line(warning))).join("")
        }
        Err(fault) => format!("line {}: {}", line(&fault), fault.message()),
    };
    read_puzzles("test", text.as_bytes(), None).map(describe).collect()
}

fn wrapped(text: &str, width: usize) -> String {
    text.as_bytes().chunks(width).map(String::from_utf8_lossy).join("\n")
}

fn killer() -> String {
    format!("3x3::k:{}", (0..81).map(|place| format!("{}:", 45 * 256 + place / 9)).join(""))
}

#[test]
fn each_string_of_a_list_is_read_as_it_is_alone() {
    let (link, short_killer, killer) = (format!("{LINK}{WARM}#top"), "j<<<<<<<<".repeat(9), killer());
    let one_a_line = ".Shape~6x6\n.~R1C1_1~R1C2_2\n.Or\n.X~R2C1~R2C2\n.V~R2C1~R2C2\n.End";
    let lists: [&[&str]; 13] = [
        &[WARM, ".AntiKing.~R9C9_1"],
        &[".Cage~3~R1C1~R1C2.Cage~4~R2C1~R2C2", ".Cage~5~R1C1~R2C1.Cage~6~R1C2~R2C2"],
        &[SMALL, ".Shape~4x4.~R3C3_1~R4C1_2", SMALL],
        &[WARM, CAGED, ".AntiKing.AntiKnight"],
        &[".~R1C1_1~R1C2_2", ".~R1C1_1~R9C9_3"],
        &[SMALL, WARM],
        &[".AntiKing.AntiKnight", SMALL],
        &[".~R1C1_1.Shape~4x4", ".AntiKing.Shape~6x6"],
        &[one_a_line, one_a_line],
        &[&link, CAGED],
        &[WARM, &link],
        &[&killer, &killer],
        &[&short_killer, &killer],
    ];
    for list in lists {
        let alone = list.iter().flat_map(|text| read(text)).collect_vec();
        assert!(
            alone.len() == list.len() && alone.iter().all(|summary| summary.contains("given")),
            "{alone:?}"
        );
        for gap in ["\n", "\r\n\r\n", "\n# Next\n"] {
            assert_eq!(read(&list.join(gap)), alone, "{list:?}");
        }
    }
    assert_eq!(read(&format!("{WARM} {CAGED}")), [read(WARM), read(CAGED)].concat());
}

#[test]
fn a_string_is_one_puzzle_at_any_width_or_with_one_constraint_a_line() {
    let long = format!("{WARM}.Or.Cage~3~R7C7~R7C8.~R7C7_9.End.Renban~R4C1~R4C2.X~R6C1~R6C2");
    // Where no break falls inside a constraint, nothing shows that the text was wrapped.
    let shows = |&width: &usize| wrapped(&long, width).lines().any(|line| !line.starts_with('.'));
    for width in (20..long.len()).filter(shows) {
        assert_eq!(read(&wrapped(&long, width)), read(&long), "{width}");
        let list = [wrapped(&long, width), wrapped(CAGED, width)].join("\n");
        assert_eq!(read(&list), [read(&long), read(CAGED)].concat(), "{width}");
    }
    for text in [
        long.replace('.', "\n."),
        format!("{SMALL}\n.Thermo~R4C1~R4C2"),
        ".Shape~9x9\n.~R1C1_1~R1C2_2\n.~R2C1_3~R2C2_4\n.AntiKing.AntiKnight".into(),
    ] {
        assert_eq!(read(&text), read(&text.replace('\n', "")), "{text}");
    }
}

#[test]
fn lines_that_could_be_one_puzzle_or_two_are_refused() {
    let cages = ".Cage~3~R1C1~R1C2.Cage~4~R2C1~R2C2";
    for text in [
        ".~R1C1_1~R1C2_2\n.~R8C8_1~R9C9_2".into(),
        format!("{WARM}\n{cages}"),
        format!("{LINK}{WARM}\n{cages}"),
        format!("{LINK}{WARM}#top\n.AntiKing"),
        format!("{SMALL}\n.~R1C1_2~R1C2_1"),
        ".~R1C1_1~R1C2_2\n.~R1C1_2~R1C2_1\n.AntiKing".into(),
    ] {
        assert_eq!(
            read(&text),
            ["line 2: this line may be another puzzle, or more constraints of the one above it"]
        );
    }
    assert!(read(&format!("{0}\n\n{0}\n\n.AntiKing", killer()))[0].starts_with("line 3: this line may be"));
    assert!(read(&SMALL.repeat(2))[0].contains("second `Shape`"));
}

#[test]
fn lines_that_are_very_likely_one_puzzle_are_joined_with_a_warning() {
    assert_eq!(
        read(&format!("{SMALL}\n.V~R4C1~R4C2.V~R3C1~R3C2")),
        ["4x4: sudoku, 2 xv, 2 givens (line 2?)"]
    );
    assert_eq!(read(&format!("{WARM}\n.AntiKing")), ["9x9: sudoku, 2 thermo, anti-king, 2 givens (line 2?)"]);
    let blocks = ".V~R1C1~R1C2\n.V~R2C1~R2C2\n\n.X~R8C1~R8C2\n.X~R9C1~R9C2";
    assert_eq!(read(blocks), ["9x9: sudoku, 4 xv, 0 givens (line 4?)"]);
}
