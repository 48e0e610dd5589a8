//! The JSON and the statuses of the commands that set, explain, rate and classify.

use serde_json::json;

use super::Desk;

const CHAINS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/chains.txt");

/// The digit 1 of rows 1 and 3 lies in columns 1 and 3.
const X_WING: &str = "sudoku 4x4\nallowed-digits r1c2-r1c4-r3c2-r3c4 digits [2, 3, 4]\n";

/// Each row is the one above, shifted.
fn shifted() -> String {
    (0..81).map(|cell| ((cell / 9 * 3 + cell / 27 + cell) % 9 + 1).to_string()).collect()
}

#[test]
fn the_setters_queries_name_cells_and_clues() {
    let desk = Desk::new();
    let found = desk.json(&["candidates", "six", "--counts", "--cap", "2"], 0);
    assert_eq!([&found["candidates"][0], &found["counts"][2]], [&json!([1, 2, 3]), &json!([2, 2, 2])]);
    assert_eq!(desk.json(&["candidates", "none"], 1)["verdict"], "none");
    assert_eq!(desk.json(&["conflict", "none"], 0)["conflict"][0]["cells"], json!(["r1c1", "r1c2"]));
    assert_eq!(desk.json(&["conflict", "one"], 1)["solvable"], true);
    assert_eq!(desk.json(&["minimise", "six"], 1)["verdict"], "multiple");
    assert_eq!(desk.json(&["check", "one", "1.."], 0)["completable"], true);
    assert_eq!(desk.json(&["check", "one", "r1c2=3"], 1)["broken"][0]["label"], "r1c2=3");
    desk.json(&["generate", "--from", "six", "-o", "made"], 0);
    desk.run(&["minimise", "made"]).prints(0, "minimal: every clue and given is needed");
}

#[test]
fn sets_give_just_what_follows() {
    let desk = Desk::new();
    desk.write("wing", X_WING);
    let found = desk.json(&["sets", "wing", "--base", "r(13)1", "--links", "c(13)1"], 0);
    assert_eq!(
        [&found["rank"], &found["eliminations"]],
        [&json!(0), &json!(["r2c1<>1", "r2c3<>1", "r4c1<>1", "r4c3<>1"])]
    );
    assert_eq!(
        desk.json(&["sets", "wing", "--base", "r(13)1", "--links", "c11"], 0)["eliminations"],
        json!([])
    );
    assert_eq!(desk.json(&["sets", "wing", "--prove", "r2c1<>1"], 0)["base"].as_array().unwrap().len(), 2);
    assert_eq!(desk.json(&["sets", "wing", "--prove", "r1c1<>1"], 1)["proved"], false);
    desk.run(&["sets", "wing", "--base", "r51"]).refuses("`r51` names a set that this puzzle does not have");
    desk.run(&["explain", "wing", "--rules", "fish", "--hint"])
        .prints(0, "X-wing: r11 r31 / c11 c31 => r2c1<>1");
    desk.run(&["explain", "wing", "--links"]).prints(0, "bilocal: (1)r1c1 = (1)r1c3");
    assert_eq!(
        desk.json(&["explain", "wing", "--view", "rn"], 0)["view"][1],
        json!(["r1", "13", "1234", "1234", "1234"])
    );
}

#[test]
fn a_path_needs_the_length_that_the_rating_gives() {
    let desk = Desk::new();
    let length = desk.json(&["rate", CHAINS], 0)["b"].as_u64().unwrap();
    let path = |length: u64, status| {
        desk.json(
            &["explain", CHAINS, "--rules", "single,braid", "--max-length", &length.to_string()],
            status,
        )
    };
    assert_eq!([&path(length, 0)["solved"], &path(length - 1, 1)["solved"]], [true, false]);
    desk.run(&["explain", CHAINS, "--rules", "wip"]).refuses("did you mean `whip`?");
    desk.run(&["explain", CHAINS, "--fog"]).refuses("no fog");
}

#[test]
fn a_sample_is_summed_up_with_and_without_its_weights() {
    let desk = Desk::new();
    // Weights of C(16, 4) = 1,820 and C(16, 16) = 1.
    desk.write("two", "1.....3..4.....2\n\n1234341221434321\n");
    desk.run(&["rate", "two"]).prints(0, "2 of 2 puzzles rated, with a mean of 10.00 clues");
    desk.run(&["rate", "two", "--unbias"]).prints(0, "a mean of 4.01 clues");
}

#[test]
fn a_move_is_applied_by_the_name_that_it_is_listed_under() {
    let (desk, grid) = (Desk::new(), shifted());
    assert_eq!(desk.json(&["patterns", &grid], 0)["patterns"], json!(["ibpu", "dac-flat"]));
    let listed = desk.json(&["transform", &grid], 0)["moves"].take();
    let change = listed.as_array().unwrap().iter().find(|change| change["move"] == "row:1,2").unwrap();
    assert_eq!(
        [&change["grid"], &change["breaks"]],
        [&json!(format!("{}{}{}", &grid[9..18], &grid[..9], &grid[18..])), &json!(["dac-flat"])]
    );
    assert_eq!(desk.json(&["transform", &grid, "--apply", "row:1,2"], 0)["moves"][0], *change);
    desk.run(&["transform", &grid, "--apply", "row:1,4"]).refuses("is not a move that applies");
    desk.run(&["patterns", CHAINS]).refuses("a full grid is needed, and r1c1 is empty");
    desk.run(&["patterns", &grid.replacen("12", "21", 1)]).refuses("this grid is not valid");
}

#[test]
fn a_verdict_on_a_cube_says_so() {
    let desk = Desk::new();
    desk.run(&["unique", "six", "--cube", "1/6"]).prints(0, "In cube 1 of 6 alone:\nunique");
    assert_eq!(desk.json(&["count", "six", "--cube", "2/6"], 0)["cube"], "2/6");
    desk.run(&["count", "six", "--cube", "7/6"]).refuses("numbered from 1 to 6");
    desk.run(&["export", "six", "--cubes", "6"]).prints(0, "p inccnf\n");
}

#[test]
fn a_state_may_be_the_candidates_of_any_board() {
    let desk = Desk::new();
    for (symbols, marks, first) in [
        ("1, 2, 3, 4", "1 23 23 234\n. . . .\n. . . .\n. . . .\n", "r1c4=4"),
        ("0, 1, 2, 3", "0 12 | 12 123\n. . | . .\n----+----\n. . | . .\n. . | . .\n", "r1c4=3"),
        ("-1, 2, 3, 10", "2 -1,3 -1,3 -1,3,10\n. . . .\n. . . .\n. . . .\n", "r1c4=10"),
    ] {
        desk.write("empty", format!("---\nboard: {{symbols: [{symbols}]}}\n---\nsudoku 4x4\n"));
        desk.write("marks", marks);
        let hint = desk.json(&["explain", "empty", "--hint", "--state", "marks"], 0);
        assert_eq!(hint["steps"][0]["placements"], json!([first]));
    }
    desk.write("shaded", "sudoku 4x4\nyin-yang\n");
    let shading = "Shading: # shaded, . unshaded, ? either\n# # ? ?\n# # ? ?\n? ? ? ?\n? ? ? ?\n";
    desk.write("marks", format!(".-------.\n12 . . .\n. . . .\n. . . .\n. . . .\n{shading}"));
    let mistakes = &desk.json(&["explain", "shaded", "--state", "marks"], 1)["mistakes"];
    assert_eq!(*mistakes, json!(["H(r1c2)=1", "H(r2c1)=1", "H(r2c2)=1"]));
    desk.write("marks", "2 -1,7 . .\n. . . .\n. . . .\n. . . .\n");
    desk.run(&["explain", "empty", "--state", "marks"]).refuses("`7` is not a symbol of this board");
}
