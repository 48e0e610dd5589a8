//! The command line's grammar.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::parser::ValueSource;
use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
use itertools::Itertools;

use crate::logic::{Methods, Rating, View};
use crate::patterns::Generator;
use crate::request::{CubeChoice, Stage};
use crate::{Compare, Encodings, Format, Language, Rewrite, Symmetry, UnknownEncoding};

macro_rules! example {
    ($arguments:literal) => {
        concat!("Example:\n  clausoku ", $arguments)
    };
}

/// Proves variant Sudoku unique, by compiling its rules to SAT.
#[derive(Parser)]
#[command(
    version,
    after_help = "An INPUT is a file, a folder, a pasted puzzle, or - for standard input.\n\n\
        Exit status: 0 done; 1 the answer is no; 2 bad input or usage; 3 out of time; \
        4 a certificate of another encoder; 130 interrupted."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub flags: Flags,
    /// The shared flags that were written, as in `--json`.
    #[arg(skip)]
    pub given_flags: Vec<String>,
}

impl Arguments {
    /// A shared flag may stand before the command or after it. They are parsed
    /// together, since clap would drop the earlier ones of a flag that stands on both sides.
    pub fn read(mut words: Vec<OsString>) -> Self {
        let grammar = Self::command();
        let is_command = |&index: &usize| {
            grammar.find_subcommand(&words[index]).is_some()
                && (index == 1 || Self::try_parse_from(words[..index].iter().chain([&"man".into()])).is_ok())
        };
        if let Some(index) = (1..words.len()).find(is_command) {
            words[1..=index].rotate_right(1);
        }
        let matches = Self::command().get_matches_from(words);
        let is_given =
            |flag: &&Arg| matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
        let given = grammar.get_arguments().filter(is_given).filter_map(Arg::get_long);
        let given_flags = given.map(|name| format!("--{name}")).collect();
        Self { given_flags, ..Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()) }
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Find a solution
    #[command(after_help = example!("solve puzzle.rules"))]
    Solve(Inputs),
    /// Prove that there is exactly one solution, or show two
    #[command(after_help = example!("unique puzzle.rules --proof certificate"))]
    Unique {
        #[command(flatten)]
        inputs: Inputs,
        /// Write a certificate to this folder, if there is one solution or none
        #[arg(long, value_name = "DIR")]
        proof: Option<PathBuf>,
        /// Let the certificate's formula rest on presolve and implied constraints
        #[arg(long, requires = "proof")]
        trust_presolve: bool,
        /// Replace files in the folder that are not a certificate's
        #[arg(long, requires = "proof")]
        force: bool,
        /// Look only in cube K of the N that `export --cubes N` writes
        #[arg(long, value_name = "K/N", value_parser = cube, conflicts_with_all = ["proof", "trust_presolve", "force"])]
        cube: Option<CubeChoice>,
    },
    /// Check a certificate against its puzzle, without a solver
    #[command(after_help = example!("verify puzzle.rules certificate"))]
    Verify {
        /// The puzzle
        input: String,
        /// The folder that `unique --proof` wrote
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Show the digits, shades and values that each cell takes in some solution
    #[command(after_help = example!("candidates puzzle.rules --counts"))]
    Candidates {
        #[command(flatten)]
        inputs: Inputs,
        /// Count the solutions for each, and list the givens that would leave just one
        #[arg(long)]
        counts: bool,
        /// Stop each count here
        #[arg(long, value_name = "N", requires = "counts", default_value_t = 10, value_parser = clap::value_parser!(u64).range(2..))]
        cap: u64,
    },
    /// Name a minimal set of clues and givens that clash
    #[command(after_help = example!("conflict broken.rules"))]
    Conflict(Inputs),
    /// Name the clues and givens that a unique puzzle can do without
    #[command(alias = "minimize")]
    #[command(mut_arg("output", |output| output.help("Write a minimal puzzle to this file, as a case file")))]
    #[command(after_help = example!("minimise puzzle.rules -o minimal.rules"))]
    Minimise {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        to: Destination,
    },
    /// Add givens to a set of rules until it is unique and minimal, or sample minimal classics
    #[command(after_help = example!("generate --from draft.rules -o new.rules"))]
    Generate {
        /// The rules, and any givens to keep
        #[arg(long, value_name = "INPUT", required_unless_present = "method", conflicts_with_all = ["method", "count", "size"])]
        from: Option<String>,
        /// Sample classics with this generator instead, one a line
        #[arg(long, value_parser = named(Generator::NAMED), conflicts_with_all = ["symmetry", "output", "force"])]
        method: Option<Generator>,
        /// How many to sample
        #[arg(long, value_name = "N", default_value_t = 1)]
        count: u64,
        /// The side of their grid
        #[arg(long, value_name = "N", default_value_t = 9)]
        size: usize,
        /// What the pattern of the givens is unchanged by
        #[arg(long, default_value = "none", value_parser = named(Symmetry::NAMED))]
        symmetry: Symmetry,
        #[command(flatten)]
        to: Destination,
    },
    /// Count the solutions
    #[command(after_help = example!("count draft.rules --limit 1000"))]
    Count {
        #[command(flatten)]
        inputs: Inputs,
        /// Stop after this many
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
        limit: Option<u64>,
        /// Estimate a count that is too large to finish, with a 95% interval
        #[arg(long, conflicts_with_all = ["limit", "cube"])]
        estimate: bool,
        /// Count only in cube K of the N that `export --cubes N` writes
        #[arg(long, value_name = "K/N", value_parser = cube)]
        cube: Option<CubeChoice>,
    },
    /// Solve by pure logic, simplest step first
    #[command(after_help = example!("explain puzzle.rules --hint"))]
    Explain(Explain),
    /// Rate by whips, braids, trial and error or backdoors
    #[command(after_help = example!("rate classics.txt --ratings w,b"))]
    Rate {
        #[command(flatten)]
        inputs: Inputs,
        /// Which ratings, between commas [default: w,b, or b where a clue is more than a relation between two digits]
        #[arg(long, value_delimiter = ',', value_parser = named(Rating::NAMED))]
        ratings: Vec<Rating>,
        /// Weigh the summary so that a controlled-bias sample stands for all minimal puzzles
        #[arg(long)]
        unbias: bool,
    },
    /// Find what follows from base and link sets, or find such sets; by default, those of rank 0
    #[command(after_help = example!("sets classic.txt --prove 'r1c1<>2'"))]
    Sets {
        /// The puzzle, or a grid of candidates
        input: String,
        /// The sets with exactly one true member, as in 'r2(12) n1(28)'
        #[arg(long, value_name = "SETS")]
        base: Option<String>,
        /// The sets with at most one, or `all`
        #[arg(long, value_name = "SETS", requires = "base", default_value = "", hide_default_value = true)]
        links: String,
        /// Find a minimal group of sets for a statement such as 'r1c3<>7'
        #[arg(long, value_name = "STATEMENT", conflicts_with_all = ["base", "links"])]
        prove: Option<String>,
    },
    /// Say which patterns a full grid has
    #[command(after_help = example!("patterns grid.txt"))]
    Patterns(Inputs),
    /// List the moves that apply to a full grid and what they do to its patterns, or apply some
    #[command(after_help = example!("transform grid.txt --apply row:1,2"))]
    Transform {
        /// The grid
        input: String,
        /// A move as it is listed, such as row:1,2; may be repeated
        #[arg(long, value_name = "MOVE")]
        apply: Vec<String>,
    },
    /// Name each clue that a finished answer breaks, or each wrong entry of an unfinished one
    #[command(after_help = example!("check puzzle.rules answer.txt"))]
    Check {
        /// The puzzle
        input: String,
        /// A file that holds the answer, its digits pasted, or -; by default, the puzzle's stored solution
        #[arg(allow_hyphen_values = true)]
        answer: Option<String>,
    },
    /// Write the puzzle as an editable case file, as JSON, as a link to play in SudokuPad, or for another solver
    #[command(after_help = example!("convert puzzle.rules --to sudokupad"))]
    Convert {
        /// The puzzle
        input: String,
        /// The format to write
        #[arg(long = "to", value_name = "FORMAT", value_parser = written_format())]
        written: Format,
        #[command(flatten)]
        to: Destination,
    },
    /// Draw the puzzle as SVG
    #[command(after_help = example!("render puzzle.rules --solution -o solution.svg"))]
    Render(Render),
    /// Open a workbench for setting puzzles in the browser
    #[command(after_help = example!("serve --port 9000"))]
    Serve {
        /// Listen on this port of the loopback address; 0 takes any that is free [default: 8981, or 4545 with --fpuzzles]
        #[arg(long, value_name = "N")]
        port: Option<u16>,
        /// Be the solver behind f-puzzles instead, for its SudokuSolver userscript
        #[arg(long)]
        fpuzzles: bool,
        /// Print the address, and do not open a browser
        #[arg(long)]
        no_open: bool,
    },
    /// Write the puzzle as DIMACS CNF or as FlatZinc, with a map of its variables
    #[command(after_help = example!("export puzzle.rules -o puzzle.cnf"))]
    Export {
        /// The puzzle
        input: String,
        /// Write iCNF, with this many disjoint cubes that have every solution between them
        #[arg(long, value_name = "N")]
        cubes: Option<usize>,
        /// The language to write
        #[arg(long = "to", default_value = "dimacs", value_parser = named([("dimacs", Language::Dimacs), ("flatzinc", Language::Flatzinc)]))]
        language: Language,
        /// Forbid one solution, so that the formula is unsatisfiable just if the puzzle is unique
        #[arg(long)]
        uniqueness: bool,
        /// Narrow the puzzle by propagation first, as is done for a SAT backend
        #[arg(long)]
        presolved: bool,
        #[command(flatten)]
        to: Destination,
    },
    /// Turn another solver's model of an exported file back into a grid
    #[command(after_help = example!("decode puzzle.rules model.txt"))]
    Decode {
        /// The puzzle
        input: String,
        /// A file that holds what the solver printed, or -
        model: String,
    },
    /// Show the variables, clauses and literals that each kind of rule takes
    #[command(after_help = example!("stats puzzle.rules"))]
    Stats {
        #[command(flatten)]
        inputs: Inputs,
        /// Show the size and the solve time of each alternative encoding instead
        #[arg(long)]
        compare_encodings: bool,
    },
    /// List the kinds of rule, or describe one with an example
    #[command(after_help = example!("rules thermo"))]
    Rules {
        /// The kind to describe
        kind: Option<String>,
    },
    /// Print a script that completes these commands in a shell
    #[command(after_help = example!("completions bash > clausoku.bash"))]
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Print the man page
    #[command(after_help = example!("man > clausoku.1"))]
    Man,
}

impl Command {
    pub fn stage(&self) -> Stage {
        if let Self::Explain(Explain { stage: Some(stage), .. }) = self { *stage } else { Stage::Result }
    }

    /// The inputs that hold its puzzles, and whether it takes more than one puzzle.
    pub fn inputs(&self) -> (&[String], bool) {
        match self {
            Self::Unique { inputs, proof: file, .. }
            | Self::Minimise { inputs, to: Destination { output: file, .. } } => {
                (&inputs.names, file.is_none())
            }
            Self::Solve(inputs)
            | Self::Conflict(inputs)
            | Self::Patterns(inputs)
            | Self::Candidates { inputs, .. }
            | Self::Explain(Explain { inputs, .. })
            | Self::Rate { inputs, .. }
            | Self::Stats { inputs, .. }
            | Self::Count { inputs, .. } => (&inputs.names, true),
            Self::Check { input, .. }
            | Self::Verify { input, .. }
            | Self::Sets { input, .. }
            | Self::Generate { from: Some(input), .. }
            | Self::Transform { input, .. }
            | Self::Convert { input, .. }
            | Self::Export { input, .. }
            | Self::Render(Render { input, .. })
            | Self::Decode { input, .. } => (std::slice::from_ref(input), false),
            Self::Rules { .. }
            | Self::Generate { from: None, .. }
            | Self::Serve { .. }
            | Self::Completions { .. }
            | Self::Man => (&[], false),
        }
    }
}

const ABOUT_STEPS: [&str; 5] = ["rules", "max_length", "fog", "state", "known"];

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Show the next step alone
    #[arg(long, group = "instead")]
    pub hint: bool,
    /// Show no more of the hint than where to look, or why
    #[arg(long, requires = "hint", value_parser = named([("where", Stage::Where), ("why", Stage::Why), ("result", Stage::Result)]))]
    pub stage: Option<Stage>,
    /// Start from your own digits or pencil marks: a file with a grid, the grid pasted, or -
    #[arg(long, value_name = "GRID", allow_hyphen_values = true)]
    pub state: Option<String>,
    /// Start from these findings too, as in 'r1c1=5 r1c2<>3'; may be repeated
    #[arg(long, value_name = "FACTS")]
    pub known: Vec<String>,
    /// List every step of the named patterns that can be taken now
    #[arg(long, group = "instead")]
    pub all: bool,
    /// List the strong and weak links
    #[arg(long, group = "instead", conflicts_with_all = ABOUT_STEPS)]
    pub links: bool,
    /// Show where each digit can go in each row, column or box
    #[arg(long, group = "instead", conflicts_with_all = ABOUT_STEPS, value_parser = named([("rn", View::Rn), ("cn", View::Cn), ("bn", View::Bn)]))]
    pub view: Option<View>,
    /// The families of steps to use, in order, between commas
    #[arg(long, value_name = "FAMILIES")]
    pub rules: Option<Methods>,
    /// The most sets in a chain, a whip or a braid
    #[arg(long, value_name = "N")]
    pub max_length: Option<usize>,
    /// Use only the givens and clues that the puzzle's fog leaves lit
    #[arg(long)]
    pub fog: bool,
}

#[derive(Args)]
pub struct Render {
    /// The puzzle
    pub input: String,
    #[command(flatten)]
    pub to: Destination,
    /// Add a solution
    #[arg(long, group = "showing")]
    pub solution: bool,
    /// Add the digits that each cell takes in some solution
    #[arg(long, group = "showing")]
    pub candidates: bool,
    /// Draw two solutions with their differences marked, or the only one
    #[arg(long, group = "showing")]
    pub differences: bool,
    /// Mark a minimal set of clues and givens that clash
    #[arg(long, group = "showing")]
    pub conflict: bool,
    /// Draw this step of the path that `explain` prints, with its links
    #[arg(long, group = "showing", value_name = "N")]
    pub step: Option<NonZeroUsize>,
}

impl Render {
    /// Whether the picture shows more than the clues.
    pub fn solves(&self) -> bool {
        self.solution || self.candidates || self.differences || self.conflict || self.step.is_some()
    }
}

#[derive(Args)]
pub struct Destination {
    /// Write to this file, whole or not at all, rather than to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace that file, whatever it holds
    #[arg(long, requires = "output")]
    pub force: bool,
}

#[derive(Args)]
pub struct Inputs {
    /// Files, folders, pasted puzzles, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    pub names: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Flags {
    /// Print one line of JSON for each puzzle
    #[arg(long, global = true)]
    pub json: bool,
    /// What makes solutions different: answer (the default), digits, exact, or names such as D,H
    #[arg(long, global = true, value_name = "WHAT")]
    pub compare: Option<Compare>,
    /// auto, cp, cadical, batsat, varisat, splr, or the command of any DIMACS solver
    #[arg(long, global = true, value_name = "SOLVER")]
    pub backend: Option<String>,
    /// Give a SAT solver, the default one unless --backend names another, the whole puzzle, without narrowing it first
    #[arg(long, global = true)]
    pub no_presolve: bool,
    #[arg(long, global = true, value_name = "FAMILY=NAME", value_parser = encoding, help = encoding_help())]
    pub encoding: Vec<String>,
    /// Compile without these rewrites, to compare the clauses or the time
    #[arg(long, global = true, value_name = "NAME", value_delimiter = ',', value_parser = rewrite())]
    pub no_rewrite: Vec<Rewrite>,
    /// Give up on a puzzle after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Read the input as rules, json, fpuzzles, sudokumaker, sudokupad, iss, classic or classic-0, -1 or -a, without detection
    #[arg(long, global = true)]
    pub format: Option<Format>,
    /// Go on without rules that cannot be read, such as scripts, and warn of each
    #[arg(long, global = true)]
    pub ignore_unknown: bool,
    /// A folder of your own kinds of rule; may be repeated
    #[arg(long, global = true, value_name = "DIR")]
    pub library: Vec<PathBuf>,
    /// Search integers that their formula does not bound, and letters, within ±N
    #[arg(long, global = true, value_name = "N")]
    pub integer_bound: Option<u32>,
    /// Use this many threads; by default, one for each core
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Vary the solver's choices
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
}

fn written_format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(
        [Format::Rules, Format::Json, Format::Sudokupad, Format::Fpuzzles, Format::Iss].map(Format::name),
    )
    .try_map(|name| name.parse::<Format>())
}

fn named<T: Copy + Send + Sync + 'static, const N: usize>(
    all: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let value = move |chosen: String| {
        all.iter().find(|(name, _)| *name == chosen).map(|&(_, value)| value).ok_or("unknown")
    };
    PossibleValuesParser::new(all.map(|(name, _)| name)).try_map(value)
}

fn cube(text: &str) -> Result<CubeChoice, &'static str> {
    let read = |(number, count): (&str, &str)| {
        Some(CubeChoice { number: number.parse().ok()?, count: count.parse().ok()? })
    };
    text.split_once('/').and_then(read).ok_or("expected a cube and their number, such as 3/64")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected seconds, such as 10 or 0.5")
}

/// Checks one `FAMILY=NAME`.
fn encoding(text: &str) -> Result<String, UnknownEncoding> {
    Encodings::default().set(text).map(|()| text.into())
}

fn rewrite() -> impl TypedValueParser<Value = Rewrite> {
    PossibleValuesParser::new(Rewrite::ALL.map(Rewrite::name)).try_map(|name| {
        Rewrite::ALL.into_iter().find(|rewrite| rewrite.name() == name).ok_or("no such rewrite")
    })
}

/// The help for `--encoding`, which lists the alternatives.
fn encoding_help() -> String {
    let families = Encodings::default().chosen().map(|(family, default)| {
        let others = Encodings::alternatives().filter(|&(other, name)| other == family && name != default);
        format!("  {family}: {default} (default), {}", others.map(|(_, name)| name).join(", "))
    });
    format!("How to write a family of constraints as clauses; may be repeated\n{}", families.format("\n"))
}
