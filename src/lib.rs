//! A compiler from variant-Sudoku rules to CNF.
//!
//! A [`Puzzle`] is read from text or made by a [`PuzzleBuilder`]. [`Compiled::new`] checks its clues
//! and turns them into constraints, as the [`Options`] say, and the methods of [`Compiled`] answer
//! questions about it. Every step takes a [`Deadline`], and every solution is checked against the rules.
//!
//! The default feature `cli` is the command and its server. A library does without it:
//! `default-features = false, features = ["cadical"]`.
//!
//! # Prove a puzzle unique
//!
//! [`Puzzle::parse`] reads one puzzle in any [`Format`], and [`read_puzzles`] a collection.
//!
//! ```
//! use std::time::Duration;
//!
//! use clausoku::{Compiled, Deadline, Options, Puzzle, Verdict, render};
//!
//! let path = "fixtures/killer.rules.md";
//! let puzzle = Puzzle::parse(path, &std::fs::read_to_string(path)?)?;
//! let deadline = Deadline::after(Duration::from_secs(60));
//! let compiled = Compiled::new(&puzzle, &Options::default(), &deadline)?;
//! // A warning may mean that a rule was not read, so it belongs beside the verdict.
//! compiled.warnings().iter().for_each(|warning| eprintln!("{warning}"));
//!
//! let outcome = compiled.unique(&deadline)?;
//! assert_eq!(outcome.verdict, Verdict::Unique);
//! println!("{}", render::grid(&puzzle, &outcome.solutions[0], &Default::default()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Build a puzzle in code
//!
//! [`Cell::new`] counts from zero, and names such as `r1c1` from one.
//!
//! ```
//! use clausoku::{Cell, Compiled, Deadline, Options, PuzzleBuilder, Verdict};
//!
//! let top_row = [0, 1, 2, 3].map(|column| Cell::new(0, column));
//! let puzzle = PuzzleBuilder::sudoku(4)
//!     .title("Small start")
//!     .givens([(Cell::new(3, 3), 1)])
//!     .clue("thermo", &top_row, &[])
//!     .clue("cage", &[Cell::new(1, 0), Cell::new(2, 0)], &[("total", 5.into())])
//!     .formula("D(r3c3) > D(r3c4)")
//!     .build()?;
//!
//! let deadline = Deadline::never();
//! let outcome = Compiled::new(&puzzle, &Options::default(), &deadline)?.unique(&deadline)?;
//! assert_eq!(outcome.verdict, Verdict::Unique);
//! assert_eq!(top_row.map(|cell| outcome.solutions[0].digits[&cell]), [1, 2, 3, 4]);
//!
//! let fault = PuzzleBuilder::sudoku(4).givens([(Cell::new(4, 0), 1)]).build().unwrap_err();
//! assert_eq!(fault.message(), "r5c1 is not on the board");
//! # Ok::<(), clausoku::Error>(())
//! ```
//!
//! # Ask by request
//!
//! A front end makes one call for everything: a [`Session`](request::Session) turns a
//! [`Request`](request::Request) into a [`Response`](request::Response). Both have a form in JSON.
//!
//! ```
//! use clausoku::request::Session;
//! use clausoku::{Deadline, Options};
//!
//! let request = r#"{"puzzle": {"text": "sudoku 4x4"}, "query": {"type": "count"}, "timeout": 60}"#;
//! let response = Session::new(Options::default()).respond(&serde_json::from_str(request)?, &Deadline::never());
//! assert_eq!(serde_json::to_value(response)?["count"], 288);
//! # Ok::<(), serde_json::Error>(())
//! ```
//!
//! # Choose a backend
//!
//! The [`Strategy`] changes the time that a query takes, and never a verdict or a count.
//! [`backend::by_name`] also takes the command line of any DIMACS solver.
//!
//! ```
//! use clausoku::{Compiled, Count, Deadline, Options, PuzzleBuilder, Strategy, backend};
//!
//! let (puzzle, deadline) = (PuzzleBuilder::sudoku(4).build()?, Deadline::never());
//! for strategy in [Strategy::default(), Strategy::Native, Strategy::Sat(backend::by_name("batsat")?)] {
//!     let mut options = Options::default();
//!     options.backend = strategy;
//!     let count = Compiled::new(&puzzle, &options, &deadline)?.count(None, &deadline)?;
//!     assert_eq!(count, Count::Exact(288));
//! }
//! # Ok::<(), clausoku::Error>(())
//! ```
//!
//! # Add a backend
//!
//! Implement [`backend::Backend`] and [`backend::Solver`]. This one backtracks, and learns nothing.
//!
//! ```
//! use std::collections::HashSet;
//! use std::sync::Arc;
//!
//! use clausoku::backend::{Backend, BackendError, Lit, Outcome, Setup, Solver};
//! use clausoku::{Compiled, Count, Deadline, Options, PuzzleBuilder, Strategy};
//!
//! #[derive(Debug)]
//! struct Backtracking;
//!
//! impl Backend for Backtracking {
//!     fn name(&self) -> &str {
//!         "backtracking"
//!     }
//!
//!     fn start(&self, _: &Setup) -> Result<Box<dyn Solver>, BackendError> {
//!         Ok(Box::new(Clauses(Vec::new())))
//!     }
//! }
//!
//! struct Clauses(Vec<Vec<Lit>>);
//!
//! impl Solver for Clauses {
//!     fn add_clause(&mut self, clause: &[Lit]) {
//!         self.0.push(clause.to_vec());
//!     }
//!
//!     fn solve(&mut self, assumptions: &[Lit], deadline: &Deadline) -> Result<Outcome, BackendError> {
//!         let clauses = || self.0.iter().map(Vec::as_slice).chain(assumptions.chunks(1));
//!         // Each branch is the literals that it has made true.
//!         let mut branches = vec![HashSet::new()];
//!         while let Some(chosen) = branches.pop() {
//!             if deadline.expired() {
//!                 return Ok(Outcome::Interrupted);
//!             }
//!             let shortest = clauses()
//!                 .filter(|clause| !clause.iter().any(|lit| chosen.contains(lit)))
//!                 .map(|clause| Vec::from_iter(clause.iter().filter(|&&lit| !chosen.contains(&!lit))))
//!                 .min_by_key(Vec::len);
//!             match shortest.as_deref() {
//!                 Some([]) => {}
//!                 Some(&[&unit]) => branches.push(&chosen | &[unit].into()),
//!                 Some(&[&lit, ..]) => branches.extend([!lit, lit].map(|lit| &chosen | &[lit].into())),
//!                 None => {
//!                     let last = chosen.iter().map(|lit| lit.vidx32()).max().unwrap_or(0);
//!                     let values = (0..=last).map(|variable| chosen.contains(&Lit::positive(variable)));
//!                     return Ok(Outcome::Satisfiable(values.collect()));
//!                 }
//!             }
//!         }
//!         Ok(Outcome::Unsatisfiable)
//!     }
//! }
//!
//! let mut options = Options::default();
//! options.backend = Strategy::Sat(Arc::new(Backtracking));
//! let (latin_square, deadline) = (PuzzleBuilder::sudoku(3).build()?, Deadline::never());
//! let count = Compiled::new(&latin_square, &options, &deadline)?.count(None, &deadline)?;
//! assert_eq!(count, Count::Exact(12));
//! # Ok::<(), clausoku::Error>(())
//! ```

#![warn(missing_docs)]

mod builder;
mod certificate;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod cnf;
mod compile;
mod explain;
#[cfg(not(target_family = "wasm"))]
pub mod files;
pub mod patterns;
mod playable;
mod puzzle;
pub mod render;
pub mod request;
mod seal;
#[cfg(feature = "cli")]
mod serve;
mod setting;
mod verdicts;

pub use builder::PuzzleBuilder;
pub use certificate::{Certificate, Claim, Finding, Trust, Verification};
pub use clausoku_base::{Clock, Deadline, Expired, printable};
pub use clausoku_compiler::{Rewrite, Rewrites};
pub use clausoku_encodings::cnf::{Encodings, UnknownEncoding};
pub use clausoku_engine::{Strategy, backend};
pub use clausoku_formats::{LARGEST_INPUT, detect_format, read_answer};
pub use clausoku_language::puzzle::{
    Answer, Board, Candidates, Cell, Expression, Format, Mention, Number, Value, Witness,
};
pub use clausoku_language::rules::{Catalogue, KindReference};
pub use clausoku_language::source::{Diagnostic, Location};
pub use cnf::{Cube, EncodingCost, Export, KindSize, Language};
pub use compile::{Compare, Compiled, Error, Options, warnings};
pub use puzzle::{Puzzle, answer_to_json, read_puzzles, stream_puzzles};
pub use setting::{Fillings, Redundancy, Symmetry, fill_blanks};
pub use verdicts::{Check, Count, Estimate, Stored, Uniqueness, Verdict, check};

/// Explains and rates a puzzle by pure logic, with no guess and no appeal to uniqueness.
pub mod logic {
    pub use clausoku_language::puzzle::{Fact, Facts, Hint, Reason, Step, UnknownFact};
    pub use clausoku_logic::{Family, Rating, View};

    pub use crate::explain::{
        Ending, Explainer, Hardest, Links, Method, Methods, Rated, SetReport, StrongLink, Study, Triplets,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../docs/reference/library.md")]
struct Manual;
