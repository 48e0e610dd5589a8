//! Precedence and lexing. Each formula would be false or ill-typed if it were read in another way.

use super::{count, stating};

#[rustfmt::skip]
const ASCII: &[(&str, &str)] = &[
    ("∀", "forall "), ("∃", "exists "), ("λ", "lambda "), ("Σ", "sum"), ("Π", "product"), ("∅", "empty"),
    ("↔", " iff "), ("→", " implies "), ("∨", " or "), ("∧", " and "), ("¬", " not "),
    ("≠", "!="), ("≤", "<="), ("≥", ">="), ("∈", " in "), ("∉", " notin "), ("⊆", " subset "),
    ("∪", " union "), ("∩", " intersect "), ("−", "-"), ("×", "*"), ("𝔄", "Digits"), ("ℤ", "Integers"),
    ("⟨", "list("), ("⟩", ")"), ("⌊", "floor("), ("⌋", ")"),
];

/// Each is true of all 27 answers, and its negation of none, in Unicode and in ASCII.
#[track_caller]
fn assert_true(formulas: &[&str]) {
    for &unicode in formulas {
        let ascii = ASCII.iter().fold(unicode.to_owned(), |text, (sign, word)| text.replace(sign, word));
        assert!(ascii.is_ascii(), "{ascii}");
        for formula in [unicode, &ascii] {
            let counts = [formula, &format!("not ({formula}\n)")].map(|maths| count(&stating(maths)));
            assert_eq!(counts, [27, 0], "{formula}");
        }
    }
}

#[test]
fn connectives_bind_in_order() {
    assert_true(&[
        "true ∨ true ∧ false",
        "¬(true ∨ false → false)",
        "false → false → false",
        "¬(false → false ↔ false)",
        "false ↔ false ↔ true",
        "¬(¬false ∧ false)",
        "¬1 = 2",
        "¬¬true",
        "x < y ∧ y = 4 where x = 2, y = x × x",
    ]);
}

#[test]
fn comparisons_chain() {
    assert_true(&[
        "1 < 2 ≤ 2 < 3",
        "¬(1 < 3 < 2)",
        "3 > 2 ≥ 2",
        "1 ≠ 2 ≠ 1",
        "1 ∈ {1} ⊆ {1, 2}",
        "0 < 1 ∉ {2}",
    ]);
}

#[test]
fn arithmetic_binds_in_order_and_is_exact() {
    assert_true(&[
        "1 + 2 × 3 = 7",
        "7 − 2 − 1 = 4",
        "8 / 4 / 2 = 1",
        "2 × 5 mod 3 = 1",
        "7 mod 4 × 2 = 6",
        "−2^2 = −4",
        "2^3^2 = 512",
        "2^−1 = 0.5",
        "−7 mod 3 = 2",
        "2 − −1 = +3",
        "0.1 + 0.2 = 0.3",
        "1/3 + 1/6 = 1/2",
        "⌊−1/2⌋ = −1",
    ]);
}

#[test]
fn union_and_intersection_have_one_rank() {
    assert_true(&["{1} ∪ {2} ∩ {2} = {2}", "{1} ∩ {2} ∪ {3} = {3}", "{1} ∪ {1, 2} − {1} = {1, 2}", "{} = ∅"]);
}

#[test]
fn bodies_reach_as_far_as_they_should() {
    assert_true(&[
        "∀x∈∅: false ∧ false",
        "¬∃x∈∅: true ∨ true",
        "Σ x∈[1,3]: x + 1 = 9",
        "Σ_{x∈[1,3]} x + 1 = 9",
        "(Σ_{x∈[1,3]} x) + 1 = 7",
        "Π_{x∈[1,3]} x + 1 = 24",
        "2 = count x∈[1,3]: x = 1 ∨ x = 3",
        "(count_{x∈[1,3]} x > 1) = 2",
        "(if true then 1 else 2 + 3) = 1",
        "if true then true else true ∧ false",
        "let x = 1; let x:number = x + 1; x = 2 ∧ x > 1",
        "countWhere(C, λc:cell: col(c) = 0 ∨ col(c) = 2) = 2",
    ]);
}

#[test]
fn collections_keep_or_drop_repeats() {
    assert_true(&[
        "[1,3) = {1, 2} ∧ [1,3] = {3, 2, 1} ∧ [2,2) = ∅",
        "{x∈[0,5): x mod 2 = 1} = {1, 3}",
        "|{x mod 2 : x∈[0,5)}| = 2",
        "⟨x mod 2 : x∈[0,5), x ≠ 2⟩ = ⟨0, 1, 1, 0⟩",
        "(Σ x∈⟨2, 2⟩: x) = 4 ∧ (Σ x∈{2, 2}: x) = 2",
        "(Σ x∈[0,0): x) = 0 ∧ (Π x∈[0,0): x) = 1",
        "⟨⟨1, 2⟩, ⟨3, 4⟩⟩[1][0] = 3",
        "r1c3..r1c1 = ⟨r1c3, r1c2, r1c1⟩",
    ]);
}

#[test]
fn tokens_split_where_they_should() {
    assert_true(&[
        "distinct_f(C,λc:cell:col(c))",
        "|𝔄|=3∧2∈ℤ∧0.5∉ℤ",
        "a-b=1 where a=3, b=2",
        "in(r1c1, C) ∧ r1c1 ∈ (C)",
        "sum + product × count = 7 where sum = 1, product = 2, count = 3",
        "||−3|−|{1,2}||=1",
        "∀a:cell,b:cell∈C: a=b ∨ col(a)≠col(b)",
        "∀c:cell: c∈C",
        "let S:set<cell>= C; |S|>=3",
        "∀x∈{1}∪{2}: x<3",
        "{x∈[0,3): x∈{1}} = {1}",
        "1 + # one more\n1 = 2 # and no more",
        "\"a#b\" ≠ \"a\" ∧ \"\\u0061\" = \"a\"",
        "index = 1 ∧ order = 2 where index = 1, order = 2",
    ]);
    assert_eq!(count(&stating("Σc∈C:D(c)=Πc∈C:D(c)")), 6);
}
