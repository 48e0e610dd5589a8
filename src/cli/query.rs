//! The query that each command stands for.

use std::num::NonZeroU64;

use super::arguments::{Command, Explain, Render};
use super::inputs;
use crate::request::Query;
use crate::{Certificate, Diagnostic, Export, Trust};

impl Command {
    /// It reads the files that the query holds.
    pub fn query(&self) -> Result<Query, Diagnostic> {
        Ok(match self {
            Self::Solve(_) | Self::Render(Render { solution: true, .. }) => Query::Solve {},
            Self::Unique { proof: None, cube, .. } => Query::Unique { cube: *cube },
            Self::Unique { trust_presolve, .. } => {
                Query::Certify { trust: if *trust_presolve { Trust::Presolve } else { Trust::Rules } }
            }
            Self::Verify { folder, .. } => Query::Verify { certificate: Certificate::read(folder)? },
            Self::Candidates { counts, cap, .. } => {
                Query::Candidates { cap: NonZeroU64::new(*cap).filter(|_| *counts) }
            }
            Self::Conflict(_) | Self::Render(Render { conflict: true, .. }) => Query::Conflict {},
            Self::Minimise { to, .. } => Query::Minimise { write: to.output.is_some() },
            Self::Generate { symmetry, .. } => Query::Generate { symmetry: *symmetry },
            Self::Count { estimate: true, .. } => Query::Estimate {},
            Self::Count { limit, cube, .. } => {
                Query::Count { limit: limit.and_then(NonZeroU64::new), cube: *cube }
            }
            Self::Explain(Explain { view: Some(view), .. }) => Query::View { view: *view },
            Self::Explain(Explain { links: true, .. }) => Query::Links {},
            Self::Explain(Explain { hint, all, rules, max_length, fog, state, known, .. }) => {
                Query::Explain {
                    rules: rules.clone().unwrap_or_default(),
                    max_length: *max_length,
                    hint: *hint,
                    all: *all,
                    fog: *fog,
                    known: known
                        .iter()
                        .flat_map(|facts| facts.split_whitespace())
                        .map(String::from)
                        .collect(),
                    state: state.as_deref().map(inputs::read).transpose()?,
                }
            }
            Self::Rate { ratings, unbias, .. } => Query::Rate { ratings: ratings.clone(), unbias: *unbias },
            Self::Sets { base: Some(base), links, .. } => {
                Query::Sets { base: base.clone(), links: links.clone() }
            }
            Self::Sets { prove: Some(statement), .. } => Query::Prove { statement: statement.clone() },
            Self::Sets { .. } => Query::RankZero {},
            Self::Patterns(_) => Query::Patterns {},
            Self::Transform { apply, .. } => Query::Transform { apply: apply.clone() },
            Self::Check { answer, .. } => {
                Query::Check { answer: answer.as_deref().map(inputs::read).transpose()? }
            }
            Self::Convert { written, .. } => Query::Convert { to: *written },
            &Self::Export { cubes, language: to, uniqueness, presolved, .. } => {
                Query::Export(Export { to, uniqueness, presolved, cubes })
            }
            Self::Decode { model, .. } => Query::Decode { output: inputs::read(model)? },
            Self::Stats { compare_encodings: false, .. } => Query::Stats {},
            Self::Stats { .. } => Query::CompareEncodings {},
            Self::Render(Render { candidates: true, .. }) => Query::Candidates { cap: None },
            Self::Render(Render { differences: true, .. }) => Query::Unique { cube: None },
            Self::Render(Render { step: Some(number), .. }) => Query::Step { number: *number },
            Self::Render(_)
            | Self::Serve { .. }
            | Self::Rules { .. }
            | Self::Completions { .. }
            | Self::Man => Query::Describe {},
        })
    }
}
