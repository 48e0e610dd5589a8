//! Words that newcomers try, and what the language has for each. The nearest spelling would often mean something else.

use crate::source::Diagnostic;

const GUESSES: &[(&str, &str)] = &[
    ("abs", "`|x|`"),
    ("len", "`|L|`"),
    ("size length", "`|S|`"),
    ("min", "`least({a, b})`, or `min_D(cells)`"),
    ("max", "`greatest({a, b})`, or `max_D(cells)`"),
    ("sum", "`sum_D(cells)`, or `sum x in S: term`"),
    ("count", "`count x in S: test`"),
    ("distinct", "`noRepeats(cells)`, or `allDifferent(list(a, b))`"),
    ("xor", "`(a) != (b)`"),
    ("for", "`list(term : x in S)`, or `forall x in S: test`"),
    ("unshaded", "`not shaded(c)`, or `C - H` for all such cells"),
    (
        "neighbours neighbors kingneighbours kingneighbors",
        "`moves(\"orthogonal\", c)` or `moves(\"king\", c)`",
    ),
    ("adjacent orthogonal", "`orth(a, b)` for cells that share a side"),
    ("digit", "`D(c)`"),
    ("digits", "`faceDigits(S)` for those in some cells, or `Digits` for all"),
    ("box region", "`part(Regions, c)`"),
    ("square", "`window2(row(c), col(c))` for a 2x2, or `Squares` for all"),
    ("samerow samecolumn", "`row(a) = row(b)` or `col(a) = col(b)`"),
    ("onedge border edge", "`c in Rim`"),
    ("dominoes", "`movePairs(\"orthogonal\")`"),
    ("up down left right", "`ray(c, 0, 1)` for the cells to the right, and `ray(c, 1, 0)` for those below"),
];

/// The error, with a hint if `word` is a common guess.
pub(super) fn answered(error: Diagnostic, word: &str) -> Diagnostic {
    match GUESSES.iter().find(|(theirs, _)| theirs.split(' ').any(|theirs| theirs.eq_ignore_ascii_case(word)))
    {
        Some((_, ours)) => error.with_hint(format!("write {ours}")),
        None => error,
    }
}
