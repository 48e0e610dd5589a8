//! What is written for ISS reads back with the same solutions.

use clausoku::{Catalogue, Format, Puzzle};

use crate::links::solutions;

/// The string, once it is seen to have the puzzle's solutions. Or else the refusal.
fn written(text: &str) -> Result<String, String> {
    let puzzle = Puzzle::parse("puzzle", text).unwrap();
    let string = puzzle.write(Format::Iss).map_err(|refusal| refusal.message().to_owned())?;
    assert_eq!(
        solutions(&Puzzle::parse("written", &string).unwrap()),
        solutions(&puzzle),
        "{text}\n{string}"
    );
    Ok(string)
}

#[test]
fn the_example_of_each_kind_is_written_or_refused_by_name() {
    let (catalogue, mut count) = (Catalogue::default(), 0);
    for name in catalogue.names() {
        let kind = catalogue.describe(name).unwrap();
        let (text, ..) = kind.example().unwrap();
        let board = Puzzle::parse("", &text).unwrap().board().clone();
        if (board.symbols().len() as f64).powi(board.cells().count() as i32) < 1e5 {
            match written(&text) {
                Ok(_) => count += 1,
                Err(refusal) => assert!(refusal.contains("cannot express"), "{name}: {refusal}"),
            }
        }
    }
    assert!(count >= 35, "{count}");
}

#[test]
fn each_clue_takes_the_type_that_iss_has_for_it() {
    let either = r#"any-of clues [{"rule":"cage","args":{"cells":["r1c1","r1c2"],"total":3}},{"rule":"all-of","args":{"clues":[{"rule":"thermo","args":{"line":["r2c1","r2c2"]}},{"rule":"allowed-digits","args":{"line":["r1c1"],"digits":[4]}}]}}]"#;
    let machine = r#"automaton lines [r1c1-r1c2, r2c1-r3c1] machine {"starts":[7],"accepting":[2,7],"moves":[{"from":7,"on":[1,2],"to":5},{"from":5,"on":[2,3,9],"to":2},{"from":2,"on":[9],"to":7}]}"#;
    let cases = [
        ("cage r1c1-r2c3 total 4 repeats true", ".Sum~4~R1C1~R2C3"),
        ("thermo r1c1-r1c2-r2c3 orientation either", ".Or.Thermo"),
        ("whispers r1c1-r1c2-r2c2-r2c1 gap 2 loop true", "R2C1~R1C1"),
        ("kropki r1c1-r3c3 black", ".Pair~"),
        ("kropki white [r1c1-r1c2, r3c1-r3c2] allGiven [\"black\"]", ".WhiteDot~R3C1~R3C2"),
        ("little-killer r4c4..r1c1 sum 9\nlittle-killer r1c1..r4c4 sum 9", ".LittleKiller~9~R1C1.Sum~9"),
        (
            "little-killer r2c4-r1c3 sum 3\nlittle-killer r4c2-r3c3-r2c4 sum 8",
            ".LittleKiller~3~R2C4.LittleKiller~8~R4C2",
        ),
        ("sandwich r1c4..r1c1 sum 2 crusts [1,4]", ".Sandwich~2~R1"),
        ("x-sum r1c1..r4c1 sum 3\nx-sum r4c1..r1c1 sum 10", ".XSum~C1~3~10"),
        ("skyscraper r2c4..r2c1 visible 3", ".Skyscraper~R2~~3"),
        ("full-rank r1c1..r1c4 rank 2 ties true", ".FullRankTies~any"),
        ("region-sum r1c1-r1c2-r1c3", ".RegionSumLine"),
        ("extremum r2c2 max\ndiagonal anti", ".GreaterThan~R2C2~R1C2"),
        ("nabner r1c1-r2c3 distinct true\nindex r3c1 axis column", ".PairX~"),
        ("unknown X: cells 1x1 at r6c1\narrow r1c1-r1c2 bulb r6c1", ".Arrow~VA~R1C1~R1C2"),
        ("regex lines [r1c1..r1c4] pattern \".*12.*\"", ".Regex~LioxMi4q~R1C1"),
        (either, ".And.~R1C1_4.Thermo~R2C1~R2C2.End"),
        (machine, ".NFA~"),
        (&format!("{machine} gap 9"), "R1C2~-~R2C1"),
    ];
    for (lines, expected) in cases {
        let string = written(&format!("sudoku 4x4\n{lines}")).unwrap();
        assert!(string.contains(expected), "{lines}: {string}");
    }
    let chaos = "unknown R: partition size 4 connected true\nunique-regions regions (R)\ngivens r1c1=1 r1c2=2 r1c3=3 r2c1=2\n\
        region-run cell r1c2 arms [r1c2..r4c2] regions (R)\nsame-region r4c4-r3c4 regions (R)";
    assert!(
        written(&format!("sudoku 4x4 boxes none\n{chaos}")).unwrap().contains(".ChaosArrow~R1C2~0~CC2~CC6")
    );
}

#[test]
fn what_iss_lacks_is_refused_by_name() {
    let cases = [
        ("yin-yang", "`yin-yang`"),
        ("value-modifier factor 2 exactly (Houses)", "`value-modifier`"),
        ("rule D(r1c1) > 1", "a `rule` line"),
        ("not thermo r1c1-r1c2", "`not`"),
        ("renban r1c1-r2c3 repeats true", "`renban` with `repeats`"),
        ("x-sum r1c1..r1c4 sum 3\nx-sum r1c1..r1c4 sum 5", "twice in one place"),
        ("unknown Hot: set<cell>", "the unknown `Hot`"),
    ];
    for (lines, named) in cases {
        assert!(written(&format!("sudoku 4x4\n{lines}")).unwrap_err().contains(named), "{lines}");
    }
}
