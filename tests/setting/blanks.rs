//! Clues with `?` for a number.

use clausoku::{Compare, Deadline, Format, Number, Options, Puzzle, fill_blanks};
use itertools::Itertools;

use super::common;

/// For each `?`, the numbers that leave a solution and those that leave one.
fn fillings(cells: usize, symbols: &[i64], rules: &str) -> Result<Vec<[String; 2]>, String> {
    let puzzle = Puzzle::parse("test", &common::case(1, cells, symbols, rules)).unwrap();
    let written = Puzzle::parse("again", &puzzle.write(Format::Json).unwrap()).unwrap();
    assert!(written.has_blanks());
    let all =
        fill_blanks(&puzzle, &Options::default(), &Deadline::never()).map_err(|fault| fault.to_string())?;
    Ok(all
        .iter()
        .map(|fillings| {
            [&fillings.possible, &fillings.unique]
                .map(|numbers| numbers.iter().map(Number::to_string).join(" "))
        })
        .collect())
}

#[test]
fn each_number_that_leaves_a_solution_is_listed() {
    let cases: [(&[i64], &str, [&str; 2]); 8] = [
        (&[1, 2, 3, 4], "thermo r1c1-r1c2\ncage r1c1-r1c2 total ?", ["3 4 5 6 7", "3 4 6 7"]),
        (&[-2, 1, 3], "thermo r1c1-r1c2\npair r1c1-r1c2 sum ?", ["-1 1 4", "-1 1 4"]),
        (&[1, 2], "weighted-sum r1c1-r1c2 weights [5000, 1] total ?", ["5001 5002 10001 10002"; 2]),
        (&[1, 2], "value c = D(c) / 17\ncage r1c1 total ?\ncage r1c2 total 1/17", ["1/17 2/17"; 2]),
        (&[1, 300], "thermo r1c1-r1c2\nweighted-sum r1c1-r1c2 weights [?, 1] total 0", ["-300"; 2]),
        (&[1, 2], "skyscraper r1c1-r1c2 visible ?", ["1 2", "2"]),
        (&[20, 30], "product-cage r1c1-r1c2 product ?", ["400 600 900", "400 900"]),
        (&[1, 2], "value c = D(c) / 2\nthermo r1c1-r1c2 on D\ncage r1c1-r1c2 total ? on V", ["3/2", "3/2"]),
    ];
    for (symbols, rules, expected) in cases {
        assert_eq!(fillings(2, symbols, rules).unwrap(), [expected], "{rules}");
    }
}

#[test]
fn several_are_judged_one_at_a_time() {
    let found = fillings(2, &[1, 2], "cage r1c1 total ?\nthermo r1c1-r1c2\ncage r1c2 total ?");
    assert_eq!(found.unwrap(), [["1", "1"], ["2", "2"]]);
}

#[test]
fn a_blank_in_the_wrong_place_is_refused() {
    assert!(
        fillings(2, &[1, 2], "product-cage r1c1 product 1 distinct ?")
            .unwrap_err()
            .contains("5:38: expected")
    );
    assert!(fillings(2, &[1, 2], "allowed-digits r1c1 digits [?, ?]").unwrap_err().contains("only one `?`"));
    let fault = common::compile(&common::case(1, 1, &[1], "cage r1c1 total ?"), Compare::Answer).unwrap_err();
    assert!(fault.to_string().contains("5:17: this number has yet to be chosen"), "{fault}");
}

#[test]
fn a_blank_that_its_clue_does_not_bound_needs_a_stated_bound() {
    let text = "---\nboard: {rows: 1, cols: 1, symbols: [1, 2]}\n---\n```rules\n#step n ?\n```\n\
        ```custom-rules\n- {id: step, parameters: {n: position}, maths: 'n mod 5 = D(r1c1)'}\n```\n";
    let (puzzle, mut options) = (Puzzle::parse("test", text).unwrap(), Options::default());
    let fault = fill_blanks(&puzzle, &options, &Deadline::never()).unwrap_err();
    assert!(fault.to_string().contains("no bound on the `?`"), "{fault}");
    options.integer_bound = Some(5);
    let found = fill_blanks(&puzzle, &options, &Deadline::never()).unwrap();
    assert_eq!(found[0].unique.iter().join(" "), "-4 -3 1 2");
}
