//! Answers as text and as JSON.

use clausoku::{Answer, Board, Cell, Diagnostic, Number, Value, Witness, answer_to_json, read_answer};
use serde_json::json;

use super::assert_fault;

/// Two rows of three, without r1c3.
pub(super) fn notched(symbols: &[i64]) -> Board {
    let mut board = Board::rectangle(2, 3, symbols.to_vec());
    board.active[2] = false;
    board
}

fn read(text: &str, board: &Board) -> Result<Answer, Diagnostic> {
    read_answer("a", text.as_bytes(), board)
}

#[test]
fn digits_are_read_however_they_are_laid_out() {
    let narrow = [
        "12301",
        "12.301",
        "```csv\n1.0,2.0\n3.0,0.0,1.0\n```",
        "1 2\r\n3 0 1\r\n",
        "Digits:\n+-----+\n|1 2 .|\n|=====|\n|3 0 1|\n+-----+",
        "┌──┐\n│12└┐\n│301│\n└───┘",
        "r2c3=1, r1c1=1 r1c2=2\nR2C1=3 r2c2=0",
        r#"{"digits": [1, 2, null, 3, 0, 1]}"#,
        r#"{"digits": [1.0, "2", null, 3, 0.0, 1]}"#,
        r#"{"source": "s", "solutions": [{"digits": [1,2,null,3,0,1]}], "ms": 1.8400000000000001}"#,
    ];
    let wide = ["10 -2 3 0 10", "10,-2,.\n3,0,10", "+--+--+\n|10|-2|\n-------\n| 3| 0|10|"];
    for (texts, digits) in [(&narrow[..], [1, 2, 3, 0, 1]), (&wide[..], [10, -2, 3, 0, 10])] {
        let board = notched(&digits[..4]);
        let expected = Answer { digits: board.cells().zip(digits).collect(), ..Answer::default() };
        for text in texts {
            assert_eq!(read(text, &board).unwrap(), expected, "{text}");
        }
    }
}

#[test]
fn shading_and_values_survive_json() {
    let board = notched(&[1, 2, 3]);
    let mut answer = read("12\n312\nshading\n#.\n.##\nvalues: r1c2=1.5 r2c1=-6", &board).unwrap();
    assert_eq!(answer, read("12312\nvalues\n. 3/2\n-6 1 2\nshading #...##", &board).unwrap());
    answer.shading.remove(&Cell::new(1, 2));
    let expected = json!({
        "digits": [1, 2, null, 3, 1, 2],
        "values": ["1", "3/2", null, "-6", "1", "2"],
        "shading": [true, false, null, false, true, null],
    });
    assert_eq!(answer_to_json(&answer, &board), expected);

    let mut witnessed = answer.clone();
    let value = Value::set([
        Value::integer(2),
        Value::Number(Number::new(5, 2).unwrap()),
        Value::Cell(Cell::new(0, 0)),
    ]);
    witnessed.witnesses.push(Witness { clue: "c".into(), name: "M".into(), value });
    let written = answer_to_json(&witnessed, &board);
    assert_eq!(written["witnesses"], json!([{ "clue": "c", "name": "M", "value": [2, "5/2", "r1c1"] }]));
    assert_eq!(read(&format!("{written:#}"), &board).unwrap(), answer);
}

#[test]
fn unknowns_come_back_from_json_with_lists_for_sets() {
    let board = notched(&[1, 2, 3]);
    let mut answer = read("12312", &board).unwrap();
    let items = [
        Value::Absent,
        Value::Bool(true),
        Value::integer(-2),
        Value::Number(Number::new(5, 2).unwrap()),
        Value::Cell(Cell::new(0, 1)),
        Value::Text("7".into()),
    ];
    answer.unknowns.insert("A".into(), Value::set(items.clone()));
    let written = answer_to_json(&answer, &board);
    assert_eq!(written["unknowns"], json!({ "A": [null, true, -2, "5/2", "r1c2", "7"] }));
    assert_eq!(read(&written.to_string(), &board).unwrap().unknowns["A"], Value::List(items.into()));
}

#[test]
fn faults_in_an_answer_are_located() {
    let board = notched(&[1, 2, 3]);
    for (text, words) in [
        ("«»", "no entries"),
        ("«1231»", "5 entries, but has 4"),
        ("«1»\n2312", "2 entries, but has 1"),
        ("12«3»\n312", "r1c3 is not on the board"),
        ("12\n3«4»2", "not a symbol"),
        ("r1c1=1 «r1c1=1»", "twice"),
        ("12312\n«shadng»\n#....", "`shading`?"),
        ("12312\nshading\n#«1»...", "shade"),
        ("12312\nvalues r1c1=«1/0»", "exact number"),
        ("12312\nvalues r1c1=2\n«values» r1c2=2", "two"),
        (r#"{"digits": «[1, 2]»}"#, "6 entries"),
        (r#"{"digits": [1, 2, «3», 3, 1, 2]}"#, "not on the board"),
        (r#"{«"digit"»: []}"#, "`digits`?"),
        (r#"{«"solutions"»: [{}, {}]}"#, "2 solutions"),
        ("{}\n«{»}", "one puzzle"),
    ] {
        assert_fault(text, words, |text| read(text, &board));
    }
}
