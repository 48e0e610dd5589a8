//! What each alternative encoding costs on one puzzle.

use std::time::Duration;

use clausoku_base::Deadline;
use clausoku_encodings::cnf::{EncodeError, Encoding, Encodings};
use clausoku_engine::SatSolutions;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::compile::{Compiled, Error};
use crate::verdicts::Verdict;

/// The whole CNF of a puzzle and its solving, with one family encoded in one way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EncodingCost {
    /// The family of constraints.
    pub family: &'static str,
    /// Its encoding. The other families have those of the options.
    pub name: &'static str,
    /// Whether the options have this one too.
    #[serde(rename = "chosen")]
    pub is_chosen: bool,
    /// SAT variables.
    pub variables: usize,
    /// Clauses, without any lazy cuts.
    pub clauses: usize,
    /// Literals, over all those clauses.
    pub literals: usize,
    /// What the solver found. It is unknown if its time ran out.
    pub verdict: Verdict,
    /// How long the solver took to load the clauses, find a solution and look for another.
    #[serde(rename = "solve_ms", serialize_with = "in_milliseconds")]
    #[schemars(with = "f64")]
    pub time: Duration,
}

fn in_milliseconds<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.as_micros() as f64 / 1e3)
}

impl Compiled {
    /// Tries each alternative of each family whose choice changes this puzzle's clauses.
    ///
    /// The SAT backend gets the whole puzzle, with no presolve, and `patience` for each alternative.
    /// One that is past the limit on clauses is left out.
    ///
    /// # Errors
    ///
    /// If the chosen encodings are past that limit, the solver fails or the deadline passes.
    pub fn compare_encodings(
        &self,
        patience: Duration,
        deadline: &Deadline,
    ) -> Result<Vec<EncodingCost>, Error> {
        let (chosen, model) = (self.options.encodings, self.problem.whole_model(&[]));
        let encode =
            |encodings: Encodings| encodings.encode_for_search(&model, &self.problem.decisions, deadline);
        let usual = encode(chosen).map_err(|fault| self.located(fault))?;
        let mut usual_trial = None;
        let mut costs = Vec::new();
        for (family, chosen_name) in chosen.chosen() {
            let mut others = Vec::new();
            for (_, name) in Encodings::alternatives().filter(|(other, _)| *other == family) {
                let mut encodings = chosen;
                encodings.set(&format!("{family}={name}")).expect("it is one of the alternatives");
                let encoding = match encode(encodings) {
                    Err(EncodeError::TooLarge { .. }) => continue,
                    encoding => encoding.map_err(|fault| self.located(fault))?,
                };
                let differs = encoding.cnf() != usual.cnf();
                others.push((
                    name,
                    differs.then(|| self.try_encoding(encoding, patience, deadline)).transpose()?,
                ));
            }
            if others.iter().all(|(_, trial)| trial.is_none()) {
                continue;
            }
            let usual_trial = match &mut usual_trial {
                Some(trial) => trial,
                none => none.insert(self.try_encoding(usual.clone(), patience, deadline)?),
            };
            costs.extend(others.into_iter().map(|(name, trial)| {
                let trial = trial.unwrap_or_else(|| usual_trial.clone());
                EncodingCost { family, name, is_chosen: name == chosen_name, ..trial }
            }));
        }
        let verdicts = costs.iter().map(|cost| cost.verdict).filter(|&verdict| verdict != Verdict::Unknown);
        if verdicts.unique().count() > 1 {
            return Err(Error::internal("two encodings give different verdicts"));
        }
        Ok(costs)
    }

    /// The cost of these clauses, as yet without a name.
    fn try_encoding(
        &self,
        encoding: Encoding,
        patience: Duration,
        deadline: &Deadline,
    ) -> Result<EncodingCost, Error> {
        let cnf = encoding.cnf();
        let (variables, clauses, literals) =
            (cnf.variables(), cnf.len(), cnf.clauses().map(<[_]>::len).sum());
        let limit = deadline.part(Some(patience));
        let (found, time) = deadline.time(|| {
            let mut sat = SatSolutions::of_encoding(&self.problem, encoding, &self.compared, &limit)?;
            let solutions = std::iter::from_fn(|| sat.next_solution(&limit).transpose());
            solutions.take(2).collect::<Result<Vec<_>, _>>()
        });
        let verdict = match found.map_err(Error::from) {
            Err(Error::Expired) if !deadline.expired() => Verdict::Unknown,
            found => {
                let found = found?;
                found.iter().try_for_each(|places| self.solution(places, deadline).map(drop))?;
                [Verdict::None, Verdict::Unique, Verdict::Multiple][found.len()]
            }
        };
        let (family, name, is_chosen) = Default::default();
        Ok(EncodingCost { family, name, is_chosen, variables, clauses, literals, verdict, time })
    }
}
