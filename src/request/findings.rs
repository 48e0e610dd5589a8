//! The part of a response that depends on the query.
#![expect(missing_docs, reason = "docs/reference/commands.md describes each field")]

use std::collections::BTreeMap;

use clausoku_formats::{NumberField, value_to_json};
use clausoku_language::puzzle::{
    Board, Candidates, Cell, Fact, Hint, Mention, Number, Reason, Settled, Step, Value,
};
use clausoku_logic::Rating;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Json;
use serde_with::skip_serializing_none;

use crate::certificate::Claim;
use crate::cnf::{EncodingCost, KindSize};
use crate::explain::{Ending, Hardest, Links, SetReport};
use crate::setting::Fillings;
use crate::verdicts::{Count, Estimate};

/// In JSON these fields stand beside the others of the response.
#[skip_serializing_none]
#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Findings {
    Described {
        symbols: Vec<i64>,
        clues: Vec<DescribedClue>,
        givens: Vec<Mention>,
        /// How many rules could not be read, and stand in the way of a verdict.
        unread: usize,
    },
    Edited {
        /// The first clue that was added, or the one that was changed.
        clue: Option<usize>,
    },
    Opened {
        /// Whether the text holds other puzzles.
        more: bool,
    },
    /// The puzzle has a `?`, so there are numbers in place of a verdict.
    Blanks {
        blanks: Vec<Fillings>,
    },
    Counted {
        count: u64,
        exact: bool,
        #[serde(skip)]
        ending: Count,
    },
    Estimated(Estimate),
    Finished {
        valid: bool,
        broken: Vec<Mention>,
    },
    Unfinished {
        completable: bool,
        broken: Vec<Mention>,
    },
    Verified(Verified),
    Candidates(Box<CandidateLists>),
    Conflict {
        solvable: bool,
        conflict: Vec<Mention>,
    },
    Redundant {
        redundant: Vec<Mention>,
        dropped: Vec<Mention>,
    },
    Generated {
        givens: usize,
    },
    Sizes {
        clues: usize,
        variables: usize,
        clauses: usize,
        literals: usize,
        kinds: Vec<KindSize>,
    },
    Encodings {
        encodings: Vec<EncodingCost>,
    },
    Explained(Box<Explanation>),
    Step {
        step: String,
        sentence: String,
    },
    /// The explanation ends before the step that was asked for.
    NoStep {
        step: (),
        #[serde(skip)]
        wanted: usize,
        taken: usize,
        solved: bool,
    },
    Links(Links),
    View {
        view: Vec<Vec<String>>,
    },
    Rated(Ratings),
    Sets {
        proved: Option<bool>,
        #[serde(flatten)]
        group: Option<Box<SetReport>>,
    },
    Structures {
        structures: Vec<SetReport>,
    },
    Patterns {
        patterns: Vec<&'static str>,
    },
    Transformed {
        moves: Vec<MoveEffects>,
        digits: Vec<i64>,
        patterns: Vec<&'static str>,
    },
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct DescribedClue {
    #[serde(flatten)]
    pub mention: Mention,
    /// Its `draw` lines count as its own.
    pub last_line: usize,
    pub numbers: Vec<NumberField>,
}

impl From<Count> for Findings {
    fn from(ending: Count) -> Self {
        Self::Counted { count: ending.found(), exact: matches!(ending, Count::Exact(_)), ending }
    }
}

#[skip_serializing_none]
#[derive(Debug, Serialize, JsonSchema)]
pub struct Verified {
    pub claim: Claim,
    pub compare: String,
    pub presolve: bool,
    pub verified: bool,
    /// Why a check failed.
    pub rejected: Option<String>,
    /// The version of the other encoder that made the formula.
    pub encoder: Option<u64>,
}

/// For each place of the board, row by row, a list or `null`.
type ByPlace<T> = Vec<Option<Vec<T>>>;

#[skip_serializing_none]
#[derive(Debug, Serialize, JsonSchema)]
pub struct CandidateLists {
    pub candidates: Option<ByPlace<i64>>,
    pub counts: Option<ByPlace<u64>>,
    pub values: Option<ByPlace<String>>,
    pub value_counts: Option<ByPlace<u64>>,
    pub shading: Option<ByPlace<bool>>,
    pub shading_counts: Option<ByPlace<u64>>,
    pub cap: Option<u64>,
    /// The givens that would each leave one solution, as in `r1c1=5`.
    pub deciding: Option<Vec<String>>,
    /// For each unknown that is compared. A list or a map has one for each of its items.
    pub unknowns: Option<BTreeMap<String, Vec<SettledLists>>>,
    /// The same, by cell.
    #[serde(skip)]
    pub by_cell: Candidates,
}

/// The members of a set, the steps of a route, the pairs of neighbours that a partition parts, or else values.
#[derive(Debug, Serialize, JsonSchema)]
pub struct SettledLists {
    /// Those that every solution has.
    pub surely: Vec<Json>,
    /// Those that only some have.
    pub perhaps: Vec<Json>,
}

impl CandidateLists {
    pub(super) fn new(by_cell: Candidates, board: &Board) -> Self {
        fn lists<T, U>(
            board: &Board,
            cells: &BTreeMap<Cell, Vec<(T, u64)>>,
            write: fn(&T) -> U,
            cap: Option<u64>,
        ) -> (Option<ByPlace<U>>, Option<ByPlace<u64>>) {
            let counts = |_| board.by_place(cells, |taken| taken.iter().map(|&(_, count)| count).collect());
            (
                board.by_place(cells, |taken| taken.iter().map(|(value, _)| write(value)).collect()),
                cap.and_then(counts),
            )
        }
        let cap = Some(by_cell.cap).filter(|&cap| cap > 1);
        let (candidates, counts) = lists(board, &by_cell.digits, i64::clone, cap);
        let (values, value_counts) = lists(board, &by_cell.values, Number::to_string, cap);
        let (shading, shading_counts) = lists(board, &by_cell.shading, bool::clone, cap);
        let deciding =
            cap.map(|_| by_cell.deciding().map(|(cell, digit)| format!("{cell}={digit}")).collect());
        let json = |values: &[Value]| values.iter().map(value_to_json).collect();
        let settled = |Settled { surely, perhaps }: &Settled| SettledLists {
            surely: json(surely),
            perhaps: json(perhaps),
        };
        let unknowns =
            by_cell.unknowns.iter().map(|(name, items)| (name.clone(), items.iter().map(settled).collect()));
        let unknowns = (unknowns.len() > 0).then(|| unknowns.collect());
        Self {
            candidates,
            counts,
            values,
            value_counts,
            shading,
            shading_counts,
            cap,
            deciding,
            unknowns,
            by_cell,
        }
    }
}

#[skip_serializing_none]
#[derive(Debug, Serialize, JsonSchema)]
pub struct Explanation {
    /// The placing of the givens.
    pub start: Option<StatedStep>,
    pub steps: Vec<StatedStep>,
    pub solved: bool,
    /// Where it has stalled: the cells with no digit yet.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub open: Vec<Cell>,
    /// Where it has stalled: the cells that are still under fog.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unlit: Vec<Cell>,
    /// What was said to be known, and is in no solution. There are then no steps.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mistakes: Vec<String>,
    /// Absent if the time ran out.
    #[serde(skip)]
    pub ending: Option<Ending>,
}

/// A step, with its facts as in `r1c1=5` and `r1c1<>5`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct StatedStep {
    pub rule: &'static str,
    pub name: String,
    pub notation: String,
    pub reasons: Vec<Reason>,
    pub placements: Vec<String>,
    pub eliminations: Vec<String>,
    pub cleared: Vec<String>,
    /// All of it on one line.
    pub words: String,
    #[serde(flatten)]
    pub hint: Hint,
    #[serde(skip)]
    pub step: Step,
}

impl From<Step> for StatedStep {
    fn from(step: Step) -> Self {
        let stated =
            |facts: &[Fact], holds| Vec::from_iter(facts.iter().map(|fact| fact.stated(holds).to_string()));
        let unknowns = |holds| {
            step.facts.unknowns.iter().filter(move |fact| fact.holds == holds).map(ToString::to_string)
        };
        Self {
            words: step.to_string(),
            hint: step.hint.clone(),
            placements: stated(&step.facts.placements, true).into_iter().chain(unknowns(true)).collect(),
            eliminations: stated(&step.facts.eliminations, false)
                .into_iter()
                .chain(unknowns(false))
                .collect(),
            cleared: stated(&step.facts.cleared, false),
            rule: step.method,
            name: step.name.clone(),
            notation: step.notation.clone(),
            reasons: step.reasons.clone(),
            step,
        }
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Ratings {
    /// Each is `null` if no length is enough.
    #[serde(flatten)]
    pub values: IndexMap<Rating, Option<usize>>,
    /// The step that decides `b`.
    pub hardest: Option<Hardest>,
    /// How many givens there are.
    pub clues: usize,
    /// What makes a controlled-bias sample stand for all minimal puzzles.
    pub weight: Option<f64>,
}

/// A move, the grid after it, and the patterns that it keeps, breaks and makes.
#[derive(Debug, Serialize, JsonSchema)]
pub struct MoveEffects {
    #[serde(rename = "move")]
    pub name: String,
    pub kind: &'static str,
    pub grid: String,
    pub keeps: Vec<&'static str>,
    pub breaks: Vec<&'static str>,
    pub makes: Vec<&'static str>,
}
