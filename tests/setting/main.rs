//! The setter's queries, on random small puzzles, against their whole solution sets.

mod blanks;
mod candidates;
mod clashes;
#[path = "../common/mod.rs"]
mod common;
mod minimal;

use clausoku::{Answer, Compare, Compiled, Mention, Options, Strategy};
use fastrand::Rng;
use itertools::Itertools;

const STRATEGIES: [&str; 3] = ["auto", "cp", "batsat"];

/// Lines of a case file. Each of the `members` is a clue labelled by its place, or one given.
#[derive(Clone, Debug)]
struct Sample {
    declarations: &'static str,
    members: Vec<String>,
}

impl Sample {
    fn random(rng: &mut Rng, clues: usize) -> Self {
        let declarations = *rng
            .choice(&[
                "",
                "",
                "unknown K: cell -> boolean\nvalue c = if c = r1c1 and K(c) then D(c) / 2 else D(c)",
            ])
            .unwrap();
        let mut cells =
            (1..=2).cartesian_product(1..=3).map(|(row, column)| format!("r{row}c{column}")).collect_vec();
        let mut members = Vec::new();
        if !declarations.is_empty() {
            members.push("m0: rule forall c in C: K(c) implies c = r1c1".into());
        }
        while members.len() < clues {
            rng.shuffle(&mut cells);
            let [a, b, c] = [0, 1, 2].map(|place| &cells[place]);
            let clue = match rng.u8(..8) {
                0 => format!("unique {a}-{b}-{c} on D"),
                1 => format!("cage {a}-{b} total {} on V", rng.u8(3..=5)),
                2 => format!("thermo {a}-{b} on D"),
                3 => format!("not palindrome {a}-{b} on D"),
                4 => format!("rule exists n in [1, 2]: D({a}) = D({b}) + n"),
                5 => format!("rule shaded(r1c1) iff V({a}) > 1"),
                6 => format!("rule shaded(r1c2) or D({a}) = D({b})"),
                _ => format!("rule D({a}) + D({b}) != V({c}) + 1"),
            };
            members.push(format!("m{}: {clue}", members.len()));
        }
        members.extend(cells[..rng.usize(..3)].iter().map(|cell| format!("givens {cell}={}", rng.u8(1..=3))));
        Self { declarations, members }
    }

    fn text(&self) -> String {
        common::case(2, 3, &[1, 2, 3], &format!("{}\n{}", self.declarations, self.members.join("\n")))
    }

    fn solutions(&self) -> Vec<Answer> {
        common::solutions(&self.text(), Compare::Answer)
    }

    fn keeping(&self, keeps: impl Fn(&str) -> bool) -> Self {
        Self { members: self.members.iter().filter(|line| keeps(line)).cloned().collect(), ..*self }
    }
}

/// Whether `line` is one of those mentioned.
fn is_among(line: &str, mentions: &[Mention]) -> bool {
    mentions.iter().any(|mention| {
        line.starts_with(&format!("{}:", mention.label))
            || line.starts_with(&(mention.label.replace("given", "givens") + "="))
    })
}

fn on(strategy: &str) -> Options {
    let mut options = Options::default();
    options.backend = Strategy::by_name(strategy).unwrap();
    options
}

fn compile(text: &str, options: &Options) -> Compiled {
    common::compile_with(text, options).unwrap_or_else(|fault| panic!("{fault}\n{text}"))
}

/// Seeded samples, each with the options of one strategy after another.
fn samples(count: u64, clues: std::ops::Range<usize>) -> impl Iterator<Item = (Sample, Options)> {
    (0..count).zip(STRATEGIES.into_iter().cycle()).map(move |(seed, strategy)| {
        let mut rng = Rng::with_seed(seed);
        let clues = rng.usize(clues.clone());
        (Sample::random(&mut rng, clues), on(strategy))
    })
}
