//! Particular strings: how they may be written, what they mean, and what is refused.

use clausoku::{Puzzle, read_puzzles};
use itertools::Itertools;

use super::grids;
use crate::links::parse;

const SMALL: &str = ".Shape~4x4.~R1C1_1~R1C2_2~R2C3_1.Thermo~R4C1~R4C2~R4C3";

fn count(text: &str) -> usize {
    grids(text).len()
}

#[test]
fn a_string_may_be_wrapped_escaped_titled_or_in_a_link() {
    let (escaped, site) = (SMALL.replace('~', "%7E"), "https://sigh.github.io/Interactive-Sudoku-Solver/");
    let link = format!("{site}?mode=solve&q={escaped}#top");
    let wrapped = |text: &str| text.as_bytes().chunks(31).map(String::from_utf8_lossy).join(" \r\n");
    let expected = grids(SMALL);
    assert!(!expected.is_empty());
    for text in [
        wrapped(SMALL),
        wrapped(&link),
        format!("# A note\nMy puzzle\n\n{}", SMALL.replace(".T", "\n\n .T")),
        format!("<{site}?q={SMALL}>"),
        link.replace('%', "%25").replace(':', "%3A").replace('?', "%3F").replace('=', "%3D"),
        "12.. ..1. .... ....\n\n.Thermo~r4c1~r4c2~r4c3".into(),
        escaped,
    ] {
        assert_eq!(grids(&text), expected, "{text}");
    }
    assert_eq!(read_puzzles("test", format!("{link}\n{link}").as_bytes(), None).flatten().count(), 2);
    assert_eq!(parse(&format!("{site}?q=.5{}", ".".repeat(79))).givens().count(), 1);
}

#[test]
fn killers_and_jigsaws_have_plain_forms() {
    let kinds = |text: &str| parse(text).clues.len();
    assert_eq!(kinds(&"j<<<<<<<<".repeat(9)), 1 + 9);
    let numbers = (0..81).map(|place| format!("{}:", 45 * 256 + place / 9)).join("");
    assert_eq!(kinds(&format!("3x3:d:k:{numbers}")), 1 + 2 + 9);
    let jigsaw = grids(".Shape~4x4.NoBoxes.Jigsaw~aaabcabbccdbcddd");
    assert!(!jigsaw.is_empty());
    assert_eq!(grids("aaabcabbccdbcddd"), jigsaw);
    assert_eq!(count("12..............aaabcabbccdbcddd") * 12, jigsaw.len());
}

#[test]
fn outside_clues_read_from_their_own_side() {
    let row = |clue: &str| grids(&format!(".Shape~1x4.NoBoxes.{clue}"));
    assert_eq!(row("Skyscraper~R1~~4"), [[4, 3, 2, 1]]);
    assert_eq!(row("XSum~R1~3~10"), [[2, 1, 3, 4]]);
    assert_eq!(row("Sandwich~5~R1.NumberedRoom~R1~1~.~R1C2_3"), [[1, 3, 2, 4], [4, 3, 2, 1]]);
    assert_eq!(
        row("HiddenSkyscraper~R1~3~"),
        [[1, 2, 4, 3], [1, 4, 3, 2], [2, 4, 3, 1], [4, 3, 1, 2], [4, 3, 2, 1]]
    );
    assert_eq!(grids(".Shape~1x3~0-2.Skyscraper~R1~2~"), [[0, 1, 2], [1, 0, 2], [1, 2, 0]]);
    let diagonals = grids(".Shape~4x4.LittleKiller~3~R2C4.LittleKiller~7~R4C3");
    assert!(!diagonals.is_empty() && diagonals.iter().all(|g| g[7] + g[2] == 3 && g[14] + g[11] == 7));
}

#[test]
fn a_later_clue_for_one_place_replaces_the_earlier_with_a_warning() {
    let text = ".Shape~1x4.Skyscraper~R1~1~1.Skyscraper~R1~4~";
    assert_eq!((grids(text), parse(text).warnings.len()), (vec![vec![1, 2, 3, 4]], 1));
}

#[test]
fn a_cage_adds_a_repeated_cell_twice() {
    assert_eq!(grids(".Shape~1x2~3~Raw.Cage~5~R1C1~R1C2~R1C1"), [[1, 3], [2, 1]]);
}

#[test]
fn an_equal_sum_adds_a_cell_as_often_as_it_is_listed() {
    let row = |clue: &str| grids(&format!(".Shape~1x3~4~Raw.EqualSum~{clue}"));
    assert_eq!(row("R1C1~R1C2~R1C1~-~R1C3"), [[1, 1, 3], [1, 2, 4]]);
    assert_eq!(row("R1C1~R1C1~-~R1C2~-~R1C3"), [[1, 2, 2], [2, 4, 4]]);
    assert_eq!(row("R1C1~R1C2~-~R1C2~R1C3"), row("R1C1~-~R1C3"));
}

#[test]
fn a_set_that_lists_a_cell_twice_is_left_unread() {
    for start in
        ["RellikCage~5", "Lunchbox~5", "EqualityCage", "CountingCircles", "ContainExact~1", "LookAndSay~11"]
    {
        let puzzle = parse(&format!(".{start}~R1C1~R1C2~R1C3~R1C1"));
        assert!(puzzle.unread[0].message().contains("lists a cell twice"), "{start}");
    }
}

#[test]
fn a_sandwich_from_zero_may_be_as_long_as_its_sum_allows() {
    assert_eq!(grids(".Shape~1x4~0-3.Sandwich~3~R1.~R1C1_0"), [[0, 1, 2, 3], [0, 2, 1, 3]]);
}

#[test]
fn extra_cells_are_counted_and_have_their_own_geometry() {
    assert_eq!(count(".Shape~1x2.Var~A~~3"), 2 * 8);
    assert_eq!(count(".Shape~1x2.Var~A~~3.GreaterThan~VA1~VA2~VA3"), 2);
    assert_eq!(count(".Shape~1x2.Var~A~~3.ConnectedValues~VA~1~2"), 2 * 2);
    assert_eq!(parse(".Shape~1x2.Var~A~~998").unknowns.len(), 1);
}

#[test]
fn an_automaton_reads_a_break_between_segments() {
    // Packed, with three symbols: the first digit, a break, and then the second digit.
    let bits = "01 0001 0010 01 01 0 001 10 000 100 11 010 01 0000000".replace(' ', "");
    let bytes = bits.as_bytes().chunks_exact(8).map(|byte| byte.iter().fold(0, |sum, bit| sum * 2 + bit % 2));
    let key = base64::Engine::encode(&base64::engine::general_purpose::URL_SAFE_NO_PAD, bytes.collect_vec());
    assert_eq!(grids(&format!(".Shape~1x2~~Raw.NFA~{key}~_~R1C2~-~R1C1")), [[2, 1]]);
    assert_eq!(count(&format!(".Shape~1x2~~Raw.NFA~{key}~_~R1C2~R1C1")), 0);
    let two_lines = format!(".Shape~2x2~~Raw.NFA~{key}~_~R1C2~-~R1C1~_~R2C1~-~R2C2");
    assert_eq!(grids(&two_lines), [[2, 1, 1, 2]]);
    assert_eq!(parse(&two_lines).summary().matches("automaton").count(), 1);
    assert!(!parse(&two_lines).summary().contains("2 automaton"), "the lines share one machine");
}

#[test]
fn chaos_labels_may_be_compared_but_not_read() {
    let chaos = |rest: &str| format!(".Shape~2x2.ChaosConstruction.{rest}");
    assert_eq!(count(&chaos("")), 4);
    for same in ["SameValues~2~CC1~CC2", "AllDifferent~CC1~CC3", "Pair~J~_~CC3~CC4", "Palindrome~CC1~CC2"] {
        assert_eq!(count(&chaos(same)), 2, "{same}");
    }
    assert_eq!(grids(&chaos("ChaosArrow~R1C1")), [[2, 1, 1, 2]; 2]);
    for numbered in
        ["~CC1_1", "Thermo~CC1~CC2", "Pair~C~_~CC1~CC2", "Pair~J~_~CC1~R1C1", "AllDifferent~CC1~R1C1"]
    {
        assert!(parse(&chaos(numbered)).unread[0].message().contains("numbered"), "{numbered}");
    }
}

#[test]
fn an_unknown_type_is_left_unread_by_name() {
    assert!(parse(".Or.Termo~R1C1~R1C2.End").unread[0].message().contains("`Termo`"));
}

#[test]
fn faults_are_named_and_located() {
    let nested = format!("{}.~R1C1_1{}", ".Replicate~B".repeat(30), ".End".repeat(30));
    let multiplied = format!("{}{}", format!(".Replicate~{}", "_".repeat(13)).repeat(9), ".End".repeat(9));
    for (text, place, words) in [
        (".AntiKing.Cage~x~R1C1", "Cage~x~R1C1", "whole number"),
        (".Shape~4x4.Thermo~R1C1~R5C1", "Thermo~R1C1~R5C1", "`R5C1`"),
        (".~R1C1_0", "~R1C1_0", "not a value"),
        (".Or.~R1C1_1", "Or", "no `.End`"),
        (".~R1C1_1.End", "End", "closes no"),
        (".Or.AntiKing.End", "AntiKing", "cannot stand inside"),
        (".WhiteDot~R1C1~R2C2", "WhiteDot~R1C1~R2C2", "share a side"),
        (".StrictXV.Or.V~R1C1~R1C2.End", "V~R1C1~R1C2", "`StrictXV`"),
        (".Replicate~C.~R1C9_1.End", "~R1C9_1", "out of its group"),
        (".Var~A~~920", "Var~A~~920", "limit of 1000 cells"),
        ("?q=.Shape%7E17x17", "Shape%7E17x17", "16x16"),
        (&nested, "Replicate~B", "nested groups"),
        (&multiplied, "Replicate~_", "grow past the limit"),
    ] {
        let fault = Puzzle::parse("test", text).expect_err(text);
        assert!(
            fault.message().contains(words) && fault.location().unwrap().text.starts_with(place),
            "{fault}"
        );
    }
}

#[test]
fn a_line_may_jump_without_a_warning() {
    assert!(super::compile(".Shape~4x4.Thermo~R1C1~R3C4").warnings().is_empty());
}
