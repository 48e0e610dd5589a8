//! A clue of the wrong shape is an error, and never merely true or false.

use crate::harness::grid;

/// A rule line, and part of what it is told.
const MALFORMED: &[(&str, &str)] = &[
    ("whispers gap 5", "needs its cells"),
    ("whispers-5 edges [@0-@1, @2-@3]", "connected `edges`"),
    ("parity edges [@0-@1-@2]", "connected `edges`"),
    ("parity edges [@0-@0]", "connected `edges`"),
    ("entropic edges [@0-@1] loop true", "no `loop`"),
    ("renban @3 edges [@0-@1]", "that cover them"),
    (r#"bremban @0-@1 selection {"stop":"target","include":true}"#, "`target` or `crusts`"),
    ("modular @0-@1 modulus 0", "1 or more"),
    ("between @0 ends [@1]", "two `ends`"),
    ("lockout @0 ends @1-@2-@3 gap 1", "two `ends`"),
    ("double-arrow @0 ends []", "two `ends`"),
    ("parity-bridge @0 ends @0-@1", "not among its cells"),
    ("arrow @0 bulb []", "in its `bulb`"),
    ("region-sum @0-@1", "with regions"),
    ("mean-lines lines [[@0], []]", "on every line"),
    ("greek-carpet @0-@1 unrolled @2", "as many cells"),
    ("split-pea @0", "two cells or more"),
    ("branched-thermo edges [@0-@3]", "share a side"),
    ("branched-thermo edges [@0-@1, @1-@3, @3-@2, @2-@0] strict false", "never lead back"),
    ("kropki @0-@1", "`white` or `black`"),
    ("kropki @0-@1-@2 white", "two cells"),
    ("xv", "`x` or `v`"),
    ("xv x [@0-@1-@2]", "in every pair"),
    (r#"negative relations [{"op":"sum"}]"#, "a `value`"),
    (r#"negative relations [{"op":"less"}] except [[@0]]"#, "in every pair"),
    ("pair @0-@1-@2 less", "exactly two cells"),
];

#[test]
fn malformed_clues_are_refused_even_when_negated() {
    for (rule, told) in MALFORMED {
        for prefix in ["", "not "] {
            let error = grid(2, 2, &[1, 2, 3]).solutions(&format!("{prefix}{rule}")).expect_err(rule);
            assert!(error.to_string().contains(told), "{prefix}{rule}: {error}");
        }
    }
}

#[test]
fn rotational_sums_need_a_symmetric_board() {
    let board = grid(2, 2, &[1, 2]).with("activeCells: [@0, @1, @2]");
    let error = board.solutions("rotational-sums sums [3]").unwrap_err();
    assert!(error.to_string().contains("half turn"), "{error}");
}
