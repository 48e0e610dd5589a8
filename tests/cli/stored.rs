//! Files that the first release wrote. Its certificate is tried in `certificates`.

use super::*;

fn path(name: &str) -> String {
    format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn its_json_puzzle_has_the_solutions_of_its_source() {
    let solutions = |name| Desk::new().json(&["unique", &path(name)], 0)["solutions"].clone();
    let stored = solutions("tests/stored/puzzle-1.json");
    assert!(stored[0]["values"].is_array());
    assert_eq!(stored, solutions("fixtures/doublers-and-negators.rules"));
}

#[test]
fn its_dimacs_map_and_a_model_of_it_keep_their_meaning() {
    let (desk, puzzle) = (Desk::new(), path("tests/stored/certified.rules"));
    let map =
        |text: &str| Vec::from_iter(text.lines().filter(|line| line.starts_with("c map ")).map(String::from));
    let stored = map(&fs::read_to_string(path("tests/stored/map-1.cnf")).unwrap());
    assert_eq!(stored, map(&desk.run(&["export", &puzzle]).out)[..4]);
    desk.run(&["decode", &puzzle, &path("tests/stored/map-1.out")]).prints(0, "K = {r1c2}");
}

#[test]
fn a_model_of_its_export_is_read_though_the_kinds_now_have_other_clauses() {
    let (desk, puzzle) = (Desk::new(), path("tests/stored/restated.rules"));
    let decoded = desk.json(&["decode", &puzzle, &path("tests/stored/restated-1.out")], 0);
    assert_eq!(decoded["solutions"], desk.json(&["unique", &puzzle], 0)["solutions"]);
}
