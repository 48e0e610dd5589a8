//! What a setter is told about a faulty formula, and where it points.

use clausoku::Options;

use super::{STRIP, assert_refused, case, count, refusal_with, stating};

#[test]
fn type_errors_speak_to_a_setter() {
    for (maths, culprit, words) in [
        ("r1c1 + 1 = 2", "r1c1", "write `D(c)` for a cell's digit"),
        ("r1c1 = r1c2", "r1c1 = r1c2", "compares the cells themselves"),
        ("r1c1 ≠ r1c2", "r1c1 ≠ r1c2", "write `D(c)` for a cell's digit"),
        ("∀c∈C: c = 1", "1", "`D(c)`"),
        ("∀c∈C: 1 = c", "c", "`D(c)`"),
        ("∀c∈C: c ∈ {1, 2}", "c", "`D(c)`"),
        ("D(r1c1) + 1", "D(r1c1) + 1", "expected true or false here, but this is a whole number"),
        ("D(C) = 1", "C", "expected a cell here, but this is a set of cells"),
        ("C[0] = r1c1", "C", "puts it in order"),
        ("distinct_D(⟨r1c1, r1c2⟩)", "⟨r1c1, r1c2⟩", "`setOf(list)`"),
        ("𝔄[V(r1c1)] = 1", "V(r1c1)", "it may be a fraction"),
        ("(D(r1c1) = 1) + 1 = 2", "D(r1c1) = 1", "if test then 1 else 0"),
        ("sum_d(C) = 6", "sum_d", "did you mean `sum_D`?"),
        ("orth(r1c1)", "orth(r1c1)", "takes 2 arguments, but is given 1 (it is `orth(a:cell, b:cell)`)"),
        ("D(r2c1) = 1", "r2c1", "r2c1 is not on the board"),
        ("|moves(\"knigt\", r1c1)| = 0", "\"knigt\"", "did you mean `knight`?"),
        ("2(D(r1c1)) = 2", "2", "write `*` to multiply"),
        ("∀c: D(c) = 1", "(", "∀c∈cells"),
        ("|ℤ| > 0", "ℤ", "endless"),
        ("|neighbours(r1c1)| = 1", "neighbours", "moves(\"orthogonal\", c)"),
        ("|Neighbours(r1c1)| = 1", "Neighbours", "moves(\"orthogonal\", c)"),
        ("unshaded(r1c1)", "unshaded", "`not shaded(c)`"),
        ("true xor false", "xor", "`(a) != (b)`"),
        ("D(r1c1) in 2..9", "2..9", "`[2,9]`"),
        ("r1c1-r1c2 > 1", "r1c1-r1c2", "write `D(c)` for a cell's digit"),
        ("2D(r1c1) = 2", "D", "write `*` to multiply"),
        ("distinct_D({r1c1..r1c2})", "{r1c1..r1c2}", "need no braces"),
        ("on(r1c1..r1c2, r1c1)", "r1c1..r1c2", "a drawn line has `pieces`"),
    ] {
        assert_refused(&stating(maths), culprit, words);
    }
}

#[test]
fn syntax_errors_say_what_to_write() {
    for (maths, culprit, words) in [
        ("D(r1c1) == 1", "=", "write `=`"),
        ("true && true", "&", "write `and`"),
        ("D(r1c1) not in {1}", "not", "write `notin`"),
        ("true -> false", "->", "write `implies`"),
        ("abs(D(r1c1)) = 1", "abs", "write `|x|`"),
        ("max(1, 2) = 2", "max", "`greatest({a, b})`"),
        ("true || false", "|", "write `or`"),
        ("D(r1c1) % 2 = 0", "%", "write `mod`"),
        ("D(r1c1) ∈ [1, 2, 3]", ",", "write a set as `{a,b,c}`"),
        ("(1 = 1", "1", "the formula ends here, but `)` must follow"),
        ("true implys true", "implys", "did you mean `implies`?"),
        ("∀c∈C D(c) = 1", "D", "expected `:`"),
        ("\"open = 1", "\"", "not closed"),
        ("1 = 99999999999999999999", "9", "too many digits"),
    ] {
        assert_refused(&stating(maths), culprit, words);
    }
}

#[test]
fn errors_point_into_every_style_of_yaml_string() {
    for maths in [
        "1 ≤ 2 ∧ slip = 1",
        "1 ≤ 2\n    ∧ slip = 1",
        "'\"it''s\" ≠ \"s\" ∧ slip = 1'",
        "\"1 ≤ 2 ∧ slip = 1\"",
        r#""\"s\" \u2260 \"t\"\n\t\x61nd |\U0001D504| = 3 and slip = 1""#,
        "\"1 ≤ 2 \\\n    ∧ slip = 1\"",
        "\"1 ≤ 2\n\n    ∧ slip = 1\"",
        "|\n    1 ≤ 2 # s\n\n      ∧ |𝔄| = 3 ∧ slip = 1",
        "|- # 1 ≤ 2 ∧ s\n    1 ≤ 2 ∧ slip = 1",
        "|2\n      2 = 2 ∧\n    slip = 1",
        ">\n    1 ≤ 2\n    ∧\n\n    slip = 1",
    ] {
        for line_end in ["\n", "\r\n"] {
            let text = case(STRIP, "#rule", &format!("- id: rule\n  maths: {maths}")).replace('\n', line_end);
            let place =
                |(line, text): (usize, &str)| Some((line, text.split_once("slip")?.0.chars().count() + 1));
            let (line, column) = (1..).zip(text.lines()).find_map(place).unwrap();
            let fault = refusal_with(&text, &Options::default());
            let at = fault.location().unwrap();
            assert_eq!((at.file, at.line, at.column, at.text), ("case", line, column, "slip"), "{maths}");
        }
    }
    assert_refused(&stating("|C| + 1"), "|C| + 1", "expected true or false");
}

#[test]
fn a_comment_cannot_hide_the_lines_that_yaml_joins_to_it() {
    let written = |maths| case(STRIP, "#rule", &format!("- id: rule\n  maths: {maths}"));
    assert_refused(&written(">\n    true # one\n    and false"), "#", "hides the next one");
    assert_refused(&written("'true # one\n    and false'"), "#", "under `|`");
    assert_eq!(count(&written("|\n    true # one\n    and false")), 0);
    assert_eq!(count(&written(">\n    true\n    and false # one")), 0);
}

#[test]
fn a_leading_exclamation_mark_is_not_dropped_as_a_yaml_tag() {
    let written = |maths| case(STRIP, "#rule", &format!("- id: rule\n  maths: {maths}"));
    assert_refused(&written("! true"), "! true", "write `not`");
    assert_eq!(count(&written("!!str true")), 27);
}

#[test]
fn a_formula_that_yaml_cannot_take_bare_is_told_to_use_quotes() {
    for maths in ["forall c in C: D(c) > 1", "|C| = 3"] {
        let text = case(STRIP, "#rule", &format!("- id: rule\n  maths: {maths}"));
        let fault = refusal_with(&text, &Options::default());
        assert!(fault.hint().is_some_and(|hint| hint.contains("in quotes")), "{maths}");
    }
}

#[test]
fn nesting_and_chains_have_limits() {
    let nested = |depth| format!("{}true{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(count(&stating(&nested(99))), 27);
    assert_refused(&stating(&nested(50_000)), "(", "nested at most 100 deep");
    assert_refused(&stating(&format!("{}true", "¬".repeat(50_000))), "¬", "nested at most 100 deep");

    let sum = |terms| format!("0{} > 0", " + 1".repeat(terms));
    assert_eq!(count(&stating(&sum(900))), 27);
    assert!(
        refusal_with(&stating(&sum(50_000)), &Options::default())
            .message()
            .contains("at most 1000 operations")
    );
    assert_eq!(count(&stating(&format!("true{}", " ∧ true".repeat(20_000)))), 27);
    assert_refused(&stating(&format!("true where x = 1{}", ", x = 1".repeat(128))), "x", "at most 128 names");
}

#[test]
fn work_and_numbers_have_limits() {
    assert_refused(&stating("∀a∈[0,100): |[0,999999]| > a"), "#rule", "passes the limit of 15000000 steps");
    for (maths, words) in
        [("|[0,1000000000)| > 0", "at most 1000000 integers"), ("10^30 > D(r1c1)", "grows too large")]
    {
        let fault = refusal_with(&stating(maths), &Options::default());
        assert!(fault.message().contains(words), "{fault}");
        assert_eq!(fault.location().map(|at| at.line), Some(10), "{fault}");
    }
}
