//! Whole puzzles as random text, against a brute force that shares nothing with the product.
//!
//! Each line is drawn together with its meaning in plain Rust, so no parser, kind, space, coverage or
//! range of values stands between the text and the solutions that it must have. Each puzzle is also
//! stated in another way, which must change nothing.

mod claim;
mod clues;
mod formulas;
mod lines;
mod restating;
mod stage;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use clausoku::{Cell, Compare, Compiled, Count, Deadline, Error, Format, Options, Puzzle};
use fastrand::Rng;
use itertools::Itertools;

use self::lines::{Line, Setter};
use self::restating::Restating;
use self::stage::{Reading, Stage, Values, World};
use super::engines::{self, Engine};
use super::judge::{Filling, PATIENCE, filling, swapped};
use super::setting;

const USUAL_COUNT: u64 = 2500;

/// Digits are given until there are no more answers to try, and no more solutions, than these.
const MOST_ANSWERS: f64 = 5000.0;
const FEW_SOLUTIONS: usize = 24;
/// One puzzle in so many keeps enough solutions to pass the shipped thresholds.
const MANY_SOLUTIONS_EVERY: u8 = 100;
const MOST_SOLUTIONS: usize = 1200;

/// Each must occur in a puzzle that has a solution.
#[rustfmt::skip]
const FEATURES: &[&str] = &[
    "unknown X: cells", "witness X: cells", ": set<cell>", ": cell\n", "cell -> ", ": boolean", ": [", ": partition", ": path",
    ": loop", "witness Hot", "within r", "value c", "value-modifier", "reads V", "reads: D", "negate: all", "houses: ", "sudoku 4x4",
    "givens ", "maybe ", "not not ", " on V", "] on D", " if uniform", " unless distinct", " if connected", "channel", "any-of",
    "all-of", "clue-count", "#gentle", "#mild", "yin-yang", "minesweeper", "exists c:cell", "exists S:set", "exists P:", "moveRelation",
    "EveryCell - S", "H intersect",
];

struct Drawn {
    header: Vec<String>,
    /// The declarations, the givens and all else that is no asserted clue.
    other_lines: Vec<String>,
    lines: Vec<Line>,
    is_plain: bool,
    solutions: BTreeSet<Filling>,
}

impl Drawn {
    /// `None` if it has too many answers or solutions.
    fn draw(rng: &mut Rng) -> Option<Self> {
        let stage = Stage::draw(rng);
        let (digits, is_plain) = (stage.planted_digits(rng), stage.cells.len() == 16);
        let shaded = stage.board.cells().filter(|_| rng.bool()).collect_vec();
        let choices = stage
            .declarations
            .iter()
            .filter_map(|declaration| rng.choice(&declaration.choices))
            .collect_vec();
        let modified = rng.choice(stage.modifiable())?;
        let planted =
            World { stage: &stage, digits: digits.clone(), shaded: &shaded, choices: &choices, modified };

        let (mut header, mut other_lines) = (Vec::from_iter(stage.header()), stage.lines());
        let reads = rng.choice([None, None, Some("V"), Some("D")])?.filter(|_| !is_plain);
        match (reads, rng.bool()) {
            (Some(channel), true) => header.push(format!("reads: {channel}")),
            _ => other_lines.extend(reads.map(|channel| format!("reads {channel}"))),
        }
        let house = (!stage.is_sudoku && rng.u8(..6) == 0 && digits[0] != digits[1])
            .then(|| [stage.cells[0], stage.cells[1]]);
        if let Some([a, b]) = house {
            header[0] = header[0].replace('}', &format!(", houses: [[{a}, {b}]]}}"));
        }
        let reading = if reads == Some("V") { Reading::ReadsV } else { Reading::AsWritten };
        let (is_shaded, count) = (!is_plain && rng.u8(..5) < 2, rng.usize(1..=if is_plain { 2 } else { 4 }));
        let mut setter = Setter { rng, stage: &stage, planted, is_shaded, reading, mentioned: vec![] };
        let mut lines = (0..count).map(|_| setter.line()).collect_vec();
        other_lines.append(&mut setter.mentioned);

        let has_other_rules = stage.is_sudoku
            || matches!(stage.values, Values::Kind { .. })
            || other_lines.iter().any(|line| line.starts_with("rule"));
        let negates_all = !has_other_rules && lines.iter().all(|line| line.can_be_denied) && rng.u8(..8) == 0;
        if negates_all {
            header.push("negate: all".into());
            lines = lines.into_iter().map(Line::negated).collect();
        }
        let obeys = |world: &World| {
            house.is_none_or(|[a, b]| world.face(a, Reading::OnD) != world.face(b, Reading::OnD))
                && lines.iter().all(|line| (line.claim.holds)(world, reading) != negates_all)
        };

        let shades = lines.iter().flat_map(|line| &line.claim.shades).copied();
        let covered: BTreeSet<Cell> = shades.filter(|&cell| stage.board.contains(cell)).collect();
        let mut open = stage.board.cells().zip(digits).collect_vec();
        rng.shuffle(&mut open);
        let mut givens = BTreeMap::new();
        while stage.size(givens.len(), covered.len()) > MOST_ANSWERS {
            givens.extend([open.pop()?]);
        }
        let mut solutions = stage.solutions(&givens, &covered, obeys);
        let wanted = if rng.u8(..MANY_SOLUTIONS_EVERY) == 0 { MOST_SOLUTIONS } else { FEW_SOLUTIONS };
        while solutions.len() > wanted
            && let Some((cell, digit)) = open.pop()
        {
            givens.insert(cell, digit);
            solutions.retain(|solution| solution.0[&cell] == digit);
        }
        other_lines.extend(givens.iter().map(|(cell, digit)| format!("givens {cell}={digit}")));
        (solutions.len() <= wanted.max(4 * FEW_SOLUTIONS)).then_some(Self {
            header,
            other_lines,
            lines,
            is_plain,
            solutions,
        })
    }

    /// Solves one statement of the puzzle, and gives its count where a shading and its complement may be one.
    fn judge(&self, puzzle: &Puzzle, restating: Restating, options: Options) -> Result<u64, Error> {
        let deadline = Deadline::after(PATIENCE);
        let compiled = Compiled::new(puzzle, &options, &deadline)?;
        let mut found: Vec<Filling> = compiled.solutions(&deadline)?.map_ok(filling).try_collect()?;
        let mut expected = self.solutions.iter().cloned().collect_vec();
        if restating.transposes {
            fn turned<T: Copy>(by_cell: &BTreeMap<Cell, T>, restating: Restating) -> BTreeMap<Cell, T> {
                by_cell.iter().map(|(&cell, &entry)| (restating.image(cell), entry)).collect()
            }
            for (digits, values, shading, unknowns) in &mut expected {
                *digits = turned(digits, restating);
                *values = turned(values, restating);
                *shading = turned(shading, restating);
                unknowns.clear();
            }
            found.iter_mut().for_each(|(.., unknowns)| unknowns.clear());
        }
        found.sort();
        expected.sort();
        let (lost, extra) = (
            expected.iter().find(|solution| !found.contains(solution)),
            found.iter().find(|solution| !expected.contains(solution)),
        );
        assert!(
            found == expected,
            "{} solutions, not {}\nlost: {lost:?}\nextra: {extra:?}",
            found.len(),
            expected.len()
        );

        if options.seed == 0 && restating.format.is_none() {
            for (cell, digits) in compiled.candidates(1, &deadline)?.digits {
                let taken = expected.iter().map(|solution| solution.0[&cell]).sorted().dedup();
                assert!(
                    digits.iter().map(|(digit, _)| *digit).eq(taken),
                    "the candidates of {cell} are {digits:?}"
                );
            }
        }
        let all = expected.len() as u64;
        if expected.first().is_none_or(|first| first.2.is_empty()) {
            return Ok(all);
        }
        let mut options = options;
        options.compare = Compare::Answer;
        let merged = Compiled::new(puzzle, &options, &deadline)?.count(None, &deadline)?;
        let is_symmetric = self.solutions.iter().all(|solution| self.solutions.contains(&swapped(solution)));
        assert!(
            merged == Count::Exact(all) || (is_symmetric && merged == Count::Exact(all / 2)),
            "{merged:?} of {all}"
        );
        Ok(merged.found())
    }
}

#[test]
fn whole_puzzles_have_the_solutions_that_their_text_means_however_it_is_put() {
    let (first, count) = (setting("CLAUSOKU_SEED", 0), setting("CLAUSOKU_PUZZLES", USUAL_COUNT));
    let (mut unseen, mut formats) = (FEATURES.to_vec(), Vec::new());
    let (mut faults, mut solvable, mut crowded) = (0, 0, 0);
    for (run, seed) in (1..=count).zip(first..) {
        let mut rng = Rng::with_seed(seed);
        let drawn =
            std::iter::repeat_with(|| Drawn::draw(&mut rng)).flatten().next().expect("the draws never end");
        let mut counts = BTreeSet::new();
        for restating in [Restating::default(), Restating::draw(&mut rng, drawn.is_plain)] {
            let (text, engine) = (restating.text(&drawn), Engine::ALL[rng.usize(..Engine::ALL.len())]);
            let mut options = engine.options(&mut rng, Options::default());
            options.compare = Compare::Exact;
            let described = engines::described(&options);
            let judged = catch_unwind(AssertUnwindSafe(|| {
                let Some(puzzle) = restating.puzzle(&text).unwrap() else { return };
                counts.insert(
                    drawn.judge(&puzzle, restating, options).unwrap_or_else(|fault| panic!("{fault}")),
                );
                assert!(counts.len() == 1, "the counts with shades merged are {counts:?}");
                formats.extend(restating.format.filter(|format| !formats.contains(format)));
            }));
            if judged.is_err() {
                faults += 1;
                println!("seed {seed}, {restating:?}, {described}\n{text}");
            }
            unseen.retain(|feature| drawn.solutions.is_empty() || !text.contains(feature));
        }
        solvable += u64::from(!drawn.solutions.is_empty());
        crowded += u64::from(drawn.solutions.len() > Options::default().thresholds.solutions_in_a_cube);
        if run.is_multiple_of(10_000) || run == count {
            println!(
                "{run} puzzles: {solvable} with a solution, {crowded} with more than fill a cube, {faults} faults"
            );
        }
    }
    assert_eq!(faults, 0);
    if count >= USUAL_COUNT {
        assert!(unseen.is_empty(), "never reached: {unseen:?}");
        assert!(
            [Format::Rules, Format::Json, Format::Fpuzzles].iter().all(|format| formats.contains(format))
        );
        assert!(2 * solvable > count && crowded > 0);
    }
}
