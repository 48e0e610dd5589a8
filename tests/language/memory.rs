//! What the compiler and the judge remember of a board changes no result.

use clausoku::{Compiled, Deadline, Options, Puzzle};

/// The model, and a count that the evaluator has agreed to.
fn outcome(text: &str, options: &Options) -> impl PartialEq + use<> {
    let (puzzle, never) = (Puzzle::parse("test", text).unwrap(), Deadline::never());
    let compiled = Compiled::new(&puzzle, options, &never).unwrap();
    (compiled.model(), compiled.solutions(&never).unwrap().map(Result::unwrap).count())
}

#[test]
fn no_puzzle_is_changed_by_those_before_it() {
    let texts = [
        ".Shape~4x4.~R1C1_1~R1C2_2",
        ".Shape~4x4.NoBoxes.~R1C1_1~R1C2_2",
        ".Shape~4x4.NoBoxes.Jigsaw~0001201122132333.~R1C1_1~R1C2_2",
        ".Shape~4x4.AntiKnight",
        ".Shape~4x4.NoBoxes.AntiKing",
        ".Shape~4x4.Diagonal~1",
        ".Shape~4x4.Diagonal~-1",
        ".Shape~3x3.Diagonal~1",
    ];
    let alone = texts.map(|text| outcome(text, &Options::default()));
    let kept = Options::default();
    for (text, alone) in texts.iter().zip(&alone).cycle().take(2 * texts.len()) {
        assert!(outcome(text, &kept) == *alone, "{text}");
    }
}
