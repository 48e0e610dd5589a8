//! Judges the compiler by the evaluator: on small boards, the solutions of a compiled puzzle must be
//! just the answers that the evaluator accepts when every answer is tried.
//!
//! `CLAUSOKU_FORMULAS` sets how many random formulas each test runs, `CLAUSOKU_CLUES` how many random clues
//! of each kind, `CLAUSOKU_PUZZLES` how many whole puzzles, and `CLAUSOKU_SEED` the first seed of all.

mod arguments;
mod counts;
mod coverage;
mod declarations;
mod engines;
mod formulas;
mod generator;
mod judge;
mod kinds;
mod letters;
mod meanings;
mod memory;
mod puzzles;
mod regressions;
mod rewrites;
mod routes;
mod withheld;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a setting is a whole number"))
}
