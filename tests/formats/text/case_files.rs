//! The header, the fences and the rule lines of a case file.

use clausoku::{Diagnostic, Puzzle};
use clausoku_language::puzzle::{Datum, DatumValue, Statement};
use itertools::Itertools;

use super::assert_fault;

const SMALL: &str = "board:\n  rows: 2\n  cols: 2\n  symbols: [0, 1, -3]";

fn file(header: &str, rules: &str) -> String {
    format!("---\nformat: open-rules\n{header}\n---\n\n```rules\n{rules}\n```\n")
}

pub(super) fn parse(text: &str) -> Result<Puzzle, Diagnostic> {
    Puzzle::parse("t", text)
}

fn first_warning(text: &str) -> Result<(), Diagnostic> {
    parse(text).unwrap().into_data().warnings.into_iter().next().map_or(Ok(()), Err)
}

pub(super) fn clues(text: &str) -> Vec<String> {
    let labelled = |clue: &clausoku_language::puzzle::Clue| match &clue.label {
        Some(label) if !clue.asserted => format!("maybe {}: {}", label.text, statement(&clue.statement)),
        Some(label) => format!("{}: {}", label.text, statement(&clue.statement)),
        None => statement(&clue.statement),
    };
    parse(text).unwrap().clues.iter().map(labelled).collect()
}

pub(super) fn statement(whole: &Statement) -> String {
    match whole {
        Statement::Formula(formula) => format!("rule {}", formula.text),
        Statement::Not(inner) => format!("!{}", statement(inner)),
        Statement::Provided(condition, inner) => {
            format!("{}{:?} -> {}", if condition.unless { "!" } else { "" }, condition.test, statement(inner))
        }
        Statement::Use(rule) => {
            let arguments = rule.arguments.iter().map(|argument| match &argument.value {
                Some(value) => format!("{}={}", argument.word.text, datum(value)),
                None => argument.word.text.clone(),
            });
            let inside = rule.cells.iter().map(datum).chain(arguments).join(" ");
            let channel = rule.channel.as_ref().map(|(channel, _)| format!(" on {channel:?}"));
            format!("{}({inside}){}", rule.reference.text, channel.unwrap_or_default())
        }
    }
}

fn datum(whole: &Datum) -> String {
    match &whole.value {
        DatumValue::Formula(formula) => format!("({})", formula.text),
        DatumValue::Null => "null".into(),
        DatumValue::Bool(truth) => truth.to_string(),
        DatumValue::Number(number) => number.to_string(),
        DatumValue::Text(text) => format!("'{text}'"),
        DatumValue::Cell(cell) => cell.to_string(),
        DatumValue::List(items) => format!("[{}]", items.iter().map(datum).join(" ")),
        DatumValue::Record(fields) => {
            format!(
                "{{{}}}",
                fields.iter().map(|(key, value)| format!("{}:{}", key.text, datum(value))).join(" ")
            )
        }
    }
}

#[test]
fn every_part_of_a_rule_line_is_read() {
    for (line, expected) in [
        ("anti-king", "anti-king()"),
        (
            "a.1: cage R1C1,r10c2-r1c1 total 0.1 repeats true",
            "a.1: cage([r1c1 r10c2 r1c1] total=1/10 repeats=true)",
        ),
        ("\"if: \\u00e9\":\tnot kropki r1c1 white # if uniform", "if: é: !kropki([r1c1] white)"),
        ("not not pair difference -2 ratio 1/3", "pair(difference=-2 ratio=1/3)"),
        ("not k distinct false unless distinct #", "!Distinct -> !k(distinct=false)"),
        ("k connected if connected", "Connected -> k(connected)"),
        ("#own at r1c1 via r1c1,r2c2", "#own(at=r1c1 via=[r1c1 r2c2])"),
        ("https://example.org/k.md n null", "https://example.org/k.md(n=null)"),
        ("k p [r1c1-r1c2,r2c1, \"r2c2\"]", "k(p=[[r1c1 r1c2] r2c1 'r2c2'])"),
        ("k j { \"a\" : [ ], \"b\": \"\\\" # if\" }", "k(j={a:[] b:'\" # if'})"),
        ("k element \"e\" meta {\"name\": 1} n 2", "k(n=2)"),
        ("not sudoku 9x9 element \"e\"", "!sudoku()"),
    ] {
        let header = if line.contains("sudoku") { "" } else { SMALL };
        assert_eq!(clues(&file(header, &format!("# note\n\n  {line} "))), [expected]);
    }
    assert_eq!(clues(&file(SMALL, &format!("{}k", "not ".repeat(100_001)))), ["!k()"]);
    assert_eq!(parse(&file(SMALL, " a: k n 1  # why")).unwrap().clues[0].span.text(), "a: k n 1");
}

#[test]
fn faults_in_a_rule_line_are_located() {
    for (line, words) in [
        ("k r1c1-«r0c2»", "not a cell"),
        ("k r1c1-«»", "expected a cell"),
        ("k r1c1 «r1c2»", "join cells"),
        ("k r1c1«.»r1c4", "a run"),
        ("k r1c1 «9»", "no name"),
        ("k total«=»9", "total 9"),
        ("k n 1 «n» 2", "twice"),
        ("k n «1e99»", "exact number"),
        ("k n «[»1, [2]", "never closed"),
        ("k n [1,«]»", "expected a value"),
        ("k n [«ture»]", "`true`"),
        ("k n {\"a\":1,«\"a\"»:2}", "twice"),
        ("k n «\"white»", "never closed"),
        ("k n «'»white'", "double quotes"),
        ("k «meta» 3", "annotation"),
        ("k if «unifrom»", "`uniform`?"),
        ("k if uniform «unless» distinct", "one condition"),
        ("k r1c1 «#»note", "comment"),
        ("a: «r1c1»-r1c2", "kind"),
        ("a: not«»", "kind"),
        ("a: k\n«a»: k", "line 10"),
        ("sudoku «6x9»", "square"),
        ("sudoku 9x9 «box» false", "takes no"),
        ("sudoku 9x9\n«sudoku 9x9»", "twice"),
    ] {
        assert_fault(&file(SMALL, line), words, parse);
    }
    let deep = format!("k n {}«[»{}", "[".repeat(64), "[".repeat(100_000));
    assert_fault(&file(SMALL, &deep), "nested", parse);
}

#[test]
fn negate_all_flips_lines_inside_their_conditions_and_leaves_houses() {
    let header = "negate: all\nregions: [[r1c1, r2c2]]\nboard: {rows: 9, houses: [[r9c9, r1c1]]}";
    assert_eq!(
        clues(&file(header, "sudoku 9x9\nnot k r1c1 if uniform")),
        ["unique([r9c9 r1c1])", "unique([r1c1 r2c2])", "!sudoku()", "Uniform -> !!k([r1c1])"]
    );
}

#[test]
fn an_explicit_board_is_geometry_alone() {
    let header = format!(
        "title: 4:38\nsetter: ''\n{SMALL}\n  activeCells: [r2c2, r1c1, r2c1]\n  regions: [[r2c1, r1c1]]"
    );
    let puzzle = parse(&file(&header, "k")).unwrap();
    assert_eq!((puzzle.title(), puzzle.setter()), (Some("4:38"), None));
    assert_eq!(puzzle.board.symbols, [0, 1, -3]);
    assert_eq!(puzzle.board.cells().join(" "), "r1c1 r2c1 r2c2");
    assert_eq!(format!("{:?}", puzzle.board.regions), "[[r1c1, r2c1]]");
    assert_eq!((puzzle.clues.len(), puzzle.warnings.len()), (1, 0));
}

#[test]
fn the_notations_for_givens_agree() {
    for givens in [
        "givens: r1c2=0 r2c1=1",
        "givens: .01.",
        "  givens: |\n    . 0\n    1 .",
        "givens:\n- {cell: r1c2, digit: 0}\n- cell: r2c1\n  digit: 1",
    ] {
        let puzzle = parse(&file(&format!("{SMALL}\n{givens}"), "k")).unwrap();
        assert_eq!(format!("{:?}", puzzle.givens().collect_vec()), "[(r1c2, 0), (r2c1, 1)]", "{givens}");
    }
}

#[test]
fn faults_in_the_header_are_located() {
    for (extra, words) in [
        ("«given»: r1c1=1", "`givens`?"),
        ("«houses»: []", "under `board`"),
        ("  «house»: []", "`houses`?"),
        ("version: «2»", "later release"),
        ("version: «one»", "must be 1"),
        ("negate: «al»", "`all`?"),
        ("status: «flaged»", "`flagged`?"),
        ("title: é數 # ñ\n# é\ngivens: \"r1c1=1 «r1c2=7»\"", "not a symbol"),
        ("title: |\n  é數é\ngivens: r1c1=1\n  «r1c1=1»", "twice"),
        ("givens: «r3c1=1»", "2 rows"),
        ("givens: |\n  ..\n  .«x»", "not a symbol"),
        ("givens: «...»", "4 characters"),
        ("givens: [{cell: r1c1, digit: «2»}]", "not a symbol"),
        ("  givens: ....\ngivens: «....»", "one place"),
        ("  activeCells: [r1c1]\ngivens: .«1»..", "not on the board"),
        ("  activeCells: [r1c1]\n  houses: [[«r1c2»]]", "activeCells"),
        ("  regions: [[r1c1], [«r1c1»]]", "twice"),
        ("  houses: [«[]»]", "at least one"),
        ("regions: «[[r1c1]]»", "sudoku 9x9"),
    ] {
        assert_fault(&file(&format!("{SMALL}\n{extra}"), "k"), words, parse);
    }
    for (header, rules, words) in [
        ("board: {rows: «101», cols: 1, symbols: [1]}", "k", "1 to 100"),
        ("board: {rows: 1, cols: 1, symbols: [1, «1»]}", "k", "twice"),
        ("board: {rows: 1, cols: 1, symbols: [«0.5»]}", "k", "whole number"),
        ("board: {«cols»: 8}", "sudoku 9x9", "conflicts"),
        ("board: {«regions»: [[r1c1]]}", "sudoku 9x9", "conflicts"),
    ] {
        assert_fault(&file(header, rules), words, parse);
    }
    assert_fault("«---»\ntitle: x\n```rules\nk\n```", "never closed", parse);
    assert_fault("# Title\n---\n«givens: r1c1=1»\n---\n```rules\nk\n```", "very top", parse);
    assert_fault("---\n«title: x»\n---\n```rules\nk\n```", "no board", parse);
}

#[test]
fn all_top_level_fences_are_joined() {
    let body =
        "Prose.\n\n  ~~~~rules\n  b\n   c\n  ~~~~\n```text\nx\n```\n- item\n\n```rules\n```\n``` rules\nd";
    let text = file(&format!("version: 1\n{SMALL}"), "a") + body;
    assert_eq!(clues(&text), ["a()", "b()", "c()", "d()"]);
    assert!(first_warning(&text).is_ok());
}

#[test]
fn no_rule_is_dropped_in_silence() {
    let start = file("", "sudoku 9x9") + "\n";
    for label in ["rule", "Rules", "rulez", "rules anti-king", "open-rules", "custom_rules"] {
        assert_fault(&format!("{start}«```{label}»\nk\n```"), "did you mean", parse);
    }
    assert_fault(&format!("{start}---\n«format: open-rules»\n---\n"), "second case file", parse);
    for hidden in [
        "«> ```rules»\n> k\n> ```",
        "- item\n\n  «```rules»\n  k\n  ```",
        "    «```rules»\n    k\n    ```",
        "<details>\n«```rules»\nk\n```\n</details>",
        "```text\nleft open\n«```rules»\nk\n```",
        "«``rules»\nk\n``",
        "«```rules k```»",
        "«```»\nk\n```",
        "«```drawing»\nline\n```",
    ] {
        assert_fault(&format!("{start}{hidden}"), "not read", first_warning);
    }
    for (header, words) in [
        ("«thermos»: []", "not read"),
        ("status: «flagged»\nflags: [Is it a loop?]", "Is it a loop?"),
        ("drawingCoverage: «unclaimed-only»", "not read"),
        ("library: «https://example.org/»", "not read"),
    ] {
        assert_fault(&file(header, "sudoku 9x9"), words, first_warning);
    }
    assert_fault(
        &format!("---\n{SMALL}\n---\n«A Latin square, with r1c1»\nleft blank."),
        "no rules",
        first_warning,
    );
    assert_fault("---\n---\n«# sudoku 9x9»", "no rules", parse);
}
