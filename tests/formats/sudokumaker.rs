//! Each SudokuMaker constraint against a predicate, and what the reader refuses or warns of.

use std::collections::BTreeSet;
use std::io::Write;

use base64::Engine;
use clausoku::Puzzle;
use fastrand::Rng;
use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use crate::links::*;

/// Each type, and the name of its rule among the plain statements, if it has one there.
const TYPES: [(i64, &str); 37] = [
    (10, ""),
    (11, ""),
    (13, ""),
    (14, ""),
    (16, ""),
    (100, "even"),
    (101, "odd"),
    (102, "maximum"),
    (103, "minimum"),
    (200, ""),
    (201, ""),
    (202, ""),
    (300, "thermometer"),
    (300, "slowthermometer"),
    (301, ""),
    (302, ""),
    (303, ""),
    (304, ""),
    (305, "extraregion"),
    (306, "counting"),
    (400, "renban"),
    (401, "whispers"),
    (402, "palindrome"),
    (403, "betweenline"),
    (404, "regionsumline"),
    (405, "sequence"),
    (406, "modularline"),
    (407, "lockout"),
    (408, "arrow"),
    (409, "doublearrow"),
    (500, "littlekillersum"),
    (501, "sandwichsum"),
    (502, "xsum"),
    (503, "skyscraper"),
    (504, "numberedroom"),
    (600, "rowindexer"),
    (601, "columnindexer"),
];

fn document(constraints: &[Value]) -> String {
    let boxes = json!({"type": 1, "regions": (0..16).map(usual_box).collect_vec()});
    let constraints = [&[json!({"type": 0}), boxes], constraints].concat();
    json!({"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": vec![json!({}); 16], "constraints": constraints}}).to_string()
}

fn sudokus(holds: impl Fn(&[i64]) -> bool) -> BTreeSet<Grid> {
    let fits = |grid: &&Grid| differ_where(grid, |a, b| usual_box(a) == usual_box(b)) && holds(grid);
    LATIN_SQUARES.iter().filter(fits).cloned().collect()
}

/// A custom board with the digits from 0 to 2.
fn custom(width: usize, height: usize, constraint: Value) -> Puzzle {
    let cells = vec![json!(null); width * height];
    let json = json!({"type": "custom", "width": width, "height": height, "minDigit": 0, "maxDigit": 2, "cells": cells, "constraints": [constraint]});
    parse(&json!({"puzzle": json}).to_string())
}

fn fillings(cells: usize, holds: impl Fn(&[i64]) -> bool) -> BTreeSet<Grid> {
    (0..cells).map(|_| 0..=2).multi_cartesian_product().filter(|grid| holds(grid)).collect()
}

fn edge(a: usize, b: usize) -> usize {
    if b == a + 1 { b / 4 * 8 + b % 4 } else { a / 4 * 8 + 4 + a % 4 }
}

/// A constraint without its type, with numbers that suit `model`.
fn random_clue((sort, rule): (i64, &'static str), model: &[i64], random: &mut Rng) -> (Value, Predicate) {
    let line = walk(random);
    let digits = pick(model, &line);
    let global = |sees: fn(usize, usize) -> bool| {
        (json!({}), Box::new(move |grid: &[i64]| differ_where(grid, sees)) as _)
    };
    let (mut json, holds): (Value, Predicate) = match sort {
        10 => global(|a, b| a % 5 == 0 && b % 5 == 0),
        11 => global(|a, b| [a, b].iter().all(|cell| cell / 4 + cell % 4 == 3)),
        13 => global(|a, b| leap(a, b) == (1, 2)),
        14 => global(|a, b| (a % 2, a / 4 % 2) == (b % 2, b / 4 % 2)),
        16 => {
            let mixed = |grid: &[i64], at: usize| {
                pick(grid, &[at, at + 1, at + 4, at + 5]).iter().map(|digit| digit / 3).unique().count() == 2
            };
            (
                json!({"groups": [6, 24]}),
                Box::new(move |grid| {
                    iproduct!(0..3, 0..3).all(|(row, column)| mixed(grid, row * 4 + column))
                }),
            )
        }
        100..=103 | 305 | 306 | 600 | 601 => {
            (json!({"cells": line}), Box::new(move |grid| cells_hold(rule, &line, grid)))
        }
        200..=202 => {
            let number = [3, 3, 5][sort as usize - 200];
            let related = move |a: i64, b: i64| {
                [(a - b).abs() == 3, a == 3 * b || b == 3 * a, a + b == 5][sort as usize - 200]
            };
            let marked = sides().into_iter().filter(|&(a, b)| related(model[a], model[b])).collect_vec();
            let clues =
                marked.iter().map(|&(a, b)| json!({"edge": edge(a, b), "value": number})).collect_vec();
            let holds = move |grid: &[i64]| {
                sides().iter().all(|&(a, b)| related(grid[a], grid[b]) == marked.contains(&(a, b)))
            };
            (json!({"clues": clues, "negative": [number]}), Box::new(holds))
        }
        301 => {
            let total = if random.bool() { digits.iter().sum() } else { 0 };
            let json = json!({"cages": [{"cells": line, "value": total}]});
            (
                json,
                Box::new(move |grid| {
                    cells_hold("extraregion", &line, grid)
                        && [0, pick(grid, &line).iter().sum()].contains(&total)
                }),
            )
        }
        302 => {
            (json!({"groups": [[line[0], line[2]]]}), Box::new(move |grid| grid[line[0]] == grid[line[2]]))
        }
        303 => {
            let (row, column) = (random.usize(1..4), 2);
            let at = row * 4 + column;
            let holds = move |grid: &[i64]| {
                [1, 3].iter().all(|digit| pick(grid, &[at - 5, at - 4, at - 1, at]).contains(digit))
            };
            (json!({"clues": [{"corner": row * 5 + column, "digits": [1, 3]}]}), Box::new(holds))
        }
        304 => {
            let json = json!({"cages": [{"cells": line, "value": "1302"}]});
            let count =
                move |grid: &[i64], digit| pick(grid, &line).iter().filter(|&&other| other == digit).count();
            (json, Box::new(move |grid| count(grid, 3) == 1 && count(grid, 2) == 0))
        }
        500..=504 => {
            let slant = if sort == 500 { [-1, 1][random.usize(..2)] } else { 0 };
            let ((row, column), (down, right), seen) = view(random, slant);
            let number = outside_number(rule, &pick(model, &seen));
            let clue = json!({"outerCell": row * 6 + column, "value": number, "diagonal": (slant != 0).then_some(-down * right)});
            (
                json!({"clues": [clue]}),
                Box::new(move |grid| outside_number(rule, &pick(grid, &seen)) == number),
            )
        }
        _ => {
            let json = match sort {
                300 => json!({"thermometers": [line], "slow": rule == "slowthermometer"}),
                401 => json!({"lines": [line], "minDifference": 2}),
                406 => json!({"lines": [line], "groups": [18, 4, 8]}),
                408 => json!({"bulbsWithArrows": [{"bulbCells": [line[0]], "arrows": [line]}]}),
                _ => json!({"lines": [line]}),
            };
            (json, Box::new(move |grid| line_holds(rule, &line, grid)))
        }
    };
    json["type"] = json!(sort);
    (json, holds)
}

#[test]
fn each_type_has_the_solutions_of_its_predicate() {
    let mut random = Rng::with_seed(8);
    let models = sudokus(|_| true).into_iter().collect_vec();
    for sort in TYPES {
        let mut counts = Vec::new();
        while needs_more(&counts) {
            let (json, holds) = random_clue(sort, &models[random.usize(..288)], &mut random);
            let (text, expected) = (document(&[json]), sudokus(holds));
            assert_eq!(solutions(&parse(&text)), expected, "{text}");
            counts.push(expected.len());
        }
        assert!(is_telling(&counts), "{sort:?}: {counts:?}");
    }
}

#[test]
fn lines_that_share_a_cell_are_one_line() {
    let lines = json!([[1, 2], [6, 2]]);
    let renban = parse(&document(&[json!({"type": 400, "lines": lines})]));
    assert_eq!(solutions(&renban), sudokus(|grid| line_holds("renban", &[1, 2, 6], grid)));
    let branched = parse(&document(&[json!({"type": 404, "lines": lines})]));
    assert_eq!(solutions(&branched), sudokus(|grid| grid[1] == grid[2] + grid[6]));

    let region_sum = |line: Value, pooled| {
        solutions(&parse(&document(&[json!({"type": 404, "lines": line, "singleRegionTotals": pooled})])))
    };
    let pooled = sudokus(|grid| grid[1] + grid[5] == grid[2]);
    assert_eq!(region_sum(json!([[1, 2, 5, 1]]), false), pooled);
    assert_eq!(region_sum(json!([[1, 2, 5]]), true), pooled);
    assert_eq!(region_sum(json!([[1, 2], [5, 2]]), true), pooled);
    assert!(region_sum(json!([[1, 2, 5]]), false).is_empty());
}

#[test]
fn a_custom_board_has_only_the_rules_that_it_lists() {
    let free = custom(3, 1, json!({"type": 0}));
    assert_eq!(solutions(&free).len(), 27);
    assert!(free.warnings[0].message().contains("no rule for rows and columns"));
    let lines = |grid: &[i64]| differ_where(grid, |a, b| a / 3 == b / 3 || a % 3 == b % 3);
    assert_eq!(solutions(&custom(3, 2, json!({"type": 2003}))), fillings(6, lines));
    let area = json!({"type": 2003, "areas": [{"x": 1, "y": 0, "width": 2, "height": 1}]});
    assert_eq!(solutions(&custom(3, 1, area)), fillings(3, |grid| grid[1] != grid[2]));
    let region = json!({"type": 1, "regions": [4, -1, 4]});
    assert_eq!(solutions(&custom(3, 1, region)), fillings(3, |grid| grid[0] != grid[2]));
    assert_eq!(
        solutions(&custom(3, 1, json!({"type": 12}))),
        fillings(3, |grid| grid[0] != grid[1] && grid[1] != grid[2])
    );
    let x_sum = json!({"type": 502, "clues": [{"outerCell": 5, "value": 0}]});
    assert_eq!(solutions(&custom(3, 1, x_sum)), fillings(3, |grid| grid[0] == 0));
    let pill = json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [1, 0], "arrows": [[1, 2]]}]});
    assert_eq!(solutions(&custom(3, 1, pill)), fillings(3, |grid| 10 * grid[0] + grid[1] == grid[2]));

    let wide =
        json!({"puzzle": {"type": "custom", "width": 2, "height": 1, "cells": [{}, {}], "constraints": []}});
    assert_eq!(parse(&wide.to_string()).board().symbols().len(), 9);
}

#[test]
fn a_dot_lifts_the_other_negative_rule_unless_it_says_otherwise() {
    let pairs = |constraints: Value| {
        let json = json!({"type": "custom", "width": 2, "height": 1, "maxDigit": 4, "cells": [{}, {}], "constraints": constraints});
        let grids = solutions(&parse(&json!({"puzzle": json}).to_string()));
        grids.iter().filter(|pair| pair[0] < pair[1]).map(|pair| pair.iter().join("")).join(" ")
    };
    let black = |overrides| json!({"type": 201, "clues": [{"edge": 1, "value": 2}], "overrideNegativeDifferences": overrides});
    let white = |overrides| json!({"type": 200, "clues": [{"edge": 1, "value": 1}], "overrideNegativeRatios": overrides});
    let (no_consecutive, no_double) = (json!({"type": 15}), json!({"type": 201, "negative": [2]}));
    assert_eq!(pairs(json!([no_consecutive])), "13 14 24");
    assert_eq!(pairs(json!([no_consecutive, black(true)])), "12 24");
    assert_eq!(pairs(json!([no_consecutive, black(false)])), "24");
    assert_eq!(pairs(json!([no_consecutive, white(false)])), "12 23 34");
    assert_eq!(pairs(json!([no_double, white(true)])), "12 23 34");
    assert_eq!(pairs(json!([no_double, white(false)])), "23 34");
    let unstated = |sort, value| json!({"type": sort, "clues": [{"edge": 1, "value": value}]});
    assert_eq!(pairs(json!([no_consecutive, unstated(201, 2)])), "12 24");
    assert_eq!(pairs(json!([no_double, unstated(200, 1)])), "12 23 34");
}

#[test]
fn only_givens_are_clues() {
    let cells =
        json!([{"value": 1, "given": true}, {"value": 2}, {"value": 2, "candidates": 2}, {"value": 2}]);
    let puzzle = parse(&json!({"puzzle": {"size": 2, "cells": cells, "constraints": []}}).to_string());
    assert_eq!(solutions(&puzzle), [vec![1, 2, 2, 1]].into());
    assert_eq!(puzzle.stored_solution().unwrap().digits.into_values().collect_vec(), [1, 2, 2, 2]);
}

#[test]
fn what_may_be_a_rule_is_never_passed_over() {
    let cases = [
        (json!({"type": 1000, "definition": {"name": "Snake"}}), "the constraint `Snake` is a script", ""),
        (json!({"type": 777}), "of type 777 is not a known rule", ""),
        (json!({"type": 400, "lines": [], "repeats": true}), "has `repeats`", ""),
        (json!({"type": 16, "groups": [6, 12]}), "two overlap", ""),
        (json!({"type": 501, "clues": [{"outerCell": 0, "value": 2}]}), "holds each digit once", ""),
        (json!({"type": 2000, "name": "Loop"}), "", "`Loop` is only a drawing"),
        (json!({"type": 202, "clues": [{"edge": 1, "value": 7}]}), "5 for a V", ""),
        (json!({"type": 301, "cages": [{"cells": [0], "value": "<3"}]}), "the value `<3`", ""),
        (json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [0]}]}), "", "unfinished"),
        (json!({"type": 502, "clues": [{"outerCell": 1}]}), "", "unfinished"),
        (json!({"type": 1000, "disabled": true}), "", ""),
        (json!({"type": 4000, "cells": [1]}), "", ""),
    ];
    for (constraint, unread, warning) in cases {
        let puzzle = parse(&document(&[constraint]));
        for (found, words) in
            [(messages(&puzzle.unread).concat(), unread), (messages(&puzzle.warnings).concat(), warning)]
        {
            assert!(found.contains(words) && found.is_empty() == words.is_empty(), "{found:?} and {words:?}");
        }
    }
}

#[test]
fn faults_point_at_the_number() {
    let cases = [
        (json!({"type": 100, "cells": [3, 16]}), "16"),
        (json!({"type": 200, "clues": [{"edge": 8}]}), "8"),
        (json!({"type": 202, "clues": [{"edge": 28}]}), "28"),
        (json!({"type": 303, "clues": [{"corner": 25}]}), "25"),
        (json!({"type": 503, "clues": [{"outerCell": 7}]}), "7"),
        (json!({"type": 304, "cages": [{"cells": [], "value": "123"}]}), "\"123\""),
    ];
    for (constraint, offending) in cases {
        let read = Puzzle::parse("test", &document(&[constraint])).and_then(|puzzle| puzzle.check_whole());
        assert_eq!(read.unwrap_err().location().unwrap().text, offending);
    }
}

#[test]
fn a_constraint_that_the_solver_ignores_is_only_a_warning() {
    let puzzle = parse(&document(&[json!({"type": 13, "solverIgnored": true})]));
    assert_eq!(solutions(&puzzle).len(), 288);
    assert!(puzzle.warnings[0].message().contains("told to ignore"));
}

#[test]
fn a_dot_on_the_rim_may_be_left_out_alone() {
    let dots = json!({"type": 200, "clues": [{"edge": 8, "value": 1}, {"edge": 1, "value": 3}]});
    let mut puzzle = parse(&document(&[dots]));
    assert_eq!(puzzle.unread.len(), 1);
    puzzle.ignore_unknown();
    assert_eq!(solutions(&puzzle), sudokus(|grid| (grid[0] - grid[1]).abs() == 3));
}

#[test]
fn an_absent_key_has_the_value_that_sudokumaker_gives_it() {
    let read = |mut json: Value, constraint: Value| {
        (json["cells"], json["constraints"]) = (json!([]), json!([constraint]));
        parse(&json!({"puzzle": json}).to_string())
    };
    let whisper = read(
        json!({"type": "custom", "width": 2, "height": 1, "maxDigit": 6}),
        json!({"type": 401, "lines": [[0, 1]]}),
    );
    assert_eq!(solutions(&whisper), [vec![1, 6], vec![6, 1]].into());

    let last_of_first_region = |json| {
        read(json, json!({"type": 1}))
            .board()
            .regions()
            .first()
            .map(|region| region[region.len() - 1].to_string())
    };
    for (json, corner) in [
        (json!({}), Some("r3c3")),
        (json!({"size": 6}), Some("r2c3")),
        (json!({"size": 5}), Some("r1c5")),
        (json!({"type": "custom", "width": 6, "height": 6}), Some("r3c3")),
        (json!({"type": "custom", "width": 4, "height": 3, "maxDigit": 6}), Some("r3c2")),
        (json!({"type": "custom", "width": 12, "height": 12}), None),
    ] {
        assert_eq!(last_of_first_region(json).as_deref(), corner);
    }

    let straight = json!({"type": 500, "clues": [{"outerCell": 5, "value": 1}]});
    assert_eq!(solutions(&custom(3, 1, straight)), fillings(3, |grid| grid.iter().sum::<i64>() == 1));
    for (sort, _) in TYPES.into_iter().filter(|&(sort, _)| sort > 14) {
        assert_eq!(parse(&document(&[json!({"type": sort})])).clues.len(), 1, "{sort}");
    }
}

#[test]
fn older_and_newer_versions_are_read() {
    let versioned = |version, sort| {
        let clue = json!({"type": sort, "clues": [{"outerCell": 1, "value": 0}]});
        parse(&document(&[clue]).replace("1.5.0", version).replace("\"puzzle\"", "\"sudoku\""))
    };
    for sort in [500, 502, 503, 504] {
        assert_eq!(solutions(&versioned("1.0.0", sort)).len(), 288);
    }
    assert_eq!(solutions(&versioned("1.1.0", 503)).len(), 0);
    assert_eq!(
        solutions(&versioned("1.0.0", 501)),
        sudokus(|grid| outside_number("sandwichsum", &pick(grid, &[0, 4, 8, 12])) == 0)
    );
    assert!(versioned("2.0.0", 501).warnings[0].message().contains("version 2.0.0"));
}

#[test]
fn prose_and_pencil_marks_are_warnings_and_a_typed_solution_is_stored() {
    let with = |key: &str, value: Value| {
        let mut json: Value = serde_json::from_str(&document(&[])).unwrap();
        json["puzzle"][key] = value;
        parse(&json.to_string())
    };
    let quoted = ["the rules in words are not read: All Vs are given."];
    assert_eq!(messages(&with("comment", json!("All Vs are given.")).warnings), quoted);
    assert_eq!(
        messages(&with("messages", json!({"completion": "Yes!", "hint": "All Vs are given."})).warnings),
        quoted
    );
    assert!(with("comment", json!("• Normal sudoku rules apply.")).warnings.is_empty());
    assert!(
        with("cells", json!(vec![json!({"candidates": 6}); 16])).warnings[0].message().contains("pencil")
    );
    let typed = json!({"sudokuPad": {"solution": {"type": "string", "value": "1234341221434321"}}});
    assert_eq!(
        with("export", typed).stored_solution().unwrap().digits.into_values().join(""),
        "1234341221434321"
    );
}

#[test]
fn fog_has_lights_patterns_and_triggers() {
    let fog = |constraints: Value| {
        let json =
            json!({"type": "custom", "width": 3, "height": 1, "cells": [], "constraints": constraints});
        fog_in_words(&parse(&json!({"puzzle": json}).to_string()))
    };
    let lights = json!({"type": 4000, "cells": [0]});
    assert_eq!(fog(json!([lights])), "r1c1");
    assert_eq!(fog(json!([lights, {"type": 4001, "patterns": [2, 1, 0]}])), "r1c1");
    let (trigger, effect) = (json!({"label": "A", "cells": [0, 1]}), json!({"label": "A", "cells": [2]}));
    let custom = json!({"type": 4001, "patterns": [1], "overrides": [0, 1], "triggers": [trigger], "effects": [effect]});
    assert_eq!(fog(json!([lights, custom])), "r1c1; r1c1 r1c2 -> r1c3; r1c3 -> r1c2");
    assert_eq!(fog(json!([{"type": 4000, "cells": [0], "triggers": {"0": [2]}}])), "r1c1; r1c1 -> r1c3");
}

fn deflated(json: &str) -> String {
    let mut encoder = flate2::write::DeflateEncoder::new(vec![], flate2::Compression::fast());
    encoder.write_all(json.as_bytes()).unwrap();
    let data = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(encoder.finish().unwrap());
    format!("https://beta.sudokumaker.app/?puzzle=D{data}")
}

#[test]
fn a_deflated_link_is_read_however_it_was_pasted() {
    // The name varies the length of the data, and so the bits that are left over.
    for name in ["", "é", "ab", "xyz!", "a longer one"] {
        let link = deflated(&document(&[json!({"type": 13, "name": name})]));
        let wrapped = link.as_bytes().chunks(45).map(String::from_utf8_lossy).join("\n");
        for (text, warnings) in [
            (link.clone(), 0),
            (format!("<{link}==>"), 0),
            (format!("{wrapped}\nanti-king"), 1),
            (wrapped, 0),
        ] {
            let puzzle = parse(&text);
            assert_eq!(
                (puzzle.summary().as_str(), puzzle.warnings.len()),
                ("4x4: sudoku, anti-knight, 0 givens", warnings)
            );
        }
        survives_mutation(&link, &mut Rng::with_seed(3));
    }
    let (link, huge) = (deflated(&document(&[])), deflated(&format!("{{{}}}", " ".repeat(4 << 20))));
    for (text, words) in
        [(&link[..link.len() - 20], "cut short"), (&deflated("words"), "damaged"), (&huge, "4 MiB")]
    {
        let fault = Puzzle::parse("test", text).unwrap_err();
        assert!(fault.message().contains(words), "{fault}");
    }
}

#[test]
fn changed_input_never_panics() {
    let mut random = Rng::with_seed(9);
    for types in TYPES.chunks(10) {
        let clues =
            types.iter().map(|&sort| random_clue(sort, &LATIN_SQUARES[0], &mut random).0).collect_vec();
        survives_mutation(&document(&clues), &mut random);
    }
}
