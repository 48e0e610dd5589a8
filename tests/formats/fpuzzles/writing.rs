//! A written link has the solutions of its puzzle, or is refused.

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use crate::links::{messages, parse, solutions, write};

pub(super) fn json_of(case: &str) -> Value {
    let link = write(&parse(case)).unwrap();
    let packed = percent_decode_str(link.strip_prefix("https://sudokupad.app/fpuzzles").unwrap());
    let units = lz_str::decompress_from_base64(&packed.decode_utf8_lossy()).unwrap();
    serde_json::from_str(&String::from_utf16(&units).unwrap()).unwrap()
}

#[test]
fn case_files_keep_their_solutions() {
    let rules = [
        "killer r1c1-r1c2 sum 5 repeats false connected true",
        "cage cells [\"r1c1\", \"r3c3\"] total null channel D",
        "warm: thermo r1c1..r1c3 orientation reverse on D",
        "whisper r1c2-r2c2-r2c3-r1c3 gap 2 loop true",
        "whispers edges [r2c2-r2c3, r2c2-r3c2] gap 2",
        "between-line r1c3-r1c2 ends [r1c1, r1c4]",
        "region-sum r1c2-r1c3-r2c3 segments [[r1c2], r1c3-r2c3]",
        "region-sum r1c2-r1c3-r2c3-r2c2 loop true",
        "region-sum r1c2-r1c3-r2c3-r2c2-r1c2 loop true",
        "pair r1c1-r1c2 less\npair r2c1-r2c2 difference 2\npair r3c1-r4c1 at-least 2",
        "pair r1c1-r1c2 relation {\"op\": \"ratio\", \"value\": 3}",
        "kropki r1c1-r1c2 white\nkropki black r3c1-r3c2\nxv r2c2-r2c3 mark v",
        "xv allGiven [\"v\"]",
        "extremum r2c2 max neighbourhood orthogonal\nextremum r4c4 type \"max\"",
        "allowed-digits r1c1 digits [1, 2, 3]\nabsent-digits r1c1,r2c2 digits [2]",
        "clone r1c1,r2c3,r3c2",
        "sandwich r4c1..r1c1 sum 3\nx-sum r4c1..r1c1 sum 3",
        "diagonal-sum r3c1..r1c3 sum 7",
        "extra-regions r2c2,r2c3,r3c2,r3c3\nunique r1c1,r4c4",
        "class-line r1c1-r2c2-r2c3 classes [[3], [4, 1], [2]]",
    ];
    let jigsaw = "sudoku 4x4 boxes none\nunique r1c1..r1c3,r2c1\nunique r1c4,r2c2..r2c4\nunique r3c1..r3c3,r4c1\nunique r3c4,r4c2..r4c4";
    let cases = rules.iter().map(|rule| format!("sudoku 4x4\n{rule}"));
    for case in cases.chain([jigsaw.into(), "sudoku 3x3\ngivens r1c1=2".into()]) {
        let puzzle = parse(&case);
        let copy = parse(&write(&puzzle).unwrap_or_else(|fault| panic!("{fault}\n{case}")));
        let expected = solutions(&puzzle);
        assert!((1..288).contains(&expected.len()), "{case}");
        assert_eq!((solutions(&copy), messages(&copy.warnings)), (expected, vec![]), "{case}");
    }
    assert_eq!(json_of(jigsaw)["grid"][0][2], json!({"region": 0}));
}

#[test]
fn what_would_change_is_refused_where_it_stands() {
    let cases = [
        ("not thermo r1c1-r1c2", "`not`"),
        ("thermo r1c1-r1c2 if distinct", "condition"),
        ("thermo r1c1-r1c2 on V", "`on V`"),
        ("maybe a: thermo r1c1-r1c2", "`maybe`"),
        ("rule D(r1c1) = 1", "`rule` line"),
        ("unknown Hot: set<cell>", "the unknown `Hot`"),
        ("value c = 2 × D(c)", "`value` line"),
        ("product-cage r1c1-r1c2 product 6", "`product-cage`"),
        ("thermo r1c1-r1c3", "each touching the next"),
        ("thermo r1c1-r1c2 orientation either", "`either`"),
        ("cage r1c1-r2c3 total 4 repeats true", "with `repeats`"),
        ("cage r1c1-r1c2 total 9/2", "the number 9/2"),
        ("cage r1c1-r1c2 total 0", "a total of 0"),
        ("cage r1c1-r1c2 total (D(r3c3))", "a formula"),
        ("arrow r1c3 bulb r1c2-r1c1", "reading order"),
        ("arrow r1c2 bulb r1c1 partial true", "with `partial`"),
        ("nabner r1c1-r1c2", "without `distinct true`"),
        ("renban r1c1-r1c2-r1c1", "comes twice"),
        ("modular r1c1..r1c3 modulus 4", "with `modulus`"),
        ("entropic r1c1..r1c3", "thirds"),
        ("lockout r1c2 ends [r1c1, r1c3] gap 3", "other than 2"),
        ("region-sum r1c2-r1c3-r2c2 combine true", "`combine`"),
        ("kropki r1c1-r2c2 white", "share no side"),
        ("pair r1c1-r1c2 sum 6", "this relation"),
        ("kropki white r1c1-r1c2 allGiven [\"white\", \"black\"]", "negative rule"),
        ("negative relations [{\"op\": \"difference\", \"value\": 2}]", "negative rule"),
        ("negative relations [{\"op\": \"sum\", \"value\": 5}] direction horizontal", "with `direction`"),
        ("extremum r1c1 max\nextremum r1c2 max", "one marked cell with another"),
        ("sandwich r1c1..r1c3 sum 2", "from one edge to another"),
        ("x-sum r1c1..r1c4 sum 3\nskyscraper r1c1..r1c4 visible 2", "another outside clue"),
        ("givens r1c1=1\nallowed-digits r1c1 digits [2]", "no digit is left"),
    ];
    for (rules, words) in cases {
        let fault = write(&parse(&format!("sudoku 4x4\n{rules}"))).expect_err(rules);
        assert!(
            fault.message().starts_with("f-puzzles cannot express") && fault.message().contains(words),
            "{fault}"
        );
        assert_eq!(fault.location().unwrap().text, rules.lines().last().unwrap());
    }
    let boards = [
        ("sudoku 4x4\nsudoku 4x4 at r3c3", "this board"),
        ("---\nboard: {symbols: [0, 1, 2, 3]}\n---\nsudoku 4x4", "this board"),
        ("---\nboard: {rows: 2, cols: 2, symbols: [1, 2]}\n---\nunique r1c1-r1c2", "may repeat in a row"),
        ("sudoku 4x4\nkropki r1c1-r1c2", "needs two cells and then"),
        ("{\"grid\": [[{}]], \"sumdot\": 1}", "`sumdot`"),
    ];
    for (case, words) in boards {
        assert!(write(&parse(case)).expect_err(case).message().contains(words), "{case}");
    }
}

#[test]
fn a_player_sees_the_title_the_rules_and_the_added_lines() {
    let json = json_of(
        "---\ntitle: 'A \"pink\" one'\nsetter: Zoë\n---\nsudoku 6x6\nrenban r1c1..r1c3\nx-sum r2c6..r2c1 sum 9",
    );
    assert_eq!((&json["title"], &json["author"]), (&json!("A \"pink\" one"), &json!("Zoë")));
    let rules: Vec<&str> = json["ruleset"].as_str().unwrap().lines().collect();
    assert!(rules.len() == 3 && rules[0].contains("1 to 6") && rules[1].contains("pink line"), "{rules:?}");
    assert_eq!(json["line"][0]["lines"], json!([["R1C1", "R1C2", "R1C3"]]));
    assert_eq!((&json["text"][0]["cells"], &json["text"][0]["value"]), (&json!(["R2C7"]), &json!("9")));
}
