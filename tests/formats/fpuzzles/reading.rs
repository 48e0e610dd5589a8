//! Each f-puzzles constraint against a predicate, and what the reader refuses or warns of.

use std::collections::BTreeSet;

use clausoku::{Cell, Compiled, Deadline, Options, Puzzle};
use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value, json};

use super::document;
use crate::links::{write, *};

const KEYS: [&str; 38] = [
    "thermometer",
    "slowthermometer",
    "palindrome",
    "renban",
    "nabner",
    "whispers",
    "betweenline",
    "lockout",
    "doublearrow",
    "zipperline",
    "modularline",
    "entropicline",
    "regionsumline",
    "arrow",
    "odd",
    "even",
    "minimum",
    "maximum",
    "rowindexer",
    "columnindexer",
    "boxindexer",
    "extraregion",
    "killercage",
    "clone",
    "quadruple",
    "littlekillersum",
    "sandwichsum",
    "xsum",
    "skyscraper",
    "difference",
    "ratio",
    "xv",
    "diagonal+",
    "diagonal-",
    "antiknight",
    "antiking",
    "disjointgroups",
    "grid",
];

fn names(cells: &[usize]) -> Vec<String> {
    cells.iter().map(|cell| format!("R{}C{}", cell / 4 + 1, cell % 4 + 1)).collect()
}

/// The constraints for one key, with numbers that suit `model`.
fn random_clue(key: &'static str, model: &[i64], random: &mut Rng) -> (Value, Predicate) {
    let mut line = walk(random);
    line.truncate(if key == "nabner" { 2 } else { 4 });
    let (cells, digits) = (names(&line), pick(model, &line));
    let flag = |sees: fn(usize, usize) -> bool| {
        (json!(true), Box::new(move |grid: &[i64]| differ_where(grid, sees)) as _)
    };
    let (value, holds): (Value, Predicate) = match key {
        "diagonal-" => flag(|a, b| a % 5 == 0 && b % 5 == 0),
        "diagonal+" => flag(|a, b| [a, b].iter().all(|cell| cell / 4 + cell % 4 == 3)),
        "antiknight" => flag(|a, b| leap(a, b) == (1, 2)),
        "antiking" => flag(|a, b| leap(a, b).1 == 1),
        "disjointgroups" => flag(|a, b| (a % 2, a / 4 % 2) == (b % 2, b / 4 % 2)),
        "grid" => {
            let mut grid = json!(vec![vec![json!({}); 4]; 4]);
            let entries = [
                json!({"value": digits[0], "given": true}),
                json!({"value": 1, "centerPencilMarks": [2], "parity": "Even"}),
                json!({"givenPencilMarks": [2, 3]}),
            ];
            line.iter().zip(entries).for_each(|(cell, entry)| grid[cell / 4][cell % 4] = entry);
            (
                grid,
                Box::new(move |grid| {
                    grid[line[0]] == digits[0] && grid[line[1]] % 2 == 0 && (2..=3).contains(&grid[line[2]])
                }),
            )
        }
        "odd" | "even" | "minimum" | "maximum" => (
            cells.iter().map(|cell| json!({"cell": cell})).collect(),
            Box::new(move |grid| cells_hold(key, &line, grid)),
        ),
        "rowindexer" | "columnindexer" | "boxindexer" | "extraregion" => {
            (json!([{"cells": cells}]), Box::new(move |grid| cells_hold(key, &line, grid)))
        }
        "killercage" => {
            let total: i64 = digits.iter().sum();
            let holds = move |grid: &[i64]| {
                cells_hold("extraregion", &line, grid) && pick(grid, &line).iter().sum::<i64>() == total
            };
            (json!([{"cells": cells, "value": total.to_string()}]), Box::new(holds))
        }
        "clone" => {
            let holds = move |grid: &[i64]| grid[line[0]] == grid[line[2]] && grid[1] == grid[14];
            (json!([{"cells": [cells[0], "R1C2"], "cloneCells": [cells[2], "R4C3"]}]), Box::new(holds))
        }
        "quadruple" => {
            let (square, digit) = ([5, 6, 9, 10], digits[0]);
            let holds =
                move |grid: &[i64]| pick(grid, &square).iter().filter(|&&other| other == digit).count() == 2;
            (json!([{"cells": names(&square), "values": [digit, digit]}]), Box::new(holds))
        }
        "littlekillersum" | "sandwichsum" | "xsum" | "skyscraper" => {
            let slant = if key == "littlekillersum" { [-1, 1][random.usize(..2)] } else { 0 };
            let ((row, column), (down, right), seen) = view(random, slant);
            let number = outside_number(key, &pick(model, &seen));
            let mut entry = json!({"cell": format!("R{row}C{column}"), "value": number.to_string()});
            if slant != 0 {
                entry["direction"] =
                    json!([if down > 0 { "D" } else { "U" }, if right > 0 { "R" } else { "L" }].concat());
            }
            (json!([entry]), Box::new(move |grid| outside_number(key, &pick(grid, &seen)) == number))
        }
        "difference" | "ratio" | "xv" => return random_marks(key, model, random),
        _ => {
            let mut entry = json!({"lines": [cells]});
            if key == "arrow" {
                entry["cells"] = json!([cells[0]]);
            }
            (json!([entry]), Box::new(move |grid| line_holds(key, &line, grid)))
        }
    };
    (json!({key: value}), holds)
}

/// Most of the marks that `model` allows, and the negative rule of `key`.
fn random_marks(key: &'static str, model: &[i64], random: &mut Rng) -> (Value, Predicate) {
    let related = |key, a: i64, b: i64| match key {
        "difference" => (a - b).abs() == 1,
        "ratio" => a == 2 * b || b == 2 * a,
        _ => a + b == 5,
    };
    let keys = if key == "xv" { vec![key] } else { vec!["difference", "ratio"] };
    let mut json =
        if key == "difference" { json!({"nonconsecutive": true}) } else { json!({"negative": [key]}) };
    let mut marks = Vec::new();
    for (a, b) in sides() {
        let fitting =
            keys.iter().copied().filter(|&marking| related(marking, model[a], model[b])).collect_vec();
        marks.extend(random.choice(fitting).filter(|_| random.u8(..30) > 0).map(|marking| (marking, a, b)));
    }
    for marking in keys {
        let entry = |&(_, a, b): &(_, _, _)| json!({"cells": names(&[b, a]), "value": if marking == "xv" { "V" } else { "" }});
        json[marking] = marks.iter().filter(|mark| mark.0 == marking).map(entry).collect();
    }
    let holds = move |grid: &[i64]| {
        sides().into_iter().all(|(a, b)| match marks.iter().find(|mark| (mark.1, mark.2) == (a, b)) {
            Some(mark) => related(mark.0, grid[a], grid[b]),
            None => !related(key, grid[a], grid[b]),
        })
    };
    (json, Box::new(holds))
}

#[test]
fn each_constraint_has_the_solutions_of_its_predicate_and_keeps_them_in_a_written_link() {
    let mut random = Rng::with_seed(5);
    let grids = LATIN_SQUARES
        .iter()
        .filter(|grid| differ_where(grid, |a, b| usual_box(a) == usual_box(b)))
        .collect_vec();
    for key in KEYS {
        let mut counts = Vec::new();
        while needs_more(&counts) {
            let (rest, holds) = random_clue(key, grids[random.usize(..grids.len())], &mut random);
            let text = document(4, rest).to_string();
            let expected: BTreeSet<Grid> =
                grids.iter().filter(|grid| holds(grid)).map(|&grid| grid.clone()).collect();
            let puzzle = parse(&text);
            assert_eq!(solutions(&puzzle), expected, "{text}");
            let link = write(&puzzle).unwrap_or_else(|fault| panic!("{fault}\n{text}"));
            let copy = parse(&link);
            assert_eq!(solutions(&copy), expected, "{text}");
            assert_eq!(messages(&copy.warnings), messages(&puzzle.warnings), "{text}");
            counts.push(expected.len());
        }
        // No 4x4 Sudoku is anti-king.
        assert!(key == "antiking" || is_telling(&counts), "{key}: {counts:?}");
    }
}

#[test]
fn regions_may_be_moved_or_taken_away() {
    let mut json = document(4, json!({}));
    (json["grid"][1][1], json["grid"][2][0]) = (json!({"region": 2}), json!({"region": 0}));
    for (row, column) in [(2, 2), (2, 3), (3, 2), (3, 3)] {
        json["grid"][row][column] = json!({"region": null});
    }
    let regions = [[0, 1, 4, 8], [2, 3, 6, 7], [5, 9, 12, 13]];
    let fits = |grid: &&Grid| regions.iter().all(|region| pick(grid, region).iter().all_unique());
    let (puzzle, expected) = (parse(&json.to_string()), LATIN_SQUARES.iter().filter(fits).cloned().collect());
    assert_eq!(solutions(&puzzle), expected);
    assert_eq!(solutions(&parse(&write(&puzzle).unwrap())), expected);
}

#[test]
fn entered_digits_are_a_stored_solution_or_a_warning() {
    let mut json = document(2, json!({}));
    json["grid"] = json!([[{"value": 1}, {"value": 2}], [{"value": 2}, {}]]);
    let partial = parse(&json.to_string());
    assert_eq!(messages(&partial.warnings), ["digits that were entered but are not givens are ignored"]);
    assert!(partial.stored_solution().is_none());

    json["grid"][1][1] = json!({"value": 1});
    for text in
        [json, document(2, json!({"solution": [1, 2, "2", 1]})), document(2, json!({"solution": "1221"}))]
    {
        let full = parse(&text.to_string());
        assert_eq!(full.stored_solution().unwrap().digits[&Cell::new(1, 0)], 2);
        assert_eq!((solutions(&full).len(), full.warnings.len()), (2, 0));
    }
}

#[test]
fn what_may_be_a_rule_is_never_passed_over() {
    let line = json!([{"lines": [["R1C1", "R1C2"]], "fromConstraint": "Renban", "width": 1.2e-17}]);
    let cases = [
        (json!({"sumdot": [{}]}), "`sumdot` is not a known constraint", ""),
        (json!({"negative": ["maximum"]}), "`maximum` is not a known negative", ""),
        (json!({"metadata": {"title": "A", "norowcol": true}}), "`norowcol`", ""),
        (json!({"killercage": [{"cells": ["R1C1"], "value": "<3"}]}), "the value `<3`", ""),
        (json!({"killercage": [{"cells": ["R1C1"], "hidden": 1}]}), "`killercage` has `hidden`", ""),
        (json!({"cage": [{"value": "norowcol: true"}]}), "`norowcol`", ""),
        (json!({"whispers": [{"lines": [["R1C1", "R1C2"]], "value": "?"}]}), "`whispers` cannot be read", ""),
        (
            json!({"littlekillersum": [{"cell": "R0C3", "direction": "DR", "cells": ["R1C2", "R2C1"], "value": 3}]}),
            "the cells that its `direction`",
            "",
        ),
        (json!({"arrow": [{"cells": ["R1C1"], "lines": []}]}), "", "unfinished"),
        (json!({"metadata": {"bgimage": "a.png", "bgimageopacity": 0.5}}), "", "background image"),
        (json!({"text": [{"cells": ["R1C1"], "value": "title: 5"}]}), "", "each `text`"),
        (json!({"triggereffect": [{"effect": {"type": "show"}}]}), "", "other than lifting fog"),
        (json!({"grid": [[{"centerPencilMarks": [1]}]], "size": 1}), "", "pencil marks"),
        (json!({"grid": [[{"highlight": "#F00", "highlightArray": ["#F00"]}]], "size": 1}), "", ""),
        (json!({"metadata": {"msgvalid": "Yes", "antiknight": true}, "antiknight": true}), "", ""),
        (
            json!({"cage": [{"value": "msgincorrect: No"}], "killercage": [{"value": "msgcorrect: Yes"}]}),
            "",
            "",
        ),
        (json!({"line": line}), "", "each `line` is only a drawing"),
        (json!({"xsum": [{"cell": "R0C1"}]}), "", "unfinished"),
        (
            json!({"line": line, "renban": line, "sumdot": [], "fogofwar": ["R1C1"], "cage": [{"value": "FOW"}]}),
            "",
            "",
        ),
    ];
    for (rest, unread, warning) in cases {
        let puzzle = parse(&document(4, rest).to_string());
        for (found, words) in
            [(messages(&puzzle.unread).concat(), unread), (messages(&puzzle.warnings).concat(), warning)]
        {
            assert!(found.contains(words) && found.is_empty() == words.is_empty(), "{found:?} and {words:?}");
        }
    }
}

#[test]
fn faults_point_into_the_json() {
    let cases = [
        (json!({"killercage": [{"cells": ["R1C1", "R5C1"]}]}), "\"R5C1\"", "not on the board"),
        (json!({"ratio": [{"cells": ["R1C1"]}]}), "[\"R1C1\"]", "two cells"),
        (json!({"xsum": [{"cell": "R2C2", "value": "3"}]}), "\"R2C2\"", "beside the grid"),
        (json!({"quadruple": [{"cells": [], "values": [7]}]}), "7", "a digit from 1 to 4"),
        (json!({"antiking": "yes"}), "\"yes\"", "`true` or `false`"),
        (json!({"size": 101}), "101", "a size from 1 to 100"),
    ];
    for (rest, offending, words) in cases {
        let link =
            format!("f-puzzles.com/?load={}", lz_str::compress_to_base64(&document(4, rest).to_string()));
        let fault = Puzzle::parse("test", &link).and_then(|puzzle| puzzle.check_whole()).unwrap_err();
        let place = fault.location().unwrap();
        assert_eq!((place.file, place.text), ("test, link on line 1", offending));
        assert!(fault.message().contains(words), "{fault}");
    }
}

#[test]
fn a_clue_that_cannot_be_read_may_be_left_out_alone() {
    let dots = json!([{"cells": ["R0C1", "R1C1"]}, {"cells": ["R1C1", "R1C2"]}, {"cells": ["R4C4", "R4C5"]}]);
    let thermo = json!([{"lines": [["R-1C1", "R0C1", "R1C1"]]}]);
    let mut puzzle = parse(&document(4, json!({"difference": dots, "thermometer": thermo})).to_string());
    assert_eq!(messages(&puzzle.unread)[0], "`difference` cannot be read: R0C1 is not on the board");
    puzzle.ignore_unknown();
    assert_eq!(puzzle.warnings.len(), 3);
    assert_eq!(solutions(&puzzle), solutions(&parse("sudoku 4x4\nkropki r1c1-r1c2 white")));

    // On two digits every edge is consecutive, so there is a solution only if each is exempt.
    let edges = [["R1C1", "R1C2"], ["R2C1", "R2C2"], ["R1C1", "R2C1"], ["R1C2", "R2C2"]];
    let dots = edges.map(|cells| json!({"cells": cells, "value": "?"}));
    let mut puzzle = parse(&document(2, json!({"difference": dots, "nonconsecutive": true})).to_string());
    puzzle.ignore_unknown();
    assert_eq!(solutions(&puzzle).len(), 2);
}

#[test]
fn a_region_sum_loop_counts_its_first_cell_once() {
    let fits = |grid: &&Grid| {
        differ_where(grid, |a, b| usual_box(a) == usual_box(b))
            && grid[0] + grid[1] + grid[5] == grid[2] + grid[6]
    };
    let expected: BTreeSet<Grid> = LATIN_SQUARES.iter().filter(fits).cloned().collect();
    let mut ring = [0, 1, 2, 6, 5];
    for _ in 0..ring.len() {
        ring.rotate_left(1);
        let line = names(&[&ring[..], &ring[..1]].concat());
        let link = document(4, json!({"regionsumline": [{"lines": [line]}]})).to_string();
        let case = format!("sudoku 4x4\nregion-sum {}", line.join("-").to_lowercase());
        for text in [link, format!("{case} loop true")] {
            assert_eq!(solutions(&parse(&text)), expected, "{text}");
        }
        let open = Compiled::new(&parse(&case), &Options::default(), &Deadline::never()).unwrap();
        assert!(messages(open.warnings()).concat().contains("`loop true`"));
    }
}

#[test]
fn nesting_and_expansion_are_limited() {
    let fault = |text: String| Puzzle::parse("test", &text).unwrap_err().message().to_owned();
    assert!(fault(format!("{{\"grid\": {}", "[".repeat(100_000))).contains("nested at most 64"));
    let clues = vec![json!({"cell": "R0C1", "value": 1}); 10_000];
    assert!(fault(document(100, json!({"xsum": clues})).to_string()).contains("1000000 cells"));
}

#[test]
fn changed_input_never_panics() {
    let mut random = Rng::with_seed(6);
    for keys in KEYS.chunks(10) {
        let clues = keys.iter().map(|key| random_clue(key, &LATIN_SQUARES[0], &mut random).0).collect_vec();
        let rest = clues.iter().flat_map(|clue| clue.as_object().unwrap().clone()).collect();
        survives_mutation(&document(4, Value::Object(rest)).to_string(), &mut random);
    }
}

#[test]
fn json_may_follow_a_comment_stand_in_a_fence_or_follow_other_json() {
    let json = document(2, json!({}));
    for (text, count) in [(format!("// Mine\n{json:#}"), 1), (format!("```json\n{json}\n{json:#}\n```\n"), 2)]
    {
        let puzzles = clausoku::read_puzzles("test", text.as_bytes(), None);
        assert_eq!(puzzles.map(|puzzle| puzzle.unwrap().board().rows()).collect_vec(), vec![2; count]);
    }
}
