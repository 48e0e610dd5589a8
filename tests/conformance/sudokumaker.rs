//! Published SudokuMaker links, each of which stores its solution.

use clausoku::{Deadline, Options, check, read_puzzles};

use super::shared;

#[test]
fn each_link_is_refused_by_name_or_its_stored_solution_passes() {
    let Some(text) = shared("corpus/sudokumaker-links.txt") else { return };
    let (mut passed, mut refused) = (0, 0);
    for puzzle in read_puzzles("links", text.as_bytes(), None) {
        let mut puzzle = puzzle.unwrap_or_else(|fault| panic!("{fault}"));
        let solution = puzzle.stored_solution().expect("each link stores a solution");
        match check(&puzzle, &solution, &Options::default(), &Deadline::never()) {
            Ok(_) => passed += 1,
            Err(refusal) => {
                assert!(refusal.to_string().contains("` is a script"), "{refusal}");
                refused += 1;
            }
        }
        // The rules that are data hold even where a script adds more.
        puzzle.ignore_unknown();
        let broken = check(&puzzle, &solution, &Options::default(), &Deadline::never()).unwrap().broken;
        assert!(broken.is_empty(), "{}", broken[0].diagnostic);
    }
    assert_eq!(passed + refused, text.lines().filter(|line| line.starts_with("https:")).count());
    assert!(passed > refused, "{passed} passed and {refused} were refused");
}
