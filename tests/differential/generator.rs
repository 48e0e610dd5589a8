//! Writes random well-typed formulas from `grammar.txt`, and finds simpler ones.
//!
//! Another thing for formulas to read is one more leaf of its sort in the grammar.

use std::sync::LazyLock;

use fastrand::Rng;
use itertools::Itertools;

/// How much likelier a leaf is when it uses a name that was just bound.
const BOUND_NAME_BIAS: u32 = 5;

#[rustfmt::skip]
const ASCII: &[(char, &str)] = &[
    ('∀', "forall "), ('∃', "exists "), ('λ', "lambda "), ('Σ', "sum"), ('Π', "product"), ('∅', "empty"),
    ('↔', "iff"), ('→', "implies"), ('∨', "or"), ('∧', "and"), ('¬', "not "), ('≠', "!="), ('≤', "<="),
    ('≥', ">="), ('∈', " in "), ('∉', "notin"), ('⊆', " subset "), ('∪', "union"), ('∩', "intersect"),
    ('−', "-"), ('×', "*"), ('⟨', "list("), ('⟩', ")"), ('⌊', "floor("), ('⌋', ")"), ('𝔄', "Digits"),
    ('ℤ', "Integers"),
];

struct Production {
    sort: char,
    weight: u32,
    text: &'static str,
    holes: Vec<char>,
    words: Vec<&'static str>,
}

static GRAMMAR: LazyLock<Vec<Production>> = LazyLock::new(|| {
    let production = |line: &'static str| {
        let (sort, weight, text) = line.splitn(3, ' ').collect_tuple()?;
        Some(Production {
            sort: sort.parse().ok()?,
            weight: weight.parse().ok()?,
            text,
            holes: text.split('$').skip(1).filter_map(|rest| rest.chars().next()).collect(),
            words: words(text).collect(),
        })
    };
    let lines = include_str!("grammar.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| production(line).expect(line)).collect()
});

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|sign: char| !sign.is_ascii_alphanumeric() && sign != '$').filter(|word| !word.is_empty())
}

pub(super) fn in_ascii(formula: &str) -> String {
    ASCII.iter().fold(formula.into(), |text, &(sign, spelling)| text.replace(sign, spelling))
}

#[derive(Clone)]
pub(super) struct Formula {
    production: &'static Production,
    parts: Vec<Formula>,
}

pub(super) struct Generator<'a> {
    pub rng: &'a mut Rng,
    /// Words that formulas must do without.
    pub banned: &'a [&'a str],
}

impl Generator<'_> {
    /// About `size` productions that are not leaves.
    pub fn formula(&mut self, sort: char, size: usize, bound: &[&str]) -> Formula {
        let weight = |production: &Production| match production.holes.is_empty() {
            is_leaf if is_leaf != (size == 0) => 0,
            _ if production.words.iter().any(|word| self.banned.contains(word)) => 0,
            true if production.words.iter().any(|word| bound.contains(word)) => {
                production.weight * BOUND_NAME_BIAS
            }
            _ => production.weight,
        };
        let options = GRAMMAR
            .iter()
            .filter(|production| production.sort == sort)
            .map(|production| (production, weight(production)))
            .collect_vec();
        let mut ticket = self.rng.u32(..options.iter().map(|option| option.1).sum::<u32>());
        let is_drawn = |option: &(_, u32)| ticket.checked_sub(option.1).map(|rest| ticket = rest).is_none();
        let production = options.into_iter().find(is_drawn).expect("the ticket is below the total").0;
        let mut sizes = vec![0; production.holes.len()];
        for _ in 1..size {
            sizes[self.rng.usize(..production.holes.len())] += 1;
        }
        let names = production.words.iter().filter(|word| word.len() == 1 && !["C", "D"].contains(word));
        let bound = names.chain(bound).copied().collect_vec();
        let parts = production.holes.iter().zip(sizes).map(|(&sort, size)| self.formula(sort, size, &bound));
        Formula { production, parts: parts.collect() }
    }
}

impl Formula {
    pub fn text(&self) -> String {
        let mut pieces = self.production.text.split('$');
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces
            .zip(&self.parts)
            .fold(start, |text, (piece, part)| format!("{text}({}){}", part.text(), &piece[1..]))
    }

    /// Each formula that comes of replacing one part by a leaf or by a part of its own.
    pub fn simplifications(&self) -> Vec<Self> {
        let leaves = GRAMMAR.iter().filter(|production| production.holes.is_empty());
        let mut simpler = leaves.map(|production| Self { production, parts: vec![] }).collect_vec();
        let mut pending = self.parts.iter().collect_vec();
        while let Some(part) = pending.pop() {
            simpler.push(part.clone());
            pending.extend(&part.parts);
        }
        simpler.retain(|tree| {
            tree.production.sort == self.production.sort && tree.text().len() < self.text().len()
        });
        for (place, part) in self.parts.iter().enumerate() {
            simpler.extend(part.simplifications().into_iter().map(|part| {
                let mut whole = self.clone();
                whole.parts[place] = part;
                whole
            }));
        }
        simpler
    }
}
