//! What a front end asks.

use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

use clausoku_language::puzzle::{Cell, Format};
use clausoku_logic::{Rating, View};
use derive_more::{Display, From};
use schemars::JsonSchema;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::certificate::{Certificate, Trust};
use crate::cnf::Export;
use crate::compile::Compare;
use crate::explain::Methods;
use crate::puzzle::Puzzle;
use crate::setting::Symmetry;

/// One query about one puzzle.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The puzzle.
    pub puzzle: Source,
    /// What is asked.
    pub query: Query,
    /// How to read the puzzle's text, without detection.
    #[serde(default)]
    pub format: Option<Format>,
    /// What makes two solutions different, in place of the session's own choice.
    #[serde(default, deserialize_with = "comparison")]
    #[schemars(with = "Option<String>")]
    pub compare: Option<Compare>,
    /// Whether to go on without the rules that cannot be read, and warn of each.
    #[serde(default)]
    pub ignore_unknown: bool,
    /// Whether to draw the result as `svg`, where there is one that can be drawn.
    #[serde(default)]
    pub picture: bool,
    /// The time for it all. JSON has it in seconds.
    #[serde(default, deserialize_with = "seconds")]
    #[schemars(with = "Option<f64>")]
    pub timeout: Option<Duration>,
}

impl Request {
    /// With no picture and no time limit.
    pub fn new(puzzle: Source, query: Query) -> Self {
        Self {
            puzzle,
            query,
            format: None,
            compare: None,
            ignore_unknown: false,
            picture: false,
            timeout: None,
        }
    }
}

/// The puzzle of a request.
#[derive(Clone, Debug, Deserialize, From, JsonSchema)]
#[serde(from = "Text")]
#[schemars(with = "Text")]
pub enum Source {
    /// In any format.
    #[from]
    Text(Text),
    /// One that was read or built already.
    Puzzle(Box<Puzzle>),
}

/// Something that a user wrote.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Text {
    /// What diagnostics call it.
    #[serde(default = "default_name")]
    pub name: String,
    /// As a file would hold it.
    #[serde(deserialize_with = "bytes")]
    #[schemars(with = "String")]
    pub text: Vec<u8>,
}

/// Part `number` of the `count` into which `export` cuts a puzzle.
#[derive(Clone, Copy, Debug, Display, Deserialize, JsonSchema)]
#[display("{number}/{count}")]
#[serde(deny_unknown_fields)]
pub struct CubeChoice {
    /// From 1.
    pub number: usize,
    /// Of all the cubes.
    pub count: usize,
}

/// What can be asked of a puzzle. Each field means what the command's flag of that name does.
// A variant without braces would let serde pass over a field that it does not take.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the command's flags")]
pub enum Query {
    /// Its size, clues and givens. Nothing is compiled.
    Describe {},
    /// The first puzzle of a text as a case file to edit. A case file stays as it is, even with faults.
    Open {},
    /// The same case file as the fragment of a link to the workbench, in `text`.
    Share {},
    /// The case file after one change, as `text`. The rest of it stays as it was typed.
    Edit { edit: Edit },
    /// The puzzle as `text` in another format.
    Convert { to: Format },
    /// Any one solution.
    Solve {},
    /// The verdict, with the solutions that show it.
    Unique { cube: Option<CubeChoice> },
    /// The same, and a certificate if there is one solution or none.
    Certify {
        #[serde(default)]
        trust: Trust,
    },
    /// Whether a certificate holds.
    Verify { certificate: Certificate },
    /// The number of solutions.
    Count { limit: Option<NonZeroU64>, cube: Option<CubeChoice> },
    /// About how many solutions there are.
    Estimate {},
    /// What is wrong with an answer, or else with the stored solution.
    Check { answer: Option<Text> },
    /// What each cell takes in some solution, and with a `cap` in how many.
    Candidates { cap: Option<NonZeroU64> },
    /// A minimal set of clues and givens that clash.
    Conflict {},
    /// What a unique puzzle can do without. With `write`, a minimal puzzle is the `text`.
    Minimise {
        #[serde(default)]
        write: bool,
    },
    /// The puzzle with enough givens to be unique, as `text`.
    Generate {
        #[serde(default)]
        symmetry: Symmetry,
    },
    /// The puzzle as `dimacs`, or as FlatZinc in `text`.
    Export(Export),
    /// The solution in what another solver printed for the export.
    Decode { output: Text },
    /// The size of the export, kind by kind.
    Stats {},
    /// The size and the solve time under each alternative encoding.
    CompareEncodings {},
    /// The steps of a solution by logic.
    Explain {
        #[serde(default, deserialize_with = "methods")]
        #[schemars(with = "Option<String>")]
        rules: Methods,
        max_length: Option<usize>,
        #[serde(default)]
        hint: bool,
        #[serde(default)]
        all: bool,
        #[serde(default)]
        fog: bool,
        /// What the solver has found so far, as steps state it.
        #[serde(default)]
        known: Vec<String>,
        /// The same as an unfinished answer, or as a grid of pencil marks.
        state: Option<Text>,
    },
    /// The next of those steps, or else the mistakes, with a picture that shows no more than the stage does.
    Hint {
        #[serde(default)]
        known: Vec<String>,
        #[serde(default)]
        stage: Stage,
    },
    /// One of those steps in words, counted from 1.
    Step { number: NonZeroUsize },
    /// The strong and the weak links of the first position.
    Links {},
    /// Where each digit can go in each row, column or box.
    View { view: View },
    /// Ratings by logic.
    Rate {
        /// Without any, the usual ones for the puzzle.
        #[serde(default)]
        ratings: Vec<Rating>,
        #[serde(default)]
        unbias: bool,
    },
    /// What follows from some base sets and link sets.
    Sets {
        base: String,
        #[serde(default)]
        links: String,
    },
    /// A minimal group of sets for a statement such as `r1c3<>7`.
    Prove { statement: String },
    /// The groups of sets of rank 0 that eliminate something.
    RankZero {},
    /// The patterns of a full grid.
    Patterns {},
    /// What these moves do to a full grid in turn, or without any what each possible move would do.
    Transform {
        #[serde(default)]
        apply: Vec<String>,
    },
}

/// How much of a hint is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// None of it: only the solver's own digits and marks are drawn, and not checked.
    Board,
    /// Where to look.
    Where,
    /// What to notice there.
    Why,
    /// What follows.
    #[default]
    Result,
}

/// A change to a puzzle. Clues and their numbers are counted from 0, as `describe` lists them.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant says what its fields are")]
pub enum Edit {
    /// Gives each of the cells the digit, or without one takes their givens away.
    Givens { cells: Vec<Cell>, digit: Option<i64> },
    /// Adds the clues that a kind's sketch gives for some groups of cells, if those suit the kind.
    Add { sketch: String, groups: Vec<Vec<Cell>> },
    /// Takes a clue away.
    Remove { clue: usize },
    /// Writes `value` for one of the numbers of a clue.
    Number { clue: usize, field: usize, value: String },
    /// Writes the title in the header.
    Title { title: String },
}

fn default_name() -> String {
    "puzzle".into()
}

fn bytes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    String::deserialize(deserializer).map(Vec::from)
}

fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    Option::deserialize(deserializer)?.map(Duration::try_from_secs_f64).transpose().map_err(D::Error::custom)
}

fn methods<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Methods, D::Error> {
    let names = Option::<String>::deserialize(deserializer)?;
    names.map_or_else(|| Ok(Methods::default()), |names| names.parse().map_err(D::Error::custom))
}

fn comparison<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Compare>, D::Error> {
    let name = Option::<String>::deserialize(deserializer)?;
    name.map(|name| name.parse().map_err(D::Error::custom)).transpose()
}
