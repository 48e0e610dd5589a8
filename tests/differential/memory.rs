//! What a compiler and a judge remember of earlier puzzles must change nothing for a later one.

use clausoku::{Compiled, Deadline, Options, Puzzle};

/// They agree on some of their size, symbols, regions and spare cells, and differ on the rest.
const BOARDS: [&str; 7] = [
    "sudoku 4x4",
    "sudoku 4x4\nunknown X: cells 1x4 at r5c1",
    "---\nboard: {symbols: [0, 1, 2, 3]}\n---\nsudoku 4x4",
    "---\nboard: {rows: 4, cols: 4, symbols: [1, 2, 3, 4]}\n---",
    "---\nboard: {rows: 4, cols: 4, symbols: [1, 2, 3, 4], regions: [[r1c1, r1c2, r2c3], [r3c3, r4c4]]}\n---",
    "---\nboard: {rows: 4, cols: 5, symbols: [1, 2, 3, 4, 5]}\n---",
    "sudoku 6x6",
];

const RULES: [&str; 12] = [
    "anti-knight",
    "anti-king",
    "diagonal main",
    "diagonal anti",
    r#"negative relations [{"op":"difference","value":1}]"#,
    r#"negative relations [{"op":"sum","value":5}]"#,
    "cage r1c1-r1c2-r1c3-r1c4",
    "kropki r2c2-r2c1 black",
    "rule forall house in Houses: noRepeats(house)",
    "rule forall c in moves(\"king\", r4c2): D(c) != D(r4c2)",
    "rule forall pair in movePairsIn(\"orthogonal\", EveryCell): D(pair[0]) != D(pair[1])",
    "rule accepts(skyline(2, false), list(D(r1c1), D(r1c2), D(r1c3)))",
];

#[test]
fn options_that_are_kept_give_the_models_and_solutions_that_fresh_ones_do() {
    let (mut random, kept) =
        (fastrand::Rng::with_seed(super::setting("CLAUSOKU_SEED", 0)), Options::default());
    for _ in 0..300 {
        let mut text = BOARDS[random.usize(..BOARDS.len())].to_owned();
        for _ in 0..random.usize(..4) {
            text = text + "\n" + RULES[random.usize(..RULES.len())];
        }
        let (puzzle, deadline) = (Puzzle::parse("case.rules.md", &text).unwrap(), Deadline::never());
        let outcome = |options: &Options| {
            let compiled =
                Compiled::new(&puzzle, options, &deadline).unwrap_or_else(|error| panic!("{error}\n{text}"));
            (compiled.model(), compiled.solve(&deadline).unwrap_or_else(|error| panic!("{error}\n{text}")))
        };
        assert!(outcome(&kept) == outcome(&Options::default()), "{text}");
    }
}
