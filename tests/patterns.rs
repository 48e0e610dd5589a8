//! Patterns, the conjectures about them, moves, generators and cubes.

mod common;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use clausoku::patterns::{Generator, Grid, Sampler, unbiasing_weight};
use clausoku::{Answer, Compiled, Deadline, Options, Puzzle};
use common::count;
use itertools::Itertools;

const FIRST_BOX: &str = "givens r1c1=1 r1c2=2 r1c3=3 r2c1=4 r2c2=5 r2c3=6 r3c1=7 r3c2=8 r3c3=9";

fn compile(text: &str) -> Compiled {
    common::compile_with(text, &Options::default()).unwrap()
}

/// It must be valid.
fn grid(digits: impl Iterator<Item = i64>) -> Grid {
    Grid::of(
        &Puzzle::parse("grid", &digits.format("").to_string()).unwrap(),
        &Options::default(),
        &Deadline::never(),
    )
    .unwrap()
}

fn patterns(grid: &Grid) -> Vec<&'static str> {
    grid.patterns(&Deadline::never()).unwrap()
}

fn counterexample(file: &str) -> Option<Answer> {
    let text =
        fs::read_to_string(format!("{}/fixtures/conjectures/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    compile(&text).solve(&Deadline::never()).unwrap()
}

#[test]
fn each_class_has_its_known_size() {
    for (kind, size) in [("ibpa", 28), ("br", 80), ("dac-wrap", 5184), ("dac-flat", 5760), ("tdc", 82_944)] {
        assert_eq!(count(&format!("sudoku 9x9\n{kind}\n{FIRST_BOX}")), size, "{kind}");
    }
}

#[test]
fn each_implication_has_its_verdict() {
    let truths = [
        ("ibpu-implies-ibpa", [false; 2]),
        ("from-tdc-ibpa", [true; 2]),
        ("from-br-tdc", [true; 2]),
        ("implies-ibpa-or-br", [false; 2]),
        ("implies-tdc", [true, false]),
    ];
    for (name, truths) in truths {
        assert_eq!(
            ["wrap", "flat"].map(|reading| counterexample(&format!("dac-{reading}-{name}.rules")).is_none()),
            truths,
            "{name}"
        );
    }
}

#[test]
fn some_grid_admits_only_swaps_of_whole_lines() {
    let moves =
        grid(counterexample("no-swap-applies.rules.md").unwrap().digits.into_values()).moves().unwrap();
    assert_eq!(
        moves.iter().map(|change| change.kind).collect::<BTreeSet<_>>(),
        BTreeSet::from(["band", "column", "row", "stack"])
    );
}

#[test]
fn each_move_gives_a_valid_grid_and_has_its_stated_effects() {
    let (mut rng, mut seen) = (fastrand::Rng::with_seed(1), BTreeSet::new());
    for rules in [
        "ibpa\ntdc",
        "ibpa\nnot tdc",
        "br\ntdc",
        "br",
        "dac-wrap\nibpu",
        "dac-flat\nnot tdc",
        "tdc\nnot ibpu",
        "ibpu",
        "",
    ] {
        let compiled = compile(&format!("sudoku 9x9\n{rules}\n{FIRST_BOX}"));
        let start = grid(
            compiled
                .solutions(&Deadline::never())
                .unwrap()
                .nth(rng.usize(..4))
                .unwrap()
                .unwrap()
                .digits
                .into_values(),
        );
        let (before, mut moves) = (patterns(&start), start.moves().unwrap());
        if before.len() == 5 {
            let counts = moves.iter().map(|change| change.kind).counts();
            assert_eq!(["triplet", "digit-1", "digit-2", "box"].map(|kind| counts[kind]), [54, 54, 54, 18]);
        }
        rng.shuffle(&mut moves);
        for change in moves
            .iter()
            .into_group_map_by(|change| change.kind)
            .into_values()
            .flat_map(|of_kind| of_kind.into_iter().take(3))
        {
            let after = patterns(&grid(start.after(change).digits()));
            let kept: &[&str] = match change.kind {
                "band" | "stack" => &before,
                "row" | "column" => &["tdc"],
                "box" => &["ibpu", "tdc", "dac-wrap", "dac-flat"],
                _ => &[],
            };
            for pattern in before
                .iter()
                .filter(|&&pattern| pattern != "ibpu" || before.contains(&"ibpa") || kept.contains(&pattern))
            {
                assert_eq!(
                    after.contains(pattern),
                    kept.contains(pattern) || *pattern == "ibpu",
                    "{pattern} by {} after {rules}",
                    change.name
                );
            }
            assert!(change.kind != "box" || !before.contains(&"br"));
            assert!(!start.after(change).digits().eq(start.digits()));
            seen.insert(change.kind);
        }
    }
    assert_eq!(seen.len(), 8);
}

#[test]
fn generated_puzzles_are_minimal_and_follow_from_the_seed() {
    for (name, generator) in Generator::NAMED {
        let side = if generator == Generator::ControlledBias { 6 } else { 9 };
        let sample =
            |seed| Sampler::new(side, seed).unwrap().sample(generator, &Deadline::never()).unwrap().line;
        let (line, solutions) =
            (sample(1), |line: &str| compile(line).count(Some(2), &Deadline::never()).unwrap().found());
        assert!(line == sample(1) && line != sample(2) && solutions(&line) == 1, "{name}");
        for (place, _) in line.match_indices(|symbol| symbol != '.') {
            assert_eq!(solutions(&format!("{}.{}", &line[..place], &line[place + 1..])), 2, "{name}");
        }
    }
}

#[test]
fn weighting_a_controlled_bias_sample_gives_the_exact_distribution() {
    let compiled = compile("sudoku 4x4");
    let grids = compiled
        .solutions(&Deadline::never())
        .unwrap()
        .map(|solution| solution.unwrap().digits.into_values().collect_vec())
        .collect_vec();
    let mut exact = BTreeMap::<usize, f64>::new();
    // Renaming digits changes nothing, so one grid in 24 stands for the rest.
    for grid in grids.iter().filter(|grid| grid[..4] == [1, 2, 3, 4]) {
        let differences = grids.iter().map(|other| {
            (0..16).filter(|&cell| grid[cell] != other[cell]).map(|cell| 1 << cell).sum::<u32>()
        });
        let differences =
            differences.filter(|&cells| cells != 0).sorted_by_key(|cells| cells.count_ones()).collect_vec();
        let is_unique = |givens: u32| differences.iter().all(|cells| cells & givens != 0);
        let is_minimal = |&givens: &u32| {
            is_unique(givens) && (0..16).all(|cell| givens >> cell & 1 == 0 || !is_unique(givens ^ 1 << cell))
        };
        (0..1 << 16)
            .filter(is_minimal)
            .for_each(|givens| *exact.entry(givens.count_ones() as usize).or_default() += 24.0);
    }
    let (mut sampler, mut counts, mut attempts) =
        (Sampler::new(4, 1).unwrap(), BTreeMap::<usize, f64>::new(), 0.0);
    for _ in 0..4000 {
        let sample = sampler.sample(Generator::ControlledBias, &Deadline::never()).unwrap();
        *counts.entry(sample.clues).or_default() += 1.0;
        attempts += sample.attempts as f64;
    }
    assert!(exact.keys().eq(counts.keys()));
    for (&clues, &count) in &counts {
        let estimate = count * unbiasing_weight(16, clues) * grids.len() as f64 / attempts;
        assert!(
            (estimate / exact[&clues] - 1.0).abs() < 3.5 / count.sqrt(),
            "{clues} clues: {estimate} for {}",
            exact[&clues]
        );
    }
}

#[test]
fn the_counts_of_cubes_add_up() {
    let shaded = "sudoku 4x4\ngivens r1c1=1 r1c2=2\nrule shaded(r1c1) != shaded(r2c2) or D(r3c3) = 1";
    for (text, cubes) in ["sudoku 4x4", shaded, "sudoku 4x4\ncage r1c1-r1c2 total 2"]
        .into_iter()
        .cartesian_product([1, 2, 7, 40])
    {
        let (compiled, never) = (compile(text), Deadline::never());
        let count_within = |cube| {
            compiled
                .within_cube(cube, cubes, &never)
                .unwrap()
                .count(None, &never, &mut |_| {})
                .unwrap()
                .found()
        };
        assert_eq!((1..=cubes).map(count_within).sum::<u64>(), count(text), "{cubes} of {text}");
        assert!(
            compiled.within_cube(cubes + 1, cubes, &never).is_err()
                && compiled.within_cube(0, cubes, &never).is_err()
        );
        let file = String::from_utf8(compiled.export_cubes(cubes, &never).unwrap()).unwrap();
        let literals = |line: &str| {
            line.split(' ')
                .map(|word| word.parse::<i32>().unwrap())
                .filter(|&number| number != 0)
                .collect_vec()
        };
        let written = file.lines().filter_map(|line| line.strip_prefix("a ")).map(literals).collect_vec();
        // Cubes that clash in pairs cover every assignment just if their shares add up to one.
        assert!(
            written.iter().tuple_combinations().all(|(a, b)| a.iter().any(|literal| b.contains(&-literal)))
        );
        assert_eq!(
            (written.len(), written.iter().map(|cube| 0.5f64.powi(cube.len() as i32)).sum::<f64>()),
            (cubes, 1.0)
        );
    }
}
