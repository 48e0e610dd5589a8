//! What a front end can offer to write: the kinds of rule, the words of formulas, and some puzzles to start from.

use clausoku_language::rules::{Catalogue, KindReference, ParameterReference, Word, vocabulary};
use serde::Serialize;

macro_rules! fixtures {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../fixtures/", $name)))),*] };
}

const EXAMPLES: [(&str, &str); 16] = fixtures! {
    "killer.rules.md", "classic.txt", "chains.txt", "pairs.rules.md", "classes.rules.md", "magic.rules.md",
    "shading.rules.md", "modifiers.rules.md", "doubler.rules", "hot-and-cold.rules", "liars.rules",
    "schrodinger.rules", "chaos.rules", "loop.rules", "maze.rules", "samurai.rules"
};

/// All that a front end can offer, to be written as JSON.
#[derive(Debug, Serialize)]
pub struct Listing {
    kinds: Vec<ListedKind>,
    words: Vec<Word>,
    examples: Vec<Example>,
}

#[derive(Debug, Serialize)]
struct ListedKind {
    kind: String,
    aliases: Vec<String>,
    meaning: String,
    parameters: Vec<ParameterReference>,
    sketches: Vec<String>,
    /// One for each sketch.
    titles: Vec<String>,
    outside: bool,
    reference: String,
}

#[derive(Debug, Serialize)]
struct Example {
    name: &'static str,
    text: &'static str,
}

impl Listing {
    /// A kind of the user's that has a fault is left out here, and refused when a clue names it.
    pub fn of(catalogue: &Catalogue) -> Self {
        let kinds = catalogue.names().into_iter().filter_map(|name| catalogue.describe(name).ok());
        let example =
            |(file, text): (&'static str, _)| Example { name: file.split('.').next().unwrap_or(file), text };
        Self {
            kinds: kinds.map(ListedKind::of).collect(),
            words: vocabulary(),
            examples: EXAMPLES.map(example).into(),
        }
    }
}

impl ListedKind {
    fn of(kind: KindReference) -> Self {
        Self {
            kind: kind.name().into(),
            aliases: kind.aliases().map(String::from).collect(),
            meaning: kind.meaning().into(),
            parameters: kind.described_parameters(),
            sketches: kind.sketches(),
            titles: kind.sketch_titles(),
            outside: kind.is_drawn_outside(),
            reference: kind.to_string(),
        }
    }
}
